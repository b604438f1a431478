//! Fives and threes in the terminal.

use std::time::Duration;

use itertools::Itertools;
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Paragraph};
use unicode_width::UnicodeWidthStr;

use super::{Screen, following};
use crate::base::counting::counted;
use crate::base::escape::one_line;
use crate::engine::Seat;
use crate::games::fives_and_threes::End;
use crate::ui::models::fives::story::{Event, Kind};
use crate::ui::models::fives::{Choice, Command, Fives, Held, Phase, Properties};

const PAUSE: Duration = Duration::from_millis(700);
const TILE_WIDTH: u16 = 5;
const TILE_HEIGHT: u16 = 3;

#[derive(Default)]
pub struct FivesScreen {
    cursor: usize,
    /// The round, the tiles on the table and the phase when it was last drawn.
    drawn: Option<(usize, usize, Phase)>,
}

impl Screen for FivesScreen {
    type Model = Fives;
    const KEYS: &[(&str, &str)] = &[
        ("←→", "pick"),
        ("enter", "play"),
        ("l/r", "play left/right"),
        ("h", "hint"),
        ("u", "undo"),
        ("n", "new game"),
        ("o", "opponent"),
        ("f", "who leads"),
    ];

    fn pause(shown: &Properties) -> Duration {
        if shown.phase == Phase::ComputerTurn { PAUSE } else { Duration::ZERO }
    }

    fn draw(&mut self, shown: &Properties, frame: &mut Frame, area: Rect) {
        self.settle_cursor(shown);
        let tiles_a_row = (area.width - 2) / TILE_WIDTH;
        let table_rows = (shown.scene.line.len() as u16).div_ceil(tiles_a_row).max(2);
        let heights = [1, 2 + table_rows * TILE_HEIGHT, 1, TILE_HEIGHT + 1].map(Constraint::Length);
        let rows = heights.into_iter().chain([Constraint::Fill(1), Constraint::Length(1)]);
        let [theirs, table, yours, hand, story, message] = Layout::vertical(rows).areas(area);

        let held = counted(shown.opponent_tiles as u64, "tile");
        let mut their_score = score(shown, shown.you.other(), &shown.opponent);
        their_score.push_span(format!("  {held}").dim());
        frame.render_widget(their_score, theirs);
        draw_table(shown, frame, table);
        frame.render_widget(score(shown, shown.you, "You"), yours);
        self.draw_hand(shown, frame, hand);
        draw_story(shown, frame, story);
        let fits_both = shown.hand.get(self.cursor).is_some_and(|held| held.choices.len() > 1);
        let prompt = match shown.phase {
            Phase::YourTurn if fits_both => " Press l or r for the end.",
            Phase::RoundOver => " Press enter to deal the next.",
            Phase::Won | Phase::Lost | Phase::Forfeited => " Press n to play again.",
            Phase::YourTurn | Phase::ComputerTurn => "",
        };
        let words = vec![one_line(&shown.message).bold(), prompt.into()];
        frame.render_widget(Line::from(words), message);
    }

    fn press(&mut self, shown: &Properties, key: KeyCode) -> Option<Command> {
        let choose = |end| Some(Command::Choose { tile: shown.hand.get(self.cursor)?.tile, end });
        let new_game = |opponent, first| Some(Command::NewGame { opponent, first, rules: None });
        let count = shown.hand.len().max(1);
        match key {
            KeyCode::Enter | KeyCode::Char(' ') if shown.phase == Phase::RoundOver => {
                Some(Command::NextRound)
            }
            KeyCode::Enter | KeyCode::Char(' ') => choose(None),
            KeyCode::Char('l') => choose(Some(End::Left)),
            KeyCode::Char('r') => choose(Some(End::Right)),
            KeyCode::Char('h') => Some(Command::Hint),
            KeyCode::Char('u') => Some(Command::Undo),
            KeyCode::Char('n') => new_game(None, None),
            KeyCode::Char('o') => new_game(following(&shown.opponents, &shown.opponent), None),
            KeyCode::Char('f') => new_game(None, Some(shown.first.other())),
            KeyCode::Left | KeyCode::Right => {
                let step = if key == KeyCode::Left { count - 1 } else { 1 };
                self.cursor = (self.cursor + step) % count;
                None
            }
            _ => None,
        }
    }
}

impl FivesScreen {
    /// Each turn starts with the cursor on a tile that fits.
    fn settle_cursor(&mut self, shown: &Properties) {
        let now = Some((shown.scene.round, shown.scene.line.len(), shown.phase));
        if std::mem::replace(&mut self.drawn, now) != now {
            self.cursor = shown.hand.iter().position(|held| !held.choices.is_empty()).unwrap_or(0);
        }
    }

    fn draw_hand(&self, shown: &Properties, frame: &mut Frame, area: Rect) {
        let width = (area.width / shown.hand.len().max(1) as u16).clamp(TILE_WIDTH, 8);
        // A hand too long for the window scrolls with the cursor.
        let room = usize::from(area.width / width);
        let before = (self.cursor + 1).saturating_sub(room);
        let after = shown.hand.len().saturating_sub(before + room);
        let visible = shown.hand.iter().enumerate().skip(before);
        for ((index, Held { tile: [a, b], choices }), column) in visible.take(room).zip(0..) {
            let is_picked = index == self.cursor && shown.phase == Phase::YourTurn;
            let style = if choices.is_empty() { Style::new().dim() } else { Style::new().yellow() };
            let mut picture = tile(a, b, is_picked).style(style);
            let worths = choices.iter().map(worth).dedup().join("/");
            let more_before = if column == 0 && before > 0 { "‹" } else { "" };
            let more_after = if usize::from(column) + 1 == room && after > 0 { "›" } else { "" };
            picture.push_line(format!("{more_before}{worths}{more_after}"));
            let cell = Rect { x: area.x + column * width, width, ..area };
            frame.render_widget(picture.centered(), cell);
        }
    }
}

