//! An endless random family of players, to learn from and to be measured against.
//!
//! Each is the kind of player that people write: a list of classic tactics, a vote among them, or a
//! weighted sum of what a move does.

use super::super::super::replies::{READ_MARGIN, READ_WEIGHTS};
use super::super::super::tactics::{self, block_win, highest, open_5_4, reach_59, win};
use super::super::super::{FivesAndThrees, Play, View};
use crate::engine::simd::vectorised;
use crate::engine::{Deal, Fault, Luck, Move, Moves, SeedKeys, Tactic};

type Rule = fn(&View, Moves) -> Moves;
type Term = fn(&View, Move) -> f64;

/// Those that mind the score, of which every list and vote has one.
const SCORERS: [Rule; 5] =
    [highest, highest, tactics::expected_gain, tactics::expected_gain, read_opponent];

/// Those that would play badly alone.
const HINTS: [Rule; 8] = [
    tactics::safe_highest,
    tactics::avoid_bust,
    |view, moves| tactics::avoid_danger(view, moves, 4),
    |view, moves| tactics::majority(view, moves, 4),
    |view, moves| tactics::stitch(view, moves, 0),
    |_, moves| moves.such_that(|choice| Play::from(choice).tile.is_double()),
    tactics::force_knock,
    tactics::keep_options,
];

/// What a sum weighs beside the points and the reply: `expert`'s weight, and the most of any other.
const TERMS: [(Term, f64, f64); 7] = [
    (|view, choice| vectorised!(|_| view.expected_next(choice)), 0.75, 1.0),
    (|view, choice| vectorised!(|_| view.finish_chance(choice)), 5.3, 8.0),
    (|_, choice| Play::from(choice).tile.is_double().into(), 0.58, 1.0),
    (|view, choice| tactics::options(view, choice) as f64, 0.09, 0.4),
    (|_, choice| pips(choice), -0.04, -0.08),
    (View::knock_chance, 0.0, 3.0),
    (|view, choice| view.best_next(choice).into(), 0.0, 0.4),
];

const POINTS: Term = |view, choice| view.points(choice).into();
const READ_REPLY: Term = |view, choice| vectorised!(|_| view.read_reply(choice));
/// Ways of fearing the reply, and the most that each is weighed.
const REPLIES: [(Term, f64); 4] = [
    (View::expected_reply, 1.5),
    (View::expected_reply, 1.5),
    (READ_REPLY, 1.5),
    (|view, choice| view.worst_reply(choice).into(), 0.7),
];

#[derive(Clone)]
enum Step {
    Rule(Rule),
    /// Each rule gives its weight to the moves that it keeps.
    Vote(Vec<(Rule, f64)>),
    Sum(Vec<(Term, f64)>),
}

/// One of the family.
#[derive(Clone)]
pub struct Partner {
    steps: Vec<Step>,
    /// The share of its turns on which it plays at random.
    slips: f64,
}

impl Partner {
    /// Those with numbers are held out: training draws its own from another stream, though the
    /// simplest lists come up in both.
    pub fn numbered(number: u64) -> Self {
        Self::draw(&mut SeedKeys::new(number, b"held out").deals().round(0))
    }

    pub fn draw(dice: &mut Deal) -> Self {
        let mut steps = some_of(&[(0.92, win), (0.65, block_win)], dice);
        match dice.below(20) {
            0..7 => steps.extend(list(dice)),
            7..13 => steps.push(vote(dice)),
            13..19 => steps.push(sum(dice)),
            _ => steps = expert(),
        }
        let slips = if dice.below(8) == 0 {
            dice.fraction() * dice.fraction() * dice.fraction()
        } else {
            0.0
        };
        Self { steps, slips }
    }

    /// A first attempt at a player: the highest score, perhaps after a win and a block.
    pub fn beginner(dice: &mut Deal) -> Self {
        Self { steps: some_of(&[(0.7, win), (0.5, block_win), (1.0, highest)], dice), slips: 0.0 }
    }

