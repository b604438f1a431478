//! Users' text, made safe to show.

/// A user's text on one line, with nothing that could steer a terminal or break a page.
pub fn one_line(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join(" ").replace('\t', " ")
}

/// With control characters written out, all but line breaks and tabs.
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

/// A command on one line, quoted for a POSIX shell. Control characters are written out.
pub fn command_line(words: &[String]) -> String {
    let quoter = shlex::Quoter::new().allow_nul(true);
    let line = quoter.join(words.iter().map(String::as_str)).expect("only a null can be refused");
    printable(&line.replace('\n', r"\n").replace('\t', r"\t"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_reads_each_word_back() {
        let words = ["configs/a.toml", "", "it's $(x)", "~", "Zoë *"].map(String::from);
        assert_eq!(shlex::split(&command_line(&words)).unwrap(), words);
        assert_eq!(command_line(&["run".into(), "my work.toml".into()]), "run 'my work.toml'");
    }

    #[test]
    fn a_command_cannot_steer_the_terminal() {
        assert_eq!(command_line(&["a\nb\u{1b}[2J".into()]), r"'a\nb\u{1b}[2J'");
    }
}
