//! The symmetries of a font, and the numbers that have them.

use serde::{Deserialize, Serialize};

use super::digits::Digits;
use crate::glyph::Font;

/// A way to lay a drawn number on itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Symmetry {
    /// Every number has this one.
    Identity,
    TopToBottom,
    LeftToRight,
    HalfTurn,
}

impl Symmetry {
    pub const ALL: [Self; 4] = [Self::Identity, Self::TopToBottom, Self::LeftToRight, Self::HalfTurn];
}

/// What a symmetry does to the digits of one font.
pub(super) struct Mirror {
    reverses: bool,
    images: [Option<u8>; 10],
    /// The digits whose image is a digit.
    paired: Vec<u8>,
    /// The digits that are their own image.
    fixed: Vec<u8>,
}

impl Mirror {
    pub fn new(symmetry: Symmetry, font: &Font) -> Self {
        let reverses = matches!(symmetry, Symmetry::LeftToRight | Symmetry::HalfTurn);
        let upends = matches!(symmetry, Symmetry::TopToBottom | Symmetry::HalfTurn);
        let image_of = |digit: u8| {
            let upend = |&column: &u32| column.reverse_bits() >> (u32::BITS - font.height());
            let mut columns = font.glyph(digit).to_vec();
            if upends {
                columns = columns.iter().map(upend).collect();
            }
            if reverses {
                columns.reverse();
            }
            [digit].into_iter().chain(b'0'..=b'9').find(|&other| font.glyph(other) == columns)
        };
        Self {
            reverses,
            images: std::array::from_fn(|digit| image_of(b'0' + digit as u8)),
            paired: (b'0'..=b'9').filter(|&digit| image_of(digit).is_some()).collect(),
            fixed: (b'0'..=b'9').filter(|&digit| image_of(digit) == Some(digit)).collect(),
        }
    }

    /// The image of `digits`, with `stand_in` for each digit that has none.
    pub fn reflect(&self, digits: &[u8], mut stand_in: impl FnMut() -> u8) -> Digits {
        let image = |digit: &u8| self.images[usize::from(digit - b'0')].unwrap_or_else(&mut stand_in);
        if self.reverses { digits.iter().rev().map(image).collect() } else { digits.iter().map(image).collect() }
    }

    /// How many digits of a symmetric string are chosen from `paired`, and how many then from `fixed`.
    fn choices(&self, length: usize) -> (usize, usize) {
        if self.reverses { (length / 2, length % 2) } else { (0, length) }
    }

    /// How many symmetric strings there are of this length, which is at most 19.
    pub fn count(&self, length: usize) -> u64 {
        let (paired, fixed) = self.choices(length);
        (self.paired.len() as u64).pow(paired as u32) * (self.fixed.len() as u64).pow(fixed as u32)
    }

    /// The symmetric string of this length at `index`, which is below their count.
    pub fn of_length(&self, length: usize, mut index: u64) -> Digits {
        let (paired, fixed) = self.choices(length);
        let mut chosen = [0; Digits::MOST];
        for place in (0..paired + fixed).rev() {
            let alphabet = if place < paired { &self.paired } else { &self.fixed };
            chosen[place] = alphabet[(index % alphabet.len() as u64) as usize];
            index /= alphabet.len() as u64;
        }
        chosen[..paired + fixed].iter().chain(&*self.reflect(&chosen[..paired], || b'0')).copied().collect()
    }

    /// The symmetric strings of up to `longest` digits, in order and with leading zeros: the one at `index`.
    pub fn nth(&self, mut index: u64, longest: usize) -> Option<Digits> {
        for length in 1..=longest {
            match index.checked_sub(self.count(length)) {
                Some(rest) => index = rest,
                None => return Some(self.of_length(length, index)),
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(symmetry: Symmetry, longest: usize) -> String {
        let mirror = Mirror::new(symmetry, &Font::default());
        (0..).map_while(|index| mirror.nth(index, longest)).map(String::from).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn symmetric_strings_come_in_order() {
        assert_eq!(listed(Symmetry::Identity, 1), "0 1 2 3 4 5 6 7 8 9");
        assert_eq!(listed(Symmetry::TopToBottom, 2), "0 1 3 8 00 01 03 08 10 11 13 18 30 31 33 38 80 81 83 88");
        assert_eq!(listed(Symmetry::LeftToRight, 2), "0 1 8 00 11 25 52 88");
        assert_eq!(listed(Symmetry::HalfTurn, 2), "0 1 2 5 8 00 11 22 55 69 88 96");
        assert!(listed(Symmetry::HalfTurn, 3).ends_with("888 906 916 926 956 986"));
    }
}
