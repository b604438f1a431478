//! Users' text, made safe to show.

use std::path::{MAIN_SEPARATOR, Path};

use itertools::Itertools;

/// A user's text on one line, with nothing that could steer a terminal or break a page.
pub fn one_line(text: &str) -> String {
    text.lines().map(printable).join(" ").replace('\t', " ")
}

/// As [`one_line`], cut off after this many characters.
pub fn shortened(text: &str, most: usize) -> String {
    let more = text.chars().nth(most).map(|_| '…');
    one_line(&text.chars().take(most).chain(more).collect::<String>())
}

/// Writes out the control characters in a text, other than line breaks and tabs.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.replace("\r\n", "\n").chars() {
        let turns_text = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let is_outside_xml = matches!(letter, '\u{fffe}' | '\u{ffff}');
        if letter.is_control() && !matches!(letter, '\n' | '\t') || turns_text || is_outside_xml {
            shown.extend(letter.escape_unicode());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// As [`printable`], with line breaks and tabs written out too.
pub fn with_escaped_breaks(text: &str) -> String {
    printable(&text.replace('\n', r"\n").replace('\t', r"\t"))
}

/// A path as it can be written on every system.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// A command on one line, quoted for a POSIX shell. Control characters are written out.
pub fn command_line(words: &[String]) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-+=.,/:@%".contains(letter);
    let quoted = |word: &String| match !word.is_empty() && word.chars().all(is_plain) {
        // The library would quote `--level=3` and `1,2,5` too.
        true => word.clone(),
        false => shlex::try_quote(word).unwrap_or(word.into()).into_owned(),
    };
    with_escaped_breaks(&words.iter().map(quoted).join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_reads_each_word_back() {
        let words = ["configs/a.toml", "", "it's $(x)", "~", "Zoë *"].map(String::from);
        assert_eq!(shlex::split(&command_line(&words)).unwrap(), words);
        assert_eq!(
            command_line(&["--a=1,2".into(), "my work.toml".into()]),
            "--a=1,2 'my work.toml'"
        );
    }

    #[test]
    fn a_command_cannot_steer_the_terminal() {
        assert_eq!(command_line(&["a\nb\u{1b}[2J".into()]), r"'a\nb\u{1b}[2J'");
    }
}
