//! A view of the plane at any scale.

use crate::pattern::{Bounds, Cell};

/// A grid of square blocks, each 2^`zoom` cells wide. The cell (x, y) is in the block (x >> zoom, y >> zoom).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// The first column of blocks.
    pub left: i64,
    /// The first row of blocks.
    pub top: i64,
    /// The number of columns of blocks.
    pub columns: usize,
    /// The number of rows of blocks.
    pub rows: usize,
    /// From 0, where a block is a cell, to [`Window::MAX_ZOOM`].
    pub zoom: u32,
}

impl Window {
    /// The scale at which two blocks by two hold every pattern.
    pub const MAX_ZOOM: u32 = 62;

    /// The closest view of `area` that needs no more than `columns` by `rows` blocks, which count as two at least.
    pub fn fitting(area: Bounds, columns: usize, rows: usize) -> Self {
        let blocks = |first: i64, last: i64, zoom: u32| (last >> zoom).abs_diff(first >> zoom).saturating_add(1);
        let fits = |&zoom: &u32| {
            blocks(area.left, area.right, zoom) <= columns.max(2) as u64
                && blocks(area.top, area.bottom, zoom) <= rows.max(2) as u64
        };
        let zoom = (0..Self::MAX_ZOOM).find(fits).unwrap_or(Self::MAX_ZOOM);
        Self {
            left: area.left >> zoom,
            top: area.top >> zoom,
            columns: blocks(area.left, area.right, zoom) as usize,
            rows: blocks(area.top, area.bottom, zoom) as usize,
            zoom,
        }
    }

    /// The cells in view.
    pub fn bounds(self) -> Bounds {
        let edge = |block: i64, beyond: usize, offset: i128| {
            let cell = ((i128::from(block) + beyond as i128) << self.zoom) + offset;
            cell.clamp(i64::MIN.into(), i64::MAX.into()) as i64
        };
        Bounds {
            left: edge(self.left, 0, 0),
            top: edge(self.top, 0, 0),
            right: edge(self.left, self.columns, -1),
            bottom: edge(self.top, self.rows, -1),
        }
    }

    /// The share of each block that `cells` fill, row by row.
    pub(crate) fn densities(self, cells: impl Iterator<Item = Cell>) -> Vec<f32> {
        let mut densities = self.blank();
        cells.for_each(|cell| self.add(&mut densities, cell, 1.0));
        densities
    }

    /// A density of zero for each block.
    pub(crate) fn blank(self) -> Vec<f32> {
        vec![0.0; self.columns * self.rows]
    }

    /// Adds `count` live cells to the density of the block of `cell`, if that is in view.
    pub(crate) fn add(self, densities: &mut [f32], cell: Cell, count: f32) {
        let column = (cell.x >> self.zoom).wrapping_sub(self.left) as u64;
        let row = (cell.y >> self.zoom).wrapping_sub(self.top) as u64;
        if column < self.columns as u64 && row < self.rows as u64 {
            let width = (1u64 << self.zoom) as f32;
            densities[row as usize * self.columns + column as usize] += count / (width * width);
        }
    }
}
