//! `pegout advise`.

use std::path::PathBuf;

use itertools::Itertools;
use serde_json::json;

use super::{flags, output};
use crate::base::error::{Error, Result};
use crate::base::tile;
use crate::engine::{Game, Luck, Move, Moves, Protocol, interrupted};
use crate::games::fives_and_threes::strong::{self, EnteredPosition, Prospect};
use crate::games::fives_and_threes::{Ends, FivesAndThrees, Play, View};
use crate::run::Pegout;

/// An alias, since clap takes a `Vec` for a flag that may be repeated.
type Tiles = Vec<(u32, u32)>;
type Suits = Vec<u8>;

/// Say what a player would do in a position, and why
///
/// The game is fives and threes, and it is your turn. Give --order if you remember it: the champion
/// learns much from it, and an outside program can't be asked without it. Without it, whoever has
/// played more tiles is taken to have led, and you if you have played as many.
#[derive(clap::Args)]
pub struct Args {
    /// A name, or a list of tactics such as win,block-win,highest
    player: String,
    /// The tiles that you hold, as "5-4 3-3", "(5,4) (3,3)" or "[5|4][3|3]"
    #[arg(long, value_name = "TILES", value_parser = tile::parse_list)]
    hand: Tiles,
    /// The tiles on the board, from left to right [default: none]
    #[arg(long, value_name = "TILES", value_parser = tile::parse_list)]
    board: Option<Tiles>,
    /// Your score and the opponent's
    #[arg(long, value_name = "MINE,THEIRS", default_value = "0,0", value_parser = scores)]
    scores: [u8; 2],
    /// The board's tiles in the order played, which shows what the opponent passed over
    #[arg(long, value_name = "TILES", value_parser = tile::parse_list)]
    order: Option<Tiles>,
    /// Those of them that you played; needed only if somebody has knocked [default: turn about]
    #[arg(long, value_name = "TILES", value_parser = tile::parse_list, requires = "order")]
    mine: Option<Tiles>,
    /// In place of --order: the suits that the opponent has knocked on, as 3,5
    #[arg(long, value_name = "SUITS", value_parser = suits, conflicts_with = "order")]
    knocked: Option<Suits>,
    /// Show each move's chance of winning between equally good players, whoever the player is
    #[arg(long)]
    chances: bool,
    /// The turn's luck, which draws samples and breaks ties
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Supplies the rules, players and tactics
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    rules: flags::Rules,
    /// Print the advice as JSON
    #[arg(long)]
    json: bool,
}

fn numbers(text: &str) -> Option<Vec<u8>> {
    let words = text.split(|letter: char| letter.is_whitespace() || ",;:-–/".contains(letter));
    let numbers = words.filter(|word| !word.is_empty()).map(|word| word.parse::<u8>().ok());
    numbers.collect::<Option<_>>().filter(|_| !text.starts_with('-') && !text.contains(",-"))
}

fn scores(text: &str) -> Result<[u8; 2], String> {
    let scores = numbers(text).and_then(|numbers| numbers.try_into().ok());
    let help = "give your score and then the opponent's, both under the target, as 12,20";
    scores.ok_or_else(|| help.into())
}

fn suits(text: &str) -> Result<Suits, String> {
    let suits = numbers(text).filter(|suits| suits.iter().all(|&pip| pip <= 6));
    suits.ok_or_else(|| "give numbers from 0 to 6, as 3,5".into())
}

