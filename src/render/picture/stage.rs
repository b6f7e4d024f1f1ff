//! The cells of a picture: which are in view, how large they are, and their colours.

use super::camera::Camera;
use super::palette::{Age, BACKGROUND, Colour, LIVE, density_colour};
use super::surface::{Rectangle, Surface};
use super::{Framing, Style};
use crate::engine::{Universe, Window};
use crate::pattern::{Bounds, Topology};

/// The most pixels across a cell, unless a size is asked for.
pub(super) const LARGEST_CELL: u32 = 24;

/// The least pixels across a cell at which there are gaps between cells.
const GAPS_FROM: f64 = 4.0;

pub(super) struct Stage {
    pub window: Window,
    /// The pixels across a block when the whole window is in view.
    pub cell_size: u32,
    /// For each block, if colours go by age.
    ages: Option<Vec<Age>>,
    densities: Vec<f32>,
}

/// The blocks to leave empty on each side of something that is this many blocks long.
fn margin(blocks: usize) -> usize {
    2 + blocks / 40
}

impl Stage {
    /// A stage for `extent` within `most` pixels across and down, unless `least_width` is more.
    pub fn new(start: &Universe, extent: Bounds, style: &Style, most: (u32, u32), least_width: u32) -> Self {
        let asked = style.cell_size.map(|size| size.clamp(1, Style::MAX_SIDE / 8));
        let [columns, rows] = [most.0, most.1].map(|pixels| (pixels / asked.unwrap_or(1)).max(2) as usize);
        let mut window = Window::fitting(extent, columns, rows);
        if Self::has_margin(start, style) {
            let border = 2 * margin(window.columns.max(window.rows));
            window = widened(window, (window.columns + border).min(columns), (window.rows + border).min(rows));
        }
        let fitting = (columns / window.columns).min(rows / window.rows) as u32;
        let cell_size = asked.unwrap_or(fitting.clamp(1, LARGEST_CELL));
        let window = widened(window, least_width.div_ceil(cell_size) as usize, 0);
        Self { window, cell_size, ages: None, densities: window.blank() }
    }

    /// Whether more is shown than the extent. A board, and an area that was asked for, are shown exactly.
    pub fn has_margin(start: &Universe, style: &Style) -> bool {
        !matches!(style.framing, Framing::Area(_)) && start.rule().topology() == Topology::Plane
    }

    /// Colours by age from now on, unless a block is many cells.
    pub fn track_ages(&mut self) {
        self.ages = (self.window.zoom == 0).then(|| vec![Age::default(); self.densities.len()]);
    }

    pub fn tracks_ages(&self) -> bool {
        self.ages.is_some()
    }

    pub fn width(&self) -> u32 {
        self.window.columns as u32 * self.cell_size
    }

    pub fn height(&self) -> u32 {
        self.window.rows as u32 * self.cell_size
    }

    /// Takes in the cells as they are now, which makes each a step older.
    pub fn look(&mut self, universe: &Universe) {
        self.densities = universe.densities(self.window);
        for (age, &density) in self.ages.iter_mut().flatten().zip(&self.densities) {
            *age = age.next(density > 0.0);
        }
    }

    fn colours(&self, with_trails: bool) -> Vec<Colour> {
        let densities = self.densities.iter().copied();
        match &self.ages {
            Some(ages) => ages.iter().map(|age| age.colour(with_trails)).collect(),
            None if self.window.zoom == 0 => {
                densities.map(|density| if density > 0.0 { LIVE } else { BACKGROUND }).collect()
            }
            None => {
                let highest = densities.clone().fold(0.0, f32::max);
                densities.map(|density| density_colour(density, highest)).collect()
            }
        }
    }

    /// Draws the latest look, with the stage's top left corner at `corner`.
    pub fn draw(&self, surface: &mut impl Surface, corner: (u32, u32), camera: Camera, with_trails: bool) {
        let edges = |first: f64, blocks: usize, pixels: u32| -> Vec<u32> {
            let edge = |block: usize| ((block as f64 - first) * camera.scale).round().clamp(0.0, pixels.into()) as u32;
            (0..=blocks).map(edge).collect()
        };
        let across = edges(camera.left, self.window.columns, self.width());
        let down = edges(camera.top, self.window.rows, self.height());
        let gap = if camera.scale < GAPS_FROM { 0 } else { 1 + camera.scale as u32 / 20 };
        for (row, colours) in self.colours(with_trails).chunks(self.window.columns).enumerate() {
            let (top, height) = (corner.1 + down[row], down[row + 1] - down[row]);
            let mut column = 0;
            for run in colours.chunk_by(|&one, &next| one == next && (gap == 0 || one == BACKGROUND)) {
                let (left, width) = (corner.0 + across[column], across[column + run.len()] - across[column]);
                column += run.len();
                if run[0] != BACKGROUND && width > gap && height > gap {
                    surface.fill(Rectangle { left, top, width: width - gap, height: height - gap }, run[0]);
                }
            }
        }
    }
}

/// The window with the same centre that is at least this large.
fn widened(window: Window, columns: usize, rows: usize) -> Window {
    let (columns, rows) = (columns.max(window.columns), rows.max(window.rows));
    let left = window.left.saturating_sub((columns - window.columns) as i64 / 2);
    Window { left, top: window.top.saturating_sub((rows - window.rows) as i64 / 2), columns, rows, ..window }
}
