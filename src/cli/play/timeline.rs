//! A pattern moving forwards and backwards through its generations, a little work at a time.
//!
//! Life cannot be run in reverse, so going back is going forwards again from an earlier copy.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use digitlife::engine::{RunError, Universe};
use digitlife::pattern::Cell;

use super::ages::{self, Ages};
use super::watch::{Ending, Watch};

/// The work between two checkpoints, which is about the most that a step back has to redo.
const CHECKPOINT_WORK: Duration = Duration::from_millis(100);
const MAX_CHECKPOINTS: usize = 8;
/// A larger pattern gets no checkpoints, to spare memory.
const MAX_CHECKPOINT_POPULATION: u128 = 4_000_000;

/// On the way back, the generations that are taken singly, so that ages and short cycles are known on arrival.
const LEAD_IN: u64 = ages::OLDEST as u64;
/// The generations taken at once before that.
const LEAP: u64 = 1024;

pub struct Timeline {
    /// Generation 0, once it has been left.
    start: Option<Universe>,
    /// The last edit after generation 0, once it has been left. There is no stepping back past it.
    edited: Option<Universe>,
    /// Whether `now` cannot be reached again from the copies.
    is_fresh: bool,
    checkpoints: VecDeque<Universe>,
    work_since_checkpoint: Duration,
    now: Universe,
    /// The generation that is wanted.
    target: u64,
    /// Whether the way to `target` has been travelled before.
    is_replaying: bool,
    /// Absent until the first of a row of single steps.
    watch: Option<Watch>,
    ages: Option<Ages>,
}

impl Timeline {
    pub fn new(now: Universe, with_ages: bool) -> Self {
        let mut timeline = Self {
            start: None,
            edited: None,
            is_fresh: true,
            checkpoints: VecDeque::new(),
            work_since_checkpoint: Duration::ZERO,
            now,
            target: 0,
            is_replaying: false,
            watch: None,
            ages: None,
        };
        timeline.keep_ages(with_ages);
        timeline
    }

    pub fn now(&self) -> &Universe {
        &self.now
    }

    pub fn ages(&self) -> Option<&Ages> {
        self.ages.as_ref()
    }

    pub fn ending(&self) -> Option<Ending> {
        self.watch.as_ref()?.ending
    }

    /// Whether nothing will change any more.
    pub fn has_stopped(&self) -> bool {
        matches!(self.ending(), Some(Ending::Died { .. } | Ending::Cycle { period: 1 }))
    }

    pub fn is_busy(&self) -> bool {
        self.now.generation() < self.target
    }

    /// The generation that is being gone back to.
    pub fn destination(&self) -> Option<u64> {
        (self.is_replaying && self.is_busy()).then_some(self.target)
    }

    /// Asks for more generations, which [`Self::work`] then runs.
    pub fn go_forward(&mut self, generations: u64) {
        self.is_replaying &= self.is_busy();
        self.target += generations;
    }

    /// Drops the generations that were asked for and not yet run.
    pub fn halt(&mut self) {
        self.target = self.now.generation();
    }

    /// Asks for the generation before, unless this is the first one or the last edit.
    pub fn go_back(&mut self) -> bool {
        let from = self.destination().unwrap_or(self.now.generation());
        let can_go = !self.is_fresh && from > self.edited.as_ref().map_or(0, Universe::generation);
        if can_go {
            self.replay_to(from - 1);
        }
        can_go
    }

    /// Returns to generation 0, without the edits that were made after it.
    pub fn restart(&mut self) {
        if let Some(start) = self.start.take() {
            *self = Self::new(start, self.ages.is_some());
        }
        self.halt();
    }

    pub fn keep_ages(&mut self, is_wanted: bool) {
        self.ages = is_wanted.then(Ages::default);
        if is_wanted && !self.is_fresh {
            self.replay_to(self.destination().unwrap_or(self.now.generation()));
        }
        self.update_ages(0);
    }

    pub fn edit(&mut self, cells: impl IntoIterator<Item = Cell>, alive: bool) -> Result<(), RunError> {
        if self.now.generation() == 0 {
            self.start = None;
        }
        (self.is_fresh, self.watch) = (true, None);
        self.checkpoints.clear();
        self.halt();
        let result = cells.into_iter().try_for_each(|cell| self.now.set_cell(cell, alive));
        self.update_ages(0);
        result
    }

    /// Runs towards the generation that is wanted, until `deadline`. It halts when the pattern stops changing.
    pub fn work(&mut self, deadline: Instant) -> Result<(), RunError> {
        let started = Instant::now();
        if self.is_busy() && std::mem::take(&mut self.is_fresh) {
            let copy = if self.now.generation() == 0 { &mut self.start } else { &mut self.edited };
            *copy = Some(self.now.clone());
        }
        self.now.set_deadline(Some(deadline));
        while self.is_busy() {
            match self.step() {
                Ok(()) if Instant::now() < deadline => {}
                Ok(()) | Err(RunError::OutOfTime) => break,
                Err(error) => {
                    self.halt();
                    return Err(error);
                }
            }
        }
        self.work_since_checkpoint += started.elapsed();
        if self.work_since_checkpoint >= CHECKPOINT_WORK && self.now.population() <= MAX_CHECKPOINT_POPULATION {
            if self.checkpoints.len() == MAX_CHECKPOINTS {
                self.checkpoints.pop_front();
            }
            self.checkpoints.push_back(self.now.clone());
            self.work_since_checkpoint = Duration::ZERO;
        }
        Ok(())
    }

    fn step(&mut self) -> Result<(), RunError> {
        let left = self.target - self.now.generation();
        if self.is_replaying && left > LEAD_IN && self.watch.is_none() {
            return self.now.advance(LEAP.min(left - LEAD_IN));
        }
        if self.watch.is_none() {
            self.watch.insert(Watch::default()).observe(&self.now);
            self.update_ages(0);
        }
        if matches!(self.ending(), Some(Ending::Died { .. })) {
            self.halt();
            return Ok(());
        }
        let had_stopped = self.has_stopped();
        self.now.advance(1)?;
        self.watch.iter_mut().for_each(|watch| watch.observe(&self.now));
        self.update_ages(1);
        if !self.is_replaying && !had_stopped && self.has_stopped() {
            self.halt();
        }
        Ok(())
    }

    fn replay_to(&mut self, target: u64) {
        self.checkpoints.retain(|checkpoint| checkpoint.generation() + LEAD_IN <= target);
        if let Some(copy) = self.checkpoints.back().or(self.edited.as_ref()).or(self.start.as_ref()) {
            (self.now, self.target, self.is_replaying, self.watch) = (copy.clone(), target, true, None);
            self.ages = self.ages.take().map(|_| Ages::default());
            self.update_ages(0);
        }
    }

    fn update_ages(&mut self, generations: u8) {
        self.ages.iter_mut().for_each(|ages| ages.update(&self.now, generations));
    }
}
