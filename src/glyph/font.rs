//! Fonts: how digits become cells.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::font_file::{self, Glyphs, SIGNATURE, VERSION};
use super::{FontError, Number, quoted};
use crate::pattern::Pattern;

const BUILT_IN: [(&str, &str); 2] =
    [("angelini", include_str!("../../fonts/angelini.font")), ("fixed", include_str!("../../fonts/fixed.font"))];
const ALTERNATIVES: &str = include_str!("../../fonts/alternatives.font");

/// A glyph for each digit. The default is `angelini`.
///
/// It parses from the text of a font file, and prints as one. Two fonts are equal, and print alike, exactly when they
/// draw alike, so the text can identify a font in a checkpoint.
#[derive(Clone, Debug)]
pub struct Font {
    name: String,
    height: u32,
    /// One word a column, with the top row in bit 0.
    digits: [Vec<u32>; 10],
    /// The font's own glyphs for [`Font::with_glyphs`].
    alternatives: BTreeMap<String, Vec<u32>>,
}

impl Font {
    /// The most rows, and the most columns, that a glyph may have.
    pub const MAX_SIZE: u32 = u32::BITS;

    /// The names of the fonts that are compiled in.
    pub fn built_in_names() -> [&'static str; 2] {
        BUILT_IN.map(|(name, _)| name)
    }

    /// The compiled-in font with this name.
    pub fn built_in(name: &str) -> Option<Self> {
        let (name, text) = BUILT_IN.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(text.parse::<Self>().expect("the built-in fonts are well formed").named(name))
    }

    /// The same font under another name.
    pub fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// What to call it in a heading, such as `angelini` or `fixed with 4a, 7a`. It may be a user's text.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same font with the alternatives that these labels name, such as `1a` and `7a`: its own, or else Angelini's.
    pub fn with_glyphs(mut self, labels: &[impl AsRef<str>]) -> Result<Self, FontError> {
        if labels.is_empty() {
            return Ok(self);
        }
        let shared = font_file::parse(ALTERNATIVES)?;
        let mut known = if shared.height == self.height { shared.columns } else { BTreeMap::new() };
        known.extend(self.alternatives.clone());
        let mut chosen = BTreeMap::new();
        for label in labels.iter().map(|label| label.as_ref().trim()) {
            let Some((label, columns)) = known.get_key_value(&label.to_ascii_lowercase()) else {
                let known = known.keys().cloned().reduce(|all, label| all + ", " + &label);
                return Err(FontError::UnknownGlyph { label: quoted(label), known: known.unwrap_or("none".into()) });
            };
            let digit = usize::from(label.as_bytes()[0] - b'0');
            if let Some(other) = chosen.insert(digit, label.as_str()).filter(|other| other != label) {
                return Err(FontError::Conflict(quoted(other), quoted(label)));
            }
            self.digits[digit].clone_from(columns);
        }
        self.name = format!("{} with {}", self.name, chosen.into_values().collect::<Vec<_>>().join(", "));
        Ok(self)
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The columns of an ASCII digit, without the gap after it. Any other byte has none.
    #[inline]
    pub fn glyph(&self, digit: u8) -> &[u32] {
        self.digits.get(usize::from(digit.wrapping_sub(b'0'))).map_or(&[], Vec::as_slice)
    }

    /// Replaces the contents of `columns` with these ASCII digits, with one empty column between each two. See
    /// [`Pattern::from_columns`].
    #[inline]
    pub fn draw_into(&self, digits: &[u8], columns: &mut Vec<u32>) {
        columns.clear();
        for &digit in digits {
            match *self.glyph(digit) {
                // The usual width, as one store and not a call to copy memory.
                [left, middle, right] => columns.extend_from_slice(&[left, middle, right, 0]),
                ref glyph => columns.extend(glyph.iter().copied().chain([0])),
            }
        }
        columns.pop();
    }

    /// The cells of a number, whose first glyph has its top left corner at the origin.
    pub fn draw(&self, number: &Number) -> Pattern {
        let mut columns = Vec::new();
        self.draw_into(number.digits(), &mut columns);
        Pattern::from_columns(&columns)
    }
}

impl Default for Font {
    fn default() -> Self {
        Self::built_in("angelini").expect("angelini is built in")
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        (self.height, &self.digits) == (other.height, &other.digits)
    }
}

impl Eq for Font {}

impl FromStr for Font {
    type Err = FontError;

