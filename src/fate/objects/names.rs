//! The names of objects in Conway's Life.

use std::sync::LazyLock;

/// A row of `names.csv`.
#[derive(serde::Deserialize)]
pub struct Named {
    pub code: String,
    pub name: String,
    /// Other names that are understood, separated by semicolons.
    pub aliases: String,
}

pub static NAMES: LazyLock<Vec<Named>> = LazyLock::new(|| super::shipped_rows(include_str!("names.csv")));

/// The name of the object of Conway's Life with this apgcode.
pub fn name_of(code: &str) -> Option<&'static str> {
    NAMES.iter().find(|named| named.code == code).map(|named| named.name.as_str())
}

/// A name without its case, spaces, punctuation or a period in brackets, so that "Half-Bakery" is "half bakery".
pub fn essence(name: &str) -> String {
    let name = name.split_once("(p").map_or(name, |(before, _)| before);
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
