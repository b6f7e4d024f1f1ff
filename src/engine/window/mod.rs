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
mod slots;
mod stride;

pub use area::Area;
pub use changes::{Outline, Tip};
pub use field::{DIAGONALS, Field};
pub use slots::{EDGE, Shape, Slot};
pub use stride::step_twice;

use self::changes::Changes;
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
pub struct Window<V: Copy> {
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
    slots: Vec<Slot<V>>,
    rows: Vec<u64>,
}

/// The least room for growth beside and above the activity. More makes stages longer, and each generation dearer.
const SLACK: (i32, i32) = (3, 5);

/// The place of the window for `activity`.
#[inline(always)]
pub fn frame<V: Vector>(activity: Area) -> Area {
    // With eight lanes a step of under 64 rows is no faster, as it waits on its own results, and only even lengths
    // are unrolled.
    let (least_height, height_unit) = if V::MANY_REGISTERS { (64, 16) } else { (32, 8) };
    let width = (activity.width() + 2 * (RIM as i32 + SLACK.0) + 63) & -64;
    let height = ((activity.height() + 2 * (RIM as i32 + SLACK.1) + height_unit - 1) & -height_unit).max(least_height);
    Area::new(
        (activity.left + activity.right - width) >> 1,
        (activity.top + activity.bottom - height) >> 1,
        width,
        height,
    )
}

/// The most generations in a stage. It must end now and then, so that the window shrinks and ships are seen to leave.
pub const fn longest_stage<V: Vector>() -> i32 {
    if V::MANY_REGISTERS { 72 } else { 48 }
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
            slots: Vec::new(),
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
        let shape = Shape::of::<V>(frame);
        match (V::MANY_REGISTERS, shape.strips, shape.length) {
            (true, 1, 8) => self.run_unrolled::<8>(frame),
            (true, 1, 10) => self.run_unrolled::<10>(frame),
            (true, 1, 12) => self.run_unrolled::<12>(frame),
            (_, strips, length) => {
                let mut slots = std::mem::take(&mut self.slots);
                slots.resize(slots.len().max(shape.vectors()), Slot::blank());
                // The common widths are compiled apart, without their loops over strips.
                match strips {
                    1 => outlined!(V, self.run_stage(frame, Shape { strips: 1, length }, &mut slots)),
                    2 => outlined!(V, self.run_stage(frame, Shape { strips: 2, length }, &mut slots)),
                    3 if V::MANY_REGISTERS => outlined!(V, self.run_stage(frame, Shape { strips: 3, length }, &mut slots)),
                    _ => outlined!(V, self.run_stage(frame, shape, &mut slots)),
                }
                self.slots = slots;
            }
        }
        Ok(())
    }

    /// A stage of one strip whose length the compiler knows, so that it unrolls the loops and keeps the slots in registers.
    #[inline(always)]
    fn run_unrolled<const LENGTH: usize>(&mut self, frame: Area) {
        outlined!(V, {
            let mut slots: [Slot<V>; LENGTH] = std::array::from_fn(|_| Slot::blank());
            self.run_stage(frame, Shape { strips: 1, length: LENGTH }, &mut slots)
        })
    }

    #[inline(always)]
    fn run_stage(&mut self, frame: Area, shape: Shape, slots: &mut [Slot<V>]) {
        let stage = &mut self.stages[self.stages_run % HISTORY];
        if stage.cells.len() < shape.vectors() {
            stage.cells.resize(shape.vectors(), V::splat(0));
        }
        let (cells, slots) = (&mut stage.cells[..shape.vectors()], &mut slots[..shape.vectors()]);
        shape.read(&self.field, (frame.left, frame.top), cells);
        shape.fill(cells, slots);

        let mut generations = 2;
        while step_twice(slots, shape).goes_on() && generations < longest_stage::<V>() {
            generations += 2;
        }
        self.cells_stepped += (generations * frame.width()) as u64 * frame.height() as u64;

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
        slots.resize(slots.len().max(shape.vectors()), Slot::blank());
        shape.fill(&self.cells, slots);
        shape
    }
}
