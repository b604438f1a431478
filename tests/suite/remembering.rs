//! A pairing has the same figures in a match, in a study and in a reused folder, whatever its bot
//! keeps between requests. These tests need `python3`.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::scratch::{CONFIG, Scratch, assert_says, find};

/// What each kind of bot adds to the index of its move. The last counts the requests of its game.
const KINDS: [&str; 3] = [
    "extra = 0",
    "extra = random.Random(request['seed']).randrange(9)",
    "opening = request['scores'] == [0, 0] and len(request['hand']) == 4\n    \
     extra = 0 if opening else memory['asked'] + 1\n    memory['asked'] = extra",
];
const AS_COMMAND: &str = "command = ['python3', 'bot.py']\ntactics = ['a', 'b']";
const AS_FUNCTION: &str = "python = 'bot.py'\nfunction = 'choose'";
const SERVE: &str = "if __name__ == '__main__':\n    for line in sys.stdin:\n        \
    request = json.loads(line)\n        print(json.dumps(choose(request, request['legal'])), flush=True)\n";
const STUDIES: [&str; 3] = [
    "[[ablation]]\nplayer = 'mine'\nmethods = ['shapley']",
    "[[ablation]]\nplayer = 'mine'\n[[ablation]]\nplayer = 'skilled'\nagainst = ['mine']",
    "[[ablation]]\nplayer = 'greedy'\nagainst = ['mine']\nmethods = ['build-up']",
];

fn script(kind: &str) -> String {
    format!(
        "import json, random, sys\nshift = int(open('shift.dat').read())\nmemory = {{'asked': 0}}\n\
         def choose(request, moves):\n    {kind}\n    extra += len(request.get('tactics', []))\n    \
         if request['scores'][0] == 7:\n        return moves[shift % len(moves)]\n    \
         if len(moves) == 3:\n        return moves[-1]\n    return moves[extra % len(moves)]\n{SERVE}"
    )
}

fn config(player: &str, seed: u32, study: &str) -> String {
    format!(
        "games = 40\nseed = {seed}\nrules = {{ hand_size = 4, target = 21 }}\n\
         [tournament]\nplayers = ['mine', 'greedy']\n[players.mine]\n{player}\ntimeout_ms = 60_000\n{study}"
    )
}

fn wins_in_a_run(scratch: &Scratch) -> u64 {
    scratch.run_config().ends_with(0);
    let pairings = scratch.table("pairings.csv");
    find(&pairings, &[("player", "mine"), ("opponent", "greedy")])["wins"].parse().unwrap()
}

#[track_caller]
fn assert_one_figure(kind: &str, player: &str, study: &str, seed: u32, shift: u32) {
    let scratch = Scratch::nested(&config(player, seed, study));
    scratch.write("bot.py", script(kind));
    let in_a_match = || {
        let flags = format!("--config {CONFIG} --games 40 --seed {seed} --json");
        scratch.json(&format!("match mine greedy {flags}"))["wins"][0].as_u64().unwrap()
    };
    scratch.write("shift.dat", "0");
    let wins = wins_in_a_run(&scratch);
    assert_eq!(wins, in_a_match());
    let shared = scratch.tables("../out");
    scratch.run_config_apart().ends_with(0);
    assert_eq!(shared, scratch.tables("../apart"));

    scratch.write("config.toml", config(player, seed, ""));
    assert_eq!(wins_in_a_run(&scratch), wins);
    scratch.write("shift.dat", shift.to_string());
    assert_eq!(wins_in_a_run(&scratch), in_a_match());
    assert_eq!(scratch.played("../out"), 40);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 1,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    #[ignore = "slow"]
    fn as_a_command(studies in [select(&STUDIES[..]), select(&STUDIES[..]), select(&STUDIES[..1])], seed in 0..1000_u32, shift in 1..9_u32) {
        KINDS.iter().zip(studies).for_each(|(kind, study)| assert_one_figure(kind, AS_COMMAND, study, seed, shift));
    }

    #[test]
    #[ignore = "slow"]
    fn as_a_function(studies in [select(&STUDIES[..]), select(&STUDIES[..]), select(&STUDIES[..2])], seed in 0..1000_u32, shift in 1..9_u32) {
        KINDS.iter().zip(studies).for_each(|(kind, study)| assert_one_figure(kind, AS_FUNCTION, study, seed, shift));
    }
}

#[test]
fn a_bot_that_seeds_its_generator_once_is_not_taken_to_repeat_itself() {
    let scratch = Scratch::nested(&config(AS_COMMAND, 1, "[[ablation]]\nplayer = 'mine'"));
    let choose = "def choose(request, moves):\n    return random.choice(moves)";
    scratch
        .write("bot.py", format!("import json, random, sys\nrandom.seed(42)\n{choose}\n{SERVE}"));
    scratch.run_config().ends_with(0).says(&["doesn't repeat itself"]);
    assert!(scratch.table("ablation.csv").iter().all(|row| row["turns_sampled"] == "0"));
    assert_says(&scratch.read("../out/report.md"), &["gave other answers to the same requests"]);
}

#[test]
fn a_bot_that_plays_a_move_which_a_step_has_ruled_out_is_remarked_on() {
    let step = "[players.helped]\ntactics = ['highest', { player = 'mine' }]";
    let scratch = Scratch::nested(&config("command = ['python3', 'bot.py']", 1, step));
    let choose = "def choose(request, moves):\n    first = request['hand'][0]\n    \
                  return moves[0] if request['history'] else {'tile': first, 'end': 'L'}";
    scratch.write("bot.py", format!("import json, sys\n{choose}\n{SERVE}"));
    scratch
        .ok(&format!("match helped greedy --config {CONFIG} --games 400"))
        .says(&["an earlier step had ruled out"]);
}
