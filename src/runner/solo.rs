//! Playing one pairing by itself.

use std::iter::zip;
use std::ops::Range;

use super::Pairing;
use super::measuring::Meter;
use super::played::Played;
use crate::base::error::Result;
use crate::engine::record::{Described, Record};
use crate::engine::{
    Catalogue, Ending, Game, Move, SeedKeys, Turn, WAVE, Wave, interrupted, play_game,
};
use crate::player::{List, Members, Spare};
use crate::store::tally::Score;

/// The two players of a pairing, built.
pub struct SoloPairing<G: Game> {
    pub pairing: Pairing,
    pub game: G,
    pub lists: [List<G>; 2],
    pub has_program: bool,
}

impl<G: Game> SoloPairing<G> {
    pub fn into_steps(self) -> Spare<G> {
        // A program is built for just one variant. Only its process is kept, among the idle.

        let sides = self.pairing.sides.iter().zip(self.lists).filter(|(it, _)| !it.is_program());
        let steps = sides.flat_map(|(player, list)| player.steps.iter().zip(list.into_tactics()));
        steps.map(|(step, tactic)| (step.id, tactic)).collect()
    }

    pub fn play(&mut self, seed: u64, pairs: Range<u64>) -> Result<Played> {
        // A bot's author may log a game turn by turn.
        let played = match G::PLAYS_IN_WAVES && !self.has_program {
            true => self.play_in_waves(seed, pairs),
            false => self.play_singly(seed, pairs),
        };
        self.finish(played)
    }

    /// As [`Self::play`], with the game's measures.
    pub fn measure(
        &mut self,
        catalogue: &Catalogue<G>,
        seed: u64,
        pairs: Range<u64>,
    ) -> Result<Played> {
        let (keys, mut played) = (self.pairing.keys(seed), Played::default());
        let mut meter = Meter::new(&catalogue.measures, 1);
        for pair in pairs.take_while(|_| !interrupted()) {
            let [first, second] = [0, 1].map(|p1| {
                let line = meter.start(pair, p1);
                let watch =
                    |view: &_, turn: &Turn, choice| meter.add_move(line, view, turn.seat, choice);
                let (ending, state) = self.play_game(keys(pair)[p1], p1, watch);
                meter.end(line, Members::only(0), &state, &ending);
                ending
            });
            played.add_pair(&self.pairing, seed, pair, [&first, &second]);
            meter.forget_lines();
        }
        played.tally.measures = meter.sums(0, 0);
        self.finish(played)
    }

    /// One game with its record. The pairing's first player sits in P1 in the even games.
    pub fn record(
        &mut self,
        catalogue: &Catalogue<G>,
        seed: u64,
        game: u64,
    ) -> Result<(Played, String)> {
        let own_format = catalogue.records.as_ref().map(|records| records.write);
        let (pair, p1) = (game / 2, (game % 2) as usize ^ self.pairing.first);
        let keys = self.pairing.keys(seed)(pair)[p1];
        let (mut moves, mut described) = (Vec::new(), Vec::new());
        let (ending, _) = self.play_game(keys, p1, |view, turn, choice| {
            moves.push(choice);
            if own_format.is_none() {
                described
                    .push(Described { player: turn.seat, choice: G::describe_move(view, choice) });
            }
        });
        let forfeit = ending.as_ref().err().map(|(seat, _)| *seat);
        let players = [p1, 1 - p1].map(|side| self.pairing.sides[side].name.as_str());
        let mut record = match own_format {
            Some(write) => write(&self.game, players, keys.deals(), &moves, forfeit),
            None => {
                Record::new::<G>(&self.pairing.rules, players, keys.deals(), described, &ending)
                    .to_line()
            }
        };
        if keys.random_moves > 0 {
            // Every game's record is one JSON object.
            record
                .insert_str(record.len() - 1, &format!(r#","random_moves":{}"#, keys.random_moves));
        }
        let mut played = Played::default();
        let score = played.score(&self.pairing, (seed, pair), p1, &ending);
        played.tally.add_game(pair, score);
        Ok((self.finish(played)?, record))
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
                let (Some(first), Some(second)) = (endings.next(), endings.next()) else { break };
                played.add_pair(&self.pairing, seed, pair, [&first, &second]);
            }
        }
        played
    }

    fn play_singly(&mut self, seed: u64, pairs: Range<u64>) -> Played {
        let (keys, mut played) = (self.pairing.keys(seed), Played::default());
        for pair in pairs.take_while(|_| !interrupted()) {
            let mut scores = [Score::default(); 2];
            for (p1, keys) in keys(pair).into_iter().enumerate() {
                let (ending, _) = self.play_game(keys, p1, |_, _, _| {});
                scores[p1] = played.score(&self.pairing, (seed, pair), p1, &ending);
            }
            played.tally.add_pair(pair, scores);
        }
        played
    }

    /// Plays a game with side `p1` in seat P1, showing `watch` each choice. Gives its last state too.
    #[inline(always)]
    pub(super) fn play_game(
        &mut self,
        keys: SeedKeys,
        p1: usize,
        mut watch: impl FnMut(&G::View, &Turn, Move),
    ) -> (Ending, G::State) {
        play_game(&self.game, keys, |view, turn, luck| {
            let choice = self.lists[(turn.seat.index() ^ p1) & 1].choose(view, turn.legal, luck);
            choice.inspect(|&choice| watch(view, turn, choice)).map_err(|fault| (turn.seat, fault))
        })
    }

    fn finish(&mut self, mut played: Played) -> Result<Played> {
        played.tally.steps = self.lists.each_mut().map(List::take_counts);
        played.checked()
    }
}
