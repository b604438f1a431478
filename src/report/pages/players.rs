//! The players, and what their tactics do.

use std::sync::Arc;

use itertools::Itertools;

use super::{MOST_ROWS, branches};
use crate::base::groups::grouped;
use crate::base::limits;
use crate::engine::Seating;
use crate::player::{Player, PlayerKind, Step, StepKind};
use crate::report::document::{Document, Table, Text};
use crate::report::words::file_stem;
use crate::report::{Findings, Profile};

const HOW_LISTS_WORK: &str = "Starting from the legal moves, each tactic in turn keeps those that \
    it likes best, or passes them all on if it doesn't apply. The player moves as soon as one is \
    left, and luck breaks a tie at the end.";

const HOW_REFEREES_WORK: &str = "The referee plays a whole game at a time. It makes each player from \
    its name, its tactics and its parameters, so its own code says what a tactic does. pegout sees how \
    each game ends, and none of its moves.";

/// A tactic with its parameters, as `majority (at_least = 4)`.
pub fn full_name(step: &Step) -> String {
    match step.parameters.as_str() {
        "" => step.label.clone(),
        parameters => format!("{} ({parameters})", step.label),
    }
}

/// Each distinct tactic of the players and the studies, with the players that use it.
pub fn tactics(findings: &Findings) -> Vec<(&Step, Vec<&str>)> {
    let players = findings.profiles.iter().map(|profile| &profile.player);
    let used = players.flat_map(|p| p.tactics().iter().map(|step| (step, Some(p.name.as_str()))));
    let all = used.chain(findings.extra_tactics.iter().map(|step| (step, None)));
    let same = grouped(all, |&(step, _)| (&step.label, step.id)).into_iter();
    same.map(|uses| (&**uses[0].0, uses.iter().filter_map(|it| it.1).collect())).collect()
}

pub fn introduce(document: &mut Document, findings: &Findings) {
    if findings.profiles.is_empty() {
        return;
    }
    document.paragraph(how_players_work(findings));
    let seating = findings.setup.seating;
    let players = || findings.profiles.iter().map(|profile| &*profile.player);
    let table = Table::of(players(), limits::PLAYERS)
        .column("Player", |it| &it.name)
        .column("Tactics, in order", |it| {
            if seating.is_refereed { seated_listing(it, seating) } else { listing(it) }
        })
        .column("Description", |it| &it.description);
    document.table("players", "The players.", table.build());
    for (number, profile @ Profile { player, .. }) in (1..).zip(&findings.profiles) {
        if !player.branches().is_empty() {
            branches::table(document, &format!("{}-branches", stem(number, player)), profile);
        } else if player.is_hosted() && !seating.is_refereed {
            own_tactics(document, &format!("{}-tactics", stem(number, player)), player);
        }
    }
    if seating.is_refereed {
        seated_tactics(document, findings)
    } else {
        tactics_table(document, findings)
    }
}

/// The tactics of a user's own game, which its players often share. There is no table without descriptions.
fn seated_tactics(document: &mut Document, findings: &Findings) {
    let lists = findings.profiles.iter().map(|it| &it.player).filter(|it| !it.has_branches());
    let used =
        lists.flat_map(|player| player.tactics().iter().map(|step| (&**step, &*player.name)));
    let tactics = grouped(used, |&(step, _)| (&step.label, &step.keeps));
    if tactics.iter().any(|uses| !uses[0].0.keeps.is_empty()) {
        let table = Table::of(&tactics, MOST_ROWS)
            .column("Tactic", |uses| &uses[0].0.label)
            .column("Used by", |uses| Text::names(uses.iter().map(|it| it.1)))
            .column("Description", |uses| &uses[0].0.keeps);
        document.table("tactics", "The tactics.", table.build());
    }
}

fn tactics_table(document: &mut Document, findings: &Findings) {
    let mut tactics = tactics(findings);
    tactics.retain(|(step, _)| step.kind == StepKind::Tactic);
    // Beside a program, a reader could take these for the program's own.
    let has_program = findings.profiles.iter().any(|it| it.player.is_program());
    let is_ambiguous = |step: &Step| {
        tactics.iter().any(|(other, _)| {
            other.id != step.id && other.label == step.label && other.parameters == step.parameters
        })
    };
    let name = |step: &Step, players: &[&str]| match players {
        [_, ..] if !has_program && is_ambiguous(step) => {
            format!("{}, in {}", full_name(step), Text::names(players))
        }
        _ => full_name(step),
    };
    let table = Table::of(&tactics, MOST_ROWS)
        .column("Tactic", |(step, players)| name(step, players))
        .optional("Used by", |(_, players)| has_program.then(|| Text::names(players)))
        .column("When", |(step, _)| situation(step))
        .column("It keeps", |(step, _)| &step.keeps);
    let caption = match has_program {
        true => {
            "The tactics that pegout plays itself. None of them is inside a program, whatever its name."
        }
        false => "The tactics.",
    };
    document.table("tactics", caption, table.build());
}

