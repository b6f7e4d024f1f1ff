//! One front for all engines.

mod window;

pub use window::Window;
