use super::*;
use crate::engine::{Plane, Window, naive};
use crate::pattern::{Bounds, Cell, Macrocell, Node, Pattern};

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
        assert_eq!(densities, window.densities(pattern.cells().iter().copied()));
        assert!(densities.iter().any(|&density| density > 0.0));
    }
}

#[test]
fn a_macrocell_keeps_its_cells_in_place_both_ways() {
    let mut random = fastrand::Rng::with_seed(4);
    for pattern in [Pattern::default(), glider(), soup(&mut random, 20), soup(&mut random, 150)] {
        let tree = Macrocell::from_pattern(&pattern).unwrap();
        let life = HashLife::from_macrocell(&tree, Rule::LIFE, Backend::default()).unwrap();
        assert_eq!(life.cells_within(EVERYWHERE), pattern);
        assert_eq!(life.to_macrocell().unwrap().to_pattern().unwrap(), pattern);
    }
}

#[test]
fn a_macrocell_of_a_trillion_cells_is_never_expanded() {
    let mut tree = Macrocell::default();
    let mut number = tree.push(Node::Leaf(0b111 << 18)).unwrap();
    for level in 4..=23 {
        number = tree.push(Node::Branch { level, children: [number; 4] }).unwrap();
    }
    let mut blinkers = HashLife::from_macrocell(&tree, Rule::LIFE, Backend::default()).unwrap();
    blinkers.advance(1_000_001).unwrap();
    assert_eq!(blinkers.population(), 3 << 40);
    assert_eq!(blinkers.bounds().unwrap().left, tree.corner().x + 3);
    blinkers.advance(1).unwrap();
    assert_eq!(blinkers.to_macrocell().unwrap(), tree);
}

#[test]
fn agrees_with_the_tile_engine_with_and_without_collection() {
    let mut random = fastrand::Rng::with_seed(5);
    let backends: Vec<Backend> = Backend::available().collect();
    let (mut collections, mut starved) = (0, 0);
    for trial in 0..48 {
        let rule: Rule = ["Life", "HighLife", "B3678/S34678", "B368/S245"][trial % 4].parse().unwrap();
        let pattern = soup(&mut random, 20 + 3 * trial as i64);
        let mut plane = Plane::new(&pattern, rule, Backend::default());
        let mut roomy = HashLife::new(&pattern, rule, backends[trial % backends.len()]).unwrap();
        let mut cramped = roomy.clone();
        cramped.set_memory_limit(30_000);
        for generations in [random.u64(..40), random.u64(..1000), 512, random.u64(..3)] {
            plane.advance(generations);
            roomy.advance(generations).unwrap();
            // The limit is raised only as far as it must be, so that results are thrown away too.
            while let Err(error) = cramped.advance(generations) {
                assert_eq!(error, RunError::OutOfMemory { limit: cramped.memory_limit });
                cramped.set_memory_limit(cramped.memory_limit * 5 / 4);
                starved += 1;
            }
            assert_eq!(roomy.cells_within(EVERYWHERE), plane.pattern(), "trial {trial}");
            assert_eq!(cramped.cells_within(EVERYWHERE), plane.pattern(), "trial {trial}");
        }
        assert_eq!(roomy.collections, 0);
        collections += cramped.collections;
    }
    assert!(collections > 500 && starved > 5, "{collections} collections, {starved} refusals");
}
