//! The results of a search as one self-contained web page.

use crate::glyph::Font;
use crate::pattern::Rule;
use crate::sweep::range::{Noted, SmallestTable, Summary};

/// What was searched.
#[derive(Clone, Debug)]
pub struct Subject<'a> {
    /// The first number of the range.
    pub from: u64,
    /// The last number of the range.
    pub to: u64,
    /// Which part of the range was searched, if not all of it, such as "shard 3/8".
    pub part: Option<String>,
    /// The font that drew the numbers.
    pub font: &'a Font,
    /// The rule that they ran under.
    pub rule: Rule,
}

/// The page for a full sweep.
pub fn sweep_page(_subject: &Subject, _summary: &Summary) -> String {
    unimplemented!()
}

/// The page for a table of smallest numbers, with the undecided numbers that could change it.
pub fn smallest_page(_subject: &Subject, _table: &SmallestTable, _undecided: &[&Noted]) -> String {
    unimplemented!()
}
