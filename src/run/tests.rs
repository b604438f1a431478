//! Every built-in tactic against `tests/fixtures/behaviour.txt`.
//!
//! Stored games are reused while a tactic's revision stays the same, so its key and its play must too.

use super::Pegout;
use super::config::Config;
use crate::base::id::Id;
use crate::config::Overrides;
use crate::engine::{ENGINE_REVISION, Game, TacticInfo, play_game};
use crate::games::fives_and_threes::FivesAndThrees;
use crate::games::tic_tac_toe::TicTacToe;
use crate::games::trains::Trains;
use crate::runner::{Observer, Pairing};

const KNOWN: &str = include_str!("../../tests/fixtures/behaviour.txt");
const SEED: u64 = 1;

/// A tactic against the random player, and how many pairs of games there is time for.
fn meeting(Config { definitions, plan, .. }: &Config, tactic: &TacticInfo) -> (Pairing, u64) {
    let [player, random] = [tactic.name, "random"].map(|name| definitions.player(name).unwrap());
    let pairs = if ["look-ahead", "endgame"].contains(&tactic.name) { 1 } else { 50 };
    (Pairing::new(&plan.setup, &player, &random), pairs)
}

/// A digest of every move in the games.
fn moves<G: Game>(Config { definitions, .. }: &Config, pairing: &Pairing, pairs: u64) -> Id {
    let (game, catalogue) =
        (G::new(&pairing.rules).unwrap(), definitions.game.catalogue().unwrap());
    let mut lists = pairing
        .sides
        .each_ref()
        .map(|side| definitions.recipes.build(catalogue, &game, side).unwrap());
    let mut moves = Vec::new();
    for (p1, keys) in
        (0..pairs).map(pairing.keys(SEED)).flat_map(|pair| pair.into_iter().enumerate())
    {
        let (ending, _) = play_game(&game, keys, |view, turn, luck| {
            let choice = lists[turn.seat.index() ^ p1].choose(view, turn.legal, luck);
            choice.inspect(|choice| moves.push(choice.index()))
        });
        ending.unwrap();
    }
    Id::of(&moves)
}

/// What is amiss with each of a game's tactics. A line is shown only for a revision that has none,
/// so that a change of play can't be accepted by pasting it over the old.
fn differences<G: Game>() -> Vec<String> {
    let config =
        Config::load(Pegout::new().games(), None, Overrides { game: Some(G::NAME), rules: "" })
            .unwrap();
    let difference = |tactic: &TacticInfo| {
        let (pairing, pairs) = meeting(&config, tactic);
        let [key, moves] = [pairing.key, moves::<G>(&config, &pairing, pairs)]
            .map(|id| id.to_string()[..12].to_owned());
        let name = format!("{} {} {ENGINE_REVISION}.{} ", G::NAME, tactic.name, tactic.revision);
        let known: Vec<_> =
            KNOWN.lines().filter_map(|line| line.strip_prefix(&name)?.split_once(' ')).collect();
        match known[..] {
            [] => Some(format!("add this line: {name}{key} {moves}")),
            [(_, known)] if known != moves => {
                Some(format!("{name}plays otherwise: raise its revision"))
            }
            [(known, _)] if known != key => Some(format!(
                "{name}would lose its stored games: mark a new rule or parameter `added_later`"
            )),
            [_] => None,
            _ => Some(format!("{name}has two lines: raise its revision")),
        }
    };
    config.definitions.game.index().tactics.iter().filter_map(difference).collect()
}

#[test]
fn every_tactic_plays_as_its_revision_always_has() {
    let all =
        [differences::<FivesAndThrees>(), differences::<Trains>(), differences::<TicTacToe>()]
            .concat();
    assert!(all.is_empty(), "against tests/fixtures/behaviour.txt:\n{}", all.join("\n"));
}

/// Recorded games are played singly, and all others in waves where the game has them.
#[test]
fn every_tactic_gives_the_same_tally_in_waves_as_singly() {
    let app = Pegout::new();
    for game in app.games().names() {
        let config =
            Config::load(app.games(), None, Overrides { game: Some(game), rules: "" }).unwrap();
        let mut runner = app.runner(&config.definitions, Some(1), &Observer::default()).unwrap();
        let mut worker =
            app.playable(&config.definitions).worker(config.definitions.recipes.clone());
        for tactic in &config.definitions.game.index().tactics {
            let (pairing, pairs) = meeting(&config, tactic);
            let shared = worker.play(&pairing, SEED, 0..pairs).unwrap().tally;
            let singly = runner.record(&pairing, SEED, 0..2 * pairs, |_| Ok(())).unwrap();
            assert_eq!(
                (shared.groups, shared.steps),
                (singly.groups, singly.steps),
                "{game} {}",
                tactic.name
            );
        }
    }
}
