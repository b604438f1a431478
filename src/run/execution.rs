//! Carrying out a run: from its config, through its games, to its folder.

use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use super::class::{self, Feedback, Subjects};
use super::config::Config;
use super::editions::Editions;
use super::notes::ConfigFingerprint;
use super::plan::Plan;
use super::stages::{Decisions, Experiment};
use super::stored::StoredRun;
use super::{Pegout, Run, RunResult, diff, manifest, needed, publish};
use crate::base::disk::way_between;
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::config::{Definitions, Overrides};
use crate::player::{Excluded, Player};
use crate::programs::Log;
use crate::report::{Findings, file_stem};
use crate::runner::{Event, Shard};
use crate::store::Folder;

const SHARDS_NEED_A_SEED: &str = "a roster's seed is secret, and each shard would draw its own; give them all \
    the same `--seed`, of 12 digits or more, and keep it from the class";

/// What came of a run, or of one shard of it.
struct Outcome {
    decisions: Decisions,
    manifest: serde_json::Value,
    /// A shard has none.
    findings: Option<Findings>,
    games_played: u64,
}

pub(super) fn whole(app: &Pegout, run: &Run) -> Result<RunResult> {
    let Outcome { findings, games_played, .. } = run.stop.applied_to(|| execute(app, run, None))?;
    Ok(RunResult::new(findings.expect("a whole run has findings"), games_played))
}

/// Plays one shard into the run's folder, and says who was left out.
pub(crate) fn shard(app: &Pegout, run: &Run, shard: Shard) -> Result<Excluded> {
    run.stop.applied_to(|| execute(app, run, Some(shard))).map(|outcome| outcome.decisions.excluded)
}

fn execute(app: &Pegout, run: &Run, shard: Option<Shard>) -> Result<Outcome> {
    let source = run.source()?;
    let mut config =
        Config::parse(app.games(), &source, Overrides { game: None, rules: &run.rules })?;
    run.apply_to(&mut config.plan.setup)?;
    config.check_runnable(&source)?;
    check_flags(&config, run, shard)?;
    let is_seed_secret = config.wants_secret_seed && run.seeds.is_none();
    let folder = run.out.as_deref().map(|root| open(root, shard, run.is_fresh)).transpose()?;
    let secret = || folder.as_ref().map_or_else(Id::secret, Folder::secret);
    let run = &if is_seed_secret {
        run.clone().seeds([class::secret_seed(secret()?)])
    } else {
        run.clone()
    };
    run.apply_to(&mut config.plan.setup)?;
    if config.plan.documents.layout.anonymous {
        class::give_aliases(&mut config.plan.documents.students, secret()?);
    }

    config.note_on_rules().into_iter().for_each(|note| run.observer.note(note));
    let (config, mut outcome) = play_mending(app, run, shard, config, folder.as_ref())?;

    if let Some(folder) = &folder {
        let (plan, broken) = (config.plan.clone(), config.definitions.broken.clone());
        let (feedback, found) = feedback(app, run, config, &outcome, folder)?.unzip();
        let stored = StoredRun {
            identity: identity(&plan, &broken),
            feedback,
            command: run.command(app.program_name(), &plan.setup),
            plan,
            decisions: outcome.decisions.clone(),
            shard,
            config_folder: way_between(&folder.root, &source.folder)
                .filter(|_| run.file_path().is_some()),
            config: run.file_path().and_then(|path| ConfigFingerprint::of(path, &source.text)),
            manifest: outcome.manifest.take(),
        };
        let last = StoredRun::read_whole(&folder.root).ok().filter(|_| run.redo.is_empty());
        if let Some((last, found)) = last.zip(outcome.findings.as_ref()) {
            let changes = diff::since(&folder.root, &last, &stored, found);
            changes.into_iter().for_each(|line| run.observer.note(line));
        }
        publish::write(folder, &stored, outcome.findings.as_ref(), found.as_ref())?;
    }
    Ok(outcome)
}

/// Fails if the players to redo, or the shard, don't suit the config.
pub(super) fn check_flags(config: &Config, run: &Run, shard: Option<Shard>) -> Result<()> {
    run.redo.iter().try_for_each(|name| taking_part(config, name).map(drop))?;
    if config.wants_secret_seed && run.seeds.is_none() && shard.is_some() {
        return Err(Error::Input(SHARDS_NEED_A_SEED.into()));
    }
    Ok(())
}

/// Plays a config with the branches that its players need kept on, and gives the config that has them so.
fn play_mending(
    app: &Pegout,
    run: &Run,
    shard: Option<Shard>,
    config: Config,
    folder: Option<&Folder>,
) -> Result<(Config, Outcome)> {
    let mut config = needed::after_trials(app, config, run.threads)?;
    config.warnings().into_iter().for_each(|warning| run.observer.warn(warning));
    let mut outcome = play(app, run, shard, &config, folder)?;
    while let Some(findings) = &outcome.findings
        && let Some(mended) = needed::after_play(app, &config, findings, run.threads)?
    {
        config = mended;
        let next = play(app, &going_on(run), shard, &config, folder)?;
        outcome = Outcome { games_played: outcome.games_played + next.games_played, ..next };
    }
    Ok((config, outcome))
}

/// The same run, for more games after its first.
fn going_on(run: &Run) -> Run {
    let mut again = run.clone().fresh(false);
    again.redo.clear();
    again
}

