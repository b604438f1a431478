//! The section of an ablation, and its part of the appendix.

mod advice;
mod by_rules;
mod effects;
mod figures;
mod headlines;
mod interactions;
mod situations;

use itertools::Itertools;

use self::effects::{OfMethod, is_clear};
use self::figures::{bars_left_out, terminal_table};
use super::Ablation;
use super::found::{Effect, Effects};
use super::method::Method;
use crate::report::document::{Document, Table, Text, say};
use crate::report::pages::{
    BEST, DIFFERENCES, Example, HOLM, MOST_OPPONENTS, Saving, TacticSample, Trace, against,
    branch_sentences, indented, meeting_between, sampled_turns, seats, share_changed,
};
use crate::report::words::counted;
use crate::report::{Findings, SearchGames, StudyReport};
use crate::stats::{Estimate, Metric};

/// One of the things that an ablation measures. Each has a plot and a table.
enum Part<'a> {
    Method(OfMethod<'a>),
    Situations,
    Interactions,
}

impl StudyReport for Effects {
    fn answers(&self) -> (Text, Vec<Text>) {
        let (question, answers) = effects::answers(self);
        (
            question,
            [answers, advice::best_lists(self), of_branches(self), in_context(self)].concat(),
        )
    }

    fn headline(&self) -> Text {
        headlines::of(self, false)
    }

    fn headline_and_table(&self) -> Option<(Text, String, Table)> {
        headlines::table(self).map(|(caption, table)| (headlines::of(self, true), caption, table))
    }

    fn section(&self, document: &mut Document, stem: &str, findings: &Findings) {
        let Some(main) = parts(self).into_iter().next() else {
            return self.write_answers(document, stem);
        };
        let standing = as_it_stands(findings, &self.plan);
        document.paragraph(Text::joined(
            [main.introduction(self).then(self.plan.metric.explanation())]
                .into_iter()
                .chain(standing),
        ));
        main.figures(document, stem, findings, self);
        document.list(self.answers().1);
    }

    fn details(&self, document: &mut Document, stem: &str, findings: &Findings) {
        for part in parts(self).into_iter().skip(1) {
            document.section(in_own_terms(&self.plan, part.heading()), true, |document| {
                document.paragraph(part.introduction(self));
                part.figures(document, stem, findings, self);
                if let Part::Method(found) = &part {
                    document.list(effects::meaning(found));
                }
            });
        }
        document.section("Does it hold elsewhere?", true, |it| by_rules::section(it, stem, self));
    }

    fn traces(&self, most: usize) -> Vec<Trace> {
        let has_methods = effects::by_method(self).len() > 1;
        let joint = if self.plan.seating.has_opponent() { " v " } else { ", " };
        let label = |effect: &Effect| {
            let mut label = effect.tactic.clone();
            label.extend(self.plan.has_venues().then(|| format!("{joint}{}", effect.venue)));
            label.extend(has_methods.then(|| format!(" ({})", effect.method.name())));
            label
        };
        // The plots of luck hold a single unit: points, or the score if there are no wins.
        let Ablation { metric, seating, .. } = &self.plan;
        let fits = if seating.has_opponent() { metric.is_rate() } else { metric.is_score() };
        let largest = effects::largest_first(&self.effects.iter().filter(|_| fits).collect_vec());
        let trace = |effect: &Effect| Trace {
            label: label(effect),
            groups: effect.groups.clone(),
            by_seed: effect.by_seed.iter().map(|(with, without)| with - without).collect(),
            spread: effect.spread,
            effect: Some(effect.difference),
        };
        largest.into_iter().take(most).map(trace).collect()
    }

    fn savings(&self) -> Vec<Saving> {
        let saving = |effect: &Effect| Saving {
            subject: say!("{} by {}", Text::name(&effect.tactic), effect.method.name()),
            gain: effect.pairing_gain,
            is_significant: is_clear(effect),
        };
        self.effects.iter().filter(|it| !it.groups.is_all_zero()).map(saving).collect()
    }

