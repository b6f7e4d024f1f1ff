//! A search: batches handed to threads, and their results taken in order.

use std::io::{self, Write};
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::{Checked, Findings, Form, Listing, Progress, Query, RunnerError, Setup, Span, parts, run_ordered};
use crate::fate::{Classifier, Settings};
use crate::glyph::Font;

/// How long a batch should take: long enough that one thread can join the findings of 64, and short enough that rows
/// flow and Ctrl-C is prompt. Numbers' costs differ a millionfold between rules, so the size follows the clock. No
/// result depends on where batches end.
const BATCH_TIME: Duration = Duration::from_millis(20);

/// The most numbers in a batch.
const LARGEST_BATCH: u64 = 1 << 14;

/// The same if each number may give a row, so that the rows of 64 threads fit in some tens of megabytes.
const LARGEST_BATCH_OF_ROWS: u64 = 1 << 11;

/// All that decides the bytes of an output.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    /// What is asked of each number.
    pub setup: Setup,
    /// Which numbers.
    pub span: Span,
    /// How rows are written.
    pub listing: Listing,
}

impl Plan {
    /// Writes the end of a part after its rows; for any other listing, nothing.
    pub fn seal(&self, findings: &Findings, output: &mut Checked<impl Write + ?Sized>) -> io::Result<()> {
        match self.listing.form {
            Form::Part => output.seal(&parts::State { setup: &self.setup, span: self.span, findings }),
            _ => Ok(()),
        }
    }

    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let (span, listing) = (self.span != other.span, self.listing != other.listing);
        (self.setup.difference(&other.setup))
            .or_else(|| span.then(|| format!("range {}, not {}", self.span, other.span)))
            .or_else(|| listing.then(|| format!("{}, not {}", self.listing, other.listing)))
    }
}

/// A query on a range of numbers.
pub struct Search {
    plan: Plan,
    font: Font,
    settings: Settings,
}

impl Search {
    /// A search that has not begun.
    pub fn new(query: Query, span: Span, listing: Listing, font: Font, settings: Settings) -> Self {
        Self { plan: Plan { setup: Setup::new(query, &font, settings), span, listing }, font, settings }
    }

    /// What it is to do.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Runs it all for its findings alone. 0 threads means one for each core.
    pub fn findings(&self, threads: usize) -> Result<Findings, RunnerError> {
        let mut progress = Progress::default();
        self.run::<RunnerError>(threads, &mut progress, |_, _| Ok(ControlFlow::Continue(())))?;
        Ok(progress.findings)
    }

    /// Goes on from `progress`, until it is finished or `report` breaks or fails. Many times a second, `report` gets
    /// the next rows of output and the progress up to their end.
    pub fn run<Error: From<RunnerError>>(
        &self,
        threads: usize,
        progress: &mut Progress,
        mut report: impl FnMut(&[u8], &Progress) -> Result<ControlFlow<()>, Error>,
    ) -> Result<(), Error> {
        let Plan { setup: Setup { query, .. }, span, listing } = &self.plan;
        progress.finished |= progress.numbers >= span.size();
        if progress.finished {
            return Ok(());
        }

        // Hints that the threads share, each touched once a batch. They change only the speed.
        let size = AtomicU64::new(1);
        let known_glider = AtomicU64::new(progress.findings.summary.smallest.first_glider());
        let known_grower = AtomicU64::new(progress.findings.summary.smallest.first_grower());

        let largest = if matches!(query, Query::Rows(..)) { LARGEST_BATCH_OF_ROWS } else { LARGEST_BATCH };
        let mut next = progress.numbers;
        let batches = std::iter::from_fn(|| {
            let start = next;
            next = span.size().min(start + size.load(Relaxed));
            (start < next).then_some(start..next)
        });
        let work = |classifier: &mut Classifier, places: Range<u64>, text: &mut Vec<u8>| {
            let (started, count) = (Instant::now(), places.end - places.start);
            let (glider, grower) = (known_glider.load(Relaxed), known_grower.load(Relaxed));
            let batch = Batch { font: &self.font, runs: span.runs(places), known_glider: glider, known_grower: grower };
            let findings = batch.answer(query, classifier, text);
            known_glider.fetch_min(findings.summary.smallest.first_glider(), Relaxed);
            known_grower.fetch_min(findings.summary.smallest.first_grower(), Relaxed);
            let fitting = count as f64 * BATCH_TIME.div_duration_f64(started.elapsed());
            size.store((fitting as u64).clamp(1, largest.min(4 * count)), Relaxed);
            (count, findings)
        };
        run_ordered(threads, self.settings, batches, work, |rows, (count, findings)| {
            progress.numbers += count;
            progress.finished = progress.numbers == span.size();
            progress.findings.join(findings);
            let text = listing.render(query, rows, progress);
            listing.end_if_undecided(progress);
            let flow = report(&text, progress)?;
            Ok(if progress.finished { ControlFlow::Break(()) } else { flow })
        })
    }
}
