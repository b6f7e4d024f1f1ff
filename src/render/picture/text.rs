//! Cells as characters.

use crate::engine::{Universe, Window};
use crate::pattern::Bounds;

/// How blocks are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lettering {
    /// One to a character: `o` if any cell lives, and otherwise `.`.
    Plain,
    /// Two to a character, one above the other, which makes them square in a terminal.
    HalfBlocks,
    /// Two by four to a character, as Braille dots.
    Braille,
}

impl Lettering {
    /// The blocks across and down a character.
    fn blocks(self) -> (usize, usize) {
        match self {
            Self::Plain => (1, 1),
            Self::HalfBlocks => (1, 2),
            Self::Braille => (2, 4),
        }
    }

    /// The closest view of `area` that fits in this many characters across and down.
    pub fn window(self, area: Bounds, columns: usize, lines: usize) -> Window {
        let (across, down) = self.blocks();
        Window::fitting(area, columns.saturating_mul(across), lines.saturating_mul(down))
    }

    /// The character whose occupied blocks, in reading order, are the bits of `occupied`.
    fn character(self, occupied: usize) -> char {
        match self {
            Self::Plain => ['.', 'o'][occupied],
            Self::HalfBlocks => [' ', '▀', '▄', '█'][occupied],
            Self::Braille if occupied == 0 => ' ',
            Self::Braille => {
                let dots = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];
                let code = (0..8).filter(|bit| occupied >> bit & 1 == 1).fold(0x2800, |code, bit| code | dots[bit]);
                char::from_u32(code).unwrap_or(' ')
            }
        }
    }
}

/// The lines that show `window`, each with its line end.
pub fn text(universe: &Universe, window: Window, lettering: Lettering) -> String {
    let (densities, (across, down)) = (universe.densities(window), lettering.blocks());
    let is_occupied =
        |x: usize, y: usize| x < window.columns && y < window.rows && densities[y * window.columns + x] > 0.0;
    let mut text = String::new();
    for top in (0..window.rows).step_by(down) {
        for left in (0..window.columns).step_by(across) {
            let bits = (0..across * down).filter(|bit| is_occupied(left + bit % across, top + bit / across));
            text.push(lettering.character(bits.map(|bit| 1 << bit).sum()));
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Backend;
    use crate::pattern::{Pattern, Rule};

    #[test]
    fn a_glider_in_each_lettering() {
        let glider = Pattern::from_columns(&[0b100, 0b101, 0b110]);
        let universe = Universe::new(&glider, Rule::LIFE, Backend::default()).unwrap();
        let written =
            |lettering: Lettering| text(&universe, lettering.window(glider.bounds().unwrap(), 9, 9), lettering);
        assert_eq!(written(Lettering::Plain), ".o.\n..o\nooo\n");
        assert_eq!(written(Lettering::HalfBlocks), " ▀▄\n▀▀▀\n");
        assert_eq!(written(Lettering::Braille), "⠬⠆\n");
    }
}
