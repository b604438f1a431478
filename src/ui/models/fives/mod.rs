//! Fives and threes against any of the players that were listed at start-up.

mod computer;
mod lobby;
mod properties;
mod review;
pub mod scene;
pub mod story;

use std::mem;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value};

use self::computer::{Computer, Reply};
pub use self::lobby::Lobby;
pub use self::properties::{Choice, Held, Phase, Properties};
use self::review::{Decision, Played, Review};
use self::story::{Event, Kind, Reason, Story};
use super::background::{Job, Lost, Searches};
use super::finished::{Finished, FinishedGames};
use super::{Refusal, Side, ViewModel, refuse};
use crate::engine::{Luck, Move, Seat, SeedKeys, Turn};
use crate::games::fives_and_threes::strong::{self, Prospect};
use crate::games::fives_and_threes::{
    End, Ends, FivesAndThrees, Play, Progress, Table, Tile, record,
};
use crate::player::Player;

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Command {
    /// What is left out stays as it was.
    NewGame {
        opponent: Option<String>,
        first: Option<Side>,
        /// Rules that are left out have their defaults.
        rules: Option<Map<String, Value>>,
    },
    /// The end may be left out if the tile fits only one.
    Choose {
        tile: [u8; 2],
        end: Option<End>,
    },
    NextRound,
    Hint,
    Undo,
    /// Judges a finished game. The one being played is left as it is.
    Review {
        game: usize,
    },
    /// Writes out a finished game, or else all of them. A record shows both hands.
    Record {
        game: Option<usize>,
    },
}

/// All that `undo` puts back.
#[derive(Clone)]
struct Position {
    table: Table,
    /// The round, counted from 0.
    round: u32,
    phase: Phase,
    /// What has happened this round.
    events: Vec<Event>,
    /// What happened in the rounds before this one.
    earlier_events: Vec<Event>,
    /// Both players' moves, from the start of the game.
    moves: Vec<Move>,
}

impl Position {
    fn turn(&self) -> Turn {
        let view = self.table.view();
        let number = view.history().len() as u32;
        Turn { seat: view.seat(), legal: view.legal(), round: self.round, number }
    }
}

/// What a new game may change.
#[derive(Clone)]
struct Setup {
    opponent: Arc<Player>,
    first: Side,
    rules: FivesAndThrees,
}

enum Work {
    Reply(Job<Result<Reply, String>>),
    Hint(Job<Vec<Prospect>>),
}

pub struct Fives {
    lobby: Arc<Lobby>,
    searches: Searches,
    /// How many games came before this one. With the seed, it addresses the deals.
    number: u64,
    keys: SeedKeys,
    setup: Setup,
    /// The computer is seated when it is first asked to move.
    computer: Option<Computer>,
    you: Seat,
    now: Position,
    /// The position before each of the person's moves.
    earlier: Vec<Position>,
    work: Option<Work>,
    /// The chance of winning after each legal move, once a hint has found it.
    prospects: Vec<Prospect>,
    finished: FinishedGames<Arc<Played>>,
    /// This game's number among those, while it is over.
    finished_as: Option<usize>,
    /// A review under way. It is apart from `work`, so that the computer can move meanwhile.
    judging: Option<Job<Review>>,
    review: Option<Review>,
    record: Option<String>,
}

impl Fives {
    pub fn new(lobby: Arc<Lobby>, first: Side, searches: Searches) -> Self {
        let setup = Setup { opponent: lobby.usual_opponent.clone(), first, rules: lobby.rules };
        Self::start(lobby, searches, 0, setup)
    }

    fn start(lobby: Arc<Lobby>, searches: Searches, number: u64, setup: Setup) -> Self {
        let keys = lobby.keys(number);
        let table = setup.rules.deal(keys.deals(), 0, [0, 0]);
        let (events, earlier_events, moves) = Default::default();
        let now =
            Position { table, round: 0, phase: Phase::YourTurn, events, earlier_events, moves };
        let mut game = Self {
            computer: None,
            you: if setup.first == Side::You { Seat::P1 } else { Seat::P2 },
            now,
            earlier: Vec::new(),
            work: None,
            prospects: Vec::new(),
            finished: FinishedGames::default(),
            finished_as: None,
            judging: None,
            review: None,
            record: None,
            lobby,
            searches,
            number,
            keys,
            setup,
        };
        game.open_round();
        game
    }

