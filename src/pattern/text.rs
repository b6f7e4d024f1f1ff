//! Users' text, for every reader of it: from bytes to a string, and into a message.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// Bytes that come out as valid UTF-8.
pub(crate) type Decoded<Source> = DecodeReaderBytes<Source, Vec<u8>>;

/// Decodes UTF-8, or UTF-16 with its byte-order mark. Any other byte is replaced, which is harmless in a comment.
pub(crate) fn decoded<Source: Read>(source: Source) -> Decoded<Source> {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(source)
}

/// All the text of a file in UTF-8, or in UTF-16 with its byte-order mark. More than `most_mebibytes` of it is an error
/// of the kind [`io::ErrorKind::FileTooLarge`].
pub fn read(source: impl Read, most_mebibytes: u64) -> io::Result<String> {
    let (mut source, mut bytes) = (decoded(source), Vec::new());
    let most = most_mebibytes.saturating_mul(1 << 20);
    // Reading by pieces keeps the buffer from doubling once more just before the limit.
    while (bytes.len() as u64) < most && source.by_ref().take(1 << 20).read_to_end(&mut bytes)? > 0 {}
    if source.read(&mut [0])? > 0 {
        let message = format!("larger than the limit of {most_mebibytes} MiB");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    String::from_utf8(bytes).map_err(io::Error::other)
}

/// The text with LF line ends, and without a byte-order mark or the end-of-file mark of DOS.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// A user's text as a message shows it: in quotes, on one line, and without its middle if it is long.
pub fn quoted(text: &str) -> String {
    const ENDS: usize = 24;
    let length = text.chars().count();
    let mut shown = String::from("'");
    for (index, character) in text.chars().enumerate() {
        if length > 2 * ENDS + 3 && (ENDS..length - ENDS).contains(&index) {
            shown += if index == ENDS { "..." } else { "" };
        } else if matches!(character, '\'' | '"' | '\\') {
            shown.push(character);
        } else {
            shown.extend(character.escape_debug());
        }
    }
    shown + "'"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_exact() {
        let spaces = |count| io::repeat(b' ').take(count);
        assert_eq!(read(spaces(2 << 20), 2).unwrap().len(), 2 << 20);
        assert_eq!(read(spaces((2 << 20) + 1), 2).unwrap_err().kind(), io::ErrorKind::FileTooLarge);
    }

    #[test]
    fn a_byte_of_another_encoding_is_replaced() {
        assert_eq!(read(&b"# \xc9ric\n8"[..], 1).unwrap(), "# \u{fffd}ric\n8");
    }

    #[test]
    fn a_quotation_is_one_short_line() {
        assert_eq!(quoted("a\n\x1b'b"), r"'a\n\u{1b}'b'");
        assert_eq!(quoted(&"\u{e9}".repeat(1000)), format!("'{0}...{0}'", "\u{e9}".repeat(24)));
    }
}
