//! What a search has found so far.

use serde::{Deserialize, Serialize};

use super::{Listed, Noted, Records, Summary};

/// What a search has found in some numbers. Findings join to the same result however the numbers were divided.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    /// The tallies. Only [`Query::Summary`](super::Query::Summary) fills them all.
    pub summary: Summary,
    /// The rows that set a record, if only those are kept.
    pub(super) record_rows: Records,
    /// Numbers that might leave a lone glider, and are below the first that is known to.
    pub(super) glider_doubts: Listed,
    /// Numbers that might grow, and are below the first that is known to.
    pub(super) growth_doubts: Listed,
}

impl Findings {
    /// The first undecided numbers that could change the result, in rising order.
    pub fn undecided(&self) -> Vec<&Noted> {
        let lists = [&self.summary.undecided, &self.glider_doubts, &self.growth_doubts];
        let mut numbers: Vec<_> = lists.into_iter().flat_map(Listed::numbers).collect();
        numbers.sort_by_key(|noted| noted.number);
        numbers.dedup_by_key(|noted| noted.number);
        numbers.truncate(Listed::LIMIT);
        numbers
    }

    pub(super) fn join(&mut self, other: Self) {
        self.summary.join(other.summary);
        self.record_rows.join(&other.record_rows);
        self.glider_doubts.join(other.glider_doubts);
        self.growth_doubts.join(other.growth_doubts);
        self.glider_doubts.keep_below(self.summary.smallest.first_glider());
        self.growth_doubts.keep_below(self.summary.smallest.first_grower());
    }
}

/// How far a search has come.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// How many numbers of the span are done.
    pub numbers: u64,
    /// How many rows have been written, if the listing counts them.
    pub rows: u64,
    /// Whether the span is done, or the list has ended before that.
    pub finished: bool,
    /// What has been found.
    pub findings: Findings,
}

impl Progress {
    /// Ends a list after this number. Undecided numbers beyond it no longer matter.
    pub(super) fn end_after(&mut self, number: u64) {
        self.finished = true;
        self.findings.summary.undecided.keep_below(number.saturating_add(1));
    }
}
