//! One thread's share of a hunt. A job's result depends on nothing but the job.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use fastrand::Rng;
use hashbrown::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::digits::Digits;
use super::goal::{Goal, Sighting, logarithm};
use super::symmetry::Symmetry;
use super::variation::{Change, Stock, below, random_digits};
use crate::fate::{Classifier, Fate, Interest, Object};
use crate::glyph::Font;

/// The most digits in a listed symmetric number.
pub(super) const LONGEST_LISTED: usize = 17;

/// A climb ends early once it has drawn this many numbers for each trial that it may make, as few are then new.
const DRAWS_PER_TRIAL: u64 = 16;

/// The most objects that a sighting may leave.
const MOST_OBJECTS: u64 = 10;

/// A climb makes a change this many times, and twice as many more for each result that is [`NEAR`].
const PATIENCE: u64 = 3;

/// The most times in a row that it makes one change.
const MOST_DRAWS_A_VISIT: u64 = 128;

/// How much more than its parent a result may cost and still be near.
const NEAR: u64 = 24;

/// Some trials of one kind.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Job {
    pub task: Task,
    pub seed: u64,
    /// The most trials.
    pub size: u64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Task {
    /// Random numbers of 7 to 12 digits.
    Blind,
    /// The numbers with this symmetry, in order from this index.
    List(Symmetry, u64),
    /// Random cores with this symmetry, between tidy ends.
    Cores(Symmetry),
    /// A best-first search from `start`, for a number below `record` that leaves the goal with this index alone.
    Climb { goal: usize, start: Sighting, record: Digits },
}

/// What a job has found.
#[derive(Default)]
pub(super) struct Haul {
    pub trials: u64,
    /// The smallest number for each thing left alone, under its object and its formation.
    pub lone: HashMap<(Object, Option<&'static str>), Digits>,
    /// The best sighting of each goal, under its index.
    pub sightings: BTreeMap<usize, Sighting>,
}

/// What all jobs share.
pub(super) struct Ground<'a> {
    font: &'a Font,
    stock: Stock,
    goals: &'a [Goal],
    /// The indices of the goals that are made of each object.
    goals_of: HashMap<Object, Vec<usize>>,
    /// What the classifier may reject early: nothing, if a glider is a goal.
    interest: Option<Interest>,
}

impl<'a> Ground<'a> {
    /// Only the goals for which `is_open` holds are looked out for.
    pub fn new(
        font: &'a Font,
        goals: &'a [Goal],
        is_open: impl Fn(usize) -> bool,
        classifier: &mut Classifier,
    ) -> Self {
        let mut goals_of = HashMap::<_, Vec<_>>::new();
        for (index, goal) in goals.iter().enumerate().filter(|&(index, _)| is_open(index)) {
            goals_of.entry(goal.object.clone()).or_default().push(index);
        }
        let wants_glider = goals_of.keys().any(|object| object.name() == Some("glider"));
        let interest = (!wants_glider).then_some(Interest::Few { objects: MOST_OBJECTS });
        Self { font, stock: Stock::new(font, classifier), goals, goals_of, interest }
    }

    /// The result of a job; or none, if `stops` has said to drop it.
    pub fn work(&self, classifier: &mut Classifier, job: Job, stops: &dyn Fn() -> bool) -> Option<Haul> {
        let mut trials = Trials { ground: self, classifier, stops, columns: Vec::new(), haul: Haul::default() };
        let random = &mut Rng::with_seed(job.seed);
        match job.task {
            Task::Blind => trials.scout((0..job.size).map(|_| {
                let length = 7 + below(random, 6);
                random_digits(random, length)
            })),
            Task::List(symmetry, first) => {
                let mirror = self.stock.mirror(symmetry);
                trials.scout((first..first + job.size).map_while(|index| mirror.nth(index, LONGEST_LISTED)));
            }
            Task::Cores(symmetry) => trials.scout((0..job.size).filter_map(|_| self.core_with_ends(random, symmetry))),
            Task::Climb { goal, start, record } => trials.climb(random, goal, start, record, job.size)?,
        }
        Some(trials.haul)
    }

