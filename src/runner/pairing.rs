//! Descriptions of games to be played.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use crate::base::id::Id;
use crate::engine::{Seating, SeedKeys, Settings, Setup};
use crate::player::Player;
use crate::stats::Matchup;
use crate::store::tally::Totals;

/// Two players under one set of rules.
///
/// With two teams the sides are in the order of their digests, so that A against B and B against A
/// are the same games, played once. Otherwise side 0 is the player, which has one team.
#[derive(Clone, Debug)]
pub(crate) struct Pairing {
    pub key: Id,
    pub rules: Arc<Settings>,
    pub sides: [Arc<Player>; 2],
    /// The side of the player that was named first.
    pub first: usize,
    /// With `paired = false`, what gives this pairing deals of its own.
    own_deals: Option<Id>,
    pub random_moves: u32,
    pub seating: Seating,
    /// How many games the experiment gives it.
    pub games: u64,
    /// Whether its tallies must have the game's measures. The games are the same either way.
    pub is_measured: bool,
}

impl Pairing {
    pub fn new(setup: &Setup, player: &Arc<Player>, opponent: &Arc<Player>) -> Self {
        Self::under(setup, &setup.rules, player, opponent)
    }

    pub fn under(
        setup: &Setup,
        rules: &Arc<Settings>,
        player: &Arc<Player>,
        opponent: &Arc<Player>,
    ) -> Self {
        let mut sides = [player.clone(), opponent.clone()];
        let mut ids = [player.id(), opponent.id()];
        let first = usize::from(setup.seating.is_duel() && ids[0] > ids[1]);
        sides.rotate_left(first);
        ids.rotate_left(first);
        // The entrants of a class all meet a panel on the same deals, which each sees only once.
        let own_deals = match sides.each_ref().map(|side| side.is_entrant()) {
            _ if setup.paired => None,
            [true, false] => Some(Id::of(&(rules.key(), ids[1]))),
            [false, true] => Some(Id::of(&(rules.key(), ids[0]))),
            _ => Some(Id::of(&(rules.key(), ids))),
        };
        let key = Id::of(&(&setup.game, setup.engine, rules.key(), setup.paired, ids));
        let random_moves = setup.random_moves;
        Self {
            key: if random_moves == 0 { key } else { Id::of(&(key, random_moves)) },
            random_moves,
            rules: rules.clone(),
            sides,
            first,
            own_deals,
            seating: setup.seating,
            games: setup.games_a_pairing(),
            is_measured: setup.seating.is_refereed,
        }
    }

    /// A referee's games are always measured.
    pub fn measured(self, is_wanted: bool) -> Self {
        Self { is_measured: is_wanted || self.seating.is_refereed, ..self }
    }

    pub fn games_in(&self, pairs: &Range<u64>) -> u64 {
        self.seating.teams * (pairs.end - pairs.start)
    }

    /// The player that was named first.
    pub fn player(&self) -> &Arc<Player> {
        &self.sides[self.first]
    }

    pub fn opponent(&self) -> &Arc<Player> {
        &self.sides[1 - self.first]
    }

    /// Some of its games, as its first player saw them.
    pub fn matchup(&self, totals: Arc<Totals>) -> Matchup {
        Matchup::new(&self.sides, self.first, self.seating, totals)
    }

    /// Equal for pairings with the same opponent, rules and deals.
    pub fn circumstances(&self) -> Id {
        Id::of(&(self.opponent().id(), self.rules.key(), self.own_deals, self.random_moves))
    }

    /// For each pair, the keys of its game with side 0 in seat P1, then of that with side 1.
    pub fn keys(&self, seed: u64) -> impl Fn(u64) -> [SeedKeys; 2] + use<> {
        let (keys, paired) = (self.seed_keys(seed), self.own_deals.is_none());
        // Which side an entrant is depends on its id, but its deals and seats must not.
        let is_turned = self.sides.each_ref().map(|side| side.is_entrant()) == [false, true];
        let games = if is_turned { [1, 0] } else { [0, 1] };
        move |pair| {
            if paired {
                [keys.of_pair(pair); 2]
            } else {
                games.map(|game| keys.of_pair(2 * pair + game))
            }
        }
    }

    /// For a referee: the seed of each game of some pairs, and the team that the first player takes.
    pub fn seeds_and_teams(&self, seed: u64, pairs: Range<u64>) -> Vec<(u32, usize)> {
        let (keys, teams) = (self.seed_keys(seed), self.seating.teams);
        let game = |(pair, team_of_side_0): (u64, u64)| {
            let deal = if self.own_deals.is_none() { pair } else { teams * pair + team_of_side_0 };
            (keys.of_pair(deal).for_referee(), team_of_side_0 as usize ^ self.first)
        };
        pairs.cartesian_product(0..teams).map(game).collect()
    }

    fn seed_keys(&self, seed: u64) -> SeedKeys {
        let stream = self.own_deals.as_ref().map_or(&[][..], Id::as_bytes);
        SeedKeys::new(seed, stream).opening_with(self.random_moves)
    }
}

