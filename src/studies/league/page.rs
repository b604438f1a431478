//! The round robin: who came first, and the standings.

use super::play::{League, Standing};
use super::{matrix, measures, students};
use crate::base::groups::grouped;
use crate::base::limits;
use crate::report::document::{Document, Table, Text, say};
use crate::report::pages::{TERMINAL_ROWS, Trace, indented, meeting_between, seats};
use crate::report::plot::bars::{Bars, Mark, Row};
use crate::report::plot::colour;
use crate::report::words::{self, Precision, count, counted, if_any, one_line, percent, signed};
use crate::report::{Findings, StudyReport};
use crate::stats::Rating;

const MOST_SETS_OF_COPIES: usize = 4;

impl StudyReport for League {
    fn answers(&self) -> (Text, Vec<Text>) {
        (Text::default(), sentences(self))
    }

    fn headline(&self) -> Text {
        Text::joined(sentences(self).into_iter().take(2))
    }

    fn section(&self, document: &mut Document, _: &str, findings: &Findings) {
        students::table(document, self, findings);
        if self.matchups.is_empty() {
            return;
        }
        let panel = self.plan.against.as_ref();
        let games = counted(findings.setup.games_a_pairing(), "game");
        let who_met = match panel {
            None => say!("Each player met every other in {}.", games),
            Some(panel) => say!(
                "Each player met a fixed panel, {}, in {} each. The panel faced other opponents than the \
                 rest did, so compare them by rating and not by win rate.",
                Text::names(panel.iter().map(|player| &player.name)),
                games,
            ),
        };
        let players = different_players(self);
        let zero = match &self.anchor {
            Some(anchor) => format!("the rating of {anchor}"),
            None => format!(
                "the mean of these {players} players, so a rating says nothing outside this field"
            ),
        };
        let (seats, lead) = match seats::meaning_of_figures(self.plan.seating) {
            None => (String::new(), "a win rate of 64%"),
            Some(seats) => (
                format!(
                    "{seats} Those games were played both ways round, and a player's figures are from the games in which it had the one place. "
                ),
                "that a player wins 28 points more against the other than the other does against it",
            ),
        };
        let scale = format!(
            "{seats}Ratings are on the Elo scale, where a lead of 100 means {lead}. Zero is {zero}."
        );
        let missing = self.plan.anchor.as_ref().filter(|_| self.anchor.is_none());
        let missing =
            missing.map(|it| say!("{} was to be the anchor, but it was left out.", Text::name(it)));
        document.paragraph(Text::joined([who_met, scale.into()].into_iter().chain(missing)));
        document.table("standings", "The standings.", standings_table(&self.standings));
        matrix::matrix(document, self);
        document.list(sentences(self));
    }

    fn details(&self, document: &mut Document, _: &str, _: &Findings) {
        if self.matchups.is_empty() {
            return;
        }
        document.plot("standings", "The standings, by rating.", &standings_plot(self));
        if self.cycle_count > 0 {
            document.paragraph(format!(
                "Ratings assume one order of strength, but these results go round in {}, each win \
                 beyond its interval{}:",
                counted(self.cycle_count as u64, "cycle"),
                if self.cycle_count > self.cycles.len() { ". The first are" } else { "" },
            ));
            document.list(self.cycles.iter().map(cycle).collect());
        }
        matrix::details(document, self);
        document.section("How the games went", true, |it| measures::section(it, self));
    }

    fn method(&self) -> Vec<String> {
        vec!["Ratings are a Bradley-Terry fit on the Elo scale, with a weak prior that keeps a perfect \
             score finite. Their intervals come from a jackknife over the groups.".into()]
    }

    fn summary(&self, _: &str) -> Vec<String> {
        if self.matchups.is_empty() {
            return sentences(self).iter().map(|alone| format!("{alone}\n")).collect();
        }
        let zero = one_line(self.anchor.as_deref().unwrap_or("the mean of the field"));
        let notes =
            indented(&copies(self).into_iter().chain(measures::sentence(self)).collect::<Vec<_>>());
        vec![format!("Standings (ratings from {zero})\n{}{notes}", terminal_table(self))]
    }

    fn traces(&self, most: usize) -> Vec<Trace> {
        let meetings = matrix::by_rank(self).into_iter().take(most);
        meetings.map(|it| Trace::of_mean(&it.player.name, it)).collect()
    }
}

fn sentences(league: &League) -> Vec<Text> {
    let standings = &league.standings;
    if league.matchups.is_empty() {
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
        sentences.push(winner(league));
        sentences.push(runner_up(league));
    }
    sentences.extend(copies(league));
    sentences.extend(league.cycles.first().map(|first| {
        let more = match league.cycle_count {
            1 => String::new(),
            cycles => format!(" There are {} such cycles.", count(cycles as u64)),
        };
        say!("No single order tells the whole story: {}.{}", cycle(first), more)
    }));
    sentences.extend(measures::sentence(league));
    sentences
}

fn winner(League { plan, standings, .. }: &League) -> Text {
    let (first, players) = (&standings[0], standings.len().to_string());
    let games = counted(first.score.games(), "game");
    let rate = first.win_rate.map(words::rate).unwrap_or_default();
    let record = match first.score.wins == first.score.games() {
        true => format!("It won every one of its {games}, a win rate of {rate}"),
        false => format!("Its win rate was {rate} over {games}"),
    };
    let event = if plan.is_round_robin() { " in the round robin" } else { "" };
    let template = "{} came first of the {} players{}. {}.";
    say!(template, Text::name(&first.player), players, event, record)
}

