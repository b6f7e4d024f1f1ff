//! The state of the player, and what can be done to it. Nothing here touches the terminal.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use digitlife::engine::{Backend, RunError, Universe};
use digitlife::glyph::{Font, Number};
use digitlife::pattern::{Bounds, Cell, Content, Pattern, PatternFile, Rule, Topology};
use ratatui::layout::Size;

use super::preferences::Preferences;
use super::prompt::{self, Prompt, Question};
use super::save;
use super::timeline::Timeline;
use super::view::{DRAWING_ZOOM, View};

/// A run pauses above this population, or above twice that at which it was started, before it can fill the memory.
const PAUSE_POPULATION: u128 = 1_000_000;

/// The most columns and rows of a random fill.
const MAX_FILL_SIDE: i64 = 1000;

/// Where the keys go.
pub enum Mode {
    Board,
    Help,
    /// The built-in patterns, with the one that is chosen.
    Menu(usize),
    Prompt(Prompt),
    /// Asking whether to replace a file with this text.
    Overwrite(PathBuf, String),
}

pub struct Player {
    /// The number, file or name that the pattern came from.
    pub title: String,
    pub timeline: Timeline,
    pub view: View,
    pub mode: Mode,
    pub preferences: Preferences,
    /// A message that stands until the next key.
    pub notice: Option<String>,
    pub is_running: bool,
    pub has_quit: bool,
    /// While a mouse button is down: the last cell, and whether cells are being drawn or erased.
    pub stroke: Option<(Cell, bool)>,
    font: Font,
    backend: Backend,
    /// The part of a generation that time has earned and that has not been run.
    credit: f64,
    pause_above: u128,
}

impl Player {
    pub fn new(
        title: String,
        file: &PatternFile,
        font: Font,
        backend: Backend,
        preferences: Preferences,
    ) -> Result<Self, RunError> {
        Ok(Self {
            title,
            timeline: Timeline::new(Universe::from_file(file, backend)?, preferences.colour_by_age),
            view: View { centre: Cell::new(0, 0), zoom: DRAWING_ZOOM, size: Size::ZERO },
            mode: Mode::Board,
            preferences,
            notice: None,
            is_running: false,
            has_quit: false,
            stroke: None,
            font,
            backend,
            credit: 0.0,
            pause_above: PAUSE_POPULATION,
        })
    }

    pub fn rule(&self) -> Rule {
        self.timeline.now().rule()
    }

    /// Tells the player the size of its picture. The first size frames the pattern.
    pub fn resize(&mut self, size: Size) {
        if std::mem::replace(&mut self.view.size, size) == Size::ZERO {
            self.frame_start();
        }
    }

    /// Lets `elapsed` time pass, working until `deadline` at the latest. The answer is whether to draw again.
    pub fn tick(&mut self, elapsed: Duration, deadline: Instant) -> bool {
        if self.is_running && !self.timeline.is_busy() {
            // Time that was lost to slow generations is not made up.
            self.credit += elapsed.as_secs_f64().min(0.1) * f64::from(self.preferences.speed);
            self.timeline.go_forward(self.credit as u64);
            self.credit = self.credit.fract();
        }
        if !self.timeline.is_busy() {
            return false;
        }
        if let Err(error) = self.timeline.work(deadline) {
            self.pause_because(error.to_string());
        } else if self.is_running && self.timeline.now().population() > self.pause_above {
            self.pause_because(format!("paused above {} cells; Space goes on", self.pause_above));
        } else if self.timeline.has_stopped() {
            self.is_running = false;
        }
        true
    }

    fn pause_because(&mut self, reason: String) {
        self.pause();
        self.notice = Some(reason);
    }

    pub fn pause(&mut self) {
        if std::mem::take(&mut self.is_running) && self.timeline.destination().is_none() {
            self.timeline.halt();
        }
    }

    pub fn run(&mut self) {
        self.is_running = true;
        self.pause_above = PAUSE_POPULATION.max(self.timeline.now().population().saturating_mul(2));
    }

    /// Frames the live cells, or the board if there are none.
    pub fn fit(&mut self) {
        let area = self.timeline.now().bounds().or(self.rule().topology().bounds());
        self.view.fit(area.unwrap_or(Cell::new(0, 0).into()), DRAWING_ZOOM);
    }

