//! Runs the numbers of a claim and gives a verdict on each of its checks.

use std::ops::ControlFlow;

use super::claim::{Check, Claim, Claims, Remains, Statement};
use super::judge::{Case, Judgement, left_by};
use super::subject::Subject;
use crate::engine::Backend;
use crate::fate::{Classifier, Interest, Limits, Outcome, Settings};
use crate::glyph::{Font, Number};
use crate::pattern::Rule;
use crate::sweep::range::{Findings, Listing, Query, RunnerError, Search, Shard, Span, Target, run_ordered};

/// The numbers of a range that a thread takes at a time.
const BATCH: u64 = 1000;

/// How a published value compares with the computed one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// They agree.
    Holds,
    /// They differ just as the claim's correction says.
    Correction,
    /// They differ in any other way, or a number is undecided.
    Fails,
}

impl Verdict {
    /// The word for it in every output.
    pub fn name(self) -> &'static str {
        ["holds", "correction", "fails"][self as usize]
    }
}

/// The result of one check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// What is checked, such as "lifespan" or "smallest: beehive".
    pub check: String,
    /// The value in the claim.
    pub published: String,
    /// The value that was computed.
    pub computed: String,
    /// How they compare.
    pub verdict: Verdict,
}

/// The results for one claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// One for each check, in order.
    pub findings: Vec<Finding>,
    /// For a claim about endlessly many numbers, how far it was checked or that it is proved; otherwise empty.
    pub extent: String,
}

/// Recomputes claims. It remembers its search for smallest numbers, which several claims may share.
pub struct Verifier {
    threads: usize,
    backend: Backend,
    bound: u64,
    searches: Vec<(Font, Rule, u64, Findings)>,
}

impl Default for Verifier {
    fn default() -> Self {
        Self::new(0, Backend::default(), Self::DEFAULT_BOUND)
    }
}

impl Verifier {
    /// How far a smaller number is looked for by default.
    pub const DEFAULT_BOUND: u64 = 1_000_000;

    /// A verifier that looks for smaller numbers up to `bound`. 0 threads means one for each core.
    pub fn new(threads: usize, backend: Backend, bound: u64) -> Self {
        Self { threads, backend, bound: bound.min(Span::MAX_BOUND), searches: Vec::new() }
    }

    /// Recomputes `claim`, which is one of `claims`.
    pub fn verify(&mut self, claims: &Claims, claim: &Claim) -> Result<Report, RunnerError> {
        let settings = Settings { rule: claim.rule, limits: Limits::for_rule(claim.rule), backend: self.backend };
        let (cases, extent) = self.cases(claim, settings)?;
        let dying = match claim.subject {
            Subject::Range(from, to) => self.dying(from, to, &claim.font, settings)?,
            _ => Ok(Vec::new()),
        };
        let (mut classifier, backend) = (Classifier::new(settings), self.backend);
        let judge = |statement: &Statement| match (statement, &dying) {
            (Statement::Each(property), _) => property.judge(&cases, claim, backend),
            (Statement::Range(tally), Ok(dying)) => tally.judge(dying),
            (Statement::Range(_), Err(number)) => Judgement::new(false, format!("{number} is undecided")),
            (Statement::Smallest(..), _) => unreachable!("a smallest number is corrected only by another"),
        };
        let mut findings = Vec::new();
        for check in &claim.checks {
            let (verdict, computed) = if let Statement::Smallest(remains, number) = &check.statement {
                let search = self.search(claims, claim, settings)?;
                let mut run = |number: &Number| outcome_of(number, &claim.font, &mut classifier);
                judge_smallest(remains, number, smaller_in(check), search, &mut run)
            } else {
                let Judgement { holds, computed } = judge(&check.statement);
                match (holds, &check.correction) {
                    (true, None) => (Verdict::Holds, computed),
                    (false, Some(correction)) if judge(correction).holds => (Verdict::Correction, computed),
                    (true, Some(_)) => (Verdict::Fails, format!("{computed}, which needs no correction")),
                    (false, _) => (Verdict::Fails, computed),
                }
            };
            findings.push(Finding {
                check: check.label.clone(),
                published: check.published.clone(),
                computed,
                verdict,
            });
        }
        Ok(Report { findings, extent })
    }

