//! `digitlife show`.

mod listing;
mod values;

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::ValueEnum;
use digitlife::engine::{RunError, Universe};
use digitlife::fate::{Classifier, Limits, Outcome, Settings};
use digitlife::glyph::{Number, parse_bound};
use digitlife::pattern::{self, Content, PatternFile};
use digitlife::render::picture::{self, Framing, Picture, PictureError, Span, Style};

use self::values::{Colour, Format, Generations};
use super::failure::bad_input;
use super::options::{self, FontOptions, RuleOptions};
use super::output::Sink;
use super::pattern_source::{self, PatternSource};

/// The limits within which the end of a span is looked for.
const SETTLING: Limits = Limits { max_generations: 200_000, max_population: 200_000 };

const EXAMPLES: &str = "Examples:
  digitlife show 154299 --generation 539
  digitlife show 154299 --generation 1e12 --format json
  digitlife show 154299 -o growth.gif
  digitlife show --pattern acorn --generation 5206 --plot -o acorn.png";

/// Draw any generation, or a span: in the terminal, as a picture or as a pattern file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The number to draw
    #[arg(required_unless_present = "pattern", conflicts_with = "pattern")]
    number: Option<Number>,

    #[arg(long, value_name = "FILE|NAME", help = pattern_source::HELP)]
    pattern: Option<PatternSource>,

    /// A generation such as 539 or 1e12, or a span such as 0..200; 0.. runs until it settles [default: 0; for a GIF, 0..]
    #[arg(short, long, visible_alias = "generations", value_name = "N|FROM..TO", allow_negative_numbers = true)]
    generation: Option<Generations>,

    /// The generations from one frame of a span to the next [default: to suit the format]
    #[arg(long, value_name = "N", value_parser = values::parse_step)]
    step: Option<NonZeroU64>,

    /// The format; json is one object a line
    #[arg(long, ignore_case = true, help_heading = "Output")]
    format: Option<Format>,

    /// Write to this file, whose extension picks the format. It is replaced only once the new one is whole
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    /// What to show: action (all but departing ships), all, or the cells LEFT,TOP,WIDTH,HEIGHT
    #[arg(long, value_name = "WHAT", default_value = "action", value_parser = values::parse_frame)]
    #[arg(allow_hyphen_values = true, help_heading = "Picture")]
    frame: Framing,

    /// The most pixels, or for text characters, across and down; a larger pattern is scaled down
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = values::parse_size, help_heading = "Picture")]
    size: Option<(u32, u32)>,

    /// The pixels across a cell [default: as many as fit]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..=200), help_heading = "Picture")]
    cell_size: Option<u32>,

    /// A GIF's frames a second [default: from 5 to 25, by its length]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=50), help_heading = "Picture")]
    speed: Option<u32>,

    /// How cells are coloured [default: age for a GIF, otherwise plain]
    #[arg(long, alias = "color", value_name = "HOW", ignore_case = true, help_heading = "Picture")]
    colour: Option<Colour>,

    /// Add a plot of the population
    #[arg(long, help_heading = "Picture")]
    plot: bool,

    /// Write the generation and the population under the cells [default: for a span]
    #[arg(long, overrides_with = "no_caption", help_heading = "Picture")]
    caption: bool,

    /// Leave that caption out
    #[arg(long, help_heading = "Picture")]
    no_caption: bool,

    #[command(flatten)]
    font: FontOptions,

    #[command(flatten)]
    rule: RuleOptions,

    /// The mebibytes of memory to run the pattern in
    #[arg(long, value_name = "MIB", default_value_t = 1024, help_heading = "Running")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=65536))]
    max_memory: u64,

    /// Give up after this many seconds; 0 means never
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = parse_bound, help_heading = "Running")]
    max_seconds: u64,
}

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let format = arguments.format.map_or_else(|| Format::for_path(arguments.output.as_deref()), Ok)?;
    arguments.check(format)?;
    let file = match (&arguments.number, &arguments.pattern) {
        (_, Some(source)) => source.load(arguments.rule.rule)?,
        (number, None) => {
            let number = number.as_ref().context("there is no number")?;
            PatternFile::centred(&arguments.font.font()?.draw(number), arguments.rule.rule).map_err(bad_input)?
        }
    };
    let mut sink = arguments.output.as_deref().map_or_else(|| Ok(Sink::stdout()), Sink::create)?;
    let span = arguments.span(format, &file)?;
    arguments.write(format, file, span, &mut sink).map_err(|error| arguments.explain(error))?;
    sink.finish()?;
    Ok(ExitCode::SUCCESS)
}

