//! Who plays a training game, and with what luck.

use super::super::super::{FivesAndThrees, View};
use super::super::network::Network;
use super::super::position::{Position, Race};
use super::sparring::Partner;
use crate::engine::{Deal, Deals, Luck, Move, Seat};

/// The share of games against itself. Those alone would never teach it how much a simpler player's
/// choices give away.
const SELF_PLAY: f64 = 0.25;

pub struct Seating<'a> {
    pub network: &'a Network,
    pub rules: FivesAndThrees,
    pub deals: Deals,
    pub dice: Deal,
    /// The learner's.
    pub seat: Seat,
    /// None for the network itself.
    partner: Option<Partner>,
}

impl<'a> Seating<'a> {
    pub fn new(network: &'a Network, rules: FivesAndThrees, deals: Deals) -> Self {
        let mut dice = deals.round(u32::MAX);
        let seat = [Seat::P1, Seat::P2][dice.below(2)];
        let partner = (dice.fraction() >= SELF_PLAY).then(|| Partner::draw(&mut dice));
        Self { network, rules, deals, dice, seat, partner }
    }

    pub fn with_beginner(mut self) -> Self {
        self.partner = Some(Partner::beginner(&mut self.dice));
        self
    }

    /// The partner's move.
    pub fn reply(&self, view: &View, luck: Luck) -> Move {
        match &self.partner {
            _ if !view.legal().has_choice() => luck.pick(view.legal()),
            Some(partner) => luck.pick(partner.likes(view, view.legal(), luck)),
            None => self.network.best(&Position::of(view), view.legal()),
        }
    }

    /// These scores, which are P1's and P2's, from the learner's side.
    pub fn race(&self, scores: [u8; 2], i_lead_next: bool) -> Race {
        let need = |seat: Seat| u16::from(self.rules.target - scores[seat.index()]);
        Race { my_need: need(self.seat), their_need: need(self.seat.other()), i_lead_next }
    }

    pub fn luck(&mut self) -> Luck {
        Luck::new((self.dice.fraction() * (1u64 << 53) as f64) as u64)
    }
}
