//! Clusters that recur, placed in space and time.

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use num_integer::Integer;

use super::lanes::Lanes;
use super::track::{REACH, Time, Track, Velocity, grown, moved, overlap};
use crate::fate::{Catalogue, Object};
use crate::pattern::{Bounds, Cell, Pattern};

/// One period of a cluster that recurs.
pub struct Motion {
    /// Each phase with its bounding box.
    phases: Vec<(Pattern, Bounds)>,
    /// The displacement in a period.
    shift: Cell,
    /// A box that holds every phase, if it starts with the first.
    track: Track,
    objects: OnceLock<Vec<Object>>,
}

impl Motion {
    /// The motion through `phases`, after which the first comes again, displaced by `shift`. No phase may be empty.
    pub fn new(phases: Vec<Pattern>, shift: Cell) -> Option<Self> {
        let period = phases.len() as Time;
        let phases: Vec<_> =
            phases.into_iter().map(|phase| phase.bounds().map(|bounds| (phase, bounds))).collect::<Option<_>>()?;
        let taken_back = (0..).zip(&phases).flat_map(|(time, &(_, bounds)): (Time, _)| {
            [Integer::div_floor, Integer::div_ceil]
                .map(|divide| moved(bounds, divide(&(-shift.x * time), &period), divide(&(-shift.y * time), &period)))
        });
        let bounds = taken_back.reduce(Bounds::union)?;
        let track = Track { bounds, epoch: 0, velocity: Velocity::new(shift.x, shift.y, period) };
        Some(Self { phases, shift, track, objects: OnceLock::new() })
    }

    /// The live cells of all phases together.
    pub fn size(&self) -> u64 {
        self.phases.iter().map(|(phase, _)| phase.population()).sum()
    }
}

/// A motion whose first phase is at `origin` in generation `epoch`. It can be followed to any time, earlier or later.
#[derive(Clone)]
pub struct Body {
    pub motion: Arc<Motion>,
    pub origin: Cell,
    pub epoch: Time,
}

impl Body {
    pub fn period(&self) -> Time {
        self.motion.phases.len() as Time
    }

    /// The displacement in a period.
    pub fn shift(&self) -> Cell {
        self.motion.shift
    }

    pub fn is_at_rest(&self) -> bool {
        self.motion.track.velocity == Velocity::AT_REST
    }

    pub fn track(&self) -> Track {
        let Track { bounds, velocity, .. } = self.motion.track;
        Track { bounds: moved(bounds, self.origin.x, self.origin.y), epoch: self.epoch, velocity }
    }

    /// The phase at `time`, its box, and where their origin then is.
    fn at(&self, time: Time) -> (&Pattern, Bounds, Cell) {
        let (periods, phase) = (time - self.epoch).div_mod_floor(&self.period());
        let (cells, bounds) = &self.motion.phases[phase as usize];
        let shift = self.motion.shift;
        (cells, *bounds, Cell::new(self.origin.x + periods * shift.x, self.origin.y + periods * shift.y))
    }

    pub fn population(&self, time: Time) -> u64 {
        self.at(time).0.population()
    }

    pub fn bounds(&self, time: Time) -> Bounds {
        let (_, bounds, origin) = self.at(time);
        moved(bounds, origin.x, origin.y)
    }

    pub fn cells(&self, time: Time) -> impl Iterator<Item = Cell> + '_ {
        let (phase, _, origin) = self.at(time);
        phase.cells().iter().map(move |cell| Cell::new(cell.x + origin.x, cell.y + origin.y))
    }

    /// The objects that it separates into.
    pub fn objects(&self, catalogue: &mut Catalogue) -> &[Object] {
        self.motion.objects.get_or_init(|| catalogue.separate(&self.motion.phases[0].0, self.period() as u64))
    }

    /// Whether a cell of each is within reach of the other at `time`.
    fn touches(&self, other: &Self, time: Time) -> bool {
        if !overlap(grown(self.bounds(time), REACH), other.bounds(time)) {
            return false;
        }
        let (small, large) = if self.population(time) < other.population(time) { (self, other) } else { (other, self) };
        let (phase, _, origin) = large.at(time);
        small.cells(time).any(|cell| {
            let near = grown(Cell::new(cell.x - origin.x, cell.y - origin.y).into(), REACH);
            let from = phase.cells().partition_point(|other| other.y < near.top);
            phase.cells()[from..].iter().take_while(|other| other.y <= near.bottom).any(|&other| near.contains(other))
        })
    }

    /// The generations of `within` in which the two touch. If they keep pace, only those of one common period.
    pub fn contacts<'a>(&'a self, other: &'a Self, within: RangeInclusive<Time>) -> impl Iterator<Item = Time> + 'a {
        let (own, others) = (self.track(), other.track());
        let enough = if own.velocity == others.velocity { self.period().lcm(&other.period()) } else { Time::MAX };
        let meeting = own.meeting(&others, within).into_iter().flatten();
        meeting.take(enough as usize).filter(move |&time| self.touches(other, time))
    }
}

/// All the cells of some bodies at `time`.
pub fn assemble(bodies: &[Body], time: Time) -> Pattern {
    bodies.iter().flat_map(|body| body.cells(time)).collect()
}

/// Calls `visit` with every pair of bodies that may ever meet, but for pairs that are both at rest.
pub fn for_each_near_pair(bodies: &[Body], mut visit: impl FnMut(&Body, &Body)) {
    let mut velocities: Vec<_> = bodies.iter().map(|body| body.track().velocity).collect();
    velocities.retain(|&velocity| velocity != Velocity::AT_REST);
    velocities.sort_unstable();
    velocities.dedup();
    let with = |velocity| bodies.iter().enumerate().filter(move |(_, body)| body.motion.track.velocity == velocity);
    for (rank, &moving) in velocities.iter().enumerate() {
        for &other in velocities[rank..].iter().chain(&[Velocity::AT_REST]) {
            let mut lanes = Lanes::new((moving, other), 1);
            with(moving).for_each(|(index, body)| lanes.insert(&body.track(), index));
            for (index, visitor) in with(other) {
                let members = lanes.near(&visitor.track()).filter(|&member| moving != other || member < index);
                members.for_each(|member| visit(&bodies[member], visitor));
            }
        }
    }
}

/// The first generation from `now` on in which a moving body touches another.
pub fn first_contact(bodies: &[Body], now: Time) -> Option<Time> {
    let mut first = None;
    for_each_near_pair(bodies, |body, other| {
        first = body.contacts(other, now..=first.unwrap_or(Time::MAX)).next().or(first);
    });
    first
}
