//! Using a program's stored games only if it is still the same program.
//!
//! Nothing in its folder may have changed. It may depend on more than that, so it is also asked a
//! fixed sample before play, and again afterwards. The two say which edition it is.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use itertools::{Itertools, izip};

use super::behaviour_checks;
use super::bot_data::BotData;
use super::plan::Plan;
use super::stages::Experiment;
use crate::base::counting::{counted, listed};
use crate::base::error::{Error, Result};
use crate::base::escape::command_line;
use crate::base::id::Id;
use crate::config::Definitions;
use crate::engine::Stop;
use crate::player::{Player, Step};
use crate::programs::Program;
use crate::runner::{BehaviourCheck, BotVersions, Memory, MemoryCheck, Observer, Runner};
use crate::store::{Edition, Record, Sample, Store};

/// How long the check after an interruption may take, and how many requests it has.
const HURRIED_TIME: Duration = Duration::from_millis(450);
const HURRIED_REQUESTS: usize = 200;

/// The outside players of a run.
pub struct Editions<'a> {
    definitions: &'a Definitions,
    observer: &'a Observer,
    bots: Vec<CheckedBot>,
    data: BotData,
}

struct CheckedBot {
    player: Arc<Player>,
    program: Arc<Program>,
    checks: Vec<BehaviourCheck>,
    edition: Edition,
    history: History,
}

/// What the store has of a player as it now answers.
#[derive(Clone, Copy, PartialEq)]
enum History {
    None,
    Same,
    /// It has games only of editions with other answers.
    Changed,
    /// It has games from when it answered alike, but had other files.
    OtherFiles,
    /// Its games are from before there were editions.
    Unchecked,
    Redone,
}

impl<'a> Editions<'a> {
    /// Finds each program's edition, or starts a new one. The players in `redo` always start one.
    pub fn establish(
        experiment: &mut Experiment<'_>,
        runner: &mut Runner,
        definitions: &'a Definitions,
        redo: &[Arc<Player>],
        observer: &'a Observer,
    ) -> Result<Self> {
        let plan = experiment.plan();
        let programs = definitions.programs_in(plan.asked_steps());
        let (pairings, recipes) = (experiment.fixed_pairings(), &definitions.recipes);
        let (rules, games) = (&plan.setup.rules, plan.setup.games_a_pairing());
        let check = |(player, _): &(Arc<Player>, _)| MemoryCheck {
            player: player.clone(),
            rules: rules.clone(),
            games,
        };
        let memories = runner.check_memories(&programs.iter().map(check).collect_vec())?;
        let mut data = BotData::new(definitions, &programs.iter().map(|it| &it.1).collect_vec());
        let checks: Vec<_> =
            programs.iter().map(|it| behaviour_checks::of(it, plan, pairings, recipes)).collect();
        let is_known = |index: usize, sample: &Sample| {
            let mut known =
                runner.store.editions_of(programs[index].0.id()).flat_map(|it| &it.answers);
            known.any(|then| then.agrees_with(sample))
        };
        let samples = runner.samples(&checks, &is_known)?;
        data.settle();

        let mut editions = Self { definitions, observer, bots: Vec::new(), data };
        for ((player, program), checks, answers, memory) in
            izip!(programs, checks, samples, memories)
        {
            let now = Edition {
                answers: answers.filter(|_| memory != Memory::Erratic),
                data: editions.data.digest(&program),
                remembers: memory == Memory::OfItsGame,
                ..Edition::of_list(player.id())
            };
            let has_old_games = pairings.iter().any(|pairing| {
                runner.store.has_games(pairing.key)
                    && pairing.sides.iter().any(|side| recipes.uses(side, &program))
            });
            let (mut edition, mut history) = find_edition(&runner.store, now, has_old_games);
            if is_among(redo, &player) {
                (edition, history) = (redone(edition), History::Redone);
            }
            runner.store.add(Record::Edition(edition.clone()))?;
            editions.bots.push(CheckedBot { player, program, checks, edition, history });
        }
        editions.tell_of_histories();
        let mut versions = editions.versions(plan);
        for player in plan.players().into_iter().filter(|player| !player.is_program()) {
            let first = Edition::of_list(player.id());
            let mut edition = stored_edition(&runner.store, &first).cloned().unwrap_or(first);
            if is_among(redo, player) {
                edition = redone(edition);
                runner.store.add(Record::Edition(edition.clone()))?;
            }
            edition.version.inspect(|&version| versions.set(player.id(), version));
        }
        experiment.set_editions(versions, editions.erratic_steps(plan));
        Ok(editions)
    }

