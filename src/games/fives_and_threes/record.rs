//! Game records: writing them, and going through them by the rules.

use std::fmt::Write;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::ends::{End, Ends, Play};
use super::notation::Pips;
use super::rules::FivesAndThrees;
use super::table::{Progress, Table};
use super::tile::{Tile, Tiles};
use crate::engine::{Deals, Game, Move, Replay, Seat, Turn, Visitor};

/// One line of a record file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub winner: Seat,
    /// The seat whose fault ended the game early.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Seat>,
    /// P1's name, then P2's. Reading loses their letter case, so [`players_named_in`] does that.
    ///
    /// [`players_named_in`]: crate::engine::record::players_named_in
    #[serde(skip_deserializing)]
    pub players: [String; 2],
    pub rules: Option<FivesAndThrees>,
    pub rounds: Vec<Round>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Round {
    pub hands: [Vec<Pips>; 2],
    pub moves: Vec<Drop>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Drop {
    pub player: Seat,
    pub tile: Pips,
    #[serde(default)]
    pub end: End,
    #[serde(deserialize_with = "super::notation::scores")]
    pub scores: [u8; 2],
}

/// A move of a record, with the table on either side of it.
pub(crate) struct Frame<'a> {
    /// The round, counted from 1.
    pub round: usize,
    pub choice: Move,
    pub before: &'a Table,
    pub after: &'a Table,
    pub progress: Progress,
}

pub(crate) fn write(
    game: &FivesAndThrees,
    players: [&str; 2],
    deals: Deals,
    moves: &[Move],
    forfeit: Option<Seat>,
) -> String {
    let dealt = |table: &Table| Round {
        hands: [Seat::P1, Seat::P2].map(|seat| table.hand(seat).map(Pips::from).collect()),
        moves: Vec::new(),
    };
    let mut state = game.start(deals);
    let mut rounds = vec![dealt(&state.table)];
    for &choice in moves {
        let (round, player, Play { tile, end }) =
            (state.round, state.table.view().seat(), choice.into());
        game.play(&mut state, choice);
        let scores = state.table.view().scores();
        rounds[round as usize].moves.push(Drop { player, tile: tile.into(), end, scores });
        if state.round != round {
            rounds.push(dealt(&state.table));
        }
    }
    let record = Record {
        winner: forfeit.map_or(state.table.view().seat(), Seat::other),
        forfeit,
        players: players.map(String::from),
        rules: Some(*game),
        rounds,
    };
    serde_json::to_string(&record).expect("a record can be written as JSON")
}

impl Record {
    /// Reads one line, in any letter case.
    pub fn parse(line: &str) -> serde_json::Result<Self> {
        serde_json::from_str(&line.to_ascii_lowercase())
    }

