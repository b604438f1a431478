//! Which effects hold against every opponent and under all the rules, and which differ.

use super::MOST_ROWS;
use super::effects::{against, by_size, points};
use crate::findings::{Effect, Effects, Gap, Test, Venue, Verdict};
use crate::report::document::{Document, Table, Text, say};
use crate::report::words::{self, counted};

const MOST_SENTENCES: usize = 4;

/// About the study's first method.
pub fn sentences(Effects { plan, effects, gaps, .. }: &Effects) -> Vec<Text> {
    let Some(method) = gaps.all.first().map(|gap| gap.of.method) else { return Vec::new() };
    let everywhere = match (plan.against.len(), plan.under.len()) {
        (_, 0 | 1) => "against every opponent",
        (1, _) => "under all the rules",
        _ => "against every opponent, under all the rules",
    };
    let effects: Vec<_> = effects.iter().filter(|effect| effect.method == method).collect();
    let mut sentences = Vec::new();
    for (verdict, what) in [(Verdict::Helps, "gain"), (Verdict::Hurts, "loss")] {
        let holds = |first: &&&Effect| {
            let same =
                effects.iter().filter(|it| it.tactic == first.tactic && it.verdict == verdict);
            first.venue == effects[0].venue
                && same.count() == plan.against.len() * plan.under.len().max(1)
        };
        let names: Vec<_> = effects.iter().filter(holds).map(|effect| &effect.tactic).collect();
        let template = "The {} from {} holds {} tried.";
        sentences.extend(
            (!names.is_empty()).then(|| say!(template, what, Text::names(names), everywhere)),
        );
    }
    let mut differing: Vec<&Test<Gap>> = Vec::new();
    for gap in by_size(gaps.significant().filter(|gap| gap.of.method == method)) {
        differing
            .extend(Some(gap).filter(|_| differing.iter().all(|it| it.of.tactic != gap.of.tactic)));
    }
    sentences.extend(differing.iter().take(MOST_SENTENCES).map(|gap| sentence(gap)));
    sentences.push(match differing.get(MOST_SENTENCES..).unwrap_or_default() {
        _ if differing.is_empty() => {
            say!("By {}, no effect differs significantly between them.", method.name())
        }
        [] => say!("By {}, no other effect differs significantly between them.", method.name()),
        rest => say!(
            "The worth of {} differs between them too.",
            Text::names(rest.iter().map(|it| &it.of.tactic))
        ),
    });
    sentences
}

fn sentence(gap: &Test<Gap>) -> Text {
    let [more, less] = if gap.value() > 0.0 { [0, 1] } else { [1, 0] }.map(|it| &gap.of.venues[it]);
    let place = |venue: &Venue| match &venue.rules[..] {
        _ if more.rules == less.rules || more.opponent != less.opponent => {
            say!("against {}", against(venue))
        }
        "" => "under the experiment's own rules".into(),
        rules => say!("under {}", Text::name(rules)),
    };
    let (tactic, amount) = (Text::name(&gap.of.tactic), points(gap.difference.estimate));
    say!("{} is worth {} more {} than {}.", tactic, amount, place(more), place(less))
}

pub fn section(document: &mut Document, found: &Effects) {
    if found.gaps.all.is_empty() {
        return;
    }
    document.heading(3, "Does it hold elsewhere?");
    document.paragraph(format!(
        "Each effect is tested against itself with other opponents or rules, with Holm's correction for {}. \
         One that is significant in one place and not in another need not differ between them.",
        counted(found.gaps.all.len() as u64, "such test"),
    ));
    document.list(sentences(found));
    let has_methods = found.plan.methods.len() > 1;
    let rows = by_size(found.gaps.significant()).into_iter().map(|gap| {
        let [value, range] = words::effect(gap.difference.estimate);
        let method = if has_methods { gap.of.method.name() } else { "" };
        let [here, there] = gap.of.venues.each_ref().map(Venue::to_string);
        [
            gap.of.tactic.clone(),
            method.into(),
            here,
            there,
            value,
            range,
            words::p_value(gap.p_adjusted),
        ]
    });
    let heads = [
        "Effect of",
        "Method",
        "Against",
        "Less that against",
        ">Points",
        ">95% interval",
        ">Holm p",
    ];
    document.table("The effects that differ significantly.", Table::new(heads, MOST_ROWS, rows));
}
