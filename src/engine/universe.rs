//! One front for the three engines, which picks the one that suits the job.

mod window;

use std::time::Instant;

pub use window::Window;

use super::{Backend, Board, HashLife, Plane, RunError};
use crate::pattern::{Bounds, Cell, Content, FileError, Macrocell, Pattern, PatternFile, Rule, Topology, limits};

/// The shortest leap that is left to HashLife, and for which a board is watched for a cycle. Over fewer generations
/// there is too little repetition to pay for looking for it.
const FAR: u64 = 4096;

/// The shortest leap that is left to HashLife once a run is twice that old, as it then tends to be regular.
const LATE_LEAP: u64 = 32;

/// About how many cells are stepped between two looks at the limits: a few milliseconds' worth at most.
const CELLS_PER_CHECK: u64 = 1 << 26;

/// A tile's cells with their halo, and a generous figure for its bytes.
const TILE_CELLS: u64 = 64 * 64;
const TILE_BYTES: u64 = 1024;

#[derive(Clone)]
enum Engine {
    Plane(Plane),
    HashLife(HashLife),
    Board(Board),
}

/// A running pattern under any rule. A bounded board runs on [`Board`]. On the plane a pattern starts on [`Plane`], and
/// moves to [`HashLife`] for good at its first long leap; a macrocell starts there.
///
/// ```
/// use digitlife::engine::{Backend, Universe};
/// use digitlife::glyph::Font;
/// use digitlife::pattern::Rule;
///
/// let pattern = Font::default().draw(&"154299".parse()?);
/// let mut universe = Universe::new(&pattern, Rule::LIFE, Backend::default())?;
/// universe.advance(1_000_000_000_000)?;
/// assert_eq!(universe.population(), 111_111_111_408);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Universe {
    engine: Engine,
    rule: Rule,
    backend: Backend,
    generation: u64,
    memory_limit: u64,
    deadline: Option<Instant>,
}

impl Universe {
    /// Generation 0 of `pattern`. On a board it is placed as [`Board::new`] places it.
    pub fn new(pattern: &Pattern, rule: Rule, backend: Backend) -> Result<Self, RunError> {
        let engine = match rule.topology() {
            Topology::Plane if pattern.cells().iter().all(|&cell| is_near(cell)) => {
                Engine::Plane(Plane::new(pattern, rule, backend))
            }
            Topology::Plane => Engine::HashLife(HashLife::new(pattern, rule, backend)?),
            _ => Engine::Board(Board::new(pattern, rule, backend)?),
        };
        Ok(Self::on(engine, rule, backend))
    }

    /// Generation 0 of a file's pattern, under its rule. A macrocell is never expanded.
    pub fn from_file(file: &PatternFile, backend: Backend) -> Result<Self, RunError> {
        match &file.content {
            Content::Cells(pattern) => Self::new(pattern, file.rule, backend),
            Content::Tree(tree) => {
                Ok(Self::on(Engine::HashLife(HashLife::from_macrocell(tree, file.rule, backend)?), file.rule, backend))
            }
        }
    }

    fn on(engine: Engine, rule: Rule, backend: Backend) -> Self {
        Self { engine, rule, backend, generation: 0, memory_limit: HashLife::DEFAULT_MEMORY_LIMIT, deadline: None }
    }

    /// Sets the bytes that a pattern on the plane may take: [`HashLife::DEFAULT_MEMORY_LIMIT`] at first.
    pub fn set_memory_limit(&mut self, bytes: u64) {
        self.memory_limit = bytes;
    }

