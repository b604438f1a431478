//! Everything that a config can name for one game.

use serde::de::Error as _;

use super::measures::{Better, GameMeasure, MeasureInfo, Source};
use super::record::Record;
use super::{
    Deals, Entry, Feature, FeatureInfo, Game, Judge, JudgeInfo, Move, Param, Protocol, Seat,
    Settings, Sketcher, TacticInfo, Turn, Wire,
};

/// A game's tactics, players and features. It feeds the listings, config checks and reports.
///
/// A later line replaces an earlier one of the same name.
pub struct Catalogue<G: Game> {
    pub(crate) tactics: Vec<Entry<G>>,
    pub(crate) features: Vec<Feature<G>>,
    pub(crate) wire: Option<Wire<G>>,
    pub(crate) records: Option<Records<G>>,
    pub(crate) fork: Option<Fork<G>>,
    pub(crate) measures: Vec<GameMeasure<G>>,
    pub(crate) judge: Option<Judge<G>>,
    pub(crate) sketcher: Option<Sketcher<G>>,
    formulas: Vec<Formula>,
    situations: Vec<(&'static str, &'static str)>,
    players: Vec<PlayerInfo>,
    base: &'static str,
}

/// Copies a game in progress.
pub(crate) type Fork<G> = fn(&<G as Game>::State) -> <G as Game>::State;

#[derive(Clone, Debug)]
pub(crate) struct PlayerInfo {
    pub name: &'static str,
    pub about: &'static str,
    /// As the command line writes a list of tactics.
    pub tactics: &'static str,
    /// Whether a config's tactic of its name hides it, since that may have had the name first.
    pub is_added_later: bool,
}

/// A built-in tactic that is an expression, just as a config could write it.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub name: &'static str,
    pub about: &'static str,
    pub maximise: &'static str,
    pub params: &'static [(&'static str, f64)],
}

/// Is shown each move of a record, with the turn as its player saw it.
pub(crate) type Visitor<'a, G> = &'a mut dyn FnMut(&<G as Game>::View, Turn, Move);

/// A game's own format for records, in place of the general one.
pub(crate) struct Records<G: Game> {
    /// One line of JSON for a game, from its players, its moves and the seat that forfeited it, if any.
    pub write: RecordWriter<G>,
    /// Goes through one line. The game holds the rules for a record that carries none.
    pub replay: fn(&G, &str, Visitor<'_, G>) -> serde_json::Result<Replay>,
}

type RecordWriter<G> = fn(&G, [&str; 2], Deals, &[Move], Option<Seat>) -> String;

/// A recorded game move by move, as far as it keeps to the rules.
pub(crate) struct Replay {
    pub text: String,
    pub forfeit: Option<Seat>,
    /// The first difference from the rules, with its place in the game.
    pub difference: Option<String>,
}

/// A [`Catalogue`] without the game's types.
#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    pub name: &'static str,
    pub rules: &'static [Param],
    pub tactics: Vec<TacticInfo>,
    pub formulas: Vec<Formula>,
    pub players: Vec<PlayerInfo>,
    pub features: Vec<FeatureInfo>,
    /// Each name with its condition.
    pub situations: Vec<(&'static str, &'static str)>,
    pub measures: Vec<MeasureInfo>,
    /// The default `base` of an `add-one` ablation.
    pub base: &'static str,
    pub has_protocol: bool,
    pub judge: Option<JudgeInfo>,
    /// Whether a referee plays it. Any key is then a rule.
    pub is_refereed: bool,
}

const RANDOM: PlayerInfo = PlayerInfo {
    name: "random",
    about: "any legal move, by luck",
    tactics: "",
    is_added_later: false,
};

impl Index {
    /// A referee's game has nothing of ours but the player `random`.
    pub fn of_referee() -> Self {
        let random = PlayerInfo { about: "the player with no tactics", ..RANDOM };
        Self { name: "this game", players: vec![random], is_refereed: true, ..Self::default() }
    }
}

impl<G: Game> Catalogue<G> {
    /// A catalogue that holds only the player `random`.
    pub fn new() -> Self {
        Self {
            tactics: Vec::new(),
            features: Vec::new(),
            wire: None,
            records: None,
            fork: None,
            measures: Vec::new(),
            judge: None,
            sketcher: None,
            formulas: Vec::new(),
            situations: Vec::new(),
            players: vec![RANDOM],
            base: "",
        }
    }

    /// Adds a tactic.
    #[must_use]
    pub fn tactic(mut self, entry: Entry<G>) -> Self {
        self.tactics.retain(|old| old.info.name != entry.info.name);
        self.formulas.retain(|old| old.name != entry.info.name);
        self.tactics.push(entry);
        self
    }

    /// Adds a player, with its tactics as the command line writes them: `"win,search(depth=2)"`.
    #[must_use]
    pub fn player(
        mut self,
        name: &'static str,
        about: &'static str,
        tactics: &'static str,
    ) -> Self {
        self.players.retain(|old| old.name != name);
        self.players.push(PlayerInfo { name, about, tactics, is_added_later: false });
        self
    }

    /// Marks the latest player as one that the first release lacked.
    pub(crate) fn added_later(mut self) -> Self {
        self.players.iter_mut().rev().take(1).for_each(|player| player.is_added_later = true);
        self
    }

    /// Adds a feature for expressions.
    #[must_use]
    pub fn feature(mut self, feature: Feature<G>) -> Self {
        self.features.retain(|old| old.info.name != feature.info.name);
        self.features.push(feature);
        self
    }

