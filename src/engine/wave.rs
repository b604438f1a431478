//! Many games played side by side, a turn of each at a time.
//!
//! One game alone is a chain of branches that no processor can predict: is there a choice, a tie,
//! a knock? Here those questions sort the games into sets without branching, and each tactic
//! goes through its set in a loop that is compiled for it. The games are the same either way.

use super::{Counts, Ending, Game, Luck, Moves, Seat, SeedKeys, Status, Tactic, open_game};
use crate::engine::simd::vectorised;

/// The most games in a wave.
pub(crate) const WAVE: usize = Set::BITS as usize;

/// Some of a wave's games: bit n stands for the nth.
type Set = u64;

/// Games between two sides, each waiting for its next move to be chosen.
pub(crate) struct Wave<'a, G: Game> {
    game: &'a G,
    boards: Vec<Board<G>>,
    turns: Turns,
    /// The games in which side 1 sits in seat P1.
    swapped: Set,
}

struct Board<G: Game> {
    state: G::State,
    /// The moves still in the running.
    candidates: Moves,
    luck: Luck,
    ending: Option<Ending>,
}

#[derive(Clone, Copy, Default)]
struct Turns {
    /// The games that go on.
    live: Set,
    /// Those in which two or more candidates are left.
    choosing: Set,
    /// Those in which P2 is to move.
    of_p2: Set,
}

/// A tactic that can also serve a whole wave in one call. Every tactic is one.
pub(crate) trait BatchTactic<G: Game>: Tactic<G> {
    /// Narrows the candidates wherever a side still has a choice.
    fn keep_batch(&mut self, wave: &mut Wave<'_, G>, side: usize) -> Counts;
}

impl<G: Game, T: Tactic<G>> BatchTactic<G> for T {
    fn keep_batch(&mut self, wave: &mut Wave<'_, G>, side: usize) -> Counts {
        // The test is of a constant, so the loop below is never compiled for other games.
        if !G::PLAYS_IN_WAVES {
            unreachable!("only a game that plays in waves has any");
        }
        vectorised!(|_| {
            let (asked, game, boards) = (wave.choices(side), wave.game, &mut wave.boards[..]);
            let (mut narrowed, mut undecided) = (0, 0);
            for number in members(asked) {
                let board = &mut boards[number];
                let candidates = board.candidates;
                match self.keep(game.view(&board.state), candidates, board.luck) {
                    Ok(liked) => {
                        board.candidates = candidates.preferring(liked);
                        narrowed += u64::from(board.candidates != candidates);
                        undecided |= Set::from(board.candidates.has_choice()) << number;
                    }
                    Err(fault) => {
                        let seat =
                            if wave.turns.of_p2 >> number & 1 == 1 { Seat::P2 } else { Seat::P1 };
                        board.ending = Some(Err((seat, fault)));
                        wave.turns.live ^= 1 << number;
                    }
                }
            }
            wave.turns.choosing ^= asked ^ undecided;
            let answered = asked & wave.turns.live;
            let consulted = answered.count_ones().into();
            let decided = (answered ^ undecided).count_ones().into();
            Counts { consulted, narrowed, decided }
        })
    }
}

impl<'a, G: Game> Wave<'a, G> {
    /// Starts up to [`WAVE`] games, each with its keys and the side in seat P1.
    #[inline]
    pub fn start(game: &'a G, games: impl Iterator<Item = (SeedKeys, usize)>) -> Self {
        let boards = Vec::with_capacity(WAVE);
        let mut wave = Self { game, boards, turns: Turns::default(), swapped: 0 };
        for (number, (keys, p1)) in games.enumerate() {
            assert!(number < WAVE, "a wave is full");
            let (state, luck) = (open_game(game, keys, |_, _, _| {}), keys.first_luck());
            wave.boards.push(Board { state, candidates: Moves::NONE, luck, ending: None });
            wave.swapped |= (p1 as Set) << number;
            wave.turns.live |= 1 << number;
            wave.turns.note(game, &mut wave.boards[number], number);
        }
        wave
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.turns.live == 0
    }

    #[inline]
    pub fn has_choice(&self, side: usize) -> bool {
        self.choices(side) != 0
    }

    /// Makes a move in every game, by luck where a choice is left.
    #[inline]
    pub fn advance(&mut self) {
        vectorised!(|_| {
            let (game, boards) = (self.game, &mut self.boards[..]);
            for number in members(self.turns.choosing) {
                let board = &mut boards[number];
                board.candidates = Moves::only(board.luck.pick(board.candidates));
            }
            let mut next = Turns { live: self.turns.live, ..Turns::default() };
            for number in members(next.live) {
                let board = &mut boards[number];
                game.play(
                    &mut board.state,
                    board.candidates.first().expect("a turn has a legal move"),
                );
                next.note(game, board, number);
            }
            self.turns = next;
        })
    }

    /// How the games ended, in the order started, up to the first that goes on.
    pub fn endings(self) -> impl Iterator<Item = Ending> + use<G> {
        self.boards.into_iter().map_while(|board| board.ending)
    }

    #[inline]
    fn choices(&self, side: usize) -> Set {
        let of_side_1 = self.turns.of_p2 ^ self.swapped;
        self.turns.choosing & if side == 1 { of_side_1 } else { !of_side_1 }
    }
}

impl Turns {
    /// Sorts a live game by what comes next in it.
    #[inline(always)]
    fn note<G: Game>(&mut self, game: &G, board: &mut Board<G>, number: usize) {
        match game.status(&board.state) {
            Status::Turn(turn) => {
                (board.candidates, board.luck) = (turn.legal, board.luck.of_turn(&turn));
                self.choosing |= Set::from(turn.legal.has_choice()) << number;
                self.of_p2 |= (turn.seat.index() as Set) << number;
            }
            Status::Over(outcome) => {
                board.ending = Some(Ok(outcome));
                self.live ^= 1 << number;
            }
        }
    }
}

#[inline(always)]
fn members(set: Set) -> impl Iterator<Item = usize> {
    Moves::from_bits(set).iter().map(|bit| bit.index())
}
