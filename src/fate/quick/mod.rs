//! The fast path: short numbers under Life that end as period-2 ash and a few common objects.
//!
//! The number runs on [`Window`], mirrored in the diagonal, which changes no outcome and lets a font's columns serve as
//! rows. After each stage, the cells that change are compared with those of the common ships and oscillators.
//! - A ship is taken off the field once it is *free*. In Life, cells with x + y <= k have x + y <= k + 1 two generations
//!   later, and the standard ships move at just that rate, so one far enough ahead of all else is never touched.
//! - A ship that is not yet free, but that nothing can touch in the next stage, *coasts*: it is moved by hand, outside
//!   the window.
//! - When such objects are all that changes, and none can meet the ash or another, the fate is established.
//!
//! Whatever does not end so within the limits here is left to the general classifier.

mod ash;
mod lifespan;
mod mover;
mod species;
mod stencil;
#[cfg(test)]
mod tests;
mod traffic;

use num_integer::lcm;

use self::ash::{Ash, CensusTaker};
use self::lifespan::Replayer;
use self::mover::Mover;
use self::species::{BESTIARY, Bestiary, CODES};
use super::{Fate, Interest, Limits, Object, Outcome, Settings};
use crate::engine::vector::{Kernel, Vector, outlined};
use crate::engine::window::{Area, Field, OutOfRoom, Window};
use crate::pattern::Rule;

/// In longer numbers, so much of the window is at rest that the general classifier's tiles are faster.
const MOST_COLUMNS: usize = 640;

/// A pattern that is still active by now most likely holds an object that is not known here.
const MOST_GENERATIONS: i32 = 30_000;

/// What the fast path has established.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The outcome is complete, and of interest.
    Settled,
    /// The number is of no interest.
    Rejected,
}

/// The fast path on one instruction set.
pub trait Quick: Send {
    /// Judges a drawn number, or gives `None` to leave it to the general classifier.
    fn judge(&mut self, columns: &[u32], interest: Option<Interest>, outcome: &mut Outcome) -> Option<Verdict>;

    /// The cells that it has stepped so far, live or dead.
    fn cells_stepped(&self) -> u64;
}

/// The fast path, unless the rule is not Life or lowered limits could make a short number undecided.
pub fn for_settings(settings: Settings) -> Option<Box<dyn Quick>> {
    struct Make;

    impl Kernel for Make {
        type Output = Box<dyn Quick>;

        fn run<V: Vector>(self) -> Self::Output {
            Box::new(Judge::<V>::new())
        }
    }

    let Limits { max_generations, max_population } = settings.limits;
    let roomy = max_generations >= 2 * MOST_GENERATIONS as u64 && max_population >= Field::USABLE.width().pow(2) as u64;
    (settings.rule == Rule::LIFE && roomy).then(|| settings.backend.run(Make))
}

/// Why a run gave no verdict.
enum Failure {
    /// The pattern is too large, or holds something that is not known here.
    Unusual,
    /// The stages that can be replayed do not show the lifespan.
    History,
}

struct Judge<V> {
    window: Window<V>,
    bestiary: &'static Bestiary,
    /// The generation after the ash, once it has settled. It is empty outside `odd_extent`.
    odd: Field,
    odd_extent: Area,
    /// The objects that have been taken off the field.
    gone: Vec<Mover>,
    /// The objects recognised on the field. During a stage, those that coast.
    sighted: Vec<Mover>,
    census_taker: CensusTaker,
    replayer: Replayer<V>,
    /// The objects of [`CODES`].
    kinds: [Object; CODES.len()],
}

impl<V: Vector> Quick for Judge<V> {
    fn judge(&mut self, columns: &[u32], interest: Option<Interest>, outcome: &mut Outcome) -> Option<Verdict> {
        if columns.len() > MOST_COLUMNS {
            return None;
        }
        // Coasting can spoil the history that the lifespan needs, and then the number is run again.
        for coasting in [true, false] {
            match outlined!(V, self.run(columns, coasting, interest, outcome)) {
                Ok(verdict) => return Some(verdict),
                Err(Failure::History) => {}
                Err(Failure::Unusual) => break,
            }
        }
        None
    }

