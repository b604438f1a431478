//! Setting one finished run beside another.

use std::path::Path;

use super::stages::Experiment;
use super::stored::StoredRun;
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
    let (before, after) = (findings(old, &runs[0])?, findings(new, &runs[1])?);
    Ok(Diff::between(&before, &after, edited(&runs[0], &runs[1])))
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
