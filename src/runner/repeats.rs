//! Telling games apart, to find pairings that repeat themselves and players that play alike.

use std::sync::Arc;

use itertools::Itertools;

use super::health::{machine_error, player_fault};
use super::solo::SoloPairing;
use super::{Probe, ProbeKind, Request, Runner};
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::engine::{FaultKind, Game, SeedKeys, interrupted};
use crate::store::tally::{Changes, Totals};

impl Runner {
    /// Marks the totals of each request whose games don't vary.
    ///
    /// Equal results in every pair show which those may be, and a sample of their moves settles it.
    pub fn mark_repeats(&mut self, requests: &[Request], totals: &mut [Arc<Totals>]) -> Result<()> {
        let is_suspect = |&index: &usize| {
            let Request { pairing, seeds, pairs } = &requests[index];
            let has_several_pairs = pairs.end > 1 || seeds.len() > 1;
            has_several_pairs
                && totals[index].pooled.is_uniform(pairing.seating.teams)
                && !self.health.is_out(pairing)
        };
        let suspects = (0..requests.len()).filter(is_suspect).collect_vec();
        let probe =
            |&index: &usize| Probe::of_repeats(&requests[index].pairing, requests[index].seeds[0]);
        let samples = self.answer_if_possible(&suspects.iter().map(probe).collect_vec())?;
        for (index, sample) in suspects.into_iter().zip(samples) {
            if let Some(count) = sample.and_then(|it| it.different_games) {
                Arc::make_mut(&mut totals[index]).different_games = Some(count);
            }
        }
        Ok(())
    }
}

impl<G: Game> SoloPairing<G> {
    /// What a probe of repeats or of moves finds. A time-out leaves it with nothing to say.
    pub fn compare_games(&mut self, probe: &Probe) -> Result<Changes> {
        let found = self.digests(probe);
        // These games belong to no pairing, so their counts are dropped.
        self.lists.iter_mut().for_each(|list| drop(list.take_counts()));
        let Some(pairs) = found? else {
            return Ok(Changes { has_timeouts: true, ..Changes::default() });
        };
        let different_games =
            pairs.iter().all_equal_value().ok().map(|[one, other]| 1 + u64::from(one != other));
        let (games, digest) = (2 * pairs.len() as u64, Some(Id::of(&pairs)));
        Ok(Changes { games, different_games, digest, ..Changes::default() })
    }

    fn digests(
        &mut self,
        Probe { pairing, seed, pairs, kind, .. }: &Probe,
    ) -> Result<Option<Vec<[Id; 2]>>> {
        let mut found = Vec::new();
        for keys in (0..*pairs).map(pairing.keys(*seed)) {
            let Some(first) = self.digest(keys[0], 0)? else { return Ok(None) };
            let Some(second) = self.digest(keys[1], 1)? else { return Ok(None) };
            found.push([first, second]);
            if *kind == ProbeKind::Repeats && found[0] != [first, second] {
                break;
            }
        }
        Ok(Some(found))
    }

    /// Positions count too, since the same moves may be made on other deals.
    fn digest(&mut self, keys: SeedKeys, p1: usize) -> Result<Option<Id>> {
        let mut turns = Vec::new();
        let (ending, _) = self.play_game(keys, p1, |view, _, choice| {
            turns.push((G::describe_position(view), choice.index()));
        });
        match player_fault(ending.map_err(|(_, fault)| fault)).map_err(machine_error)? {
            _ if interrupted() => Err(Error::Interrupted),
            Err(FaultKind::Timeout) => Ok(None),
            ending => Ok(Some(Id::of(&(turns, format!("{ending:?}"))))),
        }
    }
}
