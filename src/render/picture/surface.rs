//! What is drawn on. Every picture is made of rectangles, so each part is written once for all formats.

use super::palette::{BACKGROUND, Colour};

/// Pixels from the top left corner of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rectangle {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

pub(super) trait Surface {
    /// A blank surface.
    fn new(width: u32, height: u32) -> Self;

    /// Fills a rectangle, which lies within the surface.
    fn fill(&mut self, area: Rectangle, colour: Colour);
}

/// A colour for each pixel, row by row.
pub(super) struct Raster {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<Colour>,
}

impl Raster {
    pub fn row(&self, y: u32) -> &[Colour] {
        &self.pixels[y as usize * self.width as usize..][..self.width as usize]
    }
}

impl Surface for Raster {
    fn new(width: u32, height: u32) -> Self {
        Self { width, height, pixels: vec![BACKGROUND; width as usize * height as usize] }
    }

    #[inline]
    fn fill(&mut self, area: Rectangle, colour: Colour) {
        for y in area.top..area.top + area.height {
            self.pixels[y as usize * self.width as usize + area.left as usize..][..area.width as usize].fill(colour);
        }
    }
}
