//! Objects and numbers as they stand on the page.

use askama::Template;

use super::Subject;
use crate::glyph::Number;
use crate::pattern::Pattern;
use crate::render::picture::inline_svg;

/// A picture with its width in cells, so that the style sheet can give all cells one size.
#[derive(Template)]
#[template(ext = "html", source = r#"<div class="cells" style="--columns:{{ columns }}">{{ svg|safe }}</div>"#)]
pub(super) struct Drawing {
    columns: u64,
    svg: String,
}

impl Drawing {
    pub fn new(pattern: &Pattern) -> Self {
        Self { columns: pattern.bounds().map_or(1, |bounds| bounds.width()), svg: inline_svg(pattern) }
    }
}

/// A number, which shows as a button that copies its pattern.
#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<button class="number" title="Copy as RLE" data-rle="{{ rle }}">{{ number }}</button>"#
)]
pub(super) struct Specimen {
    pub number: Number,
    pub drawing: Drawing,
    rle: String,
}

impl Specimen {
    pub fn new(subject: &Subject, number: Number) -> Self {
        let pattern = subject.font.draw(&number);
        let placed = subject.rule.topology().centre(&pattern);
        let rle = placed.as_ref().unwrap_or(&pattern).to_rle(subject.rule, number.as_str());
        Self { number, drawing: Drawing::new(&pattern), rle }
    }
}
