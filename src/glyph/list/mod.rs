//! Lists of numbers as people bring them: pasted, in a column, as a table, as JSON lines or as an OEIS b-file.
//!
//! The first few lines settle which it is, and a later line that does not fit is refused. So a list streams, in
//! constant memory.

mod cells;
mod lines;
mod table;
#[cfg(test)]
mod tests;

use std::io::{self, Read};

pub use cells::parse_numbers;
use lines::{Line, Lines, MAX_LINE_BYTES};
use table::{Columns, Table};

use super::{Number, NumberError, is_digits, quoted};

/// How many lines are searched for the start of the data.
const MOST_TITLE_LINES: usize = 20;

/// How many lines of data settle the layout.
const SAMPLE_LINES: usize = 3;

/// Why a list cannot be read. Lines count from 1. Values are quoted, and shortened if long.
#[derive(Debug, thiserror::Error)]
pub enum ListError {
    /// It holds no numbers.
    #[error("there are no numbers in it")]
    Empty,
    /// Something that should be a number is not.
    #[error("line {line}: {cause}")]
    Number {
        /// Where it stands.
        line: u64,
        /// What is wrong with it.
        cause: NumberError,
    },
    /// There is text above the numbers, and it does not say which of them to read.
    #[error("line {line}: {text} is not a number, nor a header with a column named 'number'; a comment starts with #")]
    NoColumn {
        /// Where it stands.
        line: u64,
        /// The line.
        text: String,
    },
    /// A row of a table is longer than its header.
    #[error("line {line}: {text} has more cells than the header, so it is not clear which is the number")]
    ExtraCells {
        /// Where it stands.
        line: u64,
        /// The line.
        text: String,
    },
    /// What began as a b-file does not go on as one.
    #[error("line {line}: {text} is not '{index} a({index})', though the lines above it are a b-file")]
    BrokenBfile {
        /// Where it stands.
        line: u64,
        /// The line.
        text: String,
        /// The index that was due.
        index: u128,
    },
    /// What began as JSON lines does not go on so.
    #[error("line {line}: {text} is not a JSON object on one line with a string under \"number\"")]
    NotJson {
        /// Where it stands.
        line: u64,
        /// The line.
        text: String,
    },
    /// A quote in the row that starts on this line is never closed.
    #[error("line {0}: a quote is never closed")]
    OpenQuote(u64),
    /// This line has a zero byte.
    #[error("line {0}: a zero byte, as in a workbook; save the list as CSV or as text in UTF-8")]
    NotText(u64),
    /// This line is too long.
    #[error("line {0}: longer than the limit of {MAX_LINE_BYTES} bytes")]
    LongLine(u64),
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The numbers of a list, in order. It ends after its first error.
///
/// ```
/// use digitlife::glyph::NumberList;
///
/// let bfile = "# A126803\n1 8\n2 10\n3 11\n";
/// let numbers: Vec<_> = NumberList::new(bfile.as_bytes())?.collect::<Result<_, _>>()?;
/// assert_eq!(numbers, [8.into(), 10.into(), 11.into()]);
/// # Ok::<(), digitlife::glyph::ListError>(())
/// ```
pub struct NumberList<Source> {
    layout: Layout<Source>,
    has_numbers: bool,
}

enum Layout<Source> {
    /// Every cell is a number. In a column, `154,299` on a line could also be one number.
    Loose {
        lines: Lines<Source>,
        is_column: bool,
    },
    Bfile {
        lines: Lines<Source>,
        index: u128,
    },
    Json(Lines<Source>),
    Table(Box<Table<Source>>),
    Ended,
}

impl<Source: Read> NumberList<Source> {
    /// Reads as many lines as it takes to tell what kind of list this is.
    pub fn new(source: Source) -> Result<Self, ListError> {
        Ok(Self { layout: Layout::of(Lines::new(source))?, has_numbers: false })
    }
}

impl<Source: Read> Iterator for NumberList<Source> {
    type Item = Result<Number, ListError>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_first = !std::mem::replace(&mut self.has_numbers, true);
        let item = self.layout.next().transpose().or_else(|| is_first.then_some(Err(ListError::Empty)));
        if !matches!(item, Some(Ok(_))) {
            self.layout = Layout::Ended;
        }
        item
    }
}

