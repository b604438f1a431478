//! Commands: lists of arguments, which no shell ever sees.

use std::path::{Path, PathBuf, is_separator};

use super::os;

pub fn checked(words: Vec<String>) -> Result<Vec<String>, String> {
    if words.first().is_none_or(|program| program.trim().is_empty()) {
        return Err(r#"`command` needs a program, as in ["python3", "my_bot.py"]"#.into());
    }
    if words.iter().any(|word| word.contains('\0')) {
        return Err("`command` can't hold a null character".into());
    }
    Ok(words)
}

/// Finds the program as a shell in `folder` would.
pub fn find(folder: &Path, words: &[String]) -> Result<PathBuf, String> {
    let (program, arguments) = words.split_first().expect("a command has been checked");
    let local = folder.join(program);
    if let Some(executable) = executable(folder, program) {
        return Ok(executable);
    }
    let why = if locate(&local).is_some() {
        format!("it is not on the PATH; for the file beside the config, write \"./{program}\"")
    } else if local.is_file() {
        format!("it is not executable; {}", os::SCRIPT_ADVICE)
    } else if program.contains(' ') && arguments.is_empty() {
        let words: Vec<_> = program.split_whitespace().collect();
        format!("there is no such program; no shell splits a command, so write {words:?}")
    } else if program.contains(is_separator) {
        "there is no such file, starting from the config's folder".into()
    } else {
        "there is no such program on the PATH".into()
    };
    Err(format!("cannot run `{program}`: {why}"))
}

/// The file that a name or a path stands for, if it can be run.
pub fn executable(folder: &Path, program: &str) -> Option<PathBuf> {
    #[cfg(windows)]
    if ["python3", "python"].contains(&program) {
        return std::path::absolute(os::python(program)?).ok();
    }
    locate(&if program.contains(is_separator) { folder.join(program) } else { program.into() })
}

fn locate(program: &Path) -> Option<PathBuf> {
    // On Windows the library also finds scripts, which can't start without their interpreter.
    which::which_all(program).ok()?.find_map(|found| os::runnable(&found))
}
