//! Every example in the README, the docs and `--help` runs as printed.
//!
//! An example is an `sh` block, or the lines under "Examples:". Those of one page run in order in one empty folder.
//! Lines that call cargo, or that end in `# long` or `# interactive`, are left out.

#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const BINARY: &str = env!("CARGO_BIN_EXE_digitlife");

/// Runs the lines and returns how many of them call digitlife.
fn run<'a>(page: &str, lines: impl Iterator<Item = &'a str>) -> usize {
    let is_left_out =
        |line: &&str| line.starts_with("cargo ") || line.ends_with("# long") || line.ends_with("# interactive");
    let script: Vec<&str> = lines.filter(|line| !is_left_out(line)).collect();
    let search_path = std::env::var_os("PATH").unwrap();
    let folders = Path::new(BINARY).parent().map(PathBuf::from).into_iter().chain(std::env::split_paths(&search_path));
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new("bash")
        .args(["-e", "-x", "-o", "pipefail", "-c", &script.join("\n")])
        .env("PATH", std::env::join_paths(folders).unwrap())
        .env("HOME", folder.path())
        .current_dir(&folder)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    assert!(output.status.success(), "an example of {page} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    script.iter().filter(|line| line.contains("digitlife ")).count()
}

fn help(arguments: &[&str]) -> String {
    String::from_utf8(Command::new(BINARY).args(arguments).arg("--help").output().unwrap().stdout).unwrap()
}

/// The indented lines after a heading.
fn section<'a>(help: &'a str, heading: &'a str) -> impl Iterator<Item = &'a str> {
    help.lines().skip_while(move |line| *line != heading).skip(1).map_while(|line| line.strip_prefix("  "))
}

#[test]
fn the_examples_in_the_readme_and_the_docs_run() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut examples = 0;
    for page in docs.chain([root.join("README.md")]).filter(|path| path.extension().is_some_and(|end| end == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```sh\n").skip(1).flat_map(|block| block.split("```").next());
        examples += run(&page.display().to_string(), blocks.flat_map(str::lines));
    }
    assert!(examples >= 50, "only {examples} examples were found");
}

#[test]
fn every_command_has_examples_that_run() {
    let overview = help(&[]);
    assert!(run("--help", section(&overview, "Examples:")) > 0);
    let commands: Vec<&str> = section(&overview, "Commands:").filter_map(|line| line.split(' ').next()).collect();
    assert!(commands.contains(&"sweep"));
    for command in commands.into_iter().filter(|command| !["", "help"].contains(command)) {
        let help = help(&[command]);
        assert!(section(&help, "Examples:").next().is_some(), "{command} has no examples");
        run(command, section(&help, "Examples:"));
    }
}
