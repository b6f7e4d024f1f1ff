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
mod slots;
mod stride;

pub use area::Area;
pub use changes::{Outline, Tip};
pub use field::{DIAGONALS, Field};
pub use slots::{EDGE, Shape, Slot};
pub use stride::step_twice;

use self::changes::Changes;
use self::slots::RIM;
use super::vector::{Halves, Vector, outlined};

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
    halves: Vec<Slot<Halves<V>>>,
    rows: Vec<u64>,
}

/// The least room for growth beside and above the activity. More makes stages longer, and each generation dearer.
const SLACK: (i32, i32) = (3, 5);

/// The part of the window that runs for `activity`: a multiple of 32 wide.
#[inline(always)]
fn running_part<V: Vector>(activity: Area) -> Area {
    // With many registers, a step of fewer than eight vectors is no faster, as it waits on its own results.
    let (least_width, least_height) = if V::MANY_REGISTERS { (64, 64) } else { (32, 32) };
    let unit = if V::MANY_REGISTERS { 16 } else { 8 };
    let width = ((activity.width() + 2 * (RIM as i32 + SLACK.0) + 31) & -32).max(least_width);
    let height = ((activity.height() + 2 * (RIM as i32 + SLACK.1) + unit - 1) & -unit).max(least_height);
    Area::new((activity.left + activity.right - width) >> 1, (activity.top + activity.bottom - height) >> 1, width, height)
}

/// The place of the window for `activity`: its running part, in whole strips.
#[inline(always)]
pub fn frame<V: Vector>(activity: Area) -> Area {
    let running = running_part::<V>(activity);
    Area { right: running.right + running.width() % 64, ..running }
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
            halves: Vec::new(),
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
        // The common shapes are compiled apart: the smallest unrolled, and the next without their loops over strips.
        match (V::MANY_REGISTERS, running_part::<V>(activity).width(), shape.length) {
            (true, 64, 8) => self.run_unrolled::<1, 8, 8, 0>(frame),
            (true, 64, 10) => self.run_unrolled::<1, 10, 10, 0>(frame),
            (true, 64, 12) => self.run_unrolled::<1, 12, 12, 0>(frame),
            (true, 96, 8) => self.run_unrolled::<2, 8, 16, 12>(frame),
            (true, 96, 10) => self.run_unrolled::<2, 10, 20, 15>(frame),
            (true, 96, 12) => self.run_unrolled::<2, 12, 24, 18>(frame),
            (_, width, length) => {
                let (mut slots, mut halves) = (std::mem::take(&mut self.slots), std::mem::take(&mut self.halves));
                if slots.len() < shape.vectors() {
                    slots.resize(shape.vectors(), Slot::BLANK);
                    halves.resize(shape.vectors(), Slot::BLANK);
                }
                match width {
                    32 if !V::MANY_REGISTERS => outlined!(V, self.run_stage(frame, Shape { strips: 1, length }, &mut slots, Some(&mut halves))),
                    64 => outlined!(V, self.run_stage(frame, Shape { strips: 1, length }, &mut slots, None)),
                    96 => outlined!(V, self.run_stage(frame, Shape { strips: 2, length }, &mut slots, Some(&mut halves))),
                    128 => outlined!(V, self.run_stage(frame, Shape { strips: 2, length }, &mut slots, None)),
                    _ => outlined!(V, self.run_stage(frame, shape, &mut slots, (width % 64 != 0 && !V::MANY_REGISTERS).then_some(&mut halves))),
                }
                (self.slots, self.halves) = (slots, halves);
            }
        }
        Ok(())
    }

    /// A stage whose shape the compiler knows, so that it unrolls the loops and keeps the slots in registers. `SLOTS`
    /// counts the vectors of the shape, and `HALVES` those of its folded form, if it is to run folded.
    #[inline(always)]
    fn run_unrolled<const STRIPS: usize, const LENGTH: usize, const SLOTS: usize, const HALVES: usize>(&mut self, frame: Area) {
        outlined!(V, {
            let mut slots = [const { Slot::BLANK }; SLOTS];
            let mut halves = [const { Slot::BLANK }; HALVES];
            self.run_stage(frame, Shape { strips: STRIPS, length: LENGTH }, &mut slots, (HALVES > 0).then_some(&mut halves))
        })
    }

    /// With `halves` to run in, the last 32 columns are left out.
    #[inline(always)]
    fn run_stage(&mut self, frame: Area, shape: Shape, slots: &mut [Slot<V>], halves: Option<&mut [Slot<Halves<V>>]>) {
        let stage = &mut self.stages[self.stages_run % HISTORY];
        if stage.cells.len() < shape.vectors() {
            stage.cells.resize(shape.vectors(), V::splat(0));
        }
        let (cells, slots) = (&mut stage.cells[..shape.vectors()], &mut slots[..shape.vectors()]);
        shape.read(&self.field, (frame.left, frame.top), cells);
        let (generations, vectors) = if let Some(halves) = halves {
            (folded::run(cells, shape, halves, slots, longest_stage::<V>()), shape.folded().vectors())
        } else {
            shape.fill(|strip, index| cells[strip * shape.length + index], slots);
            (stride::run(slots, shape, longest_stage::<V>()), shape.vectors())
        };
        self.cells_stepped += generations as u64 * (vectors * 64 * V::LANES) as u64;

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
        slots.resize(slots.len().max(shape.vectors()), Slot::BLANK);
        shape.fill(|strip, index| self.cells[strip * shape.length + index], slots);
        shape
    }
}
