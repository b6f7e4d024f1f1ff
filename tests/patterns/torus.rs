//! `digitlife torus`.

use assert_cmd::Command;
use digitlife::pattern::Matrix;

use crate::cells;

fn torus<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_digitlife"));
    command.arg("torus").args(arguments);
    command
}

#[test]
fn the_reference_boards_come_out_from_every_source() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("matrix.txt");
    let table: Vec<_> = include_str!("../reference/torus.csv").lines().skip(1).collect();
    assert_eq!(table.len(), 10);
    for (rows, steps) in table.iter().map(|line| line.split_once(',').unwrap()) {
        let json: Vec<Vec<u8>> = rows.split(' ').map(|row| row.bytes().map(|bit| bit - b'0').collect()).collect();
        std::fs::write(&path, rows.replace(' ', "\r\n")).unwrap();
        let expected = format!("{steps}\n");
        torus([rows]).assert().success().stdout(expected.clone());
        torus(rows.split(' ')).assert().success().stdout(expected.clone());
        torus([path.to_str().unwrap()]).assert().success().stdout(expected.clone());
        torus([]).write_stdin(format!("{json:?}")).assert().success().stdout(expected);
    }
}

#[test]
fn the_step_limit_is_reported() {
    torus(["0000 0001 0111 0010", "--max-steps", "4"]).assert().success().stdout("4\n");
    let message = "error: not known: no repeat was seen in 3 steps; raise --max-steps\n";
    torus(["0000 0001 0111 0010", "--max-steps", "3"]).assert().code(1).stdout("").stderr(message);
}

#[test]
fn any_rule_runs() {
    torus(["00 00", "--rule", "B0/S"]).assert().success().stdout("-1\n");
    torus(["00 00", "--rule", "B0/S8"]).assert().success().stdout("1\n");
    torus(["00 00", "--rule", "B3/S23:T8,6"]).assert().code(2);
}

#[test]
fn a_matrix_is_read_however_it_was_typed() {
    let expected = Matrix { width: 3, height: 2, pattern: cells(&[(1, 0), (0, 1), (1, 1)]) };
    for text in [
        "[[0 1 0]\n [1 1 0]]",
        "[0,1,0],\n[1,1,0],",
        "[\"010\", \"110\"]",
        "[[\"0\",\"1\",\"0\"],[\"1\",\"1\",\"0\"]]",
        "\u{feff}# saved\r\n0;1;0\r\n;;\r\n\"1\";\"1\";\"0\";\r\n",
        "0\t1\t0\n\n1\t1\t0",
        "010, 110",
        "010/110",
        "[[0. 1. 0.]\n [1. 1. 0.]]",
        "0.0,1.00,0E+00\n1.000e+00,1,0",
    ] {
        assert_eq!(text.parse::<Matrix>().expect(text), expected, "{text:?}");
    }
}

#[test]
fn a_faulty_matrix_is_bad_input() {
    for (text, message) in [
        ("010 11", "row 2 is 2 long, and the first row is 3 long"),
        ("[[0,1],\n[2,1]]", "line 2: expected a matrix of 0s and 1s"),
        ("[[0,1],[1,1]", "expected a matrix"),
        ("#N/A,1\n1,0", "found '#N/A,1'"),
        ("0.1 1.0", "expected a matrix"),
        ("[]", "expected a matrix"),
        ("0,,1\n1,,0", "line 1: expected a matrix"),
        ("0,1 1,1", "one row on each line"),
        ("01 11\n10 00", "one row on each line"),
        ("missing.txt", "\"missing.txt\": not a matrix of 0s and 1s or a file"),
        ("-", "standard input: there is no matrix"),
    ] {
        let output = torus([text]).assert().code(2).get_output().clone();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(errors.contains(message) && errors.lines().count() == 1, "{text:?}: {errors}");
    }
}
