//! A round: one visit to each tile that is awake.

use hashbrown::HashMap;

use super::Plane;
use super::tile::{CORE, HALO, Place, Rows, SIDE, Slot, directions_reached};
use crate::engine::step::{Circuit, step_alone};
use crate::engine::vector::{Kernel, Vector};

/// A tile's next cells, held back until its neighbours have read the present ones.
#[derive(Clone)]
pub(super) struct Change {
    rows: Rows,
    slot: Slot,
    directions: u32,
}

/// Every cell that has lived, by tile.
pub(super) type Trace = HashMap<Place, Rows>;

/// Runs the plane for its stride.
pub(super) struct Round<'a, C> {
    pub plane: &'a mut Plane,
    pub circuit: C,
    pub trace: Option<&'a mut Trace>,
}

impl<C: Circuit> Kernel for Round<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { plane, circuit, mut trace } = self;
        let Plane { store, changes, population, visits, stride, .. } = plane;
        while let Some(slot) = store.awake.pop() {
            store[slot].awake = false;
            if !store[slot].is_in_use() {
                continue;
            }
            let window = store.window(slot);
            if window.iter().fold(0, |all, row| all | row) == 0 {
                store.release(slot);
                continue;
            }
            *visits += 1;
            let mut strip = interleave::<V>(&window);
            if let Some(trace) = &mut trace {
                let lived = core(&run_traced(circuit, &mut strip, *stride));
                let traced = trace.entry(store[slot].place).or_insert([0; SIDE]);
                traced.iter_mut().zip(lived).for_each(|(row, lived)| *row |= lived);
            } else {
                for _ in 0..*stride {
                    step_alone(circuit, &mut strip[..64 / V::LANES]);
                }
            }
            let rows = core(&strip);
            let mut changed = store[slot].rows;
            changed.iter_mut().zip(&rows).for_each(|(old, new)| *old ^= new);
            let directions = directions_reached(&changed);
            if directions != 0 {
                changes.push(Change { rows, slot, directions });
            }
        }
        for change in changes.iter() {
            let tile = &mut store[change.slot];
            let count = change.rows.iter().map(|row| u64::from(row.count_ones())).sum::<u64>();
            *population = *population + count - u64::from(tile.population);
            (tile.rows, tile.level, tile.population) = (change.rows, tile.population == count as u16, count as u16);
            store.wake_around(change.slot, change.directions);
        }
        changes.clear();
    }
}

/// A window in the order that the step takes, in the first `64 / LANES` vectors.
type Strip<V> = [V; 32];

#[inline(always)]
fn interleave<V: Vector>(window: &[u64; 64]) -> Strip<V> {
    let length = 64 / V::LANES;
    let mut strip = [V::splat(0); 32];
    for block in 0..length / V::LANES {
        let start = block * V::LANES;
        let mut square = [V::splat(0); 8];
        for (lane, vector) in square[..V::LANES].iter_mut().enumerate() {
            *vector = V::load(&window[start + lane * length..]);
        }
        V::transpose(&mut square);
        strip[start..start + V::LANES].copy_from_slice(&square[..V::LANES]);
    }
    strip
}

/// The tile in the middle of a strip.
#[inline(always)]
fn core<V: Vector>(strip: &Strip<V>) -> Rows {
    let length = 64 / V::LANES;
    let mut window = [0; 64];
    for block in 0..length / V::LANES {
        let start = block * V::LANES;
        let mut square = [V::splat(0); 8];
        square[..V::LANES].copy_from_slice(&strip[start..start + V::LANES]);
        V::transpose(&mut square);
        for (lane, &vector) in square[..V::LANES].iter().enumerate() {
            (vector & V::splat(CORE)).store(&mut window[start + lane * length..]);
        }
    }
    let mut rows = [0; SIDE];
    rows.copy_from_slice(&window[HALO..HALO + SIDE]);
    rows
}

/// Steps a strip, and gives every cell that lived on the way, first and last generations included.
#[inline(always)]
fn run_traced<V: Vector>(circuit: impl Circuit, strip: &mut Strip<V>, generations: u64) -> Strip<V> {
    let mut lived = *strip;
    for _ in 0..generations {
        step_alone(circuit, &mut strip[..64 / V::LANES]);
        for index in 0..64 / V::LANES {
            lived[index] = lived[index] | strip[index];
        }
    }
    lived
}
