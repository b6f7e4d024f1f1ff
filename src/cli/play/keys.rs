//! What each key and each move of the mouse does.

use digitlife::pattern::{Cell, Pattern, PatternFile};
use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::player::{Mode, Player};
use super::preferences::SPEEDS;
use super::prompt::{Prompt, Question, describe_board};
use super::save;
use super::view::DRAWING_ZOOM;

/// The help on the screen.
pub const HELP: [(&str, &str); 18] = [
    ("Space", "run or pause"),
    ("N  B", "step forward, step back"),
    ("T  Home", "restart from generation 0"),
    ("+  -", "faster, slower"),
    ("0-9", "type a number"),
    ("P", "built-in patterns"),
    ("R", "fill at random"),
    ("C", "clear"),
    ("Left button", "draw, or erase from a live cell"),
    ("Right button", "erase"),
    ("Arrows", "pan"),
    ("I  O  wheel", "zoom in, zoom out"),
    ("F", "fit the pattern to the screen"),
    ("U", "rule"),
    ("G", "grid: the plane, or a board"),
    ("A", "colour by age"),
    ("S", "save as RLE"),
    ("?  Q", "this help, quit"),
];

impl Player {
    /// Acts on an event. The answer is whether to draw again. What goes wrong becomes the notice.
    pub fn handle(&mut self, event: Event) -> bool {
        let result = match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => return false,
            Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => {
                self.has_quit |= key.code == KeyCode::Char('c');
                Ok(())
            }
            Event::Key(key) => {
                self.notice = None;
                self.press(key.code)
            }
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => return false,
            Event::Mouse(mouse) if matches!(self.mode, Mode::Board) => self.use_mouse(mouse),
            Event::Paste(text) => self.paste(text.trim_end()),
            _ => Ok(()),
        };
        if let Err(error) = result {
            self.notice = Some(format!("{error:#}"));
        }
        true
    }

    fn press(&mut self, key: KeyCode) -> anyhow::Result<()> {
        let letter = key.as_char().map_or(key, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
        match std::mem::replace(&mut self.mode, Mode::Board) {
            Mode::Board => self.command(letter),
            Mode::Menu(chosen) => self.choose(chosen, letter),
            Mode::Prompt(prompt) => self.edit_answer(prompt, key),
            Mode::Help => Ok(()),
            Mode::Overwrite(path, text) => {
                anyhow::ensure!(letter == KeyCode::Char('y'), "not saved");
                save::replace(&path, &text)?;
                self.notice = Some(format!("saved {path:?}"));
                Ok(())
            }
        }
    }

    fn command(&mut self, key: KeyCode) -> anyhow::Result<()> {
        let speed = self.preferences.speed;
        match key {
            KeyCode::Char(' ') if self.is_running => self.pause(),
            KeyCode::Char(' ') => self.run(),
            KeyCode::Char('n') => {
                self.pause();
                self.timeline.go_forward(1);
            }
            KeyCode::Char('b') => {
                self.pause();
                anyhow::ensure!(self.timeline.go_back(), "no stepping back past the start or the last edit");
            }
            KeyCode::Char('t') | KeyCode::Home => {
                self.pause();
                self.timeline.restart();
            }
            KeyCode::Char('+' | '=') => {
                self.preferences.speed = SPEEDS.into_iter().find(|&next| next > speed).unwrap_or(speed)
            }
            KeyCode::Char('-') => {
                self.preferences.speed = SPEEDS.into_iter().rfind(|&next| next < speed).unwrap_or(speed)
            }
            KeyCode::Char(digit @ '0'..='9') => self.paste(&digit.to_string())?,
            KeyCode::Char('p') => self.mode = Mode::Menu(0),
            KeyCode::Char('r') => self.ask(Question::Density, self.preferences.density),
            KeyCode::Char('c') => self.clear()?,
            KeyCode::Left => self.view.pan(-1, 0),
            KeyCode::Right => self.view.pan(1, 0),
            KeyCode::Up => self.view.pan(0, -1),
            KeyCode::Down => self.view.pan(0, 1),
            KeyCode::Char('i') => self.view.set_zoom(self.view.zoom - 1),
            KeyCode::Char('o') => self.view.set_zoom(self.view.zoom + 1),
            KeyCode::Char('f') => self.fit(),
            KeyCode::Char('u') => self.ask(Question::Rule, self.rule()),
            KeyCode::Char('g') => self.ask(Question::Board, describe_board(self.rule().topology())),
            KeyCode::Char('a') => {
                self.preferences.colour_by_age ^= true;
                self.timeline.keep_ages(self.preferences.colour_by_age);
            }
            KeyCode::Char('s') => {
                self.pause();
                self.ask(Question::FileName, format!("generation-{}.rle", self.timeline.now().generation()));
            }
            KeyCode::Char('?' | 'h') | KeyCode::F(1) => self.mode = Mode::Help,
            KeyCode::Char('q') => self.has_quit = true,
            _ => {}
        }
        Ok(())
    }

    fn ask(&mut self, question: Question, offer: impl ToString) {
        self.mode = Mode::Prompt(Prompt::new(question, offer));
    }

    fn choose(&mut self, chosen: usize, key: KeyCode) -> anyhow::Result<()> {
        let names: Vec<_> = Pattern::built_in_names().collect();
        match key {
            KeyCode::Enter => {
                self.open_centred(names[chosen], &Pattern::built_in(names[chosen]).unwrap_or_default())?
            }
            KeyCode::Esc | KeyCode::Char('p' | 'q') => {}
            KeyCode::Down | KeyCode::Tab => self.mode = Mode::Menu((chosen + 1) % names.len()),
            KeyCode::Up => self.mode = Mode::Menu((chosen + names.len() - 1) % names.len()),
            _ => self.mode = Mode::Menu(chosen),
        }
        Ok(())
    }

    /// An answer that is refused stays, to be mended.
    fn edit_answer(&mut self, mut prompt: Prompt, key: KeyCode) -> anyhow::Result<()> {
        let mut result = Ok(());
        match key {
            KeyCode::Esc => return result,
            KeyCode::Enter => match self.answer(prompt.question, prompt.answer.trim()) {
                Ok(()) => return result,
                refusal => result = refusal,
            },
            KeyCode::Backspace => prompt.rub_out(),
            KeyCode::Tab => prompt.suggest_next(),
            KeyCode::Char(letter) => prompt.type_text(&letter.to_string()),
            _ => {}
        }
        self.mode = Mode::Prompt(prompt);
        result
    }

    /// Text goes into the open prompt. Without one, digits start a number, and anything else is a pattern file.
    fn paste(&mut self, text: &str) -> anyhow::Result<()> {
        if matches!(self.mode, Mode::Board) && text.trim().bytes().all(|byte| byte.is_ascii_digit()) {
            self.ask(Question::Number, "");
        }
        match &mut self.mode {
            Mode::Prompt(prompt) => prompt.type_text(text),
            Mode::Board => self.open("pasted", &PatternFile::parse(text, None)?)?,
            _ => {}
        }
        Ok(())
    }

    fn use_mouse(&mut self, MouseEvent { kind, column, row, .. }: MouseEvent) -> anyhow::Result<()> {
        let cell = self.view.cell_at(column, row);
        match kind {
            MouseEventKind::Up(_) => self.stroke = None,
            _ if row >= self.view.size.height => {}
            MouseEventKind::ScrollUp | MouseEventKind::ScrollDown => {
                self.stroke = None;
                self.view.zoom_at(self.view.zoom + if kind == MouseEventKind::ScrollUp { -1 } else { 1 }, column, row);
            }
            MouseEventKind::Down(_) if self.view.zoom > DRAWING_ZOOM => {
                self.stroke = None;
                self.view.zoom_at(DRAWING_ZOOM, column, row);
                self.notice = Some("zoomed in to draw".to_owned());
            }
            MouseEventKind::Down(button) => {
                let alive = button == MouseButton::Left && self.timeline.now().cells_within(cell.into()).is_empty();
                self.draw_line(cell, cell, alive)?;
            }
            MouseEventKind::Drag(_) if self.view.zoom <= DRAWING_ZOOM => {
                if let Some((last, alive)) = self.stroke.filter(|(last, _)| self.view.window().bounds().contains(*last))
                {
                    self.draw_line(last, cell, alive)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// A quick mouse skips cells, so each move is joined to the last.
    fn draw_line(&mut self, from: Cell, to: Cell, alive: bool) -> anyhow::Result<()> {
        self.pause();
        self.stroke = Some((to, alive));
        let (right, down) = (to.x - from.x, to.y - from.y);
        let steps = right.abs().max(down.abs()).max(1);
        let cells = (0..=steps).map(|step| Cell::new(from.x + right * step / steps, from.y + down * step / steps));
        Ok(self.timeline.edit(cells, alive)?)
    }
}
