//! Noticing that the whole pattern has died, become still or entered a cycle.
//!
//! Each generation is compared with a few earlier ones, which are renewed every 1, 4, 16, ... generations. So a cycle
//! is noticed within a small multiple of its period, and the first match gives the exact period.

use std::cell::LazyCell;
use std::fmt;

use digitlife::engine::Universe;
use digitlife::pattern::{Bounds, Pattern};

/// The number of earlier generations kept. The longest period that is noticed is 4^11.
const MARKS: usize = 12;

/// The most cells listed for a mark, for each generation that it lasts, so that watching costs little beside stepping.
const CELLS_PER_GENERATION: u128 = 500;

/// The largest population that is watched for a cycle.
const MAX_POPULATION: u128 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Died { generation: u64 },
    Cycle { period: u64 },
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Died { generation } => write!(formatter, "died at {generation}"),
            Self::Cycle { period: 1 } => write!(formatter, "still"),
            Self::Cycle { period } => write!(formatter, "cycle of period {period}"),
        }
    }
}

struct Mark {
    generation: u64,
    bounds: Option<Bounds>,
    pattern: std::rc::Rc<Pattern>,
}

#[derive(Default)]
pub struct Watch {
    marks: [Option<Mark>; MARKS],
    pub ending: Option<Ending>,
}

impl Watch {
    /// Looks at a generation. It must be shown every one in turn.
    pub fn observe(&mut self, universe: &Universe) {
        let (generation, population) = (universe.generation(), universe.population());
        if self.ending.is_some() || population > MAX_POPULATION {
            return;
        }
        if population == 0 && !universe.rule().next_state(false, 0) {
            self.ending = Some(Ending::Died { generation });
            return;
        }
        let bounds = LazyCell::new(|| universe.bounds());
        let pattern = LazyCell::new(|| std::rc::Rc::new(universe.to_pattern().unwrap_or_default()));
        let recurs = |mark: &&Mark| {
            u128::from(mark.pattern.population()) == population && mark.bounds == *bounds && mark.pattern == *pattern
        };
        let period = self.marks.iter().flatten().filter(recurs).map(|mark| generation - mark.generation).min();
        self.ending = period.map(|period| Ending::Cycle { period });
        for (index, mark) in self.marks.iter_mut().enumerate() {
            let interval = 1_u64 << (2 * index);
            let is_due = mark.as_ref().is_none_or(|mark| generation - mark.generation >= interval);
            if is_due && population <= u128::from(interval) * CELLS_PER_GENERATION {
                *mark = Some(Mark { generation, bounds: *bounds, pattern: pattern.clone() });
            }
        }
    }
}