    fn tactic_samples(&self, name: &str) -> Vec<TacticSample<'_>> {
        let of_tactics = self.effects.iter().filter(|it| it.method.is_of_each_tactic());
        let samples = of_tactics.filter_map(|Effect { method, tactic, changes, venue, .. }| {
            let step = self.plan.player.steps.iter().find(|step| step.label == *tactic)?;
            let source = say!(
                "in the {} test of {}{}",
                method.name(),
                Text::name(name),
                seats::aside(venue.words())
            );
            Some(TacticSample { step, changes, source })
        });
        samples.collect()
    }

    /// Variants that are outside programs have no tactics to show, so they are shown whole.
    fn examples(&self) -> Vec<Example<'_>> {
        let programs = self
            .plan
            .variants
            .iter()
            .filter(|variant| variant.is_program() && self.plan.seating.shows_moves);
        let effects = programs.filter_map(|variant| {
            self.effects.iter().find(|it| it.method == Method::Variant && it.tactic == variant.name)
        });
        effects.map(whole_variant).collect()
    }

    fn search_games(&self) -> SearchGames {
        let again = self.best.iter().flat_map(|it| [&it.best.again, &it.shortest.again, &it.whole]);
        let count =
            again.flatten().unique_by(|it| it.games_identity()).map(|it| it.score().games()).sum();
        SearchGames { count, ..SearchGames::default() }
    }

    fn summary(&self, name: &str) -> Vec<String> {
        let methods = effects::by_method(self);
        if methods.is_empty() {
            return vec![self.answers_as_lines(name)];
        }
        let of_method = |found: &OfMethod<'_>| {
            let question = effects::question(&self.plan, found.method);
            let table = terminal_table(&self.plan, found).without_empty_columns();
            let advice = match found.method {
                Method::Order => advice::of_order(&found.effects),
                Method::Shapley => advice::best_lists(self),
                _ => Vec::new(),
            };
            let notes = indented(&[advice, effects::failures(found)].concat());
            format!(
                "{name}, {}: {question}{}\n{table}{notes}",
                found.method.name(),
                in_unit(&self.plan)
            )
        };
        let context = Some(in_context(self)).filter(|sentences| !sentences.is_empty());
        let context = context.map(|it| format!("{name}, where and why\n{}", indented(&it)));
        let branches = Some(indented(&of_branches(self))).filter(|lines| !lines.is_empty());
        methods.iter().map(of_method).chain(branches).chain(context).collect()
    }

    fn method(&self) -> Vec<String> {
        let is_slight = self.effects.iter().any(Effect::is_negligible);
        let settling =
            "An effect is too small to matter if its whole interval is within 0.1 points of zero.";
        let sampled = (!self.effects.is_empty() && self.plan.seating.shows_moves).then_some(
            "Turns changed are from a sample of the first seed's games, forced turns included.",
        );
        let best = (self.plan.variants.len() > 1).then_some(BEST);
        let shortest = (!self.best.is_empty()).then_some(
            "The shortest list that is no worse than the best is the shortest whose difference from it has \
             a 95% interval that holds zero. Both are then played on deals that had no part in choosing them.",
        );
        let paragraphs =
            [Some(DIFFERENCES), Some(HOLM), is_slight.then_some(settling), sampled, best, shortest];
        paragraphs.into_iter().flatten().map(Into::into).collect()
    }
}

/// For the terminal, whose tables have no captions.
fn in_unit(Ablation { metric, .. }: &Ablation) -> String {
    match metric.name() {
        None => String::new(),
        Some(_) if metric.is_score() => format!(" Effects are on the {}.", metric.noun()),
        Some(_) => format!(" Effects are on the {}, in {}.", metric.noun(), metric.unit()),
    }
}

fn of_branches(Effects { plan, branch_counts, .. }: &Effects) -> Vec<Text> {
    branch_counts.iter().flat_map(|counts| branch_sentences(&plan.player, counts)).collect()
}

/// Where and why the tactics matter.
fn in_context(found: &Effects) -> Vec<Text> {
    let parts = [
        interactions::disagreements,
        by_rules::sentences,
        situations::sentences,
        interactions::sentences,
    ];
    parts.iter().flat_map(|part| part(found)).collect()
}

/// The first part is the study's main one, and the rest go in the appendix.
fn parts(all: &Effects) -> Vec<Part<'_>> {
    let (measured, failing): (Vec<_>, Vec<_>) =
        effects::by_method(all).into_iter().partition(|found| !found.effects.is_empty());
    let mut parts: Vec<_> = measured.into_iter().map(Part::Method).collect();
    parts.extend((!all.situations.all.is_empty()).then_some(Part::Situations));
    // A single interaction has its sentence, and needs no part of its own beside another.
    let has_interactions = all.interactions.all.len() > usize::from(!parts.is_empty());
    parts.extend(has_interactions.then_some(Part::Interactions));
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
            Self::Method(OfMethod { method, .. }) => {
                let more = match method {
                    Method::Shapley if plan.seating.shows_moves => {
                        " Turns changed are those of the whole list."
                    }
                    _ => "",
                };
                let how = match method {
                    Method::Variant if !plan.seating.has_opponent() => {
                        "Each is a whole player, and has as many games as that baseline."
                    }
                    _ => explain(*method).1,
                };
                say!(
                    "{} {}",
                    effects::question(plan, *method),
                    in_own_terms(plan, &format!("{how}{more}"))
                )
            }
            Self::Situations => situations::introduction(all),
            Self::Interactions => interactions::introduction(plan),
        }
    }

    fn figures(&self, document: &mut Document, stem: &str, findings: &Findings, all: &Effects) {
        let (plan, setup) = (&all.plan, &findings.setup);
        // Each kind of test is corrected by itself.
        let reading = |tests: usize| {
            format!(
                "Each {} played {}. An effect is significant if its p-value, after Holm's correction \
                 for {}, is under 0.05.",
                if plan.player.has_branches() { "variant" } else { "list" },
                counted(setup.games_a_pairing(), "game"),
                counted(tests as u64, "test"),
            )
        };
        let found @ OfMethod { method, effects, untested } = match self {
            Self::Method(found) if found.effects.is_empty() => return,
            Self::Method(found) => found,
            Self::Situations => {
                let reading = reading(all.situations.all.len());
                return situations::figures(document, stem, all, &reading);
            }
            Self::Interactions => {
                let reading = reading(all.interactions.all.len());
                return interactions::figures(document, stem, all, &reading);
            }
        };
        let subject = match method {
            Method::Variant => format!("Each variant beside {}", plan.player.name),
            Method::Changes => format!("Each edit to {}", plan.player.name),
            _ => format!("The effects in {}, by {}", plan.player.name, method.name()),
        };
        let caption = format!("{subject}.{}", bars_left_out(effects.len()));
        let games = counted(effects[0].games, "game");
        let how = format!(
            "{}, with {games} on each side of a comparison.",
            in_own_terms(plan, self.heading())
        );
        let stem = format!("{stem}-{}", method.name());
        document.plot(&stem, &caption, &figures::plot(plan, &how, found));
        let caption = format!(
            "{subject}, in {}. {}{}",
            plan.metric.unit(),
            reading(all.effects.len()),
            if plan.seating.shows_moves {
                " Turns changed are those on which the two sides choose differently."
            } else {
                ""
            }
        );
        document.table(&stem, &caption, figures::table(plan, found));
        let has_one_sum =
            *method == Method::Shapley || *method == Method::Changes && plan.changes.len() == 1;
        if has_one_sum && untested.is_empty() {
            document.paragraph(shapley_sum(plan, effects));
        }
    }
}

