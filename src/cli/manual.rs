//! `digitlife manual`: one man page for all the commands, from their clap definitions.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::CommandFactory;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::output::Sink;

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Examples:
  digitlife manual > digitlife.1")]
pub struct Arguments {}

pub fn run(_arguments: Arguments) -> anyhow::Result<ExitCode> {
    let mut sink = Sink::stdout();
    sink.write_all(page()?.as_bytes())?;
    sink.finish()?;
    Ok(ExitCode::SUCCESS)
}

fn page() -> io::Result<String> {
    let mut definition = super::Command::command().disable_help_subcommand(true);
    definition.build();
    let man = Man::new(definition.clone());
    let mut page = rendered(|text| {
        man.render_title(text)?;
        man.render_name_section(text)?;
        man.render_synopsis_section(text)?;
        man.render_description_section(text)?;
        man.render_options_section(text)
    })?;
    page += &examples(&definition).replace(".SS", ".SH");
    for command in definition.get_subcommands().filter(|command| !command.is_hide_set()) {
        let man = Man::new(command.clone());
        let sections = rendered(|text| {
            man.render_synopsis_section(text)?;
            man.render_description_section(text)?;
            man.render_options_section(text)
        })?;
        page += &format!(".SH \"DIGITLIFE {}\"\n", command.get_name().to_uppercase());
        page +=
            &sections.replace(".SH SYNOPSIS\n", "").replace(".SH DESCRIPTION\n", ".PP\n").replace("\n.SH ", "\n.SS ");
        page += &examples(command);
    }
    Ok(page + &closing_sections())
}

fn rendered(render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<String> {
    let mut text = Vec::new();
    render(&mut text)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// The end of a command's help, with its lines kept as they are, since each example is one.
fn examples(command: &clap::Command) -> String {
    let Some(help) = command.get_after_long_help().or(command.get_after_help()) else { return String::new() };
    let mut roff = Roff::new();
    roff.control("PP", []);
    for line in help.to_string().lines() {
        if line == "Examples:" {
            roff.control("SS", ["EXAMPLES"]);
        } else if line.starts_with(' ') {
            roff.control("nf", []).text([roman(line)]).control("fi", []);
        } else {
            roff.text([roman(line)]);
        }
    }
    roff.render()
}

fn closing_sections() -> String {
    let statuses = [
        ("0", "Done."),
        ("1", "A check failed, or the run could not finish."),
        ("2", "Bad input."),
        ("130", "Stopped by Ctrl-C."),
    ];
    let variables = [("DIGITLIFE_BACKEND", "Forces an instruction set, which changes only the speed.")];
    let mut roff = Roff::new();
    for (heading, entries) in [("EXIT STATUS", statuses.as_slice()), ("ENVIRONMENT", &variables)] {
        roff.control("SH", [heading]);
        for &(term, meaning) in entries {
            roff.control("TP", []).text([bold(term)]).text([roman(meaning)]);
        }
    }
    roff.render()
}
