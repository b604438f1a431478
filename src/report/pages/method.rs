//! How the figures were got, and the command that gets them again.

use crate::findings::{Finding, Findings};
use crate::report::document::{Document, Text, say};
use crate::report::words::counted;
use crate::setup::Setup;
use crate::stats::LOOK_EVERY;
use crate::tally::GROUPS;

pub fn section(document: &mut Document, findings: &Findings, command: &[String]) {
    let setup = &findings.experiment.setup;
    let has = |is_kind: fn(&Finding) -> bool| findings.studies.iter().any(is_kind);
    document.heading(2, "Method");
    document.paragraph(games(setup));
    document.paragraph(if setup.paired {
        "Games come in pairs that share their deals and their luck, with the players changing seats. \
         Every pairing meets the same deals, so two versions of a player play the very same games \
         until they disagree. That takes much of the luck out of the difference between them."
    } else {
        "Every game of every pairing has deals of its own, and the players change seats from game to game."
    });
    document.paragraph(format!(
        "The pairs of games are dealt into {GROUPS} independent groups, and every 95% interval comes \
         from the variation between the groups, with Student's t. A win rate has the Agresti-Coull \
         interval at its effective number of games. A difference has a small floor on its variance, \
         after Bonett and Price, so that an outcome too rare to have been seen is still allowed for. \
         With a single pair of games an interval is the whole possible range. The chance of a pub \
         match is that of winning more of 3 independent games than the opponent.",
    ));
    if findings.league.is_some() {
        document.paragraph(
            "Ratings are a Bradley-Terry fit on the Elo scale, with a weak prior that keeps a perfect \
             score finite. Their intervals come from a jackknife over the groups.",
        );
    }
    if has(|finding| matches!(finding, Finding::Ablation(_) | Finding::Sweep(_))) {
        document.paragraph(
            "Holm's correction holds the chance of any false finding within a study to 5%. It applies \
             to the p-values; each interval stands alone.",
        );
    }
    if has(|finding| matches!(finding, Finding::Ablation(_))) {
        document.paragraph(
            "The games that would settle an effect are those, for each list and over all seeds, that \
             would find one of the size seen (0.1 points at least) four times in five. The share of \
             turns changed is from a sample of the first seed's games, forced turns included.",
        );
    }
    if has(|finding| matches!(finding, Finding::Compare(_))) {
        document.paragraph(format!(
            "A comparison is a generalised sequential probability ratio test of a 50% win rate against \
             50% plus the margin. It looks after every {LOOK_EVERY} pairs, and at either of those \
             rates it errs in at most about one run of twenty.",
        ));
    }
    if has(|finding| matches!(finding, Finding::Optimise(_))) {
        document.paragraph(
            "The search for a best list starts from no tactics. Each round races the leader against \
             every list one edit away, on new deals. It is a local search, so a better list may exist.",
        );
    }

    document.heading(2, "Reproducing this report");
    document.paragraph(
        "This command gives the same figures on any machine and any number of threads, provided that \
         outside programs answer from the request alone and never time out.",
    );
    document.verbatim(command.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" "));
    document.paragraph(say!(
        "The CSV files beside this report hold every figure, and {} records the settings and the version of pegout.",
        Text::name("manifest.json"),
    ));
}

fn games(setup: &Setup) -> Text {
    let rules: Vec<_> =
        setup.rules.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    let rules = if rules.is_empty() {
        Text::default()
    } else {
        say!(", with {}", Text::name(rules.join(", ")))
    };
    let is_run = setup.seeds.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    let seeds = match setup.seeds[..] {
        [seed] => format!("seed {seed}"),
        [first, _, .., last] if is_run => format!("each of the seeds {first} to {last}"),
        _ => format!("each of the seeds {}", Text::names(setup.seeds.iter().map(u64::to_string))),
    };
    let template = "The game is {}{}. A pairing is {} on {}.";
    say!(template, setup.game.as_str(), rules, counted(setup.games, "game"), seeds)
}

/// One word to a POSIX shell.
fn quoted(word: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_./,:+@%".contains(letter);
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word.into(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_reads_each_word_back() {
        let words = ["configs/a.toml", "", "it's $(x)", "~"].map(quoted);
        assert_eq!(words, ["configs/a.toml", "''", r"'it'\''s $(x)'", "'~'"]);
    }
}
