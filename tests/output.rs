//! `-o` and standard output, on every kind of destination.

#![cfg(target_os = "linux")]

use std::fs::{self, File, Permissions};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::path::Path;
use std::process::{Command, Stdio};

const ANSWER: &str = "1048: dies, lifespan 201\n";

fn fate(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_digitlife"));
    command.arg("fate").args(arguments);
    command
}

fn write_to(path: &Path) {
    assert!(fate(&["1048", "-o"]).arg(path).status().unwrap().success());
}

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

#[test]
fn the_extension_picks_the_format_unless_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [("a.CSV", "number,"), ("a.jsonl", "{"), ("a.txt", ANSWER), ("a", ANSWER)] {
        write_to(&folder.path().join(name));
        assert!(fs::read_to_string(folder.path().join(name)).unwrap().starts_with(start), "{name}");
    }
    let path = folder.path().join("a.csv");
    assert!(fate(&["1048", "--format", "text", "-o"]).arg(&path).status().unwrap().success());
    assert_eq!(fs::read_to_string(path).unwrap(), ANSWER);
}

#[test]
fn links_and_permissions_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let [link, target, usual] = ["link", "target", "usual"].map(|name| folder.path().join(name));
    symlink("target", &link).unwrap();
    File::create(&usual).unwrap();
    write_to(&link);
    assert_eq!(mode(&target), mode(&usual));

    fs::write(&target, "old, and longer than what replaces it").unwrap();
    fs::set_permissions(&target, Permissions::from_mode(0o640)).unwrap();
    write_to(&link);
    assert!(link.is_symlink());
    assert_eq!((fs::read_to_string(&target).unwrap().as_str(), mode(&target)), (ANSWER, 0o640));
}

#[test]
fn a_failed_or_interrupted_run_leaves_the_old_file_and_nothing_else() {
    for (ending, status) in [(Some("oops\n"), 2), (None, 130)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("fates.csv");
        fs::write(&path, "old").unwrap();
        let mut command = fate(&["--numbers", "-", "-o"]);
        let mut child = command.arg(&path).stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        input.write_all("8\n".repeat(2000).as_bytes()).unwrap();
        let files = || fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().metadata().unwrap().len());
        while files().all(|length| length <= 3) {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        match ending {
            Some(line) => input.write_all(line.as_bytes()).map(|()| drop(input)).unwrap(),
            None => assert!(Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status().is_ok()),
        }
        assert_eq!(child.wait().unwrap().code(), Some(status));
        assert_eq!((fs::read_to_string(&path).unwrap().as_str(), files().count()), ("old", 1));
    }
}

#[test]
fn descriptors_and_pipes_are_written_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let [log, pipe] = ["log", "pipe"].map(|name| folder.path().join(name));
    for name in ["/dev/stdout", "/dev/fd/1", "-"] {
        let output = File::options().create(true).append(true).open(&log).unwrap();
        assert!(fate(&["1048", "-o", name]).stdout(output).status().unwrap().success());
    }
    assert_eq!(fs::read_to_string(log).unwrap(), ANSWER.repeat(3));

    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn({
        let pipe = pipe.clone();
        move || fs::read_to_string(pipe).unwrap()
    });
    write_to(&pipe);
    assert!(fs::metadata(pipe).unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), ANSWER);
}

#[test]
fn a_full_disk_is_an_error() {
    let mut redirected = fate(&["1048"]);
    redirected.stdout(File::options().write(true).open("/dev/full").unwrap());
    for mut command in [fate(&["1048", "-o", "/dev/full"]), redirected] {
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8(output.stderr).unwrap().contains("No space left"));
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_list_quietly() {
    let mut command = fate(&["--numbers", "-"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    std::thread::spawn(move || while input.write_all(b"8\n").is_ok() {});
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.starts_with("8: dies"));
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
