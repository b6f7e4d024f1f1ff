//! Finding what to frame: all that happens, except for ships that are leaving.

use hashbrown::{HashMap, HashSet};

use crate::engine::{Backend, Plane, RunError, Universe, Window};
use crate::pattern::{Bounds, Cell, Pattern, Rule};

/// The most cells that are looked at one by one: in a generation, and in all. Larger patterns are judged by their
/// densities.
const MOST_LISTED: usize = 50_000;
const MOST_LISTED_IN_ALL: usize = 2_000_000;

/// The most cells, and the longest period, of a ship that is recognised.
const SHIP_CELLS: usize = 40;
const SHIP_PERIOD: u64 = 16;

/// For how many cells a departing ship stays in view during a span.
const RUNWAY: i64 = 12;

/// What to show of the plane. A bounded board is shown whole, unless an area is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Framing {
    /// Everything but the ships that have flown far.
    #[default]
    Action,
    /// Every live cell.
    All,
    /// These cells.
    Area(Bounds),
}

/// What a first run through some generations found.
#[derive(Clone, Debug)]
pub struct Survey {
    /// For each generation, what to frame up to then. Each holds those before it.
    pub(super) extents: Vec<Bounds>,
    pub(super) highest_population: u128,
    last_bounds: Option<Bounds>,
}

impl Survey {
    /// Runs a copy of `start` through `generations`, which rise.
    pub fn new(start: &Universe, generations: &[u64], framing: Framing) -> Result<Self, RunError> {
        let fixed = if let Framing::Area(area) = framing { Some(area) } else { start.rule().topology().bounds() };
        let mut universe = start.clone();
        let mut action = Action { rule: start.rule(), bounds: None, is_ship: HashMap::new(), ships_beyond: false };
        let (mut actions, mut wholes) = (Vec::new(), Vec::new());
        let (mut whole, mut last_bounds, mut highest_population) = (None, None, 0);
        let most_listed = MOST_LISTED.min(MOST_LISTED_IN_ALL / generations.len().max(1));
        for &generation in generations {
            universe.advance_to(generation)?;
            let population = universe.population();
            (last_bounds, highest_population) = (universe.bounds(), population.max(highest_population));
            whole = union(whole, last_bounds);
            action.ships_beyond = false;
            if let (Some(bounds), None, Framing::Action) = (last_bounds, fixed, framing) {
                if population <= most_listed as u128 {
                    action.add_cells(&universe.cells_within(bounds));
                } else {
                    action.add_crowds(&universe, bounds);
                }
            }
            actions.push(action.bounds);
            wholes.push(whole);
        }

        let leaves_ships_out = action.ships_beyond
            && action.bounds.zip(whole).is_some_and(|(action, whole)| is_much_larger(whole, action));
        let extent = |index: usize| match leaves_ships_out {
            true if generations.len() == 1 => actions[index],
            true if actions[0].is_some() => actions[index].zip(wholes[index]).map(with_runway),
            // The pattern starts as nothing but ships, so they are not leaving yet.
            true => union(actions[index], wholes[0]),
            false => fixed.or(wholes[index]),
        };
        let extents = (0..generations.len()).map(|index| extent(index).unwrap_or(Cell::new(0, 0).into())).collect();
        Ok(Self { extents, highest_population, last_bounds })
    }

    /// What to frame for all of the generations.
    pub fn extent(&self) -> Bounds {
        self.extents.last().copied().unwrap_or(Cell::new(0, 0).into())
    }

    /// Whether the last generation has live cells outside `window`.
    pub fn is_cropped_by(&self, window: Window) -> bool {
        self.last_bounds.is_some_and(|bounds| window.bounds().union(bounds) != window.bounds())
    }
}

fn union(first: Option<Bounds>, second: Option<Bounds>) -> Option<Bounds> {
    first.into_iter().chain(second).reduce(Bounds::union)
}

/// The action, with room to see ships set off on the sides where they do.
fn with_runway((action, whole): (Bounds, Bounds)) -> Bounds {
    Bounds {
        left: whole.left.max(action.left - RUNWAY),
        top: whole.top.max(action.top - RUNWAY),
        right: whole.right.min(action.right + RUNWAY),
        bottom: whole.bottom.min(action.bottom + RUNWAY),
    }
}

/// Whether framing `whole` would make `action` look noticeably smaller.
fn is_much_larger(whole: Bounds, action: Bounds) -> bool {
    let longest = |bounds: Bounds| bounds.width().max(bounds.height());
    longest(whole) > longest(action) + longest(action) / 4 + 12
}

/// The bounds of all that has been seen and is no ship.
struct Action {
    rule: Rule,
    bounds: Option<Bounds>,
    /// By the cells of a small cluster.
    is_ship: HashMap<Pattern, bool>,
    /// Whether anything was left out of the latest generation.
    ships_beyond: bool,
}

impl Action {
    fn add_cells(&mut self, pattern: &Pattern) {
        let mut in_ships = HashSet::new();
        for &cell in pattern.cells() {
            if self.bounds.is_some_and(|bounds| bounds.contains(cell)) || in_ships.contains(&cell) {
                continue;
            }
            let (cluster, rule) = (cluster_around(cell, pattern), self.rule);
            let is_small = cluster.cells().len() <= SHIP_CELLS;
            if is_small && *self.is_ship.entry(cluster.normalized()).or_insert_with_key(|cells| flies(cells, rule)) {
                in_ships.extend(cluster.cells().iter().copied());
                self.ships_beyond = true;
            } else {
                self.bounds = union(self.bounds, cluster.bounds());
            }
        }
    }

    /// Adds the blocks that hold more than a few ships' worth of cells, or not much less than the average block.
    fn add_crowds(&mut self, universe: &Universe, bounds: Bounds) {
        let window = Window::fitting(bounds, 256, 256);
        let densities = universe.densities(window);
        let occupied = densities.iter().filter(|&&density| density > 0.0).count();
        let average = densities.iter().sum::<f32>() / occupied as f32;
        let least = (average / 4.0).min(2.0 * SHIP_CELLS as f32 / 4f32.powi(window.zoom as i32));
        for (index, &density) in densities.iter().enumerate().filter(|&(_, &density)| density > 0.0) {
            if density < least {
                self.ships_beyond = true;
                continue;
            }
            let (left, top) =
                (window.left + (index % window.columns) as i64, window.top + (index / window.columns) as i64);
            self.bounds = union(self.bounds, Some(Window { left, top, columns: 1, rows: 1, ..window }.bounds()));
        }
    }
}

/// The cells that are joined to `start` by gaps of one cell at most, or enough of them to rule out a ship.
fn cluster_around(start: Cell, pattern: &Pattern) -> Pattern {
    let (mut cluster, mut searched) = (vec![start], 0);
    while searched < cluster.len() && cluster.len() <= SHIP_CELLS {
        let Cell { x, y } = cluster[searched];
        for near in (y - 2..=y + 2).flat_map(|y| (x - 2..=x + 2).map(move |x| Cell::new(x, y))) {
            if pattern.contains(near) && !cluster.contains(&near) {
                cluster.push(near);
            }
        }
        searched += 1;
    }
    cluster.into_iter().collect()
}

/// Whether these cells, whose corner is at the origin, soon recur elsewhere when left alone.
fn flies(cells: &Pattern, rule: Rule) -> bool {
    let mut plane = Plane::new(cells, rule, Backend::default());
    for _ in 0..SHIP_PERIOD {
        plane.advance(1);
        if plane.population() == cells.population() && plane.pattern().normalized() == *cells {
            return plane.bounds() != cells.bounds();
        }
    }
    false
}
