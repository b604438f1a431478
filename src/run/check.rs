//! Finding what is wrong with a config, and how long it will take, without running it.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Pegout;
use crate::base::error::{Error, Result};
use crate::config::{Config, Definitions, Overrides, Source};
use crate::experiment::{Decisions, Experiment};
use crate::plan::{Excluded, Pairing, Plan, Request};
use crate::player::{Player, Recipes};
use crate::report::looks_like_formula;
use crate::runner::{Observer, Runner};

/// The pairings that are timed, spread evenly over all of them.
const TIMED_PAIRINGS: usize = 24;
const TIME_EACH: Duration = Duration::from_millis(20);

/// A config that is valid as far as its text shows. None of its programs has been run yet.
pub(crate) struct Check {
    config: Config,
    observer: Observer,
}

/// The size of a run.
pub(crate) struct Forecast {
    pub players: usize,
    pub pairings: usize,
    pub seeds: usize,
    pub games: u64,
    /// The most that the studies which stop by themselves may add.
    pub further_games: u64,
    pub seconds: f64,
    pub threads: usize,
}

impl Check {
    pub fn read(app: &Pegout, path: &Path, rules: &str, observer: Observer) -> Result<Self> {
        let source = Source::read(path)?;
        let config = Config::parse(app.games(), &source, Overrides { game: None, rules })?;
        if !config.only_defines() {
            config.check_runnable(&source)?;
        }
        let warnings =
            config.warnings().into_iter().chain(name_warnings(&config.plan, &config.definitions));
        warnings.for_each(|warning| observer.warn(warning));
        Ok(Self { config, observer })
    }

    pub fn only_defines(&self) -> bool {
        self.config.only_defines()
    }

    /// Each outside player's name, and the program that [`Self::forecast`] will run for it.
    pub fn programs(&self) -> Vec<(String, String)> {
        let mut programs = Vec::new();
        for player in self.outside_players() {
            let its = self.config.definitions.recipes.programs(&player);
            programs.extend(its.iter().map(|program| (player.name.clone(), program.describe())));
        }
        programs
    }

    /// Tries the outside players, and times some games.
    pub fn forecast(&self, app: &Pegout) -> Result<Forecast> {
        let Config { plan, definitions, .. } = &self.config;
        let mut runner = app.runner(definitions, None, &Observer::default());
        let excluded = self.try_programs(&runner)?;
        let experiment = Experiment::new(plan, Decisions::new(&plan.setup, excluded));
        let players = experiment.plan().players().len();

        let (mut pairings, mut seen) = (experiment.fixed_pairings().to_vec(), HashSet::new());
        pairings.retain(|pairing| seen.insert(pairing.key));
        let games = pairings.len() as u64 * plan.setup.games_a_pairing();
        let mut seconds =
            games as f64 * seconds_a_game(&mut runner, &definitions.recipes, &pairings)?;
        let mut further_games = 0;
        for (pairing, games) in experiment.adaptive_work() {
            further_games += games;
            seconds +=
                games as f64 * seconds_a_game(&mut runner, &definitions.recipes, &[pairing])?;
        }
        let (pairings, seeds, threads) = (pairings.len(), plan.setup.seeds.len(), runner.threads());
        Ok(Forecast { players, pairings, seeds, games, further_games, seconds, threads })
    }

    fn outside_players(&self) -> Vec<Arc<Player>> {
        let players = self.config.definitions.own_players().iter();
        players.filter(|player| player.is_outside).cloned().collect()
    }

    /// Gives each outside program a trial, and says who would be left out. The error lists all that
    /// fail and can't be left out.
    fn try_programs(&self, runner: &Runner) -> Result<Excluded> {
        let (outside, mut failures) = (self.outside_players(), Vec::new());
        let mut excluded = self.config.definitions.broken.clone();
        for (player, trouble) in
            outside.iter().zip(runner.try_out(&self.config.plan.setup, &outside)?)
        {
            let trouble = match trouble {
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
    let mut seen = HashSet::new();
    for name in players.chain(plan.studies.iter().map(|study| &study.name)) {
        if looks_like_formula(name) && seen.insert(name) {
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

/// The mean over a sample of the pairings, with every thread at work.
fn seconds_a_game(runner: &mut Runner, recipes: &Recipes, pairings: &[Pairing]) -> Result<f64> {
    let mut timings = Vec::new();
    for pairing in pairings.iter().step_by(pairings.len().div_ceil(TIMED_PAIRINGS).max(1)) {
        // A variant that keeps forfeiting is hardly played.
        if runner.screen(std::slice::from_ref(pairing))?[0].is_some() {
            continue;
        }
        let mut pairs = runner.threads() as u64;
        let mut time = |pairs| {
            let started = Instant::now();
            runner.play(&[Request {
                pairing: pairing.clone(),
                seeds: [0].into(),
                pairs: 0..pairs,
            }])?;
            Ok::<_, Error>(started.elapsed())
        };
        if pairing.sides.iter().any(|player| recipes.has_program(player)) {
            // These games only start the programs up.
            time(pairs)?;
        }
        let mut taken = time(pairs)?;
        while taken < TIME_EACH {
            pairs *= 3;
            taken = time(pairs)?;
        }
        timings.push(taken.as_secs_f64() / (2 * pairs) as f64);
    }
    Ok(timings.iter().sum::<f64>() / timings.len().max(1) as f64)
}
