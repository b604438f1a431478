//! Lists whose forfeits would pass for the worth of a tactic or a value.

use crate::report::document::{Text, say};
use crate::report::pages::against;
use crate::report::words::{count, counted};
use crate::runner::{Evidence, Pairing, is_failing};
use crate::stats::Matchup;
use crate::store::tally::Forfeits;

/// Forfeits up to this share of the games can't move an effect by more than a tenth of a point.
const NEGLIGIBLE: f64 = 0.001;

/// A list that forfeited too many games against one opponent to be compared.
#[derive(Clone)]
pub struct Failure {
    pub list: String,
    pub opponent: String,
    pub games: u64,
    pub forfeits: u64,
}

impl Failure {
    /// As `mine-without-highest forfeited 8 of 8 games against greedy`.
    pub fn words(&self) -> Text {
        let Self { list, opponent, games, forfeits } = self;
        let (forfeits, games) = (count(*forfeits), counted(*games, "game"));
        say!("{} forfeited {} of {}{}", Text::name(list), forfeits, games, against(opponent))
    }

    /// The failure of a pairing that went no further than its trial.
    pub fn in_trial(pairing: &Pairing, trial: &Forfeits) -> Self {
        let [list, opponent] = [0, 1].map(|side| pairing.sides[side ^ pairing.first].name.clone());
        Self { list, opponent, games: trial.games, forfeits: trial.count() }
    }

    /// A list fails if it forfeited most of its games, or over twice as many as the one that it is
    /// compared with. Faults that both have alike are the player's, and are reported as such.
    pub fn beside(matchup: &Matchup, other: &Matchup) -> Option<Self> {
        let (games, forfeits) = (matchup.score().games(), matchup.forfeits());
        let is_its_own =
            forfeits as f64 > NEGLIGIBLE * games as f64 && forfeits > 2 * other.forfeits();
        (is_its_own || is_failing(&matchup.faults(), Evidence::AllGames)).then(|| Self {
            list: matchup.player.name.clone(),
            opponent: matchup.opponent.name.clone(),
            games,
            forfeits,
        })
    }
}