fn tile(a: impl ToString, b: impl ToString, is_heavy: bool) -> Text<'static> {
    let (a, b) = (a.to_string(), b.to_string());
    match is_heavy {
        true => Text::from(format!("┏━┳━┓\n┃{a}┃{b}┃\n┗━┻━┛")).bold(),
        false => Text::from(format!("╭─┬─╮\n│{a}│{b}│\n╰─┴─╯")),
    }
}

fn worth(choice: &Choice) -> String {
    match choice.points {
        _ if choice.is_bust => "bust".into(),
        0 => "0".into(),
        points => format!("+{points}"),
    }
}

fn colour(shown: &Properties, seat: Seat) -> Color {
    if seat == shown.you { Color::Yellow } else { Color::Cyan }
}

fn score(shown: &Properties, seat: Seat, name: &str) -> Line<'static> {
    const TRACK: usize = 20;
    let (points, target) = (shown.scene.scores[seat.index()], shown.scene.target);
    let covered = TRACK * usize::from(points) / usize::from(target);
    Line::from(vec![
        format!("{points:>3}").bold(),
        format!(" of {target}  ").dim(),
        "━".repeat(covered).fg(colour(shown, seat)),
        "─".repeat(TRACK - covered).dim(),
        "  ".into(),
        one_line(name).bold().fg(colour(shown, seat)),
    ])
}

fn draw_table(shown: &Properties, frame: &mut Frame, area: Rect) {
    let scene = &shown.scene;
    let mut border = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(Color::Green)
        .title(Line::from(format!(" Fives and threes, round {} ", scene.round)).centered());
    for (end, pip) in End::BOTH.into_iter().zip(scene.ends.into_iter().flatten()) {
        let mut choices = shown.hand.iter().flat_map(|held| &held.choices);
        let is_open = choices.any(|choice| choice.end == Some(end));
        let label = Line::from(format!(" {end} end: {pip} "));
        let label = if is_open { label.yellow().reversed() } else { label };
        border = border.title_bottom(if end == End::Left { label } else { label.right_aligned() });
    }
    let inside = border.inner(area);
    frame.render_widget(border, area);

    let rows = scene.line.chunks((inside.width / TILE_WIDTH).into());
    let width = rows.clone().next().unwrap_or_default().len() as u16 * TILE_WIDTH;
    let height = rows.len() as u16 * TILE_HEIGHT;
    let spread = inside.centered(Constraint::Length(width), Constraint::Length(height));
    for (row, y) in rows.zip((spread.y..).step_by(TILE_HEIGHT.into())) {
        for (laid, x) in row.iter().zip((spread.x..).step_by(TILE_WIDTH.into())) {
            let is_latest = laid.number == scene.line.len();
            let picture = tile(laid.tile.0, laid.tile.1, is_latest);
            let picture = if is_latest { picture.fg(colour(shown, laid.player)) } else { picture };
            let tile_area = Rect::new(x, y, TILE_WIDTH, TILE_HEIGHT).intersection(inside);
            frame.render_widget(picture, tile_area);
        }
    }
}

/// As much of the end of the round's story as fits, and then any hint.
fn draw_story(shown: &Properties, frame: &mut Frame, area: Rect) {
    let told = shown.events.iter().map(|Event { kind, seat, text, reason, .. }| {
        let tactic = reason.as_ref().map_or("", |reason| &reason.tactic);
        let text = one_line(format!("{text} {tactic}").trim_end());
        match (kind, seat) {
            (Kind::Bust | Kind::Fault, _) => text.red(),
            (Kind::Drop, Some(seat)) => text.fg(colour(shown, *seat)),
            _ => text.into(),
        }
    });
    let latest = shown.events.last().and_then(|event| event.reason.as_ref());
    let explanation = latest.map(|reason| one_line(&format!("  {}", reason.explanation)).dim());
    let passages = told.chain(explanation).chain(hint(shown));
    let lines: Vec<_> = passages.flat_map(|passage| wrap(&passage, area.width.into())).collect();
    let hidden = lines.len().saturating_sub(area.height.into());
    frame.render_widget(Paragraph::new(lines).scroll((hidden as u16, 0)), area);
}

fn hint(shown: &Properties) -> Option<Span<'static>> {
    let mut rated = Vec::new();
    for Held { tile: [a, b], choices } in &shown.hand {
        for Choice { end, chance_between_equals, .. } in choices {
            let end = end.map(|end| format!("\u{a0}{end}")).unwrap_or_default();
            rated.push(((*chance_between_equals)?, format!("{a}-{b}{end}")));
        }
    }
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    let words =
        rated.iter().map(|(chance, play)| format!("{play}\u{a0}{:.1}%", 100.0 * chance)).join(", ");
    (!rated.is_empty()).then(|| format!("Your chance of winning, between equals: {words}").green())
}

/// Breaks a passage at spaces. A paragraph that wraps itself can't say how many lines it took.
fn wrap(passage: &Span<'_>, width: usize) -> Vec<Line<'static>> {
    let mut lines: Vec<String> = Vec::new();
    for word in passage.content.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < width => *line += &format!(" {word}"),
            Some(_) => lines.push(format!("  {word}")),
            None => lines.push(word.into()),
        }
    }
    lines.into_iter().map(|line| Line::styled(line, passage.style)).collect()
}
