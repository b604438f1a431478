//! Trains and replay.

use serde_json::json;

use super::{obey, refusal, shown};
use crate::games::fives_and_threes::FivesAndThrees;
use crate::games::trains::Operation;
use crate::run::Pegout;
use crate::ui::models::replay::{self, Replay};
use crate::ui::models::trains::{self, Trains};
use crate::ui::models::{Refusal, ViewModel};

const TRAINS: &str = "([[(9,9), (2,7), (7,1)], [(5,3)]], [[(2,12)], [(4,5)]])";

/// It has knocks, busts and a double at an end, and stops too soon.
const RECORD: &str = concat!(
    r#"{"winner":"P1","rules":{"hand_size":3,"target":5},"rounds":[{"#,
    r#""hands":[[[6,3],[6,6],[3,0]],[[1,1],[2,1],[2,2]]],"moves":["#,
    r#"{"player":"P1","tile":[6,3],"end":"L","scores":[3,0]},"#,
    r#"{"player":"P1","tile":[6,6],"end":"L","scores":[3,0]},"#,
    r#"{"player":"P1","tile":[3,0],"end":"R","scores":[3,0]}]},{"#,
    r#""hands":[[[1,5],[4,4],[2,2]],[[1,1],[0,0],[3,3]]],"moves":["#,
    r#"{"player":"P2","tile":[1,1],"end":"L","scores":[3,0]},"#,
    r#"{"player":"P1","tile":[1,5],"end":"R","scores":[3,0]}]}]}"#,
);

fn refused_file(model: &mut impl ViewModel, bytes: &[u8]) -> String {
    let before = shown(model);
    let Refusal(why) = model.open(bytes).unwrap_err();
    assert_eq!(shown(model), before);
    why
}

pub(super) fn replay_of(text: &str) -> Replay {
    let mut replay = Replay::new(Pegout::new().games().clone(), FivesAndThrees::default());
    replay.open(text.as_bytes()).unwrap();
    replay
}

