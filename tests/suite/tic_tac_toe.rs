//! Boards, the five models, the protocol and `pegout solve`.

use std::collections::HashSet;

use pegout::games::tic_tac_toe::{
    Board, BoardError, MAX_SIZE, Mark, Model, Solution, Square, TicTacToe, Verdict,
};
use pegout::search::Stopped;
use pegout::{Deal, Luck, Move, Moves, Protocol, Stop};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::scratch::{Ran, Scratch};

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn solve(model: Model, board: &Board) -> Solution {
    model.solve(board, &Stop::default()).unwrap()
}

fn reachable(size: usize) -> HashSet<Board> {
    let mut found = HashSet::new();
    let mut waiting = [Mark::X, Mark::O].map(|first| Board::empty(size, first).unwrap()).to_vec();
    while let Some(board) = waiting.pop() {
        if found.insert(board) {
            waiting.extend(board.empty_squares().filter_map(|square| board.play(square).ok()));
        }
    }
    found
}

/// `fast` has the right value, and its move keeps that value.
fn assert_fast_is_perfect(board: &Board) -> i8 {
    let (fast, plain) = (solve(Model::Fast, board), solve(Model::Mutable, board));
    let kept = fast.choice.map(|square| -solve(Model::Mutable, &board.play(square).unwrap()).score);
    assert_eq!((fast.score, kept), (plain.score, plain.choice.map(|_| plain.score)), "{board:?}");
    fast.score
}

#[test]
fn the_empty_board_takes_the_known_numbers_of_nodes() {
    let nodes = Model::ALL.iter().map(|&model| solve(model, &board(".........")).nodes);
    assert_eq!(Vec::from_iter(nodes.take(4)), [526_906, 16_087, 16_087, 16_087]);
}

#[test]
fn the_models_agree_on_every_reachable_position_up_to_size_3() {
    for board in (1..=3).flat_map(reachable) {
        let pruned = solve(Model::PureAlphaBeta, &board);
        assert_eq!(solve(Model::Mutable, &board), pruned, "{board:?}");
        assert_eq!(solve(Model::Object, &board), pruned, "{board:?}");
        let plain = solve(Model::PureMinimax, &board);
        assert_eq!((plain.choice, plain.score), (pruned.choice, pruned.score), "{board:?}");
        assert_eq!(pruned.choice.is_some(), board.verdict() == Verdict::Undecided);
        assert_fast_is_perfect(&board);
    }
}

#[test]
fn fast_is_perfect_on_seeded_positions_of_size_4() {
    let mut chance = Luck::new(4).stream();
    let mut scores = HashSet::new();
    for moves in (5..12).cycle().take(1_000) {
        let mut board = Board::empty(4, Mark::X).unwrap();
        for _ in 0..moves {
            let squares: Vec<_> = board.empty_squares().collect();
            board = board.play(squares[chance.below(squares.len())]).unwrap_or(board);
        }
        scores.insert(assert_fast_is_perfect(&board));
    }
    assert_eq!(scores.len(), 3);
}

/// Random play on a big board soon blocks every line, so this gives each side a block of its own.
fn sharp_position(size: usize, chance: &mut Deal) -> Option<Board> {
    let mut owners = || Vec::from_iter((0..size).map(|_| ['X', 'O'][chance.below(2)]));
    let (rows, columns) = (owners(), owners());
    let mut cells: Vec<_> = (0..size * size)
        .map(|place| if chance.below(8) == 0 { columns[place % size] } else { rows[place / size] })
        .collect();
    for _ in 0..10 {
        cells[chance.below(size * size)] = '.';
    }
    let to_move = [Mark::X, Mark::O][chance.below(2)];
    let board = Board::parse(&String::from_iter(cells), None, Some(to_move)).ok();
    board.filter(|board| board.verdict() == Verdict::Undecided)
}

#[test]
fn the_models_agree_on_sharp_positions_of_every_larger_size() {
    let mut chance = Luck::new(5).stream();
    for size in 4..=MAX_SIZE {
        let mut scores = HashSet::new();
        for board in
            std::iter::repeat_with(|| sharp_position(size, &mut chance)).flatten().take(150)
        {
            scores.insert(assert_fast_is_perfect(&board));
            assert_eq!(solve(Model::Mutable, &board), solve(Model::PureAlphaBeta, &board));
        }
        assert_eq!(scores.len(), 3, "size {size}");
    }
}