    fn from_str(text: &str) -> Result<Self, FontError> {
        let Glyphs { height, mut columns } = font_file::parse(text)?;
        let mut digits: [Vec<u32>; 10] = Default::default();
        for (digit, glyph) in ('0'..='9').zip(&mut digits) {
            *glyph = columns.remove(&digit.to_string()).ok_or(FontError::MissingDigit(digit))?;
        }
        Ok(Self { name: "custom".into(), height, digits, alternatives: columns })
    }
}

impl fmt::Display for Font {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{SIGNATURE} {VERSION}\n")?;
        let labels = (0..).zip(&self.digits).map(|(digit, glyph)| format!("{digit:<0$}", glyph.len()));
        writeln!(formatter, "{}", labels.collect::<Vec<_>>().join(" ").trim_end())?;
        for y in 0..self.height {
            let cell = |column: &u32| if column >> y & 1 == 1 { 'o' } else { '.' };
            let row = self.digits.each_ref().map(|glyph| glyph.iter().map(cell).collect::<String>());
            writeln!(formatter, "{}", row.join(" "))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn columns(font: &Font, digits: &str) -> Vec<u32> {
        let mut columns = vec![7];
        font.draw_into(digits.as_bytes(), &mut columns);
        columns
    }

    fn bars(rows: usize, width: usize) -> String {
        let row = format!("{} ", "o".repeat(width)).repeat(10) + "\n";
        format!("digitlife font 1\n0 1 2 3 4 5 6 7 8 9\n{}", row.repeat(rows))
    }

    #[test]
    fn digits_are_drawn_with_one_column_between() {
        assert_eq!(columns(&Font::default(), "017"), [31, 17, 31, 0, 31, 0, 1, 1, 31]);
        assert_eq!(columns(&Font::built_in("fixed").unwrap(), "14"), [0, 31, 0, 0, 7, 4, 31]);
    }

    #[test]
    fn alternatives_replace_their_digits() {
        let font = Font::default().with_glyphs(&["7A", "1a"]).unwrap();
        assert_eq!(columns(&font, "17"), [17, 31, 16, 0, 1, 5, 31]);
        assert_eq!(font.name(), "angelini with 1a, 7a");
        assert_eq!(Font::default().with_glyphs(&["1b", "4c", "7b"]), Ok(Font::default()));
        assert!(matches!(Font::default().with_glyphs(&["4a", "4b"]), Err(FontError::Conflict(..))));
        assert!(Font::default().with_glyphs(&["2a"]).unwrap_err().to_string().contains("1a, 1b, 4a"));

        let own: Font = (bars(1, 1) + "2wide\no.o\n").parse().unwrap();
        assert!(own.clone().with_glyphs(&["1a"]).is_err());
        assert_eq!(own.with_glyphs(&["2wide"]).unwrap().glyph(b'2'), [1, 0, 1]);
    }

    #[test]
    fn a_font_survives_printing_and_editors() {
        let text = Font::default().to_string();
        let (head, body) = text.split_once("\n\n").unwrap();
        for saved in [
            text.clone(),
            format!("\u{feff}{}", text.replace('\n', "  \r\n")),
            text.replace('\n', "\r"),
            text.replace(' ', "\t"),
            format!("{head}\n#####\n{}\n#####\n# The end", body.replace('o', "#")),
        ] {
            assert_eq!(saved.parse(), Ok(Font::default()), "{saved}");
        }
    }

    #[test]
    fn faults_are_named_with_their_line() {
        assert_eq!(bars(32, 32).parse::<Font>().unwrap().glyph(b'9'), [u32::MAX; 32]);
        let text = Font::default().to_string();
        for (text, message) in [
            (bars(33, 1), "line 35: the glyphs are higher"),
            (bars(1, 33), "line 3: the glyph 0 is wider"),
            (bars(0, 1), "line 2: nothing is drawn"),
            (bars(2, 1) + "1a\no", "line 5: these glyphs have 1 rows"),
            (String::new(), "a font starts with"),
            (text.replace("font 1", "font 2"), "version '2'"),
            (text.replace('9', "8"), "line 3: the glyph '8' is drawn twice"),
            (text.replace('9', "9a"), "no glyph for 9"),
            (text.replacen("o.o", "o o", 1), "line 4: the row has 11 glyphs"),
            (text.replacen("..o", ".o", 1), "line 5: the glyph 2 is 2 wide here and 3 above"),
            (text.replacen("..o", "..?", 1), "line 5: 'o.o o ..?"),
        ] {
            let error = text.parse::<Font>().unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}
