//! An attempt to account for every cell of a pattern, as part of a body that recurs or of an engine.
//!
//! How the cells are grouped is a matter of guesswork, and a bad guess only makes the attempt fail. What is reported is
//! proved: each group recurs on its own, and no two come within reach of each other.

use std::ops::RangeInclusive;

use hashbrown::HashSet;

use super::body::{Body, first_contact, for_each_near_pair};
use super::clusters::Clusters;
use super::growth::{Engine, Growth, all_clear};
use super::laboratory::Laboratory;
use super::track::{Time, Track, grown, overlap};
use super::trail;
use super::world::{ROUND, World};
use crate::engine::Plane;
use crate::pattern::{Bounds, Cell, Pattern};

/// A ship about this near to something that is changing may be its escort.
const ESCORT_DISTANCE: i64 = 24;
/// How many times longer each window that is tried is than the last.
const WINDOW_GROWTH: Time = 15;
/// The gaps across which clusters are tried together as one engine, in turn.
const ENGINE_GAPS: [i64; 4] = [0, 16, 64, 1024];
/// The most clusters that do not recur for which engines are sought.
const MOST_ENGINE_PARTS: usize = 1000;

pub enum Finding {
    /// The pattern is these bodies for ever.
    Final(Vec<Body>),
    /// The pattern is these bodies until this generation, when two come within reach.
    Until(Vec<Body>, Time),
    /// The pattern has these engines, and nothing will ever disturb them.
    Grows(Growth),
}

/// Surveys `plane`, which is at generation `now`, for periods up to `window`: a whole number of rounds.
pub fn survey(plane: Plane, now: Time, window: Time, laboratory: &mut Laboratory) -> Option<Finding> {
    let (mut bodies, mut changing) = sort_out(plane.clone(), now, ROUND, laboratory)?;
    let (mut free, mut rest, mut later, mut tried) = (Vec::new(), plane.clone(), None, ROUND);
    while !changing.is_empty() && tried < window {
        // In a longer window, the trails of ships would join clusters that have nothing to do with each other.
        let mut freed = Vec::new();
        for ship in loose_ships(&bodies, &changing, now..=now + window) {
            let later: &Plane = later.get_or_insert_with(|| {
                let mut world = World::new(plane.clone(), now);
                world.advance_to(now + window, laboratory);
                world.plane()
            });
            if ship.cells(now + window).all(|cell| later.contains(cell)) {
                rest.set_all(ship.cells(now), false);
                freed.push(ship.clone());
            }
        }
        let longer = if tried * WINDOW_GROWTH * 2 > window { window } else { tried * WINDOW_GROWTH };
        let Some(sorted) = sort_out(rest.clone(), now, longer, laboratory) else { break };
        free.append(&mut freed);
        ((bodies, changing), tried) = (sorted, longer);
    }
    bodies.append(&mut free);
    let contact = first_contact(&bodies, now);
    match contact {
        None if changing.is_empty() => Some(Finding::Final(bodies)),
        Some(time) if changing.is_empty() => Some(Finding::Until(bodies, time)),
        Some(_) => None,
        None => {
            let engines = find_engines(&changing, now, tried, laboratory).filter(|engines| all_clear(engines, &bodies));
            let trail = || trail::find(&changing, &bodies, now, tried, laboratory).map(Growth::Trail);
            engines.map(Growth::Engines).or_else(trail).map(Finding::Grows)
        }
    }
}

/// The clusters that recur within `window`, and those that do not. The ground that a body at rest covers in a whole
/// period is out of reach of the others', so those never touch.
fn sort_out(plane: Plane, now: Time, window: Time, laboratory: &mut Laboratory) -> Option<(Vec<Body>, Vec<Pattern>)> {
    let (mut bodies, mut changing) = (Vec::new(), Vec::new());
    for cluster in Clusters::of(plane, window)?.iter() {
        match laboratory.body(cluster, now, window) {
            Some(body) => bodies.push(body),
            None => changing.push(cluster.iter().copied().collect()),
        }
    }
    Some((bodies, changing))
}

/// The ships among `bodies` that, `during` some time, touch no other and keep away from all that is changing.
fn loose_ships<'a>(bodies: &'a [Body], changing: &[Pattern], during: RangeInclusive<Time>) -> Vec<&'a Body> {
    let mut touching = HashSet::new();
    for_each_near_pair(bodies, |body, other| {
        if body.contacts(other, during.clone()).next().is_some() {
            touching.extend([body.origin, other.origin]);
        }
    });
    let square = |cell: Cell| (cell.x.div_euclid(ESCORT_DISTANCE), cell.y.div_euclid(ESCORT_DISTANCE));
    let busy: HashSet<_> = changing.iter().flat_map(Pattern::cells).map(|&cell| square(cell)).collect();
    let is_escort = |(x, y): (i64, i64)| (0..9).any(|index| busy.contains(&(x + index % 3 - 1, y + index / 3 - 1)));
    let places: Vec<_> =
        changing.iter().take(MOST_ENGINE_PARTS).filter_map(Pattern::bounds).map(Track::at_rest).collect();
    let is_bound_for_change =
        |ship: &Body| places.iter().any(|place| ship.track().meeting(place, during.clone()).is_some());
    let ships = bodies.iter().filter(|body| !body.is_at_rest() && !touching.contains(&body.origin));
    ships.filter(|ship| !is_escort(square(ship.origin)) && !is_bound_for_change(ship)).collect()
}

/// Groups all of `parts` into engines, if that can be done.
fn find_engines(parts: &[Pattern], now: Time, window: Time, laboratory: &mut Laboratory) -> Option<Vec<Engine>> {
    if parts.len() > MOST_ENGINE_PARTS {
        return None;
    }
    let mut groups: Vec<_> = parts.iter().cloned().filter_map(Group::new).collect();
    let mut engines = Vec::new();
    for gap in ENGINE_GAPS {
        groups = join_near(groups, gap);
        groups.retain_mut(|group| {
            let untried = !std::mem::replace(&mut group.tried, true);
            let engine = untried.then(|| as_engine(&group.cells, now, window, laboratory)).flatten();
            engine.map(|engine| engines.push(engine)).is_none()
        });
    }
    groups.is_empty().then_some(engines)
}

fn as_engine(cells: &Pattern, now: Time, window: Time, laboratory: &mut Laboratory) -> Option<Engine> {
    let (head, surplus) = laboratory.recurrence_with_surplus(cells, now, window)?;
    let sort_out_within = |window| {
        let (output, changing) = sort_out(laboratory.plane(&surplus), now + head.period(), window, laboratory)?;
        changing.is_empty().then_some(output)
    };
    let output = [ROUND, window].into_iter().find_map(sort_out_within)?;
    Engine::new(head, output)
}

struct Group {
    cells: Pattern,
    bounds: Bounds,
    tried: bool,
}

impl Group {
    fn new(cells: Pattern) -> Option<Self> {
        Some(Self { bounds: cells.bounds()?, cells, tried: false })
    }
}

fn join_near(groups: Vec<Group>, gap: i64) -> Vec<Group> {
    let mut joined: Vec<Group> = Vec::new();
    for mut group in groups {
        while let Some(index) = joined.iter().position(|other| overlap(grown(group.bounds, gap), other.bounds)) {
            let other = joined.swap_remove(index);
            let cells = group.cells.cells().iter().chain(other.cells.cells()).copied().collect();
            group = Group { cells, bounds: group.bounds.union(other.bounds), tried: false };
        }
        joined.push(group);
    }
    joined
}
