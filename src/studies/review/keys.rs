//! `[[review]]`.

use std::sync::Arc;

use super::Review;
use crate::base::limits;
use crate::config::{Definitions, Fields};
use crate::engine::{JudgeInfo, Settings};
use crate::player::{Kind, Player, Recipe};
use crate::studies::common::Study;

const DEFAULT_GAMES: u64 = 200;
/// The games that confirm an edit, for each that is judged: with quick players, and with slow ones.
const EDIT_GAMES_EACH: [u64; 2] = [100, 5];

pub const KEYS: &[&str] = &["player", "against", "games", "edit_games"];

pub fn read(definitions: &Definitions, fields: &Fields<'_>) -> Option<Box<dyn Study>> {
    let against = definitions.read_against(fields);
    let games = fields.get("games").and_then(|node| node.int(limits::REVIEWED_GAMES));
    let edit_games = fields.get("edit_games").and_then(|node| node.int(0..=*limits::GAMES.end()));
    let player = definitions.read_one(fields.require("player")?)?;
    let review = Review::new(definitions, player, against, games, edit_games);
    Some(Box::new(review.map_err(|cause| fields.table.mistake(cause)).ok()?))
}

pub fn judge_of(definitions: &Definitions) -> Result<JudgeInfo, String> {
    let index = definitions.game.index();
    index.judge.clone().ok_or_else(|| match index.is_refereed {
        true => "a review needs a judge of moves, which a referee's game doesn't have; \
                 an [[ablation]] shows what each tactic is worth"
            .into(),
        false => {
            format!("{} has no judge to review moves; `Catalogue::judge` gives it one", index.name)
        }
    })
}

impl Review {
    /// A review, with the defaults for the counts that aren't given.
    pub fn new(
        definitions: &Definitions,
        player: Arc<Player>,
        against: Vec<Arc<Player>>,
        games: Option<u64>,
        edit_games: Option<u64>,
    ) -> Result<Review, String> {
        let is_slow = against.iter().chain([&player]).any(|it| definitions.is_slow(it));
        let games = games.unwrap_or(DEFAULT_GAMES);
        let usual = games.max(DEFAULT_GAMES) * EDIT_GAMES_EACH[usize::from(is_slow)];
        let mut pool = definitions.built_in_tactics();
        pool.retain(|recipe| {
            !recipe.is_slow() && definitions.check(recipe, &definitions.rules).is_ok()
        });
        let as_list = player.is_program().then(|| {
            let whole =
                Recipe::new(&player.name, Kind::Player(player.clone()), Settings::default());
            Arc::new(Player::new(&player.name, definitions.recipes.steps(vec![whole])))
        });
        Ok(Review {
            judge: judge_of(definitions)?,
            edit_games: edit_games.unwrap_or(usual).next_multiple_of(2),
            pool: definitions.recipes.steps(pool),
            player,
            against,
            games,
            as_list,
        })
    }
}
