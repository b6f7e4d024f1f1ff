//! `digitlife hunt`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use digitlife::glyph::{Font, parse_bound};
use digitlife::sweep::hunt::{Exhausted, Goal, Hunt, Row, StateFile, Strategy};
use digitlife::sweep::range::{JournalError, Parts, StoredFault};

use super::failure::bad_input;
use super::options::{FontOptions, ThreadOptions, backend, progress_bar};
use super::output::{CSV, Format, JSON, OutputOptions, TEXT, interrupt, regular_file};
use super::search::{columns, csv_lines, json_lines, tell};

const DEFAULT_TIME: Duration = Duration::from_secs(60);
const SAVE_INTERVAL: Duration = Duration::from_secs(1);
const CSV_HEADER: &str = "name,number,lifespan,census,hickerson,status,comparison,exhausted_to,hunt_trials\n";

/// Hunt for short numbers that leave an object alone, past the exhaustive range
///
/// It runs symmetric and random numbers, and then changes the digits of those that leave the object with little else.
/// Dean Hickerson's numbers of 2007 are among its starting points, and stand beside the results. With --state and no
/// object, it writes the table of a saved hunt and makes no trials.
#[derive(clap::Args)]
#[command(
    override_usage = "digitlife hunt [OPTIONS] <OBJECT>...\n       digitlife hunt [OPTIONS] --all\n       \
                      digitlife hunt --state <FILE> [--after <PART>]",
    after_help = "Examples:
  digitlife hunt snake 'long snake' --trials 20_000
  digitlife hunt clock --time 10m # long
  digitlife hunt --all --trials 20_000 --seed 7 --state all.hunt
  digitlife smallest 1000 -o 1e3.part
  digitlife hunt --state all.hunt --after 1e3.part -o table.csv"
)]
pub struct Arguments {
    /// Objects or formations, by name or apgcode
    #[arg(value_name = "OBJECT", group = "goals")]
    objects: Vec<Goal>,

    /// Hunt every open entry of Hickerson's table and the clock, and list all that turns up alone
    #[arg(long, group = "goals")]
    all: bool,

    /// Hunt for this long, such as 90s, 10m or 2h [default: 1m, without --trials]
    #[arg(long, value_name = "TIME", value_parser = parse_time, requires = "goals")]
    time: Option<Duration>,

    /// Hunt until this many numbers have been run, counting those of --state. The result is repeatable
    #[arg(long, value_name = "N", value_parser = parse_bound, requires = "goals")]
    trials: Option<u64>,

    /// The seed of the random choices
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_bound, requires = "goals")]
    seed: u64,

    /// How numbers are chosen; unseeded does not start from Hickerson's, and blind is random sampling
    #[arg(long, default_value = "guided", value_parser = strategy_parser(), requires = "goals")]
    strategy: Strategy,

    /// Give an object up once it has a number no larger than this [default: 0; with --all, 1e6]
    #[arg(long, value_name = "BOUND", value_parser = parse_bound, requires = "goals")]
    enough: Option<u64>,

    /// Keep the hunt in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE", help_heading = "Long runs")]
    state: Option<PathBuf>,

    /// Add the finds of another saved hunt to the table; repeat it for several
    #[arg(long, value_name = "FILE", help_heading = "Long runs")]
    with: Vec<PathBuf>,

    /// A part of `smallest` from 0. What it settles is not hunted, and is listed as proved minimal
    #[arg(long, value_name = "PART", help_heading = "Long runs")]
    after: Option<PathBuf>,

    #[command(flatten)]
    font: FontOptions,

    #[command(flatten)]
    threads: ThreadOptions,

    #[command(flatten)]
    output: OutputOptions<{ TEXT | CSV | JSON }>,
}

fn strategy_parser() -> impl TypedValueParser<Value = Strategy> {
    let named = |name: String| Strategy::ALL.into_iter().find(|strategy| strategy.name() == name).context("unknown");
    PossibleValuesParser::new(Strategy::ALL.map(Strategy::name)).try_map(named)
}

