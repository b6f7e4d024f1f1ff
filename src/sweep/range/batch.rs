//! The work of one thread on one batch of numbers. Nothing here allocates for an ordinary number.

use std::ops::Range;

use hashbrown::HashMap;

use super::{Filter, Findings, Layout, ObjectTally, Query};
use crate::fate::{Classifier, Fate, Interest, Object, Outcome};
use crate::glyph::Font;
use crate::sweep::rows::push_integer;

/// Numbers for one thread, and what is known of smaller ones.
pub(super) struct Batch<'a, Runs> {
    pub font: &'a Font,
    /// Runs of consecutive numbers, in rising order.
    pub runs: Runs,
    /// A number that is known to leave a lone glider, or `u64::MAX`. No larger one that does is of interest.
    pub known_glider: u64,
    /// The same for a number that grows.
    pub known_grower: u64,
}

impl<Runs: Iterator<Item = Range<u64>>> Batch<'_, Runs> {
    /// Appends the batch's rows to `text`, and gives its findings.
    pub fn answer(self, query: &Query, classifier: &mut Classifier, text: &mut Vec<u8>) -> Findings {
        let mut findings = Findings::default();
        match query {
            Query::Summary => self.summarise(classifier, &mut findings),
            Query::Rows(filter, layout) => self.list(filter, *layout, classifier, text, &mut findings),
            Query::Dying => self.find_dying(classifier, Some(text), &mut findings),
            Query::DyingCount => self.find_dying(classifier, None, &mut findings),
            Query::Smallest => self.find_smallest(classifier, &mut findings),
        }
        findings
    }

    /// Calls `visit` with each number, its digits and its columns.
    fn each(self, mut visit: impl FnMut(u64, &[u8], &[u32])) {
        let (mut digits, mut columns) = (Vec::new(), Vec::new());
        for run in self.runs {
            digits.clear();
            push_integer(&mut digits, run.start);
            for number in run {
                self.font.draw_into(&digits, &mut columns);
                visit(number, &digits, &columns);
                increment(&mut digits);
            }
        }
    }

    fn summarise(self, classifier: &mut Classifier, findings: &mut Findings) {
        let mut objects = HashMap::<Object, ObjectTally>::new();
        self.each(|number, _, columns| {
            let outcome = classifier.classify_columns(columns);
            findings.summary.add_without_objects(number, outcome);
            for (object, count) in outcome.census.counts() {
                if let Some(tally) = objects.get_mut(object) {
                    tally.count += count;
                    tally.numbers += 1;
                } else {
                    objects.insert(object.clone(), ObjectTally { count: *count, numbers: 1, first: number });
                }
            }
        });
        objects.iter().for_each(|(object, tally)| findings.summary.add_object(object.code(), *tally));
    }

    fn list(
        self,
        filter: &Filter,
        layout: Layout,
        classifier: &mut Classifier,
        text: &mut Vec<u8>,
        found: &mut Findings,
    ) {
        let only_dying = filter.fates == [Fate::Dies];
        self.each(|number, digits, columns| {
            let outcome = match only_dying {
                true => classifier.screen(columns, Interest::Dying),
                false => Some(classifier.classify_columns(columns)),
            };
            let Some(outcome) = outcome else { return };
            if outcome.fate == Fate::Undecided {
                found.summary.add_dying_or_undecided(number, outcome);
            }
            // A record of the batch is only a candidate: the listing knows the earlier batches.
            let is_record = |figure| found.record_rows.offer(number, figure);
            if filter.admits(outcome) && filter.records.is_none_or(|measure| measure.of(outcome).is_some_and(is_record))
            {
                layout.push(text, digits, outcome);
            }
        });
    }

    fn find_dying(self, classifier: &mut Classifier, mut text: Option<&mut Vec<u8>>, findings: &mut Findings) {
        self.each(|number, digits, columns| {
            let Some(outcome) = classifier.screen(columns, Interest::Dying) else { return };
            findings.summary.add_dying_or_undecided(number, outcome);
            if let (Some(text), Some(lifespan)) = (text.as_deref_mut(), outcome.lifespan) {
                text.extend(digits.iter().chain(b","));
                push_integer(text, lifespan);
                text.push(b'\n');
            }
        });
    }

    fn find_smallest(self, classifier: &mut Classifier, findings: &mut Findings) {
        let (mut known_glider, mut known_grower) = (self.known_glider, self.known_grower);
        self.each(|number, _, columns| {
            let (glider, growth) = (number < known_glider, number < known_grower);
            let Some(outcome) = classifier.screen(columns, Interest::Lone { glider, growth }) else { return };
            if outcome.fate == Fate::Undecided && (glider || growth) {
                return weigh_undecided(number, columns, (glider, growth), classifier, findings);
            }
            findings.summary.add_dying_or_undecided(number, outcome);
            findings.summary.smallest.offer(number, outcome);
            if glider || growth {
                known_glider = known_glider.min(findings.summary.smallest.first_glider());
                known_grower = known_grower.min(findings.summary.smallest.first_grower());
            }
        });
    }
}

/// Finds out which question an undecided number leaves open.
///
/// Whether lone gliders and growth were still of interest depends on how far other threads and shards had come. So that
/// the result does not, a doubt about only those is kept apart, and is dropped once a smaller number has the entry.
fn weigh_undecided(
    number: u64,
    columns: &[u32],
    open: (bool, bool),
    classifier: &mut Classifier,
    found: &mut Findings,
) {
    let mut doubt = |glider, growth| -> Option<Outcome> {
        let outcome = classifier.screen(columns, Interest::Lone { glider, growth });
        outcome.filter(|outcome| outcome.fate == Fate::Undecided).cloned()
    };
    if let Some(outcome) = doubt(false, false) {
        return found.summary.add_dying_or_undecided(number, &outcome);
    }
    if let Some(outcome) = open.0.then(|| doubt(true, false)).flatten() {
        found.glider_doubts.offer(number, &outcome);
    }
    if let Some(outcome) = open.1.then(|| doubt(false, true)).flatten() {
        found.growth_doubts.offer(number, &outcome);
    }
}

/// Adds one to a number in ASCII digits.
fn increment(digits: &mut Vec<u8>) {
    for digit in digits.iter_mut().rev() {
        if *digit != b'9' {
            *digit += 1;
            return;
        }
        *digit = b'0';
    }
    digits.insert(0, b'1');
}
