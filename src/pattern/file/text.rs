//! From bytes to the text that the parsers see.

use std::io::Read;

use flate2::read::MultiGzDecoder;

use super::{FileError, limits};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// All of a file as text, with gzip undone. Bytes that are not UTF-8 can stand only in comments, so they are replaced.
pub(in crate::pattern) fn read(mut reader: impl Read) -> Result<String, FileError> {
    let (mut start, mut bytes) = (Vec::new(), Vec::new());
    reader.by_ref().take(GZIP_MAGIC.len() as u64).read_to_end(&mut start)?;
    let whole = start.as_slice().chain(reader);
    let plain: Box<dyn Read> = if start == GZIP_MAGIC { Box::new(MultiGzDecoder::new(whole)) } else { Box::new(whole) };
    let mut plain = plain.take(limits::BYTES + 1);
    // Reading by pieces keeps the buffer from doubling once more just before the limit.
    while plain.by_ref().take(1 << 20).read_to_end(&mut bytes)? > 0 {
        if bytes.len() as u64 == limits::BYTES && plain.read(&mut [0])? > 0 {
            return Err(FileError::TooLong);
        }
    }
    if bytes.contains(&0) {
        return Err(FileError::NotAPattern("this is UTF-16, an archive or a binary file; save it as UTF-8 text"));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The text with LF line ends, and without a byte-order mark or the end-of-file mark of DOS.
pub(in crate::pattern) fn tidy(text: &str) -> std::borrow::Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// The lines that are not blank, trimmed.
pub(in crate::pattern) fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// Each line of `comment` after `mark`, so that none of it can be read as cells.
pub(super) fn comment_lines(mark: &str, comment: &str) -> String {
    comment.split(char::is_control).filter(|line| !line.is_empty()).flat_map(|line| [mark, line, "\n"]).collect()
}
