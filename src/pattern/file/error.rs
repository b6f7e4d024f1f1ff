//! What can be wrong with a pattern file.

use super::limits;
use crate::pattern::text::quoted;
use crate::pattern::{ApgcodeError, FitError, RuleError};

/// Why a pattern cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The bytes could not be read, or the gzip stream is damaged.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A line breaks the format.
    #[error("line {line}: {problem}")]
    Syntax {
        /// The line, counting from 1.
        line: usize,
        /// What stands there, and what should.
        problem: String,
    },
    /// The file as a whole is something else, as described.
    #[error("{0}")]
    NotAPattern(&'static str),
    /// The file's rule cannot be run.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// The file is a faulty apgcode.
    #[error(transparent)]
    Apgcode(#[from] ApgcodeError),
    /// The pattern is larger than its board.
    #[error(transparent)]
    Fit(#[from] FitError),
    /// The text is longer than [`limits::BYTES`].
    #[error("the pattern takes more than {} MiB as text, which is the limit", limits::BYTES >> 20)]
    TooLong,
    /// There are more than [`limits::CELLS`] cells to list.
    #[error("the pattern has more than {} live cells, which is the limit for a list of cells", limits::CELLS)]
    TooManyCells,
    /// A matrix has more than [`limits::CELLS`] entries.
    #[error("the matrix has more than {} entries, which is the limit", limits::CELLS)]
    TooManyEntries,
    /// A cell is beyond [`limits::COORDINATE`].
    #[error("the pattern reaches more than {} cells from the origin, which is the limit", limits::COORDINATE)]
    TooFar,
}

impl FileError {
    /// A fault at `place`, which is a slice of `text`.
    pub(in crate::pattern) fn at(text: &str, place: &str, problem: impl Into<String>) -> Self {
        let before = &text.as_bytes()[..nom::Offset::offset(text, place)];
        Self::Syntax { line: 1 + before.iter().filter(|&&byte| byte == b'\n').count(), problem: problem.into() }
    }

    /// `place` holds something other than `wanted`.
    pub(in crate::pattern) fn expected(text: &str, place: &str, wanted: &str) -> Self {
        Self::at(text, place, format!("expected {wanted}, found {}", quoted(place.lines().next().unwrap_or(""))))
    }
}
