//! The proof that puffers and guns go on for ever.
//!
//! An engine's *head* is a set of cells which, run on its own for a period, gives the head again, displaced or not, and
//! some bodies: the *output*. Each body of the output starts a *stream* of copies, one for each period. If no two of
//! all the heads, the members of the streams and the other bodies ever touch, then by induction the pattern is their
//! union in every generation, and it gains the output in every period.

use super::body::Body;
use super::track::{REACH, Time, Track, Velocity, grown};
use super::trail::Trail;
use crate::pattern::{Bounds, Cell};

/// The most members of a stream that are compared one by one with a body before the rest must be clear as a whole.
const MOST_MEMBERS: Time = 1024;

/// What makes a pattern grow.
pub enum Growth {
    Engines(Vec<Engine>),
    Trail(Trail),
}

/// A puffer or a gun, whose output is clear of its head and of all later output.
pub struct Engine {
    /// One period, with the output as it forms.
    pub head: Body,
    /// What the first period leaves, from the end of that period on.
    pub output: Vec<Body>,
}

impl Engine {
    /// The engine, if it is clear of itself. Every period is like the first, so only the first output is checked.
    pub fn new(head: Body, output: Vec<Body>) -> Option<Self> {
        let engine = Self { head, output };
        let is_clear = |(index, body): (usize, &Body)| {
            let first_member = |stream| Time::from(stream == index);
            never_touch(body, &engine.head)
                && (0..engine.output.len()).all(|stream| engine.stream_misses(stream, first_member(stream), body))
        };
        engine.output.iter().enumerate().all(is_clear).then_some(engine)
    }

    /// The member of a stream that comes `periods` after the first.
    fn member(&self, stream: usize, periods: Time) -> Body {
        let (first, shift) = (&self.output[stream], self.head.shift());
        Body {
            motion: first.motion.clone(),
            origin: Cell::new(first.origin.x + periods * shift.x, first.origin.y + periods * shift.y),
            epoch: first.epoch + periods * self.head.period(),
        }
    }

    /// The region that holds `member` and all that follow it in its stream.
    fn wedge_from(&self, member: &Body) -> Wedge {
        Wedge::swept(member.track(), self.head.track().velocity)
    }

    /// Whether `body` is certain never to touch the members of a stream from the one given on.
    fn stream_misses(&self, stream: usize, first_member: Time, body: &Body) -> bool {
        let path = Wedge::of(body);
        // To a body that keeps pace with the head, members look alike once both are back in phase.
        let keeps_pace = body.track().velocity == self.head.track().velocity && body.epoch <= self.output[stream].epoch;
        let alike_after =
            keeps_pace.then(|| first_member + num_integer::lcm(body.period(), self.head.period()) / self.head.period());
        for periods in first_member..MOST_MEMBERS {
            let member = self.member(stream, periods);
            if alike_after == Some(periods) || self.wedge_from(&member).is_apart_from(&path) {
                return true;
            }
            if !never_touch(&member, body) {
                break;
            }
        }
        false
    }

    fn misses(&self, body: &Body) -> bool {
        never_touch(&self.head, body) && (0..self.output.len()).all(|stream| self.stream_misses(stream, 0, body))
    }

    fn wedges(&self) -> impl Iterator<Item = Wedge> {
        self.output.iter().map(|first| self.wedge_from(first))
    }
}

/// Whether the engines and their streams are certain never to touch each other or any of `bodies`.
pub fn all_clear(engines: &[Engine], bodies: &[Body]) -> bool {
    let are_apart = |engine: &Engine, other: &Engine| {
        engine.misses(&other.head)
            && other.misses(&engine.head)
            && engine.wedges().all(|wedge| other.wedges().all(|other| wedge.is_apart_from(&other)))
    };
    engines.iter().enumerate().all(|(index, engine)| {
        engines[..index].iter().all(|other| are_apart(engine, other)) && bodies.iter().all(|body| engine.misses(body))
    })
}

/// Whether two bodies never touch once both exist.
fn never_touch(body: &Body, other: &Body) -> bool {
    body.contacts(other, body.epoch.max(other.epoch)..=Time::MAX).next().is_none()
}

/// A direction in space and time: right, down and later.
type Direction = [i128; 3];

fn direction(velocity: Velocity) -> Direction {
    [velocity.right, velocity.down, velocity.generations].map(i128::from)
}

/// A convex region of space and time: a track from its epoch on, swept any distance along `repeat`.
pub struct Wedge {
    track: Track,
    repeat: Direction,
}

impl Wedge {
    pub fn of(body: &Body) -> Self {
        Self { track: body.track(), repeat: [0; 3] }
    }

    pub fn swept(track: Track, along: Velocity) -> Self {
        Self { track, repeat: direction(along) }
    }

    /// Whether the two stay out of reach, as shown by a plane that parts them. If there is such a plane, then there is
    /// one that is parallel to two of their edges.
    pub fn is_apart_from(&self, other: &Self) -> bool {
        let edges = [
            direction(self.track.velocity),
            self.repeat,
            direction(other.track.velocity),
            other.repeat,
            [1, 0, 0],
            [0, 1, 0],
        ];
        let mut normals = edges.iter().flat_map(|&a| {
            edges.iter().map(move |b| [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])
        });
        normals.any(|normal| {
            let lowest = self.lowest(normal, REACH);
            lowest
                .and_then(|lowest| Some(lowest + other.lowest(normal.map(|part| -part), 0)?))
                .is_some_and(|gap| gap > 0)
        })
    }

    /// How low the wedge, with a margin, goes when `up` is upwards, unless it falls without end.
    fn lowest(&self, up: Direction, margin: i64) -> Option<i128> {
        let height = |point: Direction| up[0] * point[0] + up[1] * point[1] + up[2] * point[2];
        (height(direction(self.track.velocity)) >= 0 && height(self.repeat) >= 0).then(|| {
            let Bounds { left, top, right, bottom } = grown(self.track.bounds, margin);
            let corner = [if up[0] < 0 { right } else { left }, if up[1] < 0 { bottom } else { top }, self.track.epoch];
            height(corner.map(i128::from))
        })
    }
}
