//! From what a user types, a name or an apgcode, to the object.

use std::str::FromStr;

use super::catalogue::object_of;
use super::evolution::Cycle;
use super::names::{NAMES, Named, essence};
use super::{Formation, Object, separation};
use crate::pattern::text::quoted;
use crate::pattern::{ApgcodeError, Pattern, Rule};

/// The most cells, over all phases, that are run to check a code.
const MOST_CELLS: u64 = 1_000_000;

/// Why some text is not an object. The text is quoted, and shortened if it is long.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ObjectError {
    /// No object has this name.
    #[error("no object is called {text}; {}", advice(similar))]
    Unknown {
        /// The text.
        text: String,
        /// Names that are close to it.
        similar: Vec<&'static str>,
    },
    /// Several objects have this name.
    #[error("{text} names more than one object; give its apgcode: {}", codes.join(" or "))]
    Ambiguous {
        /// The text.
        text: String,
        /// Their codes.
        codes: Vec<&'static str>,
    },
    /// It names a formation.
    #[error("{} is not one object but a formation of {}", .0.name(), .0.census().in_words())]
    Formation(&'static Formation),
    /// It is a malformed apgcode.
    #[error(transparent)]
    Code(#[from] ApgcodeError),
    /// Its cells do not do what the code says.
    #[error("{text} is not an object in {rule}: it does not recur as its apgcode says")]
    NotRecurring {
        /// The text.
        text: String,
        /// The rule that it was run in.
        rule: Rule,
    },
    /// Its cells are several objects, which a census counts apart.
    #[error("{0} is several objects, which a census counts apart; ask for one of them")]
    Several(String),
}

fn advice(similar: &[&str]) -> String {
    match similar {
        [] => "give a name such as beehive, or an apgcode such as xs6_696".to_owned(),
        names => format!("did you mean {}?", names.join(" or ")),
    }
}

impl Object {
    /// The object of `rule` with this name or apgcode. Case, spaces and hyphens in a name do not matter, and a code
    /// may spell any phase and orientation. Parsing a string does the same for Conway's Life.
    pub fn find(text: &str, rule: Rule) -> Result<Self, ObjectError> {
        let typed = text.trim().to_lowercase();
        let text = quoted(text);
        let is_code = Pattern::looks_like_apgcode(&typed);
        let code = if is_code { &typed } else { code_of(&typed, &text)? };
        let stated = Self::from_code(code);
        let not_recurring = || ObjectError::NotRecurring { text: text.clone(), rule };
        if stated.is_engine() {
            let period_alone = format!("yl{}", stated.period());
            return match NAMES.iter().find(|named| named.code == code) {
                _ if code == period_alone => Ok(stated),
                Some(_) => Some(stated).filter(|_| rule.is_conway()).ok_or_else(not_recurring),
                None => Err(ObjectError::Unknown { text, similar: similar_names("switch engine") }),
            };
        }
        let cells = Pattern::from_apgcode(code)?;
        let cycle = Cycle::within(&cells, rule, stated.period(), MOST_CELLS).ok_or_else(not_recurring)?;
        let object = object_of(&cycle, rule);
        if (object.period(), object.is_ship()) != (stated.period(), stated.is_ship())
            || !is_code && object.name().is_none()
        {
            return Err(not_recurring());
        }
        if separation::separate(&cells, rule, object.period()).len() > 1 {
            return Err(ObjectError::Several(text));
        }
        Ok(object)
    }

    /// The object with this apgcode, which is taken on trust. It has a name only if it is the same as in Life.
    pub fn from_code_in(code: &str, rule: Rule) -> Self {
        let object = Self::from_code(code);
        if rule.is_conway() || object.name().is_none() {
            return object;
        }
        Self::find(code, rule).ok().filter(|found| *found == object).unwrap_or_else(|| Self::new(code, None))
    }

    /// The cells of one phase, with their corner at the origin. The code of an engine does not spell them.
    pub fn pattern(&self) -> Option<Pattern> {
        Pattern::from_apgcode(self.code()).ok()
    }
}

impl FromStr for Object {
    type Err = ObjectError;

    fn from_str(text: &str) -> Result<Self, ObjectError> {
        Self::find(text, Rule::LIFE)
    }
}

fn spellings(named: &Named) -> impl Iterator<Item = String> {
    named.aliases.split_terminator(';').chain([named.name.as_str()]).map(essence)
}

fn code_of(name: &str, text: &str) -> Result<&'static str, ObjectError> {
    let wanted = essence(name);
    let is_meant = |named: &&Named| spellings(named).any(|spelling| spelling == wanted);
    let codes: Vec<&str> = NAMES.iter().filter(is_meant).map(|named| named.code.as_str()).collect();
    match (codes.as_slice(), Formation::named(name)) {
        ([code], _) => Ok(code),
        ([], Some(formation)) => Err(ObjectError::Formation(formation)),
        ([], None) => Err(ObjectError::Unknown { text: text.to_owned(), similar: similar_names(name) }),
        _ => Err(ObjectError::Ambiguous { text: text.to_owned(), codes }),
    }
}

/// Up to three names that are one slip away from `name`, or failing that, that contain it.
fn similar_names(name: &str) -> Vec<&'static str> {
    let wanted = essence(name);
    let names_where = |is_close: &dyn Fn(&str) -> bool| {
        let close = NAMES.iter().filter(|named| spellings(named).any(|spelling| is_close(&spelling)));
        let mut names: Vec<&str> = close.map(|named| named.name.as_str()).collect();
        names.dedup();
        names.truncate(3);
        names
    };
    let slips = names_where(&|spelling| is_one_slip(spelling.as_bytes(), wanted.as_bytes()));
    if slips.is_empty() && wanted.len() > 2 { names_where(&|spelling| spelling.contains(&wanted)) } else { slips }
}

/// Whether one letter added, dropped or changed, or two swapped, makes one word of the other.
fn is_one_slip(a: &[u8], b: &[u8]) -> bool {
    let shared = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    match (&a[shared..], &b[shared..]) {
        ([a0, a1, a @ ..], [b0, b1, b @ ..]) if (a0, a1, a) == (b1, b0, b) => true,
        (a, b) => a.get(1..) == b.get(1..) || a.get(1..) == Some(b) || b.get(1..) == Some(a),
    }
}
