//! The design document: how each player decides.

use std::sync::Arc;

use super::players::{self, code, full_name, how_players_work};
use super::{against, branches, share_changed, warnings};
use crate::base::limits;
use crate::engine::{Counts, Seating};
use crate::player::{Player, PlayerKind, Step};
use crate::report::document::{Document, Link, Table, Text, say};
use crate::report::plot::flow::{Flow, Stage};
use crate::report::plot::inside::{Inside, Part};
use crate::report::words::{counted, percent, share};
use crate::report::{Documents, Findings, Profile, Section};

pub fn design(findings: &Findings) -> Document {
    let Documents { design_notes, layout, .. } = &findings.documents;
    let title = format!("Design: {}", super::title(findings));
    let mut document = Document::new(title, super::byline(findings), layout.paper);
    document.section("Contents", layout.shows(Section::Contents), |document| {
        document.contents();
        let report = Text::link("The report", Link::Document("report"));
        document.links(say!("{} has the results.", report));
    });
    document.section("Introduction", true, |it| it.notes(design_notes.as_ref()));
    document.section("How players decide", true, |it| reading(it, findings));
    let seating = findings.setup.seating;
    for (number, profile) in
        (1..).zip(&findings.profiles).filter(|(_, it)| is_drawn(it) || !seating.shows_moves)
    {
        let stem = players::stem(number, &profile.player);
        document.section(&profile.player.name, true, |it| player(it, &stem, profile, seating));
    }
    document
}

fn is_drawn(Profile { player, .. }: &Profile) -> bool {
    player.is_hosted() || !player.steps.is_empty()
}

fn reading(document: &mut Document, findings: &Findings) {
    if findings.profiles.is_empty() {
        return document.paragraph("No players were left to draw.");
    }
    let seating = findings.setup.seating;
    if !seating.shows_moves {
        return document.paragraph(how_players_work(findings));
    }
    let bare: Vec<_> = findings.profiles.iter().filter(|it| !is_drawn(it)).collect();
    let names = Text::names(bare.iter().map(|it| &it.player.name));
    let bare = (!bare.is_empty())
        .then(|| say!("One with no tactics plays at random, so there is no diagram of {}.", names));
    document.paragraph(Text::joined([how_players_work(findings).into()].into_iter().chain(bare)));
    let has_branches = findings.profiles.iter().any(|it| !it.player.branches().is_empty());
    if has_branches {
        document.paragraph(
            "A diagram of branches has a part for each chain of conditions, headed by the code that it \
             stands in. Each condition is tried in turn, from the top, until one holds. The shares \
             that reach and take a branch are of the turns that offered a choice, in a sample of games.",
        );
    }
    let has_hosted =
        findings.profiles.iter().any(|it| it.player.is_hosted() && !it.player.has_branches());
    if has_hosted && seating.is_refereed {
        document.paragraph(
"The diagram of a list has a box for each tactic, in order. It gives the share of all turns, in \
 a sample, on which the player would have moved differently without that tactic.",
);
    } else if has_hosted {
        document.paragraph(
            "The diagram of a program has a box for each of its own tactics, in the order in which it \
             is given them. pegout can't see when the program asks a tactic. It measures the share of \
             all turns, in a sample, on which the program would have moved differently without it.",
        );
    }
    let each = if has_hosted || has_branches { "Each other" } else { "Each" };
    let has_lists = findings
        .profiles
        .iter()
        .any(|it| is_drawn(it) && !it.player.is_hosted() && it.player.branches().is_empty());
    let reading = format!(
        "{each} diagram reads from the top: the situation, the tactic that it calls for, and what comes \
         next. A step is reached if those before it left several moves, and decides if it leaves one. \
         It changes the move if the player would choose another without it. That share is of all \
         turns, and the others are of turns with a choice.",
    );
    document.paragraph(if has_lists { &reading } else { "" });
}

