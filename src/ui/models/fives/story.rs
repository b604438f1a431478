//! What happens at the table, in words. The past tense suits "You" as well as a name.

use itertools::Itertools;
use serde::Serialize;

use super::scene::{counts, open_pips};
use crate::base::counting::counted;
use crate::engine::{Move, Seat};
use crate::games::fives_and_threes::{Play, Progress, Table, View};

#[derive(Clone, Debug, Serialize)]
pub struct Event {
    pub kind: Kind,
    pub seat: Option<Seat>,
    pub text: String,
    /// What it added to the seat's score.
    pub points: u8,
    /// Which tactic chose a move of the computer's.
    pub reason: Option<Reason>,
}

/// Why the computer made a move, in two sentences.
#[derive(Clone, Debug, Serialize)]
pub struct Reason {
    pub tactic: String,
    pub explanation: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Deal,
    Drop,
    Bust,
    Knock,
    ChipOut,
    RoundOver,
    Win,
    Fault,
}

impl Event {
    pub fn new(kind: Kind, seat: Option<Seat>, text: String) -> Self {
        Self { kind, seat, text, points: 0, reason: None }
    }
}

pub struct Story<'a> {
    /// P1's, then P2's.
    pub names: [&'a str; 2],
}

impl Story<'_> {
    /// The round counts from 1.
    pub fn of_deal(&self, table: &Table, round: usize) -> Event {
        let leader = self.names[table.view().seat().index()];
        Event::new(Kind::Deal, None, format!("Round {round} is dealt. {leader} to lead."))
    }

    /// The drop itself, then whatever follows from it.
    pub fn of_drop(
        &self,
        before: &Table,
        choice: Move,
        after: &Table,
        progress: Progress,
    ) -> Vec<Event> {
        let (before, after) = (before.view(), after.view());
        let (mover, other) = (before.seat(), before.seat().other());
        let mut events = vec![self.tell_drop(before, choice, after)];
        let mut add = |kind, seat, words: &str| events.push(self.tell(kind, seat, words));
        let is_out = before.hand().len() == 1;
        let ends = match open_pips(after).unwrap_or_default() {
            [left, right] if left == right => left.to_string(),
            [left, right] => format!("{left} or {right}"),
        };
        match progress {
            Progress::Won => {
                add(Kind::Win, mover, &format!("pegged out on exactly {}.", after.my_score()));
            }
            Progress::RoundOver => {
                let why = match (is_out, before.opponent_tiles()) {
                    (true, 0) => "both hands are empty".into(),
                    (true, _) if before.rules().chip_out_ends_round() => "a hand is empty".into(),
                    _ => format!("nobody holds a {ends}"),
                };
                let text = format!("The round is over: {why}. The scores carry on.");
                events.push(Event::new(Kind::RoundOver, None, text));
            }
            Progress::Continues if is_out => {
                add(Kind::ChipOut, mover, "ran out of tiles. The other hand plays on.");
            }
            Progress::Continues if after.seat() == mover && before.opponent_tiles() > 0 => {
                let words = format!("knocked, holding no {ends}, so the turn passes.");
                add(Kind::Knock, other, &words);
            }
            Progress::Continues => {}
        }
        events
    }

    fn tell(&self, kind: Kind, seat: Seat, words: &str) -> Event {
        Event::new(kind, Some(seat), format!("{} {words}", self.names[seat.index()]))
    }

    fn tell_drop(&self, before: &View, choice: Move, after: &View) -> Event {
        let Play { tile, end } = choice.into();
        let action = match before.history() {
            [] => format!("led {tile}"),
            _ => format!("played {tile} on the {end}"),
        };
        let halves = counts(after);
        let sum = halves.iter().join("+");
        let total: u8 = halves.iter().sum();
        let bonus = before.rules().bonus(before.hand().len() as u8);
        let worth = match before.ends().score(choice) + bonus {
            0 => "no points".into(),
            points if bonus > 0 => counted(points, "point") + " (1 is for the last tile)",
            points => counted(points, "point"),
        };
        let words = format!("{action}. The ends make {total} ({sum}) for {worth}");
        if before.is_bust(choice) {
            let (target, score) = (before.rules().target(), before.my_score());
            let words = format!("{words}. That would pass {target}: bust, so {score} stands.");
            return self.tell(Kind::Bust, before.seat(), &words);
        }
        let told = self.tell(Kind::Drop, before.seat(), &format!("{words}."));
        Event { points: before.points(choice), ..told }
    }
}
