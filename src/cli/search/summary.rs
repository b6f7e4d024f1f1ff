//! A sweep's summary as text, as rows of CSV, and as one JSON object.

use std::fmt::{self, Write};

use digitlife::fate::Fate;
use digitlife::sweep::range::{Listed, Records};
use serde::Serialize;
use serde_json::{Value, json};

use super::tables::{Subject, columns, count_rows, counts_text, smallest_rows};

/// The most growers, and undecided numbers, that the text names.
const MOST_SHOWN: usize = 100;

pub fn text(subject: &Subject) -> Result<String, fmt::Error> {
    let summary = subject.summary;
    let mut text = format!("{}\n", subject.heading());
    let share = |fate| format!("{:.3}%", 100.0 * summary.count(fate) as f64 / summary.total() as f64);
    let fates = Fate::ALL.map(|fate| [fate.to_string(), summary.count(fate).to_string(), share(fate)]);
    write!(text, "\nFates\n{}\n{}", columns(b"<>>", fates), counts_text(subject)?)?;

    for (title, records) in [("Longest-lived", &summary.longest_lived), ("Longest to die", &summary.longest_dying)] {
        if let Some(record) = records.holders().last() {
            writeln!(text, "\n{title}: {}, with {} generations", record.number, record.lifespan)?;
        }
    }

    for (title, fate, list) in
        [("Growers", Fate::Grows, &summary.growers), ("Undecided", Fate::Undecided, &summary.undecided)]
    {
        let shown = list.numbers().iter().take(MOST_SHOWN);
        let rows = shown.map(|noted| [noted.number.to_string(), noted.note.clone()]);
        if summary.count(fate) > 0 {
            write!(text, "\n{title}\n{}", columns(b"><", rows))?;
        }
        if let Some(more @ 1..) = summary.count(fate).checked_sub(MOST_SHOWN as u64) {
            writeln!(text, "  and {more} more, which --fate {fate} lists")?;
        }
    }

    if !summary.objects.is_empty() {
        let heading = ["count", "first in", "object"].map(String::from);
        let objects = summary.commonest_objects().into_iter().map(|(code, tally)| {
            let label = subject.label(code);
            let object = if label == code { label } else { format!("{label} ({code})") };
            [tally.count.to_string(), tally.first.to_string(), object]
        });
        write!(text, "\nObjects\n{}", columns(b">><", [heading].into_iter().chain(objects)))?;
    }
    Ok(text)
}

/// A row of the CSV. Each section fills the columns that it needs.
#[derive(Default, Serialize)]
pub struct Row {
    section: &'static str,
    name: String,
    count: Option<u64>,
    number: Option<u64>,
    lifespan: Option<u64>,
    census: String,
    note: String,
}

pub fn rows(subject: &Subject) -> Vec<Row> {
    let summary = subject.summary;
    let row = |section, name: &dyn fmt::Display| Row { section, name: name.to_string(), ..Row::default() };
    let mut rows = vec![
        Row { number: Some(subject.from), ..row("range", &"from") },
        Row { number: Some(subject.to), ..row("range", &"to") },
    ];
    rows.extend(Fate::ALL.map(|fate| Row { count: Some(summary.count(fate)), ..row("fate", &fate) }));
    for (power, count) in subject.dying_below() {
        rows.push(Row { count: Some(count), number: Some(power), ..row("dying_below", &"") });
    }
    for (bin, count) in summary.lifespans.bins() {
        let name = format!("{} to {}", bin.start(), bin.end());
        rows.push(Row { count: Some(count), lifespan: Some(*bin.start()), ..row("lifespans", &name) });
    }
    for (section, records) in [("longest_lived", &summary.longest_lived), ("longest_dying", &summary.longest_dying)] {
        for record in records.holders() {
            rows.push(Row { number: Some(record.number), lifespan: Some(record.lifespan), ..row(section, &"") });
        }
    }
    for (section, list) in [("grower", &summary.growers), ("undecided", &summary.undecided)] {
        for noted in list.numbers() {
            let (number, census, note) = (Some(noted.number), noted.census.clone(), noted.note.clone());
            rows.push(Row { number, census, note, ..row(section, &subject.labels(&noted.census)) });
        }
    }
    for (code, tally) in summary.commonest_objects() {
        let (count, number) = (Some(tally.count), Some(tally.first));
        rows.push(Row { count, number, census: code.to_owned(), ..row("object", &subject.label(code)) });
    }
    rows
}

pub fn object(subject: &Subject) -> Value {
    let summary = subject.summary;
    let records = |records: &Records| -> Value {
        let holders = records.holders().iter();
        holders.map(|record| json!({ "number": record.number.to_string(), "lifespan": record.lifespan })).collect()
    };
    let listed = |list: &Listed| -> Value {
        let numbers = list.numbers().iter();
        numbers
            .map(|noted| json!({ "number": noted.number.to_string(), "census": noted.census, "note": noted.note }))
            .collect()
    };
    let objects = summary.commonest_objects().into_iter().map(|(code, tally)| {
        let (name, first) = (subject.label(code), tally.first.to_string());
        json!({ "name": name, "code": code, "count": tally.count, "numbers": tally.numbers, "first": first })
    });
    let bins =
        summary.lifespans.bins().map(|(bin, count)| json!({ "from": bin.start(), "to": bin.end(), "count": count }));
    json!({
        "from": subject.from.to_string(),
        "to": subject.to.to_string(),
        "font": subject.font.name(),
        "rule": subject.rule.to_string(),
        "fates": Fate::ALL.iter().map(|&fate| (fate.name(), summary.count(fate))).collect::<Value>(),
        "dying": count_rows(subject),
        "lifespans": bins.collect::<Value>(),
        "longest_lived": records(&summary.longest_lived),
        "longest_dying": records(&summary.longest_dying),
        "growers": listed(&summary.growers),
        "undecided": listed(&summary.undecided),
        "objects": objects.collect::<Value>(),
        "smallest": smallest_rows(subject),
    })
}
