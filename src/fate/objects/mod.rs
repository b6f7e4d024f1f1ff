//! Objects: their codes and names, and how a settled pattern is separated into them.

mod apgcode;
mod catalogue;
mod census;
mod evolution;
mod formation;
mod hickerson;
mod lookup;
mod names;
mod object;
mod separation;
#[cfg(test)]
mod tests;

pub(crate) use apgcode::orientations;
pub(crate) use catalogue::Catalogue;
pub use census::Census;
pub(crate) use evolution::Cycle;
pub use formation::Formation;
pub use hickerson::HickersonRow;
pub use lookup::ObjectError;
pub use object::Object;

/// The rows of a CSV file that is compiled in, without its `#` comments.
fn shipped_rows<Row: serde::de::DeserializeOwned>(text: &str) -> Vec<Row> {
    let reader = csv::ReaderBuilder::new().comment(Some(b'#')).from_reader(text.as_bytes());
    reader.into_deserialize().collect::<Result<_, _>>().expect("the tests read every shipped table")
}
