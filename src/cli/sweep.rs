//! `digitlife sweep`.

use std::process::ExitCode;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use digitlife::fate::{Fate, Object};
use digitlife::glyph::parse_bound;
use digitlife::sweep::range::{Filter, Measure, Query};

use super::failure::bad_input;
use super::output::{BFILE, CSV, Format, HTML, JSON, OutputOptions, TEXT};
use super::search::{Request, SearchOptions, Table, layout};

/// Establish the fate of every number in a range
///
/// As text or html the result is a summary; as csv or json it is a row for each number. With a filter it is the rows
/// that meet every condition.
#[derive(clap::Args)]
#[command(
    override_usage = "digitlife sweep [OPTIONS] [FROM] <TO>",
    after_help = "Examples:
  digitlife sweep 1000
  digitlife sweep 100 200 -o fates.csv
  digitlife sweep 1000 --contains pulsar
  digitlife sweep 1000 --fate dies --records lifespan
  digitlife sweep 1000 -o report.html"
)]
pub struct Arguments {
    /// Give the summary, whatever the format
    #[arg(long, conflicts_with_all = ["fate", "contains", "min_lifespan", "records"])]
    summary: bool,

    /// Keep the rows with this fate, or with any of several separated by commas
    #[arg(long, value_parser = one_of(Fate::ALL, Fate::name), value_delimiter = ',', ignore_case = true)]
    #[arg(help_heading = "Filters")]
    fate: Vec<Fate>,

    /// Keep the rows with this object, by name or apgcode; repeat it to ask for several together
    #[arg(long, value_name = "OBJECT", help_heading = "Filters")]
    contains: Vec<String>,

    /// Keep the rows with at least this lifespan
    #[arg(long, value_name = "N", value_parser = parse_bound, help_heading = "Filters")]
    min_lifespan: Option<u64>,

    /// Keep the rows that beat all earlier rows in this column
    #[arg(long, value_name = "COLUMN", value_parser = one_of(Measure::ALL, Measure::name), ignore_case = true)]
    #[arg(help_heading = "Filters")]
    records: Option<Measure>,

    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    output: OutputOptions<{ TEXT | CSV | JSON | BFILE | HTML }>,
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    values: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |text: String| values.into_iter().find(|&value| name(value).eq_ignore_ascii_case(&text));
    PossibleValuesParser::new(values.map(name)).try_map(move |text| find(text).ok_or("not a known value"))
}

impl Arguments {
    /// The filter in one form however it was written, since parts and checkpoints compare it.
    fn filter(&self) -> anyhow::Result<Filter> {
        let rule = self.search.settings()?.rule;
        let code = |name: &String| Object::find(name, rule).map(|object| object.code().to_owned());
        let mut contains =
            self.contains.iter().map(code).collect::<Result<Vec<_>, _>>().context("--contains").map_err(bad_input)?;
        contains.sort();
        contains.dedup();
        let fates = Fate::ALL.into_iter().filter(|fate| self.fate.contains(fate)).collect();
        Ok(Filter { fates, contains, min_lifespan: self.min_lifespan, records: self.records })
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let (format, filter) = (arguments.output.format()?, arguments.filter()?);
    let is_summary = arguments.summary || filter == Filter::default() && matches!(format, Format::Text | Format::Html);
    let (query, table) =
        if is_summary { (Query::Summary, Some(Table::Summary)) } else { (Query::Rows(filter, layout(format)), None) };
    arguments.search.run(&Request { query, table, format, path: arguments.output.path(), first: None })
}
