//! A short number that needs no allocation.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Up to [`Digits::MOST`] ASCII digits. Without leading zeros, they compare as numbers do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct Digits {
    length: u8,
    bytes: [u8; Self::MOST],
}

impl Digits {
    pub const MOST: usize = 31;

    /// The number to beat for a goal that has none.
    pub const LARGEST: Self = Self { length: Self::MOST as u8, bytes: [b'9'; Self::MOST] };

    pub fn of(number: impl ToString) -> Self {
        number.to_string().bytes().collect()
    }

    /// Whether there is a digit, and no leading zero.
    pub fn is_number(&self) -> bool {
        !matches!(**self, [] | [b'0', _, ..])
    }
}

impl std::ops::Deref for Digits {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }
}

/// Digits beyond [`Digits::MOST`] are dropped.
impl Extend<u8> for Digits {
    fn extend<Source: IntoIterator<Item = u8>>(&mut self, digits: Source) {
        for (place, digit) in self.bytes[self.length.into()..].iter_mut().zip(digits) {
            *place = digit;
            self.length += 1;
        }
    }
}

impl FromIterator<u8> for Digits {
    fn from_iter<Source: IntoIterator<Item = u8>>(source: Source) -> Self {
        let mut digits = Self::default();
        digits.extend(source);
        digits
    }
}

impl fmt::Display for Digits {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&String::from_utf8_lossy(self))
    }
}

impl From<Digits> for String {
    fn from(digits: Digits) -> Self {
        digits.to_string()
    }
}

impl TryFrom<String> for Digits {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_sound = (1..=Self::MOST).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit());
        is_sound.then(|| Self::of(text)).ok_or("not a short number")
    }
}
