//! One kind of object.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::names;

/// A kind of still life, oscillator, spaceship or growth engine. Objects compare by apgcode, and are cheap to clone,
/// compare and hash. One prints as its name, or as its code if it has none.
#[derive(Clone)]
pub struct Object(Arc<Details>);

struct Details {
    code: Box<str>,
    code_hash: u64,
    name: Option<&'static str>,
    period: u64,
}

impl Object {
    /// The object of Conway's Life with this apgcode, which is taken on trust.
    pub fn from_code(code: &str) -> Self {
        Self::new(code, names::name_of(code))
    }

    pub(super) fn new(code: &str, name: Option<&'static str>) -> Self {
        let prefix = code.split('_').next().unwrap_or_default();
        let period = ["xp", "xq", "yl"].iter().find_map(|kind| prefix.strip_prefix(kind)?.parse().ok()).unwrap_or(1);
        let code_hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(code);
        Self(Arc::new(Details { code: code.into(), code_hash, name, period }))
    }

    /// The apgcode, such as `xs4_33`.
    pub fn code(&self) -> &str {
        &self.0.code
    }

    /// The name that people know it by, such as "block".
    pub fn name(&self) -> Option<&'static str> {
        self.0.name
    }

    /// The name, or the code if it has none.
    pub fn label(&self) -> &str {
        self.name().unwrap_or(self.code())
    }

    /// The period in its code: 1 for a still life, 4 for a glider.
    pub fn period(&self) -> u64 {
        self.0.period
    }

    /// Whether it is a spaceship.
    pub fn is_ship(&self) -> bool {
        self.code().starts_with("xq")
    }

    /// Whether it is a puffer or a gun.
    pub fn is_engine(&self) -> bool {
        self.code().starts_with("yl")
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.code_hash == other.0.code_hash && self.code() == other.code()
    }
}

impl Eq for Object {}

impl Hash for Object {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.code_hash);
    }
}

impl Ord for Object {
    fn cmp(&self, other: &Self) -> Ordering {
        if Arc::ptr_eq(&self.0, &other.0) { Ordering::Equal } else { self.code().cmp(other.code()) }
    }
}

impl PartialOrd for Object {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Object {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.label())
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.code())
    }
}
