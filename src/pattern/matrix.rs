//! A matrix of 0s and 1s: `[[0,1],[1,1]]`, a row on each line, or `01 11`.

use nom::branch::alt;
use nom::bytes::complete::{is_a, take_while, take_while1};
use nom::character::complete::{char, one_of};
use nom::combinator::{all_consuming, cut, opt, recognize};
use nom::multi::{many0_count, many1};
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};

use super::file::text::{self, filled_lines};
use super::text::tidy;
use super::{Cell, FileError, Pattern, limits};

/// A rectangle of cells whose dead margins count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix {
    /// The number of columns, at least 1.
    pub width: u32,
    /// The number of rows, at least 1.
    pub height: u32,
    /// The 1s. The first entry of the matrix is the cell (0, 0).
    pub pattern: Pattern,
}

fn is_bit(symbol: char) -> bool {
    symbol == '0' || symbol == '1'
}

fn blanks(input: &str) -> IResult<&str, &str> {
    take_while(char::is_whitespace).parse(input)
}

/// A 0 or a 1 written as a real number, as NumPy writes them: `1.`, `1.0` or `1.000e+00`.
fn real_bit(word: &str) -> IResult<&str, &str> {
    let fraction = (char('.'), take_while(|digit| digit == '0'));
    let exponent = (one_of("eE"), opt(one_of("+-")), is_a("0"));
    all_consuming(terminated(recognize(one_of("01")), (opt(fraction), opt(exponent)))).parse(word)
}

/// The text with each such number as its one digit.
fn without_fractions(text: &str) -> String {
    let ends_word = |symbol: char| !symbol.is_ascii_alphanumeric() && !".+-".contains(symbol);
    let shorten = |piece| {
        let word = str::trim_end_matches(piece, ends_word);
        [real_bit(word).map_or(word, |(_, bit)| bit), &piece[word.len()..]]
    };
    text.split_inclusive(ends_word).flat_map(shorten).collect()
}

/// Words of 0s and 1s, perhaps quoted, with blanks or one separator between them.
fn words(input: &str) -> IResult<&str, &str> {
    let word = || delimited(opt(one_of("\"'")), is_a("01"), opt(one_of("\"'")));
    let gap = alt((recognize((blanks, one_of(",;/|"), blanks)), take_while1(char::is_whitespace)));
    recognize((word(), many0_count((gap, word())))).parse(input)
}

/// Blanks and separators at the end of a list.
fn padding(input: &str) -> IResult<&str, &str> {
    take_while(|symbol: char| symbol.is_whitespace() || symbol == ',' || symbol == ';').parse(input)
}

/// One or more lists in brackets, with or without brackets round them all.
fn bracketed(input: &str) -> IResult<&str, Vec<&str>> {
    let lists = || many1(delimited((char('['), blanks), words, cut((padding, char(']'), padding))));
    alt((lists(), delimited((char('['), blanks), lists(), (char(']'), padding)))).parse(input)
}

/// The lists of words: one for each pair of inner brackets, or else for each line.
fn lists(text: &str) -> Result<Vec<&str>, FileError> {
    let refuse = |place| FileError::expected(text, place, "a matrix of 0s and 1s, such as [[0,1],[1,1]] or 01 11");
    let is_empty_row = |line: &str| padding(line).is_ok_and(|(rest, _)| rest.is_empty());
    // Without the space it may be a spreadsheet's `#N/A`.
    let is_comment = |line: &str| line == "#" || line.starts_with("# ");
    let mut lines = filled_lines(text).filter(|line| !is_comment(line) && !is_empty_row(line)).peekable();
    if let Some(first) = lines.peek().filter(|first| first.starts_with('[')) {
        return match bracketed(&text[nom::Offset::offset(text, first)..]) {
            Ok(("", lists)) => Ok(lists),
            Ok((place, _)) => Err(refuse(place)),
            Err(nom::Err::Error(error) | nom::Err::Failure(error)) => Err(refuse(error.input)),
            Err(nom::Err::Incomplete(_)) => Err(refuse(first)),
        };
    }
    let list = |line| match terminated(words, padding).parse(line) {
        Ok(("", list)) => Ok(list),
        _ => Err(refuse(line)),
    };
    lines.map(list).collect()
}

fn words_of(list: &str) -> impl Iterator<Item = &str> + Clone {
    list.split(|symbol| !is_bit(symbol)).filter(|word| !word.is_empty())
}

/// The text of each row. A lone list of words such as `01 11` is a row for each word; any other list is one row.
fn rows(text: &str) -> Result<Vec<&str>, FileError> {
    let lists = lists(text)?;
    let has_long_word = |list: &str| words_of(list).any(|word| word.len() > 1);
    let is_ambiguous = |list: &str| match lists.len() {
        // Mixed gaps, as in `0,1 1,1`, mean rows, but it is not certain which gap ends one.
        1 => {
            let gaps = list.split(is_bit).filter(|gap| !gap.chars().all(|symbol| "\"'".contains(symbol)));
            let mut separators = gaps.map(|gap| gap.chars().find(|&symbol| ",;/|".contains(symbol)));
            let first = separators.next();
            !has_long_word(list) && separators.any(|separator| Some(separator) != first)
        }
        _ => has_long_word(list) && words_of(list).count() > 1,
    };
    if let Some(list) = lists.iter().find(|list| is_ambiguous(list)) {
        return Err(FileError::expected(text, list, "one row on each line or in each pair of brackets"));
    }
    Ok(match lists[..] {
        [list] if has_long_word(list) => words_of(list).collect(),
        _ => lists,
    })
}

impl Matrix {
    /// Reads a matrix from a file, gzipped or not.
    pub fn read(reader: impl std::io::Read) -> Result<Self, FileError> {
        text::read(reader)?.parse()
    }
}

impl std::str::FromStr for Matrix {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Self, FileError> {
        let text = &without_fractions(&tidy(text));
        if text.matches(is_bit).count() as u64 > limits::CELLS {
            return Err(FileError::TooManyEntries);
        }
        let rows = rows(text)?;
        let first = rows.first().ok_or(FileError::NotAPattern("there is no matrix: it is empty"))?;
        let (width, mut cells) = (first.matches(is_bit).count(), Vec::new());
        for (y, row) in (0..).zip(&rows) {
            let length = row.matches(is_bit).count();
            if length != width {
                let problem = format!("row {} is {length} long, and the first row is {width} long", y + 1);
                return Err(FileError::at(text, row, problem));
            }
            cells.extend((0..).zip(row.matches(is_bit)).filter(|(_, bit)| *bit == "1").map(|(x, _)| Cell::new(x, y)));
        }
        Ok(Self { width: width as u32, height: rows.len() as u32, pattern: cells.into_iter().collect() })
    }
}
