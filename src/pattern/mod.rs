//! Cells, rules and pattern files.

mod cells;
mod rule;

pub use cells::{Bounds, Cell, Pattern};
pub use rule::{Rule, Topology};
