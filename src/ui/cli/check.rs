//! `pegout check`.

use itertools::Itertools;
use std::time::Duration;

use indicatif::HumanDuration;

use super::{flags, output, run};
use crate::base::counting::{count, counted};
use crate::base::error::Result;
use crate::run::Pegout;
use crate::run::check::{Check, Forecast};

/// Find a config's mistakes, and say how long it will take
///
/// It takes every flag of `run`, and writes no results.
///
/// A config's programs run with your own rights, here too. Only a roster's submissions are confined.
#[derive(clap::Args)]
#[command(
    mut_arg("bot_logs", |it| it.help("Show what programs write on standard error")),
    mut_arg("json", |it| it.help("Print the forecast as JSON")),
    mut_args(|it| match it.get_id().as_str() {
        "out" | "fresh" | "redo" | "pdf" => it.help("Accepted as for `run`, and changes nothing"),
        "shard" => it.help("Accepted as for `run`; the forecast is for all the shards together"),
        _ => it,
    })
)]
pub struct Args {
    #[command(flatten)]
    run: run::Args,
    /// Try nothing; list as JSON the files and folders that the config needs, from its own folder
    #[arg(long)]
    files: bool,
    /// Print, as JSON, a hash of how each program answers a fixed sample
    #[arg(long, conflicts_with = "files")]
    answers: bool,
}

pub fn run(app: &Pegout, Args { run, files, answers }: &Args) -> Result<()> {
    let run::Args { config, shard, json, running: flags::Running { bot_logs, .. }, .. } = run;
    let config = config.as_deref().unwrap_or("the built-in config".as_ref());
    let check = Check::read(app, &run.to_run(), *shard)?;
    if *files {
        let paths = check.into_paths();
        return output::print_json(&paths.iter().map(|path| path.to_string_lossy()).collect_vec());
    }
    if *answers {
        return output::print_json(&check.answers(app)?);
    }
    if check.only_defines() && *json {
        return output::print_json(&Forecast { rate_error: Some(0.0), ..Forecast::default() });
    }
    if check.only_defines() {
        return output::print(format_args!(
            "{} is valid. It has nothing to play, but other commands can take it with --config",
            config.display()
        ));
    }
    let (confined, free): (Vec<_>, _) =
        check.programs().into_iter().partition(|it| it.1.is_confined());
    for (programs, heading) in [
        (confined, "these submissions run confined, away from your files and the network:"),
        (
            free,
            "this config runs outside programs, with your own rights; run it only if you trust them:",
        ),
    ] {
        if !programs.is_empty() {
            output::note(heading);
        }
        for (player, program) in programs {
            let watched: Vec<_> = program.watched().map(|file| file.to_string_lossy()).collect();
            let watched = if watched.is_empty() { "no file".into() } else { watched.join(", ") };
            let (name, command) = (&player.name, program.describe());
            output::note(format_args!("  {name}: {command} (watching {watched})"));
        }
    }
    if *bot_logs {
        check.show_logs();
    }
    let forecast = check.forecast(app)?;
    if *json {
        return output::print_json(&forecast);
    }
    let (about, caveat) = match forecast.is_cut_short {
        true => ("perhaps", ", or far longer: its games were too slow to time them all"),
        false => ("about", ""),
    };
    let further = match forecast.further_games {
        0 => String::new(),
        games => format!(", and up to {} more in studies that stop by themselves", count(games)),
    };
    output::print(format_args!(
        "{} is valid: {}, {}, {}\nIt comes to {}{further}: {about} {} on {}{caveat}{}",
        config.display(),
        counted(forecast.players as u64, "player"),
        counted(forecast.pairings as u64, "pairing"),
        counted(forecast.seeds as u64, "seed"),
        counted(forecast.games, "game"),
        HumanDuration(Duration::from_secs_f64(forecast.seconds.clamp(1.0, 1e15))),
        counted(forecast.threads as u64, "thread"),
        precision(&forecast),
    ))
}

/// Lines on the pairings that are known before play, if there are any.
fn precision(Forecast { pairings, rate_error, findable, .. }: &Forecast) -> String {
    let Some(rate_error) = rate_error.filter(|_| *pairings > 0) else { return String::new() };
    let points =
        |size: f64| format!("{:.*}", if size < 0.002 { 2 } else { 1 }, (100.0 * size).max(0.01));
    let case = |&(share, effect): &(f64, f64)| {
        let (effect, percent) = (points(effect), 100.0 * share);
        format!("{effect} points, if {percent:.0}% of games end otherwise without the tactic")
    };
    let effects = match findable.as_deref() {
        None => String::new(),
        Some([]) => ". That is too few games for an ablation".into(),
        Some(cases) => {
            let cases = cases.iter().map(case).join("; or of ");
            format!("\nAn ablation could find an effect of about {cases}")
        }
    };
    let error = points(rate_error);
    format!("\nA win rate will be known to about {error} points either way{effects}")
}
