//! Errors as users see them: one line, and an exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

/// A fault in what the user gave us, which exits with status 2. Every other error exits with 1.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadInput(String);

/// Marks an error or a message as bad input: `.map_err(bad_input)?`.
pub fn bad_input(cause: impl Display) -> anyhow::Error {
    BadInput(format!("{cause:#}")).into()
}

/// Prints the error and gives the exit status. A closed pipe is a quiet success.
pub fn report(error: &anyhow::Error) -> ExitCode {
    let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if io_errors.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    // With standard error gone too, the status is all that is left to tell.
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::from(if error.is::<BadInput>() { 2 } else { 1 })
}
