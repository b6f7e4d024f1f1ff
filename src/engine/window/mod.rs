//! Life on a small pattern, in one window that follows the activity.
//!
//! A cell can differ from two generations before only if a cell within two of it did so two generations earlier.
//! Everything away from such changes, still lifes and blinkers alike, rests in a [`Field`] at an even generation. The
//! window covers the changes, and needs nothing from outside while none is on its rim. So it runs for dozens of
//! generations with no halo to exchange, in registers if it is small: that is one *stage*. Then it is written back, and
//! placed anew over what is changing now.
//!
//! The last few stages are kept, so that they can be replayed.

mod area;
mod changes;
mod field;
mod folded;
mod runner;
mod slots;
mod stride;
mod woven;

pub use area::Area;
pub use changes::{Outline, Tip};
pub use field::{DIAGONALS, Field};
pub use runner::longest_stage;
pub use slots::{EDGE, Shape, Slot};
pub use stride::step_twice;

use self::changes::Changes;
use self::runner::Runner;
use self::slots::RIM;
use super::vector::{Vector, outlined};

/// How many stages can be replayed.
const HISTORY: usize = 8;

/// A run of generations with the window in one place.
pub struct Stage<V> {
    pub start: i32,
    pub end: i32,
    pub frame: Area,
    /// The vectors of the window at `start`, and perhaps more.
    cells: Vec<V>,
}

/// The activity has come to the border of the field.
pub struct OutOfRoom;

/// A pattern under Life, always at an even generation.
pub struct Window<V> {
    /// The whole pattern.
    pub field: Field,
    pub changes: Changes,
    /// The area of the window, summed over every generation run.
    pub cells_stepped: u64,
    /// No cell outside this has lived.
    extent: Area,
    generation: i32,
    stages: [Stage<V>; HISTORY],
    stages_run: usize,
    runner: Runner<V>,
    rows: Vec<u64>,
}

/// The least room for growth beside and above the activity. More makes stages longer, and each generation dearer.
const SLACK: (i32, i32) = (3, 5);

/// The part of the window that runs for `activity`: 32, 64 or 96 wide, or a multiple of 64.
#[inline(always)]
fn running_part<V: Vector>(activity: Area) -> Area {
    // With many registers, a step of fewer than eight vectors is no faster, as it waits on its own results.
    let (least_width, least_height) = if V::MANY_REGISTERS { (64, 64) } else { (32, 32) };
    let unit = if V::MANY_REGISTERS { 16 } else { 8 };
    let width = ((activity.width() + 2 * (RIM as i32 + SLACK.0) + 31) & -32).max(least_width);
    let width = if width > 128 { width + width % 64 } else { width };
    let height = ((activity.height() + 2 * (RIM as i32 + SLACK.1) + unit - 1) & -unit).max(least_height);
    Area::new(
        (activity.left + activity.right - width) >> 1,
        (activity.top + activity.bottom - height) >> 1,
        width,
        height,
    )
}

/// The place of the window for `activity`: its running part, in whole strips.
#[inline(always)]
pub fn frame<V: Vector>(activity: Area) -> Area {
    let running = running_part::<V>(activity);
    Area { right: running.right + running.width() % 64, ..running }
}

impl<V: Vector> Window<V> {
    pub fn new() -> Self {
        Self {
            field: Field::new(),
            changes: Changes::new(),
            cells_stepped: 0,
            extent: Area::new(Field::CENTRE, Field::CENTRE, 0, 0),
            generation: 0,
            stages: std::array::from_fn(|_| Stage { start: 0, end: 0, frame: Area::default(), cells: Vec::new() }),
            stages_run: 0,
            runner: Runner::new(),
            rows: vec![0; Field::USABLE.height() as usize],
        }
    }

    pub fn generation(&self) -> i32 {
        self.generation
    }

    pub fn extent(&self) -> Area {
        self.extent
    }

