//! Asking other lists, on each of a player's turns, what they would have done.

use super::health;
use crate::base::error::{Error, Result};
use crate::engine::{Catalogue, FaultKind, FeatureFn, Game, Move, Sketcher, Status, interrupted};
use crate::plan::Probe;
use crate::player::{Members, VariantSet, expression};
use crate::store::tally::{Changes, Example};

/// What is known of one of the other lists.
struct Watched<G: Game> {
    changes: Changes,
    condition: Option<FeatureFn<G>>,
    sketcher: Option<Sketcher<G>>,
    /// Of its faults.
    cost: u64,
}

/// What each of some probes of the same games finds. The first team is of their player and then
/// their other lists, and the second of the opponent.
pub fn changes<G: Game>(
    game: &G,
    Catalogue { features, sketcher, .. }: &Catalogue<G>,
    teams: &mut [VariantSet<G>; 2],
    probes: &[&Probe],
) -> Result<Vec<Changes>> {
    let Probe { pairing, seed, pairs, .. } = probes[0];
    let fresh = |probe: &&Probe| {
        let condition = probe.condition.as_ref().map(|text| expression::condition(text, features));
        let changes = Changes { games: 2 * pairs, ..Changes::default() };
        Watched::<G> { changes, condition, sketcher: *sketcher, cost: 0 }
    };
    let mut others: Vec<_> = probes.iter().map(fresh).collect();
    let (keys, alone) = (pairing.keys(*seed), Members::only(0));
    let mut asked = Members::first(1 + others.len());
    for (p1, keys) in (0..*pairs).flat_map(|pair| keys(pair).into_iter().enumerate()) {
        let mut state = game.start(keys.deals());
        while let Status::Turn(turn) = game.status(&state) {
            let (view, luck) = (game.view(&state), keys.luck(&turn));
            let side = turn.seat.index() ^ p1 ^ pairing.first;
            let members = if side == 0 { asked } else { alone };
            let choices = teams[side].moves(view, turn.legal, luck, members);
            let own = choices.iter().find(|(members, _)| members.contains(0));
            // A forfeit only cuts the sample short: faults are counted in the real games.
            let Ok(own) = health::players_own(own.expect("the player is asked").1.clone())? else {
                break;
            };
            for (members, choice) in choices {
                let choice = health::players_own(choice)?;
                for (other, member) in others.iter_mut().zip(1..) {
                    if members.contains(member) && !other.note(view, own, choice) {
                        asked = asked ^ Members::only(member);
                    }
                }
            }
            game.play(&mut state, own);
        }
        if interrupted() || asked == alone {
            break;
        }
    }
    // These are no pairing's games.
    teams.iter_mut().for_each(|team| drop(team.take_counts()));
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
            sketch: self
                .sketcher
                .zip(instead)
                .map(|(sketch, instead)| sketch(view, [own, instead])),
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
                changes
                    .example
                    .get_or_insert_with(|| example(G::describe_move(view, instead), Some(instead)));
            }
            Err(kind) => {
                self.cost += health::cost(kind);
                if self.cost >= health::PATIENCE {
                    changes.is_failing = true;
                    changes.example = Some(example(format!("a fault: {}", kind.name()), None));
                }
            }
        }
        !changes.is_failing
    }
}
