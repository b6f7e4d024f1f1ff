//! The still lifes and period-2 oscillators of a settled field, and their census.
//!
//! Nearly all are small islands that need no help from their neighbours. Each such island is cut out as an 8x8 square
//! in one word and looked up. Any other island goes to the catalogue, with all that is near enough to support it.

use hashbrown::HashMap;

use crate::engine::vector::Vector;
use crate::engine::window::{Area, Field};
use crate::engine::{Backend, Plane};
use crate::fate::{Catalogue, Census, Object};
use crate::pattern::{Cell, Pattern, Rule, set_bits};

/// Both generations of a pattern of period 2.
pub struct Ash<'a> {
    pub even: &'a mut Field,
    pub odd: &'a mut Field,
    /// No cell lives outside this.
    pub extent: Area,
}

/// Where an island's first cell, in reading order, lies in its square.
const FIRST_CELL: (i32, i32) = (3, 1);
const FIRST_BIT: u64 = 1 << (8 * FIRST_CELL.1 + FIRST_CELL.0);
const SQUARE_BORDER: u64 = 0xFF81_8181_8181_81FF;

/// The most kinds of island that are looked up, as the kinds present are the bits of a word.
const MOST_KINDS: usize = 64;

/// Takes censuses, and remembers the islands that it has met.
pub struct CensusTaker {
    pub catalogue: Catalogue,
    /// The kinds of self-sufficient island, in order.
    kinds: Vec<Object>,
    /// From an island's even and odd cells to its index in `kinds`, if it is one object on its own.
    islands: HashMap<(u64, u64), Option<u8>>,
    /// The cells with no live neighbour before them in reading order. Each island has at least one.
    starts: Vec<(i32, i32)>,
    /// The cells that were taken off the even and the odd field for the catalogue.
    removed: [Vec<Cell>; 2],
}

/// An island that cannot be counted from the table.
enum Stranger {
    Unseen((u64, u64)),
    /// It is large, leans on a neighbour, or is several objects. It has a cell here.
    Unusual(i32, i32),
}

/// A square's cells with their neighbours. None of them may be on the border.
#[inline(always)]
fn with_neighbours(square: u64) -> u64 {
    let wide = square | square << 1 | square >> 1;
    wide | wide << 8 | wide >> 8
}

impl Ash<'_> {
    #[inline(always)]
    fn envelope<V: Vector>(&self, strip: usize, y: i32) -> V {
        self.even.strip_rows::<V>(strip, y) | self.odd.strip_rows(strip, y)
    }

    /// The live cells of the even generation.
    pub fn pattern(&self) -> Pattern {
        let mut cells = Vec::new();
        for strip in Field::strips(self.extent) {
            for y in self.extent.top..self.extent.bottom {
                let row = self.even.word(strip, y);
                cells.extend(set_bits(row).map(|bit| Cell::new(64 * strip as i64 + i64::from(bit), y.into())));
            }
        }
        cells.into_iter().collect()
    }
}

impl CensusTaker {
    pub fn new() -> Self {
        Self {
            catalogue: Catalogue::new(Rule::LIFE),
            kinds: Vec::new(),
            islands: HashMap::new(),
            starts: Vec::new(),
            removed: Default::default(),
        }
    }

    /// Adds the objects of `ash` to `census`, and returns its even and odd populations.
    #[inline(always)]
    pub fn take<V: Vector>(&mut self, ash: &mut Ash, census: &mut Census) -> [u64; 2] {
        self.find_starts::<V>(ash);
        let mut populations = loop {
            match self.count_islands::<V>(ash, census) {
                Ok(populations) => break populations,
                Err(Stranger::Unseen(island)) => self.learn(island),
                Err(Stranger::Unusual(x, y)) => self.remove_cluster::<V>(ash, census, x, y),
            }
        };
        for (parity, field) in [&mut ash.even, &mut ash.odd].into_iter().enumerate() {
            populations[parity] += self.removed[parity].len() as u64;
            self.removed[parity].drain(..).for_each(|cell| field.flip_cell(cell.x as i32, cell.y as i32));
        }
        populations
    }

