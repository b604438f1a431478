//! Saved faults, as files from which a player's author can repeat them.

use super::words::{file_stem, one_line, printable};
use super::{Findings, Profile};
use crate::store::Output;
use crate::store::tally::SavedFault;

/// A saved fault, with its player and the path of its files less their extension.
pub struct Saved<'a> {
    pub profile: &'a Profile,
    pub fault: &'a SavedFault,
    pub stem: String,
}

pub fn saved(findings: &Findings) -> impl Iterator<Item = Saved<'_>> {
    (1..).zip(findings.every_profile()).flat_map(|(player_number, profile): (usize, _)| {
        (1..).zip(&profile.saved_faults).map(move |(number, fault): (usize, _)| {
            let parts = [&player_number.to_string(), &profile.player.name, &number.to_string()];
            let stem = format!("faults/{}", file_stem(&parts.map(String::as_str)));
            Saved { profile, fault, stem }
        })
    })
}

/// For each fault an account of it, and for a program's the request alone.
pub fn render(findings: &Findings) -> Vec<Output> {
    let (mut outputs, seating) = (Vec::new(), findings.setup.seating);
    for Saved { profile, fault, stem } in saved(findings) {
        let report = &fault.report;
        let mut account = format!(
            "player: {}\nkind: {}\nseed: {}\n{}: {}\n\n{}\n",
            one_line(&profile.player.name),
            report.kind.name(),
            fault.seed,
            if seating.is_refereed { "deal" } else { "pair of games" },
            fault.pair,
            printable(&report.message),
        );
        let request = report.request.trim_end();
        if !request.is_empty() {
            outputs.push(Output::new(format!("{stem}.jsonl"), format!("{request}\n")));
            account += &match seating.is_refereed {
                true => format!("\nThe game was:\n{request}\n"),
                false => format!(
                    "\nIt was sent:\n{request}\n\nTo send that again, from the result folder:\n\
                     YOUR-BOT < {stem}.jsonl\n"
                ),
            };
        }
        if !report.stderr.trim().is_empty() {
            let stderr = printable(report.stderr.trim_end());
            account += &format!("\nIts standard error ended:\n{stderr}\n");
        }
        outputs.push(Output::new(format!("{stem}.txt"), account));
    }
    outputs
}
