//! `pegout tactics`, `players`, `features` and `rules`.

use std::path::PathBuf;

use itertools::Itertools;

use super::{flags, output};
use crate::base::error::Result;
use crate::config::Definitions;
use crate::engine::{Param, Range};
use crate::player::{Kind, PlayerKind, Step};
use crate::run::Pegout;

#[derive(clap::Args)]
pub struct Args {
    /// fives-and-threes, trains or tic-tac-toe [default: the config's, or fives-and-threes]
    #[arg(long)]
    game: Option<String>,
    /// Include what this config defines
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    rules: flags::Rules,
}

impl Args {
    fn definitions(&self, app: &Pegout) -> Result<Definitions> {
        app.definitions(self.config.as_deref(), self.rules.of_game(self.game.as_deref()))
    }
}

pub fn tactics(app: &Pegout, args: &Args) -> Result<()> {
    let mut rows = Vec::new();
    let definitions = args.definitions(app)?;
    if definitions.referee.is_some() {
        let steps = definitions.own_players().iter().flat_map(|player| player.tactics());
        rows.extend(steps.map(|step| vec![step.label.clone(), step.keeps.clone()]).unique());
    }
    for recipe in definitions.tactics() {
        let params: Vec<_> = match &recipe.kind {
            Kind::Listed(info) => {
                info.params.iter().map(|param| setting(param).join(": ")).collect()
            }
            _ => recipe.settings.iter().map(|(name, value)| format!("{name} = {value}")).collect(),
        };
        let Step { label, keeps, situation, .. } = recipe.describe(recipe.name.clone());
        let when = if situation.is_empty() { situation } else { format!("when {situation}: ") };
        rows.push(vec![label, format!("{when}keeps {keeps}")]);
        rows.extend(params.into_iter().map(|param| vec![String::new(), format!("  {param}")]));
    }
    output::print(output::columns(&rows))
}

pub fn players(app: &Pegout, args: &Args) -> Result<()> {
    let definitions = args.definitions(app)?;
    let mut rows = Vec::new();
    for name in definitions.player_names() {
        let player = definitions.player(name)?;
        let made_of = match (&player.kind, &player.steps[..]) {
            (PlayerKind::Hosted(host), _) => {
                let joint = if player.has_branches() { "with the branches" } else { "given" };
                format!("{}, {joint} {}", host.keeps, player.list().replace(',', ", "))
            }
            (_, []) => "no tactics".into(),
            (PlayerKind::Program, [program]) => program.keeps.clone(),
            (_, steps) => steps.iter().map(|step| step.with_parameters()).join(", "),
        };
        let lines =
            [player.description.clone(), made_of].into_iter().filter(|line| !line.is_empty());
        rows.extend(lines.zip([name, ""]).map(|(line, name)| vec![name.into(), line]));
    }
    output::print(output::columns(&rows))
}

pub fn features(app: &Pegout, args: &Args) -> Result<()> {
    let definitions = args.definitions(app)?;
    let features = &definitions.game.index().features;
    let mut rows = Vec::new();
    for (of_move, heading) in [
        (false, "Of the position, for any expression:"),
        (true, "Of a move, for `maximise`, `minimise` and `keep`:"),
    ] {
        rows.push(vec![heading.into()]);
        for feature in features.iter().filter(|feature| feature.of_move == of_move) {
            let kind = if feature.is_flag { "true or false" } else { "number" };
            rows.push(vec![format!("  {}", feature.name), kind.into(), feature.about.into()]);
        }
    }
    output::print(output::columns(&rows))
}

pub fn rules(app: &Pegout, args: &Args) -> Result<()> {
    let Definitions { game, rules, .. } = args.definitions(app)?;
    if game.index().is_refereed {
        let set = rules.iter().map(|(name, value)| vec![format!("{name} = {value}")]);
        let heading = vec!["A game of your own takes any rules, from [rules] and --rules.".into()];
        return output::print(output::columns(
            &[heading].into_iter().chain(set).collect::<Vec<_>>(),
        ));
    }
    let row = |rule: &Param| {
        let [default, mut about] = setting(rule);
        let changed = rules.get(rule.name).filter(|&value| *value != rule.range.default_value());
        about.extend(changed.map(|value| format!("; set to {value}")));
        vec![default, about]
    };
    output::print(output::columns(&game.index().rules.iter().map(row).collect::<Vec<_>>()))
}

fn setting(Param { name, about, range, .. }: &Param) -> [String; 2] {
    let default = match range {
        Range::File => String::new(),
        _ => format!(" = {}", range.default_value()),
    };
    [format!("{name}{default}"), format!("{about} ({range})")]
}
