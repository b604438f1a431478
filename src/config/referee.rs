//! `game = { … }`: a game of the user's own, which a referee plays.

use std::sync::Arc;

use itertools::Itertools;

use super::document::{Item, Node};
use super::fields::Fields;
use super::programs::{paths, read_words};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::engine::Settings;
use crate::programs::{
    Description, Engine, Options, Program, PythonGame, Referee, Source, USUAL_INTERPRETER,
};

const SOURCES: [&str; 4] = ["python", "openspiel", "pettingzoo", "command"];
const KEYS: &[&str] =
    &["class", "match", "seats", "teams", "name", "interpreter", "dir", "files", "timeout_ms"];
/// For a whole game.
const DEFAULT_TIMEOUT_MS: u64 = 60_000;

/// None, with a mistake noted, if the table or the game is at fault. `options` has the config's folder.
pub fn read(table: &Node<'_>, rules: &Settings, options: Options) -> Result<Option<Referee>> {
    let Some(fields) = table.fields(&[&SOURCES, KEYS].concat()) else { return Ok(None) };
    let Some((node, engine)) = read_engine(&fields) else { return Ok(None) };
    let options = Options {
        timeout_ms: fields.int_or("timeout_ms", 1..=3_600_000, DEFAULT_TIMEOUT_MS),
        files: paths(&fields, "files"),
        dir: fields.get("dir").and_then(Node::text).map(Into::into),
        // Its players may be asked about any number of games at once.
        in_flight: usize::MAX,
        ..options
    };
    let program =
        Program::new(Source::Referee(engine), options).map_err(|cause| node.mistake(cause));
    let Some(program) = program.ok().filter(|_| !table.follows_mistakes()).map(Arc::new) else {
        return Ok(None);
    };
    let prepared = program.prepare().map_err(|cause| Error::Failed(cause.to_string()));
    match prepared.and_then(|()| Description::of(&program, rules)) {
        Ok(description) => Ok(describe(&fields, program, description)),
        Err(Error::Interrupted) => Err(Error::Interrupted),
        // A traceback is easier to read by itself than under a line of the config.
        Err(cause) => Err(Error::Input(cause.to_string())),
    }
}

fn read_engine<'a>(fields: &Fields<'a>) -> Option<(&'a Node<'a>, Engine)> {
    let (source, node) = fields.one_of(&SOURCES)?;
    if source != "python" {
        fields.forbid(&["class", "match"], "it is for a game in a `python` file");
    }
    let game = match (source, fields.get("match")) {
        ("command", _) => {
            fields.forbid(&["interpreter"], "it is for a game in Python");
            return Some((node, Engine::Command(read_words(node)?)));
        }
        ("openspiel", _) => PythonGame::OpenSpiel(node.text()?.trim().into()),
        ("pettingzoo", _) => PythonGame::PettingZoo(node.text()?.trim().into()),
        (_, Some(function)) => {
            fields.forbid(&["class"], "a game is a `class` or a `match`, and not both");
            PythonGame::Match(node.text()?.into(), function.text()?.trim().into())
        }
        (_, None) => {
            let class = fields.get("class").and_then(Node::text).map(|it| it.trim().into());
            PythonGame::Class(node.text()?.into(), class)
        }
    };
    let interpreter = fields.get("interpreter").and_then(Node::text).unwrap_or(USUAL_INTERPRETER);
    Some((node, Engine::Python(interpreter.into(), game)))
}

/// What the config says of the game, with what the game says of itself.
fn describe(fields: &Fields<'_>, program: Arc<Program>, said: Description) -> Option<Referee> {
    let given = fields.get("name").and_then(Node::text).map(|name| name.trim().to_owned());
    let name = given.or(said.name).unwrap_or_else(|| "your game".into());
    if name.is_empty() || name.contains(char::is_control) {
        fields
            .get("name")
            .unwrap_or(fields.table)
            .mistake("a game's name is some words on one line");
    }
    let asked =
        fields.get("seats").and_then(|node| Some((node, node.int(limits::SEATS)? as usize)));
    if let Some(((node, asked), has)) = asked.zip(said.seats).filter(|it| it.0.1 != it.1) {
        let help = "remove `seats`, or set the game's number of players in [rules]";
        node.mistake_with_help(format!("the game has {has} seats, not {asked}"), help);
    }
    let teams = fields.get("teams").map_or(Some(said.teams), |node| read_teams(node).map(Some))?;
    let in_teams = teams.as_ref().map(|teams| teams.iter().flatten().count());
    let seats = said.seats.or(asked.map(|it| it.1)).or(in_teams).unwrap_or(2);
    if !limits::SEATS.contains(&(seats as u64)) {
        fields.table.mistake(format!("a game has from 1 to {} seats", limits::SEATS.end()));
        return None;
    }
    let teams = teams.unwrap_or_else(|| (0..seats).map(|seat| vec![seat]).collect());
    if !teams.iter().flatten().copied().sorted().eq(0..seats) || teams.iter().any(Vec::is_empty) {
        let message = format!("`teams` must hold each seat from 0 to {} once", seats - 1);
        fields.get("teams").unwrap_or(fields.table).mistake(message);
        return None;
    }
    Some(Referee { program, name, teams, measures: said.measures })
}

fn read_teams(list: &Node<'_>) -> Option<Vec<Vec<usize>>> {
    let most = *limits::SEATS.end();
    let team = |team: &Node<'_>| {
        let Item::List(seats) = &team.item else {
            let help = "write teams = [[0, 2], [1, 3]], or [[0, 1]] for one team";
            list.mistake_with_help("each team must be a list of seats", help);
            return None;
        };
        seats.iter().map(|seat| Some(seat.int(0..=most - 1)? as usize)).collect()
    };
    list.some_elements(most as usize).iter().map(team).collect()
}
