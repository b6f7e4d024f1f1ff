//! The table of objects.

use super::{Drawing, Specimen, Subject};
use crate::fate::{Formation, HickersonRow, Object};
use crate::glyph::{Font, Number};
use crate::pattern::{Pattern, Rule};
use crate::sweep::range::{SmallestEntry, SmallestTable, Summary, Target};

/// The most rows. Those with the smallest numbers are kept, and then the commonest.
pub(super) const MOST_ROWS: usize = 1000;

/// The most cells of an object that is pictured.
const MOST_CELLS: u64 = 1000;

pub(super) struct ObjectTable {
    pub rows: Vec<Row>,
    pub omitted: u64,
    /// Whether the rows say how often each object is left.
    pub has_counts: bool,
    /// Whether the font and the rule are Hickerson's, so that his numbers compare with these.
    pub has_hickerson: bool,
}

pub(super) struct Row {
    pub name: String,
    /// Empty where it is the name too.
    pub code: String,
    pub kind: &'static str,
    pub period: u64,
    pub cells: Option<u64>,
    pub drawing: Option<Drawing>,
    pub link: Option<String>,
    /// How many are left in all.
    pub count: Option<u64>,
    /// The first number that leaves one.
    pub first: Option<Specimen>,
    /// The smallest number that leaves it alone.
    pub smallest: Option<Specimen>,
    pub lifespan: Option<u64>,
    pub hickerson: Option<Specimen>,
}

impl ObjectTable {
    pub fn of_smallest(subject: &Subject, table: &SmallestTable) -> Self {
        let rows = table.entries().iter().take(MOST_ROWS).map(|entry| Row::of_entry(subject, entry));
        Self::new(subject, rows.collect(), table.entries().len(), false)
    }

    /// Every object that is left, the commonest first, and then the formations.
    pub fn of_sweep(subject: &Subject, summary: &Summary) -> Self {
        let entries = summary.smallest.entries();
        let formations: Vec<_> = entries.iter().filter(|entry| matches!(entry.target, Target::Formation(_))).collect();
        let alone =
            |code: &str| entries.iter().find(|entry| matches!(&entry.target, Target::Object(own) if own == code));
        let mut objects: Vec<_> = summary.commonest_objects().into_iter().enumerate().collect();
        objects.sort_by_cached_key(|(_, (code, _))| alone(code).map_or(u64::MAX, |entry| entry.number));
        objects.truncate(MOST_ROWS.saturating_sub(formations.len()));
        objects.sort_by_key(|(rank, _)| *rank);
        let rows = objects.into_iter().map(|(_, (code, tally))| Row {
            count: Some(tally.count),
            first: Some(Specimen::new(subject, tally.first.into())),
            ..alone(code).map_or_else(|| Row::of_code(subject, code), |entry| Row::of_entry(subject, entry))
        });
        let rows = rows.chain(formations.iter().map(|entry| Row::of_entry(subject, entry))).collect();
        Self::new(subject, rows, summary.objects.len() + formations.len(), true)
    }

    fn new(subject: &Subject, rows: Vec<Row>, total: usize, has_counts: bool) -> Self {
        let has_hickerson = subject.rule == Rule::LIFE && *subject.font == Font::default();
        Self { omitted: (total - rows.len()) as u64, rows, has_counts, has_hickerson }
    }

    /// The kinds of object that the table has, for its filter.
    pub fn kinds(&self) -> Vec<&'static str> {
        let mut kinds: Vec<_> = self.rows.iter().map(|row| row.kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        kinds
    }
}

impl Row {
    fn of_code(subject: &Subject, code: &str) -> Self {
        let object = Object::from_code_in(code, subject.rule);
        let kind = match object.period() {
            _ if object.is_engine() => "growth",
            _ if object.is_ship() => "spaceship",
            1 => "still life",
            _ => "oscillator",
        };
        let pattern = object.pattern();
        let cells = pattern.as_ref().map(Pattern::population);
        let rule = subject.rule.to_string().to_lowercase().replace('/', "");
        Self {
            name: object.label().into(),
            code: object.name().map_or("", |_| code).into(),
            kind,
            period: object.period(),
            cells,
            drawing: pattern.filter(|pattern| pattern.population() <= MOST_CELLS).as_ref().map(Drawing::new),
            // An engine known only by its period has no page.
            link: code.contains('_').then(|| format!("https://catagolue.hatsya.com/object/{code}/{rule}")),
            count: None,
            first: None,
            smallest: None,
            lifespan: None,
            hickerson: hickerson(subject, &format!("{code}:1"), None),
        }
    }

    fn of_entry(subject: &Subject, entry: &SmallestEntry) -> Self {
        let row = match &entry.target {
            Target::Object(code) => Self::of_code(subject, code),
            Target::Formation(name) => Self {
                name: name.clone(),
                code: Formation::named(name).map(|formation| formation.census().to_string()).unwrap_or_default(),
                kind: "formation",
                hickerson: hickerson(subject, &entry.census, Some(name)),
                ..Self::of_code(subject, Formation::named(name).map_or("", Formation::arrangement))
            },
            Target::Growth => {
                let engine = subject.objects_in(&entry.census).next();
                let row = Self::of_code(subject, engine.as_ref().map_or("", Object::code));
                Self { name: "infinite growth".into(), code: row.name.clone(), kind: "growth", ..row }
            }
        };
        Self { smallest: Some(Specimen::new(subject, entry.number.into())), lifespan: entry.lifespan, ..row }
    }

    pub fn beats_hickerson(&self) -> bool {
        let size = |specimen: &Specimen| (specimen.number.digits().len(), specimen.number.to_string());
        self.smallest.as_ref().zip(self.hickerson.as_ref()).is_some_and(|(ours, his)| size(ours) < size(his))
    }
}

fn hickerson(subject: &Subject, census: &str, formation: Option<&str>) -> Option<Specimen> {
    let row = HickersonRow::leaving(census, formation)?;
    Some(Specimen::new(subject, row.number.parse::<Number>().ok()?))
}