impl Arguments {
    /// Refuses options that the format would have to ignore.
    fn check(&self, format: Format) -> anyhow::Result<()> {
        let name = format.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default();
        let is_span = self.generation.map_or(format == Format::Gif, Generations::is_span);
        if is_span && format.pattern_format().is_some() {
            return Err(bad_input(format!("--generation: {name} holds one generation, not a span")));
        }
        if self.step.is_some() && !is_span {
            return Err(bad_input("--step needs a span, such as --generation 0..200"));
        }
        let is_picture = matches!(format, Format::Png | Format::Svg | Format::Gif);
        let is_drawn = is_picture || format == Format::Text;
        let unsuited = [
            ("--speed", self.speed.is_some() && format != Format::Gif),
            ("--cell-size", self.cell_size.is_some() && !is_picture),
            ("--colour", self.colour.is_some() && !is_picture),
            ("--plot", self.plot && !is_picture),
            ("--size", self.size.is_some() && !is_drawn),
            ("--frame", matches!(self.frame, Framing::Area(_)) && matches!(format, Format::Json | Format::Csv)),
        ];
        if let Some((option, _)) = unsuited.into_iter().find(|&(_, is_unsuited)| is_unsuited) {
            return Err(bad_input(format!(
                "{option} does not apply to {name}; it is for a picture, such as -o life.gif"
            )));
        }
        if matches!(format, Format::Png | Format::Gif) && self.is_for_terminal() {
            return Err(bad_input(format!("a terminal cannot show {name}; add -o life.{name}")));
        }
        Ok(())
    }

    fn is_for_terminal(&self) -> bool {
        self.output.as_ref().is_none_or(|path| path.as_os_str() == "-") && io::IsTerminal::is_terminal(&io::stdout())
    }

    fn span(&self, format: Format, file: &PatternFile) -> anyhow::Result<Span> {
        let default = if format == Format::Gif { Generations::From(0) } else { Generations::One(0) };
        let (first, last) = match self.generation.unwrap_or(default) {
            Generations::One(generation) => (generation, generation),
            Generations::Between(first, last) => (first, last),
            Generations::From(first) => (first, Span::end_of(&outcome(file)?).max(first)),
        };
        Ok(Span { first, last, step: self.step })
    }

    fn deadline(&self) -> Option<Instant> {
        Instant::now().checked_add(Duration::from_secs(self.max_seconds)).filter(|_| self.max_seconds > 0)
    }

    fn write(&self, format: Format, file: PatternFile, span: Span, sink: &mut Sink) -> anyhow::Result<()> {
        let mut universe = Universe::from_file(&file, options::backend()?)?;
        drop(file);
        universe.set_memory_limit(self.max_memory << 20);
        universe.set_deadline(self.deadline());
        // Pictures run the pattern more than once, so the way to their start is taken here, unless they look back.
        if !self.plot && self.colour != Some(Colour::Age) {
            universe.advance_to(span.first)?;
        }
        if let Some(pattern_format) = format.pattern_format() {
            return Ok(sink.write_all(self.pattern_file(&universe, pattern_format)?.as_bytes())?);
        }
        let picture = match format {
            Format::Png => picture::png(&universe, span, &self.style())?,
            Format::Svg => picture::svg(&universe, span, &self.style())?,
            Format::Gif => picture::gif(&universe, span, &self.style())?,
            _ => return listing::write(self, format, universe, span, sink),
        };
        self.remark_on(&picture, format, span);
        Ok(sink.write_all(&picture.bytes)?)
    }

