//! One thread's games.

use std::ops::Range;
use std::sync::Arc;

use super::{health, sample};
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::engine::inlined::zip;
use crate::engine::record::{Described, Record};
use crate::engine::{
    BatchTactic, Catalogue, Ending, Fault, FaultKind, Game, Luck, Move, Outcome, SeedKeys,
    Settings, Status, Turn, WAVE, Wave, interrupted,
};
use crate::plan::{Pairing, Probe};
use crate::player::bots::Idle;
use crate::player::{Builder, List, Player, Recipes};
use crate::store::Answers;
use crate::store::tally::{Changes, Example, FAULTS_SAVED, SavedFault, Score, Tally};

/// Some games, with the first few faults of each side in full.
#[derive(Default)]
pub struct Played {
    pub tally: Tally,
    pub saved: Vec<SavedFault>,
}

impl Played {
    pub fn absorb(&mut self, more: Self) {
        self.tally += &more.tally;
        for fault in more.saved {
            fault.keep_among(&mut self.saved);
        }
    }
}

/// Plays any pairing of one game. Once interrupted it returns no result, as tactics may have
/// given up early.
pub(crate) trait Worker: Send {
    fn play(&mut self, pairing: &Pairing, seed: u64, pairs: Range<u64>) -> Result<Played>;

    /// One game with its record. The pairing's first player sits in P1 in the even games.
    fn record(&mut self, pairing: &Pairing, seed: u64, game: u64) -> Result<(Played, String)>;

    fn probe(&mut self, probe: &Probe) -> Result<Changes>;

    /// How a program answers the first few of a fixed series of requests.
    fn answers(&mut self, player: &Player, rules: &Settings, count: usize) -> Result<Answers>;
}

pub struct TypedWorker<G: Game> {
    catalogue: Arc<Catalogue<G>>,
    recipes: Recipes,
    seated: Option<Seated<G>>,
    idle: Idle,
}

/// The two players of the latest pairing, built.
struct Seated<G: Game> {
    pairing: Pairing,
    game: G,
    lists: [List<G>; 2],
    has_bot: bool,
    /// A failure of the machine's, which makes the games void.
    mishap: Option<Fault>,
}

impl<G: Game> TypedWorker<G> {
    pub fn new(catalogue: Arc<Catalogue<G>>, recipes: Recipes) -> Self {
        Self { catalogue, recipes, seated: None, idle: Idle::default() }
    }

    /// Seats a pairing. Steps and processes that the last one also had are kept, so that a bot isn't
    /// restarted for each opponent or variant; all others are dropped, so that few are alive at once.
    fn seat(&mut self, pairing: &Pairing) -> Result<&mut Seated<G>> {
        let mut spare = match self.seated.take() {
            Some(seated) if seated.pairing.key == pairing.key => {
                // A probe has its pairing's key, but may have other deals.
                return Ok(self.seated.insert(Seated { pairing: pairing.clone(), ..seated }));
            }
            Some(seated) if seated.pairing.rules == pairing.rules => seated.into_steps(),
            other => {
                // A bot may have set itself up for the rules of its first request.
                drop(other);
                self.idle.dismiss_all();
                Vec::new()
            }
        };
        let game = G::new(&pairing.rules).map_err(Error::Input)?;
        let Self { catalogue, recipes, idle, .. } = self;
        let builder = Builder { recipes, catalogue, game: &game, idle };
        let mut build = |player: &Player| {
            let tactics = player.asked().iter().map(|step| {
                match spare.iter().position(|(id, _)| *id == step.id) {
                    Some(place) => Ok(spare.swap_remove(place).1),
                    None => builder.tactic(player, step),
                }
            });
            tactics.collect::<Result<Vec<_>, _>>().map(List::new).map_err(Error::Input)
        };
        let lists = [build(&pairing.sides[0])?, build(&pairing.sides[1])?];
        drop(spare);
        self.idle.dismiss_all();
        let has_bot = pairing.sides.iter().any(|side| self.recipes.has_program(side));
        Ok(self.seated.insert(Seated {
            pairing: pairing.clone(),
            game,
            lists,
            has_bot,
            mishap: None,
        }))
    }
}

