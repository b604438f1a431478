//! Each tactic on a position where it changes the choice, and on one where it doesn't apply.

use itertools::Itertools;

use super::super::notation::Pips;
use super::super::{End, FivesAndThrees, Laid, Play, View, catalogue};
use crate::base::tile::parse_list;
use crate::engine::{Luck, Seat, Settings};

/// P1 is to move. The board was laid from left to right, and `by` has P1's tiles as `m` and the
/// opponent's as `o`. The hand's size follows.
#[derive(Clone, Copy)]
struct Position {
    board: &'static str,
    by: &'static str,
    hand: &'static str,
    scores: [u8; 2],
    target: u8,
}

fn at(board: &'static str, by: &'static str, hand: &'static str) -> Position {
    Position { board, by, hand, scores: [0, 0], target: 61 }
}

impl Position {
    fn scores(self, mine: u8, theirs: u8) -> Self {
        Self { scores: [mine, theirs], ..self }
    }

    fn view(self) -> View {
        let tiles = |text| parse_list(text).unwrap().into_iter().map(|(a, b)| Pips(a, b));
        let hand: Vec<_> = tiles(self.hand).map(|pips| pips.tile().unwrap()).collect();
        let seats = self.by.chars().map(|by| if by == 'm' { Seat::P1 } else { Seat::P2 });
        let line: Vec<_> = tiles(self.board)
            .zip(seats)
            .zip(1..)
            .map(|((tile, player), number)| Laid { tile, player, number })
            .collect();
        let hand_size = (hand.len() + self.by.matches('m').count()) as u8;
        let rules = FivesAndThrees { hand_size, target: self.target, ..FivesAndThrees::default() };
        View::from_line(rules, Seat::P1, self.scores, &hand, &line).unwrap()
    }

    /// What a tactic passes on, as `6-6L 5-0R`; `all` if it narrows nothing.
    #[track_caller]
    fn kept_by(self, name: &str) -> String {
        let (view, catalogue) = (self.view(), catalogue());
        assert!(view.legal().has_choice());
        let entry = catalogue.entry(name).unwrap();
        let mut tactic =
            (entry.build)(&view.rules, &Settings::defaults(&entry.info.params)).unwrap();
        let kept = view.legal().preferring(tactic.keep(&view, view.legal(), Luck::new(0)).unwrap());
        let write =
            |Play { tile, end }| format!("{tile}{}", if end == End::Left { 'L' } else { 'R' });
        if kept == view.legal() {
            "all".into()
        } else {
            kept.iter().map(Play::from).map(write).join(" ")
        }
    }
}

/// With ends 6 and 0: 6-6 scores 4, 6-5 scores 1, 4-0 scores 2 and 1-0 nothing.
fn six_and_blank() -> Position {
    at("6-0", "o", "6-6 6-5 4-0 1-0")
}

#[test]
fn win() {
    assert_eq!(six_and_blank().scores(59, 0).kept_by("win"), "4-0R");
    assert_eq!(six_and_blank().scores(58, 0).kept_by("win"), "all");
}

#[test]
fn reach_59() {
    assert_eq!(six_and_blank().scores(58, 0).kept_by("reach-59"), "6-5L");
    assert_eq!(six_and_blank().scores(59, 0).kept_by("reach-59"), "6-6L 1-0R");
    assert_eq!(six_and_blank().scores(56, 0).kept_by("reach-59"), "all");
    assert_eq!(Position { target: 2, ..six_and_blank() }.kept_by("reach-59"), "all");
}

#[test]
fn block_win() {
    // The opponent needs 8, which 3-0 would score beside the 6-6.
    assert_eq!(at("6-0", "o", "6-6 1-0").scores(0, 53).kept_by("block-win"), "1-0R");
    assert_eq!(at("6-0", "o", "6-6 1-0").scores(0, 52).kept_by("block-win"), "all");
}

#[test]
fn avoid_bust() {
    assert_eq!(six_and_blank().scores(60, 0).kept_by("avoid-bust"), "6-5L 1-0R");
    assert_eq!(six_and_blank().scores(57, 0).kept_by("avoid-bust"), "all");
}

