//! What a config can name in tic-tac-toe.

use super::grid::MAX_SQUARES;
use super::{Board, Mark, Square, TicTacToe, review, tactics};
use crate::engine::{Catalogue, Entry, Feature, Move, Moves, Param};

const DEPTH: Param = Param::int(
    "depth",
    4,
    1..=MAX_SQUARES as i64,
    "how many moves to look ahead, counting both players' and this one",
);

/// The tactics, players and features of tic-tac-toe.
pub fn catalogue() -> Catalogue<TicTacToe> {
    let catalogue = Catalogue::new()
        .tactic(
            Entry::new("win", "moves that fill a line", tactics::win).when("a line can be filled"),
        )
        .tactic(
            Entry::new("block", "squares where the opponent would fill a line", tactics::block)
                .when("the opponent threatens to fill a line"),
        )
        .tactic(
            Entry::new("fork", "moves that make two threats at once", tactics::fork)
                .when("one move can make two threats"),
        )
        .tactic(
            Entry::new(
                "block-fork",
                "moves that leave the opponent no fork, or force a reply that isn't one",
                tactics::block_fork,
            )
            .when("the opponent could make two threats at once"),
        )
        .tactic(
            Entry::new("centre", "the middle square, or the middle four", tactics::centre)
                .when("the centre is free"),
        )
        .tactic(
            Entry::new(
                "opposite-corner",
                "corners opposite one of the opponent's",
                tactics::opposite_corner,
            )
            .when("the opponent holds a corner and the opposite one is free"),
        )
        .tactic(Entry::new("corner", "the corners", tactics::corner).when("a corner is free"))
        .tactic(
            Entry::with_params(
                "search",
                "every move with the best result that can be forced within its depth",
                &[DEPTH],
                |_, settings| Ok(tactics::Search::new(settings.int("depth"))),
            )
            .slow(),
        )
        .player("greedy", "wins when it can, and looks no further", "win")
        .player("wary", "wins when it can and blocks when it must", "win,block")
        .player(
            "skilled",
            "the seven rules of thumb, which never lose on 3×3",
            "win,block,fork,block-fork,centre,opposite-corner,corner",
        )
        .player("perfect", "any best move, by a search to the end of the game", "search(depth=64)")
        .situation("opening", "moves_made < 2")
        .situation("threatened", "opponent_threats > 0")
        .situation("as-starter", "started")
        .situation("as-second", "not started")
        .judge(review::judge())
        .with_sketches(review::sketch)
        .with_protocol()
        .with_shared_games();
    position_features().into_iter().chain(move_features()).fold(catalogue, Catalogue::feature)
}

fn position_features() -> Vec<Feature<TicTacToe>> {
    vec![
        Feature::of_position("size", "the rows of the board", Board::size),
        Feature::of_position("moves_made", "the marks on the board", Board::moves_made),
        Feature::of_position("empty_squares", "the squares with no mark", |board: &Board| {
            board.vacant().len()
        }),
        Feature::of_position("started", "whether I made the first move", |board: &Board| {
            board.to_move() == Mark::X
        }),
        Feature::of_position("my_threats", "squares where I would fill a line", |board: &Board| {
            board.threats(board.to_move()).len()
        }),
        Feature::of_position(
            "opponent_threats",
            "squares where the opponent would fill a line",
            |board: &Board| board.threats(board.to_move().other()).len(),
        ),
    ]
}

fn move_features() -> Vec<Feature<TicTacToe>> {
    let kept_by = |name, about, tactic: fn(&Board, Moves) -> Moves| {
        Feature::of_move(name, about, move |board, choice| {
            !tactic(board, Moves::only(choice)).is_empty()
        })
    };
    vec![
        Feature::of_move("row", "the square's row, from 0", |_, choice| Square::from(choice).row()),
        Feature::of_move("column", "the square's column, from 0", |_, choice| {
            Square::from(choice).column()
        }),
        kept_by("wins", "whether the move fills a line", tactics::win),
        kept_by("blocks", "whether the opponent would fill a line there", tactics::block),
        kept_by("forks", "whether the move makes two threats", tactics::fork),
        kept_by("is_centre", "whether the square is in the centre", tactics::centre),
        kept_by("is_corner", "whether the square is a corner", tactics::corner),
        Feature::of_move("allows_fork", "whether a fork is a safe reply", tactics::allows_fork),
        Feature::of_move(
            "threats_made",
            "the lines that the move leaves one mark short",
            |board: &Board, choice| {
                needs_at(board, board.to_move(), choice).filter(|need| need.len() == 2).count()
            },
        ),
        Feature::of_move(
            "my_lines",
            "the lines through the square that I could still fill",
            |board: &Board, choice| needs_at(board, board.to_move(), choice).count(),
        ),
        Feature::of_move(
            "opponent_lines",
            "the lines through the square that the opponent could still fill",
            |board: &Board, choice| needs_at(board, board.to_move().other(), choice).count(),
        ),
    ]
}

fn needs_at(board: &Board, mark: Mark, square: Move) -> impl Iterator<Item = Moves> {
    board.needs(mark).filter(move |need| need.contains(square))
}
