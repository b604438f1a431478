//! The tallies of an experiment's fixed pairings and probes, by who met whom.

use std::collections::HashMap;
use std::sync::Arc;

use crate::base::error::Result;
use crate::base::id::Id;
use crate::findings::Matchup;
use crate::plan::{Pairing, Probe, Request};
use crate::runner::Runner;
use crate::store::tally::{Changes, Totals};

pub struct Results {
    /// The size of every probe.
    pub probe_pairs: u64,
    totals: HashMap<Id, Arc<Totals>>,
    changes: HashMap<Id, Changes>,
}

impl Results {
    pub fn play(runner: &mut Runner, requests: &[Request], probe_pairs: u64) -> Result<Self> {
        let keys = requests.iter().map(|request| request.pairing.key);
        let totals = keys.zip(runner.play(requests)?).collect();
        Ok(Self { probe_pairs, totals, changes: HashMap::new() })
    }

    pub fn sample(&mut self, runner: &mut Runner, probes: &[Probe]) -> Result<()> {
        self.changes.extend(probes.iter().map(Probe::key).zip(runner.probe(probes)?));
        Ok(())
    }

    /// A pairing that was played, as its first player saw it.
    pub fn matchup(&self, pairing: &Pairing) -> Matchup {
        Matchup::new(pairing, self.totals[&pairing.key].clone())
    }

    /// What a probe that was sampled found.
    pub fn changes(&self, probe: &Probe) -> Changes {
        self.changes[&probe.key()].clone()
    }
}
