//! Tic-tac-toe in the terminal.

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::{Screen, following, wrapped};
use crate::games::tic_tac_toe::Mark;
use crate::ui::models::tic_tac_toe::{Cell, Command, Properties, TicTacToe};

/// The rows of an X, an O, a hint and an empty square.
type Pictures = [&'static [&'static str]; 4];

const SMALL: Pictures = [&["X"], &["O"], &["?"], &[" "]];
const LARGE: Pictures = [
    &["▀▄ ▄▀", "  █  ", "▄▀ ▀▄"],
    &["▄▀▀▀▄", "█   █", "▀▄▄▄▀"],
    &["     ", "  ?  ", "     "],
    &["     "; 3],
];

#[derive(Default)]
pub struct TicTacToeScreen {
    row: usize,
    column: usize,
}

impl Screen for TicTacToeScreen {
    type Model = TicTacToe;
    const KEYS: &[(&str, &str)] = &[
        ("arrows", "move"),
        ("enter", "mark"),
        ("h", "hint"),
        ("u", "undo"),
        ("n", "new game"),
        ("1-8", "size"),
        ("m", "model"),
        ("f", "who starts"),
    ];

    fn draw(&mut self, shown: &Properties, frame: &mut Frame, area: Rect) {
        let size = shown.size;
        (self.row, self.column) = (self.row.min(size - 1), self.column.min(size - 1));
        let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(4)];
        let [title, middle, footer] = Layout::vertical(rows).areas(area);
        let setting = format!("  {size}×{size}, against the model {}", shown.model);
        frame.render_widget(Line::from(vec!["Tic-tac-toe".bold(), setting.dim()]), title);

        let fits_large = 4 * size < usize::from(middle.height) && 10 * size < middle.width.into();
        let board = self.board(shown, if fits_large { LARGE } else { SMALL });
        let board_area = middle.centered_vertically(Constraint::Length(board.len() as u16));
        frame.render_widget(Paragraph::new(board).centered(), board_area);

        let notes = [
            Some(shown.message.as_str().bold()),
            shown.advice.as_deref().map(Stylize::yellow),
            shown.diagnostics.as_deref().map(Stylize::dim),
        ];
        frame.render_widget(wrapped(notes.into_iter().flatten().map(Line::from).collect()), footer);
    }

    fn press(&mut self, shown: &Properties, key: KeyCode) -> Option<Command> {
        let new_game = |size, first, model| Some(Command::NewGame { size, first, model });
        let size = shown.size;
        match key {
            KeyCode::Up => self.row = (self.row + size - 1) % size,
            KeyCode::Down => self.row = (self.row + 1) % size,
            KeyCode::Left => self.column = (self.column + size - 1) % size,
            KeyCode::Right => self.column = (self.column + 1) % size,
            KeyCode::Enter | KeyCode::Char(' ') => {
                return Some(Command::Choose { row: self.row, column: self.column });
            }
            KeyCode::Char('h') => return Some(Command::Hint),
            KeyCode::Char('u') => return Some(Command::Undo),
            KeyCode::Char('n') => return new_game(None, None, None),
            KeyCode::Char('f') => return new_game(None, Some(shown.first.other()), None),
            KeyCode::Char('m') => {
                let model = following(&shown.models, &shown.model);
                return new_game(None, None, model.map(Into::into));
            }
            KeyCode::Char(digit) => {
                return new_game(Some(digit.to_digit(10)? as usize), None, None);
            }
            _ => {}
        }
        None
    }
}

impl TicTacToeScreen {
    fn board(&self, shown: &Properties, pictures: Pictures) -> Vec<Line<'static>> {
        let (height, inner) = (pictures[0].len(), pictures[0][0].chars().count());
        let width = inner + if height > 1 { 4 } else { 2 };
        let rule = |[left, joint, right]: [&str; 3]| {
            Line::from(format!("{left}{}{right}", vec!["─".repeat(width); shown.size].join(joint)))
                .dim()
        };
        let mut lines = Vec::new();
        for (index, cells) in shown.cells.chunks(shown.size).enumerate() {
            let joints = if index == 0 { ["╭", "┬", "╮"] } else { ["├", "┼", "┤"] };
            lines.push(rule(joints));
            for strip in 0..height {
                let squares = cells.iter().flat_map(|cell| {
                    let part = picture(cell, pictures)[strip];
                    ["│".dim(), self.strip(cell, part, width)]
                });
                lines.push(squares.chain(["│".dim()]).collect());
            }
        }
        lines.push(rule(["╰", "┴", "╯"]));
        lines
    }

    /// One line of a square. The cursor and the winning line show without colour too.
    fn strip(&self, cell: &Cell, part: &str, width: usize) -> Span<'static> {
        let style = match cell.mark {
            _ if cell.is_winning => Style::new().green().reversed(),
            Some(Mark::O) => Style::new().cyan(),
            Some(Mark::X) | None => Style::new().yellow(),
        };
        let is_under_cursor = (cell.row, cell.column) == (self.row, self.column);
        let [left, right] = if is_under_cursor { ['▏', '▕'] } else { [' '; 2] };
        let style = if is_under_cursor && !cell.is_winning { style.on_dark_gray() } else { style };
        Span::styled(format!("{left}{part:^0$}{right}", width - 2), style.bold())
    }
}

fn picture(cell: &Cell, [cross, nought, hint, empty]: Pictures) -> &'static [&'static str] {
    match cell.mark {
        Some(Mark::X) => cross,
        Some(Mark::O) => nought,
        None if cell.is_hinted => hint,
        None => empty,
    }
}
