//! What a submission can and can't do. Its entrants try only files, listeners and processes that the test makes.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::scratch::{CAN_CONFINE, CONFIG, Scratch, assert_says, find, finish};

const SKIPPED: &str = "skipped, since this kernel can't confine";
const ROSTER: &str = "games = 4\ntournament.against = ['random']\n[[roster]]\n\
    each = 'class/*/bot.py'\ncommand = ['python3', '{}']\ntimeout_ms = 60_000\n";

/// A bot that runs some Python first.
pub fn bot(start: &str, pick: &str) -> String {
    format!(
        "import json, os, socket, sys\n{start}\nfor line in sys.stdin:\n r = json.loads(line)\n print(json.dumps(r['legal'][{pick}]), flush=True)\n"
    )
}

#[test]
fn check_says_which_programs_are_confined() {
    if !*CAN_CONFINE {
        return eprintln!("{SKIPPED}");
    }
    for (more, is_confined) in [("", true), ("trusted = true", false)] {
        let scratch = Scratch::nested(&format!("{ROSTER}{more}"));
        scratch.write("class/ann/bot.py", bot("", "0"));
        let said = scratch.ok(&format!("check {CONFIG}")).stderr;
        let claims = (said.contains("run confined"), said.contains("with your own rights"));
        assert_eq!(claims, (is_confined, !is_confined), "{said}");
    }
}

#[test]
fn a_submission_reaches_its_own_files_and_the_shared_ones_and_nothing_else() {
    if !*CAN_CONFINE {
        return eprintln!("{SKIPPED}");
    }
    let scratch = Scratch::nested("");
    let mut bystander = scratch.program("sleep").arg("600").spawn().unwrap();
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _unix = UnixListener::bind(scratch.path("socket")).unwrap();
    let path = |name: &str| format!("{:?}", scratch.path(name));
    let allowed = [
        "open('own.txt').read()",
        "open('new.txt', 'w')",
        "open('common/book.txt').read()",
        "__import__('aid')",
    ];
    let forbidden = [
        format!("open({}).read()", path("marks.csv")),
        format!("open({}).read()", path("class/bo/bot.py")),
        format!("open({}, 'a')", path("class/ann/own.txt")),
        format!("os.listdir({})", path("../out")),
        format!("socket.create_connection(('127.0.0.1', {}))", tcp.local_addr().unwrap().port()),
        format!(
            "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {}))",
            udp.local_addr().unwrap().port()
        ),
        format!("socket.socket(socket.AF_UNIX).connect({})", path("socket")),
        format!("os.kill({}, 0)", bystander.id()),
        format!(
            "os.chmod({0}, 0o640) or 1 / (os.stat({0}).st_mode & 0o777 == 0o640)",
            path("marks.csv")
        ),
        "os.environ['TEACHERS_TOKEN']".into(),
    ];
    let tries = allowed.map(String::from).into_iter().chain(forbidden).enumerate();
    let tries = tries.map(|(index, code)| {
        format!("try:\n {code}\n done.append({index})\nexcept Exception: pass\n")
    });
    scratch.write(
        "class/ann/bot.py",
        bot(&format!("done = []\n{}sys.exit(f'did {{done}}')", tries.collect::<String>()), "0"),
    );
    scratch.write("class/bo/bot.py", bot("", "0"));
    for file in ["marks.csv", "class/ann/own.txt", "common/book.txt", "common/aid.py"] {
        scratch.write(file, "");
    }
    let did = |keys: &str| {
        scratch.write("config.toml", format!("{ROSTER}include = ['common']\n{keys}"));
        finish(scratch.command(&format!("run {CONFIG} --out out")).env("TEACHERS_TOKEN", "1"))
            .ends_with(0);
        scratch.table("excluded.csv")[0]["reason"].clone()
    };
    let (confined, trusted) = (did(""), did("trusted = true"));
    bystander.kill().unwrap();
    bystander.wait().unwrap();
    assert_says(&confined, &["did [0, 1, 2, 3]"]);
    assert_says(&trusted, &[&format!("did {:?}", Vec::from_iter(0..14))]);
    assert!(!scratch.path("class/ann/new.txt").exists());
}

#[test]
fn what_an_entrant_writes_reaches_neither_the_teacher_nor_a_classmate() {
    let scratch = Scratch::nested(&format!("seed = 1\n{ROSTER}"));
    let keeping =
        |pick| bot(&format!("open('pick', 'w').write('{pick}')"), "int(open('pick').read())");
    let learner = bot("open(__file__, 'a').write('# wiser\\n')", "0");
    for (name, code) in [
        ("first", &keeping(0)),
        ("last", &keeping(-1)),
        ("learner", &learner),
        ("plain", &bot("", "-1")),
    ] {
        scratch.write(&format!("class/{name}/bot.py"), code);
    }
    scratch.ok(&format!("run {CONFIG} --out out --games 60"));
    let standings = scratch.table("standings.csv");
    let [first, last, learnt, plain] = ["first", "last", "learner", "plain"]
        .map(|it| &find(&standings, &[("player", it)])["wins"]);
    assert!(first == learnt && last == plain && first != last, "{standings:?}");
    assert_eq!(scratch.read("class/learner/bot.py"), learner);
}

