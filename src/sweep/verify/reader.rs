//! Reads a claims file. Whatever it does not understand is an error, so that no check is dropped in silence.

use std::str::FromStr;

use super::claim::{Check, Claim, Claims, Remains, Statement};
use super::fields::{self, ClaimsError, Field};
use super::subject::{self, LONGEST_MATCH, MOST_NUMBERS, Subject};
use super::values::{self, words};
use crate::fate::{Census, HickersonRow, Object, Settings};
use crate::glyph::{Font, Number, parse_bound};
use crate::pattern::text::quoted;
use crate::pattern::{Rule, Topology};
use crate::sweep::family::{Counts, Family};

const VERSION: &str = "1";
/// The most numbers in a range.
const WIDEST_RANGE: u64 = 1_000_000_000;
/// Keys that stand at most once in a claim, each with the key that it needs.
const SINGLE_KEYS: [(&str, &str); 14] = [
    ("claim", "claim"),
    ("source", "claim"),
    ("note", "claim"),
    ("font", "claim"),
    ("glyphs", "claim"),
    ("rule", "claim"),
    ("numbers", "claim"),
    ("range", "claim"),
    ("family", "repeat"),
    ("repeat", "family"),
    ("step", "family"),
    ("like", "length"),
    ("length", "like"),
    ("digits", "like"),
];

impl FromStr for Claims {
    type Err = ClaimsError;

    fn from_str(text: &str) -> Result<Self, ClaimsError> {
        let fields = fields::split(text)?;
        let Some((version, fields)) = fields.split_first().filter(|(first, _)| first.key == "version") else {
            let line = fields.first().map_or(1, |first| first.line);
            return Err(ClaimsError { line, reason: format!("a claims file starts with \"version: {VERSION}\"") });
        };
        if version.value != VERSION {
            return Err(version.error(format!("{} is not known; this program reads {VERSION}", quoted(&version.value))));
        }
        match fields.first() {
            None => Err(version.error("no claim follows")),
            Some(first) if first.key != "claim" => Err(first.error("a \"claim:\" line must come first")),
            Some(_) => {
                let stanzas = fields.chunk_by(|_, next| next.key != "claim");
                stanzas.map(|fields| Stanza(fields).claim()).collect::<Result<_, _>>().map(Self)
            }
        }
    }
}

/// The fields of one claim.
struct Stanza<'a>(&'a [Field]);

impl Stanza<'_> {
    fn get(&self, key: &str) -> Option<&Field> {
        self.0.iter().find(|field| field.key == key)
    }

    fn text(&self, key: &str) -> String {
        self.get(key).map(|field| field.value.clone()).unwrap_or_default()
    }

    fn claim(&self) -> Result<Claim, ClaimsError> {
        for (key, needed) in SINGLE_KEYS {
            let mut fields = self.0.iter().filter(|field| field.key == key);
            match (fields.next(), fields.next()) {
                (_, Some(second)) => return Err(second.error("it stands twice in one claim")),
                (Some(field), _) if self.get(needed).is_none() => Err(field.error(format!("it needs \"{needed}:\"")))?,
                _ => {}
            }
        }
        let (font, rule) = (self.font()?, self.rule()?);
        let subject = self.subject(&font, rule)?;
        let checks = self.checks(&subject, rule)?;
        if checks.is_empty() {
            return Err(self.0[0].error("it has nothing to check; add a line such as \"fate: dies\""));
        }
        let [title, source, note] = ["claim", "source", "note"].map(|key| self.text(key));
        Ok(Claim { title, source, note, font, rule, subject, checks })
    }

    fn font(&self) -> Result<Font, ClaimsError> {
        let unknown = |name: &str| format!("{} is not {}", quoted(name), Font::built_in_names().join(" or "));
        let font = match self.get("font") {
            Some(field) => field.read(|name| Font::built_in(&name.to_lowercase()).ok_or_else(|| unknown(name)))?,
            None => Font::default(),
        };
        match self.get("glyphs") {
            Some(field) => field.read(|labels| font.with_glyphs(&words(labels).collect::<Vec<_>>())),
            None => Ok(font),
        }
    }

    fn rule(&self) -> Result<Rule, ClaimsError> {
        let Some(field) = self.get("rule") else { return Ok(Rule::LIFE) };
        let rule = field.read(Rule::from_str)?;
        if rule.topology() == Topology::Plane { Ok(rule) } else { Err(field.error("claims are about the plane")) }
    }

    fn subject(&self, font: &Font, rule: Rule) -> Result<Subject, ClaimsError> {
        let is_subject = |field: &&Field| ["numbers", "like", "family", "range"].contains(&field.key.as_str());
        let mut subjects = self.0.iter().filter(is_subject);
        let Some(field) = subjects.next() else { return Ok(Subject::None) };
        if let Some(second) = subjects.next() {
            return Err(second.error(format!("this claim already has \"{}:\"; start another", field.key)));
        }
        let subject = match field.key.as_str() {
            "numbers" => Subject::Numbers(field.read(numbers)?),
            "like" => self.matches(field)?,
            "family" => {
                let mut counts: Counts = self.get("repeat").unwrap_or(field).read(str::parse)?;
                if let Some(step) = self.get("step") {
                    counts = counts.with_step(step.read(parse_bound)?).map_err(|error| step.error(error))?;
                }
                let settings = Settings { rule, limits: crate::fate::Limits::for_rule(rule), ..Settings::default() };
                let family = Family::new(field.read(str::parse)?, counts, font.clone(), settings);
                Subject::Family(Box::new(family.map_err(|error| field.error(error))?))
            }
            _ => match field.read(Counts::from_str)? {
                range if range.last() - range.first() <= WIDEST_RANGE => Subject::Range(range.first(), range.last()),
                _ => return Err(field.error(format!("it is wider than the limit of {WIDEST_RANGE}"))),
            },
        };
        let size = match &subject {
            Subject::Numbers(numbers) | Subject::Matches(numbers, _) => numbers.len(),
            Subject::Family(family) => family.counts().iter().count(),
            Subject::None | Subject::Range(..) => 1,
        };
        match size {
            0 => Err(field.error("it gives no number")),
            1..=MOST_NUMBERS => Ok(subject),
            _ => Err(field.error(format!("it gives more than the limit of {MOST_NUMBERS} numbers"))),
        }
    }

    fn matches(&self, like: &Field) -> Result<Subject, ClaimsError> {
        let length_field = self.get("length").unwrap_or(like);
        let length = length_field.read(parse_bound)?;
        if length > LONGEST_MATCH {
            return Err(length_field.error(format!("{length} is above the limit of {LONGEST_MATCH}")));
        }
        let mut digits = "0123456789".to_owned();
        if let Some(field) = self.get("digits") {
            let allowed = field.read(|list| words(list).collect::<String>().parse::<Number>())?;
            digits.retain(|digit| allowed.as_str().contains(digit));
        }
        let mut numbers = Vec::new();
        for wildcard in words(&like.value) {
            if !wildcard.bytes().all(|byte| byte.is_ascii_digit() || byte == b'*') || wildcard.contains("**") {
                return Err(like.error(format!("{} is not digits and single stars, like 14*14", quoted(wildcard))));
            }
            let found = subject::matches(wildcard, &digits, length as usize).filter(|_| numbers.len() <= MOST_NUMBERS);
            let too_many = || like.error(format!("it gives more than the limit of {MOST_NUMBERS} numbers"));
            numbers.extend(found.ok_or_else(too_many)?);
        }
        Ok(Subject::Matches(numbers, length))
    }

    fn checks(&self, subject: &Subject, rule: Rule) -> Result<Vec<Check>, ClaimsError> {
        let mut checks: Vec<Check> = Vec::new();
        for (before, field) in self.0.iter().zip(&self.0[1..]) {
            match field.key.as_str() {
                key if SINGLE_KEYS.iter().any(|(single, _)| key == *single) => {}
                key if values::KEYS.contains(&key) => checks.push(check(field, subject, rule)?),
                "table" if field.value == "hickerson-2007" => {
                    checks.extend(HickersonRow::all().iter().map(table_check))
                }
                "table" => return Err(field.error(format!("{} is not hickerson-2007", quoted(&field.value)))),
                "corrected" => match checks.last_mut().filter(|_| values::KEYS.contains(&before.key.as_str())) {
                    Some(check) => check.correction = Some(correction(check, &before.key, field, rule)?),
                    None => return Err(field.error("it must come straight after the check that it corrects")),
                },
                "smaller" => improve(&mut checks, field)?,
                _ => return Err(field.error(format!("no such key; the checks are {}", values::KEYS.join(", ")))),
            }
        }
        Ok(checks)
    }
}

