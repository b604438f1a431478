//! `[[roster]]`: a class's submissions, as players and as students.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::definitions::Definitions;
use super::document::Node;
use super::fields::Fields;
use super::inside::Inside;
use super::programs::{KEYS, function_key, paths, read_command, read_on_broken, read_python};
use super::{cautions, passed_over};
use crate::base::{limits, names};
use crate::player::{Player, Student};
use crate::programs::memory::ENTRANT_MEMORY_MB;
use crate::programs::{self, Entrant, Language, Options, Program, Roster, Source, Submission};

/// One roster, read.
pub(super) struct Class<'a> {
    fields: Fields<'a>,
    inside: Inside,
    options: Options,
    submissions: Vec<Submission>,
}

/// A player that is made from a submission's file belongs to that, and is confined as it is.
pub(super) fn adopted(
    classes: &[Class<'_>],
    source: &Source,
    options: &Options,
) -> Option<(Source, Options)> {
    let options = Options { memory_mb: options.memory_mb.or(ENTRANT_MEMORY_MB), ..options.clone() };
    classes.iter().flat_map(|class| &class.submissions).find_map(|it| it.adopt(source, &options))
}

impl Definitions {
    pub(super) fn read_classes<'a>(&self, tables: Option<&'a Node<'a>>) -> Vec<Class<'a>> {
        let keys = [KEYS, &["each", "download", "trusted", "description", "tactics"]].concat();
        let tables = tables.map_or(&[][..], |list| list.elements(limits::STUDIES));
        let mut classes =
            tables.iter().filter_map(|it| self.read_class(it.fields(&keys)?)).collect_vec();
        // Rosters for two languages may share a folder, and a student needs files for only one.
        let all = classes.iter().flat_map(|class| &class.submissions);
        let mut known: HashSet<_> =
            all.filter(|it| !it.files.is_empty()).map(|it| it.origin.clone()).collect();
        for class in &mut classes {
            class.submissions.retain(|it| !it.files.is_empty() || known.insert(it.origin.clone()));
        }
        classes
    }

    fn read_class<'a>(&self, fields: Fields<'a>) -> Option<Class<'a>> {
        let inside = Inside::read(&fields);
        let (key, node) = fields.one_of(&["haskell", "python", "each"])?;
        if key != "each" {
            fields.forbid(&["command"], "it is for a roster with `each`");
        }
        let language = match key {
            "haskell" => Language::Haskell {
                function: fields
                    .get(function_key(&fields)?)
                    .and_then(Node::text)
                    .map(str::to_owned),
            },
            "python" => {
                let (function, interpreter) = read_python(&fields);
                Language::Python { function, interpreter }
            }
            _ => Language::Command(read_command(fields.require("command")?, &fields)?),
        };
        self.check_speaks(node, &fields);
        let roster = Roster {
            glob: node.text()?.into(),
            download: fields.get("download").and_then(Node::text).map(PathBuf::from),
            include: paths(&fields, "include"),
            is_trusted: fields.get("trusted").and_then(Node::flag).unwrap_or(false),
            language,
        };
        let mut options = self.read_options(&fields, &inside);
        options.memory_mb = options.memory_mb.or(ENTRANT_MEMORY_MB);
        let place = fields.get("download").unwrap_or(node);
        let submissions =
            programs::submissions(&roster, &options).map_err(|cause| place.mistake(cause)).ok()?;
        let origins = submissions.iter().map(|it| it.origin.clone());
        let named = origins
            .chain(roster.download)
            .chain(paths(&fields, "command"))
            .chain(paths(&fields, "dir"));
        named
            .filter(|it| self.folder.join(it).exists() && it != Path::new("."))
            .for_each(|it| self.note_path(it));
        Some(Class { fields, inside, options, submissions })
    }

    /// Adds the classes' players and their students, and gives the players.
    pub(super) fn enter(&mut self, classes: &[Class<'_>]) -> Vec<Arc<Player>> {
        let first = self.own_players.len();
        let adopted =
            self.programs().into_iter().filter(|(_, it)| it.home().is_some()).collect_vec();
        let mut taken: HashSet<_> = self.player_names().into_iter().map(names::fold).collect();
        let (mut by_origin, mut of_students) = (HashMap::new(), HashSet::new());
        for class in classes {
            self.passed_over
                .extend(passed_over::cautions(&class.submissions, self.passed_over.is_empty()));
            let mut entrants = Vec::new();
            for submission in &class.submissions {
                let student = *by_origin.entry(&submission.origin).or_insert_with(|| {
                    self.students.push(Student::new(free(&submission.name, &mut of_students)));
                    self.students.len() - 1
                });
                let its = adopted.iter().filter(|(_, it)| {
                    it.home().is_some_and(|home| Arc::ptr_eq(home, &submission.home))
                });
                self.students[student].players.extend(its.map(|(player, _)| player.name.clone()));
                let named = submission.entrants(&class.options).into_iter();
                // A folder called `random` must not stand in for the player of that name.
                entrants
                    .extend(named.map(|(name, source)| (student, free(&name, &mut taken), source)));
            }
            if self.own_players.len() + entrants.len() > limits::PLAYERS {
                let (count, limit) = (entrants.len(), limits::PLAYERS);
                class.fields.table.mistake(format!(
                    "its {count} entrants take the config over the limit of {limit} players"
                ));
                continue;
            }
            let read =
                |(_, name, source): &(_, String, Entrant)| self.program(name, source.clone()?);
            let read = programs::on_all_cores(&entrants, read)
                .map_err(|cause| class.fields.table.mistake(cause));
            for ((student, name, _), program) in entrants.into_iter().zip(read.unwrap_or_default())
            {
                self.add_entrant(class, student, name, program);
            }
        }
        self.own_players[first..].to_vec()
    }

    fn add_entrant(
        &mut self,
        class: &Class<'_>,
        student: usize,
        name: String,
        program: Result<Program, String>,
    ) {
        let (student, excludable) =
            (&mut self.students[student], read_on_broken(&class.fields, true));
        let player = match program {
            Ok(program) => {
                student.written_for =
                    student.written_for.take().or(program.generation().map(cautions::rules_of));
                let player = class.inside.player(&name, program, &self.recipes);
                Player { excludable, entrant: Some(player.id()), ..player }
            }
            Err(reason) => {
                if !excludable {
                    class.fields.table.mistake(format!("{name} can't start: {reason}"));
                }
                self.broken.insert(name.clone(), reason);
                Player::new(&name, Vec::new())
            }
        };
        student.players.push(name);
        self.own_players
            .push(Arc::new(Player { description: class.fields.text("description"), ..player }));
    }
}

/// A name that is like none of those `taken`, and joins them.
fn free(name: &str, taken: &mut HashSet<String>) -> String {
    let mut name = name.to_owned();
    while !taken.insert(names::fold(&name)) {
        name += " (roster)";
    }
    name
}
