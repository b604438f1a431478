//! Parsing a file with tree-sitter, whose grammar reads some plain Haskell otherwise than GHC does.

use std::collections::HashSet;

use itertools::Itertools;
use tree_sitter::{Parser, Tree};

use super::lex::{self, Token};
use super::outline::Outline;

/// A file, parsed. A declaration that the grammar can't read is missing from the tree.
pub struct Parsed {
    /// With spaces for tabs, which the grammar takes only in some places, and before tight bars.
    pub code: String,
    pub tree: Tree,
    /// The offsets in `code` of the spaces that have made it longer than the file.
    added: Vec<usize>,
}

impl Parsed {
    pub fn of(file: &str) -> Self {
        let (mut code, mut added, mut column) = (String::new(), Vec::new(), 0);
        let tight_bars = tight_bars(file);
        for (offset, letter) in file.char_indices() {
            let start = column;
            column = lex::column_after(letter.encode_utf8(&mut [0; 4]), column);
            let spaces = match letter {
                '\t' => column - start - 1,
                _ => usize::from(tight_bars.contains(&offset)),
            };
            added.extend(code.len()..code.len() + spaces);
            code += &" ".repeat(spaces);
            code.push(if letter == '\t' { ' ' } else { letter });
        }
        let mut plain = without_extensions(&code);
        let mut tree = parse(&plain);
        if tree.root_node().has_error() {
            plain = readable_declarations(&plain);
            tree = parse(&plain);
        }
        Self { code, tree, added }
    }

    /// Where an offset in `code` is in the file.
    pub fn offset_in_file(&self, offset: usize) -> usize {
        offset - self.added.partition_point(|&added| added < offset)
    }
}

fn parse(code: &str) -> Tree {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_haskell::LANGUAGE.into()).expect("the versions agree");
    parser.parse(code, None).expect("nothing cancels the parser")
}

/// The grammar has every extension on, so it takes `[x|` for a quasi-quote. These are those bars' offsets.
fn tight_bars(file: &str) -> HashSet<usize> {
    let has_quotes = file.contains("QuasiQuotes") || file.contains("TemplateHaskell");
    let threes = lex::tokens(file).into_iter().tuple_windows().filter(|_| !has_quotes);
    let tight = threes.filter(|(open, name, bar)| {
        (open.text, bar.text) == ("[", "|") && name.end() == bar.offset
    });
    tight.map(|(.., bar): (Token<'_>, Token<'_>, Token<'_>)| bar.offset).collect()
}

/// It also takes `$f` for a splice and `f.g` for a field. It is shown another operator in their place.
fn without_extensions(code: &str) -> String {
    let mut plain = code.to_owned();
    let [has_splices, has_fields] =
        ["TemplateHaskell", "RecordDot"].map(|name| code.contains(name));
    for (token, next) in lex::tokens(code).into_iter().tuple_windows() {
        let is_misread = match token.text {
            "$" => !has_splices,
            "." => !has_fields && !next.text.starts_with(char::is_numeric),
            _ => false,
        };
        if is_misread && token.end() == next.offset {
            plain.replace_range(token.offset..token.end(), "+");
        }
    }
    plain
}

/// Blanks out each declaration that doesn't parse by itself, since it could take the rest with it.
fn readable_declarations(code: &str) -> String {
    let (outline, mut readable) = (Outline::of(code), code.to_owned());
    let starts = lex::tokens(code).into_iter();
    let starts = starts.filter(|it| it.offset >= outline.body && it.column <= outline.indent);
    for (start, end) in starts.map(|it| it.offset).chain([code.len()]).tuple_windows() {
        let declaration = " ".repeat(outline.indent) + &code[start..end];
        if outline.closing_brace.is_none() && parse(&declaration).root_node().has_error() {
            let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
            readable.replace_range(start..end, &code[start..end].bytes().map(blank).join(""));
        }
    }
    readable
}

#[cfg(test)]
mod tests {
    use super::*;

    fn declarations(parsed: &Parsed) -> usize {
        assert!(!parsed.tree.root_node().has_error());
        parsed.tree.root_node().child_by_field_name("declarations").unwrap().named_child_count()
    }

    #[test]
    fn tabs_are_read_by_their_columns_and_offsets_are_those_of_the_file() {
        let file = "f x\n\t| x\t= a\n  where\ta = 1\n\tb = 2\ng = 3";
        let parsed = Parsed::of(file);
        assert_eq!(declarations(&parsed), 2);
        for letter in ['|', '=', 'b', 'g'] {
            assert_eq!(
                parsed.offset_in_file(parsed.code.find(letter).unwrap()),
                file.find(letter).unwrap()
            );
        }
    }

    #[test]
    fn a_declaration_that_cannot_be_read_takes_no_other_with_it() {
        assert_eq!(declarations(&Parsed::of("f = 1\ng = ( [ 2\nh = [x|x<-f]\ni = 4")), 3);
    }
}
