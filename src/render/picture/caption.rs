//! The line under the cells, lettered in the digits that the numbers are drawn in.

use std::sync::LazyLock;

use super::palette::{Colour, FIGURE, FOOTER, LABEL};
use super::surface::{Rectangle, Surface};
use crate::glyph::Font;

pub(super) const CAPTION_HEIGHT: u32 = 26;

/// The pixels across a cell of a letter.
const DOT: u32 = 2;

/// The pixels at each end of the line, and between its parts.
pub(super) const PADDING: u32 = 10;

static DIGITS: LazyLock<Font> = LazyLock::new(|| Font::built_in("fixed").unwrap_or_default());

/// The columns of a character, with the top row in bit 0. Only the letters of the labels are there.
fn glyph(character: u8) -> &'static [u32] {
    match character {
        b'0'..=b'9' => DIGITS.glyph(character),
        b'-' => &[0b00100, 0b00100],
        b'E' => &[0b11111, 0b10101, 0b10001],
        b'G' => &[0b01110, 0b10001, 0b10101, 0b11101],
        b'N' => &[0b11111, 0b00010, 0b00100, 0b11111],
        b'O' => &[0b01110, 0b10001, 0b10001, 0b01110],
        b'P' => &[0b11111, 0b00101, 0b00111],
        _ => &[0],
    }
}

pub(super) fn text_width(text: &str) -> u32 {
    text.bytes().map(|character| (glyph(character).len() as u32 + 1) * DOT).sum()
}

/// Writes `text` from this corner, and gives the place where it ends.
pub(super) fn write(surface: &mut impl Surface, text: &str, mut left: u32, top: u32, colour: Colour) -> u32 {
    for column in text.bytes().flat_map(|character| glyph(character).iter().chain(&[0])) {
        for row in (0..5).filter(|row| column >> row & 1 == 1) {
            surface.fill(Rectangle { left, top: top + row * DOT, width: DOT, height: DOT }, colour);
        }
        left += DOT;
    }
    left
}

/// The generation and the population, each in a place that is wide enough for its highest value, and a title.
pub(super) struct Caption {
    title: String,
    generation_width: u32,
    population_width: u32,
}

impl Caption {
    pub fn new(title: &str, last_generation: u64, highest_population: u128) -> Self {
        Self {
            title: title.to_owned(),
            generation_width: text_width(&format!("GEN {last_generation}")),
            population_width: text_width(&format!("POP {highest_population}")),
        }
    }

    /// The width without the title.
    pub fn least_width(&self) -> u32 {
        self.generation_width + self.population_width + 3 * PADDING
    }

    pub fn draw(&self, surface: &mut impl Surface, area: Rectangle, generation: u64, population: u128) {
        surface.fill(area, FOOTER);
        let (left, top) = (area.left + PADDING, area.top + (CAPTION_HEIGHT - 5 * DOT) / 2);
        let end = write(surface, "GEN ", left, top, LABEL);
        write(surface, &generation.to_string(), end, top, FIGURE);
        let end = write(surface, "POP ", left + self.generation_width + PADDING, top, LABEL);
        write(surface, &population.to_string(), end, top, FIGURE);
        if let Some(room) = area.width.checked_sub(self.least_width() + PADDING + text_width(&self.title)) {
            write(surface, &self.title, area.left + self.least_width() + room, top, LABEL);
        }
    }
}
