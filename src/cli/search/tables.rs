//! What a search prints in place of rows: the counts of dying numbers, and the table of smallest numbers.

use std::fmt::Write;

use digitlife::fate::{Fate, HickersonRow, Object};
use digitlife::glyph::Font;
use digitlife::pattern::Rule;
use digitlife::render::report;
use digitlife::sweep::range::{Findings, Plan, SmallestEntry, Summary, Target};
use serde::Serialize;

use super::summary;
use crate::cli::output::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    Summary,
    Counts,
    Smallest,
}

impl Table {
    pub fn render(self, format: Format, plan: &Plan, findings: &Findings) -> anyhow::Result<String> {
        let (from, to) = plan.span.bounds();
        let (font, rule) = (plan.setup.font()?, plan.setup.rule.parse()?);
        let summary = &findings.summary;
        let subject = Subject { from, to, font, rule, summary };
        match (self, format) {
            (Self::Summary, Format::Html) => Ok(report::sweep_page(&subject.for_report(), summary)),
            (Self::Smallest, Format::Html) => {
                Ok(report::smallest_page(&subject.for_report(), &summary.smallest, &findings.undecided()))
            }
            (Self::Summary, Format::Csv) => csv_lines(summary::rows(&subject)),
            (Self::Summary, Format::Json) => json_lines([summary::object(&subject)]),
            (Self::Summary, _) => Ok(summary::text(&subject)?),
            (Self::Counts, Format::Csv) => csv_lines(count_rows(&subject)),
            (Self::Counts, Format::Json) => json_lines(count_rows(&subject)),
            (Self::Counts, Format::Bfile) => Ok(counts_bfile(&subject, findings)),
            (Self::Counts, _) => Ok(counts_text(&subject)?),
            (Self::Smallest, Format::Csv) if summary.smallest.entries().is_empty() => Ok(SMALLEST_HEADER.into()),
            (Self::Smallest, Format::Csv) => csv_lines(smallest_rows(&subject)),
            (Self::Smallest, Format::Json) => json_lines(smallest_rows(&subject)),
            (Self::Smallest, _) => Ok(smallest_text(&subject)?),
        }
    }
}

/// What a table is about.
pub struct Subject<'a> {
    pub from: u64,
    pub to: u64,
    pub font: Font,
    pub rule: Rule,
    pub summary: &'a Summary,
}

impl Subject<'_> {
    fn for_report(&self) -> report::Subject<'_> {
        report::Subject { from: self.from, to: self.to, font: &self.font, rule: self.rule }
    }

    pub fn heading(&self) -> String {
        let font = self.font.name().escape_debug();
        format!("Numbers from {} to {}, font {font}, rule {}", self.from, self.to, self.rule)
    }

    /// An object's name, if it has one in this rule, or else its code.
    pub fn label(&self, code: &str) -> String {
        Object::from_code_in(code, self.rule).label().to_owned()
    }

    /// The names of the objects in a census as it prints.
    pub fn labels(&self, census: &str) -> String {
        let codes = census.split(' ').filter_map(|item| Some(item.split_once(':')?.0));
        codes.map(|code| self.label(code)).collect::<Vec<_>>().join(", ")
    }

    /// Each power of ten that the range reaches, with how many numbers die below it.
    pub fn dying_below(&self) -> Vec<(u64, u64)> {
        self.summary.dying.below_powers_of_ten(self.from, self.to)
    }
}

pub fn csv_lines(rows: impl IntoIterator<Item = impl Serialize>) -> anyhow::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.serialize(row))?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

pub fn json_lines(rows: impl IntoIterator<Item = impl Serialize>) -> anyhow::Result<String> {
    rows.into_iter().map(|row| Ok(serde_json::to_string(&row)? + "\n")).collect()
}

/// Indented columns of text. `alignments` has `<` or `>` for each.
pub fn columns<const N: usize>(alignments: &[u8; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).zip(alignments).map(|((cell, width), alignment)| match alignment {
            b'>' => format!("  {cell:>width$}"),
            _ => format!("  {cell:<width$}"),
        });
        format!("{}\n", cells.collect::<String>().trim_end())
    };
    rows.iter().map(line).collect()
}

#[derive(Serialize)]
pub struct CountRow {
    below: String,
    count: u64,
}

/// The count below each power of ten, and last that of the whole range.
pub fn count_rows(subject: &Subject) -> Vec<CountRow> {
    let mut counts = subject.dying_below();
    counts.push((subject.to + 1, subject.summary.dying.total()));
    counts.dedup();
    counts.into_iter().map(|(below, count)| CountRow { below: below.to_string(), count }).collect()
}

/// Term n is the count below 10^n.
fn counts_bfile(subject: &Subject, findings: &Findings) -> String {
    let end = findings.summary.undecided.numbers().first().map_or(u64::MAX, |noted| noted.number);
    let certain = subject.dying_below().into_iter().take_while(|&(power, _)| power <= end);
    certain.map(|(power, count)| format!("{} {count}\n", power.ilog10())).collect()
}

pub fn counts_text(subject: &Subject) -> Result<String, std::fmt::Error> {
    let (mut text, total) = (String::new(), subject.summary.count(Fate::Dies));
    let (noun, verb) = if total == 1 { ("number", "dies") } else { ("numbers", "die") };
    writeln!(text, "{total} {noun} from {} to {} {verb}", subject.from, subject.to)?;
    let row = |(power, count): (u64, u64)| [format!("below 10^{}", power.ilog10()), count.to_string()];
    Ok(text + &columns(b"<>", subject.dying_below().into_iter().map(row)))
}

const SMALLEST_HEADER: &str = "name,number,lifespan,census,hickerson\n";

#[derive(Serialize)]
pub struct SmallestRow<'a> {
    name: String,
    number: String,
    lifespan: Option<u64>,
    census: &'a str,
    hickerson: Option<&'static str>,
}

pub fn smallest_rows<'a>(subject: &Subject<'a>) -> Vec<SmallestRow<'a>> {
    let is_comparable = subject.font == Font::default() && subject.rule == Rule::LIFE;
    let row = |entry: &'a SmallestEntry| {
        let (name, formation) = match &entry.target {
            Target::Object(code) => (subject.label(code), None),
            Target::Formation(name) => (name.clone(), Some(name.as_str())),
            Target::Growth => ("infinite growth".to_owned(), None),
        };
        let hickerson =
            HickersonRow::leaving(&entry.census, formation).filter(|_| is_comparable).map(|row| row.number.as_str());
        SmallestRow {
            name,
            number: entry.number.to_string(),
            lifespan: entry.lifespan,
            census: &entry.census,
            hickerson,
        }
    };
    subject.summary.smallest.entries().iter().map(row).collect()
}

fn smallest_text(subject: &Subject) -> Result<String, std::fmt::Error> {
    let rows = smallest_rows(subject);
    let comparison = if rows.iter().any(|row| row.hickerson.is_some()) { "Hickerson 2007" } else { "" };
    let heading = ["name", "number", "lifespan", "census", comparison].map(String::from);
    let cells = rows.into_iter().map(|row| {
        let lifespan = row.lifespan.map(|lifespan| lifespan.to_string()).unwrap_or_default();
        let hickerson = row.hickerson.map_or("", |number| if number == row.number { "the same" } else { number });
        [row.name, row.number, lifespan, row.census.to_owned(), hickerson.to_owned()]
    });
    let table = columns(b"<>><<", [heading].into_iter().chain(cells));
    Ok(format!("{}\n\nThe smallest that leaves each alone\n{table}\n{}", subject.heading(), counts_text(subject)?))
}
