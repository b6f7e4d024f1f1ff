//! A hunt's state in a file, in the envelope of parts and checkpoints.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::job::Task;
use super::state::State;
use super::{Goal, Hunt, Strategy};
use crate::engine::Backend;
use crate::glyph::Font;
use crate::sweep::range::{JournalError, StoredError, StoredFault, journal, sealed};

const KIND: &str = "hunt";

#[derive(Serialize, Deserialize)]
struct Stored<State> {
    goals: Vec<String>,
    /// The text of a font file.
    font: String,
    font_name: String,
    strategy: Strategy,
    seed: u64,
    enough: u64,
    state: State,
}

impl Hunt {
    /// The hunt that a file holds. It needs no lock, as the file is whole at every instant.
    pub fn read(path: &Path, backend: Backend) -> Result<Self, StoredError> {
        let stored: Stored<State> = sealed::read(path, KIND)?;
        let restore = || {
            let goals = stored.goals.iter().map(|key| key.parse().ok()).collect::<Option<Vec<Goal>>>()?;
            let font = stored.font.parse::<Font>().ok()?.named(&stored.font_name);
            let hunt = Self::new(goals, font, stored.strategy, stored.seed, stored.enough, backend);
            let (state, count) = (stored.state, hunt.goals.len());
            let has_stray =
                state.pending.iter().any(|job| matches!(job.task, Task::Climb { goal, .. } if goal >= count));
            (state.trails.len() == count && !has_stray).then_some(Self { state, ..hunt })
        };
        restore().ok_or_else(|| StoredError { path: path.to_owned(), fault: StoredFault::Damaged })
    }

    /// The first setting that differs, with this one's value first.
    fn difference(&self, other: &Self) -> Option<String> {
        let differ =
            |what: &str, ours: String, theirs: String| (ours != theirs).then(|| format!("{what} {ours}, not {theirs}"));
        let only_in = |one: &Self, other: &Self| one.goals.iter().find(|goal| !other.goals.contains(goal)).cloned();
        (self.font != other.font)
            .then(|| format!("the glyphs of the font {}", self.font.name()))
            .or_else(|| only_in(self, other).map(|goal| format!("with {}", goal.label())))
            .or_else(|| only_in(other, self).map(|goal| format!("without {}", goal.label())))
            .or_else(|| differ("--strategy", self.strategy.name().into(), other.strategy.name().into()))
            .or_else(|| differ("--seed", self.seed.to_string(), other.seed.to_string()))
            .or_else(|| differ("--enough", self.enough.to_string(), other.enough.to_string()))
    }
}

/// The file that keeps a hunt. While this exists, no other hunt can use it.
pub struct StateFile {
    path: PathBuf,
    lock: File,
}

impl StateFile {
    /// Locks the file. If it holds an earlier run of the same hunt, `hunt` goes on from there.
    pub fn open(path: &Path, hunt: &mut Hunt) -> Result<Self, JournalError> {
        let file = Self { path: path.to_owned(), lock: journal::lock(path)? };
        if path.try_exists()? {
            let earlier = Hunt::read(path, hunt.settings.backend)
                .map_err(|damage| JournalError::Damaged { damage, checkpoint: path.to_owned() })?;
            if let Some(difference) = earlier.difference(hunt) {
                return Err(JournalError::Different { path: path.to_owned(), difference });
            }
            *hunt = earlier;
        }
        Ok(file)
    }

    /// Replaces the file with the state of `hunt`.
    pub fn save(&self, hunt: &Hunt) -> io::Result<()> {
        let stored = Stored {
            goals: hunt.goals.iter().map(|goal| goal.key().to_owned()).collect(),
            font: hunt.font.to_string(),
            font_name: hunt.font.name().to_owned(),
            strategy: hunt.strategy,
            seed: hunt.seed,
            enough: hunt.enough,
            state: &hunt.state,
        };
        journal::store(&self.lock, &sealed::text(KIND, &stored)?, &self.path)
    }
}

impl Drop for StateFile {
    fn drop(&mut self) {
        if self.lock.metadata().is_ok_and(|lock| lock.len() == 0) {
            let _ = fs::remove_file(journal::unfinished_path(&self.path));
        }
    }
}
