use proptest::prelude::*;

use super::super::odds::{HandWeights, Weighted};
use super::super::{FivesAndThrees, Play, Tile, Tiles, View};
use super::model::{self, Domino, domino};
use super::{any_rules, seeded, views};
use crate::engine::Move;

const MOST_HANDS: usize = 500;
const WEIGHT: f64 = 0.3;

type Scored = (Play, u8);

/// Every hand of `size` from the pool; none if there are too many to go through.
fn hands(pool: &[Domino], size: usize) -> Option<Vec<Vec<Domino>>> {
    let count = (0..size).fold(1, |count, taken| count * (pool.len() - taken) / (taken + 1));
    (count <= MOST_HANDS).then(|| match pool.split_first() {
        _ if size == 0 => vec![Vec::new()],
        Some((&first, rest)) => {
            let with = hands(rest, size - 1)
                .unwrap()
                .into_iter()
                .map(|hand| [&[first], &hand[..]].concat());
            with.chain(if rest.len() >= size { hands(rest, size).unwrap() } else { Vec::new() })
                .collect()
        }
        None => unreachable!(),
    })
}

fn check(view: &View, choice: Move, hands: &[Vec<Domino>]) {
    let Play { tile, end } = choice.into();
    let board: Vec<_> =
        view.line().iter().map(|laid| (laid.tile.0 as u8, laid.tile.1 as u8)).collect();
    let board = model::laid(&board, domino(tile), end).unwrap();
    let round_goes_on = !(view.rules.chip_out_ends_round && view.hand().len() == 1);
    let best: Vec<Option<u8>> = hands
        .iter()
        .map(|hand| {
            model::moves(view.rules, &board, hand, view.opponent_need())
                .iter()
                .map(|&(_, points)| points)
                .max()
        })
        .collect();
    let reply = |hand: usize| best[hand].filter(|_| round_goes_on).unwrap_or(0);
    let mean = |weight: &dyn Fn(usize) -> f64, value: &dyn Fn(usize) -> f64| {
        let all = 0..hands.len();
        all.clone().map(|hand| weight(hand) * value(hand)).sum::<f64>()
            / all.map(weight).sum::<f64>()
    };
    let assert_close = |got: f64, expected: f64| {
        assert!((got - expected).abs() < 1e-10, "{got} is not {expected} in {view:?}")
    };

    assert_close(view.expected_reply(choice), mean(&|_| 1.0, &|hand| reply(hand).into()));
    assert_close(view.knock_chance(choice), mean(&|_| 1.0, &|hand| best[hand].is_none().into()));
    assert_close(
        view.opponent_win_chance(choice),
        mean(&|_| 1.0, &|hand| (reply(hand) == view.opponent_need()).into()),
    );
    assert_eq!(view.worst_reply(choice), (0..hands.len()).map(reply).max().unwrap());

    let doubtful = view.passed_over(1);
    let doubts = |hand: usize| {
        hands[hand].iter().filter(|&&(a, b)| doubtful.contains(Tile::new(a, b).unwrap())).count()
    };
    static WEIGHTS: std::sync::LazyLock<HandWeights> =
        std::sync::LazyLock::new(|| HandWeights::new(WEIGHT));
    let odds = Weighted::new(view.could_hold(), view.opponent_tiles(), doubtful, &WEIGHTS);
    assert_close(
        view.expected_reply_by(&odds, choice),
        mean(&|hand| WEIGHT.powi(doubts(hand) as i32), &|hand| reply(hand).into()),
    );
}

/// Which of their best replies the opponent makes is open, so a mean need only lie between two.
fn check_next_turn(view: &View, choice: Move, hands: &[Vec<Domino>]) {
    let Play { tile, end } = choice.into();
    let board: Vec<_> =
        view.line().iter().map(|laid| (laid.tile.0 as u8, laid.tile.1 as u8)).collect();
    let board = model::laid(&board, domino(tile), end).unwrap();
    let mine: Vec<_> = view.hand_after(choice).iter().map(domino).collect();
    let need = view.need_after(choice);
    if need == 0 || mine.is_empty() {
        return assert_eq!((view.best_next(choice), view.expected_next(choice)), (0, 0.0));
    }
    let my_moves = |board: &[Domino]| model::moves(view.rules, board, &mine, need);
    let after = |reply: Play| model::laid(&board, domino(reply.tile), reply.end).unwrap();
    let assert_between = |got: f64, measure: &dyn Fn(&[Scored]) -> u8| {
        let (mut least, mut most, total) = (0.0, 0.0, hands.len() as f64);
        for hand in hands {
            let replies = model::moves(view.rules, &board, hand, view.opponent_need());
            let best = replies.iter().map(|reply| reply.1).max();
            let is_over = best == Some(view.opponent_need())
                || view.rules.chip_out_ends_round && hand.len() == 1;
            let likeliest = replies.iter().filter(|reply| Some(reply.1) == best);
            let values: Vec<_> = match best {
                None => vec![measure(&my_moves(&board))],
                Some(_) if is_over => vec![0],
                Some(_) => likeliest.map(|reply| measure(&my_moves(&after(reply.0)))).collect(),
            };
            least += f64::from(*values.iter().min().unwrap());
            most += f64::from(*values.iter().max().unwrap());
        }
        let range = least / total - 1e-9..most / total + 1e-9;
        assert!(range.contains(&got), "{got} is not in {range:?} for {choice:?} in {view:?}");
    };
    let best = |moves: &[Scored]| moves.iter().map(|it| it.1).max().unwrap_or(0);
    assert_between(view.expected_next(choice), &best);
    assert_between(view.finish_chance(choice), &|moves| (best(moves) == need).into());
    assert_eq!(view.best_next(choice), best(&my_moves(&board)));

    let pool: Vec<_> = view.could_hold().iter().map(domino).collect();
    let replies = model::moves(view.rules, &board, &pool, view.opponent_need());
    let boards = replies.into_iter().map(|reply| after(reply.0)).chain([board.clone()]);
    let winning = boards.flat_map(|board| my_moves(&board)).filter(|it| it.1 == need);
    assert_eq!(view.ways_to_finish(choice), winning.map(|it| it.0.tile).collect::<Tiles>().len());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn chances_agree_with_going_through_every_hand(rules in any_rules(), seed: u64) {
        let mut checked = 0;
        for view in views(FivesAndThrees { target: rules.target.min(30), ..rules }, seed).chain(views(FivesAndThrees::default(), seed).take(18)) {
            let pool: Vec<_> = view.could_hold().iter().map(domino).collect();
            if let Some(hands) = hands(&pool, view.opponent_tiles().into()) {
                view.legal().iter().for_each(|choice| check(&view, choice, &hands));
                view.legal().iter().for_each(|choice| check_next_turn(&view, choice, &hands));
                checked += 1;
            }
        }
        assert!(checked > 0);
    }
}
