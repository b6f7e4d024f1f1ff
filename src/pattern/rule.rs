//! Birth and survival rules, and the board that they run on.

use super::{Bounds, Pattern, RuleError};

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

/// A pattern is larger than its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the pattern needs a board of {}x{}, and this one is {}x{}", needed.0, needed.1, board.0, board.1)]
pub struct FitError {
    /// The width and height of the pattern.
    pub needed: (u64, u64),
    /// The width and height of the board.
    pub board: (u64, u64),
}

impl Topology {
    /// The most columns, and the most rows, of a board.
    pub const MAX_SIDE: u32 = 1_000_000;
    /// The most cells of a board.
    pub const MAX_AREA: u64 = 400_000_000;

    /// The cells of the board, or `None` on the plane. As in Golly, the corner is at (-width / 2, -height / 2).
    pub fn bounds(self) -> Option<Bounds> {
        let (Self::Torus { width, height } | Self::Walled { width, height }) = self else { return None };
        let (left, top) = (-i64::from(width / 2), -i64::from(height / 2));
        Some(Bounds { left, top, right: left + i64::from(width) - 1, bottom: top + i64::from(height) - 1 })
    }

    /// Puts a pattern that has no position of its own, such as a drawn number, in the middle of the board. On the
    /// plane it stays where it is.
    pub fn centre(self, pattern: &Pattern) -> Result<Pattern, FitError> {
        let (Some(board), Some(bounds)) = (self.bounds(), pattern.bounds()) else { return Ok(pattern.clone()) };
        if bounds.width() > board.width() || bounds.height() > board.height() {
            return Err(FitError { needed: (bounds.width(), bounds.height()), board: (board.width(), board.height()) });
        }
        Ok(pattern.centred())
    }

    /// Leaves a pattern where it is if all of it is on the board, and centres it otherwise.
    pub fn fit(self, pattern: &Pattern) -> Result<Pattern, FitError> {
        match (self.bounds(), pattern.bounds()) {
            (Some(board), Some(bounds)) if board.union(bounds) != board => self.centre(pattern),
            _ => Ok(pattern.clone()),
        }
    }
}

/// A two-state B/S rule on the eight-cell neighbourhood, with its board. It is read from and written as text such as
/// `B36/S23` or `B3/S23:T8,6`. No rule on the plane has B0.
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

    /// The same births and survivals in another space. B0 on the plane is refused, and so is a board without cells or
    /// beyond [`Topology::MAX_SIDE`] or [`Topology::MAX_AREA`].
    pub fn with_topology(self, topology: Topology) -> Result<Self, RuleError> {
        let rule = Self { topology, ..self };
        let reason = match topology.bounds() {
            None if self.next_state(false, 0) => {
                "B0 would fill the infinite plane in one generation; give it a board, such as :T64,64".to_owned()
            }
            Some(board) if board.right < board.left || board.bottom < board.top => {
                "a side of 0 means an infinite strip or tube, which is not supported".to_owned()
            }
            Some(board)
                if board.width().max(board.height()) > Topology::MAX_SIDE.into()
                    || board.width() * board.height() > Topology::MAX_AREA =>
            {
                format!("a board has at most {} cells a side and {} in all", Topology::MAX_SIDE, Topology::MAX_AREA)
            }
            _ => return Ok(rule),
        };
        Err(RuleError { rule: rule.to_string(), reason })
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
