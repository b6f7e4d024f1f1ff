//! Birth and survival rules, and the board that they run on.

/// The space that a rule runs in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topology {
    /// The infinite plane.
    Plane,
    /// A board whose opposite edges are joined: Golly's `:T`.
    Torus {
        /// The number of columns.
        width: u32,
        /// The number of rows.
        height: u32,
    },
    /// A board with dead cells all round it: Golly's `:P`.
    Walled {
        /// The number of columns.
        width: u32,
        /// The number of rows.
        height: u32,
    },
}

/// A two-state B/S rule on the eight-cell neighbourhood, with its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Bit n is set if a dead cell with n live neighbours is born.
    births: u16,
    /// Bit n is set if a live cell with n live neighbours survives.
    survivals: u16,
    topology: Topology,
}

impl Rule {
    /// Conway's Life, B3/S23, on the infinite plane.
    pub const LIFE: Self = Self::from_masks(1 << 3, 1 << 2 | 1 << 3);

    /// The rule on the plane with the neighbour counts whose bits are set.
    pub(crate) const fn from_masks(births: u16, survivals: u16) -> Self {
        Self { births, survivals, topology: Topology::Plane }
    }

    /// Whether a cell lives in the next generation.
    pub fn next_state(self, alive: bool, neighbours: u32) -> bool {
        neighbours <= 8 && (if alive { self.survivals } else { self.births }) >> neighbours & 1 == 1
    }

    /// Whether births and survivals are Conway's, on whatever board.
    pub fn is_conway(self) -> bool {
        (self.births, self.survivals) == (Self::LIFE.births, Self::LIFE.survivals)
    }

    /// The space that the rule runs in.
    pub fn topology(self) -> Topology {
        self.topology
    }
}
