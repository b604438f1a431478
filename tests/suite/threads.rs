//! How the games are shared among threads.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use pegout::games::fives_and_threes::{self, FivesAndThrees, View};
use pegout::rand::seq::IteratorRandom;
use pegout::{Entry, Event, Fault, Luck, Match, Moves, Pegout, Run, Stage, Tactic};
use rayon::prelude::*;

use crate::scratch::Scratch;

fn with_tactic(tactic: impl Tactic<FivesAndThrees> + Clone + Sync + 'static) -> Pegout {
    Pegout::new().game(fives_and_threes::catalogue().tactic(Entry::new("mine", "some", tactic)))
}

fn mine_against_greedy(games: u64, threads: usize) -> Match {
    Match::new("mine", "greedy").games(games).threads(threads)
}

#[test]
fn every_thread_gets_some_of_one_pairing_and_no_game_is_played_twice() {
    let (threads, turns) = (Arc::new(Mutex::new(HashSet::new())), Arc::new(AtomicU64::new(0)));
    let (seen, asked) = (threads.clone(), turns.clone());
    let app = with_tactic(move |_: &View, candidates: Moves| {
        seen.lock().unwrap().insert(thread::current().id());
        asked.fetch_add(1, Relaxed);
        // Sleeping lets the other threads run, however busy the machine is.
        thread::sleep(Duration::from_micros(200));
        candidates
    });
    let [alone, shared] = [1, 3].map(|count| {
        let result = app.play(&mine_against_greedy(200, count)).unwrap();
        assert_eq!(threads.lock().unwrap().drain().count(), count);
        (result, turns.swap(0, Relaxed))
    });
    assert_eq!(alone, shared);
}

/// These lists soon disagree, so their family stops sharing its games.
#[test]
fn a_family_that_breaks_up_keeps_all_its_games() {
    let config = "games = 6000\nseeds = [1, 2]\n\
                  tournament = { players = ['random', 'first-legal', 'highest'], against = ['win'] }";
    let tables = [1, 7].map(|threads| {
        let latest = Arc::new(Mutex::new((0, 0)));
        let heard = latest.clone();
        let run = Run::text(config).threads(threads).observer(move |event| {
            if let Event::Progress { stage: Stage::Playing, done, total, .. } = event {
                *heard.lock().unwrap() = (done, total);
            }
        });
        let result = Pegout::new().execute(&run).unwrap();
        assert_eq!(*latest.lock().unwrap(), (36_000, 36_000));
        assert!(result.pairings().iter().all(|pairing| pairing.games == 12_000));
        result.table("seeds.csv")
    });
    assert_eq!(tables[0], tables[1]);
}

#[test]
fn a_tactic_may_use_rayon_itself() {
    let app = with_tactic(|view: &View, candidates: Moves| {
        let moves: Vec<_> = candidates.iter().collect();
        let most = moves.par_iter().map(|&choice| view.points(choice)).max();
        candidates.such_that(|choice| Some(view.points(choice)) == most)
    });
    let [alone, shared] = [1, 7].map(|count| app.play(&mine_against_greedy(2000, count)).unwrap());
    assert_eq!(alone, shared);
}

#[test]
fn a_tactic_may_draw_from_its_luck_with_rand() {
    #[derive(Clone)]
    struct Lucky;

    impl Tactic<FivesAndThrees> for Lucky {
        fn keep(&mut self, _: &View, candidates: Moves, luck: Luck) -> Result<Moves, Fault> {
            Ok(candidates.iter().choose(&mut luck.stream()).into_iter().collect())
        }
    }

    let app = with_tactic(Lucky);
    let [alone, shared] = [1, 2].map(|count| app.play(&mine_against_greedy(2000, count)).unwrap());
    assert_eq!(alone, shared);
    // The random player wins 3.1% against greedy.
    assert!(alone.ci[0] < 0.031 && 0.031 < alone.ci[1], "{alone:?}");
}

#[cfg(unix)]
#[test]
fn a_bot_is_not_started_again_for_each_slice_or_seed() {
    let scratch = Scratch::nested(
        "games = 200\nseeds = [1, 2, 3]\nplayers.bot.command = ['python3', 'bot.py']\n\
         players.bot.timeout_ms = 60_000\n\
         tournament = { players = ['bot'], against = ['greedy', 'random', 'skilled'] }",
    );
    let bot = "import json, sys\nopen('../starts', 'a').write('.')\nfor line in sys.stdin:\n \
               print(json.dumps(json.loads(line)['legal'][0]), flush=True)";
    scratch.write("bot.py", bot);
    scratch.run_config().ends_with(0);
    // Three check its answers. Each of the two threads has one for the games, and one for the samples.
    let starts = scratch.read("../starts").len();
    assert!((4..=7).contains(&starts), "{starts}");
}
