//! Searches of a range of numbers: in parallel, resumable, and divisible into shards.
//!
//! A [`Search`] puts a [`Query`] to each number of a [`Span`]. Batches of numbers go through [`run_ordered`], and each
//! gives rows and [`Findings`]. A [`Listing`] turns the rows into output, a [`Journal`] makes that output resumable,
//! and [`Parts`] joins the results of shards and of adjoining ranges.
//!
//! ```
//! use digitlife::fate::Settings;
//! use digitlife::glyph::Font;
//! use digitlife::sweep::range::{Listing, Query, Search, Shard, Span};
//!
//! let span = Span::new(0, 1000, Shard::WHOLE)?;
//! let search = Search::new(Query::DyingCount, span, Listing::NONE, Font::default(), Settings::default());
//! assert_eq!(search.findings(2)?.summary.dying.total(), 111);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod counts;
mod findings;
pub(super) mod journal;
mod listing;
mod ordered;
mod parts;
mod query;
pub(super) mod sealed;
mod search;
mod smallest;
mod span;
mod summary;

pub use counts::{DyingCounts, Histogram, Listed, Noted, Record, Records};
pub use findings::{Findings, Progress};
pub use journal::{Journal, JournalError};
pub use listing::{Form, Layout, Listing};
pub use ordered::{RunnerError, run_ordered};
pub use parts::{MergeError, Parts};
pub use query::{Filter, Measure, Query, Setup};
pub use sealed::{Checked, StoredError, StoredFault};
pub use search::{Plan, Search};
pub use smallest::{SmallestEntry, SmallestTable, Target};
pub use span::{Shard, Span, SpanError};
pub use summary::{ObjectTally, Summary};
