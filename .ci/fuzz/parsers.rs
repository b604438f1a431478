//! Feeds one of pegout's parsers, chosen by the input's first byte. Any panic is a find.
#![no_main]

use std::fs;
use std::sync::LazyLock;

use pegout::Pegout;
use pegout::games::{tic_tac_toe::Board, trains};

static APP: LazyLock<Pegout> = LazyLock::new(Pegout::new);
static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((kind, bytes)) = input.split_first() else { return };
    let text = String::from_utf8_lossy(bytes);
    match kind {
        b't' => drop(trains::Table::parse(&text)),
        b'b' => drop(Board::parse(&text, None, None)),
        b'd' => run(&["advise", "greedy", &format!("--hand={text}")]),
        // A listing reads the whole config, and runs none of its programs.
        b'c' => run(&["players", "--config", &file("c.toml", bytes)]),
        b'e' => {
            let config = format!("[tactics.t]\nparams.w = 1\nmaximise = '''{text}'''");
            run(&["match", "t", "random", "--games=1", "--threads=1", "--config", &file("e.toml", config)]);
        }
        b'r' => run(&["replay", &file("games.jsonl", bytes)]),
        b's' => store(&text),
        _ => {}
    }
});

/// Gives each line its checksum, so that the records behind it are reached.
fn store(text: &str) {
    let sealed = |line: &str| format!("{} {line}\n", &blake3::hash(line.as_bytes()).to_hex()[..12]);
    let log = file("out/store/tallies.log", format!("pegout store 1\n{}", text.lines().map(sealed).collect::<String>()));
    let config = file("s.toml", "games = 4\ntournament.players = ['greedy', 'random']");
    run(&["run", &config, "--threads=1", "--shard=1/1", "--out", log.trim_end_matches("/store/tallies.log")]);
}

fn file(name: &str, bytes: impl AsRef<[u8]>) -> String {
    let path = FOLDER.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path.into_os_string().into_string().unwrap()
}

fn run(args: &[&str]) {
    let _ = APP.run(args);
}
