//! `pegout play`.

use std::path::PathBuf;
use std::sync::Arc;

use super::{flags, output};
use crate::base::error::{Error, Result};
use crate::config::Definitions;
use crate::engine::Game;
use crate::games::fives_and_threes::{FivesAndThrees, strong};
use crate::games::tic_tac_toe::{self, Model};
use crate::run::Pegout;
use crate::ui::models::fives::{Fives, Lobby};
use crate::ui::models::tic_tac_toe::{Options, TicTacToe};
use crate::ui::models::{Refusal, Searches, Side};
use crate::ui::terminal::{self, FivesScreen, TicTacToeScreen};

/// A search that has been cancelled may take a moment to end.
const MAX_SEARCHES: usize = 2;
const USUAL_OPPONENT: &str = "skilled";

/// Play against the computer in the terminal
#[derive(clap::Args)]
pub struct Args {
    /// fives-and-threes or tic-tac-toe
    game: String,
    /// Who starts
    #[arg(long, value_enum, ignore_case = true, value_name = "WHO", default_value_t = Side::You)]
    first: Side,
    #[command(flatten)]
    table: TableArgs,
    /// Tic-tac-toe: rows and columns, from 1 to 8 [default: the config's, or 3]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// Tic-tac-toe: pure-minimax, pure-alpha-beta, mutable, object or fast [default: fast]
    #[arg(long, value_name = "NAME")]
    model: Option<Model>,
}

/// What `play` and `serve` share.
#[derive(clap::Args)]
pub struct TableArgs {
    /// Supplies the rules, and more players to play against
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    rules: flags::Rules,
    /// Fives and threes: the opponent, as a name or a list of tactics [default: skilled]
    #[arg(long, value_name = "PLAYER")]
    against: Option<String>,
    /// Fives and threes: fixes the deals and the computer's luck [default: new ones every game]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

pub fn run(app: &Pegout, args: &Args) -> Result<()> {
    let Args { game, first, table, size, model } = args;
    let game = app.games().find(game).map_err(Error::Input)?;
    let (name, searches) = (game.index().name, Searches::at_most(MAX_SEARCHES));
    let refuse_flag = |flag, is_given: bool| match is_given {
        true => Err(Error::Input(format!("{flag} is not for {name}; see `play --help`"))),
        false => Ok(()),
    };
    match name {
        FivesAndThrees::NAME => {
            refuse_flag("--size", size.is_some())?;
            refuse_flag("--model", model.is_some())?;
            terminal::play::<FivesScreen>(Fives::new(table.lobby(app)?, *first, searches))
        }
        tic_tac_toe::TicTacToe::NAME => {
            refuse_flag("--against", table.against.is_some())?;
            refuse_flag("--seed", table.seed.is_some())?;
            let rules = table.definitions(app, name)?.rules;
            let size = size.unwrap_or_else(|| rules.int("size"));
            let options = Options { size, first: *first, model: model.unwrap_or_default() };
            let game = TicTacToe::new(options, searches)
                .map_err(|Refusal(why)| Error::Input(format!("--size: {why}")))?;
            terminal::play::<TicTacToeScreen>(game)
        }
        _ => Err(Error::Input(format!(
            "{name} can't be played in the terminal; the choices are: fives-and-threes, tic-tac-toe"
        ))),
    }
}

impl TableArgs {
    fn definitions(&self, app: &Pegout, game: &str) -> Result<Definitions> {
        app.definitions(self.config.as_deref(), self.rules.of_game(Some(game)))
    }

    pub fn lobby(&self, app: &Pegout) -> Result<Arc<Lobby>> {
        let definitions = self.definitions(app, FivesAndThrees::NAME)?;
        let catalogue = definitions.game.catalogue::<FivesAndThrees>().ok_or_else(|| {
            Error::Input("another game has taken the place of fives and threes".into())
        })?;
        let rules = FivesAndThrees::from_settings(&definitions.rules);
        strong::doubt(rules).iter().for_each(output::warn);
        let names = definitions.player_names();
        let listed = names.iter().map(|name| definitions.player(name));
        let mut opponents = listed.collect::<Result<Vec<_>>>()?;
        opponents.retain(|player| !definitions.broken.contains_key(&player.name));
        let usual_opponent = match &self.against {
            Some(text) => definitions.ready_player(text, output::warn)?,
            None => {
                let usual = opponents.iter().find(|player| player.name == USUAL_OPPONENT);
                usual.or(opponents.first()).cloned().ok_or_else(|| {
                    Error::Input("there is no player to play against; give --against".into())
                })?
            }
        };
        if opponents.iter().all(|player| player.name != usual_opponent.name) {
            opponents.push(usual_opponent.clone());
        }
        let (catalogue, recipes, seed) = (catalogue.clone(), definitions.recipes, self.seed);
        Ok(Arc::new(Lobby { rules, catalogue, recipes, opponents, usual_opponent, seed }))
    }
}
