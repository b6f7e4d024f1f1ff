//! Parts, which are the stored results of shards and ranges, and how they are merged.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::listing::leading_number;
use super::sealed::{self, MARK, StoredError, StoredFault};
use super::{Findings, Journal, Listing, Progress, Query, Setup, Shard, Span};

pub(super) const KIND: &str = "part";

/// The most missing shards that an error names.
const MOST_NAMED: usize = 20;

/// The bytes of rows that are gathered for one write.
const WRITE_BYTES: usize = 1 << 16;

/// Why parts do not make one result.
#[derive(Debug, thiserror::Error)]
pub enum MergeError {
    /// There are none.
    #[error("no part was given")]
    Empty,
    /// A file is not a part.
    #[error("{0}; a search writes one with --shard, or with -o and a name that ends in .part")]
    Foreign(StoredError),
    /// A part cannot be used.
    #[error("{0}; run its search again")]
    Stored(StoredError),
    /// A part's search has only a checkpoint.
    #[error("{} is unfinished; run its search again, which goes on from the checkpoint", .0.display())]
    Unfinished(PathBuf),
    /// Two parts are of different searches.
    #[error("{} has other settings than {} ({difference}); run one of them again", path.display(), first.display())]
    Mixed {
        /// The part that differs.
        path: PathBuf,
        /// The first part.
        first: PathBuf,
        /// What differs.
        difference: String,
    },
    /// Two parts share numbers, or divide the same numbers differently.
    #[error("{} ({}) overlaps {} ({}); leave one out", .0.0.display(), .0.1, .1.0.display(), .1.1)]
    Overlap((PathBuf, Span), (PathBuf, Span)),
    /// No part has some numbers.
    #[error("{what} missing; run `digitlife {query} {span}` with the other parts' settings")]
    Missing {
        /// The shards or the range that are missing, with a verb.
        what: String,
        /// What the parts are of.
        query: Box<Query>,
        /// The first that is missing.
        span: Span,
    },
}

/// The line of JSON in a part.
#[derive(Serialize, Deserialize)]
pub(super) struct State<Setup, Findings> {
    pub setup: Setup,
    pub span: Span,
    pub findings: Findings,
}

/// Sound parts of one search that cover a range exactly.
pub struct Parts {
    setup: Setup,
    span: Span,
    findings: Findings,
    /// In order of range, and then of shard.
    files: Vec<(PathBuf, Span)>,
}

impl Parts {
    /// Checks the files, which may come in any order, and joins their findings.
    pub fn open(paths: &[PathBuf]) -> Result<Self, MergeError> {
        let (first, others) = paths.split_first().ok_or(MergeError::Empty)?;
        let State { setup, span, findings } = read(first)?;
        let mut parts = Self { setup, span, findings, files: vec![(first.clone(), span)] };
        for path in others {
            let state = read(path)?;
            if let Some(difference) = state.setup.difference(&parts.setup) {
                return Err(MergeError::Mixed { path: path.clone(), first: first.clone(), difference });
            }
            parts.findings.join(state.findings);
            parts.files.push((path.clone(), state.span));
        }
        parts.files.sort_by_key(|&(_, span)| span);
        parts.check_cover()?;
        let (from, to) = (parts.files[0].1.from, parts.files[parts.files.len() - 1].1.to);
        parts.span = Span { from, to, shard: Shard::WHOLE };
        Ok(parts)
    }

    /// The shards of each range.
    fn ranges(&self) -> impl Iterator<Item = &[(PathBuf, Span)]> {
        self.files.chunk_by(|(_, one), (_, next)| (one.bounds(), one.shard.count) == (next.bounds(), next.shard.count))
    }