    /// Frames a new pattern: the whole board, or on the plane the cells with room to grow.
    fn frame_start(&mut self) {
        match (self.rule().topology().bounds(), self.timeline.now().bounds()) {
            (Some(board), _) => self.view.fit(board, DRAWING_ZOOM),
            (None, Some(cells)) => self.view.fit(cells, 0),
            (None, None) => self.fit(),
        }
    }

    fn begin(&mut self, file: &PatternFile) -> anyhow::Result<()> {
        self.timeline = Timeline::new(Universe::from_file(file, self.backend)?, self.preferences.colour_by_age);
        if self.is_running {
            self.run();
        }
        Ok(())
    }

    /// Replaces the pattern.
    pub fn open(&mut self, title: &str, file: &PatternFile) -> anyhow::Result<()> {
        self.begin(file)?;
        self.title = title.to_owned();
        self.frame_start();
        Ok(())
    }

    /// Replaces the pattern with one that has no rule or position of its own.
    pub fn open_centred(&mut self, title: &str, pattern: &Pattern) -> anyhow::Result<()> {
        self.open(title, &PatternFile::centred(pattern, Some(self.rule()))?)
    }

    pub fn clear(&mut self) -> anyhow::Result<()> {
        self.pause();
        self.title.clear();
        self.begin(&PatternFile::centred(&Pattern::default(), Some(self.rule()))?)
    }

    /// Acts on the answer to a question.
    pub fn answer(&mut self, question: Question, answer: &str) -> anyhow::Result<()> {
        match question {
            Question::Number => {
                let number: Number = answer.parse()?;
                self.open_centred(number.as_str(), &self.font.draw(&number))
            }
            Question::Density => self.fill(prompt::parse_density(answer)?),
            Question::Rule => self.change_rule(Rule::parse_on(answer, self.rule().topology())?),
            Question::Board => self.change_rule(self.rule().with_topology(prompt::parse_board(answer)?)?),
            Question::FileName => self.save(&save::path_for(answer)?),
        }
    }

    /// Fills the board, or on the plane what is in view.
    fn fill(&mut self, density: f64) -> anyhow::Result<()> {
        let rule = self.rule();
        let Bounds { left, top, right, bottom } = rule.topology().bounds().unwrap_or(self.view.window().bounds());
        let middle_part = |first: i64, last: i64| {
            let first = first.max(first.midpoint(last) - MAX_FILL_SIDE / 2 + 1);
            first..=last.min(first + MAX_FILL_SIDE - 1)
        };
        let cells = middle_part(top, bottom).flat_map(|y| middle_part(left, right).map(move |x| Cell::new(x, y)));
        let content = Content::Cells(cells.filter(|_| fastrand::f64() * 100.0 < density).collect());
        self.begin(&PatternFile { content, rule })?;
        (self.title, self.preferences.density) = (format!("random {density}%"), density);
        Ok(())
    }

    /// The present cells become generation 0 under `rule`.
    fn change_rule(&mut self, rule: Rule) -> anyhow::Result<()> {
        let (now, is_same_board) = (self.timeline.now(), rule.topology() == self.rule().topology());
        let content = match now.to_pattern() {
            Err(_) if rule.topology() == Topology::Plane => Content::Tree(now.to_macrocell()?),
            pattern if is_same_board => Content::Cells(pattern?),
            pattern => Content::Cells(rule.topology().centre(&pattern?)?),
        };
        self.begin(&PatternFile { content, rule })?;
        self.preferences.rule = rule;
        if !is_same_board {
            self.frame_start();
        }
        Ok(())
    }

    fn save(&mut self, path: &Path) -> anyhow::Result<()> {
        let comment = format!("{}\nGeneration {}", self.title, self.timeline.now().generation());
        let text = save::text_for(path, self.timeline.now(), &comment)?;
        if save::create(path, &text)? {
            self.notice = Some(format!("saved {path:?}"));
        } else {
            self.mode = Mode::Overwrite(path.to_owned(), text);
        }
        Ok(())
    }
}