#[test]
fn each_train_operation_steps_to_its_result() {
    let mut model = Trains::default();
    let utf16: Vec<_> =
        format!("\u{feff}{TRAINS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    model.open(&utf16).unwrap();
    let (short, long, second) = ("[7|2][2|12]", "[1|7][7|2][2|12]", "[4|5][5|3]");
    let results = [vec![short], vec![long], vec![short, second], vec![long, second]];
    for (operation, result) in Operation::ALL.iter().zip(results) {
        let placements = vec!["front-flipped".into(), "back".into()];
        obey(&mut model, trains::Command::Choose { operation: operation.to_string(), placements });
        let start = model.properties();
        assert_eq!((start.players[0].next, start.result), (Some(1), None));
        obey(&mut model, trains::Command::GoTo { step: 1 });
        let message = model.properties().message;
        assert!(message.starts_with("Player 1 puts [2|7] on the front, flipped to [7|2]."));
        obey(&mut model, trains::Command::GoTo { step: start.steps });
        assert_eq!(model.properties().result.unwrap(), result);
        refusal(&mut model, trains::Command::GoTo { step: start.steps + 1 });
    }
}

#[test]
fn a_bad_train_file_is_refused_with_its_place() {
    let mut model = Trains::default();
    model.open(TRAINS.as_bytes()).unwrap();
    assert!(refused_file(&mut model, b"PK\x03\x04\x14\0").contains("plain text"));
    assert!(refused_file(&mut model, &vec![b' '; 2 << 20]).contains("limit of 1 MB"));
    let broken = "([[(1,2)]],\n [[(3,4), (5,6)]])";
    assert!(model.open(broken.as_bytes()).unwrap_err().0.contains("line 2, column 11"));
    let now = model.properties();
    assert_eq!((now.text.as_deref(), now.players.len(), now.result), (Some(broken), 0, None));
    let mistake = now.mistake.unwrap();
    assert_eq!(
        (mistake.excerpt, mistake.span),
        ([" [[(3,4), ", "(5,6)", "]])"].map(String::from), [22, 27])
    );
}

#[test]
fn a_replay_tells_the_round_and_where_the_record_goes_wrong() {
    let mut replay = replay_of(RECORD);
    obey(&mut replay, replay::Command::GoTo { step: 3 });
    let now = replay.properties();
    let told: Vec<_> = now.events.into_iter().map(|event| event.text).collect();
    assert_eq!(
        told,
        [
            "Round 1 is dealt. P1 to lead.",
            "P1 led 6-3. The ends make 9 (6+3) for 3 points.",
            "P2 knocked, holding no 6 or 3, so the turn passes.",
            "P1 played 6-6 on the left. The ends make 15 (6+6+3) for 8 points. \
             That would pass 5: bust, so 3 stands.",
            "P2 knocked, holding no 6 or 3, so the turn passes.",
            "P1 played 3-0 on the right. The ends make 12 (6+6+0) for 4 points. \
             That would pass 5: bust, so 3 stands.",
            "The round is over: nobody holds a 6 or 0. The scores carry on.",
        ]
    );
    assert!(now.warnings[0].contains("round 2, move 3: the record stops"));
    obey(&mut replay, replay::Command::GoTo { step: 5 });
    assert_eq!(replay.properties().message, "P2 led 1-1. The ends make 2 (1+1) for no points.");
}

#[test]
fn a_replay_file_may_mix_games_and_bad_lines() {
    let other = r#"{"game":"tic-tac-toe","winner":"P1","rules":{"size":1},"deals":"0","moves":[{"player":"P1","move":"X at (0,0)"}]}"#;
    let mut replay = replay_of(&format!("words\n{RECORD}\r\n\r\n{{\"game\":\"go\"}}\n{other}"));
    assert_eq!(replay.properties().game, 2);
    assert!(replay.properties().warnings[1].contains("2 lines that can't be read: game 1 and 3"));
    for (game, message) in [(1, "not a record"), (3, "`go`"), (4, "tic-tac-toe begins")] {
        obey(&mut replay, replay::Command::ChooseGame { game });
        assert!(replay.properties().message.contains(message));
    }
    obey(&mut replay, replay::Command::GoTo { step: 1 });
    assert_eq!(replay.properties().message, "P1 put X at row 1, column 1. P1 won.");
    assert!(refusal(&mut replay, replay::Command::ChooseGame { game: 5 }).contains("from 1 to 4"));
    assert!(refused_file(&mut replay, b"words").contains("not a record"));
    assert!(refused_file(&mut replay, b"\n").contains("no games"));
}

#[test]
fn a_board_names_its_players_and_is_shown_as_far_as_it_keeps_to_the_rules() {
    let record = |players: [&str; 2], squares: &[&str], forfeit: Option<&str>| {
        let turns = [("P1", "X"), ("P2", "O")].into_iter().cycle().zip(squares);
        let moves = turns
            .map(|((seat, mark), at)| json!({ "player": seat, "move": format!("{mark} at {at}") }));
        let record = json!({
            "game": "tic-tac-toe", "winner": "P1", "forfeit": forfeit, "players": players,
            "rules": {}, "deals": "0", "moves": moves.collect::<Vec<_>>(),
        });
        replay_of(&record.to_string())
    };
    let mut broken = record(["ann", "bob"], &["(0,0)", "(1,2)", "(0,0)"], None);
    obey(&mut broken, replay::Command::GoTo { step: 2 });
    let now = broken.properties();
    assert_eq!((now.steps, now.about.as_str()), (2, "ann as X, against bob as O."));
    assert_eq!(now.message, "bob put O at row 2, column 3.");
    assert!(now.warnings[0].contains("move 3: `X at (0,0)` is not a legal move"));
    assert_eq!(shown(&broken)["table"]["cells"][5]["mark"], "O");

    let mut twins = record(["ann", "ann"], &["(0,0)"], Some("P2"));
    obey(&mut twins, replay::Command::GoTo { step: 1 });
    assert_eq!(
        twins.properties().message,
        "ann (X) put X at row 1, column 1. ann (O) forfeited the game. ann (X) won."
    );
}

#[test]
fn only_the_start_of_a_long_replay_file_is_kept() {
    let now = replay_of(&format!("{RECORD}\n").repeat(1_001)).properties();
    assert_eq!(now.games, 1_000);
    assert!(now.warnings[1].starts_with("The file holds 1,001 games."));
}
