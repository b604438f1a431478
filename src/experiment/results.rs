//! The tallies of an experiment's fixed pairings, by who met whom.

use std::collections::HashMap;
use std::sync::Arc;

use crate::error::Result;
use crate::findings::Matchup;
use crate::id::Id;
use crate::runner::{Pairing, Probe, Request, Runner};
use crate::tally::{Changes, Totals};

#[derive(Default)]
pub struct Results {
    totals: HashMap<Id, Arc<Totals>>,
    changes: HashMap<Id, Changes>,
}

impl Results {
    pub fn play(runner: &mut Runner, requests: &[Request]) -> Result<Self> {
        let keys = requests.iter().map(|request| request.pairing.key);
        Ok(Self { totals: keys.zip(runner.play(requests)?).collect(), ..Self::default() })
    }

    pub fn sample(&mut self, runner: &mut Runner, probes: &[Probe]) -> Result<()> {
        self.changes.extend(probes.iter().map(Probe::key).zip(runner.probe(probes)?));
        Ok(())
    }

    /// A pairing that was played, as its first player saw it.
    pub fn matchup(&self, pairing: &Pairing) -> Matchup {
        matchup(pairing, self.totals[&pairing.key].clone())
    }

    /// What a probe that was sampled found.
    pub fn changes(&self, probe: &Probe) -> Changes {
        self.changes[&probe.key()].clone()
    }
}

pub fn matchup(pairing: &Pairing, totals: Arc<Totals>) -> Matchup {
    let (side, sides) = (pairing.first, &pairing.sides);
    Matchup::new(sides[side].clone(), sides[1 - side].clone(), totals, side)
}