#[test]
fn the_first_player_wins_only_on_the_two_smallest_boards() {
    let empty = |size| Board::empty(size, Mark::X).unwrap();
    let scores = (1..=MAX_SIZE).map(|size| solve(Model::Fast, &empty(size)).score);
    assert_eq!(Vec::from_iter(scores), [1, 1, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn every_model_can_be_stopped_and_only_fast_is_never_slow() {
    let (stop, huge) = (Stop::default(), Board::empty(MAX_SIZE, Mark::X).unwrap());
    stop.request();
    for &model in Model::ALL {
        assert_eq!(model.solve(&huge, &stop), Err(Stopped));
        assert_eq!(model.is_slow_on(&huge), model != Model::Fast);
        assert!(!model.is_slow_on(&board(".........")));
    }
}

#[test]
fn a_draw_comes_as_soon_as_every_line_holds_both_marks() {
    let drawn = board("XOX XOO OX.");
    assert_eq!(drawn.verdict(), Verdict::Draw);
    assert_eq!(drawn.play(Square::new(2, 2).unwrap()), Err(BoardError::GameOver));
    assert_eq!(board("XOX XO. OX.").verdict(), Verdict::Undecided);
}

#[test]
fn a_move_needs_an_empty_square_of_the_board() {
    for square in [Square::new(0, 0).unwrap(), Square::new(0, 3).unwrap()] {
        assert_eq!(board("X........").play(square), Err(BoardError::Unavailable(square)));
    }
}

#[test]
fn a_board_reads_the_same_however_it_is_typed() {
    let grid = format!("{:#}", board("X...O...."));
    for text in ["x---o----", "X../.O./...", "\u{feff}X__\r\n_O_\r\n\r\n___\r\n", &grid] {
        assert_eq!(board(text), board("X...O...."), "{text}");
    }
}

#[test]
fn spaces_for_empty_squares_are_not_read_as_a_smaller_board() {
    assert_eq!("XX  O X  ".parse::<Board>(), Err(BoardError::StrangeMark(' ')));
}

fn pegout_solve(arguments: &str) -> (i32, String, String) {
    let Ran { status, stdout, stderr } = Scratch::new().run(&format!("solve {arguments}"));
    (status, stdout, stderr)
}

#[test]
fn solve_prints_json() {
    let cases = [
        ("--model Pure_Minimax", json!(["undecided", null, 0, [0, 0], 526_906])),
        (
            "--board --------- --to-move o --model object",
            json!(["undecided", null, 0, [0, 0], 16_087]),
        ),
        ("--board OOX.X.X..", json!(["win-x", [[0, 2], [1, 1], [2, 0]], -1, null, 1])),
        ("--size 1 --to-move O", json!(["undecided", null, 1, [0, 0], 2])),
    ];
    for (arguments, expected) in cases {
        let (status, stdout, stderr) = pegout_solve(&format!("{arguments} --json"));
        assert_eq!((status, stderr.as_str()), (0, ""));
        let found: Value = serde_json::from_str(&stdout).unwrap();
        assert_eq!(
            json!(["outcome", "line", "value", "move", "nodes"].map(|key| &found[key])),
            expected
        );
        assert!(found["seconds"].is_f64());
    }
}

#[test]
fn an_impossible_board_gets_its_cause() {
    for (arguments, cause) in [
        ("--board X...O...", "it has 8 squares"),
        ("--board X...O.... --size 4", "size 4 needs 16"),
        ("--board X.../.O/...", "row 0"),
        ("--board X...0....", "strange mark, '0'"),
        ("--board XXXOOO...", "both X and O"),
        ("--size 9", "from 1 to 8"),
        ("--size 0 --board X", "from 1 to 8"),
        ("--model mutible", "did you mean `mutable`?"),
    ] {
        let (status, stdout, stderr) = pegout_solve(arguments);
        assert_eq!((status, stdout.as_str()), (2, ""), "{arguments}");
        assert!(stderr.contains(cause), "{stderr}");
    }
}

#[test]
fn marks_out_of_turn_are_solved_with_a_warning() {
    let (status, stdout, stderr) = pegout_solve("--board XX....... --to-move X");
    assert!(status == 0 && stdout.contains("X plays (0,2) and wins"), "{stdout}");
    assert!(stderr.starts_with("warning: players who take turns"), "{stderr}");
}

#[cfg(unix)]
#[test]
fn a_slow_model_warns_first_and_stops_on_ctrl_c() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let mut child = Command::new(env!("CARGO_BIN_EXE_pegout"))
        .args(["solve", "--size", "8", "--model", "object"])
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let warning = BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    // SAFETY: `kill` takes no pointers, and the id is that of our own child, not yet reaped.
    unsafe { libc::kill(child.id() as i32, libc::SIGINT) };
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(warning.contains("may be very slow"), "{warning}");
}

#[test]
fn a_request_holds_the_whole_turn_and_nonsense_is_refused() {
    let view = board("X...O...X");
    let candidates: Moves = view.empty_squares().take(2).map(Move::from).collect();
    let request = json!(TicTacToe::request(&view, candidates, Luck::new(7)));
    let expected = json!({
        "game": "tic-tac-toe", "rules": {"size": 3}, "player": "P2", "mark": "O",
        "board": "X...O...X", "legal": [{"square": [0, 1]}, {"square": [0, 2]}], "seed": 7,
    });
    assert_eq!(request, expected);
    let read = |request| TicTacToe::read_request(serde_json::from_value(request).unwrap());
    let question = read(request).unwrap();
    assert_eq!(
        (question.view, question.candidates, question.luck),
        (view, candidates, Luck::new(7))
    );

    for (key, nonsense) in [
        ("game", json!("trains")),
        ("rules", json!({"size": u64::MAX})),
        ("player", json!("P1")),
        ("board", json!("X...O....")),
        ("board", json!("...XXXOO.")),
        ("legal", json!([])),
        ("legal", json!([{"square": [0, 0]}])),
        ("legal", json!([{"square": [-1, 9]}])),
    ] {
        let mut request = expected.clone();
        request[key] = nonsense;
        assert!(read(request.clone()).is_err(), "{request}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 2_000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_refused_or_gives_a_board_that_reads_back(
        text in "[XOxo._ /]{0,12}|[XO.]{16}|[XO.]{60,82}|\\PC{0,10}",
        size in proptest::option::of(prop_oneof![0..10usize, any::<usize>()]),
    ) {
        match Board::parse(&text, size, None) {
            Ok(board) => prop_assert_eq!(board.to_string().parse(), Ok(board)),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}
