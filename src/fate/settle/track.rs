//! Boxes that move at a steady velocity, and when they meet.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use num_integer::Integer;

use crate::pattern::Bounds;

/// A generation. It is signed because objects are also followed back from where they were found.
pub type Time = i64;

/// Cells further apart than this, in columns or in rows, share no neighbour and so cannot act on each other.
pub const REACH: i64 = 2;

/// A displacement in a number of generations, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Velocity {
    pub right: i64,
    pub down: i64,
    pub generations: Time,
}

impl Velocity {
    pub const AT_REST: Self = Self { right: 0, down: 0, generations: 1 };

    pub fn new(right: i64, down: i64, generations: Time) -> Self {
        let common = right.gcd(&down).gcd(&generations);
        Self { right: right / common, down: down / common, generations: generations / common }
    }

    /// The difference of two velocities, multiplied by both their generations.
    fn relative_to(self, other: Self) -> [i64; 2] {
        [(self.right, other.right), (self.down, other.down)]
            .map(|(own, others)| own * other.generations - others * self.generations)
    }
}

/// A box with `margin` more cells on every side.
pub fn grown(bounds: Bounds, margin: i64) -> Bounds {
    let Bounds { left, top, right, bottom } = bounds;
    Bounds { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin }
}

/// A box in another place.
pub fn moved(bounds: Bounds, across: i64, down: i64) -> Bounds {
    let Bounds { left, top, right, bottom } = bounds;
    Bounds { left: left + across, top: top + down, right: right + across, bottom: bottom + down }
}

/// Whether two boxes have a cell in common.
pub fn overlap(first: Bounds, second: Bounds) -> bool {
    first.left <= second.right && second.left <= first.right && first.top <= second.bottom && second.top <= first.bottom
}

/// A box that is at `bounds` in generation `epoch`, and glides on at `velocity`, through fractions of a cell too.
#[derive(Clone, Copy, Debug)]
pub struct Track {
    pub bounds: Bounds,
    pub epoch: Time,
    pub velocity: Velocity,
}

impl Track {
    pub fn at_rest(bounds: Bounds) -> Self {
        Self { bounds, epoch: 0, velocity: Velocity::AT_REST }
    }

    /// The generations of `within` in which the two boxes are within reach of each other, if there are any.
    pub fn meeting(&self, other: &Self, within: RangeInclusive<Time>) -> Option<RangeInclusive<Time>> {
        let (own, others) = (self.velocity, other.velocity);
        let (near, far) = (grown(self.bounds, REACH), other.bounds);
        let [across, down] = own.relative_to(others);
        let axes = [
            (across, others.right, far.left - near.right, far.right - near.left),
            (down, others.down, far.top - near.bottom, far.bottom - near.top),
        ];
        // Time counts from `self.epoch`, and lengths are scaled so that both velocities are whole.
        let scale = i128::from(own.generations * others.generations);
        let [mut first, mut last] = [within.start(), within.end()].map(|&end| i128::from(end) - i128::from(self.epoch));
        for (closing, speed, least, most) in axes {
            let drift = i128::from(self.epoch - other.epoch) * i128::from(speed * own.generations);
            let [least, most] = [least, most].map(|gap| i128::from(gap) * scale + drift);
            let (least, most) = if closing < 0 { (-most, -least) } else { (least, most) };
            if closing != 0 {
                first = first.max(Integer::div_ceil(&least, &closing.abs().into()));
                last = last.min(Integer::div_floor(&most, &closing.abs().into()));
            } else if least > 0 || most < 0 {
                return None;
            }
        }
        let generation = |time: i128| (time + i128::from(self.epoch)) as Time;
        (first <= last).then(|| generation(first)..=generation(last))
    }
}

/// Tracks of one velocity, sorted so that those which a track of a second velocity can ever meet are found at once.
///
/// Seen from either kind, the other moves along one axis. Distance across that axis, taken at generation 0, is a
/// track's *lane*, and two tracks meet only if their lanes overlap.
#[derive(Clone)]
pub struct Lanes<Member> {
    pub velocities: (Velocity, Velocity),
    axis: [i64; 2],
    /// Each member by the near edge of its lane.
    members: BTreeSet<(i128, Option<Member>)>,
    widest: i128,
}

impl<Member: Copy + Ord> Lanes<Member> {
    /// An empty index of members with the first velocity, for visitors with the second.
    pub fn new(velocities: (Velocity, Velocity)) -> Self {
        // Any axis serves for equal velocities. This one is not a direction in which ships fly.
        let axis = if velocities.0 == velocities.1 { [1, 3] } else { velocities.0.relative_to(velocities.1) };
        Self { velocities, axis, members: BTreeSet::new(), widest: 0 }
    }

    fn lane(&self, track: &Track, margin: i64) -> (i128, i128) {
        let Bounds { left, top, right, bottom } = grown(track.bounds, margin);
        let across =
            |x: i64, y: i64| i128::from(self.axis[0]) * i128::from(y) - i128::from(self.axis[1]) * i128::from(x);
        let Velocity { right: speed_right, down, generations } = track.velocity;
        let drift = across(speed_right, down) * i128::from(track.epoch) / i128::from(generations);
        let corners = [across(left, top), across(right, top), across(left, bottom), across(right, bottom)];
        let (near, far) = corners.iter().fold((i128::MAX, i128::MIN), |(near, far), &at| (near.min(at), far.max(at)));
        // The extra 1 allows for the rounding of `drift`.
        (near - drift - 1, far - drift + 1)
    }

    pub fn insert(&mut self, track: &Track, member: Member) {
        let (near, far) = self.lane(track, 0);
        self.widest = self.widest.max(far - near);
        self.members.insert((near, Some(member)));
    }

    pub fn remove(&mut self, track: &Track, member: Member) {
        self.members.remove(&(self.lane(track, 0).0, Some(member)));
    }

    /// The members that `visitor` may meet, in the past or the future.
    pub fn near(&self, visitor: &Track) -> impl Iterator<Item = Member> + use<'_, Member> {
        let (near, far) = self.lane(visitor, REACH);
        self.members.range((near - self.widest, None)..(far + 1, None)).filter_map(|&(_, member)| member)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pattern::Cell;

    #[test]
    fn meetings_and_lanes_agree_with_moving_the_boxes() {
        let mut random = fastrand::Rng::with_seed(4);
        let mut track = || Track {
            bounds: grown(Cell::new(random.i64(-30..30), random.i64(-30..30)).into(), random.i64(0..6)),
            epoch: 12 * random.i64(-3..3),
            velocity: Velocity::new(random.i64(-1..=1), random.i64(-1..=1), random.i64(1..=4)),
        };
        let at = |track: &Track, time: Time| {
            let steps = (time - track.epoch) / track.velocity.generations;
            moved(track.bounds, steps * track.velocity.right, steps * track.velocity.down)
        };
        for _ in 0..3000 {
            let (first, second) = (track(), track());
            let meeting = first.meeting(&second, -240..=240);
            for time in (-240..=240).step_by(12) {
                let near = overlap(grown(at(&first, time), REACH), at(&second, time));
                assert_eq!(meeting.as_ref().is_some_and(|meeting| meeting.contains(&time)), near);
            }
            let mut lanes = Lanes::new((first.velocity, second.velocity));
            lanes.insert(&first, ());
            assert!(meeting.is_none() || lanes.near(&second).count() == 1);
        }
    }
}
