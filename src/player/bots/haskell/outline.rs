//! What a Haskell file declares at its top level.

use std::ops::Range;

use super::lex::{self, Token};
use crate::base::order::sort_by_key;

/// `DomsPlayer` written out, in the words that `is_player` brings types to.
const PLAYER_TYPE: &str = "Hand -> Board -> Player -> Scores -> ( Domino , End )";

#[derive(Debug, Default)]
pub struct Outline {
    /// The name in the module header, if there is one.
    pub name: Option<String>,
    /// The offset and column of the first token. Only comments and pragmas come before it.
    pub start: (usize, usize),
    pub exports: Range<usize>,
    /// The column in which declarations start.
    pub indent: usize,
    /// The offset of the last brace, in a file that has braces in place of layout.
    pub closing_brace: Option<usize>,
    pub imports: Vec<String>,
    pub constructors: Vec<String>,
    pub variables: Vec<String>,
    /// The variables whose signature says that they are players.
    pub players: Vec<String>,
    /// Other names for `DomsPlayer`.
    synonyms: Vec<String>,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let tokens = lex::tokens(text);
        let start = tokens.first().map_or((text.len(), 0), |first| (first.offset, first.column));
        let mut outline = Self { start, ..Self::default() };
        let mut body = tokens.as_slice();
        if let [module, name, rest @ ..] = body
            && module.text == "module"
        {
            outline.name = Some(name.text.into());
            let end = rest.iter().position(|token| token.text == "where");
            if let Some(end) = end {
                outline.exports = rest[0].offset..rest[end].offset;
            }
            body = &rest[end.map_or(0, |end| end + 1)..];
        }
        if let [open, inner @ .., close] = body
            && (open.text, close.text) == ("{", "}")
        {
            outline.closing_brace = Some(close.offset);
            body = inner;
        }
        outline.indent = body.first().map_or(0, |first| first.column);
        let mut declarations = outline.declarations(body);
        // A synonym may be declared after its use.
        sort_by_key(&mut declarations, |words| words.first() != Some(&"type"));
        declarations.iter().for_each(|words| outline.read(words));
        outline
    }

    pub fn module(&self) -> &str {
        self.name.as_deref().unwrap_or("Main")
    }

    pub fn defines(&self, variable: &str) -> bool {
        self.variables.iter().any(|defined| defined == variable)
    }

    fn declarations<'a>(&self, body: &[Token<'a>]) -> Vec<Vec<&'a str>> {
        let has_layout = self.closing_brace.is_none();
        let (mut all, mut current, mut braces) = (Vec::new(), Vec::new(), 0);
        for token in body {
            braces += i32::from(token.text == "{") - i32::from(token.text == "}");
            // Under layout, a semicolon after one of these belongs to the block that it opens.
            let is_in_block =
                || current.iter().any(|word| ["where", "let", "do", "of"].contains(word));
            let is_separator = token.text == ";" && braces == 0 && !(has_layout && is_in_block());
            if is_separator || has_layout && token.column <= self.indent {
                all.push(std::mem::take(&mut current));
            }
            if !is_separator {
                current.push(token.text);
            }
        }
        all.push(current);
        all
    }

    fn read(&mut self, words: &[&str]) {
        match words {
            ["import", rest @ ..] => {
                let name = rest.iter().find(|word| word.starts_with(char::is_uppercase));
                self.imports.extend(name.map(|name| name.to_string()));
            }
            ["data", rest @ ..] => {
                let named = rest.windows(2).filter(|pair| matches!(pair[0], "=" | "|"));
                self.constructors.extend(named.map(|pair| pair[1].to_string()));
            }
            ["type", name, "=", meaning @ ..] if self.is_player(meaning) => {
                self.synonyms.push(name.to_string());
            }
            [first, ..] if lex::is_variable(first) => {
                self.variables.push(first.to_string());
                self.read_signature(words);
            }
            _ => {}
        }
    }

    fn read_signature(&mut self, words: &[&str]) {
        let Some(colons) = words.iter().position(|word| matches!(*word, "::" | "∷")) else {
            return;
        };
        let names = words[..colons].split(|word| *word == ",").map(|name| match name {
            [name] if lex::is_variable(name) => Some(name.to_string()),
            _ => None,
        });
        if let Some(names) = names.collect::<Option<Vec<_>>>()
            && self.is_player(&words[colons + 1..])
        {
            self.players.extend(names);
        }
    }

    fn is_player(&self, words: &[&str]) -> bool {
        let words = words.iter().map(|word| match word.rsplit('.').next().unwrap_or(word) {
            "DomBoard" | "DominoBoard" => "Board",
            "Dom" => "Domino",
            "→" => "->",
            word => word,
        });
        let written = words.collect::<Vec<_>>().join(" ");
        let written =
            written.replace("( Int , Int ) ->", "Scores ->").replace("[ Domino ]", "Hand");
        let bare = written.trim_matches(['(', ')', ' ']);
        written == PLAYER_TYPE
            || bare == "DomsPlayer"
            || self.synonyms.iter().any(|name| name == bare)
    }
}
