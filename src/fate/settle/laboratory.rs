//! Runs clusters on their own, to see whether they recur.

use std::sync::Arc;

use hashbrown::HashMap;

use super::body::{Body, Motion};
use super::rhythm::Rhythm;
use super::track::Time;
use super::world::ROUND;
use crate::engine::{Backend, Plane};
use crate::pattern::{Cell, Pattern, Rule};

/// The most cells in remembered motions: 2 MB, which holds the shapes of nearly all ash.
const CACHED_CELLS: u64 = 1 << 17;
/// The most cells in all the phases of one motion together: 512 MB.
const MOST_RECORDED_CELLS: u64 = 1 << 25;

pub struct Laboratory {
    /// The tile visits made in running patterns forwards.
    pub visits: u64,
    rule: Rule,
    backend: Backend,
    /// Motions by their first phase, whose first cell is at the origin.
    motions: HashMap<Vec<Cell>, Arc<Motion>>,
    cached_cells: u64,
    shape: Vec<Cell>,
}

impl Laboratory {
    pub fn new(rule: Rule, backend: Backend) -> Self {
        Self { visits: 0, rule, backend, motions: HashMap::new(), cached_cells: 0, shape: Vec::new() }
    }

    pub fn plane(&self, pattern: &Pattern) -> Plane {
        Plane::new(pattern, self.rule, self.backend)
    }

    /// The body that `cells`, in reading order, are at `now`, if its period divides a round.
    pub fn body_within_a_round(&mut self, cells: &[Cell], now: Time) -> Option<Body> {
        self.body(cells, now, ROUND).filter(|body| ROUND % body.period() == 0)
    }

    /// The body that `cells`, in reading order, are at `now`, if they are seen to recur within `window` generations.
    pub fn body(&mut self, cells: &[Cell], now: Time, window: Time) -> Option<Body> {
        let origin = *cells.first()?;
        self.shape.clear();
        self.shape.extend(cells.iter().map(|cell| Cell::new(cell.x - origin.x, cell.y - origin.y)));
        let motion = match self.motions.get(&self.shape) {
            Some(motion) => motion.clone(),
            None => self.learn(window)?,
        };
        // What is remembered must not change the answer.
        let body = Body { motion, origin, epoch: now };
        (num_integer::lcm(body.period(), ROUND) <= window).then_some(body)
    }

    fn learn(&mut self, window: Time) -> Option<Arc<Motion>> {
        let shape: Pattern = self.shape.iter().copied().collect();
        let mut plane = self.plane(&shape);
        let shift = loop {
            if plane.generation() >= window as u64 || plane.awake_count() == 0 {
                return None;
            }
            plane.advance(Plane::ROUND);
            if plane.population() == shape.population() {
                let shift = *plane.pattern().cells().first()?;
                if holds(&plane, &shape, shift) {
                    break shift;
                }
            }
        };
        let motion = Arc::new(self.record(&shape, shift, plane.generation() as Time, false)?.0);
        if self.cached_cells + motion.size() > CACHED_CELLS {
            self.motions.clear();
            self.cached_cells = 0;
        }
        self.cached_cells += motion.size();
        self.motions.insert(self.shape.clone(), motion.clone());
        Some(motion)
    }

    /// The period, in whole rounds, of the changes in the population of `cells` towards the end of `window`.
    pub fn beat(&self, cells: &Pattern, window: Time) -> Option<Time> {
        let (mut plane, mut rhythm) = (self.plane(cells), Rhythm::default());
        for _ in 0..window / ROUND {
            plane.advance(Plane::ROUND);
            rhythm.record(plane.population());
        }
        Some(rhythm.period()? as Time * ROUND)
    }

    /// If `cells` are seen to recur with more cells beside them, as a puffer or a gun does: one period of that, as a
    /// body, and the further cells at its end.
    pub fn recurrence_with_surplus(&self, cells: &Pattern, now: Time, window: Time) -> Option<(Body, Pattern)> {
        let beat = self.beat(cells, window)?;
        let first = *cells.cells().first()?;
        let mut plane = self.plane(cells);
        // The cells recur after a small multiple of the population's period, if at all.
        for beats in 1..=(window / beat).min(64) {
            plane.advance(beat as u64);
            let later = plane.pattern();
            let mut shifts = later.cells().iter().map(|cell| Cell::new(cell.x - first.x, cell.y - first.y));
            if let Some(shift) = shifts.find(|&shift| holds(&plane, cells, shift)) {
                let (motion, surplus) = self.record(cells, shift, beats * beat, true)?;
                let body = Body { motion: Arc::new(motion), origin: Cell::new(0, 0), epoch: now };
                return (!surplus.is_empty()).then_some((body, surplus));
            }
        }
        None
    }

    /// The least period of `cells`, which recur with `shift` after `generations`, and any further cells at its end.
    fn record(&self, cells: &Pattern, shift: Cell, generations: Time, may_grow: bool) -> Option<(Motion, Pattern)> {
        let mut plane = self.plane(cells);
        let (mut phases, mut size) = (Vec::new(), 0);
        for period in 1..=generations {
            size += plane.population();
            if size > MOST_RECORDED_CELLS {
                break;
            }
            phases.push(plane.pattern());
            plane.advance(1);
            let part = Cell::new(shift.x * period / generations, shift.y * period / generations);
            let size_fits = may_grow || plane.population() == cells.population();
            if generations % period == 0 && size_fits && holds(&plane, cells, part) {
                plane.set_all(cells.translated(part.x, part.y).cells().iter().copied(), false);
                return Some((Motion::new(phases, part)?, plane.pattern()));
            }
        }
        None
    }
}

/// Whether all of `cells` live when displaced by `shift`.
fn holds(plane: &Plane, cells: &Pattern, shift: Cell) -> bool {
    cells.cells().iter().all(|cell| plane.contains(Cell::new(cell.x + shift.x, cell.y + shift.y)))
}
