//! An output file that can be resumed.
//!
//! Output for `FILE` grows in `FILE.unfinished`, which is locked while a search runs and renamed once it is whole.
//! `FILE.checkpoint` says how much of it is sound and how far the search had come at that point. A checkpoint is
//! written only after the output that it describes is on the disk, and it replaces the last by a rename, so the pair
//! is usable at every instant and a search needs no clean exit.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use flate2::Crc;
use serde::{Deserialize, Serialize};

use super::sealed::{self, Checked, StoredError, StoredFault};
use super::{Plan, Progress};

const KIND: &str = "checkpoint";

/// Why a search cannot write to a file. Nothing has been overwritten.
#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    /// Another process holds the lock.
    #[error("another search is writing to {}", .0.display())]
    Busy(PathBuf),
    /// The checkpoint is of another search.
    #[error("{} is of another search ({difference}); finish that one, or delete the file to start afresh", path.display())]
    Different {
        /// The checkpoint.
        path: PathBuf,
        /// What differs, the checkpoint's value first.
        difference: String,
    },
    /// The checkpoint or the output that it describes cannot be used.
    #[error("{damage}; delete {} to start afresh", checkpoint.display())]
    Damaged {
        /// What is wrong, and with which file.
        damage: StoredError,
        /// The checkpoint.
        checkpoint: PathBuf,
    },
    /// The file system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[derive(Serialize, Deserialize)]
struct Checkpoint<Plan, Progress> {
    plan: Plan,
    /// How many bytes of the output are sound.
    length: u64,
    /// Their checksum.
    crc32: u32,
    progress: Progress,
}

/// A resumable output file. Write to it, and offer it the progress whenever that matches what has been written.
pub struct Journal {
    path: PathBuf,
    plan: Plan,
    output: Checked<File>,
    interval: Duration,
    last_saved: Option<Instant>,
    /// The thread that waits for the disk, so that the search does not.
    saving: Option<JoinHandle<io::Result<()>>>,
}

impl Journal {
    fn checkpoint_path(path: &Path) -> PathBuf {
        path.with_added_extension(KIND)
    }

    /// The output of a search that is not finished, if `path` names that output or one of its working files.
    pub(super) fn unfinished_output(path: &Path) -> Option<PathBuf> {
        [path.to_owned(), path.with_extension("")].into_iter().find(|output| Self::checkpoint_path(output).exists())
    }

    /// Opens the output, with the progress of the run that was broken off if there was one.
    pub fn open(path: &Path, plan: Plan, interval: Duration) -> Result<(Self, Option<Progress>), JournalError> {
        let output = Checked::new(lock(path)?);
        let mut journal = Self { path: path.to_owned(), plan, output, interval, last_saved: None, saving: None };
        let progress = journal.recover()?;
        journal.output.inner.set_len(journal.output.length)?;
        Ok((journal, progress))
    }

    /// Reads the checkpoint, and leaves the output at the end of the bytes that it vouches for.
    fn recover(&mut self) -> Result<Option<Progress>, JournalError> {
        let path = Self::checkpoint_path(&self.path);
        if !path.try_exists()? {
            return Ok(None);
        }
        let damaged = |damage| JournalError::Damaged { damage, checkpoint: path.clone() };
        let checkpoint: Checkpoint<Plan, Progress> = sealed::read(&path, KIND).map_err(damaged)?;
        if let Some(difference) = checkpoint.plan.difference(&self.plan) {
            return Err(JournalError::Different { path, difference });
        }

        let sound = |file: &File| -> io::Result<Option<Crc>> {
            let mut read = Checked::new(io::sink());
            io::copy(&mut file.take(checkpoint.length), &mut read)?;
            Ok(((read.length, read.crc.sum()) == (checkpoint.length, checkpoint.crc32)).then_some(read.crc))
        };
        if let Some(crc) = sound(&self.output.inner)? {
            (self.output.length, self.output.crc) = (checkpoint.length, crc);
        } else if checkpoint.progress.finished && self.path.is_file() && sound(&File::open(&self.path)?)?.is_some() {
            // The run was stopped between renaming its output and removing its checkpoint.
            io::Seek::rewind(&mut self.output.inner)?;
            io::copy(&mut File::open(&self.path)?.take(checkpoint.length), &mut self.output)?;
        } else {
            return Err(damaged(StoredError { path: unfinished_path(&self.path), fault: StoredFault::Damaged }));
        }
        Ok(Some(checkpoint.progress))
    }

    /// The file, to write to.
    pub fn output(&mut self) -> &mut Checked<File> {
        &mut self.output
    }

