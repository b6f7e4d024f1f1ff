//! Putting cells into the tree.

use hashbrown::HashMap;

use super::leaf::{EMPTY_LEAF, LEAF_LEVEL, Leaf};
use super::store::{Quarters, Square};
use super::{HashLife, RunError, TOP_LEVEL};
use crate::engine::Backend;
use crate::pattern::{Cell, Pattern, Rule};

impl HashLife {
    /// Generation 0 of `pattern`, under a rule of the plane without B0.
    pub fn new(pattern: &Pattern, rule: Rule, backend: Backend) -> Result<Self, RunError> {
        let mut life = Self::empty(rule, backend)?;
        let mut squares: Vec<(Cell, Square)> = Vec::new();
        for band in pattern.cells().chunk_by(|first, second| first.y >> LEAF_LEVEL == second.y >> LEAF_LEVEL) {
            let mut leaves: HashMap<i64, Leaf> = HashMap::new();
            for cell in band {
                leaves.entry(cell.x >> LEAF_LEVEL).or_insert(EMPTY_LEAF)[cell.y as usize % 32] |= 1 << (cell.x & 31);
            }
            let row = band[0].y >> LEAF_LEVEL;
            squares.extend(leaves.iter().map(|(&column, leaf)| (Cell::new(column, row), life.store.add_leaf(leaf))));
        }

        let mut level = LEAF_LEVEL;
        while squares.iter().any(|&(place, _)| !touches_origin(place)) {
            let mut parents: HashMap<Cell, Quarters> = HashMap::new();
            for (place, square) in squares {
                parents.entry(Cell::new(place.x >> 1, place.y >> 1)).or_insert([Square::EMPTY; 4])[quarter_of(place)] =
                    square;
            }
            squares = parents.into_iter().map(|(place, quarters)| (place, life.store.join(quarters))).collect();
            level += 1;
        }
        let mut quarters = [Square::EMPTY; 4];
        for (place, square) in squares {
            quarters[3 - quarter_of(place)] = square;
        }
        let root = life.store.join(quarters);
        life.set_root(root, level + 1)?;
        Ok(life)
    }

    /// Brings a cell to life, or kills it.
    pub fn set_cell(&mut self, cell: Cell, alive: bool) -> Result<(), RunError> {
        let is_within = |level: u32| touches_origin(Cell::new(cell.x >> (level - 1), cell.y >> (level - 1)));
        if !is_within(TOP_LEVEL) {
            return Err(RunError::TooWide);
        }
        let (mut square, mut level) = (self.root, self.level);
        while !is_within(level) {
            (square, level) = (self.surround(square), level + 1);
        }
        let half = 1 << (level - 1);
        let square = self.with_cell(square, level, Cell::new(cell.x + half, cell.y + half), alive);
        self.set_root(square, level)
    }

    /// `square` with one cell changed, which is counted from its corner modulo its width.
    fn with_cell(&mut self, square: Square, level: u32, cell: Cell, alive: bool) -> Square {
        if level == LEAF_LEVEL {
            let mut leaf = *self.store.leaf(square);
            let (row, column) = (&mut leaf[cell.y as usize % 32], cell.x & 31);
            *row = *row & !(1 << column) | u32::from(alive) << column;
            return self.store.add_leaf(&leaf);
        }
        let mut quarters = self.store.quarters(square);
        let quarter = &mut quarters[quarter_of(Cell::new(cell.x >> (level - 1), cell.y >> (level - 1)))];
        *quarter = self.with_cell(*quarter, level - 1, cell, alive);
        self.store.join(quarters)
    }
}

/// Whether a square, at this place in the grid of squares of its size, is one of the four around the origin.
fn touches_origin(place: Cell) -> bool {
    matches!((place.x, place.y), (-1 | 0, -1 | 0))
}

/// Which quarter of its parent the square at this place is.
fn quarter_of(place: Cell) -> usize {
    ((place.y & 1) * 2 + (place.x & 1)) as usize
}
