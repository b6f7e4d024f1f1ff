//! Draw a number in a 3x5 font, run it under Conway's Life, and establish its exact fate.
//!
//! ```
//! use digitlife::fate::{Classifier, Fate, Settings};
//! use digitlife::glyph::Font;
//!
//! let pattern = Font::default().draw(&"137".parse()?);
//! let mut classifier = Classifier::new(Settings::default());
//! let outcome = classifier.classify(&pattern);
//! assert_eq!((outcome.fate, outcome.lifespan), (Fate::Escapes, Some(36)));
//! assert_eq!(outcome.census.to_string(), "xq4_27deee6:1 xs4_33:2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | use |
//! | --- | --- |
//! | draw a number | [`glyph::Font`] |
//! | read or write a pattern file | [`pattern::PatternFile`] |
//! | establish a fate | [`fate::Classifier`]; for many numbers, its `classify_columns` and `screen` |
//! | run to any generation | [`engine::Universe`] |
//! | search a range in parallel | [`sweep::range`] |
//! | find the law of a family | [`sweep::family`] |
//! | draw a picture | [`render::picture`] |
//!
//! The library never prints or exits. Its errors are typed, and carry the bad value.

#![warn(missing_docs)]
#![deny(unsafe_code)]

pub mod engine;
pub mod fate;
pub mod glyph;
pub mod pattern;
pub mod render;
pub mod sweep;