    /// Starts to save a checkpoint if one is due.
    pub fn offer(&mut self, progress: &Progress) -> io::Result<()> {
        let is_busy = self.saving.as_ref().is_some_and(|saving| !saving.is_finished());
        let is_due = self.last_saved.is_none_or(|last| last.elapsed() >= self.interval);
        if is_due && !is_busy { self.start_saving(progress) } else { Ok(()) }
    }

    /// Saves a checkpoint now.
    pub fn save(&mut self, progress: &Progress) -> io::Result<()> {
        self.start_saving(progress)?;
        self.wait()
    }

    fn start_saving(&mut self, progress: &Progress) -> io::Result<()> {
        self.wait()?;
        let (length, crc32) = (self.output.length, self.output.crc.sum());
        let text = sealed::text(KIND, &Checkpoint { plan: &self.plan, length, crc32, progress })?;
        let (output, path) = (self.output.inner.try_clone()?, Self::checkpoint_path(&self.path));
        self.saving = Some(thread::Builder::new().spawn(move || store(&output, &text, &path))?);
        self.last_saved = Some(Instant::now());
        Ok(())
    }

    fn wait(&mut self) -> io::Result<()> {
        self.saving.take().map_or(Ok(()), |saving| saving.join().unwrap_or(Err(io::ErrorKind::Other.into())))
    }

    /// Gives the output its name, and removes the checkpoint, which should be that of the finished search.
    pub fn finish(mut self) -> io::Result<()> {
        self.wait()?;
        if let Ok(replaced) = fs::metadata(&self.path) {
            self.output.inner.set_permissions(replaced.permissions())?;
        }
        self.output.inner.sync_all()?;
        fs::rename(unfinished_path(&self.path), &self.path)?;
        fs::remove_file(Self::checkpoint_path(&self.path))
    }
}

impl Drop for Journal {
    /// Leaves no empty file behind after a refusal. This is as good as no file to whoever resumes.
    fn drop(&mut self) {
        let _ = self.wait();
        let (file, path) = (&self.output.inner, unfinished_path(&self.path));
        if file.metadata().is_ok_and(|file| file.len() == 0) && is_still_at(file, &path).unwrap_or(false) {
            let _ = fs::remove_file(path);
        }
    }
}

/// Opens and locks the working file of `path`.
pub(crate) fn lock(path: &Path) -> Result<File, JournalError> {
    let unfinished = unfinished_path(path);
    let file = File::options().read(true).write(true).create(true).truncate(false).open(&unfinished)?;
    match file.try_lock() {
        Ok(()) if is_still_at(&file, &unfinished)? => {}
        Ok(()) | Err(TryLockError::WouldBlock) => return Err(JournalError::Busy(path.to_owned())),
        Err(TryLockError::Error(error)) => return Err(error.into()),
    }
    Ok(file)
}

pub(crate) fn unfinished_path(path: &Path) -> PathBuf {
    path.with_added_extension("unfinished")
}

/// Replaces the file at `path` with `text`, once `output` is on the disk.
pub(crate) fn store(output: &File, text: &[u8], path: &Path) -> io::Result<()> {
    output.sync_data()?;
    let next = path.with_added_extension("next");
    let saved = File::create(&next).and_then(|mut file| {
        file.write_all(text)?;
        file.sync_all()?;
        fs::rename(&next, path)
    });
    saved.inspect_err(|_| drop(fs::remove_file(&next)))
}

/// Whether `path` still names `file`. It does not if the last holder of the lock finished after we opened it.
#[cfg(unix)]
fn is_still_at(file: &File, path: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let opened = file.metadata()?;
    Ok(fs::metadata(path).is_ok_and(|named| (named.dev(), named.ino()) == (opened.dev(), opened.ino())))
}

#[cfg(not(unix))]
fn is_still_at(_: &File, path: &Path) -> io::Result<bool> {
    path.try_exists()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sweep::range::{Listing, Query, Search, Shard, Span};

    /// The one instant that a random kill is unlikely to hit.
    #[test]
    fn a_stop_between_the_rename_and_the_removal_of_the_checkpoint_loses_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let (path, span) = (folder.path().join("rows"), Span::new(0, 9, Shard::WHOLE).unwrap());
        let search = Search::new(Query::Dying, span, Listing::NONE, Default::default(), Default::default());
        let open = || Journal::open(&path, search.plan().clone(), Duration::ZERO).unwrap();
        let finished = Progress { numbers: 10, finished: true, ..Progress::default() };

        let (mut journal, _) = open();
        journal.output().write_all(b"rows ").unwrap();
        journal.save(&finished).unwrap();
        journal.output().write_all(b"ending").unwrap();
        fs::rename(unfinished_path(&path), &path).unwrap();
        drop(journal);

        let (mut journal, progress) = open();
        assert_eq!(progress, Some(finished));
        journal.output().write_all(b"ending").unwrap();
        journal.finish().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"rows ending");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
