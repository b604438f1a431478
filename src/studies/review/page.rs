//! A review: what a player's moves gave up, and where.

use super::found::{Appraisal, BY_CHANCE, Part, Reviewed};
use super::{mistakes, suggestions};
use crate::engine::JudgeInfo;
use crate::report::document::{Document, Table, Text, say};
use crate::report::pages::{HOLM, MOST_OPPONENTS, MOST_ROWS, brief_cause, indented, repeats_in};
use crate::report::plot::bars::{Bars, Mark, Row};
use crate::report::plot::colour;
use crate::report::words::{count, counted, fixed, percent, share};
use crate::report::{Findings, SearchGames, StudyReport};

impl StudyReport for Reviewed {
    fn answers(&self) -> (Text, Vec<Text>) {
        let of_opponent = |it| losses(self, it).into_iter().chain(suggestions::sentences(self, it));
        let answers = self.appraisals.iter().take(MOST_OPPONENTS).flat_map(of_opponent);
        (question(self), answers.collect())
    }

    fn headline(&self) -> Text {
        let Some(first) = self.appraisals.first() else { return Text::default() };
        Text::joined(
            losses(self, first)
                .into_iter()
                .take(1)
                .chain(suggestions::sentences(self, first).into_iter().take(1)),
        )
    }

    fn section(&self, document: &mut Document, stem: &str, _: &Findings) {
        let (question, answers) = self.answers();
        document.paragraph(say!("{} {}", question, judging(&self.judge)));
        if let Some(first) = self.appraisals.first() {
            figures(document, &format!("{stem}-1"), self, first);
        }
        document.list(answers);
    }

    fn details(&self, document: &mut Document, stem: &str, _: &Findings) {
        for (number, appraisal) in (1..).zip(&self.appraisals) {
            let stem = format!("{stem}-{number}");
            let heading = |words: &str| match self.appraisals.len() {
                1 => words.into(),
                _ => format!("{words}, against {}", appraisal.opponent),
            };
            if number > 1 {
                document.section(heading("Where it loses"), true, |it| {
                    figures(it, &stem, self, appraisal)
                });
            }
            document.section(heading("The worst moves"), true, |it| {
                mistakes::write(it, &stem, self, &appraisal.losses)
            });
            document.section(heading("What to try next"), true, |it| {
                suggestions::write(it, &stem, appraisal)
            });
        }
    }

    fn search_games(&self) -> SearchGames {
        let tried = self.appraisals.iter().filter_map(|it| it.suggestions.first());
        let forfeits = self.appraisals.iter().flat_map(|Appraisal { opponent, losses, .. }| {
            let sides = [&self.player, opponent];
            [0, 1].map(|side| (sides[side].clone(), losses.forfeits_of(side)))
        });
        SearchGames {
            count: self.games,
            matchups: tried.map(|suggestion| suggestion.unedited.clone()).collect(),
            other_forfeits: forfeits.collect(),
        }
    }

    fn method(&self) -> Vec<String> {
        let samples = match self.judge.is_exact {
            true => "",
            false => {
                " That choice is made on one set of samples, and both moves are rated on another."
            }
        };
        let mut paragraphs = vec![format!(
            "A review has every move judged from what its player could see. The loss of a move is the \
             worth of the judge's choice less its own.{samples}"
        )];
        if self.appraisals.iter().any(|it| !it.suggestions.is_empty()) {
            paragraphs.extend([suggestions::METHOD.into(), HOLM.into()]);
        }
        paragraphs
    }
}

fn figures(document: &mut Document, stem: &str, reviewed: &Reviewed, appraisal: &Appraisal) {
    if reviewed.whole(appraisal).disputed > 0 {
        let (player, opponent) = (&reviewed.player, &appraisal.opponent);
        let caption = format!("What {player} gives up on each turn against {opponent}.");
        document.plot(stem, &caption, &plot(reviewed, appraisal));
        let caption = format!(
            "The turns on which {player} had a choice. Losses are in {}.",
            unit(&reviewed.judge)
        );
        document.table(stem, &caption, table(reviewed, appraisal));
    }
}