    fn cells_stepped(&self) -> u64 {
        self.window.cells_stepped
    }
}

impl<V: Vector> Judge<V> {
    fn new() -> Self {
        Self {
            window: Window::new(),
            bestiary: &BESTIARY,
            odd: Field::new(),
            odd_extent: Area::default(),
            gone: Vec::new(),
            sighted: Vec::new(),
            census_taker: CensusTaker::new(),
            replayer: Replayer::new(),
            kinds: CODES.map(Object::from_code),
        }
    }

    /// Runs the number once, with or without letting movers coast.
    #[inline(always)]
    fn run(
        &mut self,
        columns: &[u32],
        coasting: bool,
        interest: Option<Interest>,
        outcome: &mut Outcome,
    ) -> Result<Verdict, Failure> {
        let mut activity = self.window.start(columns);
        self.gone.clear();
        self.sighted.clear();
        while self.window.generation() < MOST_GENERATIONS {
            self.window.advance(activity).map_err(|OutOfRoom| Failure::Unusual)?;
            let generation = self.window.generation();
            for mover in &mut self.sighted {
                mover.coast::<V>(&mut self.window.field, generation);
                self.window.extend(mover.change());
            }
            let unexplained = self.sight();
            if !self.sighted.is_empty() {
                outlined!(V, self.release_free_ships());
                if interest.is_some_and(|interest| self.movers_rule_out(interest, true)) {
                    return Ok(Verdict::Rejected);
                }
            }
            if unexplained.is_none() {
                if outlined!(V, self.has_settled()) {
                    return outlined!(V, self.conclude(interest, outcome)).ok_or(Failure::History);
                }
                // Oscillators that stand close to something will never stand further off.
                if !self.sighted.iter().any(|mover| mover.species.is_ship()) {
                    break;
                }
            }
            activity = match unexplained {
                Some(activity) if self.sighted.is_empty() => activity,
                Some(activity) if coasting => outlined!(V, self.let_movers_coast(activity)),
                _ => self
                    .sighted
                    .drain(..)
                    .map(|mover| mover.change())
                    .chain(unexplained)
                    .reduce(Area::union)
                    .unwrap_or_default(),
            };
        }
        Err(Failure::Unusual)
    }

    /// Fills in the outcome of a pattern that has settled.
    #[inline(always)]
    fn conclude(&mut self, interest: Option<Interest>, outcome: &mut Outcome) -> Option<Verdict> {
        if interest.is_some_and(|interest| self.movers_rule_out(interest, false)) {
            return Some(Verdict::Rejected);
        }
        let extent = self.window.extent();
        let (even, mut history) = self.window.field_and_history();
        let mut ash = Ash { even, odd: &mut self.odd, extent };
        outcome.census.clear();
        let populations = outlined!(V, self.census_taker.take::<V>(&mut ash, &mut outcome.census));
        for mover in &self.gone {
            outcome.census.add(&self.kinds[mover.species.kind], 1);
        }
        let period = outcome.census.counts().iter().fold(1, |period, (object, _)| lcm(period, object.period()));
        outcome.fate = match period {
            _ if self.gone.iter().any(|mover| mover.species.is_ship()) => Fate::Escapes,
            _ if outcome.census.counts().is_empty() => Fate::Dies,
            1 => Fate::Still,
            _ => Fate::Oscillates,
        };
        outcome.formation = self.census_taker.catalogue.formation(&outcome.census, || ash.pattern());
        if interest.is_some_and(|interest| !interest.covers(outcome)) {
            return Some(Verdict::Rejected);
        }
        let lifespan = outlined!(V, self.replayer.lifespan(&mut history, &ash, &self.gone))?;
        let moving: u64 = self.gone.iter().map(|mover| mover.at(lifespan).0.population).sum();
        (outcome.lifespan, outcome.period) = (Some(lifespan as u64), Some(period));
        outcome.population = Some(populations[lifespan as usize % 2] + moving);
        outcome.note.clear();
        Some(Verdict::Settled)
    }
}
