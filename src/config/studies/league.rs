//! `[tournament]`.

use std::sync::Arc;

use crate::config::definitions::Definitions;
use crate::config::fields::Fields;
use crate::config::programs::Roster;
use crate::plan::Tournament;

pub fn read(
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
