//! `hunt`, run as users run it, and the finds that are kept under `results/`.

use std::fs;
use std::process::Command;

use digitlife::fate::{Classifier, HickersonRow};
use digitlife::glyph::Font;
use tempfile::TempDir;

const HEADER: &str = "name,number,lifespan,census,hickerson,status,comparison,exhausted_to,hunt_trials";

/// An empty folder to run commands in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_digitlife"));
        command.current_dir(&self.0).args(line.split_whitespace());
        command
    }

    /// The standard output and standard error of a command that exits with `status`.
    #[track_caller]
    fn exits(&self, status: i32, line: &str) -> [String; 2] {
        let output = self.command(line).output().unwrap();
        let texts = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}: {}", texts[1]);
        texts
    }

    #[track_caller]
    fn table(&self, line: &str) -> Vec<Vec<String>> {
        rows(&self.exits(0, &format!("{line} --format csv"))[0])
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }
}

fn rows(table: &str) -> Vec<Vec<String>> {
    assert_eq!(table.lines().next(), Some(HEADER));
    table.lines().skip(1).map(|line| line.split(',').map(String::from).collect()).collect()
}

fn named<'a>(table: &'a [Vec<String>], name: &str) -> &'a [String] {
    table.iter().find(|row| row[0] == name).unwrap()
}

/// Runs each row's number again, and checks what the row says of Hickerson's.
fn check(table: &[Vec<String>], font: &Font) {
    let mut classifier = Classifier::new(Default::default());
    for row in table {
        let (number, his) = (&row[1], &row[4]);
        assert!(number == "0" || !number.starts_with('0'), "{row:?}");
        let outcome = classifier.classify(&font.draw(&number.parse().unwrap()));
        assert!(outcome.census.total() == 1 || outcome.formation == Some(&row[0]), "{row:?}");
        assert_eq!([outcome.lifespan.unwrap().to_string(), outcome.census.to_string()], row[2..4]);
        let published =
            HickersonRow::leaving(&outcome.census.to_string(), outcome.formation).filter(|_| *font == Font::default());
        assert_eq!(published.map_or("", |published| &published.number), his);
        assert_eq!(row[6] == "improved", (number.len(), number) < (his.len(), his), "{row:?}");
        assert_eq!(matches!(&*row[6], "confirmed" | "still standing"), number == his, "{row:?}");
    }
}

#[test]
fn a_climb_improves_on_a_long_entry() {
    let table = Folder::new().table("hunt long-shillelagh --trials 14000 --threads 1");
    assert_eq!((table.len(), &*table[0][0], &*table[0][6]), (1, "long shillelagh", "improved"));
    check(&table, &Font::default());
}

#[test]
fn symmetric_numbers_beat_an_entry_without_its_help() {
    let table = Folder::new().table("hunt cis-mirrored-R-loaf --strategy unseeded --enough 1e7 --trials 1e6");
    assert_eq!(table[0][..2], ["cis mirrored R-loaf", "3011010"]);
    assert!(table[0][8].parse::<u64>().unwrap() < 100_000, "it stops once it has enough");
}

#[test]
fn another_font_has_its_own_numbers_and_none_of_hickersons() {
    let folder = Folder::new();
    let table = folder.table("hunt glider honey-farm block clock --font fixed --trials 1 --state fixed.hunt");
    check(&table, &Font::built_in("fixed").unwrap());
    let [smallest, _] = folder.exits(0, "smallest 999 --font fixed --format csv");
    assert_eq!(table.len(), 3);
    assert!(table.iter().all(|row| smallest.contains(&row[..4].join(","))), "{table:?}");
    let [all, messages] = folder.exits(0, "hunt --state fixed.hunt --format csv");
    assert!(rows(&all).len() > 10 && messages.contains("no number found for clock"), "{all}{messages}");
}

