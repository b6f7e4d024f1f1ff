//! The general classifier: any pattern, of any size, in any rule.
//!
//! [`watch`] runs the pattern as a [`world`]: tiles, with ships lifted into the [`sky`] while they cross empty space.
//! Now and then a [`survey`] tries to account for every cell as part of a [`body`] that recurs, or of an engine
//! ([`growth`], [`trail`]), with all of them out of each other's reach for ever. Only a survey establishes a fate. The
//! [`lifespan`] is then found by bisection from the snapshots in the [`history`].
//!
//! The one fact used about the rule is that a cell acts only on its eight neighbours, so all of this holds in any rule.

mod atlas;
mod body;
mod clusters;
mod engines;
mod growth;
mod history;
mod laboratory;
mod lanes;
mod lifespan;
mod rhythm;
mod sky;
mod survey;
#[cfg(test)]
mod tests;
mod track;
mod trail;
mod watch;
mod world;

use body::assemble;
use history::History;
use laboratory::Laboratory;
use lifespan::Ending;
use track::Time;
use watch::{End, Watch};

use super::limits::Limit;
use super::{Catalogue, Census, Fate, Outcome, Settings};
use crate::engine::{Board, RunError};
use crate::pattern::{Pattern, Rule, Topology};

/// A second or two of tile visits.
const TILE_BUDGET: u64 = 1 << 24;
/// So many cells at the start earn one more budget. Chaos needs far less than that, and HashLife is slow at chaos.
const CELLS_FOR_A_BUDGET: u64 = 1 << 14;

/// Establishes the fate of any pattern. It remembers the shapes that it has met, so reuse it.
pub struct Settler {
    settings: Settings,
    laboratory: Laboratory,
    catalogue: Catalogue,
    /// The tile visits after which HashLife takes a small pattern over.
    tile_budget: u64,
}

impl Settler {
    /// A settler with these settings.
    pub fn new(settings: Settings) -> Self {
        let Settings { rule, backend, .. } = settings;
        Self {
            settings,
            laboratory: Laboratory::new(rule, backend),
            catalogue: Catalogue::new(rule),
            tile_budget: TILE_BUDGET,
        }
    }

    /// The tile visits made in running patterns so far, replays included: see [`Plane::visits`](crate::engine::Plane::visits).
    pub fn visits(&self) -> u64 {
        self.laboratory.visits
    }

    /// The outcome of `pattern`. On a bounded board it is placed as by [`Board::new`].
    pub fn settle(&mut self, pattern: &Pattern) -> Outcome {
        if self.settings.rule.topology() != Topology::Plane {
            return self.settle_on_a_board(pattern);
        }
        self.settle_on_the_plane(pattern).unwrap_or_else(|error| undecided(error.to_string()))
    }

    fn settle_on_the_plane(&mut self, pattern: &Pattern) -> Result<Outcome, RunError> {
        let mut history = History::default();
        let watch = Watch { settings: self.settings, laboratory: &mut self.laboratory, history: &mut history };
        Ok(match watch.run(pattern, self.tile_budget * (1 + pattern.population() / CELLS_FOR_A_BUDGET))? {
            End::Limit(limit) => self.at_limit(limit),
            End::Grows(growth) => engines::outcome(&growth, self.settings.rule, &mut self.catalogue),
            End::Settled(bodies, end) => {
                let ending = Ending { start: pattern, history: &history, bodies: &bodies, end };
                let lifespan = ending.lifespan(&mut self.laboratory)?;
                self.settled(&ending, lifespan)
            }
        })
    }

    fn settled(&mut self, ending: &Ending, lifespan: Time) -> Outcome {
        if lifespan as u64 > self.settings.limits.max_generations {
            return self.at_limit(Limit::Generations);
        }
        let mut census = Census::default();
        for body in ending.bodies {
            body.objects(&mut self.catalogue).iter().for_each(|object| census.add(object, 1));
        }
        let objects = || census.counts().iter().map(|(object, _)| object);
        let period = objects().try_fold(1_u64, |period, object| {
            period.checked_mul(object.period() / num_integer::gcd(period, object.period()))
        });
        let fate = match period {
            _ if ending.bodies.is_empty() => Fate::Dies,
            _ if objects().any(|object| object.is_ship()) => Fate::Escapes,
            Some(1) => Fate::Still,
            _ => Fate::Oscillates,
        };
        let in_life = self.settings.rule == Rule::LIFE;
        let formation = in_life.then(|| self.catalogue.formation(&census, || assemble(ending.bodies, ending.end)));
        Outcome {
            fate,
            lifespan: Some(lifespan as u64),
            period,
            population: Some(ending.population(lifespan)),
            census,
            formation: formation.flatten(),
            note: if period.is_some() { "" } else { "the period is 2^64 or more" }.to_owned(),
        }
    }

    fn settle_on_a_board(&self, pattern: &Pattern) -> Outcome {
        let Settings { rule, limits, backend } = self.settings;
        let board = match Board::new(pattern, rule, backend) {
            Ok(board) => board,
            Err(error) => return undecided(error.to_string()),
        };
        let Some(cycle) = board.cycle(limits.max_generations) else { return self.at_limit(Limit::Generations) };
        let fate = match (cycle.period, cycle.population) {
            (1, 0) => Fate::Dies,
            (1, _) => Fate::Still,
            _ => Fate::Oscillates,
        };
        let (lifespan, period, population) = (Some(cycle.lifespan), Some(cycle.period), Some(cycle.population));
        Outcome { fate, lifespan, period, population, ..Outcome::default() }
    }

    fn at_limit(&self, limit: Limit) -> Outcome {
        undecided(self.settings.limits.note(limit))
    }
}

fn undecided(note: String) -> Outcome {
    Outcome { fate: Fate::Undecided, note, ..Outcome::default() }
}
