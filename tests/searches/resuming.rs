//! Real runs that are killed, interrupted or starved of disk, and then run again.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::{Folder, published_bfile};

/// A running search, which does not outlive its test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Folder {
    fn start(&self, line: &str) -> Running {
        Running(self.command(&format!("{line} --checkpoint-every 0")).stderr(Stdio::null()).spawn().unwrap())
    }

    /// How many numbers the checkpoint of `output` has done.
    fn numbers_done(&self, output: &str) -> Option<u64> {
        let text = fs::read_to_string(self.path(&format!("{output}.checkpoint"))).ok()?;
        let state: serde_json::Value = serde_json::from_str(&text.lines().nth(1).unwrap()[2..]).unwrap();
        state["progress"]["numbers"].as_u64()
    }

    /// Starts a search, and waits for a checkpoint with more than `numbers` done.
    fn start_until(&self, line: &str, output: &str, numbers: u64) -> Running {
        let mut running = self.start(&format!("{line} -o {output}"));
        while self.numbers_done(output) <= Some(numbers) {
            assert!(running.0.try_wait().unwrap().is_none(), "{line} ended");
            sleep(Duration::from_millis(1));
        }
        running
    }
}

#[test]
fn a_run_killed_at_random_moments_gives_the_bytes_of_an_unbroken_one() {
    let mut random = fastrand::Rng::with_seed(126803);
    for (search, output) in [
        ("sweep", "rows.csv"),
        ("sweep --summary", "summary.json"),
        ("sweep --records lifespan", "records.txt"),
        ("dying", "b126803.txt"),
        ("smallest", "table.csv"),
        ("sweep --format json --shard 2/3", "rows.part"),
    ] {
        // The range is as long as this machine needs for a run to be worth killing.
        let (folder, mut to) = (Folder::new(), 500);
        let expected = loop {
            let started = Instant::now();
            folder.run(&format!("{search} {to} --threads 1 -o {output}"));
            if started.elapsed() > Duration::from_millis(250) {
                break folder.read(output);
            }
            to *= 2;
        };
        fs::remove_file(folder.path(output)).unwrap();

        let mut done = None;
        for _ in 0..40 {
            let running = folder.start(&format!("{search} {to} --threads {} -o {output}", random.u8(1..4)));
            sleep(Duration::from_micros(random.u64(..40_000)));
            drop(running);
            if folder.path(output).exists() {
                assert!(folder.read(output) == expected, "{search} {to} left an unfinished file");
                break;
            }
            assert!(folder.numbers_done(output) >= done, "{search} {to} lost work");
            done = folder.numbers_done(output);
        }
        if !folder.path(output).exists() || folder.numbers_done(output).is_some() {
            folder.run(&format!("{search} {to} -o {output}"));
        }
        assert!(folder.read(output) == expected, "{search} {to}");
        assert!(folder.files().keys().eq([output]), "{:?}", folder.files().keys());
    }
}

#[test]
fn ctrl_c_saves_a_checkpoint_that_the_next_run_goes_on_from() {
    let folder = Folder::new();
    let mut running = folder.start_until("sweep 1e18", "rows.csv", 10);
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", running.0.id())]).status().unwrap().success());
    assert_eq!(running.0.wait().unwrap().code(), Some(130));
    let done = folder.numbers_done("rows.csv").unwrap();
    assert_eq!(folder.read("rows.csv.unfinished").lines().count() as u64, done + 1);

    drop(folder.start_until("sweep 1e18", "rows.csv", done));
    let expected = folder.run(&format!("sweep {done} --format csv"));
    assert!(folder.read("rows.csv.unfinished").starts_with(&expected) && !folder.path("rows.csv").exists());
}

#[test]
fn a_failed_write_is_an_error_and_loses_nothing() {
    let folder = Folder::new();
    fs::write(folder.path("rows.csv"), "earlier").unwrap();
    // A limit on the size of files fails a write part of the way through, as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 16; exec \"$0\" sweep 1000 -o rows.csv --checkpoint-every 0";
    let mut shell = Command::new("sh");
    let output = shell.args(["-c", script, env!("CARGO_BIN_EXE_digitlife")]).current_dir(&folder.0).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write \"rows.csv\""));
    assert_eq!(folder.read("rows.csv"), "earlier");

    assert!(folder.exits(0, "sweep 1000 -o rows.csv").1.contains("going on from the checkpoint"));
    assert!(folder.read("rows.csv") == folder.run("sweep 1000 --format csv"));
    #[cfg(target_os = "linux")]
    assert!(folder.exits(1, "sweep 10 -o /dev/full").1.contains("cannot write"));
}

#[test]
fn a_second_process_other_settings_and_damage_are_refused() {
    let folder = Folder::new();
    let running = folder.start_until("sweep 1e18 --threads 1", "rows.csv", 10);
    assert!(folder.exits(1, "sweep 1e18 -o rows.csv").1.contains("another search is writing to rows.csv"));
    drop(running);

    for (line, words) in [
        ("sweep 1e17", "range 0 1000000000000000000, not 0 100000000000000000"),
        ("sweep 1e18 --glyphs 7a", "font angelini, not angelini with 7a"),
        ("sweep 1e18 --rule HighLife", "rule B3/S23, not B36/S23"),
        ("sweep 1e18 --fate dies", "not `sweep --format csv --fate dies`"),
        ("dying 1e18", "not `dying`"),
    ] {
        folder.refuses(&format!("{line} -o rows.csv"), words);
    }
    folder.refuses("merge rows.csv", "rows.csv is unfinished");
    folder.refuses("merge rows.csv.unfinished", "rows.csv is unfinished");

    for name in ["rows.csv.unfinished", "rows.csv.checkpoint"] {
        let sound = folder.read(name);
        fs::write(folder.path(name), sound.replacen("number", "nunber", 1)).unwrap();
        folder.refuses("sweep 1e18 -o rows.csv", &format!("{name} is damaged; delete rows.csv.checkpoint"));
        fs::write(folder.path(name), sound).unwrap();
    }
    fs::remove_file(folder.path("rows.csv.unfinished")).unwrap();
    folder.refuses("sweep 1e18 -o rows.csv", "rows.csv.unfinished is damaged");

    fs::remove_file(folder.path("rows.csv.checkpoint")).unwrap();
    folder.run("sweep 10 -o rows.csv");
}

#[test]
fn a_checkpoint_of_version_1_opens() {
    let folder = Folder::new().with_stored("b126803.txt.checkpoint").with_stored("b126803.txt.unfinished");
    let done = folder.numbers_done("b126803.txt").unwrap();
    let (_, message) = folder.exits(0, "dying 1000 --max-generations 1e6 --max-population 1e6 -o b126803.txt");
    assert!((100..1000).contains(&done) && message.contains(&format!("with {done} numbers done")));
    assert_eq!(folder.read("b126803.txt"), published_bfile());
}

#[test]
fn a_link_is_written_through() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("target.txt", folder.path("link.txt")).unwrap();
    folder.run("dying 10 -o link.txt");
    assert!(folder.path("link.txt").is_symlink() && folder.read("target.txt") == "8\n10\n");
}
