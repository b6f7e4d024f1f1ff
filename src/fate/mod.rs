//! What becomes of a pattern: settling, ships, growth, the census and names.

mod classifier;
mod limits;
mod objects;
mod outcome;
mod quick;
mod settle;

pub use classifier::{Classifier, Interest, Work};
pub use limits::{Limits, Settings};
pub(crate) use objects::{Catalogue, Cycle, orientations};
pub use objects::{Census, Formation, HickersonRow, Object, ObjectError};
pub use outcome::{Fate, Outcome};
