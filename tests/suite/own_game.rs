//! The runner, statistics and reports with a game that they have never heard of.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pegout::{Catalogue, Entry, Fault, Luck, Match, Moves, Pegout, Tactic};

use crate::scratch::{Scratch, find, number};

#[path = "../../examples/own_game.rs"]
#[expect(dead_code, reason = "the example's `main` isn't called")]
mod tricks;

use tricks::{Tricks, View};

/// Fails on one turn in ten.
#[derive(Clone)]
struct Flaky;

impl Tactic<Tricks> for Flaky {
    fn keep(&mut self, _: &View, candidates: Moves, luck: Luck) -> Result<Moves, Fault> {
        if luck.stream().below(10) == 0 { Err(Fault::new("out of ideas")) } else { Ok(candidates) }
    }
}

fn catalogue() -> Catalogue<Tricks> {
    tricks::catalogue()
        .tactic(Entry::new("flaky", "anything, if it works", Flaky))
        .tactic(Entry::new("cheat", "cards that it doesn't hold", |_: &View, held| {
            Moves::from_bits(!0) - held
        }))
        .tactic(Entry::new("boom", "nothing", |_: &View, _: Moves| -> Moves {
            panic!("a bug in a tactic")
        }))
}

fn run(catalogue: Catalogue<Tricks>, scratch: &Scratch, out: &str, threads: &str) {
    let [config, out] =
        ["c.toml", out].map(|name| scratch.path(name).into_os_string().into_string().unwrap());
    Pegout::new()
        .game(catalogue)
        .run(["run", &config, "--out", &out, "--threads", threads])
        .unwrap();
}

#[test]
fn draws_and_faults_are_counted_the_same_on_any_threads_and_in_shared_games() {
    let scratch = Scratch::with(
        "game = 'tricks'\ngames = 4000\nplayers.shaky.tactics = ['flaky', 'beat', 'lowest']\n\
         tournament.players = ['shaky', 'thrifty', 'random']\n[[ablation]]\nplayer = 'shaky'",
    );
    run(catalogue(), &scratch, "one", "1");
    run(catalogue(), &scratch, "five", "5");
    run(catalogue().with_shared_games(), &scratch, "shared", "2");
    assert_eq!(scratch.tables("one"), scratch.tables("five"));
    assert_eq!(scratch.tables("one"), scratch.tables("shared"));

    let pairings = scratch.rows("one/pairings.csv");
    let sound = find(&pairings, &[("player", "thrifty"), ("opponent", "random")]);
    let [wins, draws, losses] = ["wins", "draws", "losses"].map(|column| number(sound, column));
    assert!(draws > 500.0 && wins > losses);
    assert_eq!(wins + draws + losses, 4000.0);
    assert!((number(sound, "win_rate") - (wins + draws / 2.0) / 4000.0).abs() < 1e-6);

    // Five of a hand's six turns offer a choice, so 1 - 0.9^5 = 41% of games are forfeited.
    let shaky = find(&pairings, &[("player", "shaky"), ("opponent", "thrifty")]);
    assert!((1500.0..1780.0).contains(&number(shaky, "faults")));
    assert!(number(shaky, "losses") > number(shaky, "faults"));
    assert_eq!(find(&pairings, &[("player", "thrifty"), ("opponent", "shaky")])["faults"], "0");
    assert_eq!(find(&scratch.rows("one/faults.csv"), &[("player", "shaky")])["kind"], "tactic");
    assert_eq!(
        find(&scratch.rows("one/ablation.csv"), &[("tactic", "flaky")])["verdict"],
        "failing"
    );
}

#[test]
fn a_tactic_cannot_make_an_illegal_move() {
    let result =
        Pegout::new().game(catalogue()).play(&Match::new("cheat", "random").games(500)).unwrap();
    assert_eq!((result.wins[0], result.faults), (result.wins[1], [0, 0]));
}

#[test]
fn a_tactic_that_panics_fails_the_run_and_hangs_nothing() {
    let error =
        Pegout::new().game(catalogue()).play(&Match::new("boom", "random").threads(3)).unwrap_err();
    assert_eq!(error.exit_status(), 1);
}

#[test]
fn the_records_of_any_game_can_be_checked() {
    let (scratch, app) = (Scratch::new(), Pegout::new().game(catalogue()));
    let file = scratch.path("games.jsonl").into_os_string().into_string().unwrap();
    app.run(["match", "flaky,beat", "random", "--games", "41", "--record", &file]).unwrap();
    app.run(["replay", "--check", &file]).unwrap();
    let records = scratch.read("games.jsonl");
    assert_eq!(records.lines().count(), 41);
    scratch.write("games.jsonl", records.replacen(r#""winner":"P1""#, r#""winner":"P2""#, 1));
    assert_eq!(app.run(["replay", "--check", &file]).unwrap_err().exit_status(), 1);
}

#[test]
fn a_slow_step_is_asked_each_question_once_if_the_game_opts_in() {
    // With two cards each, a player's only choice is its first.
    let scratch = Scratch::with(
        "game = 'tricks'\nrules.cards = 2\ngames = 100\n[tournament]\nagainst = ['random']\n\
         players = ['slow', 'slow,beat', 'slow,lowest', 'slow,beat,lowest']",
    );
    let questions = |catalogue: Catalogue<Tricks>, out| {
        let asked = Arc::new(AtomicU64::new(0));
        let counter = asked.clone();
        let slow = move |_: &View, candidates: Moves| {
            counter.fetch_add(1, Relaxed);
            candidates
        };
        run(catalogue.tactic(Entry::new("slow", "anything", slow)), &scratch, out, "2");
        asked.load(Relaxed)
    };
    // Either way, 800 more are for the counts of turns changed.
    assert_eq!(questions(catalogue(), "apart"), 800 + 4 * 100);
    assert_eq!(questions(catalogue().with_shared_games(), "shared"), 800 + 100);
}

#[test]
fn a_game_offers_its_own_measures_and_situations() {
    let scratch = Scratch::with(
        "game = 'tricks'\ngames = 200\n[tournament]\nplayers = ['thrifty', 'random']\nmeasures = true\n\
         [[ablation]]\nplayer = 'thrifty'\nby = true",
    );
    run(catalogue(), &scratch, "out", "2");
    let measures = scratch.rows("out/measures.csv");
    let mean = |player, measure| {
        number(find(&measures, &[("player", player), ("measure", measure)]), "mean")
    };
    assert_eq!(mean("thrifty", "moves"), 12.0);
    assert!((mean("thrifty", "tricks") + mean("random", "tricks") - 6.0).abs() < 1e-6);
    // No card can beat one that hasn't been led.
    assert_eq!(
        find(&scratch.rows("out/situations.csv"), &[("tactic", "beat")])["effect"],
        "0.000000"
    );
}