    /// Sets the tactics that an `add-one` ablation adds to by default. Without this there are none.
    #[must_use]
    pub fn base(mut self, tactics: &'static str) -> Self {
        self.base = tactics;
        self
    }

    /// Lets outside programs play the game.
    #[must_use]
    pub fn with_protocol(mut self) -> Self
    where
        G: Protocol,
    {
        self.wire = Some(Wire::new());
        self
    }

    /// Adds a situation for `by = true`. The condition is an expression of the position's features.
    #[must_use]
    pub fn situation(mut self, name: &'static str, condition: &'static str) -> Self {
        self.situations.retain(|&(old, _)| old != name);
        self.situations.push((name, condition));
        self
    }

    /// Adds a measure, for `measures = true` and a study's `measure`: a sum over the player's own moves in a game.
    #[must_use]
    pub fn measure_own_moves(
        self,
        name: &'static str,
        about: &'static str,
        count: fn(&G::View, Move) -> i64,
    ) -> Self {
        self.measure(MeasureInfo::new(name, about), Source::OwnMoves(count))
    }

    /// Adds a measure that is a sum over the opponent's moves. The view is the opponent's.
    #[must_use]
    pub fn measure_opponent_moves(
        self,
        name: &'static str,
        about: &'static str,
        count: fn(&G::View, Move) -> i64,
    ) -> Self {
        self.measure(MeasureInfo::new(name, about), Source::OpponentMoves(count))
    }

    /// Adds a measure of a game's last state, for the player in a seat.
    #[must_use]
    pub fn measure_end(
        self,
        name: &'static str,
        about: &'static str,
        count: fn(&G::State, Seat) -> i64,
    ) -> Self {
        self.measure(MeasureInfo::new(name, about), Source::End(count))
    }

    fn measure(mut self, info: MeasureInfo, source: Source<G>) -> Self {
        let is_taken = MeasureInfo::of_any_game().iter().any(|it| it.name == info.name);
        assert!(!is_taken, "every game has the measure `{}` already", info.name);
        self.measures.retain(|old| old.info.name != info.name);
        self.measures.push(GameMeasure { info, source });
        self
    }

    /// Says that a player wants more of the latest measure. That is assumed only of `margin`.
    #[must_use]
    pub fn more_is_better(self) -> Self {
        self.with_latest_measure(|info| info.better = Some(Better::More))
    }

    /// Says that a player wants less of the latest measure.
    #[must_use]
    pub fn less_is_better(self) -> Self {
        self.with_latest_measure(|info| info.better = Some(Better::Less))
    }

    /// Names what the latest measure counts, such as `"tiles"`, for reports.
    #[must_use]
    pub fn counted_in(self, unit: &'static str) -> Self {
        self.with_latest_measure(|info| info.unit = Some(unit.into()))
    }

    fn with_latest_measure(mut self, change: impl FnOnce(&mut MeasureInfo)) -> Self {
        change(&mut self.measures.last_mut().expect("a measure must be added first").info);
        self
    }

    /// Lets the variants of a player share one game for as long as they agree. Studies get faster,
    /// and their results stay the same.
    #[must_use]
    pub fn with_shared_games(mut self) -> Self
    where
        G::State: Clone,
    {
        self.fork = Some(G::State::clone);
        self
    }

    /// Sets the judge, with which players of the game can be reviewed.
    #[must_use]
    pub fn judge(self, judge: Judge<G>) -> Self {
        Self { judge: Some(judge), ..self }
    }

    pub(crate) fn with_sketches(self, sketcher: Sketcher<G>) -> Self {
        Self { sketcher: Some(sketcher), ..self }
    }

    pub(crate) fn formula(mut self, formula: Formula) -> Self {
        self.formulas.push(formula);
        self
    }

    pub(crate) fn with_records(mut self, records: Records<G>) -> Self {
        self.records = Some(records);
        self
    }

    pub(crate) fn entry(&self, name: &str) -> Option<&Entry<G>> {
        self.tactics.iter().find(|entry| entry.info.name == name)
    }

    /// Goes through one line of a record file. `rules` are for a record that carries none.
    pub(crate) fn replay(
        &self,
        rules: &Settings,
        line: &str,
        visit: Visitor<'_, G>,
    ) -> serde_json::Result<Replay> {
        match &self.records {
            Some(records) => {
                (records.replay)(&G::new(rules).map_err(serde_json::Error::custom)?, line, visit)
            }
            None => serde_json::from_str::<Record>(line)?
                .replay::<G>(visit)
                .map_err(serde_json::Error::custom),
        }
    }

    pub(crate) fn index(&self) -> Index {
        Index {
            name: G::NAME,
            rules: G::RULES,
            tactics: self.tactics.iter().map(|entry| entry.info.clone()).collect(),
            formulas: self.formulas.clone(),
            players: self.players.clone(),
            features: self.features.iter().map(|feature| feature.info.clone()).collect(),
            situations: self.situations.clone(),
            measures: MeasureInfo::of_any_game()
                .into_iter()
                .chain(self.measures.iter().map(|it| it.info.clone()))
                .collect(),
            base: self.base,
            has_protocol: self.wire.is_some(),
            judge: self.judge.as_ref().map(|judge| judge.info.clone()),
            is_refereed: false,
        }
    }
}

impl<G: Game> Default for Catalogue<G> {
    fn default() -> Self {
        Self::new()
    }
}
