use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{obey, refusal, settle, shown};
use crate::engine::record::players_named_in;
use crate::engine::{Entry, Fault, Luck, Moves, Tactic};
use crate::games::fives_and_threes::record::Record;
use crate::games::fives_and_threes::{self, End, FivesAndThrees, View};
use crate::run::Pegout;
use crate::ui::models::fives::Command::{self, Choose, Hint, NewGame, NextRound, Undo};
use crate::ui::models::fives::story::Kind;
use crate::ui::models::fives::{Fives, Lobby, Phase};
use crate::ui::models::replay::Replay;
use crate::ui::models::{Searches, Side, ViewModel};

#[derive(Clone)]
struct Blabs;

impl Tactic<FivesAndThrees> for Blabs {
    fn keep(&mut self, view: &View, _: Moves, _: Luck) -> Result<Moves, Fault> {
        Err(Fault::new(format!("I hold {:?}", view.hand())))
    }
}

fn start(opponent: &str, first: Side, seed: Option<u64>) -> Fives {
    let catalogue = fives_and_threes::catalogue().tactic(Entry::new("blabs", "nothing", Blabs));
    let definitions = Pegout::new().game(catalogue).definitions(None, Default::default()).unwrap();
    let opponents = [opponent, "random"].map(|name| definitions.player(name).unwrap());
    let lobby = Lobby {
        rules: FivesAndThrees::default(),
        catalogue: definitions.game.catalogue().unwrap().clone(),
        recipes: definitions.recipes.clone(),
        usual_opponent: opponents[0].clone(),
        opponents: opponents.into(),
        seed,
    };
    Fives::new(Arc::new(lobby), first, Searches::at_most(1))
}

fn first_legal(game: &Fives) -> Command {
    let hand = game.properties().hand;
    let held = hand.iter().find(|held| !held.choices.is_empty()).unwrap();
    Choose { tile: held.tile, end: held.choices[0].end }
}

/// Shows `watch` every state of a whole game.
fn play_out(game: &mut Fives, mut watch: impl FnMut(&mut Fives)) {
    loop {
        watch(game);
        match game.properties().phase {
            Phase::YourTurn => game.execute(first_legal(game)).unwrap(),
            Phase::RoundOver => game.execute(NextRound).unwrap(),
            Phase::ComputerTurn => while !game.advance() {},
            Phase::Won | Phase::Lost | Phase::Forfeited => return,
        }
    }
}

/// Every tile that is named, as `tile` or in words, high pip first.
fn tiles_in(value: &Value, found: &mut BTreeSet<[u64; 2]>) {
    let mut add = |a: u64, b: u64| found.insert([a.max(b), a.min(b)]);
    match value {
        Value::String(text) => {
            for window in text.as_bytes().windows(3) {
                if let &[a @ b'0'..=b'6', b'-', b @ b'0'..=b'6'] = window {
                    add((a - b'0').into(), (b - b'0').into());
                }
            }
        }
        Value::Array(items) => match &items[..] {
            [Value::Number(a), Value::Number(b)] => {
                _ = add(a.as_u64().unwrap(), b.as_u64().unwrap())
            }
            items => items.iter().for_each(|item| tiles_in(item, found)),
        },
        Value::Object(fields) => {
            let not_this_deal = ["scores", "ends", "earlier_events"];
            let others = fields.iter().filter(|(key, _)| !not_this_deal.contains(&&***key));
            others.for_each(|(_, field)| tiles_in(field, found));
        }
        _ => {}
    }
}

#[test]
fn whole_games_explain_everything_and_show_no_hidden_tile() {
    let mut kinds = Vec::new();
    for (seed, first) in (0..12).zip([Side::You, Side::Computer].into_iter().cycle()) {
        let (mut game, mut told) = (start("win,highest", first, Some(seed)), Vec::new());
        play_out(&mut game, |game| {
            let (now, mut named) = (game.properties(), BTreeSet::new());
            // The earlier rounds hold only what was shown at the time.
            assert!(now.earlier_events.iter().map(|event| &event.text).eq(&told));
            if now.phase == Phase::RoundOver {
                told.extend(now.events.iter().map(|event| event.text.clone()));
            }
            tiles_in(&shown(game), &mut named);
            assert_eq!(named.len(), now.hand.len() + now.scene.line.len());
            for event in now.events {
                let is_theirs = event.seat == Some(now.you.other());
                let is_drop = matches!(event.kind, Kind::Drop | Kind::Bust);
                assert_eq!(event.reason.is_some(), is_theirs && is_drop, "{}", event.text);
                kinds.push(event.kind);
            }
        });
        let end = game.properties();
        let winner = if end.phase == Phase::Won { end.you } else { end.you.other() };
        assert_eq!(end.scene.scores[winner.index()], 61);
    }
    for kind in [Kind::Bust, Kind::Knock, Kind::ChipOut, Kind::RoundOver, Kind::Win] {
        assert!(kinds.contains(&kind), "{kind:?}");
    }
}

