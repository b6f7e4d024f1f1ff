use super::*;
use crate::engine::{Window, naive};
use crate::pattern::{Bounds, Cell, Pattern};

const EVERYWHERE: Bounds = Bounds { left: i64::MIN, top: i64::MIN, right: i64::MAX, bottom: i64::MAX };

fn soup(random: &mut fastrand::Rng, width: i64) -> Pattern {
    let (left, top) = (random.i64(-200..200), random.i64(-200..200));
    (0..width * width / 2).map(|_| Cell::new(left + random.i64(0..width), top + random.i64(0..width))).collect()
}

fn life(pattern: &Pattern) -> HashLife {
    HashLife::new(pattern, Rule::LIFE, Backend::default()).unwrap()
}

fn glider() -> Pattern {
    Pattern::from_columns(&[0b100, 0b101, 0b110])
}

#[test]
fn agrees_with_the_naive_stepper_in_any_rule_on_every_back_end() {
    let mut random = fastrand::Rng::with_seed(1);
    for backend in Backend::available() {
        for trial in 0..4 {
            let rule =
                if trial == 0 { Rule::LIFE } else { Rule::from_masks(random.u16(..512) & !1, random.u16(..512)) };
            let mut pattern = soup(&mut random, 12);
            let mut life = HashLife::new(&pattern, rule, backend).unwrap();
            for generations in [0, 1, random.u64(2..16), 17] {
                life.advance(generations).unwrap();
                pattern = (0..generations).fold(pattern, |pattern, _| naive::step(&pattern, rule));
                assert_eq!(life.cells_within(EVERYWHERE), pattern);
                assert_eq!((life.population(), life.bounds()), (pattern.population().into(), pattern.bounds()));
            }
        }
    }
}

#[test]
fn a_glider_reaches_the_last_generation_and_no_later_one() {
    let mut life = life(&glider());
    life.advance(HashLife::MAX_GENERATION).unwrap();
    let distance = HashLife::MAX_GENERATION as i64 / 4;
    assert_eq!(life.cells_within(EVERYWHERE), glider().translated(distance, distance));
    assert_eq!(life.advance(1), Err(RunError::TooLate));
    assert_eq!(life.advance(u64::MAX), Err(RunError::TooLate));
}

#[test]
fn the_edge_of_the_coordinates_is_an_error_that_loses_nothing() {
    let near_edge = glider().translated((1 << 62) - 10, -1 << 62);
    let mut life = life(&near_edge);
    assert_eq!(life.advance(40), Err(RunError::TooWide));
    assert_eq!((life.generation(), life.bounds()), (0, near_edge.bounds()));
    life.advance(4).unwrap();
    assert_eq!(life.cells_within(EVERYWHERE), near_edge.translated(1, 1));
    assert_eq!(life.set_cell(Cell::new(1 << 62, 0), true), Err(RunError::TooWide));
    let beyond = HashLife::new(&glider().translated(i64::MAX - 2, i64::MIN), Rule::LIFE, Backend::default());
    assert_eq!(beyond.err(), Some(RunError::TooWide));
}

#[test]
fn an_explosion_stops_at_the_memory_limit_and_goes_on_under_a_higher_one() {
    let seeds = Rule::from_masks(1 << 2, 0);
    let pattern = soup(&mut fastrand::Rng::with_seed(2), 10);
    let mut life = HashLife::new(&pattern, seeds, Backend::default()).unwrap();
    let mut unhindered = life.clone();
    life.set_memory_limit(100_000);
    assert_eq!(life.advance(1_000_000_000_000), Err(RunError::OutOfMemory { limit: 100_000 }));
    assert_eq!((life.generation(), life.cells_within(EVERYWHERE)), (0, pattern));
    life.set_memory_limit(HashLife::DEFAULT_MEMORY_LIMIT);
    life.advance(256).unwrap();
    unhindered.advance(256).unwrap();
    assert_eq!(life.cells_within(EVERYWHERE), unhindered.cells_within(EVERYWHERE));
}

#[test]
fn a_run_that_is_out_of_time_can_be_taken_up_again() {
    let mut life = life(&Pattern::from_columns(&[0b010, 0b111, 0b001]));
    life.set_deadline(Some(Instant::now()));
    life.results_until_check = 300;
    assert_eq!(life.advance(1103), Err(RunError::OutOfTime));
    life.set_deadline(None);
    life.advance(1103).unwrap();
    assert_eq!((life.generation(), life.population()), (1103, 116));
}

#[test]
fn cells_can_be_set_and_cleared_anywhere() {
    let cells = [Cell::new(0, 0), Cell::new(-33, 32), Cell::new(1 << 40, -7), Cell::new(-1 << 62, (1 << 62) - 1)];
    let mut life = life(&Pattern::default());
    cells.iter().for_each(|&cell| life.set_cell(cell, true).unwrap());
    assert_eq!(life.cells_within(EVERYWHERE), cells.into_iter().collect());
    cells[1..].iter().for_each(|&cell| life.set_cell(cell, false).unwrap());
    assert_eq!(life.bounds(), Some(cells[0].into()));
}

#[test]
fn densities_are_those_of_the_cells_at_every_scale() {
    let mut random = fastrand::Rng::with_seed(3);
    let pattern = soup(&mut random, 150);
    let life = life(&pattern);
    for zoom in (0..12).chain([Window::MAX_ZOOM]) {
        let corner = pattern.cells()[random.usize(..1000)];
        let window = Window { left: (corner.x >> zoom) - 3, top: (corner.y >> zoom) - 2, columns: 9, rows: 7, zoom };
        let densities = life.densities(window);
        assert_eq!(densities, window.densities(pattern.cells()));
        assert!(densities.iter().any(|&density| density > 0.0));
    }
}
