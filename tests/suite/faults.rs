//! Faults of outside programs, wherever in an experiment they happen.

use crate::scratch::{Scratch, assert_says, find};

/// Answers nonsense when the condition holds of its request, `r`.
fn bot(fails: &str) -> String {
    format!(
        "import json, sys\nfor line in sys.stdin:\n    r = json.loads(line)\n    \
         print('oops' if {fails} else json.dumps(r['legal'][0]), flush=True)\n"
    )
}

#[test]
fn faults_of_a_studys_variants_are_counted_saved_and_flagged() {
    let scratch = Scratch::with(
        "games = 20\nplayers.f.command = ['python3', 'f.py']\n[[sweep]]\nplayer = 'f'\nvary = 'rules.hand_size'\nvalues = [7]",
    );
    scratch.write("f.py", bot("r['seed'] % 100 == 0"));
    scratch.ok("run c.toml --out out");
    let faults = scratch.rows("out/faults.csv");
    assert_eq!(
        find(&faults, &[("player", "f-with-hand_size=7")])["count"],
        scratch.rows("out/sweep.csv")[0]["faults"]
    );
    assert_says(&scratch.read("out/report.md"), &["Faults decided"]);
    assert!(scratch.path("out/faults").is_dir());
}

#[test]
#[ignore = "slow"]
fn who_is_left_out_depends_on_no_threads_and_stops_no_study() {
    let scratch = Scratch::with(
        "games = 10\nseed = 1\npaired = true\nrules.target = 20\n[[roster]]\neach = 'class/*.py'\ncommand = ['python3', '{}']\n\
         [[sweep]]\nplayer = 'fussy'\nvary = 'rules.hand_size'\nvalues = [4, 5, 6, 7]",
    );
    for (name, fails) in [
        ("sound", "False"),
        ("hopeless", "True"),
        ("fussy", "r['rules']['hand_size'] != 9"),
        ("shaky", "r['seed'] % 5 == 0"),
    ] {
        scratch.write(&format!("class/{name}.py"), bot(fails));
    }
    scratch.ok("run c.toml --out one --threads 1");
    scratch.ok("run c.toml --out three --threads 3");
    scratch.ok("report three");
    assert_eq!(scratch.tables("one"), scratch.tables("three"));
    let excluded = scratch.rows("one/excluded.csv");
    assert_says(
        &find(&excluded, &[("player", "hopeless")])["reason"],
        &["oops", "the request was"],
    );
    assert_says(&find(&excluded, &[("player", "shaky")])["reason"], &["it forfeited"]);
    assert_eq!(excluded.len(), 2);
    // Under the config's own rules it is sound.
    assert_says(&scratch.read("one/report.md"), &["It fails at"]);
}
