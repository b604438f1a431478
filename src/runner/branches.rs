//! Looking inside a player with branches: how often each is taken, and which it fails without.

use std::collections::{HashSet, VecDeque};

use super::health::{Evidence, is_failing, machine_error, player_fault};
use super::{Pairing, Probe};
use crate::base::error::{Error, Result};
use crate::engine::{FaultKind, Game, Luck, Move, Moves, Trace, Wire, interrupted, play_game};
use crate::player::List;
use crate::programs::Bot;
use crate::store::tally::{Changes, Forfeits};

/// A loop over the hand may take a branch in very many ways. This many are tried on one turn.
const MOST_WAYS: usize = 64;

/// A search for the branches that a pairing's first player fails without.
pub struct BranchTrial {
    pub pairing: Pairing,
    pub pairs: u64,
    /// The most branches that a study switches off at once.
    pub most_off: usize,
    /// Requests on which variants have failed in real games, to be tried in place of any pairs.
    pub requests: Vec<String>,
}

/// The first player of a pairing, and its opponent.
pub struct Inspector<'a, G: Game> {
    pub game: &'a G,
    pub bot: Bot<G>,
    pub opponent: List<G>,
}

type Choice = Result<Move, FaultKind>;

/// How often the player has failed for want of each branch.
struct Blame {
    failures: [u64; 64],
    /// Up to this many are no more than the player has anyway.
    allowed: u64,
    /// A bit for each branch that is needed.
    needed: u64,
}

impl<G: Game> Inspector<'_, G> {
    /// Counts the turns with a choice, and those on which each branch is reached and taken.
    pub fn count(&mut self, probe: &Probe) -> Result<Changes> {
        let branches = vec![[0; 2]; probe.pairing.player().branches().len()];
        let mut counted = Changes { games: 2 * probe.pairs, branches, ..Changes::default() };
        let forfeits =
            self.play(&probe.pairing, probe.seed, probe.pairs, |bot, view, legal, luck| {
                let (choice, Trace { reached, taken }) = ask(bot, 0, view, legal, luck)?;
                counted.turns += u64::from(choice.is_ok());
                for (branch, counts) in
                    counted.branches.iter_mut().enumerate().filter(|_| choice.is_ok())
                {
                    *counts =
                        [counts[0] + (reached >> branch & 1), counts[1] + (taken >> branch & 1)];
                }
                Ok(choice)
            })?;
        Ok(Changes { has_timeouts: forfeits.kinds.contains_key(&FaultKind::Timeout), ..counted })
    }

    /// A bit for each branch that must stay on, beside those in `known`, for no variant to fail.
    pub fn needed(&mut self, trial: &BranchTrial, known: u64, wire: Wire<G>) -> Result<u64> {
        let BranchTrial { pairing, pairs, most_off, requests } = trial;
        let own = self.play(pairing, 0, *pairs, |bot, view, legal, luck| {
            Ok(ask(bot, 0, view, legal, luck)?.0)
        })?;
        if is_failing(&own, Evidence::AllGames) {
            return Ok(0);
        }
        let mut blame = Blame { failures: [0; 64], allowed: own.count(), needed: known };
        // A branch that is needed by itself goes first, or it would have others blamed with it.
        for most_off in [1].into_iter().chain(Some(*most_off).filter(|&most| most > 1)) {
            blame.failures.fill(0);
            self.play(pairing, 0, own.games / 2, |bot, view, legal, luck| {
                blame.explore(bot, most_off, view, legal, luck)
            })?;
            for turn in requests.iter().filter_map(|line| (wire.read_request)(line.as_bytes()).ok())
            {
                let _ = blame.explore(
                    &mut self.bot,
                    most_off,
                    &turn.view,
                    turn.candidates,
                    turn.luck,
                )?;
            }
        }
        Ok(blame.needed & !known)
    }

    /// Plays some pairs with `choose` for the player's choices. It gives up on one that keeps failing.
    fn play(
        &mut self,
        pairing: &Pairing,
        seed: u64,
        pairs: u64,
        mut choose: impl FnMut(&mut Bot<G>, &G::View, Moves, Luck) -> Result<Choice>,
    ) -> Result<Forfeits> {
        let (keys, mut forfeits) = (pairing.keys(seed), Forfeits::default());
        for (p1, keys) in (0..pairs).flat_map(|pair| keys(pair).into_iter().enumerate()) {
            let (ending, _) = play_game(self.game, keys, |view, turn, luck| {
                if turn.seat.index() ^ p1 != pairing.first {
                    let choice = player_fault(self.opponent.choose(view, turn.legal, luck));
                    return choice.map_err(|it| Err(machine_error(it)))?.map_err(|_| Ok(None));
                }
                match turn.legal.has_choice() {
                    true => choose(&mut self.bot, view, turn.legal, luck)
                        .map_err(Err)?
                        .map_err(|kind| Ok(Some(kind))),
                    false => Ok(luck.pick(turn.legal)),
                }
            });
            forfeits.games += 1;
            if let Some(kind) = ending.err().transpose()?.flatten() {
                *forfeits.kinds.entry(kind).or_default() += 1;
            }
            if is_failing(&forfeits, Evidence::Streak) {
                break;
            }
        }
        Ok(forfeits)
    }
}

impl Blame {
    /// Tries every way through the player on one turn, by switching off each branch that is taken.
    /// A failure is laid to the last one. Gives the player's own choice.
    fn explore<G: Game>(
        &mut self,
        bot: &mut Bot<G>,
        most_off: usize,
        view: &G::View,
        legal: Moves,
        luck: Luck,
    ) -> Result<Choice> {
        let (own, Trace { taken, .. }) = ask(bot, 0, view, legal, luck)?;
        let (mut ways, mut tried) =
            (VecDeque::from_iter(own.map(|_| (0_u64, taken))), HashSet::new());
        while let Some((before, taken)) = ways.pop_front() {
            for branch in Moves::from_bits(taken).iter().map(Move::index) {
                let off = before | 1 << branch;
                if off & self.needed != 0 || tried.len() == MOST_WAYS || !tried.insert(off) {
                    continue;
                }
                let mut answer = ask(bot, off, view, legal, luck)?;
                if answer.0 == Err(FaultKind::Timeout) {
                    // A passing stall of the machine must not hide a branch from the study.
                    answer = ask(bot, off, view, legal, luck)?;
                }
                if answer.0.is_err() {
                    self.failures[branch] += 1;
                    self.needed |= u64::from(self.failures[branch] > self.allowed) << branch;
                } else if (off.count_ones() as usize) < most_off {
                    ways.push_back((off, answer.1.taken));
                }
            }
        }
        Ok(own)
    }
}

fn ask<G: Game>(
    bot: &mut Bot<G>,
    off: u64,
    view: &G::View,
    legal: Moves,
    luck: Luck,
) -> Result<(Choice, Trace)> {
    let (kept, trace) = bot.keep_without(off, view, legal, luck);
    if interrupted() {
        return Err(Error::Interrupted);
    }
    Ok((player_fault(kept).map_err(machine_error)?.map(|kept| luck.pick(kept)), trace))
}
