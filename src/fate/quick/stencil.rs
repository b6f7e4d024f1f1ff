//! Small shapes that are stamped on the field or tested against it.

use crate::engine::vector::Vector;
use crate::engine::window::{Area, Field};
use crate::pattern::{Cell, set_bits};

/// A shape at most 64 wide, placed relative to some origin.
pub struct Stencil {
    pub area: Area,
    /// Padded with empty rows to whole vectors.
    rows: Vec<u64>,
}

impl Stencil {
    /// `cells` must not be empty.
    pub fn new(cells: &[Cell]) -> Self {
        let area = cells.iter().map(|cell| Area::new(cell.x as i32, cell.y as i32, 1, 1)).reduce(Area::union);
        let area = area.unwrap_or_default();
        let mut rows = vec![0; (area.height() as usize).next_multiple_of(8)];
        for cell in cells {
            rows[(cell.y as i32 - area.top) as usize] |= 1 << (cell.x as i32 - area.left);
        }
        Self { area, rows }
    }

    /// The rows of `area`, with its left column in bit 0.
    pub fn rows(&self) -> &[u64] {
        &self.rows[..self.area.height() as usize]
    }

    /// The cells of the shape, with its origin at (x, y).
    pub fn cells(&self, (x, y): (i32, i32)) -> impl Iterator<Item = Cell> {
        let Area { left, top, .. } = self.area.moved(x, y);
        let of_row = move |(y, &row)| set_bits(row).map(move |bit| Cell::new(i64::from(left) + i64::from(bit), y));
        (i64::from(top)..).zip(self.rows()).flat_map(of_row)
    }

    /// The shape with every cell within `margin` of it.
    pub fn grown(&self, margin: usize) -> Self {
        let area = self.area.grown(margin as i32);
        let mut rows = vec![0; (area.height() as usize).next_multiple_of(8)];
        for (y, row) in self.rows().iter().enumerate() {
            let wide = (0..=2 * margin).fold(0, |wide, shift| wide | row << shift);
            rows[y..=y + 2 * margin].iter_mut().for_each(|row| *row |= wide);
        }
        Self { area, rows }
    }

    /// Whether `field` differs from `background` at any cell of the shape.
    #[inline(always)]
    fn differs<V: Vector>(&self, field: &Field, (x, y): (i32, i32), background: V) -> bool {
        let column = field.column(x + self.area.left, y + self.area.top, self.rows.len());
        let mut found = V::splat(0);
        for (index, rows) in self.rows.chunks_exact(V::LANES).enumerate() {
            found = found | (column.rows::<V>(index * V::LANES) ^ background) & V::load(rows);
        }
        found.any()
    }

    /// Whether any cell of the shape lives in `field`.
    #[inline(always)]
    pub fn meets<V: Vector>(&self, field: &Field, origin: (i32, i32)) -> bool {
        self.differs(field, origin, V::splat(0))
    }

    /// Whether every cell of the shape lives in `field`.
    #[inline(always)]
    pub fn lives<V: Vector>(&self, field: &Field, origin: (i32, i32)) -> bool {
        !self.differs(field, origin, V::splat(u64::MAX))
    }

    #[inline(always)]
    pub fn flip<V: Vector>(&self, field: &mut Field, (x, y): (i32, i32)) {
        field.flip::<V>(x + self.area.left, y + self.area.top, &self.rows);
    }

    /// Whether it shares a cell with `other`, whose origin is at (x, y) from this one's.
    pub fn overlaps(&self, other: &Self, (x, y): (i32, i32)) -> bool {
        let area = other.area.moved(x, y);
        let row = |stencil: &Self, area: Area, y: i32| {
            u128::from(stencil.rows[(y - area.top) as usize]) << (64 + area.left - self.area.left)
        };
        let mut rows = area.top.max(self.area.top)..area.bottom.min(self.area.bottom);
        area.overlaps(self.area) && rows.any(|y| row(self, self.area, y) & row(other, area, y) != 0)
    }
}
