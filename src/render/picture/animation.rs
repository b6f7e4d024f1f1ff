//! Animated GIF. A frame holds only the pixels that changed, and frames are compressed in parallel.

use std::borrow::Cow;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use rayon::prelude::*;

use super::camera::Camera;
use super::caption::{CAPTION_HEIGHT, Caption};
use super::palette::{UNCHANGED, palette_bytes};
use super::plot::{PLOT_HEIGHT, Plot};
use super::stage::Stage;
use super::surface::{Raster, Rectangle, Surface};
use super::{Picture, PictureError, Span, Style, Survey};
use crate::engine::Universe;

const DEFAULT_SIZE: (u32, u32) = (720, 480);

/// For how many hundredths of a second the first and the last frame are held.
const FIRST_DELAY: u16 = 120;
const LAST_DELAY: u16 = 200;

/// The pixels that wait to be compressed together.
const BATCH_PIXELS: usize = 8 << 20;

/// A looping animation of `span`, from a universe that has not passed its first generation.
pub fn gif(start: &Universe, span: Span, style: &Style) -> Result<Picture, PictureError> {
    let generations = span.animation_frames()?;
    let last = generations.len() - 1;
    let survey = Survey::new(start, &generations, style.framing)?;
    let caption = Caption::new(&style.title, generations[last], survey.highest_population);
    let caption = style.caption.unwrap_or(last > 0).then_some(caption);
    let plot = Plot::for_style(start, span, style)?;

    let footer_width = caption.iter().map(Caption::least_width).chain(plot.iter().map(Plot::least_width)).max();
    let most = style.most_pixels(DEFAULT_SIZE);
    // A stage that is narrower than this has no room for a close view of a number.
    let is_free = style.cell_size.is_none() && Stage::has_margin(start, style);
    let shape = if is_free { most.0 / 2 } else { 0 };
    let mut stage = Stage::new(start, survey.extent(), style, most, footer_width.unwrap_or(0).max(shape));
    if style.by_age.unwrap_or(last > 0) {
        stage.track_ages();
    }
    let cameras = match style.cell_size {
        None => Camera::following(&stage, &survey.extents),
        Some(_) => vec![Camera::wide(&stage); generations.len()],
    };
    let width = stage.width();
    let caption_area = Rectangle { left: 0, top: stage.height(), width, height: CAPTION_HEIGHT };
    let plot_top = stage.height() + caption.as_ref().map_or(0, |_| CAPTION_HEIGHT);
    let height = plot_top + plot.as_ref().map_or(0, |_| PLOT_HEIGHT);
    let speed = style.speed.unwrap_or((generations.len() as u32 / 8).clamp(5, 25)).clamp(1, 50);
    // Delays are whole hundredths of a second, so each makes up for the rounding of those before it.
    let delay = |index: usize| match index {
        _ if index == last => LAST_DELAY,
        0 => FIRST_DELAY,
        _ => ((index as u32 + 1) * 100 / speed - index as u32 * 100 / speed) as u16,
    };

    let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &palette_bytes())?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut universe = start.clone();
    // The last frame that was written, if any, and then those that wait.
    let (mut rasters, mut written) = (Vec::new(), 0);
    for (index, &generation) in generations.iter().enumerate() {
        universe.advance_to(generation)?;
        stage.look(&universe);
        let mut raster = Raster::new(width, height);
        stage.draw(&mut raster, (0, 0), cameras[index], index < last);
        if let Some(caption) = &caption {
            caption.draw(&mut raster, caption_area, generation, universe.population());
        }
        if let Some(plot) = &plot {
            plot.draw(&mut raster, Rectangle { left: 0, top: plot_top, width, height: PLOT_HEIGHT }, generation);
        }
        let is_full = rasters.len() * raster.pixels.len() >= BATCH_PIXELS;
        rasters.push(raster);
        if is_full || index == last {
            let oldest = index + 1 - rasters.len();
            let compress = |index: usize| {
                // When the camera moves, the changes are harder to compress than the whole.
                let previous = index.checked_sub(1).filter(|&previous| cameras[previous] == cameras[index]);
                frame(&rasters[index - oldest], previous.map(|previous| &rasters[previous - oldest]), delay(index))
            };
            for frame in (written..=index).into_par_iter().map(compress).collect::<Vec<_>>() {
                encoder.write_lzw_pre_encoded_frame(&frame)?;
            }
            written = index + 1;
            rasters.drain(..rasters.len() - 1);
        }
    }
    Ok(Picture { bytes: encoder.into_inner()?, window: stage.window, is_cropped: survey.is_cropped_by(stage.window) })
}

/// The compressed frame that turns `previous`, or else anything, into `raster`.
fn frame(raster: &Raster, previous: Option<&Raster>, delay: u16) -> Frame<'static> {
    let whole = Rectangle { left: 0, top: 0, width: raster.width, height: raster.height };
    let area = previous.map_or(whole, |previous| changed_area(raster, previous));
    let pixels = match previous {
        None => raster.pixels.clone(),
        Some(previous) => {
            let mut pixels = Vec::with_capacity(area.width as usize * area.height as usize);
            for y in area.top..area.top + area.height {
                let [now, before] = [raster, previous].map(|raster| &raster.row(y)[area.left as usize..]);
                let pairs = now[..area.width as usize].iter().zip(before);
                pixels.extend(pairs.map(|(&now, &before)| if now == before { UNCHANGED } else { now }));
            }
            pixels
        }
    };
    let mut frame = Frame {
        delay,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        left: area.left as u16,
        top: area.top as u16,
        width: area.width as u16,
        height: area.height as u16,
        buffer: Cow::Owned(pixels),
        ..Frame::default()
    };
    frame.make_lzw_pre_encoded();
    frame
}

/// The bounds of the pixels that differ, or one pixel if none does.
fn changed_area(raster: &Raster, previous: &Raster) -> Rectangle {
    let (mut left, mut right, mut rows) = (raster.width as usize, 0, None);
    for y in (0..raster.height).filter(|&y| raster.row(y) != previous.row(y)) {
        let (now, before) = (raster.row(y), previous.row(y));
        left = (0..left).find(|&x| now[x] != before[x]).unwrap_or(left);
        right = (right..now.len()).rfind(|&x| now[x] != before[x]).unwrap_or(right);
        rows = Some((rows.map_or(y, |(top, _)| top), y));
    }
    let Some((top, bottom)) = rows else { return Rectangle { left: 0, top: 0, width: 1, height: 1 } };
    Rectangle { left: left as u32, top, width: (right - left + 1) as u32, height: bottom - top + 1 }
}
