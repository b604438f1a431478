//! An ablation in a sentence or two.

use super::effects::{self, OfMethod, against, by_name, is_clear, largest_first};
use super::{advice, interactions, situations};
use crate::report::document::{Text, say};
use crate::studies::ablation::found::{Effect, Effects, Verdict};
use crate::studies::ablation::method::Method;

const MOST_VENUES: usize = 2;

pub fn of(all: &Effects) -> Text {
    let (player, methods) = (Text::name(&all.plan.player.name), effects::by_method(all));
    let Some(first @ OfMethod { effects, .. }) = methods.first() else {
        let mut sentences =
            situations::sentences(all).into_iter().chain(interactions::sentences(all));
        return match sentences.next() {
            Some(sentence) => say!("For {}: {}", player, sentence),
            None => effects::nothing_to_test(&all.plan),
        };
    };
    let venues: Vec<_> = effects.chunk_by(|a, b| a.venue == b.venue).collect();
    let (told, rest) = venues.split_at(venues.len().min(MOST_VENUES));
    let found =
        told.iter().map(|effects| of_effects(player.clone(), all.plan.player.noun(), effects));
    let rest = (!rest.is_empty()).then(|| {
        say!("It may differ against {}.", Text::few(rest.iter().map(|it| against(&it[0].venue))))
    });
    Text::joined(found.chain(rest).chain(effects::failures(first).into_iter().take(1)))
}

/// The headline for the effects of one method against one opponent.
fn of_effects(player: Text, noun: &str, effects: &[&Effect]) -> Text {
    let Effect { method, venue, .. } = effects[0];
    let noun = if *method == Method::Changes { "edit" } else { noun };
    let mut clear = largest_first(effects);
    clear.retain(|effect| is_clear(effect));
    let others = |told: &Effect| {
        let others: Vec<_> = clear.iter().copied().filter(|it| it.tactic != told.tactic).collect();
        match others[..] {
            [] => Text::default(),
            _ => say!(" Of the rest, {}.", by_name(&others)),
        }
    };
    let whole = effects.iter().find(|it| it.verdict == Verdict::WholeProgram);
    match (method, clear.first(), whole) {
        (Method::Variant, ..) if effects.len() > 1 => {
            effects::best_variant(effects).then(others(effects[0]))
        }
        (Method::Variant, ..) => {
            say!("Beside {}, {}", player, effects::sentence(effects[0], false))
        }
        (Method::Order, ..) => advice::best_move(effects),
        (_, None, Some(whole)) => effects::sentence(whole, false),
        (_, None, _) if effects.iter().all(|it| it.verdict == Verdict::Repeated) => {
            say!(
                "{} can't be judged against {}, since its games were only repeats.",
                player,
                against(venue)
            )
        }
        (_, None, _) => {
            let template = "No {} of {} has a significant effect against {}, by {}.";
            say!(template, noun, player, against(venue), method.name())
        }
        (_, Some(largest), _) => {
            let how = match method {
                Method::AddOne => "taken alone",
                Method::BuildUp => "given those before it",
                Method::Shapley | Method::Changes => "as its fair share",
                _ => "given all the others",
            };
            let (tactic, worth) = (Text::name(&largest.tactic), effects::worth(largest));
            let template = "The {} that matters most to {} is {}: {}, it {}.{}";
            say!(template, noun, player, tactic, how, worth, others(largest))
        }
    }
}
