//! The engines that run patterns, all on one vector step.

mod board;
mod hashlife;
#[cfg(test)]
pub(crate) mod naive;
mod plane;
pub(crate) mod step;
mod universe;
pub(crate) mod vector;
pub(crate) mod window;

pub use board::*;
pub use hashlife::*;
pub use plane::*;
pub use universe::*;
pub use vector::{Backend, BackendError};
