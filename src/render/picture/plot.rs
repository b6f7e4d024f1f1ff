//! The plot of the population against the generation.

use super::caption::{PADDING, text_width, write};
use super::palette::{FOOTER, LABEL, LIVE, PLOT_AREA};
use super::surface::{Rectangle, Surface};
use super::{Span, Style};
use crate::engine::{RunError, Universe};

pub(super) const PLOT_HEIGHT: u32 = 96;

/// The pixels above and below the curve, where the labels stand.
const LABEL_HEIGHT: u32 = 22;

const CURVE_HEIGHT: u32 = PLOT_HEIGHT - 2 * LABEL_HEIGHT;

/// The longest span of which every generation is counted, and the samples taken of a longer one.
const LONGEST_EXACT: u64 = 10_000;
const SAMPLES: u64 = 801;

pub(super) struct Plot {
    /// Generations, which rise, with their populations.
    samples: Vec<(u64, u128)>,
    first: u64,
    last: u64,
    highest: u128,
}

impl Plot {
    /// The plot that `style` asks for, if any: of `span`, or of all that leads up to a single generation.
    pub fn for_style(start: &Universe, span: Span, style: &Style) -> Result<Option<Self>, RunError> {
        let first = if span.first < span.last { span.first } else { start.generation() };
        style.plot.then(|| Self::new(start, first, span.last.max(span.first))).transpose()
    }

    fn new(start: &Universe, first: u64, last: u64) -> Result<Self, RunError> {
        let (span, mut universe) = (Span { first, last, step: None }, start.clone());
        let step = if last.saturating_sub(first) <= LONGEST_EXACT { 1 } else { span.step_for(SAMPLES) };
        let sample = |generation| universe.advance_to(generation).map(|()| (generation, universe.population()));
        let samples: Vec<_> = span.generations(step).map(sample).collect::<Result<_, _>>()?;
        let highest = samples.iter().map(|&(_, population)| population).max().unwrap_or(0);
        Ok(Self { samples, first, last: last.max(first), highest })
    }

    /// The width that the labels need.
    pub fn least_width(&self) -> u32 {
        let [above, below] = [format!("POP 0-{}", self.highest), format!("{} GEN {}", self.first, self.last)];
        text_width(&above).max(text_width(&below)) + 3 * PADDING
    }

    /// The population at a generation, which may lie between two samples.
    fn population_at(&self, generation: f64) -> f64 {
        let next = self.samples.partition_point(|&(sampled, _)| sampled as f64 <= generation).max(1);
        let (before, low) = self.samples[next - 1];
        let Some(&(after, high)) = self.samples.get(next) else { return low as f64 };
        low as f64 + (high as f64 - low as f64) * (generation - before as f64) / (after - before) as f64
    }

    /// Draws the curve up to the generation `now`.
    pub fn draw(&self, surface: &mut impl Surface, area: Rectangle, now: u64) {
        surface.fill(area, FOOTER);
        let (left, width, floor) =
            (area.left + PADDING, area.width - 2 * PADDING, area.top + PLOT_HEIGHT - LABEL_HEIGHT);
        let last = format!("GEN {}", self.last);
        write(surface, &format!("POP 0-{}", self.highest), left, area.top + 6, LABEL);
        write(surface, &self.first.to_string(), left, floor + 7, LABEL);
        write(surface, &last, left + width - text_width(&last), floor + 7, LABEL);
        surface.fill(Rectangle { left, top: floor, width, height: 1 }, PLOT_AREA);

        let mut previous = None;
        for column in 0..width {
            let elapsed = (self.last - self.first) as f64 * (f64::from(column) / f64::from(width - 1));
            if elapsed > now.saturating_sub(self.first) as f64 {
                break;
            }
            let share = self.population_at(self.first as f64 + elapsed) / self.highest.max(1) as f64;
            let height = ((share * f64::from(CURVE_HEIGHT)).round() as u32).min(CURVE_HEIGHT);
            let before = previous.replace(height).unwrap_or(height);
            let (left, top) = (left + column, floor - height.max(before) - 1);
            surface.fill(Rectangle { left, top: floor - height, width: 1, height }, PLOT_AREA);
            surface.fill(Rectangle { left, top, width: 1, height: height.abs_diff(before) + 2 }, LIVE);
        }
    }
}