    /// Sets a time at which [`advance`](Self::advance) gives up. There is none at first.
    pub fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.deadline = deadline;
    }

    /// The rule, with its board.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The generations run so far.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Runs for `generations` more. After an error the pattern is whole, at whichever
    /// [`generation`](Self::generation) it had reached.
    pub fn advance(&mut self, generations: u64) -> Result<(), RunError> {
        if generations > HashLife::MAX_GENERATION - self.generation {
            return Err(RunError::TooLate);
        }
        let (target, is_far) = (self.generation + generations, generations >= FAR);
        if is_far || generations >= LATE_LEAP && target >= 2 * FAR {
            self.move_to_hashlife()?;
        }
        let mut watch = None;
        while self.generation < target {
            if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Err(RunError::OutOfTime);
            }
            let left = target - self.generation;
            self.generation += match &mut self.engine {
                Engine::HashLife(life) => {
                    life.set_memory_limit(self.memory_limit);
                    life.set_deadline(self.deadline);
                    life.advance(left)?;
                    left
                }
                Engine::Plane(plane) if plane.tile_count() as u64 * TILE_BYTES > self.memory_limit => {
                    return Err(RunError::OutOfMemory { limit: self.memory_limit });
                }
                Engine::Plane(plane) => {
                    let stride =
                        stride(plane.tile_count() as u64 * TILE_CELLS).next_multiple_of(Plane::ROUND).min(left);
                    plane.advance(stride);
                    stride
                }
                Engine::Board(board) => {
                    let stride = stride(board.area().width() * board.area().height()).min(left);
                    board.advance(stride);
                    let period = is_far.then(|| Watch::period(&mut watch, board, stride)).flatten();
                    stride + period.map_or(0, |period| (left - stride) / period * period)
                }
            };
        }
        Ok(())
    }

    /// Runs on to `generation`, unless that has been reached.
    pub fn advance_to(&mut self, generation: u64) -> Result<(), RunError> {
        self.advance(generation.saturating_sub(self.generation))
    }

    /// Changes engine, unless the cells are too many to list.
    fn move_to_hashlife(&mut self) -> Result<(), RunError> {
        if let Engine::Plane(plane) = &self.engine
            && plane.population() <= limits::CELLS
        {
            self.engine = Engine::HashLife(HashLife::new(&plane.pattern(), self.rule, self.backend)?);
        }
        Ok(())
    }

    /// Brings a cell to life, or kills it. A cell off the board stays dead.
    pub fn set_cell(&mut self, cell: Cell, alive: bool) -> Result<(), RunError> {
        if !is_near(cell) {
            self.move_to_hashlife()?;
        }
        match &mut self.engine {
            Engine::Plane(plane) if is_near(cell) => plane.set(cell, alive),
            Engine::Plane(_) => return Err(RunError::TooWide),
            Engine::HashLife(life) => life.set_cell(cell, alive)?,
            Engine::Board(board) => board.set(cell, alive),
        }
        Ok(())
    }

    /// The number of live cells, which may be beyond 64 bits.
    pub fn population(&self) -> u128 {
        match &self.engine {
            Engine::Plane(plane) => plane.population().into(),
            Engine::HashLife(life) => life.population(),
            Engine::Board(board) => board.population().into(),
        }
    }

    /// The bounding box, unless no cell lives.
    pub fn bounds(&self) -> Option<Bounds> {
        match &self.engine {
            Engine::Plane(plane) => plane.bounds(),
            Engine::HashLife(life) => life.bounds(),
            Engine::Board(board) => board.bounds(),
        }
    }

    /// The live cells inside `area`. Time and memory follow their number, so keep the area or the population small.
    pub fn cells_within(&self, area: Bounds) -> Pattern {
        match &self.engine {
            Engine::Plane(plane) => plane.pattern_within(area),
            Engine::HashLife(life) => life.cells_within(area),
            Engine::Board(board) => board.cells_within(area).collect(),
        }
    }

    /// The share of live cells in each block of `window`, row by row.
    pub fn densities(&self, window: Window) -> Vec<f32> {
        match &self.engine {
            Engine::Plane(plane) => window.densities(plane.pattern_within(window.bounds()).cells().iter().copied()),
            Engine::HashLife(life) => life.densities(window),
            Engine::Board(board) => window.densities(board.cells_within(window.bounds())),
        }
    }

    /// All live cells. More than [`limits::CELLS`] are refused at once.
    pub fn to_pattern(&self) -> Result<Pattern, FileError> {
        if self.population() > limits::CELLS.into() {
            return Err(FileError::TooManyCells);
        }
        Ok(self.bounds().map(|bounds| self.cells_within(bounds)).unwrap_or_default())
    }

    /// The live cells inside `area`. If they may be more than [`limits::CELLS`], they are refused at once.
    pub fn to_pattern_within(&self, area: Bounds) -> Result<Pattern, FileError> {
        let window = Window::fitting(area, 256, 256);
        let density: f64 = self.densities(window).into_iter().map(f64::from).sum();
        if density * 4f64.powi(window.zoom as i32) > limits::CELLS as f64 {
            return Err(FileError::TooManyCells);
        }
        Ok(self.cells_within(area))
    }

    /// The pattern as a tree, which may hold more cells than could be listed.
    pub fn to_macrocell(&self) -> Result<Macrocell, FileError> {
        match &self.engine {
            Engine::HashLife(life) => life.to_macrocell(),
            _ => Macrocell::from_pattern(&self.to_pattern()?),
        }
    }
}

