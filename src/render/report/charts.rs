//! The figures of a sweep: the shares of the fates, the spread of lifespans and the records.

use super::{Specimen, Subject, grouped};
use crate::fate::Fate;
use crate::sweep::range::{Records, Summary};

/// The most holders that are shown for one record, the latest first.
const MOST_HOLDERS: usize = 8;

pub(super) struct Charts {
    pub total: u64,
    pub shares: Vec<Share>,
    pub bars: Vec<Bar>,
    pub records: Vec<RecordList>,
}

pub(super) struct Share {
    pub fate: Fate,
    pub meaning: &'static str,
    pub count: u64,
    pub percent: String,
}

pub(super) struct Bar {
    pub lifespans: String,
    pub count: u64,
    pub percent: String,
    /// As a percentage of the longest bar.
    pub length: f64,
}

pub(super) struct RecordList {
    pub title: &'static str,
    pub holders: Vec<(Specimen, u64)>,
}

impl Charts {
    pub fn new(subject: &Subject, summary: &Summary) -> Self {
        let total = summary.total();
        let share = |fate| {
            let count = summary.count(fate);
            Share { fate, meaning: meaning(fate), count, percent: percent(count, total) }
        };
        let longest = summary.lifespans.bins().map(|(_, count)| count).max().unwrap_or(1);
        let bars = summary.lifespans.bins().skip_while(|(_, count)| *count == 0).map(|(lifespans, count)| Bar {
            lifespans: format!("{}\u{2013}{}", grouped(lifespans.start()), grouped(lifespans.end())),
            count,
            percent: percent(count, total),
            length: 100.0 * count as f64 / longest as f64,
        });
        let list = |(title, records): (&'static str, &Records)| {
            let latest = records.holders().iter().rev().take(MOST_HOLDERS);
            let holders = latest.map(|record| (Specimen::new(subject, record.number.into()), record.lifespan));
            RecordList { title, holders: holders.collect() }
        };
        let records = [("Longest to settle", &summary.longest_lived), ("Longest to die", &summary.longest_dying)];
        Self {
            total,
            shares: Fate::ALL.into_iter().map(share).collect(),
            bars: bars.collect(),
            records: records.into_iter().map(list).filter(|list| !list.holders.is_empty()).collect(),
        }
    }
}

fn meaning(fate: Fate) -> &'static str {
    match fate {
        Fate::Dies => "no cell is left",
        Fate::Still => "only still lifes are left",
        Fate::Oscillates => "an oscillator, and no spaceship",
        Fate::Escapes => "a spaceship flies off for good",
        Fate::Grows => "the population has no bound",
        Fate::Undecided => "a limit was reached first",
    }
}

/// A share that is never rounded to none or to all.
fn percent(count: u64, total: u64) -> String {
    match 100.0 * count as f64 / total.max(1) as f64 {
        _ if count == 0 => "0%".into(),
        share if share < 0.1 => "<0.1%".into(),
        share if share > 99.9 && count < total => ">99.9%".into(),
        share => format!("{share:.1}%"),
    }
}
