//! Life 1.05, which is blocks of rows at stated positions, and Life 1.06, which is a position for each cell.

use nom::bytes::complete::take_while1;
use nom::character::complete::i64 as coordinate;
use nom::combinator::all_consuming;
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

use super::text::filled_lines;
use super::{FileError, PatternFile, cell_at, choose_rule, plaintext, room_for};
use crate::pattern::{Cell, Rule};

fn position(input: &str) -> IResult<&str, (i64, i64)> {
    all_consuming(separated_pair(coordinate, take_while1(char::is_whitespace), coordinate)).parse(input.trim())
}

/// Whether `line` is a cell of Life 1.06.
pub fn is_position(line: &str) -> bool {
    position(line).is_ok()
}

/// What follows `mark`, if `line` starts with it as a whole word.
pub fn after_mark<'a>(line: &'a str, mark: &str) -> Option<&'a str> {
    line.trim().strip_prefix(mark).filter(|rest| !rest.starts_with(char::is_alphabetic))
}

/// Whether `line` starts a block of Life 1.05.
pub fn is_block_start(line: &str) -> bool {
    after_mark(line, "#P").is_some_and(|rest| rest.is_empty() || is_position(rest))
}

/// The rule on a `#R` line. Words such as `#Rule` are comments, but `#RB3/S23` is a rule.
pub fn stated_rule(text: &str) -> Option<&str> {
    let mut rules = filled_lines(text).filter_map(|line| line.strip_prefix("#R"));
    rules.find(|rule| rule.starts_with(char::is_whitespace) || rule.parse::<Rule>().is_ok())
}

fn read_position(text: &str, place: &str) -> Result<Cell, FileError> {
    let (_, (x, y)) = position(place).map_err(|_| FileError::expected(text, place, "a position such as 7 -2"))?;
    cell_at(x, y)
}

pub fn read_105(text: &str, rule: Option<Rule>) -> Result<PatternFile, FileError> {
    let rule = choose_rule(rule, stated_rule(text))?;
    let mut cells = plaintext::room_for_rows(text)?;
    let mut start = Cell::new(0, 0);
    // The format writes an empty row as a dot, so a blank line is nothing, as it is to Golly.
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        match after_mark(line, "#P") {
            Some("") => start = Cell::new(0, 0),
            Some(place) => start = read_position(text, place)?,
            None if line.trim_start().starts_with(['#', '!']) => {}
            None => {
                plaintext::read_row(text, line, start, &mut cells)?;
                start.y += 1;
            }
        }
    }
    PatternFile::positioned(cells.into_iter().collect(), rule)
}

pub fn read_106(text: &str, rule: Option<Rule>) -> Result<PatternFile, FileError> {
    let rule = choose_rule(rule, stated_rule(text))?;
    let lines = filled_lines(text).filter(|line| !line.starts_with('#'));
    let mut cells = room_for(lines.clone().count() as u64)?;
    for line in lines {
        cells.push(read_position(text, line)?);
    }
    PatternFile::positioned(cells.into_iter().collect(), rule)
}