    fn story(&self) -> Story<'_> {
        let name = self.setup.opponent.name.as_str();
        Story { names: if self.you == Seat::P1 { ["You", name] } else { [name, "You"] } }
    }

    fn luck(&self) -> Luck {
        self.keys.luck(&self.now.turn())
    }

    fn open_round(&mut self) {
        self.now.earlier_events.append(&mut self.now.events);
        self.now.events = vec![self.story().of_deal(&self.now.table, self.now.round as usize + 1)];
        self.pass_turn(Progress::Continues);
    }

    /// Sets the phase after a change to the table, and sets the computer thinking if it is to move.
    fn pass_turn(&mut self, progress: Progress) {
        let view = self.now.table.view();
        self.now.phase = match (progress, view.seat() == self.you) {
            (Progress::Continues, true) => Phase::YourTurn,
            (Progress::Continues, false) => Phase::ComputerTurn,
            (Progress::RoundOver, _) => Phase::RoundOver,
            (Progress::Won, true) => Phase::Won,
            (Progress::Won, false) => Phase::Lost,
        };
        (self.prospects, self.finished_as, self.record, self.work) = Default::default();
        if matches!(self.now.phase, Phase::Won | Phase::Lost) {
            self.keep();
        }
        self.resume();
    }

    fn play(&mut self, choice: Move, reason: Option<Reason>) {
        let before = self.now.table.clone();
        let progress = self.now.table.play(choice);
        self.now.moves.push(choice);
        let mut events = self.story().of_drop(&before, choice, &self.now.table, progress);
        events[0].reason = reason;
        self.now.events.extend(events);
        self.pass_turn(progress);
    }

    fn forfeit(&mut self, what_it_did: &str) {
        let text = format!("{} {what_it_did}", self.setup.opponent.name);
        self.now.events.push(Event::new(Kind::Fault, Some(self.you.other()), text));
        (self.now.phase, self.work) = (Phase::Forfeited, None);
        self.keep();
    }

    fn check_turn(&self) -> Result<(), Refusal> {
        match self.now.phase {
            Phase::YourTurn => Ok(()),
            Phase::ComputerTurn => {
                refuse(format!("It is not your turn: {} is to play.", self.setup.opponent.name))
            }
            Phase::RoundOver => refuse("The round is over. Deal the next one."),
            Phase::Won | Phase::Lost | Phase::Forfeited => {
                refuse("The game is over. Start a new one, or undo.")
            }
        }
    }

    /// Adds this game to the finished ones.
    fn keep(&mut self) {
        let Position { table, phase, moves, .. } = &self.now;
        let (opponent, you) = (self.setup.opponent.name.clone(), self.you);
        let [yours, theirs] = [you, you.other()].map(|seat| table.view().scores()[seat.index()]);
        let summary = match phase {
            Phase::Won => format!("You beat {opponent}, {yours} to {theirs}."),
            Phase::Lost => format!("You lost to {opponent}, {yours} to {theirs}."),
            _ => format!("{opponent} forfeited, with you at {yours} to {theirs}."),
        };
        let forfeit = (*phase == Phase::Forfeited).then_some(you.other());
        let (names, deals) = (self.story().names, self.keys.deals());
        let record = record::write(&self.setup.rules, names, deals, moves, forfeit);
        let decision = |before: &Position| Decision {
            table: before.table.clone(),
            turn: before.turn(),
            played: moves[before.moves.len()],
        };
        let decisions = self.earlier.iter().map(decision).collect();
        let details = Arc::new(Played { opponent, you, doubt: self.doubt(), decisions });
        self.finished_as = Some(self.finished.keep(Finished { summary, record, details }));
    }

    fn doubt(&self) -> Option<String> {
        (self.lobby.catalogue.judge.as_ref()?.doubt)(self.now.table.view())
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
            (None, None) => {
                let (left, right) = (pip(End::Left), pip(End::Right));
                refuse(format!("{tile} fits neither end: they show {left} and {right}."))
            }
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
            Command::NewGame { opponent, first, rules } => {
                let opponent = opponent.map(|name| self.lobby.opponent(&name)).transpose()?;
                let rules = rules.map(FivesAndThrees::try_from).transpose();
                let rules =
                    rules.or_else(|cause| refuse(format!("Those rules won't do: {cause}.")))?;
                let setup = Setup {
                    opponent: opponent.unwrap_or(&self.setup.opponent).clone(),
                    first: first.unwrap_or(self.setup.first),
                    rules: rules.unwrap_or(self.setup.rules),
                };
                let next =
                    Self::start(self.lobby.clone(), self.searches.clone(), self.number + 1, setup);
                *self = Self { finished: mem::take(&mut self.finished), ..next };
            }
            Command::Choose { tile, end } => {
                let choice = self.checked_move(tile, end)?;
                self.earlier.push(self.now.clone());
                self.play(choice, None);
            }
            Command::NextRound if self.now.phase == Phase::RoundOver => {
                let Position { table, round, .. } = &mut self.now;
                *round += 1;
                *table = self.setup.rules.deal(self.keys.deals(), *round, table.view().scores());
                self.open_round();
            }
            Command::NextRound => return refuse("There is no round to deal now."),
            Command::Hint => {
                self.check_turn()?;
                let (view, luck) = (self.now.table.view().clone(), self.luck());
                let hint = self.searches.spawn(move |_| strong::prospects(&view, luck));
                self.work = Some(Work::Hint(hint));
            }
            Command::Undo => {
                let Some(position) = self.earlier.pop() else {
                    return refuse("You have made no move to take back.");
                };
                self.now = position;
                self.pass_turn(Progress::Continues);
            }
            Command::Review { game } => {
                let played = self.finished.get(game)?.details.clone();
                let catalogue = self.lobby.catalogue.clone();
                if catalogue.judge.is_none() {
                    return refuse("This game has no judge.");
                }
                let judging = self.searches.spawn(move |_| Review::of(&catalogue, game, &played));
                (self.judging, self.review) = (Some(judging), None);
            }
            Command::Record { game } => self.record = Some(self.finished.file(game)?),
        }
        Ok(())
    }

    fn is_busy(&self) -> bool {
        self.work.is_some() || self.judging.is_some()
    }

    fn pause(&mut self) {
        (self.work, self.judging, self.computer) = (None, None, None);
    }

    fn resume(&mut self) {
        if self.now.phase == Phase::ComputerTurn {
            let (Setup { opponent, rules, .. }, luck) = (&self.setup, self.luck());
            let computer =
                self.computer.get_or_insert_with(|| Computer::seat(&self.lobby, opponent, *rules));
            self.work =
                Some(Work::Reply(computer.ask(self.now.table.view(), luck, &self.searches)));
        }
    }

    fn advance(&mut self) -> bool {
        if let Some(review) = self.judging.as_ref().and_then(Job::take) {
            (self.review, self.judging) = (review.ok(), None);
            return true;
        }
        match &self.work {
            Some(Work::Reply(job)) => match job.take() {
                Some(Ok(Ok(Reply { choice, reason }))) => self.play(choice, Some(reason)),
                Some(Ok(Err(what_it_did))) => self.forfeit(&what_it_did),
                Some(Err(Lost)) => self.forfeit("stopped without choosing a move."),
                None => return false,
            },
            Some(Work::Hint(job)) => match job.take() {
                Some(found) => (self.prospects, self.work) = (found.unwrap_or_default(), None),
                None => return false,
            },
            None => return false,
        }
        true
    }
}
