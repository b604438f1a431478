//! The stages of an experiment: trials, fixed games, searches, samples, and then the findings.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::decisions::Decisions;
use super::results::Results;
use super::study::{Adaptive, Fixed, Inquiry};
use super::{exclusion, league, profiles};
use crate::base::error::Result;
use crate::base::id::Id;
use crate::findings::{Finding, Findings};
use crate::plan::{Design, Plan, Study};
use crate::runner::{BotVersions, Pairing, Probe, Request, Runner, Shard};
use crate::stats::{Matchup, pooled};

/// A plan being carried out. The plan itself never changes: whatever is settled on the way is
/// added to the decisions, and what is still to be played follows from the two.
pub struct Experiment<'a> {
    asked: &'a Plan,
    decisions: Decisions,
    plan: Plan,
    /// The pairings that are known before any is played: the round robin's, then the studies'.
    fixed: Vec<Pairing>,
    /// Those that have been taken out of them, since a variant failed its trial.
    failing: Vec<Pairing>,
    in_league: usize,
}

impl<'a> Experiment<'a> {
    pub fn new(asked: &'a Plan, decisions: Decisions) -> Self {
        let plan = asked.without(&decisions.excluded);
        let tournament = plan.tournament.iter();
        let mut fixed: Vec<_> =
            tournament.flat_map(|it| league::pairings(it, &plan.setup)).collect();
        let in_league = fixed.len();
        fixed.extend(fixed_studies(&plan).flat_map(|study| study.pairings(&plan.setup)));
        if plan.tournament.as_ref().is_some_and(|it| !it.measures.is_empty()) {
            let in_league: HashSet<_> =
                fixed[..in_league].iter().map(|pairing| pairing.key).collect();
            fixed
                .iter_mut()
                .for_each(|pairing| pairing.is_measured = in_league.contains(&pairing.key));
        }
        let is_failing = |pairing: &mut Pairing| decisions.failing.contains_key(&pairing.key);
        let failing = fixed.extract_if(in_league.., is_failing).collect();
        Self { asked, decisions, plan, fixed, failing, in_league }
    }

    /// What was asked, without the players that are left out so far.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Settles which edition of each program plays.
    pub fn set_editions(&mut self, versions: BotVersions, erratic_steps: BTreeSet<Id>) {
        (self.decisions.versions, self.decisions.erratic) = (versions, erratic_steps);
    }

    pub fn fixed_pairings(&self) -> &[Pairing] {
        &self.fixed
    }

    /// The most effects that any one ablation tests.
    pub fn most_effects(&self) -> usize {
        let effects = |study: &Study| match &study.design {
            Design::Ablation(it) => it.contrasts().len() * it.sites(&self.plan.setup).len(),
            _ => 0,
        };
        self.plan.studies.iter().map(effects).max().unwrap_or(0)
    }

    /// For each study that adapts, a typical pairing and the most games that it may play.
    pub fn adaptive_work(&self) -> Vec<(Pairing, u64)> {
        adaptive_studies(&self.plan).map(|(_, study)| study.most_work(&self.plan.setup)).collect()
    }

    /// Gets the outside programs ready, and leaves out those that fail their trial.
    pub fn prepare(&mut self, runner: &Runner) -> Result<()> {
        self.exclude(exclusion::unready(&self.plan, runner)?);
        Ok(())
    }

    /// Plays one shard's share of the games into the store.
    pub fn play_shard(mut self, runner: &mut Runner, shard: Shard) -> Result<Decisions> {
        runner.versions = self.decisions.versions.clone();
        self.screen_variants(runner)?;
        runner
            .answer(&self.fixed_requests().map(|whole| shard.share(whole)).collect::<Vec<_>>())?;
        self.exclude(exclusion::broken(&self.plan, runner));
        self.search(runner, &|study| shard.owns(Id::of(&study.name)))?;
        let mut probes = self.step_probes().concat();
        probes.extend(self.study_probes());
        probes.retain(|probe| shard.owns(probe.key()));
        runner.answer(&probes)?;
        Ok(self.decisions)
    }

    /// Plays or reads every game, and works out the findings.
    pub fn play(mut self, runner: &mut Runner) -> Result<(Decisions, Findings)> {
        runner.versions = self.decisions.versions.clone();
        self.screen_variants(runner)?;
        let requests: Vec<_> = self.fixed_requests().collect();
        let mut results = Results::play(runner, &requests, &self.decisions)?;
        self.exclude(exclusion::broken(&self.plan, runner));
        // One that is left out takes its opponents' wins with it, so the rest are judged again.
        while self.exclude(exclusion::unreliable(&self.fixed, &results)) {}
        self.search(runner, &|_| true)?;
        let step_probes = self.step_probes();
        results.sample(runner, &[step_probes.concat(), self.study_probes()].concat())?;
        let findings = self.findings(&results, &step_probes, runner);
        Ok((self.decisions, findings))
    }

    /// Sets aside the pairings in which a study's own variant of a program keeps forfeiting. A
    /// player that the config names is never spared so.
    fn screen_variants(&mut self, runner: &mut Runner) -> Result<()> {
        let named: HashSet<_> = self.plan.players().iter().map(|player| player.id()).collect();
        let is_variant = |pairing: &&Pairing| {
            pairing.rules != self.plan.setup.rules || !named.contains(&pairing.player().id())
        };
        let variants: Vec<_> = self.fixed.iter().filter(is_variant).cloned().collect();
        let tried = variants.iter().zip(runner.screen(&variants)?);
        let failing: Vec<_> =
            tried.filter_map(|(pairing, found)| Some((pairing.key, found?))).collect();
        if !failing.is_empty() {
            self.decide(|decisions| decisions.failing.extend(failing));
        }
        Ok(())
    }

