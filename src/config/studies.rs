//! `[tournament]`, and the four kinds of study.

use std::sync::Arc;

use super::definitions::Definitions;
use super::document::Node;
use super::entries::Entry;
use super::fields::Fields;
use super::programs::Roster;
use super::{read_notes, sweeps};
use crate::experiment::limits;
use crate::plan::{Ablation, Compare, Design, Method, Optimise, Study, Tournament};
use crate::player::{Player, Step};

type Read = fn(&Definitions, &Fields<'_>) -> Option<Design>;

const COMMON_KEYS: &[&str] = &["name", "description", "notes"];
const KINDS: [(&str, &[&str], Read); 4] = [
    (
        "ablation",
        &["player", "against", "methods", "base", "samples", "baseline", "variants"],
        read_ablation,
    ),
    ("sweep", &["player", "vary", "values", "against"], sweeps::read),
    ("compare", &["a", "b", "margin"], read_compare),
    ("optimise", &["pool", "against", "budget"], read_optimise),
];
const DEFAULT_SAMPLES: u64 = 100;
const DEFAULT_MARGIN: f64 = 0.01;
const DEFAULT_BUDGET: u64 = 2_000_000;

pub fn read_tournament(
    definitions: &Definitions,
    config: &Fields<'_>,
    roster: &Roster,
    has_studies: bool,
) -> Option<Tournament> {
    let fields = config.get("tournament").and_then(|table| table.fields(&["players", "against"]));
    let list = |key| fields.as_ref()?.get(key).map(|node| definitions.read_cast(node));
    let mut players = match list("players") {
        Some(listed) => listed,
        None if fields.is_some() || !has_studies => definitions.own_players.clone(),
        None => Vec::new(),
    };
    // A class joins whoever is listed, unless the list picks from the class.
    if !players.iter().any(|player| roster.iter().any(|entrant| Arc::ptr_eq(entrant, player))) {
        players.extend(roster.iter().cloned());
    }
    if let Some(fields) =
        fields.as_ref().filter(|fields| players.is_empty() && fields.get("players").is_none())
    {
        fields.require("players");
    }
    let against = list("against");
    (!players.is_empty()).then_some(Tournament { players, against })
}

/// In the order of the file.
pub fn read(definitions: &Definitions, config: &Fields<'_>) -> Vec<Study> {
    let mut tables = Vec::new();
    for (kind, keys, read) in KINDS {
        let of_kind = config.get(kind).map_or(&[][..], |tables| tables.elements(limits::STUDIES));
        let fields = of_kind.iter().filter_map(|table| table.fields(&[COMMON_KEYS, keys].concat()));
        tables.extend(fields.map(|fields| (kind, fields, read)));
    }
    tables.sort_by_key(|(_, fields, _)| fields.table.span.start);
    let mut names: Vec<_> = tables.iter().map(|(_, fields, _)| fields.text("name")).collect();
    let mut studies = Vec::new();
    for (place, (kind, fields, read)) in tables.iter().enumerate() {
        if names[place].trim().is_empty() {
            let numbered =
                (1..).map(
                    |number| {
                        if number == 1 { kind.to_string() } else { format!("{kind}-{number}") }
                    },
                );
            names[place] = numbered
                .take(tables.len() + 1)
                .find(|name| !names.contains(name))
                .unwrap_or_default();
        } else if let Some(name) =
            fields.get("name").filter(|_| names[..place].contains(&names[place]))
        {
            name.mistake(format!("two studies are called `{}`", names[place]));
        }
        let notes = fields.get("notes").and_then(|notes| read_notes(notes, &definitions.folder));
        let (name, description) = (names[place].clone(), fields.text("description"));
        studies.extend(read(definitions, fields).map(|design| Study {
            name,
            description,
            notes,
            design,
        }));
    }
    studies
}

impl Definitions {
    pub(super) fn read_one(&self, node: &Node<'_>) -> Option<Arc<Player>> {
        self.resolve(node.text()?, &node.span).map_err(|mistake| node.note(mistake)).ok()
    }

    /// A list of different players.
    fn read_cast(&self, list: &Node<'_>) -> Vec<Arc<Player>> {
        let mut players: Vec<Arc<Player>> = Vec::new();
        for (node, player) in list
            .some_elements(limits::PLAYERS)
            .iter()
            .filter_map(|node| Some((node, self.read_one(node)?)))
        {
            if players.iter().any(|other| other.name == player.name) {
                node.mistake(format!("`{}` is listed twice", player.name));
            }
            players.push(player);
        }
        players
    }

    /// A study's opponents: by default `greedy`, or `random` in a game that has no such player.
    pub(super) fn read_against(&self, fields: &Fields<'_>) -> Vec<Arc<Player>> {
        let named = |name| self.named_player(name, &fields.table.span).ok().flatten();
        let default = || named("greedy").or_else(|| named("random")).into_iter().collect();
        fields.get("against").map_or_else(default, |list| self.read_cast(list))
    }

    fn read_list(&self, list: &Node<'_>) -> Vec<Arc<Step>> {
        self.read_steps(list, &Entry::read_list(list))
    }
}

fn read_ablation(definitions: &Definitions, fields: &Fields<'_>) -> Option<Design> {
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
        fields.forbid(&["methods", "base", "samples"], "it is for an ablation of one `player`");
        let variants = definitions.read_cast(fields.require("variants")?);
        let methods = vec![Method::Variant];
        return Some(Design::Ablation(Ablation {
            player: player?,
            against,
            methods,
            base: Vec::new(),
            variants,
            samples,
        }));
    }
    fields.forbid(&["variants"], "variants are compared with a `baseline`, not a `player`");
    if methods.is_empty() {
        methods.push(Method::LeaveOneOut);
    }
    let base = match fields.get("base") {
        Some(list) => definitions.read_list(list),
        None => definitions
            .built_in_list(definitions.game.index().base, &subject.span)
            .map_err(|mistake| subject.note(mistake))
            .ok()?,
    };
    let player = player?;
    let needed = if methods == [Method::Order] { 2 } else { 1 };
    if player.steps.len() < needed && !subject.follows_mistakes() {
        subject.mistake(format!(
            "`{}` has too few tactics for this ablation, which needs {needed}",
            player.name
        ));
    }
    Some(Design::Ablation(Ablation {
        player,
        against,
        methods,
        base,
        variants: Vec::new(),
        samples,
    }))
}

