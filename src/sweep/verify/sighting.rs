//! Looks for shapes in a pattern while it runs.

use crate::engine::{Backend, Plane};
use crate::fate::{Cycle, Object, Outcome, orientations};
use crate::pattern::{Cell, Pattern, Rule};

/// The last generation in which a shape is looked for.
const HORIZON: u64 = 10_000;
/// The generation from which an engine's wake is measured.
const WAKE_START: u64 = 20_000;
/// An engine's code gives the period of its population, and its wake may take several of those to repeat.
const WAKE_PERIODS: u64 = 24;

/// Every orientation of `cells`, and of its other phases if it recurs within `period` generations.
pub fn shapes_of(cells: &Pattern, rule: Rule, period: u64) -> Vec<Pattern> {
    let phases = Cycle::of(cells, rule, period).map_or_else(|| vec![cells.clone()], |cycle| cycle.phases);
    let mut shapes: Vec<Pattern> = phases.iter().flat_map(orientations).filter(|shape| !shape.is_empty()).collect();
    shapes.sort_unstable();
    shapes.dedup();
    shapes
}

/// The first generation in which one of `shapes` stands too far from all else to be touched in the next.
pub fn first_sighting(
    start: &Pattern,
    outcome: &Outcome,
    shapes: &[Pattern],
    rule: Rule,
    backend: Backend,
) -> Option<u64> {
    let settled = outcome.lifespan.zip(outcome.period).map(|(lifespan, period)| lifespan.saturating_add(period));
    let mut plane = Plane::new(start, rule, backend);
    (0..=settled.unwrap_or(HORIZON).min(HORIZON)).find(|_| {
        let seen = copies(&plane.pattern(), shapes, 2) > 0;
        plane.advance(1);
        seen
    })
}

/// How many copies of `object` a growing pattern adds in how many generations, if two spans in a row agree.
pub fn wake_rate(
    start: &Pattern,
    outcome: &Outcome,
    object: &Object,
    rule: Rule,
    backend: Backend,
) -> Option<(u64, u64)> {
    let engine = outcome.census.counts().iter().map(|(object, _)| object).find(|object| object.is_engine())?;
    let shapes = shapes_of(&object.pattern()?, rule, object.period());
    let span = engine.period() * WAKE_PERIODS;
    let mut plane = Plane::new(start, rule, backend);
    let [first, second, third] = [WAKE_START, span, span].map(|generations| {
        plane.advance(generations);
        copies(&plane.pattern(), &shapes, 1)
    });
    (first + third == 2 * second).then_some((second.checked_sub(first)?, span))
}

/// The copies of `shapes` in `pattern` that have no other cell within `margin`.
fn copies(pattern: &Pattern, shapes: &[Pattern], margin: i64) -> u64 {
    let stands_at = |shape: &Pattern, anchor: Cell| {
        let first = shape.cells()[0];
        let is_live = |x, y| pattern.contains(Cell::new(anchor.x + x - first.x, anchor.y + y - first.y));
        let is_clear = |cell: &Cell| {
            let mut around = (-margin..=margin).flat_map(|x| (-margin..=margin).map(move |y| (cell.x + x, cell.y + y)));
            around.all(|(x, y)| !is_live(x, y) || shape.contains(Cell::new(x, y)))
        };
        shape.cells()[1..].iter().all(|cell| is_live(cell.x, cell.y)) && shape.cells().iter().all(is_clear)
    };
    let count = |shape| pattern.cells().iter().filter(|&&anchor| stands_at(shape, anchor)).count() as u64;
    shapes.iter().map(count).sum()
}
