//! Where a search writes: a file with checkpoints, or a stream without.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use digitlife::sweep::range::{Checked, Journal, JournalError, Plan, Progress};

use crate::cli::failure::bad_input;
use crate::cli::output::{Sink, regular_file};

pub enum Destination {
    File(Box<Journal>, PathBuf),
    Stream(Checked<Sink>),
}

impl Destination {
    /// The destination, with the progress of an earlier run if there is one to go on from.
    pub fn open(path: Option<&Path>, plan: &Plan, interval: Duration) -> anyhow::Result<(Self, Option<Progress>)> {
        let Some(file) = path.and_then(regular_file) else {
            let sink = path.map_or_else(|| Ok(Sink::stdout()), Sink::create)?;
            return Ok((Self::Stream(Checked::new(sink)), None));
        };
        let refuse = |error: io::Error| bad_input(format!("cannot write {file:?}: {error}"));
        if file.exists() {
            // A rename would replace even a read-only file.
            File::options().append(true).open(&file).map_err(refuse)?;
        }
        match Journal::open(&file, plan.clone(), interval) {
            Ok((journal, progress)) => Ok((Self::File(Box::new(journal), file), progress)),
            Err(JournalError::Io(error)) if error.kind() != io::ErrorKind::StorageFull => Err(refuse(error)),
            Err(error @ (JournalError::Busy(_) | JournalError::Io(_))) => Err(error.into()),
            Err(error) => Err(bad_input(error)),
        }
    }

    pub fn is_resumable(&self) -> bool {
        matches!(self, Self::File(..))
    }

    fn output(&mut self) -> &mut Checked<dyn Write> {
        match self {
            Self::File(journal, _) => journal.output(),
            Self::Stream(output) => output,
        }
    }

    /// Says of a failure to write a file that the work is not lost. A stream's errors speak for themselves.
    fn explain<T>(&self, result: Result<T, impl Into<anyhow::Error>>) -> anyhow::Result<T> {
        let result = result.map_err(Into::into);
        let Self::File(_, path) = self else { return result };
        result.with_context(|| format!("cannot write {path:?} (the same command goes on from the last checkpoint)"))
    }

    /// Writes the beginning of a new output, which gives the progress to start from.
    pub fn begin(
        &mut self,
        write: impl FnOnce(&mut Checked<dyn Write>) -> io::Result<Progress>,
    ) -> anyhow::Result<Progress> {
        let written = write(self.output());
        let progress = self.explain(written)?;
        self.append(&[], &progress)?;
        Ok(progress)
    }

    /// Writes the rows that lead up to `progress`.
    pub fn append(&mut self, rows: &[u8], progress: &Progress) -> anyhow::Result<()> {
        let written = self.output().write_all(rows).and_then(|()| match self {
            Self::File(journal, _) => journal.offer(progress),
            Self::Stream(output) => output.flush(),
        });
        self.explain(written)
    }

    /// Saves a checkpoint now, if there are any.
    pub fn save(&mut self, progress: &Progress) -> anyhow::Result<()> {
        let Self::File(journal, _) = self else { return Ok(()) };
        let saved = journal.save(progress);
        self.explain(saved)
    }

    /// Writes the ending, and puts a file in its place.
    pub fn finish(mut self, write: impl FnOnce(&mut Checked<dyn Write>) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let written = write(self.output());
        self.explain(written)?;
        match self {
            Self::File(journal, path) => journal.finish().with_context(|| format!("cannot write {path:?}")),
            Self::Stream(output) => output.into_inner().finish(),
        }
    }
}