fn as_it_stands(findings: &Findings, plan: &Ablation) -> Option<Text> {
    let (opponents, metric) =
        (plan.against.iter().take(MOST_OPPONENTS), Metric::usual(plan.seating));
    let meeting =
        |opponent: &str| meeting_between(&findings.matchups, [&plan.player.name, opponent]);
    let met: Vec<_> = opponents.filter_map(|it| meeting(&it.name)).collect();
    let rates = met
        .iter()
        .map(|it| say!("{}{}", metric.level(metric.mean_in(it)), against(&it.opponent.name)));
    let (player, rates) = (Text::name(&plan.player.name), Text::listed(MOST_OPPONENTS, rates));
    (!met.is_empty())
        .then(|| say!("As it stands, {} has a {} of {}.", player, metric.noun(), rates))
}

/// A player with branches has no list of tactics.
fn in_own_terms(plan: &Ablation, words: &str) -> String {
    let terms = [("tactics", "branches"), ("tactic", "branch"), ("list", "player")];
    let terms = terms.iter().filter(|_| plan.player.has_branches());
    terms.fold(words.into(), |words, (usual, own)| words.replace(usual, own))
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
             two that cover for each other share the credit.",
        ),
        Method::Order => (
            "Moving one tactic",
            "Each row says where a tactic stands, and compares the list with the one in which it has \
             moved past the other. The effect is that of the order as it stands.",
        ),
        Method::Changes => (
            "Each edit's share",
            "An edit's gain is averaged over all the orders in which the edits could have been made. \
             These are Shapley values, so they sum to the whole difference.",
        ),
        Method::Interaction => unreachable!("it gives no effects"),
        Method::Variant => {
            ("Variants", "Each is a whole player, and meets the same opponents as that baseline.")
        }
    }
}

fn shapley_sum(plan: &Ablation, effects: &[&Effect]) -> Text {
    let against_first = effects.iter().filter(|effect| effect.venue == effects[0].venue);
    let sum: f64 = against_first.map(|effect| effect.difference.estimate.value).sum();
    let (shapley, whole) = match plan.changes.first() {
        Some(changes) => {
            let [new, old] = [&changes.variant, &plan.player.name].map(Text::name);
            (changes.shapley(plan.samples), say!("the whole difference of {} from {}", new, old))
        }
        None => {
            (plan.shapley(), say!("the whole list's gain over {}", effects::without_tactics(plan)))
        }
    };
    let how = match shapley.orders.len() {
        0 => "Every subset was played.".into(),
        orders => format!(
            "They come from a sample of {}, and the intervals include the error of that sampling.",
            counted(orders as u64, "order"),
        ),
    };
    let sum = plan.metric.change(Estimate::alone(sum));
    let opening = match &effects[0].venue {
        venue if plan.seating.has_opponent() => say!("Against {} the", venue.name()),
        venue if plan.has_venues() => say!("Under {} the", venue.name()),
        _ => "The".into(),
    };
    say!("{} values sum to {}, {}. {}", opening, sum.trim_start_matches('+'), whole, how)
}

fn whole_variant(Effect { player, tactic, changes, .. }: &Effect) -> Example<'_> {
    let (baseline, turns) = (Text::name(player), sampled_turns(changes));
    let share = share_changed(changes);
    let about = match changes.example {
        _ if changes.is_failing => {
            say!("Its moves could not be compared with those of {}, for faults.", baseline)
        }
        Some(_) => {
            say!("This variant chose differently from {} in {} of {}.", baseline, share, turns)
        }
        None => say!("This variant chose as {} does in all {}.", baseline, turns),
    };
    Example { name: tactic.clone(), about, sides: [tactic.clone(), player.clone()], changes }
}
