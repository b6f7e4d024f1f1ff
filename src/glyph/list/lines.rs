//! The lines of a list that hold anything, whichever way they end.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use super::ListError;
use crate::pattern::text::{Decoded, decoded};

/// Room for some millions of numbers pasted on one line.
pub(super) const MAX_LINE_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(super) struct Line {
    /// Counting from 1.
    pub number: u64,
    pub text: String,
}

pub(super) struct Lines<Source> {
    source: BufReader<Decoded<Source>>,
    bytes: Vec<u8>,
    count: u64,
    follows_carriage_return: bool,
    /// Lines that were looked at and put back.
    pub ahead: VecDeque<Line>,
    pub current: Line,
    /// How much of the current line has been used.
    pub used: usize,
    pub has_comments: bool,
}

impl<Source: Read> Lines<Source> {
    pub fn new(source: Source) -> Self {
        Self {
            source: BufReader::new(decoded(source)),
            bytes: Vec::new(),
            count: 0,
            follows_carriage_return: false,
            ahead: VecDeque::new(),
            current: Line::default(),
            used: 0,
            has_comments: false,
        }
    }

    /// Moves to the next line that is not blank, a comment or a spreadsheet's empty row; false at the end.
    pub fn advance(&mut self) -> Result<bool, ListError> {
        while self.advance_to_any()? {
            let content = self.current.text.trim_start_matches(|c| super::cells::is_separator(c) || c == '"');
            self.has_comments |= content.starts_with('#');
            if !content.is_empty() && !is_comment(content) {
                return Ok(true);
            }
        }
        self.current.text.clear();
        Ok(false)
    }

    fn advance_to_any(&mut self) -> Result<bool, ListError> {
        self.used = 0;
        if let Some(line) = self.ahead.pop_front() {
            self.current = line;
            return Ok(true);
        }
        let found = self.read_bytes()?;
        self.count += u64::from(found);
        self.current.number = self.count;
        self.current.text.clear();
        // Files that were joined bring their byte-order marks along.
        self.current.text.push_str(String::from_utf8_lossy(&self.bytes).trim_start_matches('\u{feff}'));
        Ok(found)
    }

    fn read_bytes(&mut self) -> Result<bool, ListError> {
        self.bytes.clear();
        loop {
            let buffer = self.source.fill_buf()?;
            if std::mem::take(&mut self.follows_carriage_return) && buffer.first() == Some(&b'\n') {
                self.source.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let (length, terminator) = (end.unwrap_or(buffer.len()), end.map(|end| buffer[end]));
            self.bytes.extend_from_slice(&buffer[..length]);
            self.source.consume(length + usize::from(end.is_some()));
            self.follows_carriage_return = terminator == Some(b'\r');
            match terminator {
                _ if self.bytes.len() > MAX_LINE_BYTES => return Err(ListError::LongLine(self.count + 1)),
                Some(0) => return Err(ListError::NotText(self.count + 1)),
                Some(_) => return Ok(true),
                None if length == 0 => return Ok(!self.bytes.is_empty()),
                None => {}
            }
        }
    }
}

/// Whether the text starts with `#`, and is not what a spreadsheet shows for a value that it has lost.
pub(super) fn is_comment(text: &str) -> bool {
    let errors = ["#N/A", "#NUM!", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NULL!"];
    text.starts_with('#') && !errors.iter().any(|error| text.starts_with(error))
}

/// Gives no more than one line a call, so that `current` is the line on which a CSV reader's latest record ended.
impl<Source: Read> Read for Lines<Source> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.used == self.current.text.len() {
            if !self.advance_to_any().map_err(io::Error::other)? {
                return Ok(0);
            }
            self.current.text.push('\n');
        }
        let length = (&self.current.text.as_bytes()[self.used..]).read(buffer)?;
        self.used += length;
        Ok(length)
    }
}
