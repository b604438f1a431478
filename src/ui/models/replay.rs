//! Stepping through a file of game records.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::fives::scene::{Scene, pips};
use super::fives::story::{Event, Kind, Story};
use super::{Refusal, ViewModel, decode, refuse};
use crate::base::counting::{counted, listed};
use crate::base::names;
use crate::engine::record::{game_named_in, players_named_in};
use crate::engine::{Game, GameList, Seat, Settings};
use crate::games::fives_and_threes::record::Record;
use crate::games::fives_and_threes::{FivesAndThrees, Table};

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
    /// For fives and threes.
    pub table: Option<OpenTable>,
    /// For any other game: all of it, as `pegout replay` prints it.
    pub text: Option<String>,
}

#[derive(Serialize)]
pub struct OpenTable {
    pub scene: Scene,
    /// P1's, then P2's.
    pub hands: [Vec<[u8; 2]>; 2],
    /// What has happened this round, oldest first.
    pub events: Vec<Event>,
}

/// The table after a deal or a drop.
struct Moment {
    table: Table,
    round: usize,
    events: Vec<Event>,
}

/// One game, as far as it keeps to the rules.
#[derive(Default)]
struct Playback {
    moments: Vec<Moment>,
    text: Option<String>,
    difference: Option<String>,
    players: [String; 2],
    rules: Option<FivesAndThrees>,
    /// Why the line is not a record at all.
    unreadable: Option<String>,
}

impl Playback {
    fn of(record: &Record, rules: FivesAndThrees, players: [String; 2]) -> Self {
        let (story, mut moments) = (Story { names: [&players[0], &players[1]] }, Vec::new());
        let checked = record.replay(rules, |frame| {
            let round = frame.round;
            if frame.before.view().history().is_empty() {
                let events = vec![story.of_deal(frame.before, round)];
                moments.push(Moment { table: frame.before.clone(), round, events });
            }
            let events = story.of_drop(frame.before, frame.choice, frame.after, frame.progress);
            moments.push(Moment { table: frame.after.clone(), round, events });
        });
        if let (Ok(()), Some(seat), Some(last)) = (&checked, record.forfeit, moments.last_mut()) {
            let text = format!("{} forfeited the game.", players[seat.index()]);
            last.events.push(Event::new(Kind::Fault, Some(seat), text));
        }
        Self { moments, difference: checked.err(), players, rules: Some(rules), ..Self::default() }
    }

    fn about(&self) -> String {
        let [first, second] = &self.players;
        let seats = (!first.is_empty() && first != "P1")
            .then(|| format!("P1 is {first}, and P2 is {second}."));
        let rules = self.rules.map(|rules| {
            let point =
                if rules.chip_out_point() { ", with a point for the last tile" } else { "" };
            let end =
                if rules.chip_out_ends_round() { ". An empty hand ends the round" } else { "" };
            let hand = counted(rules.hand_size(), "tile");
            format!("{hand} each, to {}{point}{end}.", rules.target())
        });
        seats.into_iter().chain(rules).join(" ")
    }
}

/// The seats stand in for names that are missing, and tell equal ones apart.
fn names_in(line: &str) -> [String; 2] {
    match players_named_in(line).filter(|names| names.iter().all(|name| !name.is_empty())) {
        Some([first, second]) if first == second => [first + " (P1)", second + " (P2)"],
        Some(names) => names,
        None => ["P1", "P2"].map(Into::into),
    }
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
        let players = names_in(line);
        let Some(name) = name.filter(|name| !names::same(name, FivesAndThrees::NAME)) else {
            let record = Record::parse(line).map_err(unreadable)?;
            let fits = |rules: &FivesAndThrees| record.replay(*rules, |_| {}).is_ok();
            let guess = || [self.assumed, FivesAndThrees::default()].into_iter().find(fits);
            let rules = record.rules.or_else(guess).unwrap_or(self.assumed);
            return Ok(Playback::of(&record, rules, players));
        };
        let Ok(known) = self.known_games.find(&name) else {
            return refuse(format!("Game {game} is of `{name}`, which this program doesn't have."));
        };
        let replay = known.replay(&Settings::defaults(known.index().rules), line);
        let replay = replay.map_err(unreadable)?;
        let (text, difference) = (Some(replay.text), replay.difference);
        Ok(Playback { text, difference, players, ..Playback::default() })
    }

    fn table(&self) -> Option<OpenTable> {
        let Moment { table, round, .. } = self.playback.moments.get(self.step)?;
        let so_far = self.playback.moments[..=self.step].iter().filter(|past| past.round == *round);
        Some(OpenTable {
            scene: Scene::of(table, *round),
            hands: [Seat::P1, Seat::P2].map(|seat| table.hand(seat).map(pips).collect()),
            events: so_far.flat_map(|past| past.events.clone()).collect(),
        })
    }

    fn message(&self) -> String {
        match (self.playback.moments.get(self.step), &self.playback.text) {
            (Some(moment), _) => moment.events.iter().map(|event| &event.text).join(" "),
            _ if self.lines.is_empty() => "Paste or open a file of game records.".into(),
            _ if let Some(why) = &self.playback.unreadable => why.clone(),
            (None, Some(_)) => format!("Game {}, move by move.", self.game),
            (None, None) => format!("Game {} has no move to show.", self.game),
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
            about: self.playback.about(),
            message: self.message(),
            warnings: self.warnings(),
            table: self.table(),
            text: self.playback.text.clone(),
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
