//! One outcome as a row of CSV, a line of JSON or some lines of text, appended to a buffer.
//!
//! A sweep writes a row every few microseconds, so rows bypass the formatting machinery. Only free text, which is rare,
//! goes through `csv` and `serde_json`.

use std::borrow::Cow;
use std::cmp::Reverse;

use crate::fate::{Census, Fate, Outcome};

/// The first line of a CSV file of rows.
pub const CSV_HEADER: &str = "number,fate,lifespan,period,population,census,note\n";

/// Appends a row of CSV with its line end. `number` is ASCII digits, or else any label, such as a file's name.
pub fn push_csv(buffer: &mut Vec<u8>, number: &[u8], outcome: &Outcome) {
    push_csv_field(buffer, number);
    buffer.push(b',');
    buffer.extend_from_slice(outcome.fate.name().as_bytes());
    for figure in [outcome.lifespan, outcome.period, outcome.population] {
        buffer.push(b',');
        if let Some(figure) = figure {
            push_integer(buffer, figure);
        }
    }
    buffer.push(b',');
    push_census(buffer, &outcome.census);
    buffer.push(b',');
    push_csv_field(buffer, outcome.note.as_bytes());
    buffer.push(b'\n');
}

/// Appends a JSON object and a line end, with the columns of the CSV as its keys. An empty figure is `null`.
pub fn push_json(buffer: &mut Vec<u8>, number: &[u8], outcome: &Outcome) {
    buffer.extend_from_slice(b"{\"number\":");
    push_json_string(buffer, number);
    buffer.extend_from_slice(b",\"fate\":\"");
    buffer.extend_from_slice(outcome.fate.name().as_bytes());
    push_json_figure(buffer, b"\",\"lifespan\":", outcome.lifespan);
    push_json_figure(buffer, b",\"period\":", outcome.period);
    push_json_figure(buffer, b",\"population\":", outcome.population);
    buffer.extend_from_slice(b",\"census\":\"");
    push_census(buffer, &outcome.census);
    buffer.extend_from_slice(b"\",\"note\":");
    push_json_string(buffer, outcome.note.as_bytes());
    buffer.extend_from_slice(b"}\n");
}

/// Appends a line for people, and under it a line for each kind of object, the commonest first: its count, its name and
/// its code.
pub fn push_text(buffer: &mut Vec<u8>, number: &[u8], outcome: &Outcome) {
    buffer.extend_from_slice(number);
    buffer.extend_from_slice(b": ");
    buffer.extend_from_slice(outcome.fate.name().as_bytes());
    let figures =
        [(", lifespan ", outcome.lifespan), (", period ", outcome.period), (", population ", outcome.population)];
    for (label, figure) in figures.into_iter().take(if outcome.fate == Fate::Dies { 1 } else { figures.len() }) {
        if let Some(figure) = figure {
            buffer.extend_from_slice(label.as_bytes());
            push_integer(buffer, figure);
        }
    }
    for remark in [outcome.formation.unwrap_or_default(), &outcome.note] {
        if !remark.is_empty() {
            [" (", remark, ")"].iter().for_each(|text| buffer.extend_from_slice(text.as_bytes()));
        }
    }
    buffer.push(b'\n');

    let mut counts: Vec<_> = outcome.census.counts().iter().collect();
    counts.sort_by_key(|(_, count)| Reverse(*count));
    let width = counts.iter().filter_map(|(object, _)| object.name()).map(str::len).max().unwrap_or(0);
    let pad = |buffer: &mut Vec<u8>, spaces| buffer.resize(buffer.len() + spaces, b' ');
    let indent = counts.first().map_or(0, |(_, most)| most.max(&1).ilog10() + 2).max(4);
    for (object, count) in counts {
        pad(buffer, (indent - count.max(&1).ilog10()) as usize);
        push_integer(buffer, *count);
        buffer.push(b' ');
        if let Some(name) = object.name() {
            buffer.extend_from_slice(name.as_bytes());
            pad(buffer, width - name.len() + 2);
        }
        buffer.extend_from_slice(object.code().as_bytes());
        buffer.push(b'\n');
    }
}

