//! The ways in which a pattern is carried forward, and snapshots from which any past generation can be had again.

use std::sync::Arc;

use super::body::{Body, assemble};
use super::laboratory::Laboratory;
use super::track::Time;
use super::world::World;
use crate::engine::{HashLife, Plane, RunError};

/// The snapshots of tiles that are kept. A lifespan is nearly always later than the last but one.
const TILE_SNAPSHOTS: usize = 2;
/// The snapshots of any kind that are kept.
const SNAPSHOTS: usize = 12;

/// A pattern at the start of a round.
#[derive(Clone)]
pub enum State {
    Tiles(Box<World>),
    /// Bodies that run freely up to `until`.
    Coasting {
        bodies: Arc<[Body]>,
        now: Time,
        until: Time,
    },
    /// HashLife, whose generation 0 is `start`.
    Hashed {
        life: Box<HashLife>,
        start: Time,
    },
}

impl State {
    pub fn now(&self) -> Time {
        match self {
            Self::Tiles(world) => world.now(),
            Self::Coasting { now, .. } => *now,
            Self::Hashed { life, start } => start + life.generation() as Time,
        }
    }

    pub fn population(&self) -> u64 {
        match self {
            Self::Tiles(world) => world.population(),
            Self::Coasting { bodies, now, .. } => bodies.iter().map(|body| body.population(*now)).sum(),
            Self::Hashed { life, .. } => life.population().try_into().unwrap_or(u64::MAX),
        }
    }

    pub fn plane(&self, laboratory: &Laboratory) -> Plane {
        match self {
            Self::Tiles(world) => world.plane(),
            Self::Coasting { bodies, now, .. } => laboratory.plane(&assemble(bodies, *now)),
            Self::Hashed { life, .. } => {
                laboratory.plane(&life.bounds().map(|bounds| life.cells_within(bounds)).unwrap_or_default())
            }
        }
    }

    /// Runs on to `end`, which is the start of a round.
    pub fn advance_to(&mut self, end: Time, laboratory: &mut Laboratory) -> Result<(), RunError> {
        let generations = end - self.now();
        match self {
            Self::Tiles(world) => world.advance_to(end, laboratory),
            Self::Coasting { now, until, .. } if end <= *until => *now = end,
            Self::Coasting { bodies, until, .. } => {
                *self = Self::Tiles(Box::new(World::new(laboratory.plane(&assemble(bodies, *until)), *until)));
                self.advance_to(end, laboratory)?;
            }
            Self::Hashed { life, .. } => life.advance(generations as u64)?,
        }
        Ok(())
    }
}

/// A few snapshots, oldest first.
#[derive(Default)]
pub struct History(Vec<State>);

impl History {
    pub fn keep(&mut self, state: State) {
        let is_tiles = |state: &State| matches!(state, State::Tiles(_));
        if is_tiles(&state)
            && self.0.iter().filter(|state| is_tiles(state)).count() == TILE_SNAPSHOTS
            && let Some(oldest) = self.0.iter().position(is_tiles)
        {
            self.0.remove(oldest);
        } else if self.0.len() == SNAPSHOTS {
            // The earliest stay, as they save the longest runs on tiles.
            self.0.remove(SNAPSHOTS / 2);
        }
        self.0.push(state);
    }

    pub fn latest_first(&self) -> impl Iterator<Item = &State> {
        self.0.iter().rev()
    }
}
