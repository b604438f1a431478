//! The section of an ablation, and its part of the appendix.

use super::effect_figures::{self, LEAST_GAIN, bars_left_out, short_table};
use super::effects::{self, Found, is_clear};
use super::study::Account;
use super::variance::Trace;
use super::{
    MOST_OPPONENTS, headlines, interactions, meetings, method, situations, summary, venues,
};
use crate::findings::{Effect, Effects, Findings};
use crate::plan::{Ablation, Method};
use crate::report::document::{Document, Text, say};
use crate::report::words::{self, count, counted, fixed, percent};

/// One of the things that an ablation measures. Each has a plot and a table.
enum Part<'a> {
    Method(Found<'a>),
    Situations,
    Interactions,
}

impl Account for Effects {
    fn answers(&self) -> (Text, Vec<Text>) {
        let (question, answers) = effects::answers(self);
        (question, [answers, in_context(self)].concat())
    }

    fn headline(&self) -> Text {
        headlines::of(self)
    }

    fn section(&self, document: &mut Document, stem: &str, findings: &Findings) {
        let Some(main) = parts(self).into_iter().next() else {
            return self.write_answers(document);
        };
        let standing = as_it_stands(findings, &self.plan);
        document.paragraph(Text::joined([main.introduction(self)].into_iter().chain(standing)));
        main.figures(document, stem, findings, self);
        document.list(self.answers().1);
    }

    fn details(&self, document: &mut Document, stem: &str, findings: &Findings) {
        for part in parts(self).into_iter().skip(1) {
            document.section(part.heading(), true, |document| {
                document.paragraph(part.introduction(self));
                part.figures(document, stem, findings, self);
                if let Part::Method(found) = &part {
                    document.list(effects::meaning(found));
                }
            });
        }
        document.section("Does it hold elsewhere?", true, |it| venues::section(it, stem, self));
    }

    fn traces(&self) -> Vec<Trace<'_>> {
        let has_methods = effects::by_method(self).len() > 1;
        let label = |effect: &Effect| {
            let mut label = effect.tactic.clone();
            label.extend(self.plan.has_venues().then(|| format!(" v {}", effect.venue)));
            label.extend(has_methods.then(|| format!(" ({})", effect.method.name())));
            label
        };
        let largest = effects::largest_first(&self.effects.iter().collect::<Vec<_>>());
        largest.into_iter().map(|effect| Trace::of_effect(label(effect), effect)).collect()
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
        let best = (self.plan.variants.len() > 1).then_some(method::BEST);
        [method::HOLM, settling].into_iter().chain(best).map(Into::into).collect()
    }
}

/// Where and why the tactics matter.
fn in_context(found: &Effects) -> Vec<Text> {
    let parts = [
        interactions::disagreements,
        venues::sentences,
        situations::sentences,
        interactions::sentences,
    ];
    parts.iter().flat_map(|part| part(found)).collect()
}

/// The first is the study's main one.
fn parts(all: &Effects) -> Vec<Part<'_>> {
    let (measured, failing): (Vec<_>, Vec<_>) =
        effects::by_method(all).into_iter().partition(|found| !found.effects.is_empty());
    let mut parts: Vec<_> = measured.into_iter().map(Part::Method).collect();
    parts.extend((!all.situations.all.is_empty()).then_some(Part::Situations));
    parts.extend((!all.interactions.all.is_empty()).then_some(Part::Interactions));
    if !parts.is_empty() {
        parts.extend(failing.into_iter().map(Part::Method));
    }
    parts
}

impl Part<'_> {
    fn heading(&self) -> &'static str {
        match self {
            Self::Method(found) => explain(found.method).0,
            Self::Situations => "Situations",
            Self::Interactions => "Interactions",
        }
    }

    fn introduction(&self, all @ Effects { plan, .. }: &Effects) -> Text {
        match self {
            Self::Method(Found { method, .. }) => {
                say!("{} {}", effects::question(plan, *method), explain(*method).1)
            }
            Self::Situations => situations::introduction(all),
            Self::Interactions => interactions::introduction(plan),
        }
    }

    fn figures(&self, document: &mut Document, stem: &str, findings: &Findings, all: &Effects) {
        let (plan, setup) = (&all.plan, &findings.plan.setup);
        // Each kind of test is corrected by itself.
        let reading = |tests: usize| {
            format!(
                "Each list played {} against each opponent. An effect is significant if its p-value, \
                 after Holm's correction for {}, is under 0.05.",
                counted(setup.games_a_pairing(), "game"),
                counted(tests as u64, "test"),
            )
        };
        let found @ Found { method, effects, untested } = match self {
            Self::Method(found) if found.effects.is_empty() => return,
            Self::Method(found) => found,
            Self::Situations => {
                return situations::figures(
                    document,
                    stem,
                    all,
                    &reading(all.situations.all.len()),
                );
            }
            Self::Interactions => {
                return interactions::figures(
                    document,
                    stem,
                    all,
                    &reading(all.interactions.all.len()),
                );
            }
        };
        let subject = match method {
            Method::Variant => format!("Each variant beside {}", plan.player.name),
            _ => format!("The effects in {}, by {}", plan.player.name, method.name()),
        };
        let caption = format!("{subject}.{}", bars_left_out(effects.len()));
        let games = counted(effects[0].games, "game");
        let how = format!("{}, with {games} on each side of a comparison.", self.heading());
        let stem = format!("{stem}-{}", method.name());
        document.plot(&stem, &caption, &effect_figures::plot(plan, &how, found));
        let caption = format!("{subject}, in points. {}", reading(all.effects.len()));
        document.table(
            &stem,
            &caption,
            effect_figures::table(found, plan.has_venues(), setup.paired),
        );
        if *method == Method::Shapley && untested.is_empty() {
            document.paragraph(shapley_sum(plan, effects));
        }
    }
}

fn as_it_stands(findings: &Findings, plan: &Ablation) -> Option<Text> {
    let opponents = plan.against.iter().take(MOST_OPPONENTS);
    let met = opponents.filter_map(|it| meetings::between(findings, &plan.player.name, &it.name));
    let met: Vec<_> = met.collect();
    let rates = met
        .iter()
        .map(|it| say!("{} against {}", words::rate(it.win_rate()), Text::name(&it.opponent.name)));
    let pub_match = match met[..] {
        [] => return None,
        [only] => format!(
            ", and its chance in a pub match of 3 games is {}",
            percent(only.match_of_three())
        ),
        _ => String::new(),
    };
    let (player, rates) = (Text::name(&plan.player.name), Text::listed(MOST_OPPONENTS, rates));
    Some(say!("As it stands, {} has a win rate of {}{}.", player, rates, pub_match))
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
pub fn games_saved(findings: &Findings) -> Option<Text> {
    let paired = findings.ablations().filter(|_| findings.plan.setup.paired);
    let effects: Vec<_> = paired.flat_map(|(_, found)| &found.effects).collect();
    let has_clear = effects.iter().any(|effect| is_clear(effect));
    let counts = |effect: &&Effect| is_clear(effect) || !has_clear && !effect.groups.is_all_zero();
    let mut gains: Vec<_> = effects
        .into_iter()
        .filter(counts)
        .filter_map(|effect| Some((effect, effect.pairing_gain?)))
        .collect();
    gains.sort_by(|a, b| a.1.total_cmp(&b.1));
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
