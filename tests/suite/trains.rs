//! Train files, the four operations and `pegout trains`.

use pegout::games::trains::{Operation, Placement, Table};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::scratch::{Ran, Scratch};

const SAMPLE: &str = include_str!("../../examples/trains/three-players.txt");
const FINISHED: &str = "[0|7][7|3][3|4][4|5][5|1][1|8]\n[2|10][10|10][10|6][6|11][11|4]\n[8|8]\n";

fn pegout_trains(file: &[u8], arguments: &str) -> (i32, String, String) {
    let scratch = Scratch::new();
    scratch.write("my hands.doc", file);
    let Ran { status, stdout, stderr } = scratch.run(&format!("trains {arguments} 'my hands.doc'"));
    (status, stdout, stderr)
}

#[test]
fn each_operation_prints_its_trains() {
    for (arguments, expected) in [
        ("one-player-one-move", "[7|3][3|4][4|5]\n"),
        ("onePlayerManyMoves", "[0|7][7|3][3|4][4|5][5|1][1|8]\n"),
        ("many-players-one-move", "[7|3][3|4][4|5]\n[2|10][10|10][10|6]\n[8|8]\n"),
        ("many-players-many-moves", FINISHED),
        ("one-player-many-moves --placements back,front", "[3|4][4|5][5|1]\n"),
        ("one-player-one-move --format quoted", "\"Result\"\n\"[7|3][3|4][4|5]\"\n\"\"\n"),
    ] {
        let run = pegout_trains(SAMPLE.as_bytes(), arguments);
        assert_eq!(run, (0, expected.into(), String::new()), "{arguments}");
    }
}

#[test]
fn steps_say_who_placed_which_tile_how_and_can_be_replayed() {
    let (mut table, mut replay): (Table, Table) =
        (SAMPLE.parse().unwrap(), SAMPLE.parse().unwrap());
    let steps = table.many_players_many_moves(Placement::ALL);
    let told = steps.iter().map(|step| format!("{} {} {}", step.player, step.tile, step.placement));
    let expected = "0 [3|7] front-flipped, 1 [2|10] front, 0 [5|1] back, 1 [6|11] back, \
        0 [7|0] front-flipped, 1 [11|4] back, 0 [8|1] back-flipped";
    assert_eq!(Vec::from_iter(told).join(", "), expected);
    for step in steps {
        assert_eq!(replay.players()[step.player].hand()[step.index], step.tile);
        assert_eq!(replay.move_player(step.player, Placement::ALL), Some(step));
    }
    assert_eq!(replay, table);
}

#[test]
fn an_empty_train_takes_the_first_tile_as_it_is_and_an_empty_hand_does_nothing() {
    let file = b"([[(1,2),(3,4)], [], []], [[], [(5,6)], []])";
    let (_, stdout, _) = pegout_trains(file, "many-players-many-moves --placements back-flipped");
    assert_eq!(stdout, "[1|2]\n[5|6]\n\n");
}

#[test]
fn a_file_reads_the_same_however_it_is_saved() {
    let windows = format!("\u{feff}\n{}\n", SAMPLE.replace(',', " ,\n\t")).replace('\n', "\r\n");
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [windows.as_bytes(), &wide] {
        assert_eq!(pegout_trains(file, "many-players-many-moves").1, FINISHED);
    }
    let plain: Table = "([[(5,4),(4,0)]],[[(1,5)]])".parse().unwrap();
    for text in ["([[5-4 4-0]], [[1-5]])", "\u{feff}([[[5|4][4|0]],], [[[1,5],]],)"] {
        assert_eq!(text.parse().as_ref(), Ok(&plain), "{text}");
    }
}

#[test]
fn a_mistake_is_named_with_its_line_and_column() {
    for (text, place, cause) in [
        ("", (1, 1), "expected `(`"),
        ("([[(1,2)]],\n [[(2,3)]]\n\n", (2, 11), "but the file ends"),
        ("([[(1,2),\n  (3;4)]], [[]])", (2, 3), "found `(3;4)`"),
        ("([[(1,-2)]], [[]])", (1, 4), "expected a tile"),
        ("([[(1,19)]], [[]])", (1, 4), "19 is too high"),
        ("([[] []], [[], []])", (1, 6), "`,` or `]` after hand 1"),
        ("([[], []], [[]])", (1, 7), "hand 2 has no train"),
        ("([], [[]])", (1, 7), "train 1 has no hand"),
        ("([[],[]],\n\n[[],[(1,2),(3,2)]])", (3, 12), "in train 2, [3|2] doesn't join the [1|2]"),
        ("([],\u{a0}[]) é", (1, 10), "expected nothing more"),
        (&format!("([{}", "[],".repeat(1_001)), (1, 3_003), "limit of 1000 hands"),
        (&format!("([[{}", "1-1 ".repeat(10_001)), (1, 40_004), "limit of 10000 tiles"),
    ] {
        let error = Table::parse(text).unwrap_err();
        assert_eq!((error.line, error.column), place, "{error}");
        let (status, stdout, stderr) = pegout_trains(text.as_bytes(), "one-player-one-move");
        assert_eq!((status, stdout.as_str()), (2, ""));
        assert!(stderr.contains(cause) && stderr.contains(&error.to_string()), "{stderr}");
    }
}

