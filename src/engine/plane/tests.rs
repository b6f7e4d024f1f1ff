use super::*;
use crate::engine::naive;

fn soup(random: &mut fastrand::Rng) -> Pattern {
    let (x, y) = (random.i64(-60..60), random.i64(-60..60));
    (0..200).map(|_| Cell::new(x + random.i64(0..24), y + random.i64(0..24))).collect()
}

fn glider() -> Pattern {
    Pattern::from_columns(&[0b100, 0b101, 0b110])
}

#[test]
fn every_back_end_agrees_with_the_naive_stepper_through_edits_and_any_stride() {
    let mut random = fastrand::Rng::with_seed(2);
    for case in 0..12 {
        let any_rule = Rule::from_masks(random.u16(..512) & !1, random.u16(..512));
        let (rule, stages) = if case % 2 == 0 { (Rule::LIFE, 30) } else { (any_rule, 3) };
        let mut expected = soup(&mut random);
        let mut planes: Vec<_> = Backend::available().map(|backend| Plane::new(&expected, rule, backend)).collect();
        for _ in 0..stages {
            let generations = [0, 1, 1, 5, 8, 8, 16, 19][random.usize(..8)];
            let (cell, alive) = (Cell::new(random.i64(-60..60), random.i64(-60..60)), random.bool());
            let others = expected.cells().iter().copied().filter(|&other| other != cell);
            expected = others.chain(alive.then_some(cell)).collect();
            expected = (0..generations).fold(expected, |pattern, _| naive::step(&pattern, rule));
            for plane in &mut planes {
                plane.set(cell, alive);
                plane.advance(generations);
                assert_eq!(plane.pattern(), expected);
                assert_eq!((plane.population(), plane.bounds()), (expected.population(), expected.bounds()));
            }
        }
    }
}

#[test]
fn a_glider_travels_and_leaves_no_tiles_behind() {
    let mut plane = Plane::new(&glider(), Rule::LIFE, Backend::default());
    plane.advance(4000);
    assert_eq!((plane.generation(), plane.pattern()), (4000, glider().translated(1000, 1000)));
    assert!(plane.tile_count() <= 7);
    let last_row = Bounds { left: 1001, top: 1002, right: 5000, bottom: 5000 };
    assert_eq!(plane.pattern_within(last_row).cells(), [Cell::new(1001, 1002), Cell::new(1002, 1002)]);
}

#[test]
fn a_blinker_sleeps() {
    let blinker = Pattern::from_columns(&[0b111]);
    let mut plane = Plane::new(&blinker, Rule::LIFE, Backend::default());
    plane.advance(1_000_000_000_001);
    assert_eq!(plane.pattern(), naive::step(&blinker, Rule::LIFE));
    assert!(plane.visits() <= 8);
}

#[test]
fn a_trace_holds_every_cell_that_lived() {
    let mut pattern = soup(&mut fastrand::Rng::with_seed(3));
    let mut plane = Plane::new(&pattern, Rule::LIFE, Backend::default());
    let mut lived = pattern.cells().to_vec();
    for _ in 0..100 {
        pattern = naive::step(&pattern, Rule::LIFE);
        lived.extend(pattern.cells());
    }
    assert_eq!(plane.advance_traced(100, 100), Some(lived.into_iter().collect()));
}
