//! The options that several commands share, to be taken with `#[command(flatten)]`, and the progress bar.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::Context;
use clap::error::{ContextKind, ErrorKind};
use digitlife::engine::Backend;
use digitlife::fate::{Limits, Settings};
use digitlife::glyph::{Font, Number, parse_bound};
use digitlife::pattern::text::{self, quoted};
use digitlife::pattern::{Rule, Topology};
use indicatif::{HumanCount, MultiProgress, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::failure::bad_input;

const MAX_FONT_MEBIBYTES: u64 = 1;
const MAX_THREADS: u64 = 1024;

/// Reads the command line, in place of `Parser::parse`. Help and the version are printed, and end the process. A
/// mistake becomes one line of bad input, and a negative number reaches the parser of its value, which refuses it.
pub fn parse<Command: clap::Parser>() -> anyhow::Result<Command> {
    let allow_negative = |argument: clap::Arg| {
        let takes_values = argument.get_action().takes_values();
        argument.allow_negative_numbers(takes_values)
    };
    let definition = Command::command().mut_subcommands(|command| command.mut_args(allow_negative));
    definition.try_get_matches().and_then(|matches| Command::from_arg_matches(&matches)).map_err(|error| {
        if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
            error.exit();
        }
        bad_input(one_line(&error))
    })
}

/// Clap's message and its tips, without the usage.
fn one_line(error: &clap::Error) -> String {
    if let (Some(argument), Some(cause)) = (error.get(ContextKind::InvalidArg), std::error::Error::source(error)) {
        // Our own errors quote the value, shortened if need be.
        let (argument, cause) = (argument.to_string(), cause.to_string());
        let name = argument.split(' ').next().unwrap_or_default().trim_matches(['<', '>', '[', ']', '.']);
        let value = error.get(ContextKind::InvalidValue).map(ToString::to_string).unwrap_or_default();
        let is_shown = value.len() > 50 || cause.contains(value.trim());
        return if is_shown { format!("{name}: {cause}") } else { format!("{name} {}: {cause}", quoted(&value)) };
    }
    let text = error.render().to_string();
    let paragraphs = (text.trim_start_matches("error: ").split("\n\n"))
        .take_while(|paragraph| !paragraph.starts_with("Usage:") && !paragraph.starts_with("For more information"))
        // No value of ours starts with two hyphens, so this tip only misleads.
        .filter(|paragraph| !paragraph.trim_start().starts_with("tip: to pass"))
        .map(|paragraph| paragraph.split_whitespace().collect::<Vec<_>>().join(" "));
    paragraphs.collect::<Vec<_>>().join("; ")
}

// `--font` and `--glyphs`. These groups have no doc comments, as clap would show one as the command's description.
#[derive(clap::Args, Clone)]
pub struct FontOptions {
    /// The font: angelini, fixed, or a font file
    #[arg(long, value_name = "NAME|FILE", default_value = "angelini", help_heading = "Drawing")]
    font: PathBuf,

    /// Alternative digits, separated by commas: 1a, 1b, 4a, 4b, 4c, 7a, 7b
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Drawing")]
    glyphs: Vec<String>,
}

impl FontOptions {
    pub fn font(&self) -> anyhow::Result<Font> {
        let font = match self.font.to_str().and_then(Font::built_in) {
            Some(font) => font,
            None => read_font(&self.font).with_context(|| format!("--font {:?}", self.font)).map_err(bad_input)?,
        };
        font.with_glyphs(&self.glyphs).context("--glyphs").map_err(bad_input)
    }
}

fn read_font(path: &Path) -> anyhow::Result<Font> {
    let file = File::open(path).with_context(|| format!("not {} or a file", Font::built_in_names().join(", ")))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok(text::read(file, MAX_FONT_MEBIBYTES)?.parse::<Font>()?.named(&name))
}

// `--rule` alone, for a command that establishes no fates.
#[derive(clap::Args, Clone)]
pub struct RuleOptions {
    /// The rule, such as B36/S23 or HighLife; :T20,10 after it wraps a board, :P20,10 walls one [default: B3/S23]
    #[arg(long, value_name = "RULE", help_heading = "Running")]
    pub rule: Option<Rule>,
}

