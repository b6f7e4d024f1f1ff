//! The cells of a window, interleaved for the step, with a frozen edge.

use std::cell::Cell;

use super::{Area, Field, woven};
use crate::engine::vector::{Lanes, Vector};

/// The width of the edge that two steps cannot compute, for lack of the cells beyond it.
pub const EDGE: usize = 2;

/// The width of the rim. While nothing in it changes, two steps leave the edge as it is.
pub const RIM: usize = 2 * EDGE;

/// One vector of a window.
#[derive(bytemuck::Zeroable)]
pub struct Slot<V> {
    /// The present generation, which is even.
    pub(super) cells: Cell<V>,
    /// The generation before. Its outermost cells are wrong.
    pub(super) odd: Cell<V>,
    /// The generation before that.
    pub(super) before: Cell<V>,
    /// All but the edge.
    pub(super) inside: V,
}

/// The size of a window in vectors. Its strips follow each other, from left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub strips: usize,
    /// The vectors in a strip: at least `LANES`, and at least `RIM`.
    pub length: usize,
    /// Whether the strips are [`woven`] instead.
    pub(super) woven: bool,
}

impl<V: Lanes> Slot<V> {
    #[expect(clippy::declare_interior_mutable_const, reason = "each use is meant to make a new slot")]
    pub const BLANK: Self = bytemuck::zeroed();

    /// The cells that differ from two generations before.
    #[inline(always)]
    pub(super) fn change(&self) -> V {
        self.cells.get() ^ self.before.get()
    }

    /// `cells` and those that differ from two generations before.
    #[inline(always)]
    pub(super) fn add_change(&self, cells: V) -> V {
        let (now, before) = (self.cells.get(), self.before.get());
        // Left to itself, the compiler tests the union for emptiness by comparing every vector again.
        if V::HAS_TERNARY { V::ternary::<0xF6>(cells, now, before) } else { cells | (now ^ before) }
    }

    /// The present generation, or the odd one before it.
    #[inline(always)]
    pub(super) fn generation(&self, odd: bool) -> V {
        if odd { self.odd.get() } else { self.cells.get() }
    }
}

impl Shape {
    /// The smallest window with eight lanes, where most numbers start and end.
    pub const SMALLEST: Self = Self::plain(1, 8);

    #[inline(always)]
    pub(super) const fn plain(strips: usize, length: usize) -> Self {
        Self { strips, length, woven: false }
    }

    #[inline(always)]
    pub(super) const fn woven(length: usize) -> Self {
        Self { strips: woven::STRIPS, length, woven: true }
    }

    #[inline(always)]
    pub fn of<V: Vector>(frame: Area) -> Self {
        Self::plain(frame.width() as usize / 64, frame.height() as usize / V::LANES)
    }

    #[inline(always)]
    pub fn vectors(self) -> usize {
        self.strips * self.length
    }

    /// The columns of a strip that are at least `margin` from the sides of the window.
    #[inline(always)]
    pub(super) fn columns_within<V: Lanes>(self, margin: usize, strip: usize) -> u64 {
        let plain = |strip| {
            let (left, right) = (usize::from(strip == 0) * margin, usize::from(strip == self.strips - 1) * margin);
            u64::MAX << left & u64::MAX >> (64 - V::WIDTH as usize + right)
        };
        if self.woven { woven::weave_columns::<V>(plain, strip) } else { plain(strip) }
    }

    /// The cells of a vector that are at least `margin` from the sides of the window.
    #[inline(always)]
    fn within<V: Lanes>(self, margin: usize, strip: usize, index: usize) -> V {
        V::without_lanes(index < margin, index + margin >= self.length)
            & V::splat(self.columns_within::<V>(margin, strip))
    }

    /// Whether the present generation of `slots`, or the odd one before it, differs from `expected` where it is known.
    #[inline(always)]
    pub fn differs<V: Lanes>(self, slots: &[Slot<V>], odd: bool, expected: &[V]) -> bool {
        let mut difference = V::splat(0);
        for strip in 0..self.strips {
            let first = strip * self.length;
            for (index, (slot, &expected)) in slots[first..][..self.length].iter().zip(&expected[first..]).enumerate() {
                // A change beside the edge reaches into it in the odd generation.
                let known = if odd { self.within(EDGE - 1, strip, index) } else { slot.inside };
                difference = difference | (slot.generation(odd) ^ expected) & known;
            }
        }
        difference.any()
    }

    /// The first vector of a square of `LANES` vectors. The last square overlaps the one before it.
    #[inline(always)]
    fn square_start<V: Vector>(self, square: usize) -> usize {
        (square * V::LANES).min(self.length - V::LANES)
    }

    /// Interleaves the part of `field` with its corner at (left, top).
    #[inline(always)]
    pub fn read<V: Vector>(self, field: &Field, (left, top): (i32, i32), vectors: &mut [V]) {
        for strip in 0..self.strips {
            let source = field.column(left + 64 * strip as i32, top, self.length * V::LANES);
            for square in 0..self.length.div_ceil(V::LANES) {
                let first = self.square_start::<V>(square);
                let mut square = [V::splat(0); 8];
                for (lane, rows) in square[..V::LANES].iter_mut().enumerate() {
                    *rows = source.rows(lane * self.length + first);
                }
                V::transpose(&mut square);
                vectors[strip * self.length + first..][..V::LANES].copy_from_slice(&square[..V::LANES]);
            }
        }
    }

    /// Makes slots of the vectors, which come by plain strip and index.
    #[inline(always)]
    pub fn fill<V: Lanes>(self, vector: impl Fn(usize, usize) -> V, slots: &mut [Slot<V>]) {
        let Self { strips, length, .. } = self;
        for strip in 0..strips {
            for (index, slot) in slots[strip * length..][..length].iter_mut().enumerate() {
                slot.cells.set(if self.woven {
                    woven::weave([vector(0, index), vector(1, index), vector(2, index)], strip)
                } else {
                    vector(strip, index)
                });
                slot.inside = self.within(EDGE, strip, index);
            }
        }
    }

    /// Undoes the interleaving of one strip.
    #[inline(always)]
    pub fn write_rows<V: Vector>(self, vector: impl Fn(usize) -> V, rows: &mut [u64]) {
        let rows = &mut rows[..self.length * V::LANES];
        for square in 0..self.length.div_ceil(V::LANES) {
            let first = self.square_start::<V>(square);
            let mut square = [V::splat(0); 8];
            for (index, interleaved) in square[..V::LANES].iter_mut().enumerate() {
                *interleaved = vector(first + index);
            }
            V::transpose(&mut square);
            for (lane, run) in square[..V::LANES].iter().enumerate() {
                run.store(&mut rows[lane * self.length + first..]);
            }
        }
    }
}
