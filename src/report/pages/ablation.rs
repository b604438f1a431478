//! The section of an ablation: for each method, a plot and a table of the effects.

use super::effects::{self, Found, is_clear};
use super::study::Account;
use super::{MOST_ROWS, interactions, meetings, method, situations, summary, variance, venues};
use crate::base::order::{sort_by, sort_by_key};
use crate::findings::{Effect, Effects, Findings, Untested, Verdict};
use crate::plan::{Ablation, Method};
use crate::report::document::{Document, Table, Text, say};
use crate::report::plot::bars::{Bars, Mark, ROWS_A_PAGE, Row};
use crate::report::plot::colour;
use crate::report::words::{self, count, counted, fixed, in_points, percent};

const MOST_PAGES: usize = 6;
/// A pairing gain under this is no gain.
const LEAST_GAIN: f64 = 1.05;
const MOST_OPPONENTS: usize = 6;

impl Account for Effects {
    fn answers(&self) -> (Text, Vec<Text>) {
        let (question, answers) = effects::answers(self);
        (question, [answers, in_context(self)].concat())
    }

    fn section(&self, document: &mut Document, stem: &str, findings: &Findings) {
        section(document, stem, findings, self);
    }

    fn summary(&self, name: &str) -> Vec<String> {
        let methods = effects::by_method(self);
        if methods.is_empty() {
            return vec![self.answers_as_lines(name)];
        }
        let of_method = |found: &Found<'_>| {
            let question = effects::question(&self.plan, found.method);
            let table = short_table(found).without_empty_columns();
            let failures = summary::indented(&effects::failures(found));
            format!("{name}, {}: {question}\n{table}{failures}", found.method.name())
        };
        let context = Some(in_context(self)).filter(|sentences| !sentences.is_empty());
        let context =
            context.map(|it| format!("{name}, where and why\n{}", summary::indented(&it)));
        methods.iter().map(of_method).chain(context).collect()
    }

    fn method(&self) -> Vec<String> {
        let settling = "An effect is called too small to matter if its whole interval is within 0.1 points \
            of zero. Games that would decide an effect are for each list, over all seeds. The share of \
            turns changed is from a sample of the first seed's games, forced turns included.";
        vec![method::HOLM.into(), settling.into()]
    }
}

/// Where and why the tactics matter.
fn in_context(found: &Effects) -> Vec<Text> {
    let parts = [
        interactions::disagreements,
        venues::sentences,
        interactions::sentences,
        situations::sentences,
    ];
    parts.iter().flat_map(|part| part(found)).collect()
}

fn section(document: &mut Document, stem: &str, findings: &Findings, all: &Effects) {
    let (plan, found, methods) = (&all.plan, &all.effects, effects::by_method(all));
    if found.is_empty() && all.interactions.all.is_empty() && all.situations.all.is_empty() {
        return all.write_answers(document);
    }
    for opponent in plan.against.iter().take(MOST_OPPONENTS) {
        if let Some(whole) = meetings::between(findings, &plan.player.name, &opponent.name) {
            document.paragraph(say!(
                "As it stands, {} has a win rate of {} against {}, and its chance in a pub match of 3 games is {}.",
                Text::name(&plan.player.name),
                words::rate(whole.win_rate()),
                Text::name(&opponent.name),
                percent(whole.match_of_three()),
            ));
        }
    }
    document.paragraph(format!(
        "Each list played {} against each opponent. An effect counts as significant if its p-value is \
         under 0.05 after Holm's correction for the study's {}.",
        counted(findings.plan.setup.games_a_pairing(), "game"),
        tests(all),
    ));
    let is_paired = findings.plan.setup.paired;
    if is_paired {
        document.paragraph(games_saved(found).unwrap_or_default());
    }

    for of_method @ Found { method, effects, untested } in &methods {
        let (heading, how) = explain(*method);
        document.heading(3, heading);
        document.paragraph(say!("{} {}", effects::question(plan, *method), how));
        document.list(effects::failures(of_method));
        if effects.is_empty() {
            continue;
        }
        let mut caption = format!("The effects, by {}.", method.name());
        if effects.len() > MOST_PAGES * ROWS_A_PAGE {
            caption +=
                &format!(" The first {} of {} are drawn.", MOST_PAGES * ROWS_A_PAGE, effects.len());
        }
        document.plot(
            &format!("{stem}-{}", method.name()),
            &caption,
            plot(plan, *method, effects).pages(),
        );
        let caption = format!("The effects by {}, in points.", method.name());
        document.table(&caption, table(of_method, plan.has_venues(), is_paired));
        if *method == Method::Shapley && untested.is_empty() {
            document.paragraph(shapley_sum(plan, effects));
        }
        let doubts: Vec<_> = effects.iter().copied().filter(|effect| !is_clear(effect)).collect();
        document.list(effects::sentences(&doubts));
    }

    document.list(interactions::disagreements(all));
    venues::section(document, all);
    interactions::section(document, stem, all);
    situations::section(document, stem, all);

    let label = |effect: &Effect| {
        let mut label = effect.tactic.clone();
        label.extend(plan.has_venues().then(|| format!(" v {}", effect.venue)));
        label.extend((methods.len() > 1).then(|| format!(" ({})", effect.method.name())));
        label
    };
    let largest = effects::largest_first(&found.iter().collect::<Vec<_>>());
    let traces =
        largest.into_iter().map(|effect| variance::Trace::of_effect(label(effect), effect));
    variance::section(document, &format!("{stem}-"), traces);
}

