//! Which effects hold against every opponent and under all the rules, and which differ.

use super::effects::by_size;
use crate::base::groups::grouped;
use crate::report::document::{Document, Table, Text, say};
use crate::report::pages::MOST_ROWS;
use crate::report::words::{self, counted};
use crate::studies::ablation::found::{Effect, Effects, Gap, Test, Verdict};
use crate::studies::ablation::method::Method;
use crate::studies::ablation::venue::Venue;

const MOST_SENTENCES: usize = 4;

/// Which of the first method's effects hold everywhere, and which effects of any method differ.
pub fn sentences(Effects { plan, effects, gaps, .. }: &Effects) -> Vec<Text> {
    let is_tested = gaps.all.iter().all(|gap| gap.difference.estimate.has_interval());
    let Some(method) = gaps.all.first().map(|gap| gap.of.method).filter(|_| is_tested) else {
        return Vec::new();
    };
    let (everywhere, between) = match (plan.against.len(), plan.under.len()) {
        (_, 0 | 1) => ("against every opponent tried", "the opponents"),
        (1, _) => ("under all the rules tried", "the rules"),
        _ => ("against every opponent and under all the rules tried", "the opponents or the rules"),
    };
    let by = |method: Method| match plan.methods.len() {
        1 => String::new(),
        _ => format!(", by {}", method.name()),
    };
    let of_first = grouped(effects.iter().filter(|it| it.method == method), |it| &it.tactic);
    let (mut sentences, venues) = (Vec::new(), plan.venue_count());
    for (verdict, what) in Verdict::CLEAR.into_iter().zip(["gain", "loss", "rise", "fall"]) {
        let holds =
            |same: &&Vec<&Effect>| same.iter().filter(|it| it.verdict == verdict).count() == venues;
        let names: Vec<_> = of_first.iter().filter(holds).map(|same| &same[0].tactic).collect();
        let sentence = || {
            say!("The {} from {} holds {}{}.", what, Text::names(&names), everywhere, by(method))
        };
        sentences.extend((!names.is_empty()).then(sentence));
    }
    let differing = grouped(by_size(gaps.significant()), |gap| &gap.of.tactic);
    let (told, rest) = differing.split_at(differing.len().min(MOST_SENTENCES));
    sentences
        .extend(told.iter().map(|gaps| say!("{}{}.", contrast(gaps[0]), by(gaps[0].of.method))));
    let untold = Text::names(rest.iter().map(|gaps| &gaps[0].of.tactic));
    sentences.push(match (told, rest) {
        ([], _) => say!("No effect differs significantly with {}.", between),
        (_, []) => say!("The worth of the others doesn't differ significantly with {}.", between),
        _ => say!("The worth of {} differs with {} too.", untold, between),
    });
    if told.len() == of_first.len() {
        sentences.pop();
    }
    sentences
}

fn contrast(gap: &Test<Gap>) -> Text {
    let [more, less] = if gap.value() > 0.0 { [0, 1] } else { [1, 0] }.map(|it| &gap.of.venues[it]);
    let rules = |venue: &Venue| match &venue.rules[..] {
        "" => "the experiment's own rules".into(),
        rules => Text::name(rules),
    };
    let [one, other] = [more, less].map(|venue| Text::name(&venue.opponent));
    let (tactic, amount) = (Text::name(&gap.of.tactic), more.metric.size(gap.difference.estimate));
    let is_more = match more.metric.is_win_rate() {
        true => say!("{} is worth {} more", tactic, amount),
        false => say!("{} leaves the {} {} higher", tactic, more.metric.noun(), amount),
    };
    if more.rules != less.rules {
        let opening =
            if more.opponent.is_empty() { Text::default() } else { say!("Against {}, ", one) };
        return say!("{}{} under {} than under {}", opening, is_more, rules(more), rules(less));
    }
    let under =
        if more.rules.is_empty() { Text::default() } else { say!(", both under {}", rules(more)) };
    say!("{} against {} than against {}{}", is_more, one, other, under)
}

pub fn section(document: &mut Document, stem: &str, found: &Effects) {
    if found.gaps.all.is_empty() {
        return;
    }
    let (elsewhere, [one, other]) = match found.plan.seating.has_opponent() {
        true => ("with other opponents or rules", ["Against", "Less that against"]),
        false => ("under other rules", ["Under", "Less that under"]),
    };
    document.paragraph(format!(
        "Each effect is tested against itself {elsewhere}, with Holm's correction for {}. \
         One that is significant in one place and not in another need not differ between them.",
        counted(found.gaps.all.len() as u64, "such test"),
    ));
    let precision = found
        .plan
        .metric
        .precision_of_effects(found.gaps.significant().map(|it| it.difference.estimate));
    let has_methods = found.plan.methods.len() > 1;
    let table = Table::of(by_size(found.gaps.significant()), MOST_ROWS)
        .column("Effect of", |gap| &gap.of.tactic)
        .optional("Method", |gap| has_methods.then(|| gap.of.method.name()))
        .column(one, |gap| &gap.of.venues[0])
        .column(other, |gap| &gap.of.venues[1])
        .estimate(">Difference", |gap| precision.effect(gap.difference.estimate))
        .column(">p-value", |gap| words::p_value(gap.p_adjusted));
    let caption =
        format!("The effects that differ significantly, in {}.", found.plan.metric.unit());
    document.table(&format!("{stem}-gaps"), &caption, table.build());
}
