//! The player on ratatui's test back end.

use std::fs;
use std::time::{Duration, Instant};

use clap::Parser;
use digitlife::pattern::{Pattern, PatternFile};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::style::Color;

use super::player::Player;
use super::preferences::Store;
use super::{Arguments, screen, start};

#[derive(Parser)]
struct CommandLine {
    #[command(flatten)]
    arguments: Arguments,
}

struct Rig {
    player: Player,
    terminal: Terminal<TestBackend>,
}

impl Rig {
    fn new(arguments: &str) -> Self {
        Self::remembering(arguments, &Store::open(None))
    }

    fn remembering(arguments: &str, store: &Store) -> Self {
        let arguments = CommandLine::parse_from(["play"].into_iter().chain(arguments.split_whitespace())).arguments;
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        let mut rig = Self { player: start(&arguments, store).unwrap(), terminal };
        rig.frames(1);
        rig
    }

    /// Lets tenths of a second pass, with all the time that the work needs.
    fn frames(&mut self, count: u32) -> &mut Self {
        for _ in 0..count {
            self.player.tick(Duration::from_millis(100), Instant::now() + Duration::from_secs(60));
        }
        self.terminal.draw(|frame| screen::draw(frame, &mut self.player)).unwrap();
        self
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.player.handle(event);
        self.frames(u32::from(!self.player.is_running))
    }

    fn press(&mut self, key: KeyCode) -> &mut Self {
        self.send(Event::Key(key.into()))
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.press(match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '\x1b' => KeyCode::Esc,
                _ => KeyCode::Char(key),
            });
        }
        self
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    fn lines(&self) -> Vec<String> {
        let rows = self.terminal.backend().buffer().content.chunks(80);
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
    }

    /// The lines of the picture that are not blank, without their common margin.
    fn picture(&self) -> Vec<String> {
        let lines: Vec<_> = self.lines().into_iter().take(22).filter(|line| !line.trim().is_empty()).collect();
        let margin = lines.iter().map(|line| line.len() - line.trim_start().len()).min().unwrap_or(0);
        lines.iter().map(|line| line[margin..].trim_end().to_owned()).collect()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        let screen = self.lines().join("\n");
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
        self
    }

    fn cells(&self) -> Pattern {
        self.player.timeline.now().to_pattern().unwrap()
    }
}

const DOWN: MouseEventKind = MouseEventKind::Down(MouseButton::Left);

#[test]
fn a_number_is_drawn_and_zoomed() {
    let mut rig = Rig::new("10");
    rig.shows("generation 0  population 17  paused  Life, plane  20/s  1:1  10");
    assert_eq!(rig.picture(), ["█ █▀█", "█ █ █", "▀ ▀▀▀"]);
    assert_eq!(rig.keys("i").picture(), ["██  ██████", "██  ██  ██", "██  ██  ██", "██  ██  ██", "██  ██████"]);
    assert_eq!(rig.keys("ooooo").shows("1:16").picture(), ["▀"]);
    for _ in 0..5 {
        rig.press(KeyCode::Right);
    }
    assert!(rig.picture().is_empty());
    assert_eq!(rig.keys("f").picture().len(), 5);
}

#[test]
fn space_runs_at_the_chosen_speed_and_pauses() {
    let mut rig = Rig::new("--pattern acorn");
    rig.keys(" ").frames(10).shows("generation 20 ").shows("running");
    rig.keys("-").frames(10).shows("generation 30 ").shows("10/s");
    rig.keys(" ").frames(10).shows("generation 30 ").shows("paused");
    rig.keys("N").shows("generation 31 ");
}

