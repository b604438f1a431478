//! What a Haskell file declares at its top level.

use std::ops::Range;

use super::lex::{self, Token};

/// The keywords that start a declaration of something other than a variable.
const KEYWORDS: [&str; 10] = [
    "type", "newtype", "class", "instance", "deriving", "default", "foreign", "infix", "infixl",
    "infixr",
];

/// A type, token by token.
pub type Words = Vec<String>;

#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// The name in the module header, if there is one.
    pub name: Option<String>,
    /// The offset of the first token. Only comments and pragmas come before it.
    pub start: usize,
    /// The offset of the first import or declaration.
    pub body: usize,
    pub exports: Range<usize>,
    /// The column in which declarations start.
    pub indent: usize,
    /// The offset of the last brace, in a file that has braces in place of layout.
    pub closing_brace: Option<usize>,
    pub imports: Vec<String>,
    /// Each type's name and constructors.
    pub data_types: Vec<(String, Vec<String>)>,
    /// Each synonym's name and meaning.
    pub synonyms: Vec<(String, Words)>,
    /// Each variable's name and type.
    pub signatures: Vec<(String, Words)>,
    /// Each equation's variable, and where in the text it stands.
    pub clauses: Vec<(String, Range<usize>)>,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let tokens = lex::tokens(text);
        let start = tokens.first().map_or(text.len(), |first| first.offset);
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
        outline.body = body.first().map_or(text.len(), |first| first.offset);
        outline.indent = body.first().map_or(0, |first| first.column);
        outline.declarations(body).iter().for_each(|tokens| outline.read(tokens));
        outline
    }

    pub fn module(&self) -> &str {
        self.name.as_deref().unwrap_or("Main")
    }

    pub fn defines(&self, variable: &str) -> bool {
        self.clauses.iter().any(|(name, _)| name == variable) || self.has_signature(variable)
    }

    pub fn has_import(&self, module: &str) -> bool {
        self.imports.iter().any(|name| name == module)
    }

    pub fn has_signature(&self, variable: &str) -> bool {
        self.signatures.iter().any(|(name, _)| name == variable)
    }

    /// The variables whose signature says `DomsPlayer`.
    pub fn declared_players(&self) -> impl Iterator<Item = &str> {
        let says_so = |words: &Words| {
            let written = words.concat();
            let bare = written.trim_matches(['(', ')']);
            bare == "DomsPlayer" || words.len() == 1 && bare.ends_with(".DomsPlayer")
        };
        self.signatures.iter().filter(move |(_, words)| says_so(words)).map(|(name, _)| &name[..])
    }

    fn declarations<'a>(&self, body: &[Token<'a>]) -> Vec<Vec<Token<'a>>> {
        let has_layout = self.closing_brace.is_none();
        let (mut all, mut current, mut braces) = (Vec::new(), Vec::<Token<'_>>::new(), 0);
        for token in body {
            braces += i32::from(token.text == "{") - i32::from(token.text == "}");
            // Under layout, a semicolon after one of these belongs to the block that it opens.
            let is_in_block =
                || current.iter().any(|word| ["where", "let", "do", "of"].contains(&word.text));
            let is_separator = token.text == ";" && braces == 0 && !(has_layout && is_in_block());
            if is_separator || has_layout && token.column <= self.indent {
                all.push(std::mem::take(&mut current));
            }
            if !is_separator {
                current.push(*token);
            }
        }
        all.push(current);
        all
    }

    fn read(&mut self, tokens: &[Token<'_>]) {
        let words: Vec<_> = tokens.iter().map(|token| token.text).collect();
        let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
        match words[..] {
            ["import", ref rest @ ..] => {
                let name = rest.iter().find(|word| word.starts_with(char::is_uppercase));
                self.imports.extend(name.map(|name| name.to_string()));
            }
            ["data", name, ref rest @ ..] => {
                let named = rest.windows(2).filter(|pair| matches!(pair[0], "=" | "|"));
                self.data_types.push((name.into(), named.map(|pair| pair[1].into()).collect()));
            }
            ["type", name, "=", ref meaning @ ..] => {
                self.synonyms.push((name.into(), owned(meaning)))
            }
            [first, ..] if lex::is_variable(first) && !KEYWORDS.contains(&first) => {
                match signature(&words) {
                    Some((names, written)) => {
                        self.signatures
                            .extend(names.iter().map(|&name| (name.into(), owned(written))));
                    }
                    None => {
                        let span = tokens[0].offset..tokens[tokens.len() - 1].end();
                        self.clauses.push((first.into(), span));
                    }
                }
            }
            _ => {}
        }
    }
}

/// The names before `::` and the type after it, if the words are a signature.
fn signature<'a>(words: &'a [&'a str]) -> Option<(Vec<&'a str>, &'a [&'a str])> {
    let colons = words.iter().position(|word| matches!(*word, "::" | "∷"))?;
    let names = words[..colons].split(|word| *word == ",").map(|name| match name {
        [name] if lex::is_variable(name) => Some(*name),
        _ => None,
    });
    Some((names.collect::<Option<_>>()?, &words[colons + 1..]))
}
