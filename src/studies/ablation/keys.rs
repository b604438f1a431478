//! `[[ablation]]`.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::method::Method;
use super::shapley::MOST_EXACT;
use super::{Ablation, Changes, RuleSet, situations};
use crate::base::caution::Caution;
use crate::base::limits;
use crate::config::resolved::{list, names};
use crate::config::{Definitions, Fields, Node, rules};
use crate::engine::Settings;
use crate::player::{Player, Recipes};
use crate::programs::Program;
use crate::studies::common::{Study, measure};

pub const DEFAULT_SAMPLES: u64 = 100;

pub const KEYS: &[&str] = &[
    "player", "against", "methods", "base", "samples", "by", "under", "baseline", "variants",
    "measure", "better",
];

pub fn read(definitions: &Definitions, fields: &Fields<'_>) -> Option<Box<dyn Study>> {
    let mut ablation = read_lists(definitions, fields)?;
    if let Some(by) = fields.get("by").filter(|_| ablation.variants.is_empty()) {
        ablation.by = situations::read(definitions, by, &ablation.player);
    }
    if ablation
        .participants()
        .subjects
        .iter()
        .any(|it| !it.is_program() && definitions.recipes.has_program(it))
    {
        let checked =
            ablation.lists().iter().try_for_each(|list| definitions.recipes.check_heeded(list));
        checked.unwrap_or_else(|cause| {
            fields.table.mistake(format!("in one of this study's lists, {cause}"))
        });
    }
    if let Some(list) = fields.get("under") {
        let players: Vec<_> =
            ablation.participants().subjects.into_iter().chain(&ablation.against).collect();
        ablation.under = read_rule_sets(definitions, list, &players);
    }
    Some(Box::new(ablation))
}

fn read_lists(definitions: &Definitions, fields: &Fields<'_>) -> Option<Ablation> {
    let against = definitions.read_against(fields);
    let samples = fields.get("samples").and_then(|node| node.int(limits::SHAPLEY_SAMPLES));
    let samples = samples.unwrap_or(DEFAULT_SAMPLES) as usize;
    let metric = measure::read(definitions, fields);
    let (key, subject) = fields.one_of(&["player", "baseline"])?;
    let methods = match key {
        "baseline" => read_methods(fields, &Method::OF_VARIANTS, "player"),
        _ => read_methods(fields, &Method::OF_TACTICS, "baseline"),
    };
    let player = definitions.read_one(subject);
    let ablation = |player, methods| Ablation {
        methods,
        samples,
        metric,
        seating: definitions.seating(),
        ..Ablation::leaving_one_out(player, against)
    };
    if key == "baseline" {
        let has_changes = methods.contains(&Method::Changes);
        let unused: &[_] = if has_changes { &["base", "by"] } else { &["base", "samples", "by"] };
        fields.forbid(unused, "it is for an ablation of one `player`");
        let list = fields.require("variants")?;
        let (variants, player) = (definitions.read_cast(list), player?);
        let between = |variant| {
            let help = r#"methods = ["variant"] compares any two players as wholes"#;
            let changes = Changes::between(definitions, [&player, variant], samples);
            changes.map_err(|cause| list.mistake_with_help(cause, help)).ok()
        };
        let is_read = has_changes && !list.follows_mistakes();
        let changes = variants.iter().filter(|_| is_read).filter_map(between).collect();
        return Some(Ablation { variants, changes, ..ablation(player, methods) });
    }
    fields.forbid(&["variants"], "variants are compared with a `baseline`, not a `player`");
    let base = match fields.get("base") {
        Some(list) => definitions.read_list(list, player.as_deref()),
        None if player.as_ref().is_some_and(|player| player.is_hosted()) => Vec::new(),
        None => definitions
            .built_in_list(definitions.game.index().base, &subject.span)
            .map_err(|mistake| subject.note(mistake))
            .ok()?,
    };
    let player = player?;
    if let Some(list) =
        fields.get("methods").filter(|_| methods == [Method::Order] && player.has_branches())
    {
        list.mistake(fixed_order(&player));
    }
    let needs_two = methods.iter().all(|it| matches!(it, Method::Order | Method::Interaction));
    let needed = if needs_two { 2 } else { 1 };
    // A referee that makes its own players has none to put in the place of a whole one.
    let tactics = if definitions.seating().shows_moves { &player.steps } else { player.tactics() };
    if tactics.len() < needed && !subject.follows_mistakes() {
        let name = &player.name;
        subject.mistake(format!(
            "`{name}` has too few tactics for this ablation, which needs {needed}"
        ));
    }
    let is_balanced = player.steps.len() > MOST_EXACT && methods.contains(&Method::Shapley);
    let moves_anywhere = methods.contains(&Method::Order);
    Some(Ablation { base, is_balanced, moves_anywhere, ..ablation(player, methods) })
}

