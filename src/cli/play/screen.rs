//! Drawing the player: the cells, a line of status, and a line for prompts and messages.

use digitlife::pattern::{Bounds, Pattern};
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, List, ListState, Paragraph, Wrap};

use super::keys::HELP;
use super::player::{Mode, Player};
use super::prompt::{Prompt, describe_board};

/// For ages 0, 1, 2-3, 4-7, 8-15, 16-31 and more: orange to blue, legible on dark and light terminals.
const AGE_COLOURS: [u8; 7] = [202, 214, 142, 71, 37, 32, 62];

const LIVE: Color = Color::Reset;
const OFF_BOARD: Color = Color::DarkGray;

const HINT: &str = "Space run  N step  0-9 number  P patterns  R random  C clear  ? help  Q quit";

pub fn draw(frame: &mut Frame, player: &mut Player) {
    let rows = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
    let [picture, status, last_line] = Layout::vertical(rows).areas(frame.area());
    player.resize(picture.as_size());
    draw_cells(frame.buffer_mut(), picture, player);
    frame.render_widget(Paragraph::new(status_line(player)).reversed(), status);
    let bottom = match &player.mode {
        Mode::Board => HINT.dim().into(),
        Mode::Help => {
            draw_list(frame, picture, " Keys ", &HELP.map(|(keys, action)| format!(" {keys:14}{action}")), None);
            "Any key closes the help".dim().into()
        }
        Mode::Menu(chosen) => {
            let names: Vec<_> = Pattern::built_in_names().map(str::to_owned).collect();
            draw_list(frame, picture, " Patterns ", &names, Some(*chosen));
            "Arrows choose  Enter opens  Esc closes".dim().into()
        }
        Mode::Prompt(prompt) => prompt_line(prompt, last_line.width.into()),
        Mode::Overwrite(path, _) => format!("Overwrite? Y does, any other key does not: {path:?} exists").bold().into(),
    };
    frame.render_widget::<Line>(bottom, last_line);
    if let Some(notice) = &player.notice {
        draw_notice(frame, picture, notice);
    }
}

/// The most wanted facts come first, as a narrow terminal cuts the line short.
fn status_line(player: &Player) -> String {
    let (now, rule, zoom) = (player.timeline.now(), player.rule(), player.view.zoom);
    let state = match (player.timeline.destination(), player.timeline.ending()) {
        (Some(generation), _) => format!("going to {generation}"),
        _ if now.population() == 0 && now.generation() == 0 => "empty".to_owned(),
        (_, Some(ending)) => ending.to_string(),
        _ => if player.is_running { "running" } else { "paused" }.to_owned(),
    };
    let written = rule.to_string();
    let name = rule.name().or(written.split(':').next()).unwrap_or_default();
    let scale = if zoom < 0 { format!("{}:1", 1 << -zoom) } else { format!("1:{}", 1_u64 << zoom) };
    let (generation, population, board) = (now.generation(), now.population(), describe_board(rule.topology()));
    let (speed, title) = (player.preferences.speed, &player.title);
    format!(
        " generation {generation}  population {population}  {state}  {name}, {board}  {speed}/s  {scale}  {title:.200}"
    )
}

/// A long answer shows its end.
fn prompt_line(prompt: &Prompt, width: usize) -> Line<'_> {
    let label = prompt.question.label();
    let room = width.saturating_sub(label.len() + 3).max(1);
    let start = prompt.answer.char_indices().nth_back(room - 1).map_or(0, |(index, _)| index);
    let style = if prompt.is_offer { Style::new().underlined() } else { Style::new() };
    Line::from_iter([label.bold(), ": ".into(), Span::styled(&prompt.answer[start..], style), " ".reversed()])
}

/// Over the foot of the picture, on as many lines as it takes.
fn draw_notice(frame: &mut Frame, picture: Rect, notice: &str) {
    // A word that does not fit moves down whole, so the lines after the first are not counted as full.
    let (length, width) = (notice.chars().count(), usize::from(picture.width));
    let lines = 1 + length.saturating_sub(width).div_ceil((width * 2 / 3).max(1));
    let lines = lines + usize::from(lines > 1);
    let [_, area] = Layout::vertical([Constraint::Fill(1), Constraint::Length(lines.min(8) as u16)]).areas(picture);
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(notice).bold().wrap(Wrap { trim: true }), area);
}

fn draw_list(frame: &mut Frame, picture: Rect, title: &str, lines: &[String], chosen: Option<usize>) {
    let width = lines.iter().map(String::len).max().unwrap_or(0) + 5;
    let area = picture.centered(Constraint::Length(width as u16), Constraint::Length(lines.len() as u16 + 2));
    let list = List::new(lines.iter().map(String::as_str)).block(Block::bordered().title(title));
    let list = list.highlight_symbol("> ").highlight_style(Style::new().reversed());
    frame.render_widget(Clear, area);
    frame.render_stateful_widget(list, area, &mut ListState::default().with_selected(chosen));
}

/// The colour of each block in view, row by row; none for a dead one.
fn colours(player: &Player) -> Vec<Option<Color>> {
    let window = player.view.window();
    let densities = player.timeline.now().densities(window);
    let mut colours: Vec<_> = densities.iter().map(|&density| (density > 0.0).then_some(LIVE)).collect();
    if let Some(Bounds { left, top, right, bottom }) = player.rule().topology().bounds() {
        let (columns, rows) = (left >> window.zoom..=right >> window.zoom, top >> window.zoom..=bottom >> window.zoom);
        for (y, row) in (window.top..).zip(colours.chunks_mut(window.columns)) {
            for (_, colour) in (window.left..).zip(row).filter(|(x, _)| !columns.contains(x) || !rows.contains(&y)) {
                *colour = Some(OFF_BOARD);
            }
        }
    }
    let (shown, ages) = (window.bounds(), player.timeline.ages().map_or(&[][..], |ages| ages.cells()));
    for (cell, age) in ages.iter().filter(|(cell, _)| shown.contains(*cell)) {
        let (column, row) = ((cell.x >> window.zoom) - window.left, (cell.y >> window.zoom) - window.top);
        let colour = AGE_COLOURS[age.checked_ilog2().map_or(0, |log| log as usize + 1)];
        colours[row as usize * window.columns + column as usize] = Some(Color::Indexed(colour));
    }
    colours
}

fn draw_cells(buffer: &mut Buffer, picture: Rect, player: &Player) {
    let (colours, columns, magnification) =
        (colours(player), player.view.window().columns, player.view.magnification());
    for place in picture.positions() {
        let (x, y) = (usize::from(place.x - picture.x), 2 * usize::from(place.y - picture.y));
        let pixel = |y: usize| colours[y / magnification * columns + x / magnification];
        let (symbol, foreground, background) = match (pixel(y), pixel(y + 1)) {
            (None, None) => continue,
            (Some(OFF_BOARD), Some(OFF_BOARD)) => ('░', OFF_BOARD, None),
            (Some(upper), Some(lower)) if upper == lower => ('█', upper, None),
            // The terminal's own text colour cannot be a background.
            (upper @ None, Some(lower)) | (upper, Some(lower @ LIVE)) => ('▄', lower, upper),
            (Some(upper), lower) => ('▀', upper, lower),
        };
        buffer[place].set_char(symbol).set_fg(foreground).set_bg(background.unwrap_or(Color::Reset));
    }
}
