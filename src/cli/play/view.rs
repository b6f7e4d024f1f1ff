//! Which part of the plane is on the screen. A character is two square pixels, one above the other.

use digitlife::engine::Window;
use digitlife::pattern::{Bounds, Cell};
use ratatui::layout::Size;

/// At this zoom a cell is two characters side by side: the smallest that the mouse can point at.
pub const DRAWING_ZOOM: i32 = -1;
const CLOSEST: i32 = -2;
const FURTHEST: i32 = 58;
/// The furthest that the middle of the screen goes from the origin.
const REACH: i64 = 1 << 61;

#[derive(Clone, Copy)]
pub struct View {
    pub centre: Cell,
    /// A pixel is 2^zoom cells wide.
    pub zoom: i32,
    /// In characters.
    pub size: Size,
}

impl View {
    /// The width of a cell in pixels, or 1 if it is smaller.
    pub fn magnification(self) -> usize {
        1 << (-self.zoom).max(0)
    }

    /// The blocks in view. Each is `magnification` pixels wide.
    pub fn window(self) -> Window {
        let zoom = self.zoom.max(0).unsigned_abs();
        let columns = usize::from(self.size.width).div_ceil(self.magnification()).max(1);
        let rows = (2 * usize::from(self.size.height)).div_ceil(self.magnification()).max(1);
        let (left, top) = ((self.centre.x >> zoom) - columns as i64 / 2, (self.centre.y >> zoom) - rows as i64 / 2);
        Window { left, top, columns, rows, zoom }
    }

    /// The first cell under a character.
    pub fn cell_at(self, column: u16, row: u16) -> Cell {
        let (window, magnification) = (self.window(), self.magnification() as i64);
        let first_cell = |block: i64| block.saturating_mul(1 << window.zoom).clamp(-REACH, REACH);
        Cell::new(
            first_cell(window.left + i64::from(column) / magnification),
            first_cell(window.top + 2 * i64::from(row) / magnification),
        )
    }

    /// Moves by eighths of the screen.
    pub fn pan(&mut self, right: i64, down: i64) {
        let window = self.window();
        let moved = |from: i64, eighths: i64, blocks: usize| {
            let distance = (eighths * blocks.div_ceil(8) as i64).saturating_mul(1 << window.zoom);
            from.saturating_add(distance).clamp(-REACH, REACH)
        };
        self.centre = Cell::new(moved(self.centre.x, right, window.columns), moved(self.centre.y, down, window.rows));
    }

    /// Changes the zoom, and keeps the same cell under the character at `column` and `row`.
    pub fn zoom_at(&mut self, zoom: i32, column: u16, row: u16) {
        let before = self.cell_at(column, row);
        self.set_zoom(zoom);
        let after = self.cell_at(column, row);
        let moved = |centre: i64, by: i64| (centre + by).clamp(-REACH, REACH);
        self.centre = Cell::new(moved(self.centre.x, before.x - after.x), moved(self.centre.y, before.y - after.y));
    }

    pub fn set_zoom(&mut self, zoom: i32) {
        self.zoom = zoom.clamp(CLOSEST, FURTHEST);
    }

    /// Shows all of `area`, as large as it goes but no closer than `closest`.
    pub fn fit(&mut self, area: Bounds, closest: i32) {
        let middle = |first: i64, length: u64| (first + (length / 2) as i64).clamp(-REACH, REACH);
        self.centre = Cell::new(middle(area.left, area.width()), middle(area.top, area.height()));
        let shows_all = |&zoom: &i32| {
            let shown = Self { zoom, ..*self }.window().bounds();
            shown.union(area) == shown
        };
        self.zoom = (closest..FURTHEST).find(shows_all).unwrap_or(FURTHEST);
    }
}
