//! What in a Haskell file is a player, or would be one with some arguments.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::ghc;
use super::module::{self, Additions, Module};
use super::outline::{Outline, Words};
use super::types::{self, Scope, Shape};

pub struct Candidate<'a> {
    pub module: &'a Module,
    pub name: String,
    /// As `built :: Int -> DomsPlayer`.
    pub signature: String,
    pub shape: Shape,
    /// Whether its own signature says `DomsPlayer`.
    pub is_declared: bool,
}

/// A module's candidates, and why the list may be short, if it may.
pub fn in_module<'a>(
    module: &'a Module,
    folder: &Path,
    include: &[PathBuf],
) -> (Vec<Candidate<'a>>, Option<String>) {
    // An import that can't be read is reported when the player is.
    let modules =
        module.clone().with_imports(folder, include).unwrap_or_else(|_| vec![module.clone()]);
    let (scope, outline) = (Scope::of(&modules), &module.outline);
    let inferred = inferred_signatures(&modules, folder);
    let candidate = |(name, words): &(String, Words)| {
        let is_declared = outline.declared_players().any(|declared| declared == name);
        Some(Candidate {
            module,
            name: name.clone(),
            signature: format!("{name} :: {}", written(types::plain(words))),
            shape: if is_declared { Shape::default() } else { scope.shape(words)? },
            is_declared,
        })
    };
    let signatures = outline.signatures.iter().chain(inferred.iter().flatten());
    (signatures.filter_map(candidate).collect(), inferred.err())
}

/// GHC's types for what has no signature. A file that has them all, but for `main`, costs nothing.
fn inferred_signatures(modules: &[Module], folder: &Path) -> Result<Vec<(String, Words)>, String> {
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
    let said = ghc::check_types(folder, &own.path, &sources).map_err(|error| error.to_string())?;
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