/// Whether a cell is within the reach of [`Plane`].
fn is_near(cell: Cell) -> bool {
    cell.x.unsigned_abs().max(cell.y.unsigned_abs()) <= limits::COORDINATE as u64
}

/// How many generations of this many cells to run between two looks at the limits.
fn stride(cells: u64) -> u64 {
    (CELLS_PER_CHECK / cells.max(1)).clamp(1, 64)
}

/// Watches a board for a recurrence by Brent's method: one earlier state is kept, and renewed at doubling intervals.
struct Watch {
    earlier: Board,
    population: u64,
    elapsed: u64,
    patience: u64,
}

impl Watch {
    /// A multiple of the board's period, if it is back in the state that was kept. It has just run `stride` steps.
    fn period(watch: &mut Option<Self>, board: &Board, stride: u64) -> Option<u64> {
        let (population, mut patience) = (board.population(), stride);
        if let Some(watch) = watch {
            watch.elapsed += stride;
            let area = board.area();
            if population == watch.population && board.cells_within(area).eq(watch.earlier.cells_within(area)) {
                return Some(watch.elapsed);
            }
            if watch.elapsed < watch.patience {
                return None;
            }
            patience = watch.patience * 2;
        }
        *watch = Some(Self { earlier: board.clone(), population, elapsed: 0, patience });
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn start(name: &str, rule: &str) -> Universe {
        let file = PatternFile::centred(&Pattern::built_in(name).unwrap(), Some(rule.parse().unwrap())).unwrap();
        Universe::from_file(&file, Backend::default()).unwrap()
    }

    #[test]
    fn a_change_of_engine_changes_nothing_else() {
        let (mut leaping, mut walking) = (start("acorn", "Life"), start("acorn", "Life"));
        for generations in [101, 5000, 105] {
            leaping.advance(generations).unwrap();
        }
        for generations in [2603, 2603] {
            walking.advance(generations).unwrap();
        }
        assert!(matches!((&leaping.engine, &walking.engine), (Engine::HashLife(_), Engine::Plane(_))));
        assert_eq!((leaping.generation(), leaping.population()), (5206, 633));
        assert_eq!(leaping.to_pattern().unwrap(), walking.to_pattern().unwrap());
        let window = Window::fitting(walking.bounds().unwrap(), 50, 50);
        assert_eq!(leaping.densities(window), walking.densities(window));
    }

    #[test]
    fn a_board_skips_whole_cycles() {
        let (mut far, mut near) = (start("glider", "B3/S23:T7,5"), start("glider", "B3/S23:T7,5"));
        far.advance(1_000_000_000_003).unwrap();
        near.advance(1_000_000_000_003 % 140).unwrap();
        assert_eq!((far.generation(), far.to_pattern().unwrap()), (1_000_000_000_003, near.to_pattern().unwrap()));
    }

    #[test]
    fn every_engine_keeps_to_its_limits() {
        for (rule, generations) in [("Seeds", 4000), ("Seeds", 1 << 40), ("B2/S:T300,300", 1 << 40)] {
            let mut universe = start("acorn", rule);
            universe.set_deadline(Some(Instant::now() + std::time::Duration::from_millis(2)));
            assert_eq!(universe.advance(generations), Err(RunError::OutOfTime), "{rule}");
            if universe.rule().topology() == Topology::Plane {
                universe.set_deadline(None);
                universe.set_memory_limit(100_000);
                assert_eq!(universe.advance(generations), Err(RunError::OutOfMemory { limit: 100_000 }));
            }
        }
    }
}