/// The whole of a review, for the terminal.
pub fn in_full(reviewed: &Reviewed) -> String {
    let mut parts = Vec::new();
    for appraisal in &reviewed.appraisals {
        let sentences =
            [losses(reviewed, appraisal), vec![judging(&reviewed.judge).into()]].concat();
        parts.push(format!("{}\n{}", question(reviewed), indented(&sentences)));
        if reviewed.whole(appraisal).disputed > 0 {
            parts.push(table(reviewed, appraisal).without_empty_columns().to_string());
        }
        parts.extend(mistakes::as_text(reviewed, &appraisal.losses));
        parts.extend(suggestions::as_text(reviewed, appraisal));
    }
    parts.join("\n").trim_end().into()
}

fn question(reviewed: &Reviewed) -> Text {
    say!("What do the moves of {} give up?", Text::name(&reviewed.player))
}

fn judging(JudgeInfo { about, is_exact, unit, .. }: &JudgeInfo) -> String {
    let meaning = match (unit, is_exact) {
        (Some(_), true) => "",
        (Some(_), false) => " Its losses are estimates.",
        (None, true) => " A point is 1% of the chance of winning against best play.",
        (None, false) => {
            " A point is 1% of the chance of winning. The losses add up to more than the win rate \
             could gain, since each supposes good play afterwards."
        }
    };
    format!("The judge is {about}.{meaning}")
}

fn unit(judge: &JudgeInfo) -> &str {
    judge.unit.as_deref().unwrap_or("points")
}

/// How many of the unit make a worth of 1.
fn scale(judge: &JudgeInfo) -> f64 {
    if judge.unit.is_some() { 1.0 } else { 100.0 }
}

fn figure(judge: &JudgeInfo, loss: f64) -> String {
    fixed(scale(judge) * loss, 1 + usize::from(judge.unit.is_some()))
}

/// As `12.3 points`.
pub fn amount(judge: &JudgeInfo, loss: f64) -> String {
    format!("{} {}", figure(judge, loss), unit(judge))
}

/// As [`amount`], for where that could be taken for points of a game's score.
pub fn amount_in_full(judge: &JudgeInfo, loss: f64) -> String {
    match &judge.unit {
        None => amount(judge, loss) + " of winning chance",
        Some(unit) if loss.fract() == 0.0 && loss > 1.0 => format!("{loss} {unit}"),
        Some(_) => amount(judge, loss),
    }
}

/// There is no interval where the games are too few.
fn range(judge: &JudgeInfo, Part { loss, .. }: &Part) -> Option<String> {
    let [low, high] = [loss.low, loss.high].map(|end| figure(judge, end));
    loss.high.is_finite().then(|| format!("{low} to {high}"))
}

