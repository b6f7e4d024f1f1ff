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

pub use board::{Board, BoardError, Cycle};
pub use hashlife::{HashLife, RunError};
pub(crate) use plane::Place;
pub use plane::Plane;
pub use universe::{Universe, Window};
pub use vector::{Backend, BackendError};
