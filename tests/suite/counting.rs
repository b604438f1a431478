//! Each game is counted once, under one name, and within the bounds of what it counts.

use itertools::Itertools;

use crate::scratch::{Scratch, find, number};

fn run(config: &str) -> Scratch {
    let scratch = Scratch::with(config);
    scratch.ok("run c.toml --out out");
    scratch
}

#[test]
fn games_that_identical_variants_share_are_counted_once() {
    let consulted = |methods: &str| {
        let mine = "games = 100\nplayers.mine.tactics = ['win', 'highest']";
        let scratch = run(&format!("{mine}\n[[ablation]]\nplayer = 'mine'\nmethods = [{methods}]"));
        find(&scratch.rows("out/tactics.csv"), &[("player", "greedy")])["consulted"].clone()
    };
    // The subsets of two tactics are all the lists that the other methods play.
    assert_eq!(consulted("'shapley'"), consulted("'leave-one-out', 'build-up', 'shapley'"));
}

#[test]
fn a_player_that_is_named_like_a_variant_keeps_its_name_to_itself() {
    let scratch = run("games = 100\nplayers.mine.tactics = ['win', 'highest']\n\
         players.mine-without-highest.tactics = ['win', 'expected-gain']\n\
         [[ablation]]\nplayer = 'mine'\n[[ablation]]\nbaseline = 'mine'\nvariants = ['mine-without-highest']");
    let rows = scratch.rows("out/pairings.csv");
    assert!(rows.iter().map(|row| (&row["player"], &row["opponent"])).all_unique());
    let wins = |name| number(find(&rows, &[("player", name)]), "wins");
    assert!(wins("mine-without-highest") > 50.0 && wins("mine-without-highest (variant)") < 20.0);
}

#[test]
fn only_the_interval_of_a_margin_goes_below_zero() {
    let scratch = run("games = 200\ntactics.no-bust.keep = 'points <= my_need'\n\
         [tournament]\nplayers = ['no-bust,win,highest', 'expert', 'random']\nmeasures = true");
    let rows = scratch.rows("out/measures.csv");
    let below = rows.iter().filter(|row| row["ci_low"].starts_with('-'));
    assert_eq!(below.map(|row| &row["measure"]).unique().collect_vec(), ["margin"]);
}

#[test]
fn a_whole_number_may_be_written_with_a_point() {
    let sweep = |values: &str| {
        let mine = "games = 20\nplayers.mine.tactics = ['majority', 'highest']";
        format!(
            "{mine}\n[[sweep]]\nplayer = 'mine'\nvary = 'majority.at_least'\nvalues = [{values}]"
        )
    };
    assert_eq!(run(&sweep("3.0, 4.0")).tables("out"), run(&sweep("3, 4")).tables("out"));
    assert!(Scratch::with(&sweep("3.5, 4")).refused("run c.toml").contains("whole number"));
}
