//! Laws that members obey: one fate and period, with a lifespan and a population that change evenly.

use std::cmp::Reverse;
use std::fmt;

use num_integer::Integer;

use super::Member;
use crate::fate::{Fate, Outcome};

/// Two members fix a line, and two more must fall on it.
const FEWEST_MEMBERS: usize = 4;
/// The most steps between the members of one law.
const LONGEST_STRIDE: usize = 120;

/// What the members at even steps from one count on have in common. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Law {
    /// The first member that obeys it.
    pub first: Member,
    /// The difference in count from one of its members to the next.
    pub stride: u64,
    /// How much the lifespan rises with each stride.
    pub lifespan_change: i64,
    /// How much the population rises with each stride.
    pub population_change: i64,
    /// Whether all its members leave the same objects.
    pub same_census: bool,
}

impl Law {
    /// Whether it speaks of this count.
    pub fn applies_to(&self, count: u64) -> bool {
        count.checked_sub(self.first.count).is_some_and(|distance| distance % self.stride == 0)
    }

    /// Whether it applies to this member and says something false of it.
    pub(super) fn is_broken_by(&self, member: &Member) -> bool {
        self.applies_to(member.count) && {
            let strides = ((member.count - self.first.count) / self.stride) as i64;
            let expected = [self.lifespan_change, self.population_change].map(|change| change * strides);
            changes(&self.first.outcome, &member.outcome) != Some(expected)
                || self.same_census && member.outcome.census != self.first.outcome.census
        }
    }

    /// The law of the longest run that `latest_first` starts with, and the length of that run.
    pub(super) fn fit<'a>(latest_first: impl Iterator<Item = &'a Member>) -> Option<(Self, usize)> {
        let mut members = latest_first.peekable();
        let (last, before) = (members.next()?, *members.peek()?);
        let change = changes(&before.outcome, &last.outcome)?;
        let (mut first, mut length, mut same_census) = (last, 1, true);
        while let Some(earlier) = members.next_if(|earlier| changes(&earlier.outcome, &first.outcome) == Some(change)) {
            same_census &= earlier.outcome.census == last.outcome.census;
            (first, length) = (earlier, length + 1);
        }
        let ([lifespan_change, population_change], stride) = (change, last.count - before.count);
        Some((Self { first: first.clone(), stride, lifespan_change, population_change, same_census }, length))
    }

    fn shares_counts_with(&self, other: &Self) -> bool {
        self.first.count.abs_diff(other.first.count).is_multiple_of(self.stride.gcd(&other.stride))
    }
}

/// The rise in lifespan and in population, if one law can hold for both outcomes.
fn changes(earlier: &Outcome, later: &Outcome) -> Option<[i64; 2]> {
    let rise = |from: Option<u64>, to: Option<u64>| to.unwrap_or(0).wrapping_sub(from.unwrap_or(0)) as i64;
    let alike = (earlier.fate, earlier.period) == (later.fate, later.period) && later.fate != Fate::Undecided;
    alike.then(|| [rise(earlier.lifespan, later.lifespan), rise(earlier.population, later.population)])
}

/// Laws that hold to the end of `members` and share no count. Those that explain the most members are chosen first.
pub(super) fn find(members: &[Member]) -> Vec<Law> {
    let strides = 1..=LONGEST_STRIDE.min(members.len() / (FEWEST_MEMBERS - 1));
    let classes = strides.flat_map(|stride| (0..stride).map(move |skipped| (stride, skipped)));
    let mut candidates: Vec<(Law, usize)> = classes
        .filter_map(|(stride, skipped)| Law::fit(members.iter().rev().skip(skipped).step_by(stride)))
        .filter(|(_, length)| *length >= FEWEST_MEMBERS)
        .collect();
    candidates.sort_by_key(|(_, length)| Reverse(*length));
    let mut laws: Vec<Law> = Vec::new();
    for (candidate, _) in candidates {
        if !laws.iter().any(|law| law.shares_counts_with(&candidate)) {
            laws.push(candidate);
        }
    }
    laws.sort_by_key(|law| law.first.count);
    laws
}

fn ordinal(number: u64) -> String {
    const WORDS: [&str; 9] = ["second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
    match (number, number % 100, number % 10) {
        (2..=10, ..) => WORDS[number as usize - 2].to_owned(),
        (_, 11..=13, _) | (.., 0 | 4..) => format!("{number}th"),
        (.., last) => format!("{number}{}", ["st", "nd", "rd"][last as usize - 1]),
    }
}

/// Writes ", 18 later each time" or the like, unless there is no change.
fn write_change(formatter: &mut fmt::Formatter<'_>, change: i64, [up, down]: [&str; 2]) -> fmt::Result {
    match change {
        0 => Ok(()),
        _ => write!(formatter, ", {} {} each time", change.unsigned_abs(), if change > 0 { up } else { down }),
    }
}

impl fmt::Display for Law {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Member { count, outcome } = &self.first;
        match (count, self.stride) {
            (0, 1) => {}
            (_, 1) => write!(formatter, "from {count}: ")?,
            _ => write!(formatter, "from {count}, every {} count: ", ordinal(self.stride))?,
        }
        match (outcome.fate, outcome.lifespan, outcome.period) {
            (Fate::Dies, Some(lifespan), _) => write!(formatter, "dies at {lifespan}")?,
            (Fate::Still, Some(lifespan), _) => write!(formatter, "is still from generation {lifespan}")?,
            (fate, Some(lifespan), Some(period)) => {
                write!(formatter, "{fate} with period {period} from generation {lifespan}")?;
            }
            (fate, ..) => write!(formatter, "{fate}")?,
        }
        if (self.stride, self.lifespan_change) == (1, 0) {
            formatter.write_str(" for every count")?;
        }
        write_change(formatter, self.lifespan_change, ["later", "earlier"])?;
        if let Some(population @ 1..) = outcome.population {
            write!(formatter, "; {population} cells")?;
            write_change(formatter, self.population_change, ["more", "fewer"])?;
        }
        if self.same_census && outcome.census.total() > 0 {
            write!(formatter, " ({})", outcome.census.in_words())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn laws(lifespans: impl IntoIterator<Item = u64>) -> Vec<String> {
        let dying = |lifespan| Outcome { fate: Fate::Dies, lifespan: Some(lifespan), ..Outcome::default() };
        let members: Vec<_> = (0..).zip(lifespans).map(|(count, at)| Member { count, outcome: dying(at) }).collect();
        find(&members).iter().map(Law::to_string).collect()
    }

    #[test]
    fn a_short_run_at_the_end_does_not_hide_a_longer_stride() {
        let found = laws((0..30).map(|count| if count % 5 == 0 { 100 - count } else { 7 }));
        assert_eq!(found.len(), 5);
        assert_eq!(found[0], "from 0, every fifth count: dies at 100, 5 earlier each time");
        assert_eq!(found[4], "from 4, every fifth count: dies at 7");
    }

    #[test]
    fn a_law_needs_four_members_on_a_line() {
        assert!(laws([50, 1, 2, 3]).is_empty());
        assert_eq!(laws([50, 1, 2, 3, 4]), ["from 1: dies at 1, 1 later each time"]);
        assert!(laws((0..40).map(|count| count * count)).is_empty());
    }

    #[test]
    fn ordinals_are_english() {
        assert_eq!([2, 10, 11, 21, 22, 23, 113].map(ordinal).join(" "), "second tenth 11th 21st 22nd 23rd 113th");
    }
}