fn parse_time(text: &str) -> anyhow::Result<Duration> {
    let typed = text.trim().to_ascii_lowercase();
    let amount = typed.trim_end_matches(char::is_alphabetic);
    let unit = match &typed[amount.len()..] {
        "" | "s" | "sec" | "second" | "seconds" => Some(1.0),
        "m" | "min" | "minute" | "minutes" => Some(60.0),
        "h" | "hour" | "hours" => Some(3600.0),
        "d" | "day" | "days" => Some(86_400.0),
        _ => None,
    };
    let seconds = unit.zip(amount.trim().parse::<f64>().ok()).map(|(unit, amount)| unit * amount);
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.with_context(|| format!("{text:?} is not a time such as 90s, 10m or 2h"))
}

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let format = arguments.output.format()?;
    let place = |path: &Path| Some(std::path::absolute(regular_file(path)?).ok());
    let kept = [&arguments.state, &arguments.after]
        .into_iter()
        .flatten()
        .chain(&arguments.with)
        .filter_map(|path| place(path));
    if arguments.output.path().and_then(place).is_some_and(|output| kept.into_iter().any(|path| path == output)) {
        return Err(bad_input("-o names the same file as --state, --with or --after"));
    }
    let mut sink = arguments.output.open()?;
    let is_hunting = arguments.all || !arguments.objects.is_empty();
    let (mut hunt, exhausted) = if is_hunting { arguments.new_hunt()? } else { arguments.saved_hunt()? };
    let others =
        arguments.with.iter().map(|path| read_in(path, Some(hunt.font()))).collect::<anyhow::Result<Vec<_>>>()?;
    let is_interrupted = is_hunting && arguments.pursue(&mut hunt)?;

    let rows = hunt.table(&arguments.objects, exhausted.as_ref(), &others)?;
    // A file is replaced only by the whole result.
    if !is_interrupted || arguments.output.path().is_none() {
        sink.write_all(render(format, &rows)?.as_bytes())?;
        sink.finish()?;
    }
    tell(&account(&hunt, &rows));
    let is_missing = |goal: &&Goal| rows.iter().all(|row| row.goal != **goal);
    let missing: Vec<_> = hunt.goals().iter().filter(is_missing).map(Goal::label).collect();
    if !missing.is_empty() {
        tell(&format!("no number found for {}", missing.join(", ")));
    }
    if is_interrupted {
        tell(if arguments.state.is_some() { "stopped; the same command goes on from there" } else { "stopped" });
        return Ok(ExitCode::from(interrupt::STATUS));
    }
    if let Some(noted) = exhausted.as_ref().and_then(Exhausted::first_undecided) {
        anyhow::bail!("--after: {} is undecided, so no larger number is proved minimal: {}", noted.number, noted.note);
    }
    Ok(ExitCode::SUCCESS)
}

impl Arguments {
    fn exhausted(&self, font: &Font) -> anyhow::Result<Option<Exhausted>> {
        let Some(path) = &self.after else { return Ok(None) };
        let parts = Parts::open(std::slice::from_ref(path)).map_err(bad_input)?;
        Exhausted::new(&parts, font).map(Some).with_context(|| format!("--after {path:?}")).map_err(bad_input)
    }

    fn new_hunt(&self) -> anyhow::Result<(Hunt, Option<Exhausted>)> {
        let font = self.font.font()?;
        let exhausted = self.exhausted(&font)?;
        let mut goals = if self.all { Goal::all() } else { self.objects.clone() };
        goals.retain(|goal| !exhausted.as_ref().is_some_and(|exhausted| exhausted.settles(goal)));
        let enough = self.enough.unwrap_or(if self.all { 1_000_000 } else { 0 });
        Ok((Hunt::new(goals, font, self.strategy, self.seed, enough, backend()?), exhausted))
    }

    fn saved_hunt(&self) -> anyhow::Result<(Hunt, Option<Exhausted>)> {
        let path =
            self.state.as_ref().ok_or_else(|| bad_input("name an object to hunt, such as clock, or give --all"))?;
        let font = self.font.font()?;
        let hunt = read_in(path, (font != Font::default()).then_some(&font))?;
        let exhausted = self.exhausted(hunt.font())?;
        Ok((hunt, exhausted))
    }

