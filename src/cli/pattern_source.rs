//! `--pattern`: a file, a built-in name, an apgcode or RLE.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use digitlife::fate::Object;
use digitlife::pattern::{Pattern, PatternFile, Rule};

use super::failure::bad_input;

/// The help of `--pattern`.
pub const HELP: &str = "A pattern instead of a number: a file (RLE, plaintext, Life 1.05 or 1.06, macrocell; - is \
                        standard input), a name such as acorn, an apgcode, or RLE itself";

/// The value of `--pattern`, which clap takes as it is. It displays as it was typed.
#[derive(Clone, Debug)]
pub struct PatternSource(PathBuf);

impl From<OsString> for PatternSource {
    fn from(value: OsString) -> Self {
        Self(value.into())
    }
}

impl fmt::Display for PatternSource {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0.to_string_lossy().replace(char::is_control, " "))
    }
}

impl PatternSource {
    /// The file that it names, if it names one.
    pub fn as_path(&self) -> &Path {
        &self.0
    }

    /// The pattern, placed on its board if it has one. `rule` is `--rule`, which overrides a file's own. A file comes
    /// before a built-in pattern of the same name. Every error is bad input.
    pub fn load(&self, rule: Option<Rule>) -> anyhow::Result<PatternFile> {
        let text = self.0.to_string_lossy();
        let in_source = |error: &dyn fmt::Display| bad_input(format!("{self}: {error}"));
        if text == "-" {
            return PatternFile::read(io::stdin(), rule).map_err(|error| bad_input(format!("standard input: {error}")));
        }
        let unreadable = match File::open(&self.0) {
            Ok(_) if self.0.is_dir() => io::ErrorKind::IsADirectory.into(),
            Ok(file) => return PatternFile::read(file, rule).map_err(|error| in_source(&error)),
            Err(error) => error,
        };
        let named_object = || text.parse::<Object>().ok().filter(|_| !text.contains(['.', '$', '!']))?.pattern();
        let by_name = || Pattern::built_in(&text).or_else(named_object);
        if let Some(pattern) = (!Pattern::looks_like_apgcode(&text)).then(by_name).flatten() {
            PatternFile::centred(&pattern, rule).map_err(|error| in_source(&error))
        } else if Pattern::looks_like_apgcode(&text) && !text.contains('.') || text.contains(['$', '!']) {
            PatternFile::parse(&text, rule).map_err(|error| bad_input(format!("--pattern: {error}")))
        } else if unreadable.kind() == io::ErrorKind::NotFound {
            let names = Pattern::built_in_names().collect::<Vec<_>>().join(", ");
            Err(in_source(&format!(
                "no such file, and not an apgcode, an object's name or a built-in pattern ({names})"
            )))
        } else {
            Err(in_source(&unreadable))
        }
    }
}
