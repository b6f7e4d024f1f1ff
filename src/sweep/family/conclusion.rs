//! What can be said of a family, and how surely.

use std::fmt;

use super::{Law, Member};
use crate::fate::Fate;

/// The most exceptions that a conclusion prints.
const LISTED_EXCEPTIONS: usize = 30;

/// How far the laws of a family are known to hold. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    /// There is one law, and it holds for every count that it applies to, however large.
    Proved {
        /// The first count whose member is long enough to cover every longer one.
        witness: u64,
    },
    /// They hold up to this count, and nothing is known beyond.
    Checked(u64),
    /// They hold as far as was asked, and a proof needs more members than are run unasked.
    TooShort {
        /// The last count that was run.
        checked: u64,
        /// The count to run up to for a proof.
        needed: u64,
    },
    /// They hold as far as was asked, but a longer member, run in search of a proof, breaks one.
    Broken {
        /// The last count that was asked for.
        checked: u64,
        /// The first member that breaks a law.
        by: Member,
    },
}

impl fmt::Display for Standing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Proved { witness } => write!(
                formatter,
                "proved for all counts: from count {witness} on, it is over before the two ends can affect each other"
            ),
            Self::Checked(checked) => write!(formatter, "checked up to {checked}"),
            Self::TooShort { checked, needed } => {
                write!(formatter, "checked up to {checked}; a proof needs the counts up to {needed}")
            }
            Self::Broken { checked, by: Member { count, outcome } } => {
                write!(formatter, "checked up to {checked}, but count {count} is different: {}", outcome.fate)?;
                outcome.lifespan.map_or(Ok(()), |lifespan| write!(formatter, ", with lifespan {lifespan}"))
            }
        }
    }
}

/// The laws of a family with their exceptions. It prints as a few lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conclusion {
    /// The laws, by their first counts. No two apply to one count.
    pub laws: Vec<Law>,
    /// The counts that were run and that no law applies to.
    pub exceptions: Vec<u64>,
    /// The fate of every member that was run, if it is the same.
    pub common_fate: Option<Fate>,
    /// How far the laws are known to hold.
    pub standing: Standing,
}

impl Conclusion {
    pub(super) fn new(members: &[Member], laws: Vec<Law>, standing: Standing) -> Self {
        let counts = members.iter().map(|member| member.count);
        let exceptions = counts.filter(|&count| !laws.iter().any(|law| law.applies_to(count))).collect();
        let first_fate = members.first().map(|member| member.outcome.fate);
        let common_fate = first_fate.filter(|&fate| members.iter().all(|member| member.outcome.fate == fate));
        Self { laws, exceptions, common_fate, standing }
    }
}

impl fmt::Display for Conclusion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.laws.iter().try_for_each(|law| writeln!(formatter, "{law}"))?;
        if self.laws.is_empty() {
            match self.common_fate {
                Some(fate) => writeln!(formatter, "no law found, but every fate is \"{fate}\"")?,
                None => writeln!(formatter, "no law found")?,
            }
        } else if !self.exceptions.is_empty() {
            let listed: Vec<String> = self.exceptions.iter().take(LISTED_EXCEPTIONS).map(u64::to_string).collect();
            match self.exceptions.len() - listed.len() {
                0 => writeln!(formatter, "exceptions: {}", listed.join(", "))?,
                more => writeln!(formatter, "exceptions: {} and {more} more", listed.join(", "))?,
            }
        }
        write!(formatter, "{}", self.standing)
    }
}
