//! `[[ablation]]`.

use serde_json::{Value as Json, json};

use super::{Syntax, situations};
use crate::config::definitions::Definitions;
use crate::config::fields::Fields;
use crate::config::resolved::{list, names};
use crate::config::rules;
use crate::plan::Outline;
use crate::plan::{Ablation, Design, EXACT_SHAPLEY, Method, limits};
use crate::player::Recipes;

pub const SYNTAX: Syntax = Syntax {
    table: "ablation",
    keys: &[
        "player", "against", "methods", "base", "samples", "by", "under", "baseline", "variants",
    ],
    read,
};
const DEFAULT_SAMPLES: u64 = 100;

fn read(definitions: &Definitions, fields: &Fields<'_>) -> Option<Design> {
    let mut ablation = read_lists(definitions, fields)?;
    if let Some(by) = fields.get("by").filter(|_| ablation.variants.is_empty()) {
        ablation.by = situations::read(definitions, by, &ablation.player);
    }
    if let Some(list) = fields.get("under") {
        let players: Vec<_> = ablation.subjects().into_iter().chain(&ablation.against).collect();
        ablation.under = rules::read_sets(definitions, list, &players);
    }
    Some(Design::Ablation(ablation))
}

fn read_lists(definitions: &Definitions, fields: &Fields<'_>) -> Option<Ablation> {
    let against = definitions.read_against(fields);
    let samples = fields
        .get("samples")
        .and_then(|node| node.int(limits::SHAPLEY_SAMPLES))
        .unwrap_or(DEFAULT_SAMPLES) as usize;
    let mut methods = Vec::new();
    for node in fields.get("methods").map_or(&[][..], |list| list.some_elements(limits::STUDIES)) {
        let method =
            node.choice("method", &Method::OF_TACTICS.map(|method| (method.name(), method)));
        methods.extend(method.filter(|method| !methods.contains(method)));
    }
    let (key, subject) = fields.one_of(&["player", "baseline"])?;
    let player = definitions.read_one(subject);
    if key == "baseline" {
        fields
            .forbid(&["methods", "base", "samples", "by"], "it is for an ablation of one `player`");
        let variants = definitions.read_cast(fields.require("variants")?);
        let methods = vec![Method::Variant];
        return Some(Ablation {
            player: player?,
            against,
            methods,
            base: Vec::new(),
            variants,
            samples,
            is_balanced: false,
            by: Vec::new(),
            under: Vec::new(),
        });
    }
    fields.forbid(&["variants"], "variants are compared with a `baseline`, not a `player`");
    if methods.is_empty() {
        methods.push(Method::LeaveOneOut);
    }
    let base = match fields.get("base") {
        Some(list) => definitions.read_list(list, player.as_deref()),
        None if player.as_ref().is_some_and(|player| player.is_hosted()) => Vec::new(),
        None => definitions
            .built_in_list(definitions.game.index().base, &subject.span)
            .map_err(|mistake| subject.note(mistake))
            .ok()?,
    };
    let player = player?;
    let needs_two = methods.iter().all(|it| matches!(it, Method::Order | Method::Interaction));
    let needed = if needs_two { 2 } else { 1 };
    if player.steps.len() < needed && !subject.follows_mistakes() {
        subject.mistake(format!(
            "`{}` has too few tactics for this ablation, which needs {needed}",
            player.name
        ));
    }
    Some(Ablation {
        is_balanced: player.steps.len() > EXACT_SHAPLEY && methods.contains(&Method::Shapley),
        player,
        against,
        methods,
        base,
        variants: Vec::new(),
        samples,
        by: Vec::new(),
        under: Vec::new(),
    })
}

pub fn resolved(ablation: &Ablation, recipes: &Recipes) -> Json {
    let Ablation { player, against, methods, base, variants, samples, by, under, .. } = ablation;
    let mut keys = match methods[..] {
        [Method::Variant] => {
            json!({ "baseline": player.name, "variants": names(variants), "against": names(against) })
        }
        _ => json!({
            "player": player.name,
            "against": names(against),
            "methods": methods,
            "base": list(base, recipes),
            "samples": samples,
        }),
    };
    by.iter().for_each(|situation| keys["by"][&situation.name] = json!(situation.condition));
    if !under.is_empty() {
        keys["under"] = under.iter().map(|set| Json::from(set.rules.to_json())).collect();
    }
    keys
}
