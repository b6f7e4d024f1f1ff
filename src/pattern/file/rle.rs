//! Run-length encoding: `x = 3, y = 3, rule = B3/S23`, then `bo$2bo$3o!`.

use nom::bytes::complete::{tag_no_case, take_till, take_while};
use nom::character::complete::{anychar, char, i64 as signed, satisfy, u64 as unsigned};
use nom::combinator::opt;
use nom::multi::{fold_many1, many0_count};
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Offset, Parser};

use super::text::{comment_lines, filled_lines};
use super::{FileError, PatternFile, cell_at, choose_rule, room_for};
use crate::pattern::{Cell, Pattern, Rule, Topology};

/// The longest line of cells that is written.
const LINE_LENGTH: usize = 70;

/// The header line, and the text on either side of it.
pub struct Header<'a> {
    before: &'a str,
    width: u64,
    height: u64,
    rule: Option<&'a str>,
    body: &'a str,
}

fn blanks(input: &str) -> IResult<&str, &str> {
    take_while(char::is_whitespace).parse(input)
}

/// `name =`, after an optional comma.
fn key<'a>(name: &'static str) -> impl Parser<&'a str, Output = (), Error = nom::error::Error<&'a str>> {
    (blanks, opt(char(',')), blanks, tag_no_case(name), blanks, char('='), blanks).map(|_| ())
}

/// The rest of the line, or only its first word if cells follow on the same line.
fn rule_value(input: &str) -> IResult<&str, &str> {
    let (rest, line) = take_till(|c| c == '\n').parse(input)?;
    let first_word = line.split(char::is_whitespace).next().unwrap_or(line);
    let after_word = &line[first_word.len()..];
    let cells_follow = after_word.contains(['$', '!', '#', 'o', 'A']) && line.parse::<Rule>().is_err();
    let (rest, rule) = if cells_follow { (&input[first_word.len()..], first_word) } else { (rest, line) };
    Ok((rest, rule.trim().trim_end_matches(',')))
}

fn header<'a>(text: &'a str, line: &'a str) -> Option<Header<'a>> {
    let (before, from_line) = text.split_at(text.offset(line));
    let size = (preceded(key("x"), unsigned), preceded(key("y"), unsigned));
    let (body, ((width, height), rule, _)) =
        (size, opt(preceded(key("rule"), rule_value)), opt(char(','))).parse(from_line).ok()?;
    Some(Header { before, width, height, rule, body })
}

/// The header of the first pattern. Lines above it are comments, even those that have lost their `#`, unless the text
/// opens with a whole pattern that has no header.
pub fn find_header(text: &str) -> Option<Header<'_>> {
    let mut candidates = filled_lines(text).filter(|line| line.starts_with(['x', 'X']));
    let header = candidates.find_map(|line| header(text, line))?;
    let opens_with_pattern = header.before.split_once('!').is_some_and(|(start, _)| {
        !start.contains('#') && start.contains('o') && for_each_run(text, start, Cell::new(0, 0), |_, _| ()).is_ok()
    });
    (!opens_with_pattern).then_some(header)
}

/// Blanks and comments, which may stand anywhere among the cells, even inside a count.
fn filler(input: &str) -> IResult<&str, ()> {
    (blanks, many0_count((char('#'), take_till(|c| c == '\n'), blanks))).map(|_| ()).parse(input)
}

fn count(input: &str) -> IResult<&str, i64> {
    let digit = terminated(satisfy(|c| c.is_ascii_digit()), filler);
    let append = |count: i64, digit| count.saturating_mul(10).saturating_add(i64::from(digit as u8 - b'0'));
    fold_many1(digit, || 0, append).parse(input)
}

/// A count, if there is one, and the character after it, unless the text ends first.
fn run(input: &str) -> IResult<&str, (Option<i64>, Option<char>)> {
    preceded(filler, (opt(count), opt(anychar))).parse(input)
}

/// Gives the first cell and the length of each run of live cells in `body`, which is a slice of `text`.
fn for_each_run(text: &str, body: &str, corner: Cell, mut visit: impl FnMut(Cell, i64)) -> Result<(), FileError> {
    let (mut rest, mut x, mut y) = (body, corner.x, corner.y);
    while let Ok((after, (count, symbol))) = run(rest) {
        let place = || &rest[rest.len() - after.len() - symbol.map_or(0, char::len_utf8)..];
        let length = count.unwrap_or(1);
        match symbol {
            Some('!') => break,
            None if count.is_none() => break,
            None => return Err(FileError::at(text, place(), "it ends with a count, so it has been cut short")),
            _ if length == 0 => return Err(FileError::at(text, place(), "a count of 0 has no meaning in RLE")),
            Some('b' | '.') => x = x.saturating_add(length),
            Some('o' | 'A') => {
                cell_at(x.saturating_add(length - 1), y)?;
                visit(cell_at(x, y)?, length);
                x += length;
            }
            Some('$') => (x, y) = (corner.x, y.saturating_add(length)),
            Some(_) => return Err(FileError::expected(text, place(), "two-state RLE (counts, b, o, $ and !)")),
        }
        rest = after;
    }
    Ok(())
}

