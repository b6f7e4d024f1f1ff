//! What a claim says, once it is read.

use super::subject::Subject;
use crate::fate::{Census, Fate, Formation, Object};
use crate::glyph::{Font, Number};
use crate::pattern::{Pattern, Rule};

/// The claims of one file. Parse them from text in the form of [`Claims::PUBLISHED`].
#[derive(Clone, Debug)]
pub struct Claims(pub(super) Vec<Claim>);

impl Claims {
    /// The text of the claims that Angelini, Hickerson and the OEIS have published.
    pub const PUBLISHED: &str = include_str!("published.claims");

    /// The claims, in the file's order.
    pub fn all(&self) -> &[Claim] {
        &self.0
    }
}

/// Something that has been said of some numbers, as one or more checks.
#[derive(Clone, Debug)]
pub struct Claim {
    /// What is claimed, in words.
    pub title: String,
    /// Who says so; perhaps empty.
    pub source: String,
    /// A remark for the reader; perhaps empty.
    pub note: String,
    pub(super) font: Font,
    pub(super) rule: Rule,
    pub(super) subject: Subject,
    pub(super) checks: Vec<Check>,
}

/// One line of a claim that can be true or false.
#[derive(Clone, Debug)]
pub(super) struct Check {
    pub label: String,
    /// The value as it is written.
    pub published: String,
    pub statement: Statement,
    /// What is true instead, where the published value is known to be wrong.
    pub correction: Option<Statement>,
}

#[derive(Clone, Debug)]
pub(super) enum Statement {
    Each(Property),
    Range(Tally),
    Smallest(Remains, Number),
}

/// What holds for each number of a claim.
#[derive(Clone, Debug)]
pub(super) enum Property {
    Fate(Fate),
    /// The first number's lifespan, and how much longer each next one's is.
    Lifespan(u64, i64),
    Period(u64),
    Population(u64),
    Leaves(Remains),
    /// At least one of these is in the census.
    Contains(Vec<Object>),
    Heading(String),
    /// One of these shapes stands clear at some time; if a generation is given, first then.
    Makes(Vec<Pattern>, Option<u64>),
    /// So many more of the object in so many generations.
    Lays(Object, u64, u64),
}

/// What holds for the dying numbers of a range.
#[derive(Clone, Debug)]
pub(super) enum Tally {
    Dying(Vec<u64>),
    Count(u64),
    Slowest(u64),
    LongestLifespan(u64),
}

/// All that a number leaves.
#[derive(Clone, Debug)]
pub(super) enum Remains {
    Objects(Census),
    Formation(&'static Formation),
    Growth,
}
