//! `digitlife merge`.

use std::path::PathBuf;
use std::process::ExitCode;

use digitlife::sweep::range::{Layout, Parts, Query};

use super::failure::bad_input;
use super::output::{BFILE, CSV, Format, HTML, JSON, OutputOptions, TEXT};
use super::search::{Request, Table, layout};

/// Join the parts of a search, from --shard runs or adjoining ranges
///
/// The result is exactly that of one search of the whole range, or another part if -o ends in .part. Gaps, overlaps and
/// mixed settings are refused.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  digitlife smallest 1000 --shard 1/2 -o 1.part
  digitlife smallest 1000 --shard 2/2 -o 2.part
  digitlife merge 1.part 2.part -o table.csv
  digitlife merge 1.part 2.part --count")]
pub struct Arguments {
    /// The parts, in any order
    #[arg(value_name = "PART", required = true)]
    parts: Vec<PathBuf>,

    /// Give the counts of dying numbers, from parts of `dying`, `smallest` or a summary
    #[arg(long)]
    count: bool,

    /// Give the table of smallest numbers, from parts of a summary
    #[arg(long, conflicts_with = "count")]
    smallest: bool,

    #[command(flatten)]
    output: OutputOptions<{ TEXT | CSV | JSON | BFILE | HTML }>,
}

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let mut format = arguments.output.format()?;
    let parts = Parts::open(&arguments.parts).map_err(bad_input)?;
    let query = parts.setup().query.clone();
    let lacks = |what: &str| Err(bad_input(format!("parts of `{query}` do not hold {what}")));
    let table = match &query {
        Query::Rows(..) if arguments.count => return lacks("the counts of dying numbers"),
        _ if arguments.count => Some(Table::Counts),
        Query::Summary if !arguments.smallest => Some(Table::Summary),
        Query::Summary | Query::Smallest => Some(Table::Smallest),
        _ if arguments.smallest => return lacks("the table of smallest numbers"),
        Query::DyingCount => Some(Table::Counts),
        Query::Dying => None,
        // Rows stay as they were written, unless only their numbers are wanted.
        Query::Rows(_, stored) => {
            format = match (format, stored) {
                (Format::Text, Layout::Csv) => Format::Csv,
                (Format::Text, Layout::Json) => Format::Json,
                (Format::Text, Layout::Numbers) | (Format::Bfile, _) => Format::Bfile,
                _ if layout(format) == *stored => format,
                _ => return lacks(&format!("{} rows", layout(format).format())),
            };
            None
        }
    };
    Request { query, table, format, path: arguments.output.path(), first: None }.merge(&parts)
}
