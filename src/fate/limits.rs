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

impl Limits {
    /// The default limits under `rule`.
    pub fn for_rule(_rule: Rule) -> Self {
        Self { max_generations: 10_000_000, max_population: 100_000_000 }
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