#[test]
fn threads_and_breaks_change_nothing_and_the_seed_does() {
    let folder = Folder::new();
    // This is far enough for jobs that were chosen on the results of others.
    let hunt = "hunt --all --enough 1e9 --trials";
    let whole = folder.table(&format!("{hunt} 200000 --threads 1 --state whole.hunt"));
    folder.table(&format!("{hunt} 60000 --threads 40 --state broken.hunt"));
    folder.table(&format!("{hunt} 60000 --seed 2 --state other.hunt"));
    let state = |name| folder.read(name).split_once("\"state\"").unwrap().1.lines().next().unwrap().to_owned();
    assert_ne!(state("other.hunt"), state("broken.hunt"));
    assert_eq!(folder.table(&format!("{hunt} 200000 --threads 3 --state broken.hunt")), whole);
    assert_eq!(folder.read("broken.hunt"), folder.read("whole.hunt"));
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[test]
fn a_timed_hunt_is_repeated_by_its_count_of_trials() {
    let folder = Folder::new();
    let timed = folder.table("hunt eater --strategy blind --time 0.1s --state timed.hunt");
    folder.table(&format!("hunt eater --strategy blind --trials {} --state counted.hunt", timed[0][8]));
    assert_eq!(folder.read("timed.hunt"), folder.read("counted.hunt"));
}

#[cfg(unix)]
#[test]
fn a_hunt_locks_its_state_and_saves_it_when_interrupted() {
    let folder = Folder::new();
    folder.write("old.csv", "old");
    let mut command = folder.command("hunt clock --time 60 --threads 1 --state clock.hunt -o old.csv");
    let mut running = command.stderr(std::process::Stdio::null()).spawn().unwrap();
    while !folder.0.path().join("clock.hunt").exists() {
        assert!(running.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let second = folder.command("hunt clock --trials 1 --state clock.hunt").output().unwrap();
    Command::new("kill").args(["-INT", &running.id().to_string()]).status().unwrap();
    assert_eq!((running.wait().unwrap().code(), second.status.code()), (Some(130), Some(1)));
    assert!(folder.exits(0, "hunt clock --trials 1 --state clock.hunt")[1].contains("going on"));
    assert_eq!((folder.read("old.csv"), fs::read_dir(&folder.0).unwrap().count()), ("old".into(), 2));
}

#[test]
fn the_table_joins_a_part_a_hunt_and_every_row_of_hickersons() {
    let folder = Folder::new();
    folder.exits(0, "smallest 1000 -o 1e3.part");
    let trials = folder.table("hunt long-shillelagh --trials 14000 --state one.hunt").remove(0).remove(8);
    let saved = folder.read("one.hunt");
    let table = folder.table("hunt --state one.hunt --after 1e3.part");
    check(&table, &Font::default());
    assert_eq!(table.iter().filter(|row| !row[4].is_empty()).count(), 117);
    assert_eq!(named(&table, "block")[4..], ["70", "proved minimal", "confirmed", "", ""]);
    assert_eq!(named(&table, "tub")[4..], ["3906", "best found", "still standing", "1000", &trials]);
    assert_eq!(named(&table, "long shillelagh")[5..], ["best found", "improved", "1000", &trials]);
    assert_eq!(folder.read("one.hunt"), saved);

    // Another hunt's finds and trials count too, if it is in the same font.
    let joined = folder.table("hunt long-shillelagh --trials 0 --with one.hunt");
    assert_eq!((&joined[0][1], &joined[0][8]), (&named(&table, "long shillelagh")[1], &trials));
    assert!(folder.exits(2, "hunt block --trials 0 --font fixed --with one.hunt")[1].contains("in the font angelini"));

    // What the part settles needs no trial.
    assert!(folder.exits(0, "hunt block honey-farm --after 1e3.part")[1].starts_with("0 trials"));
}

#[test]
fn nothing_above_an_undecided_number_is_proved_minimal() {
    let folder = Folder::new();
    folder.exits(1, "smallest 1000 --max-generations 100 -o short.part");
    let [table, messages] = folder.exits(1, "hunt mango --trials 0 --after short.part --format csv");
    assert!(rows(&table)[0][5] == "best found" && messages.contains("is undecided"), "{table}{messages}");
}

#[test]
fn bad_input_is_refused_in_one_line_and_changes_no_file() {
    let folder = Folder::new();
    for line in [
        "hunt snake --trials 0 --state snake.hunt",
        "smallest 5 9 -o late.part",
        "smallest 9 --font fixed -o fixed.part",
        "smallest 9 --rule B36/S23 -o highlife.part",
        "dying 9 -o dying.part",
    ] {
        folder.exits(0, line);
    }
    let saved = folder.read("snake.hunt");
    folder.write("later.hunt", &saved.replacen("hunt 1", "hunt 2", 1));
    folder.write("damaged.hunt", &saved.replacen("\"seed\":1", "\"seed\":2", 1));
    for (line, words) in [
        ("", "name an object"),
        ("clok", "did you mean clock"),
        ("yl144", "grows"),
        ("snake --all", "cannot be used with"),
        ("snake --time soon", "not a time"),
        ("snake --time -1", "not a time"),
        ("--state snake.hunt --trials 9", "required"),
        ("--state absent.hunt", "cannot be read"),
        ("--state snake.hunt -o ./snake.hunt", "the same file"),
        ("--state snake.hunt --font fixed", "font angelini"),
        ("snake --state snake.hunt --seed 2", "--seed 1, not 2"),
        ("snake loop --state snake.hunt", "without loop"),
        ("snake --state later.hunt", "version \"2\""),
        ("snake --state damaged.hunt", "is damaged"),
        ("snake --state late.part", "is not a digitlife hunt"),
        ("snake --state absent/snake.hunt", "cannot write"),
        ("snake --after late.part", "starts at 5"),
        ("snake --after fixed.part", "another font"),
        ("snake --after highlife.part", "B36/S23"),
        ("snake --after dying.part", "`dying`"),
    ] {
        let [output, messages] = folder.exits(2, &format!("hunt {line}"));
        assert!(output.is_empty() && messages.lines().count() == 1 && messages.contains(words), "{line}: {messages}");
    }
    assert_eq!((folder.read("snake.hunt"), fs::read_dir(&folder.0).unwrap().count()), (saved, 7));
}

#[test]
fn the_kept_table_is_sound_and_is_that_of_the_kept_hunts_and_search() {
    let (folder, kept) = (Folder::new(), rows(include_str!("../results/smallest.csv")));
    check(&kept, &Font::default());
    assert_eq!(kept.iter().filter(|row| !row[4].is_empty()).count(), 117);
    folder.write("all.state", include_str!("../results/hunts/all.state"));
    folder.write("standing.state", include_str!("../results/hunts/standing.state"));
    folder.write("1e9.part", include_str!("../results/smallest-1e9.part"));
    assert_eq!(folder.table("hunt --state all.state --with standing.state --after 1e9.part"), kept);
}
