//! The envelope of parts and checkpoints: a title with a version, any rows, a line of JSON, and a checksum.
//!
//! ```text
//! digitlife part 1
//! 8,9
//! = {"setup":...}
//! = crc32 5d1c03a2
//! ```
//!
//! The state and the checksum come last, so the file can be written in one pass and a cut one is never taken for whole.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Crc;
use serde::Serialize;
use serde::de::DeserializeOwned;

const VERSION: &str = "1";

/// What starts the lines after the rows.
pub(super) const MARK: &str = "= ";

/// A part or checkpoint that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{} {fault}", path.display())]
pub struct StoredError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub fault: StoredFault,
}

/// What is wrong with a part or checkpoint.
#[derive(Debug, thiserror::Error)]
pub enum StoredFault {
    /// The file cannot be opened or read.
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    /// The file is not of this kind.
    #[error("is not a digitlife {0}")]
    Foreign(&'static str),
    /// The file is of this other version.
    #[error("has format version {0:?}, and this program reads version {VERSION}")]
    Version(String),
    /// The file ends early.
    #[error("is unfinished or cut short")]
    Cut,
    /// The file is not as it was written.
    #[error("is damaged")]
    Damaged,
}

/// A writer that keeps the length and checksum of all that went through it.
pub struct Checked<W: ?Sized> {
    pub(super) length: u64,
    pub(super) crc: Crc,
    pub(super) inner: W,
}

impl<W: Write> Checked<W> {
    /// Starts counting at nothing.
    pub fn new(inner: W) -> Self {
        Self { inner, length: 0, crc: Crc::new() }
    }

    /// The writer itself.
    pub fn into_inner(self) -> W {
        self.inner
    }
}

impl<W: Write + ?Sized> Checked<W> {
    pub(super) fn write_title(&mut self, kind: &str) -> io::Result<()> {
        writeln!(self, "digitlife {kind} {VERSION}")
    }

    pub(super) fn seal(&mut self, state: &impl Serialize) -> io::Result<()> {
        self.write_all(format!("{MARK}{}\n", serde_json::to_string(state)?).as_bytes())?;
        self.write_all(format!("{}\n", checksum_line(&self.crc)).as_bytes())
    }
}

impl<W: Write + ?Sized> Write for Checked<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.inner.write(bytes)?;
        self.crc.update(&bytes[..written]);
        self.length += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

fn checksum_line(crc: &Crc) -> String {
    format!("{MARK}crc32 {:08x}", crc.sum())
}

/// Replaces `line` with the next line, ended by LF whatever ended it in the file. False at the end of the file.
pub(super) fn read_line(reader: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    let found = reader.read_until(b'\n', line)? > 0;
    line.truncate(line.trim_ascii_end().len());
    line.push(b'\n');
    Ok(found)
}

/// A whole file of this kind that has no rows.
pub(crate) fn text(kind: &str, state: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut text = Checked::new(Vec::new());
    text.write_title(kind)?;
    text.seal(state)?;
    Ok(text.inner)
}

/// Checks a whole file of this kind, and gives its state.
pub(crate) fn read<State: DeserializeOwned>(path: &Path, kind: &'static str) -> Result<State, StoredError> {
    let result = File::open(path).map_err(StoredFault::from).and_then(|file| parse(BufReader::new(file), kind));
    result.map_err(|fault| StoredError { path: path.to_owned(), fault })
}

fn parse<State: DeserializeOwned>(mut reader: impl BufRead, kind: &'static str) -> Result<State, StoredFault> {
    let (mut line, mut crc) = (Vec::new(), Crc::new());
    if !read_line(&mut reader.by_ref().take(64), &mut line)? {
        return Err(StoredFault::Cut);
    }
    let title = String::from_utf8_lossy(&line);
    let title = title.trim_start_matches('\u{feff}');
    let version = title.strip_prefix(&format!("digitlife {kind} ")).ok_or(StoredFault::Foreign(kind))?.trim();
    if version != VERSION {
        return Err(StoredFault::Version(version.to_owned()));
    }
    crc.update(title.as_bytes());

    while !line.starts_with(MARK.as_bytes()) {
        if !read_line(&mut reader, &mut line)? {
            return Err(StoredFault::Cut);
        }
        crc.update(&line);
    }
    let mut rest = Vec::new();
    match reader.read_to_end(&mut rest)? {
        0 => Err(StoredFault::Cut),
        _ if rest.trim_ascii() != checksum_line(&crc).as_bytes() => Err(StoredFault::Damaged),
        _ => serde_json::from_slice(&line[MARK.len()..]).map_err(|_| StoredFault::Damaged),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Vec<u8> {
        let mut file = Checked::new(Vec::new());
        file.write_title("part").unwrap();
        file.write_all(b"8,9\n10,4\n").unwrap();
        file.seal(&[1, 2]).unwrap();
        file.inner
    }

    #[test]
    fn every_cut_and_every_changed_byte_is_noticed() {
        let whole = sample();
        assert_eq!(parse::<Vec<u8>>(&whole[..], "part").unwrap(), [1, 2]);
        for place in 0..whole.len() - 1 {
            assert!(parse::<Vec<u8>>(&whole[..place], "part").is_err(), "cut at {place}");
            let mut changed = whole.clone();
            changed[place] ^= 1;
            assert!(parse::<Vec<u8>>(&changed[..], "part").is_err(), "changed at {place}");
        }
    }

    #[test]
    fn line_ends_and_a_byte_order_mark_change_nothing() {
        let saved = format!("\u{feff}{}\r\n", String::from_utf8(sample()).unwrap().replace('\n', "\r\n"));
        assert_eq!(parse::<Vec<u8>>(saved.as_bytes(), "part").unwrap(), [1, 2]);
    }
}
