//! The opponents that the network trains against.

use super::super::super::View;
use super::super::super::tactics::{
    block_win, expected_gain, force_knock, highest, keep_options, open_5_4, reach_59, safe_highest,
    win,
};
use super::super::network::Network;
use super::super::position::Position;
use crate::engine::{Deal, Luck, Move, Moves};

type Step = fn(&View, Moves) -> Moves;

#[derive(Clone, Copy)]
pub enum Partner {
    /// The network as it now is.
    Itself,
    List(&'static [Step]),
}

/// Self-play alone would never teach it how much a simpler player's choices give away.
const FIELD: [(usize, Partner); 9] = [
    (8, Partner::Itself),
    (9, Partner::List(&[win, block_win, expected_gain])),
    (2, Partner::List(&[win, reach_59, block_win, open_5_4, expected_gain])),
    (4, Partner::List(&[highest])),
    (2, Partner::List(&[win, reach_59, highest, keep_options])),
    (2, Partner::List(&[win, block_win, highest, force_knock])),
    (3, Partner::List(&[win, reach_59, block_win, open_5_4, safe_highest, highest])),
    (1, Partner::List(&[win, keep_options, highest])),
    (1, Partner::List(&[])),
];

impl Partner {
    pub fn draw(deal: &mut Deal) -> Self {
        let mut tickets = FIELD.iter().flat_map(|&(share, one)| std::iter::repeat_n(one, share));
        let drawn = deal.below(tickets.clone().count());
        tickets.nth(drawn).unwrap_or(Self::Itself)
    }

    pub fn choose(self, network: &Network, view: &View, luck: Luck) -> Move {
        let narrow = |left: Moves, step: &Step| {
            if left.has_choice() { left.preferring(step(view, left)) } else { left }
        };
        match self {
            Self::Itself if view.legal().has_choice() => {
                network.rate(&Position::of(view), view.legal()).best
            }
            Self::Itself => luck.pick(view.legal()),
            Self::List(steps) => luck.pick(steps.iter().fold(view.legal(), narrow)),
        }
    }
}