#[test]
fn a_file_may_have_a_line_for_each_hand_and_then_for_each_train() {
    let pair: Table = "([[(1,2),(3,4)], []], [[(4,4)], [(5,5)]])".parse().unwrap();
    for text in [
        "[(1,2),(3,4)].\n[].\n[(4,4)].\n[(5,5)].\n",
        "1,2;3,4\n[]\n\n4,4\n5,5",
        "[1|2][3|4]\n[]\n[4|4]\n[5|5]\n",
        "([[(1,2),(3,4)], []], [[(4,4)], [(5,5)]]).",
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&pair), "{text}");
    }
    let played = pegout_trains(b"[(1,2),(3,4)].\n[(4,4)].\n", "one-player-one-move");
    assert_eq!(played, (0, "[3|4][4|4]\n".into(), String::new()));
    assert!(Table::parse("1,2\n3,4\n4,4").unwrap_err().message.contains("hand 2 has no train"));
}

#[test]
fn hands_and_trains_may_have_a_file_each() {
    let play = |hands: &str, trains: &str| {
        let scratch = Scratch::new();
        scratch.write("hands.doc", hands);
        scratch.write("trains.doc", trains);
        scratch.run("trains many-players-one-move hands.doc trains.doc")
    };
    for (hands, trains) in [
        ("1,2;3,4\n6,5\n", "4,4\n5,5\n"),
        ("\u{feff}1, 2; 3, 4;\r\n\r\n6,5", "\n4,4\n\n5,5\n\n"),
        ("[[(1,2),(3,4)],[(6,5)]].", "[(4,4)].\n[(5,5)]."),
    ] {
        assert_eq!(play(hands, trains).ends_with(0).stdout, "[3|4][4|4]\n[6|5][5|5]\n", "{hands}");
    }
    for (hands, trains, cause) in [
        ("1,2\n6,5", "4,4\n5,x", ["trains.doc:2:1", "expected a tile"]),
        ("1,2\n6,5", "4,4", ["hands.doc:2:1", "hand 2 has no train"]),
        ("1,2\n\n6,5\n0,0", "4,4\n5,5\n\n3,3", ["hands.doc:3:1", "write []"]),
    ] {
        play(hands, trains).ends_with(2).says(&cause);
    }
    let repeat = ["trains.doc, line 1, column 1", "also at line 2, column 1 of the hands"];
    play("1,2\n4,4", "4,4\n5,5").ends_with(0).says(&repeat);
}

#[test]
fn a_repeated_tile_is_one_warning() {
    let file = b"([[(1,2),(2,1)]],\n[[(1,2)]])";
    let (status, stdout, stderr) = pegout_trains(file, "one-player-one-move");
    assert_eq!((status, stdout.as_str()), (0, "[2|1][1|2]\n"));
    let warning = "line 1, column 10: [2|1] appears twice; it is also at line 1, column 4";
    assert_eq!(stderr, format!("warning: my hands.doc, {warning}\n"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3_000,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(2),
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_is_refused_at_a_real_place_or_plays_without_losing_a_tile(
        start in 0..SAMPLE.len(),
        cut in 0..4usize,
        patch in "[\\[\\]()|,\\-0-9 \r\n\u{feff}]{0,3}|\\PC{0,3}|[0-9]{25}",
    ) {
        let text = [&SAMPLE[..start], &patch, SAMPLE.get(start + cut..).unwrap_or("")].concat();
        match text.parse::<Table>() {
            Err(error) => prop_assert!(text.get(error.span).is_some()),
            Ok(table) => for operation in Operation::ALL {
                let mut played = table.clone();
                operation.run(&mut played, Placement::ALL);
                for (before, after) in table.players().iter().zip(played.players()) {
                    let tiles: Vec<_> = after.train().tiles().collect();
                    let count = before.hand().len() + before.train().tiles().len();
                    prop_assert_eq!(after.hand().len() + tiles.len(), count);
                    prop_assert!(tiles.windows(2).all(|pair| pair[0].right() == pair[1].left()));
                }
            },
        }
    }
}
