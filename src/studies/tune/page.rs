//! The section of a tuning.

use super::found::{TuneRound, Tuned, Tuning};
use crate::report::document::{Document, Table, Text, say};
use crate::report::pages::{MOST_OPPONENTS, MOST_ROWS, against, brief_cause, meetings_table};
use crate::report::plot::bars::{Bars, Mark, Row};
use crate::report::plot::colour;
use crate::report::plot::curves::{Curves, Panel};
use crate::report::words::{counted, printable};
use crate::report::{Findings, SearchGames, StudyReport};
use crate::stats::{LEVEL, holm};

/// A value within this share of its range from an end is at that end.
const NEAR_AN_END: f64 = 0.05;

impl StudyReport for Tuning {
    fn answers(&self) -> (Text, Vec<Text>) {
        let (player, metric) = (Text::name(&self.plan.player.name), &self.plan.metric);
        let question = match &self.parameters()[..] {
            [only] => say!("Which value of {} is best for {}?", Text::name(only.name), player),
            all => say!(
                "Which values are best for {} parameters of {}?",
                all.len().to_string(),
                player
            ),
        };
        let question = question.then(metric.explanation());
        let confirmed = self.confirmed().take(MOST_OPPONENTS).map(|(matchup, gain)| {
            say!(
                "On deals that the search never saw, the tuned player has a {} of {}{}{}.",
                metric.noun(),
                metric.level(metric.mean_in(matchup)),
                against(&matchup.opponent.name),
                gain.map(|gain| format!(": {} on the start", metric.change(gain)))
                    .unwrap_or_default(),
            )
        });
        let failing = (self.failing > 0).then(|| {
            say!("{} kept forfeiting, and took no part.", counted(self.failing as u64, "setting"))
        });
        let cause = self.first_failure.as_ref().map(|(name, fault)| {
            say!("The first to fail was {}. {}", Text::name(name), brief_cause(fault))
        });
        let cautions = [doubt(self), at_an_end(self), failing, cause];
        (question, confirmed.chain(cautions.into_iter().flatten()).collect())
    }

    fn headline(&self) -> Text {
        let player = Text::name(&self.plan.player.name);
        let tuned = match self.tuned.is_empty() {
            true => say!("{} could not be tuned.", player),
            false => what_changed(self),
        };
        let confirmed = self.answers().1.into_iter().take(usize::from(!self.tuned.is_empty()));
        Text::joined([tuned].into_iter().chain(confirmed).chain(doubt(self)))
    }

    fn figures(&self, document: &mut Document, stem: &str) {
        if !self.tuned.is_empty() {
            let stem = format!("{stem}-parameters");
            let caption =
                "How much each parameter matters: the tuned player with that one changed.";
            document.plot(&stem, caption, &importance(self));
            document.table(&stem, &format!("Each parameter. Its gain, in {}, is with the others tuned, so the gains need not add up.", self.plan.metric.unit()), table(self));
        }
    }

    fn section(&self, document: &mut Document, stem: &str, _: &Findings) {
        self.write_answers(document, stem);
        if !self.tuned.is_empty() {
            document.paragraph("The tuned player, to paste into a config:");
            document.verbatim(self.toml.as_str());
        }
    }

    fn search_games(&self) -> SearchGames {
        let matchups = [&self.tuned[..], &self.start].concat();
        SearchGames { count: self.games, matchups, ..SearchGames::default() }
    }

    fn details(&self, document: &mut Document, stem: &str, _: &Findings) {
        if self.tuned.is_empty() {
            return;
        }
        let caption = "The tuned player and the start, on deals that the search never saw.";
        let meetings = meetings_table(self.tuned.iter().chain(&self.start));
        document.table(&format!("{stem}-confirmed"), caption, meetings);
        if let Some(progress) = progress(self) {
            let caption = "The search's best guess as each round began, on that round's deals.";
            document.plot(&format!("{stem}-progress"), caption, &progress);
        }
    }

    fn summary(&self, name: &str) -> Vec<String> {
        let toml = (!self.tuned.is_empty()).then(|| printable(&self.toml) + "\n");
        [self.answers_as_lines(name)].into_iter().chain(toml).collect()
    }

    fn method(&self) -> Vec<String> {
        vec![
            "Tuning uses the cross-entropy method. Each round plays settings drawn around the best guess \
             so far, all on the same new deals, and moves the guess towards the better half. The result \
             is the mean guess of the last third of the rounds. It climbs one hill, so a higher may exist."
                .into(),
        ]
    }
}

/// Each number from and to, those that matter first.
fn what_changed(tuning: &Tuning) -> Text {
    const MOST_NAMED: usize = 10;
    let (player, mut changed) = (Text::name(&tuning.plan.player.name), tuning.parameters());
    changed.retain(|it| it.value.number() != it.range.start.number());
    let each = changed.iter().map(|it| {
        say!(
            "{} from {} to {}",
            Text::name(it.name),
            it.range.start.to_string(),
            it.value.to_string()
        )
    });
    match changed.len() {
        0 => say!("Tuning leaves {} as it was.", player),
        1 => say!("Tuning {} changes {}.", player, Text::listed(1, each)),
        _ => {
            let all = say!("Tuning {} changes {}.", player, Text::listed(MOST_NAMED, each));
            Text::joined([all].into_iter().chain(what_told(tuning, &changed)))
        }
    }
}