#[test]
fn stepping_back_and_restarting_retrace_the_run() {
    let mut rig = Rig::new("--pattern r-pentomino");
    let first = rig.cells();
    rig.keys("b").shows("no stepping back").keys("++++ ").frames(8).keys(" ").shows("generation 200 ");
    let earlier = rig.cells();
    assert_eq!(rig.keys("nnnbbb").shows("generation 200 ").cells(), earlier);
    let edited = rig.keys("i").mouse(DOWN, 0, 0).cells();
    assert_eq!(rig.keys("nnbbb").shows("generation 200 ").shows("the last edit").cells(), edited);
    assert_eq!(rig.keys("t").shows("generation 0 ").cells(), first);
}

#[test]
fn it_says_how_the_pattern_ends() {
    for (arguments, ending) in [
        ("--pattern diehard", "generation 130  population 0  died at 130"),
        ("--pattern 2o$o!", "generation 2  population 4  still"),
        ("--pattern pentadecathlon", "cycle of period 15"),
        ("--pattern glider --rule B3/S23:T8,6", "cycle of period 96"),
        ("--rule B0/S:T4,4", "cycle of period 2"),
        ("--pattern glider", "population 5  running"),
    ] {
        Rig::new(arguments).keys("+++++ ").frames(10).shows(ending);
    }
}

#[test]
fn a_number_can_be_typed_while_it_runs() {
    let mut rig = Rig::new("--pattern pulsar");
    rig.keys(" 1").frames(2).keys("88").press(KeyCode::Backspace).shows("Number: 18 ").shows("generation 4 ");
    rig.keys("\n").shows("generation 0  population 18  running");
    rig.keys("1x\n").shows("Number: 1x").shows("'1x'").keys("\x1b").shows("population 18");
    rig.send(Event::Paste("x = 3, y = 1, rule = B2/S\r3o!".into())).shows("population 3  running  Seeds");
}

#[test]
fn the_mouse_draws_and_erases() {
    let mut rig = Rig::new("");
    rig.shows("empty").mouse(DOWN, 10, 5).mouse(MouseEventKind::Drag(MouseButton::Left), 19, 5);
    assert_eq!(rig.lines()[5].trim_end(), "          ██████████");
    rig.mouse(DOWN, 12, 5).mouse(MouseEventKind::Down(MouseButton::Right), 17, 5).mouse(DOWN, 10, 22);
    assert_eq!(rig.shows("population 3").picture(), ["██  ██  ██"]);
    rig.keys("o").mouse(DOWN, 40, 11).shows("zoomed in to draw").shows("population 3");
    rig.keys("nt").shows("population 3").keys("c").shows("population 0  empty");
}

#[test]
fn a_random_fill_has_the_chosen_density() {
    fastrand::seed(1);
    let mut rig = Rig::new("--rule Life:T100,100");
    assert!((900..1100).contains(&rig.keys("r10\n").cells().population()));
    rig.keys("r").shows("% alive: 10").keys("100%\n").shows("population 10000");
    rig.keys("r101\n").shows("not a percentage");
    Rig::new("").keys("r100\n").shows("population 880 ");
}

#[test]
fn the_menu_and_the_help_are_on_the_screen() {
    let mut rig = Rig::new("");
    rig.keys("?").shows("step forward, step back").shows("this help, quit").keys(" ");
    rig.keys("p").shows("> block").shows("Gosper glider gun").press(KeyCode::Up).shows("> diehard");
    rig.keys("\n").shows("population 7");
    assert!(rig.keys("p").send(Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL))).player.has_quit);
}

#[test]
fn the_rule_and_the_board_can_be_changed() {
    let mut rig = Rig::new("--pattern pulsar");
    rig.keys("u\t\n").shows("HighLife, plane").keys("uB0/S\n").shows("B0 would fill the infinite plane").keys("\x1b");
    rig.keys("g12x20\n").shows("needs a board of 13x13, and this one is 12x20").keys("\x1b");
    rig.keys("g13x14 dead\n").shows("HighLife, 13x14 dead").shows("░    ██████      ██████    ░");
    rig.keys("uB0/S\nn").shows("B0/S, 13x14 dead").keys("gplane\n").shows("B0 would fill");
}

