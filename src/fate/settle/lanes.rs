//! An index of moving boxes, which finds those that another box can meet without looking at the rest.

use std::collections::BTreeSet;

use super::track::{REACH, Time, Track, Velocity, grown};
use crate::pattern::Bounds;

/// Tracks of one velocity, sorted for visitors of a second velocity.
///
/// Seen from a visitor, the members move along one axis. Distance across that axis, taken at generation 0, is a track's
/// *lane*, and two tracks meet only if their lanes overlap. Distance along it gives the order in which they meet.
#[derive(Clone)]
pub struct Lanes<Member> {
    pub velocities: (Velocity, Velocity),
    axis: [i64; 2],
    /// Neighbouring lanes make a band, of 2 to this power.
    band_bits: u32,
    /// Each member by the band of its lane's near edge, and then by its front.
    members: BTreeSet<(i128, i128, Option<Member>)>,
    widest: i128,
    longest: i128,
}

/// The least and the greatest product of `direction` with a point within `margin` of a track, at generation 0.
fn span(track: &Track, margin: i64, direction: [i64; 2]) -> (i128, i128) {
    let Bounds { left, top, right, bottom } = grown(track.bounds, margin);
    let product = |x: i64, y: i64| i128::from(direction[0]) * i128::from(x) + i128::from(direction[1]) * i128::from(y);
    let Velocity { right: speed_right, down, generations } = track.velocity;
    let drift = product(speed_right, down) * i128::from(track.epoch) / i128::from(generations);
    let corners = [product(left, top), product(right, top), product(left, bottom), product(right, bottom)];
    let (least, most) = corners.iter().fold((i128::MAX, i128::MIN), |(least, most), &at| (least.min(at), most.max(at)));
    // The extra 1 allows for the rounding of `drift`.
    (least - drift - 1, most - drift + 1)
}

impl<Member: Copy + Ord> Lanes<Member> {
    /// An empty index of members with the first velocity, for visitors with the second. Its bands are about
    /// `band_width` cells wide: narrow ones suit [`Self::near`], and those as wide as a track suit [`Self::first_meeting`].
    pub fn new(velocities: (Velocity, Velocity), band_width: i64) -> Self {
        // Any axis serves for equal velocities. This one is not a direction in which ships fly.
        let axis = if velocities.0 == velocities.1 { [1, 3] } else { velocities.0.relative_to(velocities.1) };
        let band_bits = (i128::from(band_width) * i128::from(axis[0].abs() + axis[1].abs())).ilog2();
        Self { velocities, axis, band_bits, members: BTreeSet::new(), widest: 0, longest: 0 }
    }

    fn lane(&self, track: &Track, margin: i64) -> (i128, i128) {
        span(track, margin, [-self.axis[1], self.axis[0]])
    }

    pub fn insert(&mut self, track: &Track, member: Member) {
        let ((near, far), (back, front)) = (self.lane(track, 0), span(track, 0, self.axis));
        (self.widest, self.longest) = (self.widest.max(far - near), self.longest.max(front - back));
        self.members.insert((near >> self.band_bits, front, Some(member)));
    }

    pub fn remove(&mut self, track: &Track, member: Member) {
        self.members.remove(&(self.lane(track, 0).0 >> self.band_bits, span(track, 0, self.axis).1, Some(member)));
    }

    /// The first and the last band that can hold a member in the visitor's lane.
    fn bands(&self, visitor: &Track) -> (i128, i128) {
        let (near, far) = self.lane(visitor, REACH);
        ((near - self.widest) >> self.band_bits, far >> self.band_bits)
    }

    /// The members that `visitor` may meet, in the past or the future.
    pub fn near(&self, visitor: &Track) -> impl Iterator<Item = Member> + use<'_, Member> {
        let (first, last) = self.bands(visitor);
        self.members.range((first, i128::MIN, None)..(last + 1, i128::MIN, None)).filter_map(|&(_, _, member)| member)
    }

    /// The first generation from `now` on in which `visitor` meets a member, or `known` if that is earlier. The two
    /// velocities must differ. It asks for the tracks of only the nearest few members.
    pub fn first_meeting<'a>(
        &self,
        visitor: &Track,
        now: Time,
        mut known: Option<Time>,
        track_of: impl Fn(Member) -> &'a Track,
    ) -> Option<Time> {
        let ((first, last), (back, front)) = (self.bands(visitor), span(visitor, REACH, self.axis));
        let speed = i128::from(self.axis[0]).pow(2) + i128::from(self.axis[1]).pow(2);
        let scale = i128::from(self.velocities.0.generations * self.velocities.1.generations);
        let passed = front + self.longest - (speed * i128::from(now)).div_euclid(scale) + 1;
        for band in first..=last {
            for &(_, member_front, member) in self.members.range((band, i128::MIN, None)..(band, passed, None)).rev() {
                if known.is_some_and(|known| (back - member_front) * scale > speed * i128::from(known)) {
                    break;
                }
                let meeting =
                    member.and_then(|member| track_of(member).meeting(visitor, now..=known.unwrap_or(Time::MAX)));
                known = meeting.map(|meeting| *meeting.start()).or(known);
            }
        }
        known
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::super::track::moved;
    use super::super::track::tests::random_track;
    use super::*;

    #[test]
    fn no_meeting_is_overlooked() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..3000 {
            let (visitor, velocity) = (random_track(&mut random), random_track(&mut random).velocity);
            let members: Vec<_> = (0..12).map(|_| Track { velocity, ..random_track(&mut random) }).collect();
            let mut lanes = Lanes::new((velocity, visitor.velocity), random.i64(1..40));
            members.iter().enumerate().for_each(|(index, track)| lanes.insert(track, index));
            let now = random.i64(-100..100);
            let meeting = |track: &Track| track.meeting(&visitor, now..=Time::MAX).map(|meeting| *meeting.start());
            let near: Vec<_> = lanes.near(&visitor).collect();
            assert!(members.iter().enumerate().all(|(index, track)| meeting(track).is_none() || near.contains(&index)));
            if velocity != visitor.velocity {
                let first = lanes.first_meeting(&visitor, now, None, |index| &members[index]);
                assert_eq!(first, members.iter().filter_map(meeting).min());
            }
        }
    }

    #[test]
    fn the_first_meeting_in_a_crowded_lane_takes_few_looks() {
        let bounds = Bounds { left: 0, top: 0, right: 3, bottom: 3 };
        let ship = |x, right| Track { bounds: moved(bounds, x, 0), epoch: 0, velocity: Velocity::new(right, 1, 4) };
        let members: Vec<_> = (0..1000).map(|index| ship(100 * index, 1)).collect();
        let (visitor, looks) = (ship(50_050, -1), Cell::new(0));
        let mut lanes = Lanes::new((members[0].velocity, visitor.velocity), 32);
        members.iter().enumerate().for_each(|(index, track)| lanes.insert(track, index));
        let track_of = |index: usize| {
            looks.set(looks.get() + 1);
            &members[index]
        };
        assert_eq!((lanes.first_meeting(&visitor, 0, None, track_of), looks.get()), (Some(90), 1));
    }
}
