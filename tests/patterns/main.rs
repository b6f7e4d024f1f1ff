//! Pattern files, rules, bounded boards and `torus`.

mod boards;
mod files;
mod fuzz;
mod golly;
mod round_trips;
mod rules;
mod sources;
mod torus;

use digitlife::pattern::{Cell, Pattern, PatternFile, Rule};

const GLIDER: &str = "bo$2bo$3o!";

fn read(text: &str) -> Pattern {
    PatternFile::parse(text, None).unwrap_or_else(|error| panic!("{text:?}: {error}")).content.into_pattern().unwrap()
}

fn cells(positions: &[(i64, i64)]) -> Pattern {
    positions.iter().map(|&(x, y)| Cell::new(x, y)).collect()
}

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    std::io::copy(&mut flate2::read::GzEncoder::new(bytes, flate2::Compression::fast()), &mut packed).unwrap();
    packed
}
