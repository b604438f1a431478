//! Asking other lists, on each of a player's turns, what they would have done.

use super::Probe;
use super::health::{Evidence, is_failing, machine_error, player_fault};
use crate::base::error::{Error, Result};
use crate::engine::{
    Catalogue, FaultKind, FeatureFn, Game, Move, Sketcher, interrupted, play_game,
};
use crate::player::{Members, VariantSet, expression};
use crate::store::tally::{Changes, Example, Forfeits};

/// What is known of one of the other lists.
struct Watched<G: Game> {
    changes: Changes,
    condition: Option<FeatureFn<G>>,
    sketcher: Option<Sketcher<G>>,
    forfeits: Forfeits,
}

/// What each of some probes of the same games finds. The first set is of their player and then
/// their other lists, and the second of the opponent.
pub fn changes<G: Game>(
    game: &G,
    Catalogue { features, sketcher, .. }: &Catalogue<G>,
    sets: &mut [VariantSet<G>; 2],
    probes: &[&Probe],
) -> Result<Vec<Changes>> {
    let Probe { pairing, seed, pairs, .. } = probes[0];
    let fresh = |probe: &&Probe| {
        let condition = probe.condition.as_ref().map(|text| expression::condition(text, features));
        let changes = Changes { games: 2 * pairs, ..Changes::default() };
        Watched::<G> { changes, condition, sketcher: *sketcher, forfeits: Forfeits::default() }
    };
    let mut others: Vec<_> = probes.iter().map(fresh).collect();
    let (keys, alone) = (pairing.keys(*seed), Members::only(0));
    let mut asked = Members::first(1 + others.len());
    for (p1, keys) in (0..*pairs).flat_map(|pair| keys(pair).into_iter().enumerate()) {
        let (ending, _) = play_game(game, keys, |view, turn, luck| {
            let side = turn.seat.index() ^ p1 ^ pairing.first;
            let choices =
                sets[side].moves(view, turn.legal, luck, if side == 0 { asked } else { alone });
            let own = choices.iter().find(|(members, _)| members.contains(0));
            let own = own.expect("the player is asked").1.clone()?;
            for (members, choice) in choices {
                let choice = player_fault(choice)?;
                for (other, member) in others.iter_mut().zip(1..) {
                    if members.contains(member) && !other.note(view, own, choice) {
                        asked = asked ^ Members::only(member);
                    }
                }
            }
            Ok(own)
        });
        // A forfeit only cuts the sample short, since faults are counted in the real games.
        if player_fault(ending).map_err(machine_error)? == Err(FaultKind::Timeout) {
            others.iter_mut().for_each(|other| other.changes.has_timeouts = true);
        }
        if interrupted() || asked == alone {
            break;
        }
    }
    // These games belong to no pairing, so their counts are dropped.
    sets.iter_mut().for_each(|set| drop(set.take_counts()));
    match interrupted() {
        true => Err(Error::Interrupted),
        false => Ok(others.into_iter().map(|other| other.changes).collect()),
    }
}

impl<G: Game> Watched<G> {
    /// Takes note of a turn, and says whether the list is worth asking again.
    fn note(&mut self, view: &G::View, own: Move, instead: Result<Move, FaultKind>) -> bool {
        let example = |without, instead: Option<Move>| Example {
            position: G::describe_position(view),
            with: G::describe_move(view, own),
            without,
            sketch: self.sketcher.zip(instead).map(|(sketch, other)| sketch(view, [own, other])),
        };
        let changes = &mut self.changes;
        changes.turns += 1;
        if let Some(holds) = &self.condition {
            *changes.holding.get_or_insert(0) += u64::from(holds(view, own) != 0.0);
        }
        match instead {
            Ok(instead) if instead == own => {}
            Ok(instead) => {
                changes.changed += 1;
                let first = || example(G::describe_move(view, instead), Some(instead));
                changes.example.get_or_insert_with(first);
            }
            Err(kind) => {
                *self.forfeits.kinds.entry(kind).or_default() += 1;
                changes.has_timeouts |= kind == FaultKind::Timeout;
                if is_failing(&self.forfeits, Evidence::Streak) {
                    changes.is_failing = true;
                    changes.example = Some(example(format!("a fault: {}", kind.name()), None));
                }
            }
        }
        !changes.is_failing
    }
}
