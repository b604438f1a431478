//! Whose files are whose, in a download from Blackboard, Canvas or Moodle.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::archives;
use super::folders::{self, Form, Handed};
use crate::programs::files;

/// What the name of a downloaded file or folder says.
#[derive(Debug, Default, PartialEq)]
struct Label {
    /// Tells two students of one name apart.
    id: String,
    /// On Blackboard, this starts with the name of the task.
    student: String,
    /// Later attempts sort later.
    attempt: String,
    /// Later uploads of one file have larger numbers.
    upload: u64,
    /// The name that the student gave it. It is empty for a folder of their files, and none for a receipt.
    own: Option<String>,
}

impl Label {
    fn of(name: &str) -> Option<Self> {
        Self::of_blackboard(name)
            .or_else(|| Self::of_moodle(name))
            .or_else(|| Self::of_canvas(name))
    }

    /// As `Task 3_USER_attempt_2020-12-14-14-59-01_Players.hs`.
    fn of_blackboard(name: &str) -> Option<Self> {
        let (student, rest) = name.split_once("_attempt_")?;
        let (attempt, rest) = rest.split_at_checked("2020-12-14-14-59-01".len())?;
        attempt.split('-').all(|part| part.parse::<u32>().is_ok()).then(|| Self {
            student: student.into(),
            attempt: attempt.into(),
            own: rest.strip_prefix('_').map(Into::into),
            ..Self::default()
        })
    }

    /// As `Full Name_5176644_assignsubmission_file_Players.hs`.
    fn of_moodle(name: &str) -> Option<Self> {
        let (start, rest) = name.split_once("_assignsubmission_")?;
        let (student, id) = start.rsplit_once('_')?;
        let own = rest.strip_prefix("file").map(|own| own.strip_prefix('_').unwrap_or(own).into());
        Some(Self { id: id.into(), student: student.into(), own, ..Self::default() })
    }

    /// As `NAME_LATE_3143_207797_Players-1.hs`.
    fn of_canvas(name: &str) -> Option<Self> {
        let words = name.split('_').collect_vec();
        let is_number = |word: &str| word.parse::<u64>().is_ok();
        let start = (1..words.len().saturating_sub(2))
            .find(|&it| is_number(words[it]) && is_number(words[it + 1]))?;
        let mut student = words[..start].iter().filter(|word| !word.eq_ignore_ascii_case("late"));
        let own = words[start + 2..].join("_");
        let dot = own.rfind('.').unwrap_or(own.len());
        let stem =
            own[..dot].rsplit_once('-').filter(|(_, copy)| copy.len() < 3 && is_number(copy));
        Some(Self {
            id: words[start].into(),
            student: Some(student.join("_")).filter(|it| !it.is_empty()).unwrap_or(words[0].into()),
            upload: words[start + 1].parse().ok()?,
            own: Some(stem.map_or(&own[..dot], |(stem, _)| stem).to_owned() + &own[dot..]),
            ..Self::default()
        })
    }
}

/// Whether most of these files have the names that a course site gives.
pub fn are_downloaded(files: &[PathBuf]) -> bool {
    2 * files.iter().filter(|file| Label::of(&files::name(file)).is_some()).count() > files.len()
}

/// Each student's latest attempt. What no site has named is a submission by itself, if it could be one.
pub fn students(folder: &Path, origin: &Path, pattern: &str) -> Vec<Handed> {
    let entries = files::entries(folder);
    if let [only] = &entries[..]
        && only.is_dir()
        && are_downloaded(&files::entries(only))
        && !are_downloaded(&entries)
    {
        return students(only, origin, pattern);
    }
    let upload = |name: String, parts| Handed {
        origin: origin.join(&name),
        name,
        parts,
        pattern: pattern.into(),
        form: Form::Upload,
    };
    let (mut labelled, mut all) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for path in entries {
        let (name, last) = (files::name(&path), pattern.rsplit('/').next().unwrap_or(pattern));
        match Label::of(&name) {
            Some(label) => labelled
                .entry((label.student.clone(), label.id.clone()))
                .or_default()
                .push((label, path)),
            None if path.is_dir() => all.push(upload(name, vec![(path, PathBuf::new())])),
            None if archives::stem(&path).is_some() || folders::fits(last, &path) => {
                all.push(Handed::file(path, origin.join(name), pattern));
            }
            None => {}
        }
    }
    let from_blackboard = labelled.keys().filter(|(_, id)| id.is_empty());
    let task = task_name(&from_blackboard.map(|(student, _)| student.as_str()).collect_vec());
    let namesakes = labelled.keys().map(|(student, _)| student.clone()).counts();
    for ((student, id), mut uploads) in labelled {
        let latest =
            uploads.iter().map(|(label, _)| label.attempt.clone()).max().unwrap_or_default();
        uploads.retain(|(label, _)| label.attempt == latest);
        // Of two parts with one place, the first is copied.
        uploads.sort_by_key(|(label, _)| std::cmp::Reverse(label.upload));
        let parts = uploads.into_iter().filter_map(|(label, path)| {
            let own = label.own.filter(|own| own.is_empty() || !files::is_litter(own))?;
            Some((path, own.into()))
        });
        let name = match namesakes[&student] {
            1 => student.strip_prefix(&task).unwrap_or(&student).into(),
            _ => format!("{student}-{id}"),
        };
        all.push(upload(name, parts.collect()));
    }
    all
}

/// What all the names start with, up to an underscore. Both a task's name and a user's may hold one.
fn task_name(names: &[&str]) -> String {
    let Some(first) = names.first() else { return String::new() };
    let mut starts = first.rmatch_indices('_').map(|(end, _)| &first[..=end]);
    starts.find(|start| names.iter().all(|name| name.starts_with(start))).unwrap_or_default().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_gives_back_the_student_and_the_name_of_their_file() {
        for (name, student, own) in [
            ("T_3_ann_attempt_2020-12-14-14-59-01_my_1_2_bot.py", "T_3_ann", Some("my_1_2_bot.py")),
            ("T_ann_attempt_2020-12-14-14-59-01.txt", "T_ann", None),
            ("lee_LATE_31_207_My_Players-1.hs", "lee", Some("My_Players.hs")),
            ("van_dam_31_207_work-2.zip", "van_dam", Some("work.zip")),
            ("Al O'Dea_51_assignsubmission_file_", "Al O'Dea", Some("")),
            ("Al O'Dea_51_assignsubmission_file_A.hs", "Al O'Dea", Some("A.hs")),
            ("Al O'Dea_51_assignsubmission_onlinetext_", "Al O'Dea", None),
        ] {
            let label = Label::of(name).unwrap();
            assert_eq!((&*label.student, label.own.as_deref()), (student, own), "{name}");
        }
        assert_eq!(Label::of("kim_301_bot.py"), None);
        assert_eq!(task_name(&["T_3_j_lee", "T_3_ann"]), "T_3_");
    }
}