/// Each kind of test is corrected by itself.
fn tests(Effects { effects, interactions, situations, .. }: &Effects) -> String {
    let kinds = [
        (effects.len(), "test"),
        (interactions.all.len(), "interaction"),
        (situations.all.len(), "situation test"),
    ];
    let kinds = kinds.iter().filter(|(number, _)| *number > 0);
    kinds
        .map(|&(number, kind)| counted(number as u64, kind))
        .collect::<Vec<_>>()
        .join(", or for its ")
}

/// A heading, and how the method works.
fn explain(method: Method) -> (&'static str, &'static str) {
    match method {
        Method::LeaveOneOut => (
            "Leaving one tactic out",
            "The whole list is compared with the list less that tactic. Two tactics that cover for \
             each other can both look worthless here.",
        ),
        Method::AddOne => (
            "Each tactic alone",
            "The base is compared with and without that one tactic ahead of it.",
        ),
        Method::BuildUp => (
            "Building up the list",
            "The list grows from nothing, one tactic at a time, so the early ones have most to gain.",
        ),
        Method::Shapley => (
            "Shapley values",
            "A tactic's gain is averaged over the orders in which the list could be assembled, so \
             two that cover for each other share the credit. Turns changed are those of the whole list.",
        ),
        Method::Order => (
            "Swapping neighbours",
            "The list is compared with the same list with two neighbours swapped. A positive effect \
             favours the order as it stands.",
        ),
        Method::Interaction => unreachable!("it gives no effects"),
        Method::Variant => {
            ("Variants", "Each is a whole player, and meets the same opponents as that baseline.")
        }
    }
}

/// Told of the median significant effect, since the gain on one that is all but nil has no bound.
fn games_saved(effects: &[Effect]) -> Option<Text> {
    let has_clear = effects.iter().any(is_clear);
    let counts = |effect: &&Effect| is_clear(effect) || !has_clear && !effect.groups.is_all_zero();
    let mut gains: Vec<_> = effects
        .iter()
        .filter(counts)
        .filter_map(|effect| Some((effect, effect.pairing_gain?)))
        .collect();
    sort_by(&mut gains, |a, b| a.1.total_cmp(&b.1));
    let (median, gain) = *gains.get(gains.len().saturating_sub(1) / 2)?;
    let opening = "The lists that are compared played the same deals";
    if gain < LEAST_GAIN {
        return Some(
            format!("{opening}, though for a typical effect here that saved no games.").into(),
        );
    }
    let played = 2 * median.games;
    Some(say!(
        "{}. For a typical effect, that of {} by {}, independent matches would have needed {} times \
         the {} games to give as narrow an interval. So pairing saved about {} games on that \
         comparison alone. The tables give each effect's factor as its pairing gain.",
        opening,
        Text::name(&median.tactic),
        median.method.name(),
        fixed(gain, 1),
        count(played),
        words::roughly((played as f64 * (gain - 1.0)) as u64),
    ))
}

fn shapley_sum(plan: &Ablation, effects: &[&Effect]) -> Text {
    let against_first = effects.iter().filter(|effect| effect.venue == effects[0].venue);
    let sum: f64 = against_first.map(|effect| effect.difference.estimate.value).sum();
    let how = match effects[0].difference.sampling_se {
        Some(_) => format!(
            "They come from a sample of {}, and the intervals include the error of that sampling.",
            counted(plan.orders() as u64, "order"),
        ),
        None => "Every subset of the list was played.".into(),
    };
    let template = "Against {} the values sum to {} points, the whole list's gain over {}. {}";
    let (opponent, empty) = (effects::against(&effects[0].venue), effects::without_tactics(plan));
    say!(template, opponent, fixed(100.0 * sum, 1), empty, how)
}