/// Appends `value` in decimal.
#[inline]
pub fn push_integer(buffer: &mut Vec<u8>, mut value: u64) {
    if value < 10 {
        return buffer.push(b'0' + value as u8);
    }
    let start = buffer.len();
    while value > 0 {
        buffer.push(b'0' + (value % 10) as u8);
        value /= 10;
    }
    buffer[start..].reverse();
}

/// Appends any text as one field of CSV. What a spreadsheet would run as a formula gets an apostrophe before it.
#[inline]
pub fn push_csv_field(buffer: &mut Vec<u8>, text: &[u8]) {
    if text.iter().all(u8::is_ascii_alphanumeric) {
        return buffer.extend_from_slice(text);
    }
    let is_formula = matches!(text.trim_ascii_start().first(), Some(b'=' | b'+' | b'-' | b'@'));
    let text = if is_formula { Cow::Owned([b"'", text].concat()) } else { Cow::Borrowed(text) };
    // Spreadsheets also split at semicolons and tabs.
    let splits = text.iter().any(|byte| matches!(byte, b';' | b'\t'));
    let style = if splits { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
    let mut writer = csv::WriterBuilder::new().quote_style(style).buffer_capacity(128).from_writer(&mut *buffer);
    writer.write_record([text]).expect("memory takes every write");
    drop(writer);
    buffer.pop();
}

#[inline]
fn push_json_string(buffer: &mut Vec<u8>, text: &[u8]) {
    if text.iter().all(u8::is_ascii_alphanumeric) {
        buffer.push(b'"');
        buffer.extend_from_slice(text);
        buffer.push(b'"');
    } else {
        serde_json::to_writer(buffer, &String::from_utf8_lossy(text)).expect("memory takes every write");
    }
}

#[inline]
fn push_json_figure(buffer: &mut Vec<u8>, key: &[u8], figure: Option<u64>) {
    buffer.extend_from_slice(key);
    match figure {
        Some(figure) => push_integer(buffer, figure),
        None => buffer.extend_from_slice(b"null"),
    }
}

/// An apgcode needs no quoting in either format.
fn push_census(buffer: &mut Vec<u8>, census: &Census) {
    for (index, (object, count)) in census.counts().iter().enumerate() {
        if index > 0 {
            buffer.push(b' ');
        }
        buffer.extend_from_slice(object.code().as_bytes());
        buffer.push(b':');
        push_integer(buffer, *count);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fate::Object;

    fn both(number: &str, outcome: &Outcome) -> [String; 2] {
        [push_csv, push_json].map(|push| {
            let mut buffer = Vec::new();
            push(&mut buffer, number.as_bytes(), outcome);
            String::from_utf8(buffer).unwrap()
        })
    }

    #[test]
    fn rows_have_the_stated_columns() {
        let (lifespan, period, population) = (Some(1203), Some(2), Some(40));
        let mut outcome = Outcome { fate: Fate::Oscillates, lifespan, period, population, ..Outcome::default() };
        outcome.census.add(&Object::from_code("xs4_33"), 1);
        outcome.census.add(&Object::from_code("xp2_7"), 12);
        let mut text = Vec::new();
        push_text(&mut text, b"007", &outcome);
        let lines =
            "007: oscillates, lifespan 1203, period 2, population 40\n   12 blinker  xp2_7\n    1 block    xs4_33\n";
        assert_eq!(String::from_utf8(text).unwrap(), lines);
        let [csv, json] = both("007", &outcome);
        assert_eq!(csv, "007,oscillates,1203,2,40,xp2_7:12 xs4_33:1,\n");
        let expected = r#"{"number":"007","fate":"oscillates","lifespan":1203,"period":2,"population":40,"#;
        assert_eq!(json, format!("{expected}\"census\":\"xp2_7:12 xs4_33:1\",\"note\":\"\"}}\n"));
    }

    #[test]
    fn text_stays_text() {
        let [csv, json] = both("=A1&\"x\".rle", &Outcome { note: "far, far; away".into(), ..Outcome::default() });
        assert_eq!(csv, "\"'=A1&\"\"x\"\".rle\",undecided,,,,,\"far, far; away\"\n");
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        assert_eq!(json["number"], "=A1&\"x\".rle");
        assert!(json["lifespan"].is_null());
    }
}
