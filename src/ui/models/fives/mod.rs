//! Fives and threes against any of the players that were listed at start-up.

mod computer;
mod lobby;
mod properties;
pub mod scene;
pub mod story;

use std::sync::Arc;

use serde::Deserialize;

use self::computer::{Computer, Reply};
pub use self::lobby::Lobby;
pub use self::properties::{Choice, Held, Properties, Stage};
use self::story::{Event, Kind, Reason, Story};
use super::background::{Job, Lost, Searches};
use super::{Refusal, Side, ViewModel, refuse};
use crate::engine::{Luck, Move, Seat, SeedKeys, Turn};
use crate::games::fives_and_threes::{End, Ends, Play, Progress, Table, Tile, strong};
use crate::player::Player;

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Command {
    /// What is left out stays as it was.
    NewGame {
        opponent: Option<String>,
        first: Option<Side>,
    },
    /// The end may be left out if the tile fits only one.
    Choose {
        tile: [u8; 2],
        end: Option<End>,
    },
    NextRound,
    Hint,
    Undo,
}

/// All that `undo` puts back.
#[derive(Clone)]
struct Position {
    table: Table,
    /// From 0.
    round: u32,
    stage: Stage,
    /// What has happened this round.
    events: Vec<Event>,
}

enum Work {
    Reply(Job<Result<Reply, String>>),
    Hint(Job<Vec<(Move, f64)>>),
}

pub struct Fives {
    lobby: Arc<Lobby>,
    searches: Searches,
    /// How many games came before this one. With the seed, it addresses the deals.
    number: u64,
    keys: SeedKeys,
    opponent: Arc<Player>,
    computer: Computer,
    you: Seat,
    now: Position,
    /// The position before each of the person's moves.
    earlier: Vec<Position>,
    work: Option<Work>,
    /// The chance of winning after each legal move, once a hint has found it.
    chances: Vec<(Move, f64)>,
}

impl Fives {
    pub fn new(lobby: Arc<Lobby>, first: Side, searches: Searches) -> Self {
        let opponent = lobby.usual_opponent.clone();
        Self::start(lobby, searches, 0, opponent, first)
    }

    fn start(
        lobby: Arc<Lobby>,
        searches: Searches,
        number: u64,
        opponent: Arc<Player>,
        first: Side,
    ) -> Self {
        let keys = lobby.keys(number);
        let table = lobby.rules.deal(keys.deals(), 0, [0, 0]);
        let mut game = Self {
            computer: Computer::seat(&lobby, &opponent),
            you: if first == Side::You { Seat::P1 } else { Seat::P2 },
            now: Position { table, round: 0, stage: Stage::YourTurn, events: Vec::new() },
            earlier: Vec::new(),
            work: None,
            chances: Vec::new(),
            lobby,
            searches,
            number,
            keys,
            opponent,
        };
        game.open_round();
        game
    }

    fn first(&self) -> Side {
        if self.you == Seat::P1 { Side::You } else { Side::Computer }
    }

