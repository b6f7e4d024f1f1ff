//! Looking at the pattern. Each distinct square is counted or measured once, however often it occurs.

use hashbrown::HashMap;

use super::HashLife;
use super::leaf::{self, LEAF_LEVEL};
use super::store::Square;
use crate::engine::Window;
use crate::pattern::{Bounds, Cell, Pattern};

/// A square, and where it lies.
#[derive(Clone, Copy)]
struct Placed {
    square: Square,
    level: u32,
    corner: Cell,
}

impl Placed {
    fn overlaps(self, area: Bounds) -> bool {
        let span = i64::MAX >> (63 - self.level);
        let Cell { x, y } = self.corner;
        x <= area.right && y <= area.bottom && x + span >= area.left && y + span >= area.top
    }
}

impl HashLife {
    /// The number of live cells, which may be beyond 64 bits.
    pub fn population(&self) -> u128 {
        self.count(self.root, &mut HashMap::new())
    }

    /// The bounding box, unless the pattern is empty.
    pub fn bounds(&self) -> Option<Bounds> {
        let extent = self.extent(self.root, self.level, &mut HashMap::new())?;
        Some(moved(extent, self.placed_root().corner))
    }

    /// The live cells inside `area`. Time and memory follow their number, so look at the population first.
    pub fn cells_within(&self, area: Bounds) -> Pattern {
        let mut cells = Vec::new();
        self.visit(self.placed_root(), area, LEAF_LEVEL, &mut |placed| {
            cells.extend(self.leaf_cells(placed).filter(|&cell| area.contains(cell)));
        });
        cells.into_iter().collect()
    }

    /// The share of live cells in each block of `window`, row by row. No cell is listed.
    pub fn densities(&self, window: Window) -> Vec<f32> {
        let mut densities = window.blank();
        let mut counts = HashMap::new();
        // The root straddles the origin, so it never lies in one block.
        let level = window.zoom.clamp(LEAF_LEVEL, self.level - 1);
        self.visit(self.placed_root(), window.bounds(), level, &mut |placed| {
            if window.zoom >= LEAF_LEVEL {
                window.add(&mut densities, placed.corner, self.count(placed.square, &mut counts) as f32);
            } else {
                self.leaf_cells(placed).for_each(|cell| window.add(&mut densities, cell, 1.0));
            }
        });
        densities
    }

    fn placed_root(&self) -> Placed {
        let edge = -1 << (self.level - 1);
        Placed { square: self.root, level: self.level, corner: Cell::new(edge, edge) }
    }

    fn leaf_cells(&self, placed: Placed) -> impl Iterator<Item = Cell> {
        let Cell { x, y } = placed.corner;
        leaf::cells(self.store.leaf(placed.square)).map(move |cell| Cell::new(x + cell.x, y + cell.y))
    }

    /// Calls `visitor` with each square of `level` that overlaps `area` and is not empty.
    fn visit(&self, placed: Placed, area: Bounds, level: u32, visitor: &mut impl FnMut(Placed)) {
        if placed.square == Square::EMPTY || !placed.overlaps(area) {
            return;
        }
        if placed.level == level {
            return visitor(placed);
        }
        for (place, square) in self.store.quarters(placed.square).into_iter().enumerate() {
            let offset = quarter_corner(place, placed.level);
            let corner = Cell::new(placed.corner.x + offset.x, placed.corner.y + offset.y);
            self.visit(Placed { square, level: placed.level - 1, corner }, area, level, visitor);
        }
    }

    fn count(&self, square: Square, known: &mut HashMap<Square, u128>) -> u128 {
        if square == Square::EMPTY {
            return 0;
        }
        if square.is_leaf() {
            return self.store.leaf(square).iter().map(|row| row.count_ones()).sum::<u32>().into();
        }
        if let Some(&count) = known.get(&square) {
            return count;
        }
        let count = self.store.quarters(square).into_iter().map(|quarter| self.count(quarter, known)).sum();
        known.insert(square, count);
        count
    }

    /// The bounding box, counted from the square's corner.
    fn extent(&self, square: Square, level: u32, known: &mut HashMap<Square, Bounds>) -> Option<Bounds> {
        if square == Square::EMPTY {
            return None;
        }
        if square.is_leaf() {
            return leaf::bounds(self.store.leaf(square));
        }
        if let Some(&extent) = known.get(&square) {
            return Some(extent);
        }
        let quarters = self.store.quarters(square);
        let extent = (0..4)
            .filter_map(|place| {
                Some(moved(self.extent(quarters[place], level - 1, known)?, quarter_corner(place, level)))
            })
            .reduce(Bounds::union)?;
        known.insert(square, extent);
        Some(extent)
    }
}

/// Where a quarter lies in a square of `level`.
fn quarter_corner(place: usize, level: u32) -> Cell {
    Cell::new((place as i64 & 1) << (level - 1), (place as i64 >> 1) << (level - 1))
}

fn moved(bounds: Bounds, Cell { x, y }: Cell) -> Bounds {
    Bounds { left: bounds.left + x, top: bounds.top + y, right: bounds.right + x, bottom: bounds.bottom + y }
}
