//! Fates of numbers and of well-known patterns, through the public classifier.

use digitlife::fate::{Classifier, Fate, Limits, Outcome, Settings};
use digitlife::glyph::Font;
use digitlife::pattern::{Cell, Pattern, PatternFile, Rule};

const BLOCK_LAYING: &str = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac";
const GLIDER_PRODUCING: &str = "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326";

fn angelini() -> Font {
    Font::built_in("angelini").unwrap()
}

fn draw(number: &str) -> Pattern {
    angelini().draw(&number.parse().unwrap())
}

fn rle(text: &str) -> Pattern {
    PatternFile::parse(text, None).unwrap().content.into_pattern().unwrap()
}

fn named(name: &str) -> Pattern {
    Pattern::built_in(name).unwrap()
}

fn together(parts: &[Pattern]) -> Pattern {
    parts.iter().flat_map(Pattern::cells).copied().collect()
}

fn with(settings: Settings, pattern: &Pattern) -> Outcome {
    Classifier::new(settings).classify(pattern).clone()
}

fn in_life(pattern: &Pattern) -> Outcome {
    with(Settings::default(), pattern)
}

fn in_rule(rule: &str, pattern: &Pattern) -> Outcome {
    let rule: Rule = rule.parse().unwrap();
    with(Settings { rule, limits: Limits::for_rule(rule), ..Settings::default() }, pattern)
}

/// The columns `fate,lifespan,period,population,census`.
fn row(outcome: &Outcome) -> String {
    let [lifespan, period, population] = [outcome.lifespan, outcome.period, outcome.population]
        .map(|figure| figure.map_or_else(String::new, |figure| figure.to_string()));
    format!("{},{lifespan},{period},{population},{}", outcome.fate, outcome.census)
}

fn reference(name: &str) -> Vec<csv::StringRecord> {
    let path = format!("{}/tests/reference/{name}.csv", env!("CARGO_MANIFEST_DIR"));
    let rows: Vec<_> = csv::Reader::from_path(path).unwrap().into_records().map(Result::unwrap).collect();
    assert!(rows.len() > 100);
    rows
}

fn check_reference(name: &str, font: &Font) {
    let (mut classifier, mut columns) = (Classifier::new(Settings::default()), Vec::new());
    for expected in reference(name) {
        font.draw_into(expected[0].as_bytes(), &mut columns);
        let outcome = classifier.classify_columns(&columns);
        // The reference leaves a grower's census empty.
        let found = if outcome.fate == Fate::Grows { "grows,,,,".to_owned() } else { row(outcome) };
        assert_eq!(found, expected.iter().skip(1).collect::<Vec<_>>().join(","), "{} in {name}", &expected[0]);
    }
}

#[test]
fn numbers_below_10000_match_the_reference() {
    check_reference("angelini-0-9999", &angelini());
}

#[test]
fn hard_numbers_match_the_reference() {
    check_reference("angelini-hard", &angelini());
}

#[test]
fn other_fonts_and_glyphs_match_the_reference() {
    check_reference("fixed", &Font::built_in("fixed").unwrap());
    for label in ["1a", "4a", "4b", "7a"] {
        check_reference(label, &angelini().with_glyphs(&[label]).unwrap());
    }
}

#[test]
fn the_numbers_of_hickersons_table_match_the_reference() {
    let (mut classifier, mut formations) = (Classifier::new(Settings::default()), 0);
    for expected in reference("hickerson-2007") {
        let outcome = classifier.classify(&draw(&expected[1]));
        let lifespan = outcome.lifespan.map_or_else(String::new, |lifespan| lifespan.to_string());
        let census = if outcome.fate == Fate::Grows { String::new() } else { outcome.census.to_string() };
        assert_eq!([lifespan, census], [&expected[2], &expected[3]], "{}", &expected[1]);
        formations += usize::from(outcome.formation.is_some());
    }
    assert_eq!(formations, 7);
}

#[test]
fn methuselahs_have_their_published_lifespans() {
    for (name, lifespan, population) in [("R-pentomino", 1103, 116), ("acorn", 5206, 633), ("diehard", 130, 0)] {
        let outcome = in_life(&named(name));
        assert_eq!((outcome.lifespan, outcome.population), (Some(lifespan), Some(population)), "{name}");
    }
}

