//! An attempt to account for every cell of a pattern, as part of a body that recurs or of an engine.
//!
//! How the cells are grouped is a matter of guesswork, and a bad guess only makes the attempt fail. What is reported is
//! proved: each group recurs on its own, and no two come within reach of each other.

use hashbrown::HashSet;

use super::body::{Body, first_contact};
use super::clusters::Clusters;
use super::growth::{Engine, all_clear};
use super::laboratory::Laboratory;
use super::track::{Time, Velocity, grown, overlap};
use super::world::{ROUND, World};
use crate::engine::Plane;
use crate::pattern::{Bounds, Cell, Pattern};

/// A ship about this near to something that is changing may be its escort.
const ESCORT_DISTANCE: i64 = 24;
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
    Grows(Vec<Engine>),
}

/// Surveys `plane`, which is at generation `now`, for periods up to `window`: a whole number of rounds.
pub fn survey(plane: Plane, now: Time, window: Time, laboratory: &mut Laboratory) -> Option<Finding> {
    let (mut bodies, mut changing) = sort_out(plane.clone(), now, ROUND, laboratory);
    if !changing.is_empty() {
        // The trails of ships would join clusters that have nothing to do with each other.
        let ships = free_ships(bodies, &changing, plane.clone(), now, now + window, laboratory);
        let mut rest = plane;
        rest.set_all(ships.iter().flat_map(|ship| ship.cells(now)), false);
        (bodies, changing) = sort_out(rest, now, window, laboratory);
        bodies.extend(ships);
    }
    let contact = first_contact(&bodies, now);
    match contact {
        None if changing.is_empty() => Some(Finding::Final(bodies)),
        Some(time) if changing.is_empty() => Some(Finding::Until(bodies, time)),
        Some(_) => None,
        None => {
            let engines = find_engines(changing, now, window, laboratory)?;
            all_clear(&engines, &bodies).then_some(Finding::Grows(engines))
        }
    }
}

/// The clusters that recur within `window`, and those that do not. The ground that a body at rest covers in a whole
/// period is out of reach of the others', so those never touch.
fn sort_out(plane: Plane, now: Time, window: Time, laboratory: &mut Laboratory) -> (Vec<Body>, Vec<Pattern>) {
    let (mut bodies, mut changing) = (Vec::new(), Vec::new());
    for cluster in Clusters::of(plane, window).iter() {
        match laboratory.body(cluster, now, window) {
            Some(body) => bodies.push(body),
            None => changing.push(cluster.iter().copied().collect()),
        }
    }
    (bodies, changing)
}

/// The ships among `bodies` that seem to be part of nothing larger: away from all change, and on course at `end`.
fn free_ships(
    mut bodies: Vec<Body>,
    changing: &[Pattern],
    plane: Plane,
    now: Time,
    end: Time,
    laboratory: &mut Laboratory,
) -> Vec<Body> {
    let square = |cell: Cell| (cell.x.div_euclid(ESCORT_DISTANCE), cell.y.div_euclid(ESCORT_DISTANCE));
    let busy: HashSet<_> = changing.iter().flat_map(Pattern::cells).map(|&cell| square(cell)).collect();
    let is_escort = |(x, y): (i64, i64)| (0..9).any(|index| busy.contains(&(x + index % 3 - 1, y + index / 3 - 1)));
    bodies.retain(|body| body.track().velocity != Velocity::AT_REST && !is_escort(square(body.origin)));
    if !bodies.is_empty() {
        let mut world = World::new(plane, now);
        world.advance_to(end, laboratory);
        let later = world.plane();
        bodies.retain(|ship| ship.cells(end).all(|cell| later.contains(cell)));
    }
    bodies
}

/// Groups all of `parts` into engines, if that can be done.
fn find_engines(parts: Vec<Pattern>, now: Time, window: Time, laboratory: &mut Laboratory) -> Option<Vec<Engine>> {
    if parts.len() > MOST_ENGINE_PARTS {
        return None;
    }
    let mut groups: Vec<_> = parts.into_iter().filter_map(Group::new).collect();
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
        let (output, changing) = sort_out(laboratory.plane(&surplus), now + head.period(), window, laboratory);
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
