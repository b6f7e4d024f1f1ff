//! The cells of a window, interleaved for the step, with a frozen edge.

use std::cell::Cell;

use super::{Area, Field};
use crate::engine::vector::Vector;

/// The width of the edge that two steps cannot compute, for lack of the cells beyond it.
pub const EDGE: usize = 2;

/// The width of the rim. While nothing in it changes, two steps leave the edge as it is.
pub const RIM: usize = 2 * EDGE;

/// One vector of a window.
#[derive(Clone)]
pub struct Slot<V: Copy> {
    /// The present generation, which is even.
    pub(super) cells: Cell<V>,
    /// The generation before. Its outermost cells are wrong.
    pub(super) odd: Cell<V>,
    /// The generation before that.
    pub(super) before: Cell<V>,
    /// All but the edge.
    pub inside: V,
}

/// The size of a window in vectors. Its strips follow each other, from left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub strips: usize,
    /// The vectors in a strip: at least `LANES`, and at least `RIM`.
    pub length: usize,
}

/// A mask of all lanes, perhaps without the first or the last.
#[inline(always)]
pub(super) fn without_lanes<V: Vector>(first: bool, last: bool) -> V {
    const MASKS: [u64; 10] = [0, !0, !0, !0, !0, !0, !0, !0, !0, 0];
    V::load(&MASKS[1 - usize::from(first)..]) & V::load(&MASKS[9 - V::LANES + usize::from(last)..])
}

impl<V: Vector> Slot<V> {
    #[inline(always)]
    pub fn blank() -> Self {
        let blank = Cell::new(V::zeroed());
        Self { cells: blank.clone(), odd: blank.clone(), before: blank, inside: V::zeroed() }
    }

    /// The cells that differ from two generations before.
    #[inline(always)]
    pub(super) fn change(&self) -> V {
        self.cells.get() ^ self.before.get()
    }

    /// The present generation, or the odd one before it.
    #[inline(always)]
    pub fn generation(&self, odd: bool) -> V {
        if odd { self.odd.get() } else { self.cells.get() }
    }
}

impl Shape {
    #[inline(always)]
    pub fn of<V: Vector>(frame: Area) -> Self {
        Self { strips: frame.width() as usize / 64, length: frame.height() as usize / V::LANES }
    }

    #[inline(always)]
    pub fn vectors(self) -> usize {
        self.strips * self.length
    }

    /// The columns of a strip that are at least `margin` from the sides of the window.
    #[inline(always)]
    pub(super) fn columns_within(self, margin: usize, strip: usize) -> u64 {
        let (left, right) = (usize::from(strip == 0) * margin, usize::from(strip == self.strips - 1) * margin);
        u64::MAX << left & u64::MAX >> right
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

    /// Makes slots of the vectors that `read` gave.
    #[inline(always)]
    pub fn fill<V: Vector>(self, vectors: &[V], slots: &mut [Slot<V>]) {
        let Self { strips, length } = self;
        for strip in 0..strips {
            let (vectors, slots) = (&vectors[strip * length..][..length], &mut slots[strip * length..][..length]);
            for index in 0..length {
                slots[index].cells.set(vectors[index]);
                let rows = without_lanes::<V>(index < EDGE, index + EDGE >= length);
                slots[index].inside = rows & V::splat(self.columns_within(EDGE, strip));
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
