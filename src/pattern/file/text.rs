//! The text of a pattern file, and its lines.

use std::io::{ErrorKind, Read};

use flate2::read::MultiGzDecoder;

use super::{FileError, limits};
use crate::pattern::text;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// All of a file as text, with gzip undone.
pub(in crate::pattern) fn read(mut reader: impl Read) -> Result<String, FileError> {
    let mut start = Vec::new();
    reader.by_ref().take(GZIP_MAGIC.len() as u64).read_to_end(&mut start)?;
    let whole = start.as_slice().chain(reader);
    let plain: Box<dyn Read> = if start == GZIP_MAGIC { Box::new(MultiGzDecoder::new(whole)) } else { Box::new(whole) };
    match text::read(plain, limits::BYTES >> 20) {
        Err(error) if error.kind() == ErrorKind::FileTooLarge => Err(FileError::TooLong),
        Ok(text) if text.contains('\0') => {
            Err(FileError::NotAPattern("it has a zero byte, as an archive or a picture does"))
        }
        text => Ok(text?),
    }
}

/// The lines that are not blank, trimmed.
pub(in crate::pattern) fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// Each line of `comment` after `mark`, so that none of it can be read as cells.
pub(super) fn comment_lines(mark: &str, comment: &str) -> String {
    comment.split(char::is_control).filter(|line| !line.is_empty()).flat_map(|line| [mark, line, "\n"]).collect()
}
