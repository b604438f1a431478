//! What a player's moves gave up, and the edits that might mend that.

use serde::{Deserialize, Serialize};

use crate::base::id::Id;
use crate::engine::JudgeInfo;
use crate::player::{Edit, Step};
use crate::stats::{Difference, Estimate, Groups, LEVEL, Matchup};
use crate::store::losses::{Blunder, Chooser, Habit, Losses, PARTS, Share};

/// What chose a move when the tactics left several.
pub const BY_CHANCE: &str = "(chance)";

#[derive(Clone, Serialize, Deserialize)]
pub struct Reviewed {
    pub player: String,
    /// The labels of its steps.
    pub tactics: Vec<String>,
    /// Whether the tactics are inside a program.
    pub is_hosted: bool,
    #[serde(default)]
    pub is_program: bool,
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
    /// If its games don't vary, how many different ones there were.
    #[serde(default)]
    pub different_games: Option<u64>,
    /// How many edits the judge weighed.
    pub edits_weighed: usize,
    /// The edits that it liked most, as they then did in real games. Those to try first come first.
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
    /// The same for each of its turns.
    pub loss_a_turn: Estimate,
}

impl Suggestion {
    pub fn gain(&self) -> Difference {
        self.edited.groups().minus(&self.unedited.groups()).difference()
    }

    pub fn is_confirmed(&self) -> bool {
        self.p_adjusted < LEVEL && self.gain().estimate.value > 0.0
    }

    /// The built-in tactic that it adds, and the share of turns with a choice that this leaves to the rest.
    pub fn added(&self) -> Option<(&Step, f64)> {
        let Edit::Add(label, _) = &self.edit else { return None };
        let (steps, counts) = (self.edited.player.asked(), self.edited.counts());
        let index = steps.iter().position(|step| step.label == *label)?;
        let taken = counts.get(index)?.decided as f64 / counts[0].consulted.max(1) as f64;
        Some((&steps[index], 1.0 - taken))
    }

    /// Whether the tactic that it adds would make most of the moves.
    pub fn takes_over(&self) -> bool {
        self.added().is_some_and(|(_, left)| left < 0.5)
    }
}

impl Appraisal {
    pub fn games(&self) -> u64 {
        self.losses.games.iter().sum()
    }

    /// The rule of thumb that accounts for most of the loss, less what the judge gains by breaking it.
    pub fn habit(&self) -> Option<&Habit> {
        const FEWEST_TURNS: u64 = 10;
        let net = |habit: &&Habit| habit.lost - habit.lost_against;
        let telling = self
            .losses
            .habits
            .iter()
            .filter(|it| it.turns >= FEWEST_TURNS && it.lost > 2 * it.lost_against.max(0));
        telling.max_by_key(net)
    }
}

impl Reviewed {
    pub fn whole(&self, appraisal @ Appraisal { losses, .. }: &Appraisal) -> Part {
        self.part("", appraisal, losses.sum(|_, _| true))
    }

    pub fn by_phase(&self, appraisal @ Appraisal { losses, .. }: &Appraisal) -> Vec<Part> {
        let part = |(index, name): (usize, &String)| {
            self.part(name, appraisal, losses.sum(|phase, _| phase == index))
        };
        self.judge.phases.iter().enumerate().map(part).filter(|part| part.turns > 0).collect()
    }

    /// There are no parts if nothing is known of what chose the moves.
    pub fn by_tactic(&self, appraisal @ Appraisal { losses, .. }: &Appraisal) -> Vec<Part> {
        let steps = (0..self.tactics.len()).map(Chooser::Step);
        let part = |chooser| {
            let share = losses.sum(|_, other| other == chooser);
            Some(self.part(self.name_of(chooser, losses)?, appraisal, share))
        };
        let parts = steps.chain([Chooser::Luck, Chooser::Unknown]).filter_map(part);
        parts.filter(|part| part.turns > 0).collect()
    }

    /// The phases and then the tactics, each after what it is split by.
    pub fn parts(&self, appraisal: &Appraisal) -> impl Iterator<Item = (&'static str, Part)> {
        let phases = self.by_phase(appraisal).into_iter().map(|part| ("phase", part));
        phases.chain(self.by_tactic(appraisal).into_iter().map(|part| ("tactic", part)))
    }

    /// The judge's chances of winning after a move and after the better one, if it rates chances.
    pub fn chances(&self, blunder: &Blunder) -> Option<[f64; 2]> {
        blunder
            .worths
            .filter(|_| self.judge.unit.is_none())
            .map(|both| both.map(|it| it as f64 / PARTS))
    }

    /// Release 0.2 stored reasons for estimates that need not agree with them.
    pub fn reasons<'a>(&self, blunder: &'a Blunder) -> Option<&'a [String; 2]> {
        blunder.reasons.as_ref().filter(|_| self.judge.is_exact || blunder.worths.is_some())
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

    fn part(
        &self,
        name: &str,
        appraisal: &Appraisal,
        Share { turns, disputed, lost }: Share,
    ) -> Part {
        let groups =
            Groups::of_sums(appraisal.losses.games, lost.map(|parts| parts as f64 / PARTS));
        let groups = groups.with_repeats(appraisal.different_games.is_some());
        let loss = groups.mean_loss(self.judge.is_exact);
        let loss_a_turn = loss.times(groups.games() / turns.max(1) as f64);
        Part { name: name.into(), turns, disputed, loss, loss_a_turn }
    }
}
