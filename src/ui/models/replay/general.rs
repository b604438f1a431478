//! Playing back a record in the general format: on a board, as trains, or else as text.

use serde::de::Error;

use super::playback::{Moment, Names, OpenTable, Playback, SEATS, forfeit};
use crate::engine::record::{Record, positions_in};
use crate::engine::{AnyCatalogue, Game, Move, Seat, Settings};
use crate::games::tic_tac_toe::{Square, TicTacToe};
use crate::games::trains::Trains;
use crate::ui::models::fives::story::{Event, Kind};
use crate::ui::models::tic_tac_toe::{Cell, square_name};
use crate::ui::models::trains::{Player, index_at};

const MARKS: [&str; 2] = ["X", "O"];

/// The moves that keep to the rules.
struct Course {
    /// The table at the start, and after each move.
    tables: Vec<OpenTable>,
    /// Each move, in words that can follow its player's name.
    deeds: Vec<String>,
}

pub fn play_back(game: &dyn AnyCatalogue, line: &str) -> serde_json::Result<Playback> {
    let replay = game.replay(&Settings::defaults(game.index().rules), line)?;
    let (record, names) = (serde_json::from_str::<Record>(line)?, Names::in_line(line));
    // A user's game may have taken a built-in one's name, so they are told apart by type.
    let has_board = game.catalogue::<TicTacToe>().is_some();
    let labels = if has_board { MARKS } else { SEATS };
    let players = names.told_apart(labels);
    let Course { tables, deeds } = if has_board {
        on_a_board(&record).map_err(Error::custom)?
    } else if game.catalogue::<Trains>().is_some() {
        as_trains(&record).map_err(Error::custom)?
    } else {
        as_text(&record, &replay.text, &players)
    };

    let start = Event::new(Kind::Deal, None, format!("A game of {} begins.", game.index().name));
    let moves = record.moves.iter().zip(deeds).map(|(made, deed)| {
        let text = format!("{}{deed}.", players[made.player.index()]);
        Event::new(Kind::Drop, Some(made.player), text)
    });
    let moment = |(table, event)| Moment { table, round: None, events: vec![event] };
    let mut moments: Vec<_> =
        tables.into_iter().zip([start].into_iter().chain(moves)).map(moment).collect();
    if let (None, Some(last)) = (&replay.difference, moments.last_mut()) {
        last.events.extend(record.forfeit.map(|seat| forfeit(&players, seat)));
        let won = |seat: Seat| format!("{} won.", players[seat.index()]);
        let verdict = record.winner.map_or("It is a draw.".into(), won);
        last.events.push(Event::new(Kind::Win, record.winner, verdict));
    }
    let about = names.introduction(labels);
    Ok(Playback { moments, difference: replay.difference, players, about, unreadable: None })
}

/// The game, its state at the start and after each move that keeps to the rules, and those moves.
type Walk<G> = (G, Vec<<G as Game>::State>, Vec<Move>);

fn walk<G: Game<State: Clone>>(record: &Record) -> Result<Walk<G>, String> {
    let (game, mut state) = record.opening::<G>()?;
    let (mut states, mut moves) = (vec![state.clone()], Vec::new());
    record.replay::<G>(&mut |_, _, choice| {
        game.play(&mut state, choice);
        states.push(state.clone());
        moves.push(choice);
    })?;
    Ok((game, states, moves))
}

fn on_a_board(record: &Record) -> Result<Course, String> {
    let (_, boards, moves) = walk::<TicTacToe>(record)?;
    let tables = boards.iter().enumerate().map(|(step, board)| {
        let latest = moves[..step].last().map(|&choice| Square::from(choice));
        let cells = board.squares().map(|square| Cell::of(board, square, latest)).collect();
        OpenTable::TicTacToe { size: board.size(), cells }
    });
    let deeds = boards.iter().zip(&moves).map(|(board, &choice)| {
        format!(" put {} at {}", board.to_move(), square_name(choice.into()))
    });
    Ok(Course { tables: tables.collect(), deeds: deeds.collect() })
}

fn as_trains(record: &Record) -> Result<Course, String> {
    let (game, states, moves) = walk::<Trains>(record)?;
    let made: Vec<_> = states.iter().map(|state| game.view(state)).zip(moves).collect();
    let tables = states.iter().enumerate().map(|(step, state)| {
        let player = |seat: Seat| {
            let (hand, train) = (state.hand(seat), game.view(state).train(seat).clone());
            let next = made.get(step).filter(|(view, _)| view.seat() == seat);
            let latest = made[..step].last().filter(|(view, _)| view.seat() == seat);
            Player {
                next: next.and_then(|&(view, it)| hand.iter().position(|&t| t == view.tile(it))),
                latest: latest.map(|&(view, choice)| index_at(&train, view.end(choice))),
                hand,
                train,
            }
        };
        OpenTable::Trains { seats: [Seat::P1, Seat::P2].map(player) }
    });
    let deeds = made.iter().map(|&(view, it)| format!(" put {}", Trains::describe_move(view, it)));
    Ok(Course { tables: tables.collect(), deeds: deeds.collect() })
}

fn as_text(record: &Record, text: &str, players: &[String; 2]) -> Course {
    let (mut tables, mut deeds) = (Vec::new(), Vec::new());
    for (position, made) in positions_in(text).into_iter().zip(&record.moves) {
        let caption = format!("{} is to move, and sees:", players[made.player.index()]);
        tables.push(OpenTable::Text { caption, position });
        deeds.push(format!(": {}", made.choice));
    }
    // A game describes a position only to a player who is to move.
    tables.push(OpenTable::Text { caption: "No more moves.".into(), position: String::new() });
    Course { tables, deeds }
}
