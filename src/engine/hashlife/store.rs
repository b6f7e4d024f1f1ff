//! Every distinct square, held once, and the collection of those no longer needed.

use hashbrown::{HashMap, HashTable};

use super::leaf::{self, EMPTY_LEAF, Leaf};

/// A square of cells: an index among the leaves if the top bit is set, and otherwise among the nodes. Two squares of
/// one size hold the same cells exactly if they are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Square(u32);

const LEAF_BIT: u32 = 1 << 31;

impl Square {
    /// The empty square of every size.
    pub const EMPTY: Self = Self(0);
    /// Stands for a result that has not been computed.
    pub const UNKNOWN: Self = Self(u32::MAX);

    pub fn is_leaf(self) -> bool {
        self.0 & LEAF_BIT != 0
    }

    fn index(self) -> usize {
        (self.0 & !LEAF_BIT) as usize
    }
}

/// North-west, north-east, south-west and south-east.
pub(super) type Quarters = [Square; 4];

/// A square larger than a leaf, with what is known of the future of its middle half.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Node {
    pub quarters: Quarters,
    /// The middle after as many generations as a quarter of the width, which is as far as the square determines it.
    pub full: Square,
    /// The middle after `partial_generations`.
    pub partial: Square,
    /// Zero if there is no partial result.
    pub partial_generations: u64,
}

impl Node {
    fn new(quarters: Quarters) -> Self {
        Self { quarters, full: Square::UNKNOWN, partial: Square::UNKNOWN, partial_generations: 0 }
    }
}

/// What a square costs beside its own bytes: five bytes a slot in a table that is at least 7/16 full, and its new
/// index during a collection.
const OVERHEAD_BYTES: usize = 16;

/// The squares. Index 0 of both lists is the empty square, which is in neither table.
pub(super) struct Store {
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
    node_table: HashTable<u32>,
    leaf_table: HashTable<u32>,
}

impl Store {
    /// The most bytes at which indices are sure to fit in 31 bits, with room for what one step adds between checks.
    pub const MOST_BYTES: u64 = 64 << 30;

    pub fn new() -> Self {
        Self {
            nodes: vec![Node { full: Square::EMPTY, ..Node::new([Square::EMPTY; 4]) }],
            leaves: vec![EMPTY_LEAF],
            node_table: HashTable::new(),
            leaf_table: HashTable::new(),
        }
    }

    pub fn bytes(&self) -> u64 {
        (self.nodes.len() * (size_of::<Node>() + OVERHEAD_BYTES)
            + self.leaves.len() * (size_of::<Leaf>() + OVERHEAD_BYTES)) as u64
    }

    #[inline]
    pub fn node(&self, square: Square) -> &Node {
        &self.nodes[square.0 as usize]
    }

    #[inline]
    pub fn node_mut(&mut self, square: Square) -> &mut Node {
        &mut self.nodes[square.0 as usize]
    }

    #[inline]
    pub fn quarters(&self, square: Square) -> Quarters {
        self.node(square).quarters
    }

    #[inline]
    pub fn leaf(&self, square: Square) -> &Leaf {
        &self.leaves[square.index()]
    }

    #[inline]
    pub fn four_leaves(&self, [first, second, third, fourth]: Quarters) -> [&Leaf; 4] {
        [self.leaf(first), self.leaf(second), self.leaf(third), self.leaf(fourth)]
    }

    /// The square with these quarters.
    #[inline(always)]
    pub fn join(&mut self, quarters: Quarters) -> Square {
        let key = pack(quarters);
        if key == 0 {
            return Square::EMPTY;
        }
        let hash = hash_key(key);
        match self.node_table.find(hash, |&index| pack(self.nodes[index as usize].quarters) == key) {
            Some(&index) => Square(index),
            None => Square(append(&mut self.nodes, &mut self.node_table, Node::new(quarters), hash, hash_node)),
        }
    }

    /// The squares with these quarters. A look-up waits for memory several times in a row, and its branches keep the next
    /// one from starting. So the likeliest buckets of all are read first, and those waits overlap.
    #[inline(always)]
    pub fn join_all<const COUNT: usize>(&mut self, groups: [Quarters; COUNT]) -> [Square; COUNT] {
        let last_bucket = self.node_table.num_buckets() - 1;
        let first_place = |quarters| self.node_table.get_bucket(hash_key(pack(quarters)) as usize & last_bucket);
        std::hint::black_box(groups.iter().fold(0, |all, &quarters| all | *first_place(quarters).unwrap_or(&0)));
        let mut squares = [Square::EMPTY; COUNT];
        for (square, quarters) in squares.iter_mut().zip(groups) {
            *square = self.join(quarters);
        }
        squares
    }

    /// The square with these cells.
    #[inline]
    pub fn add_leaf(&mut self, leaf: &Leaf) -> Square {
        if leaf.iter().fold(0, |all, row| all | row) == 0 {
            return Square::EMPTY;
        }
        let hash = hash_leaf(leaf);
        let index = match self.leaf_table.find(hash, |&index| self.leaves[index as usize] == *leaf) {
            Some(&index) => index,
            None => append(&mut self.leaves, &mut self.leaf_table, *leaf, hash, hash_leaf),
        };
        Square(index | LEAF_BIT)
    }

