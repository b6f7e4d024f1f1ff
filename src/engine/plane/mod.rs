//! A sparse, unbounded plane of bit tiles that works only where something changes.
//!
//! A tile holds 48 x 48 cells. A *visit* surrounds it with a halo 8 cells deep from its neighbours, and steps that
//! *window* up to 8 generations, after which the tile's own cells are still exact. A *round* visits each tile that is
//! awake, for the same number of generations: the *stride*. Two invariants hold between rounds:
//!
//! - Every place whose window has a live cell has a tile.
//! - A tile that is asleep would come out of a visit of the last stride unchanged.
//!
//! So a change wakes the tiles whose windows hold it, and a new stride wakes all. At the full stride, every region
//! whose period divides 8 sleeps.

mod islands;
mod round;
#[cfg(test)]
mod tests;
mod tile;

use round::{Change, Round, Trace};
pub(crate) use tile::Place;
use tile::{HALO, NOWHERE, SIDE, Store, Tile, cells_of, directions_reached};

use super::Backend;
use super::step::{AnyRule, Conway};
use crate::pattern::{Bounds, Cell, Pattern, Rule};

/// A pattern running on the infinite plane. Memory follows the live cells, and time follows those that change.
///
/// The rule's board is ignored, and the rule must not have B0.
#[derive(Clone)]
pub struct Plane {
    store: Store,
    /// Empty between rounds; kept for its capacity.
    changes: Vec<Change>,
    rule: Rule,
    backend: Backend,
    stride: u64,
    generation: u64,
    population: u64,
    visits: u64,
}

impl Plane {
    /// The generations in a full round. Advancing by multiples of this is quickest.
    pub const ROUND: u64 = HALO as u64;

    /// A plane that holds `pattern` at generation 0.
    pub fn new(pattern: &Pattern, rule: Rule, backend: Backend) -> Self {
        let (store, changes) = (Store::new(), Vec::new());
        let mut plane =
            Self { store, changes, rule, backend, stride: Self::ROUND, generation: 0, population: 0, visits: 0 };
        plane.set_all(pattern.cells().iter().copied(), true);
        plane
    }

    /// Runs for `generations` more.
    pub fn advance(&mut self, generations: u64) {
        self.run(generations, None);
    }

    fn run(&mut self, generations: u64, mut trace: Option<&mut Trace>) {
        for (stride, rounds) in [(Self::ROUND, generations / Self::ROUND), (generations % Self::ROUND, 1)] {
            if stride == 0 || rounds == 0 {
                continue;
            }
            if std::mem::replace(&mut self.stride, stride) != stride {
                self.store.wake_all();
            }
            for _ in 0..rounds {
                if self.store.awake.is_empty() {
                    break;
                }
                let (backend, rule, trace) = (self.backend, self.rule, trace.as_deref_mut());
                if rule.is_conway() {
                    backend.run(Round { plane: self, circuit: Conway, trace });
                } else {
                    backend.run(Round { plane: self, circuit: AnyRule::from(rule), trace });
                }
            }
        }
        self.generation = self.generation.saturating_add(generations);
    }

    /// The generations run so far.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.population
    }

    /// The tile visits made so far: the measure of work. A visit runs 64 x 64 cells for up to 8 generations.
    pub fn visits(&self) -> u64 {
        self.visits
    }

    /// The number of tiles held.
    pub fn tile_count(&self) -> usize {
        self.store.len()
    }

    /// The number of tiles that the next round will look at, if its stride is that of the last.
    pub fn awake_count(&self) -> usize {
        self.store.awake.len()
    }

    /// The bounding box, unless no cell lives.
    pub fn bounds(&self) -> Option<Bounds> {
        let of_tile = |tile: &Tile| {
            let corner = tile.place.bounds();
            let columns = tile.rows.iter().fold(0, |all, row| all | row) >> HALO;
            Some(Bounds {
                top: corner.top + tile.rows.iter().position(|&row| row != 0)? as i64,
                bottom: corner.top + tile.rows.iter().rposition(|&row| row != 0)? as i64,
                left: corner.left + i64::from(columns.trailing_zeros()),
                right: corner.left + i64::from(columns.ilog2()),
            })
        };
        self.live_tiles().filter_map(of_tile).reduce(Bounds::union)
    }

    /// The live cells.
    pub fn pattern(&self) -> Pattern {
        cells_of(self.live_tiles().map(|tile| (tile.place, &tile.rows))).into_iter().collect()
    }

    /// The live cells within `window`.
    pub fn pattern_within(&self, window: Bounds) -> Pattern {
        let overlaps = |tile: &&Tile| {
            let Bounds { left, top, right, bottom } = tile.place.bounds();
            left <= window.right && right >= window.left && top <= window.bottom && bottom >= window.top
        };
        let tiles = self.live_tiles().filter(overlaps).map(|tile| (tile.place, &tile.rows));
        cells_of(tiles).into_iter().filter(|&cell| window.contains(cell)).collect()
    }

    /// Whether `cell` lives.
    pub fn contains(&self, cell: Cell) -> bool {
        let (place, y, bit) = Place::locate(cell);
        self.store[self.store.find(place)].rows[y] & bit != 0
    }

    /// Brings `cell` to life, or kills it.
    pub fn set(&mut self, cell: Cell, alive: bool) {
        self.set_all([cell], alive);
    }

    /// Brings `cells` to life, or kills them.
    pub(crate) fn set_all(&mut self, cells: impl IntoIterator<Item = Cell>, alive: bool) {
        let mut slot = NOWHERE;
        let mut changed = [0; SIDE];
        for cell in cells {
            let (place, y, bit) = Place::locate(cell);
            if slot == NOWHERE || self.store[slot].place != place {
                self.store.wake_around(slot, directions_reached(&changed));
                (slot, changed) = (self.store.find_or_make(place), [0; SIDE]);
            }
            let tile = &mut self.store[slot];
            changed[y] |= bit;
            if (tile.rows[y] & bit != 0) != alive {
                let change = if alive { 1 } else { -1 };
                tile.rows[y] ^= bit;
                tile.population = tile.population.wrapping_add_signed(change);
                self.population = self.population.wrapping_add_signed(change.into());
            }
        }
        self.store.wake_around(slot, directions_reached(&changed));
    }

    /// Runs for `generations` more, one or more, and gives every cell that lives on the way, first and last included.
    /// It gives nothing if they cover more than `most_tiles`.
    pub(crate) fn advance_traced(&mut self, generations: u64, most_tiles: usize) -> Option<Pattern> {
        let mut trace = Trace::new();
        self.store.wake_all();
        self.run(generations, Some(&mut trace));
        (trace.len() <= most_tiles)
            .then(|| cells_of(trace.iter().map(|(&place, rows)| (place, rows))).into_iter().collect())
    }

    fn live_tiles(&self) -> impl Iterator<Item = &Tile> {
        self.store.tiles.iter().filter(|tile| tile.population > 0)
    }
}

impl std::fmt::Debug for Plane {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Plane of {} cells at generation {}", self.population, self.generation)
    }
}
