//! `digitlife fate`, and the options that it shares with other commands.

use std::fs;
use std::path::Path;

const HEADER: &str = "number,fate,lifespan,period,population,census,note\n";

/// The exit status, standard output and standard error.
fn run(folder: &Path, arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("digitlife");
    let output = command.current_dir(folder).args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn succeed(folder: &Path, line: &str, input: &str) -> String {
    let (status, output, errors) = run(folder, &line.split(' ').collect::<Vec<_>>(), input);
    assert_eq!((status, errors.as_str()), (0, ""), "{line}");
    output
}

fn assert_refused(folder: &Path, line: &str, input: &str, message: &str) {
    let (status, output, errors) = run(folder, &line.split(' ').collect::<Vec<_>>(), input);
    assert_eq!((status, output.as_str(), errors.lines().count()), (2, "", 1), "{line}: {errors}");
    assert!(errors.contains(message), "{line}: {errors}");
}

fn here() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn each_format_gives_the_fate() {
    let text = "1048: dies, lifespan 201\n\
                1: oscillates, lifespan 6, period 2, population 12 (traffic light)\n    4 blinker  xp2_7\n";
    assert_eq!(succeed(here(), "fate 1048 1", ""), text);
    assert_eq!(succeed(here(), "fate 1048 --format csv", ""), format!("{HEADER}1048,dies,201,1,0,,\n"));
    let json: serde_json::Value = serde_json::from_str(&succeed(here(), "fate 007 --format json", "")).unwrap();
    assert_eq!(json["number"], "007");
}

#[test]
fn fonts_and_glyphs_give_the_reference_rows() {
    for (name, option) in
        [("fixed", "--font"), ("1a", "--glyphs"), ("4a", "--glyphs"), ("4b", "--glyphs"), ("7a", "--glyphs")]
    {
        let file = format!("tests/reference/{name}.csv");
        let rows = succeed(here(), &format!("fate --numbers {file} {option} {name} --format csv"), "");
        let reference = fs::read_to_string(here().join(file)).unwrap();
        let expected: String = reference.lines().skip(1).map(|row| format!("{row},\n")).collect();
        assert_eq!(rows, format!("{HEADER}{expected}"), "{name}");
    }
    let by_name = succeed(here(), "fate 11 --font fixed", "");
    assert_eq!(succeed(here(), "fate 11 --font fonts/fixed.font", ""), by_name);
}

#[test]
fn a_list_keeps_its_order_on_any_number_of_threads_and_reads_back() {
    let numbers: Vec<_> = (0..2000).map(|index| format!("{:02}", index * 37 % 100)).collect();
    let rows = succeed(here(), "fate --numbers - --format csv --threads 3", &numbers.join("\n"));
    assert!(rows.lines().skip(1).map(|row| row.split(',').next().unwrap()).eq(&numbers));
    assert_eq!(succeed(here(), "fate --numbers - --format csv --threads 1", &rows), rows);
}

#[test]
fn a_pattern_is_run_under_its_own_rule_and_its_name_stays_text() {
    assert_eq!(succeed(here(), "fate --pattern diehard", ""), "diehard: dies, lifespan 130\n");
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("=1+1.rle"), "x = 2, y = 2, rule = B3/S\n2o$2o!").unwrap();
    let rows = succeed(folder.path(), "fate --pattern =1+1.rle --format csv", "");
    assert_eq!(rows, format!("{HEADER}'=1+1.rle,dies,1,1,0,,\n"));
    assert!(succeed(folder.path(), "fate --pattern =1+1.rle --rule Life", "").contains("1 block"));
}

