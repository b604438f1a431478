//! Tic-tac-toe against one of the five models. The person is X.

mod record;

use std::mem;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::background::{Job, Searches};
use super::finished::{Finished, FinishedGames};
use super::{Refusal, Side, ViewModel, refuse};
use crate::base::counting::counted;
use crate::base::error::Error;
use crate::games::tic_tac_toe::{Board, MAX_SIZE, Mark, Model, Solution, Square, Verdict};
use crate::search::Stopped;

const PERSON: Mark = Mark::X;

#[derive(Clone, Copy)]
pub struct Options {
    pub size: usize,
    pub first: Side,
    pub model: Model,
}

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Command {
    /// What is left out stays as it was.
    NewGame {
        size: Option<usize>,
        first: Option<Side>,
        model: Option<String>,
    },
    Choose {
        row: usize,
        column: usize,
    },
    Hint,
    Undo,
    /// Writes out a finished game, or else all of them.
    Record {
        game: Option<usize>,
    },
}

#[derive(Serialize)]
pub struct Properties {
    pub size: usize,
    pub max_size: usize,
    pub first: Side,
    pub model: &'static str,
    pub models: Vec<&'static str>,
    /// Row by row.
    pub cells: Vec<Cell>,
    /// None once the game is over.
    pub turn: Option<Side>,
    pub winner: Option<Side>,
    pub can_undo: bool,
    /// Whose turn it is, or the outcome.
    pub message: String,
    /// A hint, a warning of a slow search, or why the computer passed over a win.
    pub advice: Option<String>,
    /// The nodes and time of the computer's last search.
    pub diagnostics: Option<String>,
    /// How each finished game ended, oldest first.
    pub finished: Vec<String>,
    /// The text of the record file that was asked for.
    pub record: Option<String>,
}

#[derive(Clone, Serialize)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
    pub mark: Option<Mark>,
    pub is_legal: bool,
    pub is_winning: bool,
    pub is_hinted: bool,
    pub is_latest: bool,
}

impl Cell {
    /// A square as an onlooker sees it.
    pub(super) fn of(board: &Board, square: Square, latest: Option<Square>) -> Self {
        Self {
            row: square.row(),
            column: square.column(),
            mark: board.get(square),
            is_legal: false,
            is_winning: board.is_in_full_line(square),
            is_hinted: false,
            is_latest: latest == Some(square),
        }
    }
}

type Search = Job<Result<(Solution, Duration), Stopped>>;

/// All that `undo` puts back.
#[derive(Clone, Copy)]
struct Position {
    board: Board,
    /// The computer's last search, whose choice is its last move.
    reply: Option<(Solution, Duration)>,
    /// A square that would have won at once, in place of that move.
    passed_over: Option<Square>,
}

pub struct TicTacToe {
    searches: Searches,
    options: Options,
    now: Position,
    /// The position before each of the person's moves.
    earlier: Vec<Position>,
    /// The search for the side to move: the computer's reply, or the person's hint.
    search: Option<Search>,
    hint: Option<Solution>,
    /// The marked squares, in the order that they were taken.
    taken: Vec<Square>,
    finished: FinishedGames<()>,
    record: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self { size: 3, first: Side::You, model: Model::default() }
    }
}

impl TicTacToe {
    pub fn new(options: Options, searches: Searches) -> Result<Self, Refusal> {
        let first = if options.first == Side::You { PERSON } else { PERSON.other() };
        let Ok(board) = Board::empty(options.size, first) else {
            let size = options.size;
            return refuse(format!("A board's size is from 1 to {MAX_SIZE}, not {size}."));
        };
        let now = Position { board, reply: None, passed_over: None };
        let (earlier, search, hint, taken, finished, record) = Default::default();
        let mut game =
            Self { searches, options, now, earlier, search, hint, taken, finished, record };
        game.go_to(now);
        Ok(game)
    }

    fn turn(&self) -> Option<Side> {
        let board = &self.now.board;
        (board.verdict() == Verdict::Undecided).then(|| side_of(board.to_move()))
    }

    fn go_to(&mut self, position: Position) {
        let (before, after) = (self.now.board, position.board);
        self.taken.retain(|&square| after.get(square).is_some());
        self.taken.extend(before.empty_squares().filter(|&square| after.get(square).is_some()));
        (self.now, self.search, self.hint, self.record) = (position, None, None, None);
        self.keep_if_over();
        self.resume();
    }

    fn keep_if_over(&mut self) {
        let Options { size, model, .. } = self.options;
        let result = match self.now.board.verdict() {
            Verdict::Undecided => return,
            Verdict::Win(PERSON, _) => "beat",
            Verdict::Win(..) => "lost to",
            Verdict::Draw => "drew with",
        };
        let summary = format!("You {result} {model}, on {size}×{size}.");
        let record = record::write(self.options, &self.taken);
        self.finished.keep(Finished { summary, record, details: () });
    }

    fn start_search(&mut self, model: Model) {
        let board = self.now.board;
        self.search = Some(self.searches.spawn(move |stop| {
            let started = Instant::now();
            Ok((model.solve(&board, stop)?, started.elapsed()))
        }));
    }

    fn check_turn(&self) -> Result<(), Refusal> {
        match self.turn() {
            Some(Side::You) => Ok(()),
            Some(Side::Computer) => refuse("It is not your turn: the computer is thinking."),
            None => refuse("The game is over. Start a new one, or undo."),
        }
    }