/// The same pairs of games for each of some seeds.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub pairing: Pairing,
    pub seeds: Arc<[u64]>,
    pub pairs: Range<u64>,
}

impl Request {
    /// All the games that the experiment gives to a pairing.
    pub fn whole(setup: &Setup, pairing: Pairing) -> Self {
        Self { pairing, seeds: setup.seeds.clone(), pairs: 0..setup.pairs() }
    }
}

/// A sample of a pairing's games in which another list is asked, on each of the first player's
/// turns, what it would have done.
#[derive(Clone, Debug)]
pub(crate) struct Probe {
    pub pairing: Pairing,
    pub other: Arc<Player>,
    pub seed: u64,
    pub pairs: u64,
    /// An expression of the position, to count the turns on which it holds.
    pub condition: Option<String>,
    pub kind: ProbeKind,
}

/// What a probe looks at. Only the first kind has a use for another list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProbeKind {
    Changes,
    /// The turns that come to each of the player's branches.
    Branches,
    /// Whether every pair is the same two games.
    Repeats,
    /// A digest of all the moves.
    Moves,
}

impl Probe {
    pub fn new(
        setup: &Setup,
        pairs: u64,
        player: &Arc<Player>,
        other: Arc<Player>,
        opponent: &Arc<Player>,
    ) -> Self {
        let mut pairing = Pairing::new(setup, player, opponent);
        pairing.own_deals = pairing.own_deals.map(|deals| Id::of(&(deals, other.id())));
        Self {
            pairing,
            other,
            seed: setup.seeds[0],
            pairs,
            condition: None,
            kind: ProbeKind::Changes,
        }
    }

    /// Counts a player's branches. The sample is larger than others, since a good branch may be rare.
    pub fn of_branches(
        setup: &Setup,
        pairs: u64,
        player: &Arc<Player>,
        opponent: &Arc<Player>,
    ) -> Self {
        let pairs = pairs.max(setup.pairs().min(250));
        Self {
            kind: ProbeKind::Branches,
            ..Self::new(setup, pairs, player, player.clone(), opponent)
        }
    }

    /// Looks at a few games of a pairing. Players that must see no deal twice get new ones.
    pub fn of_repeats(pairing: &Pairing, seed: u64) -> Self {
        let own_deals = pairing.own_deals.map(|deals| Id::of(&(deals, "repeats")));
        let pairing = Pairing { own_deals, first: 0, ..pairing.clone() };
        let other = pairing.player().clone();
        Self { pairing, other, seed, pairs: 32, condition: None, kind: ProbeKind::Repeats }
    }

    /// Has a player meet an opponent, on the same deals as every other player gets for this.
    pub fn of_moves(
        setup: &Setup,
        pairs: u64,
        player: &Arc<Player>,
        opponent: &Arc<Player>,
    ) -> Self {
        let mut probe = Self::new(setup, pairs, player, player.clone(), opponent);
        // Which side a player is depends on its id, but its seats must not.
        let sides = [player.clone(), opponent.clone()];
        probe.pairing =
            Pairing { sides, first: 0, own_deals: Some(Id::of(&"moves")), ..probe.pairing };
        probe.pairing.key = Id::of(&(probe.pairing.key, player.id()));
        Self { kind: ProbeKind::Moves, ..probe }
    }

    pub fn key(&self) -> Id {
        let Self { pairing, other, seed, pairs, condition, kind } = self;
        let key = Id::of(&(pairing.key, pairing.first, other.id(), seed, pairs));
        match kind {
            ProbeKind::Changes => condition.as_ref().map_or(key, |it| Id::of(&(key, it))),
            ProbeKind::Branches => {
                let numbers = other.branches().iter().map(|it| it.numbers().collect::<Vec<_>>());
                Id::of(&(key, numbers.collect::<Vec<_>>()))
            }
            ProbeKind::Repeats => Id::of(&(key, ["repeats"])),
            ProbeKind::Moves => Id::of(&(key, ["moves"])),
        }
    }
}

/// The first games of a pairing, in which every move of its first player is judged.
pub(crate) struct Audit {
    pub pairing: Pairing,
    pub seed: u64,
    pub games: u64,
    /// The lists that are asked what they would have done. For a program with tactics of its own,
    /// the first are the player without each of those.
    pub others: Vec<Arc<Player>>,
    /// A digest of those lists and the judge.
    pub terms: Id,
}

impl Audit {
    /// Judged games are shared among threads, and stored, this many at a time.
    const BLOCK: u64 = 8;

    pub fn blocks(&self) -> usize {
        self.games.div_ceil(Self::BLOCK) as usize
    }

    /// The numbers of a block's games.
    pub fn games_of(&self, block: usize) -> Range<u64> {
        let first = block as u64 * Self::BLOCK;
        first..self.games.min(first + Self::BLOCK)
    }

    pub fn key(&self, block: usize) -> Id {
        let Self { pairing, seed, terms, .. } = self;
        Id::of(&(pairing.key, pairing.first, seed, self.games_of(block), terms))
    }
}
