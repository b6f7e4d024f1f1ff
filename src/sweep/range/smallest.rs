//! The smallest number that leaves each thing alone.

use serde::{Deserialize, Serialize};

use crate::fate::{Fate, Outcome};

/// What a number leaves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    /// The object with this apgcode, and nothing else.
    Object(String),
    /// The formation of this name, and nothing else.
    Formation(String),
    /// A pattern that grows for ever.
    Growth,
}

/// The smallest number of a range that leaves one thing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SmallestEntry {
    /// What it leaves.
    pub target: Target,
    /// The number.
    pub number: u64,
    /// Its lifespan, unless it grows.
    pub lifespan: Option<u64>,
    /// Its census, as `apgcode:count` separated by spaces.
    pub census: String,
}

/// The smallest number for each lone object and formation, and the first that grows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SmallestTable(Vec<SmallestEntry>);

impl SmallestTable {
    /// The entries in rising order of their numbers.
    pub fn entries(&self) -> &[SmallestEntry] {
        &self.0
    }

    /// The first number that leaves a lone glider, or `u64::MAX`.
    pub(super) fn first_glider(&self) -> u64 {
        self.first("xq4_153")
    }

    /// The first number that grows, or `u64::MAX`.
    pub(super) fn first_grower(&self) -> u64 {
        self.first(Target::Growth.key())
    }

    fn first(&self, key: &str) -> u64 {
        self.0.iter().find(|entry| entry.target.key() == key).map_or(u64::MAX, |entry| entry.number)
    }

    /// Offers a number above all so far.
    pub(super) fn offer(&mut self, number: u64, outcome: &Outcome) {
        let (kind, name): (fn(String) -> Target, &str) = match (outcome.formation, outcome.census.counts()) {
            _ if outcome.fate == Fate::Grows => (|_| Target::Growth, ""),
            _ if outcome.fate == Fate::Undecided => return,
            (Some(name), _) => (Target::Formation, name),
            (None, [(object, 1)]) => (Target::Object, object.code()),
            _ => return,
        };
        // A batch meets few targets, the commonest first, so a scan is quick.
        if self.0.iter().all(|entry| entry.target.key() != name) {
            let (target, census) = (kind(name.to_owned()), outcome.census.to_string());
            self.0.push(SmallestEntry { target, number, lifespan: outcome.lifespan, census });
        }
    }

    pub(super) fn join(&mut self, other: Self) {
        for entry in other.0 {
            match self.0.iter_mut().find(|known| known.target == entry.target) {
                Some(known) if known.number <= entry.number => {}
                Some(known) => *known = entry,
                None => self.0.push(entry),
            }
        }
        self.0.sort_by_key(|entry| entry.number);
    }
}

impl Target {
    fn key(&self) -> &str {
        match self {
            Self::Object(key) | Self::Formation(key) => key,
            Self::Growth => "",
        }
    }
}
