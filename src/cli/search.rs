//! What `sweep`, `dying`, `smallest` and `merge` share.

mod destination;
mod summary;
mod tables;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::Context;
use digitlife::fate::Settings;
use digitlife::glyph::{Font, parse_bound};
use digitlife::pattern::Topology;
use digitlife::pattern::text::quoted;
use digitlife::sweep::range::{
    Checked, Findings, Form, Layout, Listed, Listing, Parts, Plan, Progress, Query, Search, Shard, Span,
};
pub use tables::{Table, columns, csv_lines, json_lines};

use self::destination::Destination;
use super::failure::bad_input;
use super::options::{FontOptions, SettingsOptions, ThreadOptions, check_fits, progress_bar};
use super::output::{Format, Sink, interrupt, promised_format, regular_file};

/// A table of this many numbers is dear enough to keep its part without being asked.
const KEPT_FROM: u64 = 10_000_000;

// The range, the settings, and the options of long runs.
#[derive(clap::Args)]
pub struct SearchOptions {
    /// [FROM] TO, both included, written as 1000000, 1_000_000, 1e6 or 10^6. FROM defaults to 0
    #[arg(value_name = "BOUND", value_parser = parse_bound)]
    bounds: Vec<u64>,

    #[command(flatten)]
    font: FontOptions,

    #[command(flatten)]
    settings: SettingsOptions,

    #[command(flatten)]
    threads: ThreadOptions,

    /// Do only the Ith of N shares of the work, and write a part for `merge`
    #[arg(long, value_name = "I/N", help_heading = "Long runs")]
    shard: Option<Shard>,

    /// Start from this part, a finished search of the beginning of the range
    #[arg(long, value_name = "PART", conflicts_with = "shard", help_heading = "Long runs")]
    extend: Option<PathBuf>,

    /// Keep a part beside a summary, count or table [default: FILE.part, with -o FILE and 10^7 numbers or more]
    #[arg(long, value_name = "PART", conflicts_with = "shard", help_heading = "Long runs")]
    keep: Option<PathBuf>,

    /// The time between checkpoints of a search that writes to a file
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = parse_seconds, help_heading = "Long runs")]
    checkpoint_every: Duration,
}

fn parse_seconds(text: &str) -> anyhow::Result<Duration> {
    let seconds = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.with_context(|| format!("{} is not a number of seconds", quoted(text)))
}

/// What a command wants written.
pub struct Request<'a> {
    pub query: Query,
    /// What goes in place of rows, if the query has none.
    pub table: Option<Table>,
    pub format: Format,
    pub path: Option<&'a Path>,
    /// End after this many rows.
    pub first: Option<u64>,
}

