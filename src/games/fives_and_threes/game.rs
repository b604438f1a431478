//! A whole game: dealing round after round until somebody pegs out.

use itertools::Itertools;

use super::dealing;
use super::ends::{Ends, Play};
use super::hand::Hand;
use super::rules::{self, FivesAndThrees};
use super::table::{Progress, Table};
use super::view::View;
use crate::engine::{Deals, Game, Move, Outcome, Param, Seat, Settings, Status, Turn};

/// A game in progress, with both hands.
#[derive(Clone, Debug)]
pub struct State {
    pub(crate) table: Table,
    pub(crate) round: u32,
    deals: Deals,
}

impl FivesAndThrees {
    /// Deals a round, counted from 0.
    #[inline(always)]
    pub(crate) fn deal(&self, deals: Deals, round: u32, scores: [u8; 2]) -> Table {
        let table = |hands: &[Hand; 2]| Table::of_hands(*self, *hands, scores, leader(round));
        dealing::with_hands(deals, round, self.hand_size, table)
    }

    #[inline(never)]
    fn next_round(&self, State { table, round, deals }: &mut State) {
        *round += 1;
        let redeal = |hands: &[Hand; 2]| table.redeal(hands, leader(*round));
        dealing::with_hands(*deals, *round, self.hand_size, redeal);
    }
}

fn leader(round: u32) -> Seat {
    if round.is_multiple_of(2) { Seat::P1 } else { Seat::P2 }
}

impl Game for FivesAndThrees {
    const NAME: &'static str = "fives-and-threes";
    const RULES: &'static [Param] = rules::PARAMS;
    const PLAYS_IN_WAVES: bool = true;

    type State = State;
    type View = View;

    fn new(rules: &Settings) -> Result<Self, String> {
        Ok(Self::from_settings(rules))
    }

    #[inline]
    fn start(&self, deals: Deals) -> State {
        State { table: self.deal(deals, 0, [0, 0]), round: 0, deals }
    }

    #[inline(always)]
    fn status(&self, state: &State) -> Status {
        let view = state.table.view();
        if view.my_need() == 0 {
            return Status::Over(Outcome::Win(view.seat()));
        }
        Status::Turn(Turn {
            seat: view.seat(),
            legal: view.legal(),
            round: state.round,
            number: view.history().len() as u32,
        })
    }

    #[inline]
    fn view<'a>(&self, state: &'a State) -> &'a View {
        state.table.view()
    }

    #[inline(always)]
    fn play(&self, state: &mut State, choice: Move) {
        if state.table.play(choice) == Progress::RoundOver {
            self.next_round(state);
        }
    }

    /// A round starts from nothing but its deal and the scores.
    #[inline(always)]
    fn meeting_point(&self, State { table, round, .. }: &State) -> Option<u128> {
        let view = table.view();
        let needs = || u16::from_le_bytes([view.my_need(), view.opponent_need()]);
        view.history().is_empty().then(|| u128::from(*round) << 16 | u128::from(needs()))
    }

    fn describe_position(view: &View) -> String {
        format!(
            "board  {}\nhand   {}\nscore  {} to the opponent's {}, playing to {}; they hold {}",
            view.line_as_text(),
            view.hand_in_order().join(" "),
            view.my_score(),
            view.opponent_score(),
            view.rules.target,
            view.opponent_tiles(),
        )
    }

    fn describe_move(view: &View, choice: Move) -> String {
        let Play { tile, end } = choice.into();
        let on_end =
            if view.ends == Ends::EMPTY { String::new() } else { format!(" on the {end}") };
        match view.points(choice) {
            0 if view.is_bust(choice) => format!("{tile}{on_end}, bust"),
            0 => format!("{tile}{on_end}"),
            points => format!("{tile}{on_end}, scoring {points}"),
        }
    }
}
