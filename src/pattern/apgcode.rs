//! From an apgcode, such as `xq4_153`, to its cells.

use nom::branch::alt;
use nom::character::complete::{char, one_of, satisfy, u64 as number};
use nom::combinator::{map_opt, value};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::file::limits;
use super::text::quoted;
use super::{Cell, Pattern};

/// Text that is not the apgcode of a still life, an oscillator or a spaceship.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("apgcode {}: {reason}", quoted(code))]
pub struct ApgcodeError {
    /// The code as it was given.
    pub code: String,
    /// Why it is refused.
    pub reason: String,
}

const STRIP_HEIGHT: i64 = 5;

#[derive(Clone, Copy)]
enum Token {
    Column(u32),
    EmptyColumns(u32),
    NextStrip,
}

fn token(input: &str) -> IResult<&str, Token> {
    let digit = |radix| map_opt(satisfy(|c| !c.is_ascii_uppercase()), move |c| c.to_digit(radix));
    alt((
        digit(32).map(Token::Column),
        value(Token::EmptyColumns(2), char('w')),
        value(Token::EmptyColumns(3), char('x')),
        preceded(char('y'), digit(36)).map(|count| Token::EmptyColumns(count + 4)),
        value(Token::NextStrip, char('z')),
    ))
    .parse(input)
}

/// The kind of object, and its population or period.
fn prefix(input: &str) -> IResult<&str, (char, u64)> {
    delimited(char('x'), (one_of("spq"), number), char('_')).parse(input)
}

impl Pattern {
    /// Whether `text` starts as an apgcode does, and so is meant as one.
    pub fn looks_like_apgcode(text: &str) -> bool {
        prefix(text).is_ok()
            || text.strip_prefix("yl").is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// The cells that an `xs`, `xp` or `xq` code spells, from the origin.
    pub fn from_apgcode(code: &str) -> Result<Self, ApgcodeError> {
        let refuse = |reason: String| ApgcodeError { code: code.to_owned(), reason };
        let (mut rest, (kind, size)) = prefix(code.trim())
            .map_err(|_| refuse("only xs, xp and xq codes spell out their cells, as xs4_33 does".to_owned()))?;
        if rest.is_empty() || rest.len() as u64 > limits::CELLS / STRIP_HEIGHT as u64 {
            return Err(refuse(format!("1 to {} characters must follow the _", limits::CELLS / STRIP_HEIGHT as u64)));
        }
        let (mut cells, mut x, mut top) = (Vec::new(), 0, 0);
        while !rest.is_empty() {
            let (after, token) = token(rest).map_err(|_| refuse(format!("cannot read {}", quoted(rest))))?;
            match token {
                Token::Column(bits) => {
                    cells.extend((0..STRIP_HEIGHT).filter(|y| bits >> y & 1 == 1).map(|y| Cell::new(x, top + y)));
                    x += 1;
                }
                Token::EmptyColumns(count) => x += i64::from(count),
                Token::NextStrip => (x, top) = (0, top + STRIP_HEIGHT),
            }
            rest = after;
        }
        if kind == 's' && cells.len() as u64 != size {
            return Err(refuse(format!("it promises {size} cells and spells {}", cells.len())));
        }
        Ok(cells.into_iter().collect())
    }
}