fn plot(plan: &Ablation, method: Method, effects: &[&Effect]) -> Bars {
    let kinds = [
        (colour::BLUE, "helps"),
        (colour::VERMILION, "hurts"),
        (colour::GREY, "not significant"),
        (colour::ORANGE, effects::WHOLE_PROGRAM),
    ];
    let kinds = kinds.map(|(full, name)| (colour::tint(full, 0.75), name.to_owned()));
    let row = |effect: &&Effect| {
        let estimate = in_points(effect.difference.estimate);
        let [value, range] = words::effect(effect.difference.estimate);
        let never = effect.verdict == Verdict::NeverChangedAMove;
        let (group, label) = match &effect.venue {
            venue if plan.under.len() < 2 => (format!("against {venue}"), effect.tactic.clone()),
            venue if plan.against.len() > 1 => (effect.tactic.clone(), venue.to_string()),
            venue if venue.rules.is_empty() => (effect.tactic.clone(), "own rules".into()),
            venue => (effect.tactic.clone(), venue.rules.clone()),
        };
        Row {
            group,
            label,
            mark: Mark::Bar {
                value: estimate.value,
                interval: (!never).then_some((estimate.low, estimate.high)),
            },
            colour: kinds
                .iter()
                .find(|kind| kind.1 == effects::verdict(effect))
                .unwrap_or(&kinds[2])
                .0,
            figures: vec![value, if never { "changed no move".into() } else { range }],
        }
    };
    // Under several rules, each tactic's bars stand together.
    let mut in_order = effects.to_vec();
    if plan.under.len() > 1 {
        sort_by_key(&mut in_order, |it| effects.iter().position(|first| first.tactic == it.tactic));
    }
    let rows: Vec<_> = in_order.iter().take(MOST_PAGES * ROWS_A_PAGE).map(row).collect();
    Bars {
        title: effects::question(plan, method).to_string(),
        note: format!(
            "{}, with {} on each side of a comparison. Whiskers are 95% intervals.",
            explain(method).0,
            counted(effects[0].games, "game"),
        ),
        scale: "Change in win rate (percentage points)".into(),
        origin: 0.0,
        columns: vec!["effect", "95% interval"],
        legend: kinds
            .into_iter()
            .filter(|kind| effects.iter().any(|effect| effects::verdict(effect) == kind.1))
            .collect(),
        rows,
    }
}

fn table(
    Found { method, effects, untested }: &Found<'_>,
    names_opponent: bool,
    is_paired: bool,
) -> Table {
    let [subject, with, without] = match method {
        Method::Variant => ["Variant", ">Its rate", ">Baseline"],
        Method::Order => ["Order", ">As it is", ">Swapped"],
        _ => ["Tactic", ">With", ">Without"],
    };
    let heads = [
        "Opponent",
        subject,
        with,
        without,
        ">Effect",
        ">95% interval",
        ">Holm p",
        ">Turns changed",
        ">Pairing gain",
        "Verdict",
    ];
    let gain = |effect: &Effect| effect.pairing_gain.filter(|_| !effect.groups.is_all_zero());
    let shows_gains = is_paired && effects.iter().any(|effect| gain(effect) >= Some(LEAST_GAIN));
    let rows = effects.iter().map(|effect| {
        let [value, range] = words::effect(effect.difference.estimate);
        let gain = gain(effect).filter(|_| shows_gains);
        [
            if names_opponent { effect.venue.to_string() } else { String::new() },
            effect.tactic.clone(),
            percent(effect.rate_with),
            percent(effect.rate_without),
            value,
            range,
            words::p_value(effect.p_adjusted),
            effects::share_changed(&effect.changes),
            gain.map(|gain| format!("{}×", fixed(gain, 1))).unwrap_or_default(),
            effects::verdict_with_size(effect),
        ]
    });
    let failing = untested.iter().map(|it| failing_row(it, names_opponent.then_some(0), 1));
    Table::new(heads, MOST_ROWS, rows.chain(failing))
}

/// A row with no figures. Its verdict is last, and its opponent and its tactic are in these columns.
fn failing_row<const N: usize>(
    it: &Untested,
    opponent: Option<usize>,
    tactic: usize,
) -> [String; N] {
    std::array::from_fn(|column| match column {
        _ if Some(column) == opponent => it.venue.to_string(),
        _ if column == tactic => it.tactic.clone(),
        _ if column == N - 1 => Untested::VERDICT.into(),
        _ => String::new(),
    })
}

/// For the terminal.
fn short_table(Found { method, effects, untested }: &Found<'_>) -> Table {
    let rows = effects.iter().map(|effect| {
        let [value, range] = words::effect(effect.difference.estimate);
        [
            effect.tactic.clone(),
            effect.venue.to_string(),
            value,
            range,
            effects::verdict_with_size(effect),
        ]
    });
    Table::new(
        [
            if *method == Method::Variant { "Variant" } else { "Tactic" },
            "Against",
            ">Points",
            ">95% interval",
            "Verdict",
        ],
        summary::MOST_ROWS,
        rows.chain(untested.iter().map(|it| failing_row(it, Some(1), 0))),
    )
}