impl<G: Game> Seated<G> {
    fn into_steps(self) -> Vec<(Id, Box<dyn BatchTactic<G>>)> {
        // A program that is told its tactics is built for just one list of them.
        let sides = self.pairing.sides.iter().zip(self.lists).filter(|(it, _)| it.host.is_none());
        let steps = sides.flat_map(|(player, list)| player.steps.iter().zip(list.into_tactics()));
        steps.map(|(step, tactic)| (step.id, tactic)).collect()
    }

    fn play_in_waves(&mut self, seed: u64, pairs: Range<u64>) -> Played {
        let (keys, mut played) = (self.pairing.keys(seed), Played::default());
        for first in pairs.clone().step_by(WAVE / 2).take_while(|_| !interrupted()) {
            let pairs = (first..pairs.end).take(WAVE / 2);
            let games = pairs.clone().flat_map(|pair| zip(keys(pair), 0..2));
            let mut wave = Wave::start(&self.game, games);
            List::play_out(&mut self.lists, &mut wave);
            let mut endings = wave.endings();
            for pair in pairs {
                let mut score =
                    |p1| Some(self.score(endings.next()?, p1, (seed, pair), &mut played));
                let (Some(first), Some(second)) = (score(0), score(1)) else { break };
                played.tally.add_pair(pair, [first, second]);
            }
        }
        played
    }

    fn play_singly(&mut self, seed: u64, pairs: Range<u64>) -> Played {
        let (keys, mut played) = (self.pairing.keys(seed), Played::default());
        for pair in pairs.take_while(|_| !interrupted()) {
            let mut scores = [Score::default(); 2];
            for (p1, keys) in keys(pair).into_iter().enumerate() {
                let ending = self.play_game(keys, p1, |_, _, _, _| {});
                scores[p1] = self.score(ending, p1, (seed, pair), &mut played);
            }
            played.tally.add_pair(pair, scores);
        }
        played
    }

    /// Plays a game with side `p1` in seat P1, showing `watch` each choice.
    #[inline(always)]
    fn play_game(
        &mut self,
        keys: SeedKeys,
        p1: usize,
        mut watch: impl FnMut(&G::View, &Turn, Luck, Move),
    ) -> Ending {
        let mut state = self.game.start(keys.deals());
        loop {
            let turn = match self.game.status(&state) {
                Status::Turn(turn) => turn,
                Status::Over(outcome) => return Ok(outcome),
            };
            let (view, luck) = (self.game.view(&state), keys.luck(&turn));
            let list = &mut self.lists[(turn.seat.index() ^ p1) & 1];
            let choice = list.choose(view, turn.legal, luck).map_err(|fault| {
                if fault.report().kind == FaultKind::Machine {
                    self.mishap = Some(fault.clone());
                }
                (turn.seat, fault)
            })?;
            watch(view, &turn, luck, choice);
            self.game.play(&mut state, choice);
        }
    }

    /// Side 0's score for a game. A fault is counted too.
    #[inline]
    fn score(
        &self,
        ending: Ending,
        p1: usize,
        (seed, pair): (u64, u64),
        played: &mut Played,
    ) -> Score {
        match ending {
            Ok(Outcome::Draw) => Score::DRAW,
            Ok(Outcome::Win(seat)) => Score::WIN.of_side(seat.index() ^ p1),
            Err((seat, fault)) => {
                let (side, report) = (seat.index() ^ p1, fault.report());
                if played.tally.forfeits(side) < FAULTS_SAVED as u64 {
                    let player = self.pairing.sides[side].id();
                    played.saved.push(SavedFault { player, seed, pair, report: report.clone() });
                }
                *played.tally.faults[side].entry(report.kind).or_default() += 1;
                Score::LOSS.of_side(side)
            }
        }
    }

    /// Hands over the steps' counts, unless the games are void.
    fn finish(&mut self, mut played: Played) -> Result<Played> {
        played.tally.steps = self.lists.each_mut().map(List::take_counts);
        if let Some(mishap) = self.mishap.take() {
            return Err(Error::Failed(mishap.report().message.clone()));
        }
        if interrupted() { Err(Error::Interrupted) } else { Ok(played) }
    }
}

