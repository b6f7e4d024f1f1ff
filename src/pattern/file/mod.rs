//! Pattern files. A file's format is told by its content, never by its name.

mod error;
mod life;
pub mod limits;
mod macrocell;
mod macrocell_text;
mod plaintext;
mod rle;
pub(super) mod text;

use std::io::Read;

pub use error::FileError;
pub use macrocell::{Macrocell, Node};

use super::text::tidy;
use super::{Cell, Pattern, Rule, Topology};

/// The live cells of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// Listed one by one.
    Cells(Pattern),
    /// As a quadtree, which may hold more cells than memory could list. Its rule is always on the plane.
    Tree(Macrocell),
}

impl Content {
    /// The cells one by one. A tree beyond [`limits::CELLS`] is refused at once.
    pub fn into_pattern(self) -> Result<Pattern, FileError> {
        match self {
            Self::Cells(pattern) => Ok(pattern),
            Self::Tree(tree) => tree.to_pattern(),
        }
    }
}

/// A pattern with the rule to run it under. On a bounded board, the cells are where Golly would put them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PatternFile {
    /// The live cells.
    pub content: Content,
    /// The rule that was asked for, or else the file's own, or else Life.
    pub rule: Rule,
}

impl PatternFile {
    /// Reads RLE, plaintext, Life 1.05, Life 1.06, a macrocell or an apgcode, gzipped or not. `rule` overrides the
    /// file's own, which is then not looked at.
    pub fn read(reader: impl Read, rule: Option<Rule>) -> Result<Self, FileError> {
        Self::parse(&text::read(reader)?, rule)
    }

    /// As [`PatternFile::read`], from text.
    pub fn parse(text: &str, rule: Option<Rule>) -> Result<Self, FileError> {
        let text = &*tidy(text);
        let lines = text::filled_lines(text);
        let first = lines.clone().next().ok_or(FileError::NotAPattern("there is no pattern: it is empty"))?;
        let starts_with = |mark: &str| first.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark));
        let mut data = lines.clone().filter(|line| !line.starts_with('#'));
        let first_data = data.clone().next();
        if starts_with("[M2]") {
            macrocell_text::read(text, rule)
        } else if starts_with("#MCell") {
            Err(FileError::NotAPattern("the MCell format is not supported; save the pattern as RLE"))
        } else if let Some(header) = rle::find_header(text) {
            rle::read(text, Some(header), rule)
        } else if starts_with("#Life 1.06") || first_data.is_some_and(life::is_position) {
            life::read_106(text, rule)
        } else if starts_with("#Life 1.05") || lines.clone().any(life::is_block_start) {
            life::read_105(text, rule)
        } else if let Some(first_data) = first_data {
            if Pattern::looks_like_apgcode(first_data) {
                if let Some(extra) = data.nth(1) {
                    return Err(FileError::expected(text, extra, "nothing after the apgcode"));
                }
                Self::centred(&Pattern::from_apgcode(first_data)?, rule)
            } else if plaintext::recognises(data) {
                plaintext::read(text, rule)
            } else {
                rle::read(text, None, rule)
            }
        } else {
            Err(FileError::NotAPattern("there is no pattern: every line starts with #, which marks a comment"))
        }
    }

    /// A pattern that has no position of its own, under `rule` or Life: on a board it goes in the middle.
    pub fn centred(pattern: &Pattern, rule: Option<Rule>) -> Result<Self, FileError> {
        let rule = rule.unwrap_or(Rule::LIFE);
        Ok(Self { content: Content::Cells(rule.topology().centre(pattern)?), rule })
    }

    /// Cells at the coordinates that their file gave them.
    fn positioned(pattern: Pattern, rule: Rule) -> Result<Self, FileError> {
        let pattern = if rule.topology() == Topology::Plane { pattern } else { rule.topology().fit(&pattern)? };
        Ok(Self { content: Content::Cells(pattern), rule })
    }
}

/// The rule that was asked for, or else the one that the file states, or else Life.
fn choose_rule(asked: Option<Rule>, stated: Option<&str>) -> Result<Rule, FileError> {
    match (asked, stated) {
        (None, Some(stated)) => Ok(stated.trim().parse()?),
        _ => Ok(asked.unwrap_or(Rule::LIFE)),
    }
}

/// The cell at (x, y), if that is within the limit.
fn cell_at(x: i64, y: i64) -> Result<Cell, FileError> {
    let is_near = |coordinate: i64| (-limits::COORDINATE..=limits::COORDINATE).contains(&coordinate);
    if is_near(x) && is_near(y) { Ok(Cell::new(x, y)) } else { Err(FileError::TooFar) }
}

/// An empty list with room for `count` cells, if that is within the limit.
fn room_for(count: u64) -> Result<Vec<Cell>, FileError> {
    if count <= limits::CELLS { Ok(Vec::with_capacity(count as usize)) } else { Err(FileError::TooManyCells) }
}

/// A format that patterns are written in. Golly opens all three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Run-length encoding, `.rle`, which keeps the rule and the position.
    Rle,
    /// A character for each cell, `.cells`. The position is lost, and the rule stands only in a comment.
    Plaintext,
    /// A quadtree, `.mc`, which keeps the rule and the position.
    Macrocell,
}

impl Format {
    /// The format that a file name's extension stands for, given without its dot.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "rle" => Some(Self::Rle),
            "cells" => Some(Self::Plaintext),
            "mc" => Some(Self::Macrocell),
            _ => None,
        }
    }

    /// The text of a file that holds `pattern`. The comment may be empty, or have several lines.
    pub fn write(self, pattern: &Pattern, rule: Rule, comment: &str) -> Result<String, FileError> {
        match self {
            Self::Rle => Ok(pattern.to_rle(rule, comment)),
            Self::Plaintext => plaintext::write(pattern, rule, comment),
            Self::Macrocell => Ok(Macrocell::from_pattern(pattern)?.to_text(rule, comment)),
        }
    }
}