    /// The square in the middle of four, as large as each of them.
    #[inline]
    pub fn centre(&mut self, quarters: Quarters, are_leaves: bool) -> Square {
        if are_leaves {
            return self.add_leaf(&leaf::centre(self.four_leaves(quarters)));
        }
        self.join(std::array::from_fn(|place| self.quarters(quarters[place])[3 - place]))
    }

    /// Adds a square of another store. `copies` holds the nodes that have been added already.
    pub fn copy(&mut self, source: &Self, square: Square, copies: &mut HashMap<Square, Square>) -> Square {
        if square.is_leaf() || square == Square::EMPTY {
            return self.add_leaf(source.leaf(square));
        }
        if let Some(&copy) = copies.get(&square) {
            return copy;
        }
        let quarters = source.quarters(square).map(|quarter| self.copy(source, quarter, copies));
        let copy = self.join(quarters);
        copies.insert(square, copy);
        copy
    }

    /// Drops all that `roots` do not lead to, closes the gaps and renumbers `roots`. Without `keep_results`, only
    /// results that are needed for another reason stay known.
    pub fn collect(&mut self, roots: &mut [Square], keep_results: bool) {
        // By kind and old index: first 1 for a square that stays, and then its new index.
        let mut moves = [vec![0u32; self.nodes.len()], vec![0u32; self.leaves.len()]];
        let mut pending = roots.to_vec();
        while let Some(square) = pending.pop() {
            if square == Square::UNKNOWN || square == Square::EMPTY {
                continue;
            }
            let mark = &mut moves[usize::from(square.is_leaf())][square.index()];
            if std::mem::replace(mark, 1) == 0 && !square.is_leaf() {
                let node = self.node(square);
                pending.extend(node.quarters);
                if keep_results {
                    pending.extend([node.full, node.partial]);
                }
            }
        }
        close_gaps(&mut self.nodes, &mut moves[0]);
        close_gaps(&mut self.leaves, &mut moves[1]);

        let moved = |square: Square| match square {
            Square::EMPTY | Square::UNKNOWN => square,
            _ => match moves[usize::from(square.is_leaf())][square.index()] {
                0 => Square::UNKNOWN,
                index => Square(index | square.0 & LEAF_BIT),
            },
        };
        for node in &mut self.nodes {
            (node.quarters, node.full, node.partial) =
                (node.quarters.map(moved), moved(node.full), moved(node.partial));
        }
        for root in roots {
            *root = moved(*root);
        }
        rebuild(&mut self.node_table, &self.nodes, hash_node);
        rebuild(&mut self.leaf_table, &self.leaves, hash_leaf);
    }
}

/// Keeps the empty square and the marked ones, and turns each mark into the new index.
fn close_gaps<T: Copy>(items: &mut Vec<T>, marks: &mut [u32]) {
    let mut length = 1;
    for (index, mark) in marks.iter_mut().enumerate().filter(|(_, mark)| **mark != 0) {
        items[length] = items[index];
        *mark = length as u32;
        length += 1;
    }
    items.truncate(length);
    items.shrink_to_fit();
}

#[inline(always)]
fn append<T>(items: &mut Vec<T>, table: &mut HashTable<u32>, item: T, hash: u64, hash_of: impl Fn(&T) -> u64) -> u32 {
    if table.len() == table.capacity() {
        rebuild(table, items, &hash_of);
    }
    let index = items.len() as u32;
    items.push(item);
    table.insert_unique(hash, index, |&index| hash_of(&items[index as usize]));
    index
}

/// Makes the table anew, with room to grow. Unlike the table's own growth, this reads the items in order and never
/// holds two tables.
#[cold]
fn rebuild<T>(table: &mut HashTable<u32>, items: &[T], hash_of: impl Fn(&T) -> u64) {
    *table = HashTable::new();
    *table = HashTable::with_capacity(items.len() * 3 / 2 + 16);
    for (item, index) in items.iter().zip(0..).skip(1) {
        table.insert_unique(hash_of(item), index, |&index| hash_of(&items[index as usize]));
    }
}

#[inline(always)]
fn pack(quarters: Quarters) -> u128 {
    bytemuck::cast([quarters[0].0, quarters[1].0, quarters[2].0, quarters[3].0])
}

/// The two halves of a product, folded together, so that every bit of the key reaches every bit of the hash.
#[inline(always)]
fn mix(key: u128, seed: u64) -> u64 {
    let product = u128::from(key as u64 ^ seed) * u128::from((key >> 64) as u64 ^ seed.rotate_left(29));
    product as u64 ^ (product >> 64) as u64
}

/// 2^64 over the golden ratio.
const SEED: u64 = 0x9E37_79B9_7F4A_7C15;

#[inline(always)]
fn hash_key(key: u128) -> u64 {
    mix(key, SEED)
}

#[inline(always)]
fn hash_node(node: &Node) -> u64 {
    hash_key(pack(node.quarters))
}

#[inline(always)]
fn hash_leaf(leaf: &Leaf) -> u64 {
    let parts: [u128; 8] = bytemuck::cast(*leaf);
    (0..8).fold(0, |hash, place| hash.wrapping_add(mix(parts[place], SEED.wrapping_mul(2 * place as u64 + 1))))
}
