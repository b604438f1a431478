//! Taking an experiment from its plan to its findings.

use std::collections::{HashMap, HashSet};

use super::results::Results;
use crate::error::Result;
use crate::findings::{Finding, Findings, Matchup};
use crate::id::Id;
use crate::plan::{Design, Experiment, Study};
use crate::runner::{Pairing, Probe, Request, Runner, Shard};

impl Experiment {
    /// The pairings that are known before any is played: the round robin's, then the studies'.
    pub fn fixed_pairings(&self) -> Vec<Pairing> {
        let mut pairings = self.league_pairings();
        for study in &self.studies {
            match &study.design {
                Design::Ablation(ablation) => pairings.extend(ablation.pairings(&self.setup)),
                Design::Sweep(sweep) => pairings.extend(sweep.pairings(&self.setup)),
                Design::Compare(_) | Design::Optimise(_) => {}
            }
        }
        pairings
    }

    fn league_pairings(&self) -> Vec<Pairing> {
        self.tournament.iter().flat_map(|tournament| tournament.pairings(&self.setup)).collect()
    }

    fn fixed_requests(&self) -> impl Iterator<Item = Request> {
        self.fixed_pairings().into_iter().map(|pairing| Request::whole(&self.setup, pairing))
    }

    fn probes(&self) -> Vec<Probe> {
        let mut probes: Vec<_> =
            self.players().into_iter().flat_map(|player| self.step_probes(player)).collect();
        for study in &self.studies {
            if let Design::Ablation(ablation) = &study.design {
                probes.extend(ablation.probes(&self.setup));
            }
        }
        probes
    }

    /// What each study that adapts found, by name, for those that `is_mine`.
    fn run_adaptive(
        &mut self,
        runner: &mut Runner,
        is_mine: impl Fn(&Study) -> bool,
    ) -> Result<HashMap<String, Finding>> {
        let mut found = HashMap::new();
        for study in self.studies.iter().filter(|study| is_mine(study)) {
            let finding = match &study.design {
                Design::Compare(compare) => Finding::Compare(compare.run(&self.setup, runner)?),
                Design::Optimise(optimise) => {
                    Finding::Optimise(optimise.run(&study.name, &self.setup, runner)?)
                }
                Design::Ablation(_) | Design::Sweep(_) => continue,
            };
            found.insert(study.name.clone(), finding);
        }
        // A player that broke here has spoilt its studies, so they are run again without it.
        if self.exclude_broken(runner) { self.run_adaptive(runner, is_mine) } else { Ok(found) }
    }

    /// Plays one shard's share of the games into the store.
    pub fn play_shard(&mut self, runner: &mut Runner, shard: Shard) -> Result<()> {
        runner
            .play(&self.fixed_requests().map(|request| shard.share(request)).collect::<Vec<_>>())?;
        self.exclude_broken(runner);
        self.run_adaptive(runner, |study| shard.owns(Id::of(&study.name)))?;
        runner.probe(
            &self.probes().into_iter().filter(|probe| shard.owns(probe.key())).collect::<Vec<_>>(),
        )?;
        Ok(())
    }

    /// Plays or reads every game, and works out the findings.
    pub fn conduct(mut self, runner: &mut Runner) -> Result<Findings> {
        let mut results = Results::play(runner, &self.fixed_requests().collect::<Vec<_>>())?;
        self.exclude_broken(runner);
        self.exclude_unreliable(&results);
        let mut adaptive = self.run_adaptive(runner, |_| true)?;
        results.sample(runner, &self.probes())?;

        let finding = |study: &Study| match &study.design {
            Design::Ablation(ablation) => {
                Some(Finding::Ablation(ablation.effects(&self.setup, &results)))
            }
            Design::Sweep(sweep) => Some(Finding::Sweep(sweep.rows(&self.setup, &results))),
            Design::Compare(_) | Design::Optimise(_) => adaptive.remove(&study.name),
        };
        let studies: Vec<_> = self.studies.iter().filter_map(finding).collect();
        Ok(self.findings(studies, &results, runner))
    }

    fn findings(self, studies: Vec<Finding>, results: &Results, runner: &Runner) -> Findings {
        let pairings = self.fixed_pairings();
        let mut met: Vec<_> = pairings.iter().map(|pairing| results.matchup(pairing)).collect();
        let in_league = self.league_pairings().len();
        let league =
            self.tournament.as_ref().map(|tournament| tournament.league(&met[..in_league]));
        let league_matchups = league.is_some().then(|| both_ways(&met[..in_league]));

        let distinct: HashSet<_> = pairings.iter().map(|pairing| pairing.key).collect();
        let mut games = distinct.len() as u64 * self.setup.games_a_pairing();
        let fixed = met.len();
        for finding in &studies {
            match finding {
                Finding::Compare(comparison) => met.push(comparison.matchup.clone()),
                Finding::Optimise(optimum) => {
                    met.extend(optimum.confirmed.iter().cloned());
                    games += optimum.search_games;
                }
                Finding::Ablation(_) | Finding::Sweep(_) => {}
            }
        }
        games += met[fixed..].iter().map(|matchup| matchup.score().games()).sum::<u64>();

        let all_matchups = both_ways(&met);
        let [profiles, faulty_variants] = self.profiles(&all_matchups, results, &runner.store);
        let matchups = league_matchups.unwrap_or(all_matchups);
        Findings { experiment: self, profiles, faulty_variants, matchups, league, studies, games }
    }
}

/// Each matchup from both sides, once, by player and then opponent in order of appearance.
fn both_ways(matchups: &[Matchup]) -> Vec<Matchup> {
    let mut order: HashMap<&str, usize> = HashMap::new();
    for player in matchups.iter().flat_map(|matchup| [&matchup.player, &matchup.opponent]) {
        let next = order.len();
        order.entry(&player.name).or_insert(next);
    }
    let places = |matchup: &Matchup| {
        (order[matchup.player.name.as_str()], order[matchup.opponent.name.as_str()])
    };
    let mut rows: Vec<_> =
        matchups.iter().flat_map(|matchup| [matchup.clone(), matchup.mirrored()]).collect();
    rows.sort_by_key(places);
    let mut seen = HashSet::new();
    rows.retain(|matchup| {
        seen.insert((places(matchup), matchup.player.id(), matchup.opponent.id()))
    });
    rows
}
