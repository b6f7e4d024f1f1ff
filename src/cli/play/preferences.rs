//! What the player remembers between runs.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use digitlife::pattern::{Rule, text};

use crate::cli::output::Sink;

const VERSION: u32 = 1;

/// The speeds on offer, in generations a second.
pub const SPEEDS: [u32; 14] = [1, 2, 5, 10, 20, 30, 60, 120, 250, 500, 1000, 3000, 10_000, 100_000];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preferences {
    /// With the size and the edges of the board.
    pub rule: Rule,
    /// Generations a second.
    pub speed: u32,
    /// The percentage of cells that a random fill brings to life.
    pub density: f64,
    pub colour_by_age: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { rule: Rule::LIFE, speed: 20, density: 30.0, colour_by_age: false }
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Stored {
    version: u32,
    rule: String,
    speed: u32,
    density: f64,
    colour_by_age: bool,
}

/// `digitlife/play.json` in the user's folder of settings.
pub fn usual_path() -> Option<PathBuf> {
    let folder = |name| env::var_os(name).map(PathBuf::from).filter(|folder| folder.is_absolute());
    let settings =
        folder("XDG_CONFIG_HOME").or_else(|| folder("APPDATA")).or_else(|| Some(env::home_dir()?.join(".config")));
    Some(settings?.join("digitlife").join("play.json"))
}

/// The file of preferences, as it was found.
pub struct Store {
    /// Absent if there is nowhere to write, or a file that cannot be read stands there: that is left as it is.
    path: Option<PathBuf>,
    pub preferences: Preferences,
    pub problem: Option<String>,
}

impl Store {
    pub fn open(path: Option<PathBuf>) -> Self {
        let Some(file) = &path else { return Self { path, preferences: Preferences::default(), problem: None } };
        match read(file) {
            Ok(preferences) => Self { path, preferences, problem: None },
            Err(error) => {
                let problem = Some(format!("settings are off until {file:?} is mended or deleted: {error}"));
                Self { path: None, preferences: Preferences::default(), problem }
            }
        }
    }

    /// Writes the preferences if they have changed.
    pub fn save(&self, preferences: &Preferences) -> anyhow::Result<()> {
        let Some(path) = self.path.as_ref().filter(|_| *preferences != self.preferences) else { return Ok(()) };
        let Preferences { rule, speed, density, colour_by_age } = *preferences;
        let stored = Stored { version: VERSION, rule: rule.to_string(), speed, density, colour_by_age };
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut sink = Sink::create(path)?;
        writeln!(sink, "{}", serde_json::to_string_pretty(&stored)?)?;
        sink.finish()
    }
}

fn read(path: &Path) -> anyhow::Result<Preferences> {
    let text = match fs::File::open(path).and_then(|file| text::read(file, 1)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Preferences::default()),
        text => text?,
    };
    let value: serde_json::Value = serde_json::from_str(&text)?;
    anyhow::ensure!(value["version"] == VERSION, "its version is {}, not {VERSION}", value["version"]);
    let Stored { rule, speed, density, colour_by_age, .. } = serde_json::from_value(value)?;
    let speed = speed.clamp(SPEEDS[0], SPEEDS[SPEEDS.len() - 1]);
    Ok(Preferences { rule: rule.parse()?, speed, density: density.clamp(0.0, 100.0), colour_by_age })
}
