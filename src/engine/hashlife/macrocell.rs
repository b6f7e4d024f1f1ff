//! To and from [`Macrocell`], node by node. Its leaves are 8x8, and its grid lies one row lower than ours.

use hashbrown::HashMap;

use super::leaf::{EMPTY_LEAF, LEAF_LEVEL, Leaf};
use super::store::Square;
use super::{HashLife, RunError};
use crate::engine::Backend;
use crate::pattern::{FileError, Macrocell, Node, Rule};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shift {
    Up,
    Down,
}

impl HashLife {
    /// Generation 0 of `tree`, which is never expanded.
    pub fn from_macrocell(tree: &Macrocell, rule: Rule, backend: Backend) -> Result<Self, RunError> {
        let mut life = Self::empty(rule, backend)?;
        let root_level = tree.nodes().last().map_or(0, |root| u32::from(root.level()));
        if root_level <= LEAF_LEVEL {
            return Self::new(&tree.to_pattern().map_err(|_| RunError::TooWide)?, rule, backend);
        }
        // By node number. Nodes smaller than a leaf have no square.
        let mut squares = vec![Square::EMPTY];
        for (&node, number) in tree.nodes().iter().zip(1..) {
            squares.push(match node {
                Node::Branch { level, children } if u32::from(level) > LEAF_LEVEL => {
                    life.store.join(children.map(|child| squares[child as usize]))
                }
                _ if u32::from(node.level()) == LEAF_LEVEL => {
                    let mut leaf = EMPTY_LEAF;
                    draw(tree, number, 0, &mut leaf);
                    life.store.add_leaf(&leaf)
                }
                _ => Square::EMPTY,
            });
        }
        (life.root, life.level) = (squares[tree.nodes().len()], root_level);
        life.shift(Shift::Down)?;
        Ok(life)
    }

    /// The pattern as a tree, if it is within that format's limits.
    pub fn to_macrocell(&self) -> Result<Macrocell, FileError> {
        let mut raised = self.clone();
        raised.shift(Shift::Up).map_err(|_| FileError::TooFar)?;
        let mut export =
            Export { life: &raised, tree: Macrocell::default(), numbers: HashMap::new(), squares: HashMap::new() };
        export.square(raised.root, raised.level)?;
        Ok(export.tree)
    }

    /// Moves the pattern by one row.
    fn shift(&mut self, shift: Shift) -> Result<(), RunError> {
        let square = self.surround(self.root);
        let pair = if shift == Shift::Up { [square, Square::EMPTY] } else { [Square::EMPTY, square] };
        let shifted = self.shifted(pair, shift, &mut HashMap::new())?;
        self.set_root(shifted, self.level + 1)
    }

    /// Of two squares, one above the other: the upper after both move up a row, or the lower after both move down.
    fn shifted(
        &mut self,
        pair @ [upper, lower]: [Square; 2],
        shift: Shift,
        known: &mut HashMap<[Square; 2], Square>,
    ) -> Result<Square, RunError> {
        if pair == [Square::EMPTY; 2] {
            return Ok(Square::EMPTY);
        }
        if let Some(&square) = known.get(&pair) {
            return Ok(square);
        }
        if self.store.bytes() + known.allocation_size() as u64 > self.memory_limit {
            return Err(RunError::OutOfMemory { limit: self.memory_limit });
        }
        let square = if upper.is_leaf() || lower.is_leaf() {
            let rows = pair.map(|square| *self.store.leaf(square));
            let first = if shift == Shift::Up { 1 } else { 31 };
            self.store.add_leaf(&std::array::from_fn(|y| rows.as_flattened()[first + y]))
        } else {
            let mut quarters = [Square::EMPTY; 4];
            let stack = pair.map(|square| self.store.quarters(square));
            let stack = &stack.as_flattened()[if shift == Shift::Up { 0 } else { 2 }..];
            for (place, quarter) in quarters.iter_mut().enumerate() {
                *quarter = self.shifted([stack[place], stack[place + 2]], shift, known)?;
            }
            self.store.join(quarters)
        };
        known.insert(pair, square);
        Ok(square)
    }
}

/// Draws the node with this number at the top of `rows`, from `column` on.
fn draw(tree: &Macrocell, number: u32, column: usize, rows: &mut [u32]) {
    match number.checked_sub(1).map(|index| tree.nodes()[index as usize]) {
        None => {}
        Some(Node::Leaf(cells)) => {
            rows.iter_mut().zip(cells.to_le_bytes()).for_each(|(row, byte)| *row |= u32::from(byte) << column);
        }
        Some(Node::Branch { level, children }) => {
            for (place, child) in children.into_iter().enumerate() {
                draw(tree, child, column + ((place % 2) << (level - 1)), &mut rows[(place / 2) << (level - 1)..]);
            }
        }
    }
}

struct Export<'a> {
    life: &'a HashLife,
    tree: Macrocell,
    numbers: HashMap<Node, u32>,
    squares: HashMap<Square, u32>,
}

impl Export<'_> {
    fn square(&mut self, square: Square, level: u32) -> Result<u32, FileError> {
        if square == Square::EMPTY {
            return Ok(0);
        }
        if let Some(&number) = self.squares.get(&square) {
            return Ok(number);
        }
        let store = &self.life.store;
        let number = if square.is_leaf() {
            self.part(store.leaf(square), level, 0, 0)?
        } else {
            self.branch(level, |export, place| export.square(store.quarters(square)[place], level - 1))?
        };
        self.squares.insert(square, number);
        Ok(number)
    }

    /// The square of `level` whose corner is at this column and row of `leaf`.
    fn part(&mut self, leaf: &Leaf, level: u32, column: usize, row: usize) -> Result<u32, FileError> {
        if level == u32::from(Node::LEAF_LEVEL) {
            return self.add(Node::Leaf(u64::from_le_bytes(std::array::from_fn(|y| (leaf[row + y] >> column) as u8))));
        }
        let half = 1 << (level - 1);
        self.branch(level, |export, place| {
            export.part(leaf, level - 1, column + place % 2 * half, row + place / 2 * half)
        })
    }

    fn branch(
        &mut self,
        level: u32,
        mut quarter: impl FnMut(&mut Self, usize) -> Result<u32, FileError>,
    ) -> Result<u32, FileError> {
        let children = [quarter(self, 0)?, quarter(self, 1)?, quarter(self, 2)?, quarter(self, 3)?];
        self.add(Node::Branch { level: level as u8, children })
    }

    fn add(&mut self, node: Node) -> Result<u32, FileError> {
        if matches!(node, Node::Leaf(0) | Node::Branch { children: [0, 0, 0, 0], .. }) {
            return Ok(0);
        }
        Ok(match self.numbers.entry(node) {
            hashbrown::hash_map::Entry::Occupied(known) => *known.get(),
            hashbrown::hash_map::Entry::Vacant(new) => *new.insert(self.tree.push(node)?),
        })
    }
}