#[test]
fn the_tactic_that_narrowed_last_is_named() {
    let mut reasons = BTreeSet::new();
    for seed in 0..6 {
        play_out(&mut start("win,highest", Side::You, Some(seed)), |game| {
            let events = game.properties().events;
            for (index, event) in events.iter().enumerate() {
                let Some(reason) = &event.reason else { continue };
                let has_won = events.get(index + 1).is_some_and(|next| next.kind == Kind::Win);
                assert!(has_won || reason.tactic != "Chosen by win.");
                reasons.insert(reason.tactic.clone());
            }
        });
    }
    assert_eq!(Vec::from_iter(reasons), ["Chosen by highest.", "Chosen by win."]);
}

#[test]
fn every_move_that_is_not_offered_is_refused_and_changes_nothing() {
    let mut reasons = String::new();
    play_out(&mut start("greedy", Side::You, Some(1)), |game| {
        let now = game.properties();
        let tiles = (0..=7).flat_map(|high| (0..=high).map(move |low| [high, low]));
        for tile in tiles.filter(|_| now.scene.round == 1) {
            let held = now.hand.iter().filter(|held| held.tile == tile);
            let ends: Vec<_> = held.flat_map(|held| &held.choices).map(|one| one.end).collect();
            for end in [None, Some(End::Left), Some(End::Right)] {
                let is_implied = ends == [None] || (end.is_none() && ends.len() == 1);
                if !is_implied && !ends.contains(&end) {
                    reasons += &refusal(game, Choose { tile, end });
                }
            }
        }
        if now.phase != Phase::RoundOver {
            refusal(game, NextRound);
        }
    });
    let causes = ["don't hold", "doesn't fit", "fits neither", "fits both", "not your turn"];
    for cause in causes.into_iter().chain(["round is over"]) {
        assert!(reasons.contains(cause), "{cause}");
    }
}

#[test]
fn a_hint_rates_every_move_until_one_is_made() {
    let mut game = start("greedy", Side::You, Some(2));
    let chances = |game: &Fives| -> Vec<_> {
        let hand = game.properties().hand;
        let choices = hand.iter().flat_map(|held| &held.choices);
        choices.filter_map(|choice| choice.chance_between_equals.zip(choice.chance)).collect()
    };
    obey(&mut game, Hint);
    let is_sound = |&(fair, own): &(f64, f64)| 0.05 < fair && fair < own && own < 0.9;
    assert_eq!(chances(&game).into_iter().filter(is_sound).count(), 9);
    let best = chances(&game).into_iter().map(|(fair, _)| fair).fold(0.0, f64::max);
    assert!(
        game.properties()
            .message
            .ends_with(&format!("{:.1}% to win between equals.", 100.0 * best))
    );
    let choice = first_legal(&game);
    obey(&mut game, choice);
    assert!(chances(&game).is_empty());
}

#[test]
fn undo_goes_back_through_a_whole_game() {
    let (mut game, mut turns) = (start("greedy", Side::Computer, Some(3)), Vec::new());
    play_out(&mut game, |game| {
        turns.extend((game.properties().phase == Phase::YourTurn).then(|| shown(game)));
    });
    let finished = json!(game.properties().finished);
    for mut turn in turns.into_iter().rev() {
        obey(&mut game, Undo);
        // The game stays among the finished ones.
        turn["finished"] = finished.clone();
        assert_eq!(shown(&game), turn);
    }
    assert!(refusal(&mut game, Undo).contains("no move"));
}

#[test]
fn only_a_listed_opponent_can_be_picked() {
    let mut game = start("greedy", Side::You, Some(4));
    let against = |name: &str| NewGame { opponent: Some(name.into()), first: None, rules: None };
    for name in ["champion", "win,highest", "./my_bot.py"] {
        assert!(refusal(&mut game, against(name)).starts_with("There is no opponent"));
    }
    obey(&mut game, against("Random"));
    assert_eq!(game.properties().opponent, "random");
}

#[test]
fn a_seed_fixes_the_deals_and_each_new_game_has_others() {
    let hand = |seed| shown(&start("greedy", Side::You, seed))["hand"].clone();
    assert_eq!(hand(Some(5)), hand(Some(5)));
    assert_ne!(hand(None), hand(None));
    let mut game = start("greedy", Side::You, Some(5));
    obey(&mut game, NewGame { opponent: None, first: None, rules: None });
    assert_ne!(shown(&game)["hand"], hand(Some(5)));
}

