//! The players and measures of a game that a referee plays.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, PoisonError};

use itertools::Itertools;
use serde_json::json;

use super::branches;
use super::definitions::Definitions;
use super::document::Node;
use super::fields::Fields;
use super::inside::Inside;
use super::programs::KEYS;
use crate::base::diagnostic::Mistake;
use crate::base::error::Result;
use crate::base::{limits, names};
use crate::engine::measures::{AS_P1, MARGIN, MOVES, MeasureInfo, SCORE};
use crate::player::Player;
use crate::programs::{Games, Options, Referee};

const OF_CODE: [&str; 3] = ["python", "function", "branches"];
const OF_THE_GAME: [&str; 4] = ["interpreter", "dir", "files", "timeout_ms"];
/// A referee that plays whole games shows its measures only in its answers. It is asked for this many.
const GAMES_FOR_MEASURES: u32 = 16;

impl Definitions {
    pub(super) fn read_seated(
        &self,
        referee: &Referee,
        name: &str,
        fields: &Fields<'_>,
    ) -> Option<Player> {
        let shows_moves = referee.seating().shows_moves;
        let is_its =
            |key: &&str| *key == "params" || OF_CODE.contains(key) || OF_THE_GAME.contains(key);
        let of_bots = KEYS.iter().copied().filter(|key| !is_its(key)).collect_vec();
        fields.forbid(&of_bots, "a player in your own game runs inside that game's process");
        fields.forbid(&OF_THE_GAME, "all players share the game's process, so set it in `game`");
        let inside = Inside::read_naming(fields, |name| name);
        let code = if shows_moves {
            read_code(referee, fields, &inside)?
        } else {
            fields.forbid(
                &OF_CODE,
                "the game makes its own players, from their `tactics` and `params`",
            );
            None
        };
        let (source, options) = referee.seat(name, code);
        let branches = fields.get("branches").map(branches::read);
        let options = Options { whole: inside.whole(), branches, ..options };
        let node = ["function", "tactics", "python"].iter().find_map(|key| fields.get(key));
        let program = self.program(name, (source, options));
        let program = program.map_err(|cause| node.unwrap_or(fields.table).mistake(cause)).ok()?;
        Some(inside.player(name, program, &self.recipes))
    }

    /// A player that is written as `capture,furthest`, with functions of the game's file or else
    /// with tactics of one of the config's players.
    pub(super) fn seated_list(
        &self,
        referee: &Referee,
        text: &str,
        span: &Range<usize>,
    ) -> Result<Arc<Player>, Mistake> {
        let (name, wanted) = (text.trim(), text.split(',').map(str::trim).collect_vec());
        let mistake = |message| Mistake::new(span.clone(), message);
        if wanted.len() > limits::TACTICS {
            return Err(mistake(format!(
                "this list is over the limit of {} tactics",
                limits::TACTICS
            )));
        }
        if let Some(player) = self.of_games_file(referee, name, &wanted) {
            return Ok(player);
        }
        let owners = self.own_players.iter().filter(|player| player.is_hosted());
        let part_of = |owner: &Arc<Player>| {
            let find =
                |name: &&str| owner.steps.iter().find(|it| names::same(&it.label, name)).cloned();
            Some(Arc::new(owner.with_steps(name, wanted.iter().map(find).collect::<Option<_>>()?)))
        };
        owners.clone().find_map(part_of).ok_or_else(|| {
            let tactics = owners.flat_map(|player| &player.steps).map(|step| step.label.as_str());
            let known = self.player_names().into_iter().chain(tactics).unique().collect_vec();
            let is_known = |name: &&&str| known.iter().any(|it| names::same(it, name));
            match wanted.iter().find(|name| !is_known(name)) {
                Some(unknown) => mistake(format!("there is no player or tactic `{unknown}`"))
                    .help(names::hint(unknown, known.iter().copied())),
                None => mistake(format!("no one player has all the tactics of `{name}`"))
                    .help("define it under [players]"),
            }
        })
    }

    fn of_games_file(&self, referee: &Referee, name: &str, wanted: &[&str]) -> Option<Arc<Player>> {
        let mut made = self.joined.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(player) = made.iter().find(|player| player.name == name) {
            return Some(player.clone());
        }
        let file = referee.engine().file().filter(|_| referee.seating().shows_moves)?;
        let (inside, code) = (Inside::of_names(wanted), (file.into(), String::new()));
        let (source, options) = referee.seat(name, Some(code));
        let program = self.program(name, (source, Options { whole: inside.whole(), ..options }));
        made.push(Arc::new(inside.player(name, program.ok()?, &self.recipes)));
        made.last().cloned()
    }

    /// A failure to find the game's own measures is noted at `node`.
    pub(super) fn measures_of(&self, referee: &Referee, node: &Node<'_>) -> Vec<MeasureInfo> {
        let mut all = vec![MeasureInfo::new(SCORE, "the player's score")];
        if referee.seating().has_opponent() {
            let rival = if referee.seating().is_duel() {
                "its opponent's"
            } else {
                "the best of the others'"
            };
            all.push(MeasureInfo::new(MARGIN, &format!("the player's score less {rival}")));
            all.push(MeasureInfo::new(AS_P1, "the win rate in the first seat"));
        }
        let own = self.own_measures.get_or_init(|| {
            self.try_for_measures(referee)
                .map_err(|cause| node.mistake(cause.to_string()))
                .unwrap_or_default()
        });
        let info = |name: &String| match name == MOVES && referee.seating().shows_moves {
            true => MeasureInfo::new(name, "the moves that all the seats make"),
            false => MeasureInfo::new(name, &format!("the game's count of {name}")),
        };
        all.into_iter().chain(own.iter().map(info)).collect()
    }

    fn try_for_measures(&self, referee: &Referee) -> Result<Vec<String>> {
        let (seating, mut players) = (referee.seating(), self.own_players.iter());
        let Some(player) = players.find(|it| it.is_program() && !seating.shows_moves) else {
            return Ok(referee.measures.clone());
        };
        let seat = self.recipes.seat(player, false);
        let games = Games {
            rules: &self.rules,
            teams: &referee.teams,
            random_moves: 0,
            games: (0..GAMES_FOR_MEASURES).map(|seed| (seed, 0)).collect(),
            opponent: json!(seating.has_opponent().then_some(&seat)),
            players: vec![seat],
        };
        let answers = referee.connect().play(&games, false)?;
        Ok(answers.iter().flat_map(|it| it.measures()).map(|it| it.0.clone()).unique().collect())
    }
}

/// The player's file and function. The outer none is a mistake, and the inner a player with no code.
fn read_code(
    referee: &Referee,
    fields: &Fields<'_>,
    inside: &Inside,
) -> Option<Option<(PathBuf, String)>> {
    let tactics = inside.whole().tactics;
    if tactics.is_some() {
        fields.forbid(
            &["function", "branches"],
            "the player is its `tactics`, which narrow the moves in turn",
        );
    } else if fields.get("python").is_none() {
        fields.one_of(&["tactics", "function"])?;
    }
    let own = fields.get("python").map_or(Some(None), |node| node.text().map(Some))?;
    match own.map(PathBuf::from).or(referee.engine().file().map(Into::into)) {
        Some(file) => Some(Some((file, fields.text("function").trim().into()))),
        None if tactics.is_some_and(|all| all.is_empty()) => Some(None),
        None => {
            let help = r#"name the file that defines its functions: python = "tactics.py""#;
            fields
                .table
                .key_mistake(format!("`{}` needs the key `python`", fields.table.key), help);
            None
        }
    }
}
