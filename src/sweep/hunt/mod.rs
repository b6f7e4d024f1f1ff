//! The hunt for short numbers that leave one object alone, beyond the reach of an exhaustive search.
//!
//! Some jobs scout: they run symmetric numbers, and random cores between ends that tend to vanish. A number that leaves
//! a [`Goal`] with little else becomes a lead, and other jobs climb from the best leads by changing a few digits at a
//! time. Each job is chosen when the one a fixed distance before it is done, so no result depends on the threads.
//!
//! ```
//! use digitlife::sweep::hunt::{Hunt, HuntError, Strategy};
//!
//! let goals = vec!["long shillelagh".parse()?];
//! let mut hunt = Hunt::new(goals, Default::default(), Strategy::Guided, 1, 0, Default::default());
//! hunt.run::<HuntError>(1, 14_000, || false, |_| Ok(()))?;
//! assert_eq!(hunt.table(hunt.goals(), None, &[])?[0].comparison, Some("improved"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod digits;
mod goal;
mod job;
mod state;
mod stored;
mod symmetry;
mod table;
mod variation;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;

pub use goal::{Goal, GoalError};
use serde::{Deserialize, Serialize};
pub use stored::StateFile;
pub use table::{Exhausted, ExhaustedError, Row};

use self::digits::Digits;
use self::job::{Ground, Haul, Job, LONGEST_LISTED, Task};
use self::state::{State, Trail};
use self::symmetry::{Mirror, Symmetry};
use super::range::{RunnerError, run_ordered};
use crate::engine::Backend;
use crate::fate::{Classifier, Limits, Outcome, Settings};
use crate::glyph::Font;
use crate::pattern::Pattern;

/// How many jobs are chosen ahead, and so the most threads that have work. More would act on staler news.
const JOBS_AHEAD: usize = 32;

/// A number that is still active after this many generations is passed over.
const MOST_GENERATIONS: u64 = 100_000;

/// How numbers are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strategy {
    /// Scouting and climbing, with Hickerson's numbers as the first leads.
    Guided,
    /// The same without his numbers as leads.
    Unseeded,
    /// Random numbers of 7 to 12 digits: the baseline.
    Blind,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: [Self; 3] = [Self::Guided, Self::Unseeded, Self::Blind];

    /// The word for it.
    pub fn name(self) -> &'static str {
        ["guided", "unseeded", "blind"][self as usize]
    }
}

/// Why a hunt cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum HuntError {
    /// The machine would not run it.
    #[error(transparent)]
    Runner(#[from] RunnerError),
    /// The full classifier disagrees with a find.
    #[error("the full classifier does not confirm that {number} leaves {what} alone")]
    Unconfirmed {
        /// The number.
        number: String,
        /// What it was said to leave.
        what: String,
    },
}

/// A hunt under Conway's Life, with what it has found so far.
pub struct Hunt {
    goals: Vec<Goal>,
    font: Font,
    strategy: Strategy,
    seed: u64,
    enough: u64,
    settings: Settings,
    state: State,
}

impl Hunt {
    /// A hunt that has not begun. It gives up a goal once that has a number of `enough` or less.
    pub fn new(mut goals: Vec<Goal>, font: Font, strategy: Strategy, seed: u64, enough: u64, backend: Backend) -> Self {
        goals.sort_by(|one, other| one.key().cmp(other.key()));
        goals.dedup();
        let life = Settings::default();
        let settings =
            Settings { limits: Limits { max_generations: MOST_GENERATIONS, ..life.limits }, backend, ..life };
        let mut hunt = Self { goals, font, strategy, seed, enough, settings, state: State::default() };
        let mut classifier = Classifier::new(settings);
        let trail = |goal: &Goal| {
            let published = hunt.hickerson(goal).map(Digits::of);
            let mut trail = Trail::new(published);
            let start = published.filter(|_| strategy == Strategy::Guided);
            if let Some(sighting) = start.and_then(|start| goal.sight(start, hunt.classify(&mut classifier, start))) {
                trail.offer_lead(sighting, None);
            }
            trail
        };
        hunt.state.trails = hunt.goals.iter().map(trail).collect();
        hunt.state.random = seed;
        hunt
    }

    /// What it is after.
    pub fn goals(&self) -> &[Goal] {
        &self.goals
    }

    /// The font.
    pub fn font(&self) -> &Font {
        &self.font
    }

    /// How many numbers it has run.
    pub fn trials(&self) -> u64 {
        self.state.trials
    }

