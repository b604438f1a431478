//! Finding what is wrong with a config, and how long it will take, without running it.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{slice, thread};

use itertools::Itertools;
use serde::Serialize;

use super::config::Config;
use super::plan::Plan;
use super::stages::{Decisions, Experiment};
use super::{Pegout, Run, behaviour_checks, execution, needed};
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::config::{Definitions, Overrides};
use crate::engine::{Stop, interrupted};
use crate::player::{Excluded, Player};
use crate::programs::Program;
use crate::report::looks_like_formula;
use crate::runner::{Observer, Pairing, Request, Runner, Shard};
use crate::stats;
use crate::studies::Study;

/// The families of pairings that are timed, spread evenly over all of them.
const TIMED_FAMILIES: usize = 24;
const TIME_IN_ALL: Duration = Duration::from_secs(5);
const TIME_EACH: Duration = Duration::from_millis(20);

/// A config that is valid as far as its text shows. None of its programs has been run yet.
pub(crate) struct Check {
    config: Config,
    threads: Option<usize>,
    observer: Observer,
}

/// The size of a run. `check --json` prints it.
#[derive(Default, Serialize)]
pub(crate) struct Forecast {
    pub players: usize,
    pub pairings: usize,
    pub seeds: usize,
    pub games: u64,
    /// The most that the studies which stop by themselves may add.
    pub further_games: u64,
    pub seconds: f64,
    /// Whether the games were too slow for the timing to finish, so that `seconds` is rough.
    #[serde(rename = "is_rough")]
    pub is_cut_short: bool,
    pub threads: usize,
    /// If there is an ablation: the smallest effects that it could find, as fractions, of a tactic
    /// that changes the result of these shares of games. No effect is larger than its share.
    #[serde(skip)]
    pub findable: Option<Vec<(f64, f64)>>,
    /// How far the interval of an even win rate reaches on each side. With one team there is none.
    pub rate_error: Option<f64>,
}

impl Check {
    pub fn read(app: &Pegout, run: &Run, shard: Option<Shard>) -> Result<Self> {
        let (source, observer) = (run.source()?, run.observer.clone());
        let mut config =
            Config::parse(app.games(), &source, Overrides { game: None, rules: &run.rules })?;
        run.apply_to(&mut config.plan.setup)?;
        if !config.only_defines() {
            config.check_runnable(&source)?;
        }
        execution::check_flags(&config, run, shard)?;
        let warnings =
            config.warnings().into_iter().chain(name_warnings(&config.plan, &config.definitions));
        warnings.for_each(|warning| observer.warn(warning));
        config.note_on_rules().into_iter().for_each(|note| observer.note(note));
        Ok(Self { config, threads: run.threads, observer })
    }

    /// The files and folders that the config needs.
    pub fn into_paths(self) -> Vec<PathBuf> {
        self.config.into_paths()
    }

    pub fn only_defines(&self) -> bool {
        self.config.only_defines()
    }

    /// The outside players, each with the program that [`Self::forecast`] will run for it.
    pub fn programs(&self) -> Vec<(Arc<Player>, Arc<Program>)> {
        self.config.definitions.programs()
    }

    /// For each program, a hash of its answers to a sample; none if it doesn't repeat itself.
    pub fn answers(&self, app: &Pegout) -> Result<BTreeMap<String, Option<Id>>> {
        let Config { plan, definitions, .. } = &self.config;
        let (runner, programs) =
            (app.runner(definitions, self.threads, &Observer::default())?, self.programs());
        let checks =
            programs.iter().map(|it| behaviour_checks::of(it, plan, &[], &definitions.recipes));
        let samples = runner.samples(&checks.collect_vec(), &|_, _| false)?;
        let hashes = samples.into_iter().map(|sample| sample.map(|it| Id::of(&it)));
        Ok(programs.iter().map(|(player, _)| player.name.clone()).zip(hashes).collect())
    }

    pub fn show_logs(&self) {
        self.config.definitions.show_logs();
    }

