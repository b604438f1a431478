//! `pegout solve`.

use std::time::{Duration, Instant};

use itertools::Itertools;
use serde_json::json;

use super::{flags, output};
use crate::base::counting::counted;
use crate::base::error::{Error, Result};
use crate::engine::{Game, Stop};
use crate::games::tic_tac_toe::{Board, Line, Mark, Model, Solution, TicTacToe, Verdict};
use crate::run::Pegout;

/// Find the best move on a tic-tac-toe board
#[derive(clap::Args)]
pub struct Args {
    /// Rows and columns, from 1 to 8 [default: what the board fills, or 3]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    #[command(flatten)]
    rules: flags::Rules,
    /// The squares row by row: X, O, and . for an empty one [default: empty]
    #[arg(long, value_name = "X...O....", allow_hyphen_values = true)]
    board: Option<String>,
    /// The side to move [default: the one with fewer marks, else X]
    #[arg(long, value_name = "X|O", value_parser = mark)]
    to_move: Option<Mark>,
    /// pure-minimax, pure-alpha-beta, mutable, object or fast
    #[arg(long, value_name = "NAME", default_value_t)]
    model: Model,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn mark(text: &str) -> Result<Mark, &'static str> {
    match text.trim() {
        "X" | "x" => Ok(Mark::X),
        "O" | "o" => Ok(Mark::O),
        _ => Err("the sides are X and O"),
    }
}

pub fn run(app: &Pegout, args: &Args) -> Result<()> {
    let rules = app.definitions(None, args.rules.of_game(Some(TicTacToe::NAME)))?.rules;
    let size = args.size.or((!args.rules.text.is_empty()).then(|| rules.int("size")));
    let board = match &args.board {
        Some(text) => Board::parse(text, size, args.to_move),
        None => {
            Board::empty(size.unwrap_or(TicTacToe::DEFAULT_SIZE), args.to_move.unwrap_or(Mark::X))
        }
    }
    .map_err(|error| Error::Input(error.to_string()))?;
    warn_of(&board, args.model);

    let started = Instant::now();
    let best = args.model.solve(&board, &Stop::default())?;
    let time = started.elapsed();
    if args.json {
        return output::print_json(&as_json(&board, &best, time));
    }
    let (nodes, model) = (counted(best.nodes, "node"), args.model);
    let finding = finding(&board, &best);
    output::print(format_args!("{board:#}\n\n{finding}\n{nodes} in {time:.1?} ({model})"))
}

fn warn_of(board: &Board, model: Model) {
    if !board.is_in_turn() {
        output::warn(format_args!(
            "players who take turns never reach these marks with {} to move",
            board.to_move()
        ));
    }
    if model.is_slow_on(board) {
        output::warn(format_args!(
            "`{model}` may be very slow with {} empty squares; Ctrl-C stops it, \
             and `--model fast` answers at once",
            board.empty_squares().count()
        ));
    }
}

fn as_json(board: &Board, best: &Solution, time: Duration) -> serde_json::Value {
    json!({
        "outcome": board.verdict().name(),
        "line": board.verdict().line().map(Line::squares).map(Vec::from_iter),
        "value": best.score,
        "move": best.choice,
        "nodes": best.nodes,
        "seconds": time.as_secs_f64(),
    })
}

fn finding(board: &Board, best: &Solution) -> String {
    let mover = board.to_move();
    match (board.verdict(), best.choice) {
        (Verdict::Win(winner, line), _) => {
            format!("{winner} has won: {}", line.squares().join(" "))
        }
        (_, None) => "A draw: every line holds both marks".into(),
        (_, Some(square)) => {
            let result = match best.score {
                1.. => "wins",
                0 => "draws",
                _ => "loses",
            };
            format!("{mover} plays {square} and {result} with best play")
        }
    }
}
