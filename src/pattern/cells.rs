//! A finite set of live cells.

/// A place on the plane. `y` grows downwards, and cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row.
    pub y: i64,
    /// The column.
    pub x: i64,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { y, x }
    }

    /// Its image under one of the eight rotations and reflections about the origin. 0 leaves it, and 1 swaps x and y.
    pub(crate) fn oriented(self, orientation: u8) -> Self {
        let (x, y) = if orientation & 1 == 0 { (self.x, self.y) } else { (self.y, self.x) };
        Self::new(if orientation & 2 == 0 { x } else { -x }, if orientation & 4 == 0 { y } else { -y })
    }
}

/// A rectangle of cells, with all four edges included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The first column.
    pub left: i64,
    /// The first row.
    pub top: i64,
    /// The last column.
    pub right: i64,
    /// The last row.
    pub bottom: i64,
}

impl Bounds {
    /// The number of columns.
    pub fn width(self) -> u64 {
        self.right.abs_diff(self.left) + 1
    }

    /// The number of rows.
    pub fn height(self) -> u64 {
        self.bottom.abs_diff(self.top) + 1
    }

    /// Whether `cell` is inside.
    pub fn contains(self, cell: Cell) -> bool {
        (self.left..=self.right).contains(&cell.x) && (self.top..=self.bottom).contains(&cell.y)
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

impl From<Cell> for Bounds {
    fn from(cell: Cell) -> Self {
        Self { left: cell.x, top: cell.y, right: cell.x, bottom: cell.y }
    }
}

/// A finite set of live cells. Collect one from an iterator of [`Cell`].
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern {
    /// Sorted, without repeats.
    cells: Vec<Cell>,
}

impl Pattern {
    /// The pattern with one word for each column from x = 0, whose bit 0 is the row y = 0. Fonts draw in this form.
    pub fn from_columns(columns: &[u32]) -> Self {
        let height = u32::BITS - columns.iter().fold(0, |all, column| all | column).leading_zeros();
        let row = |y: u32| {
            (0..)
                .zip(columns)
                .filter(move |(_, column)| *column >> y & 1 == 1)
                .map(move |(x, _)| Cell::new(x, y.into()))
        };
        Self { cells: (0..height).flat_map(row).collect() }
    }

    /// The live cells, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.cells.len() as u64
    }

    /// Whether no cell lives.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Whether `cell` lives.
    pub fn contains(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    /// The bounding box, unless the pattern is empty.
    pub fn bounds(&self) -> Option<Bounds> {
        self.cells.iter().copied().map(Bounds::from).reduce(Bounds::union)
    }

    /// The same cells, `right` columns and `down` rows away.
    pub fn translated(&self, right: i64, down: i64) -> Self {
        Self { cells: self.cells.iter().map(|cell| Cell::new(cell.x + right, cell.y + down)).collect() }
    }

    /// The same cells, with the corner of their bounding box at the origin.
    pub fn normalized(&self) -> Self {
        self.bounds().map_or_else(Self::default, |bounds| self.translated(-bounds.left, -bounds.top))
    }

    /// The same cells, with the middle of their bounding box at the origin: where Golly puts a pattern on a board.
    pub fn centred(&self) -> Self {
        self.bounds().map_or_else(Self::default, |bounds| {
            self.translated(-bounds.left - (bounds.width() / 2) as i64, -bounds.top - (bounds.height() / 2) as i64)
        })
    }
}

impl FromIterator<Cell> for Pattern {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_unstable();
        cells.dedup();
        Self { cells }
    }
}
