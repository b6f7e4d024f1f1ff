//! Runs a pattern, and surveys it now and then, until its end is known or a limit is reached.

use super::body::{Body, assemble};
use super::growth::Engine;
use super::history::{History, State};
use super::laboratory::Laboratory;
use super::rhythm::Rhythm;
use super::survey::{Finding, survey};
use super::track::Time;
use super::world::{ROUND, World, start_of_round};
use crate::engine::{HashLife, Plane, RunError};
use crate::fate::Settings;
use crate::fate::limits::Limit;
use crate::pattern::Pattern;

/// No pattern is followed past this generation, so that coordinates stay within 64 bits.
const LAST_GENERATION: u64 = 1 << 60;
/// The tile visits, a second or two of work, after which HashLife takes over.
const TILE_BUDGET: u64 = 1 << 24;
/// The further visits allowed for each cell at the start. Chaos takes far fewer, and HashLife is slow at chaos.
const TILE_BUDGET_PER_CELL: u64 = 1024;
/// The most visits in running through the window of a survey that has no rhythm to go by.
const WINDOW_BUDGET: u64 = 1 << 22;
/// The periods of the population in the window of a survey. An engine's cells may take two of them to recur.
const BEATS_IN_A_WINDOW: Time = 6;
/// The shortest window, which is enough for a rhythm to show.
const LEAST_WINDOW: Time = 16 * ROUND;

pub enum End {
    /// The pattern is these bodies from this generation on.
    Settled(Vec<Body>, Time),
    Grows(Vec<Engine>),
    Limit(Limit),
}

/// When to look at a world. Each wait is in proportion to what the look costs, so looking never dominates.
#[derive(Default)]
struct Schedule {
    rhythm: Rhythm,
    rounds: u64,
    listen_at_round: u64,
    surveyed_at_visit: u64,
    surveyed_blindly_at_visit: u64,
    kept_at_visit: u64,
}

impl Schedule {
    /// Notes a step, and gives the window of a survey if one is due.
    fn survey_window(&mut self, world: &World) -> Option<Time> {
        let (visits, population) = (world.ground().visits(), world.population());
        self.rounds += 1;
        self.rhythm.record(population);
        if world.is_quiet() {
            return Some(LEAST_WINDOW);
        }
        if visits >= 2 * self.surveyed_blindly_at_visit + 100 * population + 20_000 {
            self.surveyed_blindly_at_visit = visits;
            return Some(blind_window(self.rounds, world.ground().awake_count()));
        }
        if self.rounds < self.listen_at_round || visits < self.surveyed_at_visit + 2 * population {
            return None;
        }
        self.listen_at_round = self.rounds + 8 + self.rounds / 8;
        let beat = self.rhythm.period()? as Time * ROUND;
        self.surveyed_at_visit = visits;
        Some(LEAST_WINDOW.max(BEATS_IN_A_WINDOW * beat))
    }

    fn snapshot_is_due(&mut self, world: &World) -> bool {
        let visits = world.ground().visits();
        let due = visits >= self.kept_at_visit + self.kept_at_visit / 4 + 16 * world.ground().tile_count() as u64;
        self.kept_at_visit = if due { visits } else { self.kept_at_visit };
        due
    }
}

/// A window of half the rounds run so far, or as many as can be afforded.
fn blind_window(rounds: u64, awake: usize) -> Time {
    LEAST_WINDOW.max((rounds / 2).min(WINDOW_BUDGET / (awake as u64 + 1)) as Time * ROUND)
}

pub struct Watch<'a> {
    pub settings: Settings,
    pub laboratory: &'a mut Laboratory,
    pub history: &'a mut History,
}

impl Watch<'_> {
    /// The first round that starts at or after the limit of generations.
    fn last_round(&self) -> Time {
        self.settings.limits.max_generations.min(LAST_GENERATION).next_multiple_of(Plane::ROUND) as Time
    }

    pub fn run(mut self, pattern: &Pattern) -> Result<End, RunError> {
        let last_round = self.last_round();
        let last_visit = self.laboratory.visits + TILE_BUDGET + TILE_BUDGET_PER_CELL * pattern.population();
        let mut world = World::new(self.laboratory.plane(pattern), 0);
        let mut schedule = Schedule::default();
        while self.laboratory.visits < last_visit {
            if world.population() > self.settings.limits.max_population {
                return Ok(End::Limit(Limit::Population));
            }
            let now = world.now();
            let last_window = || blind_window(now as u64 / Plane::ROUND, world.ground().awake_count()).min(1 << 12);
            let window = schedule.survey_window(&world).or_else(|| (now == last_round).then(last_window));
            match window.and_then(|window| survey(world.plane(), now, window, self.laboratory)) {
                Some(Finding::Final(bodies)) => return Ok(End::Settled(bodies, now)),
                Some(Finding::Grows(engines)) => return Ok(End::Grows(engines)),
                _ if now == last_round => return Ok(End::Limit(Limit::Generations)),
                Some(Finding::Until(bodies, contact)) if is_worth_a_leap(&world, contact) => {
                    let until = start_of_round(contact).min(last_round);
                    world = World::new(self.laboratory.plane(&assemble(&bodies, until)), until);
                    schedule = Schedule::default();
                    self.history.keep(State::Coasting { bodies: bodies.into(), now, until });
                }
                _ => {
                    if schedule.snapshot_is_due(&world) {
                        self.history.keep(State::Tiles(Box::new(world.clone())));
                    }
                    world.step(last_round, self.laboratory);
                }
            }
        }
        self.run_hashed(&world, schedule.rounds)
    }

    /// Goes on with HashLife, with a survey each time that the generation has doubled.
    fn run_hashed(&mut self, world: &World, rounds: u64) -> Result<End, RunError> {
        let Settings { rule, backend, limits } = self.settings;
        let life = Box::new(HashLife::new(&world.plane().pattern(), rule, backend)?);
        let mut state = State::Hashed { life, start: world.now() };
        while state.now() < self.last_round() {
            self.history.keep(state.clone());
            let now = (2 * state.now()).clamp(ROUND, self.last_round());
            state.advance_to(now, self.laboratory)?;
            if state.population() > limits.max_population {
                return Ok(End::Limit(Limit::Population));
            }
            let mut plane = state.plane(self.laboratory);
            let whole = plane.clone();
            plane.advance(Plane::ROUND);
            match survey(whole, now, blind_window(rounds, plane.awake_count()), self.laboratory) {
                Some(Finding::Final(bodies)) => return Ok(End::Settled(bodies, now)),
                Some(Finding::Grows(engines)) => return Ok(End::Grows(engines)),
                _ => {}
            }
        }
        Ok(End::Limit(Limit::Generations))
    }
}

/// Whether running on to `contact` would take more work than building the world anew there.
fn is_worth_a_leap(world: &World, contact: Time) -> bool {
    let rounds = (contact - world.now()) as u64 / Plane::ROUND;
    rounds.saturating_mul(world.ground().awake_count() as u64) > 1000 + world.population()
}