    /// Checks the programs again after play. Fails if a program has changed, and takes its new games out of the store.
    pub fn confirm(&self, runner: &mut Runner) -> Result<()> {
        self.tell_of_forfeits(runner);
        self.check_again(runner, |checks| checks.to_vec())
    }

    /// Sees to it that no later run uses the games of a program whose data changed during this one.
    fn retire_changed(&self, runner: &mut Runner) -> Result<()> {
        let programs = self.bots.iter().map(|bot| &bot.program).collect_vec();
        for (bot, file) in self.bots.iter().zip(self.data.changed(&programs)) {
            let Some(file) = file else { continue };
            runner.store.add(Record::Edition(redone(bot.edition.clone())))?;
            self.observer.warn(format!(
                "{} changed during the run; if {} reads it, these results are mixed, and the next run plays its games again",
                file.display(),
                bot.player.name
            ));
        }
        Ok(())
    }

    /// Confirms in a hurry, since a user who has saved a bot by mistake may stop the run and undo it.
    pub fn confirm_after_interruption(&self, runner: &mut Runner) {
        let first = |all: &[BehaviourCheck]| {
            vec![BehaviourCheck { count: HURRIED_REQUESTS.min(all[0].count), ..all[0].clone() }]
        };
        match Stop::after(HURRIED_TIME).applied_to(|| self.check_again(runner, first)) {
            Ok(()) => {}
            Err(Error::Interrupted) => self.observer.warn(
                "there was no time to check the programs again; if you changed data outside one's folder \
                 during this run, go on with `--redo PLAYER`".into(),
            ),
            Err(other) => self.observer.warn(other.to_string()),
        }
    }

    fn check_again(
        &self,
        runner: &mut Runner,
        asked: fn(&[BehaviourCheck]) -> Vec<BehaviourCheck>,
    ) -> Result<()> {
        if runner.played > 0 {
            self.retire_changed(runner)?;
        }
        // A submission plays from a copy that was made before the run.
        let checked =
            self.bots.iter().filter(|it| runner.played > 0 && it.program.home().is_none());
        let checked: Vec<_> =
            checked.filter_map(|it| Some((it, it.edition.answers.as_ref()?))).collect();
        let checks: Vec<_> = checked.iter().map(|(it, _)| asked(&it.checks)).collect();
        let samples = runner.samples(&checks, &|index, now| checked[index].1.agrees_with(now))?;
        let mut changed = Vec::new();
        for ((CheckedBot { player, program, .. }, before), now) in checked.into_iter().zip(samples)
        {
            if now.is_some_and(|now| !before.agrees_with(&now)) {
                // An edit to a watched file was seen at once, and what came before it is sound.
                if program.edited().is_none() {
                    runner.take_back(program)?;
                }
                changed.push(&player.name[..]);
            } else if let Some(file) = program.touched().filter(|_| program.is_haskell()) {
                let file = file.display();
                self.observer.warn(format!(
                    "{file} was saved during the run; these results are of it as it was before"
                ));
            }
        }
        match listed(&changed) {
            nobody if nobody.is_empty() => Ok(()),
            names => Err(Error::Failed(format!(
                "{names} changed during the run, and no game that may be the new version's is stored; run it again"
            ))),
        }
    }

    /// The editions of the programs in one of a plan's steps.
    fn of_step(&self, step: &Arc<Step>) -> Vec<&Edition> {
        let programs = self.definitions.recipes.programs(&Player::new("", vec![step.clone()]));
        let bots = |program| self.bots.iter().find(|it| Arc::ptr_eq(&it.program, program));
        programs.iter().filter_map(bots).map(|it| &it.edition).collect()
    }

    /// The steps with a program that doesn't repeat itself.
    fn erratic_steps(&self, plan: &Plan) -> BTreeSet<Id> {
        let is_erratic =
            |step: &&Arc<Step>| self.of_step(step).iter().any(|it| it.answers.is_none());
        plan.asked_steps().iter().filter(is_erratic).map(|step| step.id).collect()
    }

