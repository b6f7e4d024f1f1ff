//! Which generations to draw.

use std::num::NonZeroU64;

use super::PictureError;
use crate::fate::{Fate, Outcome};

/// The most frames of an animation whose step is not given.
const FRAMES: u64 = 500;

/// The longest span that is played at a rising pace. Beyond it equal steps are far cheaper, as HashLife reuses them.
const LONGEST_EASED: u64 = 50_000;

/// Generations from `first` to `last`. Both are drawn, whatever the step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The first generation.
    pub first: u64,
    /// The last generation, which counts as `first` if it is earlier.
    pub last: u64,
    /// The generations from one frame to the next. By default it suits the format.
    pub step: Option<NonZeroU64>,
}

impl Span {
    /// The most frames that a given step may lead to.
    pub const MAX_FRAMES: u64 = 10_000;

    /// One generation.
    pub fn at(generation: u64) -> Self {
        Self { first: generation, last: generation, step: None }
    }

    /// The generation by which a pattern has shown its fate: its lifespan, and a little more if something still moves.
    pub fn end_of(outcome: &Outcome) -> u64 {
        let lifespan = outcome.lifespan.unwrap_or(0);
        lifespan.saturating_add(match outcome.fate {
            Fate::Dies | Fate::Still => 0,
            Fate::Oscillates => outcome.period.unwrap_or(1).min(250) * 2,
            Fate::Escapes => 40,
            Fate::Grows => 2400,
            Fate::Undecided => 400,
        })
    }

    /// The generations at the span's own step, or else at `step`.
    pub fn generations(self, step: u64) -> impl Iterator<Item = u64> {
        let step = self.step.map_or(step.max(1), NonZeroU64::get);
        let next = move |&now: &u64| (now < self.last).then(|| now.saturating_add(step).min(self.last));
        std::iter::successors(Some(self.first), next)
    }

    /// The same as a list, unless there are more than `most`.
    pub fn frames(self, step: u64, most: u64) -> Result<Vec<u64>, PictureError> {
        let frames: Vec<u64> = self.generations(step).take(most as usize + 1).collect();
        if frames.len() as u64 > most { Err(PictureError::TooManyFrames { most }) } else { Ok(frames) }
    }

    /// The least step that gives no more than `frames`, which are two or more.
    pub(super) fn step_for(self, frames: u64) -> u64 {
        self.last.saturating_sub(self.first).div_ceil(frames - 1)
    }

    /// The frames of an animation. A long span starts a generation at a time and gathers pace. Steps are odd, as even
    /// ones would freeze every blinker.
    pub(super) fn animation_frames(self) -> Result<Vec<u64>, PictureError> {
        let (length, steps) = (self.last.saturating_sub(self.first), FRAMES - 1);
        if self.step.is_some() || !(FRAMES..=LONGEST_EASED).contains(&length) {
            return self.frames(self.step_for(FRAMES) | 1, Self::MAX_FRAMES);
        }
        let skipped = |frame: u64| (length - steps) / 2 * frame * frame / (steps * steps) * 2;
        Ok((0..steps).map(|frame| self.first + frame + skipped(frame)).chain([self.last]).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_animation_rises_from_first_to_last_in_at_most_500_frames() {
        for length in [0, 1, 499, 500, 501, 2400, 50_000, 50_001, u64::MAX - 7] {
            let frames = Span { first: 7, last: 7 + length, step: None }.animation_frames().unwrap();
            assert_eq!((frames[0], frames[frames.len() - 1]), (7, 7 + length));
            assert!(frames.len() <= 500 && frames.is_sorted_by(|earlier, later| earlier < later), "{length}");
        }
    }
}
