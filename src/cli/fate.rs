//! `digitlife fate`.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use digitlife::fate::{Classifier, Outcome};
use digitlife::glyph::{Number, NumberList, parse_numbers};
use digitlife::sweep::range::run_ordered;
use digitlife::sweep::rows;

use super::failure::bad_input;
use super::options::{FontOptions, SettingsOptions, ThreadOptions, check_fits, progress_bar};
use super::output::{CSV, Format, JSON, OutputOptions, Sink, TEXT};
use super::pattern_source::{self, PatternSource};

/// A job ends when the squares of its numbers' lengths add up to this. That is some milliseconds of short numbers,
/// while a long number is a job by itself.
const JOB_WEIGHT: usize = 30_000;

/// The fate, lifespan and census of numbers, or of any pattern
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("input").required(true),
    after_help = "Examples:
  digitlife fate 154299 1048 007
  digitlife fate 8 10 11 -o fates.csv
  digitlife fate --numbers fates.csv --font fixed --format json
  digitlife fate --pattern acorn"
)]
pub struct Arguments {
    /// Strings of digits, drawn as typed, leading zeros included
    #[arg(value_name = "NUMBER", group = "input")]
    typed: Vec<String>,

    /// Read the numbers from a list, a CSV file with a column "number", or a b-file; - is standard input
    #[arg(long, value_name = "FILE", group = "input")]
    numbers: Option<PathBuf>,

    #[arg(long, group = "input", conflicts_with_all = ["font", "glyphs"], help = pattern_source::HELP)]
    pattern: Option<PatternSource>,

    #[command(flatten)]
    font: FontOptions,

    #[command(flatten)]
    settings: SettingsOptions,

    #[command(flatten)]
    threads: ThreadOptions,

    #[command(flatten)]
    output: OutputOptions<{ TEXT | CSV | JSON }>,
}

type Numbers = Box<dyn Iterator<Item = anyhow::Result<Number>> + Send>;
type PushRow = fn(&mut Vec<u8>, &[u8], &Outcome);

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let (header, push_row): (&str, PushRow) = match arguments.output.format()? {
        Format::Csv => (rows::CSV_HEADER, rows::push_csv),
        Format::Json => ("", rows::push_json),
        _ => ("", rows::push_text),
    };
    arguments.numbers.iter().try_for_each(|path| arguments.output.protect("--numbers", path))?;
    arguments.pattern.iter().try_for_each(|source| arguments.output.protect("--pattern", source.as_path()))?;
    let sink = match &arguments.pattern {
        Some(source) => write_pattern(&arguments, source, header, push_row)?,
        None => write_numbers(&arguments, header, push_row)?,
    };
    sink.finish()?;
    Ok(ExitCode::SUCCESS)
}

fn write_pattern(
    arguments: &Arguments,
    source: &PatternSource,
    header: &str,
    push_row: PushRow,
) -> anyhow::Result<Sink> {
    let file = source.load(arguments.settings.rule.rule)?;
    let settings = arguments.settings.settings_with(Some(file.rule))?;
    let pattern = file.content.into_pattern().with_context(|| source.to_string()).map_err(bad_input)?;
    let mut sink = arguments.output.open()?;
    let mut text = header.as_bytes().to_vec();
    push_row(&mut text, source.to_string().as_bytes(), Classifier::new(settings).classify(&pattern));
    sink.write_all(&text)?;
    Ok(sink)
}

fn write_numbers(arguments: &Arguments, mut header: &str, push_row: PushRow) -> anyhow::Result<Sink> {
    let (font, settings) = (arguments.font.font()?, arguments.settings.settings()?);
    let (numbers, total) = match &arguments.numbers {
        Some(path) => listed_numbers(path)?,
        None => typed_numbers(&arguments.typed)?,
    };
    let mut sink = arguments.output.open()?;
    let bar = progress_bar(total);
    let work = |classifier: &mut Classifier, job: anyhow::Result<Vec<Number>>, text: &mut Vec<u8>| {
        let (job, mut columns) = (job?, Vec::new());
        for number in &job {
            check_fits(number, &font, settings)?;
            font.draw_into(number.digits(), &mut columns);
            push_row(text, number.digits(), classifier.classify_columns(&columns));
        }
        anyhow::Ok(job.len() as u64)
    };
    let threads = if total == Some(1) { 1 } else { arguments.threads.count() };
    run_ordered(threads, settings, jobs(numbers), work, |text, count| {
        bar.inc(count?);
        // The header waits for the first rows, so that a list refused at its start leaves no output.
        sink.write_all(std::mem::take(&mut header).as_bytes())?;
        sink.write_all(text)?;
        sink.flush()?;
        anyhow::Ok(ControlFlow::Continue(()))
    })?;
    Ok(sink)
}

fn jobs(mut numbers: Numbers) -> impl Iterator<Item = anyhow::Result<Vec<Number>>> + Send {
    let mut next_job = move || {
        let (mut job, mut weight) = (Vec::new(), 0usize);
        while weight < JOB_WEIGHT
            && let Some(number) = numbers.next().transpose()?
        {
            weight = weight.saturating_add(number.digits().len().max(6).saturating_pow(2));
            job.push(number);
        }
        Ok((!job.is_empty()).then_some(job))
    };
    std::iter::from_fn(move || next_job().transpose())
}

fn typed_numbers(arguments: &[String]) -> anyhow::Result<(Numbers, Option<u64>)> {
    let mut numbers = Vec::new();
    for (place, argument) in (1..).zip(arguments) {
        numbers.extend(parse_numbers(argument).map_err(|error| {
            let hint = match argument {
                _ if Path::new(argument).is_file() => "; a file goes after --numbers or --pattern",
                _ if argument.parse::<digitlife::glyph::Template>().is_ok() => {
                    "; a template goes to 'digitlife family'"
                }
                _ if argument.starts_with(char::is_alphabetic) => "; a pattern's name goes after --pattern",
                _ => "",
            };
            bad_input(format!("argument {place}: {error}{hint}"))
        })?);
    }
    let total = numbers.len() as u64;
    Ok((Box::new(numbers.into_iter().map(Ok)), Some(total)))
}

/// A pipe streams. A file is read through first, so that a fault on its last line is found before any work.
fn listed_numbers(path: &Path) -> anyhow::Result<(Numbers, Option<u64>)> {
    if path == Path::new("-") {
        return Ok((read_list("standard input".into(), io::stdin())?, None));
    }
    let name = format!("{path:?}");
    let mut file = File::open(path).with_context(|| format!("cannot read {name}")).map_err(bad_input)?;
    let mut total = None;
    if file.metadata()?.is_file() {
        let mut numbers = read_list(name.clone(), file.try_clone()?)?;
        total = Some(numbers.try_fold(0, |count, number| number.map(|_| count + 1))?);
        file.rewind()?;
    }
    Ok((read_list(name, file)?, total))
}

fn read_list(name: String, source: impl Read + Send + 'static) -> anyhow::Result<Numbers> {
    let refuse = move |error| bad_input(format!("{name}: {error}"));
    Ok(Box::new(NumberList::new(source).map_err(&refuse)?.map(move |number| number.map_err(&refuse))))
}
