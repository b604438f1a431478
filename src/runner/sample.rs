//! Putting a fixed series of requests to a program, to see whether it has changed.

use std::sync::Arc;

use super::health;
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::engine::{FaultKind, Game, SeedKeys, Settings, Status, interrupted};
use crate::player::{Members, Player, VariantSet};
use crate::store::{Answers, Sample};

/// A sample ends after this many time-outs, since each is slow.
const MOST_STALLS: u32 = 4;
/// One choice in this many is asked, so that a few requests cover a whole game.
const STRIDE: usize = 3;

/// A variant of a program, and how many requests to put to it.
#[derive(Clone)]
pub struct Quiz {
    pub list: Arc<Player>,
    pub rules: Arc<Settings>,
    pub count: usize,
}

impl Quiz {
    pub fn key(&self) -> Id {
        Id::of(&(self.list.id(), self.rules.key()))
    }

    /// How many faults end it. A variant may well fail at every turn, and each fault is slow.
    fn patience(&self) -> usize {
        (self.count / 25).clamp(1, 12)
    }
}

/// The answers in games of random play. The team's members are the quizzes' lists.
pub fn take<G: Game>(game: &G, team: &mut VariantSet<G>, quizzes: &[Quiz]) -> Result<Sample> {
    let mut stalls = 0;
    let each = quizzes.iter().enumerate().map(|(member, quiz)| {
        Ok((quiz.key(), answers(game, team, Members::only(member), quiz, &mut stalls)?))
    });
    each.collect::<Result<_>>().map(Sample)
}

fn answers<G: Game>(
    game: &G,
    team: &mut VariantSet<G>,
    member: Members,
    quiz: &Quiz,
    stalls: &mut u32,
) -> Result<Answers> {
    let seed = SeedKeys::new(0, quiz.key().as_bytes());
    let (mut answers, mut choices, mut faults) = (Answers::default(), 0, 0);
    // Under some rules no turn has a choice.
    for keys in (0..(STRIDE * quiz.count) as u64).map(|pair| seed.of_pair(pair)) {
        let mut state = game.start(keys.deals());
        while let Status::Turn(turn) = game.status(&state) {
            if answers.count() == quiz.count || faults == quiz.patience() || *stalls == MOST_STALLS
            {
                return Ok(answers);
            }
            let (view, luck) = (game.view(&state), keys.luck(&turn));
            choices += usize::from(turn.legal.has_choice());
            if turn.legal.has_choice() && choices % STRIDE == 1 {
                let mut ask =
                    || health::players_own(team.moves(view, turn.legal, luck, member).remove(0).1);
                // Shards must agree, so a passing stall gets a second try.
                let mut answer = ask()?;
                if answer == Err(FaultKind::Timeout) {
                    *stalls += 1;
                    answer = ask()?;
                }
                if interrupted() {
                    return Err(Error::Interrupted);
                }
                faults += usize::from(answer.is_err());
                answers.add(answer);
            }
            game.play(&mut state, luck.pick(turn.legal));
        }
    }
    Ok(answers)
}
