//! The command line: one file a command.

mod completions;
mod dying;
mod failure;
mod family;
mod fate;
mod hunt;
mod manual;
mod merge;
mod options;
mod output;
mod pattern_source;
mod play;
mod search;
mod show;
mod smallest;
mod sweep;
mod torus;
mod verify;

use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  digitlife fate 154299 1048 007
  digitlife sweep 1e4 -o fates.csv
  digitlife family '18{1}81'
  digitlife show 154299 --generation 539";

/// Draw a number in a 3x5 font, run it under Conway's Life, and establish its exact fate.
#[derive(clap::Parser)]
#[command(name = "digitlife", version, after_help = EXAMPLES)]
enum Command {
    Fate(fate::Arguments),
    Sweep(sweep::Arguments),
    Dying(dying::Arguments),
    Smallest(smallest::Arguments),
    Family(family::Arguments),
    Verify(verify::Arguments),
    Hunt(hunt::Arguments),
    Merge(merge::Arguments),
    Show(show::Arguments),
    Play(play::Arguments),
    Torus(torus::Arguments),
    Completions(completions::Arguments),
    Manual(manual::Arguments),
}

pub fn run() -> ExitCode {
    let result = options::parse().and_then(|command| match command {
        Command::Fate(arguments) => fate::run(arguments),
        Command::Sweep(arguments) => sweep::run(arguments),
        Command::Dying(arguments) => dying::run(arguments),
        Command::Smallest(arguments) => smallest::run(arguments),
        Command::Family(arguments) => family::run(arguments),
        Command::Verify(arguments) => verify::run(arguments),
        Command::Hunt(arguments) => hunt::run(arguments),
        Command::Merge(arguments) => merge::run(arguments),
        Command::Show(arguments) => show::run(arguments),
        Command::Play(arguments) => play::run(arguments),
        Command::Torus(arguments) => torus::run(arguments),
        Command::Completions(arguments) => completions::run(arguments),
        Command::Manual(arguments) => manual::run(arguments),
    });
    result.unwrap_or_else(|error| failure::report(&error))
}