    /// Says whether there was anyone to leave out.
    fn exclude(&mut self, mut players: exclusion::Reasons) -> bool {
        players.retain(|(name, _)| !self.decisions.excluded.contains_key(name));
        let is_news = !players.is_empty();
        if is_news {
            self.decide(|decisions| decisions.excluded.extend(players));
        }
        is_news
    }

    fn decide(&mut self, change: impl FnOnce(&mut Decisions)) {
        change(&mut self.decisions);
        *self = Self::new(self.asked, self.decisions.clone());
    }

    fn fixed_requests(&self) -> impl Iterator<Item = Request> {
        self.fixed.iter().map(|pairing| Request::whole(&self.plan.setup, pairing.clone()))
    }

    /// Runs the searches that are `wanted` and not yet decided.
    fn search(&mut self, runner: &mut Runner, wanted: &dyn Fn(&Study) -> bool) -> Result<()> {
        loop {
            for (study, adaptive) in adaptive_studies(&self.plan) {
                if wanted(study) && self.searched(study, adaptive).is_none() {
                    let search = adaptive.search(&self.plan.setup, runner)?;
                    self.decisions.searches.insert(study.name.clone(), search);
                }
            }
            // A player that broke here has spoilt its studies, so they are run again without it.
            if !self.exclude(exclusion::broken(&self.plan, runner)) {
                return Ok(());
            }
        }
    }

    fn searched(&self, Study { name, .. }: &Study, adaptive: &dyn Adaptive) -> Option<Finding> {
        adaptive.finding(name, &self.plan.setup, self.decisions.searches.get(name)?)
    }

    /// For each of the plan's players, a probe of each step.
    fn step_probes(&self) -> Vec<Vec<Probe>> {
        profiles::step_probes(&self.plan, self.decisions.probe_pairs)
    }

    fn study_probes(&self) -> Vec<Probe> {
        let probes = |study: &dyn Fixed| study.probes(&self.plan.setup, self.decisions.probe_pairs);
        let is_played = |probe: &Probe| !self.decisions.failing.contains_key(&probe.pairing.key);
        fixed_studies(&self.plan).flat_map(probes).filter(is_played).collect()
    }

    fn findings(&self, results: &Results, step_probes: &[Vec<Probe>], runner: &Runner) -> Findings {
        let Self { plan, fixed, .. } = self;
        let finding = |study: &Study| match Inquiry::of(&study.design) {
            Inquiry::Fixed(fixed) => fixed.finding(&plan.setup, results),
            Inquiry::Adaptive(adaptive) => {
                self.searched(study, adaptive).expect("every search has been run")
            }
        };
        let studies: Vec<_> = plan.studies.iter().map(finding).collect();

        let mut met: Vec<_> = fixed.iter().map(|pairing| results.matchup(pairing)).collect();
        let in_league = &met[..self.in_league];
        let league = plan.tournament.as_ref().map(|it| league::table(it, in_league));
        let league_matchups = league.is_some().then(|| both_ways(in_league));

        let full_matchups = both_ways(&met);
        let distinct: HashSet<_> = fixed.iter().map(|pairing| pairing.key).collect();
        let mut games = distinct.len() as u64 * plan.setup.games_a_pairing();
        for finding in &studies {
            match finding {
                Finding::Compare(comparison) => {
                    met.push(comparison.matchup.clone());
                    games += comparison.matchup.score().games();
                }
                Finding::Optimise(optimum) => {
                    met.extend(optimum.confirmed.iter().cloned());
                    games += optimum.search_games + pooled(&optimum.confirmed).games() as u64;
                }
                Finding::Review(reviewed) => {
                    let tried = reviewed.appraisals.iter().filter_map(|it| it.suggestions.first());
                    met.extend(tried.map(|suggestion| suggestion.unedited.clone()));
                    games += reviewed.games;
                }
                Finding::Tune(tuning) => {
                    met.extend(tuning.tuned.iter().chain(&tuning.start).cloned());
                    games += tuning.games;
                }
                Finding::Ablation(_) | Finding::Sweep(_) => {}
            }
        }

        let all_matchups = both_ways(&met);
        let [profiles, faulty_variants] =
            profiles::of(plan, &all_matchups, step_probes, results, runner);
        Findings {
            plan: plan.clone(),
            excluded: self.decisions.excluded.clone(),
            erratic: plan
                .players()
                .into_iter()
                .filter(|it| results.is_erratic(it))
                .cloned()
                .collect(),
            profiles,
            faulty_variants,
            failing_variants: profiles::of_failing(&self.failing, &self.decisions.failing),
            matchups: league_matchups.unwrap_or(all_matchups),
            full_matchups,
            league,
            studies,
            games,
        }
    }
}

fn fixed_studies(plan: &Plan) -> impl Iterator<Item = &dyn Fixed> {
    plan.studies.iter().filter_map(|study| match Inquiry::of(&study.design) {
        Inquiry::Fixed(fixed) => Some(fixed),
        Inquiry::Adaptive(_) => None,
    })
}

fn adaptive_studies(plan: &Plan) -> impl Iterator<Item = (&Study, &dyn Adaptive)> {
    plan.studies.iter().filter_map(|study| match Inquiry::of(&study.design) {
        Inquiry::Fixed(_) => None,
        Inquiry::Adaptive(adaptive) => Some((study, adaptive)),
    })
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