/// A list of numbers, unless it could be one number with thousands separators.
fn numbers(text: &str) -> Result<Vec<Number>, crate::glyph::NumberError> {
    match text.parse::<Number>() {
        Err(error @ crate::glyph::NumberError::Ambiguous { .. }) => Err(error),
        _ => words(text).map(str::parse).collect(),
    }
}

fn check(field: &Field, subject: &Subject, rule: Rule) -> Result<Check, ClaimsError> {
    let statement = field.read(|value| values::statement(&field.key, value, rule))?;
    let (label, published) = match (&statement, subject) {
        (Statement::Each(_), Subject::None | Subject::Range(..)) => {
            return Err(field.error("its claim needs \"numbers:\", \"like:\" or \"family:\""));
        }
        (Statement::Range(_), Subject::Range(..)) | (Statement::Each(_), _) => (field.key.clone(), field.value.clone()),
        (Statement::Range(_), _) => return Err(field.error("its claim needs \"range:\"")),
        (Statement::Smallest(remains, number), _) => (format!("smallest: {remains}"), number.to_string()),
    };
    Ok(Check { label, published, statement, correction: None })
}

fn correction(check: &Check, key: &str, field: &Field, rule: Rule) -> Result<Statement, ClaimsError> {
    field.read(|value| match &check.statement {
        Statement::Smallest(remains, _) => Ok(Statement::Smallest(remains.clone(), values::plain_number(value)?)),
        _ => values::statement(key, value, rule),
    })
}

/// `smaller: NEW than OLD` corrects the check for the smallest number OLD.
fn improve(checks: &mut [Check], field: &Field) -> Result<(), ClaimsError> {
    let (new, old) = field.value.split_once(" than ").ok_or_else(|| field.error("write it like \"123 than 4567\""))?;
    let new = values::plain_number(new).map_err(|error| field.error(error))?;
    for check in checks {
        if let Statement::Smallest(remains, number) = &check.statement
            && number.as_str() == old
        {
            check.correction = Some(Statement::Smallest(remains.clone(), new));
            return Ok(());
        }
    }
    Err(field.error(format!("{} is in no row above", quoted(old))))
}

fn table_check(row: &HickersonRow) -> Check {
    let remains = row.formation().map_or_else(
        || {
            let mut census = Census::default();
            census.add(&Object::from_code(row.census.trim_end_matches(":1")), 1);
            Remains::Objects(census)
        },
        Remains::Formation,
    );
    let number = row.number.parse().expect("the tests read every row of the table");
    let (label, published) = (format!("smallest: {}", row.name), row.number.clone());
    Check { label, published, statement: Statement::Smallest(remains, number), correction: None }
}
