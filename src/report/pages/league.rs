//! The round robin: who came first, and the standings.

use std::collections::HashMap;

use super::variance::Trace;
use super::{measures, meetings};
use crate::findings::{Findings, League, Standing};
use crate::plan::limits;
use crate::report::document::{Document, Link, Table, Text, say};
use crate::report::plot::bars::{Bars, Mark, Row};
use crate::report::plot::colour;
use crate::report::words::{self, Precision, count, counted, if_any, percent, signed};

pub const HEADING: &str = "Round robin";
pub const DETAILS: &str = "More on the round robin";

pub fn sentences(findings: &Findings) -> Vec<Text> {
    let Some(league) = &findings.league else { return Vec::new() };
    let standings = &league.standings;
    if findings.matchups.is_empty() {
        let names = Text::names(standings.iter().map(|standing| &standing.player));
        let alone = say!("{} had nobody to meet, so there was no round robin.", names);
        return if standings.is_empty() { Vec::new() } else { vec![alone] };
    }
    let leaders = standings.iter().take_while(|standing| standing.rank == 1).count();
    let leading = Text::names(standings[..leaders].iter().map(|standing| &standing.player));
    let mut sentences = Vec::new();
    if standings.iter().all(|standing| standing.score.draws == standing.score.games()) {
        sentences
            .push(say!("Every game of the round robin was drawn, so {} finished level.", leading));
    } else if leaders == standings.len() {
        sentences.push(say!("{} finished exactly level.", leading));
    } else if leaders > 1 {
        sentences.push(say!("{} share first place of {}.", leading, standings.len().to_string()));
    } else {
        sentences.push(winner(&standings[0], standings.len()));
        sentences.push(runner_up(findings, standings));
    }
    sentences.extend(twins(findings, league));
    sentences.extend(league.cycles.first().map(|first| {
        let more = match league.cycle_count {
            1 => String::new(),
            cycles => format!(" There are {} such cycles.", count(cycles as u64)),
        };
        say!("No single order tells the whole story: {}.{}", cycle(first), more)
    }));
    sentences.extend(measures::sentence(findings));
    sentences
}

fn winner(first: &Standing, players: usize) -> Text {
    let (games, rate) = (counted(first.score.games(), "game"), first.win_rate.map(words::rate));
    let record = match first.score.wins == first.score.games() {
        true => {
            format!("It won every one of its {games}, a win rate of {}", rate.unwrap_or_default())
        }
        false => format!("Its win rate was {} over {games}", rate.unwrap_or_default()),
    };
    let name = Text::name(&first.player);
    say!(
        "{} came first of the {} players in the round robin. {}.",
        name,
        players.to_string(),
        record
    )
}

fn runner_up(findings: &Findings, standings: &[Standing]) -> Text {
    let (first, second) = (&standings[0], &standings[1]);
    let is_shared = standings.get(2).is_some_and(|third| third.rank == second.rank);
    let (name, place) =
        (Text::name(&second.player), if is_shared { "joint second" } else { "second" });
    let Some(meeting) = meetings::between(findings, &first.player, &second.player) else {
        return say!(
            "{} came {}. The two did not meet, so their ratings set the order.",
            name,
            place
        );
    };
    let rate = meeting.win_rate();
    let meaning = if rate.low > 0.5 {
        format!(
            ". At that rate it takes {} of pub matches of 3 games",
            percent(meeting.match_of_three())
        )
    } else if rate.high < 0.5 {
        ", so it owes its place to its other results".into()
    } else {
        ", so their own games don't show which is the stronger".into()
    };
    say!("Against {}, who came {}, its win rate was {}{}.", name, place, words::rate(rate), meaning)
}

/// Players that are one player under several names.
fn twins(findings: &Findings, league: &League) -> Option<Text> {
    let ids: HashMap<_, _> =
        findings.profiles.iter().map(|p| (&p.player.name, p.player.id())).collect();
    let names = || league.standings.iter().map(|standing| &standing.player);
    let alike = |name| names().filter(|other| ids.get(other) == ids.get(&name)).collect::<Vec<_>>();
    let twins = names().map(alike).find(|twins| twins.len() > 1)?;
    Some(say!(
        "{} have the same tactics, so they are one player by different names.",
        Text::names(twins)
    ))
}

fn cycle(names: &[String; 3]) -> Text {
    let [a, b, c] = names.each_ref().map(Text::name);
    say!("{} beats {}, which beats {}, which beats {}", a.clone(), b, c, a)
}

fn played(findings: &Findings) -> Option<&League> {
    findings.league.as_ref().filter(|_| !findings.matchups.is_empty())
}

