//! What a report's summary says, and what it must not.

use crate::scratch::{Scratch, assert_says, find, number};

fn report(config: &str) -> (Scratch, String) {
    let scratch = Scratch::with(config);
    scratch.ok("run c.toml --out out");
    let text = scratch.read("out/report.md").replace('`', "");
    (scratch, text)
}

fn summary(report: &str) -> &str {
    report.split("## Contents").next().unwrap()
}

#[test]
fn every_tactic_has_its_size_before_the_contents() {
    let (scratch, text) = report(
        "games = 3000\n[[ablation]]\nplayer = 'win,block-win,reach-59,expected-gain,highest'",
    );
    for row in scratch.rows("out/ablation.csv") {
        let line = summary(&text)
            .lines()
            .find(|line| line.starts_with(&format!("| {} ", row["tactic"])))
            .unwrap();
        let shown: f64 = line.split(" | ").nth(1).unwrap().parse().unwrap();
        assert!((shown - 100.0 * number(&row, "effect")).abs() < 0.051, "{line}");
    }
}

#[test]
fn an_effect_beside_luck_says_so_and_does_not_lead() {
    let (_, text) = report("games = 2000\n[[ablation]]\nplayer = 'win,highest'");
    assert_says(summary(&text), &["- In win,highest, win adds", "luck makes 9"]);
    assert!(!text.contains("matters most"));
    let (_, text) = report(
        "games = 2000\n[[ablation]]\nplayer = 'stitch,highest'\nmethods = ['interaction']\nby = true",
    );
    assert_says(summary(&text), &["- In stitch,highest, stitch "]);
    assert!(!text.contains("interactions.png"), "a heat map of one cell");
}

#[test]
fn several_effects_beside_luck_share_one_caveat() {
    let scratch = Scratch::with(
        "game = { python = 'bits.py', seats = 1 }\ngames = 400\n\
         players.mine.tactics = ['early', 'late']\n[[ablation]]\nplayer = 'mine'",
    );
    let game = "
class Bits:
    def __init__(self, seed): self.bits, self.turn, self.luck = [], 0, seed % 7
    def moves(self): return [0, 1] if len(self.bits) < 2 else []
    def play(self, move): self.bits.append(move)
    def scores(self): return [10 * self.bits[0] + self.bits[1] + self.luck]
def early(game, moves): return None if game.bits else 1
def late(game, moves): return 1 if game.bits else None
";
    scratch.write("bits.py", game);
    scratch.ok("run c.toml --out out");
    let text = scratch.read("out/report.md").replace('`', "");
    assert_says(summary(&text), &["early (+", "and late (+"]);
    assert_eq!(summary(&text).matches("beside random play").count(), 1);
}

#[test]
fn no_variant_is_best_when_all_lose() {
    let (_, text) =
        report("games = 500\n[[ablation]]\nbaseline = 'skilled'\nvariants = ['greedy', 'random']");
    assert_says(summary(&text), &["none is shown to beat skilled", "greedy (-"]);
    assert!(!text.contains("does best") && !text.contains("comes first"));
}

#[test]
fn getting_in_the_way_is_told_from_doing_the_same_work() {
    let study = |list| format!("[[ablation]]\nplayer = '{list}'\nmethods = ['interaction']\n");
    let (_, text) = report(&format!(
        "games = 1000\n{}{}",
        study("force-knock,highest"),
        study("expected-gain,highest")
    ));
    assert_says(
        &text,
        &[
            "force-knock gets in the way of highest",
            "expected-gain and highest cover for each other",
        ],
    );
}

#[test]
fn different_lists_have_different_labels() {
    let (scratch, text) = report(
        "games = 20\nplayers.limited.tactics = [{ use = 'force-knock', when = 'first_drop' }, 'highest']\n[[ablation]]\nbaseline = 'greedy'\n\
         variants = ['force-knock,highest', 'limited', 'majority,highest', 'majority(at_least=2),highest']",
    );
    let rows = scratch.rows("out/lists.csv");
    for label in [
        "force-knock,highest",
        "force-knock when first_drop,highest",
        "majority(at_least=2),highest",
    ] {
        find(&rows, &[("tactics", label)]);
    }
    assert_says(&text.replace('\\', ""), &["| limited | force-knock when first_drop, highest |"]);
}

/// In tic-tac-toe two opposite corners are worth the same, by symmetry.
#[test]
#[ignore = "slow"]
fn of_two_equal_tactics_one_seldom_matters_most() {
    let config = "game = 'tic-tac-toe'\ngames = 3000\n\
        tactics.top.keep = 'row == 0 and column == 0 and moves_made == 0'\n\
        tactics.foot.keep = 'row == 2 and column == 2 and moves_made == 0'\n\
        [[ablation]]\nplayer = 'top,foot'\nagainst = ['random']\nmethods = ['add-one']\nbase = ['win']\n";
    let scratch = Scratch::with(config);
    let verdicts: Vec<_> = (1..=200)
        .map(|seed| {
            scratch.ok(&format!("run c.toml --seed {seed} --out out --fresh"));
            scratch.read("out/findings.json")
        })
        .collect();
    let saying = |words| verdicts.iter().filter(|it| it.contains(words)).count();
    // The effects are small, so in about half of the runs at most one is shown, and nothing ties.
    assert!(
        saying("matters most") <= 10 && saying(" tie") > 50,
        "{} and {}",
        saying("matters most"),
        saying(" tie")
    );
}