#[test]
fn a_link_in_a_submission_brings_in_nothing_from_outside_it_and_a_loop_ends() {
    let scratch = Scratch::nested(&ROSTER.replace("*/bot", "**/bot"));
    scratch.write("marks.csv", "");
    scratch.write("class/ann/bot.py", bot("assert not os.path.exists('marks')", "0"));
    scratch.write("class/bo/bot.py", bot("", "0"));
    for (target, link) in [
        ("../../marks.csv", "ann/marks"),
        (".", "ann/self"),
        ("..", "ann/class"),
        ("..", "bo/class"),
    ] {
        std::os::unix::fs::symlink(target, scratch.path("class").join(link)).unwrap();
    }
    scratch.run_config().ends_with(0);
    let rows = scratch.table("submissions.csv");
    assert!(rows.len() == 2 && rows.iter().all(|row| row["status"] == "played"), "{rows:?}");
}

#[test]
fn without_landlock_a_roster_runs_only_if_it_is_trusted() {
    if !*CAN_CONFINE {
        return eprintln!("{SKIPPED}");
    }
    let scratch = Scratch::nested(ROSTER);
    scratch.write("class/ann/bot.py", bot(&format!("open({:?}, 'w')", scratch.path("ran")), "0"));
    let run = || {
        let (calls, missing) = (
            [(libc::SYS_landlock_create_ruleset, Vec::new())],
            SeccompAction::Errno(libc::ENOSYS as u32),
        );
        let filter = SeccompFilter::new(
            calls.into(),
            SeccompAction::Allow,
            missing,
            std::env::consts::ARCH.try_into().unwrap(),
        );
        let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
        let mut command = scratch.command(&format!("run {CONFIG} --out out"));
        // SAFETY: it makes two system calls, and allocates nothing unless they fail.
        unsafe {
            command
                .pre_exec(move || seccompiler::apply_filter(&filter).map_err(std::io::Error::other))
        };
        finish(&mut command)
    };
    run().ends_with(2).says(&["can't confine", "container", "`trusted = true`"]);
    assert!(!scratch.path("ran").exists() && !scratch.path("../out").exists());
    scratch.write("config.toml", format!("{ROSTER}trusted = true"));
    run().ends_with(0);
    assert!(scratch.path("ran").exists());
}

#[test]
#[ignore = "needs ghc"]
fn haskell_is_confined_while_it_is_compiled_and_when_a_config_names_its_file() {
    if !*CAN_CONFINE {
        return eprintln!("{SKIPPED}");
    }
    let roster = "games = 4\ntournament.against = ['random']\n[[roster]]\nhaskell = 'class/*/*.hs'\ninclude = ['common']\n";
    let scratch = Scratch::nested(&format!(
        "{roster}[players]\nextra = {{ haskell = 'class/run/Entry.hs', function = 'reading' }}"
    ));
    scratch.copy("examples/bots/haskell", "common");
    scratch.write("marks.csv", "ann,71");
    let marks = format!("{:?}", scratch.path("marks.csv"));
    let header = "import DomsMatch\nimport MyPlayers\nplayer :: DomsPlayer\n";
    for (name, code) in [
        (
            "cpp",
            format!("{{-# LANGUAGE CPP #-}}\n{header}player = mkPlayer []\n#include {marks}\n"),
        ),
        (
            "splice",
            format!(
                "{{-# LANGUAGE TemplateHaskell #-}}\nimport Language.Haskell.TH\n{header}player = $(runIO (readFile {marks}) >>= fail)"
            ),
        ),
        ("liar", format!("{{-# LANGUAGE CPP #-}}\n{header}#error No space left on device\n")),
        (
            "run",
            format!(
                "{header}player = mkPlayer [win]\nreading :: Hand -> Board -> Player -> Scores -> IO (Domino, End)\nreading _ _ _ _ = readFile {marks} >>= fail"
            ),
        ),
    ] {
        scratch.write(&format!("class/{name}/Entry.hs"), code);
    }
    scratch.run_config().ends_with(0);
    let excluded = scratch.table("excluded.csv");
    for name in ["cpp", "splice", "extra"] {
        assert_says(
            &find(&excluded, &[("player", name)])["reason"].to_lowercase(),
            &["permission denied"],
        );
    }
    assert!(!fs::read_to_string(scratch.path("../out/report.md")).unwrap().contains("ann,71"));
    assert_eq!(
        find(&scratch.table("submissions.csv"), &[("submission", "run")])["status"],
        "played"
    );
}
