//! Searches of a range of numbers: in parallel, resumable, and divisible into shards.

mod counts;
mod ordered;
mod smallest;
mod summary;

pub use counts::{DyingCounts, Histogram, Listed, Noted, Record, Records};
pub use ordered::{RunnerError, run_ordered};
pub use smallest::{SmallestEntry, SmallestTable, Target};
pub use summary::{ObjectTally, Summary};
