//! Generations one after another, as text, JSON or CSV.

use std::io::Write;
use std::time::Instant;

use digitlife::engine::{Universe, Window};
use digitlife::render::picture::{self, Framing, Lettering, Span, Survey};

use super::Arguments;
use super::values::Format;
use crate::cli::output::Sink;

/// The most characters across and down for text that does not go to a terminal.
const FILE_SIZE: (u32, u32) = (400, 200);

/// The lines of a terminal that are kept for the heading and the prompt.
const SPARE_LINES: u32 = 4;

/// A line of JSON. The box is that of the live cells, and null if there are none.
#[derive(serde::Serialize)]
struct Row {
    generation: u64,
    population: u128,
    left: Option<i64>,
    top: Option<i64>,
    width: Option<u64>,
    height: Option<u64>,
}

impl Row {
    fn of(universe: &Universe) -> Self {
        let bounds = universe.bounds();
        Self {
            generation: universe.generation(),
            population: universe.population(),
            left: bounds.map(|bounds| bounds.left),
            top: bounds.map(|bounds| bounds.top),
            width: bounds.map(|bounds| bounds.width()),
            height: bounds.map(|bounds| bounds.height()),
        }
    }

    fn heading(&self) -> String {
        let cells = if self.population == 1 { "cell" } else { "cells" };
        let size =
            self.width.zip(self.height).map(|(width, height)| format!(" in {width}x{height}")).unwrap_or_default();
        format!("generation {}: {} {cells}{size}", self.generation, with_commas(self.population))
    }

    fn csv(&self, with_header: bool) -> anyhow::Result<Vec<u8>> {
        let mut writer =
            csv::WriterBuilder::new().has_headers(with_header).buffer_capacity(256).from_writer(Vec::new());
        writer.serialize(self)?;
        Ok(writer.into_inner()?)
    }
}

fn with_commas(count: u128) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", with_commas(count / 1000), count % 1000),
    }
}

/// What a reader must know about a view that is scaled down, or leaves cells out.
pub fn remarks(window: Window, is_cropped: bool, framing: Framing) -> Vec<String> {
    let block = 1u64 << window.zoom;
    let scale = (block > 1).then(|| format!("scaled down: a dot stands for {block}x{block} cells"));
    let ships = (is_cropped && framing == Framing::Action)
        .then(|| "departing ships are left out; --frame all shows them".into());
    scale.into_iter().chain(ships).collect()
}

pub fn write(
    arguments: &Arguments,
    format: Format,
    mut universe: Universe,
    span: Span,
    sink: &mut Sink,
) -> anyhow::Result<()> {
    let view = if format == Format::Text { Some(view(arguments, &universe, span)?) } else { None };
    let mut deadline = arguments.deadline();
    for generation in span.generations(1) {
        universe.set_deadline(deadline);
        universe.advance_to(generation)?;
        let (row, is_first) = (Row::of(&universe), generation == span.first);
        let bytes = match &view {
            Some((window, lettering, remarks)) => {
                let before = if is_first {
                    remarks.iter().map(|remark| format!("({remark})\n")).collect()
                } else {
                    String::new()
                };
                let cells =
                    if row.population == 0 { String::new() } else { picture::text(&universe, *window, *lettering) };
                format!("{}{}\n{before}{cells}", if is_first { "" } else { "\n" }, row.heading()).into_bytes()
            }
            None if format == Format::Csv => row.csv(is_first)?,
            None => (serde_json::to_string(&row)? + "\n").into_bytes(),
        };
        // Waiting for a slow reader does not count against the time limit.
        let started = Instant::now();
        sink.write_all(&bytes)?;
        deadline = deadline.and_then(|deadline| deadline.checked_add(started.elapsed()));
    }
    Ok(())
}

/// The one view that all of the generations are written in.
fn view(arguments: &Arguments, universe: &Universe, span: Span) -> anyhow::Result<(Window, Lettering, Vec<String>)> {
    let survey = Survey::new(universe, &span.frames(1, Span::MAX_FRAMES)?, arguments.frame)?;
    let is_terminal = arguments.is_for_terminal();
    let terminal = is_terminal.then(ratatui::crossterm::terminal::size).and_then(Result::ok);
    let terminal =
        terminal.filter(|&(columns, lines)| columns > 0 && u32::from(lines) > SPARE_LINES).unwrap_or((80, 24));
    let usual = if is_terminal { (terminal.0.into(), u32::from(terminal.1) - SPARE_LINES) } else { FILE_SIZE };
    let (columns, lines) = arguments.size.unwrap_or(usual);
    let window = |lettering: Lettering| lettering.window(survey.extent(), columns as usize, lines as usize);
    let lettering = match is_terminal {
        false => Lettering::Plain,
        true if window(Lettering::HalfBlocks).zoom == 0 => Lettering::HalfBlocks,
        true => Lettering::Braille,
    };
    let window = window(lettering);
    Ok((window, lettering, remarks(window, survey.is_cropped_by(window), arguments.frame)))
}
