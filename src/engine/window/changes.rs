//! The cells that differ from two generations before, and their outline.

use std::hint::select_unpredictable;

use super::slots::Shape;
use super::{Area, Field};
use crate::engine::vector::Vector;
use crate::pattern::Cell;

/// The first cell of the top row, bottom row, left column or right column of some cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tip {
    pub x: i32,
    pub y: i32,
    /// The cells near it, and which side it is on. A ship far from all else always shows the same few looks.
    pub look: u64,
}

/// The bounding box of the changes, and their tip on each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outline {
    pub bounds: Area,
    pub tips: [Tip; 4],
}

/// For each side: where the tip lies in an 8x8 square, and the part of that square that makes its look.
const VIEWS: [((i32, i32), u64); 4] =
    [((2, 0), 0x1F1F_1F1F), ((2, 3), 0x1F1F_1F1F), ((0, 2), 0x0F_0F0F_0F0F), ((3, 2), 0x0F_0F0F_0F0F)];

impl Tip {
    #[inline(always)]
    fn new(side: usize, (x, y): (i32, i32), square: impl Fn(i32, i32) -> u64) -> Self {
        let (place, view) = VIEWS[side];
        Self { x, y, look: square(x - place.0, y - place.1) & view | (side as u64) << 62 }
    }
}

impl Outline {
    /// The tips of a few cells, of which there must be one at least.
    pub fn tips_of(cells: &[Cell]) -> [Tip; 4] {
        let square = |left: i32, top: i32| {
            let places = cells.iter().map(|cell| (cell.x as i32 - left, cell.y as i32 - top));
            places.filter(|(x, y)| (0..8).contains(x) && (0..8).contains(y)).map(|(x, y)| 1 << (8 * y + x)).sum()
        };
        std::array::from_fn(|side| {
            let order = |cell: &&Cell| [(cell.y, cell.x), (-cell.y, cell.x), (cell.x, cell.y), (-cell.x, cell.y)][side];
            let tip = cells.iter().min_by_key(order).map_or((0, 0), |cell| (cell.x as i32, cell.y as i32));
            Tip::new(side, tip, square)
        })
    }
}

/// Where the corner of the window is put, so that its strips are those of `Changes::cells`.
const CORNER: i32 = Field::USABLE.left;

/// The changes in the last two generations of a stage.
pub struct Changes {
    /// Each at its [`Self::place`].
    pub cells: Field,
    /// As last traced; `None` if nothing has changed.
    pub outline: Option<Outline>,
    frame: Area,
}

impl Changes {
    pub fn new() -> Self {
        Self { cells: Field::new(), outline: None, frame: Area::default() }
    }

    /// Where a cell of the pattern is in `cells`.
    #[inline(always)]
    pub fn place(&self, (x, y): (i32, i32)) -> (i32, i32) {
        (x - self.frame.left + CORNER, y - self.frame.top + CORNER)
    }

    /// Takes the changes from the vectors of a window.
    #[inline(always)]
    pub(super) fn record<V: Vector>(&mut self, frame: Area, shape: Shape, vector: impl Fn(usize) -> V) {
        if frame.width() < self.frame.width() || frame.height() < self.frame.height() {
            self.cells.clear(Area::new(CORNER, CORNER, self.frame.width(), self.frame.height()));
        }
        self.frame = frame;
        for strip in 0..shape.strips {
            let rows = self.cells.words_from(CORNER + 64 * strip as i32, CORNER);
            shape.write_rows(
                #[inline(always)]
                |index| vector(strip * shape.length + index),
                rows,
            );
        }
    }

    /// Brings the outline up to date.
    #[inline(always)]
    pub fn trace<V: Vector>(&mut self) {
        self.trace_in::<V>(Shape::of::<V>(self.frame));
    }

    /// The same, given the shape of the window.
    #[inline(always)]
    pub(super) fn trace_in<V: Vector>(&mut self, shape: Shape) {
        let rows_of =
            |strip: u32| self.cells.strip(CORNER as usize / 64 + strip as usize, CORNER, shape.length * V::LANES);
        // Rows are packed with a column, so that the tips at the top and the bottom are the least and the greatest.
        let (mut top, mut bottom, mut left, mut right) = (u32::MAX, 0, u32::MAX, 0);
        for strip in 0..shape.strips as u32 {
            let rows = rows_of(strip);
            let (mut columns, mut occupied) = (V::splat(0), Occupied::NONE);
            for (index, rows) in rows.chunks_exact(V::LANES).enumerate() {
                columns = columns | V::load(rows);
                occupied.note(index, V::load(rows));
            }
            let columns = columns.merge_lanes();
            if columns != 0 {
                let (first, last, x) = (occupied.first::<V>(), occupied.last::<V>(), 64 * strip);
                top = top.min(first << 16 | (x + rows[first as usize].trailing_zeros()));
                bottom = bottom.max(last << 16 | (0xFFFF - x - rows[last as usize].trailing_zeros()));
                (left, right) = (left.min(x + columns.trailing_zeros()), x + columns.ilog2());
            }
        }
        if top == u32::MAX {
            self.outline = None;
            return;
        }
        let (mut on_left, mut on_right) = (Occupied::NONE, Occupied::NONE);
        let (west, east) = (rows_of(left / 64), rows_of(right / 64));
        for index in 0..shape.length {
            on_left.note(index, V::load(&west[index * V::LANES..]) & V::splat(1 << (left % 64)));
            on_right.note(index, V::load(&east[index * V::LANES..]) & V::splat(1 << (right % 64)));
        }
        let tips = [
            self.tip::<V>(0, top & 0xFFFF, top >> 16),
            self.tip::<V>(1, !bottom & 0xFFFF, bottom >> 16),
            self.tip::<V>(2, left, on_left.first::<V>()),
            self.tip::<V>(3, right, on_right.first::<V>()),
        ];
        let bounds = Area { left: tips[2].x, top: tips[0].y, right: tips[3].x + 1, bottom: tips[1].y + 1 };
        self.outline = Some(Outline { bounds, tips });
    }

    /// The tip at (x, y) from the corner of the window.
    #[inline(always)]
    fn tip<V: Vector>(&self, side: usize, x: u32, y: u32) -> Tip {
        Tip::new(
            side,
            (self.frame.left + x as i32, self.frame.top + y as i32),
            #[inline(always)]
            |x, y| {
                let (x, y) = self.place((x, y));
                self.cells.square::<V>(x, y)
            },
        )
    }
}

/// The first and the last vector of a strip that are not empty, each as its index above its occupied lanes. They are
/// found without a branch, as none could be predicted.
struct Occupied {
    first: u32,
    last: u32,
}

impl Occupied {
    const NONE: Self = Self { first: 0, last: 0 };

    #[inline(always)]
    fn note<V: Vector>(&mut self, index: usize, rows: V) {
        let lanes = rows.occupied_lanes();
        self.last = select_unpredictable(lanes != 0, (index as u32) << 8 | lanes, self.last);
        self.first = select_unpredictable(self.first == 0, self.last, self.first);
    }

    /// The first row that is not empty.
    #[inline(always)]
    fn first<V: Vector>(&self) -> u32 {
        (self.first >> 8) * V::LANES as u32 + self.first.trailing_zeros()
    }

    /// The last row that is not empty.
    #[inline(always)]
    fn last<V: Vector>(&self) -> u32 {
        (self.last >> 8) * V::LANES as u32 + (self.last as u8 | 1).ilog2()
    }
}
