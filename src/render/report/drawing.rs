//! Small patterns as inline SVG, in the page's own colours.

use std::fmt::Write;

use askama::Template;

use super::Subject;
use crate::glyph::Number;
use crate::pattern::Pattern;

/// Each run of live cells is one stroke, which the style sheet cuts into cells with a dash pattern.
#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<svg class="cells" viewBox="0 -.5 {{ width }} {{ height }}" style="--columns:{{ width }};--rows:{{ height }}" aria-hidden="true"><path d="{{ path }}"/></svg>"#
)]
pub(super) struct Drawing {
    width: u64,
    height: u64,
    path: String,
}

impl Drawing {
    pub fn new(pattern: &Pattern) -> Self {
        let pattern = pattern.normalized();
        let (width, height) = pattern.bounds().map_or((1, 1), |bounds| (bounds.width(), bounds.height()));
        let mut path = String::new();
        for run in pattern.cells().chunk_by(|left, right| left.y == right.y && left.x + 1 == right.x) {
            let _ = write!(path, "M{} {}h{}", run[0].x, run[0].y, run.len());
        }
        Self { width, height, path }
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
