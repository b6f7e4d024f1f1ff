//! The recursion that finds the future of a square's middle.

use std::time::Instant;

use super::leaf::{LEAF_LEVEL, StepLeaves};
use super::store::Square;
use super::{HashLife, RunError};
use crate::engine::step::{AnyRule, Conway};

/// Results computed between two looks at the limits: about a twentieth of a millisecond, and 100 kB at most.
const RESULTS_PER_CHECK: u32 = 128;

/// A limit was reached, and `HashLife::stopped_by` says which. It is empty so that a result stays in registers.
pub(super) struct Stopped;

impl HashLife {
    /// Replaces each of the last `COUNT` working squares, which are 2^`level` wide, with its middle half `generations`
    /// later: from 1 to a quarter of the width.
    #[inline(always)]
    pub(super) fn replace_with_futures<const COUNT: usize>(
        &mut self,
        level: u32,
        generations: u64,
    ) -> Result<(), Stopped> {
        let is_full = generations == 1 << (level - 2);
        let first = self.working.len() - COUNT;
        for place in first..first + COUNT {
            let square = self.working[place];
            let node = self.store.node(square);
            let known = match is_full || square == Square::EMPTY {
                true => node.full,
                false if node.partial_generations == generations => node.partial,
                false => Square::UNKNOWN,
            };
            self.working[place] =
                if known == Square::UNKNOWN { self.compute(place, level, generations)? } else { known };
        }
        Ok(())
    }

    /// Computes and remembers the future of the working square at `place`.
    fn compute(&mut self, place: usize, level: u32, generations: u64) -> Result<Square, Stopped> {
        self.results_until_check -= 1;
        if self.results_until_check == 0 {
            self.check_limits()?;
        }
        let square = self.working[place];
        let result = if level == LEAF_LEVEL + 1 {
            self.step_leaves(square, generations)
        } else {
            self.step_in_halves(square, level, generations)?
        };
        let node = self.store.node_mut(self.working[place]);
        if generations == 1 << (level - 2) {
            node.full = result;
        } else {
            (node.partial, node.partial_generations) = (result, generations);
        }
        Ok(result)
    }

    #[inline(never)]
    fn step_leaves(&mut self, square: Square, generations: u64) -> Square {
        let quarters = self.store.four_leaves(self.store.quarters(square));
        let leaf = if self.rule.is_conway() {
            self.backend.run(StepLeaves { circuit: Conway, quarters, generations })
        } else {
            self.backend.run(StepLeaves { circuit: AnyRule::from(self.rule), quarters, generations })
        };
        self.store.add_leaf(&leaf)
    }

    /// Steps nine overlapping squares of half the width, and then the four that their middles make up. The four take
    /// their full step or none, and the nine take the rest, so one pass runs any number of generations.
    #[inline(always)]
    fn step_in_halves(&mut self, square: Square, level: u32, generations: u64) -> Result<Square, Stopped> {
        let store = &mut self.store;
        let [north_west, north_east, south_west, south_east] = store.quarters(square);
        let (upper_left, upper_right) = (store.quarters(north_west), store.quarters(north_east));
        let (lower_left, lower_right) = (store.quarters(south_west), store.quarters(south_east));
        let [north, west, middle, east, south] = store.join_all([
            [upper_left[1], upper_right[0], upper_left[3], upper_right[2]],
            [upper_left[2], upper_left[3], lower_left[0], lower_left[1]],
            [upper_left[3], upper_right[2], lower_left[1], lower_right[0]],
            [upper_right[2], upper_right[3], lower_right[0], lower_right[1]],
            [lower_left[1], lower_right[0], lower_left[3], lower_right[2]],
        ]);
        self.working.extend([north_west, north, north_east, west, middle, east, south_west, south, south_east]);

        let half = 1 << (level - 3);
        let later = if generations > half { half } else { 0 };
        self.replace_with_futures::<9>(level - 1, generations - later)?;
        let nine = self.take_working::<9>();
        let around = |corner: usize| [nine[corner], nine[corner + 1], nine[corner + 3], nine[corner + 4]];
        let groups = [around(0), around(1), around(3), around(4)];
        let four = if later == 0 {
            groups.map(|quarters| self.store.centre(quarters, level - 2 == LEAF_LEVEL))
        } else {
            self.working.extend(self.store.join_all(groups));
            self.replace_with_futures::<4>(level - 1, later)?;
            self.take_working()
        };
        Ok(self.store.join(four))
    }

    #[inline(always)]
    fn take_working<const COUNT: usize>(&mut self) -> [Square; COUNT] {
        let first = self.working.len() - COUNT;
        let squares = std::array::from_fn(|place| self.working[first + place]);
        self.working.truncate(first);
        squares
    }

    #[cold]
    fn check_limits(&mut self) -> Result<(), Stopped> {
        self.results_until_check = RESULTS_PER_CHECK;
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            self.stopped_by = RunError::OutOfTime;
            return Err(Stopped);
        }
        if self.store.bytes() <= self.memory_limit {
            return Ok(());
        }
        // A collection that frees less than half would soon be followed by another, and the run would crawl.
        for keep_results in [true, false] {
            self.collections += 1;
            self.store.collect(&mut self.working, keep_results);
            if self.store.bytes() <= self.memory_limit / 2 {
                return Ok(());
            }
        }
        self.stopped_by = RunError::OutOfMemory { limit: self.memory_limit };
        Err(Stopped)
    }
}
