//! The parts of a player that a config could name, as they are found in its code.

use itertools::Itertools;
use serde_json::json;

/// How a player may be made from a list of tactics. Only playing both can show that it is.
#[derive(Debug)]
pub struct TacticList {
    /// What makes a player from the list; empty in Python, where the tactics narrow in turn.
    pub combine: String,
    pub tactics: Vec<ListedTactic>,
}

#[derive(Debug)]
pub struct ListedTactic {
    pub code: String,
    /// Its file's index and its line, if no other tactic of the list shares that line.
    pub line: Option<(usize, usize)>,
}

/// A player written with a parameter for each number that it passes to a helper.
pub struct Numbers {
    pub function: String,
    /// Each name, with its value as the code has it.
    pub params: Vec<(String, String)>,
}

impl Numbers {
    /// The lines that go in place of the player's `function`, and then a sweep of each number.
    pub fn to_toml(&self, player: &str) -> String {
        let params =
            self.params.iter().map(|(name, value)| format!("{} = {value}", key(name))).join(", ");
        let sweep = |(name, value): &(String, String)| {
            let number: f64 = value.parse().unwrap_or(1.0);
            let size = if number == 0.0 { 1.0 } else { number };
            let is_whole = value.parse::<i64>().is_ok();
            let values = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|share| number + share * size);
            let rounded =
                values.map(|it| if is_whole { it.round() } else { (it * 1e6).round() / 1e6 });
            let values = rounded
                .iter()
                .sorted_by(|a, b| a.total_cmp(b))
                .map(|it| it + 0.0)
                .dedup()
                .join(", ");
            format!(
                "\n[[sweep]]\nplayer = {}\nvary = {}\nvalues = [{values}]\n",
                json!(player),
                json!(name)
            )
        };
        let sweeps = self.params.iter().map(sweep).join("");
        format!("function = {}\nparams = {{ {params} }}\n{sweeps}", json!(self.function))
    }
}

/// A name as a key of TOML, in quotes if it needs them.
pub fn key(name: &str) -> String {
    let is_bare = name.chars().all(|it| it.is_ascii_alphanumeric() || matches!(it, '-' | '_'));
    if is_bare && !name.is_empty() { name.into() } else { json!(name).to_string() }
}
