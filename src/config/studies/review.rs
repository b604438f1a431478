//! `[[review]]`.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::Syntax;
use crate::config::definitions::Definitions;
use crate::config::fields::Fields;
use crate::config::resolved::names;
use crate::engine::{JudgeInfo, Settings};
use crate::plan::{Design, Review, limits};
use crate::player::{Kind, Player, Recipe};

pub const SYNTAX: Syntax =
    Syntax { table: "review", keys: &["player", "against", "games", "edit_games"], read };
const DEFAULT_GAMES: u64 = 200;
/// The games that confirm an edit, for each that is judged: with quick players, and with slow ones.
const EDIT_GAMES_EACH: [u64; 2] = [100, 5];

fn read(definitions: &Definitions, fields: &Fields<'_>) -> Option<Design> {
    let against = definitions.read_against(fields);
    let games = fields.get("games").and_then(|node| node.int(limits::REVIEWED_GAMES));
    let edit_games = fields.get("edit_games").and_then(|node| node.int(0..=*limits::GAMES.end()));
    let player = definitions.read_one(fields.require("player")?)?;
    let review = definitions.review(player, against, games, edit_games);
    review.map(Design::Review).map_err(|cause| fields.table.mistake(cause)).ok()
}

impl Definitions {
    pub fn judge(&self) -> Result<JudgeInfo, String> {
        let index = self.game.index();
        index.judge.clone().ok_or_else(|| {
            format!("{} has no judge to review moves; `Catalogue::judge` gives it one", index.name)
        })
    }

    /// A review, with the defaults for the counts that aren't given.
    pub fn review(
        &self,
        player: Arc<Player>,
        against: Vec<Arc<Player>>,
        games: Option<u64>,
        edit_games: Option<u64>,
    ) -> Result<Review, String> {
        let is_slow = against.iter().chain([&player]).any(|it| self.is_slow(it));
        let games = games.unwrap_or(DEFAULT_GAMES);
        let usual = games.max(DEFAULT_GAMES) * EDIT_GAMES_EACH[usize::from(is_slow)];
        let mut pool = self.built_in_tactics();
        pool.retain(|recipe| !recipe.is_slow() && self.check(recipe, &self.rules).is_ok());
        let as_list = player.is_program().then(|| {
            let whole =
                Recipe::new(&player.name, Kind::Player(player.clone()), Settings::default());
            Arc::new(Player::new(&player.name, self.recipes.steps(vec![whole])))
        });
        Ok(Review {
            judge: self.judge()?,
            edit_games: edit_games.unwrap_or(usual).next_multiple_of(2),
            pool: self.recipes.steps(pool),
            player,
            against,
            games,
            as_list,
        })
    }
}

pub fn resolved(Review { player, against, games, edit_games, .. }: &Review) -> Json {
    json!({ "player": player.name, "against": names(against), "games": games, "edit_games": edit_games })
}
