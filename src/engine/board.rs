//! Bounded boards, wrapped or walled.
//!
//! A board is strips of 64 columns side by side, each interleaved as the step wants it. Below its rows a strip has at
//! least two spare rows. As the step joins the top of a strip to its bottom, the first spare row lies under the board
//! and the last one above it. Between steps the spare rows, and the columns past the right edge, are empty; during a
//! step of a torus, the two spare rows hold copies of the opposite edges.

use super::Backend;
use super::step::{AnyRule, Circuit, Conway, Row, step_strip};
use super::vector::{Kernel, Vector};
use crate::pattern::{Bounds, Cell, FitError, Pattern, Rule, Topology, set_bits};

/// Why a board cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// The rule is on the infinite plane.
    #[error("the rule {0} has no board; add one such as :T30,20")]
    Unbounded(Rule),
    /// The pattern is too large.
    #[error(transparent)]
    Fit(#[from] FitError),
}

/// How a board ends up repeating itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The number of steps to the first state that recurs.
    pub lifespan: u64,
    /// The number of steps between recurrences; 1 if the board is still or empty.
    pub period: u64,
    /// The live cells after `lifespan` steps.
    pub population: u64,
}

/// Where each row of a strip is kept.
#[derive(Clone, Copy, Debug)]
struct Layout {
    width: usize,
    height: usize,
    wraps: bool,
    lanes: usize,
    /// The vectors in a strip: at least the two that the step needs.
    length: usize,
}

impl Layout {
    /// The words in a strip, spare rows included.
    fn strip_words(self) -> usize {
        self.length * self.lanes
    }

    fn strips(self) -> usize {
        self.width.div_ceil(64)
    }

    /// The columns of the board in this strip.
    fn columns(self, strip: usize) -> u32 {
        (self.width - 64 * strip).min(64) as u32
    }

    fn word_of_row(self, row: usize) -> usize {
        row % self.length * self.lanes + row / self.length
    }
}

/// A pattern running on a torus or between walls, of any size from 1x1. Its coordinates are Golly's: see
/// [`Topology::bounds`].
#[derive(Clone, Debug)]
pub struct Board {
    rule: Rule,
    backend: Backend,
    area: Bounds,
    layout: Layout,
    generation: u64,
    words: Vec<u64>,
    /// The generation before, once there has been a step.
    previous: Vec<u64>,
}

impl Board {
    /// The board of `rule` with `pattern` on it. The cells keep their coordinates if they are all on the board, and
    /// are centred otherwise. Pass a pattern without a position of its own, such as a drawn number, through
    /// [`Topology::centre`] first.
    pub fn new(pattern: &Pattern, rule: Rule, backend: Backend) -> Result<Self, BoardError> {
        let area = rule.topology().bounds().ok_or(BoardError::Unbounded(rule))?;
        let pattern = rule.topology().fit(pattern)?;
        let (width, height, lanes) = (area.width() as usize, area.height() as usize, backend.run(CountLanes));
        let wraps = matches!(rule.topology(), Topology::Torus { .. });
        let layout = Layout { width, height, wraps, lanes, length: (height + 2).div_ceil(lanes).max(2) };
        let words = vec![0; layout.strips() * layout.strip_words()];
        let mut board = Self { rule, backend, area, layout, generation: 0, previous: words.clone(), words };
        for &cell in pattern.cells() {
            board.set(cell, true);
        }
        Ok(board)
    }

    /// The rule, with the board's size.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The whole board.
    pub fn area(&self) -> Bounds {
        self.area
    }

    /// The number of steps taken.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Makes a cell live or dead. A cell off the board stays dead.
    pub fn set(&mut self, cell: Cell, alive: bool) {
        if self.area.contains(cell) {
            let (x, y) = ((cell.x - self.area.left) as usize, (cell.y - self.area.top) as usize);
            let word = &mut self.words[x / 64 * self.layout.strip_words() + self.layout.word_of_row(y)];
            *word = *word & !(1 << (x % 64)) | u64::from(alive) << (x % 64);
        }
    }

