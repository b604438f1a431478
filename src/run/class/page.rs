//! A page for each student, which names no other.

use std::collections::HashSet;

use itertools::Itertools;

use super::study_name;
use crate::base::counting::{count, counted};
use crate::base::escape::shortened;
use crate::report::document::{Document, Text, say};
use crate::report::pages::{BRANCH_MEANING, branch_table, brief_cause, fault_kinds};
use crate::report::words::{percent, rate};
use crate::report::{Findings, Profile};
use crate::store::Output;
use crate::studies::league::{Mark, marks};
use crate::studies::{ablation, review};

const LONGEST_FILE_NAME: usize = 60;

pub fn all(findings: &Findings, feedback: Option<&Findings>) -> Vec<Output> {
    let (marks, mut taken) = (marks(findings), HashSet::new());
    let page = |mark: &Mark<'_>| {
        let is_safe = |letter: char| letter.is_alphanumeric() || " -_()".contains(letter);
        let name = shortened(&mark.student.name, LONGEST_FILE_NAME).replace(|it| !is_safe(it), "_");
        let mut names =
            [name.clone()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
        let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        Output::new(
            format!("feedback/{name}.html"),
            write(mark, &marks, findings, feedback).into_html(),
        )
    };
    marks.iter().map(page).collect()
}

fn write(
    mark: &Mark<'_>,
    class: &[Mark<'_>],
    findings: &Findings,
    feedback: Option<&Findings>,
) -> Document {
    let title = format!("Feedback for {}", mark.student.name);
    let byline =
        Vec::from_iter(Some(findings.documents.title.clone()).filter(|it| !it.trim().is_empty()));
    let mut document =
        Document::new(title, byline, findings.documents.layout.paper).without_files();
    document.section("Did it run?", true, |it| running(it, mark, findings));
    document.section("Where it stands", true, |it| standing(it, mark, class, findings));
    let its = findings.profiles.iter().filter(|it| mark.players.contains(&&*it.player.name));
    document.section("Its faults", true, |it| its.for_each(|profile| faults(it, profile)));
    let Some((best, found)) = mark.players.first().zip(feedback) else { return document };
    let report = |kind| {
        found.chapters.iter().find(|it| it.name == study_name(kind, best)).map(|it| &it.report)
    };
    document.section("What each part is worth", true, |document| {
        document.paragraph(format!(
            "The rest of this page is from new games, which count for nothing in the league. {BRANCH_MEANING}"
        ));
        let profile = found.profiles.iter().find(|it| it.player.name == *best);
        profile.into_iter().for_each(|profile| branch_table(document, "", profile));
        match report(ablation::KIND) {
            Some(effects) => {
                effects.section(document, "", found);
                document.paragraph("Effects are in percentage points of win rate: from 50% to 53% is 3 points. Figures in brackets are 95% intervals.");
            }
            None => document.paragraph(say!("{} has no guard or if that could be left out by itself.", Text::name(best))),
        }
    });
    document.section("What it could have played", true, |document| {
        if let Some(review) = report(review::KIND) {
            document.list(review.answers().1);
            review.details(document, "", found);
        }
    });
    document
}

fn running(document: &mut Document, Mark { student, players, .. }: &Mark<'_>, findings: &Findings) {
    document.paragraph(match players[..] {
        [] => "No. It took no part in the league.".into(),
        [only] => say!("Yes. It played as {}.", Text::name(only)),
        [best, ..] => say!(
            "Yes. Its players were {}. This page is about the best, {}.",
            Text::names(players),
            Text::name(best)
        ),
    });
    for (name, reason) in
        student.players.iter().filter_map(|name| findings.excluded.get_key_value(name))
    {
        document.paragraph(say!("{} was left out, for this reason:", Text::name(name)));
        document.verbatim(reason.trim_end());
    }
    let alias = student
        .alias
        .as_ref()
        .map(|alias| say!("In the published league, you are {}.", Text::name(alias)));
    document.paragraph(alias.unwrap_or_default());
}

fn standing(document: &mut Document, mark: &Mark<'_>, class: &[Mark<'_>], findings: &Findings) {
    let (Some(standing), Some(rank), Some(win_rate)) = (mark.standing, mark.rank, mark.win_rate())
    else {
        return;
    };
    let rates = class
        .iter()
        .filter_map(|it| Some(it.win_rate()?.value))
        .sorted_by(f64::total_cmp)
        .collect_vec();
    let median = (rates[(rates.len() - 1) / 2] + rates[rates.len() / 2]) / 2.0;
    document.paragraph(format!(
        "It is number {} of the {} that played. Over {}, its win rate was {}, where the figures in brackets \
         are a 95% interval. The middle of the class won {}.",
        count(rank as u64),
        counted(rates.len() as u64, "submission"),
        counted(standing.score.games(), "game"),
        rate(win_rate),
        percent(median),
    ));
    let rules =
        findings.setup.rules.iter().map(|(name, value)| format!("{name}={value}")).collect_vec();
    document.paragraph(say!("The rules were {}.", Text::name(rules.join(", "))));
    let is_other = |own: &&String| own.split(',').any(|rule| !rules.iter().any(|it| it == rule));
    if let Some(own) = mark.student.written_for.as_ref().filter(is_other) {
        let there =
            mark.under_own_rules.map(|it| format!(" Under those, its win rate was {}.", rate(it)));
        document.paragraph(say!(
            "Its board type came with {}.{}",
            Text::name(own.replace(',', ", ")),
            there.unwrap_or_default()
        ));
    }
}

fn faults(
    document: &mut Document,
    profile @ Profile { player, forfeits, saved_faults, .. }: &Profile,
) {
    let name = Text::name(&player.name);
    if forfeits.count() == 0 {
        return document.paragraph(say!("{} gave a legal move on every turn.", name));
    }
    let (lost, games) = (count(forfeits.count()), counted(forfeits.games, "game"));
    document.paragraph(say!(
        "{} forfeited {} of its {} ({}). Each counts as a loss.",
        name,
        lost,
        games,
        fault_kinds(profile)
    ));
    if let Some(fault) = saved_faults.first() {
        document.paragraph(format!("{} This was the position:", brief_cause(fault)));
        document.verbatim(fault.report.request.trim_end());
    }
}