impl<Source: Read> Layout<Source> {
    fn of(mut lines: Lines<Source>) -> Result<Self, ListError> {
        let (mut titles, mut sample) = (Vec::new(), Vec::new());
        let mut single_column = None;
        while sample.len() < SAMPLE_LINES && titles.len() < MOST_TITLE_LINES && lines.advance()? {
            let line = std::mem::take(&mut lines.current);
            let is_first_data = sample.is_empty() && single_column.is_none();
            if is_first_data && is_json(&line.text) {
                lines.ahead.push_back(line);
                return Ok(Self::Json(lines));
            }
            match Columns::starting_with(&line.text) {
                // It may yet turn out to be a title.
                Some(columns) if columns.is_single() && sample.is_empty() => single_column = Some(columns),
                Some(columns) => {
                    lines.ahead.push_back(line);
                    return Ok(Self::Table(Box::new(Table::new(lines, columns))));
                }
                None if is_first_data && !cells::all(&line.text).any(is_numeric) => titles.push(line),
                None => sample.push(line),
            }
        }

        let first_index = bfile_start(&sample, lines.has_comments);
        let is_column = sample
            .iter()
            .all(|line| cells::all(&line.text).nth(1).is_none() || cells::check_unambiguous(&line.text).is_err());
        // Words above a column or a b-file are a title. With a digit they could be a mistyped number, and above
        // anything else they could name columns.
        let is_plain = !sample.is_empty() && (is_column || first_index.is_some());
        let is_suspect = |title: &&Line| !is_plain || title.text.contains(|c: char| c.is_ascii_digit());
        if let Some(Line { number: line, text }) = titles.iter().find(is_suspect).filter(|_| single_column.is_none()) {
            return Err(match cells::number(text) {
                Err(cause) if cells::all(text).nth(1).is_none() => ListError::Number { line: *line, cause },
                _ => ListError::NoColumn { line: *line, text: quoted(text) },
            });
        }
        lines.ahead.extend(sample);
        Ok(match (single_column, first_index) {
            (Some(columns), _) => Self::Table(Box::new(Table::new(lines, columns))),
            (None, Some(index)) => Self::Bfile { lines, index },
            (None, None) => Self::Loose { lines, is_column },
        })
    }

    fn next(&mut self) -> Result<Option<Number>, ListError> {
        let (line, result) = match self {
            Self::Loose { lines, is_column } => loop {
                let Line { number: line, ref text } = lines.current;
                let mut rest = &text[lines.used..];
                if let Some(cell) = cells::take(&mut rest) {
                    let is_divided = *is_column && lines.used == 0 && !rest.is_empty();
                    let checked = if is_divided { cells::check_unambiguous(text) } else { Ok(()) };
                    lines.used = text.len() - rest.len();
                    break (line, checked.and_then(|()| cells::number(cell)));
                } else if !lines.advance()? {
                    return Ok(None);
                }
            },
            Self::Bfile { lines, index } => {
                if !lines.advance()? {
                    return Ok(None);
                }
                let Line { number: line, ref text } = lines.current;
                let Some((_, term)) = bfile_line(text).filter(|(found, _)| found == index) else {
                    return Err(ListError::BrokenBfile { line, text: quoted(text), index: *index });
                };
                *index += 1;
                (line, cells::number(term))
            }
            Self::Json(lines) => {
                if !lines.advance()? {
                    return Ok(None);
                }
                let Line { number: line, ref text } = lines.current;
                let row = serde_json::from_str::<JsonRow>(text);
                (line, row.map_err(|_| ListError::NotJson { line, text: quoted(text) })?.number.try_into())
            }
            Self::Table(table) => return table.next(),
            Self::Ended => return Ok(None),
        };
        result.map(Some).map_err(|cause| ListError::Number { line, cause })
    }
}

#[derive(serde::Deserialize)]
struct JsonRow {
    number: String,
}

/// Whether the line starts with a key, in an object or not. Only one object a line can then be read.
fn is_json(line: &str) -> bool {
    line.trim_start_matches(cells::is_separator).starts_with('"') && line.contains("\":")
}

fn is_numeric(cell: &str) -> bool {
    is_digits(cell.trim_matches([' ', '\'', '\u{a0}']))
}

/// The index and the term, if the line is just those.
fn bfile_line(text: &str) -> Option<(u128, &str)> {
    let mut cells = cells::all(text);
    let (index, term) = (cells.next()?.trim().parse::<u64>().ok()?, cells.next()?);
    cells.next().is_none().then_some((index.into(), term))
}

/// The first index, if these lines start a b-file. One line alone is more likely two numbers, unless it is a first term
/// under a comment.
fn bfile_start(sample: &[Line], has_comments: bool) -> Option<u128> {
    let (first, _) = bfile_line(&sample.first()?.text)?;
    let counts_up =
        (first..).zip(sample).all(|(due, line)| bfile_line(&line.text).is_some_and(|(index, _)| index == due));
    (counts_up && (sample.len() > 1 || has_comments && first == 1)).then_some(first)
}
