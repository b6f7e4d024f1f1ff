//! Plaintext, `.cells`: comments after `!`, then a character for each cell.

use nom::bytes::complete::take_while;
use nom::combinator::recognize;
use nom::{IResult, Parser};

use super::text::{comment_lines, filled_lines};
use super::{FileError, PatternFile, cell_at, choose_rule, limits, room_for};
use crate::pattern::{Cell, Pattern, Rule, Topology};

const RULE_COMMENT: &str = "!Rule: ";

fn is_live(symbol: char) -> bool {
    matches!(symbol, 'O' | 'o' | '*' | 'X')
}

/// A row of cells. Blanks count as dead cells only at its start: between cells they might be mere spacing.
fn row(input: &str) -> IResult<&str, &str> {
    recognize((take_while(char::is_whitespace), take_while(|symbol| symbol == '.' || is_live(symbol)))).parse(input)
}

/// Whether these lines, trimmed and not blank, are plaintext rather than RLE without a header.
pub fn recognises<'a>(mut lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_row = |line| row(line).is_ok_and(|(rest, _)| rest.is_empty());
    let first = lines.clone().next().unwrap_or("");
    first.starts_with('!') || is_row(first) && first.contains(['O', '*']) || lines.all(is_row)
}

/// Room for all the cells in the rows of `text`.
pub fn room_for_rows(text: &str) -> Result<Vec<Cell>, FileError> {
    let rows = filled_lines(text).filter(|line| !line.starts_with(['!', '#']));
    room_for(rows.map(|line| line.matches(is_live).count() as u64).sum())
}

/// Adds the live cells of `line`, a slice of `text`, which starts at `start`.
pub fn read_row(text: &str, line: &str, start: Cell, cells: &mut Vec<Cell>) -> Result<(), FileError> {
    let (rest, symbols) = row(line.trim_end()).unwrap_or((line, ""));
    if !rest.is_empty() {
        return Err(FileError::expected(text, rest, "a row of cells (. for dead, O or * for live)"));
    }
    for (x, _) in (start.x..).zip(symbols.chars()).filter(|(_, symbol)| is_live(*symbol)) {
        cells.push(cell_at(x, start.y)?);
    }
    Ok(())
}

pub fn read(text: &str, rule: Option<Rule>) -> Result<PatternFile, FileError> {
    let rule = choose_rule(rule, filled_lines(text).find_map(|line| line.strip_prefix(RULE_COMMENT)))?;
    let mut cells = room_for_rows(text)?;
    let rows = text.lines().filter(|line| !line.trim_start().starts_with(['!', '#']));
    for (y, line) in (0..).zip(rows.skip_while(|line| line.trim().is_empty())) {
        read_row(text, line, Cell::new(0, y), &mut cells)?;
    }
    let pattern = cells.into_iter().collect();
    match rule.topology() {
        Topology::Plane => PatternFile::positioned(pattern, rule),
        _ => PatternFile::centred(&pattern, Some(rule)),
    }
}

pub fn write(pattern: &Pattern, rule: Rule, comment: &str) -> Result<String, FileError> {
    let mut text = if comment.is_empty() { "!\n".to_owned() } else { comment_lines("! ", comment) };
    if rule != Rule::LIFE {
        text += &format!("{RULE_COMMENT}{rule}\n");
    }
    let Some(bounds) = pattern.bounds() else { return Ok(text + ".\n") };
    if (bounds.width() + 1).saturating_mul(bounds.height()) > limits::BYTES.saturating_sub(text.len() as u64) {
        return Err(FileError::TooLong);
    }
    let mut cells = pattern.cells().iter().peekable();
    for y in bounds.top..=bounds.bottom {
        let symbol = |x| if cells.next_if_eq(&&Cell::new(x, y)).is_some() { 'O' } else { '.' };
        text.extend((bounds.left..=bounds.right).map(symbol).chain(['\n']));
    }
    Ok(text)
}
