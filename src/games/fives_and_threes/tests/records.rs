use proptest::prelude::*;

use super::super::FivesAndThrees;
use super::super::notation::Pips;
use super::super::record::{self, Record};
use super::{any_rules, random_game, seeded};
use crate::engine::{Deals, Seat};

fn recorded(rules: FivesAndThrees, seed: u64) -> Record {
    let moves: Vec<_> = random_game(rules, seed).0.into_iter().map(|(_, choice)| choice).collect();
    Record::parse(&record::write(&rules, ["a", "b"], Deals::new(seed, 0), &moves, None)).unwrap()
}

fn check(record: &Record) -> Result<(), String> {
    record.replay(FivesAndThrees::default(), |_| {})
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_record_checks_and_any_one_change_is_caught_where_it_is(rules in any_rules(), seed: u64, place: prop::sample::Index) {
        let record = recorded(rules, seed);
        assert_eq!(check(&record), Ok(()));
        let round = place.index(record.rounds.len());
        let number = place.index(record.rounds[round].moves.len());
        let changed = |change: &dyn Fn(&mut record::Drop)| {
            let mut record = record.clone();
            change(&mut record.rounds[round].moves[number]);
            check(&record).unwrap_err()
        };
        let here = format!("round {}, move {}:", round + 1, number + 1);
        let others_tile = record.rounds[round].hands[record.rounds[round].moves[number].player.other().index()][0];
        assert!(changed(&|drop| drop.scores[1] += 1).starts_with(&here));
        assert!(changed(&|drop| drop.player = drop.player.other()).starts_with(&here));
        assert!(changed(&|drop| drop.tile = others_tile).starts_with(&here));
        assert!(changed(&|drop| drop.tile = Pips(7, 0)).contains("not a tile"));

        let mut cut_short = record.clone();
        cut_short.rounds[round].moves.pop();
        assert!(check(&cut_short).is_err());
        assert!(check(&Record { winner: record.winner.other(), ..record }).unwrap_err().contains("the winner is"));
    }
}

#[test]
fn a_record_made_elsewhere_may_open_with_p2_low_pip_first_in_any_notation() {
    let line = r#"{"Winner":"p1","rules":{"hand_size":1,"target":8},"rounds":[{"hands":[["6-6"],["(6,3)"]],"moves":[
        {"player":"P2","tile":[3,6],"end":"L","scores":[0,3]},{"player":"P1","tile":"[6|6]","end":"right","scores":[8,3]}]}]}"#;
    let record = Record::parse(line).unwrap();
    assert_eq!((check(&record), record.winner), (Ok(()), Seat::P1));
}

#[test]
fn a_forfeit_may_end_a_record_early() {
    let rules = FivesAndThrees::default();
    let forfeited_by = |seat| {
        check(
            &Record::parse(&record::write(&rules, ["a", "b"], Deals::new(1, 0), &[], Some(seat)))
                .unwrap(),
        )
    };
    assert_eq!(forfeited_by(Seat::P1), Ok(()));
    assert!(forfeited_by(Seat::P2).unwrap_err().contains("stops before"));
}
