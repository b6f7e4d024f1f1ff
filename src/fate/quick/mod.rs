//! The fast path: short numbers under Life that end as period-2 ash and a few common objects.
//!
//! The number runs on [`Window`], mirrored in the diagonal, which changes no outcome and lets a font's columns serve as
//! rows. After each stage, the cells that change are compared with those of the common ships and oscillators.
//! - A ship is taken off the field once it is *free*. In Life, cells with x + y <= k have x + y <= k + 1 two generations
//!   later, and the standard ships move at just that rate, so one far enough ahead of all else is never touched.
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

use num_integer::lcm;

use self::ash::{Ash, CensusTaker, set_bits};
use self::lifespan::Replayer;
use self::mover::{Mover, keep_apart};
use self::species::{BESTIARY, Bestiary, CODES, GLIDER};
use super::{Fate, Interest, Limits, Object, Outcome, Settings};
use crate::engine::vector::{Kernel, Vector, outlined};
use crate::engine::window::{Area, Field, Window};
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

struct Judge<V: Copy> {
    window: Window<V>,
    bestiary: &'static Bestiary,
    /// The generation after the ash, once it has settled. It is empty outside `odd_extent`.
    odd: Field,
    odd_extent: Area,
    /// The objects that have been taken off the field.
    gone: Vec<Mover>,
    /// The objects recognised on the field.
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
        outlined!(V, self.run(columns, interest, outcome))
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

    #[inline(always)]
    fn run(&mut self, columns: &[u32], interest: Option<Interest>, outcome: &mut Outcome) -> Option<Verdict> {
        let mut activity = self.window.start(columns);
        self.gone.clear();
        while self.window.generation() < MOST_GENERATIONS {
            self.window.advance(activity).ok()?;
            let unexplained = self.sight();
            if !self.sighted.is_empty() {
                outlined!(V, self.release_free_ships());
                if interest.is_some_and(|interest| self.ships_rule_out(interest)) {
                    return Some(Verdict::Rejected);
                }
            }
            if unexplained.is_none() {
                if outlined!(V, self.has_settled()) {
                    return outlined!(V, self.conclude(interest, outcome));
                }
                // Oscillators that stand close to something will never stand further off.
                if !self.sighted.iter().any(|mover| mover.species.is_ship()) {
                    return None;
                }
            }
            activity = self.sighted.iter().map(Mover::change).chain(unexplained).reduce(Area::union)?;
        }
        None
    }

    /// Peels known objects off the changes, from the outside in, and returns a rectangle round those that are left.
    #[inline(always)]
    fn sight(&mut self) -> Option<Area> {
        self.sighted.clear();
        loop {
            let outline = self.window.changes.outline.as_ref()?;
            let mut promising = 0u32;
            for (side, tip) in outline.tips.iter().enumerate() {
                promising |= u32::from(self.bestiary.may_know(tip.look)) << side;
            }
            let bounds = outline.bounds;
            if promising == 0 || !outlined!(V, self.peel(promising)) {
                return Some(bounds);
            }
        }
    }

    /// Strikes out the changes of any known object at the tips of these sides, and says whether there was one.
    #[inline(always)]
    fn peel(&mut self, sides: u32) -> bool {
        let known = self.sighted.len();
        for side in set_bits(sides.into()) {
            let Some(outline) = &self.window.changes.outline else { break };
            self.sighted.extend(Mover::recognise(self.bestiary, outline.tips[side as usize], &mut self.window));
        }
        if self.sighted.len() > known {
            self.window.changes.trace::<V>();
        }
        self.sighted.len() > known
    }

    /// Takes the ships that are free off the field. Those that fly abreast are proved together.
    #[inline(always)]
    fn release_free_ships(&mut self) {
        let (generation, extent) = (self.window.generation(), self.window.extent());
        let headings = self.sighted.iter().fold(0, |all, mover| all | mover.species.diagonals);
        for diagonal in set_bits(headings).map(|diagonal| diagonal as usize) {
            let first = self.gone.len();
            for mover in &self.sighted {
                if mover.safe_line(diagonal).is_some() {
                    mover.flip::<V>(&mut self.window.field);
                    self.gone.push(*mover);
                }
            }
            self.gone[first..].sort_unstable_by_key(|mover| std::cmp::Reverse(mover.safe_line(diagonal)));
            while let Some(line) = self.gone[first..].last().and_then(|hindmost| hindmost.safe_line(diagonal)) {
                if !self.window.field.reaches::<V>(extent, diagonal, line)
                    && keep_apart(&self.gone[first..], generation - 2)
                {
                    self.sighted.retain(|mover| mover.safe_line(diagonal) < Some(line));
                    break;
                }
                if let Some(hindmost) = self.gone.pop() {
                    hindmost.flip::<V>(&mut self.window.field);
                }
            }
        }
    }

    /// Whether the ships that are gone show that the number is of no interest.
    #[inline(always)]
    fn ships_rule_out(&self, interest: Interest) -> bool {
        let glider_gone = self.gone.iter().any(|mover| mover.species.kind == GLIDER);
        match interest {
            Interest::Dying => !self.gone.is_empty(),
            Interest::Lone { glider, growth } => !growth && (self.gone.len() > 1 || glider_gone && !glider),
            Interest::Few { .. } => glider_gone,
        }
    }

    /// Whether the sighted objects, which are all that changes, run freely for ever. If so they are taken off the
    /// field, and `odd` is the generation after the ash that is left.
    #[inline(always)]
    fn has_settled(&mut self) -> bool {
        let (since, extent) = (self.window.generation() - 2, self.window.extent());
        let (field, first) = (&mut self.window.field, self.gone.len());
        self.gone.extend(&self.sighted);
        let movers = &self.gone[first..];
        for mover in movers {
            mover.flip::<V>(field);
        }
        let mut clear = keep_apart(movers, since);
        for mover in movers {
            clear = clear && mover.misses::<V>(field, extent, since..i32::MAX);
        }
        if clear {
            self.odd.clear(std::mem::replace(&mut self.odd_extent, extent));
            self.odd.become_successor::<V>(field, extent);
            for mover in movers {
                clear = clear && mover.misses::<V>(&self.odd, extent, since..i32::MAX);
            }
        }
        if !clear {
            for mover in self.gone.drain(first..) {
                mover.flip::<V>(field);
            }
        }
        clear
    }

    /// Fills in the outcome of a pattern that has settled.
    #[inline(always)]
    fn conclude(&mut self, interest: Option<Interest>, outcome: &mut Outcome) -> Option<Verdict> {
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
