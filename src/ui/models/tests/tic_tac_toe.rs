use std::collections::BTreeSet;

use super::files::replay_of;
use super::{obey, refusal, settle, shown, wait_for};
use crate::games::tic_tac_toe::{Mark, Model};
use crate::ui::models::replay::Command::{ChooseGame, GoTo};
use crate::ui::models::tic_tac_toe::Command::{Choose, Hint, NewGame, Record, Undo};
use crate::ui::models::tic_tac_toe::Properties;
use crate::ui::models::tic_tac_toe::{Cell, Options, TicTacToe};
use crate::ui::models::{Searches, Side, ViewModel};

fn start(size: usize, first: Side, model: Model) -> TicTacToe {
    TicTacToe::new(Options { size, first, model }, Searches::at_most(1)).unwrap()
}

fn squares(game: &TicTacToe, test: fn(&Cell) -> bool) -> Vec<(usize, usize)> {
    let cells = game.properties().cells;
    cells.iter().filter(|cell| test(cell)).map(|cell| (cell.row, cell.column)).collect()
}

#[test]
fn every_model_beats_careless_play_and_its_line_is_marked() {
    for &model in Model::ALL {
        let mut game = start(3, Side::You, model);
        while let Some(&(row, column)) = squares(&game, |cell| cell.is_legal).first() {
            obey(&mut game, Choose { row, column });
        }
        assert_eq!(game.properties().message, "The computer wins.");
        assert_eq!(squares(&game, |cell| cell.is_winning), [(0, 2), (1, 1), (2, 0)], "{model}");
        assert!(refusal(&mut game, Choose { row: 2, column: 2 }).contains("game is over"));
    }
}

#[test]
fn finished_games_are_kept_as_records_whoever_started_and_whatever_was_undone() {
    let mut game = start(3, Side::You, Model::Fast);
    assert!(refusal(&mut game, Record { game: None }).contains("Finish"));
    let mut boards = Vec::new();
    for next in [Side::Computer, Side::You] {
        obey(&mut game, Choose { row: 2, column: 1 });
        obey(&mut game, Undo);
        while let Some(&(row, column)) = squares(&game, |cell| cell.is_legal).first() {
            obey(&mut game, Choose { row, column });
        }
        boards.push(shown(&game)["cells"].take());
        obey(&mut game, NewGame { size: None, first: Some(next), model: None });
    }
    assert_eq!(game.properties().finished, ["You lost to fast, on 3×3."; 2]);
    obey(&mut game, Record { game: None });

    let mut replay = replay_of(&game.properties().record.unwrap());
    let winning = |cells: &serde_json::Value| {
        Vec::from_iter(cells.as_array().unwrap().iter().map(|cell| cell["is_winning"].clone()))
    };
    for (game, board) in (1..).zip(&boards) {
        obey(&mut replay, ChooseGame { game });
        let step = replay.properties().steps;
        obey(&mut replay, GoTo { step });
        assert!(replay.properties().message.ends_with("fast won."));
        assert_eq!(winning(&shown(&replay)["table"]["cells"]), winning(board));
    }
}

#[test]
fn following_the_hints_draws() {
    let mut game = start(3, Side::Computer, Model::Fast);
    settle(&mut game);
    while game.properties().turn.is_some() {
        obey(&mut game, Hint);
        assert!(game.properties().advice.unwrap().ends_with("it holds the draw."));
        let (row, column) = squares(&game, |cell| cell.is_hinted)[0];
        obey(&mut game, Choose { row, column });
    }
    assert!(game.properties().message.starts_with("A draw"));
}

#[test]
fn the_diagnostics_give_the_nodes_of_the_last_search() {
    let mut game = start(3, Side::Computer, Model::Mutable);
    assert_eq!(game.properties().diagnostics, None);
    settle(&mut game);
    assert!(game.properties().diagnostics.unwrap().starts_with("Last search: 16,087 nodes in "));
}

#[test]
fn bad_commands_are_refused_and_change_nothing() {
    let mut game = start(3, Side::You, Model::Fast);
    assert!(refusal(&mut game, Undo).contains("no move"));
    assert!(refusal(&mut game, Choose { row: 3, column: 0 }).contains("off the 3×3 board"));
    game.execute(Choose { row: 0, column: 0 }).unwrap();
    assert!(refusal(&mut game, Choose { row: 2, column: 2 }).contains("not your turn"));
    assert!(refusal(&mut game, Hint).contains("not your turn"));
    settle(&mut game);
    assert!(refusal(&mut game, Choose { row: 0, column: 0 }).contains("taken"));
    let too_large = NewGame { size: Some(9), first: None, model: None };
    assert!(refusal(&mut game, too_large).contains("from 1 to 8"));
    let misspelt = NewGame { size: None, first: None, model: Some("fsat".into()) };
    assert!(refusal(&mut game, misspelt).contains("`fast`"));
}

#[test]
fn undo_takes_back_a_move_and_its_reply() {
    let mut game = start(3, Side::You, Model::Fast);
    obey(&mut game, Choose { row: 0, column: 0 });
    let before = shown(&game);
    obey(&mut game, Choose { row: 2, column: 2 });
    obey(&mut game, Undo);
    assert_eq!(shown(&game), before);
}

#[test]
fn a_new_game_cancels_an_endless_search() {
    let searches = Searches::at_most(1);
    let options = Options { size: 8, first: Side::Computer, model: Model::PureMinimax };
    let mut game = TicTacToe::new(options, searches.clone()).unwrap();
    assert!(game.properties().advice.unwrap().contains("very slow"));
    wait_for(|| searches.are_all_taken().then_some(()));
    // There is one slot for searches, so the next could never run beside the first.
    obey(&mut game, NewGame { size: None, first: None, model: Some("fast".into()) });
    assert_eq!(squares(&game, |cell| cell.mark == Some(Mark::O)).len(), 1);
}

/// The end of every game in which the person plays in any way, and the positions on the way.
fn every_position(game: &mut TicTacToe, watch: &mut impl FnMut(&Properties)) {
    let now = game.properties();
    watch(&now);
    for cell in now.cells.iter().filter(|cell| cell.is_legal) {
        obey(game, Choose { row: cell.row, column: cell.column });
        every_position(game, watch);
        obey(game, Undo);
    }
}

#[test]
fn both_winning_lines_are_marked_and_a_win_put_off_is_explained() {
    let mut game = TicTacToe::new(Options::default(), Searches::at_most(1)).unwrap();
    let model = Some("mutable".into());
    obey(&mut game, NewGame { size: None, first: Some(Side::Computer), model });
    let (mut marked, mut explained) = (BTreeSet::new(), 0);
    let mut watch = |now: &Properties| {
        marked.insert(now.cells.iter().filter(|cell| cell.is_winning).count());
        explained += now.advice.iter().filter(|it| it.contains("could have won at once")).count();
    };
    every_position(&mut game, &mut watch);
    obey(&mut game, NewGame { size: None, first: Some(Side::You), model: None });
    every_position(&mut game, &mut watch);
    assert_eq!(marked, [0, 3, 5].into());
    assert!(explained > 0);
}

#[test]
fn a_hint_that_has_to_wait_says_so() {
    let mut game = TicTacToe::new(Options::default(), Searches::at_most(0)).unwrap();
    game.execute(Hint).unwrap();
    assert!(game.properties().advice.unwrap().contains("once another game's search ends"));
}
