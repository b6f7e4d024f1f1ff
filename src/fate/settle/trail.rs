//! The proof of growth for a puffer whose wake is all of one piece, such as a wick, and so has no output to count.
//!
//! Measure depth along the puffer's heading, and compare the pattern with itself a period later. Say that it is
//! unchanged at every depth short of `back`, and displaced by the puffer's shift at every depth beyond `front`. In one
//! more period, either claim loses at most the depth that light travels. If `back - front` is more than twice that,
//! then what one loses the other still covers, and there the two together give it back. So both hold for ever, and
//! every period adds the same length of wake.

use super::body::Body;
use super::growth::Wedge;
use super::laboratory::Laboratory;
use super::track::{Time, Track, Velocity};
use crate::engine::Plane;
use crate::pattern::{Cell, Pattern};

/// The most periods of the population that the cells may take to recur.
const MOST_BEATS: Time = 16;

/// A puffer with its unbroken wake.
pub struct Trail {
    /// The least period of its front.
    pub period: Time,
    pub velocity: Velocity,
    /// It gains `cells` in every `generations`.
    pub cells: u64,
    pub generations: Time,
}

/// The trail that `changing` and the bodies at rest make together, if no other body will ever touch it.
pub fn find(changing: &[Pattern], bodies: &[Body], now: Time, window: Time, laboratory: &Laboratory) -> Option<Trail> {
    let (resting, ships): (Vec<_>, Vec<_>) = bodies.iter().partition(|body| body.is_at_rest());
    let resting = resting.into_iter().flat_map(|body| body.cells(now));
    let cells: Pattern = changing.iter().flat_map(Pattern::cells).copied().chain(resting).collect();
    let beat = laboratory.beat(&cells, window)?;
    let start = laboratory.plane(&cells);
    let mut later = start.clone();
    let (generations, shift, front) = (1..=MOST_BEATS.min(window / beat)).find_map(|beats| {
        later.advance(beat as u64);
        stretch(&start, &later, beats * beat).map(|(shift, front)| (beats * beat, shift, front))
    })?;

    let velocity = Velocity::new(shift.x, shift.y, generations);
    let covered = start.clone().advance_traced(generations as u64, usize::MAX)?.bounds()?;
    let region = Wedge::swept(Track { epoch: now, ..Track::at_rest(covered) }, velocity);
    if !ships.iter().all(|ship| region.is_apart_from(&Wedge::of(ship))) {
        return None;
    }

    let head: Vec<_> = cells.cells().iter().filter(|&&cell| depth(shift, cell) > front).collect();
    let mut plane = start.clone();
    let period = (1..=generations).find(|period| {
        plane.advance(1);
        let (right, down) = (shift.x * period / generations, shift.y * period / generations);
        generations % period == 0 && head.iter().all(|cell| plane.contains(Cell::new(cell.x + right, cell.y + down)))
    })?;
    Some(Trail { period, velocity, cells: later.population() - start.population(), generations })
}

fn depth(shift: Cell, cell: Cell) -> i128 {
    i128::from(shift.x) * i128::from(cell.x) + i128::from(shift.y) * i128::from(cell.y)
}

/// The shift, and a depth in the middle of the regular wake, if `later` is `start` with a longer wake.
fn stretch(start: &Plane, later: &Plane, generations: Time) -> Option<(Cell, i128)> {
    let (from, to) = (start.bounds()?, later.bounds()?);
    let shift = Cell::new(to.left - from.left + to.right - from.right, to.top - from.top + to.bottom - from.bottom);
    if later.population() <= start.population() || shift == Cell::new(0, 0) {
        return None;
    }
    let (start, later) = (start.pattern(), later.pattern());
    let differing_depths = |earlier: &Pattern| -> Vec<i128> {
        let lost = earlier.cells().iter().filter(|&&cell| !later.contains(cell));
        let gained = later.cells().iter().filter(|&&cell| !earlier.contains(cell));
        lost.chain(gained).map(|&cell| depth(shift, cell)).collect()
    };
    let back = differing_depths(&start).into_iter().min()?;
    let front = differing_depths(&start.translated(shift.x, shift.y)).into_iter().max()?;
    let light = i128::from(generations) * i128::from(shift.x.abs() + shift.y.abs());
    (back - front > 2 * light).then_some((shift, front.midpoint(back)))
}
