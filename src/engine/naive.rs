//! A stepper that is plainly right, for the tests to compare the engines with.

use std::collections::HashMap;

use crate::pattern::{Cell, Pattern, Rule};

/// The next generation on the infinite plane.
pub fn step(pattern: &Pattern, rule: Rule) -> Pattern {
    let mut neighbours: HashMap<Cell, u32> = HashMap::new();
    for cell in pattern.cells() {
        for (right, down) in (-1..=1).flat_map(|right| (-1..=1).map(move |down| (right, down))) {
            *neighbours.entry(Cell::new(cell.x + right, cell.y + down)).or_default() +=
                u32::from((right, down) != (0, 0));
        }
    }
    let lives = |&(cell, count): &(Cell, u32)| rule.next_state(pattern.contains(cell), count);
    neighbours.into_iter().filter(lives).map(|(cell, _)| cell).collect()
}
