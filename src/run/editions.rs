//! Using a program's stored games only if it still answers as it did.
//!
//! No list of a program's files can be complete. So each is asked a fixed sample before play, and
//! its answers say which edition it is; and again afterwards, in case it changed meanwhile.

use std::collections::HashSet;
use std::sync::Arc;

use crate::base::counting::{counted, listed};
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::base::showing::command_line;
use crate::config::Definitions;
use crate::experiment::Experiment;
use crate::plan::{Plan, Setup};
use crate::player::Player;
use crate::player::bots::Program;
use crate::runner::{Marks, Observer, Runner};
use crate::store::{Answers, Edition, Store};

/// The outside players of a run.
pub struct Editions<'a> {
    definitions: &'a Definitions,
    observer: &'a Observer,
    setup: Setup,
    heard: Vec<Heard>,
}

struct Heard {
    player: Arc<Player>,
    program: Arc<Program>,
    edition: Edition,
}

/// What the store has of a player as it now answers.
#[derive(Clone, Copy, PartialEq)]
enum History {
    None,
    Same,
    /// It has games only of other editions.
    Changed,
    /// Its games are from before there were editions.
    Unchecked,
    Redone,
}

impl<'a> Editions<'a> {
    /// Finds each program's edition, or starts a new one. So do the players in `redo`.
    pub fn establish(
        experiment: &mut Experiment<'_>,
        runner: &mut Runner,
        definitions: &'a Definitions,
        redo: &[Arc<Player>],
        observer: &'a Observer,
    ) -> Result<Self> {
        let plan = experiment.plan();
        let mut editions =
            Self { definitions, observer, setup: plan.setup.clone(), heard: Vec::new() };
        let (players, programs): (Vec<_>, Vec<_>) =
            definitions.programs_in(plan).into_iter().unzip();
        let is_known = |player: &Player, answers: &Answers| {
            stored(&runner.store, player, Some(answers)).is_some()
        };
        let answers = runner.answers(&plan.setup, &players, sample_size(&plan.setup), &is_known)?;
        let mut histories = Vec::new();
        for ((player, program), answers) in players.into_iter().zip(programs).zip(answers) {
            let has_old_games = experiment.fixed_pairings().iter().any(|pairing| {
                runner.store.has_games(pairing.key)
                    && pairing.sides.iter().any(|side| editions.has(side, &program))
            });
            let (mut edition, mut history) = find(&runner.store, &player, answers, has_old_games);
            if is_among(redo, &player) {
                (edition, history) = (next(edition), History::Redone);
            }
            runner.store.add_edition(edition.clone())?;
            editions.heard.push(Heard { player, program, edition });
            histories.push(history);
        }
        editions.tell(&histories);
        let mut marks = editions.marks(plan);
        for player in plan.players().into_iter().filter(|player| !player.is_outside) {
            let first = Edition { player: player.id(), answers: None, mark: None };
            let mut edition = stored(&runner.store, player, None).cloned().unwrap_or(first);
            if is_among(redo, player) {
                edition = next(edition);
                runner.store.add_edition(edition.clone())?;
            }
            edition.mark.inspect(|&mark| marks.set(player.id(), mark));
        }
        experiment.set_marks(marks);
        Ok(editions)
    }

