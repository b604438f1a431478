//! A review by itself: of a player in new games, or of a record file.

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;

use super::config::Config;
use super::records::{self, Replayed};
use super::{Pegout, needed};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::config::Overrides;
use crate::engine::record::players_named_in;
use crate::engine::{Seat, Setup};
use crate::runner::{Observer, Recorded};
use crate::studies::review::{Appraisal, Review, Reviewed, judge_of};

pub struct Reviewer<'a> {
    pub app: &'a Pegout,
    pub config: Config,
    pub games: Option<u64>,
    pub seed: Option<u64>,
    pub threads: Option<usize>,
    pub observer: Observer,
}

impl Reviewer<'_> {
    fn seed(&self) -> u64 {
        self.seed.unwrap_or(self.config.plan.setup.seeds[0])
    }

    pub fn of_player(
        &self,
        player: &str,
        against: Option<&str>,
        edit_games: Option<u64>,
    ) -> Result<Reviewed> {
        let definitions = &self.config.definitions;
        let ready =
            |text: &str| definitions.ready_player(text, |warning| self.observer.warn(warning));
        let subject = ready(player)?;
        let usual = definitions.usual_opponent().map(|it| it.name.clone());
        let opponent = ready(against.or(usual.as_deref()).unwrap_or("random"))?;
        let trial = subject
            .has_branches()
            .then(|| needed::trial(&self.config.plan.setup, &subject, &opponent, 1));
        let mended = needed::keeping(self.app, &self.config, trial.as_slice(), self.threads)?;
        let definitions = mended.as_ref().map_or(definitions, |config| &config.definitions);
        let [player, opponent] =
            [player, &opponent.name].map(|text| definitions.ready_player(text, drop));
        let review = Review::new(definitions, player?, vec![opponent?], self.games, edit_games);
        let setup = Setup { seeds: [self.seed()].into(), ..self.config.plan.setup.clone() };
        let mut runner = self.app.runner(definitions, self.threads, &self.observer)?;
        review.map_err(Error::Input)?.carry_out(&setup, &mut runner)
    }

    /// Without a player's name, it is the first game's P1.
    pub fn of_records(&self, path: &Path, player: Option<&str>) -> Result<Reviewed> {
        let (game, lines) = self.read(path, player)?;
        let player = player.unwrap_or(&lines[0].0[0]);
        let recorded = |(number, (names, line)): (u64, &Line)| {
            Some(Recorded { number, line: line.clone(), seat: seat_of(player, names, number)? })
        };
        let most = self.games.map_or(usize::MAX, |most| most as usize);
        let games: Vec<_> = (0..).zip(&lines).filter_map(recorded).take(most).collect();
        if games.is_empty() {
            let known: BTreeSet<_> =
                lines.iter().flat_map(|it| &it.0).map(String::as_str).collect();
            let (file, hint) = (path.display(), names::hint(player, known));
            return Err(Error::Input(format!("`{player}` plays no game in {file}; {hint}")));
        }
        let own = &self.config.definitions;
        let other = (own.game.index().name != game)
            .then(|| self.app.definitions(None, Overrides { game: Some(game), rules: "" }));
        let other = other.transpose()?;
        let definitions = other.as_ref().unwrap_or(own);
        let judge = judge_of(definitions).map_err(Error::Input)?;
        let runner = self.app.runner(definitions, self.threads, &self.observer)?;
        let losses = runner.audit_records(&definitions.rules, self.seed(), &games)?;
        let opponent = |it: &Recorded| &*lines[it.number as usize].0[it.seat.other().index()];
        let opponent = match games.iter().map(opponent).unique().exactly_one() {
            Ok(only) => only.into(),
            Err(many) => format!("{} opponents", many.count()),
        };
        let different =
            games.iter().map(|it| (it.seat, without_deals(&it.line))).unique().take(3).count();
        let different_games = (games.len() > 2 && different <= 2).then_some(different as u64);
        let appraisal = Appraisal {
            opponent,
            losses,
            different_games,
            edits_weighed: 0,
            suggestions: Vec::new(),
        };
        Ok(Reviewed {
            player: player.into(),
            tactics: Vec::new(),
            is_hosted: false,
            is_program: false,
            judge,
            appraisals: vec![appraisal],
            opponents: Vec::new(),
            games: games.len() as u64,
        })
    }

    /// The file's game, and each line with the names of its P1 and P2, until the player has games enough.
    fn read(&self, path: &Path, player: Option<&str>) -> Result<(&'static str, Vec<Line>)> {
        let (mut first, mut lines, mut found) = (None, Vec::<Line>::new(), 0);
        let visit = |Replayed { number, game, line, .. }: Replayed<'_>| {
            let first = *first.get_or_insert(game);
            if game != first {
                let file = path.display();
                return Err(Error::Input(format!(
                    "{file}: game {number} is of {game}, but the first is of {first}; review one game at a time"
                )));
            }
            let seats = || [Seat::P1, Seat::P2].map(|seat| seat.to_string());
            lines.push((players_named_in(line).unwrap_or_else(seats), line.into()));
            let (player, names) = (player.unwrap_or(&lines[0].0[0]), &lines[lines.len() - 1].0);
            found += u64::from(seat_of(player, names, number).is_some());
            Ok(self.games.is_none_or(|most| found < most))
        };
        records::read(self.app, &self.config.definitions, path, visit)?;
        let is_unnamed = |(names, _): &Line| names[0] == Seat::P1.to_string();
        if lines.len() > 1 && lines.iter().any(is_unnamed) {
            self.observer.warn("some of these records name no players, so one seat is judged in them, whoever sat there".into());
        }
        Ok((first.unwrap_or_default(), lines))
    }
}

/// The names of a game's P1 and P2, and its record.
type Line = ([String; 2], String);

/// A record less the number that its deals come from, which differs even where nothing is dealt.
fn without_deals(line: &str) -> String {
    let mut record: serde_json::Map<_, _> = serde_json::from_str(line).unwrap_or_default();
    record.remove("deals");
    serde_json::Value::from(record).to_string()
}

/// A player that meets itself changes seats from game to game, as in a match.
fn seat_of(player: &str, names: &[String; 2], game: u64) -> Option<Seat> {
    let seats = if game.is_multiple_of(2) { [Seat::P1, Seat::P2] } else { [Seat::P2, Seat::P1] };
    let find = |is_same: fn(&str, &str) -> bool| {
        seats.into_iter().find(|seat| is_same(&names[seat.index()], player))
    };
    let by_seat = || seats.into_iter().find(|seat| names::same(&seat.to_string(), player));
    find(|a, b| a == b).or_else(|| find(names::same)).or_else(by_seat)
}
