//! The proof that one member covers every longer one.
//!
//! Take a member that dies or settles without ships, with lifespan T and period p, and let H = T + p. Its repeated
//! stretch is periodic, a group of w columns at a time. Influence travels one cell a generation, so up to generation H
//! the stretch stays periodic except within H columns of its ends. If it is wider than 2H + 1 + w, a whole group with a
//! column on either side lies in between. A member with k more groups is then, in every generation up to H, this one
//! with k more copies of those w columns put in. So two of its generations up to H are equal just when they are equal
//! in this member: it has the same fate, lifespan and period, and its population rises evenly with k. If that does not
//! rise, the columns put in are empty, and the census is the same too. Shorter members are run one by one.
//!
//! This holds in any rule on the plane. It fails on a bounded board, whose edges a longer member may reach, and for
//! ships, which never recur in place.

use super::{Family, Law, Member, Standing};
use crate::fate::{Fate, Outcome};
use crate::pattern::Topology;
use crate::sweep::range::RunnerError;

/// The widest member, in columns, that is run for a proof without being asked for. It allows a lifespan of about 1000.
const WIDEST_UNASKED: u64 = 2500;

/// Proves a law of the family if it can, running longer members where they are needed. Otherwise `laws` are kept.
pub(super) fn attempt(
    family: &Family,
    threads: usize,
    members: &[Member],
    laws: Vec<Law>,
) -> Result<(Vec<Law>, Standing), RunnerError> {
    let (last, step) = (family.counts.last(), family.counts.step());
    let covering = |member: &Member| covering_count(family, &member.outcome);
    let covers = |member: &Member| covering(member).is_some_and(|count| count <= member.count);

    let is_bounded = |law: &&Law| law.lifespan_change == 0;
    let candidates = laws.iter().filter(is_bounded).map(|law| &law.first).chain(members.iter().find(|m| covers(m)));
    let Some(needed) = candidates.filter_map(covering).min() else { return Ok((laws, Standing::Checked(last))) };

    // One member past the first that covers shows how the population changes.
    let first = family.counts.first();
    let needed = first.saturating_add((needed.saturating_sub(first).div_ceil(step) + 1).saturating_mul(step));
    let mut longer = Vec::new();
    if needed > last {
        let too_wide = needed.saturating_mul(group_width(family)) > WIDEST_UNASKED;
        if too_wide || family.template.member(needed).is_err() {
            return Ok((laws, Standing::TooShort { checked: last, needed }));
        }
        longer = Family { counts: family.counts.after(last, needed), ..family.clone() }.members(threads)?;
    }
    if let Some(member) = longer.iter().find(|member| laws.iter().any(|law| law.is_broken_by(member))) {
        return Ok((laws, Standing::Broken { checked: last, by: member.clone() }));
    }

    let all = || members.iter().chain(&longer);
    let witness =
        all().find(|member| covers(member)).map(|member| member.count).filter(|&count| count < needed.max(last));
    Ok(match (witness, Law::fit(all().rev())) {
        (Some(witness), Some((law, _))) if law.first.count <= witness.min(last) && law.lifespan_change == 0 => {
            (vec![law], Standing::Proved { witness })
        }
        _ => (laws, Standing::Checked(last)),
    })
}

/// The columns of one group, with the gap after it.
fn group_width(family: &Family) -> u64 {
    family.template.group().bytes().map(|digit| family.font.glyph(digit).len() as u64 + 1).sum()
}

/// The least count at which a member with this outcome covers every longer one.
fn covering_count(family: &Family, outcome: &Outcome) -> Option<u64> {
    let stays = matches!(outcome.fate, Fate::Dies | Fate::Still | Fate::Oscillates);
    if !stays || family.settings.rule.topology() != Topology::Plane {
        return None;
    }
    let reach = outcome.lifespan?.checked_add(outcome.period?)?.checked_mul(2)?;
    Some((reach + 1) / group_width(family) + 2)
}