    fn style(&self) -> Style {
        Style {
            framing: self.frame,
            size: self.size,
            cell_size: self.cell_size,
            by_age: self.colour.map(|colour| colour == Colour::Age),
            plot: self.plot,
            caption: (self.caption || self.no_caption).then_some(self.caption),
            title: self.number.as_ref().map_or("", Number::as_str).to_owned(),
            speed: self.speed,
        }
    }

    /// Tells what cannot be seen from the picture itself.
    fn remark_on(&self, picture: &Picture, format: Format, span: Span) {
        let mut remarks = listing::remarks(picture.window, picture.is_cropped && span.first == span.last, self.frame);
        if let (Format::Gif, Some(Generations::One(generation @ 1..))) = (format, self.generation) {
            remarks.push(format!("one generation is one frame; --generation 0..{generation} animates"));
        }
        for remark in remarks {
            let _ = writeln!(io::stderr(), "note: {remark}");
        }
    }

    fn pattern_file(&self, universe: &Universe, format: pattern::Format) -> anyhow::Result<String> {
        let name = self.number.as_ref().map(|number| number.as_str().to_owned());
        let name = name.or(self.pattern.as_ref().map(PatternSource::to_string)).filter(|name| name.len() <= 200);
        let generation = universe.generation();
        let comment =
            name.map_or(format!("Generation {generation}"), |name| format!("{name} at generation {generation}"));
        let cells = match self.frame {
            Framing::Area(area) => universe.to_pattern_within(area),
            _ if format == pattern::Format::Macrocell => {
                return Ok(universe.to_macrocell()?.to_text(universe.rule(), &comment));
            }
            _ => universe.to_pattern(),
        };
        let advice =
            || format!("cannot list generation {generation} (a .mc file holds far more, and --frame takes a part)");
        Ok(format.write(&cells.with_context(advice)?, universe.rule(), &comment)?)
    }

    /// Names the option that lifts the limit behind an error.
    fn explain(&self, error: anyhow::Error) -> anyhow::Error {
        let cause = match error.downcast_ref() {
            Some(PictureError::Run(cause)) => Some(cause),
            Some(PictureError::TooManyFrames { .. }) => return bad_input(format!("--generation: {error} with --step")),
            _ => error.downcast_ref(),
        };
        match cause {
            Some(RunError::OutOfTime) => anyhow::anyhow!(
                "gave up at the limit of {} seconds, as the pattern is too irregular to run that far quickly; raise \
                 --max-seconds, or ask for an earlier generation",
                self.max_seconds
            ),
            Some(RunError::OutOfMemory { .. }) => {
                anyhow::anyhow!("{error}; raise --max-memory, or ask for an earlier generation")
            }
            _ => error,
        }
    }
}

/// The fate of the pattern, if that can be had quickly.
fn outcome(file: &PatternFile) -> anyhow::Result<Outcome> {
    let usual = Limits::for_rule(file.rule);
    let limits = Limits {
        max_generations: usual.max_generations.min(SETTLING.max_generations),
        max_population: usual.max_population.min(SETTLING.max_population),
    };
    let mut classifier = Classifier::new(Settings { rule: file.rule, limits, backend: options::backend()? });
    Ok(match &file.content {
        Content::Cells(cells) => classifier.classify(cells).clone(),
        Content::Tree(tree) if tree.population() > limits.max_population => Outcome::default(),
        Content::Tree(tree) => tree.to_pattern().map(|cells| classifier.classify(&cells).clone()).unwrap_or_default(),
    })
}
