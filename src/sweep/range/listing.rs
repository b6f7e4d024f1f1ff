//! From the rows of a batch or a part to the rows that the user asked for.
//!
//! A row is one line, and its first run of digits is its number. Threads write rows in their final layout, apart from
//! those of [`Query::Dying`], which are `number,lifespan` and so can take any layout later. What depends on earlier
//! rows is done here, in order: keeping records, counting terms, and ending a list.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::{Checked, Filter, Progress, Query, parts};
use crate::fate::{Fate, Outcome};
use crate::sweep::rows;

/// How an outcome is written as a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// Columns for people, with the objects' names.
    Text,
    /// See [`rows::push_csv`].
    Csv,
    /// See [`rows::push_json`].
    Json,
    /// The number alone.
    Numbers,
}

impl Layout {
    /// The `--format` with which `sweep` has this layout.
    pub fn format(self) -> &'static str {
        ["text", "csv", "json", "bfile"][self as usize]
    }

    #[inline]
    pub(super) fn push(self, text: &mut Vec<u8>, digits: &[u8], outcome: &Outcome) {
        match self {
            Self::Text => push_text(text, digits, outcome).expect("memory takes every write"),
            Self::Csv => rows::push_csv(text, digits, outcome),
            Self::Json => rows::push_json(text, digits, outcome),
            Self::Numbers => text.extend(digits.iter().chain(b"\n")),
        }
    }
}

fn push_text(text: &mut Vec<u8>, digits: &[u8], outcome: &Outcome) -> io::Result<()> {
    write!(text, "{:<10} {}", String::from_utf8_lossy(digits), outcome.fate)?;
    if let (Some(lifespan), Some(period), Some(cells)) = (outcome.lifespan, outcome.period, outcome.population) {
        write!(text, ", lifespan {lifespan}")?;
        if outcome.fate != Fate::Dies {
            write!(text, ", period {period}, population {cells}")?;
        }
    }
    for (index, (object, count)) in outcome.census.counts().iter().enumerate() {
        write!(text, "{} {count} {object}", if index == 0 { ":" } else { "," })?;
        if object.name().is_some() {
            write!(text, " ({})", object.code())?;
        }
    }
    if outcome.note.is_empty() { writeln!(text) } else { writeln!(text, "; {}", outcome.note) }
}

/// What the rows of an output are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// There are none.
    None,
    /// Those of a part, for [`Parts`](super::Parts) to read.
    Part,
    /// Outcomes in this layout, which for [`Query::Rows`] must be the query's own.
    Rows(Layout),
    /// The terms of an OEIS b-file, which ends before the first undecided number.
    BFile,
}

/// How the rows of a search are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    /// What they are.
    pub form: Form,
    /// End the search after this many rows, which is at least one.
    pub first: Option<u64>,
}

impl Listing {
    /// No rows.
    pub const NONE: Self = Self { form: Form::None, first: None };

    /// Writes what goes before the rows.
    pub fn write_heading(self, output: &mut Checked<impl Write + ?Sized>) -> io::Result<()> {
        match self.form {
            Form::Part => output.write_title(parts::KIND),
            Form::Rows(Layout::Csv) => output.write_all(rows::CSV_HEADER.as_bytes()),
            _ => Ok(()),
        }
    }

    /// The output for the next rows, whose findings `progress` already holds.
    pub(super) fn render<'a>(self, query: &Query, rows: &'a [u8], progress: &mut Progress) -> Cow<'a, [u8]> {
        let only_records = matches!(query, Query::Rows(Filter { records: Some(_), .. }, _));
        match (self.form, query) {
            (Form::None, _) => return Cow::Borrowed(&[]),
            (Form::Part, _) | (Form::Rows(_), Query::Rows(..)) if !only_records && self.first.is_none() => {
                return Cow::Borrowed(rows);
            }
            _ => {}
        }

        let (mut text, end) = (Vec::new(), self.end(progress));
        for row in rows.split_inclusive(|&byte| byte == b'\n') {
            let number = leading_number(row);
            if end.is_some_and(|end| end <= number) {
                break;
            }
            if only_records && !progress.findings.record_rows.holders().iter().any(|record| record.number == number) {
                continue;
            }
            progress.rows += 1;
            self.push(&mut text, query, row, progress.rows);
            if Some(progress.rows) == self.first {
                progress.end_after(number);
                break;
            }
        }
        Cow::Owned(text)
    }

    fn push(self, text: &mut Vec<u8>, query: &Query, row: &[u8], term: u64) {
        let digits = digit_runs(row).next().unwrap_or_default();
        match (self.form, query) {
            (Form::BFile, _) => {
                rows::push_integer(text, term);
                text.push(b' ');
                Layout::Numbers.push(text, digits, &Outcome::default());
            }
            (Form::Rows(layout), Query::Dying) => {
                let (lifespan, period, population) = (digit_runs(row).nth(1).map(leading_number), Some(1), Some(0));
                let outcome = Outcome { fate: Fate::Dies, lifespan, period, population, ..Outcome::default() };
                layout.push(text, digits, &outcome);
            }
            _ => text.extend_from_slice(row),
        }
    }

    /// The undecided number that a b-file cannot pass.
    fn end(self, progress: &Progress) -> Option<u64> {
        let first = progress.findings.summary.undecided.numbers().first();
        first.filter(|_| self.form == Form::BFile).map(|noted| noted.number)
    }

    /// Ends a b-file at an undecided number, once the rows of all numbers in the findings have been rendered.
    pub(super) fn end_if_undecided(self, progress: &mut Progress) {
        if let Some(end) = self.end(progress) {
            progress.end_after(end);
        }
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.form {
            Form::None => formatter.write_str("a table"),
            Form::Part => formatter.write_str("a part"),
            Form::Rows(Layout::Numbers) => formatter.write_str("a list"),
            Form::Rows(layout) => write!(formatter, "{} rows", layout.format()),
            Form::BFile => formatter.write_str("a b-file"),
        }?;
        self.first.map_or(Ok(()), |first| write!(formatter, " of the first {first}"))
    }
}

fn digit_runs(row: &[u8]) -> impl Iterator<Item = &[u8]> {
    row.split(|byte| !byte.is_ascii_digit()).filter(|run| !run.is_empty())
}

/// The number of a row.
pub(super) fn leading_number(row: &[u8]) -> u64 {
    let digits = digit_runs(row).next().unwrap_or_default();
    digits.iter().fold(0u64, |number, digit| number.saturating_mul(10).saturating_add(u64::from(digit - b'0')))
}
