//! Saving the pattern, never over a file unless that was agreed.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use digitlife::engine::Universe;
use digitlife::pattern::Format;

use crate::cli::output::Sink;

/// The file that a typed name means: `~/` is the home folder, and `.rle` is added to a name without an extension.
pub fn path_for(name: &str) -> anyhow::Result<PathBuf> {
    anyhow::ensure!(!name.is_empty() && !name.ends_with(std::path::is_separator), "type the name of a file");
    let in_home = name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    let path = in_home.unwrap_or_else(|| name.into());
    Ok(if path.extension().is_some() { path } else { path.with_extension("rle") })
}

/// The text for `path`: RLE, unless its extension asks for another format.
pub fn text_for(path: &Path, universe: &Universe, comment: &str) -> anyhow::Result<String> {
    match path.extension().and_then(|extension| Format::from_extension(extension.to_str()?)).unwrap_or(Format::Rle) {
        Format::Macrocell => Ok(universe.to_macrocell()?.to_text(universe.rule(), comment)),
        format => {
            let text = universe.to_pattern().and_then(|pattern| format.write(&pattern, universe.rule(), comment));
            text.context("save it as .mc")
        }
    }
}

/// Writes a new file. If the name is taken, nothing is written and the answer is false.
pub fn create(path: &Path, text: &str) -> anyhow::Result<bool> {
    let written = match File::create_new(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Ok(false),
        Err(error) => Err(error),
        Ok(mut file) => file.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path))),
    };
    written.map(|()| true).with_context(|| format!("cannot write {path:?}"))
}

pub fn replace(path: &Path, text: &str) -> anyhow::Result<()> {
    let mut sink = Sink::create(path)?;
    sink.write_all(text.as_bytes())?;
    sink.finish()
}
