//! The exact lifespan, by replaying the last stages beside the final objects.
//!
//! Outside its window a stage changes nothing, so if the pattern is its final objects at the end of a stage, any
//! earlier difference in that stage lies inside the window.

use super::ash::Ash;
use super::mover::{Mover, keep_apart};
use crate::engine::vector::{Vector, outlined};
use crate::engine::window::{Area, EDGE, Shape, Slot, Stage, step_twice};

/// Buffers for replays.
pub struct Replayer<V> {
    slots: Vec<Slot<V>>,
    /// The even and the odd generation of the ash in the window, interleaved.
    expected: [Vec<V>; 2],
    /// The movers that were on the field during the stage.
    movers: Vec<Mover>,
}

/// A generation of a window beside the final objects.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Comparison {
    Same,
    Different,
    /// A mover would be outside the window.
    Unknown,
}

#[inline(always)]
fn area_at(mover: &Mover, generation: i32) -> Area {
    let (phase, (x, y)) = mover.at(generation);
    phase.cells.area.moved(x, y)
}

impl<V: Vector> Replayer<V> {
    pub fn new() -> Self {
        Self { slots: Vec::new(), expected: Default::default(), movers: Vec::new() }
    }

    /// The lifespan of a pattern that has become `ash` and `movers`, unless its history does not tell.
    #[inline(always)]
    pub fn lifespan<'a>(
        &mut self,
        history: impl Iterator<Item = &'a Stage<V>>,
        ash: &Ash,
        movers: &[Mover],
    ) -> Option<i32> {
        for (age, stage) in history.enumerate() {
            self.movers.clear();
            self.movers.extend(movers.iter().filter(|mover| mover.seen >= stage.end));
            match self.last_difference(stage, age == 0, ash) {
                Some((generation, Comparison::Different)) => return Some(generation + 1),
                Some(_) => return None,
                None if stage.start == 0 => return Some(0),
                None => {}
            }
        }
        None
    }

    /// The last generation of the stage in which the window is not known to hold just what is expected.
    #[inline(always)]
    fn last_difference(&mut self, stage: &Stage<V>, is_last: bool, ash: &Ash) -> Option<(i32, Comparison)> {
        let shape = stage.rewind(&mut self.slots);
        for (expected, field) in self.expected.iter_mut().zip([&ash.even, &ash.odd]) {
            expected.resize(shape.vectors(), V::splat(0));
            shape.read(field, (stage.frame.left, stage.frame.top), expected);
        }
        let (mut last, mut generation) = (None, stage.start);
        // Without movers the last stage ended as soon as nothing changed, so it still differed four generations before.
        while self.movers.is_empty() && is_last && generation + 4 < stage.end {
            self.step_twice(shape);
            generation += 2;
        }
        loop {
            let even = if generation < stage.end { self.compare(stage.frame, generation) } else { Comparison::Same };
            if even != Comparison::Same {
                last = Some((generation, even));
            } else {
                let odd =
                    if generation > stage.start { self.compare(stage.frame, generation - 1) } else { Comparison::Same };
                if odd != Comparison::Same {
                    last = Some((generation - 1, odd));
                }
                if generation == stage.end || self.runs_freely(ash, generation, stage.end) {
                    return last;
                }
            }
            self.step_twice(shape);
            generation += 2;
        }
    }

    #[inline(always)]
    fn step_twice(&self, shape: Shape) {
        match shape {
            Shape::SMALLEST => outlined!(V, {
                step_twice(&self.slots, Shape::SMALLEST);
            }),
            _ => outlined!(V, {
                step_twice(&self.slots, shape);
            }),
        }
    }

    /// Whether the movers meet nothing from `generation` to `end`.
    #[inline(always)]
    fn runs_freely(&self, ash: &Ash, generation: i32, end: i32) -> bool {
        for mover in &self.movers {
            for field in [&ash.even, &ash.odd] {
                if !mover.misses::<V>(field, ash.extent, generation..end) {
                    return false;
                }
            }
        }
        keep_apart(&self.movers, generation)
    }

    #[inline(always)]
    fn compare(&mut self, frame: Area, generation: i32) -> Comparison {
        let inside = frame.grown(-(EDGE as i32));
        if !self.movers.iter().all(|mover| inside.contains(area_at(mover, generation))) {
            return Comparison::Unknown;
        }
        let expected = &mut self.expected[generation as usize % 2];
        flip_movers(&self.movers, frame, generation, expected);
        let differs = Shape::of::<V>(frame).differs(&self.slots, generation % 2 == 1, expected);
        flip_movers(&self.movers, frame, generation, expected);
        if differs { Comparison::Different } else { Comparison::Same }
    }
}

/// Draws the movers in the interleaved vectors of a window, or rubs them out again.
#[inline(always)]
fn flip_movers<V: Vector>(movers: &[Mover], frame: Area, generation: i32, vectors: &mut [V]) {
    let length = Shape::of::<V>(frame).length;
    let words: &mut [u64] = bytemuck::cast_slice_mut(vectors);
    for mover in movers {
        let area = area_at(mover, generation).moved(-frame.left, -frame.top);
        let (strip, shift) = (area.left as usize / 64, area.left as u32 % 64);
        for (y, &row) in (area.top as usize..).zip(mover.at(generation).0.cells.rows()) {
            let at = (strip * length + y % length) * V::LANES + y / length;
            words[at] ^= row << shift;
            if shift + area.width() as u32 > 64 {
                words[at + length * V::LANES] ^= row >> (64 - shift);
            }
        }
    }
}