    /// The numbers that each property must hold for, with their outcomes, and how far they go.
    fn cases(&self, claim: &Claim, settings: Settings) -> Result<(Vec<Case>, String), RunnerError> {
        let mut cases = Vec::new();
        let (numbers, extent) = match &claim.subject {
            Subject::None | Subject::Range(..) => return Ok((cases, String::new())),
            Subject::Numbers(numbers) => (numbers, String::new()),
            Subject::Matches(numbers, length) => {
                (numbers, format!("checked for all {} such numbers of up to {length} digits", numbers.len()))
            }
            Subject::Family(family) => {
                let family = family.with_backend(self.backend);
                let members = family.run::<RunnerError>(self.threads, |number, member| {
                    let label = format!("count {}", member.count);
                    cases.push(Case { label, number: number.clone(), outcome: member.outcome.clone() });
                    Ok(())
                })?;
                return Ok((cases, family.conclude(self.threads, &members)?.to_string().replace('\n', "; ")));
            }
        };
        let work = |classifier: &mut Classifier, number: &Number, _: &mut Vec<u8>| Case {
            label: number.to_string(),
            number: number.clone(),
            outcome: outcome_of(number, &claim.font, classifier),
        };
        run_ordered::<_, _, RunnerError>(self.threads, settings, numbers.iter(), work, |_, case| {
            cases.push(case);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok((cases, extent))
    }

    /// The dying numbers of a range with their lifespans, or else its first undecided number.
    fn dying(&self, from: u64, to: u64, font: &Font, settings: Settings) -> Result<DyingNumbers, RunnerError> {
        let work = |classifier: &mut Classifier, start: u64, _: &mut Vec<u8>| -> DyingNumbers {
            let mut columns = Vec::new();
            let screen = |number: u64| {
                font.draw_into(Number::from(number).digits(), &mut columns);
                let outcome = classifier.screen(&columns, Interest::Dying)?;
                Some(outcome.lifespan.map(|lifespan| (number, lifespan)).ok_or(number))
            };
            (start..=to.min(start.saturating_add(BATCH - 1))).filter_map(screen).collect()
        };
        let mut batches = Vec::new();
        let starts = (from..=to).step_by(BATCH as usize);
        run_ordered::<_, _, RunnerError>(self.threads, settings, starts, work, |_, batch| {
            batches.push(batch);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(batches.into_iter().collect::<Result<Vec<_>, _>>().map(|batches| batches.concat()))
    }

    /// One search for all claims in this font and rule, as far as any needs, with the number that it goes up to.
    fn search(&mut self, claims: &Claims, claim: &Claim, settings: Settings) -> Result<(u64, &Findings), RunnerError> {
        let alike = claims.0.iter().filter(|other| (&other.font, other.rule) == (&claim.font, claim.rule));
        let numbers = alike.chain([claim]).flat_map(|claim| &claim.checks).filter_map(|check| match &check.statement {
            Statement::Smallest(_, number) => Some(value_of(smaller_in(check).unwrap_or(number))),
            _ => None,
        });
        let to = numbers.max().unwrap_or(0).min(self.bound);
        let known =
            self.searches.iter().position(|known| (&known.0, known.1, known.2) == (&claim.font, claim.rule, to));
        if known.is_none() {
            let span = Span::new(0, to, Shard::WHOLE).expect("the bound is one that a search takes");
            let search = Search::new(Query::Smallest, span, Listing::NONE, claim.font.clone(), settings);
            self.searches.push((claim.font.clone(), claim.rule, to, search.findings(self.threads)?));
        }
        Ok((to, &self.searches[known.unwrap_or(self.searches.len() - 1)].3))
    }
}

type DyingNumbers = Result<Vec<(u64, u64)>, u64>;

fn outcome_of(number: &Number, font: &Font, classifier: &mut Classifier) -> Outcome {
    let mut columns = Vec::new();
    font.draw_into(number.digits(), &mut columns);
    classifier.classify_columns(&columns).clone()
}

/// A number too long for 64 bits is beyond every search.
fn value_of(number: &Number) -> u64 {
    number.as_str().parse().unwrap_or(u64::MAX)
}

fn smaller_in(check: &Check) -> Option<&Number> {
    if let Some(Statement::Smallest(_, smaller)) = &check.correction { Some(smaller) } else { None }
}

/// Both the published number and any smaller one must leave `remains`, and the search must find nothing below them.
fn judge_smallest(
    remains: &Remains,
    published: &Number,
    smaller: Option<&Number>,
    (searched, findings): (u64, &Findings),
    run: &mut impl FnMut(&Number) -> Outcome,
) -> (Verdict, String) {
    for number in [published].into_iter().chain(smaller) {
        let outcome = run(number);
        if !remains.are_left_by(&outcome) {
            return (Verdict::Fails, format!("{number} leaves {}", left_by(&outcome)));
        }
    }
    let best = smaller.unwrap_or(published);
    if smaller.is_some() && (best.digits().len(), best.digits()) >= (published.digits().len(), published.digits()) {
        return (Verdict::Fails, format!("{best} is not smaller"));
    }
    let target = match remains {
        Remains::Objects(census) => Target::Object(census.counts()[0].0.code().to_owned()),
        Remains::Formation(formation) => Target::Formation(formation.name().to_owned()),
        Remains::Growth => Target::Growth,
    };
    let first = findings.summary.smallest.entries().iter().find(|entry| entry.target == target);
    let verdict = if smaller.is_some() { Verdict::Correction } else { Verdict::Holds };
    match (first.map(|entry| entry.number), findings.undecided().first()) {
        (Some(first), _) if first < value_of(best) => (Verdict::Fails, first.to_string()),
        (_, Some(noted)) if noted.number < value_of(best) => (Verdict::Fails, format!("{} is undecided", noted.number)),
        (Some(first), _) => (verdict, first.to_string()),
        (None, _) => (verdict, format!("{best} leaves it; none up to {searched} does")),
    }
}
