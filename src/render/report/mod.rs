//! The results of a search as one self-contained web page, which works offline and whose size has a bound.
//!
//! The templates escape all text. Only the style sheet and the script go in as they are.

mod charts;
mod drawing;
mod objects;
#[cfg(test)]
mod tests;

use askama::Template;
use charts::Charts;
use drawing::{Drawing, Specimen};
use objects::ObjectTable;

use crate::fate::Object;
use crate::glyph::Font;
use crate::pattern::Rule;
use crate::sweep::range::{Noted, SmallestTable, Summary};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// The most numbers that are listed as growing, and as undecided.
const MOST_LISTED: usize = 24;

/// What was searched.
#[derive(Clone, Debug)]
pub struct Subject<'a> {
    /// The first number of the range.
    pub from: u64,
    /// The last number of the range.
    pub to: u64,
    /// The font that drew the numbers.
    pub font: &'a Font,
    /// The rule that they ran under.
    pub rule: Rule,
}

#[derive(Template)]
#[template(path = "page.html", config = "src/render/report/askama.toml")]
struct Page<'a> {
    title: &'static str,
    subject: &'a Subject<'a>,
    digits: Drawing,
    charts: Option<Charts>,
    growers: Notes,
    undecided: Notes,
    objects: ObjectTable,
}

/// The first numbers of some kind, each with a remark.
#[derive(Default)]
struct Notes {
    listed: Vec<(Specimen, String)>,
    omitted: u64,
}

/// The page for a full sweep.
pub fn sweep_page(subject: &Subject, summary: &Summary) -> String {
    use crate::fate::Fate::{Grows, Undecided};
    let page = Page {
        charts: Some(Charts::new(subject, summary)),
        growers: Notes::new(subject, summary.growers.numbers(), summary.count(Grows)),
        undecided: Notes::new(subject, summary.undecided.numbers(), summary.count(Undecided)),
        ..Page::new("The fates of the numbers", subject, ObjectTable::of_sweep(subject, summary))
    };
    page.to_string()
}

/// The page for a table of smallest numbers, with the undecided numbers that could change it.
pub fn smallest_page(subject: &Subject, table: &SmallestTable, undecided: &[&Noted]) -> String {
    let page = Page {
        undecided: Notes::new(subject, undecided.iter().copied(), undecided.len() as u64),
        ..Page::new("The smallest number for each object", subject, ObjectTable::of_smallest(subject, table))
    };
    page.to_string()
}

impl<'a> Page<'a> {
    fn new(title: &'static str, subject: &'a Subject<'a>, objects: ObjectTable) -> Self {
        let digits = Drawing::new(&subject.font.draw(&"0123456789".parse().expect("these are digits")));
        Self { title, subject, digits, charts: None, growers: Notes::default(), undecided: Notes::default(), objects }
    }
}

impl Notes {
    fn new<'a>(subject: &Subject, numbers: impl IntoIterator<Item = &'a Noted>, total: u64) -> Self {
        let remark = |noted: &Noted| {
            let engines = subject.objects_in(&noted.census).map(|object| object.label().to_owned());
            let unsaid = engines.filter(|engine| !noted.note.contains(engine));
            unsaid.chain([noted.note.clone()]).collect::<Vec<_>>().join(", ")
        };
        let listed: Vec<_> = (numbers.into_iter().take(MOST_LISTED))
            .map(|noted| (Specimen::new(subject, noted.number.into()), remark(noted)))
            .collect();
        Self { omitted: total.saturating_sub(listed.len() as u64), listed }
    }
}

impl Subject<'_> {
    /// The kinds of object in a printed census.
    fn objects_in(&self, census: &str) -> impl Iterator<Item = Object> {
        let codes = census.split(' ').filter_map(|entry| Some(entry.split_once(':')?.0));
        codes.map(|code| Object::from_code_in(code, self.rule))
    }
}

/// A count with commas between its thousands. A number that is drawn never has them.
fn grouped(count: &u64) -> String {
    indicatif::HumanCount(*count).to_string()
}
