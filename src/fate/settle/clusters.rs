//! Splits a pattern into clusters that do not act on each other for a while.

use super::track::{REACH, Time};
use crate::engine::Plane;
use crate::pattern::Cell;

/// The tiles that the trails of a small pattern may cover. Their cells are listed, which takes up to 500 MB.
const SPARE_TILES: usize = 1 << 13;

/// The cells of a pattern, cluster by cluster, each in reading order.
pub struct Clusters {
    cells: Vec<Cell>,
    ends: Vec<usize>,
}

impl Clusters {
    /// The clusters of `plane` such that all the ground which one covers in the next `window` generations is out of
    /// reach of all that another covers. There are none if that ground is far larger than the pattern.
    pub fn of(mut plane: Plane, window: Time) -> Option<Self> {
        let pattern = plane.pattern();
        let covered = plane.advance_traced(window as u64, 4 * plane.tile_count() + SPARE_TILES)?;
        let mut labelled = covered.cells().iter().zip(labels(covered.cells()));
        let mut cells: Vec<(usize, Cell)> = (pattern.cells().iter())
            .filter_map(|cell| labelled.find(|(other, _)| *other == cell).map(|(_, label)| (label, *cell)))
            .collect();
        cells.sort_by_key(|&(label, _)| label);
        let ends = (1..=cells.len()).filter(|&end| cells.get(end).is_none_or(|next| next.0 != cells[end - 1].0));
        Some(Self { ends: ends.collect(), cells: cells.iter().map(|&(_, cell)| cell).collect() })
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Cell]> {
        self.ends.iter().scan(0, |start, &end| Some(&self.cells[std::mem::replace(start, end)..end]))
    }
}

/// For each cell, the least index of those that it is joined to by steps within reach. The cells are in reading order.
fn labels(cells: &[Cell]) -> Vec<usize> {
    let mut parents: Vec<usize> = (0..cells.len()).collect();
    // For this row and each of those above it within reach, the first cell that is not too far to the left.
    let mut cursors = [0; REACH as usize + 1];
    for (index, cell) in cells.iter().enumerate() {
        let mut own = index;
        for (up, cursor) in (0..).zip(&mut cursors) {
            while cells[*cursor] < Cell::new(cell.x - REACH, cell.y - up) {
                *cursor += 1;
            }
            for near in (*cursor..index).take_while(|&near| cells[near] <= Cell::new(cell.x + REACH, cell.y - up)) {
                let other = root(&mut parents, near);
                parents[own.max(other)] = own.min(other);
                own = own.min(other);
            }
        }
    }
    for index in 0..cells.len() {
        parents[index] = parents[parents[index]];
    }
    parents
}

fn root(parents: &mut [usize], mut index: usize) -> usize {
    while parents[index] != index {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    index
}