    fn check_cover(&self) -> Result<(), MergeError> {
        let missing = |what, span| MergeError::Missing { what, query: Box::new(self.setup.query.clone()), span };
        for pair in self.files.windows(2) {
            let (one, next) = (pair[0].1, pair[1].1);
            let are_siblings = one != next && (one.bounds(), one.shard.count) == (next.bounds(), next.shard.count);
            if !are_siblings && next.from <= one.to {
                return Err(MergeError::Overlap(pair[0].clone(), pair[1].clone()));
            }
            if next.from > one.to + 1 {
                let gap = Span { from: one.to + 1, to: next.from - 1, shard: Shard::WHOLE };
                return Err(missing(format!("the numbers from {} to {} are", gap.from, gap.to), gap));
            }
        }
        for shards in self.ranges() {
            let span = shards[0].1;
            let is_absent = |index: &u64| shards.binary_search_by_key(index, |(_, span)| span.shard.index).is_err();
            let absent: Vec<_> = (1..=span.shard.count).filter(is_absent).collect();
            let Some(&index) = absent.first() else { continue };
            let named = absent.iter().take(MOST_NAMED).map(u64::to_string).collect::<Vec<_>>().join(",");
            let what = match absent.len() {
                1 => format!("shard {index}/{} is", span.shard.count),
                2..=MOST_NAMED => format!("shards {named} of {} are", span.shard.count),
                all => format!("shards {named} and {} more of {} are", all - MOST_NAMED, span.shard.count),
            };
            return Err(missing(what, Span { shard: Shard { index, ..span.shard }, ..span }));
        }
        Ok(())
    }

    /// What the search asked.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The range that they cover together.
    pub fn span(&self) -> Span {
        self.span
    }

    /// Writes the rows that one search of the whole range would have written, and gives that search's progress. It is
    /// `finished` only if the listing ended early, so a search of a longer range can go on from it.
    pub fn replay(&self, listing: Listing, output: &mut impl Write) -> io::Result<Progress> {
        let mut progress =
            Progress { numbers: self.span.size(), findings: self.findings.clone(), ..Progress::default() };
        let mut rows = Vec::new();
        for shards in self.ranges() {
            let mut readers = shards.iter().map(|(path, _)| Rows::open(path)).collect::<io::Result<Vec<_>>>()?;
            let heads = readers.iter().enumerate().filter_map(|(index, reader)| Some(Reverse((reader.number?, index))));
            let mut heads: BinaryHeap<_> = heads.collect();
            while !progress.finished
                && let Some(Reverse((_, index))) = heads.pop()
            {
                let reader = &mut readers[index];
                rows.extend_from_slice(&reader.row);
                reader.advance()?;
                heads.extend(reader.number.map(|number| Reverse((number, index))));
                if rows.len() >= WRITE_BYTES || heads.is_empty() {
                    output.write_all(&listing.render(&self.setup.query, &rows, &mut progress))?;
                    rows.clear();
                }
            }
        }
        listing.end_if_undecided(&mut progress);
        Ok(progress)
    }
}

fn read(path: &Path) -> Result<State<Setup, Findings>, MergeError> {
    sealed::read(path, KIND).map_err(|error| match (Journal::unfinished_output(path), &error.fault) {
        (Some(output), _) => MergeError::Unfinished(output),
        (None, StoredFault::Foreign(_)) => MergeError::Foreign(error),
        (None, _) => MergeError::Stored(error),
    })
}

/// The rows of a part, one at a time.
struct Rows<'a> {
    reader: BufReader<Reopened<'a>>,
    row: Vec<u8>,
    /// That of `row`, or `None` after the last.
    number: Option<u64>,
}

impl<'a> Rows<'a> {
    fn open(path: &'a Path) -> io::Result<Self> {
        let mut rows = Self { reader: BufReader::new(Reopened { path, offset: 0 }), row: Vec::new(), number: None };
        sealed::read_line(&mut rows.reader, &mut rows.row)?;
        rows.advance()?;
        Ok(rows)
    }

    fn advance(&mut self) -> io::Result<()> {
        if !sealed::read_line(&mut self.reader, &mut self.row)? {
            let path = self.reader.get_ref().path.display();
            return Err(io::Error::other(format!("{path} changed while it was being merged")));
        }
        self.number = (!self.row.starts_with(MARK.as_bytes())).then(|| leading_number(&self.row));
        Ok(())
    }
}

/// A file that is open only during a read, since there may be more shards than a process may have open files.
struct Reopened<'a> {
    path: &'a Path,
    offset: u64,
}

impl Read for Reopened<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        let length = file.read(buffer)?;
        self.offset += length as u64;
        Ok(length)
    }
}