fn read_compare(definitions: &Definitions, fields: &Fields<'_>) -> Option<Design> {
    let [a, b] = ["a", "b"].map(|key| definitions.read_one(fields.require(key)?));
    let margin =
        fields.get("margin").map_or(Some(DEFAULT_MARGIN), |margin| margin.number(0.0001..=0.4));
    Some(Design::Compare(Compare { a: a?, b: b?, margin: margin? }))
}

fn read_optimise(definitions: &Definitions, fields: &Fields<'_>) -> Option<Design> {
    let against = definitions.read_against(fields);
    let list = fields.require("pool")?;
    list.some_elements(limits::TACTICS);
    let pool = definitions.read_list(list);
    if let Some(twice) = pool
        .iter()
        .enumerate()
        .find(|(place, step)| pool[..*place].iter().any(|other| other.id == step.id))
    {
        list.mistake(format!(
            "the pool has `{}` twice",
            twice.1.label.split('#').next().unwrap_or_default()
        ));
    }
    // Less than this could not pay for the search's first few rounds.
    let least = (100 * pool.len() * pool.len().min(10) * against.len()) as u64;
    let budget = fields.get("budget").map_or(Some(DEFAULT_BUDGET.max(least)), |budget| {
        budget.int(least..=*limits::GAMES.end())
    })?;
    Some(Design::Optimise(Optimise { pool, against, budget }))
}
