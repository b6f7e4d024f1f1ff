//! The sparse, unbounded plane of tiles.
