//! `digitlife play`: the terminal, and the loop that joins it to the player.

mod ages;
mod keys;
mod player;
mod preferences;
mod prompt;
mod save;
mod screen;
#[cfg(test)]
mod tests;
mod timeline;
mod view;
mod watch;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use digitlife::glyph::Number;
use digitlife::pattern::{Pattern, PatternFile};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::execute;

use self::player::Player;
use self::preferences::Store;
use super::failure::bad_input;
use super::options::{self, FontOptions, RuleOptions};
use super::output::interrupt;
use super::pattern_source::{self, PatternSource};

/// The time from one picture to the next, and the most that is spent on running the pattern between looks at the keys.
const FRAME: Duration = Duration::from_millis(33);

/// Watch, draw and edit patterns in the terminal
///
/// Space runs and pauses, digits type a number, ? lists the keys and Q quits. The rule, the board and the speed are
/// remembered for the next time.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  digitlife play 154299 # interactive
  digitlife play --pattern acorn # interactive
  digitlife play --rule HighLife:T60,40 # interactive")]
pub struct Arguments {
    /// The number to start from [default: an empty board]
    number: Option<Number>,

    #[arg(long, value_name = "FILE|NAME", conflicts_with = "number", help = pattern_source::HELP)]
    pattern: Option<PatternSource>,

    #[command(flatten)]
    font: FontOptions,

    #[command(flatten)]
    rule: RuleOptions,
}

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let store = Store::open(preferences::usual_path());
    let mut player = start(&arguments, &store)?;
    if !io::stdout().is_terminal() {
        return Err(bad_input("play needs a terminal; `digitlife show` writes to files and pipes"));
    }
    let status = Session::begin().and_then(|mut session| session.play(&mut player));
    if let Err(error) = store.save(&player.preferences) {
        eprintln!("warning: the settings were not remembered: {error:#}");
    }
    Ok(status?)
}

/// The player as the command line and the remembered settings ask for it.
fn start(arguments: &Arguments, store: &Store) -> anyhow::Result<Player> {
    let (font, asked) = (arguments.font.font()?, arguments.rule.rule);
    let mut preferences = store.preferences;
    preferences.rule = asked.unwrap_or(preferences.rule);
    let mut notice = store.problem.clone();
    let (title, file) = if let Some(source) = &arguments.pattern {
        (source.to_string(), source.load(asked)?)
    } else {
        let pattern = arguments.number.as_ref().map_or_else(Pattern::default, |number| font.draw(number));
        let file = match PatternFile::centred(&pattern, Some(preferences.rule)) {
            Err(error) if asked.is_none() => {
                notice = Some(format!("{error}, so it is in Life on the plane"));
                PatternFile::centred(&pattern, None)
            }
            file => file,
        };
        (arguments.number.as_ref().map_or("", Number::as_str).to_owned(), file.map_err(bad_input)?)
    };
    let mut player = Player::new(title, &file, font, options::backend()?, preferences).map_err(bad_input)?;
    player.notice = notice;
    Ok(player)
}

/// The terminal while it is ours. Dropping this restores it, also after an error or a panic.
struct Session(DefaultTerminal);

impl Session {
    fn begin() -> io::Result<Self> {
        // An interrupt from outside must come through the loop, not end the process under it.
        interrupt::catch();
        let session = Self(ratatui::try_init().inspect_err(|_| drop(ratatui::try_restore()))?);
        execute!(io::stdout(), EnableMouseCapture)?;
        // Where a paste cannot be told apart, it arrives as keys.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(session)
    }

    fn play(&mut self, player: &mut Player) -> io::Result<ExitCode> {
        let (mut last_tick, mut has_changed) = (Instant::now(), true);
        while !player.has_quit {
            if interrupt::catch().load(Ordering::Relaxed) {
                return Ok(interrupt::STATUS.into());
            }
            let now = Instant::now();
            has_changed |= player.tick(now - std::mem::replace(&mut last_tick, now), now + FRAME);
            if std::mem::take(&mut has_changed) {
                self.0.draw(|frame| screen::draw(frame, player))?;
            }
            let mut wait = FRAME.saturating_sub(now.elapsed());
            while !player.has_quit && event::poll(std::mem::take(&mut wait))? {
                has_changed |= player.handle(event::read()?);
                // A step is taken before the next key is read, however fast they were typed.
                if !player.is_running && player.timeline.destination().is_none() {
                    has_changed |= player.tick(Duration::ZERO, Instant::now() + FRAME);
                }
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // If these fail, the terminal is gone.
        let _ = execute!(io::stdout(), DisableMouseCapture, DisableBracketedPaste);
        let _ = ratatui::try_restore();
    }
}