/// The first of those `allowed` is the default. The rest go with the `other_key`.
fn read_methods(fields: &Fields<'_>, allowed: &[Method], other_key: &str) -> Vec<Method> {
    let all = [&Method::OF_TACTICS[..], &Method::OF_VARIANTS].concat();
    let choices = all.into_iter().map(|method| (method.name(), method)).collect_vec();
    let read = |node: &Node<'_>| {
        let method = node.choice("method", &choices)?;
        if !allowed.contains(&method) {
            let name = method.name();
            let help = format!(
                "here `methods` may have {}",
                allowed.iter().map(|it| it.name()).join(", ")
            );
            node.mistake_with_help(
                format!("`{name}` is for an ablation with a `{other_key}`"),
                help,
            );
        }
        allowed.contains(&method).then_some(method)
    };
    let nodes = fields.get("methods").map_or(&[][..], |list| list.some_elements(limits::STUDIES));
    let methods = nodes.iter().filter_map(read).unique_by(|method| method.name()).collect_vec();
    if methods.is_empty() { allowed[..1].into() } else { methods }
}

/// An ablation's `under`. Each table changes the config's own rules.
fn read_rule_sets(
    definitions: &Definitions,
    list: &Node<'_>,
    players: &[&Arc<Player>],
) -> Vec<RuleSet> {
    let mut sets: Vec<RuleSet> = Vec::new();
    for table in list.some_elements(limits::RULE_SETS) {
        let mut rules = Settings::clone(&definitions.rules);
        let given = rules::set_from(table, definitions.game.index(), &mut rules);
        let mut recipes = players.iter().flat_map(|player| definitions.recipes.within(player));
        let checked = definitions.game.check_rules(&rules).and_then(|()| {
            recipes.try_for_each(|recipe| definitions.check(&recipe, &rules).map(drop))
        });
        checked.unwrap_or_else(|cause| table.mistake(cause));
        // With `--rules`, two that were written differently may come to the same.
        if sets.iter().any(|set| *set.rules == rules) {
            continue;
        }
        let label = if rules == *definitions.rules { String::new() } else { given.join(",") };
        sets.push(RuleSet { label, rules: Arc::new(rules) });
    }
    sets
}

pub fn fixed_order(player: &Player) -> String {
    format!("`order` doesn't apply to `{}`, since the order of its branches is fixed", player.name)
}

/// The caution for ablating a program that has no tactics or branches to take out.
pub fn opaque_ablation(player: &Player, program: &Program) -> Caution {
    let list = program.lists().into_iter().next();
    let tactics = list
        .as_ref()
        .map_or(vec!["first", "second"], |it| it.tactics.iter().map(|it| &*it.code).collect());
    let mut lines = format!("tactics = [{}]\n", tactics.iter().map(|code| json!(code)).join(", "));
    let how = if program.is_command() {
        "To test its tactics, name them beside `command`, and have it play those in each request's `tactics`:"
    } else if let Some(numbers) = program.numbers().filter(|_| list.is_none()) {
        lines = numbers.to_toml(&player.name);
        "To sweep the numbers that it passes to its helper, write in place of its `function`:"
    } else if program.is_haskell() {
        let combine = list.as_ref().map_or("yourFunction", |list| &list.combine);
        lines.insert_str(0, &format!("combine = {}\n", json!(combine)));
        "To test its tactics, name them, and what makes a player from a list of them, in place of `function`:"
    } else {
        "To test its tactics, name their functions in place of `function`:"
    };
    let what = match (program.is_command(), program.branches()) {
        (true, _) => "is one program, and pegout can't see its tactics",
        (false, []) => "has no branches",
        (false, _) => "fails without any one of its branches",
    };
    let words = format!(
        "`{}` {what}. Its ablation compares playing with the whole program and without it, which says \
         nothing of any tactic. {how}",
        player.name
    );
    Caution { words, lines }
}

pub fn resolved(ablation: &Ablation, recipes: &Recipes) -> Json {
    let Ablation { player, against, methods, base, variants, samples, by, under, .. } = ablation;
    let mut keys = match methods[..] {
        [Method::Variant] => {
            json!({ "baseline": player.name, "variants": names(variants), "against": names(against) })
        }
        _ if ablation.is_of_variants() => json!({
            "baseline": player.name,
            "variants": names(variants),
            "against": names(against),
            "methods": methods,
            "samples": samples,
        }),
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
