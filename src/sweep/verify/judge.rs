//! Compares what is stated with what has been computed.

use std::collections::BTreeSet;
use std::fmt;

use super::claim::{Claim, Property, Remains, Tally};
use super::sighting::{first_sighting, wake_rate};
use super::values::HEADINGS;
use crate::engine::Backend;
use crate::fate::{Census, Fate, Object, Outcome};
use crate::glyph::Number;

/// The most items of a list that are shown.
const LISTED: usize = 5;

/// Whether a statement holds, and the value that was computed for it.
pub struct Judgement {
    pub holds: bool,
    pub computed: String,
}

impl Judgement {
    pub fn new(holds: bool, computed: impl fmt::Display) -> Self {
        Self { holds, computed: computed.to_string() }
    }

    fn of_figure(stated: u64, computed: Option<u64>) -> Self {
        Self::new(computed == Some(stated), computed.map_or_else(|| "none".to_owned(), |figure| figure.to_string()))
    }
}

/// A number that has been run.
pub struct Case {
    /// How to point it out: the number, or its count in a family.
    pub label: String,
    pub number: Number,
    pub outcome: Outcome,
}

/// The first few items, and how many more there are.
fn some_of<T: fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut items = items.into_iter();
    let listed = items.by_ref().take(LISTED).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => listed,
        more => format!("{listed} and {more} more"),
    }
}

impl Property {
    /// Whether it holds for every case. If not, the computed value is that of the first case for which it fails.
    pub(super) fn judge(&self, cases: &[Case], claim: &Claim, backend: Backend) -> Judgement {
        let mut values = Vec::new();
        for (case, index) in cases.iter().zip(0..) {
            let Judgement { holds, computed } = self.judge_one(case, index, claim, backend);
            match holds {
                false if cases.len() == 1 => return Judgement { holds, computed },
                false => return Judgement::new(false, format!("{computed} for {}", case.label)),
                true if values.last() != Some(&computed) => values.push(computed),
                true => {}
            }
        }
        let mut seen = BTreeSet::new();
        Judgement::new(true, some_of(values.iter().filter(|value| seen.insert(*value))))
    }

    fn judge_one(&self, case: &Case, index: i128, claim: &Claim, backend: Backend) -> Judgement {
        let outcome = &case.outcome;
        if outcome.fate == Fate::Undecided {
            return Judgement::new(false, format!("undecided ({})", outcome.note));
        }
        match self {
            Self::Fate(fate) => Judgement::new(outcome.fate == *fate, outcome.fate),
            Self::Lifespan(first, change) => {
                let stated = i128::from(*first) + i128::from(*change) * index;
                Judgement::of_figure(stated.try_into().unwrap_or(u64::MAX), outcome.lifespan)
            }
            Self::Period(period) => Judgement::of_figure(*period, outcome.period),
            Self::Population(population) => Judgement::of_figure(*population, outcome.population),
            Self::Leaves(remains) => Judgement::new(remains.are_left_by(outcome), left_by(outcome)),
            Self::Contains(wanted) => {
                match outcome.census.counts().iter().find(|(object, _)| wanted.contains(object)) {
                    Some((object, _)) => Judgement::new(true, object),
                    None => Judgement::new(false, outcome.census.in_words()),
                }
            }
            Self::Heading(heading) => {
                let mut words = outcome.note.split(|letter: char| !letter.is_alphabetic() && letter != '-');
                let found = words.find(|word| HEADINGS.contains(&word.replace('-', "").as_str()));
                Judgement::new(found.is_some_and(|word| word.replace('-', "") == *heading), found.unwrap_or("none"))
            }
            Self::Makes(shapes, stated) => {
                match first_sighting(&claim.font.draw(&case.number), outcome, shapes, claim.rule, backend) {
                    Some(seen) => {
                        Judgement::new(stated.is_none_or(|stated| stated == seen), format!("first at {seen}"))
                    }
                    None => Judgement::new(false, "not seen"),
                }
            }
            Self::Lays(object, count, every) => {
                match wake_rate(&claim.font.draw(&case.number), outcome, object, claim.rule, backend) {
                    Some(rate @ (1.., _)) => judge_rate(object, (*count, *every), rate),
                    _ => Judgement::new(false, "no steady wake of them"),
                }
            }
        }
    }
}

/// Compares two rates of objects in generations, and gives the computed one in the terms of the stated one if it can.
fn judge_rate(object: &Object, (count, every): (u64, u64), (laid, span): (u64, u64)) -> Judgement {
    let scaled = u128::from(count) * u128::from(span);
    let whole = count > 0 && scaled.is_multiple_of(laid.into());
    let (count, generations) = if whole { (count, scaled / u128::from(laid)) } else { (laid, span.into()) };
    let mut census = Census::default();
    census.add(object, count);
    Judgement::new(whole && generations == every.into(), format!("{} every {generations}", census.in_words()))
}

impl Tally {
    /// Whether it holds for these dying numbers, which come in order with their lifespans.
    pub(super) fn judge(&self, dying: &[(u64, u64)]) -> Judgement {
        let slowest = dying.iter().rev().max_by_key(|(_, lifespan)| lifespan);
        match self {
            Self::Count(count) => Judgement::of_figure(*count, Some(dying.len() as u64)),
            Self::Slowest(number) => Judgement::of_figure(*number, slowest.map(|slowest| slowest.0)),
            Self::LongestLifespan(lifespan) => Judgement::of_figure(*lifespan, slowest.map(|slowest| slowest.1)),
            Self::Dying(stated) => {
                let stated: BTreeSet<u64> = stated.iter().copied().collect();
                let computed: BTreeSet<u64> = dying.iter().map(|(number, _)| *number).collect();
                let differences = [("also", &computed - &stated), ("not", &stated - &computed)];
                let differences = differences.iter().filter(|(_, numbers)| !numbers.is_empty());
                let words: Vec<_> = differences.map(|(word, numbers)| format!("{word} {}", some_of(numbers))).collect();
                let comparison = if words.is_empty() { "the same".to_owned() } else { words.join("; ") };
                Judgement::new(words.is_empty(), format!("{} numbers: {comparison}", computed.len()))
            }
        }
    }
}

impl Remains {
    pub(super) fn are_left_by(&self, outcome: &Outcome) -> bool {
        match self {
            Self::Objects(census) => outcome.lifespan.is_some() && outcome.census == *census,
            Self::Formation(formation) => outcome.formation == Some(formation.name()),
            Self::Growth => outcome.fate == Fate::Grows,
        }
    }
}

impl fmt::Display for Remains {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Objects(census) => formatter.pad(&census.in_words()),
            Self::Formation(formation) => formatter.pad(formation.name()),
            Self::Growth => formatter.pad("growth"),
        }
    }
}

/// All that an outcome leaves, in the words of a claim.
pub fn left_by(outcome: &Outcome) -> String {
    match (outcome.fate, outcome.formation) {
        (Fate::Grows, _) => "growth".to_owned(),
        (Fate::Undecided, _) => format!("an undecided fate ({})", outcome.note),
        (_, Some(formation)) => formation.to_owned(),
        _ => outcome.census.in_words(),
    }
}