    /// Hunts for as long as was asked, and says whether Ctrl-C cut that short.
    fn pursue(&self, hunt: &mut Hunt) -> anyhow::Result<bool> {
        let file = self.state.as_deref().map(|path| open_state(path, hunt)).transpose()?;
        let save = |hunt: &Hunt| file.iter().try_for_each(|file| file.save(hunt)).context("cannot write --state");
        if hunt.trials() > 0 {
            tell(&format!("going on from the saved state, with {} trials done", hunt.trials()));
        }
        let time = self.time.or(self.trials.is_none().then_some(DEFAULT_TIME));
        let is_interrupted = interrupt::catch();
        let bar = progress_bar(self.trials);
        bar.set_position(hunt.trials());
        bar.reset_eta();
        let (started, mut last_saved) = (Instant::now(), Instant::now());
        // The time is up only after one job, so that even the shortest runs add up.
        let has_advanced = AtomicBool::new(false);
        let is_late = || has_advanced.load(Ordering::Relaxed) && time.is_some_and(|time| started.elapsed() >= time);
        let stops = || is_interrupted.load(Ordering::Relaxed) || is_late();
        hunt.run::<anyhow::Error>(self.threads.count(), self.trials.unwrap_or(u64::MAX), stops, |hunt| {
            has_advanced.store(true, Ordering::Relaxed);
            bar.set_position(hunt.trials());
            if last_saved.elapsed() >= SAVE_INTERVAL {
                save(hunt)?;
                last_saved = Instant::now();
            }
            Ok(())
        })?;
        save(hunt)?;
        Ok(is_interrupted.load(Ordering::Relaxed))
    }
}

/// A saved hunt, which must be in `font` if one is given.
fn read_in(path: &Path, font: Option<&Font>) -> anyhow::Result<Hunt> {
    let hunt = Hunt::read(path, backend()?).map_err(bad_input)?;
    if font.is_some_and(|font| font != hunt.font()) {
        return Err(bad_input(format!("{path:?} is a hunt in the font {}", hunt.font().name())));
    }
    Ok(hunt)
}

fn open_state(path: &Path, hunt: &mut Hunt) -> anyhow::Result<StateFile> {
    let file = regular_file(path).ok_or_else(|| bad_input(format!("--state {path:?} is not an ordinary file")))?;
    StateFile::open(&file, hunt).map_err(|error| match error {
        JournalError::Io(error) if error.kind() != io::ErrorKind::StorageFull => {
            bad_input(format!("cannot write {path:?}: {error}"))
        }
        JournalError::Busy(_) | JournalError::Io(_) => error.into(),
        // A file of another kind may be precious, so there is no advice to delete it.
        JournalError::Damaged { damage, .. } if matches!(damage.fault, StoredFault::Foreign(_)) => bad_input(damage),
        JournalError::Different { difference, .. } => {
            bad_input(format!("{path:?} is of another hunt ({difference}); give the same options, or another --state"))
        }
        JournalError::Damaged { .. } => bad_input(error),
    })
}

fn render(format: Format, rows: &[Row]) -> anyhow::Result<String> {
    let heading = ["name", "number", "lifespan", "census", "status", "Hickerson 2007"].map(String::from);
    let cells = |row: &Row| {
        let lifespan = row.lifespan.map(|lifespan| lifespan.to_string()).unwrap_or_default();
        let his = row.hickerson.filter(|&his| his != row.number).or(row.comparison).unwrap_or_default();
        [&row.name, &row.number, &lifespan, &row.census, row.status, his].map(String::from)
    };
    match format {
        Format::Csv if rows.is_empty() => Ok(CSV_HEADER.into()),
        Format::Csv => csv_lines(rows),
        Format::Json => json_lines(rows),
        _ => Ok(columns(b"<>><<<", [heading].into_iter().chain(rows.iter().map(cells)))),
    }
}

/// The length of the hunt, and how the rows stand against Hickerson's.
fn account(hunt: &Hunt, rows: &[Row]) -> String {
    let tally = |comparison| {
        let count = rows.iter().filter(|row| row.comparison == Some(comparison)).count();
        (count > 0).then(|| format!("{count} {comparison}"))
    };
    let tallies: Vec<_> = ["improved", "confirmed", "still standing"].into_iter().filter_map(tally).collect();
    let lead = if tallies.is_empty() { "" } else { "; of Hickerson's numbers, " };
    format!("{} trials{lead}{}", hunt.trials(), tallies.join(", "))
}
