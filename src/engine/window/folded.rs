//! A window that does without its last 32 columns, by running on strips of half the width.
//!
//! Vectors i and i + n / 2 of a strip of n hold rows that alternate evenly. So their left halves together make vector i
//! of a half strip with twice the lanes, and their right halves make that of the next half strip.

use super::slots::{Shape, Slot};
use super::{longest_stage, stride};
use crate::engine::vector::{Halves, Vector};

/// The left halves of both vectors, and the right halves. Doing it twice undoes it.
#[inline(always)]
fn fold<V: Vector>(upper: V, lower: V) -> [V; 2] {
    let left = V::splat(u32::MAX.into());
    [left.select(upper, lower.shift_left(32)), left.select(upper.shift_right(32), lower)]
}

impl Shape {
    /// The shape of the half strips of one strip or two. The length must be even.
    #[inline(always)]
    pub const fn folded(self) -> Self {
        if self.strips == 1 { Self::plain(1, self.length / 2) } else { Self::woven(self.length / 2) }
    }
}

/// Does for `cells` what [`stride::run`] does, and sets the even generations of `slots`.
#[inline(always)]
pub fn run<V: Vector>(cells: &[V], shape: Shape, halves: &mut [Slot<Halves<V>>], slots: &[Slot<V>]) -> i32 {
    let folded = shape.folded();
    let generations = stride::run(
        #[inline(always)]
        |half_strip, index| {
            let upper = half_strip / 2 * shape.length + index;
            let [left, right] = fold(cells[upper], cells[upper + folded.length]);
            Halves(if half_strip % 2 == 0 { left } else { right })
        },
        folded,
        halves,
        longest_stage::<V>(),
    );
    for strip in 0..shape.strips {
        for index in 0..folded.length {
            let (upper, lower) = (strip * shape.length + index, strip * shape.length + folded.length + index);
            let left = &halves[2 * strip * folded.length + index];
            let (right, right_before) = if strip + 1 < shape.strips {
                let right = &halves[(2 * strip + 1) * folded.length + index];
                (right.cells.get().0, right.before.get().0)
            } else {
                let idle = fold(cells[upper], cells[lower])[1];
                (idle, idle)
            };
            let (now, before) = (fold(left.cells.get().0, right), fold(left.before.get().0, right_before));
            for (half, slot) in [&slots[upper], &slots[lower]].into_iter().enumerate() {
                slot.cells.set(now[half]);
                slot.before.set(before[half]);
            }
        }
    }
    generations
}
