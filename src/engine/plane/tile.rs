//! Tiles, and the store that links each to its neighbours.

use hashbrown::HashMap;

use crate::pattern::{Bounds, Cell, set_bits};

/// The side of a tile. With a halo all round it, a tile fills a square of 64 cells.
pub(super) const SIDE: usize = 48;
/// The depth of the halo, and so the most generations that one visit can run.
pub(super) const HALO: usize = 8;
/// The bits of a row that hold the tile's own cells.
pub(super) const CORE: u64 = ((1 << SIDE) - 1) << HALO;

/// A tile's cells: a word for each row, with the first column in bit `HALO`.
pub(super) type Rows = [u64; SIDE];
/// An index into the store.
pub(super) type Slot = u32;
/// The slot of the tile that is always empty, which stands for every missing neighbour.
pub(super) const NOWHERE: Slot = 0;
/// The place of the tile itself among the nine tiles around it, which are in reading order.
pub(super) const CENTRE: usize = 4;

/// Where a tile is, counted in tiles. Places sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    pub row: i64,
    pub column: i64,
}

impl Place {
    /// The place of the tile that holds `cell`, with the cell's row and bit there.
    pub(super) fn locate(cell: Cell) -> (Self, usize, u64) {
        let side = SIDE as i64;
        let place = Self { row: cell.y.div_euclid(side), column: cell.x.div_euclid(side) };
        (place, cell.y.rem_euclid(side) as usize, 1 << HALO << cell.x.rem_euclid(side))
    }

    /// The cells of the tile.
    pub(crate) fn bounds(self) -> Bounds {
        self.bounds_at_scale(1)
    }

    /// The cells at this place if places are `tiles` tiles across.
    pub(crate) fn bounds_at_scale(self, tiles: i64) -> Bounds {
        let side = SIDE as i64 * tiles;
        let (left, top) = (self.column * side, self.row * side);
        Bounds { left, top, right: left + side - 1, bottom: top + side - 1 }
    }

    fn beside(self, direction: usize) -> Self {
        Self { row: self.row + direction as i64 / 3 - 1, column: self.column + direction as i64 % 3 - 1 }
    }
}

#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Tile {
    pub rows: Rows,
    pub place: Place,
    /// The nine tiles around and including this one. A slot that is not in use has `NOWHERE` for all.
    pub around: [Slot; 9],
    pub population: u16,
    /// Whether the last change to the tile left its population as it was.
    pub level: bool,
    /// Whether the slot is in the list of those to visit.
    pub awake: bool,
}

impl Tile {
    const UNUSED: Self = Self {
        rows: [0; SIDE],
        place: Place { row: 0, column: 0 },
        around: [NOWHERE; 9],
        population: 0,
        level: false,
        awake: false,
    };

    pub fn is_in_use(&self) -> bool {
        self.around[CENTRE] != NOWHERE
    }
}

/// The directions, as a bit each, of the tiles whose core or halo holds any of `cells`.
#[inline(always)]
pub(super) fn directions_reached(cells: &Rows) -> u32 {
    let columns = |rows: &[u64]| {
        let all = rows.iter().fold(0, |all, row| all | row);
        u32::from(all << (64 - 2 * HALO) != 0) | u32::from(all != 0) << 1 | u32::from(all >> SIDE != 0) << 2
    };
    columns(&cells[..HALO]) | columns(cells) << 3 | columns(&cells[SIDE - HALO..]) << 6
}

/// The live cells of some tiles, in reading order.
pub(super) fn cells_of<'a>(tiles: impl Iterator<Item = (Place, &'a Rows)>) -> Vec<Cell> {
    let mut tiles: Vec<_> = tiles.collect();
    tiles.sort_unstable_by_key(|&(place, _)| place);
    let mut cells = Vec::new();
    for band in tiles.chunk_by(|(first, _), (second, _)| first.row == second.row) {
        for y in 0..SIDE {
            for (place, rows) in band {
                for x in set_bits(rows[y] >> HALO) {
                    let corner = place.bounds();
                    cells.push(Cell::new(corner.left + i64::from(x), corner.top + y as i64));
                }
            }
        }
    }
    cells
}

