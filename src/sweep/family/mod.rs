//! Families of numbers in which a group of digits is repeated: their fates, the laws that these obey, and proofs.
//!
//! ```
//! use digitlife::fate::Settings;
//! use digitlife::glyph::Font;
//! use digitlife::sweep::family::{Family, Standing};
//!
//! let family = Family::new("18{1}81".parse()?, "0..20".parse()?, Font::default(), Settings::default())?;
//! let conclusion = family.conclude(1, &family.members(1)?)?;
//! assert_eq!(conclusion.laws[0].to_string(), "dies at 5 for every count");
//! assert!(matches!(conclusion.standing, Standing::Proved { .. }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod conclusion;
mod counts;
mod law;
mod proof;

use std::ops::ControlFlow;

pub use conclusion::{Conclusion, Standing};
pub use counts::Counts;
pub use law::Law;

use super::range::{RunnerError, run_ordered};
use crate::engine::Backend;
use crate::fate::{Classifier, Outcome, Settings};
use crate::glyph::{BoundError, Font, Number, NumberError, Template};
use crate::pattern::FitError;

/// Why a family cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FamilyError {
    /// An end of the range is not a count.
    #[error(transparent)]
    Bound(#[from] BoundError),
    /// The range is not written `FROM..TO`.
    #[error("write the counts as FROM..TO, like 0..50")]
    NotRange,
    /// The range runs backwards.
    #[error("{0}..{1} runs backwards")]
    Backwards(u64, u64),
    /// The step is 0.
    #[error("a step of 0 goes nowhere; the least is 1")]
    NoStep,
    /// The member with this count is empty or too long.
    #[error("count {0}: {1}")]
    Member(u64, NumberError),
    /// The member with this count is larger than the board.
    #[error("count {0}: {1}")]
    Board(u64, FitError),
}

/// One number of a family, and what becomes of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// How often the group stands in it.
    pub count: u64,
    /// What becomes of it.
    pub outcome: Outcome,
}

/// A template with the counts to try.
#[derive(Clone, Debug)]
pub struct Family {
    template: Template,
    counts: Counts,
    font: Font,
    settings: Settings,
}

impl Family {
    /// The family, if its longest member can be run. A count of 0 is left out if it would leave no digit.
    pub fn new(template: Template, counts: Counts, font: Font, settings: Settings) -> Result<Self, FamilyError> {
        let last = counts.last();
        let longest = template.member(last).map_err(|error| FamilyError::Member(last, error))?;
        if settings.rule.topology().bounds().is_some() {
            settings.rule.topology().centre(&font.draw(&longest)).map_err(|error| FamilyError::Board(last, error))?;
        }
        let counts = if template.length(counts.first()) == 0 { counts.after(0, last) } else { counts };
        Ok(Self { template, counts, font, settings })
    }

    /// The counts that are run.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// Runs every member. 0 threads means one for each core.
    pub fn members(&self, threads: usize) -> Result<Vec<Member>, RunnerError> {
        self.run(threads, |_, _| Ok(()))
    }

    /// Runs every member in parallel, and shows each to `report` in order as soon as it is known.
    pub fn run<Error: From<RunnerError>>(
        &self,
        threads: usize,
        mut report: impl FnMut(&Number, &Member) -> Result<(), Error>,
    ) -> Result<Vec<Member>, Error> {
        let mut members = Vec::new();
        let work = |classifier: &mut Classifier, count, _: &mut Vec<u8>| {
            let mut columns = Vec::new();
            self.font.draw_into(self.number(count).digits(), &mut columns);
            Member { count, outcome: classifier.classify_columns(&columns).clone() }
        };
        run_ordered::<_, _, Error>(threads, self.settings, self.counts.iter(), work, |_, member| {
            report(&self.number(member.count), &member)?;
            members.push(member);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(members)
    }

    /// The laws that `members` obey, which must be those that [`run`](Self::run) gave. For a proof it may run longer
    /// members too.
    pub fn conclude(&self, threads: usize, members: &[Member]) -> Result<Conclusion, RunnerError> {
        let laws = law::find(members);
        let (laws, standing) = proof::attempt(self, threads, members, laws)?;
        Ok(Conclusion::new(members, laws, standing))
    }

    pub(super) fn with_backend(&self, backend: Backend) -> Self {
        Self { settings: Settings { backend, ..self.settings }, ..self.clone() }
    }

    /// The member with one of the family's counts.
    fn number(&self, count: u64) -> Number {
        self.template.member(count).expect("the first and last members have been checked")
    }
}
