//! Looking at the moves of a referee's players, where it shows them.

use std::sync::Arc;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::RefereeWorker;
use crate::base::error::Result;
use crate::base::escape::printable;
use crate::base::id::Id;
use crate::engine::FaultKind;
use crate::programs::{Answer, Games, mask};
use crate::runner::{BranchTrial, Probe, ProbeKind};
use crate::store::tally::{Changes, Example};

/// The part of [`Changes`] that a referee gives.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Seen {
    turns: u64,
    changed: u64,
    is_failing: bool,
    example: Option<Example>,
    branches: Vec<[u64; 2]>,
}

impl Seen {
    fn in_games(self, games: usize, count_of_branches: usize) -> Changes {
        let Self { turns, changed, is_failing, example, mut branches } = self;
        branches.resize(count_of_branches, [0; 2]);
        let example = example.map(|it| Example {
            position: printable(&it.position),
            with: printable(&it.with),
            without: printable(&it.without),
            sketch: None,
        });
        let games = games as u64;
        Changes { games, turns, changed, is_failing, example, branches, ..Changes::default() }
    }
}

impl RefereeWorker {
    pub(super) fn look_at_moves(&mut self, probes: &[&Probe]) -> Result<Vec<Changes>> {
        let (referee, Probe { pairing, seed, pairs, kind, .. }) = (self.referee.clone(), probes[0]);
        if !pairing.seating.shows_moves {
            return Ok(vec![Changes::default(); probes.len()]);
        }
        let others =
            probes.iter().map(|probe| &probe.other).filter(|_| *kind == ProbeKind::Changes);
        let players = [pairing.player()].into_iter().chain(others).collect_vec();
        let games = self.games(&referee, pairing, &players, (*seed, 0..*pairs));
        let (ask, branches) = match kind {
            ProbeKind::Changes => ("compare", 0),
            ProbeKind::Branches => ("branches", pairing.player().branches().len()),
            ProbeKind::Repeats | ProbeKind::Moves => return Ok(vec![self.compare_games(&games)?]),
        };
        let seen = self.connection(games.rules).ask::<Seen>(&games.request(ask), probes.len())?;
        Ok(seen.into_iter().map(|it| it.in_games(games.games.len(), branches)).collect())
    }

    fn compare_games(&mut self, games: &Games<'_>) -> Result<Changes> {
        let answers = self.connection(games.rules).play(games, true)?;
        let Ok(digests) = answers.iter().map(digest).collect::<Result<Vec<_>, _>>() else {
            return Ok(Changes { has_timeouts: true, ..Changes::default() });
        };
        let every_pair = digests.chunks(games.teams.len()).all_equal_value().ok();
        Ok(Changes {
            games: digests.len() as u64,
            different_games: every_pair.map(|pair| pair.iter().unique().count() as u64),
            digest: Some(Id::of(&digests)),
            ..Changes::default()
        })
    }

    /// Switches off each branch alone, and then one more after another. A branch is needed if the
    /// player forfeits more games once that is off.
    pub(super) fn find_needed(&mut self, trial: &BranchTrial) -> Result<u64> {
        let BranchTrial { pairing, pairs, most_off, requests } = trial;
        let (referee, player) = (self.referee.clone(), pairing.player());
        let mut games = self.games(&referee, pairing, &[player], (0, 0..*pairs));
        let mut sets = if *most_off > 1 { vec![u64::MAX] } else { Vec::new() };
        for request in requests.iter().filter_map(|line| serde_json::from_str::<Json>(line).ok()) {
            let seed = request["seed"].as_u64().unwrap_or(0) as u32;
            games.games.extend((0..referee.teams.len()).map(|team| (seed, team)));
            let seats = request["seats"].as_array().into_iter().flatten();
            sets.extend(seats.filter_map(|seat| seat["off"].as_u64()));
        }
        let known = mask(player.branches(), |branch| branch.is_needed);
        let bits = (0..player.branches().len()).map(|index| 1_u64 << index).collect_vec();
        let (allowed, mut needed) = (self.forfeits_without(0, &games)?, known);
        if 2 * allowed > games.games.len() {
            return Ok(0);
        }
        for set in bits.iter().copied().chain(sets).unique() {
            let mut off = 0;
            for &bit in bits.iter().filter(|&bit| set & bit != 0) {
                if needed & bit == 0 && self.forfeits_without(off | bit, &games)? > allowed {
                    needed |= bit;
                }
                off |= bit & !needed;
            }
        }
        Ok(needed & !known)
    }

    fn forfeits_without(&mut self, off: u64, games: &Games<'_>) -> Result<usize> {
        let (mut games, referee) = (games.clone(), Arc::clone(&self.referee));
        games.players[0]["off"] = json!(off);
        let answers = self.connection(games.rules).play(&games, false)?;
        let is_own = |&(answer, &(_, team)): &(&Answer, &(u32, usize))| {
            answer.fault.as_ref().is_some_and(|it| referee.teams[team].contains(&it.seat))
        };
        Ok(answers.iter().zip(&games.games).filter(is_own).count())
    }
}

/// Stands for as much of a game as the referee shows. A time-out may be the machine's, so it has none.
pub fn digest(answer: &Answer) -> Result<Id, FaultKind> {
    match &answer.fault {
        Some(fault) if fault.kind == Some(FaultKind::Timeout) => Err(FaultKind::Timeout),
        fault => Ok(Id::of(&(&answer.scores, &answer.digest, fault.as_ref().map(|it| it.seat)))),
    }
}
