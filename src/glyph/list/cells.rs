//! Numbers side by side on a line.

use nom::branch::alt;
use nom::bytes::complete::{take_till, take_till1};
use nom::character::complete::{char, one_of};
use nom::combinator::opt;
use nom::sequence::delimited;
use nom::{IResult, Parser};

use crate::glyph::{Number, NumberError};

/// Brackets count too, for lists pasted from a program. A no-break space does not, as it only ever groups thousands.
pub(super) fn is_separator(character: char) -> bool {
    character.is_ascii_whitespace() || matches!(character, ',' | ';' | '[' | ']' | '{' | '}')
}

fn cell(text: &str) -> IResult<&str, &str> {
    let quoted = delimited((opt(char('=')), char('"')), take_till(|character| character == '"'), one_of("\""));
    alt((quoted, take_till1(is_separator))).parse(text)
}

/// Takes the next cell that is not empty off the front of `line`, without its quotes. A `#` starts a comment.
pub(super) fn take<'a>(line: &mut &'a str) -> Option<&'a str> {
    loop {
        let text = line.trim_start_matches(is_separator);
        let (rest, cell) = cell(text).ok().filter(|_| !super::lines::is_comment(text))?;
        *line = rest;
        if !cell.trim().is_empty() {
            return Some(cell);
        }
    }
}

pub(super) fn all(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || take(&mut line))
}

/// The number in a cell, less the marks that keep it text in a spreadsheet or a program: `'007`, `="007"` or `'007'`.
pub(super) fn number(cell: &str) -> Result<Number, NumberError> {
    let cell = cell.trim();
    let formula = || cell.trim_start_matches('=').strip_prefix('"')?.strip_suffix('"');
    cell.strip_prefix('\'').map(|text| text.trim_end_matches('\'')).or_else(formula).unwrap_or(cell).parse()
}

/// Refuses a line that could be one number, with thousands separators or a spreadsheet's decimal comma.
pub(super) fn check_unambiguous(line: &str) -> Result<(), NumberError> {
    let line = line.trim_matches(is_separator);
    if line.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(());
    }
    match Number::check(line) {
        Err(error @ (NumberError::Ambiguous { .. } | NumberError::Rounded(_))) => Err(error),
        _ => Ok(()),
    }
}

/// Reads the numbers in one piece of text, such as an argument: `007`, or `8, 10, 11` as pasted.
pub fn parse_numbers(text: &str) -> Result<Vec<Number>, NumberError> {
    check_unambiguous(text)?;
    // Braces here are a template in the wrong place, not a pasted list.
    if text.contains(['{', '#']) || all(text).next().is_none() {
        return Ok(vec![text.parse()?]);
    }
    all(text).map(number).collect()
}