/// The changes that gain or lose by themselves, lest every one be taken for a gain.
fn what_told(tuning: &Tuning, changed: &[Tuned<'_>]) -> Option<Text> {
    let adjusted = holm(&changed.iter().map(|it| it.p_value).collect::<Vec<_>>());
    let those = |(sign, does): (f64, &str)| {
        let sign = sign * tuning.plan.metric.sign();
        let is_shown = |(it, p_value): &(&Tuned<'_>, &f64)| {
            **p_value < LEVEL && it.gain().is_some_and(|gain| sign * gain.value > 0.0)
        };
        let names: Vec<_> =
            changed.iter().zip(&adjusted).filter(is_shown).map(|(it, _)| it.name).collect();
        (!names.is_empty()).then(|| say!("to {} for {}", does.to_string(), Text::names(names)))
    };
    let told = Text::listed(2, [(1.0, "gain"), (-1.0, "lose")].into_iter().filter_map(those));
    (!told.is_empty())
        .then(|| say!("Taken singly, and after Holm's correction, the change is shown {}.", told))
}

fn doubt(tuning: &Tuning) -> Option<Text> {
    let words = match tuning.gain() {
        None if tuning.tuned.is_empty() => {
            "The values that the search came to keep forfeiting, so there is no tuned player."
        }
        None => {
            "The player keeps forfeiting with its own values, so the gain over them isn't known."
        }
        Some(gain) if gain.p_value >= LEVEL => {
            "The tuned values are not shown to be better than those of the start."
        }
        Some(gain) if tuning.plan.metric.sign() * gain.estimate.value < 0.0 => {
            "The tuned values are worse: keep those of the start."
        }
        Some(_) => return None,
    };
    Some(words.into())
}

fn at_an_end(tuning: &Tuning) -> Option<Text> {
    let is_at_an_end = |Tuned { range, value, .. }: &Tuned<'_>| {
        let ([least, most], at) = (range.bounds(), value.number().unwrap_or_default());
        let are_near = [at - least, most - at].map(|gap| gap <= NEAR_AN_END * (most - least));
        !tuning.tuned.is_empty()
            && (0..2).any(|end| are_near[end] && range.could_reach_further[end])
    };
    let names: Vec<_> =
        tuning.parameters().into_iter().filter(is_at_an_end).map(|it| it.name).collect();
    let template = "{} came to an end of the range, so a wider one may hold a better value.";
    (!names.is_empty()).then(|| say!(template, Text::names(names)))
}

fn table(tuning: &Tuning) -> Table {
    let parameters = tuning.parameters();
    let precision =
        tuning.plan.metric.precision_of_effects(parameters.iter().filter_map(|it| it.gain()));
    Table::of(parameters, MOST_ROWS)
        .column("Parameter", |it| it.name)
        .column("What it weighs or sets", |it| &it.range.meaning)
        .column(">From", |it| &it.range.start)
        .column(">To", |it| it.value)
        .estimate(">Gain", |it| Some(precision.effect(it.gain()?)))
        .build()
}

fn progress(tuning: &Tuning) -> Option<Curves> {
    let metric = &tuning.plan.metric;
    let point =
        |(number, round): (u32, &TuneRound)| Some((number.into(), metric.plotted(round.win_rate?)));
    let points: Vec<_> = (1..).zip(&tuning.rounds).filter_map(point).collect();
    let players = [("the start", &tuning.start), ("the tuned player", &tuning.tuned)];
    let (mut levels, mut words) = (Vec::new(), Vec::new());
    for (who, games) in players.into_iter().filter(|(_, games)| !games.is_empty()) {
        let mean = metric.pooled(games).mean();
        levels.push((metric.on_axis(mean), String::new()));
        words.push(format!("{who} ({})", metric.figure(mean)));
    }
    let opponents = match &tuning.plan.against[..] {
        [only] if only.name.is_empty() => String::new(),
        [only] => format!("Each figure is against {}. ", only.name),
        all => format!(
            "Each figure is the mean against {}. ",
            Text::names(all.iter().map(|it| &it.name))
        ),
    };
    (!points.is_empty()).then(|| Curves {
        title: format!("Tuning {}", tuning.plan.player.name),
        note: format!(
            "{opponents}The band is a 95% interval. Level lines mark {}, on fresh deals.",
            words.join(" and ")
        ),
        across: "Round".into(),
        up: metric.axis(),
        panels: vec![Panel { levels, ..Panel::line(points) }],
    })
}

fn importance(tuning @ Tuning { plan, effects, .. }: &Tuning) -> Bars {
    let precision = plan.metric.precision_of_effects(effects.iter().flatten().flatten().copied());
    let opening = if tuning.tuned.iter().all(|it| it.seating.has_opponent()) {
        "Over all opponents, with"
    } else {
        "With"
    };
    let mut rows = Vec::new();
    for Tuned { name, range, value: tuned, effects, .. } in tuning.parameters() {
        for ((what, value), effect) in range.landmarks().into_iter().zip(effects) {
            let is_shown = value.number() != tuned.number()
                && (what == "start" || value.number() != range.start.number());
            let Some(effect) = effect.filter(|_| is_shown) else { continue };
            rows.push(Row {
                group: format!("{name} = {tuned}"),
                label: format!("at its {what}, {value}"),
                mark: Mark::bar(plan.metric.plotted(effect)),
                colour: if what == "start" { colour::SKY } else { colour::GREY },
                figures: vec![precision.effect(effect)[0].clone()],
            });
        }
    }
    Bars {
        title: "What each parameter is worth".into(),
        note: format!("{opening} the others at their tuned values. Whiskers are 95% intervals."),
        scale: plan.metric.axis_of_effects(),
        columns: vec!["change"],
        legend: vec![
            (colour::SKY, "back at its start".into()),
            (colour::GREY, "at an end of its range".into()),
        ],
        rows,
        ..Bars::default()
    }
}
