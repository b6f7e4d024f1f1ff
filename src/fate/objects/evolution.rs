//! Runs a few cells while keeping track of which cell acts on which, as the engines cannot.

use hashbrown::HashMap;

use crate::pattern::{Cell, Pattern, Rule};

/// The live cells in the 3x3 square round a cell, each by its mark.
#[derive(Default)]
pub struct Neighbourhood {
    marks: [u32; 9],
    length: u8,
    /// Whether the cell in the middle lives.
    pub alive: bool,
}

impl Neighbourhood {
    /// The marks of the live cells, the middle one included.
    pub fn marks(&self) -> &[u32] {
        &self.marks[..self.length.into()]
    }

    /// Whether the cell in the middle lives in the next generation.
    pub fn lives(&self, rule: Rule) -> bool {
        rule.next_state(self.alive, u32::from(self.length) - u32::from(self.alive))
    }
}

/// A cell and its eight neighbours.
pub fn square(centre: Cell) -> impl Iterator<Item = Cell> {
    (0..9).map(move |index| Cell::new(centre.x + index % 3 - 1, centre.y + index / 3 - 1))
}

/// Every neighbourhood that holds one of these marked cells.
pub fn neighbourhoods(cells: impl ExactSizeIterator<Item = (Cell, u32)>) -> HashMap<Cell, Neighbourhood> {
    let mut all: HashMap<Cell, Neighbourhood> = HashMap::with_capacity(cells.len() * 5);
    for (cell, mark) in cells {
        for centre in square(cell) {
            let neighbourhood = all.entry(centre).or_default();
            neighbourhood.marks[usize::from(neighbourhood.length)] = mark;
            neighbourhood.length += 1;
            neighbourhood.alive |= centre == cell;
        }
    }
    all
}

/// The next generation.
pub fn successor(pattern: &Pattern, rule: Rule) -> Pattern {
    let all = neighbourhoods(pattern.cells().iter().map(|&cell| (cell, 0)));
    all.into_iter().filter(|(_, neighbourhood)| neighbourhood.lives(rule)).map(|(cell, _)| cell).collect()
}

/// One least period of something that recurs.
#[derive(PartialEq, Eq)]
pub struct Cycle {
    /// Each phase, with its corner at the origin.
    pub phases: Vec<Pattern>,
    /// Whether it recurs in another place.
    pub moves: bool,
}

impl Cycle {
    /// The cycle that `pattern` is in, if it recurs within `longest` generations.
    pub fn of(pattern: &Pattern, rule: Rule, longest: u64) -> Option<Self> {
        Self::within(pattern, rule, longest, u64::MAX)
    }

    /// As [`Cycle::of`], but it also gives up once the phases hold more than `cells` cells in all.
    pub fn within(pattern: &Pattern, rule: Rule, longest: u64, mut cells: u64) -> Option<Self> {
        let mut phases = vec![pattern.normalized()];
        let mut current = phases[0].clone();
        for _ in 0..longest {
            cells = cells.checked_sub(current.population()).filter(|_| !current.is_empty())?;
            current = successor(&current, rule);
            let shape = current.normalized();
            if shape == phases[0] {
                return Some(Self { moves: shape != current, phases });
            }
            phases.push(shape);
        }
        None
    }
}