    /// Plays the record by its own rules, or else by `assumed`, showing `visit` each move.
    ///
    /// Fails at the first difference from the rules, naming the round and the move.
    pub fn replay(
        &self,
        assumed: FivesAndThrees,
        mut visit: impl FnMut(Frame<'_>),
    ) -> Result<(), String> {
        let rules = self.rules.unwrap_or(assumed);
        let first_drop = self.rounds.first().and_then(|round| round.moves.first());
        let mut leader = first_drop.map_or(Seat::P1, |drop| drop.player);
        let (mut scores, mut progress, mut to_move) = ([0, 0], Progress::RoundOver, leader);
        let mut next_move = String::from("round 1, move 1");
        for (recorded, round) in self.rounds.iter().zip(1..) {
            if progress != Progress::RoundOver {
                return Err(format!("{next_move}: {}", what_is_due(progress, to_move)));
            }
            let hands =
                recorded.checked_hands(rules).map_err(|fault| format!("round {round}: {fault}"))?;
            let mut table = Table::new(rules, [&hands[0], &hands[1]], scores, leader);
            progress = Progress::Continues;
            for (drop, number) in recorded.moves.iter().zip(1..) {
                let here = |fault| format!("round {round}, move {number}: {fault}");
                let before = table.clone();
                let choice = drop.checked_move(&table, progress).map_err(here)?;
                progress = table.play(choice);
                scores = table.view().scores();
                if scores != drop.scores {
                    return Err(here(format!("the scores are {scores:?}, not {:?}", drop.scores)));
                }
                visit(Frame { round, choice, before: &before, after: &table, progress });
            }
            next_move = format!("round {round}, move {}", recorded.moves.len() + 1);
            (leader, to_move) = (leader.other(), table.view().seat());
        }
        let winner = match progress {
            Progress::Won => to_move,
            Progress::Continues if self.forfeit == Some(to_move) => to_move.other(),
            _ => return Err(format!("{next_move}: the record stops before anybody has won")),
        };
        if winner != self.winner {
            return Err(format!("{next_move}: the winner is {winner}, not {}", self.winner));
        }
        Ok(())
    }
}

pub(super) fn replay(
    assumed: &FivesAndThrees,
    line: &str,
    visit: Visitor<'_, FivesAndThrees>,
) -> serde_json::Result<Replay> {
    let (record, mut text) = (Record::parse(line)?, String::new());
    let checked = record.replay(*assumed, |frame| {
        let (view, round) = (frame.before.view(), frame.round as u32 - 1);
        let number = view.history().len() as u32;
        visit(view, Turn { seat: view.seat(), legal: view.legal(), round, number }, frame.choice);
        // Writing to a string can't fail.
        let _ = frame.narrate(&mut text);
    });
    if checked.is_ok() {
        let how = if record.forfeit.is_some() { " by forfeit" } else { "" };
        text += &format!("  {} wins{how}\n", record.winner);
    }
    Ok(Replay { text, forfeit: record.forfeit, difference: checked.err() })
}

fn what_is_due(progress: Progress, to_move: Seat) -> String {
    match progress {
        Progress::Continues => format!("{to_move} is to move"),
        Progress::RoundOver => "the round is already over".into(),
        Progress::Won => format!("{to_move} has already won"),
    }
}

impl Round {
    fn checked_hands(&self, rules: FivesAndThrees) -> Result<[Vec<Tile>; 2], String> {
        let mut seen = Tiles::NONE;
        let mut hands = [Vec::new(), Vec::new()];
        for (seat, written) in [Seat::P1, Seat::P2].into_iter().zip(&self.hands) {
            if written.len() != usize::from(rules.hand_size) {
                return Err(format!("{seat} has {} tiles, not {}", written.len(), rules.hand_size));
            }
            for pips in written {
                let tile = pips.tile()?;
                if seen.contains(tile) {
                    return Err(format!("{tile} is dealt twice"));
                }
                seen |= Tiles::only(tile);
                hands[seat.index()].push(tile);
            }
        }
        Ok(hands)
    }
}

impl Drop {
    fn checked_move(&self, table: &Table, progress: Progress) -> Result<Move, String> {
        let (view, tile) = (table.view(), self.tile.tile()?);
        if progress != Progress::Continues || self.player != view.seat() {
            let due = what_is_due(progress, view.seat());
            return Err(format!("{} plays, but {due}", self.player));
        }
        if !view.hand().contains(tile) {
            return Err(format!("{} doesn't hold {tile}", self.player));
        }
        if view.ends() == Ends::EMPTY {
            return self.tile.as_first_drop().map(Move::from);
        }
        let choice = Play { tile, end: self.end }.into();
        if !view.legal().contains(choice) {
            return Err(format!("{tile} doesn't fit the {} end", self.end));
        }
        Ok(choice)
    }
}

impl Frame<'_> {
    fn narrate(&self, text: &mut String) -> std::fmt::Result {
        let (before, after) = (self.before.view(), self.after.view());
        if before.history().is_empty() {
            writeln!(text, "  round {}", self.round)?;
            for seat in [Seat::P1, Seat::P2] {
                writeln!(text, "    {seat} holds {}", self.before.hand(seat).join(" "))?;
            }
        }
        let (number, seat, [p1, p2]) = (after.history().len(), before.seat(), after.scores());
        let what = FivesAndThrees::describe_move(before, self.choice);
        writeln!(
            text,
            "    {number:>2}. {seat} {what:<27} {p1:>3}:{p2:<3} {}",
            after.line_as_text()
        )?;
        if self.progress == Progress::Continues
            && after.seat() == seat
            && after.opponent_tiles() > 0
        {
            writeln!(text, "        {} knocks", seat.other())?;
        }
        Ok(())
    }
}
