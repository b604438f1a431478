//! Playing games in which one player's moves are judged, and other lists are asked what they would do.

use super::apart::Apart;
use super::health;
use super::judging::{Scorer, in_parts};
use super::played::Played;
use crate::base::error::Result;
use crate::engine::{Catalogue, Game, Luck, Move, Moves, Status, interrupted};
use crate::plan::Audit;
use crate::player::{Members, Player, VariantSet};
use crate::store::losses::{Chooser, Losses};

/// How many other lists a team has. Its first member is the player itself.
pub const OTHERS_A_TEAM: usize = Members::LIMIT - 1;

/// What the player does when it is asked again, and what each other list does.
struct Answers {
    is_repeated: bool,
    /// None for a list that has failed to move, now or earlier.
    others: Vec<Option<Move>>,
}

pub fn losses<G: Game>(
    catalogue: &Catalogue<G>,
    apart: &mut Apart<G>,
    teams: &mut [VariantSet<G>],
    Audit { pairing, seed, games, others, .. }: &Audit,
) -> Result<(Played, Losses)> {
    let (mut scorer, mut played) = (Scorer::new(catalogue, *seed), Played::default());
    let (mut gains, keys) = (vec![Some(0); others.len()], pairing.keys(*seed));
    for number in games.clone().take_while(|_| !interrupted()) {
        let (pair, p1) = (number / 2, (number % 2) as usize ^ pairing.first);
        let (keys, game) = (keys(pair)[p1], &apart.game);
        let mut state = game.start(keys.deals());
        scorer.start_game(number);
        let ending = loop {
            let turn = match game.status(&state) {
                Status::Turn(turn) => turn,
                Status::Over(outcome) => break Ok(outcome),
            };
            let (view, luck, side) = (game.view(&state), keys.luck(&turn), turn.seat.index() ^ p1);
            let mut kept = Vec::new();
            let choice = match apart.lists[side]
                .choose_showing(view, turn.legal, luck, |it| kept.push(it))
            {
                Ok(choice) => choice,
                Err(fault) => break Err((turn.seat, fault)),
            };
            if side == pairing.first && turn.legal.has_choice() {
                let answers = ask(teams, &gains, (view, turn.legal, luck), choice)?;
                let chooser = chooser(pairing.player(), &kept, &answers.others, choice);
                let worths = scorer.add_move(view, &turn, choice, chooser);
                scorer.losses.is_erratic |= !answers.is_repeated;
                for (gain, instead) in gains.iter_mut().zip(answers.others) {
                    let more =
                        instead.map(|it| in_parts(worths[it.index()] - worths[choice.index()]));
                    *gain = gain.zip(more).map(|(gain, more)| gain + more);
                }
            }
            game.play(&mut state, choice);
        };
        let score = played.score(pairing, (*seed, pair), p1, &ending);
        played.tally.add_game(pair, score);
    }
    // These are no pairing's games.
    apart.lists.iter_mut().for_each(|list| drop(list.take_counts()));
    let forfeits = [0, 1].map(|side| played.tally.forfeits(side ^ pairing.first));
    let first_fault =
        |player: &Player| played.saved.iter().find(|it| it.player == player.id()).cloned();
    let faults = [first_fault(pairing.player()), first_fault(pairing.opponent())];
    Ok((played.checked()?, Losses { gains, forfeits, faults, ..scorer.finish()? }))
}

/// Asks the lists that still have a gain.
fn ask<G: Game>(
    teams: &mut [VariantSet<G>],
    gains: &[Option<i64>],
    (view, legal, luck): (&G::View, Moves, Luck),
    played: Move,
) -> Result<Answers> {
    let mut answers = Answers { is_repeated: true, others: vec![None; gains.len()] };
    let parts = gains.chunks(OTHERS_A_TEAM).zip(answers.others.chunks_mut(OTHERS_A_TEAM));
    for (team, (gains, others)) in teams.iter_mut().zip(parts) {
        let asked = (0..=gains.len()).filter(|&member| member == 0 || gains[member - 1].is_some());
        for (members, choice) in team.moves(view, legal, luck, asked.collect()) {
            let choice = health::players_own(choice)?.ok();
            members.for_each(|member| match member {
                0 => answers.is_repeated &= choice.is_none_or(|again| again == played),
                _ => others[member - 1] = choice,
            });
        }
    }
    Ok(answers)
}

/// `kept` is what each step that was asked passed on. We can't see how a program combines its own
/// tactics, so there it is the first without which the move would be another.
fn chooser(player: &Player, kept: &[Moves], others: &[Option<Move>], played: Move) -> Chooser {
    let is_another = |instead: &Option<Move>| instead.is_some_and(|instead| instead != played);
    match kept.last() {
        Some(last) if !last.has_choice() && player.host.is_some() => {
            let removals = &others[..player.steps.len()];
            removals.iter().position(is_another).map_or(Chooser::Unknown, Chooser::Step)
        }
        Some(last) if !last.has_choice() && player.is_outside => Chooser::Unknown,
        Some(last) if !last.has_choice() => Chooser::Step(kept.len() - 1),
        _ => Chooser::Luck,
    }
}
