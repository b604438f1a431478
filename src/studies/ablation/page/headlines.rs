//! An ablation in the report's summary: what each tactic is worth, and which matters most if one does.

use super::effects::{self, OfMethod, by_name, is_clear, largest_first};
use super::{advice, interactions, situations};
use crate::base::escape::shortened;
use crate::report::document::{Table, Text, say};
use crate::report::pages::seats::aside;
use crate::stats::{Groups, LEVEL};
use crate::studies::ablation::found::{Effect, Effects, Verdict};
use crate::studies::ablation::method::Method;

const MOST_VENUES: usize = 2;
/// A longer table would not fit the first page.
const MOST_ROWS: usize = 16;
const LONGEST_DESCRIPTION: usize = 75;

/// `has_table` says that a table gives the sizes against the first opponent.
pub fn of(all: &Effects, has_table: bool) -> Text {
    let (player, methods) = (Text::name(&all.plan.player.name), effects::by_method(all));
    let Some(first @ OfMethod { effects, .. }) = methods.first() else {
        let mut sentences =
            situations::sentences(all).into_iter().chain(interactions::sentences(all));
        return match sentences.next() {
            Some(sentence) => say!("In {}, {}", player, sentence),
            None => effects::nothing_to_test(&all.plan),
        };
    };
    let venues: Vec<_> = effects.chunk_by(|a, b| a.venue == b.venue).collect();
    let (told, rest) = venues.split_at(venues.len().min(MOST_VENUES));
    let of_venue = |(index, effects): (usize, &&[&Effect])| {
        of_effects(all.plan.player.noun(), effects, index > 0 || !has_table)
    };
    let rest = (!rest.is_empty()).then(|| {
        let place = if all.plan.seating.has_opponent() { "against" } else { "under" };
        say!("It may differ {} {}.", place, Text::few(rest.iter().map(|it| it[0].venue.name())))
    });
    let failure = effects::failures(first).into_iter().take(1);
    Text::joined(told.iter().enumerate().map(of_venue).chain(rest).chain(failure))
}

/// The first method's effects against the first opponent, with a caption, if there are several.
pub fn table(all: &Effects) -> Option<(String, Table)> {
    let found =
        effects::by_method(all).into_iter().next().filter(|it| it.method != Method::Order)?;
    let effects =
        found.effects.chunk_by(|a, b| a.venue == b.venue).next().filter(|it| it.len() > 2)?;
    let (plan, mut effects) = (&all.plan, largest_first(effects));
    let metric = &plan.metric;
    let precision = metric.precision_of_effects(effects.iter().map(|it| it.difference.estimate));
    let shown = effects.len().min(MOST_ROWS);
    effects[..shown].sort_by(|a, b| {
        (metric.sign() * b.difference.estimate.value)
            .total_cmp(&(metric.sign() * a.difference.estimate.value))
    });
    let [subject, ..] = super::figures::headings(plan, found.method);
    let description = |name: &String| {
        let of_variant = plan.variants.iter().find(|it| it.name == *name).map(|it| &it.description);
        let of_own = plan
            .player
            .steps
            .iter()
            .find(|it| it.label == *name && plan.player.is_hosted())
            .map(|it| &it.keeps);
        of_variant.or(of_own).map(|words| shortened(words, LONGEST_DESCRIPTION))
    };
    let (player, venue, noun, unit) =
        (&plan.player.name, effects[0].venue.words(), metric.noun(), metric.unit());
    let caption = match found.method {
        Method::Variant => {
            format!("Each variant's {noun}{venue}, less that of the baseline, {player}, in {unit}.")
        }
        _ => format!(
            "What each {} adds to the {noun} of {player}{venue}, in {unit}.",
            subject.to_lowercase()
        ),
    };
    let table = Table::of(effects, MOST_ROWS)
        .column(subject, |it| &it.tactic)
        .optional("Idea", |it| description(&it.tactic))
        .estimate(">Effect", |it| precision.effect(it.difference.estimate))
        .column("Verdict", effects::verdict_with_size);
    Some((caption, table.build()))
}

