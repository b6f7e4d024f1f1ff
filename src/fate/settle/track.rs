//! Boxes that move at a steady velocity, and when they meet.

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
    pub fn relative_to(self, other: Self) -> [i64; 2] {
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

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::pattern::Cell;

    /// A small box near the origin, at any slow velocity.
    pub fn random_track(random: &mut fastrand::Rng) -> Track {
        Track {
            bounds: grown(Cell::new(random.i64(-30..30), random.i64(-30..30)).into(), random.i64(0..6)),
            epoch: 12 * random.i64(-3..3),
            velocity: Velocity::new(random.i64(-1..=1), random.i64(-1..=1), random.i64(1..=4)),
        }
    }

    #[test]
    fn meetings_agree_with_moving_the_boxes() {
        let mut random = fastrand::Rng::with_seed(4);
        let at = |track: &Track, time: Time| {
            let steps = (time - track.epoch) / track.velocity.generations;
            moved(track.bounds, steps * track.velocity.right, steps * track.velocity.down)
        };
        for _ in 0..3000 {
            let (first, second) = (random_track(&mut random), random_track(&mut random));
            let meeting = first.meeting(&second, -240..=240);
            for time in (-240..=240).step_by(12) {
                let near = overlap(grown(at(&first, time), REACH), at(&second, time));
                assert_eq!(meeting.as_ref().is_some_and(|meeting| meeting.contains(&time)), near);
            }
        }
    }
}
