//! `sweep`, `dying`, `smallest` and `merge`, run as users run them.

mod merging;
mod results;
#[cfg(unix)]
mod resuming;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// An empty folder to run commands in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_digitlife"));
        command.current_dir(&self.0).args(line.split_whitespace());
        command
    }

    /// The standard output and standard error of a command that exits with `status`.
    #[track_caller]
    fn exits(&self, status: i32, line: &str) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}: {stderr}");
        (stdout, stderr)
    }

    #[track_caller]
    fn run(&self, line: &str) -> String {
        self.exits(0, line).0
    }

    /// Checks that a command is refused in one line that has `words`, and changes no file.
    #[track_caller]
    fn refuses(&self, line: &str, words: &str) {
        let before = self.files();
        let (stdout, stderr) = self.exits(2, line);
        assert!(stdout.is_empty() && stderr.lines().count() == 1 && stderr.contains(words), "{line}: {stderr}");
        assert!(before == self.files(), "{line} changed a file");
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(&self.0).unwrap().map(Result::unwrap);
        entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())).collect()
    }

    /// Copies in a file of `tests/stored`.
    fn with_stored(self, name: &str) -> Self {
        fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name), self.path(name)).unwrap();
        self
    }
}

/// The reference rows of the numbers up to `to`, each as its fields.
fn reference(to: usize) -> Vec<Vec<&'static str>> {
    let rows = include_str!("../reference/angelini-0-9999.csv").lines().skip(1).take(to + 1);
    rows.map(|row| row.split(',').collect()).collect()
}

/// The published b-file, without its comment.
fn published_bfile() -> String {
    let terms = include_str!("../reference/a126803.txt").lines().filter(|line| !line.starts_with('#'));
    terms.map(|line| format!("{line}\n")).collect()
}
