//! What a search asks of each number, and under which settings.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Layout;
use crate::fate::{Fate, Outcome, Settings};
use crate::glyph::Font;

/// A figure in which a row can set a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// The generations until it settles.
    Lifespan,
    /// The period of what is left.
    Period,
    /// The cells that are left.
    Population,
}

impl Measure {
    /// Every measure.
    pub const ALL: [Self; 3] = [Self::Lifespan, Self::Period, Self::Population];

    /// The name of its column.
    pub fn name(self) -> &'static str {
        ["lifespan", "period", "population"][self as usize]
    }

    pub(super) fn of(self, outcome: &Outcome) -> Option<u64> {
        [outcome.lifespan, outcome.period, outcome.population][self as usize]
    }
}

/// Which rows to keep: those that meet every condition. The default keeps all.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filter {
    /// Any of these fates, if there are some.
    pub fates: Vec<Fate>,
    /// All of the objects with these apgcodes.
    pub contains: Vec<String>,
    /// At least this lifespan.
    pub min_lifespan: Option<u64>,
    /// More of this than every smaller number that meets the other conditions.
    pub records: Option<Measure>,
}

impl Filter {
    /// Whether `outcome` meets every condition but that of a record.
    pub(super) fn admits(&self, outcome: &Outcome) -> bool {
        let contains = |code: &String| outcome.census.counts().iter().any(|(object, _)| object.code() == code);
        (self.fates.is_empty() || self.fates.contains(&outcome.fate))
            && self.min_lifespan.is_none_or(|least| outcome.lifespan.is_some_and(|lifespan| lifespan >= least))
            && self.contains.iter().all(contains)
    }

    /// Whether an undecided number gets a row.
    pub fn shows_undecided(&self) -> bool {
        self.records.is_none() && self.admits(&Outcome::default())
    }
}

/// What a search is for. It prints as the command that asks for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Query {
    /// The whole [`Summary`](super::Summary).
    Summary,
    /// A row for each number that the filter keeps.
    Rows(Filter, Layout),
    /// A row for each dying number, and their counts.
    Dying,
    /// The counts of dying numbers.
    DyingCount,
    /// The table of smallest numbers, and the counts of dying numbers.
    Smallest,
}

impl fmt::Display for Query {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (filter, layout) = match self {
            Self::Summary => return formatter.write_str("sweep --summary"),
            Self::Dying => return formatter.write_str("dying"),
            Self::DyingCount => return formatter.write_str("dying --count"),
            Self::Smallest => return formatter.write_str("smallest"),
            Self::Rows(filter, layout) => (filter, layout),
        };
        write!(formatter, "sweep --format {}", layout.format())?;
        filter.fates.iter().try_for_each(|fate| write!(formatter, " --fate {fate}"))?;
        filter.contains.iter().try_for_each(|code| write!(formatter, " --contains {code}"))?;
        filter.min_lifespan.iter().try_for_each(|lifespan| write!(formatter, " --min-lifespan {lifespan}"))?;
        filter.records.iter().try_for_each(|measure| write!(formatter, " --records {}", measure.name()))
    }
}

/// All that decides a number's answer, as parts and checkpoints store it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    /// What is asked.
    pub query: Query,
    /// The font as the text of a font file.
    font: String,
    /// What the font was called, which changes no answer.
    font_name: String,
    /// The rule and the board.
    pub rule: String,
    max_generations: u64,
    max_population: u64,
}

impl Setup {
    pub(super) fn new(query: Query, font: &Font, settings: Settings) -> Self {
        Self {
            query,
            font: font.to_string(),
            font_name: font.name().to_owned(),
            rule: settings.rule.to_string(),
            max_generations: settings.limits.max_generations,
            max_population: settings.limits.max_population,
        }
    }

    /// The font.
    pub fn font(&self) -> Result<Font, crate::glyph::FontError> {
        Ok(self.font.parse::<Font>()?.named(&self.font_name))
    }

    /// The first setting that differs, with this one's value first.
    pub fn difference(&self, other: &Self) -> Option<String> {
        fn differ<T: PartialEq + fmt::Display>(what: &str, ours: &T, theirs: &T) -> Option<String> {
            (ours != theirs).then(|| format!("{what} {ours}, not {theirs}"))
        }
        let fonts = || match differ("font", &self.font_name, &other.font_name) {
            Some(names) => names,
            None => format!("other glyphs in the font {}", self.font_name),
        };
        (self.query != other.query)
            .then(|| format!("`{}`, not `{}`", self.query, other.query))
            .or_else(|| (self.font != other.font).then(fonts))
            .or_else(|| differ("rule", &self.rule, &other.rule))
            .or_else(|| differ("--max-generations", &self.max_generations, &other.max_generations))
            .or_else(|| differ("--max-population", &self.max_population, &other.max_population))
    }
}
