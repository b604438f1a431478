//! The record of a game that has no format of its own: its deals, and its moves in words.

use serde::{Deserialize, Serialize};

use crate::engine::{Deals, Ending, Game, Outcome, Replay, Seat, Settings, Status, Visitor};

/// What sets a position's lines apart from the moves, in the text of a replay.
const POSITION_INDENT: &str = "        ";

#[derive(Serialize, Deserialize)]
pub struct Record {
    game: String,
    /// Null for a draw.
    pub winner: Option<Seat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Seat>,
    /// P1's name, then P2's.
    #[serde(default, skip_deserializing)]
    players: [String; 2],
    rules: serde_json::Map<String, serde_json::Value>,
    deals: String,
    pub moves: Vec<Described>,
}

#[derive(Serialize, Deserialize)]
pub struct Described {
    pub player: Seat,
    #[serde(rename = "move")]
    pub choice: String,
}

/// The game that a line of any record file names. One that names none is of fives and threes.
pub fn game_named_in(line: &str) -> serde_json::Result<Option<String>> {
    #[derive(Deserialize)]
    struct Heading {
        game: Option<String>,
    }
    serde_json::from_str(&line.to_ascii_lowercase()).map(|heading: Heading| heading.game)
}

/// P1's name and P2's, in a line of any record file that has them.
pub fn players_named_in(line: &str) -> Option<[String; 2]> {
    let record: serde_json::Map<String, serde_json::Value> = serde_json::from_str(line).ok()?;
    let (_, players) = record.into_iter().find(|(key, _)| key.eq_ignore_ascii_case("players"))?;
    serde_json::from_value(players).ok()
}

/// The position before each move, in the text that [`Record::replay`] gave.
pub fn positions_in(text: &str) -> Vec<String> {
    let (mut positions, mut lines) = (Vec::new(), Vec::new());
    for line in text.lines() {
        if let Some(line) = line.strip_prefix(POSITION_INDENT) {
            lines.push(line);
        } else if line.starts_with(&move_label(positions.len() + 1)) {
            positions.push(std::mem::take(&mut lines).join("\n"));
        }
    }
    positions
}

fn move_label(number: usize) -> String {
    format!("    {number:>2}.")
}

impl Record {
    pub fn new<G: Game>(
        rules: &Settings,
        players: [&str; 2],
        deals: Deals,
        moves: Vec<Described>,
        ending: &Ending,
    ) -> Self {
        let (winner, forfeit) = match ending {
            Ok(Outcome::Win(seat)) => (Some(*seat), None),
            Ok(Outcome::Draw) => (None, None),
            Err((seat, _)) => (Some(seat.other()), Some(*seat)),
        };
        Self {
            game: G::NAME.into(),
            winner,
            forfeit,
            players: players.map(String::from),
            rules: rules.to_json(),
            deals: deals.to_hex(),
            moves,
        }
    }

    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("a record can be written as JSON")
    }

    /// The game and its first position. Fails if the record doesn't say what game to start.
    pub fn opening<G: Game>(&self) -> Result<(G, G::State), String> {
        let game = G::new(&Settings::from_json(G::RULES, &self.rules)?)?;
        let deals = Deals::from_hex(&self.deals).ok_or("`deals` must be 16 hexadecimal digits")?;
        let state = game.start(deals);
        Ok((game, state))
    }

    /// Fails as [`Self::opening`] does.
    pub fn replay<G: Game>(&self, visit: Visitor<'_, G>) -> Result<Replay, String> {
        let (game, state) = self.opening::<G>()?;
        let mut text = String::new();
        let difference = self.narrate(&game, state, &mut text, visit).err();
        Ok(Replay { text, forfeit: self.forfeit, difference })
    }

    fn narrate<G: Game>(
        &self,
        game: &G,
        mut state: G::State,
        text: &mut String,
        visit: Visitor<'_, G>,
    ) -> Result<(), String> {
        for (Described { player, choice: words }, number) in self.moves.iter().zip(1..) {
            let Status::Turn(turn) = game.status(&state) else {
                return Err(format!("move {number}: the game is already over"));
            };
            if turn.seat != *player {
                return Err(format!("move {number}: {player} plays, but {} is to move", turn.seat));
            }
            let view = game.view(&state);
            let choice = turn
                .legal
                .iter()
                .find(|&choice| G::describe_move(view, choice).eq_ignore_ascii_case(words));
            let choice =
                choice.ok_or_else(|| format!("move {number}: `{words}` is not a legal move"))?;
            G::describe_position(view)
                .lines()
                .for_each(|line| *text += &format!("{POSITION_INDENT}{line}\n"));
            *text += &format!("{} {player} {words}\n", move_label(number));
            visit(view, turn, choice);
            game.play(&mut state, choice);
        }
        let verdict = |winner: Option<Seat>| {
            winner.map_or("it is a draw".into(), |seat| format!("{seat} wins"))
        };
        let end = self.moves.len() + 1;
        let winner = match game.status(&state) {
            Status::Over(Outcome::Win(seat)) => Some(seat),
            Status::Over(Outcome::Draw) => None,
            Status::Turn(turn) if self.forfeit == Some(turn.seat) => Some(turn.seat.other()),
            Status::Turn(_) => {
                return Err(format!("move {end}: the record stops before the game does"));
            }
        };
        if winner != self.winner {
            return Err(format!(
                "move {end}: {}, but the record says {}",
                verdict(winner),
                verdict(self.winner)
            ));
        }
        *text += &format!("  {}\n", verdict(winner));
        Ok(())
    }
}
