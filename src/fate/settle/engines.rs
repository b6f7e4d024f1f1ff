//! Names for engines, and words for what they do.

use std::collections::BTreeMap;

use super::growth::{Engine, Growth};
use super::track::Velocity;
use super::trail::Trail;
use crate::fate::{Catalogue, Census, Fate, Object, Outcome};
use crate::pattern::Rule;

/// An engine of Life that has a code of its own, and the behaviour that it is known by. Both fly diagonally at c/12.
struct SwitchEngine {
    code: &'static str,
    period: u64,
    output: &'static str,
}

const SWITCH_ENGINES: [SwitchEngine; 2] = [
    SwitchEngine { code: "yl144_1_16_afb5f3db909e60548f086e22ee3353ac", period: 288, output: "xs4_33:8" },
    SwitchEngine {
        code: "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326",
        period: 384,
        output: "xp2_7:4 xq4_153:1 xs4_33:3 xs5_253:1 xs6_356:1 xs6_696:2 xs7_2596:1",
    },
];

/// The outcome of a pattern that grows.
pub fn outcome(growth: &Growth, rule: Rule, catalogue: &mut Catalogue) -> Outcome {
    let mut census = Census::default();
    let mut notes = BTreeMap::new();
    let described = match growth {
        Growth::Engines(engines) => engines.iter().map(|engine| describe(engine, rule, catalogue)).collect(),
        Growth::Trail(trail) => vec![describe_trail(trail)],
    };
    for (object, note) in described {
        census.add(&object, 1);
        *notes.entry(note).or_insert(0) += 1;
    }
    let counted = |(note, count)| if count == 1 { note } else { format!("{count} x {note}") };
    let note = notes.into_iter().map(counted).collect::<Vec<_>>().join("; ");
    Outcome { fate: Fate::Grows, census, note, ..Outcome::default() }
}

fn describe(engine: &Engine, rule: Rule, catalogue: &mut Catalogue) -> (Object, String) {
    let (period, velocity) = (engine.head.period() as u64, engine.head.track().velocity);
    let mut output = Census::default();
    for body in &engine.output {
        body.objects(catalogue).iter().for_each(|object| output.add(object, 1));
    }
    let at_a_twelfth = [velocity.right.abs(), velocity.down.abs(), velocity.generations] == [1, 1, 12];
    let known = SWITCH_ENGINES
        .iter()
        .find(|known| rule.is_conway() && at_a_twelfth && known.period == period && known.output == output.to_string());
    let object = Object::from_code(&known.map_or_else(|| format!("yl{period}"), |known| known.code.to_owned()));

    // The block-laying switch engine is its own mirror image after half its period, and its code counts that.
    let repeats = period / object.period();
    let products = list(output.counts().iter().map(|(product, count)| counted(product, count / repeats)));
    let rate = format!("{products} every {} generations", object.period());
    let mut headings: Vec<_> = engine.output.iter().filter_map(|body| heading(body.track().velocity)).collect();
    headings.sort_unstable();
    headings.dedup();
    let note = match heading(velocity) {
        None if headings.is_empty() => format!("gun makes {rate}"),
        None => format!("gun fires {rate}, heading {}", list(headings.into_iter().map(str::to_owned))),
        Some(heading) => {
            format!("{} heads {heading} at {} and leaves {rate}", object.name().unwrap_or("puffer"), speed(velocity))
        }
    };
    (object, note)
}

fn describe_trail(trail: &Trail) -> (Object, String) {
    let Trail { period, velocity, cells, generations } = *trail;
    let repeats = num_integer::gcd(cells, (generations / period) as u64);
    let rate = format!("{} cells every {} generations", cells / repeats, generations as u64 / repeats);
    let course = format!("{} at {}", heading(velocity).unwrap_or_default(), speed(velocity));
    (Object::from_code(&format!("yl{period}")), format!("puffer heads {course} and leaves an unbroken wake of {rate}"))
}

/// Such as "4 blocks", or "4 x xs8_rr" for an object without a plain name.
fn counted(object: &Object, count: u64) -> String {
    match object.name() {
        _ if count == 1 => format!("1 {}", object.label()),
        Some("loaf") => format!("{count} loaves"),
        Some(name) if !name.contains(' ') && !name.ends_with(['s', 'x', 'y', 'h']) => format!("{count} {name}s"),
        _ => format!("{count} x {}", object.label()),
    }
}

/// Such as "a, b and c".
fn list(items: impl Iterator<Item = String>) -> String {
    let items: Vec<_> = items.collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

fn heading(velocity: Velocity) -> Option<&'static str> {
    let compass = [["north-west", "north", "north-east"], ["west", "", "east"], ["south-west", "south", "south-east"]];
    let point = compass[(velocity.down.signum() + 1) as usize][(velocity.right.signum() + 1) as usize];
    (velocity != Velocity::AT_REST).then_some(point)
}

/// Such as "c/12", "2c/5" or "(2,1)c/6".
fn speed(velocity: Velocity) -> String {
    let (across, down) = (velocity.right.abs(), velocity.down.abs());
    let cells = match (across.max(down), across.min(down)) {
        (1, _) => String::new(),
        (most, least) if least == 0 || least == most => most.to_string(),
        (most, least) => format!("({most},{least})"),
    };
    if velocity.generations == 1 { format!("{cells}c") } else { format!("{cells}c/{}", velocity.generations) }
}
