//! Which players a submission enters.

use super::lex;
use super::module::Module;
use crate::base::order::sort_by_key;
use crate::player::bots::files;

/// The module that courses hand out. It often comes with example players.
pub const TYPES: &str = "DomsMatch";

/// Whether a file that lies among one-file submissions is there for them to import.
pub fn is_shared(module: &Module, all: &[&Module]) -> bool {
    let imports_it =
        |other: &&Module| other.path.parent() == module.path.parent() && imports(other, module);
    let is_found = files::stem(&module.path) == module.outline.module();
    (is_found || module.outline.module() == TYPES) && all.iter().any(imports_it)
}

/// Each player among a submission's files, with the file that it is in.
pub fn players_in<'a>(
    modules: &'a [Module],
    function: Option<&'a str>,
) -> Result<Vec<(&'a Module, &'a str)>, String> {
    let find = |module: &'a Module| -> Vec<(&'a Module, &'a str)> {
        match function {
            Some(function) => {
                let tokens = lex::tokens(function);
                let is_here = tokens.iter().any(|token| module.outline.defines(token.text));
                is_here.then_some((module, function)).into_iter().collect()
            }
            None => module.outline.players.iter().map(|name| (module, name.as_str())).collect(),
        }
    };
    let (handed_out, own): (Vec<_>, Vec<_>) =
        modules.iter().partition(|module| module.outline.module() == TYPES);
    let mut players: Vec<_> = own.iter().copied().flat_map(find).collect();
    // A file with a `main` may only be trying out the players that were written into DomsMatch.
    let has_own_work = own.iter().any(|module| !module.outline.defines("main"));
    if players.is_empty() && (function.is_some() || !has_own_work) {
        players = handed_out.iter().copied().flat_map(find).collect();
    }
    let is_imported = |module: &Module| modules.iter().any(|other| imports(other, module));
    match function {
        // A file that imports another with a part of the expression sees the whole of it.
        Some(function) if !lex::is_variable(function) && players.len() > 1 => {
            sort_by_key(&mut players, |(module, _)| is_imported(module));
            players.truncate(1);
        }
        // It may be imported from elsewhere. If not, GHC will say so.
        Some(function) if players.is_empty() => {
            let top = modules.iter().min_by_key(|module| is_imported(module));
            players.extend(top.map(|module| (module, function)));
        }
        _ => {}
    }
    if players.is_empty() {
        let searched = if has_own_work { own } else { modules.iter().collect() };
        let files: Vec<_> =
            searched.iter().map(|module| module.path.display().to_string()).collect();
        return Err(format!(
            "no top-level signature in {} says `:: DomsPlayer`",
            files.join(" or ")
        ));
    }
    Ok(players)
}

fn imports(importer: &Module, module: &Module) -> bool {
    importer.outline.imports.iter().any(|name| name == module.outline.module())
}
