//! A square of cells with direct addressing, which holds whatever the window does not.

use std::ops::Range;

use super::Area;
use crate::engine::step::{Circuit, Conway, Row};
use crate::engine::vector::Vector;

const SIDE: i32 = 2048;

/// Words from one strip to the next. The excess keeps neighbouring strips in different cache sets.
const STRIDE: usize = SIDE as usize + 72;

/// The four diagonal headings, as (right, down).
pub const DIAGONALS: [(i32, i32); 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];

/// For each diagonal, the half of a 64x64 square that lies ahead, with eight more rows above and below.
const STAIRS: [[u64; 80]; 4] = {
    let mut stairs = [[0; 80]; 4];
    let mut index = 0;
    while index < 4 * 80 {
        let ((right, down), row) = (DIAGONALS[index / 80], (index % 80) as i32 - 8);
        let behind = if down > 0 { 63 - row } else { row };
        let ahead = if behind < 0 { u64::MAX } else { u64::MAX.unbounded_shl(behind as u32) };
        stairs[index / 80][index % 80] = if right > 0 { ahead } else { ahead.reverse_bits() };
        index += 1;
    }
    stairs
};

/// Cells in strips 64 wide, each a run of words from top to bottom.
pub struct Field {
    words: Vec<u64>,
}

impl Field {
    /// Where cells may live. The border lets every read near them stay in bounds.
    pub const USABLE: Area = Area::new(0, 0, SIDE, SIDE).grown(-128);

    /// The middle column and row. A window centred here lines up with a strip.
    pub const CENTRE: i32 = SIDE / 2 + 32;

    pub fn new() -> Self {
        Self { words: vec![0; STRIDE * SIDE as usize / 64] }
    }

    /// The strips that `area` touches.
    #[inline(always)]
    pub fn strips(area: Area) -> Range<usize> {
        area.left as usize / 64..(area.right as usize).div_ceil(64)
    }

    /// The rows of one strip from `y` down.
    #[inline(always)]
    pub fn strip_rows<V: Vector>(&self, strip: usize, y: i32) -> V {
        V::load(&self.words[strip * STRIDE + y as u32 as usize..])
    }

    /// The 64 columns from `x`, in `height` rows from `y` down.
    #[inline(always)]
    pub fn column(&self, x: i32, y: i32, height: usize) -> Column<'_> {
        let (at, shift) = locate(x, y);
        let words = &self.words[at..at + STRIDE + height];
        Column { west: &words[..height], east: &words[STRIDE..], shift }
    }

    /// The 8x8 square with its corner at (x, y), one byte a row.
    #[inline(always)]
    pub fn square<V: Vector>(&self, x: i32, y: i32) -> u64 {
        let (column, mut square) = (self.column(x, y, 8), 0);
        for index in 0..8 / V::LANES {
            square |= column.rows::<V>(index * V::LANES).low_bytes() << (8 * index * V::LANES);
        }
        square
    }

    /// Flips the given cells of the 64 columns from `x`, in whole vectors of rows from `y` down.
    #[inline(always)]
    pub fn flip<V: Vector>(&mut self, x: i32, y: i32, rows: &[u64]) {
        let (at, shift) = locate(x, y);
        let (west, east) = self.words[at..at + STRIDE + rows.len()].split_at_mut(STRIDE);
        for first in (0..rows.len() / V::LANES).map(|index| index * V::LANES) {
            let (rows, west, east) = (V::load(&rows[first..]), &mut west[first..], &mut east[first..]);
            (V::load(west) ^ rows.shift_left(shift)).store(west);
            (V::load(east) ^ rows.shift_right(64 - shift)).store(east);
        }
    }

    /// `height` rows of one strip, from `y` down.
    #[inline(always)]
    pub fn strip(&self, strip: usize, y: i32, height: usize) -> &[u64] {
        &self.words[strip * STRIDE + y as usize..][..height]
    }

    /// One row of one strip.
    pub fn word(&self, strip: usize, y: i32) -> u64 {
        self.words[strip * STRIDE + y as usize]
    }

    pub fn flip_cell(&mut self, x: i32, y: i32) {
        let (at, shift) = locate(x, y);
        self.words[at] ^= 1 << shift;
    }

    /// The words of the strip that holds column `x`, from row `y` down.
    #[inline(always)]
    pub fn words_from(&mut self, x: i32, y: i32) -> &mut [u64] {
        &mut self.words[locate(x, y).0..]
    }

    /// Kills every cell of `area`, and perhaps some round it.
    #[inline(always)]
    pub fn clear(&mut self, area: Area) {
        for strip in Self::strips(area) {
            self.words[strip * STRIDE..][area.top as usize & !7..(area.bottom as usize).next_multiple_of(8)].fill(0);
        }
    }

    /// Becomes the generation after `source`, in `area` and no more than `clear` clears.
    #[inline(always)]
    pub fn become_successor<V: Vector>(&mut self, source: &Self, area: Area) {
        for strip in Self::strips(area) {
            for y in (area.top as usize & !7..area.bottom as usize).step_by(V::LANES) {
                let at = strip * STRIDE + y;
                let words = &source.words[at - STRIDE - 1..at + STRIDE + 1 + V::LANES];
                let (above, row, below) = (row_of::<V>(words), row_of(&words[1..]), row_of(&words[2..]));
                Conway.next(row.beside(above.sum()), below.sum()).store(&mut self.words[at..]);
            }
        }
    }

    /// Whether a live cell of `area` has right * x + down * y >= `line`, for one of the [`DIAGONALS`].
    #[inline(always)]
    pub fn reaches<V: Vector>(&self, area: Area, diagonal: usize, line: i32) -> bool {
        let (right, down) = DIAGONALS[diagonal];
        let strips = Self::strips(area);
        for index in 0..strips.len() {
            // The leading strips come first, as they are the likeliest to hold such a cell.
            let strip = if right > 0 { strips.end - 1 - index } else { strips.start + index };
            // The line crosses this strip in the 64 rows from `first`.
            let first =
                down * (line - right * 64 * strip as i32 + 63 * (i32::from(right < 0) + i32::from(down < 0) - 1));
            let rows = if down > 0 { area.top.max(first)..area.bottom } else { area.top..area.bottom.min(first + 64) };
            if rows.is_empty() {
                break;
            }
            let (mut found, mut stair) = (V::splat(0), rows.start - first + 8);
            for cells in self.strip(strip, rows.start, rows.len().next_multiple_of(V::LANES)).chunks_exact(V::LANES) {
                found = found | V::load(cells) & V::load(&STAIRS[diagonal][stair.clamp(0, 72) as usize..]);
                stair += V::LANES as i32;
            }
            if found.any() {
                return true;
            }
        }
        false
    }
}

/// 64 columns of the field that may straddle two strips.
pub struct Column<'a> {
    west: &'a [u64],
    east: &'a [u64],
    shift: u32,
}

impl Column<'_> {
    /// The rows from the `first` down.
    #[inline(always)]
    pub fn rows<V: Vector>(&self, first: usize) -> V {
        V::load(&self.west[first..]).shift_right(self.shift) | V::load(&self.east[first..]).shift_left(64 - self.shift)
    }
}

#[inline(always)]
fn locate(x: i32, y: i32) -> (usize, u32) {
    (x as u32 as usize / 64 * STRIDE + y as u32 as usize, x as u32 % 64)
}

/// The middle one of three strips that start at `words`.
#[inline(always)]
fn row_of<V: Vector>(words: &[u64]) -> Row<V> {
    Row::between(V::load(words), V::load(&words[STRIDE..]), V::load(&words[2 * STRIDE..]))
}
