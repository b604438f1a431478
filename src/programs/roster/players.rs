//! Which of a submission's files are players, in each language.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::folders::Form;
use super::{BLANK, Language, Submission};
use crate::base::escape::with_slashes;
use crate::programs::{Options, Source, files, haskell};

pub fn find(all: &mut [Submission], language: &Language, options: &Options) -> Result<(), String> {
    let mut all = all.iter_mut().filter(|it| it.players.is_ok()).collect_vec();
    if let Language::Haskell { function } = language {
        let each =
            all.iter().map(|it| (it.options(&it.files[0], options), &it.files[..])).collect_vec();
        let found = haskell::find_players(&each, function.as_deref())?;
        for (submission, found) in all.iter_mut().zip(found) {
            (submission.players, submission.passed_over) = (found.players, found.passed_over);
        }
        return Ok(());
    }
    if matches!(language, Language::Command(words) if !words.iter().any(|word| word.contains(BLANK)))
    {
        return Err(format!(
            r#"a roster's `command` needs "{BLANK}" where each file goes, as in ["python3", "{BLANK}"]"#
        ));
    }
    for submission in all {
        submission.files = without_helpers(submission);
        let player = |file: &PathBuf| {
            let source = match language {
                Language::Python { function, interpreter } => Source::Python {
                    file: file.clone(),
                    function: function.clone(),
                    interpreter: interpreter.clone(),
                },
                Language::Command(words) => {
                    command(words, file, &submission.options(file, options))
                }
                Language::Haskell { .. } => unreachable!("Haskell's players have been found"),
            };
            (files::stem(file), source)
        };
        submission.players = Ok(submission.files.iter().map(player).collect());
    }
    Ok(())
}

/// A pattern for a download can't know what students have called their main files.
fn without_helpers(Submission { files, form, home, .. }: &Submission) -> Vec<PathBuf> {
    let texts =
        files.iter().map(|file| files::script_text(&home.folder.join(file)).unwrap_or_default());
    let texts = texts.take(if *form == Form::Upload { usize::MAX } else { 0 }).collect_vec();
    let is_imported = |file: &PathBuf| {
        let forms = ["import ", "from ", "./"].map(|start| format!("{start}{}", files::stem(file)));
        let mut others = texts.iter().zip(files).filter(|(_, other)| *other != file);
        others.any(|(text, _)| forms.iter().any(|form| files::has_word(text, form)))
    };
    let main = files.iter().filter(|file| !is_imported(file)).cloned().collect_vec();
    if main.is_empty() { files.clone() } else { main }
}

fn command(words: &[String], file: &Path, options: &Options) -> Source {
    let inside = options.dir.as_ref().and_then(|dir| file.strip_prefix(dir).ok());
    let path =
        with_slashes(&inside.map_or_else(|| options.way_out_of_dir().join(file), Into::into));
    // A leading `./` keeps the path from being taken for an option or for a program on the PATH.
    let path =
        if path.contains('/') && !path.starts_with('-') { path } else { format!("./{path}") };
    Source::Command(words.iter().map(|word| word.replace(BLANK, &path)).collect())
}
