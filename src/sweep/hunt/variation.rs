//! Ways to make new numbers, at random or from a number that comes near.

use fastrand::Rng;

use super::digits::Digits;
use super::symmetry::{Mirror, Symmetry};
use crate::fate::{Classifier, Interest};
use crate::glyph::Font;

/// How many random numbers are run to learn which ends clear themselves away, and their length.
const SAMPLE: (usize, usize) = (20_000, 9);

/// A number below `bound` that is the same whatever the machine's word size.
pub(super) fn below(random: &mut Rng, bound: usize) -> usize {
    random.u32(..bound as u32) as usize
}

fn digit(random: &mut Rng) -> u8 {
    random.u8(b'0'..=b'9')
}

pub(super) fn random_digits(random: &mut Rng, length: usize) -> Digits {
    (0..length).map(|_| digit(random)).collect()
}

/// So many digits give way to so many new ones.
#[derive(Clone, Copy, Default)]
pub(super) struct Exchange {
    removed: usize,
    added: usize,
}

impl Exchange {
    fn random(random: &mut Rng, most: usize) -> Self {
        Self { removed: below(random, most + 1), added: below(random, most + 1) }
    }
}

/// A kind of change to a number. The new digits differ each time that it is made.
#[derive(Clone, Copy)]
pub(super) enum Change {
    /// New ends, which are random or else those of tidy numbers.
    Ends { left: Exchange, right: Exchange, are_tidy: bool },
    /// New digits after the first so many.
    Middle(usize, Exchange),
    /// The mirror image, which has the same fate if every digit has an image.
    Reflection(Symmetry),
    /// The first so many digits, and then the last so many of another number.
    Cross(usize, usize),
}

impl Change {
    /// A change to a number of this length, with the length that it gives; or none, if the one drawn does not fit.
    pub fn random(random: &mut Rng, length: usize) -> Option<(Self, usize)> {
        let (kept, are_tidy) = (Exchange::default(), random.u64(..100) < 40);
        let change = match random.u64(..100) {
            0 => Self::Reflection(Symmetry::ALL[1 + below(random, 3)]),
            1..6 => {
                let first = below(random, length);
                Self::Cross(first, length - first - below(random, 2))
            }
            6..30 => Self::Middle(below(random, length), Exchange::random(random, 3)),
            30..50 => Self::Ends { left: Exchange::random(random, 3), right: Exchange::random(random, 3), are_tidy },
            _ if random.bool() => Self::Ends { left: Exchange::random(random, 4), right: kept, are_tidy },
            _ => Self::Ends { left: kept, right: Exchange::random(random, 4), are_tidy },
        };
        let length = match change {
            Self::Ends { left, right, .. } => {
                length.checked_sub(left.removed + right.removed)? + left.added + right.added
            }
            Self::Middle(place, middle) => place + middle.added + length.checked_sub(place + middle.removed)?,
            Self::Reflection(_) => length,
            Self::Cross(first, last) => first + last,
        };
        Some((change, length))
    }
}

/// What is known of a font that helps to make numbers.
pub(super) struct Stock {
    mirrors: [Mirror; 4],
    /// Random numbers that leave at most one object. Their ends tend to vanish without trace, as 14 and 81 do.
    tidy: Vec<Digits>,
}

impl Stock {
    pub fn new(font: &Font, classifier: &mut Classifier) -> Self {
        let (mut random, mut columns) = (Rng::with_seed(0), Vec::new());
        let is_tidy = |digits: &Digits| {
            font.draw_into(digits, &mut columns);
            classifier.screen(&columns, Interest::Few { objects: 1 }).is_some()
        };
        let tidy = (0..SAMPLE.0).map(|_| random_digits(&mut random, SAMPLE.1)).filter(is_tidy).collect();
        Self { mirrors: Symmetry::ALL.map(|symmetry| Mirror::new(symmetry, font)), tidy }
    }

    pub fn mirror(&self, symmetry: Symmetry) -> &Mirror {
        &self.mirrors[symmetry as usize]
    }

    /// `core` with so many digits before and after it.
    pub fn with_ends(&self, random: &mut Rng, core: &[u8], (left, right): (usize, usize), are_tidy: bool) -> Digits {
        let mut source = |length| match are_tidy && !self.tidy.is_empty() {
            true => self.tidy[below(random, self.tidy.len())],
            false => random_digits(random, length),
        };
        let (before, after) = (source(left), source(right));
        before[..left].iter().chain(core).chain(&after[after.len() - right..]).copied().collect()
    }

    /// Makes a change that was drawn for the length of `parent`.
    pub fn vary(&self, random: &mut Rng, change: Change, parent: &[u8], other: &[u8]) -> Digits {
        match change {
            Change::Ends { left, right, are_tidy } => {
                let core = &parent[left.removed..parent.len() - right.removed];
                self.with_ends(random, core, (left.added, right.added), are_tidy)
            }
            Change::Middle(place, Exchange { removed, added }) => {
                let middle = random_digits(random, added);
                parent[..place].iter().chain(&*middle).chain(&parent[place + removed..]).copied().collect()
            }
            Change::Reflection(symmetry) => self.mirror(symmetry).reflect(parent, || digit(random)),
            Change::Cross(first, last) => {
                parent[..first].iter().chain(&other[other.len().saturating_sub(last)..]).copied().collect()
            }
        }
    }
}
