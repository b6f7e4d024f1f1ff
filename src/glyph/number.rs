//! A number as a string of digits.

use std::fmt;
use std::str::FromStr;

use super::{is_digits, quoted};

/// One or more decimal digits, kept as typed: `007` is not `7`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Number(String);

/// Why some text is not a number. Values are quoted, and shortened if long.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    /// There are no digits.
    #[error("a number needs at least one digit")]
    Empty,
    /// There are this many digits, which is more than [`Number::MAX_DIGITS`].
    #[error("a number of {0} digits is longer than the limit of {limit}", limit = Number::MAX_DIGITS)]
    TooLong(u64),
    /// It has a minus sign.
    #[error("{0} is negative, and only digits can be drawn")]
    Negative(String),
    /// It is in the form that spreadsheets round long numbers to, such as `1.23457E+18`.
    #[error("{0} is not exact: a spreadsheet has dropped digits; import the column as text, or write out every digit")]
    Rounded(String),
    /// It is written with an exponent, such as `1e6`.
    #[error("{0} has an exponent; a number is drawn as typed, so write out every digit")]
    Exponent(String),
    /// It could be one number with thousands separators, or several numbers.
    #[error(
        "{value} could be the one number {joined} or the separate numbers {parts}; \
         leave out the separators, or give each number by itself"
    )]
    Ambiguous {
        /// The text.
        value: String,
        /// The reading as one number.
        joined: String,
        /// The reading as several.
        parts: String,
    },
    /// It holds something other than a digit.
    #[error("{value} is not a number: {character:?} is not a digit from 0 to 9")]
    NotDigit {
        /// The text.
        value: String,
        /// The first character that is not a digit.
        character: char,
    },
}

impl Number {
    /// The most digits that a number may have.
    pub const MAX_DIGITS: usize = 2_000_000;

    /// The digits in ASCII, as [`Font::draw_into`](super::Font::draw_into) takes them.
    pub fn digits(&self) -> &[u8] {
        self.0.as_bytes()
    }

    /// The digits as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The digits for a message: without the middle ones, if there are many.
    pub fn abbreviated(&self) -> String {
        quoted(&self.0).replace('\'', "")
    }

    /// Whether `text` is a number as it stands, and if not, the likeliest reason.
    pub(super) fn check(text: &str) -> Result<(), NumberError> {
        match text.chars().find(|character| !character.is_ascii_digit()) {
            Some(character) => Err(diagnose(text, character)),
            None if text.is_empty() => Err(NumberError::Empty),
            None if text.len() > Self::MAX_DIGITS => Err(NumberError::TooLong(text.len() as u64)),
            None => Ok(()),
        }
    }
}

fn diagnose(text: &str, character: char) -> NumberError {
    let value = quoted(text);
    let is_decimal = |text: &str| text.splitn(2, ['.', ',']).all(is_digits);
    if text.strip_prefix(['-', '\u{2212}']).is_some_and(is_decimal) {
        return NumberError::Negative(value);
    }
    match text.split_once(['e', 'E', '^']).filter(|(mantissa, _)| is_decimal(mantissa)) {
        Some((_, exponent)) if exponent.strip_prefix('+').is_some_and(is_digits) => NumberError::Rounded(value),
        Some((_, exponent)) if is_digits(exponent) => NumberError::Exponent(value),
        _ => ambiguity(text).unwrap_or(NumberError::NotDigit { value, character }),
    }
}

/// The error for text such as `154,299` or `154 299`, if it could be a number with thousands separators.
pub(super) fn ambiguity(text: &str) -> Option<NumberError> {
    let separator = text.chars().find(|character| !character.is_ascii_digit())?;
    if !matches!(separator, ',' | ' ' | '\u{a0}' | '\u{2009}' | '\u{202f}') {
        return None;
    }
    let mut groups = text.split(separator);
    let leads = groups.next().is_some_and(|first| first.len() <= 3 && is_digits(first) && !first.starts_with('0'));
    (leads && groups.all(|group| group.len() == 3 && is_digits(group))).then(|| NumberError::Ambiguous {
        value: quoted(text),
        joined: quoted(&text.replace(separator, "")).replace('\'', ""),
        parts: quoted(&text.replace(separator, " and ")).replace('\'', ""),
    })
}

impl FromStr for Number {
    type Err = NumberError;

    /// Reads digits, with or without white space round them.
    fn from_str(text: &str) -> Result<Self, NumberError> {
        text.trim().to_owned().try_into()
    }
}

impl TryFrom<String> for Number {
    type Error = NumberError;

    fn try_from(digits: String) -> Result<Self, NumberError> {
        Self::check(&digits).map(|()| Self(digits))
    }
}

impl From<u64> for Number {
    fn from(value: u64) -> Self {
        Self(value.to_string())
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_kept_as_typed() {
        for text in ["0", "007", "1234567890123456789012"] {
            assert_eq!(text.parse::<Number>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn the_limit_is_exact() {
        let longest = "1".repeat(Number::MAX_DIGITS);
        assert!(longest.parse::<Number>().is_ok());
        assert_eq!((longest + "1").parse::<Number>(), Err(NumberError::TooLong(2_000_001)));
    }

    #[test]
    fn refusals_name_the_cause_on_one_short_line() {
        let long = "1".repeat(1000) + "\nx";
        for (text, cause) in [
            ("", "at least one digit"),
            ("-5", "'-5' is negative"),
            ("12a", "'a' is not a digit"),
            ("1.23457E+18", "spreadsheet has dropped digits"),
            ("1,23457E+18", "spreadsheet has dropped digits"),
            ("1e6", "write out every digit"),
            ("154,299", "one number 154299 or the separate numbers 154 and 299"),
            ("154 299", "one number 154299 or the separate numbers 154 and 299"),
            (&long, "111...111"),
        ] {
            let message = text.parse::<Number>().unwrap_err().to_string();
            assert!(message.contains(cause) && message.len() < 200 && !message.contains('\n'), "{message}");
        }
    }
}
