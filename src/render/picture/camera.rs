//! The camera of an animation. It starts close up, holds still, and draws back when the action outgrows the view.

use super::stage::{LARGEST_CELL, Stage};
use crate::pattern::Bounds;

/// The frames that it takes to draw back.
const MOVE_FRAMES: usize = 9;

/// The part of a stage that is in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Camera {
    /// In blocks from the stage's left edge.
    pub left: f64,
    /// In blocks from the stage's top edge.
    pub top: f64,
    /// The pixels across a block.
    pub scale: f64,
}

impl Camera {
    /// The view of the whole stage.
    pub fn wide(stage: &Stage) -> Self {
        Self { left: 0.0, top: 0.0, scale: stage.cell_size.into() }
    }

    /// For each of `extents`, which grow, a view that holds it.
    pub fn following(stage: &Stage, extents: &[Bounds]) -> Vec<Self> {
        // Each shot is chosen for what lies a move ahead, so the move is over by the time that it is needed.
        let ahead = |frame: usize| extents[(frame + MOVE_FRAMES).min(extents.len() - 1)];
        let choices = cell_sizes(stage, ahead(0));
        let closest = |frame| choices.iter().copied().rfind(|&size| size <= largest_size(stage, ahead(frame)));
        let sizes: Vec<u32> = (0..extents.len()).map(|frame| closest(frame).unwrap_or(stage.cell_size)).collect();
        let mut shots = Vec::new();
        for run in sizes.chunk_by(|one, next| one == next) {
            let end = shots.len() + run.len();
            shots.resize(end, Self::centred(stage, ahead(end - 1), run[0]));
        }
        // The first frame is held, and stands for the whole in a preview, so it is centred on its own cells.
        shots[0] = Self::centred(stage, extents[0], sizes[0]);
        (0..shots.len()).map(|frame| Self::blend(|back| shots[frame.saturating_sub(back)])).collect()
    }

    fn centred(stage: &Stage, extent: Bounds, cell_size: u32) -> Self {
        if cell_size == stage.cell_size {
            return Self::wide(stage);
        }
        let scale = f64::from(cell_size);
        let edge = |first: i64, length: u64, blocks: usize, pixels: u32| {
            let in_view = f64::from(pixels) / scale;
            let edge = (first as f64 + (length as f64 - in_view) / 2.0).clamp(0.0, blocks as f64 - in_view);
            (edge * scale).floor() / scale
        };
        let window = stage.window;
        Self {
            left: edge(extent.left - window.left, extent.width(), window.columns, stage.width()),
            top: edge(extent.top - window.top, extent.height(), window.rows, stage.height()),
            scale,
        }
    }

    /// The mean of the views of the last few shots, weighted so that a move starts and ends gently.
    fn blend(shot: impl Fn(usize) -> Self) -> Self {
        if shot(0) == shot(MOVE_FRAMES) {
            return shot(0);
        }
        let weight = |back: usize| ((back + 1) * (MOVE_FRAMES + 1 - back)) as f64;
        let total: f64 = (0..=MOVE_FRAMES).map(weight).sum();
        let mean = |part: fn(Self) -> f64| (0..=MOVE_FRAMES).map(|back| part(shot(back)) * weight(back) / total).sum();
        let block_width: f64 = mean(|shot| shot.scale.recip());
        Self { left: mean(|shot| shot.left), top: mean(|shot| shot.top), scale: block_width.recip() }
    }
}

/// The cell sizes to choose from, which rise: the stage's own, its doublings, and the largest that holds `opening`.
/// Each is half as large again as the one before, at least, so that every move is worth making.
fn cell_sizes(stage: &Stage, opening: Bounds) -> Vec<u32> {
    let closest = largest_size(stage, opening).min(LARGEST_CELL);
    let mut sizes = vec![stage.cell_size];
    while let Some(&size) = sizes.last().filter(|&&size| stage.window.zoom == 0 && size * 3 <= closest * 2) {
        sizes.push(closest.min(size * 2));
    }
    sizes
}

/// The largest cell size at which `extent` is in view, with a cell to spare on each side.
fn largest_size(stage: &Stage, extent: Bounds) -> u32 {
    let size = |pixels: u32, cells: u64| (u64::from(pixels) / cells.saturating_add(2)) as u32;
    size(stage.width(), extent.width()).min(size(stage.height(), extent.height()))
}