    pub fn likes(&self, view: &View, candidates: Moves, luck: Luck) -> Moves {
        if self.slips > 0.0 && luck.stream().fraction() < self.slips {
            return candidates;
        }
        let narrow = |left: Moves, step: &Step| {
            if left.has_choice() { left.preferring(step.keep(view, left)) } else { left }
        };
        self.steps.iter().fold(candidates, narrow)
    }
}

impl Tactic<FivesAndThrees> for Partner {
    fn keep(&mut self, view: &View, candidates: Moves, luck: Luck) -> Result<Moves, Fault> {
        Ok(self.likes(view, candidates, luck))
    }
}

impl Step {
    fn keep(&self, view: &View, moves: Moves) -> Moves {
        match self {
            Self::Rule(rule) => rule(view, moves),
            Self::Vote(voters) => {
                let mut votes = [0.0; 64];
                for (rule, weight) in voters {
                    rule(view, moves).iter().for_each(|choice| votes[choice.index()] += weight);
                }
                moves.maximising(|choice| votes[choice.index()])
            }
            Self::Sum(terms) => moves.maximising(|choice| {
                terms.iter().map(|(term, weight)| weight * term(view, choice)).sum()
            }),
        }
    }
}

fn list(dice: &mut Deal) -> Vec<Step> {
    let mut steps = some_of(&[(0.5, reach_59), (0.5, open_5_4)], dice);
    let mut hints = HINTS;
    dice.shuffle_front(&mut hints, HINTS.len());
    let (before, after) = ([0, 0, 0, 1, 1, 2][dice.below(6)], dice.below(3));
    let scorer = [SCORERS[dice.below(SCORERS.len())]];
    let rules = [&hints[..before], &scorer, &hints[before..before + after]].concat();
    steps.extend(rules.into_iter().map(Step::Rule));
    steps
}

fn vote(dice: &mut Deal) -> Step {
    let mut voters = vec![(SCORERS[dice.below(SCORERS.len())], 1.0)];
    let others = HINTS.into_iter().chain([highest as Rule, tactics::expected_gain]);
    let others = others.map(|rule| (rule, 0.35, 0.8));
    let finishers = [(reach_59 as Rule, 0.5, 2.0), (block_win, 0.5, 2.0), (open_5_4, 0.5, 2.0)];
    for (rule, chance, most) in others.chain(finishers) {
        if dice.fraction() < chance {
            voters.push((rule, most * dice.fraction()));
        }
    }
    Step::Vote(voters)
}

fn sum(dice: &mut Deal) -> Step {
    let (reply, most) = REPLIES[dice.below(REPLIES.len())];
    let mut terms = vec![(POINTS, 1.0), (reply, -most * dice.fraction().sqrt())];
    for (term, _, most) in TERMS {
        if dice.below(2) == 0 {
            terms.push((term, most * dice.fraction()));
        }
    }
    Step::Sum(terms)
}

/// A copy of the catalogue's, so that tuning that one again changes no weights and no partner.
fn expert() -> Vec<Step> {
    let mut terms = vec![(POINTS, 1.0), (READ_REPLY, -1.3)];
    terms.extend(TERMS.iter().filter(|it| it.1 != 0.0).map(|&(term, weight, _)| (term, weight)));
    vec![Step::Rule(win), Step::Rule(block_win), Step::Sum(terms)]
}

/// Each rule, with its chance.
fn some_of(rules: &[(f64, Rule)], dice: &mut Deal) -> Vec<Step> {
    let taken = rules.iter().filter(|(chance, _)| dice.fraction() < *chance);
    taken.map(|&(_, rule)| Step::Rule(rule)).collect()
}

fn pips(choice: Move) -> f64 {
    let tile = Play::from(choice).tile;
    (tile.high() + tile.low()).into()
}

fn read_opponent(view: &View, moves: Moves) -> Moves {
    tactics::read_opponent(view, moves, READ_MARGIN, &READ_WEIGHTS)
}
