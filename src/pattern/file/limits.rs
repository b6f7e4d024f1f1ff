//! The largest pattern files that are read and written.

/// The most bytes of text in a file, after gzip is undone: 256 MiB.
pub const BYTES: u64 = 256 << 20;

/// The most live cells that are listed one by one. A macrocell may hold more, but is then never expanded.
pub const CELLS: u64 = 30_000_000;

/// The furthest that a listed cell lies from the origin, along either axis.
pub const COORDINATE: i64 = 1_000_000_000_000_000;

/// The highest level of a macrocell's root, which is 2^level cells wide.
pub const LEVEL: u8 = 60;

/// The most nodes in a macrocell.
pub const NODES: usize = 20_000_000;
