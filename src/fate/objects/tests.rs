//! Separation, codes, names and formations, from cells that the naive stepper has run.

use super::apgcode::orientations;
use super::names::NAMES;
use super::*;
use crate::engine::naive;
use crate::glyph::Font;
use crate::pattern::{Cell, Pattern, PatternFile, Rule};

fn rle(text: &str) -> Pattern {
    PatternFile::parse(text, None).unwrap().content.into_pattern().unwrap()
}

fn run(pattern: &Pattern, rule: Rule, generations: u64) -> Pattern {
    (0..generations).fold(pattern.clone(), |pattern, _| naive::step(&pattern, rule))
}

fn census(rule: Rule, cells: &Pattern, period: u64) -> Census {
    assert_eq!(run(cells, rule, period).normalized(), cells.normalized(), "the cluster must recur");
    let mut census = Census::default();
    for object in Catalogue::new(rule).separate(cells, period) {
        census.add(&object, 1);
    }
    census
}

fn drawn(number: &str) -> Pattern {
    Font::built_in("angelini").unwrap().draw(&number.parse().unwrap())
}

#[test]
fn objects_are_split_unless_they_need_each_other() {
    for (cells, period, expected) in [
        ("2ob2o$2ob2o!", 1, "xs4_33:2"),
        ("2o$o2bo$2b2o!", 1, "xs6_39c:1"),
        ("2o$o$3bo$2b2o!", 2, "xp2_318c:1"),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", 2, "xp2_7:4"),
        ("2o$2o2$4o$o2bo!", 1, "xs10_32qr:1"),
        ("2o2b3o$2o!", 6, "xp2_7:1 xs4_33:1"),
        ("bo4bo$2bo4bo$3o2b3o!", 4, "xq4_153:2"),
        ("bo2bo$o$o3bo$4o4$4o$o3bo$o$bo2bo!", 4, "xq4_6frc:2"),
    ] {
        for turned in orientations(&rle(cells)) {
            for phase in 0..period {
                let found = census(Rule::LIFE, &run(&turned, Rule::LIFE, phase), period);
                assert_eq!(found.to_string(), expected, "{cells} at {phase}");
            }
        }
    }
}

#[test]
fn ships_that_need_each_other_are_one() {
    let schick_engine = rle("bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!");
    let found = census(Rule::LIFE, &run(&schick_engine, Rule::LIFE, 24), 12);
    assert!(matches!(found.counts(), [(ship, 1)] if ship.is_ship() && ship.period() == 12), "{found}");
}

#[test]
fn a_large_field_of_close_blocks_is_split_and_the_cache_starts_again() {
    let field = |columns: i64| -> Pattern {
        let cells = (0..3 * columns).flat_map(|x| (0..300).map(move |y| Cell::new(x, y)));
        cells.filter(|cell| cell.x % 3 < 2 && cell.y % 3 < 2).collect()
    };
    let mut catalogue = Catalogue::new(Rule::LIFE);
    for columns in [100, 90, 100, 170] {
        let objects = catalogue.separate(&field(columns), 1);
        assert_eq!(objects, vec![Object::from_code("xs4_33"); 100 * columns as usize]);
    }
}

#[test]
fn the_ash_of_small_numbers_has_the_reference_census() {
    let rows = include_str!("../../../tests/reference/angelini-0-9999.csv").lines().skip(1).take(3000);
    let mut checked = 0;
    for row in rows.map(|row| row.split(',').collect::<Vec<_>>()) {
        let (lifespan, period) = (row[2].parse().unwrap(), row[3].parse().unwrap());
        if row[1] != "escapes" && lifespan < 60 {
            let ash = run(&drawn(row[0]), Rule::LIFE, lifespan);
            assert_eq!(census(Rule::LIFE, &ash, period).to_string(), row[5], "{}", row[0]);
            checked += 1;
        }
    }
    assert!(checked > 500);
}

