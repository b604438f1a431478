//! The record of a game that has no format of its own: its deals, and its moves in words.

use serde::{Deserialize, Serialize};

use crate::engine::{Deals, Ending, Game, Outcome, Replay, Seat, Settings, Status, Visitor};

#[derive(Serialize, Deserialize)]
pub struct Record {
    game: String,
    /// Null for a draw.
    winner: Option<Seat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<Seat>,
    /// P1's name, then P2's.
    #[serde(default, skip_deserializing)]
    players: [String; 2],
    rules: serde_json::Map<String, serde_json::Value>,
    deals: String,
    moves: Vec<Described>,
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

    /// Fails if the record doesn't say what game to start.
    pub fn replay<G: Game>(&self, visit: Visitor<'_, G>) -> Result<Replay, String> {
        let game = G::new(&Settings::from_json(G::RULES, &self.rules)?)?;
        let deals = Deals::from_hex(&self.deals).ok_or("`deals` must be 16 hexadecimal digits")?;
        let mut text = String::new();
        let difference = self.narrate(&game, deals, &mut text, visit).err();
        Ok(Replay { text, forfeit: self.forfeit, difference })
    }

    fn narrate<G: Game>(
        &self,
        game: &G,
        deals: Deals,
        text: &mut String,
        visit: Visitor<'_, G>,
    ) -> Result<(), String> {
        let mut state = game.start(deals);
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
                .for_each(|line| *text += &format!("        {line}\n"));
            *text += &format!("    {number:>2}. {player} {words}\n");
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
