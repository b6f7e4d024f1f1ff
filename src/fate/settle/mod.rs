//! The general classifier: any pattern, of any size, in any rule.

use super::{Outcome, Settings};
use crate::pattern::Pattern;

pub struct Settler {}

impl Settler {
    pub fn new(_settings: Settings) -> Self {
        Self {}
    }

    pub fn settle(&mut self, _pattern: &Pattern) -> Outcome {
        Outcome::default()
    }
}
