//! HashLife, Bill Gosper's algorithm: the plane is a quadtree in which equal squares are shared, and each square
//! remembers the future of its middle. Regular patterns reach generation n in about log n steps.
//!
//! - A square of *level* k is 2^k cells wide. Squares of level 5 are leaves, held as bits and run by the vector step.
//!   A square does not know its level; whoever walks the tree does.
//! - The root is centred on the origin, and between calls its level is from 6 to 63.
//! - A collection renumbers the squares, and may happen whenever a result is computed. A square that is needed
//!   afterwards must be on the `working` stack, and be read from there again.
//! - A result is remembered only once it is whole, and a run that meets a limit leaves the pattern as it was.

mod build;
mod future;
mod leaf;
mod macrocell;
mod store;
#[cfg(test)]
mod tests;
mod view;

use std::time::Instant;

use self::leaf::LEAF_LEVEL;
use self::store::{Square, Store};
use super::{Backend, BoardError};
use crate::pattern::{Rule, Topology};

/// The level of the largest root, whose coordinates and width still fit in 64 bits.
const TOP_LEVEL: u32 = 63;

/// Why a pattern could not be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    /// The generation is beyond [`HashLife::MAX_GENERATION`].
    #[error("the last generation that can be reached is 4e18")]
    TooLate,
    /// A cell would lie 2^62 or more from the origin.
    #[error("the pattern reaches more than 2^62 (4.6e18) cells from the origin")]
    TooWide,
    /// The pattern does not fit in half of the memory limit, even with all garbage collected.
    #[error("the pattern is too irregular to run in {} MiB of memory", limit >> 20)]
    OutOfMemory {
        /// The limit, in bytes.
        limit: u64,
    },
    /// The deadline passed.
    #[error("the time limit was reached")]
    OutOfTime,
    /// The rule has B0 on the plane, or was given to HashLife with a bounded board.
    #[error("a rule with B0 runs only on a bounded board, and HashLife only on the plane")]
    UnsuitedRule,
    /// The pattern does not fit on its bounded board.
    #[error(transparent)]
    Board(#[from] BoardError),
}

/// A pattern on the infinite plane, run by HashLife. A clone copies the pattern, and not what is known of its future.
pub struct HashLife {
    store: Store,
    root: Square,
    level: u32,
    generation: u64,
    rule: Rule,
    backend: Backend,
    memory_limit: u64,
    deadline: Option<Instant>,
    /// The squares of the computation under way, with the old root at the bottom.
    working: Vec<Square>,
    results_until_check: u32,
    stopped_by: RunError,
    collections: u64,
}

impl HashLife {
    /// The last generation that can be reached.
    pub const MAX_GENERATION: u64 = 4_000_000_000_000_000_000;

    /// The memory limit in bytes, unless another is set: 1 GiB.
    pub const DEFAULT_MEMORY_LIMIT: u64 = 1 << 30;

    fn empty(rule: Rule, backend: Backend) -> Result<Self, RunError> {
        if rule.next_state(false, 0) || rule.topology() != Topology::Plane {
            return Err(RunError::UnsuitedRule);
        }
        Ok(Self {
            store: Store::new(),
            root: Square::EMPTY,
            level: LEAF_LEVEL + 1,
            generation: 0,
            rule,
            backend,
            memory_limit: Self::DEFAULT_MEMORY_LIMIT,
            deadline: None,
            working: Vec::new(),
            results_until_check: 1,
            stopped_by: RunError::OutOfTime,
            collections: 0,
        })
    }

    /// Sets the bytes beyond which garbage is collected. More than 64 GiB counts as 64 GiB.
    pub fn set_memory_limit(&mut self, bytes: u64) {
        self.memory_limit = bytes.min(Store::MOST_BYTES);
    }

    /// Sets a time at which [`advance`](Self::advance) gives up. What it has learned by then is kept, so the same call
    /// with a later deadline carries on.
    pub fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.deadline = deadline;
    }

    /// The generations run so far.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Runs any number of generations. After an error, the pattern and the generation are as they were.
    pub fn advance(&mut self, generations: u64) -> Result<(), RunError> {
        if generations > Self::MAX_GENERATION - self.generation {
            return Err(RunError::TooLate);
        }
        if generations == 0 {
            return Ok(());
        }
        // The result is the middle half, so the pattern must lie in the middle quarter, with an eighth to grow into.
        let (mut square, mut level) = (self.root, self.level);
        while level < self.level + 2 || generations > 1 << (level - 3) {
            (square, level) = (self.surround(square), level + 1);
        }
        self.working = vec![self.root, square];
        let outcome = self.replace_with_futures::<1>(level, generations);
        self.root = self.working[0];
        outcome.map_err(|_| self.stopped_by)?;
        self.set_root(self.working[1], level - 1)?;
        self.generation += generations;
        Ok(())
    }

    /// The square of twice the width that has `square` in its middle and nothing else.
    fn surround(&mut self, square: Square) -> Square {
        let inner = self.store.quarters(square);
        let outer = std::array::from_fn(|place| {
            let mut quarters = [Square::EMPTY; 4];
            quarters[3 - place] = inner[place];
            self.store.join(quarters)
        });
        self.store.join(outer)
    }

    /// Makes `square` the root, without its empty borders.
    fn set_root(&mut self, mut square: Square, mut level: u32) -> Result<(), RunError> {
        while level > LEAF_LEVEL + 1 {
            let middle = self.store.centre(self.store.quarters(square), false);
            if self.surround(middle) != square {
                break;
            }
            (square, level) = (middle, level - 1);
        }
        if level > TOP_LEVEL {
            return Err(RunError::TooWide);
        }
        (self.root, self.level) = (square, level);
        Ok(())
    }
}

impl Clone for HashLife {
    fn clone(&self) -> Self {
        let mut store = Store::new();
        let root = store.copy(&self.store, self.root, &mut hashbrown::HashMap::new());
        Self { store, root, working: Vec::new(), ..*self }
    }
}
