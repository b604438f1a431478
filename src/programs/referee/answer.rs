//! How a referee says that a game ended.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::base::limits;
use crate::engine::measures::{AS_P1, MARGIN, SCORE};
use crate::engine::{Counts, FaultKind};

#[derive(Debug, Deserialize)]
pub struct Answer {
    /// One for each seat. A forfeited game may have none.
    #[serde(default)]
    pub scores: Vec<f64>,
    pub measures: Option<BTreeMap<String, Vec<f64>>>,
    pub fault: Option<Forfeit>,
    /// The turns of the player, and those of its opponent. Only our own referee gives this or the next.
    pub counts: Option<[Counts; 2]>,
    pub digest: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct Forfeit {
    pub seat: usize,
    #[serde(default)]
    pub why: String,
    pub kind: Option<FaultKind>,
    pub trace: Option<String>,
}

impl Answer {
    pub fn measures(&self) -> impl Iterator<Item = (&String, &Vec<f64>)> {
        self.measures.iter().flatten()
    }

    /// The error completes "the referee …".
    pub(super) fn check(&self, seats: usize) -> Result<(), String> {
        let given = self.scores.len();
        if given != seats && (given > 0 || self.fault.is_none()) {
            return Err(format!(
                "gave the wrong number of scores: {given}, where the game's `seats` is {seats}"
            ));
        }
        if let Some(Forfeit { seat, .. }) = self.fault.as_ref().filter(|it| it.seat >= seats) {
            return Err(format!("blamed seat {seat}, but the seats are 0 to {}", seats - 1));
        }
        if self.measures().count() > limits::MEASURES {
            return Err(format!("gave more than the limit of {} measures", limits::MEASURES));
        }
        for (name, values) in self.measures() {
            let shown = name.escape_debug();
            if [SCORE, MARGIN, AS_P1, "win_rate"].contains(&name.as_str()) {
                return Err(format!("gave a measure `{shown}`, which pegout works out itself"));
            }
            if name.trim().is_empty() || name.contains(char::is_control) {
                return Err(format!("gave a measure `{shown}`; a name is some words on one line"));
            }
            if values.len() != seats {
                return Err(format!("must give a number for each of {seats} seats in `{shown}`"));
            }
        }
        Ok(())
    }
}
