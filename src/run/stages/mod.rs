//! The stages of an experiment: trials, fixed games, searches, follow-ups, samples, and then the findings.

mod decisions;
mod exclusion;
mod profiles;

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value, json};

use super::plan::Plan;
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::player::Player;
use crate::report::{Chapter, Findings, StudyReport};
use crate::runner::{BotVersions, Pairing, Probe, Runner, Shard};
use crate::stats::both_ways;
use crate::studies::{NamedStudy, Results, Study};

pub use self::decisions::Decisions;

/// A plan being carried out. The plan itself never changes: whatever is settled on the way is
/// added to the decisions, and what is still to be played follows from the two.
pub struct Experiment<'a> {
    asked: &'a Plan,
    decisions: Decisions,
    plan: Plan,
    /// The pairings that are known before any is played.
    fixed: Vec<Pairing>,
    /// The pairings that have been taken out of `fixed`, since a variant failed its trial.
    failing: Vec<Pairing>,
}

impl<'a> Experiment<'a> {
    pub fn new(asked: &'a Plan, decisions: Decisions) -> Self {
        let plan = asked.clone().without(&decisions.excluded);
        let mut fixed: Vec<_> =
            plan.all_studies().flat_map(|it| it.pairings(&plan.setup)).collect();
        // A pairing is played once, so it is measured if any study wants that.
        let measured: HashSet<_> =
            fixed.iter().filter(|it| it.is_measured).map(|it| it.key).collect();
        fixed.iter_mut().for_each(|pairing| pairing.is_measured = measured.contains(&pairing.key));
        let failing = fixed.extract_if(.., |it| decisions.failing.contains_key(&it.key)).collect();
        Self { asked, decisions, plan, fixed, failing }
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

    /// Gets the outside programs ready, and leaves out those that fail their trial.
    pub fn prepare(&mut self, runner: &Runner) -> Result<()> {
        self.exclude(exclusion::unready(&self.plan, runner)?);
        Ok(())
    }

    /// Plays one shard's share of the games into the store.
    pub fn play_shard(mut self, runner: &mut Runner, shard: Shard) -> Result<Decisions> {
        runner.versions = self.decisions.versions.clone();
        self.screen_variants(runner)?;
        let mut results = self.no_results();
        results.shard = Some(shard);
        results.play(runner, &self.fixed)?;
        self.exclude(exclusion::broken(&self.plan, runner));
        self.find_faults(runner)?;
        self.search(runner, &|study| shard.owns(Id::of(&study.name)))?;
        self.follow_up(&mut results, runner)?;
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
        let mut results = self.no_results();
        results.play(runner, &self.fixed)?;
        self.exclude(exclusion::broken(&self.plan, runner));
        self.find_faults(runner)?;
        // A player that is left out takes its opponents' wins with it, so the rest are judged again.
        while self.exclude(exclusion::unreliable(&self.fixed, &results, &self.decisions.faults)) {}
        loop {
            self.search(runner, &|_| true)?;
            if !self.follow_up(&mut results, runner)? {
                break;
            }
        }
        let step_probes = self.step_probes();
        results.sample(runner, &[step_probes.concat(), self.study_probes()].concat())?;
        let findings = self.findings(&results, &step_probes, runner)?;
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

    /// Keeps a fault of each player that has had any, and may be left out for them.
    fn find_faults(&mut self, runner: &Runner) -> Result<()> {
        let is_wanted = |it: &&Arc<Player>| {
            it.excludable
                && !self.decisions.faults.contains_key(&it.name)
                && runner.saved_faults(it).next().is_some()
        };
        let players = self.plan.players().into_iter().filter(is_wanted).cloned().collect_vec();
        let found = players.iter().zip(runner.first_faults(&self.plan.setup, &players)?);
        self.decisions
            .faults
            .extend(found.filter_map(|(player, fault)| Some((player.name.clone(), fault?))));
        Ok(())
    }

    /// Says whether there was anyone to leave out.
    fn exclude(&mut self, mut players: exclusion::Reasons) -> bool {
        players.retain(|(name, ..)| !self.decisions.excluded.contains_key(name));
        let is_news = !players.is_empty();
        if is_news {
            self.decide(|decisions| {
                for (name, mut reason, fault) in players {
                    reason.extend(
                        fault.as_ref().map(|it| {
                            format!("\nthe kind of fault was: {}", it.report.kind.name())
                        }),
                    );
                    decisions.faults.extend(fault.map(|fault| (name.clone(), fault)));
                    decisions.excluded.insert(name, reason);
                }
            });
        }
        is_news
    }

    fn decide(&mut self, change: impl FnOnce(&mut Decisions)) {
        change(&mut self.decisions);
        *self = Self::new(self.asked, self.decisions.clone());
    }

    /// Plays what the studies' results call for, and says whether that broke a player.
    fn follow_up(&mut self, results: &mut Results, runner: &mut Runner) -> Result<bool> {
        self.plan.all_studies().try_for_each(|study| study.follow_up(results, runner))?;
        Ok(self.exclude(exclusion::broken(&self.plan, runner)))
    }

    /// Runs the searches that are `wanted` and not yet decided.
    fn search(&mut self, runner: &mut Runner, wanted: &dyn Fn(&NamedStudy) -> bool) -> Result<()> {
        loop {
            let results = self.no_results();
            for named @ NamedStudy { name, kind, study, .. } in &self.plan.studies {
                let searches = study.search_work(&results.setup).is_some();
                if searches && wanted(named) && self.finding(named, &results).is_none() {
                    let found = study.search(&results.setup, runner)?;
                    self.decisions.searches.insert(name.clone(), json!({ kind.table: found }));
                }
            }
            // A player that broke here has spoilt its studies, so they are run again without it.
            if !self.exclude(exclusion::broken(&self.plan, runner)) {
                return Ok(());
            }
        }
    }

    /// The results before any game has been played.
    fn no_results(&self) -> Results {
        let Decisions { probe_pairs, failing, erratic, .. } = &self.decisions;
        let named = self.plan.players().into_iter().map(|it| (it.name.clone(), it.id())).collect();
        Results::new(self.plan.setup.clone(), *probe_pairs, failing.clone(), erratic.clone(), named)
    }

    fn finding(&self, named: &NamedStudy, results: &Results) -> Option<Box<dyn StudyReport>> {
        let search = self.decisions.searches.get(&named.name).map(|it| &it[named.kind.table]);
        named.study.finding(&named.name, results, search.unwrap_or(&Value::Null))
    }

    /// For each of the plan's players, a probe of each step.
    fn step_probes(&self) -> Vec<Vec<Probe>> {
        profiles::step_probes(&self.plan, self.decisions.probe_pairs)
    }

    fn study_probes(&self) -> Vec<Probe> {
        let probes = |study: &dyn Study| study.probes(&self.plan.setup, self.decisions.probe_pairs);
        let is_played = |probe: &Probe| !self.decisions.failing.contains_key(&probe.pairing.key);
        self.plan.all_studies().flat_map(probes).filter(is_played).collect()
    }

    fn chapters(&self, results: &Results) -> Result<Vec<Chapter>> {
        let league =
            self.plan.tournament.iter().flat_map(|it| it.finding("", results, &Value::Null));
        let numbered = (1..).zip(&self.plan.studies).map(|(number, named)| {
            let NamedStudy { name, description, notes, .. } = named.clone();
            let unreadable = || Error::Failed(format!("the search of `{name}` gave no result"));
            let report = self.finding(named, results).ok_or_else(unreadable)?;
            Ok(Chapter { number: Some(number), name, description, notes, report })
        });
        let do_all_meet = self.plan.tournament.iter().all(|it| it.is_round_robin());
        league
            .map(|report| Ok(Chapter::of_round_robin(report, do_all_meet)))
            .chain(numbered)
            .collect()
    }

    fn findings(
        &self,
        results: &Results,
        step_probes: &[Vec<Probe>],
        runner: &Runner,
    ) -> Result<Findings> {
        let (Self { plan, fixed, decisions, .. }, chapters) = (self, self.chapters(results)?);
        let matchups =
            |pairings: &[Pairing]| pairings.iter().map(|it| results.matchup(it)).collect_vec();
        let met = matchups(fixed);
        let in_league = plan.tournament.as_ref().map(|it| matchups(&it.meetings(&plan.setup)));
        let searched = chapters.iter().map(|it| it.report.search_games()).collect_vec();
        let in_searches = searched.iter().flat_map(|it| &it.matchups);
        let all_matchups = both_ways(
            &met.iter()
                .cloned()
                .chain(in_searches.map(|it| results.renamed(it.clone())))
                .collect_vec(),
        );
        // An opponent that has several teams has no win rate, but it does have games and faults.
        let every_side = all_matchups
            .iter()
            .flat_map(|it| it.sides().take(if it.seating.is_duel() { 1 } else { 2 }))
            .collect_vec();
        let [mut profiles, faulty_variants] =
            profiles::of(plan, &every_side, step_probes, results, runner);
        for (name, forfeits) in searched.iter().flat_map(|it| &it.other_forfeits) {
            let named = profiles.iter_mut().filter(|profile| profile.player.name == *name);
            named.for_each(|profile| profiles::add_forfeits(profile, forfeits.clone(), runner));
        }
        let fixed_games =
            fixed.iter().unique_by(|it| it.key).count() as u64 * plan.setup.games_a_pairing();
        let erratic = plan.players().into_iter().filter(|player| results.is_erratic(player));
        let repeated = all_matchups.iter().filter(|it| it.different_games().is_some());
        let repeated = repeated.unique_by(|it| it.meeting()).cloned().collect();
        Ok(Findings {
            repeated,
            documents: plan.documents.clone(),
            setup: plan.setup.clone(),
            excluded: decisions.excluded.clone(),
            erratic: erratic.cloned().collect(),
            extra_tactics: plan.extra_tactics(),
            profiles,
            faulty_variants,
            failing_variants: profiles::of_failing(&self.failing, &decisions.failing),
            left_out: profiles::of_left_out(self.asked, decisions),
            matchups: in_league.map_or(all_matchups, |it| both_ways(&it)),
            full_matchups: both_ways(&met),
            games: fixed_games + searched.iter().map(|it| it.count).sum::<u64>(),
            chapters,
        })
    }
}
