//! The tactics.

use super::grid::MAX_SQUARES;
use super::{Board, MAX_SIZE, Mark, Square, Verdict, tactics};
use crate::engine::{Deal, Luck, Move, Moves};
use crate::search::{Limits, ZeroSum, alpha_beta};

type Rule = fn(&Board, Moves) -> Moves;

/// The squares that a tactic keeps, as `row column` digits.
fn kept(tactic: impl Fn(&Board, Moves) -> Moves, board: &str) -> String {
    let board: Board = board.parse().unwrap();
    let squares = tactic(&board, board.vacant()).iter().map(Square::from);
    Vec::from_iter(squares.map(|square| format!("{}{}", square.row(), square.column()))).join(" ")
}

fn any(moves: Moves, chance: &mut Deal) -> Move {
    moves.iter().nth(chance.below(moves.len())).unwrap()
}

#[test]
fn each_rule_of_thumb_keeps_its_squares() {
    let cases: [(Rule, _, _); _] = [
        (tactics::win, "XX. OO. ...", "02"),
        (tactics::block, "XX. OO. ...", "12"),
        (tactics::win, "XX.. OO.. .... ....", ""),
        (tactics::fork, "XO. .X. ..O", "10 20"),
        (tactics::block_fork, "X.. .O. ..X", "01 10 12 21"),
        (tactics::block_fork, "O.. .X. ..X", "02 20"),
        (tactics::block_fork, "X.. ... ...", ""),
        (tactics::centre, "... ... ...", "11"),
        (tactics::centre, ".... .X.. .... ....", "12 21 22"),
        (tactics::opposite_corner, "O..X .... .... ....", "33"),
        (tactics::opposite_corner, "X..O .... .... ....", "30"),
        (tactics::corner, "X... .... .... ....", "03 30 33"),
    ];
    for (rule, board, expected) in cases {
        assert_eq!(kept(rule, board), expected, "{board}");
    }
}

fn can_lose(board: Board, me: Mark) -> bool {
    use tactics::{block, block_fork, centre, corner, fork, opposite_corner, win};
    let rules: [Rule; _] = [win, block, fork, block_fork, centre, opposite_corner, corner];
    match board.verdict() {
        Verdict::Win(winner, _) => winner != me,
        Verdict::Draw => false,
        Verdict::Undecided => {
            let rules = rules.iter().filter(|_| board.to_move() == me);
            let moves =
                rules.fold(board.vacant(), |moves, rule| moves.preferring(rule(&board, moves)));
            moves.iter().any(|choice| can_lose(board.after(choice), me))
        }
    }
}

#[test]
fn the_seven_rules_never_lose_on_size_3_however_ties_fall() {
    for me in [Mark::X, Mark::O] {
        assert!(!can_lose(Board::empty(3, Mark::X).unwrap(), me), "{me}");
    }
}

struct Plain;

impl ZeroSum for Plain {
    type Position = Board;
    type Move = Move;
    type Player = Mark;
    type Score = i8;

    fn score(&self, board: &Board, player: Mark) -> i8 {
        i8::from(board.full_line(player).is_some())
            - i8::from(board.full_line(player.other()).is_some())
    }
    fn turn(&self, board: &Board) -> Mark {
        board.to_move()
    }
    fn is_over(&self, board: &Board) -> bool {
        board.verdict() != Verdict::Undecided
    }
    fn moves(&self, board: &Board) -> impl Iterator<Item = Move> {
        board.vacant().iter()
    }
    fn apply(&self, board: &Board, choice: &Move) -> Board {
        board.after(*choice)
    }
}

#[test]
fn search_keeps_what_plain_alpha_beta_would_at_every_depth() {
    let mut chance = Luck::new(1).stream();
    let mut searches = Vec::from_iter((1..=9).map(tactics::Search::new));
    for game in 0..600 {
        let (size, depth) = (2 + game % 3, 1 + chance.below(9));
        let mut board = Board::empty(size, Mark::X).unwrap();
        while board.verdict() == Verdict::Undecided {
            let some = board.vacant().preferring(board.vacant().such_that(|_| chance.below(3) > 0));
            let expected = |choice| {
                let limits = Limits::NONE.depth(depth as u32 - 1);
                let best =
                    alpha_beta(&Plain, &board.after(choice), board.to_move(), -1..=1, limits);
                best.unwrap().score.into()
            };
            if board.vacant().len() <= 10 {
                let kept = searches[depth - 1].best(&board, some);
                assert_eq!(kept, some.maximising(expected), "{board} to depth {depth}");
            }
            board = board.after(any(board.vacant(), &mut chance));
        }
    }
}

#[test]
fn perfect_never_loses_to_random_in_either_seat_unless_the_start_is_lost() {
    let (mut perfect, mut chance) = (tactics::Search::new(MAX_SQUARES), Luck::new(2).stream());
    for (size, me) in (1..=MAX_SIZE).flat_map(|size| [(size, Mark::X), (size, Mark::O)]) {
        for _ in 0..100 {
            let mut board = Board::empty(size, Mark::X).unwrap();
            while board.verdict() == Verdict::Undecided {
                let all = board.vacant();
                let moves = if board.to_move() == me { perfect.best(&board, all) } else { all };
                board = board.after(any(moves, &mut chance));
            }
            // On the two smallest boards X wins whatever either side does.
            let must_lose = size <= 2 && me == Mark::O;
            assert_eq!(board.full_line(me.other()).is_some(), must_lose, "{board}");
        }
    }
}
