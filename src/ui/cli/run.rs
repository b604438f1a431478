//! `pegout run`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{flags, output, pdf};
use crate::base::error::Result;
use crate::config;
use crate::run::ablate::STUDY;
use crate::run::{Pegout, Run, execution};
use crate::runner::Shard;
use crate::store::Folder;

/// Play all that a config asks for, and write the result folder
///
/// Games that the folder already holds are not played again, so the same command resumes a run.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The experiment, or - for standard input [default: a built-in one]
    pub config: Option<PathBuf>,
    /// The result folder [default: results/<config's name>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Games for each pairing and each seed, in place of the config's
    #[arg(long, value_name = "N", value_parser = flags::games)]
    games: Option<u64>,
    #[command(flatten)]
    seeds: flags::Seeds,
    #[command(flatten)]
    rules: flags::Rules,
    /// Play only part I of N, for `pegout merge` to join
    #[arg(long, value_name = "I/N", conflicts_with = "pdf")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub running: flags::Running,
    #[command(flatten)]
    pdf: pdf::Flag,
    /// Print the findings as JSON
    #[arg(long)]
    pub json: bool,
}

pub fn run(app: &Pegout, args: &Args) -> Result<()> {
    let (run, folder) = (args.to_run(), args.folder());
    let Some(shard) = args.shard else {
        let play = || output::print_run(&app.execute(&run)?, &folder, args.json);
        return args.pdf.after(&folder, play);
    };
    let excluded = execution::shard(app, &run, shard)?;
    output::warn_of_excluded(&excluded);
    let folder = folder.to_string_lossy();
    if args.json {
        let result = json!({ "folder": folder, "shard": shard, "excluded": excluded });
        return output::print_json(&result);
    }
    output::print(format_args!(
        "Shard {shard} is in {folder}; `pegout merge` joins the shards once all are done"
    ))
}

impl Args {
    pub fn to_run(&self) -> Run {
        let mut run = self.config.as_ref().map_or_else(Run::built_in, Run::file);
        if let Some(games) = self.games {
            run = run.games(games);
        }
        if let seeds @ [_, ..] = self.seeds.all() {
            run = run.seeds(seeds.iter().copied());
        }
        self.running.applied_to(run.rules(&self.rules.text).out(self.folder()))
    }

    fn folder(&self) -> PathBuf {
        // The config that `ablate` leaves goes on in the folder that holds it.
        let study =
            self.config.as_deref().filter(|path| path.ends_with(STUDY) && self.shard.is_none());
        let holder = study
            .and_then(Path::parent)
            .map(|it| Path::new(if it == "" { "." } else { "" }).join(it));
        if let Some(folder) = self.out.clone().or(holder.filter(|it| Folder::holds_results(it))) {
            return folder;
        }
        let stem = self.config.as_deref().and_then(Path::file_stem);
        let name =
            stem.map(|stem| stem.to_string_lossy()).filter(|stem| stem.contains(|c| c != '.'));
        let name = match name {
            Some(name) if name == config::STANDARD_INPUT => "experiment".into(),
            name => name.unwrap_or("default".into()),
        };
        let shard = self.shard.map(|Shard { index, count }| format!("-shard-{index}-of-{count}"));
        Path::new("results").join(format!("{name}{}", shard.unwrap_or_default()))
    }
}
