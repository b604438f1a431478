//! Stepping through one of the four train operations on a file.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Refusal, ViewModel, refuse};
use crate::base::counting::counted;
use crate::base::error::Error;
use crate::games::trains::{End, Operation, Placement, Remark, Step, Table, Tile, Train};

pub const FILE_LIMIT_MB: usize = 1;

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Command {
    /// Goes back to the start with another operation, or other placements.
    Choose { operation: String, placements: Vec<String> },
    /// Shows the table after this many moves.
    GoTo { step: usize },
}

#[derive(Serialize)]
pub struct Properties {
    pub operation: &'static str,
    pub operations: Vec<&'static str>,
    pub placements: Vec<&'static str>,
    pub all_placements: Vec<&'static str>,
    /// The file, decoded; none until one is open.
    pub text: Option<String>,
    /// Where that file goes wrong. The table is then empty.
    pub mistake: Option<Mistake>,
    pub warnings: Vec<String>,
    pub players: Vec<Player>,
    pub step: usize,
    pub steps: usize,
    pub message: String,
    /// What `pegout trains` prints, once the last move is shown.
    pub result: Option<Vec<String>>,
}

#[derive(Clone, Serialize)]
pub struct Player {
    pub hand: Vec<Tile>,
    pub train: Train,
    /// The index in the hand of the tile that moves next.
    pub next: Option<usize>,
    /// The index in the train of the tile that has just moved.
    pub latest: Option<usize>,
}

/// The index of the tile at one end of a train that isn't empty.
pub(super) fn index_at(train: &Train, end: End) -> usize {
    match end {
        End::Front => 0,
        End::Back => train.tiles().len() - 1,
    }
}

#[derive(Clone, Serialize)]
pub struct Mistake {
    pub message: String,
    /// Some of its line: what comes before the mistake, the mistake, and what follows.
    pub excerpt: [String; 3],
    /// Where it starts and ends, in the UTF-16 units that a browser counts.
    pub span: [usize; 2],
}

impl Mistake {
    fn of(text: &str, remark: &Remark) -> Self {
        const AROUND: usize = 16;
        let Range { start, end } = remark.span;
        let on_line = |letters: &mut dyn Iterator<Item = char>| -> String {
            letters.take_while(|&letter| letter != '\n').take(AROUND).collect()
        };
        let before = on_line(&mut text[..start].chars().rev()).chars().rev().collect();
        let marked = on_line(&mut text[start..end].chars());
        let after = on_line(&mut text[start + marked.len()..].chars());
        Self {
            message: format!("The file has a mistake at {remark}."),
            excerpt: [before, marked, after],
            span: [start, end].map(|at| text[..at].encode_utf16().count()),
        }
    }
}

pub struct Trains {
    operation: Operation,
    placements: Vec<Placement>,
    text: Option<String>,
    mistake: Option<Mistake>,
    warnings: Vec<String>,
    opening: Table,
    steps: Vec<Step>,
    step: usize,
}

impl Default for Trains {
    fn default() -> Self {
        Self {
            operation: Operation::ManyPlayersManyMoves,
            placements: Placement::ALL.into(),
            text: None,
            mistake: None,
            warnings: Vec::new(),
            opening: Table::new(Vec::new()),
            steps: Vec::new(),
            step: 0,
        }
    }
}

impl Trains {
    fn restart(&mut self) {
        self.steps = self.operation.run(&mut self.opening.clone(), &self.placements);
        self.step = 0;
    }

    fn latest(&self) -> Option<&Step> {
        self.steps[..self.step].last()
    }

    fn message(&self) -> String {
        let Some(Step { player, tile, placement, .. }) = self.latest() else {
            return match (&self.text, self.steps.len()) {
                (None, _) => "Paste or open a file of hands and trains.".into(),
                _ if self.mistake.is_some() => "Mend the mistake, and load the text again.".into(),
                (_, 0) => "No tile fits, so nothing moves.".into(),
                (_, steps) => format!("The start, with {} to come.", counted(steps as u64, "move")),
            };
        };
        let (player, end) = (player + 1, placement.end());
        let how = match placement {
            Placement::Front | Placement::Back => "as it is".into(),
            _ => format!("flipped to {}", tile.flipped()),
        };
        let more = if self.step == self.steps.len() { " That is the last move." } else { "" };
        format!("Player {player} puts {tile} on the {end}, {how}.{more}")
    }
}

impl ViewModel for Trains {
    type Properties = Properties;
    type Command = Command;

    fn properties(&self) -> Properties {
        let mut table = self.opening.clone();
        for step in &self.steps[..self.step] {
            table.move_player(step.player, &self.placements);
        }
        let shown = self.operation.players(&table);
        let players = shown.iter().enumerate().map(|(seat, player)| {
            let is_theirs = |step: &&Step| step.player == seat;
            Player {
                hand: player.hand().into(),
                train: player.train().clone(),
                next: self.steps.get(self.step).filter(is_theirs).map(|step| step.index),
                latest: (self.latest().filter(is_theirs))
                    .map(|step| index_at(player.train(), step.placement.end())),
            }
        });
        let is_done =
            self.text.is_some() && self.mistake.is_none() && self.step == self.steps.len();
        Properties {
            operation: self.operation.name(),
            operations: Operation::ALL.iter().map(|operation| operation.name()).collect(),
            placements: self.placements.iter().map(|placement| placement.name()).collect(),
            all_placements: Placement::ALL.iter().map(|placement| placement.name()).collect(),
            text: self.text.clone(),
            mistake: self.mistake.clone(),
            warnings: self.warnings.clone(),
            players: players.collect(),
            step: self.step,
            steps: self.steps.len(),
            message: self.message(),
            result: is_done.then(|| shown.iter().map(|one| one.train().to_string()).collect()),
        }
    }

    fn execute(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Choose { placements, .. } if placements.is_empty() => {
                return refuse("Keep at least one placement.");
            }
            Command::Choose { operation, placements } => {
                let refusal = |error: Error| Refusal(error.to_string());
                let placements = placements.iter().map(|name| name.parse().map_err(refusal));
                (self.operation, self.placements) =
                    (operation.parse().map_err(refusal)?, placements.collect::<Result<_, _>>()?);
                self.restart();
            }
            Command::GoTo { step } if step <= self.steps.len() => self.step = step,
            Command::GoTo { step } => return refuse(format!("There is no move {step}.")),
        }
        Ok(())
    }

    fn open(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        let text = super::decode(bytes, FILE_LIMIT_MB)?;
        let parsed = Table::parse(&text);
        self.mistake = parsed.as_ref().err().map(|remark| Mistake::of(&text, remark));
        let (table, warnings) = parsed.unwrap_or_else(|_| (Table::new(Vec::new()), Vec::new()));
        self.warnings = warnings.iter().map(ToString::to_string).collect();
        (self.text, self.opening) = (Some(text), table);
        self.restart();
        self.mistake.as_ref().map_or(Ok(()), |mistake| refuse(&mistake.message))
    }
}
