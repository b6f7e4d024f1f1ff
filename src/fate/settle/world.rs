//! A pattern running on tiles, with its spaceships lifted off while they cross empty space.

use super::laboratory::Laboratory;
use super::sky::Sky;
use super::track::Time;
use crate::engine::Plane;

/// The generations in a round. A world is only ever at a multiple of this.
pub const ROUND: Time = Plane::ROUND as Time;
/// The generations between looks for ships to lift. A glider moves a sixth of a tile in that time.
const LIFT_INTERVAL: Time = 32;

pub fn start_of_round(time: Time) -> Time {
    time - time.rem_euclid(ROUND)
}

#[derive(Clone)]
pub struct World {
    ground: Plane,
    sky: Sky,
    now: Time,
}

impl World {
    pub fn new(mut ground: Plane, now: Time) -> Self {
        ground.next_new_place();
        Self { ground, sky: Sky::default(), now }
    }

    pub fn now(&self) -> Time {
        self.now
    }

    pub fn population(&self) -> u64 {
        self.ground.population() + self.sky.population()
    }

    /// All but the ships that are lifted.
    pub fn ground(&self) -> &Plane {
        &self.ground
    }

    /// Whether the ground is asleep and no ship will ever land.
    pub fn is_quiet(&self) -> bool {
        self.ground.awake_count() == 0 && self.sky.next_landing().is_none()
    }

    /// The whole pattern.
    pub fn plane(&self) -> Plane {
        let mut plane = self.ground.clone();
        plane.set_all(self.sky.ships().flat_map(|ship| ship.cells(self.now)), true);
        plane
    }

    /// Runs one round or, if the ground is asleep, jumps to the next landing. It does not pass `end`, which is a later
    /// round.
    pub fn step(&mut self, end: Time, laboratory: &mut Laboratory) {
        let visits = self.ground.visits();
        if self.ground.awake_count() == 0 {
            self.now = self.sky.next_landing().map_or(end, |landing| landing.min(end));
        } else {
            self.ground.advance(Plane::ROUND);
            self.now += ROUND;
        }
        laboratory.visits += self.ground.visits() - visits;
        self.sky.land(&mut self.ground, self.now);
        if self.now % LIFT_INTERVAL == 0 {
            self.lift_ships(laboratory);
        }
    }

    pub fn advance_to(&mut self, end: Time, laboratory: &mut Laboratory) {
        while self.now < end {
            self.step(end, laboratory);
        }
    }

    fn lift_ships(&mut self, laboratory: &mut Laboratory) {
        let mut ships = Vec::new();
        self.ground.take_islands(|island| {
            let body = laboratory.body_within_a_round(island.cells(), self.now);
            let ship = body.filter(|body| !body.is_at_rest());
            ship.map(|ship| ships.push(ship)).is_some()
        });
        for ship in ships {
            self.sky.lift(ship, &self.ground, self.now);
        }
        self.sky.land(&mut self.ground, self.now);
    }
}
