//! Reads the value of a check.

use std::error::Error;

use super::claim::{Property, Remains, Statement, Tally};
use super::sighting::shapes_of;
use crate::fate::{Census, Fate, Formation, Object};
use crate::glyph::{Number, parse_bound};
use crate::pattern::text::quoted;
use crate::pattern::{PatternFile, Rule};

type Reading<T> = Result<T, Box<dyn Error>>;

/// The keys of checks.
pub const KEYS: [&str; 14] = [
    "fate",
    "lifespan",
    "period",
    "population",
    "leaves",
    "contains",
    "heading",
    "makes",
    "lays",
    "dying",
    "dying-count",
    "slowest-to-die",
    "longest-death",
    "smallest",
];

/// The compass points, without hyphens.
pub const HEADINGS: [&str; 8] = ["north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest"];

/// What `value` says under one of [`KEYS`].
pub fn statement(key: &str, value: &str, rule: Rule) -> Reading<Statement> {
    Ok(match key {
        "dying" => Statement::Range(Tally::Dying(words(value).map(parse_bound).collect::<Result<_, _>>()?)),
        "dying-count" => Statement::Range(Tally::Count(parse_bound(value)?)),
        "slowest-to-die" => Statement::Range(Tally::Slowest(parse_bound(value)?)),
        "longest-death" => Statement::Range(Tally::LongestLifespan(parse_bound(value)?)),
        "smallest" => {
            let (thing, number) = value.rsplit_once(' ').ok_or_else(|| unlike(value, "beehive 163"))?;
            match remains(thing.trim_end_matches(','), rule)? {
                Remains::Objects(census) if census.total() != 1 => Err(unlike(value, "beehive 163"))?,
                remains => Statement::Smallest(remains, plain_number(number)?),
            }
        }
        _ => Statement::Each(property(key, value, rule)?),
    })
}

/// A number that can be compared with others by its value.
pub fn plain_number(text: &str) -> Reading<Number> {
    if text.len() > 1 && text.starts_with('0') {
        Err(format!("{} has a leading zero, so it is in no range", quoted(text)))?;
    }
    Ok(text.parse()?)
}

/// The items of a list, with commas or spaces between them.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',']).filter(|word| !word.is_empty())
}

fn unlike(value: &str, example: &str) -> String {
    format!("cannot read {}; write it like \"{example}\"", quoted(value))
}

fn property(key: &str, value: &str, rule: Rule) -> Reading<Property> {
    Ok(match key {
        "fate" => {
            let fate = Fate::ALL.into_iter().find(|fate| fate.name().eq_ignore_ascii_case(value));
            let fates = "dies, still, oscillates, escapes or grows";
            Property::Fate(fate.ok_or_else(|| format!("{} is not {fates}", quoted(value)))?)
        }
        "lifespan" => match words(value).collect::<Vec<_>>()[..] {
            [first] => Property::Lifespan(parse_bound(first)?, 0),
            [first, change, way @ ("later" | "earlier"), "each", "time"] => {
                let change = i64::try_from(parse_bound(change)?)?;
                Property::Lifespan(parse_bound(first)?, if way == "later" { change } else { -change })
            }
            _ => Err(unlike(value, "77, 8 later each time"))?,
        },
        "period" => Property::Period(parse_bound(value)?),
        "population" => Property::Population(parse_bound(value)?),
        "leaves" => Property::Leaves(remains(value, rule)?),
        "contains" => {
            Property::Contains(value.split(" or ").map(|name| Object::find(name, rule)).collect::<Result<_, _>>()?)
        }
        "heading" => match value.to_lowercase().replace(['-', ' '], "") {
            heading if HEADINGS.contains(&heading.as_str()) => Property::Heading(heading),
            _ => Err(unlike(value, "south-east"))?,
        },
        "makes" => makes(value, rule)?,
        _ => {
            let (laid, generations) = value.split_once(" every ").ok_or_else(|| unlike(value, "4 blocks every 144"))?;
            let (object, count) = counted(laid, rule)?;
            Property::Lays(object, count, parse_bound(generations.trim_end_matches(" generations"))?)
        }
    })
}

fn makes(value: &str, rule: Rule) -> Reading<Property> {
    let (thing, generation) = match value.rsplit_once(" at ") {
        Some((thing, generation)) if generation.starts_with(|first: char| first.is_ascii_digit()) => {
            (thing, Some(parse_bound(generation)?))
        }
        _ => (value, None),
    };
    let shapes = if thing.ends_with('!') {
        let cells = PatternFile::parse(thing, Some(rule))?.content.into_pattern()?;
        shapes_of(&cells, rule, 0)
    } else {
        let object = Object::find(thing, rule)?;
        shapes_of(&object.pattern().unwrap_or_default(), rule, object.period())
    };
    if shapes.is_empty() {
        Err(format!("{} has no cells to look for; give them in RLE, like \"bo$2bo$3o!\"", quoted(thing)))?;
    }
    Ok(Property::Makes(shapes, generation))
}

/// "nothing", "growth", a formation, objects such as "2 blocks, pulsar", or a census such as "xp2_7:1 xs4_33:2".
fn remains(text: &str, rule: Rule) -> Reading<Remains> {
    if let Some(formation) = Formation::named(text) {
        return Ok(Remains::Formation(formation));
    }
    let mut census = Census::default();
    let mut add = |object: Object, count: u64| -> Reading<()> {
        let fits = count > 0 && census.total().checked_add(count).is_some();
        Ok(fits.then(|| census.add(&object, count)).ok_or_else(|| format!("{count} is no count of objects"))?)
    };
    match text.to_lowercase().as_str() {
        "growth" => return Ok(Remains::Growth),
        "nothing" => {}
        _ if text.contains(':') => {
            for item in words(text) {
                let (code, count) = item.split_once(':').ok_or_else(|| unlike(text, "xp2_7:1 xs4_33:2"))?;
                add(Object::find(code, rule)?, parse_bound(count)?)?;
            }
        }
        _ => text.split(',').try_for_each(|item| counted(item, rule).and_then(|(object, count)| add(object, count)))?,
    }
    Ok(Remains::Objects(census))
}

/// "pulsar", "2 blocks" or "3 x long boat".
fn counted(text: &str, rule: Rule) -> Reading<(Object, u64)> {
    let text = text.trim();
    let with_count = text.split_once(' ').and_then(|(count, name)| Some((count.parse().ok()?, name)));
    let (count, name) = with_count.map_or((1, text), |(count, name)| (count, name.trim_start_matches("x ")));
    let singular = |error| name.strip_suffix('s').and_then(|name| Object::find(name, rule).ok()).ok_or(error);
    Ok((Object::find(name, rule).or_else(singular)?, count))
}
