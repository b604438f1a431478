//! The findings in a few lines, for the terminal.

use super::{NOTHING_PLAYED, league, measures, study, warnings};
use crate::findings::{Findings, League};
use crate::report::document::{Table, Text};
use crate::report::words::{Precision, one_line, signed};

pub const MOST_ROWS: usize = 16;
const MOST_STUDIES: usize = 12;

pub fn summary(findings: &Findings) -> String {
    let mut parts = Vec::new();
    match &findings.league {
        Some(league) if !findings.matchups.is_empty() => {
            parts.push(format!(
                "Standings (ratings from {})\n{}{}",
                one_line(league.anchor.as_deref().unwrap_or("the mean of the field")),
                standings(league),
                indented(measures::sentence(findings).as_slice()),
            ));
        }
        _ => parts.extend(league::sentences(findings).iter().map(|alone| format!("{alone}\n"))),
    }
    for chapter in study::chapters(findings).take(MOST_STUDIES) {
        parts.extend(chapter.account.summary(&one_line(&chapter.study.name)));
    }
    if findings.studies.len() > MOST_STUDIES {
        parts.push(format!("The report has all {} studies.\n", findings.studies.len()));
    }
    if parts.is_empty() {
        parts.push(format!("{NOTHING_PLAYED}\n"));
    }
    // Last, where the eye lands.
    for (headline, details) in warnings::of_play(findings) {
        parts.push(format!("{headline}\n{}", indented(&details)));
    }
    parts.join("\n").trim_end().into()
}

pub fn indented(lines: &[Text]) -> String {
    lines.iter().map(|line| format!("  {line}\n")).collect()
}

fn standings(league: &League) -> Table {
    let precision = Precision::of_rates(league.standings.iter().filter_map(|it| it.win_rate));
    let rows = league.standings.iter().map(|standing| {
        let [rate, range] = standing.win_rate.map(|it| precision.rate(it)).unwrap_or_default();
        [
            standing.rank.to_string(),
            standing.player.clone(),
            rate,
            range,
            signed(standing.rating.elo, 0),
        ]
    });
    Table::new([">Rank", "Player", ">Win rate", ">95% interval", ">Elo"], MOST_ROWS, rows)
}