#[test]
fn hickersons_numbers_leave_his_objects_and_formations() {
    let reference = include_str!("../../../tests/reference/hickerson-2007.csv").lines().skip(1);
    assert_eq!(HickersonRow::all().len(), 117);
    let mut catalogue = Catalogue::new(Rule::LIFE);
    for (row, line) in HickersonRow::all().iter().zip(reference) {
        let fields: Vec<&str> = line.split(',').collect();
        assert_eq!([&row.name, &row.number, &row.census], [fields[0], fields[1], fields[3]]);
        let ash = run(&drawn(&row.number), Rule::LIFE, fields[2].parse().unwrap());
        let period = Object::from_code(&row.census).period();
        let found = census(Rule::LIFE, &ash, period);
        assert_eq!(found.to_string(), row.census);
        let Some(formation) = row.formation() else {
            let name = found.counts()[0].0.name().unwrap_or("unnamed");
            assert!(row.name.starts_with(name) && found.total() == 1, "{}", row.name);
            continue;
        };
        assert_eq!(formation.census(), found);
        for turned in orientations(&ash).chain([naive::step(&ash, Rule::LIFE)]) {
            assert_eq!(catalogue.formation(&found, || turned), Some(row.name.as_str()));
        }
    }
    assert_eq!(HickersonRow::all().iter().filter_map(HickersonRow::formation).count(), 7);
}

#[test]
fn scattered_blinkers_are_no_traffic_light() {
    let mut catalogue = Catalogue::new(Rule::LIFE);
    let scattered = rle("2b3o3$o5bo$o5bo$o5bo2$2b3o!");
    assert_eq!(catalogue.formation(&census(Rule::LIFE, &scattered, 2), || scattered.clone()), None);
    let blinker = census(Rule::LIFE, &rle("3o!"), 2);
    assert_eq!(catalogue.formation(&blinker, || panic!("one blinker cannot be a formation")), None);
}

#[test]
fn other_rules_have_lifes_names_only_for_the_same_objects() {
    let name = |rule: &str, cells: &str, period| {
        let found = census(rule.parse().unwrap(), &rle(cells), period);
        (found.to_string(), found.counts()[0].0.name())
    };
    assert_eq!(name("B36/S23", "bo$2bo$3o!", 4), ("xq4_153:1".into(), Some("glider")));
    assert_eq!(name("B2/S", "o$bo!", 2), ("xp2_12:1".into(), None));
    assert_eq!(name("B2/S", "o2bo$b2o!", 1), ("xq1_69:1".into(), None));
    // Where nothing is born, the halves of an aircraft carrier do not need each other.
    assert_eq!(name("B/S23", "2o$o2bo$2b2o!", 1), ("xs3_13:2".into(), None));
    let seeds = "B2/S".parse().unwrap();
    assert_eq!(Object::from_code_in("xp2_7", seeds).name(), None);
    assert_eq!(Object::from_code_in("xp2_7", "B36/S23".parse().unwrap()).name(), Some("blinker"));
    assert!(matches!(Object::find("blinker", seeds), Err(ObjectError::NotRecurring { .. })));
}

#[test]
fn every_name_has_a_canonical_code() {
    for named in NAMES.iter() {
        let object: Object = named.code.parse().unwrap();
        assert_eq!((object.code(), object.name()), (named.code.as_str(), Some(named.name.as_str())));
        assert_eq!(object.pattern().is_none(), object.is_engine());
    }
}

#[test]
fn names_and_codes_are_found_however_they_are_typed() {
    for (text, code) in [
        ("Clock", "xp2_2a54"),
        (" half-bakery ", "xs14_g88m952z121"),
        ("LONG_BOAT", "xs7_25ac"),
        ("lwss", "xq4_6frc"),
        ("fishhook", "xs7_178c"),
        ("pulsar (p3)", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
        ("XS4_33", "xs4_33"),
        ("xp2_111", "xp2_7"),
        ("yl30", "yl30"),
        ("block laying switch engine", "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"),
    ] {
        assert_eq!(text.parse::<Object>().unwrap().code(), code);
    }
}

#[test]
fn refusals_say_what_to_type() {
    for (text, advice) in [
        ("beehvie", "did you mean beehive?"),
        ("gliders", "did you mean glider?"),
        ("switch engine", "block-laying switch engine or glider-producing switch engine"),
        ("", "such as beehive"),
        ("Traffic-Light", "formation of 4 blinkers"),
        ("twin bees shuttle", "xp46_033y133zzzckgsxsgkczz0cc or"),
        ("xs8_rr", "several objects"),
        ("xs3_7", "does not recur"),
        ("xq2_7", "does not recur"),
        ("xp99999999999_262", "does not recur"),
        ("xs5_33", "promises 5 cells"),
    ] {
        let message = text.parse::<Object>().unwrap_err().to_string();
        assert!(message.contains(advice), "{message}");
    }
}