pub fn section(document: &mut Document, findings: &Findings) {
    let Some(league) = played(findings) else { return };
    let panel = findings.plan.tournament.as_ref().and_then(|plan| plan.against.as_ref());
    let games = counted(findings.plan.setup.games_a_pairing(), "game");
    let who_met = match panel {
        None => say!("Each player met every other in {}.", games),
        Some(panel) => say!(
            "Each player met a fixed panel, {}, in {} each. The panel faced other opponents than the \
             rest did, so compare them by rating and not by win rate.",
            Text::names(panel.iter().map(|player| &player.name)),
            games,
        ),
    };
    let scale = format!(
        "Ratings are on the Elo scale, where a lead of 100 means a win rate of 64%. Zero is {}.",
        match &league.anchor {
            Some(anchor) => format!("the rating of {anchor}"),
            None => format!(
                "the mean of these {} players, so a rating says nothing outside this field",
                league.standings.len()
            ),
        },
    );
    let anchor = findings.plan.tournament.iter().find_map(|it| it.anchor.as_ref());
    let missing = anchor.filter(|_| league.anchor.is_none());
    let missing =
        missing.map(|it| say!("{} was to be the anchor, but it was left out.", Text::name(it)));
    document.paragraph(Text::joined([who_met, scale.into()].into_iter().chain(missing)));
    document.table("standings", "The standings.", standings_table(league));
    meetings::matrix(document, findings, league);
    document.list(sentences(findings));
    let more = Text::link("more on the round robin", Link::Section(DETAILS.into()));
    document.links(say!("The appendix has {}.", more));
}

pub fn details(document: &mut Document, findings: &Findings) {
    let Some(league) = played(findings) else { return };
    document.plot("standings", "The standings, by rating.", &standings_plot(league));
    if league.cycle_count > 0 {
        document.paragraph(format!(
            "Ratings assume one order of strength, but these results go round in {}, each win \
             beyond its interval{}:",
            counted(league.cycle_count as u64, "cycle"),
            if league.cycle_count > league.cycles.len() { ". The first are" } else { "" },
        ));
        document.list(league.cycles.iter().map(cycle).collect());
    }
    meetings::details(document, findings, league);
    document.section("How the games went", true, |it| measures::section(it, findings, league));
}

pub fn traces(findings: &Findings) -> Vec<Trace<'_>> {
    let meetings = played(findings).into_iter().flat_map(|it| meetings::by_rank(findings, it));
    meetings
        .map(|it| Trace::of_rate(format!("{} v {}", it.player.name, it.opponent.name), it))
        .collect()
}

fn elo_range(standing: &Standing) -> String {
    let range = |(low, high)| format!("{} to {}", signed(low, 0), signed(high, 0));
    standing.rating.interval.map(range).unwrap_or_default()
}

fn standings_plot(league: &League) -> Bars {
    let row = |standing: &Standing| Row {
        group: String::new(),
        label: standing.player.clone(),
        mark: Mark::Bar { value: standing.rating.elo, interval: standing.rating.interval },
        colour: colour::SKY,
        figures: vec![
            standing.rank.to_string(),
            signed(standing.rating.elo, 0),
            standing.score.rate().map(percent).unwrap_or_default(),
        ],
    };
    let whiskers = match league.standings.iter().any(|standing| standing.rating.interval.is_some())
    {
        true => "Whiskers are 95% intervals.",
        false => "There were too few games for intervals.",
    };
    Bars {
        title: "Standings".into(),
        note: match &league.anchor {
            Some(anchor) => format!("Zero is the rating of {anchor}. {whiskers}"),
            None => format!(
                "Zero is the mean rating of the {} players. {whiskers}",
                league.standings.len()
            ),
        },
        scale: "Rating (Elo)".into(),
        origin: 0.0,
        columns: vec!["rank", "rating", "win rate"],
        legend: Vec::new(),
        rows: league.standings.iter().map(row).collect(),
    }
}

fn standings_table(league: &League) -> Table {
    let heads = [
        ">Rank",
        "Player",
        ">Games",
        ">Draws",
        ">Faults",
        ">Win rate",
        ">95% interval",
        ">Rating",
        ">95% interval",
    ];
    let precision = Precision::of_rates(league.standings.iter().filter_map(|it| it.win_rate));
    let rows = league.standings.iter().map(|standing| {
        let [rate, range] = standing.win_rate.map(|it| precision.rate(it)).unwrap_or_default();
        [
            standing.rank.to_string(),
            standing.player.clone(),
            count(standing.score.games()),
            if_any(standing.score.draws),
            if_any(standing.faults),
            rate,
            range,
            signed(standing.rating.elo, 0),
            elo_range(standing),
        ]
    });
    Table::new(heads, limits::PLAYERS, rows)
}
