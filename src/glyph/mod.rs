//! Numbers, the fonts that draw them, and templates for families of numbers.

mod bound;
mod font;
mod font_file;
mod list;
mod number;
mod template;

pub use bound::{BoundError, parse_bound};
pub use font::Font;
pub use font_file::FontError;
pub use list::{ListError, NumberList, parse_numbers};
pub use number::{Number, NumberError};
pub use template::{Template, TemplateError};

/// A user's text as a message shows it: in quotes, on one line, and without its middle if it is long.
fn quoted(text: &str) -> String {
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

/// Whether `text` is one or more ASCII digits.
fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
