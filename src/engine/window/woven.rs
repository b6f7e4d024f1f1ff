//! Three strips with their columns dealt out in turn, so that the cells to the left and right need no shifting.
//!
//! Column c of the window goes to strip s = c mod 3, and to bit c - s modulo the width of a lane. That is one to one,
//! as the width is no multiple of three. The neighbours of a cell are then the same bit of the strips beside it, and
//! only the step from the last strip round to the first needs a rotation. A cell keeps its bit but for a turn of at most
//! two, so weaving costs little.

use super::slots::Slot;
use crate::engine::vector::Lanes;

pub const STRIPS: usize = 3;

/// The bits of a plain strip whose columns go to a woven one.
#[inline(always)]
fn dealt<V: Lanes>(plain: usize, woven: usize) -> u64 {
    const EVERY_THIRD: u64 = 0x9249_2492_4924_9249;
    EVERY_THIRD << ((woven + (STRIPS - 1) * plain * V::WIDTH as usize) % STRIPS)
}

/// One woven strip of a mask of columns.
#[inline(always)]
pub fn weave_columns<V: Lanes>(plain: impl Fn(usize) -> u64, strip: usize) -> u64 {
    let all = (0..STRIPS).fold(0, |all, from| all | plain(from) & dealt::<V>(from, strip));
    all >> strip | all.unbounded_shl(V::WIDTH - strip as u32)
}

/// Takes from each of three vectors the bits that `mask` gives it.
#[inline(always)]
fn gather<V: Lanes>([first, second, third]: [V; STRIPS], mask: impl Fn(usize) -> u64) -> V {
    V::splat(mask(0)).select(first, V::splat(mask(1)).select(second, third))
}

/// A vector of one woven strip, from those of the three plain ones.
#[inline(always)]
pub fn weave<V: Lanes>(plain: [V; STRIPS], strip: usize) -> V {
    gather(plain, |from| dealt::<V>(from, strip)).turn_right(strip as u32)
}

#[inline(always)]
fn unweave<V: Lanes>([first, second, third]: [V; STRIPS], strip: usize) -> V {
    gather([first, second.turn_left(1), third.turn_left(2)], |from| dealt::<V>(strip, from))
}

/// Makes the even generations of woven strips plain again.
#[inline(always)]
pub fn unweave_slots<V: Lanes>(slots: &[Slot<V>], length: usize) {
    for index in 0..length {
        let row = [&slots[index], &slots[length + index], &slots[2 * length + index]];
        let (now, before) = (row.map(|slot| slot.cells.get()), row.map(|slot| slot.before.get()));
        for (strip, slot) in row.into_iter().enumerate() {
            slot.cells.set(unweave(now, strip));
            slot.before.set(unweave(before, strip));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Backend;
    use crate::engine::vector::{Halves, Kernel, Vector};
    use crate::engine::window::{Shape, stride};

    const LENGTH: usize = 8;

    /// The length of a stage and its last two even generations, for a soup that lies across all three strips.
    #[inline(always)]
    fn stage<V: Lanes>(shape: Shape, seed: u64) -> (i32, Vec<u8>) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut cells = [V::splat(0); STRIPS * LENGTH];
        random.fill(bytemuck::cast_slice_mut(&mut cells));
        let soup = |strip, index| {
            let columns = Shape::plain(STRIPS, LENGTH).columns_within::<V>(4 + seed as usize % 8, strip);
            cells[strip * LENGTH + index] & V::splat(columns) & V::without_lanes(index < 6, index >= 2)
        };
        let mut slots = [const { Slot::BLANK }; STRIPS * LENGTH];
        let generations = stride::run(soup, shape, &mut slots, 72);
        let vectors: Vec<V> = slots.iter().flat_map(|slot| [slot.cells.get(), slot.before.get()]).collect();
        (generations, bytemuck::cast_slice(&vectors).to_vec())
    }

    struct Compare(u64);

    impl Kernel for Compare {
        type Output = ();

        #[inline(always)]
        fn run<V: Vector>(self) {
            let (woven, plain) = (Shape::woven(LENGTH), Shape::plain(STRIPS, LENGTH));
            assert_eq!(stage::<V>(woven, self.0), stage::<V>(plain, self.0));
            assert_eq!(stage::<Halves<V>>(woven, self.0), stage::<Halves<V>>(plain, self.0));
        }
    }

    #[test]
    fn a_woven_stage_ends_as_a_plain_one_does() {
        for backend in Backend::available() {
            (0..40).for_each(|seed| backend.run(Compare(seed)));
        }
    }
}
