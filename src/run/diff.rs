//! Setting one finished run beside another.

use std::path::Path;

use itertools::Itertools;

use super::stages::Experiment;
use super::stored::StoredRun;
use crate::base::counting::counted;
use crate::base::error::{Error, Result};
use crate::player::Player;
use crate::report::{self, Diff, Findings};
use crate::runner::Runner;
use crate::store::Folder;

/// Compares two result folders, and changes neither.
pub(crate) fn of_folders(old: &Path, new: &Path) -> Result<Diff> {
    let runs = [StoredRun::read_whole(old)?, StoredRun::read_whole(new)?];
    let [old_game, new_game] = runs.each_ref().map(|run| &run.plan.setup.game);
    if old_game != new_game {
        let (old, new) = (old.display(), new.display());
        return Err(Error::Input(format!("{old} is of {old_game}, but {new} is of {new_game}")));
    }
    let [old_teams, new_teams] = runs.each_ref().map(|run| run.plan.setup.seating.teams);
    if old_teams != new_teams {
        let (old, teams, new) = (old.display(), counted(old_teams, "team"), new.display());
        return Err(Error::Input(format!(
            "the game has {teams} in {old}, but {new_teams} in {new}"
        )));
    }
    let (before, after) = (findings(old, &runs[0])?, findings(new, &runs[1])?);
    // A program's version comes from a sample of its answers, which a larger run makes longer.
    let (stores, mut edited) =
        ([Folder::store_to_read(old)?, Folder::store_to_read(new)?], edited(&runs[0], &runs[1]));
    let answers_alike = |name: &String| {
        let [then, now] = [0, 1].map(|index| {
            let player = runs[index]
                .plan
                .players()
                .into_iter()
                .find(|it| it.name == *name && it.is_program());
            player.into_iter().flat_map(|it| stores[index].editions_of(it.id())).collect_vec()
        });
        let mut pairs = then.iter().cartesian_product(&now).peekable();
        pairs.peek().is_some()
            && pairs.all(|(one, other)| one.player == other.player && one.agrees_with(other))
    };
    edited.retain(|name| !answers_alike(name));
    Ok(Diff::between(&before, &after, edited))
}

/// A line for each player that has changed since a folder's last run, whose games it still holds.
pub(super) fn since(
    root: &Path,
    last: &StoredRun,
    now: &StoredRun,
    found: &Findings,
) -> Vec<String> {
    let (then, edited) = (&last.plan.setup, edited(last, now));
    if edited.is_empty()
        || then.seating != now.plan.setup.seating
        || then.random_moves != now.plan.setup.random_moves
        || (&then.game, then.rules.key()) != (&now.plan.setup.game, now.plan.setup.rules.key())
    {
        return Vec::new();
    }
    // These lines are only a courtesy, and a damaged store has had its own warning.
    let before = findings(root, last).ok();
    before.map(|before| report::edits(&Diff::between(&before, found, edited))).unwrap_or_default()
}

fn findings(root: &Path, run: &StoredRun) -> Result<Findings> {
    let mut runner = Runner::reading(Folder::store_to_read(root)?);
    Ok(Experiment::new(&run.plan, run.decisions.clone()).play(&mut runner)?.1)
}

/// The players of one name that have other tactics, files or answers.
fn edited(old: &StoredRun, new: &StoredRun) -> Vec<String> {
    let (before, mut now) = (old.plan.players(), new.plan.players());
    let version = |run: &StoredRun, player: &Player| run.decisions.versions.player(player);
    now.retain(|it| {
        before.iter().any(|then| then.name == it.name && version(old, then) != version(new, it))
    });
    now.iter().map(|player| player.name.clone()).collect()
}
