//! Finding whether a program's answers depend on what it was asked before.

use std::sync::Arc;

use super::health::{machine_error, player_fault};
use crate::base::error::{Error, Result};
use crate::engine::{FaultKind, Game, Move, SeedKeys, Settings, interrupted, play_game};
use crate::player::{List, Player};

/// Each fault is slow, and a program that keeps failing is dealt with elsewhere.
const MOST_FAULTS: usize = 2;

/// A program as a player, and about how many games it is to play.
pub struct MemoryCheck {
    pub player: Arc<Player>,
    pub rules: Arc<Settings>,
    pub games: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Memory {
    None,
    /// It repeats itself, as long as it sees each game from start to end.
    OfItsGame,
    /// It draws on luck of its own, or on its earlier games.
    Erratic,
}

/// A game against random play, and which of its moves were the program's choices.
struct Played {
    keys: SeedKeys,
    moves: Vec<Move>,
    asked: Vec<usize>,
}

/// Has a program play some games. A second process is then asked the same turns backwards, and if
/// that differs, a third plays the same games in another order. `start` gives each.
pub fn check<G: Game>(
    game: &G,
    check: &MemoryCheck,
    start: impl Fn() -> Result<List<G>>,
) -> Result<Memory> {
    let played = play(game, &mut start()?, check.games.saturating_mul(5).clamp(40, 200))?;
    let backwards =
        played.iter().rev().flat_map(|it| it.asked.iter().rev().map(move |&turn| (it, turn)));
    let (has_changed, has_failed) = ask_again(game, &mut start()?, backwards)?;
    if !has_changed && !has_failed {
        return Ok(Memory::None);
    }
    let whole = played.iter().rev().flat_map(|it| it.asked.iter().map(move |&turn| (it, turn)));
    Ok(if ask_again(game, &mut start()?, whole)?.0 { Memory::Erratic } else { Memory::OfItsGame })
}

fn play<G: Game>(game: &G, list: &mut List<G>, requests: u64) -> Result<Vec<Played>> {
    let (mut all, mut asked, mut faults) = (Vec::new(), 0, 0);
    // Under some rules no turn has a choice.
    for number in 0..requests {
        let keys = SeedKeys::new(0, b"memory").of_pair(number);
        let mut played = Played { keys, moves: Vec::new(), asked: Vec::new() };
        let (ending, _) = play_game(game, keys, |view, turn, luck| {
            let is_asked = turn.legal.has_choice() && turn.seat.index() as u64 == number % 2;
            let choice =
                if is_asked { list.choose(view, turn.legal, luck)? } else { luck.pick(turn.legal) };
            played.asked.extend(is_asked.then_some(played.moves.len()));
            played.moves.push(choice);
            Ok(choice)
        });
        faults += usize::from(player_fault(ending).map_err(machine_error)?.is_err());
        asked += played.asked.len() as u64;
        all.push(played);
        if interrupted() {
            return Err(Error::Interrupted);
        }
        if asked >= requests || faults == MOST_FAULTS {
            break;
        }
    }
    Ok(all)
}

/// Whether it makes another move on any of these turns, and whether it fails on any.
fn ask_again<'a, G: Game>(
    game: &G,
    list: &mut List<G>,
    turns: impl Iterator<Item = (&'a Played, usize)>,
) -> Result<(bool, bool)> {
    let mut faults = Vec::new();
    for (Played { keys, moves, .. }, index) in turns {
        let mut before = moves[..index].iter().copied();
        let (stopped, _) = play_game(game, *keys, |view, turn, luck| {
            before.next().ok_or_else(|| list.choose(view, turn.legal, luck))
        });
        match player_fault(stopped.expect_err("the game went on before")).map_err(machine_error)? {
            _ if interrupted() => return Err(Error::Interrupted),
            Ok(choice) if choice != moves[index] => return Ok((true, false)),
            Ok(_) => {}
            Err(kind) => faults.push(kind),
        }
        if faults.len() == MOST_FAULTS {
            break;
        }
    }
    Ok((false, faults.iter().any(|kind| !matches!(kind, FaultKind::Timeout | FaultKind::Memory))))
}