    /// The live cells inside `window`, in reading order.
    pub fn cells_within(&self, window: Bounds) -> impl Iterator<Item = Cell> + '_ {
        let area = self.area;
        let (left, right) = (window.left.clamp(area.left, area.right), window.right.clamp(area.left, area.right));
        let strips = (left - area.left) as usize / 64..=(right - area.left) as usize / 64;
        let row = move |y: i64| {
            let word = self.layout.word_of_row((y - area.top) as usize);
            strips.clone().flat_map(move |strip| {
                set_bits(self.words[strip * self.layout.strip_words() + word])
                    .map(move |bit| Cell::new(area.left + 64 * strip as i64 + i64::from(bit), y))
            })
        };
        (window.top.max(area.top)..=window.bottom.min(area.bottom))
            .flat_map(row)
            .filter(move |&cell| window.contains(cell))
    }

    /// The live cells.
    pub fn pattern(&self) -> Pattern {
        self.cells_within(self.area).collect()
    }

    /// The bounding box of the live cells, unless there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        self.cells_within(self.area).map(Bounds::from).reduce(Bounds::union)
    }

    /// Takes this many steps.
    pub fn advance(&mut self, generations: u64) {
        if self.rule.is_conway() {
            self.backend.run(Advance { board: self, circuit: Conway, generations });
        } else {
            self.backend.run(Advance { circuit: AnyRule::from(self.rule), board: self, generations });
        }
        self.generation += generations;
    }

    /// The cycle that the board falls into, counted from now, unless no recurrence is seen in `max_steps` steps. A
    /// board that becomes still is seen one step later, and any other cycle within three times lifespan plus period.
    /// This is Brent's method, so memory does not grow with the steps.
    pub fn cycle(&self, max_steps: u64) -> Option<Cycle> {
        let (mut runner, mut marker, mut marked_at) = (self.clone(), self.words.clone(), 0);
        for steps in 1..=max_steps {
            runner.advance(1);
            if runner.words == runner.previous {
                return Some(Cycle { lifespan: steps - 1, period: 1, population: runner.population() });
            }
            if runner.words == marker {
                drop((runner, marker));
                return Some(self.enter_cycle(steps - marked_at));
            }
            // The last mark is made halfway to the limit at the latest, so that a long period can still be seen.
            if steps.is_power_of_two() && steps <= max_steps / 2 || steps == max_steps / 2 {
                marker.copy_from_slice(&runner.words);
                marked_at = steps;
            }
        }
        None
    }

    /// Runs two copies a period apart until they are equal.
    fn enter_cycle(&self, period: u64) -> Cycle {
        let (mut behind, mut ahead) = (self.clone(), self.clone());
        ahead.advance(period);
        while behind.words != ahead.words {
            behind.advance(1);
            ahead.advance(1);
        }
        Cycle { lifespan: behind.generation - self.generation, period, population: behind.population() }
    }
}

struct CountLanes;

impl Kernel for CountLanes {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(self) -> usize {
        V::LANES
    }
}

struct Advance<'a, C> {
    board: &'a mut Board,
    circuit: C,
    generations: u64,
}

impl<C: Circuit> Kernel for Advance<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Board { layout, words, previous, .. } = self.board;
        let (layout, size) = (*layout, layout.strip_words());
        let [top, bottom, under, above] =
            [0, layout.height - 1, layout.height, size - 1].map(|row| layout.word_of_row(row));
        for _ in 0..self.generations {
            std::mem::swap(words, previous);
            if layout.wraps {
                for strip in previous.chunks_exact_mut(size) {
                    (strip[under], strip[above]) = (strip[top], strip[bottom]);
                }
            }
            for (strip, next) in words.chunks_exact_mut(size).enumerate() {
                step_one_strip::<V>(self.circuit, layout, previous, strip, next);
                for row in layout.height..size {
                    next[layout.word_of_row(row)] = 0;
                }
            }
            for strip in previous.chunks_exact_mut(size) {
                (strip[under], strip[above]) = (0, 0);
            }
        }
    }
}

#[inline(always)]
fn step_one_strip<V: Vector>(circuit: impl Circuit, layout: Layout, words: &[u64], strip: usize, next: &mut [u64]) {
    let last = layout.strips() - 1;
    let (west, east) = (strip.checked_sub(1).unwrap_or(last), if strip == last { 0 } else { strip + 1 });
    let [west_words, own_words, east_words] =
        [west, strip, east].map(|strip| &words[strip * next.len()..][..next.len()]);
    let (columns, west_columns) = (layout.columns(strip), layout.columns(west));
    // The one cell that each neighbouring strip lends, unless a wall is between them.
    let from_west = V::splat(u64::from(layout.wraps || strip != 0));
    let from_east = V::splat(u64::from(layout.wraps || strip != last));
    let on_board = V::splat(u64::MAX >> (64 - columns));
    step_strip(
        circuit,
        layout.length,
        #[inline(always)]
        |index| {
            let at = index * V::LANES;
            let mut row = Row::alone(V::load(&own_words[at..]));
            row.left = row.left | (V::load(&west_words[at..]).shift_right(west_columns - 1) & from_west);
            row.right = row.right | (V::load(&east_words[at..]) & from_east).shift_left(columns - 1);
            row
        },
        #[inline(always)]
        |index, cells| (cells & on_board).store(&mut next[index * V::LANES..]),
    );
}
