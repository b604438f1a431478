//! A wave against the same games played one at a time.

use super::List;
use crate::engine::{
    BatchTactic, Deals, Ending, Fault, Game, Luck, Move, Moves, Outcome, Param, Seat, SeedKeys,
    Settings, Status, Tactic, Turn, WAVE, Wave,
};
use crate::games::{fives_and_threes::FivesAndThrees, tic_tac_toe::TicTacToe, trains::Trains};

/// Keeps moves by luck, and fails on about one turn in this many.
struct Fickle(u64);

impl<G: Game> Tactic<G> for Fickle {
    fn keep(&mut self, _: &G::View, _: Moves, luck: Luck) -> Result<Moves, Fault> {
        match luck.seed() % self.0 {
            0 => Err(Fault::new(luck.seed().to_string())),
            _ => Ok(Moves::from_bits(luck.seed() << 11 ^ luck.seed())),
        }
    }
}

/// A game that is otherwise played singly.
struct InWaves<G>(G);

impl<G: Game> Game for InWaves<G> {
    const NAME: &'static str = G::NAME;
    const RULES: &'static [Param] = G::RULES;
    const PLAYS_IN_WAVES: bool = true;
    type State = G::State;
    type View = G::View;

    fn new(rules: &Settings) -> Result<Self, String> {
        G::new(rules).map(Self)
    }

    fn start(&self, deals: Deals) -> G::State {
        self.0.start(deals)
    }

    fn status(&self, state: &G::State) -> Status {
        self.0.status(state)
    }

    fn view<'a>(&self, state: &'a G::State) -> &'a G::View {
        self.0.view(state)
    }

    fn play(&self, state: &mut G::State, choice: Move) {
        self.0.play(state, choice);
    }

    fn describe_position(view: &G::View) -> String {
        G::describe_position(view)
    }

    fn describe_move(view: &G::View, choice: Move) -> String {
        G::describe_move(view, choice)
    }
}

fn sides<G: Game>() -> [List<G>; 2] {
    let even = |_: &G::View, candidates: Moves| candidates.such_that(|one| one.index() % 2 == 0);
    let first: [Box<dyn BatchTactic<G>>; 2] = [Box::new(even), Box::new(Fickle(40))];
    [List::new(first), List::new([Box::new(Fickle(90)) as _])]
}

fn alone<G: Game>(game: &G, sides: &mut [List<G>; 2], (keys, p1): (SeedKeys, usize)) -> Ending {
    let mut state = game.start(keys.deals());
    loop {
        match game.status(&state) {
            Status::Over(outcome) => return Ok(outcome),
            Status::Turn(turn) => {
                let list = &mut sides[turn.seat.index() ^ p1];
                let choice = list.choose(game.view(&state), turn.legal, keys.luck(&turn));
                game.play(&mut state, choice.map_err(|fault| (turn.seat, fault))?);
            }
        }
    }
}

/// The endings of waves of several sizes, checked against single games.
fn endings<G: Game>() -> Vec<Ending> {
    let game = G::new(&Settings::defaults(G::RULES)).unwrap();
    let (mut together, mut singly, mut all) = (sides(), sides(), Vec::new());
    for size in [0, 1, 7, WAVE - 1, WAVE] {
        let keys = SeedKeys::new(size as u64, &[]);
        let games = (0..size).map(|number| (keys.of_pair(number as u64 / 2), number % 2));
        let mut wave = Wave::start(&game, games.clone());
        List::play_out(&mut together, &mut wave);
        let expected: Vec<_> = games.map(|one| alone(&game, &mut singly, one)).collect();
        assert_eq!(wave.endings().collect::<Vec<_>>(), expected, "{}, {size} games", G::NAME);
        all.extend(expected);
    }
    let counts = |sides: &mut [List<G>; 2]| sides.each_mut().map(List::take_counts);
    assert_eq!(counts(&mut together), counts(&mut singly), "{}", G::NAME);
    all
}

#[test]
fn a_wave_has_the_endings_faults_and_counts_of_single_games() {
    for endings in
        [endings::<FivesAndThrees>(), endings::<InWaves<Trains>>(), endings::<InWaves<TicTacToe>>()]
    {
        for seat in [Seat::P1, Seat::P2] {
            assert!(endings.contains(&Ok(Outcome::Win(seat))));
            assert!(endings.iter().any(|ending| matches!(ending, Err((at, _)) if *at == seat)));
        }
    }
}

/// The deal draws the game at once or gives either seat the one turn, which it wins by an odd move.
struct Brief;

impl Game for Brief {
    const NAME: &'static str = "brief";
    const PLAYS_IN_WAVES: bool = true;
    type State = Status;
    type View = ();

    fn new(_: &Settings) -> Result<Self, String> {
        Ok(Self)
    }

    fn start(&self, deals: Deals) -> Status {
        let turn = |seat| Turn { seat, legal: Moves::from_bits(0xff), round: 3, number: 5 };
        let starts = [
            Status::Over(Outcome::Draw),
            Status::Turn(turn(Seat::P1)),
            Status::Turn(turn(Seat::P2)),
        ];
        starts[deals.round(0).below(3)]
    }

    fn status(&self, state: &Status) -> Status {
        *state
    }

    fn view<'a>(&self, _: &'a Status) -> &'a () {
        &()
    }

    fn play(&self, state: &mut Status, choice: Move) {
        let Status::Turn(turn) = *state else { panic!("the game is over") };
        *state = Status::Over(Outcome::Win([turn.seat.other(), turn.seat][choice.index() % 2]));
    }

    fn describe_position(_: &()) -> String {
        String::new()
    }

    fn describe_move(_: &(), _: Move) -> String {
        String::new()
    }
}

#[test]
fn a_game_may_start_with_either_seat_or_be_over_at_the_deal() {
    assert!(endings::<Brief>().contains(&Ok(Outcome::Draw)));
}
