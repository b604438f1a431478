//! The standings of a round robin, from its games.

use std::collections::HashMap;

use super::Tournament;
use crate::stats::{self, Estimate, Groups, Matchup, Meeting, Rating, both_ways};
use crate::store::tally::{GROUPS, Score, add_each};

const CYCLES_LISTED: usize = 10;
/// Ratings closer than this differ only by rounding.
const SAME_ELO: f64 = 1e-4;

pub struct League {
    pub plan: Tournament,
    /// Each meeting, from both sides.
    pub matchups: Vec<Matchup>,
    /// The player that is rated 0. Without one, the mean of the players is.
    pub anchor: Option<String>,
    /// Best first.
    pub standings: Vec<Standing>,
    /// The first few cases in which A beats B, B beats C and C beats A, each beyond its interval.
    pub cycles: Vec<[String; 3]>,
    pub cycle_count: usize,
    /// The win rates of the entrants that met the panel under their own rules too; none for one that failed there.
    pub under_own_rules: HashMap<String, Option<Estimate>>,
}

pub struct Standing {
    /// From 1. Equal ratings share a rank.
    pub rank: usize,
    pub player: String,
    pub score: Score,
    pub faults: u64,
    /// Undefined for a player with nobody to meet.
    pub win_rate: Option<Estimate>,
    pub rating: Rating,
}

/// Ranks the players, given one matchup for each meeting.
pub fn table(tournament: &Tournament, matchups: &[Matchup]) -> League {
    let field = tournament.field();
    let index: HashMap<_, _> = field.iter().map(|player| &player.name).zip(0..).collect();
    let indices = |matchup: &Matchup| [index[&matchup.player.name], index[&matchup.opponent.name]];
    let groups: Vec<_> = matchups.iter().map(Matchup::group_scores).collect();
    let meetings =
        matchups.iter().zip(&groups).map(|(m, groups)| Meeting { players: indices(m), groups });
    // A player that has been left out anchors nothing.
    let anchor = tournament.anchor.clone().filter(|name| index.contains_key(name));
    let zero = anchor.as_ref().map(|name| index[name]);
    let ratings = stats::ratings(field.len(), &meetings.collect::<Vec<_>>(), zero);

    let mut records = vec![([Score::default(); GROUPS], 0); field.len()];
    let mut beats = vec![vec![false; field.len()]; field.len()];
    for matchup in matchups.iter().flat_map(|matchup| [matchup.clone(), matchup.mirrored()]) {
        let [player, opponent] = indices(&matchup);
        add_each(&mut records[player].0, &matchup.group_scores());
        records[player].1 += matchup.forfeits();
        beats[player][opponent] = matchup.win_rate().low > 0.5;
    }

    let standing = |index: usize| {
        let (player, rating, (groups, faults)) = (field[index], &ratings[index], &records[index]);
        let score: Score = groups.iter().copied().sum();
        Standing {
            rank: 1 + ratings.iter().filter(|other| other.elo > rating.elo + SAME_ELO).count(),
            player: player.name.clone(),
            score,
            faults: *faults,
            win_rate: score.rate().map(|_| Groups::of_points(groups).rate()),
            rating: *rating,
        }
    };
    let mut standings: Vec<_> = (0..field.len()).map(standing).collect();
    standings.sort_by_key(|standing| standing.rank);
    let named = |cycle: [usize; 3]| cycle.map(|index| field[index].name.clone());
    League {
        plan: tournament.clone(),
        matchups: both_ways(matchups),
        anchor,
        standings,
        cycles: stats::cycles(&beats).take(CYCLES_LISTED).map(named).collect(),
        cycle_count: stats::cycles(&beats).count(),
        under_own_rules: HashMap::new(),
    }
}
