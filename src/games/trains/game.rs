//! The two-player contest as the runner plays it.

use std::cmp::Ordering;

use itertools::Itertools;

use super::hand::{Hand, MAX_HAND, members};
use super::tile::{LARGEST_SET, set_size};
use super::{MAX_PIP, Tile, Train, View};
use crate::engine::{Deals, Game, Move, Outcome, Param, Seat, Settings, Status, Turn};

/// The contest: each player builds a train of their own, and the one who places more tiles wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trains {
    pub(super) max_pip: u8,
    pub(super) hand_size: usize,
}

impl Trains {
    /// The contest with a set up to double-`max_pip`, and hands of `hand_size`.
    ///
    /// # Errors
    /// A sentence for the user, if a value is out of range or the set is too small for the deal.
    pub fn with_rules(max_pip: u8, hand_size: usize) -> Result<Self, String> {
        if max_pip > MAX_PIP {
            return Err(format!("`max_pip` is at most {MAX_PIP}, not {max_pip}"));
        }
        if !(1..=MAX_HAND).contains(&hand_size) {
            return Err(format!("`hand_size` is from 1 to {MAX_HAND}, not {hand_size}"));
        }
        let (needed, tiles) = (2 * (hand_size + 1), set_size(max_pip));
        if needed > tiles {
            return Err(format!(
                "two hands of {hand_size} and two starting tiles take {needed} tiles, but a \
                 double-{max_pip} set has {tiles}; lower `hand_size` or raise `max_pip`"
            ));
        }
        Ok(Self { max_pip, hand_size })
    }
}

/// A contest in progress.
#[derive(Clone, Debug)]
pub struct State {
    view: View,
    waiting: Hand,
}

impl State {
    /// How many more tiles a seat has placed than the other.
    pub(super) fn lead(&self, seat: Seat) -> i64 {
        self.view.placed(seat) as i64 - self.view.placed(seat.other()) as i64
    }

    /// The tiles that a seat holds, in the order dealt.
    pub(crate) fn hand(&self, seat: Seat) -> Vec<Tile> {
        let hand = if seat == self.view.seat { &self.view.hand } else { &self.waiting };
        members(hand.held).map(|slot| hand.tile(slot)).collect()
    }

    #[inline]
    fn change_turn(&mut self) {
        std::mem::swap(&mut self.view.hand, &mut self.waiting);
        self.view.seat = self.view.seat.other();
    }
}

impl Game for Trains {
    const NAME: &'static str = "trains";
    const RULES: &'static [Param] = &[
        Param::int("max_pip", 12, 2..=MAX_PIP as i64, "the highest pip in the set"),
        Param::int("hand_size", 15, 1..=MAX_HAND as i64, "tiles dealt to each player"),
    ];

    type State = State;
    type View = View;

    fn new(rules: &Settings) -> Result<Self, String> {
        Self::with_rules(rules.int("max_pip"), rules.int("hand_size"))
    }

    fn start(&self, deals: Deals) -> State {
        let (mut set, share) = (LARGEST_SET, self.hand_size + 1);
        deals.round(0).shuffle_front(&mut set[..set_size(self.max_pip)], 2 * share);
        let (first, second) = set[..2 * share].split_at(share);
        let train = |tiles: &[Tile]| Train::starting_with(tiles[0], self.hand_size);
        let trains = [train(first), train(second)];
        let (hand, waiting) = (Hand::new(&first[1..]), Hand::new(&second[1..]));
        let mut state =
            State { view: View { rules: *self, seat: Seat::P1, hand, trains }, waiting };
        if state.view.legal().is_empty() {
            state.change_turn();
        }
        state
    }

    #[inline]
    fn status(&self, State { view, .. }: &State) -> Status {
        let (legal, first, second) = (view.legal(), view.placed(Seat::P1), view.placed(Seat::P2));
        if !legal.is_empty() {
            let number = (first + second) as u32;
            return Status::Turn(Turn { seat: view.seat, legal, round: 0, number });
        }
        Status::Over(match first.cmp(&second) {
            Ordering::Greater => Outcome::Win(Seat::P1),
            Ordering::Less => Outcome::Win(Seat::P2),
            Ordering::Equal => Outcome::Draw,
        })
    }

    fn view<'a>(&self, state: &'a State) -> &'a View {
        &state.view
    }

    #[inline]
    fn play(&self, state: &mut State, choice: Move) {
        let view = &mut state.view;
        let (tile, end) = (view.tile(choice), view.end(choice));
        view.hand.held = view.held_after(choice);
        view.trains[view.seat.index()].join(tile, end);
        // The turn changes unless the other is stuck. Looking first saves swapping the hands twice.
        let [front, back] = view.ends_of(view.seat.other());
        if state.waiting.suit(front) | state.waiting.suit(back) != 0 {
            state.change_turn();
        }
    }

    fn describe_position(view: &View) -> String {
        let (me, opponent) = (view.seat, view.seat.other());
        format!(
            "{me} to move, having placed {} to the opponent's {}\ntrain {}\nhand  {}",
            view.placed(me),
            view.placed(opponent),
            view.train(me),
            view.hand().join(" ")
        )
    }

    fn describe_move(view: &View, choice: Move) -> String {
        format!("{} on the {}", view.tile(choice), view.end(choice))
    }
}
