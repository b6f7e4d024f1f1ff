//! Spaceships that have been lifted off the plane, and when each must land.
//!
//! A ship lands at the start of any round in which it could come within reach of a tile, or of an earlier ship with
//! another velocity; its tiles then bring that ship down too. Ships with one velocity never meet: the later was clear
//! of the earlier for a round, which is a period of both. So the plane and the sky together are always exactly the
//! pattern.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::atlas::Atlas;
use super::body::Body;
use super::lanes::Lanes;
use super::track::{Time, Track, Velocity, grown};
use super::world::{ROUND, start_of_round};
use crate::engine::Plane;

/// The width of a band of lanes between two kinds of ship: a little more than a glider's track.
const BAND_WIDTH: i64 = 32;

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
    /// The ships of each velocity, as seen from each other velocity and from rest.
    lanes: Vec<Lanes<u64>>,
    /// Kept from the first lift on.
    atlas: Atlas,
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
        if self.lifted == 0 {
            ground.places().for_each(|place| self.atlas.insert(place));
        }
        if !self.velocities.contains(&track.velocity) {
            self.open_lanes(track.velocity);
        }
        self.lifted += 1;
        let ship = self.lifted;
        self.population += body.population(now);
        self.flights.insert(ship, Flight { body, track, landing: None });
        for lanes in self.lanes.iter_mut().filter(|lanes| lanes.velocities.0 == track.velocity) {
            lanes.insert(&track, ship);
        }
        let mut first = self.atlas.first_meeting(&track, ground, now);
        for lanes in self.lanes.iter().filter(|lanes| lanes.velocities.1 == track.velocity) {
            first = lanes.first_meeting(&track, now, first, |other| &self.flights[&other].track);
        }
        if let Some(first) = first {
            self.land_by(ship, first);
        }
    }

    /// Lands the ships that are due, and those that the ground has grown towards.
    pub fn land(&mut self, ground: &mut Plane, now: Time) {
        loop {
            while let Some(place) = ground.next_new_place() {
                if self.lifted > 0 {
                    self.atlas.insert(place);
                    self.warn_of(&Track::at_rest(place.bounds()), now);
                }
            }
            let Some(&(_, ship)) = self.landings.first().filter(|&&(time, _)| time <= now) else { return };
            self.landings.pop_first();
            let Some(Flight { body, track, .. }) = self.flights.remove(&ship) else { continue };
            for lanes in self.lanes.iter_mut().filter(|lanes| lanes.velocities.0 == track.velocity) {
                lanes.remove(&track, ship);
            }
            self.population -= body.population(now);
            ground.set_all(body.cells(now), true);
        }
    }

    /// Pairs a new velocity with rest and with each earlier one.
    fn open_lanes(&mut self, velocity: Velocity) {
        self.lanes.push(Lanes::new((velocity, Velocity::AT_REST), 1));
        for &other in &self.velocities {
            let mut lanes = Lanes::new((other, velocity), BAND_WIDTH);
            for (&ship, flight) in self.flights.iter().filter(|(_, flight)| flight.track.velocity == other) {
                lanes.insert(&flight.track, ship);
            }
            self.lanes.extend([lanes, Lanes::new((velocity, other), BAND_WIDTH)]);
        }
        self.velocities.push(velocity);
    }

    /// Brings the landing forward for each ship that will meet a new tile.
    fn warn_of(&mut self, tile: &Track, now: Time) {
        let lanes = self.lanes.iter().filter(|lanes| lanes.velocities.1 == Velocity::AT_REST);
        let meeting = |ship| Some((*self.flights[&ship].track.meeting(tile, now..=Time::MAX)?.start(), ship));
        let meetings: Vec<_> = lanes.flat_map(|lanes| lanes.near(tile)).filter_map(meeting).collect();
        meetings.into_iter().for_each(|(time, ship)| self.land_by(ship, time));
    }

    fn land_by(&mut self, ship: u64, meeting: Time) {
        let time = start_of_round(meeting);
        if let Some(flight) = self.flights.get_mut(&ship)
            && flight.landing.is_none_or(|landing| time < landing)
        {
            if let Some(later) = flight.landing.replace(time) {
                self.landings.remove(&(later, ship));
            }
            self.landings.insert((time, ship));
        }
    }
}
