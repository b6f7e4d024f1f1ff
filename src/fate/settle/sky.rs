//! Spaceships that have been lifted off the plane, and when each must land.
//!
//! A ship lands at the start of any round in which it could come within reach of a tile, or of a ship with another
//! velocity. Ships with one velocity never meet: the later was clear of the earlier for a round, which is a period of
//! both. So the plane and the sky together are always exactly the pattern.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::body::Body;
use super::track::{Lanes, Time, Track, Velocity, grown};
use super::world::{ROUND, start_of_round};
use crate::engine::{Place, Plane};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Obstacle {
    /// It stays in the lanes after the plane has given the tile up.
    Tile(Place),
    Ship(u64),
}

#[derive(Clone)]
struct Flight {
    body: Body,
    /// At the start of each round, a box round all that the ship covers in that round.
    track: Track,
    landing: Option<Time>,
}

#[derive(Clone, Default)]
pub struct Sky {
    flights: HashMap<u64, Flight>,
    lifted: u64,
    population: u64,
    landings: BTreeSet<(Time, u64)>,
    /// Every velocity that a ship has had.
    velocities: Vec<Velocity>,
    lanes: Vec<Lanes<Obstacle>>,
}

impl Sky {
    /// The live cells at the start of any round.
    pub fn population(&self) -> u64 {
        self.population
    }

    pub fn ships(&self) -> impl Iterator<Item = &Body> {
        self.flights.values().map(|flight| &flight.body)
    }

    pub fn next_landing(&self) -> Option<Time> {
        self.landings.first().map(|&(time, _)| time)
    }

    /// Takes in a ship that has just left `ground`. Its period divides a round.
    pub fn lift(&mut self, body: Body, ground: &Plane, now: Time) {
        let track = Track { bounds: grown(body.bounds(now), ROUND), epoch: now, velocity: body.track().velocity };
        if !self.velocities.contains(&track.velocity) {
            self.open_lanes(track.velocity, ground);
        }
        self.lifted += 1;
        self.population += body.population(now);
        self.flights.insert(self.lifted, Flight { body, track, landing: None });
        self.enter(Obstacle::Ship(self.lifted), &track, ground, now);
    }

    /// Lands the ships that are due, and those that the ground has grown towards.
    pub fn land(&mut self, ground: &mut Plane, now: Time) {
        loop {
            while let Some(place) = ground.next_new_place() {
                if !self.lanes.is_empty() && ground.has_tile(place) {
                    self.enter(Obstacle::Tile(place), &Track::at_rest(place.bounds()), ground, now);
                }
            }
            let due = self.landings.first().copied().filter(|&(time, _)| time <= now);
            let Some(((_, ship), flight)) = due.and_then(|due| Some((due, self.flights.remove(&due.1)?))) else {
                return;
            };
            self.landings.pop_first();
            for lanes in self.lanes.iter_mut().filter(|lanes| lanes.velocities.0 == flight.track.velocity) {
                lanes.remove(&flight.track, Obstacle::Ship(ship));
            }
            self.population -= flight.body.population(now);
            ground.set_all(flight.body.cells(now), true);
        }
    }

    /// Pairs a new velocity with rest and with each earlier one.
    fn open_lanes(&mut self, velocity: Velocity, ground: &Plane) {
        for &other in self.velocities.iter().chain(&[Velocity::AT_REST]) {
            let mut lanes = Lanes::new((other, velocity));
            if other == Velocity::AT_REST {
                ground.places().for_each(|place| lanes.insert(&Track::at_rest(place.bounds()), Obstacle::Tile(place)));
            }
            for (&ship, flight) in self.flights.iter().filter(|(_, flight)| flight.track.velocity == other) {
                lanes.insert(&flight.track, Obstacle::Ship(ship));
            }
            self.lanes.extend([lanes, Lanes::new((velocity, other))]);
        }
        self.velocities.push(velocity);
    }

    /// Puts a newcomer in its lanes, and brings landings forward for all that it will meet.
    fn enter(&mut self, newcomer: Obstacle, track: &Track, ground: &Plane, now: Time) {
        let mut meetings = Vec::new();
        for lanes in &mut self.lanes {
            if lanes.velocities.0 == track.velocity {
                lanes.insert(track, newcomer);
            } else if lanes.velocities.1 == track.velocity {
                meetings.extend(lanes.near(track).filter_map(|obstacle| {
                    let other = match obstacle {
                        Obstacle::Tile(place) => Track::at_rest(ground.has_tile(place).then(|| place.bounds())?),
                        Obstacle::Ship(ship) => self.flights[&ship].track,
                    };
                    Some((obstacle, start_of_round(*track.meeting(&other, now..=Time::MAX)?.start())))
                }));
            }
        }
        for (obstacle, time) in meetings {
            self.land_by(obstacle, time);
            self.land_by(newcomer, time);
        }
    }

    fn land_by(&mut self, obstacle: Obstacle, time: Time) {
        if let Obstacle::Ship(ship) = obstacle
            && let Some(flight) = self.flights.get_mut(&ship)
            && flight.landing.is_none_or(|landing| time < landing)
        {
            if let Some(later) = flight.landing.replace(time) {
                self.landings.remove(&(later, ship));
            }
            self.landings.insert((time, ship));
        }
    }
}
