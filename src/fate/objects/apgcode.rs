//! Writing apgcodes, the names that Catagolue gives to objects.

use super::evolution::Cycle;
use crate::pattern::{Cell, Pattern};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP_HEIGHT: i64 = 5;
/// The most empty columns that one `y` stands for.
const LONGEST_GAP: i64 = 39;

/// The apgcode of whatever goes through this cycle: of all phases and orientations the shortest, then the first.
pub fn encode(cycle: &Cycle) -> String {
    let spellings = cycle.phases.iter().flat_map(orientations).map(|pattern| spell(&pattern));
    let best = spellings.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default();
    match (cycle.moves, cycle.phases.as_slice()) {
        (false, [only]) => format!("xs{}_{best}", only.population()),
        (false, phases) => format!("xp{}_{best}", phases.len()),
        (true, phases) => format!("xq{}_{best}", phases.len()),
    }
}

/// The eight rotations and reflections, each with its corner at the origin.
pub fn orientations(pattern: &Pattern) -> impl Iterator<Item = Pattern> {
    let turned = |orientation| pattern.cells().iter().map(|cell| cell.oriented(orientation)).collect::<Pattern>();
    (0..8).map(move |orientation| turned(orientation).normalized())
}

/// The part of a code after the underscore, for a pattern whose corner is at the origin.
fn spell(pattern: &Pattern) -> String {
    let place = |cell: &Cell| (cell.y / STRIP_HEIGHT, cell.x, 1 << (cell.y % STRIP_HEIGHT));
    let mut cells: Vec<(i64, i64, usize)> = pattern.cells().iter().map(place).collect();
    cells.sort_unstable();
    let mut text = String::new();
    let (mut current_strip, mut next_x) = (0, 0);
    for column in cells.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (strip, x, _) = column[0];
        while current_strip < strip {
            text.push('z');
            (current_strip, next_x) = (current_strip + 1, 0);
        }
        spell_gap(x - next_x, &mut text);
        text.push(DIGITS[column.iter().map(|(_, _, bit)| bit).sum::<usize>()].into());
        next_x = x + 1;
    }
    text
}

fn spell_gap(mut columns: i64, text: &mut String) {
    while columns > 0 {
        let run = columns.min(LONGEST_GAP);
        match run {
            1 => text.push('0'),
            2 => text.push('w'),
            3 => text.push('x'),
            _ => text.extend(['y', DIGITS[run as usize - 4].into()]),
        }
        columns -= run;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_take_their_short_forms() {
        let pair = |gap: i64| spell(&[Cell::new(0, 0), Cell::new(gap + 1, 4)].into_iter().collect());
        assert_eq!([0, 1, 2, 3, 4, 39, 40].map(pair), ["1g", "10g", "1wg", "1xg", "1y0g", "1yzg", "1yz0g"]);
        assert_eq!(spell(&[Cell::new(0, 0), Cell::new(1, 11)].into_iter().collect()), "1zz02");
    }
}
