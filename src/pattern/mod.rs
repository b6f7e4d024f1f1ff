//! Cells, rules, pattern files, and the reading of users' text.

mod apgcode;
mod bits;
mod built_in;
mod cells;
mod file;
mod matrix;
mod rule;
mod rule_text;
pub mod text;

pub use apgcode::ApgcodeError;
pub(crate) use bits::set_bits;
pub use cells::{Bounds, Cell, Pattern};
pub use file::{Content, FileError, Format, Macrocell, Node, PatternFile, limits};
pub use matrix::Matrix;
pub use rule::{FitError, Rule, Topology};
pub use rule_text::RuleError;
