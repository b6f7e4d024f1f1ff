//! Objects: their codes and names, and how a settled pattern is separated into them.

mod census;
mod object;

pub use census::Census;
pub use object::Object;