/// The headline for the effects of one method against one opponent.
fn of_effects(noun: &str, effects: &[&Effect], gives_rest: bool) -> Text {
    let Effect { method, venue, player, .. } = effects[0];
    let (player, noun) =
        (Text::name(player), if *method == Method::Changes { "edit" } else { noun });
    let (by_luck, plain): (Vec<_>, Vec<_>) = largest_first(effects)
        .into_iter()
        .partition(|it| it.left_to_luck.is_some() && is_clear(it));
    let whole = effects.iter().find(|it| it.verdict == Verdict::WholeProgram);
    let (lead, told) = match (method, plain.first().filter(|_| plain.iter().any(|it| is_clear(it))))
    {
        _ if effects.iter().all(|it| it.verdict == Verdict::Repeated) => {
            return say!(
                "{} can't be judged{}, since its games were only repeats.",
                player,
                venue.words()
            );
        }
        (Method::Order, _) => return advice::best_move(effects),
        (Method::Variant, _) if effects.len() == 1 => {
            return say!("Beside {}, {}", player, effects::sentence(effects[0], false));
        }
        (Method::Variant, _) => effects::best_variant(effects),
        (_, None) if whole.is_some() => {
            return whole.map(|it| effects::sentence(it, false)).unwrap_or_default();
        }
        (_, None) if plain.is_empty() => (say!("In {}:", player), Vec::new()),
        (_, None) if by_luck.is_empty() => (
            say!(
                "No {} of {} has a significant effect{}, by {}.",
                noun,
                player,
                venue.words(),
                method.name()
            ),
            Vec::new(),
        ),
        (_, None) => {
            let template = "In {}, no effect is shown for {}{}.";
            (
                say!(
                    template,
                    player,
                    Text::names(plain.iter().map(|it| &it.tactic)),
                    venue.words()
                ),
                Vec::new(),
            )
        }
        (_, Some(_)) => leading(noun, &plain, by_luck.is_empty()),
    };
    let rest: Vec<_> = plain
        .iter()
        .copied()
        .filter(|it| is_clear(it) && told.iter().all(|other| other.tactic != it.tactic))
        .collect();
    let rest = (gives_rest && !rest.is_empty()).then(|| match told.is_empty() {
        true => by_name(&rest).then("."),
        false => say!("Of the rest, {}.", by_name(&rest)),
    });
    let by_luck = match by_luck[..] {
        [] => None,
        [only] => Some(effects::gain(only).then(".")),
        _ => Some(say!(
            "{}{}, though that is beside random play, since luck makes many of the choices without each.",
            by_name(&by_luck),
            venue.words()
        )),
    };
    let is_harmful = |it: &&&Effect| {
        it.method == Method::LeaveOneOut && it.verdict == Verdict::Hurts && !it.is_negligible()
    };
    let harmful = plain.iter().find(is_harmful);
    let advice = harmful.map(|it| {
        let metric = &it.venue.metric;
        say!(
            "Without {}, the player's {} goes from {} to {}, so drop or mend that first.",
            Text::name(&it.tactic),
            metric.noun(),
            metric.figure(it.rate_with),
            metric.figure(it.rate_without)
        )
    });
    Text::joined([lead].into_iter().chain(rest).chain(by_luck).chain(advice))
}

/// A sentence on the largest of some effects, which come largest first, and those that it names.
fn leading<'a>(noun: &str, effects: &[&'a Effect], are_all: bool) -> (Text, Vec<&'a Effect>) {
    let (largest, player) = (effects[0], Text::name(&effects[0].player));
    let mut level: Vec<_> =
        effects.iter().copied().filter(|other| !is_ahead(largest, other)).collect();
    let is_alone = level.len() == 1;
    level.retain(|it| is_clear(it));
    let how = match largest.method {
        Method::AddOne => "taken alone",
        Method::BuildUp => "given those before it",
        Method::Shapley | Method::Changes => "as its fair share",
        _ => "given all the others",
    };
    let sentence = match level[..] {
        [] => say!("In {}{},", player, aside(largest.venue.words())),
        [only] if is_alone && are_all && effects.len() > 1 => {
            let template = "The {} that matters most to {} is {}: {}, it {}.";
            say!(template, noun, player, Text::name(&only.tactic), how, effects::worth(only))
        }
        [only] => say!("In {}, {}.", player, effects::gain(only)),
        _ => {
            let template =
                "In {}, the largest effects{} tie in size, as far as these games can tell: {}.";
            say!(template, player, largest.venue.words(), by_name(&level))
        }
    };
    (sentence, level)
}

/// Whether one effect is shown to be larger than another. Either might have led, so the level is halved.
fn is_ahead(one: &Effect, other: &Effect) -> bool {
    let size = |it: &Effect| (it.difference.estimate.value.signum(), it.groups.clone());
    let (one_size, (sign, groups)) = (size(one), size(other));
    let errors = one.difference.sampling_se.zip(other.difference.sampling_se);
    let lead = Groups::weighted_sum([one_size, (-sign, groups)])
        .difference_of_effects(errors.map(|(a, b)| a + b));
    lead.estimate.value > 0.0 && lead.p_value < LEVEL / 2.0
}
