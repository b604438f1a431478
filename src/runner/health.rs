//! Noticing outside programs that can't start or keep failing.

use std::collections::{HashMap, HashSet};

use super::Pairing;
use super::played::Played;
use super::worker::Worker;
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::engine::{Fault, FaultKind};
use crate::player::Player;
use crate::store::tally::{Forfeits, SavedFault};

/// A streak of forfeits shows a player to be failing once it costs this much.
pub const PATIENCE: u64 = 30;
/// Time-outs are slow, so each costs as much as several other forfeits.
const TIMEOUT_COST: u64 = 3;
/// The length of a variant's trial.
pub const TRIAL_PAIRS: u64 = 20;
/// A variant passes its trial if it starts with this many pairs and no forfeit. One that forfeits
/// half of its games does so once in 256 times.
const CLEAN_PAIRS: u64 = 4;

/// The games from which some forfeits come.
#[derive(Clone, Copy)]
pub enum Evidence {
    /// Those since the player last finished a game.
    Streak,
    /// Those of a variant's trial, so far.
    Trial,
    /// All that it played.
    AllGames,
}

/// The verdict on a player. It is failing if it forfeits every time, or in over half of its games.
pub fn is_failing(forfeits: &Forfeits, evidence: Evidence) -> bool {
    let cost: u64 = forfeits.kinds.iter().map(|(&kind, count)| cost(kind) * count).sum();
    match evidence {
        Evidence::Streak => cost >= PATIENCE,
        Evidence::Trial => cost > TRIAL_PAIRS,
        Evidence::AllGames => 2 * forfeits.count() > forfeits.games,
    }
}

fn cost(kind: FaultKind) -> u64 {
    match kind {
        FaultKind::Start => PATIENCE,
        FaultKind::Timeout => TIMEOUT_COST,
        // A tactic in Rust fails at no cost in time, so its faults never cut its games short.
        FaultKind::Tactic => 0,
        _ => 1,
    }
}

/// Plays up to this many pairs, until the pairing's first player has passed or is failing.
pub fn trial(
    pairing: &Pairing,
    pairs: u64,
    evidence: Evidence,
    worker: &mut dyn Worker,
) -> Result<Forfeits> {
    let mut forfeits = Forfeits::default();
    for pair in 0..pairs {
        forfeits.absorb(worker.play(pairing, 0, pair..pair + 1)?.forfeits(pairing, pairing.first));
        if matches!(evidence, Evidence::Streak) && forfeits.count() < forfeits.games {
            // A finished game ends the streak.
            return Ok(Forfeits { first: forfeits.first, ..Forfeits::default() });
        }
        if is_failing(&forfeits, evidence) || (forfeits.count(), pair + 1) == (0, CLEAN_PAIRS) {
            break;
        }
    }
    Ok(forfeits)
}

/// How the players are faring in a run's games.
#[derive(Default)]
pub struct Health {
    /// Each player's forfeits since it last finished a game.
    streaks: HashMap<Id, Forfeits>,
    /// The players that are out, each with its last fault.
    pub broken: HashMap<Id, SavedFault>,
}

impl Health {
    /// Why a player is out, if it is.
    pub fn reason(&self, player: &Player) -> Option<&SavedFault> {
        if self.broken.is_empty() { None } else { self.broken.get(&answerable(player)) }
    }

    pub fn is_out(&self, pairing: &Pairing) -> bool {
        pairing.sides.iter().any(|player| self.reason(player).is_some())
    }

    /// Whether either player is out, or forfeited its latest games and so may yet be.
    pub fn is_in_doubt(&self, pairing: &Pairing) -> bool {
        self.is_out(pairing)
            || pairing.sides.iter().any(|player| self.streaks.contains_key(&player.id()))
    }

    /// Takes note of games that were played together. Fails if they show a player broken that can't
    /// be left out.
    pub fn observe<'a>(
        &mut self,
        games: impl IntoIterator<Item = (&'a Pairing, &'a Played)>,
    ) -> Result<()> {
        // An opponent's one fault may be in every pairing.
        let mut charged = HashSet::new();
        for (pairing, played) in games {
            if played.saved.is_empty() && self.streaks.is_empty() {
                continue;
            }
            let (tally, ids) = (&played.tally, pairing.sides.each_ref().map(|it| it.id()));
            let some_finished = tally.score().games() > tally.forfeits(0) + tally.forfeits(1);
            for (side, id) in ids.into_iter().enumerate() {
                if some_finished {
                    self.streaks.remove(&id);
                } else if let Some(latest) = played.saved.iter().rfind(|saved| saved.player == id)
                    && (ids[0] == ids[1] || charged.insert(id))
                {
                    self.charge(&pairing.sides[side], played.forfeits(pairing, side), latest)?;
                }
            }
        }
        Ok(())
    }

    fn charge(&mut self, player: &Player, mut more: Forfeits, latest: &SavedFault) -> Result<()> {
        // The order in which faults arrive depends on the threads. So a player that may be left out
        // is judged here only on those that waste time, and on the rest by its trial and all its games.
        let wastes_time = |kind| matches!(kind, FaultKind::Start | FaultKind::Timeout);
        more.kinds.retain(|&kind, _| !player.excludable || wastes_time(kind));
        let streak = self.streaks.entry(player.id()).or_default();
        streak.absorb(more);
        if is_failing(streak, Evidence::Streak) {
            if !player.excludable {
                return Err(Error::Failed(format!("{} {}", player.name, latest.as_reason())));
            }
            self.broken.entry(answerable(player)).or_insert_with(|| latest.clone());
        }
        Ok(())
    }
}

/// The player that is left out if this one breaks.
fn answerable(player: &Player) -> Id {
    player.owner.as_ref().map_or_else(|| player.id(), |&(_, owner)| owner)
}

/// Gives a player's fault as its kind. A fault of the machine's is the outer error, as it ends the work.
pub fn player_fault<T>(tried: Result<T, Fault>) -> Result<Result<T, FaultKind>, Fault> {
    match tried {
        Err(fault) if fault.report().kind == FaultKind::Machine => Err(fault),
        tried => Ok(tried.map_err(|fault| fault.report().kind)),
    }
}

pub fn machine_error(fault: Fault) -> Error {
    Error::Failed(fault.report().message.clone())
}
