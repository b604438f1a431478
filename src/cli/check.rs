//! `pegout check`.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration};

use super::output;
use crate::app::Pegout;
use crate::config::{Config, Source};
use crate::counting::counted;
use crate::error::{Error, Result};
use crate::plan::{Design, Experiment};
use crate::player::Player;
use crate::report::looks_like_formula;
use crate::runner::{Pairing, Request, Runner};

/// The pairings that are timed, spread evenly over all of them.
const TIMED_PAIRINGS: usize = 24;
const TIME_EACH: Duration = Duration::from_millis(20);

/// Validate a config, try its outside players, and say how long it will take
///
/// A config with `command` or `haskell` runs those programs with your own rights, here too.
#[derive(clap::Args)]
pub struct Args {
    /// The config
    config: PathBuf,
}

pub fn run(app: &Pegout, args: &Args) -> Result<()> {
    let source = Source::read(&args.config)?;
    let mut config = Config::parse(app, &source, None)?;
    config.check_runnable(&source)?;
    config.warnings().iter().for_each(output::warn);
    let players = config.definitions.own_players().to_vec();
    warn_of_names(&config.experiment, &players);
    let mut runner = Runner::new(&*config.definitions.game, None)?;
    try_programs(&mut config.experiment, &players, &runner)?;

    let experiment = &config.experiment;
    let (setup, mut seen) = (&experiment.setup, HashSet::new());
    let mut pairings = experiment.fixed_pairings();
    pairings.retain(|pairing| seen.insert(pairing.key));
    let fixed_games = pairings.len() as u64 * setup.games_a_pairing();
    let mut seconds = fixed_games as f64 * seconds_a_game(&mut runner, &pairings)?;
    let mut further_games = 0;
    for (pairing, games) in
        experiment.studies.iter().filter_map(|study| adaptive_work(experiment, &study.design))
    {
        further_games += games;
        seconds += games as f64 * seconds_a_game(&mut runner, &[pairing])?;
    }
    let further = match further_games {
        0 => String::new(),
        games => {
            format!(", and up to {} more in studies that stop by themselves", HumanCount(games))
        }
    };
    output::print(format_args!(
        "{} is valid: {}, {}, {}\nIt comes to {}{further}: about {} on {}",
        source.origin,
        counted(experiment.players().len() as u64, "player"),
        counted(pairings.len() as u64, "pairing"),
        counted(setup.seeds.len() as u64, "seed"),
        counted(fixed_games, "game"),
        HumanDuration(Duration::from_secs_f64(seconds.clamp(1.0, 1e15))),
        counted(runner.threads() as u64, "thread"),
    ))
}

fn warn_of_names(experiment: &Experiment, defined: &[Arc<Player>]) {
    let taking_part = experiment.players();
    let players = taking_part
        .iter()
        .flat_map(|player| player.steps.iter().map(|step| &step.label).chain([&player.name]));
    let mut seen = HashSet::new();
    for name in players.chain(experiment.studies.iter().map(|study| &study.name)) {
        if looks_like_formula(name) && seen.insert(name) {
            output::warn(format_args!(
                "a spreadsheet would take `{name}` for a formula, so the CSV files put a ' before it"
            ));
        }
    }
    let steps = taking_part.iter().flat_map(|player| player.recipes()).map(|recipe| &recipe.name);
    let used: HashSet<_> = steps
        .chain(taking_part.iter().map(|player| &player.name))
        .chain(experiment.excluded.keys())
        .collect();
    for player in defined.iter().filter(|player| !used.contains(&player.name)) {
        output::warn(format_args!(
            "`{}` is defined, but is in no tournament or study",
            player.name
        ));
    }
}

/// Has each outside program play a pair of games. Those that fail are all listed.
fn try_programs(
    experiment: &mut Experiment,
    players: &[Arc<Player>],
    runner: &Runner,
) -> Result<()> {
    let outside: Vec<_> = players.iter().filter(|player| player.is_outside).cloned().collect();
    if !outside.is_empty() {
        output::note(
            "this config runs outside programs, with your own rights; run it only if you trust them:",
        );
        for player in &outside {
            player.programs().for_each(|program| {
                output::note(format_args!("  {}: {}", player.name, program.describe()))
            });
        }
    }
    let mut failures = Vec::new();
    for (player, trouble) in outside.iter().zip(runner.try_out(&experiment.setup, &outside)?) {
        let trouble = match trouble {
            Err(reason) => format!("can't start: {reason}"),
            Ok(Some(saved)) => format!("failed in a trial game: {}", saved.explain()),
            Ok(None) => continue,
        };
        if player.excludable {
            experiment.exclude(&player.name, &trouble)
        } else {
            failures.push(format!("{} {trouble}", player.name))
        }
    }
    experiment
        .excluded
        .iter()
        .for_each(|(name, reason)| output::warn(format_args!("{name} may be left out: {reason}")));
    if failures.is_empty() { Ok(()) } else { Err(Error::Input(failures.join("\nerror: "))) }
}

/// A typical pairing of a study that adapts, and the most games that it may play.
fn adaptive_work(Experiment { setup, .. }: &Experiment, design: &Design) -> Option<(Pairing, u64)> {
    match design {
        Design::Compare(it) => Some((Pairing::new(setup, &it.a, &it.b), setup.games_a_pairing())),
        Design::Optimise(it) => Some((
            Pairing::new(
                setup,
                &Arc::new(Player::new("the pool", it.pool.clone())),
                &it.against[0],
            ),
            it.budget,
        )),
        Design::Ablation(_) | Design::Sweep(_) => None,
    }
}

/// The mean over a sample of the pairings, with every thread at work.
fn seconds_a_game(runner: &mut Runner, pairings: &[Pairing]) -> Result<f64> {
    let mut timings = Vec::new();
    for pairing in pairings.iter().step_by(pairings.len().div_ceil(TIMED_PAIRINGS).max(1)) {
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
        if pairing.sides.iter().any(|player| player.programs().next().is_some()) {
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