    #[inline(always)]
    fn find_starts<V: Vector>(&mut self, ash: &Ash) {
        self.starts.clear();
        let mut rows = [0; 64];
        for strip in Field::strips(ash.extent) {
            for top in (ash.extent.top..ash.extent.bottom).step_by(64) {
                let mut occupied = 0;
                for row in (0..(ash.extent.bottom - top).min(64)).step_by(V::LANES) {
                    let (here, above) = (ash.envelope::<V>(strip, top + row), ash.envelope::<V>(strip, top + row - 1));
                    // Neighbours in other strips are overlooked, which only adds starts that are passed over later.
                    let starts = here & !((here | above).shift_left(1) | above | above.shift_right(1));
                    starts.store(&mut rows[row as usize..]);
                    occupied |= u64::from(starts.occupied_lanes()) << row;
                }
                // One loop for rows and columns together is far easier on the branch predictor than two.
                while occupied != 0 {
                    let row = occupied.trailing_zeros() as usize;
                    self.starts.push((64 * strip as i32 + rows[row].trailing_zeros() as i32, top + row as i32));
                    rows[row] &= rows[row] - 1;
                    occupied &= occupied - u64::from(rows[row] == 0);
                }
            }
        }
    }

    /// Adds the islands to `census` if they are all known to be self-sufficient.
    #[inline(always)]
    fn count_islands<V: Vector>(&self, ash: &Ash, census: &mut Census) -> Result<[u64; 2], Stranger> {
        let (mut counts, mut present, mut populations) = ([0u32; MOST_KINDS], 0u64, [0; 2]);
        for &(x, y) in &self.starts {
            let (left, top) = (x - FIRST_CELL.0, y - FIRST_CELL.1);
            let (even, odd) = (ash.even.square::<V>(left, top), ash.odd.square::<V>(left, top));
            let interior = (even | odd) & !SQUARE_BORDER;
            let mut island = FIRST_BIT & interior;
            // Four rounds fill every common island, so that the test of the next loop is predictable.
            for _ in 0..4 {
                island = with_neighbours(island) & interior;
            }
            while with_neighbours(island) & interior != island {
                island = with_neighbours(island) & interior;
            }
            let touched = with_neighbours(island) & (even | odd);
            if touched & touched.wrapping_neg() != FIRST_BIT {
                continue;
            }
            if touched != island {
                return Err(Stranger::Unusual(x, y));
            }
            let island = (even & island, odd & island);
            let kind = self.islands.get(&island).ok_or(Stranger::Unseen(island))?.ok_or(Stranger::Unusual(x, y))?;
            counts[usize::from(kind) % MOST_KINDS] += 1;
            present |= 1 << kind;
            populations[0] += u64::from(island.0.count_ones());
            populations[1] += u64::from(island.1.count_ones());
        }
        for kind in set_bits(present) {
            census.add(&self.kinds[kind as usize], counts[kind as usize].into());
        }
        Ok(populations)
    }

    #[cold]
    fn learn(&mut self, island: (u64, u64)) {
        let cell = |bit: u32| Cell::new((bit % 8).into(), (bit / 8).into());
        let [even, odd]: [Pattern; 2] = [island.0, island.1].map(|square| set_bits(square).map(cell).collect());
        let mut plane = Plane::new(&even, Rule::LIFE, Backend::default());
        let self_sufficient = [&odd, &even].into_iter().all(|next| {
            plane.advance(1);
            plane.pattern() == *next
        });
        let objects = if self_sufficient { self.catalogue.separate(&even, 2) } else { Vec::new() };
        let kind = match &objects[..] {
            [object] => self.kinds.binary_search(object).ok().or_else(|| self.add_kind(object)),
            _ => None,
        };
        self.islands.insert(island, kind.map(|kind| kind as u8));
    }

    fn add_kind(&mut self, object: &Object) -> Option<usize> {
        (self.kinds.len() < MOST_KINDS).then(|| {
            let index = self.kinds.partition_point(|kind| kind < object);
            self.kinds.insert(index, object.clone());
            self.islands.values_mut().flatten().for_each(|kind| *kind += u8::from(usize::from(*kind) >= index));
            index
        })
    }

    /// Moves the cell at (x, y), and all that is linked to it by gaps of one cell at most, from the ash to the census.
    #[inline(always)]
    fn remove_cluster<V: Vector>(&mut self, ash: &mut Ash, census: &mut Census, x: i32, y: i32) {
        const WITHIN_TWO: u64 = 0x1F_1F1F_1F1F;
        let first = self.removed[0].len();
        let mut pending = vec![(x, y)];
        while let Some((x, y)) = pending.pop() {
            for (field, removed) in [&mut ash.even, &mut ash.odd].into_iter().zip(&mut self.removed) {
                for bit in set_bits(field.square::<V>(x - 2, y - 2) & WITHIN_TWO) {
                    let (x, y) = (x - 2 + (bit % 8) as i32, y - 2 + (bit / 8) as i32);
                    field.flip_cell(x, y);
                    removed.push(Cell::new(x.into(), y.into()));
                    pending.push((x, y));
                }
            }
        }
        for object in self.catalogue.separate(&self.removed[0][first..].iter().copied().collect(), 2) {
            census.add(&object, 1);
        }
    }
}