    fn core_with_ends(&self, random: &mut Rng, symmetry: Symmetry) -> Option<Digits> {
        let length = if symmetry == Symmetry::Identity { 4 + below(random, 3) } else { 6 + below(random, 5) };
        let mirror = self.stock.mirror(symmetry);
        let core = mirror.of_length(length, random.u64(..).checked_rem(mirror.count(length))?);
        let mut end = || if symmetry == Symmetry::Identity { 2 + below(random, 2) } else { below(random, 4) };
        let ends = (end(), end());
        Some(self.stock.with_ends(random, &core, ends, true))
    }
}

struct Trials<'a> {
    ground: &'a Ground<'a>,
    classifier: &'a mut Classifier,
    stops: &'a dyn Fn() -> bool,
    columns: Vec<u32>,
    haul: Haul,
}

impl Trials<'_> {
    /// Runs a number and notes what it leaves. A sighting of the goal `wanted` is returned, not noted.
    fn run(&mut self, number: Digits, wanted: Option<usize>) -> Option<Sighting> {
        let Ground { font, goals, goals_of, interest, .. } = self.ground;
        self.haul.trials += 1;
        font.draw_into(&number, &mut self.columns);
        let outcome = match *interest {
            Some(interest) => self.classifier.screen(&self.columns, interest)?,
            None => self.classifier.classify_columns(&self.columns),
        };
        if matches!(outcome.fate, Fate::Grows | Fate::Undecided) {
            return None;
        }
        if let [(object, count)] = outcome.census.counts()
            && (*count == 1 || outcome.formation.is_some())
        {
            let smallest = self.haul.lone.entry((object.clone(), outcome.formation)).or_insert(number);
            *smallest = number.min(*smallest);
        }
        let mut found = None;
        for &goal in outcome.census.counts().iter().filter_map(|(object, _)| goals_of.get(object)).flatten() {
            let Some(sighting) = goals[goal].sight(number, outcome) else { continue };
            if wanted == Some(goal) {
                found = Some(sighting);
            } else {
                let best = self.haul.sightings.entry(goal).or_insert(sighting);
                *best = std::cmp::min_by_key(*best, sighting, |sighting| sighting.cost(&Digits::LARGEST));
            }
        }
        found
    }

    fn scout(&mut self, numbers: impl Iterator<Item = Digits>) {
        for number in numbers.filter(Digits::is_number) {
            self.run(number, None);
        }
    }

    /// Changes the sighting of least cost, again and again. Each visit adds to its cost, and no number is run twice.
    /// It gives `None` if it is stopped.
    fn climb(&mut self, random: &mut Rng, goal: usize, start: Sighting, mut record: Digits, size: u64) -> Option<()> {
        let (mut tried, mut best) = (HashSet::<_>::from([start.number]), start);
        let mut queue = BinaryHeap::from([Reverse((start.cost(&record), 0, start))]);
        let mut draws = 0;
        while self.haul.trials < size
            && draws < DRAWS_PER_TRIAL * size
            && let Some(Reverse((_, visits, parent))) = queue.pop()
        {
            if (self.stops)() {
                return None;
            }
            let cost = parent.cost(&record);
            queue.push(Reverse((cost + 2 * logarithm(2 + visits), visits + 1, parent)));
            draws += 1;
            // Numbers that are too long for a record are stepping stones, and get a small share.
            let longest = if below(random, 3) == 0 { parent.number.len().max(record.len() + 1) } else { record.len() };
            let change = Change::random(random, parent.number.len()).filter(|&(_, length)| length <= longest);
            let Some((change, _)) = change else { continue };
            // Most changes break the core, so one is kept up only while it yields.
            let (mut patience, last_draw) = (PATIENCE, draws + MOST_DRAWS_A_VISIT);
            while patience > 0 && draws < last_draw && self.haul.trials < size {
                (patience, draws) = (patience - 1, draws + 1);
                // The front of a heap holds the better part of it.
                let Reverse((_, _, other)) = queue.as_slice()[below(random, queue.len().min(256))];
                let number = self.ground.stock.vary(random, change, &parent.number, &other.number);
                if !number.is_number() || !tried.insert(number) {
                    continue;
                }
                let Some(sighting) = self.run(number, Some(goal)) else { continue };
                if sighting.debris == 0 {
                    record = record.min(number);
                }
                if sighting.cost(&record) <= cost + NEAR {
                    patience += 2 * PATIENCE;
                }
                best = std::cmp::min_by_key(best, sighting, |sighting| sighting.cost(&record));
                queue.push(Reverse((sighting.cost(&record), 0, sighting)));
            }
        }
        self.haul.sightings.insert(goal, best);
        Some(())
    }
}
