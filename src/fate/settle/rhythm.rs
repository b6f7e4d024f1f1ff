//! A hint that a pattern has become regular. It proves nothing: it only says when a proof is worth trying.

/// The most rounds that are remembered. Longer rhythms are left to the surveys that need no hint.
const MEMORY: usize = 1 << 14;
/// The fewest rounds that must repeat. Chaos hardly ever does so for as long.
const LEAST_EVIDENCE: usize = 12;

/// The population after each of the last rounds.
#[derive(Default)]
pub struct Rhythm {
    populations: Vec<u64>,
}

impl Rhythm {
    pub fn record(&mut self, population: u64) {
        if self.populations.len() == 2 * MEMORY {
            self.populations.drain(..MEMORY);
        }
        self.populations.push(population);
    }

    /// The least number of rounds in which the population has of late always changed by the same amount.
    pub fn period(&self) -> Option<usize> {
        let repeats = |period: usize| {
            let evidence = LEAST_EVIDENCE.max(2 * period);
            let mut changes = self.populations.windows(period + 1).rev().map(|span| span[period].checked_sub(span[0]));
            let latest = changes.next().flatten();
            latest.is_some() && changes.take(evidence).take_while(|&change| change == latest).count() == evidence
        };
        (1..=self.populations.len() / 3).find(|&period| repeats(period))
    }
}