impl RuleOptions {
    /// The rule asked for; or else that of a pattern file, if it has one; or else Life.
    pub fn rule(&self, from_file: Option<Rule>) -> Rule {
        self.rule.or(from_file).unwrap_or(Rule::LIFE)
    }
}

// `--rule`, `--max-generations` and `--max-population`.
#[derive(clap::Args, Clone)]
pub struct SettingsOptions {
    #[command(flatten)]
    pub rule: RuleOptions,

    /// Give up, as undecided, after this many generations [default: by the rule]
    #[arg(long, value_name = "N", value_parser = parse_bound, help_heading = "Running")]
    max_generations: Option<u64>,

    /// Give up, as undecided, above this many live cells [default: by the rule]
    #[arg(long, value_name = "N", value_parser = parse_bound, help_heading = "Running")]
    max_population: Option<u64>,
}

impl SettingsOptions {
    /// The settings for numbers.
    pub fn settings(&self) -> anyhow::Result<Settings> {
        self.settings_with(None)
    }

    /// The settings for a pattern whose file may name a rule. `--rule` overrides it.
    pub fn settings_with(&self, from_file: Option<Rule>) -> anyhow::Result<Settings> {
        let rule = self.rule.rule(from_file);
        let mut limits = Limits::for_rule(rule);
        limits.max_generations = self.max_generations.unwrap_or(limits.max_generations);
        limits.max_population = self.max_population.unwrap_or(limits.max_population);
        Ok(Settings { rule, limits, backend: backend()? })
    }
}

/// Refuses a number that is too large for the board of the rule.
pub fn check_fits(number: &Number, font: &Font, settings: Settings) -> anyhow::Result<()> {
    let board = settings.rule.topology();
    if board != Topology::Plane {
        board.centre(&font.draw(number)).with_context(|| number.abbreviated()).map_err(bad_input)?;
    }
    Ok(())
}

/// The instruction set that `DIGITLIFE_BACKEND` forces, or else the fastest.
pub fn backend() -> anyhow::Result<Backend> {
    match std::env::var_os("DIGITLIFE_BACKEND").filter(|name| !name.is_empty()) {
        Some(name) => name.to_string_lossy().parse::<Backend>().context("DIGITLIFE_BACKEND").map_err(bad_input),
        None => Ok(Backend::default()),
    }
}

// `--threads`.
#[derive(clap::Args, Clone)]
pub struct ThreadOptions {
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_threads, help_heading = "Running")]
    threads: Option<usize>,
}

impl ThreadOptions {
    /// The number asked for, or 0 for one a core, as `run_ordered` takes it.
    pub fn count(&self) -> usize {
        self.threads.unwrap_or(0)
    }
}

fn parse_threads(text: &str) -> anyhow::Result<usize> {
    let threads = parse_bound(text)?;
    anyhow::ensure!((1..=MAX_THREADS).contains(&threads), "'{threads}' is not from 1 to {MAX_THREADS}");
    Ok(threads as usize)
}

/// Draws on standard error, and only if that is a terminal.
static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// A bar over `total` numbers with the rate and the time left; without a total, a count and the rate. It shows only on
/// a terminal, makes way for a `Sink` on the same one, and is cleared when dropped.
pub fn progress_bar(total: Option<u64>) -> ProgressBar {
    let template = match total {
        Some(_) => "{wide_bar} {percent:>3}%  {human_pos} numbers  {rate}  {eta} left {msg}",
        None => "{spinner} {human_pos} numbers  {rate}  {elapsed} {msg}",
    };
    let rate = |state: &ProgressState, text: &mut dyn std::fmt::Write| {
        let _ = write!(text, "{}/s", HumanCount(state.per_sec() as u64));
    };
    let style = ProgressStyle::with_template(template).expect("the templates are well formed").with_key("rate", rate);
    let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
    let bar = BARS.add(bar.with_style(style).with_finish(ProgressFinish::AndClear));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

/// Writes to the terminal with the progress bar out of the way.
pub fn without_progress<T>(write: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    BARS.suspend(write)
}
