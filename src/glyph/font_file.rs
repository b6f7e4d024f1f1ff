//! The font file: a version line, then blocks of glyphs drawn side by side under their labels.

use std::collections::BTreeMap;

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{alphanumeric1, digit1, one_of, space1};
use nom::combinator::{all_consuming, value, verify};
use nom::multi::{many1, separated_list1};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::{Font, quoted};
use crate::pattern::text::tidy;

/// The first line of a font file, less its version.
pub(super) const SIGNATURE: &str = "digitlife font";
pub(super) const VERSION: &str = "1";

/// Why a font cannot be had. Values are quoted, and shortened if long.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FontError {
    /// The version line is missing.
    #[error("a font starts with the line '{SIGNATURE} {VERSION}'")]
    NoVersion,
    /// The file is of this version, which is unknown.
    #[error("the font is of version {0}, and this digitlife reads version {VERSION}")]
    UnknownVersion(String),
    /// A line is wrong.
    #[error("line {line}: {reason}")]
    Line {
        /// The line, counting from 1.
        line: usize,
        /// What is wrong with it.
        reason: String,
    },
    /// This digit is not drawn.
    #[error("the font has no glyph for {0}")]
    MissingDigit(char),
    /// No alternative of the font's height has this label.
    #[error("there is no glyph {label} for this font; it has {known}")]
    UnknownGlyph {
        /// The label asked for.
        label: String,
        /// The labels that there are.
        known: String,
    },
    /// Two alternatives were chosen for one digit.
    #[error("the glyphs {0} and {1} are for the same digit; choose one")]
    Conflict(String, String),
}

/// Glyphs of one height by label: `4` for a digit, `4a` for an alternative.
pub(super) struct Glyphs {
    pub height: u32,
    pub columns: BTreeMap<String, Vec<u32>>,
}

/// A line of labels, and the glyphs under them so far.
struct Block<'a> {
    line: usize,
    glyphs: Vec<(&'a str, Vec<u32>)>,
    height: u32,
}

fn version(line: &str) -> IResult<&str, &str> {
    all_consuming(preceded((tag_no_case("digitlife"), space1, tag_no_case("font"), space1), digit1)).parse(line)
}

fn labels(line: &str) -> IResult<&str, Vec<&str>> {
    let label = verify(alphanumeric1, |label: &str| label.rfind(|c: char| c.is_ascii_digit()) == Some(0));
    all_consuming(separated_list1(space1, label)).parse(line)
}

fn row(line: &str) -> IResult<&str, Vec<Vec<bool>>> {
    let cell = alt((value(true, one_of("oO*#xX")), value(false, one_of("."))));
    all_consuming(separated_list1(space1, many1(cell))).parse(line)
}

impl Block<'_> {
    fn add_row(&mut self, row: &[Vec<bool>]) -> Result<(), String> {
        if row.len() != self.glyphs.len() {
            let (found, expected, line) = (row.len(), self.glyphs.len(), self.line);
            return Err(format!(
                "the row has {found} glyphs, and line {line} labels {expected}; draw a dead cell as '.', not as a space"
            ));
        }
        if self.height == Font::MAX_SIZE {
            return Err(format!("the glyphs are higher than the limit of {} rows", Font::MAX_SIZE));
        }
        for ((label, columns), cells) in self.glyphs.iter_mut().zip(row) {
            if cells.len() > Font::MAX_SIZE as usize {
                return Err(format!("the glyph {label} is wider than the limit of {} columns", Font::MAX_SIZE));
            } else if self.height == 0 {
                columns.resize(cells.len(), 0);
            } else if cells.len() != columns.len() {
                return Err(format!("the glyph {label} is {} wide here and {} above", cells.len(), columns.len()));
            }
            columns.iter_mut().zip(cells).for_each(|(column, &alive)| *column |= u32::from(alive) << self.height);
        }
        self.height += 1;
        Ok(())
    }
}

pub(super) fn parse(text: &str) -> Result<Glyphs, FontError> {
    let text = tidy(text).replace('\u{a0}', " ");
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    match lines.find(|(_, line)| !line.starts_with('#')).map(|(_, line)| version(line)) {
        Some(Ok((_, VERSION))) => {}
        Some(Ok((_, other))) => return Err(FontError::UnknownVersion(quoted(other))),
        _ => return Err(FontError::NoVersion),
    }

    let mut blocks: Vec<Block> = Vec::new();
    for (line, text) in lines {
        let refuse = |reason| FontError::Line { line, reason };
        // `#` is both a live cell and the start of a comment. A line that fits the block above is a row.
        let is_comment = |block: &Block, row: &[_]| text.starts_with('#') && row.len() != block.glyphs.len();
        if let Ok((_, labels)) = labels(text) {
            let glyphs = labels.into_iter().map(|label| (label, Vec::new())).collect();
            blocks.push(Block { line, glyphs, height: 0 });
        } else if let (Some(block), Ok((_, row))) = (blocks.last_mut(), row(text)) {
            if !is_comment(block, &row) || row.len() > 1 {
                block.add_row(&row).map_err(refuse)?;
            }
        } else if !text.starts_with('#') {
            let expected = if blocks.is_empty() { "" } else { ", or a row of 'o' and '.'" };
            return Err(refuse(format!("{} is not a line of labels such as '0 1 2'{expected}", quoted(text))));
        }
    }
    collect(blocks)
}

fn collect(blocks: Vec<Block>) -> Result<Glyphs, FontError> {
    let height = blocks.first().map_or(0, |block| block.height);
    let mut columns = BTreeMap::new();
    for block in blocks {
        let refuse = |reason| Err(FontError::Line { line: block.line, reason });
        if block.height == 0 {
            return refuse("nothing is drawn under these labels".into());
        } else if block.height != height {
            return refuse(format!("these glyphs have {} rows, and the first have {height}", block.height));
        }
        for (label, glyph) in block.glyphs {
            if columns.insert(label.to_ascii_lowercase(), glyph).is_some() {
                return refuse(format!("the glyph {} is drawn twice", quoted(label)));
            }
        }
    }
    Ok(Glyphs { height, columns })
}
