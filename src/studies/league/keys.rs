//! `[tournament]`.

use std::collections::HashMap;
use std::sync::Arc;

use super::Tournament;
use crate::config::{Definitions, Fields, Node, rules};
use crate::engine::Settings;
use crate::player::Player;

const KEYS: &[&str] = &["players", "against", "anchor", "measures"];

pub fn read(
    definitions: &Definitions,
    config: &Fields<'_>,
    roster: &[Arc<Player>],
    has_studies: bool,
) -> Option<Tournament> {
    let fields = config.get("tournament").and_then(|table| table.fields(KEYS));
    let get = |key| fields.as_ref()?.get(key);
    let list = |key| get(key).map(|node| definitions.read_cast(node));
    let mut players = match list("players") {
        Some(listed) => listed,
        None if fields.is_some() || !has_studies => definitions.own_players().to_vec(),
        None => Vec::new(),
    };
    // A roster's entrants join whoever is listed, unless the list picks among them.
    if !players.iter().any(|player| roster.iter().any(|entrant| Arc::ptr_eq(entrant, player))) {
        players.extend(roster.iter().cloned());
    }
    if let Some(fields) = &fields
        && players.is_empty()
        && get("players").is_none()
    {
        fields.require("players");
    }
    let measures = get("measures")
        .filter(|node| node.flag() == Some(true))
        .map(|node| definitions.measures(node));
    let measures = measures.into_iter().flatten().map(|it| (it.name, it.about)).collect();
    let seating = definitions.seating();
    if let Some(fields) = fields.as_ref().filter(|_| !seating.has_opponent()) {
        fields.forbid(
            &["against", "anchor"],
            "the game has one team, so players are ranked by their mean score",
        );
    }
    let against = list("against");
    let own_rules = if against.is_some() { own_rules(definitions, &players) } else { Vec::new() };
    let mut tournament =
        Tournament { players, against, anchor: None, measures, own_rules, seating };
    tournament.anchor = get("anchor").and_then(|node| read_anchor(definitions, node, &tournament));
    (!tournament.players.is_empty()).then_some(tournament)
}

/// The entrants that were written for other rules than the config's, each with those.
fn own_rules(
    definitions: &Definitions,
    players: &[Arc<Player>],
) -> Vec<(Arc<Player>, Arc<Settings>)> {
    let written_for: HashMap<_, _> = definitions
        .students
        .iter()
        .flat_map(|it| it.players.iter().zip(it.written_for.iter().cycle()))
        .collect();
    let with_own = |player: &Arc<Player>| {
        let rules =
            rules::changed(&*definitions.game, &definitions.rules, written_for.get(&player.name)?)
                .ok()?;
        (rules != *definitions.rules).then(|| (player.clone(), Arc::new(rules)))
    };
    players.iter().filter_map(with_own).collect()
}

fn read_anchor(
    definitions: &Definitions,
    node: &Node<'_>,
    tournament: &Tournament,
) -> Option<String> {
    let name = definitions.read_one(node)?.name.clone();
    if !tournament.field().iter().any(|player| player.name == name) {
        let help = "add it to `players`, or to `against`";
        node.mistake_with_help(format!("the anchor `{name}` is not in the tournament"), help);
    }
    Some(name)
}
