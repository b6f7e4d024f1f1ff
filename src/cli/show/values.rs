//! The values of the options of `show`.

use std::num::NonZeroU64;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, ensure};
use clap::ValueEnum;
use digitlife::engine::HashLife;
use digitlife::glyph::{parse_bound, split_range};
use digitlife::pattern::{self, Bounds};
use digitlife::render::picture::{Framing, Style};

use crate::cli::failure::bad_input;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[value(alias = "txt")]
    Text,
    #[value(alias = "jsonl", alias = "ndjson")]
    Json,
    Csv,
    Rle,
    Cells,
    Mc,
    Png,
    Svg,
    Gif,
}

impl Format {
    /// The format that a file's extension names. Without an extension it is text.
    pub fn for_path(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some((path, extension)) = path.zip(path.and_then(Path::extension)) else { return Ok(Self::Text) };
        Self::from_str(&extension.to_string_lossy(), true).map_err(|_| {
            bad_input(format!(
                "-o {path:?}: cannot write {extension:?}; use txt, json, csv, rle, cells, mc, png, svg or gif"
            ))
        })
    }

    pub fn pattern_format(self) -> Option<pattern::Format> {
        pattern::Format::from_extension(self.to_possible_value()?.get_name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Colour {
    Plain,
    Age,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generations {
    One(u64),
    Between(u64, u64),
    /// Until the pattern settles.
    From(u64),
}

impl Generations {
    pub fn is_span(self) -> bool {
        !matches!(self, Self::One(_))
    }
}

impl FromStr for Generations {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let generation = |text: &str| {
            let generation = parse_bound(text)?;
            ensure!(generation <= HashLife::MAX_GENERATION, "'{text}' is above the limit of 4e18");
            Ok(generation)
        };
        let Some((first, last)) = split_range(text) else { return Ok(Self::One(generation(text)?)) };
        let first = if first.is_empty() { 0 } else { generation(first)? };
        if last.is_empty() {
            return Ok(Self::From(first));
        }
        let last = generation(last)?;
        ensure!(first <= last, "'{text}' ends before it starts");
        Ok(Self::Between(first, last))
    }
}

pub fn parse_step(text: &str) -> anyhow::Result<NonZeroU64> {
    NonZeroU64::new(parse_bound(text)?).context("'0' is no step; the least is 1")
}

pub fn parse_size(text: &str) -> anyhow::Result<(u32, u32)> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (2..=Style::MAX_SIDE).contains(side));
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    side(width)
        .zip(side(height))
        .with_context(|| format!("write it like 800x600, with each from 2 to {}", Style::MAX_SIDE))
}

pub fn parse_frame(text: &str) -> anyhow::Result<Framing> {
    let parts: Vec<&str> = text.split(',').map(str::trim).collect();
    match parts[..] {
        [name] if name.eq_ignore_ascii_case("action") => Ok(Framing::Action),
        [name] if name.eq_ignore_ascii_case("all") => Ok(Framing::All),
        [left, top, width, height] => {
            let ((left, right), (top, bottom)) = (stretch(left, width)?, stretch(top, height)?);
            Ok(Framing::Area(Bounds { left, top, right, bottom }))
        }
        _ => anyhow::bail!("write action, all, or LEFT,TOP,WIDTH,HEIGHT such as -20,-20,80,60"),
    }
}

/// The first and the last of `length` columns or rows from `start`.
fn stretch(start: &str, length: &str) -> anyhow::Result<(i64, i64)> {
    let distance = i128::from(parse_bound(start.strip_prefix('-').unwrap_or(start))?);
    let first = if start.starts_with('-') { -distance } else { distance };
    let last = first + i128::from(parse_bound(length)?) - 1;
    ensure!(first <= last, "the width and the height must be 1 or more");
    ensure!(first >= -1 << 62 && last < 1 << 62, "it reaches more than 2^62 cells from the origin, which is the limit");
    Ok((first as i64, last as i64))
}