#[test]
fn a_fault_ends_the_game_without_the_players_own_words() {
    let mut game = start("blabs", Side::Computer, Some(6));
    settle(&mut game);
    let end = game.properties();
    assert_eq!((end.phase, &*end.message), (Phase::Forfeited, "blabs forfeits the game."));
    assert!(end.events.last().unwrap().text.starts_with("blabs has a tactic that failed."));
    assert!(!shown(&game).to_string().contains("I hold"));
}

#[test]
fn a_finished_game_has_its_whole_log_a_sound_record_and_a_review() {
    let mut game = start("skilled", Side::Computer, Some(3));
    let rules =
        |json: Value| NewGame { opponent: None, first: None, rules: json.as_object().cloned() };
    assert!(refusal(&mut game, rules(json!({ "hand_size": 15 }))).contains("hand_size"));
    obey(&mut game, rules(json!({ "hand_size": 7, "chip_out_point": true })));
    assert_eq!(game.properties().hand.len(), 7);
    assert!(refusal(&mut game, Command::Record { game: None }).contains("Finish"));
    assert!(refusal(&mut game, Command::Review { game: 1 }).contains("no finished game 1"));
    let mut choices = 0;
    play_out(&mut game, |game| {
        choices +=
            usize::from(game.properties().hand.iter().flat_map(|it| &it.choices).count() > 1);
        game.pause();
        game.resume();
    });
    obey(&mut game, Command::Record { game: Some(1) });
    obey(&mut game, Command::Review { game: 1 });

    let now = game.properties();
    let line = now.record.unwrap();
    assert_eq!(players_named_in(&line).unwrap(), ["skilled", "You"]);
    let (record, mut scores) = (Record::parse(&line).unwrap(), Vec::new());
    record.replay(FivesAndThrees::default(), |it| scores.push(it.after.view().scores())).unwrap();
    assert_eq!(scores.last(), Some(&now.scene.scores));
    let log = now.earlier_events.iter().chain(&now.events);
    assert_eq!(log.filter(|it| matches!(it.kind, Kind::Drop | Kind::Bust)).count(), scores.len());

    let review = now.review.unwrap();
    assert_eq!(review.turns.len(), choices);
    let worst = review.worst.iter().map(|&index| &review.turns[index]);
    let losses: Vec<_> =
        worst.map(|it| it.better.as_ref().unwrap().chance - it.played.chance).collect();
    assert!((3..=5).contains(&losses.len()) && losses.is_sorted_by(|a, b| a >= b), "{losses:?}");
    obey(&mut game, Undo);
    let now = game.properties();
    assert_eq!((now.finished.len(), now.finished_as, now.record), (1, None, None));
}

#[test]
fn finished_games_outlast_new_ones_and_are_reviewed_without_disturbing_them() {
    let mut game = start("greedy", Side::You, Some(1));
    play_out(&mut game, |_| {});
    obey(&mut game, Command::Review { game: 1 });
    let first_review = shown(&game)["review"].take();
    let random = Some("random".to_owned());
    obey(&mut game, NewGame { opponent: random, first: Some(Side::Computer), rules: None });
    play_out(&mut game, |_| {});
    assert_eq!(game.properties().finished_as, Some(2));

    // The computer leads, so it is thinking when the review is asked for.
    game.execute(NewGame { opponent: None, first: None, rules: None }).unwrap();
    obey(&mut game, Command::Review { game: 1 });
    assert_eq!(shown(&game)["review"], first_review);
    obey(&mut game, Command::Record { game: None });
    let now = game.properties();
    assert_eq!((now.phase, now.scene.line.len(), now.finished_as), (Phase::YourTurn, 1, None));
    let players: Vec<_> = now.record.unwrap().lines().filter_map(players_named_in).collect();
    assert_eq!(players, [["You", "greedy"], ["random", "You"]]);
    for number in [0, 3] {
        assert!(refusal(&mut game, Command::Record { game: Some(number) }).contains("no finished"));
    }
}

#[test]
fn a_record_without_rules_replays_by_the_default_ones_on_a_server_with_others() {
    let mut game = start("greedy", Side::You, Some(1));
    play_out(&mut game, |_| {});
    obey(&mut game, Command::Record { game: None });
    let mut record: Value = serde_json::from_str(&game.properties().record.unwrap()).unwrap();
    record.as_object_mut().unwrap().shift_remove("rules").unwrap();
    let seven = FivesAndThrees { hand_size: 7, ..FivesAndThrees::default() };
    let mut replay = Replay::new(Pegout::new().games().clone(), seven);
    replay.open(record.to_string().as_bytes()).unwrap();
    assert_eq!(replay.properties().warnings, [""; 0]);
    assert_eq!(replay.properties().about, "You as P1, against greedy as P2. 9 tiles each, to 61.");
}
