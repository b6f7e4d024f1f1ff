//! Leaves: squares of 32x32 cells, and the vector step of four of them.

use crate::engine::step::{Circuit, step_alone};
use crate::engine::vector::{Kernel, Vector};
use crate::pattern::{Bounds, Cell, set_bits};

/// A leaf is 2^5 cells wide: four of them make the 64x64 square that suits the vector step.
pub(super) const LEAF_LEVEL: u32 = 5;

/// Rows from the top, with the leftmost cell in bit 0.
pub(super) type Leaf = [u32; 32];

pub(super) const EMPTY_LEAF: Leaf = [0; 32];

/// The live cells, counted from the leaf's corner.
pub(super) fn cells(leaf: &Leaf) -> impl Iterator<Item = Cell> {
    (0..).zip(leaf).flat_map(|(y, &row)| set_bits(row.into()).map(move |x| Cell::new(x.into(), y)))
}

/// The bounding box, counted from the leaf's corner.
pub(super) fn bounds(leaf: &Leaf) -> Option<Bounds> {
    let columns = leaf.iter().fold(0, |all, row| all | row);
    Some(Bounds {
        left: columns.trailing_zeros().into(),
        top: leaf.iter().position(|&row| row != 0)? as i64,
        right: columns.checked_ilog2()?.into(),
        bottom: leaf.iter().rposition(|&row| row != 0)? as i64,
    })
}

/// The leaf in the middle of four.
pub(super) fn centre([north_west, north_east, south_west, south_east]: [&Leaf; 4]) -> Leaf {
    let mut middle = EMPTY_LEAF;
    for y in 0..16 {
        middle[y] = north_west[y + 16] >> 16 | north_east[y + 16] << 16;
        middle[y + 16] = south_west[y] >> 16 | south_east[y] << 16;
    }
    middle
}

/// Gives the leaf in the middle of four, up to 16 generations later. What goes wrong at the square's edges travels a
/// cell a generation, so it does not reach the middle.
pub(super) struct StepLeaves<'a, C> {
    pub circuit: C,
    pub quarters: [&'a Leaf; 4],
    pub generations: u64,
}

impl<C: Circuit> Kernel for StepLeaves<'_, C> {
    type Output = Leaf;

    #[inline(always)]
    fn run<V: Vector>(self) -> Leaf {
        let [north_west, north_east, south_west, south_east] = self.quarters;
        let mut rows = [0; 64];
        for y in 0..32 {
            rows[y] = u64::from(north_west[y]) | u64::from(north_east[y]) << 32;
            rows[y + 32] = u64::from(south_west[y]) | u64::from(south_east[y]) << 32;
        }

        let length = 64 / V::LANES;
        let mut strip = [V::splat(0); 32];
        let mut square = [V::splat(0); 8];
        for block in 0..length / V::LANES {
            for lane in 0..V::LANES {
                square[lane] = V::load(&rows[block * V::LANES + lane * length..]);
            }
            V::transpose(&mut square);
            strip[block * V::LANES..][..V::LANES].copy_from_slice(&square[..V::LANES]);
        }
        for _ in 0..self.generations {
            step_alone(self.circuit, &mut strip[..length]);
        }
        for block in 0..length / V::LANES {
            square[..V::LANES].copy_from_slice(&strip[block * V::LANES..][..V::LANES]);
            V::transpose(&mut square);
            for lane in 0..V::LANES {
                square[lane].store(&mut rows[block * V::LANES + lane * length..]);
            }
        }

        let mut middle = EMPTY_LEAF;
        for y in 0..32 {
            middle[y] = (rows[y + 16] >> 16) as u32;
        }
        middle
    }
}