    /// Tries the outside players, and times some games.
    pub fn forecast(&self, app: &Pegout) -> Result<Forecast> {
        let trials = needed::trials(&self.config.plan);
        let mended = needed::keeping(app, &self.config, &trials, self.threads)?;
        let config @ Config { plan, definitions, .. } = mended.as_ref().unwrap_or(&self.config);
        let mut runner = app.runner(definitions, self.threads, &Observer::default())?;
        let excluded = self.try_programs(config, &runner)?;
        let experiment = Experiment::new(plan, Decisions::new(&plan.setup, excluded));
        let players = experiment.plan().players().len();

        let pairings =
            experiment.fixed_pairings().iter().unique_by(|it| it.key).cloned().collect_vec();
        let games = pairings.len() as u64 * plan.setup.games_a_pairing();
        let studies = || experiment.plan().all_studies();
        let adaptive = studies().filter_map(|study| study.search_work(&plan.setup)).collect_vec();
        let further_games = adaptive.iter().map(|(_, games)| games).sum();
        let mut work = vec![(&pairings[..], games)];
        work.extend(adaptive.iter().map(|(pairing, games)| (slice::from_ref(pairing), *games)));
        let (mut seconds, mut is_cut_short) = (0.0, false);
        within(TIME_IN_ALL, || {
            work.into_iter().try_for_each(|(pairings, games)| {
                let each = seconds_a_game(&mut runner, definitions, pairings, &mut is_cut_short)?;
                seconds += games as f64 * each;
                Ok::<_, Error>(())
            })
        })?;
        if interrupted() {
            return Err(Error::Interrupted);
        }
        let each = plan.setup.games_a_pairing();
        let tests = studies().map(Study::effects_tested).max().unwrap_or(0);
        // On deals of their own, two lists get other results in half their games, however alike they are.
        let shares: &[f64] = if plan.setup.paired { &[0.02, 0.3] } else { &[0.5] };
        let findable = |&share: &f64| (share, stats::smallest_findable(each, share, tests));
        Ok(Forecast {
            findable: (tests > 0).then(|| {
                shares.iter().map(findable).filter(|(share, effect)| effect <= share).collect()
            }),
            rate_error: plan
                .setup
                .seating
                .has_opponent()
                .then(|| (1.0 / (each as f64).sqrt()).min(0.5)),
            players,
            pairings: pairings.len(),
            seeds: plan.setup.seeds.len(),
            games,
            further_games,
            seconds,
            is_cut_short,
            threads: runner.threads(),
        })
    }

    /// Gives each outside program a trial, and says who would be left out. The error lists all that
    /// fail and can't be left out.
    fn try_programs(&self, config: &Config, runner: &Runner) -> Result<Excluded> {
        let Config { plan, definitions, .. } = config;
        let outside = definitions.programs().into_iter().map(|(player, _)| player).collect_vec();
        if outside.iter().all(|player| runner.recipes.prepare(player).is_ok()) {
            runner.check_game(&plan.setup, &outside, true)?;
        }
        let trials = runner.meet_random(&plan.setup, &outside, |_| 1)?;
        let mut failures = Vec::new();
        let mut excluded = definitions.broken.clone();
        for (player, trial) in outside.iter().zip(trials) {
            let trouble = match trial.map(|forfeits| forfeits.first) {
                Err(reason) => format!("can't start: {reason}"),
                Ok(Some(saved)) => format!("failed in a trial game: {}", saved.explain()),
                Ok(None) => continue,
            };
            if player.excludable {
                excluded.insert(player.name.clone(), trouble);
            } else {
                failures.push(format!("{} {trouble}", player.name));
            }
        }
        for (name, reason) in &excluded {
            self.observer.warn(format!("{name} may be left out: {reason}"));
        }
        if failures.is_empty() {
            Ok(excluded)
        } else {
            Err(Error::Input(failures.join("\nerror: ")))
        }
    }
}

