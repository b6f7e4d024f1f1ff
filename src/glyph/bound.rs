//! Counts and the ends of ranges, as people write them.

use nom::branch::alt;
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{all_consuming, opt, recognize};
use nom::multi::separated_list1;
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use super::number::ambiguity;
use super::{NumberError, quoted};

/// Why some text is not a bound. Values are quoted, and shortened if long.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoundError {
    /// It is in none of the known forms, or has a fraction.
    #[error("{0} is not a whole number; write it like 1000000, 1_000_000, 1e6 or 10^6")]
    NotWhole(String),
    /// It is below zero.
    #[error("{0} is negative")]
    Negative(String),
    /// It does not fit in 64 bits.
    #[error("{0} is above the limit of {limit}", limit = u64::MAX)]
    TooLarge(String),
    /// It starts with a zero, which matters when a number is drawn and which a bound cannot keep.
    #[error("{0} has a leading zero, which a bound or a count cannot keep; leave it out")]
    LeadingZero(String),
    /// It could be one number or several.
    #[error(transparent)]
    Ambiguous(NumberError),
}

enum Form<'a> {
    Power { base: &'a str, exponent: &'a str },
    Decimal { whole: &'a str, fraction: &'a str, exponent: &'a str },
}

fn form(text: &str) -> IResult<&str, Form<'_>> {
    let integer = || recognize(separated_list1(char('_'), digit1));
    let power = separated_pair(integer(), char('^'), digit1).map(|(base, exponent)| Form::Power { base, exponent });
    let scientific = (integer(), opt(preceded(char('.'), digit1)), preceded((one_of("eE"), opt(char('+'))), digit1))
        .map(|(whole, fraction, exponent)| Form::Decimal { whole, fraction: fraction.unwrap_or(""), exponent });
    let plain = integer().map(|whole| Form::Decimal { whole, fraction: "", exponent: "0" });
    all_consuming(alt((power, scientific, plain))).parse(text)
}

/// Reads a whole number written as `1000000`, `1_000_000`, `1e6`, `2.5e6` or `10^6`, exactly.
pub fn parse_bound(text: &str) -> Result<u64, BoundError> {
    let text = text.trim();
    let Ok((_, parsed)) = form(text) else {
        return Err(match ambiguity(text) {
            Some(error) => BoundError::Ambiguous(error),
            None if text.strip_prefix('-').is_some_and(|rest| form(rest).is_ok()) => BoundError::Negative(quoted(text)),
            None => BoundError::NotWhole(quoted(text)),
        });
    };
    if matches!(text.as_bytes(), [b'0', b'0'..=b'9' | b'_', ..]) {
        return Err(BoundError::LeadingZero(quoted(text)));
    }
    let too_large = || BoundError::TooLarge(quoted(text));
    let integer = |digits: &str| digits.replace('_', "").parse::<u64>().map_err(|_| too_large());
    let power = |base: u64, exponent: u64| base.checked_pow(exponent.try_into().ok()?);
    match parsed {
        Form::Power { base, exponent } => power(integer(base)?, integer(exponent)?),
        Form::Decimal { whole, fraction, exponent } => {
            let fraction = fraction.trim_end_matches('0');
            let zeros = integer(exponent)?.checked_sub(fraction.len() as u64);
            let zeros = zeros.ok_or_else(|| BoundError::NotWhole(quoted(text)))?;
            let mantissa = integer(&[whole, fraction].concat())?;
            power(10, zeros).and_then(|scale| scale.checked_mul(mantissa))
        }
    }
    .ok_or_else(too_large)
}

/// The two ends of a range such as `0..50`, `0..=50` or `0...50`. Either may be empty.
pub fn split_range(text: &str) -> Option<(&str, &str)> {
    ["..=", "...", "..", "\u{2026}"].iter().find_map(|dots| text.trim().split_once(dots))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_exact() {
        for text in ["1000000", "1_000_000", "1e6", "1E+06", "10^6", "0.1e7", "1.0e6", " 1000^2 "] {
            assert_eq!(parse_bound(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(parse_bound("0"), Ok(0));
        assert_eq!(parse_bound("1.8446744073709551615e19"), Ok(u64::MAX));
    }

    #[test]
    fn refusals_name_the_cause() {
        for (text, cause) in [
            ("", "not a whole number"),
            ("1.5", "not a whole number"),
            ("1.25e1", "not a whole number"),
            ("-1e3", "negative"),
            ("2^64", "above the limit"),
            ("1e99999999999999999999", "above the limit"),
            ("007", "leading zero"),
            ("154,299", "154 and 299"),
        ] {
            assert!(parse_bound(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
