//! What the classifier needs to take spaceships off a plane and keep them clear of it.

use super::Plane;
use super::tile::{NOWHERE, Place, SIDE, Slot, cells_of};
use crate::pattern::Pattern;

/// The most cells in an island: room for a dozen spaceships, and little enough to rule out most chaos at once.
const MOST_CELLS: u16 = 100;

impl Plane {
    /// Offers `take` each small island that may be a fleet of spaceships, and removes those that it accepts. An island
    /// is the cells of some tiles that have only empty tiles around them.
    pub(crate) fn take_islands(&mut self, mut take: impl FnMut(Pattern) -> bool) {
        let mut island = Vec::new();
        for index in 0..self.store.awake.len() {
            if self.find_island(self.store.awake[index], &mut island) {
                let tiles = island.iter().map(|&slot| (self.store[slot].place, &self.store[slot].rows));
                if take(cells_of(tiles).into_iter().collect()) {
                    self.erase(&island);
                }
            }
        }
    }

    /// Whether `first` is the first tile of a small island in which every tile is changing but keeps its population.
    fn find_island(&self, first: Slot, island: &mut Vec<Slot>) -> bool {
        island.clear();
        island.push(first);
        let (mut population, mut done) = (0, 0);
        while let Some(&slot) = island.get(done) {
            let tile = &self.store[slot];
            population += tile.population;
            if !(tile.awake && tile.level) || slot < first || !(1..=MOST_CELLS).contains(&population) {
                return false;
            }
            for neighbour in tile.around {
                if self.store[neighbour].population > 0 && !island.contains(&neighbour) {
                    island.push(neighbour);
                }
            }
            done += 1;
        }
        true
    }

    fn erase(&mut self, island: &[Slot]) {
        let around: Vec<Slot> = island.iter().flat_map(|&slot| self.store[slot].around).collect();
        for &slot in island {
            self.population -= u64::from(std::mem::take(&mut self.store[slot].population));
            self.store[slot].rows = [0; SIDE];
        }
        for slot in around {
            if !self.store[slot].is_in_use() {
                continue;
            }
            if self.store.window(slot) == [0; 64] {
                self.store.release(slot);
            } else {
                self.store.wake_around(slot, 1 << super::tile::CENTRE);
            }
        }
    }

    /// The places of all tiles. Whatever lives in the next round lies within them.
    pub(crate) fn places(&self) -> impl Iterator<Item = Place> {
        self.store.in_use().map(|tile| tile.place)
    }

    /// Whether there is a tile at `place`.
    pub(crate) fn has_tile(&self, place: Place) -> bool {
        self.store.find(place) != NOWHERE
    }

    /// The place of a tile that was made since the first call and has not been given yet.
    pub(crate) fn next_new_place(&mut self) -> Option<Place> {
        self.store.made.get_or_insert_default().pop()
    }
}
