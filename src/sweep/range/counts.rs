//! The small tallies that summaries are made of. Each joins with that of any other numbers, in any order.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::fate::Outcome;

/// Adds counts place by place.
fn add_counts(counts: &mut Vec<u64>, others: &[u64]) {
    counts.resize(counts.len().max(others.len()), 0);
    counts.iter_mut().zip(others).for_each(|(count, other)| *count += other);
}

fn count_at(counts: &mut Vec<u64>, index: usize) {
    if counts.len() <= index {
        counts.resize(index + 1, 0);
    }
    counts[index] += 1;
}

/// How many numbers die, by their count of digits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DyingCounts(Vec<u64>);

impl DyingCounts {
    /// How many die in all.
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    /// Each power of ten that the range `from..=to` reaches, with how many numbers of the range die below it.
    pub fn below_powers_of_ten(&self, from: u64, to: u64) -> Vec<(u64, u64)> {
        let powers = (1..=u64::MAX.ilog10()).map(|digits| (digits as usize, 10u64.pow(digits)));
        let reached = powers.filter(|&(_, power)| from < power && power - 1 <= to);
        reached.map(|(digits, power)| (power, self.0.iter().take(digits).sum())).collect()
    }

    pub(super) fn add(&mut self, number: u64) {
        count_at(&mut self.0, number.max(1).ilog10() as usize);
    }

    pub(super) fn join(&mut self, other: &Self) {
        add_counts(&mut self.0, &other.0);
    }
}

/// The spread of lifespans, in bins that start at 0, 10, 15, 20, 30, 50, 70, 100, 150 and so on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Histogram(Vec<u64>);

impl Histogram {
    /// Where the bins from 10 to 99 start; those of each later decade are ten times as large.
    const STARTS: [u64; 6] = [10, 15, 20, 30, 50, 70];

    /// Each bin's lifespans and count, up to the last bin that is not empty.
    pub fn bins(&self) -> impl Iterator<Item = (RangeInclusive<u64>, u64)> {
        self.0.iter().enumerate().map(|(bin, &count)| (Self::start(bin)..=Self::start(bin + 1) - 1, count))
    }

    fn start(bin: usize) -> u64 {
        let Some(bin) = bin.checked_sub(1) else { return 0 };
        Self::STARTS[bin % Self::STARTS.len()].saturating_mul(10u64.saturating_pow((bin / Self::STARTS.len()) as u32))
    }

    pub(super) fn add(&mut self, lifespan: u64) {
        let bin = (lifespan / 10).checked_ilog10().map_or(0, |decade| {
            let scale = 10u64.pow(decade);
            let passed = Self::STARTS.iter().filter(|start| start.saturating_mul(scale) <= lifespan).count();
            decade as usize * Self::STARTS.len() + passed
        });
        count_at(&mut self.0, bin);
    }

    pub(super) fn join(&mut self, other: &Self) {
        add_counts(&mut self.0, &other.0);
    }
}

/// A number that lives longer than every smaller one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// The number.
    pub number: u64,
    /// Its lifespan.
    pub lifespan: u64,
}

/// The successive record holders.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Records(Vec<Record>);

impl Records {
    /// The holders in rising order, so the last is the longest-lived.
    pub fn holders(&self) -> &[Record] {
        &self.0
    }

    /// Offers a number above all so far, and tells whether it sets a record.
    pub(super) fn offer(&mut self, number: u64, lifespan: u64) -> bool {
        let is_record = self.0.last().is_none_or(|record| record.lifespan < lifespan);
        if is_record {
            self.0.push(Record { number, lifespan });
        }
        is_record
    }

    pub(super) fn join(&mut self, other: &Self) {
        let mut candidates = std::mem::take(&mut self.0);
        candidates.extend(&other.0);
        candidates.sort_by_key(|record| record.number);
        for record in candidates {
            self.offer(record.number, record.lifespan);
        }
    }
}

/// A number that grows or is undecided.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Noted {
    /// The number.
    pub number: u64,
    /// A grower's engines, as `apgcode:count` separated by spaces.
    pub census: String,
    /// The engine's heading and rate, or the limit that was reached.
    pub note: String,
}

/// The smallest numbers of some kind, at most [`Listed::LIMIT`] of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listed(Vec<Noted>);

impl Listed {
    /// The most numbers that are kept.
    pub const LIMIT: usize = 20_000;

    /// The numbers in rising order.
    pub fn numbers(&self) -> &[Noted] {
        &self.0
    }

    /// Offers a number above all so far.
    pub(super) fn offer(&mut self, number: u64, outcome: &Outcome) {
        if self.0.len() < Self::LIMIT {
            self.0.push(Noted { number, census: outcome.census.to_string(), note: outcome.note.clone() });
        }
    }

    pub(super) fn keep_below(&mut self, end: u64) {
        self.0.truncate(self.0.partition_point(|noted| noted.number < end));
    }

    pub(super) fn join(&mut self, other: Self) {
        let in_order = self.0.last().zip(other.0.first()).is_none_or(|(last, next)| last.number < next.number);
        self.0.extend(other.0);
        if !in_order {
            self.0.sort_by_key(|noted| noted.number);
        }
        self.0.truncate(Self::LIMIT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_lifespan_falls_in_the_bin_that_names_it() {
        for lifespan in (0..2000).chain([69_999, 70_000, 10u64.pow(18)]) {
            let mut histogram = Histogram::default();
            histogram.add(lifespan);
            let (lifespans, count) = histogram.bins().last().unwrap();
            assert!(lifespans.contains(&lifespan) && count == 1, "{lifespan} in {lifespans:?}");
        }
    }

    #[test]
    fn only_powers_of_ten_that_the_range_reaches_are_counted() {
        let mut counts = DyingCounts::default();
        [8, 10, 99, 100].into_iter().for_each(|number| counts.add(number));
        assert_eq!(counts.below_powers_of_ten(0, 998), [(10, 1), (100, 3)]);
        assert_eq!(counts.below_powers_of_ten(0, 999), [(10, 1), (100, 3), (1000, 4)]);
    }
}