pub fn run(app: &Pegout, args: &Args) -> Result<()> {
    let definitions =
        app.definitions(args.config.as_deref(), args.rules.of_game(Some(FivesAndThrees::NAME)))?;
    let rules = FivesAndThrees::from_settings(&definitions.rules);
    let entered = EnteredPosition {
        hand: args.hand.clone(),
        board: args.board.clone().unwrap_or_default(),
        scores: args.scores,
        order: args.order.clone(),
        mine: args.mine.clone(),
        knocked: args.knocked.clone().unwrap_or_default(),
    };
    let (view, board) = entered.read(rules).map_err(Error::Input)?;
    let is_knock_untold = entered.order.is_none() && entered.knocked.is_empty();
    if is_knock_untold && view.hand().len() < view.opponent_tiles().into() {
        output::warn(
            "you have played more tiles, so the opponent has knocked; say where with --knocked or --order",
        );
    }
    let player = definitions.ready_player(&args.player, output::warn)?;
    if args.chances {
        strong::doubt(rules).iter().for_each(output::warn);
    }
    if definitions.recipes.has_program(&player) && view.history().len() < view.board().len() {
        let why = "an outside program must be told who played what; give --order";
        return Err(Error::Input(why.into()));
    }

    let catalogue = definitions.game.catalogue().ok_or_else(|| {
        Error::Input(format!("this program's {} is not the built-in one", FivesAndThrees::NAME))
    })?;
    let mut list = definitions.recipes.build(catalogue, &rules, &player).map_err(Error::Input)?;
    let (luck, mut kept) = (Luck::new(args.seed), Vec::new());
    let mut advice =
        Advice { view: &view, player: &player.name, choice: None, steps: vec![], chances: vec![] };
    if !view.legal().is_empty() {
        let choice = list.choose_showing(&view, view.legal(), luck, |moves| kept.push(moves));
        let failed = |fault| Error::Failed(format!("{} failed to move: {fault}", player.name));
        advice.choice = Some(choice.map_err(failed)?);
        if args.chances || player.id() == definitions.player(strong::CHAMPION)?.id() {
            advice.chances = strong::prospects(&view, luck);
            advice.chances.sort_by(|a, b| b.as_champion.total_cmp(&a.as_champion));
        }
    }
    if interrupted() {
        return Err(Error::Interrupted);
    }
    let labels = player.asked().iter().map(|step| step.label.as_str());
    advice.steps = labels.enumerate().map(|(at, label)| (label, kept.get(at).copied())).collect();
    if args.json {
        output::print_json(&advice.as_json())
    } else {
        output::print(advice.as_text(&board))
    }
}

struct Advice<'a> {
    view: &'a View,
    player: &'a str,
    /// None when no tile fits.
    choice: Option<Move>,
    /// Each tactic, and what it passed on if it was asked.
    steps: Vec<(&'a str, Option<Moves>)>,
    /// Best first.
    chances: Vec<Prospect>,
}

impl Advice<'_> {
    fn as_json(&self) -> serde_json::Value {
        let one = |choice: Move| json!(FivesAndThrees::answer(self.view, choice));
        let many = |moves: Moves| moves.iter().map(one).collect::<Vec<_>>();
        let step = |&(label, kept): &(&str, Option<Moves>)| json!({"tactic": label, "kept": kept.map(many)});
        let rounded = |chance: f64| (chance * 1e4).round() / 1e4;
        let chance = |it: &Prospect| {
            json!({
                "move": one(it.choice),
                "win_chance": rounded(it.as_champion),
                "chance_between_equals": rounded(it.between_equals),
            })
        };
        json!({
            "player": self.player,
            "move": self.choice.map(one),
            "points": self.choice.map(|choice| self.view.points(choice)),
            "legal": many(self.view.legal()),
            "steps": self.steps.iter().map(step).collect::<Vec<_>>(),
            "chances": self.chances.iter().map(chance).collect::<Vec<_>>(),
        })
    }

    fn as_text(&self, board: &str) -> String {
        let view = self.view;
        let describe = |choice| FivesAndThrees::describe_move(view, choice);
        // A view without the order of play can't draw its own board.
        let position = FivesAndThrees::describe_position(view);
        let position =
            format!("board  {board}\n{}", position.split_once('\n').unwrap_or_default().1);
        let Some(choice) = self.choice else {
            return format!("{position}\n\nno tile fits, so {} knocks", self.player);
        };
        let mut parts = vec![position, output::columns(&self.step_rows())];
        if !self.chances.is_empty() {
            let row = |it: &Prospect| {
                vec![describe(it.choice), format!("{:5.1}%", 100.0 * it.between_equals)]
            };
            let headings = ["move", "chance of winning, if both sides play equally well"];
            let mut rows = vec![headings.map(String::from).into()];
            rows.extend(self.chances.iter().map(row));
            parts.push(output::columns(&rows));
        }
        parts.push(format!("{} plays {}", self.player, describe(choice)));
        parts.join("\n\n")
    }

    fn step_rows(&self) -> Vec<Vec<String>> {
        let mut left = self.view.legal();
        let mut rows = vec![vec!["legal".into(), self.list(left)]];
        for &(label, kept) in &self.steps {
            let what = match kept {
                None => "not asked".into(),
                Some(kept) if kept == left => "passes them all on".into(),
                Some(kept) => format!("keeps {}", self.list(kept)),
            };
            left = kept.unwrap_or(left);
            rows.push(vec![label.into(), what]);
        }
        if let Some(choice) = self.choice.filter(|_| left.has_choice()) {
            rows.push(vec!["luck".into(), format!("picks {}", self.list(Moves::only(choice)))]);
        }
        rows
    }

    fn list(&self, moves: Moves) -> String {
        let name = |Play { tile, end }| match self.view.ends() {
            Ends::EMPTY => tile.to_string(),
            _ => format!("{tile} {end}"),
        };
        moves.iter().map(Play::from).map(name).join(", ")
    }
}
