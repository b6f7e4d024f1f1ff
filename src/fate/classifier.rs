//! The way in: a pattern goes in and its outcome comes out.

use super::settle::Settler;
use super::{Fate, Outcome, Settings};
use crate::pattern::Pattern;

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

/// Establishes fates. It keeps its buffers and the objects that it has met, so make one for each thread and reuse it.
pub struct Classifier {
    settler: Settler,
    outcome: Outcome,
}

impl Classifier {
    /// A classifier with these settings.
    pub fn new(settings: Settings) -> Self {
        Self { settler: Settler::new(settings), outcome: Outcome::default() }
    }

    /// The outcome of any pattern.
    pub fn classify(&mut self, pattern: &Pattern) -> &Outcome {
        self.outcome = self.settler.settle(pattern);
        &self.outcome
    }

    /// The outcome of a number as a font draws it: see [`Pattern::from_columns`].
    pub fn classify_columns(&mut self, columns: &[u32]) -> &Outcome {
        self.classify(&Pattern::from_columns(columns))
    }

    /// The outcome of a drawn number if `interest` covers it. Work stops as soon as it provably does not.
    pub fn screen(&mut self, columns: &[u32], interest: Interest) -> Option<&Outcome> {
        Some(self.classify_columns(columns)).filter(|outcome| interest.covers(outcome))
    }
}
