//! `digitlife completions`.

use std::io::Write;
use std::process::ExitCode;

use clap::CommandFactory;

use super::output::Sink;

/// Print a script that completes digitlife's commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  digitlife completions bash > digitlife.bash
  digitlife completions zsh > _digitlife
  digitlife completions fish > digitlife.fish")]
pub struct Arguments {
    /// The shell
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut super::Command::command(), "digitlife", &mut script);
    let mut sink = Sink::stdout();
    sink.write_all(&script)?;
    sink.finish()?;
    Ok(ExitCode::SUCCESS)
}
