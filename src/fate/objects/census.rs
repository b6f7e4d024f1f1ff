//! How many there are of each kind of object.

use std::cmp::Reverse;
use std::fmt;

use super::Object;

/// Objects with their counts, in byte order of their apgcodes. It prints as `xp2_7:4 xs4_33:1`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Census {
    counts: Vec<(Object, u64)>,
}

impl Census {
    /// Each kind of object, with its count.
    pub fn counts(&self) -> &[(Object, u64)] {
        &self.counts
    }

    /// The number of objects of all kinds.
    pub fn total(&self) -> u64 {
        self.counts.iter().map(|(_, count)| count).sum()
    }

    /// Counts `count` more of `object`. It is quickest with objects in order.
    pub fn add(&mut self, object: &Object, count: u64) {
        if self.counts.last().is_none_or(|(last, _)| last < object) {
            return self.counts.push((object.clone(), count));
        }
        match self.counts.binary_search_by(|(other, _)| other.cmp(object)) {
            Ok(index) => self.counts[index].1 += count,
            Err(index) => self.counts.insert(index, (object.clone(), count)),
        }
    }

    /// The census for a sentence, the commonest object first: "2 blocks, pulsar", or "nothing".
    pub fn in_words(&self) -> String {
        let mut counts: Vec<_> = self.counts.iter().collect();
        counts.sort_by_key(|(_, count)| Reverse(*count));
        let phrase = |(object, count): &&(Object, u64)| match object.name() {
            _ if *count == 1 => object.to_string(),
            Some(name)
                if name.bytes().all(|letter| letter.is_ascii_lowercase()) && !name.ends_with(['s', 'f', 'x']) =>
            {
                format!("{count} {name}s")
            }
            _ => format!("{count} x {object}"),
        };
        if counts.is_empty() { "nothing".to_owned() } else { counts.iter().map(phrase).collect::<Vec<_>>().join(", ") }
    }

    pub(crate) fn clear(&mut self) {
        self.counts.clear();
    }
}

impl fmt::Display for Census {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (object, count)) in self.counts.iter().enumerate() {
            write!(formatter, "{}{}:{count}", if index == 0 { "" } else { " " }, object.code())?;
        }
        Ok(())
    }
}
