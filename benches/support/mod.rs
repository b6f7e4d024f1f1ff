//! What the benchmarks share.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// A command is repeated until it has had this long, or this many runs.
const TIME_PER_COMMAND: Duration = Duration::from_millis(700);
const MOST_RUNS: usize = 7;

/// Whether the benchmark was called with no names, or with a part of this one.
pub fn is_chosen(name: &str) -> bool {
    let names: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    names.is_empty() || names.iter().any(|chosen| name.contains(chosen))
}

/// Our binary, with arguments that are separated by spaces.
pub fn digitlife(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_digitlife"));
    command.args(arguments.split_whitespace());
    command
}

/// Moves to a folder that lasts as long as its handle, and gives a generator from `SEED` or from a seed that it prints.
pub fn seeded_in_scratch_folder() -> Result<(fastrand::Rng, tempfile::TempDir)> {
    let seed = std::env::var("SEED").map_or(Ok(fastrand::u64(..1_000_000)), |seed| seed.parse());
    let seed = seed.context("SEED must be a number")?;
    println!("SEED={seed}");
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(&folder)?;
    Ok((fastrand::Rng::with_seed(seed), folder))
}

pub fn random_digits(random: &mut fastrand::Rng, length: usize) -> String {
    (0..length).map(|_| random.digit(10)).collect()
}

pub fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_owned();
    let output = command.output().with_context(|| format!("cannot run {program:?}"))?;
    ensure!(output.status.success(), "{program:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// The shortest time, and the output.
pub fn timed(command: &mut Command) -> Result<(Duration, String)> {
    let (mut times, mut output) = (Vec::new(), String::new());
    while times.len() < MOST_RUNS && times.iter().sum::<Duration>() < TIME_PER_COMMAND {
        let started = Instant::now();
        output = output_of(command)?;
        times.push(started.elapsed());
    }
    Ok((times.into_iter().min().unwrap_or_default(), output))
}
