//! Which tactic to move, and which list to use.

use itertools::Itertools;

use crate::scratch::{Scratch, assert_says, find, number};

#[test]
fn order_tries_every_move_and_leads_with_the_best() {
    let study =
        |list| format!("[[ablation]]\nname = '{list}'\nplayer = '{list}'\nmethods = ['order']\n");
    let scratch = Scratch::with(&format!(
        "games = 3000\n{}{}",
        study("highest,stitch,open-5-4,win"),
        study("win,highest")
    ));
    let said = scratch.ok("run c.toml --out out").stdout;
    let mut rows = scratch.rows("out/ablation.csv");
    rows.retain(|row| row["study"] != "win,highest");

    let list = ["highest", "stitch", "open-5-4", "win"];
    let moved = (0..4).cartesian_product(0..4).filter(|(from, to)| from != to).map(|(from, to)| {
        let mut moved = list.to_vec();
        let tactic = moved.remove(from);
        moved.insert(to, tactic);
        moved.join(",")
    });
    let tried = rows.iter().map(|row| row["moved_list"].clone()).sorted().collect_vec();
    assert_eq!(tried, moved.sorted().dedup().collect_vec());

    let row = find(&rows, &[("tactic", "win after highest")]);
    let alone = scratch.json("match win,highest,stitch,open-5-4 greedy --games 3000 --json");
    assert!((number(row, "rate_without") - alone["win_rate"].as_f64().unwrap()).abs() < 1e-6);
    assert_eq!(row["verdict"], "hurts");
    assert_eq!(
        find(&rows, &[("tactic", "open-5-4 before win")])["verdict"],
        "never-changed-a-move"
    );
    assert_says(
        &said,
        &["is to put highest after win, which gains", "No move of one tactic in win,highest helps"],
    );
}

const SHAPLEY: &str = "games = 1500\n[[ablation]]\nmethods = ['shapley']\n\
    player = 'win,force-knock,highest,first-legal,majority'\n";

#[test]
fn a_shapley_study_names_the_best_and_the_shortest_and_measures_them_afresh() {
    let scratch = Scratch::with(SHAPLEY);
    let said = scratch.ok("run c.toml --out out").stdout;
    let (rows, lists) = (scratch.rows("out/best_lists.csv"), scratch.rows("out/lists.csv"));
    let [best, shortest] = ["best", "shortest"].map(|choice| find(&rows, &[("choice", choice)]));
    let highest = lists.iter().map(|row| number(row, "win_rate")).fold(0.0, f64::max);
    assert_eq!(number(best, "first_win_rate"), highest);
    assert_eq!(shortest["tactics"], "win,highest");
    for row in [best, shortest] {
        assert!(
            row["win_rate"] != row["first_win_rate"] && number(row, "effect_low") > 0.1,
            "{row:?}"
        );
    }
    assert_says(
        &said,
        &["Of 32 lists, the best against greedy is win,highest", "Measured again on fresh deals"],
    );
}

#[test]
fn shards_give_the_second_measurement_too() {
    let scratch = Scratch::with(SHAPLEY);
    scratch.ok("run c.toml --out whole");
    (1..=3)
        .for_each(|shard| drop(scratch.ok(&format!("run c.toml --shard {shard}/3 --out {shard}"))));
    scratch.ok("merge 1 2 3 --out merged");
    assert_eq!(scratch.tables("merged"), scratch.tables("whole"));
    assert!(scratch.played("1") < 2 * 32 * 500 * 3 / 4, "the hopeless lists are spared");
}

#[test]
fn a_search_gives_its_gain_over_the_start() {
    let scratch = Scratch::with("[[optimise]]\nplayer = 'highest,win'\nbudget = 40_000");
    assert_says(
        &scratch.ok("run c.toml --out out").stdout,
        &["on highest,win, where the search started"],
    );
    let row = &scratch.rows("out/optimise.csv")[0];
    let rate = |list| {
        scratch.json(&format!("match {list} greedy --games {} --json", row["games"]))["win_rate"]
            .as_f64()
            .unwrap()
    };
    assert_eq!((&*row["tactics"], &*row["start"]), ("win,highest", "highest,win"));
    assert!((number(row, "effect") - (rate("win,highest") - rate("highest,win"))).abs() < 1e-6);
    assert!(number(row, "search_games") + number(row, "games") <= 40_000.0);
}
