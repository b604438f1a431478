//! The findings in a few lines, for the terminal.

use super::words::{self, one_line};
use crate::findings::{Finding, Findings};

pub fn render(findings: &Findings) -> String {
    let mut lines = Vec::new();
    for standing in findings.league.iter().flat_map(|league| &league.standings) {
        let rate = standing.win_rate.map(words::rate).unwrap_or_default();
        lines.push(format!("{:>3}  {}  {rate}", standing.rank, standing.player));
    }
    for (study, finding) in findings.each_study() {
        lines.push(study.name.clone());
        match finding {
            Finding::Ablation(effects) => lines.extend(effects.iter().map(|effect| {
                let [value, range] = words::effect(effect.difference.estimate);
                format!("  {}  {value} ({range})  {}", effect.tactic, effect.verdict.name())
            })),
            Finding::Sweep(rows) => lines
                .extend(rows.iter().map(|row| {
                    format!("  {}  {}", row.value, words::rate(row.matchup.win_rate()))
                })),
            Finding::Compare(comparison) => lines.push(format!("  {}", comparison.decision.name())),
            Finding::Optimise(optimum) => lines.push(format!("  {}", optimum.best.list())),
        }
    }
    lines.iter().map(|line| one_line(line)).collect::<Vec<_>>().join("\n")
}
