//! A ship or oscillator at a place and time, and the tests that its path is clear.

use std::ops::Range;

use super::species::{Bestiary, Phase, Species};
use super::stencil::Stencil;
use crate::engine::vector::Vector;
use crate::engine::window::{Area, DIAGONALS, Field, Tip, Window};
use crate::engine::{Backend, Plane};
use crate::pattern::Rule;

/// An object of a known species, running freely.
#[derive(Clone, Copy)]
pub struct Mover {
    pub species: &'static Species,
    /// Its origin at generation `epoch`, when it is in its first phase.
    origin: (i32, i32),
    epoch: i32,
    /// The last generation at which it was in the window.
    pub seen: i32,
    /// The generation that the field shows it in.
    shown: i32,
}

impl Mover {
    /// The object that seems to make a tip of the changes: its cells live, and what it changes has changed. Those
    /// changes are struck out.
    #[inline(always)]
    pub fn recognise<V: Vector>(bestiary: &'static Bestiary, tip: Tip, window: &mut Window<V>) -> Option<Self> {
        let generation = window.generation();
        for (species, index, origin) in bestiary.candidates(tip) {
            let (phase, place) = (&species.phases[index], window.changes.place(origin));
            if phase.change.lives::<V>(&window.changes.cells, place) && phase.cells.lives::<V>(&window.field, origin) {
                phase.change.flip::<V>(&mut window.changes.cells, place);
                return Some(Self {
                    species,
                    origin,
                    epoch: generation - index as i32,
                    seen: generation,
                    shown: generation,
                });
            }
        }
        None
    }

    /// A rectangle round what it has just changed.
    #[inline(always)]
    pub fn change(&self) -> Area {
        let (phase, (x, y)) = self.at(self.shown);
        phase.change.area.moved(x, y)
    }

    /// Its phase and origin at any generation, past or future.
    #[inline(always)]
    pub fn at(&self, generation: i32) -> (&'static Phase, (i32, i32)) {
        let (time, period) = (generation - self.epoch, self.species.phases.len() as i32);
        let laps = if period == 4 { time >> 2 } else { time.div_euclid(period) };
        let (right, down) = self.species.velocity;
        (
            &self.species.phases[(time - laps * period) as usize],
            (self.origin.0 + laps * right, self.origin.1 + laps * down),
        )
    }

    /// Takes it off the field, or puts it back.
    #[inline(always)]
    pub fn flip<V: Vector>(&self, field: &mut Field) {
        let (phase, origin) = self.at(self.shown);
        phase.cells.flip::<V>(field, origin);
    }

    /// Moves it on the field to where it is at `generation`.
    #[inline(always)]
    pub fn coast<V: Vector>(&mut self, field: &mut Field, generation: i32) {
        self.flip::<V>(field);
        self.shown = generation;
        self.flip::<V>(field);
    }

    /// The line that all else must stay short of, along a diagonal, for it to be free.
    #[inline(always)]
    pub fn safe_line(&self, diagonal: usize) -> Option<i32> {
        let (phase, (x, y)) = self.at(self.shown);
        let (right, down) = DIAGONALS[diagonal];
        Some(phase.safe_lines[diagonal]? + right * x + down * y)
    }

    /// A rectangle round all that is within two cells of it, in the period that starts at `generation`.
    #[inline(always)]
    pub fn berth(&self, generation: i32) -> Area {
        let (phase, (x, y)) = self.at(generation);
        phase.berth.area.moved(x, y)
    }

    /// Whether it keeps two empty cells between itself and all of `field` in these generations. It must start in
    /// `extent`, outside which the field is empty.
    #[inline(always)]
    pub fn misses<V: Vector>(&self, field: &Field, extent: Area, generations: Range<i32>) -> bool {
        self.is_clear::<V>(&self.at(generations.start).0.berth, field, extent, generations)
    }

    /// The same for both generations of a field of period 2, judged from one. It may wrongly say no.
    #[inline(always)]
    pub fn misses_widely<V: Vector>(&self, field: &Field, extent: Area, generations: Range<i32>) -> bool {
        self.is_clear::<V>(&self.at(generations.start).0.wide_berth, field, extent, generations)
    }

    #[inline(always)]
    fn is_clear<V: Vector>(&self, berth: &Stencil, field: &Field, extent: Area, generations: Range<i32>) -> bool {
        let (mut x, mut y) = self.at(generations.start).1;
        let mut generation = generations.start;
        while generation < generations.end && berth.area.moved(x, y).overlaps(extent) {
            if berth.meets::<V>(field, (x, y)) {
                return false;
            }
            if !self.species.is_ship() {
                break;
            }
            (x, y) = (x + self.species.velocity.0, y + self.species.velocity.1);
            generation += self.species.phases.len() as i32;
        }
        true
    }

    /// Whether the two, which keep pace, run side by side for a period just as each would alone. One pair of gliders
    /// that does so, with a single cell between them, is common.
    #[cold]
    fn runs_beside(&self, other: &Self, generation: i32, period: i32) -> bool {
        let both = |generation| {
            [self, other].into_iter().flat_map(move |mover| {
                let (phase, origin) = mover.at(generation);
                phase.cells.cells(origin)
            })
        };
        let mut plane = Plane::new(&both(generation).collect(), Rule::LIFE, Backend::default());
        (generation + 1..=generation + period).all(|generation| {
            plane.advance(1);
            plane.population() == both(generation).count() as u64 && plane.pattern() == both(generation).collect()
        })
    }

    /// Whether the two leave each other alone from `generation` on. It may wrongly say no.
    fn avoids(&self, other: &Self, generation: i32) -> bool {
        let (ours, theirs) = (self.berth(generation), other.berth(generation).grown(-2));
        let (velocity, other_velocity) = (self.species.velocity, other.species.velocity);
        if velocity == other_velocity {
            let period = num_integer::lcm(self.species.phases.len(), other.species.phases.len()) as i32;
            let touch = |generation| {
                let ((our_phase, ours), (their_phase, theirs)) = (self.at(generation), other.at(generation));
                our_phase.surroundings.overlaps(&their_phase.cells, (theirs.0 - ours.0, theirs.1 - ours.1))
            };
            return !ours.overlaps(theirs)
                || !(generation..generation + period).any(touch)
                || self.runs_beside(other, generation, period);
        }
        // The first and last lap in which the two overlap along one axis: those with least <= laps * speed <= most.
        let laps = |speed: i32, least: i32, most: i32| {
            let (speed, least, most) = if speed < 0 { (-speed, -most, -least) } else { (speed, least, most) };
            match speed {
                0 if least <= 0 && 0 <= most => (0, i32::MAX),
                0 => (0, -1),
                _ => (-(-least).div_euclid(speed), most.div_euclid(speed)),
            }
        };
        let across = laps(velocity.0 - other_velocity.0, theirs.left - ours.right + 1, theirs.right - ours.left - 1);
        let down = laps(velocity.1 - other_velocity.1, theirs.top - ours.bottom + 1, theirs.bottom - ours.top - 1);
        across.0.max(down.0).max(0) > across.1.min(down.1)
    }
}

/// Whether no two of `movers` act on each other from `generation` on. It may wrongly say no.
#[inline(always)]
pub fn keep_apart(movers: &[Mover], generation: i32) -> bool {
    (1..movers.len()).all(|index| movers[..index].iter().all(|other| movers[index].avoids(other, generation)))
}
