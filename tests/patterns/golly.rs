//! Checks against Golly, which need Debian's `golly` package:
//!
//! ```text
//! cargo test --test patterns golly -- --ignored --nocapture
//! ```
//!
//! `GOLLY_PATTERNS` names the folder of patterns if it is not `/usr/share/golly/Patterns`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use digitlife::engine::{Backend, Universe};
use digitlife::pattern::{Content, FileError, Format, Pattern, PatternFile};

use crate::rule;

const GENERATION: u64 = 100;

fn pattern_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).expect("Golly's patterns").map(|entry| entry.unwrap().path());
    let is_pattern =
        |path: &PathBuf| ["rle", "lif", "mc", "gz"].map(Some).contains(&path.extension().and_then(|end| end.to_str()));
    paths.flat_map(|path| if path.is_dir() { pattern_files(&path) } else { vec![path] }).filter(is_pattern).collect()
}

fn golly_population(path: &Path, algorithm: &str) -> u128 {
    let generation = GENERATION.to_string();
    let mut command = Command::new("bgolly");
    let output =
        command.args(["-a", algorithm, "-m", &generation, "-i", &generation]).arg(path).output().expect("bgolly");
    let text = String::from_utf8_lossy(&output.stdout).replace(',', "");
    let population = text.lines().find_map(|line| line.strip_prefix(&format!("{GENERATION}: "))?.trim().parse().ok());
    population.unwrap_or_else(|| panic!("{path:?}: {output:?}"))
}

fn population(file: &PatternFile) -> u128 {
    let mut universe = Universe::from_file(file, Backend::default()).unwrap();
    universe.advance(GENERATION).unwrap();
    universe.population()
}

#[test]
#[ignore = "needs Golly"]
fn gollys_patterns_have_its_populations_or_a_rule_that_is_refused() {
    let folder = std::env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
    let (mut verdicts, mut faults) = (BTreeMap::<String, u32>::new(), Vec::new());
    for path in pattern_files(folder.as_ref()) {
        match PatternFile::read(File::open(&path).unwrap(), None) {
            Ok(file) => {
                let algorithm = if matches!(file.content, Content::Tree(_)) { "HashLife" } else { "QuickLife" };
                match (population(&file), golly_population(&path, algorithm)) {
                    (ours, theirs) if ours == theirs => *verdicts.entry("same population".into()).or_default() += 1,
                    (ours, theirs) => faults.push(format!("{path:?} in {}: {ours}, not {theirs}", file.rule)),
                }
            }
            Err(FileError::Rule(error)) => *verdicts.entry(error.reason).or_default() += 1,
            Err(error) => faults.push(format!("{path:?}: {error}")),
        }
    }
    println!("{verdicts:#?}");
    assert!(faults.is_empty() && verdicts.contains_key("same population"), "{faults:#?}");
}

#[test]
#[ignore = "needs Golly"]
fn golly_opens_what_we_write() {
    let folder = tempfile::tempdir().unwrap();
    for name in Pattern::built_in_names() {
        // Off centre between walls, a wrong position shows in the population.
        let pattern = Pattern::built_in(name).unwrap().centred().translated(1, -2);
        for (extension, algorithm, rules) in [
            ("rle", "QuickLife", &["Life", "HighLife", "Life:T41,20", "Life:P41,20", "Maze:P40,21"][..]),
            ("mc", "HashLife", &["Life", "HighLife", "Life:T41,20", "Life:P41,20", "Maze:P40,21"]),
            ("cells", "QuickLife", &["Life"]),
        ] {
            for rule in rules.iter().map(|text| rule(text)) {
                let path = folder.path().join("written").with_extension(extension);
                fs::write(&path, Format::from_extension(extension).unwrap().write(&pattern, rule, name).unwrap())
                    .unwrap();
                let file = PatternFile { content: Content::Cells(pattern.clone()), rule };
                assert_eq!(golly_population(&path, algorithm), population(&file), "{name}.{extension} in {rule}");
            }
        }
    }
}
