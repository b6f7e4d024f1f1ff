//! Well-known patterns, by name.

use super::{Pattern, PatternFile};

/// The name, other names, and the cells as RLE.
const BUILT_IN: [(&str, &[&str], &str); 13] = [
    ("block", &[], "2o$2o!"),
    ("beehive", &[], "b2o$o2bo$b2o!"),
    ("blinker", &[], "3o!"),
    ("toad", &[], "b3o$3o!"),
    ("beacon", &[], "2o$o$3bo$2b2o!"),
    (
        "pulsar",
        &[],
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    ),
    ("pentadecathlon", &[], "2bo4bo$2ob4ob2o$2bo4bo!"),
    ("glider", &[], "bo$2bo$3o!"),
    ("LWSS", &["lightweight spaceship"], "bo2bo$o$o3bo$4o!"),
    (
        "Gosper glider gun",
        &["Gosper gun", "glider gun", "Gosper"],
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    ),
    ("R-pentomino", &[], "b2o$2o$bo!"),
    ("acorn", &[], "bo$3bo$2o2b3o!"),
    ("diehard", &[], "6bo$2o$bo3b3o!"),
];

/// Whether two names are the same but for case, spaces and punctuation.
pub(super) fn same_name(first: &str, second: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|letter| !" -_'&".contains(*letter)).map(|letter| letter.to_ascii_lowercase())
    }
    letters(first).eq(letters(second))
}

impl Pattern {
    /// The names of the built-in patterns.
    pub fn built_in_names() -> impl ExactSizeIterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, ..)| *name)
    }

    /// The built-in pattern of this name, whatever its case, spaces and hyphens.
    pub fn built_in(name: &str) -> Option<Self> {
        let (.., cells) = BUILT_IN
            .iter()
            .find(|(usual, others, _)| same_name(usual, name) || others.iter().any(|other| same_name(other, name)))?;
        PatternFile::parse(cells, None).ok()?.content.into_pattern().ok()
    }
}
