//! What a hunt is after, and how near a number comes to it.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::digits::Digits;
use crate::fate::{Formation, HickersonRow, Object, ObjectError, Outcome};
use crate::sweep::range::Target;

/// An object or a formation to be left alone. It parses from a name or an apgcode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    pub(super) object: Object,
    formation: Option<&'static Formation>,
    count: u64,
}

/// Why some text is not something to hunt.
#[derive(Debug, thiserror::Error)]
pub enum GoalError {
    /// It is no object.
    #[error(transparent)]
    Object(#[from] ObjectError),
    /// It is a puffer or a gun.
    #[error("{0} grows, so it is never left alone; `sweep --fate grows` finds growth")]
    Engine(Object),
}

impl Goal {
    /// Every row of Hickerson's table, and the clock, which it lacks.
    pub fn all() -> Vec<Self> {
        HickersonRow::all().iter().map(Self::of_row).chain("clock".parse()).collect()
    }

    pub(super) fn of_row(row: &HickersonRow) -> Self {
        let code = row.census.split(':').next().unwrap_or_default();
        row.formation().map_or_else(|| Self::of_object(Object::from_code(code)), Self::of_formation)
    }

    fn of_object(object: Object) -> Self {
        Self { object, formation: None, count: 1 }
    }

    fn of_formation(formation: &'static Formation) -> Self {
        let (object, count) = formation.census().counts()[0].clone();
        Self { object, formation: Some(formation), count }
    }

    /// What `outcome` leaves alone, if anything.
    pub(super) fn left_by(outcome: &Outcome) -> Option<Self> {
        match (outcome.formation, outcome.census.counts()) {
            (Some(name), _) => Formation::named(name).map(Self::of_formation),
            (None, [(object, 1)]) if !object.is_engine() => Some(Self::of_object(object.clone())),
            _ => None,
        }
    }

    /// Its name, or its apgcode if it has none.
    pub fn label(&self) -> &str {
        self.formation.map_or(self.object.label(), Formation::name)
    }

    /// The apgcode of an object, or the name of a formation.
    pub(super) fn key(&self) -> &str {
        self.formation.map_or(self.object.code(), Formation::name)
    }

    pub(super) fn is(&self, target: &Target) -> bool {
        matches!(target, Target::Object(key) | Target::Formation(key) if key == self.key())
    }

    /// Hickerson's number for it, in the default font.
    pub(super) fn hickerson(&self) -> Option<&'static str> {
        HickersonRow::all().iter().find(|row| Self::of_row(row) == *self).map(|row| row.number.as_str())
    }

    /// The sighting, if `outcome` has this among its objects.
    pub(super) fn sight(&self, number: Digits, outcome: &Outcome) -> Option<Sighting> {
        outcome.census.counts().iter().find(|(object, count)| *object == self.object && *count >= self.count)?;
        let is_scattered = self.formation.is_some() && outcome.formation.is_none();
        let debris = (outcome.census.total() - self.count).max(is_scattered.into());
        Some(Sighting { number, debris, lifespan: outcome.lifespan? })
    }
}

impl FromStr for Goal {
    type Err = GoalError;

    fn from_str(text: &str) -> Result<Self, GoalError> {
        match text.parse::<Object>() {
            Ok(object) if object.is_engine() => Err(GoalError::Engine(object)),
            Ok(object) => Ok(Self::of_object(object)),
            Err(ObjectError::Formation(formation)) => Ok(Self::of_formation(formation)),
            Err(error) => Err(error.into()),
        }
    }
}

/// A number that leaves a goal, perhaps among other objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Sighting {
    pub number: Digits,
    /// How many other objects it leaves.
    pub debris: u64,
    pub lifespan: u64,
}

impl Sighting {
    /// How unlikely its neighbours are to leave the goal alone and be below `record`: the lower, the better.
    ///
    /// Little debris is soon cleared, a short number has room for ends that clear it, and what settles early survives a
    /// change. Halving or doubling a weight makes little difference to the yield.
    pub fn cost(&self, record: &Digits) -> u64 {
        let length = self.number.len() as u64;
        let excess = length.saturating_sub(record.len() as u64) + u64::from(self.number >= *record);
        3 * logarithm(1 + self.debris) + logarithm(self.lifespan) + 8 * length + 16 * excess
    }
}

/// The binary logarithm in eighths, roughly. It is in integers so that every machine takes the same path.
pub(super) fn logarithm(value: u64) -> u64 {
    let value = value.clamp(1, u32::MAX.into());
    u64::from(8 * value.ilog2()) + (value << 3 >> value.ilog2()) - 8
}
