//! Watching the folders of a run's programs.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use crate::base::id::Id;
use crate::config::Definitions;
use crate::programs::{Program, Snapshot};

/// The folders that a program could read, and whether other programs' folders inside them are left out.
type Reach = (Vec<PathBuf>, bool);

/// Programs with the same reach, such as a class in one folder, share their snapshots.
pub struct BotData {
    ignored: [HashSet<PathBuf>; 2],
    snapshots: HashMap<Reach, Snapshot>,
    /// The files that changed while the programs were sampled, which are theirs to write.
    outputs: HashSet<PathBuf>,
}

impl BotData {
    /// Takes the first snapshots. The programs must have run by now, so that their own files exist.
    pub fn new(definitions: &Definitions, programs: &[&Arc<Program>]) -> Self {
        let all = definitions.programs();
        let code_folders = all.iter().flat_map(|(_, program)| program.code_folders());
        let ignored = [
            definitions.ignored.iter().cloned().collect(),
            definitions.ignored.iter().cloned().chain(code_folders).collect(),
        ];
        let snapshots = programs.iter().map(|it| (reach(it), Snapshot::default())).collect();
        let mut data = Self { ignored, snapshots, outputs: HashSet::new() };
        data.snapshots = data.now();
        data
    }

    fn now(&self) -> HashMap<Reach, Snapshot> {
        let again = |(reach, before): (&Reach, _)| {
            (reach.clone(), Snapshot::of(&reach.0, &self.ignored[usize::from(reach.1)], before))
        };
        self.snapshots.iter().map(again).collect()
    }

    /// Looks again once the programs have answered some more, to tell their logs from their data.
    pub fn settle(&mut self) {
        for (reach, now) in self.now() {
            let before = &self.snapshots[&reach];
            self.outputs.extend(now.changed_since(before).cloned());
            self.snapshots.insert(reach, now.without_logs(before));
        }
    }

    /// A hash of all that a program could read beside its code; none if there is nothing.
    pub fn digest(&self, program: &Program) -> Option<Id> {
        self.snapshots[&reach(program)].digest(&program.real_folder(), &program.real_code())
    }

    pub fn is_too_large(&self, program: &Program) -> bool {
        self.snapshots[&reach(program)].is_too_large()
    }

    /// For each program, a file of its data that has changed since the snapshots were settled.
    pub fn changed(&self, programs: &[&Arc<Program>]) -> Vec<Option<PathBuf>> {
        let now = self.now();
        let changed = |program: &&Arc<Program>| {
            let (reach, code) = (reach(program), program.real_code());
            let mut changed = now[&reach].changed_since(&self.snapshots[&reach]);
            let file = changed.find(|it| !self.outputs.contains(*it) && !code.contains(*it))?;
            Some(file.strip_prefix(program.real_folder()).unwrap_or(file).into())
        };
        programs.iter().map(changed).collect()
    }
}

/// A program with a folder of its own, as in a class, has no business in another's.
fn reach(program: &Program) -> Reach {
    let (own, working) = (program.code_folders(), program.data_folder());
    let is_apart = !own.is_empty() && working.as_ref().is_some_and(|it| !own.contains(it));
    (
        own.into_iter().filter(|_| working.is_some()).chain(working.clone()).unique().collect(),
        is_apart,
    )
}
