//! Runs a pattern, and surveys it now and then, until its end is known or a limit is reached.

use super::body::{Body, assemble};
use super::growth::Growth;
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
/// The most visits in running through the window of a survey that has no rhythm to go by.
const WINDOW_BUDGET: u64 = 1 << 20;
/// The visits, and the further visits for each cell, before such a survey. Nearly all patterns have settled by then.
const BLIND_WAIT: u64 = 20_000;
const BLIND_WAIT_PER_CELL: u64 = 100;
/// The rounds within which an explosive rule reaches its limit of population.
const EXPLOSION_ROUNDS: u64 = 2048;
/// Under HashLife, a pattern is surveyed only while this many times its population is within the limit, as a survey
/// takes far more memory than HashLife does.
const SURVEY_OVERHEAD: u64 = 16;
/// The periods of the population in the window of a survey. An engine's cells may take two of them to recur.
const BEATS_IN_A_WINDOW: Time = 6;
/// The shortest window, which is enough for a rhythm to show.
const LEAST_WINDOW: Time = 16 * ROUND;

pub enum End {
    /// The pattern is these bodies from this generation on.
    Settled(Vec<Body>, Time),
    Grows(Growth),
    Limit(Limit),
}

/// When to look at a world. Each wait is in proportion to what the look costs, so looking never dominates.
#[derive(Default)]
struct Schedule {
    first_population: u64,
    rhythm: Rhythm,
    rounds: u64,
    visits: u64,
    listen_at_round: u64,
    surveyed_at_visit: u64,
    surveyed_blindly_at_visit: u64,
    kept_at_visit: u64,
}

impl Schedule {
    fn step(&mut self, world: &mut World, end: Time, laboratory: &mut Laboratory) {
        let before = laboratory.visits;
        world.step(end, laboratory);
        self.visits += laboratory.visits - before;
        self.rounds += 1;
        self.rhythm.record(world.population());
    }

    /// The window of a survey, if one is due.
    fn survey_window(&mut self, world: &World) -> Option<Time> {
        if world.is_quiet() {
            return Some(LEAST_WINDOW);
        }
        // An explosion outgrows the work spent on it, but so may a puffer, and only the puffer lasts.
        let size = if self.rounds < EXPLOSION_ROUNDS { world.population() } else { self.first_population };
        if self.visits >= 2 * self.surveyed_blindly_at_visit + BLIND_WAIT_PER_CELL * size + BLIND_WAIT {
            self.surveyed_blindly_at_visit = self.visits;
            return Some(blind_window(self.rounds, world.ground().awake_count()));
        }
        // A survey costs about as much as two visits for each cell.
        if self.rounds < self.listen_at_round || self.visits < self.surveyed_at_visit + 2 * world.population() {
            return None;
        }
        self.listen_at_round = self.rounds + 8 + self.rounds / 8;
        let beat = self.rhythm.period()? as Time * ROUND;
        self.surveyed_at_visit = self.visits;
        Some(LEAST_WINDOW.max(BEATS_IN_A_WINDOW * beat))
    }

    fn snapshot_is_due(&mut self, world: &World) -> bool {
        let due = self.visits >= self.kept_at_visit + self.kept_at_visit / 4 + 16 * world.ground().tile_count() as u64;
        self.kept_at_visit = if due { self.visits } else { self.kept_at_visit };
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

    /// Runs on tiles for `budget` visits, and then with HashLife.
    pub fn run(mut self, pattern: &Pattern, budget: u64) -> Result<End, RunError> {
        let last_round = self.last_round();

        let mut world = World::new(self.laboratory.plane(pattern), 0);
        let mut schedule = Schedule { first_population: pattern.population(), ..Schedule::default() };
        while schedule.visits < budget {
            if world.population() > self.settings.limits.max_population {
                return Ok(End::Limit(Limit::Population));
            }
            let (now, rounds) = (world.now(), schedule.rounds);
            let last_window = || blind_window(rounds.min(EXPLOSION_ROUNDS), world.ground().awake_count());
            let window = schedule.survey_window(&world).or_else(|| (now == last_round).then(last_window));
            match window.and_then(|window| survey(world.plane(), now, window, self.laboratory)) {
                Some(Finding::Final(bodies)) => return Ok(End::Settled(bodies, now)),
                Some(Finding::Grows(growth)) => return Ok(End::Grows(growth)),
                _ if now == last_round => return Ok(End::Limit(Limit::Generations)),
                Some(Finding::Until(bodies, contact)) if is_worth_a_leap(&world, contact) => {
                    let until = start_of_round(contact).min(last_round);
                    world = World::new(self.laboratory.plane(&assemble(&bodies, until)), until);
                    schedule.rhythm = Rhythm::default();
                    self.history.keep(State::Coasting { bodies: bodies.into(), now, until });
                }
                _ => {
                    if schedule.snapshot_is_due(&world) {
                        self.history.keep(State::Tiles(Box::new(world.clone())));
                    }
                    schedule.step(&mut world, last_round, self.laboratory);
                }
            }
        }
        self.run_hashed(&world)
    }

    /// Goes on with HashLife, with a survey each time that the generation has doubled.
    fn run_hashed(&mut self, world: &World) -> Result<End, RunError> {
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
            if state.population() > limits.max_population / SURVEY_OVERHEAD {
                continue;
            }
            let mut plane = state.plane(self.laboratory);
            let whole = plane.clone();
            plane.advance(Plane::ROUND);
            match survey(whole, now, blind_window(now as u64 / Plane::ROUND, plane.awake_count()), self.laboratory) {
                Some(Finding::Final(bodies)) => return Ok(End::Settled(bodies, now)),
                Some(Finding::Grows(growth)) => return Ok(End::Grows(growth)),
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
