//! Variants that play together give just what they give apart.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::scratch::{CONFIG, Ran, Scratch, files};

const DOMINO_STEPS: &[&str] = &[
    "'win'",
    "'block-win'",
    "'reach-59'",
    "'highest'",
    "'expected-gain'",
    "'keep-options'",
    "'majority(at_least=3)'",
    "'first-legal'",
    "'written'",
    "{ use = 'force-knock', when = 'my_need < 20' }",
    "{ player = 'greedy', when = 'my_score > 15' }",
];
const TRAIN_STEPS: &[&str] = &[
    "'first-fit'",
    "'doubles-first'",
    "'heaviest'",
    "'keep-options'",
    "'written'",
    "{ use = 'longest-chain', when = 'my_tiles < 6' }",
];
const BOARD_STEPS: &[&str] = &[
    "'win'",
    "'block'",
    "'fork'",
    "'centre'",
    "'corner'",
    "'written'",
    "{ use = 'search', depth = 2, when = 'moves_made > 2' }",
];

/// Every kind of ablation and a panel, for a random list against a random opponent.
fn studies(
    game: &'static str,
    rules: impl Strategy<Value = String>,
    steps: &'static [&'static str],
    expression: &'static str,
) -> impl Strategy<Value = String> {
    let list = |sizes| prop::collection::vec(select(steps), sizes).prop_map(|it| it.join(", "));
    (rules, list(2..6), list(0..4), 0..1000, 1..150).prop_map(
        move |(rules, mine, other, seed, pairs)| {
            format!(
                "game = '{game}'\nrandom_moves = {}\nrules = {{ {rules} }}\nseeds = [{seed}, 1000]\ngames = {}\n\
                 tactics.written.maximise = '{expression}'\n\
                 players.mine.tactics = [{mine}]\nplayers.other.tactics = [{other}]\n\
                 [tournament]\nplayers = ['mine', 'greedy', 'skilled']\nagainst = ['other']\n\
                 [[ablation]]\nplayer = 'mine'\nagainst = ['other']\n\
                 methods = ['leave-one-out', 'add-one', 'shapley', 'order']\n\
                 [[ablation]]\nplayer = 'mine'\nmethods = ['shapley']\nmeasure = 'moves'\n\
                 [[optimise]]\nplayer = 'mine'\nagainst = ['other']\nbudget = 10_000",
                seed % 3,
                2 * pairs
            )
        },
    )
}

fn domino_rules() -> impl Strategy<Value = String> {
    (1..=14, 5..90, any::<[bool; 2]>()).prop_map(|(tiles, target, [point, ends])| {
        format!(
            "hand_size = {tiles}, target = {target}, chip_out_point = {point}, chip_out_ends_round = {ends}"
        )
    })
}

#[track_caller]
fn assert_same_as_apart(scratch: &Scratch, threads: &[u32]) {
    scratch.run_config_apart().ends_with(0);
    for threads in threads {
        scratch.ok(&format!("run {CONFIG} --out out --fresh --threads {threads}"));
        assert_eq!(scratch.tables("../out"), scratch.tables("../apart"), "on {threads} threads");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 4,
        max_shrink_iters: 20,
        ..ProptestConfig::default()
    })]

    #[test]
    #[ignore = "slow"]
    fn in_dominoes(
        config in studies("fives-and-threes", domino_rules(), DOMINO_STEPS, "points - expected_reply")
    ) {
        assert_same_as_apart(&Scratch::nested(&config), &[1, 2, 7]);
    }

    #[test]
    #[ignore = "slow"]
    fn in_trains(
        config in studies("trains", "hand_size = 1?[2-9], max_pip = [89]", TRAIN_STEPS, "new_end")
    ) {
        assert_same_as_apart(&Scratch::nested(&config), &[1, 2, 7]);
    }

    #[test]
    #[ignore = "slow"]
    fn in_tic_tac_toe(config in studies("tic-tac-toe", "size = [2-5]", BOARD_STEPS, "my_lines")) {
        assert_same_as_apart(&Scratch::nested(&config), &[1, 2, 7]);
    }
}

