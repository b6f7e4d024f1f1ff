//! `digitlife torus`.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use digitlife::engine::Board;
use digitlife::glyph::parse_bound;
use digitlife::pattern::{Matrix, Rule, Topology};

use super::failure::bad_input;
use super::options;

/// Count the steps until a wrapped board stops changing
///
/// Prints 0 if the board starts still, and -1 if it cycles. Opposite edges are joined, so on a board one cell wide or
/// high a cell is its own neighbour.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  digitlife torus '[[0,0,0],[0,1,1],[0,1,0]]'
  digitlife torus 0000 0001 0111 0010")]
pub struct Arguments {
    /// A matrix of 0s and 1s, as JSON, as lines or as one word a row; or a file that holds one [default: standard input]
    #[arg(value_name = "MATRIX|FILE")]
    matrix: Vec<OsString>,

    /// The rule, such as B36/S23 or HighLife
    #[arg(long, value_name = "RULE", default_value = "B3/S23")]
    rule: String,

    /// Give up, with status 1, if the board has not repeated itself after this many steps
    #[arg(long, visible_alias = "max-generations", value_name = "N", default_value = "10000000", value_parser = parse_bound)]
    max_steps: u64,
}

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let matrix = read_matrix(&arguments.matrix).map_err(bad_input)?;
    let rule = rule_on_torus(&arguments.rule, &matrix).map_err(bad_input)?;
    // On a torus it makes no difference where the cells lie.
    let board = Board::new(&matrix.pattern, rule, options::backend()?)?;
    // It takes one more step to see that nothing changes.
    let cycle = board.cycle(arguments.max_steps.saturating_add(1)).with_context(|| {
        format!("not known: no repeat was seen in {} steps; raise --max-steps", arguments.max_steps)
    })?;
    match cycle.period {
        1 => writeln!(io::stdout(), "{}", cycle.lifespan)?,
        _ => writeln!(io::stdout(), "-1")?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Words that read as a matrix are one, even if a file has that name.
fn read_matrix(words: &[OsString]) -> anyhow::Result<Matrix> {
    let text = words.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    anyhow::ensure!(!words.is_empty() || !io::stdin().is_terminal(), "give a matrix, such as 000 011 010, or a file");
    if words.is_empty() || text == "-" {
        return Matrix::read(io::stdin()).context("standard input");
    }
    let is_meant_as_matrix = text.trim_start().starts_with(['[', '0', '1']) || text.contains([',', '\n']);
    match (text.parse::<Matrix>(), words) {
        (Err(_), [path]) if Path::new(path).exists() || !is_meant_as_matrix => {
            let read = || anyhow::Ok(Matrix::read(File::open(path).context("not a matrix of 0s and 1s or a file")?)?);
            read().with_context(|| format!("{path:?}"))
        }
        (matrix, _) => matrix.context("the matrix"),
    }
}

fn rule_on_torus(text: &str, &Matrix { width, height, .. }: &Matrix) -> anyhow::Result<Rule> {
    let torus = Topology::Torus { width, height };
    let rule = Rule::parse_on(text, torus)?;
    anyhow::ensure!(
        rule.topology() == torus,
        "--rule {rule}: the matrix is the board, :T{width},{height}; omit the suffix"
    );
    Ok(rule)
}
