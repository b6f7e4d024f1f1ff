//! The lines of a claims file, as keys with values.

use std::fmt::Display;

use crate::pattern::text::{quoted, tidy};

/// A fault in a claims file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct ClaimsError {
    /// Where it is, counting from 1.
    pub line: usize,
    /// What is wrong.
    pub reason: String,
}

/// `key: value`, with the lines that carry it on.
pub struct Field {
    pub line: usize,
    /// In lower case.
    pub key: String,
    pub value: String,
}

impl Field {
    pub fn error(&self, reason: impl Display) -> ClaimsError {
        ClaimsError { line: self.line, reason: format!("{}: {reason}", self.key) }
    }

    /// Reads the value, and puts any fault on this line.
    pub fn read<T, E: Display>(&self, read: impl FnOnce(&str) -> Result<T, E>) -> Result<T, ClaimsError> {
        read(&self.value).map_err(|reason| self.error(reason))
    }
}

/// The fields of a file. An indented line with no key of its own carries on the one before.
pub fn split(text: &str) -> Result<Vec<Field>, ClaimsError> {
    let mut fields: Vec<Field> = Vec::new();
    for (whole, line) in tidy(text).lines().zip(1..) {
        let content = whole.split_whitespace().collect::<Vec<_>>().join(" ");
        if content.contains(char::is_control) {
            return Err(ClaimsError { line, reason: format!("{} is not plain text", quoted(&content)) });
        }
        let is_key = |key: &str| !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-');
        match (content.split_once(':').filter(|(key, _)| is_key(key.trim_end())), fields.last_mut()) {
            _ if content.is_empty() || content.starts_with('#') => {}
            (Some((key, value)), _) => {
                fields.push(Field { line, key: key.trim_end().to_ascii_lowercase(), value: value.trim().to_owned() });
            }
            (None, Some(field)) if whole.starts_with(char::is_whitespace) => {
                field.value.extend([if field.value.is_empty() { "" } else { " " }, &content]);
            }
            (None, _) => {
                let reason = format!("{} is not \"key: value\"; indent it if it carries on a line", quoted(&content));
                return Err(ClaimsError { line, reason });
            }
        }
    }
    Ok(fields)
}
