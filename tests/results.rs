//! Every number in `results/` does what its table says, and searches to a million give what was published.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use digitlife::fate::{Classifier, Fate, Outcome, Settings};
use digitlife::glyph::Font;

type Row = HashMap<String, String>;

fn result(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("results").join(name)
}

fn rows(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().collect::<Result<_, _>>().unwrap()
}

fn rows_of(name: &str) -> Vec<Row> {
    rows(&fs::read_to_string(result(name)).unwrap())
}

fn output(arguments: &[&str]) -> String {
    let run = Command::new(env!("CARGO_BIN_EXE_digitlife")).args(arguments).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// Gives outcomes from the general classifier, so that what the fast path found is confirmed by other code.
fn judge(font: Font) -> impl FnMut(&str) -> Outcome {
    let mut classifier = Classifier::new(Settings::default());
    move |number| classifier.classify(&font.draw(&number.parse().unwrap())).clone()
}

fn other_fonts() -> impl Iterator<Item = (&'static str, Font)> {
    let variants = ["1a", "4a", "4b", "7a"].map(|glyph| (glyph, Font::default().with_glyphs(&[glyph]).unwrap()));
    [("fixed", Font::built_in("fixed").unwrap())].into_iter().chain(variants)
}

fn check_table(name: &str, font: Font) {
    let (table, mut judge) = (rows_of(name), judge(font));
    assert!(table.len() > 30, "{name}");
    for row in table {
        let outcome = judge(&row["number"]);
        let lifespan = outcome.lifespan.map(|lifespan| lifespan.to_string()).unwrap_or_default();
        assert_eq!((&lifespan, &outcome.census.to_string()), (&row["lifespan"], &row["census"]), "{name}: {row:?}");
        assert!(outcome.census.total() == 1 || outcome.formation == Some(&row["name"]), "{name}: {row:?}");
    }
}

/// The number is the last word of each line.
fn check_dying(name: &str, font: Font) -> usize {
    let (text, mut judge) = (fs::read_to_string(result(name)).unwrap(), judge(font));
    let numbers: Vec<&str> = text.lines().filter_map(|line| line.split(' ').next_back()).collect();
    assert!(numbers.iter().map(|number| number.parse::<u64>().unwrap()).is_sorted_by(|a, b| a < b), "{name}");
    for number in &numbers {
        assert_eq!(judge(number).fate, Fate::Dies, "{name}: {number}");
    }
    numbers.len()
}

#[test]
fn each_smallest_number_leaves_its_object_alone() {
    check_table("smallest.csv", Font::default());
    other_fonts().for_each(|(name, font)| check_table(&format!("fonts/smallest-{name}.csv"), font));
    assert!(rows_of("smallest.csv").iter().any(|row| row["census"] == "xp2_2a54:1"), "the clock is missing");
}

#[test]
fn each_dying_number_dies() {
    assert_eq!(check_dying("b126803.txt", Font::default()), 10_000);
    for (name, font) in other_fonts() {
        assert!(check_dying(&format!("fonts/dying-{name}.txt"), font) > 7000);
    }
}

#[test]
fn each_grower_record_and_first_sighting_of_the_sweep_holds() {
    let (summary, mut judge) = (rows_of("sweep-1e8.csv"), judge(Font::default()));
    let count = |fate: &str| {
        summary.iter().find(|row| row["section"] == "fate" && row["name"] == fate).unwrap()["count"].clone()
    };
    assert_eq!(count("undecided"), "0");
    assert_eq!(count("grows"), summary.iter().filter(|row| row["section"] == "grower").count().to_string());
    for row in &summary {
        let section = &*row["section"];
        if !["grower", "longest_lived", "longest_dying", "object"].contains(&section) {
            continue;
        }
        let outcome = judge(&row["number"]);
        let holds = match section {
            "grower" => outcome.fate == Fate::Grows && outcome.note == row["note"],
            "object" => outcome.census.counts().iter().any(|(object, _)| object.code() == row["census"]),
            _ => {
                outcome.lifespan == row["lifespan"].parse().ok()
                    && (section == "longest_lived" || outcome.fate == Fate::Dies)
            }
        };
        assert!(holds, "{row:?}: {outcome:?}");
    }
}

#[test]
fn the_tables_are_what_their_parts_give() {
    let merged = |part: &str, options: &[&str]| {
        output(&[&["merge", result(part).to_str().unwrap(), "--format", "csv"], options].concat())
    };
    assert_eq!(rows(&merged("sweep-1e8.part", &[])), rows_of("sweep-1e8.csv"));
    assert_eq!(rows(&merged("smallest-1e9.part", &["--count"])), rows_of("dying-counts.csv"));

    // The search that stops early agrees with the full sweep, as far as that goes.
    let mut searched = rows(&merged("smallest-1e9.part", &[]));
    searched.retain(|row| row["number"].parse::<u64>().unwrap() <= 100_000_000);
    assert_eq!(searched, rows(&merged("sweep-1e8.part", &["--smallest"])));
}

#[test]
fn a_million_numbers_give_the_published_answers() {
    let folder = tempfile::tempdir().unwrap();
    let [sweep, search] = ["sweep.part", "smallest.part"].map(|name| folder.path().join(name).display().to_string());
    output(&["sweep", "1e6", "-o", &sweep]);
    output(&["smallest", "1e6", "-o", &search]);
    let merged = |part: &str, option: &str| output(&["merge", part, option, "--format", "csv"]);

    let summary = rows(&output(&["merge", &sweep, "--format", "csv"]));
    let column = |section: &str, key: &str| -> Vec<&str> {
        summary.iter().filter(|row| row["section"] == section).map(|row| &*row[key]).collect()
    };
    assert_eq!(
        column("grower", "number"),
        ["140732", "154299", "367021", "601986", "832021", "835051", "979374", "986109"]
    );
    assert_eq!(column("dying_below", "count"), ["1", "13", "111", "505", "2558", "13625"]);
    assert_eq!(merged(&search, "--count"), merged(&sweep, "--count"));

    let table = rows(&output(&["merge", &search, "--format", "csv"]));
    assert_eq!(table, rows(&merged(&sweep, "--smallest")));
    let february = "aircraft carrier 186176, bakery 1672, barge 243, beacon 3671, beehive 163, blinker 29, block 70, \
        boat 24, fleet 7108, glider 90, honey farm 78, LWSS 3207, MWSS 94174, loaf 60, long boat 587, mango 857, \
        pond 36, pulsar 0, ship 516, toad 8696, traffic light 1, tub 3906";
    for (name, number) in february.split(", ").filter_map(|entry| entry.rsplit_once(' ')) {
        assert!(table.iter().any(|row| row["name"] == name && row["number"] == number), "{name}");
    }
}
