//! The way in: a pattern goes in and its outcome comes out.

use super::quick::{self, Quick, Verdict};
use super::settle::Settler;
use super::{Fate, Outcome, Settings};
use crate::pattern::{Pattern, Topology};

/// What a search is after. An undecided outcome is of interest to every search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interest {
    /// Patterns that die.
    Dying,
    /// Patterns that die, or leave one object or one formation and nothing else.
    Lone {
        /// Whether a lone glider counts. Without it, work stops at the first glider that is free.
        glider: bool,
        /// Whether patterns that grow count. Without them, work stops at the second ship that is free.
        growth: bool,
    },
    /// Patterns that send off no glider and leave at most this many objects, or none.
    Few {
        /// The most objects.
        objects: u64,
    },
}

impl Interest {
    /// Whether `outcome` is of interest.
    pub fn covers(self, outcome: &Outcome) -> bool {
        let has_glider = || outcome.census.counts().iter().any(|(object, _)| object.code() == "xq4_153");
        match (self, outcome.fate) {
            (_, Fate::Dies | Fate::Undecided) => true,
            (Self::Lone { growth, .. }, Fate::Grows) => growth,
            (Self::Dying, _) | (_, Fate::Grows) => false,
            (Self::Lone { glider, .. }, _) => {
                outcome.formation.is_some() || outcome.census.total() == 1 && (glider || !has_glider())
            }
            (Self::Few { objects }, _) => outcome.census.total() <= objects && !has_glider(),
        }
    }
}

/// How much a [`Classifier`] has computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Work {
    /// The cells, live or dead, that the fast path for short numbers has taken one generation on.
    pub window_cells: u64,
    /// The visits to tiles of the plane, each of up to eight generations.
    pub tile_visits: u64,
}

/// Establishes fates. It keeps its buffers and the objects that it has met, so make one for each thread and reuse it.
pub struct Classifier {
    /// The fast path for short numbers, if it serves these settings.
    quick: Option<Box<dyn Quick>>,
    settler: Settler,
    topology: Topology,
    outcome: Outcome,
}

impl Classifier {
    /// A classifier with these settings.
    pub fn new(settings: Settings) -> Self {
        Self {
            quick: quick::for_settings(settings),
            settler: Settler::new(settings),
            topology: settings.rule.topology(),
            outcome: Outcome::default(),
        }
    }

    /// The outcome of any pattern.
    pub fn classify(&mut self, pattern: &Pattern) -> &Outcome {
        self.outcome = self.settler.settle(pattern);
        &self.outcome
    }

    /// The outcome of a number as a font draws it: see [`Pattern::from_columns`]. For a short number this is many
    /// times faster than [`Self::classify`], with the same result. On a bounded board it is centred.
    pub fn classify_columns(&mut self, columns: &[u32]) -> &Outcome {
        self.judge(columns, None);
        &self.outcome
    }

    /// The outcome of a drawn number if `interest` covers it. Work stops as soon as it provably does not.
    pub fn screen(&mut self, columns: &[u32], interest: Interest) -> Option<&Outcome> {
        self.judge(columns, Some(interest)).then_some(&self.outcome)
    }

    /// The work done so far, for benchmarks.
    pub fn work(&self) -> Work {
        let window_cells = self.quick.as_ref().map_or(0, |quick| quick.cells_stepped());
        Work { window_cells, tile_visits: self.settler.visits() }
    }

    /// Whether the number is of interest. If it is, `self.outcome` is its outcome.
    fn judge(&mut self, columns: &[u32], interest: Option<Interest>) -> bool {
        match self.quick.as_mut().and_then(|quick| quick.judge(columns, interest, &mut self.outcome)) {
            Some(verdict) => verdict == Verdict::Settled,
            None => {
                let drawn = Pattern::from_columns(columns);
                let outcome = self.classify(&if self.topology == Topology::Plane { drawn } else { drawn.centred() });
                interest.is_none_or(|interest| interest.covers(outcome))
            }
        }
    }
}
