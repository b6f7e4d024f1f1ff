//! Splits a cluster that recurs into the parts that each run the same on their own.
//!
//! Every cell starts as a part, and the cluster is run for one period, each new cell in the part of its parents.
//! Parts are joined where they touch or share in a birth. That leaves *contacts*: cells that stay dead between several
//! parts. If one part alone would cause a birth there, it needs the others and is joined to them, as the halves of an
//! aircraft carrier are; otherwise they are independent, as two blocks side by side are. This is the criterion of Adam
//! P. Goucher's apgsearch, which feeds Catagolue. No partitions are tried, so the work follows cells times period.

use hashbrown::{HashMap, HashSet};

use super::evolution::{neighbourhoods, square};
use crate::pattern::{Cell, Pattern, Rule};

/// The independent parts of `cluster`, which recurs, in place or displaced, after `period` generations.
pub fn separate(cluster: &Pattern, rule: Rule, period: u64) -> Vec<Pattern> {
    let mut parts = Parts((0..).take(cluster.cells().len()).collect());
    let mut live: Vec<(Cell, u32)> = cluster.cells().iter().copied().zip(0..).collect();
    let mut ever_live: HashMap<Cell, u32> = HashMap::new();
    let mut shared_ground = HashSet::new();
    let mut contacts = HashSet::new();
    for _ in 0..period {
        for &(cell, part) in &live {
            let earlier = ever_live.insert(cell, part).unwrap_or(part);
            shared_ground.insert([earlier, part]);
        }
        let all = neighbourhoods(live.drain(..));
        for (&cell, neighbourhood) in &all {
            let lives = neighbourhood.lives(rule);
            if lives || neighbourhood.alive {
                let part = parts.join(neighbourhood.marks());
                live.extend(lives.then_some((cell, part)));
            }
        }
        let dead = all.values().filter(|neighbourhood| !neighbourhood.alive);
        for marks in dead.map(|neighbourhood| neighbourhood.marks()) {
            if marks.iter().any(|&mark| parts.root(mark) != parts.root(marks[0])) {
                contacts.insert(parts.roots(marks));
            }
        }
    }

    live.sort_unstable();
    for (&(_, descendant), ancestor) in live.iter().zip(0..).take(cluster.cells().len()) {
        parts.join(&[descendant, ancestor]);
    }
    if live.first().map(|(cell, _)| cell) == cluster.cells().first() {
        // Catagolue counts oscillators as one if the ground that they ever cover touches.
        for pair in &shared_ground {
            parts.join(pair);
        }
        for (&cell, &part) in &ever_live {
            for &other in square(cell).filter_map(|neighbour| ever_live.get(&neighbour)) {
                parts.join(&[part, other]);
            }
        }
    }
    join_dependants(&mut parts, contacts.into_iter().collect(), rule);

    let mut cells: Vec<(u32, Cell)> = cluster.cells().iter().zip(0..).map(|(&c, mark)| (parts.root(mark), c)).collect();
    cells.sort_unstable();
    cells.chunk_by(|a, b| a.0 == b.0).map(|part| part.iter().map(|&(_, cell)| cell).collect()).collect()
}

/// Joins the parts at each contact where one of them alone would cause a birth. Contacts of two parts leave no choice,
/// so they go first. Each round is judged before any of it is joined, so the order of the contacts does not matter.
fn join_dependants(parts: &mut Parts, mut contacts: Vec<Vec<u32>>, rule: Rule) {
    loop {
        contacts.retain_mut(|contact| {
            *contact = parts.roots(contact);
            contact.first() != contact.last()
        });
        let needed = |contact: &&Vec<u32>| shares(contact).any(|cells| rule.next_state(false, cells));
        let (forced, crowded): (Vec<_>, Vec<_>) =
            contacts.iter().filter(needed).partition(|contact| shares(contact).count() == 2);
        let round = if forced.is_empty() { crowded } else { forced };
        if round.is_empty() {
            return;
        }
        for contact in round {
            parts.join(contact);
        }
    }
}

/// How many cells each part has in a sorted contact.
fn shares(contact: &[u32]) -> impl Iterator<Item = u32> {
    contact.chunk_by(|a, b| a == b).map(|cells| cells.len() as u32)
}

/// Disjoint sets of marks: each mark points towards the least mark of its part.
struct Parts(Vec<u32>);

impl Parts {
    fn root(&mut self, mut mark: u32) -> u32 {
        while self.0[mark as usize] != mark {
            let grandparent = self.0[self.0[mark as usize] as usize];
            self.0[mark as usize] = grandparent;
            mark = grandparent;
        }
        mark
    }

    /// The root of each mark, sorted.
    fn roots(&mut self, marks: &[u32]) -> Vec<u32> {
        let mut roots: Vec<u32> = marks.iter().map(|&mark| self.root(mark)).collect();
        roots.sort_unstable();
        roots
    }

    /// Makes one part of those that hold `marks`, and gives its root.
    fn join(&mut self, marks: &[u32]) -> u32 {
        let mut root = self.root(marks[0]);
        for &mark in &marks[1..] {
            let other = self.root(mark);
            self.0[root.max(other) as usize] = root.min(other);
            root = root.min(other);
        }
        root
    }
}
