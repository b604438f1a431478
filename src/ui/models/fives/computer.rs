//! The computer's seat at the table.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::Lobby;
use super::story::Reason;
use crate::engine::{Fault, FaultKind, Luck, Move};
use crate::games::fives_and_threes::{FivesAndThrees, View};
use crate::player::{List, Player, Step};
use crate::ui::models::background::{Job, Searches, Task};

pub struct Reply {
    pub choice: Move,
    pub reason: Reason,
}

/// A move, or the end of a sentence that starts with the player's name and says how it failed.
type Answer = Result<Reply, String>;

/// A player on a thread that lasts as long as the game, so that a program is started only once.
pub struct Computer {
    turns: Sender<(View, Luck, Task<Answer>)>,
}

impl Computer {
    pub fn seat(lobby: &Arc<Lobby>, player: &Arc<Player>, rules: FivesAndThrees) -> Self {
        let (turns, asked) = mpsc::channel();
        let (computer, lobby, player) = (Self { turns }, lobby.clone(), player.clone());
        // If no thread can start, every job is `Lost`.
        let _ = thread::Builder::new().spawn(move || {
            let mut built = None;
            for (view, luck, task) in asked {
                task.run(|_| match built.get_or_insert_with(|| build(&lobby, &player, rules)) {
                    Ok(list) => reply(list, &player, &view, luck),
                    Err(cause) => Err(format!("could not be started: {cause}")),
                });
            }
        });
        computer
    }

    pub fn ask(&self, view: &View, luck: Luck, searches: &Searches) -> Job<Answer> {
        let (task, job) = searches.task();
        let _ = self.turns.send((view.clone(), luck, task));
        job
    }
}

fn build(
    lobby: &Lobby,
    player: &Player,
    rules: FivesAndThrees,
) -> Result<List<FivesAndThrees>, String> {
    lobby.recipes.prepare(player).map_err(|cause| cause.to_string())?;
    lobby.recipes.build(&lobby.catalogue, &rules, player)
}

fn reply(list: &mut List<FivesAndThrees>, player: &Player, view: &View, luck: Luck) -> Answer {
    let (mut steps, mut candidates, mut chooser) = (player.asked().iter(), view.legal(), None);
    let choice = list.choose_showing(view, candidates, luck, |kept| {
        let step = steps.next();
        if kept != candidates {
            (candidates, chooser) = (kept, step);
        }
    });
    let choice = choice.map_err(|fault| what_went_wrong(&fault))?;
    let chooser = chooser.or_else(|| player.asked().iter().find(|step| step.situation.is_empty()));
    Ok(Reply { choice, reason: reason(chooser.map(Arc::as_ref)) })
}

/// Names the last step that ruled a move out or, if none did, the first that always applies. To say
/// how many moves there were, or to mark a forced one, would give away part of the hand.
fn reason(chooser: Option<&Step>) -> Reason {
    match chooser {
        Some(Step { label, keeps, .. }) => Reason {
            tactic: format!("Chosen by {label}."),
            explanation: format!("That tactic keeps {keeps}."),
        },
        None => Reason {
            tactic: "No tactic chose it.".into(),
            explanation: "It was the only move, or luck broke a tie.".into(),
        },
    }
}

/// Names only the kind of fault, since a program's own words may well list its hand.
fn what_went_wrong(fault: &Fault) -> String {
    let what = match fault.report().kind {
        FaultKind::Start => "could not be started",
        FaultKind::Crash => "crashed",
        FaultKind::Timeout => "ran out of time",
        FaultKind::Memory => "ran out of memory",
        FaultKind::IllegalMove => "tried an illegal move",
        FaultKind::Nonsense => "gave an answer that is not a move",
        FaultKind::EndlessOutput => "wrote an answer with no end",
        FaultKind::Machine => "was refused files, processes or memory by this machine",
        FaultKind::Tactic => "has a tactic that failed",
    };
    format!("{what}. Run `pegout check` on its config to learn more.")
}
