//! What a player's moves gave up, and the edits that might mend that.

use serde::{Deserialize, Serialize};

use crate::base::id::Id;
use crate::engine::JudgeInfo;
use crate::player::Edit;
use crate::stats::{Difference, Estimate, Groups, LEVEL, Matchup};
use crate::store::losses::{Chooser, Losses, PARTS, Share};

/// What chose a move when the tactics left several.
pub const BY_CHANCE: &str = "(chance)";

#[derive(Clone, Serialize, Deserialize)]
pub struct Reviewed {
    pub player: String,
    /// The labels of its steps.
    pub tactics: Vec<String>,
    /// Whether the tactics are inside a program.
    pub is_hosted: bool,
    pub judge: JudgeInfo,
    /// There is an appraisal for each opponent.
    pub appraisals: Vec<Appraisal>,
    pub opponents: Vec<Id>,
    /// The games of the whole study.
    pub games: u64,
}

/// The player's games against one opponent.
#[derive(Clone, Serialize, Deserialize)]
pub struct Appraisal {
    pub opponent: String,
    pub losses: Losses,
    /// How many edits the judge weighed.
    pub edits_weighed: usize,
    /// The edits that it liked most, by what they then gained in real games, the most first.
    pub suggestions: Vec<Suggestion>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Suggestion {
    /// The edit names tactics by their labels.
    pub edit: Edit<String>,
    /// The edited list's games, and the player's own on the same deals.
    pub edited: Matchup,
    pub unedited: Matchup,
    /// The p-value is adjusted by Holm's method, over the edits that were played.
    pub p_adjusted: f64,
}

/// The turns of a phase, of a tactic, or of the whole game.
pub struct Part {
    pub name: String,
    pub turns: u64,
    /// The turns on which the judge chose another move.
    pub disputed: u64,
    /// The mean loss in a game.
    pub loss: Estimate,
}

impl Suggestion {
    pub fn gain(&self) -> Difference {
        self.edited.groups().minus(&self.unedited.groups()).difference()
    }

    pub fn is_confirmed(&self) -> bool {
        self.p_adjusted < LEVEL && self.gain().estimate.value > 0.0
    }
}

impl Appraisal {
    pub fn games(&self) -> u64 {
        self.losses.games.iter().sum()
    }
}

impl Reviewed {
    pub fn whole(&self, Appraisal { losses, .. }: &Appraisal) -> Part {
        self.part("", losses, losses.sum(|_, _| true))
    }

    pub fn by_phase(&self, Appraisal { losses, .. }: &Appraisal) -> Vec<Part> {
        let part = |(index, name): (usize, &String)| {
            self.part(name, losses, losses.sum(|phase, _| phase == index))
        };
        self.judge.phases.iter().enumerate().map(part).filter(|part| part.turns > 0).collect()
    }

    /// There are no parts if nothing is known of what chose the moves.
    pub fn by_tactic(&self, Appraisal { losses, .. }: &Appraisal) -> Vec<Part> {
        let steps = (0..self.tactics.len()).map(Chooser::Step);
        let part = |chooser| {
            let share = losses.sum(|_, other| other == chooser);
            Some(self.part(self.name_of(chooser, losses)?, losses, share))
        };
        let parts = steps.chain([Chooser::Luck, Chooser::Unknown]).filter_map(part);
        parts.filter(|part| part.turns > 0).collect()
    }

    /// The phases and then the tactics, each after what it is split by.
    pub fn parts(&self, appraisal: &Appraisal) -> impl Iterator<Item = (&'static str, Part)> {
        let phases = self.by_phase(appraisal).into_iter().map(|part| ("phase", part));
        phases.chain(self.by_tactic(appraisal).into_iter().map(|part| ("tactic", part)))
    }

    pub fn name_of(&self, chooser: Chooser, losses: &Losses) -> Option<&str> {
        match chooser {
            // A move that differs without a tactic might have differed with it too.
            _ if self.is_hosted && losses.is_erratic => None,
            Chooser::Step(index) => self.tactics.get(index).map(String::as_str),
            Chooser::Luck => Some(BY_CHANCE),
            Chooser::Unknown => self.is_hosted.then_some("(no single tactic)"),
        }
    }

    fn part(&self, name: &str, losses: &Losses, Share { turns, disputed, lost }: Share) -> Part {
        let groups = Groups::of_sums(losses.games, lost.map(|parts| parts as f64 / PARTS));
        Part { name: name.into(), turns, disputed, loss: groups.mean_loss(self.judge.is_exact) }
    }
}