    /// After play. Fails if a program has changed, and takes its new games out of the store.
    pub fn confirm(&self, runner: &mut Runner) -> Result<()> {
        self.tell_of_forfeits(runner);
        let checked: Vec<_> = self
            .heard
            .iter()
            .filter(|it| runner.played > 0 && it.edition.answers.is_some())
            .collect();
        let is_same = |player: &Player, answers: &Answers| {
            let its = checked.iter().filter(|it| it.player.id() == player.id());
            its.flat_map(|it| &it.edition.answers).any(|before| before.agrees_with(answers))
        };
        let players: Vec<_> = checked.iter().map(|it| it.player.clone()).collect();
        let answers = runner.answers(&self.setup, &players, sample_size(&self.setup), &is_same)?;
        let mut changed = Vec::new();
        for (Heard { player, program, .. }, answers) in checked.iter().zip(answers) {
            if answers.is_some_and(|answers| !is_same(player, &answers)) {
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

    fn has(&self, player: &Player, program: &Arc<Program>) -> bool {
        self.definitions.recipes.programs(player).iter().any(|it| Arc::ptr_eq(it, program))
    }

    /// Each step of the plan that has programs is marked with their editions.
    fn marks(&self, plan: &Plan) -> Marks {
        let mut marks = Marks::default();
        for step in plan.asked_steps() {
            let programs = self.definitions.recipes.programs(&Player::new("", vec![step.clone()]));
            let of = |program| {
                self.heard.iter().find(|it| Arc::ptr_eq(&it.program, program))?.edition.mark
            };
            let its: Vec<_> = programs.iter().filter_map(of).collect();
            if !its.is_empty() {
                marks.set(step.id, Id::of(&its));
            }
        }
        marks
    }

    fn tell(&self, histories: &[History]) {
        let those = |is_wanted: &dyn Fn(History, bool) -> bool| {
            let all = self.heard.iter().zip(histories);
            let wanted =
                all.filter(|&(it, &history)| is_wanted(history, it.edition.answers.is_some()));
            Some(listed(&wanted.map(|(it, _)| &it.player.name[..]).collect::<Vec<_>>()))
                .filter(|names| !names.is_empty())
        };
        let (observer, redo) = (self.observer, "`--redo PLAYER` plays a player's games again");
        if let Some(names) = those(&|history, repeats| history == History::Same && repeats) {
            observer.note(format!(
                "reusing the stored games of {names}, whose sampled answers are as before; {redo}"
            ));
        }
        if let Some(names) = those(&|history, _| history == History::Changed) {
            observer.note(format!("the answers of {names} have changed, so the games are played again; the old ones are kept"));
        }
        if let Some(names) = those(&|history, _| history == History::Unchecked) {
            observer.warn(format!("reusing the stored games of {names}, which an earlier release stored with no answers to check; {redo}"));
        }
        if let Some(names) = those(&|_, repeats| !repeats) {
            observer.warn(format!(
                "{names} can't be checked for changes: a program that doesn't repeat itself has its stored \
                 games reused until a watched file changes. Draw any randomness from the request's `seed`; {redo}"
            ));
        }
    }

    fn tell_of_forfeits(&self, runner: &Runner) {
        for Heard { player, program, .. } in &self.heard {
            let its = runner.reused_forfeits.iter().filter(|(whose, _)| self.has(whose, program));
            let forfeits: u64 = its.map(|(_, forfeits)| forfeits).sum();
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

/// About as many requests as one pairing has, within bounds, so that a slow program isn't kept long.
fn sample_size(setup: &Setup) -> usize {
    setup.games_a_pairing().saturating_mul(25).clamp(100, 1000) as usize
}

fn stored<'a>(store: &'a Store, player: &Player, answers: Option<&Answers>) -> Option<&'a Edition> {
    // Of several records of one edition, the latest has the longest sample.
    let mut seen = HashSet::new();
    let mut editions = store.editions_of(player.id()).filter(|edition| seen.insert(edition.mark));
    editions.find(|edition| match (&edition.answers, answers) {
        (Some(then), Some(now)) => then.agrees_with(now),
        (then, now) => then.is_none() && now.is_none(),
    })
}

fn find(
    store: &Store,
    player: &Player,
    answers: Option<Answers>,
    has_old_games: bool,
) -> (Edition, History) {
    let edition = |mark| Edition { player: player.id(), answers: answers.clone(), mark };
    let is_new = store.editions_of(player.id()).next().is_none();
    match stored(store, player, answers.as_ref()) {
        // A longer run has a longer sample, which the next is then held to.
        Some(same)
            if same.answers.as_ref().map(Answers::count) < answers.as_ref().map(Answers::count) =>
        {
            (edition(same.mark), History::Same)
        }
        Some(same) => (same.clone(), History::Same),
        None if is_new && has_old_games => (edition(None), History::Unchecked),
        None => {
            (edition(Some(Id::of(&answers))), if is_new { History::None } else { History::Changed })
        }
    }
}

/// The same answers, with no games yet.
fn next(edition: Edition) -> Edition {
    Edition { mark: Some(Id::of(&("redo", edition.mark))), ..edition }
}

fn is_among(players: &[Arc<Player>], player: &Player) -> bool {
    players.iter().any(|other| other.id() == player.id())
}