fn player(document: &mut Document, stem: &str, profile: &Profile, seating: Seating) {
    let (name, games) = (&profile.player.name, counted(profile.games, "game"));
    document.paragraph(profile.player.description.as_str());
    document.paragraph(match (profile.games, choices(profile)) {
        (0, _) => "It played no games as it stands, so there is nothing to count.".into(),
        (_, 0) => format!("It played {games}."),
        (_, turns) => {
            format!("It played {games}, in which {} offered a choice.", counted(turns, "turn"))
        }
    });
    if !seating.shows_moves {
        return described(document, &profile.player);
    }
    let about = format!("How {name} decides");
    let caption = format!("{about}.");
    if !profile.player.branches().is_empty() {
        document.list(branches::branch_sentences(&profile.player, &profile.branch_counts));
        return document.diagram(stem, &about, Some(&caption), &branches::diagram(profile));
    }
    if let PlayerKind::Hosted(host) = &profile.player.kind {
        let caption = if profile.changes.is_empty() {
            caption
        } else {
            format!("{about}, in a sample{}.", against(&profile.sampled_against))
        };
        return document.diagram(stem, &about, Some(&caption), &inside(host, profile, seating));
    }
    document.paragraph(warnings::unreached(profile).unwrap_or_default());
    if choices(profile) > 0 {
        let caption = format!(
            "The steps of {name}. Changes were sampled against {}.",
            profile.sampled_against
        );
        document.table(&format!("{stem}-steps"), &caption, table(profile));
    }
    document.diagram(stem, &about, None, &flow(profile));
}

/// What a referee is told of a player. How it decides can't be seen, so there is nothing to draw.
fn described(document: &mut Document, player: &Player) {
    let tactics = player.tactics();
    let given = if tactics.is_empty() { "It has no tactics" } else { "Its tactics are below" };
    let program = player.asked().first().filter(|it| !it.parameters.is_empty());
    let values = program.map(|it| say!(", and its parameters are {}", Text::name(&it.parameters)));
    document.paragraph(say!("{}{}.", given, values.unwrap_or_default()));
    let item = |step: &Arc<Step>| match step.keeps.as_str() {
        "" => Text::name(&step.label),
        words => say!("{}: {}", Text::name(&step.label), words),
    };
    document.list(tactics.iter().map(item).collect());
}

/// The turns that offered a choice.
fn choices(profile: &Profile) -> u64 {
    profile.counts.first().map_or(0, |first| first.consulted)
}

fn inside(host: &Step, Profile { player, changes, .. }: &Profile, seating: Seating) -> Inside {
    let details = |step: &Step| [code(step), &step.keeps].map(String::from).into_iter();
    let part = |(index, step): (usize, &Arc<Step>)| Part {
        name: step.label.clone(),
        details: details(step).filter(|it| !it.is_empty()).collect(),
        changed: changes.get(index).and_then(|it| share(it.changed, it.turns)),
        is_needed: changes.get(index).is_some_and(|it| it.is_failing),
    };
    let (ending, how) = match players::is_list(player, seating) {
        true => (
            "Luck picks one of the moves that are left".into(),
            "Each tactic in turn keeps the moves that it likes best",
        ),
        false => {
            (format!("The move is {}", host.keeps), "Its own code says how the tactics combine")
        }
    };
    let values =
        if host.parameters.is_empty() { "" } else { &format!(", with {}", host.parameters) };
    Inside {
        parts: player.steps.iter().enumerate().map(part).collect(),
        ending,
        how: format!("{how}{values}."),
    }
}

fn flow(profile: &Profile) -> Flow {
    let of_choices = |turns| share(turns, choices(profile));
    let stages = profile.player.steps.iter().zip(&profile.counts).map(|(step, counts)| Stage {
        situation: step.situation.clone(),
        tactic: full_name(step),
        keeps: step.keeps.clone(),
        reached: of_choices(counts.consulted),
        decided: of_choices(counts.decided),
    });
    let undecided = |last: &Counts| of_choices(last.consulted.saturating_sub(last.decided));
    Flow { stages: stages.collect(), left_to_luck: profile.counts.last().and_then(undecided) }
}

fn table(profile @ Profile { player, counts, changes, .. }: &Profile) -> Table {
    let of_choices = |turns| share(turns, choices(profile)).map(percent);
    Table::of(0..player.steps.len().min(counts.len()), limits::TACTICS)
        .column(">Step", |step| step + 1)
        .column("Tactic", |step| player.steps[step].with_condition(full_name(&player.steps[step])))
        .optional(">Reached", |step| of_choices(counts[step].consulted))
        .optional(">Ruled a move out", |step| of_choices(counts[step].narrowed))
        .optional(">Decided", |step| of_choices(counts[step].decided))
        .optional(">Changed the move", |step| changes.get(step).map(share_changed))
        .build()
}