#[test]
fn open_5_4() {
    assert_eq!(at("", "", "6-6 5-4").kept_by("open-5-4"), "5-4L");
    assert_eq!(at("5-6", "o", "6-6 5-4").kept_by("open-5-4"), "all");
}

#[test]
fn highest_is_blind_to_busting() {
    assert_eq!(six_and_blank().scores(60, 0).kept_by("highest"), "6-6L");
    assert_eq!(at("6-0", "o", "1-0 2-0").kept_by("highest"), "all");
}

#[test]
fn safe_highest() {
    assert_eq!(at("6-0", "o", "6-6 1-0 3-0").kept_by("safe-highest"), "6-6L");
    // While 3-0 could be held, 6-6 is unsafe; 6-3 scores 1 and is outscored too.
    assert_eq!(at("6-0", "o", "6-6 6-3").kept_by("safe-highest"), "all");
    assert_eq!(at("", "", "6-6 5-4").kept_by("safe-highest"), "5-4L");
}

#[test]
fn expected_gain() {
    // 6-6 scores more than 5-4, but gives more away.
    assert_eq!(at("", "", "6-6 5-4 0-0 1-0 1-1 2-0 2-1 2-2 3-0").kept_by("expected-gain"), "5-4L");
    assert_eq!(at("1-1", "o", "2-1 6-6").kept_by("expected-gain"), "all");
}

#[test]
fn avoid_danger() {
    assert_eq!(at("6-0", "o", "6-6 1-0 2-1").kept_by("avoid-danger"), "1-0R");
    assert_eq!(at("6-0", "o", "6-6 6-1 1-0").kept_by("avoid-danger"), "all");
}

#[test]
fn majority() {
    assert_eq!(at("6-0", "o", "6-2 2-0 2-1 3-2 6-5").kept_by("majority"), "6-2L 2-0R");
    assert_eq!(at("2-0", "o", "2-2 2-1 3-2 4-2 5-0").kept_by("majority"), "2-2L");
    assert_eq!(at("6-0", "o", "6-2 2-0 2-1 6-5").kept_by("majority"), "all");
}

#[test]
fn force_knock() {
    // The opponent has knocked on 6, 1 and 2, and 6-2 leaves only those.
    assert_eq!(at("6-0 0-1 1-2", "omm", "6-2 3-2").kept_by("force-knock"), "6-2L 6-2R");
    assert_eq!(at("6-0 0-1 1-4 4-2", "omoo", "3-2 5-2").kept_by("force-knock"), "all");
}

#[test]
fn stitch() {
    // Only 4-1 leaves nothing of ours to play. A hand with 4-3 could score, so it is not weak.
    assert_eq!(at("4-0", "o", "4-1 4-2 3-2").kept_by("stitch"), "4-1L");
    assert_eq!(at("4-0", "o", "4-1 4-3 3-2").kept_by("stitch"), "all");
}

#[test]
fn keep_options() {
    assert_eq!(at("6-0", "o", "6-2 1-0 3-2 4-2").kept_by("keep-options"), "6-2L");
    assert_eq!(at("6-0", "o", "6-2 1-0").kept_by("keep-options"), "all");
}

#[test]
fn read_opponent() {
    // The opponent didn't play 6-6 on ends of 6 and 3, for 8, so a 6 beside a 3 is safer than it looks.
    let position = at("3-6 6-5 5-2 2-4", "momo", "6-4 3-0 0-0 1-1 2-2 2-1 5-0 5-1");
    assert_eq!(position.kept_by("expected-gain"), "3-0L");
    assert_eq!(position.kept_by("read-opponent"), "6-4R");
    assert_eq!(at("1-1", "o", "2-1 6-6").kept_by("read-opponent"), "all");
}

#[test]
fn first_legal() {
    assert_eq!(at("6-0", "o", "3-3 4-0 6-6").kept_by("first-legal"), "4-0R");
    assert_eq!(at("1-1", "o", "2-1 6-6").kept_by("first-legal"), "2-1L");
}
