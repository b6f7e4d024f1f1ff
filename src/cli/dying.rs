//! `digitlife dying`.

use std::process::ExitCode;

use digitlife::glyph::parse_bound;
use digitlife::sweep::range::Query;

use super::failure::bad_input;
use super::output::{BFILE, CSV, JSON, OutputOptions, TEXT};
use super::search::{Request, SearchOptions, Table};

/// List the numbers that die (OEIS A126803)
#[derive(clap::Args)]
#[command(
    override_usage = "digitlife dying [OPTIONS] [FROM] <TO>\n       digitlife dying [OPTIONS] --first <N>",
    after_help = "Examples:
  digitlife dying 100
  digitlife dying 1000 --count
  digitlife dying --first 111 -o b126803.txt"
)]
pub struct Arguments {
    /// Stop after this many dying numbers; the range may then be left out
    #[arg(long, value_name = "N", value_parser = parse_bound)]
    first: Option<u64>,

    /// Give only how many die, in all and below each power of ten
    #[arg(long, conflicts_with = "first")]
    count: bool,

    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    output: OutputOptions<{ TEXT | CSV | JSON | BFILE }>,
}

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let Arguments { first, count, search, output } = arguments;
    if first == Some(0) {
        return Err(bad_input("--first: '0' asks for nothing; give at least 1"));
    }
    let (query, table) = if count { (Query::DyingCount, Some(Table::Counts)) } else { (Query::Dying, None) };
    search.run(&Request { query, table, format: output.format()?, path: output.path(), first })
}