impl<G: Game> Worker for TypedWorker<G> {
    fn play(&mut self, pairing: &Pairing, seed: u64, pairs: Range<u64>) -> Result<Played> {
        let seated = self.seat(pairing)?;
        // A bot's author may log a game turn by turn, and a pipe costs far more than a wave saves.
        let played = match G::PLAYS_IN_WAVES && !seated.has_bot {
            true => seated.play_in_waves(seed, pairs),
            false => seated.play_singly(seed, pairs),
        };
        seated.finish(played)
    }

    fn record(&mut self, pairing: &Pairing, seed: u64, game: u64) -> Result<(Played, String)> {
        let own_format = self.catalogue.records.as_ref().map(|records| records.write);
        let seated = self.seat(pairing)?;
        let (pair, p1) = (game / 2, (game % 2) as usize ^ pairing.first);
        let keys = pairing.keys(seed)(pair)[p1];
        let (mut moves, mut described) = (Vec::new(), Vec::new());
        let ending = seated.play_game(keys, p1, |view, turn, _, choice| {
            moves.push(choice);
            if own_format.is_none() {
                described
                    .push(Described { player: turn.seat, choice: G::describe_move(view, choice) });
            }
        });
        let forfeit = ending.as_ref().err().map(|(seat, _)| *seat);
        let record = match own_format {
            Some(write) => write(&seated.game, keys.deals(), &moves, forfeit),
            None => Record::new::<G>(&pairing.rules, keys.deals(), described, &ending).to_line(),
        };
        let mut played = Played::default();
        let score = seated.score(ending, p1, (seed, pair), &mut played);
        played.tally.add_game(pair, score);
        Ok((seated.finish(played)?, record))
    }

    fn probe(&mut self, probe: &Probe) -> Result<Changes> {
        let (catalogue, recipes, idle) =
            (&self.catalogue.clone(), &self.recipes.clone(), &self.idle.clone());
        let (seated, keys) = (self.seat(&probe.pairing)?, probe.pairing.keys(probe.seed));
        let builder = Builder { recipes, catalogue, game: &seated.game, idle };
        let mut other = builder.list(&probe.other).map_err(Error::Input)?;
        let mut changes = Changes { games: 2 * probe.pairs, ..Changes::default() };
        let (mut cost, mut mishap) = (0, Ok(()));
        let games = (0..probe.pairs).flat_map(|pair| keys(pair).into_iter().enumerate());
        for (p1, keys) in games.take_while(|_| !interrupted()) {
            // A forfeit only cuts the sample short: faults are counted in the real games.
            let _ = seated.play_game(keys, p1, |view, turn, luck, choice| {
                if turn.seat.index() ^ p1 != probe.pairing.first || changes.is_failing {
                    return;
                }
                changes.turns += 1;
                let example = |without| Example {
                    position: G::describe_position(view),
                    with: G::describe_move(view, choice),
                    without,
                };
                match health::players_own(other.choose(view, turn.legal, luck)) {
                    Ok(Ok(instead)) if instead == choice => {}
                    Ok(Ok(instead)) => {
                        changes.changed += 1;
                        changes
                            .example
                            .get_or_insert_with(|| example(G::describe_move(view, instead)));
                    }
                    Ok(Err(kind)) => {
                        cost += health::cost(kind);
                        if cost >= health::PATIENCE {
                            changes.is_failing = true;
                            changes.example = Some(example(format!("a fault: {}", kind.name())));
                        }
                    }
                    Err(error) => mishap = Err(error),
                }
            });
            if changes.is_failing || mishap.is_err() {
                break;
            }
        }
        seated.finish(Played::default()).and(mishap).map(|()| changes)
    }

    fn answers(&mut self, player: &Player, rules: &Settings, count: usize) -> Result<Answers> {
        // A process that is running may be of an earlier edition, or remember its games.
        self.seated = None;
        self.idle.dismiss_all();
        let (game, idle) = (&G::new(rules).map_err(Error::Input)?, &Idle::default());
        let builder = Builder { recipes: &self.recipes, catalogue: &self.catalogue, game, idle };
        sample::answers(&builder, player, count)
    }
}
