//! `--pdf`, with scripts in place of a browser. `tests/browser` has the real one.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::scratch::{Ran, Scratch, assert_says, finish};

pub const PRINTS: &str = r#"for flag; do
  case $flag in --print-to-pdf=*) echo "%PDF $*
%%EOF" >"${flag#*=}";; esac
done"#;

pub fn with_browser(script: &str) -> Scratch {
    let scratch = Scratch::with("games = 20\n[tournament]\nplayers = ['greedy', 'random']");
    scratch.write("my browser", format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(scratch.path("my browser"), Permissions::from_mode(0o755)).unwrap();
    scratch
}

fn run(scratch: &Scratch, args: &str) -> Ran {
    finish(scratch.command(args).env("PEGOUT_BROWSER", "./my browser"))
}

#[test]
fn a_pdf_stays_only_while_it_is_up_to_date() {
    let scratch = with_browser(PRINTS);
    run(&scratch, "run c.toml --out 'o #1' --pdf").ends_with(0).says(&["o #1/design.pdf"]);
    let flags = ["--user-data-dir=", "MAP * ~NOTFOUND", "o%20%231/store/"];
    assert_says(&scratch.read("o #1/report.pdf"), &flags);
    let in_store = scratch.path("o #1/store").read_dir().unwrap();
    assert!(in_store.map(Result::unwrap).all(|entry| entry.path().is_file()));

    scratch.ok("run c.toml --out 'o #1'");
    assert!(scratch.path("o #1/report.pdf").is_file());
    scratch.ok("run c.toml --out 'o #1' --games 40").says(&["pegout report 'o #1' --pdf"]);
    assert!(!scratch.path("o #1/report.pdf").exists());
}

#[test]
fn merged_shards_can_be_printed() {
    let scratch = with_browser(PRINTS);
    scratch.ok("run c.toml --shard 1/1 --out shard");
    run(&scratch, "merge shard --out out --pdf").ends_with(0);
    assert_says(&scratch.read("out/report.pdf"), &["%PDF"]);
}

#[test]
fn the_users_own_pdf_is_never_overwritten() {
    let scratch = with_browser(PRINTS);
    scratch.write("out/report.pdf", "mine");
    run(&scratch, "run c.toml --out out --pdf")
        .ends_with(2)
        .says(&["will not overwrite report.pdf"]);
    assert!(!scratch.path("out/report.html").exists());
    scratch.ok("run c.toml --out out");
    assert_eq!(scratch.read("out/report.pdf"), "mine");
}

#[test]
fn without_a_working_browser_all_else_is_written() {
    let advice = "pegout report out --pdf";
    let scratch = with_browser("echo 'no display' >&2; exit 3");
    let mut bare = scratch.command("run c.toml --out out --pdf");
    if !cfg!(target_os = "macos") {
        let ran = finish(bare.env("PATH", "").env_remove("PEGOUT_BROWSER")).ends_with(1);
        assert_says(&ran.says(&["Chrome, Chromium or Edge", advice]).stdout, &["Standings"]);
    }
    finish(bare.env("PEGOUT_BROWSER", "gone"))
        .ends_with(1)
        .says(&["PEGOUT_BROWSER is gone", advice]);
    run(&scratch, "report out --pdf").ends_with(1).says(&["it said: no display", advice]);
    assert!(scratch.path("out/report.html").is_file() && !scratch.path("out/report.pdf").exists());
}

#[test]
fn a_browser_that_hangs_is_stopped() {
    let scratch = with_browser("sleep 600");
    let mut command = scratch.command("run c.toml --out out --pdf");
    command.env("PEGOUT_BROWSER", "./my browser").env("PEGOUT_BROWSER_SECONDS", "0.2");
    finish(&mut command).ends_with(1).says(&["was stopped after 0.2 s"]);
}

#[test]
fn a_long_temporary_path_is_kept_from_the_browser() {
    let scratch = with_browser(&format!("[ ${{#TMPDIR}} -lt 50 ] || exit 1\n{PRINTS}"));
    let long = "a-partition/a-project/a-job/a-step/".repeat(3);
    scratch.write(&format!("{long}file"), "");
    let mut command = scratch.command("run c.toml --out out --pdf");
    finish(command.env("PEGOUT_BROWSER", "./my browser").env("TMPDIR", scratch.path(&long)))
        .ends_with(0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_browser_that_sees_only_the_home_prints_from_there() {
    let sees = r#"for flag; do page=$flag; done; case $page in */home/[a-z]*) ;; *) exit 1;; esac"#;
    let scratch = with_browser(&format!("{sees}\n{PRINTS}"));
    scratch.write("home/mine", "");
    let mut command = scratch.command("run c.toml --out home/.hidden --pdf");
    finish(command.env("PEGOUT_BROWSER", "./my browser").env("HOME", scratch.path("home")))
        .ends_with(0);
    assert!(scratch.path("home/.hidden/design.pdf").is_file());
    assert_eq!(scratch.path("home").read_dir().unwrap().count(), 2);
}
