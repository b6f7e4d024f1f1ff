//! The column of numbers in a CSV file.

use std::io::Read;

use csv::{ByteRecord, ReaderBuilder};

use super::lines::{Lines, is_comment};
use super::{ListError, cells};
use crate::glyph::{Number, quoted};

const DELIMITERS: [u8; 4] = *b",;\t|";

/// The second column of our own rows, by which they are known when `grep` has cut off their header.
const FATES: [&str; 6] = ["dies", "still", "oscillates", "escapes", "grows", "undecided"];

#[derive(Clone, Copy)]
pub(super) struct Columns {
    delimiter: u8,
    count: usize,
    /// The place of the numbers.
    number: usize,
}

fn reader(delimiter: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    builder
}

fn is_heading(cell: &[u8]) -> bool {
    let words = cell.trim_ascii().strip_prefix(b"\"").and_then(|cell| cell.strip_suffix(b"\""));
    ["number", "a(n)"].iter().any(|name| words.unwrap_or(cell).trim_ascii().eq_ignore_ascii_case(name.as_bytes()))
}

/// Whether the cell labels the sums that a spreadsheet adds below a table. They would pass for numbers.
fn is_total(cell: &str) -> bool {
    ["total", "totals", "grand total", "sum"].iter().any(|label| cell.trim().eq_ignore_ascii_case(label))
}

impl Columns {
    /// The columns of the table that starts with this line, if it is a header or one of our rows.
    pub fn starting_with(line: &str) -> Option<Self> {
        if !line.bytes().any(|byte| byte.is_ascii_alphabetic()) {
            return None;
        }
        let with = |delimiter| {
            let record = reader(delimiter).from_reader(line.as_bytes()).byte_records().next()?.ok()?;
            let is_our_row = record.get(1).is_some_and(|cell| FATES.iter().any(|fate| fate.as_bytes() == cell));
            let number = record.iter().position(is_heading).or(is_our_row.then_some(0))?;
            Some(Self { delimiter, count: record.len(), number })
        };
        DELIMITERS.into_iter().find_map(with)
    }

    pub fn is_single(self) -> bool {
        self.count == 1
    }
}

pub(super) struct Table<Source> {
    reader: csv::Reader<Lines<Source>>,
    record: ByteRecord,
    columns: Columns,
}

impl<Source: Read> Table<Source> {
    pub fn new(lines: Lines<Source>, columns: Columns) -> Self {
        Self { reader: reader(columns.delimiter).from_reader(lines), record: ByteRecord::new(), columns }
    }

    pub fn next(&mut self) -> Result<Option<Number>, ListError> {
        loop {
            let first_line = self.reader.get_ref().current.number + 1;
            if !self.reader.read_byte_record(&mut self.record).map_err(unwrap_error)? {
                return Ok(None);
            }
            let current = &self.reader.get_ref().current;
            let line = current.number;
            // Every line is given an end, so only a quote that is still open lets a record outlast the lines.
            if current.text.is_empty() {
                return Err(ListError::OpenQuote(first_line));
            }
            let Columns { count, number: place, .. } = self.columns;
            let text = |place| String::from_utf8_lossy(self.record.get(place).unwrap_or_default());
            let is_blank = |cell: &[u8]| cell.trim_ascii().is_empty();
            let cell = text(place);
            let is_remark = is_comment(&cell) && place == 0 || is_comment(&text(0)) && cell.is_empty();
            if is_remark || is_total(&text(0)) || is_heading(cell.as_bytes()) || self.record.iter().all(is_blank) {
                continue;
            }
            let refuse = |cause| ListError::Number { line, cause };
            if self.record.len() > count {
                // An unquoted separator in the number, or in a cell before it, has moved the cells along.
                cells::check_unambiguous(&format!("{cell},{}", text(place + 1))).map_err(refuse)?;
                if (place > 0 || count == 1) && !self.record.iter().skip(count).all(is_blank) {
                    return Err(ListError::ExtraCells { line, text: quoted(current.text.trim_end()) });
                }
            }
            return cells::number(&cell).map(Some).map_err(refuse);
        }
    }
}

fn unwrap_error(error: csv::Error) -> ListError {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error.downcast().unwrap_or_else(ListError::Io),
        other => ListError::Io(std::io::Error::other(format!("{other:?}"))),
    }
}
