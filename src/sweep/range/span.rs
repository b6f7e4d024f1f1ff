//! Which numbers a search covers: a range, or one shard of it.
//!
//! What a number costs depends on its length and on its leading digits, so no division into runs is even. Instead the
//! range is cut into short stripes, which are dealt to the shards in turn.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::glyph::Font;
use crate::pattern::text::quoted;

/// The longest stripe. It is prime, so that a shard's stripes do not keep to any pattern of digits.
const LONGEST_STRIPE: u64 = 997;

/// Stripes are shorter if a shard would otherwise get fewer than this.
const FEWEST_STRIPES: u64 = 64;

/// A range or a shard that makes no sense.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpanError {
    /// The text is not `I/N` with I from 1 to N.
    #[error("{} is not a shard: write I/N, as in 3/8, with I from 1 to N and N at most {}", quoted(.0), Shard::MAX_COUNT)]
    Shard(String),
    /// The range runs backwards.
    #[error("FROM, {from}, is above TO, {to}")]
    Backwards {
        /// The lower bound as given.
        from: u64,
        /// The upper bound as given.
        to: u64,
    },
    /// The upper bound is above [`Span::MAX_BOUND`].
    #[error("TO, {0}, is above 10^19, the highest bound of a search")]
    TooHigh(u64),
}

/// One of N parts of even cost, written `I/N` and counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub(super) count: u64,
    pub(super) index: u64,
}

impl Shard {
    /// The whole range.
    pub const WHOLE: Self = Self { count: 1, index: 1 };

    /// The most shards of one range.
    pub const MAX_COUNT: u64 = 1_000_000;
}

impl FromStr for Shard {
    type Err = SpanError;

    fn from_str(text: &str) -> Result<Self, SpanError> {
        text.split_once('/')
            .and_then(|(index, count)| {
                Some(Self { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
            })
            .filter(|shard| (1..=shard.count).contains(&shard.index) && shard.count <= Self::MAX_COUNT)
            .ok_or_else(|| SpanError::Shard(text.to_owned()))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = SpanError;

    fn try_from(text: String) -> Result<Self, SpanError> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

/// One shard of a range that includes both its ends. It prints as on the command line: `0 1000 --shard 3/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "(u64, u64, Shard)", into = "(u64, u64, Shard)")]
pub struct Span {
    pub(super) from: u64,
    pub(super) to: u64,
    pub(super) shard: Shard,
}

impl Span {
    /// The highest bound.
    pub const MAX_BOUND: u64 = 10u64.pow(19);

    /// That shard of `from..=to`.
    pub fn new(from: u64, to: u64, shard: Shard) -> Result<Self, SpanError> {
        if to > Self::MAX_BOUND {
            Err(SpanError::TooHigh(to))
        } else if from > to {
            Err(SpanError::Backwards { from, to })
        } else {
            Ok(Self { from, to, shard })
        }
    }

    /// The first and last numbers of the whole range.
    pub fn bounds(self) -> (u64, u64) {
        (self.from, self.to)
    }

    /// How many numbers the shard has.
    pub fn size(self) -> u64 {
        let (whole, stripe) = (self.to - self.from + 1, self.stripe());
        let round = stripe * self.shard.count;
        whole / round * stripe + (whole % round).saturating_sub((self.shard.index - 1) * stripe).min(stripe)
    }

    /// A number of the whole range that `font` draws at least as wide as any other.
    pub fn widest(self, font: &Font) -> u64 {
        let width = |number: &u64| number.to_string().bytes().map(|digit| font.glyph(digit).len() + 1).sum::<usize>();
        let widest_digit = (0..10).max_by_key(width).unwrap_or_default();
        // The range is cut into blocks whose numbers share a beginning and have every ending of some length.
        let (mut widest, mut first) = (self.from, self.from);
        while first <= self.to {
            let fits = |size: &u64| *size <= first && first % size == 0 && size - 1 <= self.to - first;
            let size = (1..20).map(|length| 10u64.pow(length)).take_while(fits).last().unwrap_or(1);
            widest = std::cmp::max_by_key(widest, first + size / 9 * widest_digit, width);
            first += size;
        }
        widest
    }

    fn stripe(self) -> u64 {
        ((self.to - self.from + 1) / (self.shard.count * FEWEST_STRIPES)).clamp(1, LONGEST_STRIPE)
    }

    /// The numbers at these places of the shard, which count from 0, as runs of consecutive numbers.
    pub(super) fn runs(self, mut places: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        let stripe = self.stripe();
        std::iter::from_fn(move || {
            let place = places.clone().next()?;
            let first =
                self.from + (place / stripe * self.shard.count + self.shard.index - 1) * stripe + place % stripe;
            let length = (stripe - place % stripe).min(places.end - place);
            places.start += length;
            Some(first..first + length)
        })
    }
}

impl fmt::Display for Span {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.from, self.to)?;
        if self.shard == Shard::WHOLE { Ok(()) } else { write!(formatter, " --shard {}", self.shard) }
    }
}

impl TryFrom<(u64, u64, Shard)> for Span {
    type Error = SpanError;

    fn try_from((from, to, shard): (u64, u64, Shard)) -> Result<Self, SpanError> {
        Self::new(from, to, shard)
    }
}

impl From<Span> for (u64, u64, Shard) {
    fn from(span: Span) -> Self {
        (span.from, span.to, span.shard)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_cover_each_number_once_and_evenly() {
        let mut random = fastrand::Rng::with_seed(6);
        for round in 0..200 {
            let (length, count) = (random.u64(1..=[20, 3000, 200_000][round % 3]), random.u64(1..12));
            let from = [0, random.u64(..1 << 60), Span::MAX_BOUND - length + 1][random.usize(..3)];
            let mut numbers = Vec::new();
            for index in 1..=count {
                let span = Span::new(from, from + length - 1, Shard { index, count }).unwrap();
                assert!(span.size().abs_diff(length / count) <= 1 + length / count / FEWEST_STRIPES);
                let cut = random.u64(..=span.size());
                numbers.extend(span.runs(0..cut).chain(span.runs(cut..span.size())).flatten());
            }
            numbers.sort();
            assert!(numbers.into_iter().eq(from..from + length));
        }
    }

    #[test]
    fn no_number_is_wider_than_the_widest() {
        let (mut random, font) = (fastrand::Rng::with_seed(7), Font::default());
        let width = |number: u64| font.draw(&number.into()).bounds().unwrap().width();
        for _ in 0..200 {
            let from = random.u64(..1300);
            let to = from + random.u64(..150);
            let widest = Span::new(from, to, Shard::WHOLE).unwrap().widest(&font);
            assert!((from..=to).contains(&widest) && (from..=to).all(|number| width(number) <= width(widest)));
        }
        assert_eq!(width(Span::new(0, Span::MAX_BOUND, Shard::WHOLE).unwrap().widest(&font)), 1 + 19 * 4);
    }

    #[test]
    fn shards_count_from_one() {
        assert_eq!("3/8".parse(), Ok(Shard { index: 3, count: 8 }));
        for text in ["0/8", "9/8", "3", "1/0", "-1/2", "a/b", "1/99999999999"] {
            assert_eq!(text.parse::<Shard>(), Err(SpanError::Shard(text.into())));
        }
    }
}
