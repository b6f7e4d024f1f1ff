//! Scalable vector graphics.

use std::fmt::Write;

use super::palette::{BACKGROUND, Colour, PALETTE};
use super::surface::{Rectangle, Surface};
use crate::engine::Window;
use crate::pattern::{Cell, Pattern};

/// The most squares across or down an inline picture. A larger pattern is scaled down.
const INLINE_SIDE: usize = 256;

/// One path for each colour.
pub(super) struct Drawing {
    width: u32,
    height: u32,
    paths: [String; PALETTE.len()],
}

impl Surface for Drawing {
    fn new(width: u32, height: u32) -> Self {
        let mut drawing = Self { width, height, paths: Default::default() };
        drawing.fill(Rectangle { left: 0, top: 0, width, height }, BACKGROUND);
        drawing
    }

    fn fill(&mut self, Rectangle { left, top, width, height }: Rectangle, colour: Colour) {
        let _ = write!(self.paths[usize::from(colour)], "M{left} {top}h{width}v{height}h-{width}z");
    }
}

impl Drawing {
    pub fn document(&self) -> String {
        let Self { width, height, .. } = self;
        let mut document = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" shape-rendering=\"crispEdges\">\n"
        );
        for (path, colour) in self.paths.iter().zip(PALETTE).filter(|(path, _)| !path.is_empty()) {
            let _ = writeln!(document, "<path fill=\"#{colour:06x}\" d=\"{path}\"/>");
        }
        document + "</svg>\n"
    }
}

/// An `<svg>` element for a web page. It takes the colour of the text around it and its size from the page's styles,
/// and a cell is one unit of its `viewBox`.
pub fn inline_svg(pattern: &Pattern) -> String {
    let pattern = pattern.normalized();
    let window = Window::fitting(pattern.bounds().unwrap_or(Cell::new(0, 0).into()), INLINE_SIDE, INLINE_SIDE);
    let blocks: Pattern =
        pattern.cells().iter().map(|cell| Cell::new(cell.x >> window.zoom, cell.y >> window.zoom)).collect();
    let path: String = blocks.cells().iter().map(|Cell { x, y }| format!("M{x} {y}h.9v.9h-.9z")).collect();
    let (width, height) = (window.columns, window.rows);
    format!(
        "<svg viewBox=\"-.05 -.05 {width} {height}\" aria-hidden=\"true\"><path fill=\"currentColor\" d=\"{path}\"/></svg>"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_inline_picture_has_a_square_for_each_cell_until_it_is_scaled_down() {
        let blinker = inline_svg(&Pattern::from_columns(&[1, 1, 1]).translated(-5, 9));
        assert!(blinker.contains(" 3 1\"") && blinker.contains("\"M0 0h.9v.9h-.9zM1 0h.9v.9h-.9zM2 0h.9v.9h-.9z\""));
        assert_eq!(inline_svg(&Pattern::from_columns(&[1; 1024])).matches('M').count(), 256);
    }
}
