//! Wrapped and walled boards.

use std::collections::HashMap;

use digitlife::engine::{Backend, Board, Cycle};
use digitlife::pattern::{Bounds, Cell, Pattern, Rule, Topology};

use crate::{GLIDER, read, rule};

fn board(pattern: &str, rule_text: &str) -> Board {
    Board::new(&read(pattern), rule(rule_text), Backend::default()).unwrap()
}

fn all_cells(area: Bounds) -> impl Iterator<Item = Cell> {
    (area.top..=area.bottom).flat_map(move |y| (area.left..=area.right).map(move |x| Cell::new(x, y)))
}

/// The next generation, a cell at a time.
fn naive_step(pattern: &Pattern, rule: Rule) -> Pattern {
    let area = rule.topology().bounds().unwrap();
    let wrap = |at: i64, first: i64, size: u64| match rule.topology() {
        Topology::Torus { .. } => first + (at - first).rem_euclid(size as i64),
        _ => at,
    };
    let lives = |x, y| pattern.contains(Cell::new(wrap(x, area.left, area.width()), wrap(y, area.top, area.height())));
    let neighbours =
        |cell: Cell| (0..9).filter(|&at| at != 4 && lives(cell.x + at % 3 - 1, cell.y + at / 3 - 1)).count();
    all_cells(area).filter(|&cell| rule.next_state(pattern.contains(cell), neighbours(cell) as u32)).collect()
}

fn soup(random: &mut fastrand::Rng, rule: Rule) -> Pattern {
    all_cells(rule.topology().bounds().unwrap()).filter(|_| random.bool()).collect()
}

#[test]
fn every_size_and_back_end_agrees_with_a_naive_stepper() {
    let mut random = fastrand::Rng::with_seed(5);
    for width in [1, 2, 3, 63, 64, 65, 128, 130] {
        for (height, kind) in [1, 2, 3, 6, 7, 8, 15].into_iter().flat_map(|height| [(height, 'T'), (height, 'P')]) {
            let mut counts = || ('0'..='8').filter(|_| random.bool()).collect::<String>();
            for counts in ["B3/S23".to_owned(), format!("B{}/S{}", counts(), counts())] {
                let rule = rule(&format!("{counts}:{kind}{width},{height}"));
                let start = soup(&mut random, rule);
                let expected = (0..3).fold(start.clone(), |pattern, _| naive_step(&pattern, rule));
                for backend in Backend::available() {
                    let mut board = Board::new(&start, rule, backend).unwrap();
                    board.advance(3);
                    assert_eq!(board.pattern(), expected, "{rule} on {backend}");
                    assert_eq!((board.population(), board.bounds()), (expected.population(), expected.bounds()));
                }
            }
        }
    }
}

#[test]
fn a_cycle_is_the_first_recurrence() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..200 {
        let rule = rule(&format!(":{}{},{}", ['T', 'P'][random.usize(..2)], random.u8(1..10), random.u8(1..10)));
        let start = Board::new(&soup(&mut random, rule), rule, Backend::default()).unwrap();
        let (mut board, mut seen) = (start.clone(), HashMap::new());
        let lifespan = loop {
            match seen.insert(board.pattern(), board.generation()) {
                Some(earlier) => break earlier,
                None => board.advance(1),
            }
        };
        let expected = Cycle { lifespan, period: board.generation() - lifespan, population: board.population() };
        assert_eq!(start.cycle(3 * board.generation()), Some(expected), "{rule}");
        assert_eq!(start.cycle(board.generation() - 1), None, "{rule}");
    }
}

#[test]
fn a_glider_goes_round_a_torus() {
    assert_eq!(board(GLIDER, "B3/S23:T8,6").cycle(1000), Some(Cycle { lifespan: 0, period: 96, population: 5 }));
    assert_eq!(board(GLIDER, "B3/S23:T7,5").cycle(1000), Some(Cycle { lifespan: 0, period: 140, population: 5 }));
}

#[test]
fn b0_flashes_on_a_torus() {
    let mut board = board("!", "B0/S:T4,4");
    for population in [0, 16, 0, 16] {
        assert_eq!(board.population(), population);
        board.advance(1);
    }
}

#[test]
fn a_domino_splits_under_seeds() {
    for seeds in ["B2/S", "B2", "/2"] {
        let mut board = board("2o!", &format!("{seeds}:P9,9"));
        board.advance(1);
        assert_eq!(board.pattern().normalized(), read("2o2$2o!"));
    }
}

#[test]
fn a_pattern_that_does_not_fit_says_what_it_needs() {
    let error = Board::new(&read(GLIDER), rule(":P2,9"), Backend::default()).unwrap_err();
    assert_eq!(error.to_string(), "the pattern needs a board of 3x3, and this one is 2x9");
}