fn runner_up(League { matchups, standings, .. }: &League) -> Text {
    let (first, second) = (&standings[0], &standings[1]);
    let is_shared = standings.get(2).is_some_and(|third| third.rank == second.rank);
    let name = Text::name(&second.player);
    let place = if is_shared { "joint second" } else { "second" };
    let Some(meeting) = meeting_between(matchups, [&first.player, &second.player]) else {
        let template = "{} came {}. The two did not meet, so their ratings set the order.";
        return say!(template, name, place);
    };
    let rate = meeting.win_rate();
    let reverse = meeting_between(matchups, [&second.player, &first.player]).unwrap_or(meeting);
    let lead = meeting.lead(reverse);
    let both_ways = match meeting.seating.is_duel() {
        true => String::new(),
        false => format!(", and theirs against it was {}", words::rate(reverse.win_rate())),
    };
    let meaning = if !lead.has_interval() {
        ", but their games were only repeats".into()
    } else if lead.low > 0.0 {
        let best_of_three = |share| {
            format!(". At that rate it takes {share} of matches that are the best of 3 games")
        };
        meeting.match_of_three().map(percent).map(best_of_three).unwrap_or_default()
    } else if lead.high < 0.0 {
        ", so it owes its place to its other results".into()
    } else {
        ", so their own games don't show which is the stronger".into()
    };
    say!(
        "Against {}, who came {}, its win rate was {}{}{}.",
        name,
        place,
        words::rate(rate),
        both_ways,
        meaning
    )
}

/// A sentence for each of the first few sets of copies.
fn copies(League { standings, .. }: &League) -> Vec<Text> {
    let mut sets = grouped(standings, |it| it.plays_like.as_ref().unwrap_or(&it.player));
    sets.retain(|set| set.len() > 1);
    let sentence = |set: &Vec<&Standing>| {
        let names = Text::names(set.iter().map(|it| &it.player));
        say!("{} play alike, so they count as one player in everyone's figures.", names)
    };
    let more = sets.len().saturating_sub(MOST_SETS_OF_COPIES);
    let more = (more > 0)
        .then(|| say!("The standings show {} too.", counted(more as u64, "other such set")));
    sets.iter().take(MOST_SETS_OF_COPIES).map(sentence).chain(more).collect()
}

fn cycle(names: &[String; 3]) -> Text {
    let [a, b, c] = names.each_ref().map(Text::name);
    say!("{} beats {}, which beats {}, which beats {}", a.clone(), b, c, a)
}

fn different_players(league: &League) -> usize {
    league.standings.iter().filter(|it| it.plays_like.is_none()).count()
}

fn elo_range(standing: &Standing) -> Option<String> {
    let range = |(low, high)| format!("{} to {}", signed(low, 0), signed(high, 0));
    standing.rating?.interval.map(range)
}

fn elo(standing: &Standing) -> Option<String> {
    Some(signed(standing.rating?.elo, 0))
}

fn standings_plot(league: &League) -> Bars {
    let row = |(standing, rating): (&Standing, Rating)| Row {
        group: String::new(),
        label: standing.player.clone(),
        mark: Mark::Bar { value: rating.elo, interval: rating.interval },
        colour: colour::SKY,
        figures: vec![
            standing.rank.to_string(),
            signed(rating.elo, 0),
            standing.score.rate().map(percent).unwrap_or_default(),
        ],
    };
    let players = different_players(league);
    let whiskers = match league.standings.iter().any(|it| elo_range(it).is_some()) {
        true => "Whiskers are 95% intervals.",
        false => "There were too few different games for intervals.",
    };
    Bars {
        title: "Standings".into(),
        note: match &league.anchor {
            Some(anchor) => format!("Zero is the rating of {anchor}. {whiskers}"),
            None => format!("Zero is the mean rating of the {players} players. {whiskers}"),
        },
        scale: "Rating (Elo)".into(),
        columns: vec!["rank", "rating", "win rate"],
        rows: league.standings.iter().filter_map(|it| Some((it, it.rating?))).map(row).collect(),
        ..Bars::default()
    }
}

pub fn standings_table(standings: &[Standing]) -> Table {
    let precision = Precision::of_rates(standings.iter().filter_map(|it| it.win_rate));
    let of_scores = Precision::of_counts(standings.iter().filter_map(|it| it.mean_score));
    Table::of(standings, limits::PLAYERS)
        .column(">Rank", |it| it.rank)
        .column("Player", |it| &it.player)
        .column(">Games", |it| count(it.score.games()))
        .column(">Draws", |it| if_any(it.score.draws))
        .column(">Faults", |it| if_any(it.faults))
        .estimate(">Win rate", |it| Some(precision.rate(it.win_rate?)))
        .optional(">Rating", elo)
        .optional(">95% interval", elo_range)
        .optional(">Mean score", |it| Some(of_scores.rate(it.mean_score?)[0].clone()))
        .optional("Plays like", |it| it.plays_like.as_ref())
        .build()
}

fn terminal_table(League { standings, .. }: &League) -> Table {
    let precision = Precision::of_rates(standings.iter().filter_map(|it| it.win_rate));
    Table::of(standings, TERMINAL_ROWS)
        .column(">Rank", |it| it.rank)
        .column("Player", |it| &it.player)
        .estimate(">Win rate", |it| Some(precision.rate(it.win_rate?)))
        .optional(">Elo", elo)
        .build()
}
