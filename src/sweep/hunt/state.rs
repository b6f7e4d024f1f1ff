//! All that a hunt knows, and how it chooses the next job.

use std::collections::{BTreeMap, VecDeque};

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::Strategy;
use super::digits::Digits;
use super::goal::Sighting;
use super::job::{Job, Task};
use super::symmetry::Symmetry::{self, HalfTurn, Identity, LeftToRight, TopToBottom};

/// The trials in a job that looks for new leads.
const SCOUT_SIZE: u64 = 1 << 14;

/// Those jobs, in turn: a symmetry, and whether its numbers are listed in order or drawn as cores.
const SCOUTS: [(Symmetry, bool); 12] = [
    (Identity, true),
    (TopToBottom, true),
    (Identity, false),
    (HalfTurn, true),
    (Identity, false),
    (TopToBottom, false),
    (LeftToRight, true),
    (Identity, false),
    (TopToBottom, true),
    (HalfTurn, false),
    (Identity, false),
    (TopToBottom, false),
];

/// The most leads that are kept for a goal.
const MOST_LEADS: usize = 48;

/// The trials in the first climb from a lead, and how often that doubles.
const CLIMB_SIZE: (u64, u64) = (1 << 12, 7);

/// What each climb adds to the cost of its lead, so that others get their turn.
const COST_OF_A_CLIMB: u64 = 10;

/// The trials that go to climbs for each that goes to scouting.
const CLIMBS_TO_SCOUTS: u64 = 2;

/// A sighting to climb from.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Lead {
    sighting: Sighting,
    /// How many climbs have led to it or set out from it.
    climbs: u64,
}

impl Lead {
    fn rank(&self, record: &Digits) -> (u64, Digits) {
        (self.sighting.cost(record) + COST_OF_A_CLIMB * self.climbs, self.sighting.number)
    }
}

/// The pursuit of one goal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Trail {
    /// The number to beat.
    pub record: Digits,
    /// Whether the hunt has lowered that.
    is_beaten: bool,
    /// The trials given to it, weighted. The goal with the least has the next climb.
    effort: u64,
    leads: Vec<Lead>,
}

impl Trail {
    pub fn new(record: Option<Digits>) -> Self {
        Self { record: record.unwrap_or(Digits::LARGEST), is_beaten: false, effort: 0, leads: Vec::new() }
    }

    pub fn offer_record(&mut self, number: Digits) {
        if number < self.record {
            (self.record, self.is_beaten) = (number, true);
        }
    }

    /// Keeps a sighting if it is among the best. The result of a climb takes the place of its start.
    pub fn offer_lead(&mut self, sighting: Sighting, start: Option<Sighting>) {
        let is_replaced = |lead: &mut Lead| lead.sighting == sighting || Some(lead.sighting) == start;
        let climbs = self.leads.extract_if(.., is_replaced).map(|lead| lead.climbs).max();
        self.leads.push(Lead { sighting, climbs: climbs.unwrap_or(start.is_some().into()) });
        self.leads.sort_by_cached_key(|lead| lead.rank(&self.record));
        self.leads.truncate(MOST_LEADS);
    }

    /// The start and the size of the next climb. Each from the same lead is twice as long as the last.
    fn climb(&mut self) -> Option<(Sighting, u64)> {
        let lead = self.leads.iter_mut().min_by_key(|lead| lead.rank(&self.record))?;
        let size = CLIMB_SIZE.0 << lead.climbs.min(CLIMB_SIZE.1);
        lead.climbs += 1;
        // A record that still stands matters most, and a short one is the likeliest to be minimal.
        self.effort += size * if self.is_beaten { 5 } else { 1 } * if self.record.len() <= 10 { 3 } else { 1 };
        Some((lead.sighting, size))
    }
}

/// How far a hunt has come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct State {
    pub trials: u64,
    /// The smallest confirmed number for each thing left alone, under its apgcode or the name of its formation.
    pub finds: BTreeMap<String, Digits>,
    /// One for each goal.
    pub trails: Vec<Trail>,
    /// The jobs that have been chosen and are not yet done.
    pub pending: VecDeque<Job>,
    /// The seed of the next job's seed.
    pub random: u64,
    /// How many jobs have looked for new leads.
    scouts: u64,
    /// The trials given to climbs.
    climbed: u64,
    /// How many strings of each symmetry have been listed.
    listed: [u64; 4],
}

impl State {
    /// Chooses a job and adds it to those pending. Goals with a record of `enough` or less get none. `has_string`
    /// says whether a symmetry's list reaches an index.
    pub fn plan(&mut self, strategy: Strategy, enough: Digits, has_string: impl Fn(Symmetry, u64) -> bool) -> Job {
        let (task, size) = match strategy {
            Strategy::Blind => (Task::Blind, SCOUT_SIZE),
            _ => self.climb(enough).unwrap_or_else(|| (self.scout(has_string), SCOUT_SIZE)),
        };
        let mut random = Rng::with_seed(self.random);
        let job = Job { task, seed: random.u64(..), size };
        self.random = random.get_seed();
        self.pending.push_back(job);
        job
    }

    fn climb(&mut self, enough: Digits) -> Option<(Task, u64)> {
        if self.climbed >= self.scouts * SCOUT_SIZE * CLIMBS_TO_SCOUTS {
            return None;
        }
        let open = self.trails.iter_mut().enumerate().filter(|(_, trail)| trail.record > enough);
        let (goal, trail) = open.filter(|(_, trail)| !trail.leads.is_empty()).min_by_key(|(_, trail)| trail.effort)?;
        let (start, size) = trail.climb()?;
        self.climbed += size;
        Some((Task::Climb { goal, start, record: trail.record }, size))
    }

    fn scout(&mut self, has_string: impl Fn(Symmetry, u64) -> bool) -> Task {
        let (symmetry, is_listed) = SCOUTS[(self.scouts % SCOUTS.len() as u64) as usize];
        self.scouts += 1;
        let listed = &mut self.listed[symmetry as usize];
        if !is_listed || !has_string(symmetry, *listed) {
            return Task::Cores(if is_listed { Identity } else { symmetry });
        }
        *listed += SCOUT_SIZE;
        Task::List(symmetry, *listed - SCOUT_SIZE)
    }
}
