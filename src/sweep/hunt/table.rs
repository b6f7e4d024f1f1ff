//! The smallest known numbers: a hunt's finds, an exhaustive search's, and Hickerson's, side by side.

use std::collections::BTreeMap;
use std::io;

use serde::Serialize;

use super::digits::Digits;
use super::{Goal, Hunt, HuntError};
use crate::fate::{Classifier, HickersonRow};
use crate::glyph::Font;
use crate::pattern::Rule;
use crate::sweep::range::{Findings, Listing, Noted, Parts, Query, Target};

/// Why a part says nothing of the smallest numbers in a hunt.
#[derive(Debug, thiserror::Error)]
pub enum ExhaustedError {
    /// It is of another command.
    #[error("the part is of `{0}`; give one of `smallest`")]
    Query(Box<Query>),
    /// It leaves out the first numbers.
    #[error("the part starts at {0}, and only one that starts at 0 proves a number minimal")]
    Start(u64),
    /// It is in another rule.
    #[error("the part is in the rule {0}, and a hunt is in Life")]
    Rule(String),
    /// It is in another font.
    #[error("the part is in another font than the hunt's, {0}")]
    Font(String),
    /// It cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A finished search of every number from 0 to some bound.
pub struct Exhausted {
    to: u64,
    findings: Findings,
}

impl Exhausted {
    /// What the parts prove for a hunt in `font`.
    pub fn new(parts: &Parts, font: &Font) -> Result<Self, ExhaustedError> {
        let (setup, (from, to)) = (parts.setup(), parts.span().bounds());
        if !matches!(setup.query, Query::Smallest | Query::Summary) {
            Err(ExhaustedError::Query(Box::new(setup.query.clone())))
        } else if from > 0 {
            Err(ExhaustedError::Start(from))
        } else if setup.rule != Rule::LIFE.to_string() {
            Err(ExhaustedError::Rule(setup.rule.clone()))
        } else if setup.font().ok().as_ref() != Some(font) {
            Err(ExhaustedError::Font(font.name().into()))
        } else {
            Ok(Self { to, findings: parts.replay(Listing::NONE, &mut io::sink())?.findings })
        }
    }

    /// The first number that the search left undecided. No number above it is proved minimal.
    pub fn first_undecided(&self) -> Option<&Noted> {
        self.findings.undecided().first().copied()
    }

    /// The number up to which none can have been missed.
    fn certain_to(&self) -> u64 {
        self.first_undecided().map_or(self.to, |noted| noted.number.saturating_sub(1))
    }

    /// Whether it has the smallest number for `goal`.
    pub fn settles(&self, goal: &Goal) -> bool {
        let entry = self.findings.summary.smallest.entries().iter().find(|entry| goal.is(&entry.target));
        entry.is_some_and(|entry| entry.number <= self.certain_to())
    }
}

/// The smallest known number that leaves one thing alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Row {
    /// What it leaves.
    #[serde(skip)]
    pub goal: Goal,
    /// The name of that, or else its apgcode.
    pub name: String,
    /// The number.
    pub number: String,
    /// Its lifespan.
    pub lifespan: Option<u64>,
    /// Its census.
    pub census: String,
    /// Hickerson's number, if he has one and the font is his.
    pub hickerson: Option<&'static str>,
    /// `proved minimal` or `best found`.
    pub status: &'static str,
    /// Against Hickerson's number: `improved`; `confirmed`, if his is minimal; or `still standing`.
    pub comparison: Option<&'static str>,
    /// If it is only the best found, the bound of the exhaustive search that found none.
    pub exhausted_to: Option<String>,
    /// If it is only the best found, the length of all the hunts.
    pub hunt_trials: Option<u64>,
}

impl Hunt {
    /// A row for each of `wanted` that has a number, or for everything if `wanted` is empty, in order of number. Every
    /// number is run again by the full classifier. `others` are hunts in the same font, whose finds and trials count too.
    pub fn table(
        &self,
        wanted: &[Goal],
        exhausted: Option<&Exhausted>,
        others: &[Self],
    ) -> Result<Vec<Row>, HuntError> {
        let mut smallest = BTreeMap::new();
        let mut offer = |key: &str, number: Digits| {
            let known = smallest.entry(key.to_owned()).or_insert(number);
            *known = number.min(*known);
        };
        let hunts = || others.iter().chain([self]);
        hunts().flat_map(|hunt| &hunt.state.finds).for_each(|(key, number)| offer(key, *number));
        for entry in exhausted.iter().flat_map(|exhausted| exhausted.findings.summary.smallest.entries()) {
            if let Target::Object(key) | Target::Formation(key) = &entry.target {
                offer(key, Digits::of(entry.number));
            }
        }
        if self.font == Font::default() {
            HickersonRow::all().iter().for_each(|row| offer(Goal::of_row(row).key(), Digits::of(&row.number)));
        }
        smallest.retain(|key, _| wanted.is_empty() || wanted.iter().any(|goal| goal.key() == key));
        let mut smallest: Vec<_> = smallest.into_iter().collect();
        smallest.sort_by_key(|&(_, number)| number);

        let mut classifier = Classifier::new(self.settings);
        let row = |(key, number): (String, Digits)| {
            let (goal, outcome) = self.confirm(&mut classifier, &key, number)?;
            let is_minimal = exhausted.is_some_and(|exhausted| exhausted.settles(&goal));
            let hickerson = self.hickerson(&goal);
            let comparison = |his| match number < Digits::of(his) {
                true => "improved",
                false if is_minimal => "confirmed",
                false => "still standing",
            };
            Ok(Row {
                name: goal.label().to_owned(),
                number: number.into(),
                lifespan: outcome.lifespan,
                census: outcome.census.to_string(),
                hickerson,
                status: if is_minimal { "proved minimal" } else { "best found" },
                comparison: hickerson.map(comparison),
                exhausted_to: exhausted.filter(|_| !is_minimal).map(|exhausted| exhausted.certain_to().to_string()),
                hunt_trials: (!is_minimal).then(|| hunts().map(Self::trials).sum()),
                goal,
            })
        };
        smallest.into_iter().map(row).collect()
    }
}
