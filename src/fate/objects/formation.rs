//! Familiar arrangements of several objects, such as the traffic light.

use std::sync::LazyLock;

use super::names::essence;
use super::{Census, Object};

/// Several objects of one kind in an exact arrangement, in any orientation and phase.
#[derive(Debug, PartialEq, Eq, serde::Deserialize)]
pub struct Formation {
    name: String,
    object: String,
    count: u64,
    arrangement: String,
}

static FORMATIONS: LazyLock<Vec<Formation>> = LazyLock::new(|| super::shipped_rows(include_str!("formations.csv")));

impl Formation {
    /// The seven formations of Hickerson's table.
    pub fn all() -> &'static [Self] {
        &FORMATIONS
    }

    /// The formation with this name, whatever its case, spaces and hyphens.
    pub fn named(name: &str) -> Option<&'static Self> {
        FORMATIONS.iter().find(|formation| essence(&formation.name) == essence(name))
    }

    /// Its name, such as "traffic light".
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The objects that it is made of.
    pub fn census(&self) -> Census {
        let mut census = Census::default();
        census.add(&Object::from_code(&self.object), self.count);
        census
    }

    /// The apgcode of the whole, as if it were one object.
    pub fn arrangement(&self) -> &str {
        &self.arrangement
    }

    /// The formation that is made of just these objects, however they lie.
    pub(crate) fn made_of(census: &Census) -> Option<&'static Self> {
        let [(object, count)] = census.counts() else { return None };
        // Without a name, the code stands for another object in another rule.
        object.name()?;
        FORMATIONS.iter().find(|formation| formation.count == *count && formation.object == object.code())
    }
}
