//! Rules as text: `B3/S23`, `23/3`, `HighLife`, and Golly's suffixes for boards.

use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::character::complete::{char, digit0, one_of, space0, u32 as side};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use super::built_in::same_name;
use super::text::quoted;
use super::{Rule, Topology};

/// A rule that cannot be read or cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rule {}: {reason}", quoted(rule))]
pub struct RuleError {
    /// The rule as it was given.
    pub rule: String,
    /// Why it is refused.
    pub reason: String,
}

/// Rules that go by name. The first name of a rule is the one that is shown.
const NAMES: [(&str, &str); 14] = [
    ("Life", "B3/S23"),
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Seeds", "B2/S"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Day & Night", "B3678/S34678"),
    ("Day and Night", "B3678/S34678"),
    ("Life without Death", "B3/S012345678"),
    ("Replicator", "B1357/S1357"),
    ("2x2", "B36/S125"),
    ("Diamoeba", "B35678/S5678"),
    ("Morley", "B368/S245"),
];

impl Rule {
    /// Reads a rule that runs in `topology` unless its text names a board.
    pub fn parse_on(text: &str, topology: Topology) -> Result<Self, RuleError> {
        let refuse = |reason: &str| RuleError { rule: text.to_owned(), reason: reason.to_owned() };
        let (rule, topology) = match text.trim().split_once(':') {
            None => (births_and_survivals(text.trim()), Ok(topology)),
            Some(("", suffix)) => (Ok(Self::LIFE), board(suffix.trim())),
            Some((counts, suffix)) => (births_and_survivals(counts.trim()), board(suffix.trim())),
        };
        rule.map_err(refuse)?.with_topology(topology.map_err(refuse)?).map_err(|error| refuse(&error.reason))
    }

    /// The usual name of these births and survivals, such as "HighLife", if they have one.
    pub fn name(self) -> Option<&'static str> {
        let written = self.to_string();
        NAMES.iter().find(|(_, counts)| written.split(':').next() == Some(counts)).map(|(name, _)| *name)
    }
}

/// The digits of the births and of the survivals.
fn counts(input: &str) -> IResult<&str, (&str, &str)> {
    let births = || preceded(one_of("Bb"), digit0);
    let survivals = || preceded(one_of("Ss"), digit0);
    let gap = || (space0, opt(one_of("/_")), space0);
    alt((
        (births(), gap(), opt(survivals())).map(|(births, _, survivals)| (births, survivals.unwrap_or(""))),
        (survivals(), gap(), opt(births())).map(|(survivals, _, births)| (births.unwrap_or(""), survivals)),
        separated_pair(digit0, (space0, char('/'), space0), digit0).map(|(survivals, births)| (births, survivals)),
    ))
    .parse(input)
}

fn mask(digits: &str) -> Result<u16, &'static str> {
    if digits.contains('9') {
        return Err("a cell has only 8 neighbours, so 9 is not a count");
    }
    Ok(digits.bytes().fold(0, |mask, digit| mask | 1 << (digit - b'0')))
}

fn births_and_survivals(text: &str) -> Result<Rule, &'static str> {
    const UNKNOWN: &str = "not a two-state B/S rule; write one like B36/S23, or Life, HighLife, Seeds or Maze";
    let named = NAMES.iter().find(|(name, _)| !text.contains('/') && same_name(name, text));
    let (rest, (births, survivals)) = counts(named.map_or(text, |(_, counts)| counts)).map_err(|_| UNKNOWN)?;
    let rest = rest.to_ascii_lowercase();
    let is_states = |states: &str| states.trim_start_matches(['c', 'g']).starts_with(|c: char| c.is_ascii_digit());
    match rest.as_str() {
        "" => Ok(Rule::from_masks(mask(births)?, mask(survivals)?)),
        "v" => Err("the von Neumann neighbourhood (V) is not supported"),
        "h" => Err("the hexagonal neighbourhood (H) is not supported"),
        _ if rest.strip_prefix('/').is_some_and(is_states) && text.matches('/').count() == 2 => {
            Err("Generations rules, whose third part counts states, are not supported")
        }
        _ if text.contains(|c: char| c.is_ascii_digit()) && rest.starts_with(|c| "-aceijknqrtwyz".contains(c)) => {
            Err("non-totalistic rules, with letters after a count, are not supported")
        }
        _ => Err(UNKNOWN),
    }
}

/// What follows the colon. One side means a square.
fn board(text: &str) -> Result<Topology, &'static str> {
    let size = (preceded(space0, side), opt(preceded((space0, one_of(",x"), space0), side)));
    let parsed: IResult<&str, _> = all_consuming((one_of("TtPp"), size)).parse(text);
    match (parsed, text.chars().next().map(|kind| kind.to_ascii_uppercase())) {
        (Ok((_, (_, (width, height)))), Some('T')) => Ok(Topology::Torus { width, height: height.unwrap_or(width) }),
        (Ok((_, (_, (width, height)))), _) => Ok(Topology::Walled { width, height: height.unwrap_or(width) }),
        (_, Some('K')) => Err("a Klein bottle (:K) is not supported; boards are :T (torus) or :P (walled)"),
        (_, Some('C')) => Err("a cross-surface (:C) is not supported; boards are :T (torus) or :P (walled)"),
        (_, Some('S')) => Err("a sphere (:S) is not supported; boards are :T (torus) or :P (walled)"),
        (_, Some('T')) if text.contains(['+', '-']) => Err("a torus with shifted edges is not supported"),
        _ => Err("write a board as :T30,20 (torus) or :P30,20 (walled)"),
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::parse_on(text, Topology::Plane)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |alive| -> String {
            (0..=8)
                .filter(|&count| self.next_state(alive, count))
                .flat_map(|count| char::from_digit(count, 10))
                .collect()
        };
        let suffix = match self.topology() {
            Topology::Plane => String::new(),
            Topology::Torus { width, height } => format!(":T{width},{height}"),
            Topology::Walled { width, height } => format!(":P{width},{height}"),
        };
        formatter.pad(&format!("B{}/S{}{suffix}", digits(false), digits(true)))
    }
}
