use super::world::World;
use super::*;
use crate::engine::{Backend, Plane};
use crate::glyph::Font;
use crate::pattern::{Cell, PatternFile};

fn rle(text: &str) -> Pattern {
    PatternFile::parse(text, None).unwrap().content.into_pattern().unwrap()
}

fn draw(number: &str) -> Pattern {
    Font::built_in("angelini").unwrap().draw(&number.parse().unwrap())
}

/// Ships, still lifes and oscillators, scattered in any orientation and phase, with the ships heading inwards.
fn scene(random: &mut fastrand::Rng, radius: i64) -> Pattern {
    let names = ["glider", "glider", "glider", "glider", "LWSS", "block", "blinker", "beehive", "pulsar"];
    let mut cells = Vec::new();
    for _ in 0..random.usize(2..12) {
        let name = names[random.usize(..names.len())];
        let mut plane = Plane::new(&Pattern::built_in(name).unwrap(), Rule::LIFE, Backend::default());
        plane.advance(random.u64(..4));
        let back = random.i64(0..radius);
        let (x, y) = match name {
            "glider" => (-back, -back),
            "LWSS" => (2 * back, 0),
            _ => (0, 0),
        };
        let placed = plane.pattern().translated(x + random.i64(-40..40), y + random.i64(-40..40));
        let (across, down, turned) = (random.i64(0..2) * 2 - 1, random.i64(0..2) * 2 - 1, random.bool());
        let oriented = placed.cells().iter().map(|cell| (cell.x * across, cell.y * down));
        cells.extend(oriented.map(|(x, y)| if turned { Cell::new(y, x) } else { Cell::new(x, y) }));
    }
    cells.into_iter().collect()
}

#[test]
fn every_reference_row_matches_without_the_fast_path() {
    let mut settler = Settler::new(Settings::default());
    let files = [
        include_str!("../../../tests/reference/angelini-0-9999.csv"),
        include_str!("../../../tests/reference/angelini-hard.csv"),
    ];
    for row in files.iter().flat_map(|file| file.lines().skip(1)) {
        let (number, expected) = row.split_once(',').unwrap();
        let found = match settler.settle(&draw(number)) {
            Outcome {
                fate, lifespan: Some(lifespan), period: Some(period), population: Some(cells), census, ..
            } => {
                format!("{fate},{lifespan},{period},{cells},{census}")
            }
            Outcome { fate, .. } => format!("{fate},,,,"),
        };
        assert_eq!(found, expected, "{number}");
    }
}

#[test]
fn lifting_ships_changes_no_cell() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut laboratory = Laboratory::new(Rule::LIFE, Backend::default());
    let mut plain_visits = 0;
    for _ in 0..150 {
        let mut plane = laboratory.plane(&scene(&mut random, 400));
        let mut world = World::new(plane.clone(), 0);
        for stage in 1..=5 {
            plane.advance(600);
            world.advance_to(600 * stage, &mut laboratory);
            assert_eq!((world.plane().pattern(), world.population()), (plane.pattern(), plane.population()));
        }
        plain_visits += plane.visits();
    }
    assert!(laboratory.visits < plain_visits * 2 / 3, "few ships were lifted");
}

/// Compares the final bodies with the pattern in every generation, as the definition of a lifespan does.
fn lifespan_by_definition(settler: &mut Settler, pattern: &Pattern) -> Option<u64> {
    let history = &mut History::default();
    let watch = Watch { settings: settler.settings, laboratory: &mut settler.laboratory, history };
    let End::Settled(bodies, end) = watch.run(pattern, TILE_BUDGET).unwrap() else { return None };
    let mut plane = settler.laboratory.plane(pattern);
    let mut lifespan = 0;
    for time in 0..end + 200 {
        let population: u64 = bodies.iter().map(|body| body.population(time)).sum();
        if plane.population() != population || plane.pattern() != assemble(&bodies, time) {
            lifespan = time as u64 + 1;
        }
        plane.advance(1);
    }
    Some(lifespan)
}

#[test]
fn lifespans_of_random_scenes_follow_the_definition() {
    let mut random = fastrand::Rng::with_seed(6);
    let mut settler = Settler::new(Settings::default());
    for _ in 0..100 {
        let pattern = scene(&mut random, 150);
        assert_eq!(settler.settle(&pattern).lifespan, lifespan_by_definition(&mut settler, &pattern));
    }
}

#[test]
fn a_brush_that_leaves_no_trace_still_counts_towards_the_lifespan() {
    let mut settler = Settler::new(Settings::default());
    let (ship, mut brushes) = (rle("3b2o$bo4bo$o$o5bo$6o!").translated(40, 0), 0);
    for name in ["block", "blinker", "beehive", "pentadecathlon"] {
        for (x, y) in (0..8).flat_map(|x| (-8..12).map(move |y| (x, y))) {
            let bystander = Pattern::built_in(name).unwrap().translated(x, y);
            let pattern: Pattern = ship.cells().iter().chain(bystander.cells()).copied().collect();
            let outcome = settler.settle(&pattern);
            if outcome.census.total() == 2 {
                assert_eq!(outcome.lifespan, lifespan_by_definition(&mut settler, &pattern));
                let apart = [&ship, &bystander].map(|part| settler.settle(part).census.to_string());
                let unharmed = apart.iter().all(|census| outcome.census.to_string().contains(census));
                brushes += usize::from(unharmed && outcome.lifespan > Some(0));
            }
        }
    }
    assert!(brushes > 0);
}

#[test]
fn hashlife_and_every_back_end_give_the_same_outcomes() {
    let mut usual = Settler::new(Settings::default());
    let mut others: Vec<_> =
        Backend::available().map(|backend| Settler::new(Settings { backend, ..Settings::default() })).collect();
    others.extend([0, 100].map(|tile_budget| Settler { tile_budget, ..Settler::new(Settings::default()) }));
    for number in ["0", "8", "429", "507", "6854", "154299", "397301133310", "1666225099901176"] {
        let expected = usual.settle(&draw(number));
        for settler in &mut others {
            assert_eq!(settler.settle(&draw(number)), expected, "{number}");
        }
    }
}

#[test]
fn ships_cross_empty_space_without_work() {
    let mut settler = Settler::new(Settings::default());
    let glider = rle("bo$2bo$3o!");
    for bystander in ["beehive", "pulsar"] {
        let parts = [
            glider.clone(),
            rle("2o$2o!").translated(1_000_030, 1_000_030),
            Pattern::built_in(bystander).unwrap().translated(500, 0),
        ];
        let outcome = settler.settle(&parts.iter().flat_map(Pattern::cells).copied().collect());
        assert_eq!((outcome.lifespan, outcome.census.total()), (Some(4_000_110), 1));
    }
    assert!(settler.visits() < 10_000, "{} visits", settler.visits());
}
