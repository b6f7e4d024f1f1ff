//! The first generation from which a pattern is exactly its final bodies.
//!
//! The bodies are followed back in time, and bisection finds a generation where they begin to match the pattern. They
//! then match ever after, unless two of them touch and that changes a cell. If so, the search goes on from there.

use super::body::{Body, assemble, for_each_near_pair};
use super::history::{History, State};
use super::laboratory::Laboratory;
use super::track::Time;
use super::world::{ROUND, World, start_of_round};
use crate::engine::{Plane, RunError};
use crate::pattern::Pattern;

/// A pattern's past, and the bodies that it is from generation `end` on.
pub struct Ending<'a> {
    pub start: &'a Pattern,
    pub history: &'a History,
    pub bodies: &'a [Body],
    pub end: Time,
}

impl Ending<'_> {
    pub fn lifespan(&self, laboratory: &mut Laboratory) -> Result<Time, RunError> {
        let mut earliest = 0;
        loop {
            let candidate = self.start_of_a_match(earliest, laboratory)?;
            match self.last_disturbance(candidate, laboratory) {
                Some(time) => earliest = time + 1,
                None => return Ok(candidate),
            }
        }
    }

    pub fn population(&self, time: Time) -> u64 {
        self.bodies.iter().map(|body| body.population(time)).sum()
    }

    /// Whether `plane` is the bodies at `time`. Where they overlap it may wrongly say so, but that is a disturbance.
    fn matches(&self, plane: &Plane, time: Time) -> bool {
        plane.population() == self.population(time)
            && self.bodies.iter().all(|body| body.cells(time).all(|cell| plane.contains(cell)))
    }

    /// A generation that matches, and is `earliest` or follows one that does not.
    fn start_of_a_match(&self, earliest: Time, laboratory: &mut Laboratory) -> Result<Time, RunError> {
        let matches = |state: &State, laboratory: &Laboratory| {
            let now = state.now();
            now >= earliest && state.population() == self.population(now) && self.matches(&state.plane(laboratory), now)
        };
        let mut after = self.end;
        let snapshot = self.history.latest_first().find(|state| {
            let matched = state.now() >= after || matches(state, laboratory);
            after = if matched { state.now() } else { after };
            !matched
        });
        let from_the_start = || State::Tiles(Box::new(World::new(laboratory.plane(self.start), 0)));
        let mut before = snapshot.cloned().unwrap_or_else(from_the_start);
        if before.now() == 0 && matches(&before, laboratory) {
            return Ok(0);
        }
        while after - before.now() > ROUND {
            let mut middle = before.clone();
            middle.advance_to(start_of_round(before.now().midpoint(after)), laboratory)?;
            if matches(&middle, laboratory) {
                after = middle.now();
            } else {
                before = middle;
            }
        }
        let mut plane = before.plane(laboratory);
        let first = (before.now() + 1..after).find(|&time| {
            plane.advance(1);
            time >= earliest && self.matches(&plane, time)
        });
        Ok(first.unwrap_or(after))
    }

    /// The last generation from `first` on in which the bodies, put together, would not run as they do apart.
    fn last_disturbance(&self, first: Time, laboratory: &Laboratory) -> Option<Time> {
        let mut contacts = Vec::new();
        for_each_near_pair(self.bodies, |body, other| contacts.extend(body.contacts(other, first..=self.end)));
        contacts.sort_unstable();
        contacts.dedup();
        contacts.into_iter().rev().find(|&time| {
            let mut plane = laboratory.plane(&assemble(self.bodies, time));
            let overlapping = plane.population() != self.population(time);
            plane.advance(1);
            overlapping || !self.matches(&plane, time + 1)
        })
    }
}
