//! The standings of a round robin, from its games.

use std::collections::HashMap;

use super::Tournament;
use super::copies::Originals;
use crate::stats::{self, Estimate, Groups, Matchup, Meeting, Metric, Rating, both_ways};
use crate::store::tally::Score;

const CYCLES_LISTED: usize = 10;
/// Ratings closer than this differ only by rounding.
const SAME_ELO: f64 = 1e-4;

pub struct League {
    pub plan: Tournament,
    /// Each meeting, as each of its players saw it with a team of its own.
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

#[derive(Clone)]
pub struct Standing {
    /// From 1. Equal ratings share a rank, and copies take up one between them.
    pub rank: usize,
    pub player: String,
    pub score: Score,
    pub faults: u64,
    /// Undefined for a player with nobody to meet.
    pub win_rate: Option<Estimate>,
    /// Undefined where there is no opponent.
    pub rating: Option<Rating>,
    /// Only a referee keeps the score.
    pub mean_score: Option<Estimate>,
    /// For a copy, the player whose figures these are.
    pub plays_like: Option<String>,
}

/// Ranks the players, given one matchup for each pairing. A copy gets its original's standing.
pub fn table(tournament: &Tournament, all: &[Matchup], originals: &Originals) -> League {
    let is_original = |name: &str| !originals.contains_key(name);
    // If all are copies of one, they have only their games with each other to show.
    let has_others = all.iter().any(|it| it.names().into_iter().all(is_original));
    let counts = |name: &str| is_original(name) || !has_others;
    let counted = |name: &String| if counts(name) { name.clone() } else { originals[name].clone() };
    let field: Vec<_> = tournament.field().into_iter().filter(|it| counts(&it.name)).collect();
    let matchups: Vec<_> = all.iter().filter(|it| it.names().into_iter().all(counts)).collect();

    let index: HashMap<_, _> = field.iter().map(|player| &player.name).zip(0..).collect();
    let indices = |matchup: &Matchup| [index[&matchup.player.name], index[&matchup.opponent.name]];
    let groups: Vec<_> = matchups.iter().map(|it| it.group_scores()).collect();
    let meetings =
        matchups.iter().zip(&groups).map(|(m, groups)| Meeting { players: indices(m), groups });
    // A player that has been left out anchors nothing.
    let anchor = tournament.anchor.clone().filter(|name| index.contains_key(&counted(name)));
    let zero = anchor.as_ref().map(|name| index[&counted(name)]);
    let ratings = stats::ratings(field.len(), &meetings.collect::<Vec<_>>(), zero);

    let mut records = vec![(Groups::pooled([]), Score::default(), 0); field.len()];
    let mut beats = vec![vec![false; field.len()]; field.len()];
    let ways: Vec<_> = matchups.iter().flat_map(|matchup| matchup.ways()).collect();
    let by_indices: HashMap<_, _> = ways.iter().map(|it| (indices(it), it)).collect();
    let mut scores = vec![Vec::new(); field.len()];
    for matchup in &ways {
        let [player, opponent] = indices(matchup);
        scores[player].extend(matchup.seating.is_refereed.then_some(matchup));
        let (groups, score, faults) = &mut records[player];
        *groups = Groups::pooled([groups.clone(), matchup.groups()]);
        *score += matchup.score();
        *faults += matchup.forfeits();
        beats[player][opponent] = matchup.lead(by_indices[&[opponent, player]]).low > 0.0;
    }

    let standing = |name: &String| {
        let index = index[&counted(name)];
        let (rating, (groups, score, faults)) = (ratings[index], &records[index]);
        let rests_on_repeats =
            groups.has_repeats() || zero.is_some_and(|it| records[it].0.has_repeats());
        Standing {
            rank: 1 + ratings.iter().filter(|other| other.elo > rating.elo + SAME_ELO).count(),
            player: name.clone(),
            score: *score,
            faults: *faults,
            win_rate: score.rate().map(|_| groups.rate()),
            rating: Some(Rating {
                interval: rating.interval.filter(|_| !rests_on_repeats),
                ..rating
            }),
            mean_score: (!scores[index].is_empty()).then(|| {
                Metric::score().mean(&Metric::score().pooled(scores[index].iter().copied()))
            }),
            plays_like: originals.get(name).cloned(),
        }
    };
    let mut standings: Vec<_> = tournament.field().iter().map(|it| standing(&it.name)).collect();
    standings.sort_by_key(|standing| standing.rank);
    let named = |cycle: [usize; 3]| cycle.map(|index| field[index].name.clone());
    League {
        plan: tournament.clone(),
        matchups: both_ways(all),
        anchor,
        standings,
        cycles: stats::cycles(&beats).take(CYCLES_LISTED).map(named).collect(),
        cycle_count: stats::cycles(&beats).count(),
        under_own_rules: HashMap::new(),
    }
}