/// The tiles of a plane, and which of them are awake.
#[derive(Clone)]
pub(super) struct Store {
    pub tiles: Vec<Tile>,
    /// The slots to visit next. Some may have gone out of use.
    pub awake: Vec<Slot>,
    /// The places of the tiles made lately, if anyone has asked for them.
    pub made: Option<Vec<Place>>,
    slots: HashMap<Place, Slot>,
    unused: Vec<Slot>,
}

impl Store {
    pub fn new() -> Self {
        Self { tiles: vec![Tile::UNUSED], awake: Vec::new(), made: None, slots: HashMap::new(), unused: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn in_use(&self) -> impl Iterator<Item = &Tile> {
        self.tiles.iter().filter(|tile| tile.is_in_use())
    }

    pub fn find(&self, place: Place) -> Slot {
        self.slots.get(&place).copied().unwrap_or(NOWHERE)
    }

    pub fn find_or_make(&mut self, place: Place) -> Slot {
        match self.find(place) {
            NOWHERE => self.make(place),
            slot => slot,
        }
    }

    fn make(&mut self, place: Place) -> Slot {
        let slot = self.unused.pop().unwrap_or_else(|| {
            self.tiles.push(Tile::UNUSED);
            (self.tiles.len() - 1) as Slot
        });
        self.slots.insert(place, slot);
        self[slot].place = place;
        for direction in 0..9 {
            let neighbour = self.find(place.beside(direction));
            self[slot].around[direction] = neighbour;
            if neighbour != NOWHERE {
                self[neighbour].around[8 - direction] = slot;
            }
        }
        if let Some(made) = &mut self.made {
            made.push(place);
        }
        slot
    }

    /// Gives up an empty tile.
    pub fn release(&mut self, slot: Slot) {
        let Tile { place, around, .. } = self[slot];
        for (direction, neighbour) in around.into_iter().enumerate() {
            self[neighbour].around[8 - direction] = NOWHERE;
        }
        self[slot].around = [NOWHERE; 9];
        self.slots.remove(&place);
        self.unused.push(slot);
    }

    /// Wakes the tiles in `directions` from a tile, making those that are missing.
    #[inline]
    pub fn wake_around(&mut self, slot: Slot, mut directions: u32) {
        while directions != 0 {
            let direction = directions.trailing_zeros() as usize;
            directions &= directions - 1;
            let neighbour = match self[slot].around[direction] {
                NOWHERE => self.make(self[slot].place.beside(direction)),
                neighbour => neighbour,
            };
            if !std::mem::replace(&mut self[neighbour].awake, true) {
                self.awake.push(neighbour);
            }
        }
    }

    pub fn wake_all(&mut self) {
        for slot in 0..self.tiles.len() as Slot {
            if self[slot].is_in_use() {
                self.wake_around(slot, 1 << CENTRE);
            }
        }
    }

    /// A tile with its halo.
    #[inline(always)]
    pub fn window(&self, slot: Slot) -> [u64; 64] {
        let around = &self[slot].around;
        let mut window = [0; 64];
        for (band, from, to, count) in [(0, SIDE - HALO, 0, HALO), (3, 0, HALO, SIDE), (6, 0, HALO + SIDE, HALO)] {
            let (west, middle, east) = (&self[around[band]], &self[around[band + 1]], &self[around[band + 2]]);
            for y in 0..count {
                window[to + y] = west.rows[from + y] >> SIDE | middle.rows[from + y] | east.rows[from + y] << SIDE;
            }
        }
        window
    }
}

impl std::ops::Index<Slot> for Store {
    type Output = Tile;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Tile {
        &self.tiles[slot as usize]
    }
}

impl std::ops::IndexMut<Slot> for Store {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut Tile {
        &mut self.tiles[slot as usize]
    }
}
