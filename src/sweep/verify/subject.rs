//! The numbers that a claim is about.

use crate::glyph::Number;
use crate::sweep::family::Family;

/// The most numbers that a claim may list, match or have in its family.
pub const MOST_NUMBERS: usize = 200_000;
/// The most digits of a number that a wildcard makes.
pub const LONGEST_MATCH: u64 = 100;

#[derive(Clone, Debug)]
pub enum Subject {
    /// The checks name their own numbers.
    None,
    Numbers(Vec<Number>),
    /// All that a wildcard matches, up to this length.
    Matches(Vec<Number>, u64),
    Family(Box<Family>),
    Range(u64, u64),
}

/// Every number of up to `length` digits that `wildcard` matches, shortest first. A `*` stands for any run of
/// `digits`, perhaps empty. There is none if the search for them meets more than [`MOST_NUMBERS`].
pub fn matches(wildcard: &str, digits: &str, length: usize) -> Option<Vec<Number>> {
    let mut pieces = wildcard.split('*');
    let mut starts = vec![pieces.next()?.to_owned()];
    let mut to_come = wildcard.bytes().filter(u8::is_ascii_digit).count() - starts[0].len();
    for piece in pieces {
        let mut index = 0;
        while let Some(start) = starts.get(index).cloned() {
            if start.len() + to_come < length {
                starts.extend(digits.chars().map(|digit| format!("{start}{digit}")));
            }
            if starts.len() > MOST_NUMBERS {
                return None;
            }
            index += 1;
        }
        starts.iter_mut().for_each(|start| start.push_str(piece));
        starts.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        starts.dedup();
        to_come -= piece.len();
    }
    Some(starts.iter().filter(|digits| digits.len() <= length).filter_map(|digits| digits.parse().ok()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stars_stand_for_runs_up_to_the_length() {
        let all = |wildcard, length| -> Vec<String> {
            matches(wildcard, "01", length).unwrap().iter().map(Number::to_string).collect()
        };
        assert_eq!(all("7*7", 3), ["77", "707", "717"]);
        assert_eq!(all("*1*", 2), ["1", "01", "10", "11"]);
        assert!(all("777", 2).is_empty());
        assert!(matches("*", "0123456789", 100).is_none());
    }
}
