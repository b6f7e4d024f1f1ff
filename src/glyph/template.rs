//! Families of numbers in which one group of digits is repeated.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::{char, digit0, digit1, space0};
use nom::combinator::all_consuming;
use nom::sequence::{delimited, separated_pair};
use nom::{IResult, Parser};

use super::{Number, NumberError, quoted};

/// The longest group that is looked for beside dots. Braces take any.
const LONGEST_INFERRED_GROUP: usize = 100;

/// A prefix, a group to repeat and a suffix, written `18{1}81` or `1811...1181`. It prints with braces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Template {
    prefix: String,
    group: String,
    suffix: String,
}

/// Why some text is not a template. Values are quoted, and shortened if long.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TemplateError {
    /// It is not digits with one group in braces or one run of dots.
    #[error("{0} is not a template; write digits with one group to repeat, like '18{{1}}81' or '1811...1181'")]
    Malformed(String),
    /// Nothing repeats beside the dots.
    #[error("{0} does not show what repeats; put the group in braces, like '18{{1}}81'")]
    NoGroup(String),
}

impl Template {
    /// The digits before the repeats; perhaps none.
    pub fn prefix(&self) -> &str {
        &self.prefix
    }

    /// The digits that repeat; at least one.
    pub fn group(&self) -> &str {
        &self.group
    }

    /// The digits after the repeats; perhaps none.
    pub fn suffix(&self) -> &str {
        &self.suffix
    }

    /// The number of digits in the member with `count` repeats, or `u64::MAX` if that is more.
    pub fn length(&self, count: u64) -> u64 {
        count.saturating_mul(self.group.len() as u64).saturating_add((self.prefix.len() + self.suffix.len()) as u64)
    }

    /// The member with `count` repeats, unless it is empty or too long.
    pub fn member(&self, count: u64) -> Result<Number, NumberError> {
        if self.length(count) > Number::MAX_DIGITS as u64 {
            return Err(NumberError::TooLong(self.length(count)));
        }
        [self.prefix(), &self.group.repeat(count as usize), self.suffix()].concat().try_into()
    }

    fn new(prefix: &str, group: &str, suffix: &str) -> Self {
        Self { prefix: prefix.into(), group: group.into(), suffix: suffix.into() }
    }

    /// Finds the group that stands at least twice beside the dots. One that is on both sides wins, then the one whose
    /// copies cover the most digits, then the shortest. Every copy counts as a repeat.
    fn infer(left: &str, right: &str) -> Option<Self> {
        let ends = (1..=left.len().min(LONGEST_INFERRED_GROUP)).map(|length| &left[left.len() - length..]);
        let starts = (1..=right.len().min(LONGEST_INFERRED_GROUP)).map(|length| &right[..length]);
        let (prefix, group, suffix) = (ends.chain(starts))
            .map(|group| (left.trim_end_matches(group), group, right.trim_start_matches(group)))
            .filter(|(prefix, group, suffix)| prefix.len() + 2 * group.len() + suffix.len() <= left.len() + right.len())
            .min_by_key(|&(prefix, group, suffix)| {
                (Reverse(prefix != left && suffix != right), prefix.len() + suffix.len(), group.len())
            })?;
        Some(Self::new(prefix, group, suffix))
    }
}

fn braced(text: &str) -> IResult<&str, (&str, &str, &str)> {
    all_consuming((digit0, delimited(char('{'), digit1, char('}')), digit0)).parse(text)
}

fn dotted(text: &str) -> IResult<&str, (&str, &str)> {
    let dots = alt((tag("\u{2026}"), take_while_m_n(2, usize::MAX, |character| character == '.')));
    all_consuming(separated_pair(digit0, (space0, dots, space0), digit0)).parse(text)
}

impl FromStr for Template {
    type Err = TemplateError;

    fn from_str(text: &str) -> Result<Self, TemplateError> {
        let text = text.trim();
        if let Ok((_, (prefix, group, suffix))) = braced(text) {
            return Ok(Self::new(prefix, group, suffix));
        }
        let (_, (left, right)) = dotted(text).map_err(|_| TemplateError::Malformed(quoted(text)))?;
        Self::infer(left, right).ok_or_else(|| TemplateError::NoGroup(quoted(text)))
    }
}

impl fmt::Display for Template {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{}{{{}}}{}", self.prefix, self.group, self.suffix))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dots_mean_what_braces_do() {
        for (dots, braces) in [
            ("1811...1181", "18{1}81"),
            ("1811\u{2026}1181", "18{1}81"),
            ("1444...", "1{4}"),
            ("144 ... 4", "1{4}"),
            ("199002...200661", "19900{2}00661"),
            ("5122122...1227", "5{122}7"),
            ("...7773", "{7}3"),
        ] {
            assert_eq!(dots.parse::<Template>().unwrap().to_string(), braces);
            assert_eq!(dots.parse::<Template>(), braces.parse());
        }
    }

    #[test]
    fn members_repeat_the_group_within_the_limit() {
        let template: Template = "0{12}3".parse().unwrap();
        assert_eq!(template.member(0).unwrap().as_str(), "03");
        assert_eq!(template.member(3).unwrap().as_str(), "01212123");
        assert_eq!(template.member(u64::MAX), Err(NumberError::TooLong(u64::MAX)));
        assert_eq!("{1}".parse::<Template>().unwrap().member(0), Err(NumberError::Empty));
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "181", "1{}2", "1{2}3{4}", "1{a}", "1.2"] {
            assert!(matches!(text.parse::<Template>(), Err(TemplateError::Malformed(_))), "{text}");
        }
        assert!(matches!("12...34".parse::<Template>(), Err(TemplateError::NoGroup(_))));
    }
}
