//! How long each live cell has lived.

use digitlife::engine::Universe;
use digitlife::pattern::Cell;

/// Ages are counted up to this.
pub const OLDEST: u8 = 32;

/// The most cells whose ages are kept. Each generation of them has to be listed.
const MAX_POPULATION: u128 = 100_000;

/// The live cells in reading order, each with the generations that it has survived; none if they are too many.
#[derive(Default)]
pub struct Ages(Vec<(Cell, u8)>);

impl Ages {
    /// Takes in the cells of `universe`, `generations` after the last call: 1 after a step and 0 after an edit.
    pub fn update(&mut self, universe: &Universe, generations: u8) {
        let pattern = (universe.population() <= MAX_POPULATION).then(|| universe.to_pattern().ok()).flatten();
        let mut before = std::mem::take(&mut self.0).into_iter().peekable();
        for &cell in pattern.unwrap_or_default().cells() {
            while before.next_if(|&(earlier, _)| earlier < cell).is_some() {}
            let survivor = before.next_if(|&(same, _)| same == cell);
            self.0.push((cell, survivor.map_or(0, |(_, age)| OLDEST.min(age + generations))));
        }
    }

    pub fn cells(&self) -> &[(Cell, u8)] {
        &self.0
    }
}
