//! Two generations of a window, with its edge kept as it was.

use super::slots::{EDGE, RIM, Shape, Slot};
use super::woven;
use crate::engine::step::{Conway, Row, step_strips};
use crate::engine::vector::Lanes;

/// What has changed in two generations, merged over many vectors.
#[derive(Clone, Copy)]
pub struct Change<V> {
    anywhere: V,
    on_rim: V,
}

impl<V: Lanes> Change<V> {
    /// Whether the window can and needs to take another two steps.
    #[inline(always)]
    fn goes_on(self) -> bool {
        !self.on_rim.any() && self.anywhere.any()
    }
}

/// Fills a window and steps it until a change is on its rim, nothing changes or `most` generations have passed, and
/// says how many have. The even generations of `slots` end up in plain strips.
#[inline(always)]
pub fn run<V: Lanes>(vector: impl Fn(usize, usize) -> V, shape: Shape, slots: &mut [Slot<V>], most: i32) -> i32 {
    shape.fill(vector, slots);
    let mut generations = 2;
    while step_twice(slots, shape).goes_on() && generations < most {
        generations += 2;
    }
    if shape.woven {
        woven::unweave_slots(slots, shape.length);
    }
    generations
}

/// Takes a window two generations on.
#[inline(always)]
pub fn step_twice<V: Lanes>(slots: &[Slot<V>], shape: Shape) -> Change<V> {
    let mut pass =
        Pass { slots, shape, from_odd: false, change: Change { anywhere: V::splat(0), on_rim: V::splat(0) } };
    pass.run();
    pass.from_odd = true;
    pass.run();
    pass.change
}

/// One generation of a window.
struct Pass<'a, V> {
    slots: &'a [Slot<V>],
    shape: Shape,
    from_odd: bool,
    change: Change<V>,
}

impl<V: Lanes> Pass<'_, V> {
    #[inline(always)]
    fn run(&mut self) {
        // Strips that go abreast share their loads, if there are registers enough.
        match (self.shape.strips, V::MANY_REGISTERS) {
            (1, _) => self.step::<1>(0, true, true),
            (2, true) => self.step::<2>(0, true, true),
            (3, true) => self.step::<3>(0, true, true),
            (strips, _) => {
                self.step::<1>(0, true, false);
                for strip in 1..strips - 1 {
                    self.step::<1>(strip, false, false);
                }
                self.step::<1>(strips - 1, false, true);
            }
        }
    }

    /// Steps `STRIPS` strips from the `first`, which may be the first and the last of the window.
    #[inline(always)]
    fn step<const STRIPS: usize>(&mut self, first: usize, is_first: bool, is_last: bool) {
        let (length, from_odd) = (self.shape.length, self.from_odd);
        let strip = |index: usize| &self.slots[index * length..][..length];
        let is_woven = self.shape.woven;
        // Woven strips wrap round.
        let (has_west, has_east) = (is_woven || !is_first, is_woven || !is_last);
        let west = strip(if is_first { self.shape.strips - 1 } else { first - 1 });
        let east = strip(if is_last { 0 } else { first + STRIPS });
        let mut strips = [west; STRIPS];
        for (index, slots) in strips.iter_mut().enumerate() {
            *slots = strip(first + index);
        }
        let mut changed = [V::splat(0); STRIPS];
        step_strips(
            Conway,
            length,
            #[inline(always)]
            |index| {
                let mut rows = [Row::alone(V::splat(0)); STRIPS];
                let mut left = if has_west { west[index].generation(from_odd) } else { V::splat(0) };
                for (strip, row) in rows.iter_mut().enumerate() {
                    let centre = strips[strip][index].generation(from_odd);
                    let beyond = strips.get(strip + 1).or(has_east.then_some(&east));
                    let right = if let Some(slots) = beyond { slots[index].generation(from_odd) } else { V::splat(0) };
                    *row = if is_woven {
                        let turn = |wraps: bool| u32::from(wraps) * woven::STRIPS as u32;
                        let left = left.turn_left(turn(is_first && strip == 0));
                        Row { left, centre, right: right.turn_right(turn(is_last && strip + 1 == STRIPS)) }
                    } else {
                        Row::between(left, centre, right)
                    };
                    left = centre;
                }
                rows
            },
            #[inline(always)]
            |strip, index, next| {
                let slot = &strips[strip][index];
                if from_odd {
                    slot.before.set(slot.cells.replace(slot.inside.select(next, slot.cells.get())));
                    changed[strip] = slot.add_change(changed[strip]);
                } else {
                    slot.odd.set(next);
                }
            },
        );
        if from_odd {
            for (index, slots) in strips.into_iter().enumerate() {
                let (mut top, mut bottom) = (V::splat(0), V::splat(0));
                for row in EDGE..RIM {
                    (top, bottom) = (slots[row].add_change(top), slots[length - 1 - row].add_change(bottom));
                }
                let ends = top & !V::without_lanes(true, false) | bottom & !V::without_lanes(false, true);
                let sides = changed[index] & V::splat(!self.shape.columns_within::<V>(RIM, first + index));
                self.change.on_rim = self.change.on_rim | ends | sides;
                self.change.anywhere = self.change.anywhere | changed[index];
            }
        }
    }
}