/// Studies each student's best player, if the config asks for that. The league has said all that
/// there is to warn of, so this shows only its progress.
fn feedback(
    app: &Pegout,
    run: &Run,
    config: Config,
    league: &Outcome,
    folder: &Folder,
) -> Result<Option<(Feedback, Findings)>> {
    let subjects =
        league.findings.as_ref().and_then(|found| Subjects::of(found, &config.definitions));
    let Some(subjects) = subjects else { return Ok(None) };
    run.observer.note("studying each student's best player, for the feedback".into());
    let observer = run.observer.clone();
    let quiet = going_on(run).bot_logs(false).observer(move |event| {
        if matches!(event, Event::Progress { .. } | Event::Stopped) {
            observer.tell(event);
        }
    });
    let (Config { plan, .. }, Outcome { decisions, findings, .. }) =
        play_mending(app, &quiet, None, config.for_feedback(subjects), Some(folder))?;
    Ok(findings.map(|found| (Feedback { plan, decisions }, found)))
}

/// Plays a config's games, into the folder's store if there is one.
fn play(
    app: &Pegout,
    run: &Run,
    shard: Option<Shard>,
    config: &Config,
    folder: Option<&Folder>,
) -> Result<Outcome> {
    let (Config { plan, definitions, .. }, observer) = (config, &run.observer);
    let redo = run.redo.iter().map(|name| taking_part(config, name)).collect::<Result<Vec<_>>>()?;
    match (folder, run.keeps_logs) {
        (Some(folder), true) => keep_logs(definitions, plan, &folder.root)?,
        (None, true) => definitions.show_logs(),
        (_, false) => {}
    }
    let mut runner = app.runner(definitions, run.threads, observer)?;
    let mut experiment =
        Experiment::new(plan, Decisions::new(&plan.setup, definitions.broken.clone()));
    experiment.prepare(&runner)?;
    let mut editions = None;
    if let Some(folder) = folder {
        if run.is_fresh {
            folder.clear()?;
        }
        runner.store = publish::open_store(folder, observer)?;
        editions =
            Some(Editions::establish(&mut experiment, &mut runner, definitions, &redo, observer)?);
    }

    let started = Instant::now();
    let played = match shard {
        Some(shard) => experiment.play_shard(&mut runner, shard).map(|decisions| (decisions, None)),
        None => experiment.play(&mut runner).map(|(decisions, found)| (decisions, Some(found))),
    };
    let time = started.elapsed();
    let confirmed = match (&played, editions) {
        (_, None) => Ok(()),
        (Err(Error::Interrupted), Some(editions)) => {
            editions.confirm_after_interruption(&mut runner);
            Ok(())
        }
        (_, Some(editions)) => editions.confirm(&mut runner),
    };
    let synced = runner.store.sync();
    if let (Err(Error::Interrupted), Some(_)) = (&played, &folder) {
        observer.tell(Event::Stopped);
    }
    let ((decisions, findings), (), ()) = (played?, confirmed?, synced?);
    observer.tell(Event::Played { games: runner.played, time });
    let manifest = manifest::of_run(plan, shard, &runner, time);
    Ok(Outcome { decisions, findings, games_played: runner.played, manifest })
}

/// The player that `--redo` names.
fn taking_part(Config { plan, definitions, .. }: &Config, name: &str) -> Result<Arc<Player>> {
    let player =
        definitions.player(name).map_err(|cause| Error::Input(format!("--redo: {cause}")))?;
    let programs = definitions.programs_in(plan.asked_steps());
    let mut all = plan.players().into_iter().chain(programs.iter().map(|(player, _)| player));
    if all.any(|other| other.id() == player.id()) {
        return Ok(player);
    }
    Err(Error::Input(format!("--redo: `{}` takes no part in this experiment", player.name)))
}

/// A file for each program under `logs/`, which each run adds to.
fn keep_logs(definitions: &Definitions, plan: &Plan, root: &Path) -> Result<()> {
    let folder = root.join("logs");
    let programs = definitions.programs_in(plan.asked_steps());
    for (number, (player, program)) in (1_usize..).zip(programs) {
        let path = folder.join(file_stem(&[&number.to_string(), &player.name]) + ".log");
        let file = fs::create_dir_all(&folder).and_then(|()| {
            File::options().read(true).write(true).create(true).truncate(false).open(&path)
        });
        program.keep_log(Log::File(
            file.map_err(|cause| Error::bad_path("write", &path, cause))?.into(),
        ));
    }
    Ok(())
}

fn open(root: &Path, shard: Option<Shard>, is_fresh: bool) -> Result<Folder> {
    let folder = publish::open(root)?;
    let holds_another = || StoredRun::read(root).is_ok_and(|there| there.shard != shard);
    if shard.is_some() && !is_fresh && holds_another() {
        let cause = "it holds a whole run or another shard; give each shard a folder of its own";
        return Err(Error::bad_path("use", root, cause));
    }
    Ok(folder)
}

/// The reasons why an entrant is broken may name paths, which differ between machines.
fn identity(Plan { setup, tournament, studies, .. }: &Plan, broken: &Excluded) -> Id {
    Id::of(&(setup, tournament, studies, broken.keys().collect::<Vec<_>>()))
}