/// The corner that Golly's `#CXRLE Pos=x,y` line gives, if there is one.
fn position(text: &str, comments: &str) -> Result<Option<Cell>, FileError> {
    let mut extended = filled_lines(comments).filter_map(|line| line.strip_prefix("#CXRLE"));
    let Some((_, value)) = extended.find_map(|line| line.split_once("Pos")) else { return Ok(None) };
    let (_, (x, y)) = preceded(key(""), separated_pair(signed, (char(','), blanks), signed))
        .parse(value)
        .map_err(|_| FileError::expected(text, value, "a position such as Pos=-3,5"))?;
    cell_at(x, y).map(Some)
}

pub fn read(text: &str, header: Option<Header>, rule: Option<Rule>) -> Result<PatternFile, FileError> {
    let (comments, body) = match &header {
        Some(header) => (header.before, header.body),
        None => (text.split_at(filler(text).map_or(0, |(rest, _)| text.offset(rest))).0, text),
    };
    let old_style_rule = || filled_lines(comments).find_map(|line| line.strip_prefix("#r "));
    let rule = choose_rule(rule, header.as_ref().and_then(|header| header.rule).or_else(old_style_rule))?;
    // On a board, Golly centres the box that the header states, which may be larger than the live cells.
    let centred_box = header.as_ref().zip(rule.topology().bounds()).and_then(|(header, board)| {
        let fits = (1..=board.width()).contains(&header.width) && (1..=board.height()).contains(&header.height);
        fits.then(|| Cell::new(-((header.width / 2) as i64), -((header.height / 2) as i64)))
    });
    let corner = position(text, comments)?.or(centred_box);
    let start = corner.unwrap_or(Cell::new(0, 0));

    let mut population = 0_u64;
    for_each_run(text, body, start, |_, length| population = population.saturating_add(length.unsigned_abs()))?;
    let mut cells = room_for(population)?;
    for_each_run(text, body, start, |first, length| {
        cells.extend((0..length).map(|x| Cell::new(first.x + x, first.y)))
    })?;
    let pattern = cells.into_iter().collect();
    if corner.is_some() || rule.topology() == Topology::Plane {
        PatternFile::positioned(pattern, rule)
    } else {
        PatternFile::centred(&pattern, Some(rule))
    }
}

/// Runs, broken into lines.
struct Body {
    text: String,
    line_start: usize,
}

impl Body {
    fn push(&mut self, length: u64, symbol: char) {
        let start = self.text.len();
        if length > 1 {
            self.text += &length.to_string();
        }
        if length > 0 {
            self.text.push(symbol);
        }
        if self.text.len() - self.line_start > LINE_LENGTH {
            self.text.insert(start, '\n');
            self.line_start = start + 1;
        }
    }
}

impl Pattern {
    /// The text of an RLE file, with the position if that matters. The comment may be empty, or have several lines.
    pub fn to_rle(&self, rule: Rule, comment: &str) -> String {
        let bounds = self.bounds();
        let corner = bounds.map_or(Cell::new(0, 0), |bounds| Cell::new(bounds.left, bounds.top));
        let (width, height) = bounds.map_or((0, 0), |bounds| (bounds.width(), bounds.height()));
        let mut text = String::new();
        if corner != Cell::new(0, 0) || rule.topology() != Topology::Plane {
            text += &format!("#CXRLE Pos={},{}\n", corner.x, corner.y);
        }
        text += &comment_lines("#C ", comment);
        text += &format!("x = {width}, y = {height}, rule = {rule}\n");

        let mut body = Body { line_start: text.len(), text };
        let mut next = corner;
        for run in self.cells().chunk_by(|left, right| left.y == right.y && left.x + 1 == right.x) {
            let first = run[0];
            body.push(first.y.abs_diff(next.y), '$');
            body.push(first.x.abs_diff(if first.y == next.y { next.x } else { corner.x }), 'b');
            body.push(run.len() as u64, 'o');
            next = Cell::new(first.x.saturating_add(run.len() as i64), first.y);
        }
        body.push(1, '!');
        body.text + "\n"
    }
}
