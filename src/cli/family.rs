//! `digitlife family`.

use std::io::Write;
use std::process::ExitCode;

use digitlife::glyph::{Template, parse_bound};
use digitlife::sweep::family::{Counts, Family, Member};
use digitlife::sweep::rows;

use super::failure::bad_input;
use super::options::{FontOptions, SettingsOptions, ThreadOptions, progress_bar};
use super::output::{CSV, Format, JSON, OutputOptions, TEXT};

/// Run the numbers in which one group of digits is repeated, and find their law
///
/// There is a row for each count. The text output then states the law with its exceptions. It is proved for all counts
/// if the members die or settle without ships in a bounded time; otherwise it is checked as far as --repeat goes.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  digitlife family '18{1}81' --repeat 0..20
  digitlife family 1811...1181 --font fixed
  digitlife family '1125344743766189077900{2}0066748424' --repeat 9..30 --step 3")]
pub struct Arguments {
    /// Digits with the group to repeat in braces, like '18{1}81', or shown by dots, like 1811...1181
    template: Template,

    /// How often the group stands: a range that includes both ends, or one count
    #[arg(long, value_name = "FROM..TO", default_value = "0..50", allow_hyphen_values = true)]
    repeat: Counts,

    /// Take only every Nth count
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_bound)]
    step: u64,

    #[command(flatten)]
    font: FontOptions,

    #[command(flatten)]
    settings: SettingsOptions,

    #[command(flatten)]
    threads: ThreadOptions,

    #[command(flatten)]
    output: OutputOptions<{ TEXT | CSV | JSON }>,
}

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let counts = arguments.repeat.with_step(arguments.step).map_err(|error| bad_input(format!("--step: {error}")))?;
    let family =
        Family::new(arguments.template.clone(), counts, arguments.font.font()?, arguments.settings.settings()?)
            .map_err(|error| bad_input(format!("--repeat: {error}")))?;
    let (format, threads) = (arguments.output.format()?, arguments.threads.count());
    let mut sink = arguments.output.open()?;

    match format {
        Format::Csv => writeln!(sink, "{},count", rows::CSV_HEADER.trim_end())?,
        Format::Json => {}
        _ => writeln!(sink, "{}\n  count  fate        lifespan  period  population  leaves", arguments.template)?,
    }
    let bar = progress_bar(Some(family.counts().iter().count() as u64));
    let mut row = Vec::new();
    let members = family.run::<anyhow::Error>(threads, |number, member| {
        row.clear();
        match format {
            Format::Csv => {
                rows::push_csv(&mut row, number.digits(), &member.outcome);
                row.truncate(row.len() - "\n".len());
                writeln!(row, ",{}", member.count)?;
            }
            Format::Json => {
                rows::push_json(&mut row, number.digits(), &member.outcome);
                row.truncate(row.len() - "}\n".len());
                writeln!(row, ",\"count\":{}}}", member.count)?;
            }
            _ => writeln!(row, "{}", text_row(member).trim_end())?,
        }
        bar.inc(1);
        Ok(sink.write_all(&row)?)
    })?;
    drop(bar);
    if format == Format::Text {
        writeln!(sink, "\n{}", family.conclude(threads, &members)?)?;
    }
    sink.finish()?;
    Ok(ExitCode::SUCCESS)
}

fn text_row(Member { count, outcome }: &Member) -> String {
    let [lifespan, period, population] = [outcome.lifespan, outcome.period, outcome.population]
        .map(|figure| figure.map_or_else(|| "-".to_owned(), |figure| figure.to_string()));
    let objects = (outcome.census.total() > 0).then(|| outcome.census.in_words());
    let objects = outcome.formation.map(str::to_owned).or(objects);
    let note = (!outcome.note.is_empty()).then(|| outcome.note.clone());
    let leaves = objects.into_iter().chain(note).collect::<Vec<_>>().join("; ");
    format!("{count:>7}  {:<10}  {lifespan:>8}  {period:>6}  {population:>10}  {leaves}", outcome.fate)
}
