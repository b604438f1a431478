//! Putting a fixed series of requests to a program, to see whether it has changed.

use std::sync::Arc;

use super::health::{machine_error, player_fault};
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::engine::{FaultKind, Game, SeedKeys, Settings, interrupted, play_game};
use crate::player::{Members, Player, VariantSet};
use crate::store::{Answers, Sample};

/// A sample ends after this many time-outs, since each is slow.
const MOST_STALLS: u32 = 4;
/// One choice in this many is asked, so that a few requests cover a whole game.
const STRIDE: usize = 3;

/// A variant of a program, and how many requests to put to it.
#[derive(Clone)]
pub struct BehaviourCheck {
    pub list: Arc<Player>,
    pub rules: Arc<Settings>,
    pub count: usize,
}

impl BehaviourCheck {
    pub fn key(&self) -> Id {
        Id::of(&(self.list.id(), self.rules.key()))
    }

    /// How many faults end it. A variant may well fail at every turn, and each fault is slow.
    fn patience(&self) -> usize {
        (self.count / 25).clamp(1, 12)
    }
}

/// The answers in games of random play. The set's members are the checks' lists.
pub fn take<G: Game>(
    game: &G,
    set: &mut VariantSet<G>,
    checks: &[BehaviourCheck],
) -> Result<Sample> {
    let mut stalls = 0;
    let each = checks.iter().enumerate().map(|(member, check)| {
        Ok((check.key(), answers(game, set, Members::only(member), check, &mut stalls)?))
    });
    each.collect::<Result<_>>().map(Sample)
}

fn answers<G: Game>(
    game: &G,
    set: &mut VariantSet<G>,
    member: Members,
    check: &BehaviourCheck,
    stalls: &mut u32,
) -> Result<Answers> {
    let seed = SeedKeys::new(0, check.key().as_bytes());
    let (mut answers, mut choices, mut faults) = (Answers::default(), 0, 0);
    // Under some rules no turn has a choice.
    for keys in (0..(STRIDE * check.count) as u64).map(|pair| seed.of_pair(pair)) {
        // The game is given up with no error once there are answers enough.
        let (ending, _) = play_game(game, keys, |view, turn, luck| {
            if answers.count() == check.count
                || faults == check.patience()
                || *stalls == MOST_STALLS
            {
                return Err(None);
            }
            choices += usize::from(turn.legal.has_choice());
            if turn.legal.has_choice() && choices % STRIDE == 1 {
                let mut ask = || {
                    player_fault(set.moves(view, turn.legal, luck, member).remove(0).1)
                        .map_err(machine_error)
                };
                // Shards must agree, so a passing stall gets a second try.
                let mut answer = ask()?;
                if answer == Err(FaultKind::Timeout) {
                    *stalls += 1;
                    answer = ask()?;
                }
                if interrupted() {
                    return Err(Some(Error::Interrupted));
                }
                faults += usize::from(answer.is_err());
                answers.add(answer);
            }
            Ok(luck.pick(turn.legal))
        });
        if let Err(cause) = ending {
            return cause.map_or(Ok(answers), Err);
        }
    }
    Ok(answers)
}
