//! What in a Haskell file is a player, or would be one with some arguments.

use std::path::PathBuf;

use itertools::Itertools;

use super::module::{self, Additions, Module};
use super::outline::{Outline, Words};
use super::types::{self, Scope, Shape};
use super::{ghc, lex};
use crate::base::id::Id;
use crate::programs::Options;

pub struct Candidate<'a> {
    pub module: &'a Module,
    pub name: String,
    /// As `built :: Int -> DomsPlayer`.
    pub signature: String,
    pub shape: Shape,
    /// Whether its own signature says `DomsPlayer`.
    pub is_declared: bool,
    /// The file's only list that would make it a player, if it takes one.
    pub list: Option<String>,
    /// Equal for two whose code is the same, with all that it uses, but for comments and layout.
    pub code: Id,
}

/// A module's candidates, and why the list may be short, if it may.
pub fn in_module<'a>(
    module: &'a Module,
    options: &Options,
    include: &[PathBuf],
) -> (Vec<Candidate<'a>>, Option<String>) {
    // An import that can't be read is reported when the player is.
    let modules = module
        .clone()
        .with_imports(&options.folder, include)
        .unwrap_or_else(|_| vec![module.clone()]);
    let (scope, outline) = (Scope::of(&modules), &module.outline);
    let inferred = inferred_signatures(&modules, options);
    let signatures = || outline.signatures.iter().chain(inferred.iter().flatten());
    let candidate = |(name, words): &(String, Words)| {
        let is_declared = outline.declared_players().any(|declared| declared == name);
        let shape = if is_declared { Shape::default() } else { scope.shape(words)? };
        let lacks_one = matches!(shape.arguments, [1, _, 0]);
        let lists = signatures().filter(|(_, value)| lacks_one && scope.takes_list(words, value));
        Some(Candidate {
            list: lists.exactly_one().ok().map(|(name, _)| name.clone()),
            code: code_of(name, &modules),
            module,
            name: name.clone(),
            signature: format!("{name} :: {}", written(types::plain(words))),
            shape,
            is_declared,
        })
    };
    let candidates = signatures().filter_map(candidate).collect();
    (candidates, inferred.err())
}

fn code_of(name: &str, modules: &[Module]) -> Id {
    let used = module::dependencies(&modules.iter().collect_vec(), vec![name]).into_iter().sorted();
    let clauses = used.flat_map(|name| modules.iter().flat_map(move |module| module.clauses(name)));
    Id::of(&(name, clauses.flat_map(lex::tokens).map(|token| token.text).collect_vec()))
}

/// GHC's types for what has no signature. A file that has them all, but for `main`, costs nothing.
fn inferred_signatures(
    modules: &[Module],
    options: &Options,
) -> Result<Vec<(String, Words)>, String> {
    let (own, outline) = (&modules[0], &modules[0].outline);
    let is_unsigned =
        |name: &str| name != "main" && outline.defines(name) && !outline.has_signature(name);
    if !outline.clauses.iter().any(|(name, _)| is_unsigned(name)) {
        return Ok(Vec::new());
    }
    let sources = module::copies(modules, |index| match index {
        0 => Additions {
            flags: "-ddump-types",
            declarations: Some(Vec::new()),
            ..Additions::default()
        },
        _ => Additions::default(),
    });
    let said = ghc::check_types(options, &own.path, &sources).map_err(|error| error.to_string())?;
    let listed = said.lines().skip_while(|&line| line != "TYPE SIGNATURES").skip(1);
    let listed = listed.take_while(|line| line.starts_with(' ')).join("\n");
    let mut signatures = Outline::of(&listed).signatures;
    signatures.retain(|(name, _)| is_unsigned(name));
    Ok(signatures)
}

fn written(words: &[String]) -> String {
    let tight = [("( ", "("), ("[ ", "["), (" )", ")"), (" ]", "]"), (" ,", ",")];
    tight.iter().fold(words.join(" "), |text, (loose, tight)| text.replace(loose, tight))
}