#[test]
fn with_more_lists_than_a_set_holds_and_some_games_stored() {
    let config = |games, method| {
        format!(
            "games = {games}\n[[ablation]]\nmethods = ['{method}']\nplayer = \
             'win,block-win,reach-59,open-5-4,majority,expected-gain,force-knock,keep-options,highest'"
        )
    };
    let scratch = Scratch::nested("");
    for (games, method) in [(40, "leave-one-out"), (90, "build-up"), (140, "shapley")] {
        scratch.write("config.toml", config(games, method));
        scratch.run_config().ends_with(0);
    }
    assert!(scratch.played("../out") < 512 * 140);
    scratch.run_config_apart().ends_with(0);
    assert_eq!(scratch.tables("../out"), scratch.tables("../apart"));
}

/// A config with the player `bot`, which is `unruly.py` with these arguments and keys.
fn with_unruly(arguments: &str, keys: &str, rest: &str) -> Scratch {
    let bot = format!("{{ command = ['python3', 'unruly.py', {arguments}], {keys} }}");
    let scratch = Scratch::nested(&format!("players.bot = {bot}\n{rest}"));
    scratch.copy("tests/fixtures/bots", ".");
    scratch
}

#[test]
#[cfg(unix)]
#[ignore = "slow"]
fn a_fault_forfeits_only_the_variants_that_met_it() {
    let scratch = with_unruly(
        "'crash', '90'",
        "timeout_ms = 60_000, in_flight = 64",
        "games = 30\nplayers.mine.tactics = ['win', 'highest', { player = 'bot' }]\n\
         [[ablation]]\nplayer = 'mine'\n[[ablation]]\nplayer = 'skilled'\nagainst = ['bot']",
    );
    assert_same_as_apart(&scratch, &[2]);
    // Only without `highest` is the step asked often enough to fail.
    let faulty: Vec<_> =
        scratch.table("faults.csv").into_iter().map(|row| row["player"].clone()).collect();
    assert_eq!(faulty, ["bot", "mine-without-highest"]);
}

#[test]
#[cfg(unix)]
#[ignore = "slow"]
fn a_program_is_spared_the_requests_that_variants_share() {
    let requests = |run: fn(&Scratch) -> Ran| {
        let study = "games = 400\n[[ablation]]\nplayer = 'skilled'\nagainst = ['bot']";
        let scratch = with_unruly("'record', '1'", "timeout_ms = 60_000, in_flight = 64", study);
        run(&scratch).ends_with(0);
        let logs = files(&scratch.path(""), ".jsonl").into_iter();
        logs.map(|log| std::fs::read_to_string(log).unwrap().lines().count()).sum::<usize>()
    };
    let (together, apart) = (requests(Scratch::run_config), requests(Scratch::run_config_apart));
    assert!(3 * together < 2 * apart, "{together} and {apart}");
}

#[test]
#[cfg(unix)]
#[ignore = "slow"]
fn faults_stay_with_their_games_when_many_requests_are_in_flight() {
    for (misdeed, timeout) in [("crash", 60_000), ("illegal", 60_000), ("hang", 1000)] {
        let [one, many] = [1, 64].map(|in_flight| {
            let scratch = with_unruly(
                &format!("'{misdeed}', '150'"),
                &format!("timeout_ms = {timeout}, in_flight = {in_flight}"),
                "games = 20",
            );
            let ran = scratch.ok(&format!("match bot greedy --config {CONFIG} --threads 1 --json"));
            let played: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
            assert_ne!(played["faults"][0], 0);
            played
        });
        assert_eq!(one, many, "{misdeed}");
    }
}

#[test]
#[cfg(unix)]
#[ignore = "slow"]
fn only_a_bot_that_opts_in_is_sent_a_request_before_it_has_answered() {
    const BOT: &str = "import json, os\nwhile data := os.read(0, 1 << 20):\n    \
        while not data.endswith(b'\\n'): data += os.read(0, 1 << 20)\n    \
        print(data.count(b'\\n'), file=open('counts.log', 'a'))\n    \
        for line in data.splitlines(): print(json.dumps(json.loads(line)['legal'][0]), flush=True)";
    for (key, most) in [("", 1), ("in_flight = 5", 5)] {
        let scratch = Scratch::nested(&format!(
            "games = 100\n[[ablation]]\nplayer = 'skilled'\nagainst = ['bot']\n\
             [players.bot]\ncommand = ['python3', 'bot.py']\ntimeout_ms = 60_000\n{key}"
        ));
        scratch.write("bot.py", BOT);
        scratch.ok(&format!("run {CONFIG} --out out --threads 1"));
        let counts = scratch.read("counts.log");
        assert_eq!(counts.lines().map(|count| count.parse().unwrap()).max(), Some(most));
    }
}