    fn choose(&mut self, row: usize, column: usize) -> Result<(), Refusal> {
        self.check_turn()?;
        let size = self.options.size;
        let Some(square) = Square::new(row, column).filter(|_| row < size && column < size) else {
            return refuse(format!("That square is off the {size}×{size} board."));
        };
        let board = self.now.board.play(square).or_else(|_| refuse("That square is taken."))?;
        self.earlier.push(self.now);
        self.go_to(Position { board, passed_over: None, ..self.now });
        Ok(())
    }

    fn message(&self) -> String {
        let reply = self.now.reply.and_then(|(solution, _)| solution.choice);
        match (self.now.board.verdict(), self.turn(), &self.search, reply) {
            (Verdict::Win(PERSON, _), ..) => "You win!".into(),
            (Verdict::Win(..), ..) => "The computer wins.".into(),
            (Verdict::Draw, ..) => "A draw: every line holds both marks.".into(),
            (_, Some(Side::Computer), Some(search), _) => {
                format!("The computer is thinking{}", search.progress(&self.searches))
            }
            (_, Some(Side::Computer), None, _) => "The search failed. Start a new game.".into(),
            (.., Some(square)) => format!("Your turn. The computer took {}.", square_name(square)),
            (.., None) => "Your turn. You are X.".into(),
        }
    }

    fn advice(&self) -> Option<String> {
        let Options { model, .. } = self.options;
        if self.turn() == Some(Side::Computer) && model.is_slow_on(&self.now.board) {
            return Some(format!(
                "{model} may be very slow on this board. A new game stops it, and {} answers at once.",
                Model::Fast
            ));
        }
        if let Some(search) = self.search.as_ref().filter(|_| self.turn() == Some(Side::You)) {
            return Some(format!("Finding a hint{}", search.progress(&self.searches)));
        }
        let Some(hint) = self.hint else {
            return self.now.passed_over.map(|square| {
                format!(
                    "{model} could have won at once, at {}. To it a later win is as good, so it takes \
                     the first square that is sure to win.",
                    square_name(square)
                )
            });
        };
        let prospect = match hint.score {
            1.. => "it wins",
            0 => "it holds the draw",
            _ => "though every square loses to best play",
        };
        Some(format!("Try {}: {prospect}.", square_name(hint.choice?)))
    }

    fn cell(&self, square: Square) -> Cell {
        let Position { board, reply, .. } = &self.now;
        Cell {
            is_legal: self.turn() == Some(Side::You) && board.get(square).is_none(),
            is_hinted: self.hint.is_some_and(|hint| hint.choice == Some(square)),
            ..Cell::of(board, square, reply.and_then(|(solution, _)| solution.choice))
        }
    }
}

impl ViewModel for TicTacToe {
    type Properties = Properties;
    type Command = Command;

    fn properties(&self) -> Properties {
        let Options { size, first, model } = self.options;
        Properties {
            size,
            max_size: MAX_SIZE,
            first,
            model: model.name(),
            models: Model::ALL.iter().map(|model| model.name()).collect(),
            cells: self.now.board.squares().map(|square| self.cell(square)).collect(),
            turn: self.turn(),
            winner: match self.now.board.verdict() {
                Verdict::Win(mark, _) => Some(side_of(mark)),
                Verdict::Draw | Verdict::Undecided => None,
            },
            can_undo: !self.earlier.is_empty(),
            message: self.message(),
            advice: self.advice(),
            diagnostics: self.now.reply.map(|(solution, time)| {
                format!("Last search: {} in {time:.1?}", counted(solution.nodes, "node"))
            }),
            finished: self.finished.summaries(),
            record: self.record.clone(),
        }
    }

    fn execute(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::NewGame { size, first, model } => {
                let model = model.map(|name| name.parse()).transpose();
                let model = model.or_else(|error: Error| refuse(error.to_string()))?;
                let options = Options {
                    size: size.unwrap_or(self.options.size),
                    first: first.unwrap_or(self.options.first),
                    model: model.unwrap_or(self.options.model),
                };
                let next = Self::new(options, self.searches.clone())?;
                *self = Self { finished: mem::take(&mut self.finished), ..next };
            }
            Command::Choose { row, column } => self.choose(row, column)?,
            Command::Hint => {
                self.check_turn()?;
                self.start_search(Model::Fast);
            }
            Command::Undo => match self.earlier.pop() {
                Some(position) => self.go_to(position),
                None => return refuse("You have made no move to take back."),
            },
            Command::Record { game } => self.record = Some(self.finished.file(game)?),
        }
        Ok(())
    }

    fn is_busy(&self) -> bool {
        self.search.is_some()
    }

    fn pause(&mut self) {
        self.search = None;
    }

    fn resume(&mut self) {
        if self.turn() == Some(Side::Computer) {
            self.start_search(self.options.model);
        }
    }

    fn advance(&mut self) -> bool {
        let Some(ending) = self.search.as_ref().and_then(Job::take) else { return false };
        self.search = None;
        let Ok(Ok((solution, time))) = ending else { return true };
        if self.turn() == Some(Side::You) {
            self.hint = Some(solution);
        } else if let Some(Ok(board)) = solution.choice.map(|square| self.now.board.play(square)) {
            let is_won = |board: &Board| matches!(board.verdict(), Verdict::Win(..));
            let wins = |&square: &Square| self.now.board.play(square).is_ok_and(|it| is_won(&it));
            let passed_over = self.now.board.empty_squares().find(wins).filter(|_| !is_won(&board));
            self.go_to(Position { board, reply: Some((solution, time)), passed_over });
        }
        true
    }
}

fn side_of(mark: Mark) -> Side {
    if mark == PERSON { Side::You } else { Side::Computer }
}

/// A square as people count it, from 1.
pub(super) fn square_name(square: Square) -> String {
    format!("row {}, column {}", square.row() + 1, square.column() + 1)
}