#[test]
fn colour_follows_age() {
    let mut rig = Rig::new("--pattern blinker");
    rig.keys("i ").frames(20).keys(" a");
    let colours = |rig: &Rig| -> Vec<Color> {
        let cells = rig.terminal.backend().buffer().content.iter();
        cells.filter(|cell| cell.symbol() == "█").map(|cell| cell.fg).step_by(2).collect()
    };
    assert_eq!(colours(&rig), [202, 62, 202].map(Color::Indexed));
    assert_eq!(colours(rig.keys("tnn")), [202, 142, 202].map(Color::Indexed));
    assert_eq!(colours(rig.keys("a")), [Color::Reset; 3]);
}

#[test]
fn saving_asks_before_it_overwrites() {
    let folder = tempfile::tempdir().unwrap();
    let (path, save) = (folder.path().join("mine.rle"), format!("s{}/mine\n", folder.path().display()));
    let saved =
        || PatternFile::parse(&fs::read_to_string(&path).unwrap(), None).unwrap().content.into_pattern().unwrap();
    let mut rig = Rig::new("--pattern glider");
    let first = rig.keys(&save).shows("saved").cells();
    rig.keys("n").keys(&save).shows("Overwrite?").keys("\n").shows("not saved");
    assert_eq!(saved(), first);
    let second = rig.keys(&save).keys("y").cells();
    assert_eq!(saved(), second);
    rig.keys(&format!("s{}/no/such\n", folder.path().display())).shows("cannot write");
}

#[test]
fn size_speed_and_rule_are_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/play.json");
    let open = || Store::open(Some(path.clone()));
    open().save(&Rig::new("").keys("+uMaze\ng10x8\n").player.preferences).unwrap();
    Rig::remembering("8", &open()).shows("Maze, 10x8 wrapped  30/s");
    Rig::remembering("8888", &open()).shows("needs a board of 15x5").shows("Life, plane");
    Rig::remembering("--pattern acorn", &open()).shows("Life, plane  30/s");

    fs::write(&path, "{\"version\": 2}").unwrap();
    open().save(&Rig::remembering("", &open()).shows("settings are off").keys("+").player.preferences).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "{\"version\": 2}");
}

#[test]
fn an_explosive_rule_yields_at_the_deadline() {
    let mut rig = Rig::new("--pattern acorn --rule Seeds");
    rig.keys("+++++++++ ").player.tick(Duration::from_secs(1), Instant::now());
    assert!(rig.player.timeline.is_busy());
    rig.keys(" ").shows("generation 0 ").shows("paused");
}

#[test]
fn an_explosive_rule_pauses_at_a_million_cells() {
    let mut rig = Rig::new("--pattern block --rule B1234/S012345678");
    rig.keys("+++++++ ").frames(2).shows("paused above 1000000 cells");
    rig.keys("--------- ").frames(3).shows("running");
}

#[test]
fn any_keys_on_any_screen_are_safe() {
    let mut random = fastrand::Rng::with_seed(3);
    for (width, height) in [(0, 0), (1, 1), (3, 3), (21, 6)] {
        let mut rig = Rig::new("--pattern o999999999999999bo!");
        rig.terminal.backend_mut().resize(width, height);
        rig.keys(&"o".repeat(70));
        for _ in 0..300 {
            let (column, row) = (random.u16(..30), random.u16(..8));
            match random.u8(..8) {
                0 => rig.mouse(
                    [DOWN, MouseEventKind::Drag(MouseButton::Left), MouseEventKind::ScrollDown][random.usize(..3)],
                    column,
                    row,
                ),
                1 => rig.press([KeyCode::Left, KeyCode::Down][random.usize(..2)]),
                _ => rig.keys(
                    &random.choice(b"nnbbtaiooofcp?ug1 \t\n\n\x1b").map(|&key| char::from(key).to_string()).unwrap(),
                ),
            };
        }
        assert!(!rig.player.has_quit);
    }
}
