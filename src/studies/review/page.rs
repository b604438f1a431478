//! A review: what a player's moves gave up, and where.

use super::found::{Appraisal, BY_CHANCE, Part, Reviewed};
use super::{mistakes, suggestions};
use crate::engine::JudgeInfo;
use crate::report::document::{Document, Table, Text, say};
use crate::report::pages::{HOLM, MOST_OPPONENTS, MOST_ROWS, brief_cause, indented};
use crate::report::plot::bars::{Bars, Mark, Row};
use crate::report::plot::colour;
use crate::report::words::{count, counted, fixed, percent, share};
use crate::report::{Findings, SearchGames, StudyReport};

impl StudyReport for Reviewed {
    fn answers(&self) -> (Text, Vec<Text>) {
        let of_opponent = |it| losses(self, it).into_iter().chain(suggestions::sentence(it));
        let answers = self.appraisals.iter().take(MOST_OPPONENTS).flat_map(of_opponent);
        (question(self), answers.collect())
    }

    fn headline(&self) -> Text {
        let Some(first) = self.appraisals.first() else { return Text::default() };
        Text::joined(losses(self, first).into_iter().take(1).chain(suggestions::sentence(first)))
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
        let mut paragraphs = vec![
            "A review has every move judged from what its player could see. The loss of a move is the \
             worth of the judge's choice less its own. Where worths are estimates, the judge's choice \
             is made on one set of samples, and both moves are rated on another."
                .into(),
        ];
        if self.appraisals.iter().any(|it| !it.suggestions.is_empty()) {
            paragraphs.extend([suggestions::METHOD.into(), HOLM.into()]);
        }
        paragraphs
    }
}

fn figures(document: &mut Document, stem: &str, reviewed: &Reviewed, appraisal: &Appraisal) {
    if reviewed.whole(appraisal).disputed > 0 {
        let (player, opponent) = (&reviewed.player, &appraisal.opponent);
        let caption = format!("What {player} gives up in a game against {opponent}.");
        document.plot(stem, &caption, &plot(reviewed, appraisal));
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
        parts.extend(suggestions::as_text(appraisal));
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
            " A point is 1% of the chance of winning. Losses are estimates, and add up to more than \
             the win rate could gain, since each supposes good play afterwards."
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
fn amount(judge: &JudgeInfo, loss: f64) -> String {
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
        "In {} against {}, {}",
        counted(appraisal.games(), "game"),
        Text::name(&appraisal.opponent),
        Text::name(&reviewed.player),
    );
    let mut sentences = vec![match whole.disputed {
        0 => say!("{} loses nothing, on {} with a choice.", games, counted(whole.turns, "turn")),
        disputed => say!(
            "{} loses {}{} a game{}{}. The judge prefers another move on {} of {} with a choice.",
            games,
            if judge.is_exact { "" } else { "an estimated " },
            amount_in_full(judge, whole.loss.value),
            range(judge, &whole).map(|range| format!(" ({range})")).unwrap_or_default(),
            judge.assumption.as_ref().map(|it| format!(", if {it}")).unwrap_or_default(),
            count(disputed),
            counted(whole.turns, "turn"),
        ),
    }];
    let costliest = |parts: Vec<Part>| {
        let is_split = parts.len() > 1;
        let most = parts.into_iter().max_by(|a, b| a.loss.value.total_cmp(&b.loss.value));
        most.filter(|part| is_split && part.loss.low > 0.0)
    };
    let mut tactics = reviewed.by_tactic(appraisal);
    let by_chance = tactics.iter().find(|part| part.name == BY_CHANCE && part.loss.low > 0.0);
    let by_chance = by_chance.map(|part| amount(judge, part.loss.value));
    tactics.retain(|part| reviewed.tactics.contains(&part.name));
    for (kind, parts) in [("phase", reviewed.by_phase(appraisal)), ("tactic", tactics)] {
        sentences.extend(costliest(parts).map(|Part { name, loss, .. }| {
            let amount = amount(judge, loss.value);
            say!("The costliest {} is {}, with {}.", kind, Text::name(name), amount)
        }));
    }
    sentences
        .extend(by_chance.map(|loss| say!("Ties that its tactics leave to chance cost {}.", loss)));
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

fn table(reviewed: &Reviewed, appraisal: &Appraisal) -> Table {
    let parts: Vec<_> = reviewed.parts(appraisal).collect();
    Table::of(&parts, MOST_ROWS)
        .column("By", |(kind, _)| kind)
        .column("Turns of", |(_, part)| &part.name)
        .column(">Turns", |(_, part)| count(part.turns))
        .optional(">Judge differs", |(_, part)| share(part.disputed, part.turns).map(percent))
        .column(">Loss a game", |(_, part)| amount(&reviewed.judge, part.loss.value))
        .optional(">95% interval", |(_, part)| range(&reviewed.judge, part))
        .build()
}

fn plot(reviewed: &Reviewed, appraisal: &Appraisal) -> Bars {
    let (judge, scale) = (&reviewed.judge, scale(&reviewed.judge));
    let row = |(kind, Part { name, loss, .. }): (&str, Part)| Row {
        group: if kind.is_empty() { "In all".into() } else { format!("By {kind}") },
        label: name,
        mark: Mark::Bar {
            value: scale * loss.value,
            interval: loss.high.is_finite().then_some((scale * loss.low, scale * loss.high)),
        },
        colour: if kind.is_empty() { colour::VERMILION } else { colour::ORANGE },
        figures: vec![figure(judge, loss.value)],
    };
    let loss = if judge.is_exact { "Loss" } else { "Estimated loss" };
    let whole = Part { name: "all moves".into(), ..reviewed.whole(appraisal) };
    Bars {
        title: format!("What {} gives up against {}", reviewed.player, appraisal.opponent),
        note: "Whiskers are 95% intervals.".into(),
        scale: format!("{loss} in a game ({})", unit(judge)),
        columns: vec!["loss"],
        rows: [("", whole)].into_iter().chain(reviewed.parts(appraisal)).map(row).collect(),
        ..Bars::default()
    }
}
