//! Stepping through a file of game records.

mod fives;
mod general;
mod playback;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use self::playback::{Moment, OpenTable, Playback};
use super::fives::story::Event;
use super::{Refusal, ViewModel, decode, refuse};
use crate::base::counting::{counted, listed};
use crate::base::names;
use crate::engine::record::game_named_in;
use crate::engine::{Game, GameList};
use crate::games::fives_and_threes::FivesAndThrees;

pub const FILE_LIMIT_MB: usize = 64;
/// How much of a long file is kept, so that many open tabs take little memory.
const KEPT_GAMES: usize = 1_000;
const KEPT_MB: usize = 8;

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Command {
    /// Games count from 1.
    ChooseGame {
        game: usize,
    },
    GoTo {
        step: usize,
    },
}

#[derive(Serialize)]
pub struct Properties {
    pub games: usize,
    /// From 1; 0 until a file is open.
    pub game: usize,
    pub step: usize,
    pub steps: usize,
    /// P1's name, then P2's.
    pub players: [String; 2],
    /// Who plays whom, and under which rules.
    pub about: String,
    pub message: String,
    pub warnings: Vec<String>,
    pub table: Option<OpenTable>,
    /// From 1, in a game that has rounds.
    pub round: Option<usize>,
    /// What has happened this round, oldest first.
    pub events: Vec<Event>,
}

pub struct Replay {
    known_games: GameList,
    /// The rules for a record of fives and threes that carries none, unless only the default ones fit it.
    assumed: FivesAndThrees,
    lines: Vec<String>,
    games_in_file: usize,
    /// The numbers of the lines that are not records. Such lines still count, as in `pegout review`.
    unreadable: Vec<usize>,
    game: usize,
    playback: Playback,
    step: usize,
}

impl Replay {
    pub fn new(known_games: GameList, assumed: FivesAndThrees) -> Self {
        let (lines, games_in_file, unreadable, game, playback, step) = Default::default();
        Self { known_games, assumed, lines, games_in_file, unreadable, game, playback, step }
    }

    fn read(&self, line: &str, game: usize) -> Result<Playback, Refusal> {
        let unreadable = |cause: serde_json::Error| {
            let cause = cause.to_string().replace(" at line 1 column ", " at column ");
            Refusal(format!(
                "Game {game} is not a record: {cause}. Each line must be one JSON object."
            ))
        };
        let name = game_named_in(line).map_err(unreadable)?;
        let Some(name) = name.filter(|name| !names::same(name, FivesAndThrees::NAME)) else {
            return fives::play_back(line, self.assumed).map_err(unreadable);
        };
        let Ok(known) = self.known_games.find(&name) else {
            return refuse(format!("Game {game} is of `{name}`, which this program doesn't have."));
        };
        general::play_back(&**known, line).map_err(unreadable)
    }

    fn moment(&self) -> Option<&Moment> {
        self.playback.moments.get(self.step)
    }

    fn events(&self) -> Vec<Event> {
        let round = self.moment().and_then(|now| now.round);
        let so_far = self.playback.moments.iter().take(self.step + 1);
        so_far.filter(|past| past.round == round).flat_map(|past| past.events.clone()).collect()
    }

    fn message(&self) -> String {
        match self.moment() {
            Some(moment) => moment.events.iter().map(|event| &event.text).join(" "),
            None if self.lines.is_empty() => "Paste or open a file of game records.".into(),
            None if let Some(why) = &self.playback.unreadable => why.clone(),
            None => format!("Game {} has no move to show.", self.game),
        }
    }

    fn warnings(&self) -> Vec<String> {
        let broken = self.playback.difference.iter().map(|difference| {
            format!("Game {} leaves the rules at {difference}. It is shown up to there.", self.game)
        });
        let cut = (self.lines.len() < self.games_in_file).then(|| {
            let kept = counted(self.lines.len() as u64, "game");
            let all = counted(self.games_in_file as u64, "game");
            format!("The file holds {all}. Only the first {kept} can be shown here.")
        });
        let unreadable = (!self.unreadable.is_empty()).then(|| {
            let numbers: Vec<_> = self.unreadable.iter().map(usize::to_string).collect();
            let lines = counted(numbers.len() as u64, "line");
            format!("The file has {lines} that can't be read: game {}.", listed(&numbers))
        });
        broken.chain(unreadable).chain(cut).collect()
    }
}

impl ViewModel for Replay {
    type Properties = Properties;
    type Command = Command;

    fn properties(&self) -> Properties {
        Properties {
            games: self.lines.len(),
            game: self.game,
            step: self.step,
            steps: self.playback.moments.len().saturating_sub(1),
            players: self.playback.players.clone(),
            about: self.playback.about.clone(),
            message: self.message(),
            warnings: self.warnings(),
            table: self.moment().map(|now| now.table.clone()),
            round: self.moment().and_then(|now| now.round),
            events: self.events(),
        }
    }

    fn execute(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::ChooseGame { game } => {
                let Some(line) = game.checked_sub(1).and_then(|index| self.lines.get(index)) else {
                    let games = self.lines.len();
                    return refuse(format!("There is no game {game}: they run from 1 to {games}."));
                };
                let unreadable =
                    |Refusal(why)| Playback { unreadable: Some(why), ..Playback::default() };
                self.playback = self.read(line, game).unwrap_or_else(unreadable);
                (self.game, self.step) = (game, 0);
            }
            Command::GoTo { step } if step < self.playback.moments.len() => self.step = step,
            Command::GoTo { step } => return refuse(format!("There is no step {step}.")),
        }
        Ok(())
    }

    fn open(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        let text = decode(bytes, FILE_LIMIT_MB)?;
        // Files that were joined may have a byte-order mark on any line.
        let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
        let lines = lines.filter(|line| !line.is_empty());
        let mut size = 0;
        let kept = lines.clone().take(KEPT_GAMES).take_while(|line| {
            size += line.len();
            size <= KEPT_MB << 20
        });
        let kept: Vec<_> = kept.map(str::to_owned).collect();
        let read = |game: usize| self.read(&kept[game - 1], game);
        let (sound, unreadable): (Vec<_>, _) =
            (1..=kept.len()).partition(|&game| read(game).is_ok());
        let game = sound.first().copied().unwrap_or(1);
        self.playback = match (kept.len(), size) {
            (0, 0) => return refuse("The file holds no games."),
            (0, _) => return refuse(format!("Game 1 is over the limit of {KEPT_MB} MB.")),
            _ => read(game)?,
        };
        (self.games_in_file, self.game, self.step) = (lines.count(), game, 0);
        (self.lines, self.unreadable) = (kept, unreadable);
        Ok(())
    }
}