#[test]
fn every_kind_of_file_may_be_in_utf16() {
    let folder = tempfile::tempdir().unwrap();
    for (line, text) in [
        ("fate --numbers file", "Number\tFate\n8\tdies\n007\tstill\n"),
        ("fate 11 --font file", include_str!("../fonts/fixed.font")),
        ("fate --pattern file", "#C \u{c9}ric's\nx = 3, y = 3\nbo$2bo$3o!\n"),
        ("torus file", "0 0 0\n0 1 1\n0 1 0\n"),
        ("verify --claims file", "version: 1\nclaim: \u{c9}ric's\nnumbers: 8\nfate: dies\n"),
    ] {
        let result_with = |bytes: Vec<u8>| {
            fs::write(folder.path().join("file"), bytes).unwrap();
            succeed(folder.path(), line, "")
        };
        let (expected, saved) = (result_with(text.into()), format!("\u{feff}{}", text.replace('\n', "\r\n")));
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(result_with(saved.encode_utf16().flat_map(order).collect()), expected, "{line}");
        }
    }
}

#[test]
fn the_output_never_replaces_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let list = "number,remark\n8,mine\n";
    fs::write(folder.path().join("list.csv"), list).unwrap();
    for option in ["--numbers", "--pattern"] {
        assert_refused(folder.path(), &format!("fate {option} list.csv -o ./list.csv"), "", "would replace");
    }
    assert_eq!(fs::read_to_string(folder.path().join("list.csv")).unwrap(), list);
}

#[test]
fn a_huge_macrocell_is_refused() {
    let nodes = (4..=22).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let file = format!("[M2]\n**$**$\n{}", nodes.collect::<String>());
    assert_refused(here(), "fate --pattern -", &file, "cells");
}

#[test]
fn a_limit_is_an_answer_and_not_a_failure() {
    assert!(succeed(here(), "fate --pattern acorn --max-generations 10", "").contains("undecided"));
}

#[test]
fn bad_input_gets_one_line_with_the_value_and_its_place() {
    for (line, input, message) in [
        ("fate 8 12a", "", "argument 2: '12a' is not a number"),
        ("fate 154,299", "", "154299 or the separate numbers 154 and 299"),
        ("fate acorn", "", "--pattern"),
        ("fate --numbers - --format csv", "8\n10\n-5\n", "standard input: line 3: '-5' is negative"),
        ("fate --numbers -", "", "no numbers"),
        ("fate --numbers missing.txt", "", "missing.txt"),
        ("fate --numbers src", "", "\"src\""),
        ("fate 8 --font fixd", "", "\"fixd\": not angelini, fixed or a file"),
        ("fate 8 --font Cargo.toml", "", "digitlife font 1"),
        ("fate 8 --glyphs 1a,3z", "", "no glyph '3z'"),
        ("fate 888 --rule B3/S23:T5,5", "", "888: the pattern needs a board of 11x5"),
        ("fate 8 -o fates.xlsx", "", "cannot write xlsx; its formats are text, csv, json"),
        ("fate 8 -o missing/fates.csv", "", "missing/fates.csv"),
    ] {
        assert_refused(here(), line, input, message);
    }
}

#[test]
fn a_mistake_on_the_command_line_gets_one_line() {
    for (line, message) in [
        ("fate -5", "argument 1: '-5' is negative"),
        ("fate", "required arguments were not provided"),
        ("fate 8 --max-generations -1", "--max-generations: '-1' is negative"),
        ("fate 8 --format xml", "'xml' for '--format <FORMAT>' [possible values: text, csv, json]"),
        ("fate 8 --fnot fixed", "a similar argument exists: '--font'"),
        ("fate 8 --quickly", "unexpected argument '--quickly' found\n"),
        ("fate 8 --pattern acorn", "cannot be used with"),
        ("swep 10", "a similar subcommand exists: 'sweep'"),
    ] {
        assert_refused(here(), line, "", message);
    }
}

#[test]
fn completions_and_the_manual_cover_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = succeed(here(), &format!("completions {shell}"), "");
        assert!(script.contains("smallest") && script.contains("max-generations"), "{shell}");
    }
    let page = succeed(here(), "manual", "");
    for text in [".TH digitlife 1", "DIGITLIFE SWEEP", r"\-\-glyphs", "digitlife fate 154299", "EXIT STATUS", "130"] {
        assert!(page.contains(text), "{text}");
    }
}
