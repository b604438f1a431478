//! Enough of Haskell's lexical syntax to find a file's declarations. GHC judges the rest.

const TAB_STOP: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub offset: usize,
    /// From 0, with tabs expanded as the layout rule has it.
    pub column: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.offset + self.text.len()
    }
}

/// The tokens of a text, without its comments, pragmas and preprocessor lines.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut offset, mut column) = (Vec::new(), 0, 0);
    while let Some(first) = text[offset..].chars().next() {
        let rest = &text[offset..];
        let skipped = ignored(rest, first, column);
        let piece = &rest[..skipped.unwrap_or_else(|| token_length(rest, first))];
        if skipped.is_none() {
            tokens.push(Token { text: piece, offset, column });
        }
        offset += piece.len();
        column = column_after(piece, column);
    }
    tokens
}

/// All in a text that can bear on what it computes: its tokens with their layout, and its pragmas.
/// None where an extension lets a comment or a line's number count too.
pub fn without_comments(text: &str) -> Option<String> {
    const SEEING_MORE: [&str; 7] =
        ["CPP", "cpp", "pgmF", "QuasiQuotes", "TemplateHaskell", "MultilineStrings", "CallStack"];
    // Dashes before a symbol from outside ASCII are an operator, which `tokens` takes for a comment.
    let is_odd = |after: &str| {
        after.starts_with(|it: char| !it.is_ascii() && !it.is_alphanumeric() && !it.is_whitespace())
    };
    if SEEING_MORE.iter().any(|word| text.contains(word))
        || text.split("--").skip(1).any(|it| is_odd(it.trim_start_matches('-')))
    {
        return None;
    }
    let (mut meaning, mut reached) = (String::new(), 0);
    for token in tokens(text) {
        let gap = &text[reached..token.offset];
        meaning += pragmas(gap);
        let starts_line = reached == 0 || gap.contains('\n');
        meaning += &format!("{}{} {}\0", u8::from(starts_line), token.column, token.text);
        reached = token.end();
    }
    Some(meaning + pragmas(&text[reached..]))
}

/// What lies between two tokens, whole if it holds a pragma: a comment around that could undo it.
fn pragmas(gap: &str) -> &str {
    if gap.contains("{-#") { gap } else { "" }
}

/// Some code without its comments and line breaks.
pub fn on_one_line(code: &str) -> String {
    let (mut line, mut reached) = (String::new(), None);
    for token in tokens(code) {
        line += if reached.is_some_and(|end| end < token.offset) { " " } else { "" };
        line += token.text;
        reached = Some(token.end());
    }
    line
}

/// The column that follows some text, if it starts in this one.
pub fn column_after(text: &str, column: usize) -> usize {
    text.chars().fold(column, |column, letter| match letter {
        '\n' => 0,
        '\t' => (column / TAB_STOP + 1) * TAB_STOP,
        _ => column + 1,
    })
}

/// The code of a literate file, on the same lines and in the same columns.
pub fn unlit(text: &str) -> String {
    let mut is_in_code = false;
    let code = |line: &str| {
        is_in_code &= !line.starts_with("\\end{code}");
        let code = match line.strip_prefix('>') {
            _ if is_in_code => format!("{line}\n"),
            Some(code) => format!(" {code}\n"),
            None => "\n".into(),
        };
        is_in_code |= line.starts_with("\\begin{code}");
        code
    };
    text.lines().map(code).collect()
}

pub fn is_variable(word: &str) -> bool {
    word.starts_with(|first: char| first.is_lowercase() || first == '_')
        && word.chars().all(is_in_name)
}

/// The length of the white space or comment with which `rest` starts.
fn ignored(rest: &str, first: char, column: usize) -> Option<usize> {
    let is_comment = rest.starts_with("--") && !rest.trim_start_matches('-').starts_with(is_symbol);
    if is_comment || first == '#' && column == 0 {
        Some(run(rest, |letter| letter != '\n'))
    } else if rest.starts_with("{-") {
        Some(block_comment_length(rest.as_bytes()))
    } else {
        first.is_whitespace().then(|| first.len_utf8())
    }
}

fn block_comment_length(rest: &[u8]) -> usize {
    let (mut depth, mut index) = (0, 0);
    while index < rest.len() {
        match rest[index..] {
            [b'{', b'-', ..] => (depth, index) = (depth + 1, index + 2),
            [b'-', b'}', ..] if depth == 1 => return index + 2,
            [b'-', b'}', ..] => (depth, index) = (depth - 1, index + 2),
            _ => index += 1,
        }
    }
    rest.len()
}

fn token_length(rest: &str, first: char) -> usize {
    match first {
        '"' => quoted_length(rest, '"').unwrap_or(1),
        // A lone quote belongs to Template Haskell, or to a promoted type.
        '\'' if rest[1..].starts_with('\\') || rest.chars().nth(2) == Some('\'') => {
            quoted_length(rest, '\'').unwrap_or(1)
        }
        '\'' => 1,
        // A capital may start a qualified name.
        _ if first.is_uppercase() => run(rest, |letter| is_in_name(letter) || letter == '.'),
        _ if is_in_name(first) => run(rest, is_in_name),
        _ if is_symbol(first) => run(rest, is_symbol),
        _ => first.len_utf8(),
    }
}

fn quoted_length(rest: &str, quote: char) -> Option<usize> {
    let mut letters = rest.char_indices().skip(1);
    loop {
        match letters.next()? {
            (index, letter) if letter == quote => return Some(index + 1),
            (_, '\n') => return None,
            // A gap of white space between two backslashes joins lines.
            (_, '\\') if letters.next()?.1.is_whitespace() => {
                letters.find(|(_, letter)| !letter.is_whitespace())?;
            }
            _ => {}
        }
    }
}

fn run(rest: &str, belongs: impl Fn(char) -> bool) -> usize {
    rest.find(|letter| !belongs(letter)).unwrap_or(rest.len())
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '\'')
}

fn is_symbol(letter: char) -> bool {
    "!#$%&*+./<=>?@\\^|-~:".contains(letter)
}
