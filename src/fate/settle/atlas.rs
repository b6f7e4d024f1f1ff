//! Where the tiles are, at every scale, so that the first one on a ship's path is found without looking at the rest.

use hashbrown::HashMap;

use super::track::{Time, Track};
use crate::engine::{Place, Plane};

/// A square of level n is 4^n tiles across, and is known by its place among the squares of that level.
const LEVEL_BITS: usize = 2;
const ACROSS: i64 = 1 << LEVEL_BITS;

/// Every place that has had a tile.
#[derive(Clone, Default)]
pub struct Atlas {
    /// For each level from 1, the squares that hold such a place, each with a bit for those of its 16 parts that do.
    /// The last level has four squares at most.
    levels: Vec<HashMap<Place, u16>>,
}

/// Marks `part` in the level above its own. Gives the square that holds it, if that is new.
fn mark(level: &mut HashMap<Place, u16>, part: Place) -> Option<Place> {
    let square = Place { row: part.row >> LEVEL_BITS, column: part.column >> LEVEL_BITS };
    let parts = level.entry(square).or_default();
    let is_new = *parts == 0;
    *parts |= 1 << (part.row.rem_euclid(ACROSS) * ACROSS + part.column.rem_euclid(ACROSS));
    is_new.then_some(square)
}

impl Atlas {
    pub fn insert(&mut self, place: Place) {
        if self.levels.is_empty() {
            self.levels.push(HashMap::new());
        }
        self.levels.iter_mut().try_fold(place, |part, level| mark(level, part));
        while let Some(top) = self.levels.last().filter(|top| top.len() > 4) {
            let mut above = HashMap::new();
            for &square in top.keys() {
                mark(&mut above, square);
            }
            self.levels.push(above);
        }
    }

    /// The first generation from `now` on in which `track` is within reach of a tile that `ground` has.
    pub fn first_meeting(&self, track: &Track, ground: &Plane, now: Time) -> Option<Time> {
        let mut search = Search { atlas: self, track, ground, now, first: None };
        search.look_into(&mut self.levels.last()?.keys().copied(), self.levels.len());
        search.first
    }
}

struct Search<'a> {
    atlas: &'a Atlas,
    track: &'a Track,
    ground: &'a Plane,
    now: Time,
    first: Option<Time>,
}

impl Search<'_> {
    /// Searches some squares of one level, nearest first.
    fn look_into(&mut self, squares: &mut dyn Iterator<Item = Place>, level: usize) {
        let meeting = |square: Place| {
            let bounds = square.bounds_at_scale(1 << (LEVEL_BITS * level));
            Some((*self.track.meeting(&Track::at_rest(bounds), self.now..=Time::MAX)?.start(), square))
        };
        let mut on_the_path: Vec<_> = squares.filter_map(meeting).collect();
        on_the_path.sort_unstable();
        for (time, square) in on_the_path {
            if self.first.is_some_and(|first| first <= time) {
                return;
            }
            if level > 0 {
                let parts = self.atlas.levels[level - 1][&square];
                let part = move |index: i64| Place {
                    row: square.row * ACROSS + index / ACROSS,
                    column: square.column * ACROSS + index % ACROSS,
                };
                self.look_into(&mut (0..ACROSS * ACROSS).filter(|index| parts >> index & 1 == 1).map(part), level - 1);
            } else if self.ground.has_tile(square) {
                self.first = Some(time);
            }
        }
    }
}
