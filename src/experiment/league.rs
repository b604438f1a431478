//! The round robin.

use std::collections::{HashMap, HashSet};

use crate::engine::Setup;
use crate::findings::{League, Standing};
use crate::plan::Tournament;
use crate::runner::Pairing;
use crate::stats::{self, Groups, Matchup, Meeting};
use crate::store::tally::{GROUPS, Score, add_each};

const CYCLES_LISTED: usize = 10;
/// Ratings closer than this differ only by rounding.
const SAME_ELO: f64 = 1e-4;

/// Each two that meet, once.
pub fn pairings(tournament: &Tournament, setup: &Setup) -> Vec<Pairing> {
    let (mut met, mut pairings) = (HashSet::new(), Vec::new());
    for player in &tournament.players {
        for opponent in tournament.against.as_ref().unwrap_or(&tournament.players) {
            let names = (&player.name, &opponent.name);
            if names.0 != names.1 && !met.contains(&(names.1, names.0)) && met.insert(names) {
                pairings.push(Pairing::new(setup, player, opponent));
            }
        }
    }
    pairings
}

/// The table, from one matchup for each of [`pairings`].
pub fn table(tournament: &Tournament, matchups: &[Matchup]) -> League {
    let field = tournament.field();
    let place: HashMap<_, _> = field.iter().map(|player| &player.name).zip(0..).collect();
    let places = |matchup: &Matchup| [place[&matchup.player.name], place[&matchup.opponent.name]];
    let groups: Vec<_> = matchups.iter().map(Matchup::group_scores).collect();
    let meetings =
        matchups.iter().zip(&groups).map(|(m, groups)| Meeting { players: places(m), groups });
    // One that has been left out anchors nothing.
    let anchor = tournament.anchor.clone().filter(|name| place.contains_key(name));
    let zero = anchor.as_ref().map(|name| place[name]);
    let ratings = stats::ratings(field.len(), &meetings.collect::<Vec<_>>(), zero);

    let mut records = vec![([Score::default(); GROUPS], 0); field.len()];
    let mut beats = vec![vec![false; field.len()]; field.len()];
    for matchup in matchups.iter().flat_map(|matchup| [matchup.clone(), matchup.mirrored()]) {
        let [player, opponent] = places(&matchup);
        add_each(&mut records[player].0, &matchup.group_scores());
        records[player].1 += matchup.forfeits();
        beats[player][opponent] = matchup.win_rate().low > 0.5;
    }

    let standing = |place: usize| {
        let (player, rating, (groups, faults)) = (field[place], &ratings[place], &records[place]);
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
    let named = |cycle: [usize; 3]| cycle.map(|place| field[place].name.clone());
    League {
        anchor,
        standings,
        cycles: stats::cycles(&beats).take(CYCLES_LISTED).map(named).collect(),
        cycle_count: stats::cycles(&beats).count(),
    }
}
