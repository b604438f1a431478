//! What a run does for a class beyond its league: a secret seed, aliases, and feedback.

mod page;

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::plan::Plan;
use super::stages::Decisions;
use crate::base::id::Id;
use crate::config::Definitions;
use crate::engine::Setup;
use crate::player::Student;
use crate::report::{Documents, Findings};
use crate::store::Output;
use crate::studies::ablation::{self, Ablation};
use crate::studies::review::{self, Review};
use crate::studies::{NamedStudy, league};

/// Every JSON reader keeps a number below this whole.
const SEEDS: u64 = 1 << 53;
/// Feedback plays each variant as often as the league played its player, within these bounds.
const ABLATED_GAMES: [u64; 2] = [400, 1000];
const REVIEWED_GAMES: u64 = 10;

/// A second experiment, on each student's best player. It is stored beside the league's.
#[derive(Serialize, Deserialize)]
pub struct Feedback {
    pub plan: Plan,
    pub decisions: Decisions,
}

/// The players that get feedback, each with whether its tactics can be taken out, and the games for that.
#[derive(Clone)]
pub struct Subjects {
    players: Vec<(String, bool)>,
    games: u64,
}

pub fn secret_seed(secret: Id) -> u64 {
    Id::of(&(secret, "seed")).bucket(SEEDS)
}

/// Each alias follows from the secret and the name, so it lasts from run to run.
pub fn give_aliases(students: &mut [Student], secret: Id) {
    let names =
        students.iter().map(|it| it.name.to_uppercase()).filter(|it| it.len() > 3).collect_vec();
    let mut given = HashSet::new();
    for student in students {
        let drawn = |count: u32| {
            format!("P{:06}", Id::of(&(secret, &student.name, count)).bucket(1_000_000))
        };
        let is_free = |alias: &String| {
            !names.iter().any(|name| alias.contains(name)) && given.insert(alias.clone())
        };
        student.alias = (0..).map(drawn).find(is_free);
    }
}

impl Subjects {
    /// None unless the config asks for feedback.
    pub fn of(findings: &Findings, definitions: &Definitions) -> Option<Self> {
        let marks = findings.documents.layout.feedback.then(|| league::marks(findings))?;
        let best: HashSet<_> = marks.iter().filter_map(|it| it.players.first().copied()).collect();
        let programs =
            definitions.programs().into_iter().filter(|(player, _)| best.contains(&*player.name));
        let players = programs
            .map(|(player, program)| (player.name.clone(), !program.lacks_switches()))
            .collect();
        let games =
            marks.iter().filter_map(|it| Some(it.standing?.score.games())).min().unwrap_or(0);
        Some(Self {
            players,
            games: games.clamp(ABLATED_GAMES[0], ABLATED_GAMES[1]).next_multiple_of(2),
        })
    }

    /// These games count for no mark, so they may repeat their deals, which makes them far fewer.
    pub fn plan(&self, league: &Plan, definitions: &Definitions) -> Plan {
        let (against, mut studies) = (Vec::from_iter(definitions.usual_opponent()), Vec::new());
        for player in definitions.own_players() {
            let Some((name, has_switches)) =
                self.players.iter().find(|(name, _)| *name == player.name)
            else {
                continue;
            };
            let named = |kind, study| NamedStudy {
                name: study_name(kind, name),
                description: String::new(),
                notes: None,
                kind,
                study,
            };
            if *has_switches && player.is_hosted() && !player.steps.is_empty() {
                studies.push(named(
                    ablation::KIND,
                    Box::new(Ablation::leaving_one_out(player.clone(), against.clone())),
                ));
            }
            let review = Review::new(
                definitions,
                player.clone(),
                against.clone(),
                Some(REVIEWED_GAMES),
                Some(0),
            );
            studies.extend(review.ok().map(|review| named(review::KIND, Box::new(review))));
        }
        let seeds = Arc::from(&league.setup.seeds[..1]);
        let setup = Setup { games: self.games, seeds, paired: true, ..league.setup.clone() };
        Plan { documents: Documents::default(), setup, tournament: None, studies }
    }
}

fn study_name(kind: crate::studies::StudyKind, player: &str) -> String {
    format!("{} of {player}", kind.table)
}

/// The pages that a class's config asks for. `feedback` is what the second experiment found.
pub fn outputs(findings: &Findings, feedback: Option<&Findings>) -> Vec<Output> {
    let layout = &findings.documents.layout;
    let public = layout.anonymous.then(|| league::public_league(findings));
    public
        .into_iter()
        .chain(layout.feedback.then(|| page::all(findings, feedback)))
        .flatten()
        .collect()
}
