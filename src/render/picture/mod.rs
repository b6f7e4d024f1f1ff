//! Pictures of a running pattern: text, PNG, SVG and animated GIF.
//!
//! The pattern is run twice: a [`Survey`] finds what to frame, and then each generation is drawn. Only the densities of
//! what is in view are asked for, so a pattern of any size is drawn in the memory of the picture.

mod animation;
mod camera;
mod caption;
mod palette;
mod plot;
mod sheet;
mod span;
mod stage;
mod surface;
mod survey;
mod svg;
mod text;

pub use animation::gif;
pub use sheet::{png, svg};
pub use span::Span;
pub use survey::{Framing, Survey};
pub use svg::inline_svg;
pub use text::{Lettering, text};

use crate::engine::{RunError, Window};

/// How a picture looks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    /// What to show of the plane.
    pub framing: Framing,
    /// The most pixels across and down for the cells, up to [`Style::MAX_SIDE`]. By default it suits the format.
    pub size: Option<(u32, u32)>,
    /// The pixels across a cell. By default the pattern fills the picture, and an animation starts close up.
    pub cell_size: Option<u32>,
    /// Whether cells are coloured by age and leave a trail. By default they do in an animation only.
    pub by_age: Option<bool>,
    /// Whether a plot of the population goes under the cells.
    pub plot: bool,
    /// Whether the generation and the population are written under the cells. By default they are for a span.
    pub caption: Option<bool>,
    /// Digits to put in the caption of an animation, if there is room.
    pub title: String,
    /// An animation's frames a second, up to 50. By default a short one is slower.
    pub speed: Option<u32>,
}

impl Style {
    /// The most pixels across or down.
    pub const MAX_SIDE: u32 = 8000;

    /// The most pixels across and down. A cell size that was asked for may take all that there are.
    fn most_pixels(&self, default: (u32, u32)) -> (u32, u32) {
        let default = if self.cell_size.is_some() { (Self::MAX_SIDE, Self::MAX_SIDE) } else { default };
        let (width, height) = self.size.unwrap_or(default);
        (width.min(Self::MAX_SIDE), height.min(Self::MAX_SIDE))
    }
}

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    /// The pattern could not be run.
    #[error(transparent)]
    Run(#[from] RunError),
    /// The span's step gives too many generations.
    #[error("that is more than the limit of {most} frames; take a longer step")]
    TooManyFrames {
        /// The limit.
        most: u64,
    },
    /// The PNG encoder failed.
    #[error(transparent)]
    Png(#[from] ::png::EncodingError),
    /// The GIF encoder failed.
    #[error(transparent)]
    Gif(#[from] ::gif::EncodingError),
}

/// A finished picture.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The content of the file.
    pub bytes: Vec<u8>,
    /// The part of the plane that it shows, and at what scale.
    pub window: Window,
    /// Whether live cells of the last generation lie outside it.
    pub is_cropped: bool,
}
