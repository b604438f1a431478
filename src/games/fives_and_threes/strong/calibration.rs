//! Whether positions are won as often as the judge says, in games between equals.

use rayon::prelude::*;

use super::super::tactics::{block_win, highest, win};
use super::super::{FivesAndThrees, Progress, View};
use super::{Prospect, prospects};

use crate::engine::{Deals, Luck, Moves, Seat};

/// Not used in training or tuning.
const SEED: u64 = 2002;
const SEVEN_TILES: FivesAndThrees =
    FivesAndThrees { hand_size: 7, target: 61, chip_out_point: true, chip_out_ends_round: false };

/// What both sides play, given the judge's ratings.
type Chooser = fn(&View, &[Prospect]) -> Moves;

fn champion(view: &View, prospects: &[Prospect]) -> Moves {
    let rating = |choice| prospects.iter().find(|it| it.choice == choice).unwrap().as_champion;
    view.legal().maximising(rating)
}

fn beginner(view: &View, _: &[Prospect]) -> Moves {
    let narrow = |left: Moves, rule: fn(&View, Moves) -> Moves| left.preferring(rule(view, left));
    [win, block_win, highest].into_iter().fold(view.legal(), narrow)
}

/// The rating of each move that was chosen from several, and whether its player went on to win.
fn play(rules: FivesAndThrees, chooser: Chooser, game: u64) -> Vec<(f64, bool)> {
    let (deals, mut rated) = (Deals::new(SEED, game), Vec::<(f64, Seat)>::new());
    let (mut round, mut table) = (0, rules.deal(deals, 0, [0, 0]));
    for turn in 0.. {
        let (view, luck) = (table.view(), Luck::new(game << 16 | turn));
        let (seat, has_choice) = (view.seat(), view.legal().has_choice());
        let prospects = if has_choice { prospects(view, luck) } else { Vec::new() };
        let choice = luck.pick(if has_choice { chooser(view, &prospects) } else { view.legal() });
        let rating = prospects.iter().find(|it| it.choice == choice);
        rated.extend(rating.map(|it| (it.between_equals, seat)));
        match table.play(choice) {
            Progress::Continues => {}
            Progress::RoundOver => {
                round += 1;
                table = rules.deal(deals, round, table.view().scores());
            }
            Progress::Won => break,
        }
    }
    rated.into_iter().map(|(rating, seat)| (rating, seat == table.view().seat())).collect()
}

/// Prints how often the positions nearest to 10%, 20% … 90% were won, and returns the worst miss.
fn worst_miss(name: &str, rules: FivesAndThrees, chooser: Chooser, games: u64) -> f64 {
    let rated: Vec<_> =
        (0..games).into_par_iter().flat_map_iter(|game| play(rules, chooser, game)).collect();
    let won = |tenths: u8| {
        let near = rated.iter().filter(|(rating, _)| (10.0 * rating).round() == f64::from(tenths));
        100.0 * near.clone().filter(|(_, won)| *won).count() as f64 / near.count() as f64
    };
    println!("{name}: {:.1?}", Vec::from_iter((1..=9).map(won)));
    let misses = (1..=9).map(|tenths| (won(tenths) - 10.0 * f64::from(tenths)).abs());
    misses.max_by(f64::total_cmp).unwrap()
}

#[test]
#[ignore = "takes minutes; `.ci/slow judge` runs it"]
fn positions_are_won_as_often_as_they_are_rated() {
    let usual = FivesAndThrees::default();
    let misses = [
        worst_miss("champions", usual, champion, 4000),
        worst_miss("champions, with seven tiles", SEVEN_TILES, champion, 4000),
    ];
    // Weak players have more upsets, so no one figure can fit them too. `docs/dev/champion.md` says by how much.
    worst_miss("beginners", usual, beginner, 4000);
    assert!(misses.iter().all(|&miss| miss <= 3.0), "{misses:.1?}");
}
