//! Finds the longest-lived number of up to four digits: `cargo run --release --example longest_lived`.

use digitlife::fate::{Classifier, Outcome, Settings};
use digitlife::glyph::Font;

fn main() {
    let (font, mut classifier) = (Font::default(), Classifier::new(Settings::default()));
    let mut columns = Vec::new();
    let (mut best_number, mut best) = (0, Outcome::default());
    for number in 0..10_000 {
        font.draw_into(number.to_string().as_bytes(), &mut columns);
        let outcome = classifier.classify_columns(&columns);
        if outcome.lifespan > best.lifespan {
            (best_number, best) = (number, outcome.clone());
        }
    }
    println!("{best_number} {} after {} generations, and leaves", best.fate, best.lifespan.unwrap_or_default());
    for (object, count) in best.census.counts() {
        println!("{count:>5} {object}");
    }
}