impl Request<'_> {
    /// How rows are written for `span`, unless the request makes no sense.
    fn listing(&self, span: Span, is_shard: bool) -> anyhow::Result<Listing> {
        let names_part = self.path.and_then(Path::extension).is_some_and(|name| name.eq_ignore_ascii_case("part"));
        if let Some((path, promised)) = self.path.zip(self.path.and_then(promised_format)).filter(|_| is_shard) {
            let hint = if self.table.is_none() && self.query != Query::Dying { " and give --format" } else { "" };
            return Err(bad_input(format!(
                "-o {path:?}: --shard writes a part for `merge`, not {promised}; name it {:?}{hint}",
                path.with_extension("part")
            )));
        }
        let from = span.bounds().0;
        let form = match (self.format, self.table, &self.query) {
            _ if (is_shard || names_part) && self.first.is_some() => {
                return Err(bad_input("--first cannot go with a part or --shard, as a part covers a whole range"));
            }
            _ if is_shard || names_part => Form::Part,
            (Format::Bfile, Some(Table::Summary | Table::Smallest), _) => {
                return Err(bad_input(
                    "a b-file is a list of numbers, and this is a table: use text, csv, json or html",
                ));
            }
            (Format::Bfile, ..) if from > 0 => {
                return Err(bad_input(format!("a b-file starts at the beginning, so FROM must be 0, not {from}")));
            }
            (Format::Html, None | Some(Table::Counts), _) => {
                return Err(bad_input("html is for a summary or a table of smallest numbers: use text, csv or json"));
            }
            (_, Some(_), _) => Form::None,
            (Format::Bfile, ..) => Form::BFile,
            (Format::Text, _, Query::Dying) => Form::Rows(Layout::Numbers),
            (format, ..) => Form::Rows(layout(format)),
        };
        Ok(Listing { form, first: self.first })
    }

    /// Refuses what a bounded board cannot answer.
    fn check_board(&self, span: Span, font: &Font, settings: Settings) -> anyhow::Result<()> {
        let rule = settings.rule;
        let asks_for_objects = match &self.query {
            Query::Rows(filter, _) => !filter.contains.is_empty(),
            query => *query == Query::Smallest,
        };
        if asks_for_objects && rule.topology() != Topology::Plane {
            return Err(bad_input(format!(
                "--rule {rule}: objects are counted only on the plane; leave out the board"
            )));
        }
        // With --first, the search may well end before its numbers outgrow the board.
        if self.first.is_some() { Ok(()) } else { check_fits(&span.widest(font).into(), font, settings) }
    }

    /// Writes all that follows the rows.
    fn write_ending(
        &self,
        plan: &Plan,
        findings: &Findings,
        output: &mut Checked<impl Write + ?Sized>,
    ) -> anyhow::Result<()> {
        if let (Some(table), Form::None) = (self.table, plan.listing.form) {
            output.write_all(table.render(self.format, plan, findings)?.as_bytes())?;
        }
        Ok(plan.seal(findings, output)?)
    }

    /// Names the undecided numbers that the output passes over, and gives the exit status.
    fn conclude(&self, listing: Listing, findings: &Findings) -> ExitCode {
        let are_shown = match &self.query {
            Query::Summary => self.table == Some(Table::Summary),
            Query::Rows(filter, _) => filter.shows_undecided() && listing.form != Form::BFile,
            Query::Dying | Query::DyingCount | Query::Smallest => false,
        };
        let undecided = findings.undecided();
        if are_shown || undecided.is_empty() {
            return ExitCode::SUCCESS;
        }
        undecided.iter().for_each(|noted| tell(&format!("{} is undecided: {}", noted.number, noted.note)));
        let more = if undecided.len() == Listed::LIMIT { "larger numbers may be undecided too, and " } else { "" };
        let effect = if listing.form == Form::BFile {
            "the b-file ends before an undecided number"
        } else {
            "an undecided number may be missing from the result"
        };
        tell(&format!("error: {more}{effect}"));
        ExitCode::FAILURE
    }

    /// Writes what one search of all the parts' numbers would have written.
    pub fn merge(&self, parts: &Parts) -> anyhow::Result<ExitCode> {
        let listing = self.listing(parts.span(), false)?;
        let plan = Plan { setup: parts.setup().clone(), span: parts.span(), listing };
        let mut sink = self.path.map_or_else(|| Ok(Sink::stdout()), Sink::create)?;
        let mut output = Checked::new(&mut sink);
        listing.write_heading(&mut output)?;
        let progress = parts.replay(listing, &mut output)?;
        self.write_ending(&plan, &progress.findings, &mut output)?;
        sink.finish()?;
        Ok(self.conclude(listing, &progress.findings))
    }
}

/// The layout of `sweep`'s rows in a format.
pub fn layout(format: Format) -> Layout {
    match format {
        Format::Text | Format::Html => Layout::Text,
        Format::Csv => Layout::Csv,
        Format::Json => Layout::Json,
        Format::Bfile => Layout::Numbers,
    }
}

/// A message on standard error, which may be closed.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

impl SearchOptions {
    pub fn settings(&self) -> anyhow::Result<Settings> {
        self.settings.settings()
    }