    /// Starts afresh from these rows, of which there are at most a thousand, and returns where they are.
    #[inline(always)]
    pub fn start(&mut self, rows: &[u32]) -> Area {
        self.field.clear(self.extent);
        let width = (u32::BITS - rows.iter().fold(0, |all, row| all | row).leading_zeros()) as i32;
        let height = rows.len() as i32;
        let area = Area::new(Field::CENTRE - width / 2, Field::CENTRE - height / 2, width, height);
        for (word, &row) in self.field.words_from(area.left, area.top).iter_mut().zip(rows) {
            *word = u64::from(row) << (area.left % 64);
        }
        (self.extent, self.generation, self.stages_run) = (area, 0, 0);
        area
    }

    /// Notes that cells were put in `area`.
    pub fn extend(&mut self, area: Area) {
        self.extent = self.extent.union(area.grown(EDGE as i32));
    }

    /// Runs one stage, given a rectangle round all that changes.
    #[inline(always)]
    pub fn advance(&mut self, activity: Area) -> Result<(), OutOfRoom> {
        let frame = frame::<V>(activity);
        if !Field::USABLE.contains(frame) {
            return Err(OutOfRoom);
        }
        self.extent = self.extent.union(frame);
        let (shape, width) = (Shape::of::<V>(frame), running_part::<V>(activity).width());
        // Half of all stages have this shape. Compiling others apart costs more in instruction fetches than it saves.
        if V::MANY_REGISTERS && shape == Shape::SMALLEST {
            outlined!(V, self.run_stage(frame, Shape::SMALLEST, 64));
        } else {
            outlined!(V, self.run_stage(frame, shape, width));
        }
        Ok(())
    }

    /// A stage in which the first `width` columns of the frame run.
    #[inline(always)]
    fn run_stage(&mut self, frame: Area, shape: Shape, width: i32) {
        let stage = &mut self.stages[self.stages_run % HISTORY];
        if stage.cells.len() < shape.vectors() {
            stage.cells.resize(shape.vectors(), V::splat(0));
            self.runner.make_room(shape);
        }
        let cells = &mut stage.cells[..shape.vectors()];
        shape.read(&self.field, (frame.left, frame.top), cells);
        let generations = self.runner.run(cells, shape, width);
        self.cells_stepped += (generations * width) as u64 * frame.height() as u64;

        let slots = &self.runner.slots[..shape.vectors()];
        let rows = &mut self.rows[..shape.length * V::LANES];
        for strip in 0..shape.strips {
            let (slots, cells) = (&slots[strip * shape.length..], &cells[strip * shape.length..]);
            shape.write_rows(
                #[inline(always)]
                |index| slots[index].cells.get() ^ cells[index],
                rows,
            );
            self.field.flip::<V>(frame.left + 64 * strip as i32, frame.top, rows);
        }
        (stage.start, stage.end, stage.frame) = (self.generation, self.generation + generations, frame);
        (self.generation, self.stages_run) = (stage.end, self.stages_run + 1);
        self.changes.record(
            frame,
            shape,
            #[inline(always)]
            |index| slots[index].change(),
        );
        self.changes.trace_in::<V>(shape);
    }

    /// The field, and the stages that can be replayed, latest first.
    pub fn field_and_history(&mut self) -> (&mut Field, impl Iterator<Item = &Stage<V>>) {
        let kept = self.stages_run.saturating_sub(HISTORY)..self.stages_run;
        (&mut self.field, kept.rev().map(|index| &self.stages[index % HISTORY]))
    }
}

impl<V: Vector> Stage<V> {
    /// Puts the window into `slots` as it was at the start of the stage.
    #[inline(always)]
    pub fn rewind(&self, slots: &mut Vec<Slot<V>>) -> Shape {
        let shape = Shape::of::<V>(self.frame);
        slots.resize_with(slots.len().max(shape.vectors()), || Slot::BLANK);
        shape.fill(|strip, index| self.cells[strip * shape.length + index], slots);
        shape
    }
}
