//! Numbers, the fonts that draw them, and templates for families of numbers.

mod bound;
mod font;
mod font_file;
mod list;
mod number;
mod template;

pub use bound::{BoundError, parse_bound, split_range};
pub use font::Font;
pub use font_file::FontError;
pub use list::{ListError, NumberList, parse_numbers};
pub use number::{Number, NumberError};
pub use template::{Template, TemplateError};

use crate::pattern::text::quoted;

/// Whether `text` is one or more ASCII digits.
fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
