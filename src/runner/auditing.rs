//! Playing games in which one player's moves are judged, and other lists are asked what they would do.

use super::Audit;
use super::health::player_fault;
use super::judging::{Scorer, in_parts};
use super::played::Played;
use super::solo::SoloPairing;
use crate::base::error::{Error, Result};
use crate::engine::{
    Catalogue, Fault, Game, Luck, Move, Moves, Seat, Settings, Turn, interrupted, play_game,
};
use crate::player::{Members, Player, PlayerKind, VariantSet};
use crate::store::losses::{Chooser, Losses};
use crate::store::tally::Forfeits;

/// How many other lists a set of variants has. Its first member is the player itself.
pub const OTHERS_A_SET: usize = Members::LIMIT - 1;

/// What the player does when it is asked again, and what each other list does.
struct Answers {
    is_repeated: bool,
    /// None for a list that has failed to move, now or earlier.
    others: Vec<Option<Move>>,
}

/// Plays one block of an audit's games. `sets` are of its player and its other lists.
pub fn losses<G: Game>(
    catalogue: &Catalogue<G>,
    SoloPairing { game, lists, .. }: &mut SoloPairing<G>,
    sets: &mut [VariantSet<G>],
    audit @ Audit { pairing, seed, others, .. }: &Audit,
    block: usize,
) -> Result<(Played, Losses)> {
    let (mut scorer, mut played) = (Scorer::new(catalogue, *seed), Played::default());
    let (mut gains, keys) = (vec![Some(0); others.len()], pairing.keys(*seed));
    for number in audit.games_of(block).take_while(|_| !interrupted()) {
        let (pair, p1) = (number / 2, (number % 2) as usize ^ pairing.first);
        scorer.start_game(number);
        let (ending, _) = play_game(game, keys(pair)[p1], |view, turn, luck| {
            let (side, mut kept) = (turn.seat.index() ^ p1, Vec::new());
            let blame = |fault| (turn.seat, fault);
            let choice = lists[side].choose_showing(view, turn.legal, luck, |it| kept.push(it));
            let choice = choice.map_err(blame)?;
            if side == pairing.first && turn.legal.has_choice() {
                let answers = ask(sets, &gains, (view, turn.legal, luck), choice).map_err(blame)?;
                let chooser = chooser(pairing.player(), &kept, &answers.others, choice);
                let worths = scorer.add_move(view, turn, choice, chooser);
                scorer.losses.is_erratic |= !answers.is_repeated;
                for (gain, instead) in gains.iter_mut().zip(answers.others) {
                    let more =
                        instead.map(|it| in_parts(worths[it.index()] - worths[choice.index()]));
                    *gain = gain.zip(more).map(|(gain, more)| gain + more);
                }
            }
            Ok(choice)
        });
        let score = played.score(pairing, (*seed, pair), p1, &ending);
        played.tally.add_game(pair, score);
    }
    // These games belong to no pairing, so their counts are dropped.
    lists.iter_mut().for_each(|list| drop(list.take_counts()));
    let records = [0, 1].map(|side| played.forfeits(pairing, side ^ pairing.first));
    let forfeits = records.each_ref().map(Forfeits::count);
    let kinds = records.each_ref().map(|record| record.kinds.clone());
    let faults = records.map(|record| record.first);
    Ok((played.checked()?, Losses { gains, forfeits, kinds, faults, ..scorer.finish()? }))
}

/// A line of a record file, and the seat whose moves are to be judged.
pub struct Recorded {
    /// Among the file's games, from 0.
    pub number: u64,
    pub line: String,
    pub seat: Seat,
}

pub fn losses_in_record<G: Game>(
    catalogue: &Catalogue<G>,
    rules: &Settings,
    seed: u64,
    Recorded { number, line, seat }: &Recorded,
) -> Result<Losses> {
    let mut scorer = Scorer::new(catalogue, seed);
    scorer.start_game(*number);
    let record: serde_json::Value = serde_json::from_str(line).unwrap_or_default();
    let (random_moves, mut moves) = (record["random_moves"].as_u64().unwrap_or(0), 0);
    let mut judge = |view: &G::View, turn: Turn, choice: Move| {
        moves += 1;
        if turn.seat == *seat && turn.legal.has_choice() && moves > random_moves {
            scorer.add_move(view, &turn, choice, Chooser::Unknown);
        }
    };
    let replay = catalogue.replay(rules, line, &mut judge);
    let replay = replay.map_err(|cause| Error::Input(cause.to_string()))?;
    scorer.losses.forfeits =
        [*seat, seat.other()].map(|seat| (replay.forfeit == Some(seat)).into());
    scorer.finish()
}

/// Asks the lists that still have a gain. Only a fault of the machine's is an error.
fn ask<G: Game>(
    sets: &mut [VariantSet<G>],
    gains: &[Option<i64>],
    (view, legal, luck): (&G::View, Moves, Luck),
    played: Move,
) -> Result<Answers, Fault> {
    let mut answers = Answers { is_repeated: true, others: vec![None; gains.len()] };
    let parts = gains.chunks(OTHERS_A_SET).zip(answers.others.chunks_mut(OTHERS_A_SET));
    for (set, (gains, others)) in sets.iter_mut().zip(parts) {
        let asked = (0..=gains.len()).filter(|&member| member == 0 || gains[member - 1].is_some());
        for (members, choice) in set.moves(view, legal, luck, asked.collect()) {
            let choice = player_fault(choice)?.ok();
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
    match player.kind {
        _ if kept.last().is_none_or(|last| last.has_choice()) => Chooser::Luck,
        PlayerKind::Hosted(_) => {
            let removals = &others[..player.steps.len()];
            removals.iter().position(is_another).map_or(Chooser::Unknown, Chooser::Step)
        }
        PlayerKind::Program => Chooser::Unknown,
        PlayerKind::List => Chooser::Step(kept.len() - 1),
    }
}
