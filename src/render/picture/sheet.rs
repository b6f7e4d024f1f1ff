//! Still pictures: one generation, or a sheet with a panel for each of several.

use super::camera::Camera;
use super::caption::{CAPTION_HEIGHT, Caption};
use super::palette::{FOOTER, OLD_AGE, palette_bytes};
use super::plot::{PLOT_HEIGHT, Plot};
use super::stage::Stage;
use super::surface::{Raster, Rectangle, Surface};
use super::svg::Drawing;
use super::{Picture, PictureError, Span, Style, Survey};
use crate::engine::Universe;

const DEFAULT_SIZE: (u32, u32) = (1200, 1000);

/// The panels of a sheet whose step is not given, and the most of any.
const PANELS: u64 = 12;
const MOST_PANELS: u64 = 400;

/// The pixels between panels.
const GUTTER: u32 = 4;

/// A PNG of `span`, from a universe that has not passed its first generation.
pub fn png(start: &Universe, span: Span, style: &Style) -> Result<Picture, PictureError> {
    draw(start, span, style, |raster: Raster| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, raster.width, raster.height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette_bytes());
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&raster.pixels)?;
        writer.finish()?;
        Ok(bytes)
    })
}

/// An SVG of `span`, from a universe that has not passed its first generation.
pub fn svg(start: &Universe, span: Span, style: &Style) -> Result<Picture, PictureError> {
    draw(start, span, style, |drawing: Drawing| Ok(drawing.document().into_bytes()))
}

fn draw<S: Surface>(
    start: &Universe,
    span: Span,
    style: &Style,
    encode: impl FnOnce(S) -> Result<Vec<u8>, PictureError>,
) -> Result<Picture, PictureError> {
    let generations = span.frames(span.step_for(PANELS), MOST_PANELS)?;
    let panels = generations.len() as u32;
    let survey = Survey::new(start, &generations, style.framing)?;
    let caption = Caption::new("", span.last.max(span.first), survey.highest_population);
    let caption = style.caption.unwrap_or(panels > 1).then_some(caption);
    let plot = Plot::for_style(start, span, style)?;

    // The number of panels side by side is that at which the cells come out largest.
    let (most, extent) = (style.most_pixels(DEFAULT_SIZE), survey.extent());
    let room = |across: u32| (most.0 / across, most.1 / panels.div_ceil(across));
    let scale = |across: u32| {
        let (width, height) = room(across);
        (f64::from(width) / (extent.width() as f64 + 4.0)).min(f64::from(height) / (extent.height() as f64 + 4.0))
    };
    let across = (1..=panels).max_by(|&one, &other| scale(one).total_cmp(&scale(other))).unwrap_or(1);
    let widths =
        caption.iter().map(Caption::least_width).chain(plot.iter().map(|plot| plot.least_width().div_ceil(across)));
    let mut stage = Stage::new(start, extent, style, room(across), widths.max().unwrap_or(0));

    let panel_height = stage.height() + caption.as_ref().map_or(0, |_| CAPTION_HEIGHT);
    let (width, plot_top) = (across * (stage.width() + GUTTER) - GUTTER, panels.div_ceil(across) * panel_height);
    let mut surface = S::new(width, plot_top + plot.as_ref().map_or(0, |_| PLOT_HEIGHT));
    for left in (1..across).map(|column| column * (stage.width() + GUTTER) - GUTTER) {
        surface.fill(Rectangle { left, top: 0, width: GUTTER, height: plot_top }, FOOTER);
    }
    if style.by_age == Some(true) {
        stage.track_ages();
    }
    let history = if stage.tracks_ages() { OLD_AGE.into() } else { 0 };
    let (mut universe, mut unseen) = (start.clone(), start.generation());
    for (panel, &generation) in (0..).zip(&generations) {
        for earlier in unseen.max(generation.saturating_sub(history))..=generation {
            universe.advance_to(earlier)?;
            stage.look(&universe);
        }
        unseen = generation + 1;
        let (left, top) = (panel % across * (stage.width() + GUTTER), panel / across * panel_height);
        stage.draw(&mut surface, (left, top), Camera::wide(&stage), true);
        if let Some(caption) = &caption {
            let area = Rectangle { left, top: top + stage.height(), width: stage.width(), height: CAPTION_HEIGHT };
            caption.draw(&mut surface, area, generation, universe.population());
        }
    }
    if let Some(plot) = &plot {
        plot.draw(&mut surface, Rectangle { left: 0, top: plot_top, width, height: PLOT_HEIGHT }, u64::MAX);
    }
    Ok(Picture { bytes: encode(surface)?, window: stage.window, is_cropped: survey.is_cropped_by(stage.window) })
}
