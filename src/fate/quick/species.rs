//! The common objects that never come to rest in a field of period 2, with what is needed to recognise each phase.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::stencil::Stencil;
use crate::engine::window::{DIAGONALS, Outline, Tip};
use crate::engine::{Backend, Plane};
use crate::fate::Object;
use crate::pattern::{Cell, Pattern, Rule};

/// The glider, the three standard spaceships, the pulsar and the pentadecathlon.
pub const CODES: [&str; 6] = [
    "xq4_153",
    "xq4_6frc",
    "xq4_27dee6",
    "xq4_27deee6",
    "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
    "xp15_4r4z4r4",
];

/// The index of the glider in [`CODES`].
pub const GLIDER: usize = 0;

/// One of the objects in one orientation.
pub struct Species {
    /// Its index in [`CODES`].
    pub kind: usize,
    /// How far it moves in one period.
    pub velocity: (i32, i32),
    /// Bit d is set if it has a safe line along diagonal d.
    pub diagonals: u64,
    pub phases: Vec<Phase>,
}

/// One phase of a species. All phases of a period share an origin.
pub struct Phase {
    pub cells: Stencil,
    pub population: u64,
    /// Every cell within two of `cells`.
    pub surroundings: Stencil,
    /// Every cell within two of the object, in the period that starts with this phase.
    pub berth: Stencil,
    /// Every cell within three. If these are empty in one generation of the ash, the berth is empty in both.
    pub wide_berth: Stencil,
    /// For each diagonal along which it keeps up with the fastest possible growth, the line that all else must stay
    /// short of, so that it is never touched and was not touched in the last two generations.
    pub safe_lines: [Option<i32>; 4],
    /// The cells that differ from two generations before.
    pub change: Stencil,
    /// The tips of `change`.
    tips: [Tip; 4],
}

/// Cells on diagonal lines this far apart are at least three cells apart, so they share no neighbour.
const SAFE_GAP: i64 = 5;

/// How many lines all else may be ahead of its present front, from two generations ago to three from now.
const GAINS: [i64; 6] = [0, 1, 0, 1, 1, 2];

impl Species {
    /// `cycle` has every phase, and the first again.
    fn new(kind: usize, cycle: &[Pattern]) -> Self {
        let period = cycle.len() as i64 - 1;
        let (first, again) = (cycle[0].cells()[0], cycle[period as usize].cells()[0]);
        let (right, down) = (again.x - first.x, again.y - first.y);
        let life: Vec<Pattern> = (-2..2 * period)
            .map(|time| (time.div_euclid(period), &cycle[time.rem_euclid(period) as usize]))
            .map(|(laps, phase)| phase.translated(laps * right, laps * down))
            .collect();
        let phase = |life: &[Pattern]| {
            let (before, now) = (&life[0], &life[2]);
            let differs = |cell: &Cell| before.contains(*cell) != now.contains(*cell);
            let change: Vec<Cell> = before.cells().iter().chain(now.cells()).copied().filter(differs).collect();
            let envelope: Vec<Cell> = life[2..].iter().flat_map(Pattern::cells).copied().collect();
            let safe_line = |(x, y): (i32, i32)| {
                let along = |cell: &Cell| i64::from(x) * cell.x + i64::from(y) * cell.y;
                let lines = life
                    .iter()
                    .zip(GAINS)
                    .flat_map(|(phase, gain)| phase.cells().iter().map(move |cell| along(cell) - gain));
                let keeps_up = period == 4 && along(&Cell::new(right, down)) == 2;
                lines.min().filter(|_| keeps_up).map(|rear| (rear - SAFE_GAP + 1) as i32)
            };
            Phase {
                cells: Stencil::new(now.cells()),
                population: now.population(),
                berth: Stencil::new(&envelope).grown(2),
                wide_berth: Stencil::new(&envelope).grown(3),
                safe_lines: DIAGONALS.map(safe_line),
                surroundings: Stencil::new(now.cells()).grown(2),
                change: Stencil::new(&change),
                tips: Outline::tips_of(&change),
            }
        };
        let phases: Vec<Phase> = life.windows(period as usize + 2).take(period as usize).map(phase).collect();
        let diagonals = (0..).zip(phases[0].safe_lines).map(|(bit, line)| u64::from(line.is_some()) << bit).sum();
        Self { kind, velocity: (right as i32, down as i32), diagonals, phases }
    }

    pub fn is_ship(&self) -> bool {
        self.velocity != (0, 0)
    }
}

/// Every species, found by the tips of what it changes.
pub struct Bestiary {
    species: Vec<Species>,
    /// From the look of a tip to each species, phase and tip of that phase that looks so.
    by_look: HashMap<u64, Vec<(usize, usize, Tip)>>,
    /// One bit for the [`digest`] of each of those looks.
    digests: [u64; 256],
}

/// Fourteen bits that stand for a look.
#[inline(always)]
fn digest(look: u64) -> usize {
    (look.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 50) as usize
}

pub static BESTIARY: LazyLock<Bestiary> = LazyLock::new(Bestiary::new);

impl Bestiary {
    fn new() -> Self {
        let mut bestiary = Self { species: Vec::new(), by_look: HashMap::new(), digests: [0; 256] };
        for (kind, code) in CODES.iter().enumerate() {
            let object = Object::from_code(code);
            let mut plane = Plane::new(&object.pattern().unwrap_or_default(), Rule::LIFE, Backend::default());
            let mut cycle = vec![plane.pattern()];
            for _ in 0..object.period() {
                plane.advance(1);
                cycle.push(plane.pattern());
            }
            for orientation in 0..if object.is_ship() { 8 } else { 2 } {
                let turn = |cell: &Cell| cell.oriented(orientation);
                let cycle: Vec<Pattern> = cycle.iter().map(|phase| phase.cells().iter().map(turn).collect()).collect();
                bestiary.add(Species::new(kind, &cycle));
            }
        }
        bestiary
    }

    /// Adds a species, unless it is a known one, started from another phase.
    fn add(&mut self, species: Species) {
        let same = |other: &Phase| other.cells.rows() == species.phases[0].cells.rows();
        if self.species.iter().any(|other| other.phases.iter().any(same)) {
            return;
        }
        for (index, phase) in species.phases.iter().enumerate() {
            for tip in phase.tips {
                self.by_look.entry(tip.look).or_default().push((self.species.len(), index, tip));
                self.digests[digest(tip.look) / 64] |= 1 << (digest(tip.look) % 64);
            }
        }
        self.species.push(species);
    }

    /// False for most looks that are not known, at no risk of a mispredicted branch.
    #[inline(always)]
    pub fn may_know(&self, look: u64) -> bool {
        self.digests[digest(look) / 64] >> (digest(look) % 64) & 1 == 1
    }

    /// The species and phases that could have this tip, each with where its origin would be.
    #[inline(always)]
    pub fn candidates(&self, tip: Tip) -> impl Iterator<Item = (&Species, usize, (i32, i32))> {
        let known = self.by_look.get(&tip.look).map_or(&[][..], Vec::as_slice);
        known.iter().map(move |&(species, phase, own)| (&self.species[species], phase, (tip.x - own.x, tip.y - own.y)))
    }
}
