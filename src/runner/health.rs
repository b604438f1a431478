//! Noticing outside programs that can't start or keep failing.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::played::Played;
use super::worker::Worker;
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::engine::{Fault, FaultKind};
use crate::plan::{Pairing, Setup};
use crate::player::{Player, Recipes};
use crate::store::tally::{Forfeits, SavedFault};

/// A player is broken after this many forfeits running.
pub const PATIENCE: u64 = 30;
/// Time-outs are slow, so each counts as several.
const TIMEOUT_WEIGHT: u64 = 3;

/// A variant isn't played in full if it forfeits over half of the games of this many pairs.
const SCREENED_PAIRS: u64 = 20;
/// One that forfeits half of its games gets through this many pairs once in 256 times.
const CLEAN_PAIRS: u64 = 4;

#[derive(Default)]
pub struct Health {
    /// The weight of each player's forfeits since it last finished a game.
    streaks: HashMap<Id, u64>,
    broken: HashMap<Id, String>,
}

impl Health {
    /// Why a player is out, if it is.
    pub fn reason(&self, player: &Player) -> Option<&String> {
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
    pub fn observe(&mut self, pairings: &[&Pairing], played: &[Played]) -> Result<()> {
        // An opponent's one fault may be in every pairing.
        let mut charged = HashSet::new();
        let mut each = pairings.iter().zip(played);
        each.try_for_each(|(pairing, played)| self.observe_one(pairing, played, &mut charged))
    }

    fn observe_one(
        &mut self,
        pairing: &Pairing,
        played: &Played,
        charged: &mut HashSet<Id>,
    ) -> Result<()> {
        if played.saved.is_empty() && self.streaks.is_empty() {
            return Ok(());
        }
        let tally = &played.tally;
        let some_finished = tally.score().games() > tally.forfeits(0) + tally.forfeits(1);
        for (player, faults) in pairing.sides.iter().zip(&tally.faults) {
            let id = player.id();
            if some_finished {
                self.streaks.remove(&id);
                continue;
            }
            let Some(saved) = played.saved.iter().rfind(|saved| saved.player == id) else {
                continue;
            };
            if pairing.sides[0].id() != pairing.sides[1].id() && !charged.insert(id) {
                continue;
            }
            let streak = self.streaks.entry(id).or_default();
            *streak +=
                faults.iter().map(|(&kind, count)| weight(kind, player) * count).sum::<u64>();
            if *streak >= PATIENCE {
                let reason = saved.as_reason();
                if !player.excludable {
                    return Err(Error::Failed(format!("{} {reason}", player.name)));
                }
                self.broken.entry(answerable(player)).or_insert(reason);
            }
        }
        Ok(())
    }
}

/// How a player fared against the random player.
pub struct Trial {
    pub first_fault: Option<SavedFault>,
    /// Whether it finished no game before the pairs, or the patience of a run, ran out.
    pub is_failed: bool,
}

/// Has a player meet the random player until it finishes a game, for at most this many pairs.
pub fn trial(
    setup: &Setup,
    player: &Arc<Player>,
    pairs: u64,
    worker: &mut dyn Worker,
) -> Result<Trial> {
    let pairing = Pairing::new(setup, player, &Arc::new(Player::new("random", Vec::new())));
    let (mut streak, mut first_fault) = (0, None);
    for pair in 0..pairs {
        let Played { tally, saved, .. } = worker.play(&pairing, 0, pair..pair + 1)?;
        first_fault = first_fault.or(saved.into_iter().next());
        if tally.forfeits(pairing.first) < 2 {
            return Ok(Trial { first_fault, is_failed: false });
        }
        streak += total_cost(&tally.faults[pairing.first]);
        if streak >= PATIENCE {
            break;
        }
    }
    Ok(Trial { first_fault, is_failed: true })
}

/// Gives a study's variant a few games of a pairing in which it is the first player. Returns them
/// if it forfeits so many that the whole pairing would be slow, and would measure only that.
pub fn screen(pairing: &Pairing, worker: &mut dyn Worker) -> Result<Option<Forfeits>> {
    let (mut played, player) = (Played::default(), pairing.player().id());
    for pair in 0..SCREENED_PAIRS {
        played.absorb(worker.play(pairing, 0, pair..pair + 1)?);
        let kinds = &played.tally.faults[pairing.first];
        if kinds.is_empty() && pair + 1 == CLEAN_PAIRS {
            break;
        }
        if total_cost(kinds) > SCREENED_PAIRS {
            let first = played.saved.into_iter().find(|saved| saved.player == player);
            return Ok(Some(Forfeits { games: 2 * (pair + 1), kinds: kinds.clone(), first }));
        }
    }
    Ok(None)
}

/// The kind of a player's fault. One of the machine's ends the work.
pub fn players_own<T>(tried: Result<T, Fault>) -> Result<Result<T, FaultKind>> {
    match tried {
        Err(fault) if fault.report().kind == FaultKind::Machine => {
            Err(Error::Failed(fault.report().message.clone()))
        }
        tried => Ok(tried.map_err(|fault| fault.report().kind)),
    }
}

/// Fails if a file that defines one of these players has been edited, so that their latest games
/// may be another program's.
pub fn check_unedited(recipes: &Recipes, players: &[Arc<Player>]) -> Result<()> {
    let mut programs = players.iter().flat_map(|player| recipes.programs(player));
    programs.try_for_each(|program| match program.edited() {
        None => Ok(()),
        Some(file) => Err(Error::Failed(format!(
            "{} was changed during the run, and nothing played since is stored; run it again",
            file.display()
        ))),
    })
}

fn total_cost(faults: &BTreeMap<FaultKind, u64>) -> u64 {
    faults.iter().map(|(&kind, count)| cost(kind) * count).sum()
}

/// The player that is left out if this one breaks.
fn answerable(player: &Player) -> Id {
    player.owner.as_ref().map_or_else(|| player.id(), |&(_, owner)| owner)
}

/// The order in which faults arrive depends on the threads. So a player that may be left out is
/// judged here only on those that waste time, and on the rest by its trial and its whole tally.
fn weight(kind: FaultKind, player: &Player) -> u64 {
    let wastes_time = matches!(kind, FaultKind::Start | FaultKind::Timeout);
    if player.excludable && !wastes_time { 0 } else { cost(kind) }
}

pub fn cost(kind: FaultKind) -> u64 {
    match kind {
        FaultKind::Start => PATIENCE,
        FaultKind::Timeout => TIMEOUT_WEIGHT,
        // A tactic in Rust fails at no cost in time, so its faults are only counted.
        FaultKind::Tactic => 0,
        _ => 1,
    }
}