fn situation(step: &Step) -> &str {
    if step.situation.is_empty() { "always" } else { &step.situation }
}

/// Starts the names of a player's files.
pub fn stem(number: usize, player: &Player) -> String {
    file_stem(&["player", &number.to_string(), &player.name])
}

fn own_tactics(document: &mut Document, stem: &str, player: &Player) {
    let (parameters, says_more) = (&player.asked()[0].parameters, |step: &Arc<Step>| {
        !(code(step).is_empty() && step.keeps.is_empty())
    });
    if parameters.is_empty() && !player.steps.iter().any(says_more) {
        return;
    }
    let table = Table::of(&player.steps, limits::TACTICS)
        .column("Tactic", |step| &step.label)
        .column("Written as", |step| code(step))
        .column("Description", |step| &step.keeps);
    let values = match parameters.as_str() {
        "" => String::new(),
        parameters => format!(", with {parameters}"),
    };
    let caption = format!("The tactics inside {}{values}.", player.name);
    document.table(stem, &caption, table.build());
}

/// How the config writes a program's own tactic, where that says more than its name.
pub fn code(step: &Step) -> &str {
    match &step.kind {
        StepKind::Own(code) if *code != step.label => code,
        _ => "",
    }
}

pub fn how_players_work(findings: &Findings) -> String {
    let players = || findings.profiles.iter().map(|profile| &profile.player);
    let seating = findings.setup.seating;
    if !seating.shows_moves {
        return HOW_REFEREES_WORK.into();
    }
    if players().all(|player| is_list(player, seating)) {
        return format!("A player is an ordered list of tactics. {HOW_LISTS_WORK}");
    }
    let code = if seating.is_refereed { "function" } else { "program" };
    let mut text = format!("A player that is a {code} chooses its moves in its own way.");
    if players().any(|player| !player.branches().is_empty()) {
        text += &format!(" {}", branches::MEANING);
    }
    if players().any(|player| player.is_hosted() && !player.has_branches() && !seating.is_refereed)
    {
        text += " One with tactics of its own is given a list of them, and its code says how they combine.";
    }
    if players().any(|player| is_list(player, seating)) {
        text += &format!(
            " Any other player is an ordered list of tactics that pegout plays. {HOW_LISTS_WORK}"
        );
    }
    text
}

/// Whether its tactics narrow the moves in turn. In a user's own game they are functions that do.
pub fn is_list(player: &Player, seating: Seating) -> bool {
    let is_of_functions = seating.is_refereed && player.is_hosted() && !player.has_branches();
    seating.shows_moves && (!player.is_program() || is_of_functions)
}

/// A player in a user's own game, with its parameters.
pub fn seated_listing(player: &Player, seating: Seating) -> String {
    let tactics = match player.tactics() {
        _ if player.has_branches() => "its own branches, as below".into(),
        [] if is_list(player, seating) => "none: it plays at random".into(),
        [] if seating.shows_moves => player.asked()[0].keeps.clone(),
        [] => "none".into(),
        steps => steps.iter().map(|step| &step.label).join(", "),
    };
    match player.asked().first().filter(|it| !it.parameters.is_empty()) {
        Some(program) => format!("{tactics} (with {})", program.parameters),
        None => tactics,
    }
}

fn listing(player: &Player) -> String {
    match (&player.kind, &player.steps[..]) {
        (PlayerKind::Hosted(_), _) if player.has_branches() => "its own branches, as below".into(),
        (PlayerKind::Hosted(_), _) => format!("its own: {}", player.list().replace(',', ", ")),
        (_, []) => "none: it plays at random".into(),
        (PlayerKind::Program, [only]) if only.parameters.is_empty() => only.keeps.clone(),
        (PlayerKind::Program, [only]) => format!("{} ({})", only.keeps, only.parameters),
        (_, steps) => steps.iter().map(|step| step.with_condition(full_name(step))).join(", "),
    }
}