#[test]
fn a_level_population_is_not_taken_for_the_end() {
    assert_eq!(row(&in_life(&rle("bo$2bo$3o28$30b2o$30b2o!"))), "dies,110,1,0,");
    assert_eq!(row(&in_life(&rle("bo$2bo$3o18$20b3o$20bo$21bo!"))), "dies,44,1,0,");
    let far_apart = format!("1125344743766{}947742", "1".repeat(100_001));
    assert_eq!(row(&in_life(&draw(&far_apart))), "dies,200081,1,0,");
}

#[test]
fn neighbours_are_separated_unless_they_need_each_other() {
    assert_eq!(row(&in_life(&rle("bo4bo$2bo4bo$3o2b3o!"))), "escapes,0,4,10,xq4_153:2");
    assert_eq!(row(&in_life(&rle("2ob2o$2ob2o!"))), "still,0,1,8,xs4_33:2");
    assert_eq!(row(&in_life(&rle("2o$o2bo$2b2o!"))), "still,0,1,6,xs6_39c:1");
    assert_eq!(row(&in_life(&Pattern::default())), "dies,0,1,0,");
}

#[test]
fn oscillators_and_ships_of_many_periods_are_found_together() {
    let codes = [
        "xp15_4r4z4r4",
        "xp30_w33z8kqrqk8zzzx33",
        "xp46_033y133zzzckgsxsgkczz0cc",
        "xp4_37bkic",
        "xq10_o5995ozes88sezw33",
        "xq7_3nw17862z6952",
    ];
    let placed = |(index, code): (i64, &str)| Pattern::from_apgcode(code).unwrap().translated(70 * index, 70 * index);
    let outcome = in_life(&together(&(0..).zip(codes).map(placed).collect::<Vec<_>>()));
    assert_eq!((outcome.fate, outcome.lifespan, outcome.period), (Fate::Escapes, Some(0), Some(9660)));
    assert_eq!(outcome.census.to_string(), codes.map(|code| format!("{code}:1")).join(" "));
}

#[test]
fn the_growers_up_to_a_million_have_their_switch_engines() {
    for number in ["140732", "154299", "367021", "601986", "832021", "835051", "979374", "986109"] {
        let code = if number.starts_with('8') { GLIDER_PRODUCING } else { BLOCK_LAYING };
        assert_eq!(row(&in_life(&draw(number))), format!("grows,,,,{code}:1"), "{number}");
    }
    assert_eq!(
        in_life(&draw("154299")).note,
        "block-laying switch engine heads south-east at c/12 and leaves 4 blocks every 144 generations"
    );
}

#[test]
fn several_engines_are_all_counted() {
    assert_eq!(in_life(&draw("0011001000100011")).census.to_string(), format!("{BLOCK_LAYING}:2"));
    let both = together(&[draw("154299").translated(0, 900), draw("832021")]);
    assert_eq!(in_life(&both).census.to_string(), format!("{BLOCK_LAYING}:1 {GLIDER_PRODUCING}:1"));
}

#[test]
fn other_guns_and_puffers_go_by_their_periods() {
    let gun = in_life(&named("Gosper glider gun"));
    assert_eq!(row(&gun), "grows,,,,yl30:1");
    assert_eq!(gun.note, "gun fires 1 glider every 30 generations, heading south-east");
    let built = reference("angelini-hard").into_iter().find(|row| row[0].len() == 740).unwrap();
    assert_eq!(row(&in_life(&draw(&built[0]))), "grows,,,,yl30:1");

    let noahs_ark = rle("10bobo$9bo$10bo2bo$12b3o6$bo$obo2$o2bo$2b2o$3bo!");
    assert_eq!(row(&in_life(&noahs_ark)), "grows,,,,yl1344:1");
    let blinker_puffer = in_life(&rle("3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!"));
    assert_eq!(row(&blinker_puffer), "grows,,,,yl8:1");
    assert_eq!(
        blinker_puffer.note,
        "puffer heads west at c/2 and leaves an unbroken wake of 3 cells every 8 generations"
    );
}

