//! What a full sweep tells of a range, in a size that does not follow the range's.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{DyingCounts, Histogram, Listed, Records, SmallestTable};
use crate::fate::{Fate, Outcome};

/// How often an object is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ObjectTally {
    /// How many are left in all.
    pub count: u64,
    /// How many numbers leave at least one.
    pub numbers: u64,
    /// The smallest of those numbers.
    pub first: u64,
}

/// The tallies of a range. A search for dying or smallest numbers fills only those that it can vouch for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// How many numbers have each fate, in the order of [`Fate::ALL`].
    pub fates: [u64; 6],
    /// How many die, by their count of digits.
    pub dying: DyingCounts,
    /// The spread of lifespans.
    pub lifespans: Histogram,
    /// The successive record holders for lifespan.
    pub longest_lived: Records,
    /// The successive record holders for time to die.
    pub longest_dying: Records,
    /// The first numbers that grow.
    pub growers: Listed,
    /// The first numbers that are undecided.
    pub undecided: Listed,
    /// Every object that is left, by apgcode.
    pub objects: BTreeMap<String, ObjectTally>,
    /// The smallest number that leaves each thing alone.
    pub smallest: SmallestTable,
}

impl Summary {
    /// How many numbers have this fate.
    pub fn count(&self, fate: Fate) -> u64 {
        self.fates[fate as usize]
    }

    /// How many numbers were swept.
    pub fn total(&self) -> u64 {
        self.fates.iter().sum()
    }

    /// Each object's apgcode and tally, the commonest first.
    pub fn commonest_objects(&self) -> Vec<(&str, ObjectTally)> {
        let mut objects: Vec<_> = self.objects.iter().map(|(code, tally)| (code.as_str(), *tally)).collect();
        objects.sort_by_key(|(_, tally)| (std::cmp::Reverse(tally.count), tally.first));
        objects
    }

    /// Tallies a number above all so far.
    pub fn add(&mut self, number: u64, outcome: &Outcome) {
        self.add_without_objects(number, outcome);
        for (object, count) in outcome.census.counts() {
            self.add_object(object.code(), ObjectTally { count: *count, numbers: 1, first: number });
        }
    }

    pub(super) fn add_without_objects(&mut self, number: u64, outcome: &Outcome) {
        match outcome.fate {
            Fate::Dies | Fate::Undecided => self.add_dying_or_undecided(number, outcome),
            fate => self.fates[fate as usize] += 1,
        }
        if let Some(lifespan) = outcome.lifespan {
            self.lifespans.add(lifespan);
            self.longest_lived.offer(number, lifespan);
        } else if outcome.fate == Fate::Grows {
            self.growers.offer(number, outcome);
        }
        self.smallest.offer(number, outcome);
    }

    /// Fills the tallies that every search can vouch for, as none passes over these two fates.
    pub(super) fn add_dying_or_undecided(&mut self, number: u64, outcome: &Outcome) {
        match (outcome.fate, outcome.lifespan) {
            (Fate::Dies, Some(lifespan)) => {
                self.dying.add(number);
                self.longest_dying.offer(number, lifespan);
            }
            (Fate::Undecided, _) => self.undecided.offer(number, outcome),
            _ => return,
        }
        self.fates[outcome.fate as usize] += 1;
    }

    pub(super) fn add_object(&mut self, code: &str, tally: ObjectTally) {
        let Some(known) = self.objects.get_mut(code) else {
            self.objects.insert(code.to_owned(), tally);
            return;
        };
        known.count += tally.count;
        known.numbers += tally.numbers;
        known.first = known.first.min(tally.first);
    }

    /// Joins the summary of other numbers, whether they lie above, below or between these.
    pub fn join(&mut self, other: Self) {
        self.fates.iter_mut().zip(other.fates).for_each(|(count, other)| *count += other);
        self.dying.join(&other.dying);
        self.lifespans.join(&other.lifespans);
        self.longest_lived.join(&other.longest_lived);
        self.longest_dying.join(&other.longest_dying);
        self.growers.join(other.growers);
        self.undecided.join(other.undecided);
        other.objects.iter().for_each(|(code, tally)| self.add_object(code, *tally));
        self.smallest.join(other.smallest);
    }
}
