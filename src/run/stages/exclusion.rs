//! Finding the players that have proved broken, among those that may be left out.
//!
//! Apart from time-outs, every rule here reads fixed games or whole tallies, so that who is left out
//! doesn't depend on threads or shards.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::player::Player;
use crate::run::plan::Plan;
use crate::runner::{Evidence, Pairing, Runner, is_failing};
use crate::store::tally::{Forfeits, SavedFault};
use crate::studies::Results;

/// Players by name, each with why it should be left out, and a fault that shows it.
pub type Reasons = Vec<(String, String, Option<SavedFault>)>;

/// Gets the outside programs ready, and gives those that can't start or that forfeit every game of
/// their trial. If any of them may not be left out, the error lists all such.
pub fn unready(plan: &Plan, runner: &Runner) -> Result<Reasons> {
    let in_studies = plan.studies.iter().map(|named| {
        Arc::new(Player::new(&named.name, named.study.participants().extra_tactics.into()))
    });
    let players: Vec<_> = plan.players().into_iter().cloned().chain(in_studies).collect();
    let (mut excluded, mut refused) = (Vec::new(), Vec::new());
    for (player, reason) in players.iter().zip(runner.prepare(&plan.setup, &players)?) {
        match reason {
            Some((reason, fault)) if player.excludable => {
                excluded.push((player.name.clone(), reason, fault))
            }
            Some((reason, _)) => refused.push(format!("{} can't start: {reason}", player.name)),
            None => {}
        }
    }
    if refused.is_empty() { Ok(excluded) } else { Err(Error::Input(refused.join("\n"))) }
}

/// The players that the runner gave up on.
pub fn broken(plan: &Plan, runner: &Runner) -> Reasons {
    let with_reason = |player: &Arc<Player>| {
        runner
            .broken(player)
            .map(|fault| (player.name.clone(), fault.as_reason(), Some(fault.clone())))
    };
    plan.players().into_iter().filter_map(with_reason).collect()
}

/// The players that forfeited over half of their games in these pairings.
pub fn unreliable(
    pairings: &[Pairing],
    results: &Results,
    faults: &BTreeMap<String, SavedFault>,
) -> Reasons {
    let mut records: HashMap<String, Forfeits> = HashMap::new();
    let matchups = pairings.iter().map(|pairing| results.matchup(pairing));
    for matchup in matchups.flat_map(|matchup| [matchup.mirrored(), matchup]) {
        if matchup.player.excludable {
            let name = matchup.player.owner.as_ref().map_or(&matchup.player.name, |(name, _)| name);
            records.entry(name.clone()).or_default().absorb(matchup.faults());
        }
    }
    records.retain(|_, forfeits| is_failing(forfeits, Evidence::AllGames));
    let with_reason = |(name, it): (String, Forfeits)| {
        let fault = faults.get(&name).cloned();
        let example =
            fault.as_ref().map(|it| format!(". In one, {}", it.explain())).unwrap_or_default();
        (
            name,
            format!("keeps failing: it forfeited {} of {} games{example}", it.count(), it.games),
            fault,
        )
    };
    records.into_iter().map(with_reason).collect()
}
