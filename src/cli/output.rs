//! Where results go, and in what format.
//!
//! A command names its formats in the type of its options, and calls [`Sink::finish`] once all is written:
//!
//! ```text
//! #[command(flatten)]
//! output: OutputOptions<{ TEXT | CSV | JSON | BFILE }>,
//! ```

pub mod interrupt;
mod sink;

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
pub use sink::{Sink, regular_file};

use super::failure::bad_input;

pub const TEXT: u8 = Format::Text.bit();
pub const CSV: u8 = Format::Csv.bit();
pub const JSON: u8 = Format::Json.bit();
pub const BFILE: u8 = Format::Bfile.bit();
pub const HTML: u8 = Format::Html.bit();

/// Extensions that promise something that no [`Format`] is. Any other unknown one gets the command's first format.
const FOREIGN_EXTENSIONS: [&str; 14] =
    ["xlsx", "xls", "ods", "tsv", "xml", "pdf", "gz", "zip", "png", "svg", "gif", "rle", "mc", "cells"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
    Bfile,
    Html,
}

impl Format {
    const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// The formats whose bits are set.
    fn among(formats: u8) -> impl Iterator<Item = Self> {
        Self::value_variants().iter().copied().filter(move |format| formats & format.bit() != 0)
    }

    fn name(self) -> &'static str {
        ["text", "csv", "json", "bfile", "html"][self as usize]
    }

    fn parser(formats: u8) -> impl TypedValueParser<Value = Self> {
        PossibleValuesParser::new(Self::among(formats).map(Self::name)).try_map(|name| Self::from_str(&name, true))
    }
}

// `--format` and `-o`, for a command that has the formats whose bits are set. The first of them is the default.
#[derive(clap::Args, Clone)]
pub struct OutputOptions<const FORMATS: u8> {
    /// The format; json is one object a line
    #[arg(long, value_parser = Format::parser(FORMATS), ignore_case = true, help_heading = "Output")]
    format: Option<Format>,

    /// Write to this file, whose extension picks the format. It is replaced only once the new one is whole
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
}

impl<const FORMATS: u8> OutputOptions<FORMATS> {
    /// The format asked for; or else the one that the file's name implies; or else the command's first.
    pub fn format(&self) -> anyhow::Result<Format> {
        let default = Format::among(FORMATS).next().unwrap_or(Format::Text);
        let (None, Some(path)) = (self.format, self.path()) else { return Ok(self.format.unwrap_or(default)) };
        let Some(promised) = promised_format(path) else { return Ok(default) };
        Format::among(FORMATS).find(|format| format.name() == promised).ok_or_else(|| {
            let known = Format::among(FORMATS).map(Format::name).collect::<Vec<_>>().join(", ");
            bad_input(format!("-o {path:?}: this command cannot write {promised}; its formats are {known}"))
        })
    }

    /// The file asked for, if any.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    /// Refuses to write over the file that was given after `option`.
    pub fn protect(&self, option: &str, input: &Path) -> anyhow::Result<()> {
        let real = |path| regular_file(path)?.canonicalize().ok();
        match self.path() {
            Some(output) if real(output).is_some_and(|output| Some(output) == real(input)) => {
                Err(bad_input(format!("-o {output:?} would replace the file of {option}; choose another name")))
            }
            _ => Ok(()),
        }
    }

    /// The file, or standard output. Open it before the work, so that a bad path is refused at once.
    pub fn open(&self) -> anyhow::Result<Sink> {
        self.path().map_or_else(|| Ok(Sink::stdout()), Sink::create)
    }
}

/// The name of the format that a reader would expect of a file with this name, if any. It need not be one of ours.
pub fn promised_format(path: &Path) -> Option<&'static str> {
    match path.extension()?.to_string_lossy().to_ascii_lowercase().as_str() {
        "csv" => Some(Format::Csv.name()),
        "json" | "jsonl" | "ndjson" => Some(Format::Json.name()),
        "html" | "htm" => Some(Format::Html.name()),
        "txt" if is_named_as_bfile(path) => Some(Format::Bfile.name()),
        other => FOREIGN_EXTENSIONS.into_iter().find(|&foreign| foreign == other),
    }
}

/// Whether the name is like `b126803.txt`, as the OEIS requires.
fn is_named_as_bfile(path: &Path) -> bool {
    let number = path.file_stem().and_then(|stem| stem.to_str()?.strip_prefix('b'));
    number.is_some_and(|number| number.len() == 6 && number.bytes().all(|byte| byte.is_ascii_digit()))
}