#[test]
fn a_gun_that_a_distant_glider_will_wreck_does_not_grow() {
    let mut wrecked = 0;
    for lane in (0..36).step_by(4) {
        let scene = |distance: i64| {
            let glider = named("glider").translated(lane - distance, -distance);
            in_life(&together(&[named("Gosper glider gun"), glider]))
        };
        // 15 cells are a whole number of periods of both, so the collision is the same from any such distance.
        let (near, far) = (scene(15), scene(1515));
        assert_eq!(far.fate == Fate::Grows, near.fate == Fate::Grows, "lane {lane}");
        wrecked += usize::from(far.lifespan > Some(6000));
    }
    assert!(wrecked > 0);
}

#[test]
fn a_gun_whose_stream_is_eaten_far_away_oscillates() {
    let eaten = |distance: i64| {
        let lanes = (10..18).map(|lane| rle("2o$obo$2bo$2b2o!").translated(distance + lane, distance));
        let outcomes = lanes.map(|eater| in_life(&together(&[named("Gosper glider gun"), eater])));
        outcomes.map(|outcome| (outcome.fate, outcome.period)).position(|end| end == (Fate::Oscillates, Some(30)))
    };
    assert!(eaten(30).is_some());
    assert_eq!(eaten(330), eaten(30));
}

#[test]
fn a_switch_engine_is_not_called_free_while_something_lies_ahead() {
    let field = (0..30).map(|index| named("block").translated(1000 + 5 * index, 1150 - 5 * index));
    let outcome = in_life(&together(&field.chain([draw("154299")]).collect::<Vec<_>>()));
    assert!(outcome.lifespan > Some(12_000), "{outcome:?}");
}

#[test]
fn other_rules_have_their_own_objects_and_no_formations() {
    assert_eq!(in_life(&draw("1")).formation, Some("traffic light"));
    let traffic_light = rle("2b3o2$o5bo$o5bo$o5bo2$2b3o!");
    let outcome = in_rule("B38/S23", &traffic_light);
    assert_eq!((row(&outcome).as_str(), outcome.formation), ("oscillates,0,2,12,xp2_7:4", None));
    assert_eq!(row(&in_rule("B36/S23", &named("glider"))), "escapes,0,4,5,xq4_153:1");
    // In Seeds, ships fly at the speed of light.
    let moon = in_rule("B2/S", &rle("bo$o$o$bo!"));
    assert_eq!((moon.fate, moon.period, moon.population), (Fate::Escapes, Some(1), Some(4)));
}

#[test]
fn a_board_has_one_period_and_no_census() {
    assert_eq!(row(&in_rule("B3/S23:T8,6", &named("glider"))), "oscillates,0,96,5,");
    assert_eq!(row(&in_rule("B3/S23:T7,5", &named("glider"))), "oscillates,0,140,5,");
    assert_eq!(row(&in_rule("B3/S23:P40,40", &named("diehard"))), "dies,130,1,0,");
    assert_eq!(in_rule("B3/S23:P10,10", &named("glider")).fate, Fate::Still);
    assert_eq!(in_rule("B0/S:T4,4", &Pattern::default()).period, Some(2));
}

#[test]
fn a_limit_is_named_with_the_flag_that_raises_it() {
    let limited = |max_generations, max_population, pattern: &Pattern| {
        with(Settings { limits: Limits { max_generations, max_population }, ..Settings::default() }, pattern)
    };
    let pentomino = named("R-pentomino");
    assert_eq!(limited(1103, 1000, &pentomino).lifespan, Some(1103));
    for generations in [0, 500, 1102] {
        let outcome = limited(generations, 1000, &pentomino);
        assert_eq!(row(&outcome), "undecided,,,,");
        assert_eq!(outcome.note, format!("not settled by generation {generations}; raise --max-generations"));
    }
    assert_eq!(limited(2000, 100, &pentomino).note, "more than 100 live cells; raise --max-population");

    let far = 1_000_000_000_000;
    let late = together(&[named("glider"), named("block").translated(far + 30, far + 30)]);
    assert_eq!(in_life(&late).fate, Fate::Undecided);
    assert_eq!(limited(u64::MAX, u64::MAX, &late).lifespan, Some(4_000_000_000_110));

    let explosion = in_rule("B2/S", &[Cell::new(0, 0), Cell::new(1, 0), Cell::new(0, 2)].into_iter().collect());
    assert_eq!(explosion.fate, Fate::Undecided);
    assert!(explosion.note.ends_with("--max-population"));
}
