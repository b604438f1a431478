//! A class's league is fair, and a teacher can mark from it.

use std::fs;

use itertools::Itertools;

use crate::scratch::{CONFIG, Scratch, assert_says, files, find};

const NAMES: [&str; 3] = ["ada", "ben", "cat"];

fn class(keys: &str) -> Scratch {
    let roster =
        "download = 'gradebook'\npython = '*.py'\nfeatures = ['points']\ntimeout_ms = 60_000";
    let scratch = Scratch::nested(&format!(
        "games = 20\ntournament.against = ['greedy']\n{keys}\n[[roster]]\n{roster}"
    ));
    scratch.copy("examples/bots/gradebook", "gradebook");
    scratch
}

#[test]
#[ignore = "slow"]
fn a_league_has_a_secret_seed_that_its_folder_keeps_and_no_deal_twice() {
    let scratch = class("");
    let setup = |flags: &str| {
        scratch.ok(&format!("run {CONFIG} {flags}"));
        let folder = flags.split(' ').nth(1).unwrap();
        let manifest: serde_json::Value =
            serde_json::from_str(&scratch.read(&format!("../{folder}/manifest.json"))).unwrap();
        assert_eq!(manifest["config"]["paired"], false);
        (manifest["config"]["seeds"][0].as_u64().unwrap(), scratch.tables(&format!("../{folder}")))
    };
    let first = setup("--out one");
    assert!(first.0 > 1 << 24 && first.0 != setup("--out two").0);
    assert_eq!(setup("--out one --fresh"), first);
    assert_eq!(setup(&format!("--out two --seed {}", first.0)), first);
    assert_says(&scratch.refused(&format!("run {CONFIG} --shard 1/2")), &["the same `--seed`"]);
}

#[test]
#[ignore = "slow"]
fn each_student_has_a_row_and_a_page_and_the_public_league_names_nobody() {
    let scratch = class("[report]\nanonymous = true\nfeedback = true");
    scratch.run_config().ends_with(0);
    let rows = scratch.table("submissions.csv");
    let statuses = rows
        .iter()
        .map(|row| [&row["submission"], &row["status"], &row["players"]].map(|it| &**it));
    assert_eq!(
        statuses.collect_vec(),
        [["ada", "played", "1"], ["ben", "played", "1"], ["cat", "left-out", "0"]]
    );
    assert_eq!(
        rows[0]["win_rate"],
        find(&scratch.table("standings.csv"), &[("player", "ada")])["win_rate"]
    );
    assert_says(&rows[2]["reason"], &["illegal-move", "that tile doesn't fit", "the request was"]);
    assert!(files(&scratch.path("../out/faults"), "cat-1.jsonl").len() == 1);

    let words = |text: String| {
        text.to_lowercase().split(|it: char| !it.is_alphabetic()).map(String::from).collect_vec()
    };
    let public = files(&scratch.path("../out/public"), "");
    assert_eq!(public.len(), 3);
    for file in &public {
        let text = fs::read_to_string(file).unwrap();
        assert!(
            text.contains(&rows[0]["alias"])
                && words(text).iter().all(|word| !NAMES.contains(&&**word))
        );
    }
    let pages = NAMES.map(|name| scratch.read(&format!("../out/feedback/{name}.html")));
    assert_says(
        &pages[0],
        &[
            &rows[0]["alias"],
            "Go out.",
            "line-12-doubles",
            "The worst moves",
            "legal move on every turn",
        ],
    );
    assert_says(&pages[2], &["took no part", "fit there"]);
    let seed = serde_json::from_str::<serde_json::Value>(&scratch.read("../out/manifest.json"))
        .unwrap()["config"]["seeds"][0]
        .to_string();
    for (page, own) in pages.iter().zip(NAMES) {
        assert!(
            !page.contains(&seed)
                && words(page.clone()).iter().all(|word| word == own || !NAMES.contains(&&**word)),
            "{own}"
        );
    }
    for command in ["report out", &format!("run {CONFIG} --out out")] {
        scratch.ok(command);
        assert!(
            NAMES.map(|name| scratch.read(&format!("../out/feedback/{name}.html"))) == pages,
            "{command}"
        );
    }
}
