//! `digitlife smallest`.

use std::process::ExitCode;

use digitlife::sweep::range::Query;

use super::output::{CSV, HTML, JSON, OutputOptions, TEXT};
use super::search::{Request, SearchOptions, Table};

/// Find the smallest number that leaves each object alone
///
/// The table has every object and formation that turns up alone, and the first number that grows, with the numbers of
/// Dean Hickerson's 2007 table beside them. The same pass counts the dying numbers.
#[derive(clap::Args)]
#[command(
    override_usage = "digitlife smallest [OPTIONS] [FROM] <TO>",
    after_help = "Examples:
  digitlife smallest 1000
  digitlife smallest 1000 -o table.csv --keep first.part
  digitlife smallest 2000 -o table.html --extend first.part"
)]
pub struct Arguments {
    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    output: OutputOptions<{ TEXT | CSV | JSON | HTML }>,
}

pub fn run(Arguments { search, output }: Arguments) -> anyhow::Result<ExitCode> {
    let (format, path) = (output.format()?, output.path());
    search.run(&Request { query: Query::Smallest, table: Some(Table::Smallest), format, path, first: None })
}
