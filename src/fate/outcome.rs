//! The answer for one pattern.

use super::Census;

/// What becomes of a pattern. Every fate but `Undecided` is proved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    /// No cell is left.
    Dies,
    /// Only still lifes are left.
    Still,
    /// At least one oscillator is left, and no spaceship.
    Oscillates,
    /// At least one spaceship flies off for good, and the population stays bounded.
    Escapes,
    /// The population grows without bound.
    Grows,
    /// A limit was reached first.
    #[default]
    Undecided,
}

impl Fate {
    /// Every fate, in order.
    pub const ALL: [Self; 6] = [Self::Dies, Self::Still, Self::Oscillates, Self::Escapes, Self::Grows, Self::Undecided];

    /// The word for it in every output.
    pub fn name(self) -> &'static str {
        ["dies", "still", "oscillates", "escapes", "grows", "undecided"][self as usize]
    }
}

impl std::fmt::Display for Fate {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(self.name())
    }
}

/// A fate with its figures. Lifespan, period and population are `None` for a pattern that grows or is undecided.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// What becomes of the pattern.
    pub fate: Fate,
    /// The first generation from which the pattern is exactly its final objects, each running freely.
    pub lifespan: Option<u64>,
    /// The least common multiple of the final objects' periods; 1 if nothing is left.
    pub period: Option<u64>,
    /// The live cells at generation `lifespan`.
    pub population: Option<u64>,
    /// The final objects; for a pattern that grows, only its engines.
    pub census: Census,
    /// The name of the formation, such as "traffic light", if all that is left is exactly one.
    pub formation: Option<&'static str>,
    /// An engine's heading and rate, or the limit that was reached; otherwise empty.
    pub note: String,
}
