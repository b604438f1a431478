//! `pegout review`.

use std::path::PathBuf;

use serde_json::{Map, Value, json};

use super::{flags, output, progress};
use crate::base::error::Result;
use crate::base::limits;
use crate::run::Pegout;
use crate::run::config::Config;
use crate::run::review::Reviewer;
use crate::store::losses::{Blunder, PARTS};
use crate::studies::review::{Part, Reviewed, Suggestion, in_full};

/// Find a player's worst moves, and the edits that would gain most
///
/// A player is a name, or a list of tactics such as win,block-win,highest.
#[derive(clap::Args)]
pub struct Args {
    /// With --record, a name in the file [default: the first game's P1]
    #[arg(required_unless_present = "record")]
    player: Option<String>,
    /// Its opponent [default: greedy]
    #[arg(long, value_name = "PLAYER")]
    against: Option<String>,
    /// How many games to judge [default: 200, or all that are recorded]
    #[arg(long, value_name = "N", value_parser = |text: &str| flags::games_in(text, limits::REVIEWED_GAMES))]
    games: Option<u64>,
    /// The games that confirm each edit; 0 tries none [default: 20000, or 1000 for programs and searches]
    #[arg(long, value_name = "N", value_parser = |text: &str| flags::games_in(text, 0..=*limits::GAMES.end()))]
    edit_games: Option<u64>,
    /// Judge the games in this file, and play none
    #[arg(long, value_name = "FILE", conflicts_with_all = ["against", "edit_games"])]
    record: Option<PathBuf>,
    #[command(flatten)]
    play: flags::Play,
    /// Print one JSON object in place of the text
    #[arg(long)]
    json: bool,
}

pub fn run(app: &Pegout, args: &Args) -> Result<()> {
    let &Args { games, edit_games, play: flags::Play { seed, bot_logs, .. }, .. } = args;
    let threads = args.play.threads.count;
    let overrides = args.play.rules.of_game(args.play.game.as_deref());
    let config = Config::load(app.games(), args.play.config.as_deref(), overrides)?;
    let players: Vec<_> = args.player.iter().chain(&args.against).map(String::as_str).collect();
    let config = config.for_players(app.games(), &players)?;
    config.note_on_rules().filter(|_| args.record.is_none()).inspect(|note| output::note(note));
    if bot_logs {
        config.definitions.show_logs();
    }
    let reviewer = Reviewer { app, config, games, seed, threads, observer: progress::observer() };
    let player = args.player.as_deref();
    let reviewed = match &args.record {
        Some(path) => reviewer.of_records(path, player)?,
        None => {
            reviewer.of_player(player.unwrap_or_default(), args.against.as_deref(), edit_games)?
        }
    };
    match args.json {
        true => output::print_json(&as_json(&reviewed)),
        false => output::print(in_full(&reviewed)),
    }
}

fn as_json(reviewed: &Reviewed) -> Value {
    let appraisal = &reviewed.appraisals[0];
    let (whole, losses) = (reviewed.whole(appraisal), &appraisal.losses);
    let by_name = |parts: Vec<Part>| -> Map<_, _> {
        parts.into_iter().map(|part| (part.name, part.loss.value.into())).collect()
    };
    let mistake = |it: &Blunder| {
        json!({
            "study": "review",
            "player": reviewed.player,
            "opponent": appraisal.opponent,
            "game": it.place[0],
            "round": it.place[1],
            "move": it.place[2],
            "played": it.moves[0],
            "best": it.moves[1],
            "loss": it.lost as f64 / PARTS,
            "tactic": reviewed.name_of(it.chooser, losses),
            "phase": reviewed.judge.phases.get(it.phase),
            "position": it.position,
            "reasons": reviewed.reasons(it),
            "chance_played": reviewed.chances(it).map(|[played, _]| played),
            "chance_best": reviewed.chances(it).map(|[_, best]| best),
        })
    };
    let edit = |it: &Suggestion| {
        let gain = it.gain().estimate;
        json!({
            "edit": it.edit.to_string(),
            "tactics": it.edited.player.list(),
            "games": it.edited.score().games(),
            "win_rate": it.edited.win_rate().value,
            "effect": gain.value,
            "ci": [gain.low, gain.high],
            "p_adjusted": it.p_adjusted,
            "turns_left": it.added().map(|(_, left)| left),
        })
    };
    json!({
        "player": reviewed.player,
        "opponent": appraisal.opponent,
        "games": appraisal.games(),
        "turns": whole.turns,
        "faults": losses.forfeits,
        "loss_per_game": whole.loss.value,
        "ci": [whole.loss.low, whole.loss.high],
        "unit": reviewed.judge.unit.as_deref().unwrap_or("wins"),
        "is_estimate": !reviewed.judge.is_exact,
        "by_tactic": by_name(reviewed.by_tactic(appraisal)),
        "by_phase": by_name(reviewed.by_phase(appraisal)),
        "mistakes": losses.mistakes().map(mistake).collect::<Vec<_>>(),
        "edits": appraisal.suggestions.iter().map(edit).collect::<Vec<_>>(),
    })
}