    /// Each step of the plan that has programs gets a version from their editions.
    fn versions(&self, plan: &Plan) -> BotVersions {
        let mut versions = BotVersions::default();
        for step in &plan.asked_steps() {
            let its: Vec<_> = self.of_step(step).iter().filter_map(|it| it.version).collect();
            if !its.is_empty() {
                versions.set(step.id, Id::of(&its));
            }
        }
        versions
    }

    fn tell_of_histories(&self) {
        let those = |is_wanted: fn(History, bool) -> bool| {
            let wanted =
                self.bots.iter().filter(|it| is_wanted(it.history, it.edition.answers.is_some()));
            let names = wanted.map(|bot| bot.player.name.as_str()).collect_vec();
            (!names.is_empty()).then(|| listed(&names))
        };
        let (observer, redo) = (self.observer, "`--redo PLAYER` plays a player's games again");
        if let Some(names) = those(|history, repeats| history == History::Same && repeats) {
            observer.note(format!(
                "reusing the stored games of {names}, whose files and sampled answers are as before; {redo}"
            ));
        }
        if let Some(names) = those(|history, _| history == History::Changed) {
            observer.note(format!("the answers of {names} have changed, so the games are played again; the old ones are kept"));
        }
        if let Some(names) = those(|history, _| history == History::OtherFiles) {
            observer.note(format!("a file that {names} could read has changed, so the games are played again; the old ones are kept"));
        }
        if let Some(names) = those(|history, _| history == History::Unchecked) {
            observer.warn(format!("reusing the stored games of {names}, which an earlier release stored with no answers to check; {redo}"));
        }
        if let Some(names) = those(|_, repeats| !repeats) {
            observer.warn(format!(
                "{names} can't be checked for changes outside its folder, since it doesn't repeat itself. \
                 Draw any randomness from each request's `seed`, and keep nothing from game to game; {redo}"
            ));
        }
        let unbounded = self.bots.iter().filter(|it| self.data.is_too_large(&it.program));
        for CheckedBot { player, .. } in unbounded.take(1) {
            observer.note(format!(
                "the folder of {} has too many files to watch, so its games are never reused; give it a folder of its own, with `dir`",
                player.name
            ));
        }
    }

    fn tell_of_forfeits(&self, runner: &Runner) {
        for CheckedBot { player, program, .. } in &self.bots {
            let is_its = |whose: &Player| self.definitions.recipes.uses(whose, program);
            let reused = runner.reused_forfeits.iter().filter(|(whose, _)| is_its(whose));
            let forfeits: u64 = reused.map(|(_, forfeits)| forfeits).sum();
            if forfeits > 0 {
                self.observer.warn(format!(
                    "{} of {} came from an earlier run; if the cause has passed, `--redo {}` plays its games again",
                    counted(forfeits, "forfeit"),
                    player.name,
                    command_line(std::slice::from_ref(&player.name)),
                ));
            }
        }
    }
}

fn stored_edition<'a>(store: &'a Store, now: &Edition) -> Option<&'a Edition> {
    // Of several records of one edition, the latest has the widest sample.
    let mut editions = store.editions_of(now.player).unique_by(|edition| edition.version);
    editions.find(|edition| edition.agrees_with(now))
}

/// `now` has no version yet.
fn find_edition(store: &Store, now: Edition, has_old_games: bool) -> (Edition, History) {
    let earlier = store.editions_of(now.player).collect_vec();
    let is_plain = now.data.is_none() && !now.remembers;
    if let Some(mut same) = stored_edition(store, &now).cloned() {
        // A bigger run has a wider sample, which the next is then held to.
        same.answers.iter_mut().zip(now.answers).for_each(|(then, now)| then.widen(now));
        return (same, History::Same);
    }
    let history = match earlier[..] {
        [] if has_old_games && is_plain => return (now, History::Unchecked),
        [] => History::None,
        _ if earlier.iter().any(|it| it.answers_agree(&now) && it.data != now.data) => {
            History::OtherFiles
        }
        _ => History::Changed,
    };
    let version = if is_plain { Id::of(&now.answers) } else { Id::of(&now) };
    (Edition { version: Some(version), ..now }, history)
}

/// An edition with the same answers, and no games yet.
fn redone(edition: Edition) -> Edition {
    Edition { version: Some(Id::of(&("redo", edition.version))), ..edition }
}

fn is_among(players: &[Arc<Player>], player: &Player) -> bool {
    players.iter().any(|other| other.id() == player.id())
}