fn losses(reviewed: &Reviewed, appraisal: &Appraisal) -> Vec<Text> {
    let (judge, whole, losses) = (&reviewed.judge, reviewed.whole(appraisal), &appraisal.losses);
    let games = say!(
        "A judge rated each move of {} in {} against {}.",
        Text::name(&reviewed.player),
        counted(appraisal.games(), "game"),
        Text::name(&appraisal.opponent),
    );
    let mut sentences = vec![match whole.disputed {
        0 => say!("{} It loses nothing, on {} with a choice.", games, counted(whole.turns, "turn")),
        disputed => say!(
            "{} It prefers another on {} of the turns with a choice. That loses {}{} a game{}{}.",
            games,
            percent(disputed as f64 / whole.turns as f64),
            if judge.is_exact { "" } else { "an estimated " },
            amount_in_full(judge, whole.loss.value),
            range(judge, &whole).map(|range| format!(" ({range})")).unwrap_or_default(),
            judge.assumption.as_ref().map(|it| format!(", if {it}")).unwrap_or_default(),
        ),
    }];
    // The turns that are most of the game would lose the most in all, however well they were played.
    let is_worse = |(_, part): &(_, Part)| part.loss_a_turn.low > whole.loss_a_turn.high;
    let worse = reviewed.parts(appraisal).filter(is_worse);
    let worse = worse.map(|(kind, part)| {
        format!("{} ({})", which_turns(kind, &part), each_turn(judge, part.loss_a_turn.value))
    });
    let worse = Text::listed(usize::MAX, worse.map(Text::from));
    let usual = format!("{} {}", each_turn(judge, whole.loss_a_turn.value), unit(judge));
    sentences.extend(
        (!worse.is_empty())
            .then(|| say!("A turn loses {} on average. These lose more: {}.", usual, worse)),
    );
    sentences.extend(appraisal.different_games.map(|different| {
        let repeats = repeats_in(Some(different), &counted(appraisal.games(), "game"));
        say!(
            "The two {} To vary them, put {} at the top of the config.",
            repeats,
            Text::name("random_moves = 2")
        )
    }));
    for (side, who) in [(0, "It"), (1, "The opponent")] {
        if losses.forfeits[side] == 0 {
            continue;
        }
        let cause = losses.faults[side].as_ref().map(|it| format!(" {}", brief_cause(it)));
        let template =
            "{} forfeited {}. Only the moves before that are judged, so the loss runs low.{}";
        let games = counted(losses.forfeits[side], "game");
        sentences.push(say!(template, who, games, cause.unwrap_or_default()));
    }
    if reviewed.is_hosted && losses.is_erratic {
        sentences
            .push("It doesn't repeat itself, so no move can be put down to one tactic.".into());
    }
    sentences.extend(losses.doubt.iter().map(|doubt| Text::sentence(doubt).then(".")));
    sentences
}

/// A turn loses far less than a game does, so it gets a further decimal.
fn each_turn(judge: &JudgeInfo, loss: f64) -> String {
    fixed(scale(judge) * loss, 2 + usize::from(judge.unit.is_some()))
}

fn which_turns(kind: &str, Part { name, .. }: &Part) -> String {
    match kind {
        "tactic" if name == BY_CHANCE => "left to luck".into(),
        "tactic" => format!("decided by {}", name.trim_matches(['(', ')'])),
        _ => name.clone(),
    }
}

fn table(reviewed: &Reviewed, appraisal: &Appraisal) -> Table {
    let (parts, judge): (Vec<_>, _) = (reviewed.parts(appraisal).collect(), &reviewed.judge);
    Table::of(&parts, MOST_ROWS)
        .column("Turns", |(kind, part)| which_turns(kind, part))
        .column(">How many", |(_, part)| count(part.turns))
        .optional(">Judge disagrees", |(_, part)| share(part.disputed, part.turns).map(percent))
        .column(">Loss a turn", |(_, part)| each_turn(judge, part.loss_a_turn.value))
        .column(">Loss a game", |(_, part)| figure(judge, part.loss.value))
        .optional(">95% interval", |(_, part)| range(judge, part))
        .build()
}

fn plot(reviewed: &Reviewed, appraisal: &Appraisal) -> Bars {
    let judge = &reviewed.judge;
    let row = |(kind, part): (&str, Part)| Row {
        group: if kind.is_empty() { "In all".into() } else { format!("By {kind}") },
        label: which_turns(kind, &part),
        mark: Mark::bar(part.loss_a_turn.times(scale(judge))),
        colour: if kind.is_empty() { colour::VERMILION } else { colour::ORANGE },
        figures: vec![each_turn(judge, part.loss_a_turn.value)],
    };
    let loss = if judge.is_exact { "Loss" } else { "Estimated loss" };
    let whole = Part { name: "every turn".into(), ..reviewed.whole(appraisal) };
    Bars {
        title: format!("What {} gives up against {}", reviewed.player, appraisal.opponent),
        note: "Whiskers are 95% intervals.".into(),
        scale: format!("{loss} on a turn ({})", unit(judge)),
        columns: vec!["loss"],
        rows: [("", whole)].into_iter().chain(reviewed.parts(appraisal)).map(row).collect(),
        ..Bars::default()
    }
}
