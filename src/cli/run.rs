//! `pegout run`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use indicatif::HumanCount;

use super::finished::{self, Finished};
use super::{flags, manifest, output};
use crate::app::Pegout;
use crate::config::{self, Config, Source};
use crate::error::{Error, Result};
use crate::id::Id;
use crate::plan::Experiment;
use crate::runner::{Runner, Shard};

const DEFAULT_CONFIG: &str = include_str!("../../configs/default.toml");

/// Play everything that a config asks for, and write the result folder
///
/// Games that the folder already holds are not played again, so the same command resumes a run.
#[derive(clap::Args)]
pub struct Args {
    /// The experiment [default: a built-in one]
    config: Option<PathBuf>,
    /// The result folder [default: results/<config's name>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Games for each pairing and each seed, in place of the config's
    #[arg(long, value_name = "N", value_parser = flags::games)]
    games: Option<u64>,
    /// One seed, in place of the config's
    #[arg(long, value_name = "S", conflicts_with = "seeds")]
    seed: Option<u64>,
    /// A range of seeds with both ends, or a list with commas
    #[arg(long, value_name = "A..B", value_parser = |text: &str| config::parse_seeds(text).map(Arc::<[u64]>::from))]
    seeds: Option<Arc<[u64]>>,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = flags::threads)]
    threads: Option<usize>,
    /// Play only part I of N, for `pegout merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// First remove what pegout wrote in the folder, stored games included
    #[arg(long)]
    fresh: bool,
}

pub fn run(app: &Pegout, args: &Args) -> Result<()> {
    let source = args
        .config
        .as_deref()
        .map_or_else(|| Ok(Source::built_in(DEFAULT_CONFIG)), Source::read)?;
    let mut config = Config::parse(app, &source, None)?;
    args.apply_to(&mut config.experiment);
    config.check_runnable(&source)?;
    config.warnings().iter().for_each(output::warn);
    let Config { mut experiment, definitions, .. } = config;
    let (plan, filled) = (plan_of(&experiment), config::filled(&experiment));

    let folder = finished::open_for_results(&args.folder())?;
    if args.shard.is_some()
        && !args.fresh
        && Finished::read(&folder.root).is_ok_and(|there| there.shard != args.shard)
    {
        let cause = "it holds a whole run or another shard; give each shard a folder of its own";
        return Err(Error::bad_path("use", &folder.root, cause));
    }
    let mut runner = Runner::new(&*definitions.game, args.threads)?;
    experiment.prepare(&runner)?;
    if args.fresh {
        folder.clear()?;
    }
    runner.store = finished::open_store(&folder)?;
    runner.on_resume = Some(output::note);

    let started = Instant::now();
    let played = match args.shard {
        Some(shard) => experiment.play_shard(&mut runner, shard).map(|()| None),
        None => experiment.clone().conduct(&mut runner).map(Some),
    };
    let synced = runner.store.sync();
    if let Err(Error::Interrupted) = played {
        output::note(
            "the finished games are stored; the same command, without --fresh, goes on from there",
        );
    }
    let (findings, (), elapsed) = (played?, synced?, started.elapsed());
    output::note(format_args!(
        "played {} games in {:.1} s",
        HumanCount(runner.played),
        elapsed.as_secs_f64()
    ));
    let manifest = manifest::of_run(filled, args.shard, &runner, elapsed);
    drop(runner);

    let config_folder =
        args.config.as_ref().and_then(|_| finished::way_between(&folder.root, &source.folder));
    let command = args.command(app, &experiment);
    Finished { experiment, plan, shard: args.shard, command, config_folder, manifest }
        .publish(&folder, findings)
}

/// The reasons for leaving a player out may name paths, which differ between machines.
fn plan_of(experiment: &Experiment) -> Id {
    let Experiment { setup, tournament, studies, excluded, .. } = experiment;
    Id::of(&(setup, tournament, studies, excluded.keys().collect::<Vec<_>>()))
}

impl Args {
    fn apply_to(&self, Experiment { setup, .. }: &mut Experiment) {
        if let Some(games) = self.games {
            setup.games = games.next_multiple_of(2);
        }
        if let Some(seeds) = self.seed.map(|seed| [seed].into()).or_else(|| self.seeds.clone()) {
            setup.seeds = seeds;
        }
    }

    fn folder(&self) -> PathBuf {
        let stem = self.config.as_deref().and_then(Path::file_stem);
        let name =
            stem.map(|stem| stem.to_string_lossy()).filter(|stem| stem.contains(|c| c != '.'));
        let name = name.unwrap_or("default".into());
        let shard = self.shard.map(|Shard { index, count }| format!("-shard-{index}-of-{count}"));
        self.out.clone().unwrap_or_else(|| {
            Path::new("results").join(format!("{name}{}", shard.unwrap_or_default()))
        })
    }

    /// The arguments that decide the results, and no others.
    fn command(&self, app: &Pegout, Experiment { setup, .. }: &Experiment) -> Vec<String> {
        let mut command = vec![app.program_name(), "run".into()];
        command.extend(self.config.iter().map(|config| config.display().to_string()));
        if self.games.is_some() {
            command.extend(["--games".into(), setup.games.to_string()]);
        }
        match &setup.seeds[..] {
            _ if self.seed.is_none() && self.seeds.is_none() => {}
            [seed] => command.extend(["--seed".into(), seed.to_string()]),
            seeds @ [first, .., last] if seeds.iter().copied().eq(*first..=*last) => {
                command.extend(["--seeds".into(), format!("{first}..{last}")]);
            }
            seeds => command.extend([
                "--seeds".into(),
                seeds.iter().map(u64::to_string).collect::<Vec<_>>().join(","),
            ]),
        }
        command
    }
}
