//! Dean Hickerson's table of 26 March 2007. It is there to compare with: no answer is looked up in it.

use std::sync::LazyLock;

use super::Formation;

/// A row of Hickerson's table: the smallest number that he knew to leave one object or formation and nothing else.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
pub struct HickersonRow {
    /// His name for what is left. Some names repeat.
    pub name: String,
    /// His number, in the default font.
    pub number: String,
    /// What is left, as a [`Census`](super::Census) prints.
    pub census: String,
}

static TABLE: LazyLock<Vec<HickersonRow>> = LazyLock::new(|| super::shipped_rows(include_str!("hickerson-2007.csv")));

impl HickersonRow {
    /// All 117 rows, in his order.
    pub fn all() -> &'static [Self] {
        &TABLE
    }

    /// The row with this census and this formation, or with none.
    pub fn leaving(census: &str, formation: Option<&str>) -> Option<&'static Self> {
        TABLE.iter().find(|row| row.census == census && row.formation().map(Formation::name) == formation)
    }

    /// The formation, for the seven rows that are not a single object.
    pub fn formation(&self) -> Option<&'static Formation> {
        Formation::all().iter().find(|formation| formation.name() == self.name)
    }
}
