//! Draw a number in a 3x5 font, run it under Conway's Life, and establish its exact fate.

#![warn(missing_docs)]
#![deny(unsafe_code)]

pub mod engine;
pub mod fate;
pub mod glyph;
pub mod pattern;
pub mod render;
pub mod sweep;
