//! Runs the generations of a stage, in the code that is fastest for its shape.

use super::slots::{Shape, Slot};
use super::{folded, stride};
use crate::engine::vector::{Halves, Vector, outlined};

/// The most generations in a stage. It must end now and then, so that the window shrinks and ships are seen to leave.
pub const fn longest_stage<V: Vector>() -> i32 {
    if V::MANY_REGISTERS { 72 } else { 48 }
}

pub struct Runner<V> {
    /// After a run, its last two even generations.
    pub slots: Vec<Slot<V>>,
    halves: Vec<Slot<Halves<V>>>,
}

impl<V: Vector> Runner<V> {
    pub fn new() -> Self {
        Self { slots: Vec::new(), halves: Vec::new() }
    }

    pub fn make_room(&mut self, shape: Shape) {
        let vectors = shape.vectors().max(self.slots.len());
        self.slots.resize_with(vectors, || Slot::BLANK);
        self.halves.resize_with(vectors, || Slot::BLANK);
    }

    /// Runs the first `width` columns of `cells` to the end of the stage, and returns the generations run.
    #[inline(always)]
    pub fn run(&mut self, cells: &[V], shape: Shape, width: i32) -> i32 {
        let Self { slots, halves } = self;
        let length = shape.length;
        // Where the compiler knows the length it keeps the slots in registers, and where it knows the width it drops
        // the loop over strips.
        match (V::MANY_REGISTERS, width, length) {
            (true, 64, 8) => in_registers::<V, 8>(cells, slots),
            (true, 64, 10) => in_registers::<V, 10>(cells, slots),
            (true, 64, 12) => in_registers::<V, 12>(cells, slots),
            (true, 96, 8) => folded_in_registers::<V, 12>(cells, slots),
            (true, 96, 10) => folded_in_registers::<V, 15>(cells, slots),
            (true, 96, 12) => folded_in_registers::<V, 18>(cells, slots),
            (true, 96, 14) => folded_in_registers::<V, 21>(cells, slots),
            (false, 32, _) => outlined!(V, folded::run(cells, Shape::plain(1, length), halves, slots)),
            (_, 64, _) => outlined!(V, unfolded(cells, Shape::plain(1, length), slots)),
            (_, 96, _) => outlined!(V, folded::run(cells, Shape::plain(2, length), halves, slots)),
            (_, 128, _) => outlined!(V, unfolded(cells, Shape::plain(2, length), slots)),
            (_, 192, _) => outlined!(V, unfolded(cells, Shape::woven(length), slots)),
            _ => outlined!(V, unfolded(cells, Shape::plain(shape.strips, length), slots)),
        }
    }
}

#[inline(always)]
fn unfolded<V: Vector>(cells: &[V], shape: Shape, slots: &mut [Slot<V>]) -> i32 {
    stride::run(|strip, index| cells[strip * shape.length + index], shape, slots, longest_stage::<V>())
}

/// One strip of `LENGTH` vectors.
#[inline(always)]
fn in_registers<V: Vector, const LENGTH: usize>(cells: &[V], slots: &[Slot<V>]) -> i32 {
    outlined!(V, {
        let mut local = [const { Slot::BLANK }; LENGTH];
        let generations = unfolded(cells, Shape::plain(1, LENGTH), &mut local);
        for (slot, local) in slots[..LENGTH].iter().zip(&local) {
            slot.cells.set(local.cells.get());
            slot.before.set(local.before.get());
        }
        generations
    })
}

/// Three half strips, of `VECTORS` together.
#[inline(always)]
fn folded_in_registers<V: Vector, const VECTORS: usize>(cells: &[V], slots: &[Slot<V>]) -> i32 {
    outlined!(V, {
        let shape = Shape::plain(2, VECTORS / 3 * 2);
        let (cells, slots) = (&cells[..shape.vectors()], &slots[..shape.vectors()]);
        folded::run(cells, shape, &mut [const { Slot::BLANK }; VECTORS], slots)
    })
}