fn name_warnings(plan: &Plan, definitions: &Definitions) -> Vec<String> {
    let (taking_part, mut warnings) = (plan.players(), Vec::new());
    let players = taking_part
        .iter()
        .flat_map(|player| player.steps.iter().map(|step| &step.label).chain([&player.name]));
    for name in players.chain(plan.studies.iter().map(|study| &study.name)).unique() {
        if looks_like_formula(name) {
            warnings.push(format!(
                "a spreadsheet would take `{name}` for a formula, so the CSV files put a ' before it"
            ));
        }
    }
    let steps = taking_part.iter().flat_map(|player| definitions.recipes.within(player));
    let mut used: HashSet<_> = steps.map(|recipe| recipe.name.clone()).collect();
    used.extend(
        taking_part.iter().map(|player| &player.name).chain(definitions.broken.keys()).cloned(),
    );
    for player in definitions.own_players().iter().filter(|player| !used.contains(&player.name)) {
        warnings.push(format!("`{}` is defined, but is in no tournament or study", player.name));
    }
    warnings
}

/// Does some work, which is stopped if it takes longer than this.
fn within<T>(limit: Duration, work: impl FnOnce() -> T) -> T {
    let (stop, (done, waiting)) = (Stop::default(), mpsc::channel::<()>());
    let timer = stop.clone();
    // Without the thread there is only no limit.
    let _ = thread::Builder::new().spawn(move || {
        if waiting.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
            timer.request();
        }
    });
    let result = stop.applied_to(work);
    drop(done);
    result
}

/// The mean over a sample of the pairings, with every thread at work. If that is stopped, it is of
/// as much as was timed, and `is_cut_short` is set.
fn seconds_a_game(
    runner: &mut Runner,
    definitions: &Definitions,
    pairings: &[Pairing],
    is_cut_short: &mut bool,
) -> Result<f64> {
    let families = runner.families().of_pairings(&pairings.iter().collect::<Vec<_>>());
    let (mut seconds, mut timed) = (0.0, 0);
    for family in families.iter().step_by(families.len().div_ceil(TIMED_FAMILIES).max(1)) {
        let started = Instant::now();
        let family = family.iter().map(|&index| pairings[index].clone()).collect_vec();
        timed += family.len();
        match time_family(runner, definitions, family) {
            Err(Error::Interrupted) => {
                seconds += started.elapsed().as_secs_f64() / (2 * runner.threads()) as f64;
                *is_cut_short = true;
                break;
            }
            time => seconds += time?,
        }
    }
    Ok(seconds / timed.max(1) as f64)
}

/// The seconds for one game of each pairing. A variant that keeps forfeiting is hardly played.
fn time_family(
    runner: &mut Runner,
    definitions: &Definitions,
    family: Vec<Pairing>,
) -> Result<f64> {
    let is_own =
        |player: &Player| definitions.own_players().iter().any(|it| it.name == player.name);
    let (mut sound, variants): (Vec<_>, Vec<_>) =
        family.into_iter().partition(|pairing| is_own(pairing.player()));
    let failures = runner.screen(&variants)?;
    sound.extend(variants.into_iter().zip(failures).filter(|it| it.1.is_none()).map(|it| it.0));
    let Some(first) = sound.first().cloned() else { return Ok(0.0) };
    let mut pairs = runner.threads() as u64;
    let mut time = |pairs| {
        let request =
            |it: &Pairing| Request { pairing: it.clone(), seeds: [0].into(), pairs: 0..pairs };
        let requests = sound.iter().map(request).collect_vec();
        let started = Instant::now();
        runner.answer(&requests).map(|_| started.elapsed())
    };
    if first.sides.iter().any(|player| definitions.recipes.has_program(player)) {
        // These games only start the programs up.
        time(pairs)?;
    }
    let mut taken = time(pairs)?;
    while taken < TIME_EACH {
        pairs *= 3;
        taken = time(pairs)?;
    }
    Ok(taken.as_secs_f64() / first.games_in(&(0..pairs)) as f64)
}
