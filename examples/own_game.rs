//! A whole game of one's own, with every command, study and report:
//!
//! ```text
//! cargo run --release --example own_game -- run examples/own_game.toml
//! ```
//!
//! In *tricks* each player is dealt some cards from one numbered pack. One leads, the other follows,
//! and the higher card takes the trick and leads next. Most tricks wins; equal is a draw.

use std::process::ExitCode;

use pegout::{
    Catalogue, Deals, Entry, Feature, Game, Judge, Luck, Move, Moves, Outcome, Param, Pegout, Seat,
    Settings, Status, Turn,
};

const PACK: usize = 40;

/// The rules.
pub struct Tricks {
    cards: usize,
}

/// What the player to move knows. A move is the card of that number.
#[derive(Clone)]
pub struct View {
    hand: Moves,
    led: Option<Move>,
}

/// The view, and what it leaves out.
#[derive(Clone)]
pub struct State {
    view: View,
    seat: Seat,
    other_hand: Moves,
    tricks: [u32; 2],
}

impl State {
    fn pass_turn(&mut self) {
        self.seat = self.seat.other();
        std::mem::swap(&mut self.view.hand, &mut self.other_hand);
    }
}

impl Game for Tricks {
    const NAME: &'static str = "tricks";
    const RULES: &'static [Param] = &[Param::int("cards", 6, 1..=20, "cards dealt to each player")];

    type State = State;
    type View = View;

    fn new(rules: &Settings) -> Result<Self, String> {
        Ok(Self { cards: rules.int("cards") })
    }

    fn start(&self, deals: Deals) -> State {
        let mut pack: [Move; PACK] = std::array::from_fn(Move::new);
        deals.round(0).shuffle_front(&mut pack, 2 * self.cards);
        let hand =
            |seat: usize| pack.iter().skip(seat * self.cards).take(self.cards).copied().collect();
        State {
            view: View { hand: hand(0), led: None },
            seat: Seat::P1,
            other_hand: hand(1),
            tricks: [0, 0],
        }
    }

    fn status(&self, state: &State) -> Status {
        let [p1, p2] = state.tricks;
        if !state.view.hand.is_empty() {
            let number = 2 * (p1 + p2) + u32::from(state.view.led.is_some());
            return Status::Turn(Turn {
                seat: state.seat,
                legal: state.view.hand,
                round: 0,
                number,
            });
        }
        Status::Over(match p1.cmp(&p2) {
            std::cmp::Ordering::Greater => Outcome::Win(Seat::P1),
            std::cmp::Ordering::Less => Outcome::Win(Seat::P2),
            std::cmp::Ordering::Equal => Outcome::Draw,
        })
    }

    fn view<'a>(&self, state: &'a State) -> &'a View {
        &state.view
    }

    fn play(&self, state: &mut State, card: Move) {
        state.view.hand = state.view.hand - Moves::only(card);
        let Some(led) = state.view.led.take() else {
            state.view.led = Some(card);
            return state.pass_turn();
        };
        if led > card {
            state.pass_turn();
        }
        state.tricks[state.seat.index()] += 1;
    }

    fn describe_position(view: &View) -> String {
        let led = view.led.map_or("nothing".into(), |card| card.index().to_string());
        format!("hand {:?}; {led} is led", view.hand)
    }

    fn describe_move(_: &View, card: Move) -> String {
        format!("the {}", card.index())
    }
}

fn beat(view: &View, candidates: Moves) -> Moves {
    candidates.such_that(|card| view.led.is_some_and(|led| card > led))
}

fn lowest(_: &View, candidates: Moves) -> Moves {
    candidates.first().into_iter().collect()
}

/// A rough guess at the tricks that this card and the rest of the hand will take.
fn tricks_to_come(view: &View, card: Move, _: Luck) -> f64 {
    let strength = |card: Move| card.index() as f64 / PACK as f64;
    let now = view.led.map_or(strength(card), |led| f64::from(card > led));
    now + (view.hand - Moves::only(card)).iter().map(strength).sum::<f64>()
}

fn judge() -> Judge<Tricks> {
    Judge::<Tricks>::estimating("a guess from the cards' numbers", tricks_to_come)
        .counting("tricks")
        .phase("leading", |_| true)
        .phase("following", |view| view.led.is_some())
}

/// What configs can name.
pub fn catalogue() -> Catalogue<Tricks> {
    Catalogue::new()
        .tactic(Entry::new("beat", "cards that take the trick", beat).when("a card is led"))
        .tactic(Entry::new("lowest", "the lowest card", lowest))
        .feature(Feature::of_position("leading", "whether this card leads", |view: &View| {
            view.led.is_none()
        }))
        .feature(Feature::of_move("card", "the card's number", |_, card: Move| card.index()))
        .situation("leading", "leading")
        .measure_end("tricks", "the tricks that the player takes", |state: &State, seat| {
            state.tricks[seat.index()].into()
        })
        .judge(judge())
        .player("thrifty", "takes each trick as cheaply as it can", "beat,lowest")
}

/// The program.
pub fn main() -> ExitCode {
    Pegout::new().game(catalogue().with_shared_games()).main()
}