    /// Runs the search, or what is left of it, and writes the result.
    pub fn run(&self, request: &Request) -> anyhow::Result<ExitCode> {
        let earlier = self.extend.clone().map(|path| Parts::open(&[path]).map_err(bad_input)).transpose()?;
        let span = self.span(request, earlier.as_ref())?;
        let listing = request.listing(span, self.shard.is_some())?;
        let (font, settings) = (self.font.font()?, self.settings()?);
        request.check_board(span, &font, settings)?;
        let search = Search::new(request.query.clone(), span, listing, font, settings);
        let plan = search.plan();
        earlier.iter().try_for_each(|earlier| check_extension(earlier, plan))?;
        let kept = self.kept_part(request, plan)?;

        let (mut destination, resumed) = Destination::open(request.path, plan, self.checkpoint_every)?;
        let mut progress = match resumed {
            Some(progress) => {
                tell(&format!("going on from the checkpoint, with {} numbers done", progress.numbers));
                progress
            }
            None => destination.begin(|mut output| {
                listing.write_heading(output)?;
                earlier.map_or_else(|| Ok(Progress::default()), |earlier| earlier.replay(listing, &mut output))
            })?,
        };
        self.advance(&search, &mut progress, &mut destination)?;
        if !progress.finished {
            tell(&format!("stopped with {} numbers done; the same command goes on from there", progress.numbers));
            return Ok(ExitCode::from(interrupt::STATUS));
        }

        if let Some(path) = kept {
            keep_part(&path, plan, &progress.findings)?;
        }
        destination.finish(|output| request.write_ending(plan, &progress.findings, output))?;
        Ok(request.conclude(listing, &progress.findings))
    }

    /// Searches until the end, or until Ctrl-C if there is a checkpoint to go on from.
    fn advance(&self, search: &Search, progress: &mut Progress, destination: &mut Destination) -> anyhow::Result<()> {
        let Plan { span, listing, .. } = search.plan();
        let is_interrupted = destination.is_resumable().then(interrupt::catch);
        let position = |progress: &Progress| if listing.first.is_some() { progress.rows } else { progress.numbers };
        let bar = progress_bar(Some(listing.first.unwrap_or(span.size())));
        bar.set_position(position(progress));
        bar.reset_eta();
        search.run::<anyhow::Error>(self.threads.count(), progress, |rows, progress| {
            destination.append(rows, progress)?;
            bar.set_position(position(progress));
            let stops = is_interrupted.is_some_and(|flag| flag.load(Ordering::Relaxed));
            Ok(if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        destination.save(progress)
    }

    fn span(&self, request: &Request, earlier: Option<&Parts>) -> anyhow::Result<Span> {
        let start = earlier.map_or(0, |earlier| earlier.span().bounds().0);
        let (from, to) = match self.bounds[..] {
            [] if request.first.is_some() => (start, Span::MAX_BOUND),
            [] => return Err(bad_input("TO is missing: give the last number of the range, such as 1e6")),
            [to] => (start, to),
            [from, to] => (from, to),
            [_, _, extra, ..] => return Err(bad_input(format!("{extra} is a third bound: give only [FROM] TO"))),
        };
        Span::new(from, to, self.shard.unwrap_or(Shard::WHOLE)).map_err(bad_input)
    }

    /// Where to keep a part beside the result. A path that the user gave is tried before the work.
    fn kept_part(&self, request: &Request, plan: &Plan) -> anyhow::Result<Option<PathBuf>> {
        match &self.keep {
            Some(_) if plan.listing.form != Form::None => {
                Err(bad_input("--keep goes with a summary, count or table; for rows, write a part with -o FILE.part"))
            }
            Some(path) if Some(path.as_path()) == request.path => Err(bad_input("--keep and -o name the same file")),
            Some(path) => Sink::create(path).map(|_| Some(path.clone())),
            None if plan.listing.form != Form::None || plan.span.size() < KEPT_FROM => Ok(None),
            None => Ok(request.path.and_then(regular_file).map(|path| path.with_added_extension("part"))),
        }
    }
}

fn check_extension(earlier: &Parts, plan: &Plan) -> anyhow::Result<()> {
    if let Some(difference) = earlier.setup().difference(&plan.setup) {
        return Err(bad_input(format!("--extend: the part is of another search ({difference})")));
    }
    let ((start, end), (from, to)) = (earlier.span().bounds(), plan.span.bounds());
    if start != from || end > to {
        return Err(bad_input(format!("--extend: the part's range, {start} to {end}, does not begin {from} to {to}")));
    }
    Ok(())
}

fn keep_part(path: &Path, plan: &Plan, findings: &Findings) -> anyhow::Result<()> {
    let plan = Plan { listing: Listing { form: Form::Part, first: None }, ..plan.clone() };
    let mut sink = Sink::create(path)?;
    let mut output = Checked::new(&mut sink);
    plan.listing.write_heading(&mut output)?;
    plan.seal(findings, &mut output)?;
    sink.finish()?;
    tell(&format!("kept {}, for --extend and merge", path.display()));
    Ok(())
}
