//! A pattern as the list of the nodes of a quadtree, in which equal squares are shared.

use hashbrown::HashMap;

use super::{FileError, cell_at, limits, room_for};
use crate::pattern::{Cell, Pattern, set_bits};

/// A square of a [`Macrocell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// 8x8 cells, which is level 3. The cell (x, y) is bit 8y + x.
    Leaf(u64),
    /// 2^level cells a side, in four squares of the level below.
    Branch {
        /// From 4 to [`limits::LEVEL`].
        level: u8,
        /// The north-west, north-east, south-west and south-east squares: earlier nodes counted from 1, or 0 for an
        /// empty square.
        children: [u32; 4],
    },
}

impl Node {
    /// The level of a leaf.
    pub const LEAF_LEVEL: u8 = 3;

    /// The square is 2^level cells wide.
    pub fn level(self) -> u8 {
        match self {
            Self::Leaf(_) => Self::LEAF_LEVEL,
            Self::Branch { level, .. } => level,
        }
    }
}

/// A quadtree as plain data: children come before their parents, and the last node is the root. Without nodes it is
/// the empty pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Macrocell {
    nodes: Vec<Node>,
    /// The live cells under each node.
    populations: Vec<u64>,
}

impl Macrocell {
    /// Adds a node, which becomes the root, and gives its number. The error says how it would break the tree.
    pub fn push(&mut self, node: Node) -> Result<u32, FileError> {
        let refuse = |problem| Err(FileError::NotAPattern(problem));
        if self.nodes.len() == limits::NODES {
            return refuse("the macrocell has more than 20000000 nodes, which is the limit");
        }
        let mut population = 0;
        match node {
            Node::Leaf(cells) => population = cells.count_ones().into(),
            Node::Branch { level: ..=Node::LEAF_LEVEL, .. } => {
                return refuse("a node below level 4 belongs to a multi-state macrocell, which is not supported");
            }
            Node::Branch { level, .. } if level > limits::LEVEL => {
                return refuse("the macrocell is more than 2^60 cells wide, which is the limit");
            }
            Node::Branch { level, children } => {
                for index in children.into_iter().filter_map(|child| (child as usize).checked_sub(1)) {
                    match self.nodes.get(index) {
                        None => return refuse("a node refers to one that does not come before it"),
                        Some(child) if child.level() + 1 != level => return refuse("a child is of the wrong size"),
                        Some(_) => population = self.populations[index].saturating_add(population),
                    }
                }
            }
        }
        if population >= 1 << 63 {
            return refuse("the macrocell has 2^63 live cells or more, which is beyond the limit");
        }
        self.nodes.push(node);
        self.populations.push(population);
        Ok(self.nodes.len() as u32)
    }

    /// The nodes. Node number n is at index n - 1.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.populations.last().copied().unwrap_or(0)
    }

    /// The top left cell of the root. As in Golly, the root's south-east quarter starts at (0, 1).
    pub fn corner(&self) -> Cell {
        corner_of_root(self.nodes.last().map_or(Node::LEAF_LEVEL, |root| root.level()))
    }

    /// The cells one by one. More than [`limits::CELLS`] are refused at once.
    pub fn to_pattern(&self) -> Result<Pattern, FileError> {
        let mut cells = room_for(self.population())?;
        self.expand(self.nodes.len() as u32, self.corner(), &mut cells)?;
        Ok(cells.into_iter().collect())
    }

    fn expand(&self, number: u32, corner: Cell, cells: &mut Vec<Cell>) -> Result<(), FileError> {
        let Some(index) = (number as usize).checked_sub(1).filter(|&index| self.populations[index] > 0) else {
            return Ok(());
        };
        match self.nodes[index] {
            Node::Leaf(bits) => {
                for bit in set_bits(bits).map(i64::from) {
                    cells.push(cell_at(corner.x + bit % 8, corner.y + bit / 8)?);
                }
            }
            Node::Branch { level, children } => {
                for (quarter, child) in (0..).zip(children) {
                    let (right, down) = ((quarter % 2) << (level - 1), (quarter / 2) << (level - 1));
                    self.expand(child, Cell::new(corner.x + right, corner.y + down), cells)?;
                }
            }
        }
        Ok(())
    }

    /// The smallest tree that holds `pattern` where it is.
    pub fn from_pattern(pattern: &Pattern) -> Result<Self, FileError> {
        let mut builder = Builder::default();
        let Some(bounds) = pattern.bounds() else { return Ok(builder.tree) };
        let holds = |level: &u8| {
            let corner = corner_of_root(*level);
            let covers = |start: i64, low, high| start <= low && high < start + (1 << level);
            covers(corner.x, bounds.left, bounds.right) && covers(corner.y, bounds.top, bounds.bottom)
        };
        let level = (Node::LEAF_LEVEL + 1..=limits::LEVEL).find(holds).ok_or(FileError::TooFar)?;
        let corner = corner_of_root(level);
        builder.square(level, &mut pattern.translated(-corner.x, -corner.y).cells().to_vec())?;
        Ok(builder.tree)
    }
}

fn corner_of_root(level: u8) -> Cell {
    let half = 1 << (level - 1);
    Cell::new(-half, 1 - half)
}

#[derive(Default)]
struct Builder {
    tree: Macrocell,
    numbers: HashMap<Node, u32>,
}

impl Builder {
    /// The number of the node for `cells`, whose coordinates within the square are their low `level` bits.
    fn square(&mut self, level: u8, cells: &mut [Cell]) -> Result<u32, FileError> {
        if cells.is_empty() {
            return Ok(0);
        }
        let node = if level == Node::LEAF_LEVEL {
            Node::Leaf(cells.iter().fold(0, |bits, cell| bits | 1 << (cell.y % 8 * 8 + cell.x % 8)))
        } else {
            let quarter = |cell: &Cell| ((cell.y >> (level - 1) & 1) * 2 + (cell.x >> (level - 1) & 1)) as usize;
            cells.sort_unstable_by_key(quarter);
            let mut children = [0; 4];
            for part in cells.chunk_by_mut(|first, second| quarter(first) == quarter(second)) {
                let index = quarter(&part[0]);
                children[index] = self.square(level - 1, part)?;
            }
            Node::Branch { level, children }
        };
        if let Some(&number) = self.numbers.get(&node) {
            return Ok(number);
        }
        let number = self.tree.push(node)?;
        self.numbers.insert(node, number);
        Ok(number)
    }
}
