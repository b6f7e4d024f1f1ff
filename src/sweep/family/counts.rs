//! The counts for which a family is run.

use std::str::FromStr;

use super::FamilyError;
use crate::glyph::{parse_bound, split_range};

/// Counts at even steps, written `0..50` with both ends included, or as one count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    from: u64,
    to: u64,
    step: u64,
}

impl Counts {
    /// Every count from `from` to `to`.
    pub fn new(from: u64, to: u64) -> Result<Self, FamilyError> {
        if from > to { Err(FamilyError::Backwards(from, to)) } else { Ok(Self { from, to, step: 1 }) }
    }

    /// The same range, in steps of `step` from its start.
    pub fn with_step(self, step: u64) -> Result<Self, FamilyError> {
        if step == 0 { Err(FamilyError::NoStep) } else { Ok(Self { step, ..self }) }
    }

    /// The first count.
    pub fn first(self) -> u64 {
        self.from
    }

    /// The last count that a step lands on.
    pub fn last(self) -> u64 {
        self.to - (self.to - self.from) % self.step
    }

    /// The distance from one count to the next.
    pub fn step(self) -> u64 {
        self.step
    }

    /// The counts, rising.
    pub fn iter(self) -> impl Iterator<Item = u64> + Send {
        (0..=(self.to - self.from) / self.step).map(move |index| self.from + index * self.step)
    }

    /// The counts that follow `count` at the same step, up to `to`, which is at least one step on.
    pub(super) fn after(self, count: u64, to: u64) -> Self {
        Self { from: count + self.step, to, step: self.step }
    }
}

impl FromStr for Counts {
    type Err = FamilyError;

    fn from_str(text: &str) -> Result<Self, FamilyError> {
        let text = text.trim();
        match split_range(text) {
            Some((_, "")) => Err(FamilyError::NotRange),
            Some(("", to)) => Self::new(0, parse_bound(to)?),
            Some((from, to)) => Self::new(parse_bound(from)?, parse_bound(to)?),
            None if text.trim_start_matches('-').contains(['-', ':', ',', ' ']) => Err(FamilyError::NotRange),
            None => parse_bound(text).map_err(FamilyError::from).and_then(|count| Self::new(count, count)),
        }
    }
}
