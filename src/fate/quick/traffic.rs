//! What is done about movers between stages: sighting them, releasing the free ones, and letting others coast.

use super::Judge;
use super::mover::{Mover, keep_apart};
use super::species::GLIDER;
use crate::engine::vector::{Vector, outlined};
use crate::engine::window::{Area, Field, frame, longest_stage};
use crate::fate::Interest;
use crate::pattern::set_bits;

impl<V: Vector> Judge<V> {
    /// A rectangle round the berths of a mover, from two generations ago to the end of the longest next stage.
    #[inline(always)]
    fn path(&self, mover: &Mover) -> Area {
        let now = self.window.generation();
        mover.berth(now - 2).union(mover.berth(now + longest_stage::<V>()))
    }

    /// Keeps as sighted the objects that nothing can touch in the next stage, so that the window need not cover them.
    /// Returns the activity with the other objects added.
    #[inline(always)]
    pub(super) fn let_movers_coast(&mut self, mut activity: Area) -> Area {
        let (since, extent) = (self.window.generation() - 2, self.window.extent());
        let until = self.window.generation() + longest_stage::<V>();
        let mut lanes_checked = false;
        loop {
            let (reach, before) = (frame::<V>(activity), self.sighted.len());
            let mut index = 0;
            while let Some(&mover) = self.sighted.get(index) {
                let mut coasts = !self.path(&mover).overlaps(reach) && Field::USABLE.contains(self.path(&mover));
                if coasts && !lanes_checked {
                    let field = &mut self.window.field;
                    mover.flip::<V>(field);
                    coasts = mover.misses_widely::<V>(field, extent, since..until + 1)
                        && keep_apart(&self.sighted[..=index], since);
                    mover.flip::<V>(field);
                }
                if coasts {
                    index += 1;
                } else {
                    activity = activity.union(self.sighted.swap_remove(index).change());
                }
            }
            if self.sighted.len() == before || self.sighted.is_empty() {
                return activity;
            }
            lanes_checked = true;
        }
    }

    /// Peels known objects off the changes, from the outside in, and returns a rectangle round those that are left.
    #[inline(always)]
    pub(super) fn sight(&mut self) -> Option<Area> {
        loop {
            let outline = self.window.changes.outline.as_ref()?;
            let mut promising = 0u32;
            for (side, tip) in outline.tips.iter().enumerate() {
                promising |= u32::from(self.bestiary.may_know(tip.look)) << side;
            }
            let bounds = outline.bounds;
            if promising == 0 || !outlined!(V, self.peel(promising)) {
                return Some(bounds);
            }
        }
    }

    /// Strikes out the changes of any known object at the tips of these sides, and says whether there was one.
    #[inline(always)]
    fn peel(&mut self, sides: u32) -> bool {
        let known = self.sighted.len();
        for side in set_bits(sides.into()) {
            let Some(outline) = &self.window.changes.outline else { break };
            self.sighted.extend(Mover::recognise(self.bestiary, outline.tips[side as usize], &mut self.window));
        }
        if self.sighted.len() > known {
            self.window.changes.trace::<V>();
        }
        self.sighted.len() > known
    }

    /// Takes the ships that are free off the field. Those that fly abreast are proved together.
    #[inline(always)]
    pub(super) fn release_free_ships(&mut self) {
        let (generation, extent) = (self.window.generation(), self.window.extent());
        let headings = self.sighted.iter().fold(0, |all, mover| all | mover.species.diagonals);
        for diagonal in set_bits(headings).map(|diagonal| diagonal as usize) {
            let first = self.gone.len();
            for mover in &self.sighted {
                if mover.safe_line(diagonal).is_some() {
                    mover.flip::<V>(&mut self.window.field);
                    self.gone.push(*mover);
                }
            }
            self.gone[first..].sort_unstable_by_key(|mover| std::cmp::Reverse(mover.safe_line(diagonal)));
            while let Some(line) = self.gone[first..].last().and_then(|hindmost| hindmost.safe_line(diagonal)) {
                if !self.window.field.reaches::<V>(extent, diagonal, line)
                    && keep_apart(&self.gone[first..], generation - 2)
                {
                    self.sighted.retain(|mover| mover.safe_line(diagonal) < Some(line));
                    break;
                }
                if let Some(hindmost) = self.gone.pop() {
                    hindmost.flip::<V>(&mut self.window.field);
                }
            }
        }
    }

    /// Whether the objects that are gone show that the number is of no interest.
    #[inline(always)]
    pub(super) fn movers_rule_out(&self, interest: Interest, may_grow: bool) -> bool {
        let glider_gone = self.gone.iter().any(|mover| mover.species.kind == GLIDER);
        match interest {
            Interest::Dying => !self.gone.is_empty(),
            Interest::Lone { glider, growth } => {
                !(growth && may_grow) && (self.gone.len() > 1 || glider_gone && !glider)
            }
            Interest::Few { .. } => glider_gone,
        }
    }

    /// Whether the sighted objects, which are all that changes, run freely for ever. If so they are taken off the
    /// field, and `odd` is the generation after the ash that is left.
    #[inline(always)]
    pub(super) fn has_settled(&mut self) -> bool {
        let (since, extent) = (self.window.generation() - 2, self.window.extent());
        let (field, first) = (&mut self.window.field, self.gone.len());
        self.gone.extend(&self.sighted);
        let movers = &self.gone[first..];
        for mover in movers {
            mover.flip::<V>(field);
        }
        let mut clear = keep_apart(movers, since);
        for mover in movers {
            clear = clear && mover.misses::<V>(field, extent, since..i32::MAX);
        }
        if clear {
            self.odd.clear(std::mem::replace(&mut self.odd_extent, extent));
            self.odd.become_successor::<V>(field, extent);
            for mover in movers {
                clear = clear && mover.misses::<V>(&self.odd, extent, since..i32::MAX);
            }
        }
        if !clear {
            for mover in self.gone.drain(first..) {
                mover.flip::<V>(field);
            }
        }
        clear
    }
}