    /// Whether every goal has a number that is small enough.
    pub fn is_satisfied(&self) -> bool {
        let enough = Digits::of(self.enough);
        self.state.trails.iter().all(|trail| trail.record <= enough)
    }

    /// Hunts until the job that brings the total to `trials`, or until it is satisfied, `stops` says so, or `report`
    /// fails. `report` is called after each job, and `stops` also during one, which is then left for the next run.
    /// However a hunt is divided into runs, the same total gives the same state.
    pub fn run<Error: From<HuntError> + From<RunnerError>>(
        &mut self,
        threads: usize,
        trials: u64,
        stops: impl Fn() -> bool + Sync,
        mut report: impl FnMut(&Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let is_over = |hunt: &Self| hunt.trials() >= trials || hunt.is_satisfied();
        if is_over(self) {
            return Ok(());
        }
        let (font, goals, enough) = (self.font.clone(), self.goals.clone(), Digits::of(self.enough));
        let mut classifier = Classifier::new(self.settings);
        let is_open = |goal| self.hickerson(&goals[goal]).is_none_or(|number| Digits::of(number) > enough);
        let ground = Ground::new(&font, &goals, is_open, &mut classifier);
        let mirrors = Symmetry::ALL.map(|symmetry| Mirror::new(symmetry, &font));
        let has_string = |symmetry, index| mirrors[symmetry as usize].nth(index, LONGEST_LISTED).is_some();
        while self.state.pending.len() < JOBS_AHEAD {
            self.state.plan(self.strategy, enough, has_string);
        }

        let (sender, later) = mpsc::channel();
        let jobs = self.state.pending.clone().into_iter().chain(later);
        // Threads that wait for a job are let go by dropping the sender, so it is put back only to go on.
        let mut sender = Some(sender);
        let is_finished = AtomicBool::new(false);
        let stops = || is_finished.load(Relaxed) || stops();
        let work = |classifier: &mut Classifier, job: Job, _: &mut Vec<u8>| ground.work(classifier, job, &stops);
        run_ordered(threads, self.settings, jobs, work, |_, haul| {
            let held = sender.take();
            let Some(haul) = haul else { return Ok(ControlFlow::Break(())) };
            self.take_in(haul, &mut classifier)?;
            let next = self.state.plan(self.strategy, enough, has_string);
            report(self)?;
            if stops() || is_over(self) {
                is_finished.store(true, Relaxed);
                return Ok(ControlFlow::Break(()));
            }
            sender = held.filter(|held| held.send(next).is_ok());
            Ok(ControlFlow::Continue(()))
        })
    }

    /// Takes in the result of the first pending job.
    fn take_in(&mut self, haul: Haul, classifier: &mut Classifier) -> Result<(), HuntError> {
        for ((object, formation), number) in haul.lone {
            let key = formation.unwrap_or(object.code());
            if self.state.finds.get(key).is_none_or(|known| number < *known) {
                let (goal, _) = self.confirm(classifier, key, number)?;
                self.state.finds.insert(key.to_owned(), number);
                if let Some(index) = self.goals.iter().position(|other| *other == goal) {
                    self.state.trails[index].offer_record(number);
                }
            }
        }
        let task = self.state.pending.pop_front().map(|job| job.task);
        for (index, sighting) in haul.sightings {
            let start = match task {
                Some(Task::Climb { goal, start, .. }) if goal == index => Some(start),
                _ => None,
            };
            self.state.trails[index].offer_lead(sighting, start);
        }
        self.state.trials += haul.trials;
        Ok(())
    }

    /// The outcome by the full classifier, which shares no shortcut with the screening of trials.
    fn classify<'a>(&self, classifier: &'a mut Classifier, number: Digits) -> &'a Outcome {
        let mut columns = Vec::new();
        self.font.draw_into(&number, &mut columns);
        classifier.classify(&Pattern::from_columns(&columns))
    }

    /// Checks that `number` leaves the goal with this key alone.
    fn confirm(&self, classifier: &mut Classifier, key: &str, number: Digits) -> Result<(Goal, Outcome), HuntError> {
        let outcome = self.classify(classifier, number);
        let goal = Goal::left_by(outcome).filter(|goal| goal.key() == key);
        let goal = goal.ok_or_else(|| HuntError::Unconfirmed { number: number.into(), what: key.into() })?;
        Ok((goal, outcome.clone()))
    }

    /// Hickerson's number, if the font is his.
    fn hickerson(&self, goal: &Goal) -> Option<&'static str> {
        goal.hickerson().filter(|_| self.font == Font::default())
    }
}
