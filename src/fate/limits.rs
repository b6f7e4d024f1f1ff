//! The settings of a classifier, and where it gives up.

use crate::engine::Backend;
use crate::pattern::Rule;

/// Where the classifier gives up and answers `undecided`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The most generations to run.
    pub max_generations: u64,
    /// The most live cells to hold.
    pub max_population: u64,
}

/// One of the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Generations,
    Population,
}

impl Limits {
    /// The default limits under `rule`. Life has room for the longest numbers. Many other rules explode, so their
    /// limits are low enough to give up in a moment.
    pub fn for_rule(rule: Rule) -> Self {
        if rule.is_conway() {
            Self { max_generations: 10_000_000, max_population: 50_000_000 }
        } else {
            Self { max_generations: 30_000, max_population: 100_000 }
        }
    }

    /// The note of a pattern that reached `limit`.
    pub(crate) fn note(self, limit: Limit) -> String {
        match limit {
            Limit::Generations => {
                format!("not settled by generation {}; raise --max-generations", self.max_generations)
            }
            Limit::Population => format!("more than {} live cells; raise --max-population", self.max_population),
        }
    }
}

/// All that a classifier is made from. The default is Life on the plane, on the fastest back end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The rule and the board.
    pub rule: Rule,
    /// Where to give up.
    pub limits: Limits,
    /// The instruction set, which changes only the speed.
    pub backend: Backend,
}

impl Default for Settings {
    fn default() -> Self {
        Self { rule: Rule::LIFE, limits: Limits::for_rule(Rule::LIFE), backend: Backend::default() }
    }
}
