//! One kind of object.

use std::sync::Arc;

/// A kind of still life, oscillator, spaceship or growth engine. Objects compare by apgcode and are cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Object(Arc<str>);

impl Object {
    /// The object with this apgcode.
    pub fn from_code(code: &str) -> Self {
        Self(code.into())
    }

    /// The apgcode, such as `xs4_33`.
    pub fn code(&self) -> &str {
        &self.0
    }
}
