//! Work on many numbers: ranges, tallies, checkpoints, shards, families and the hunt.

pub mod family;
pub mod hunt;
pub mod range;
pub mod rows;
pub mod verify;