    fn story(&self) -> Story<'_> {
        let name = self.opponent.name.as_str();
        Story { names: if self.you == Seat::P1 { ["You", name] } else { [name, "You"] } }
    }

    fn luck(&self) -> Luck {
        let view = self.now.table.view();
        self.keys.luck(&Turn {
            seat: view.seat(),
            legal: view.legal(),
            round: self.now.round,
            number: view.history().len() as u32,
        })
    }

    fn open_round(&mut self) {
        self.now.events = vec![self.story().of_deal(&self.now.table, self.now.round as usize + 1)];
        self.pass_turn(Progress::Continues);
    }

    /// Sets the stage after a change to the table, and sets the computer thinking if it is to move.
    fn pass_turn(&mut self, progress: Progress) {
        let view = self.now.table.view();
        self.now.stage = match (progress, view.seat() == self.you) {
            (Progress::Continues, true) => Stage::YourTurn,
            (Progress::Continues, false) => Stage::ComputerTurn,
            (Progress::RoundOver, _) => Stage::RoundOver,
            (Progress::Won, true) => Stage::Won,
            (Progress::Won, false) => Stage::Lost,
        };
        self.chances.clear();
        self.work = (self.now.stage == Stage::ComputerTurn)
            .then(|| Work::Reply(self.computer.ask(view, self.luck(), &self.searches)));
    }

    fn play(&mut self, choice: Move, reason: Option<Reason>) {
        let before = self.now.table.clone();
        let progress = self.now.table.play(choice);
        let mut events = self.story().of_drop(&before, choice, &self.now.table, progress);
        events[0].reason = reason;
        self.now.events.extend(events);
        self.pass_turn(progress);
    }

    fn forfeit(&mut self, what_it_did: &str) {
        let text = format!("{} {what_it_did}", self.opponent.name);
        self.now.events.push(Event::new(Kind::Fault, Some(self.you.other()), text));
        (self.now.stage, self.work) = (Stage::Forfeited, None);
    }

    fn check_turn(&self) -> Result<(), Refusal> {
        match self.now.stage {
            Stage::YourTurn => Ok(()),
            Stage::ComputerTurn => {
                refuse(format!("It is not your turn: {} is to play.", self.opponent.name))
            }
            Stage::RoundOver => refuse("The round is over. Deal the next one."),
            Stage::Won | Stage::Lost | Stage::Forfeited => {
                refuse("The game is over. Start a new one, or undo.")
            }
        }
    }

    fn checked_move(&self, [a, b]: [u8; 2], end: Option<End>) -> Result<Move, Refusal> {
        self.check_turn()?;
        let view = self.now.table.view();
        let Some(tile) = Tile::new(a, b).filter(|&tile| view.hand().contains(tile)) else {
            return refuse(format!("You don't hold {a}-{b}."));
        };
        let end = end.filter(|_| view.ends() != Ends::EMPTY);
        let fitting = view.legal().such_that(|choice| {
            let play = Play::from(choice);
            play.tile == tile && end.is_none_or(|end| play.end == end)
        });
        let pip = |end| view.ends().pip(end).unwrap_or_default();
        match (fitting.first(), end) {
            _ if fitting.has_choice() => refuse(format!("{tile} fits both ends. Choose one.")),
            (Some(choice), _) => Ok(choice),
            (None, Some(end)) => {
                refuse(format!("{tile} doesn't fit the {end} end, which shows {}.", pip(end)))
            }
            (None, None) => refuse(format!(
                "{tile} fits neither end: they show {} and {}.",
                pip(End::Left),
                pip(End::Right)
            )),
        }
    }
}

impl ViewModel for Fives {
    type Properties = Properties;
    type Command = Command;

    fn properties(&self) -> Properties {
        Properties::of(self)
    }

    fn execute(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::NewGame { opponent, first } => {
                let opponent = opponent.map(|name| self.lobby.opponent(&name)).transpose()?;
                let opponent = opponent.unwrap_or(&self.opponent).clone();
                let (lobby, searches) = (self.lobby.clone(), self.searches.clone());
                let first = first.unwrap_or(self.first());
                *self = Self::start(lobby, searches, self.number + 1, opponent, first);
            }
            Command::Choose { tile, end } => {
                let choice = self.checked_move(tile, end)?;
                self.earlier.push(self.now.clone());
                self.play(choice, None);
            }
            Command::NextRound if self.now.stage == Stage::RoundOver => {
                let Position { table, round, .. } = &mut self.now;
                *round += 1;
                *table = self.lobby.rules.deal(self.keys.deals(), *round, table.view().scores());
                self.open_round();
            }
            Command::NextRound => return refuse("There is no round to deal now."),
            Command::Hint => {
                self.check_turn()?;
                let (view, luck) = (self.now.table.view().clone(), self.luck());
                let hint = self.searches.spawn(move |_| strong::win_chances(&view, luck));
                self.work = Some(Work::Hint(hint));
            }
            Command::Undo => {
                let Some(position) = self.earlier.pop() else {
                    return refuse("You have made no move to take back.");
                };
                self.now = position;
                self.pass_turn(Progress::Continues);
            }
        }
        Ok(())
    }

    fn is_busy(&self) -> bool {
        self.work.is_some()
    }

    fn advance(&mut self) -> bool {
        match &self.work {
            Some(Work::Reply(job)) => match job.take() {
                Some(Ok(Ok(Reply { choice, reason }))) => self.play(choice, Some(reason)),
                Some(Ok(Err(what_it_did))) => self.forfeit(&what_it_did),
                Some(Err(Lost)) => self.forfeit("stopped without choosing a move."),
                None => return false,
            },
            Some(Work::Hint(job)) => match job.take() {
                Some(chances) => (self.chances, self.work) = (chances.unwrap_or_default(), None),
                None => return false,
            },
            None => return false,
        }
        true
    }
}
