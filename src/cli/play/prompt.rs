//! The questions that the player asks on its last line, and how the answers are read.

use anyhow::Context;
use digitlife::pattern::Topology;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Number,
    Density,
    Rule,
    Board,
    FileName,
}

impl Question {
    pub fn label(self) -> &'static str {
        match self {
            Self::Number => "Number",
            Self::Density => "Random fill, % alive",
            Self::Rule => "Rule (B36/S23, a name, or Tab)",
            Self::Board => "Board (plane, 60x40 wrapped, 60x40 dead, or Tab)",
            Self::FileName => "Save as",
        }
    }

    fn suggestions(self) -> &'static [&'static str] {
        match self {
            Self::Rule => &["HighLife", "Seeds", "Maze", "Day & Night", "Life"],
            Self::Board => &["60x40 wrapped", "60x40 dead", "plane"],
            _ => &[],
        }
    }
}

pub struct Prompt {
    pub question: Question,
    pub answer: String,
    /// Whether the answer is only on offer, so that typing replaces it.
    pub is_offer: bool,
}

impl Prompt {
    pub fn new(question: Question, offer: impl ToString) -> Self {
        Self { question, answer: offer.to_string(), is_offer: true }
    }

    pub fn type_text(&mut self, text: &str) {
        if std::mem::take(&mut self.is_offer) {
            self.answer.clear();
        }
        self.answer.extend(text.chars().map(|letter| if letter.is_control() { ' ' } else { letter }));
    }

    pub fn rub_out(&mut self) {
        self.is_offer = false;
        self.answer.pop();
    }

    pub fn suggest_next(&mut self) {
        let suggestions = self.question.suggestions();
        let next = suggestions.iter().skip_while(|suggestion| **suggestion != self.answer).nth(1);
        if let Some(next) = next.or(suggestions.first()) {
            *self = Self::new(self.question, next);
        }
    }
}

pub fn parse_density(answer: &str) -> anyhow::Result<f64> {
    let percentage = answer.trim_end_matches('%').trim().parse().ok().filter(|value| (0.0..=100.0).contains(value));
    percentage.with_context(|| format!("{answer:?} is not a percentage from 0 to 100"))
}

/// Reads what [`describe_board`] writes. A size alone is wrapped.
pub fn parse_board(answer: &str) -> anyhow::Result<Topology> {
    let lower = answer.to_lowercase();
    let words: Vec<_> = lower.split([' ', ',', 'x', '×']).filter(|word| !word.is_empty()).collect();
    let topology = || match words[..] {
        ["plane" | "infinite"] => Some(Topology::Plane),
        [width, height, ref edges @ ..] => {
            let (width, height) = (width.parse().ok()?, height.parse().ok()?);
            match edges {
                [] | ["wrapped" | "torus"] => Some(Topology::Torus { width, height }),
                ["dead" | "walled"] => Some(Topology::Walled { width, height }),
                _ => None,
            }
        }
        _ => None,
    };
    topology().with_context(|| format!("{answer:?} is not plane, or a size such as 60x40 and then wrapped or dead"))
}

pub fn describe_board(topology: Topology) -> String {
    match topology {
        Topology::Plane => "plane".to_owned(),
        Topology::Torus { width, height } => format!("{width}x{height} wrapped"),
        Topology::Walled { width, height } => format!("{width}x{height} dead"),
    }
}
