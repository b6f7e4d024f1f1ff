//! `--pattern`, from the command line to a fate.

use std::fs;

use assert_cmd::Command;

use crate::{GLIDER, gzip};

fn fate(pattern: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_digitlife"));
    command.args(["fate", "--format", "json", "--pattern", pattern]);
    command
}

/// The fate, lifespan, period and census.
fn outcome(command: &mut Command) -> String {
    let row: serde_json::Value = serde_json::from_slice(&command.assert().success().get_output().stdout).unwrap();
    ["fate", "lifespan", "period", "census"]
        .map(|key| row[key].to_string().replace('"', ""))
        .join(" ")
        .trim()
        .to_owned()
}

#[test]
fn patterns_have_their_known_fates() {
    for (pattern, expected) in [
        ("bo$2bo$3o28$30b2o$30b2o!", "dies 110 1"),
        ("bo$2bo$3o18$20b3o$20bo$21bo!", "dies 44 1"),
        ("bo4bo$2bo4bo$3o2b3o!", "escapes 0 4 xq4_153:2"),
        ("2ob2o$2ob2o!", "still 0 1 xs4_33:2"),
        ("2o$o2bo$2b2o!", "still 0 1 xs6_39c:1"),
        ("x = 3, y = 3, rule = B3/S23:T8,6\nbo$2bo$3o!", "oscillates 0 96"),
        ("Diehard", "dies 130 1"),
        ("loaf", "still 0 1 xs7_2596:1"),
        ("xp2_7", "oscillates 0 2 xp2_7:1"),
    ] {
        assert_eq!(outcome(&mut fate(pattern)), expected, "{pattern}");
    }
    assert_eq!(outcome(fate("glider").args(["--rule", "B3/S23:T7,5"])), "oscillates 0 140");
}

#[test]
fn a_file_is_read_by_its_content_and_comes_before_a_name() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in
        [("plain.rle.gz", GLIDER.into()), ("packed.cells", gzip(GLIDER.as_bytes())), ("block", GLIDER.into())]
    {
        fs::write(folder.path().join(name), bytes).unwrap();
        assert_eq!(outcome(fate(name).current_dir(&folder)), "escapes 0 4 xq4_153:1", "{name}");
    }
    assert_eq!(outcome(fate("-").write_stdin(GLIDER)), "escapes 0 4 xq4_153:1");
}

#[test]
fn what_is_no_pattern_is_bad_input() {
    for (pattern, message) in [
        ("glider.rle", "glider.rle: no such file"),
        ("src", "src: is a directory"),
        ("3q!", "line 1: expected two-state RLE"),
        ("xs4_3", "promises 4 cells and spells 2"),
    ] {
        let errors = String::from_utf8(fate(pattern).assert().code(2).get_output().stderr.clone()).unwrap();
        assert!(errors.contains(message) && errors.lines().count() == 1, "{errors}");
    }
}
