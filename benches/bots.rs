//! The figures in `docs/dev/performance.md` for expressions, bots and classes.
//!
//! `cargo bench --bench bots -- NAME` runs one part: `expressions`, `protocol`, `reuse`, `roster` or `panel`.
//! The last two take minutes, need GNU time, and run only when named; `roster` needs GHC. Each times the whole program.

#[path = "../tests/suite/class.rs"]
mod class;
#[path = "../tests/suite/scratch.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod scratch;

use std::time::Instant;

use scratch::{CONFIG, PEGOUT, Scratch, finish};

const REPEATS: usize = 5;

fn seconds(work: impl FnOnce()) -> f64 {
    let clock = Instant::now();
    work();
    clock.elapsed().as_secs_f64()
}

/// The median, in games a second.
fn speed(scratch: &Scratch, [a, b]: [&str; 2], games: u32, threads: u32) -> f64 {
    let args = format!("match {a} {b} --config {CONFIG} --games {games} --threads {threads}");
    let mut times = [(); REPEATS].map(|()| seconds(|| _ = scratch.ok(&args)));
    times.sort_by(f64::total_cmp);
    f64::from(games) / times[REPEATS / 2]
}

fn expressions() {
    let scratch = Scratch::nested("[tactics.written]\nmaximise = 'points - expected_reply'");
    // On both sides of the table, so that no cheaper player dilutes the difference.
    let [built_in, written] = ["expected-gain", "written"]
        .map(|tactic| speed(&scratch, [tactic, &format!("win,{tactic}")], 200_000, 1));
    println!("expected-gain, one thread: {built_in:.0} games a second built in");
    println!("  {written:.0} as an expression: {:.2} of the speed", written / built_in);
}

fn protocol() {
    let scratch = Scratch::nested(&format!(
        "[players.served]\ncommand = [{PEGOUT:?}, 'bot', 'greedy']\n\
         [players.in-flight]\ncommand = [{PEGOUT:?}, 'bot', 'greedy']\nin_flight = 256\n\
         [players.python]\ncommand = ['python3', 'my_bot.py']"
    ));
    scratch.copy("examples/bots", ".");
    for (player, games) in [("served", 10_000), ("in-flight", 10_000), ("python", 3000)] {
        for threads in [1, 2] {
            let speed = speed(&scratch, [player, "greedy"], games, threads);
            println!("{player} against greedy, {threads} threads: {speed:.0} games a second");
        }
    }
}

/// A run whose games are all stored, with a bot to check and with none.
fn reuse() {
    let [with_bot, without] = ["python", "greedy"].map(|player| {
        let scratch = Scratch::nested(&format!(
            "games = 200\ntournament.players = ['{player}', 'random']\n\
             [players.python]\ncommand = ['python3', 'my_bot.py']"
        ));
        scratch.copy("examples/bots", ".");
        scratch.run_config().ends_with(0);
        let mut times = [(); REPEATS].map(|()| seconds(|| _ = scratch.run_config().ends_with(0)));
        times.sort_by(f64::total_cmp);
        times[REPEATS / 2]
    });
    println!("a stored run: {with_bot:.2} s with the Python example, {without:.2} s without");
}

/// Prints the time and the peak memory of a class's run, and gives the time.
fn league(scratch: &Scratch, what: &str, players: usize) -> f64 {
    let mut command = scratch.program("time");
    command.args(["-f", "%M", PEGOUT, "run", "my work/config.toml", "--out", "out"]);
    let mut said = String::new();
    let time = seconds(|| said = finish(&mut command).ends_with(0).stderr);
    assert_eq!(scratch.table("standings.csv").len(), players);
    println!("{what}: {time:.0} s, {} kB at most in one process", said.lines().last().unwrap());
    time
}

fn with_keys(scratch: &Scratch, keys: &str) {
    scratch.write("config.toml", format!("{}\n{keys}", scratch.read("config.toml")));
}

fn roster() {
    let [trusted, scratch] = [(); 2].map(|()| class::class(150, 10));
    with_keys(&trusted, "trusted = true");
    let unconfined = league(&trusted, "150 trusted submissions, from an empty cache", 140);
    let confined = league(&scratch, "the same, confined", 140);
    println!("confinement takes {:.2} of the time", confined / unconfined);
    class::submit(&scratch, "entry 001", &class::sound(999));
    league(&scratch, "after one is edited", 140);
    with_keys(&scratch, "[report]\nfeedback = true");
    league(&scratch, "adding feedback", 140);
}

/// The submissions are in Python, since compiling so many would take most of the time.
fn panel() {
    let roster = "[[roster]]\neach = 'class/*/bot.py'\ncommand = ['python3', '-S', '{}']";
    let scratch = Scratch::nested(&format!(
        "games = 10\ntournament.against = ['greedy', 'random']\n{roster}"
    ));
    let bot = include_str!("../examples/bots/my_bot.py");
    (0..1500).for_each(|number| scratch.write(&format!("class/{number}/bot.py"), bot));
    league(&scratch, "1,500 submissions against a panel", 1502);
}

fn main() {
    let name = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    match name.as_deref() {
        Some("expressions") => expressions(),
        Some("protocol") => protocol(),
        Some("reuse") => reuse(),
        Some("roster") => roster(),
        Some("panel") => panel(),
        Some(_) => {}
        None => {
            expressions();
            protocol();
            reuse();
        }
    }
}
