//! A user's Haskell files: finding them, and the copies that GHC is given.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::lex;
use super::outline::Outline;
use crate::base::text;
use crate::programs::files;

const MAX_FILE_MB: u64 = 16;
/// The modules of `base` whose names have no dot, so that they look like a user's.
const IN_BASE: [&str; 3] = ["Prelude", "Numeric", "Foreign"];

/// An offset in a module's code, and what is to go there.
pub type Insertion = (usize, String);

#[derive(Clone, Debug)]
pub struct Module {
    /// From the config's folder.
    pub path: PathBuf,
    pub code: String,
    pub outline: Outline,
}

impl Module {
    pub fn read(folder: &Path, path: &Path) -> Result<Self, String> {
        let refuse = |cause: &str| format!("cannot read {}: {cause}", path.display());
        let full_path = folder.join(path);
        if !full_path.is_file() {
            return Err(refuse("there is no such file, starting from the config's folder"));
        }
        let bytes = text::read_bytes(&full_path, MAX_FILE_MB).map_err(|error| error.to_string())?;
        // GHC lets a comment be in any encoding, so old files have such comments.
        let text = text::decode_lossy(&bytes).map_err(|cause| refuse(&cause))?;
        let code = if files::extension(path) == "lhs" { lex::unlit(&text) } else { text };
        Ok(Self { path: path.into(), outline: Outline::of(&code), code })
    }

    /// This module, then all the user's modules that it needs. `include` is searched last.
    pub fn with_imports(self, folder: &Path, include: &[PathBuf]) -> Result<Vec<Self>, String> {
        let beside = self.path.parent().unwrap_or(Path::new(""));
        // The module `Players.Smart` imports from the folder above its own.
        let root = beside.ancestors().nth(self.outline.module().matches('.').count());
        let dirs = [beside].into_iter().chain(root.filter(|root| *root != beside));
        let dirs: Vec<_> = dirs.map(Path::to_owned).chain(include.iter().cloned()).collect();
        let mut wanted = self.outline.imports.clone();
        let mut sought = vec![self.outline.module().to_owned()];
        let mut modules = vec![self];
        while let Some(name) = wanted.pop() {
            if !sought.contains(&name) {
                if let Some(module) = Self::find(&name, folder, &dirs)? {
                    wanted.extend(module.outline.imports.iter().cloned());
                    modules.push(module);
                }
                sought.push(name);
            }
        }
        Ok(modules)
    }

    /// The module of this name: in the file that GHC would take, or else in any that declares it.
    fn find(name: &str, folder: &Path, dirs: &[PathBuf]) -> Result<Option<Self>, String> {
        let stem = name.replace('.', "/");
        let files = |dir: &PathBuf| ["hs", "lhs"].map(|end| dir.join(format!("{stem}.{end}")));
        if let Some(path) = dirs.iter().flat_map(files).find(|path| folder.join(path).is_file()) {
            return Self::read(folder, &path).map(Some);
        }
        if name.contains('.') || IN_BASE.contains(&name) {
            return Ok(None);
        }
        let files = dirs.iter().flat_map(|dir| {
            let entries = files::entries(&folder.join(dir)).into_iter();
            entries.filter_map(|entry| Some(dir.join(entry.file_name()?)))
        });
        let files = files.filter(|path| is_source(path));
        let mut modules = files.filter_map(|path| Self::read(folder, &path).ok());
        Ok(modules.find(|module| module.outline.module() == name))
    }

    /// Whether the file has more than comments, but no header, import, signature or equation.
    pub fn is_not_haskell(&self) -> bool {
        let Outline { name, start, imports, signatures, clauses, .. } = &self.outline;
        let declares_nothing = imports.is_empty() && signatures.is_empty() && clauses.is_empty();
        *start < self.code.len() && name.is_none() && declares_nothing
    }

    /// The equations that define a variable.
    pub fn clauses(&self, variable: &str) -> impl Iterator<Item = &str> {
        let its = self.outline.clauses.iter().filter(move |(name, _)| name == variable);
        its.map(|(_, span)| &self.code[span.clone()])
    }

    /// Whether a move is written as `(End, Domino)` anywhere in its types.
    pub fn gives_end_first(&self) -> bool {
        let Outline { synonyms, signatures, .. } = &self.outline;
        let is_move = |[open, end, comma, tile]: &[String; 4]| {
            [open, end, comma] == ["(", "End", ","]
                && ["Dom", "Domino", "Tile", "("].contains(&&tile[..])
        };
        synonyms.iter().chain(signatures).any(|(_, words)| words.array_windows().any(is_move))
    }

    /// A copy for GHC, in which every token keeps its line and column. With declarations to add at
    /// its end, it exports all that it defines. They see just what the user's own code sees.
    pub fn copy(&self, base: &Path, additions: &Additions) -> String {
        let Outline { name, start, body, exports, closing_brace, .. } = &self.outline;
        let Additions { flags, declarations, switches } = additions;
        let separator = if closing_brace.is_some() { ";" } else { "" };
        // The additions have no signatures, which the file's own options might make an error.
        let header = if name.is_some() { "" } else { "\nmodule Main where" };
        let mut insertions = vec![(*start, format!("\n{{-# OPTIONS_GHC -w {flags} #-}}{header}"))];
        if !switches.is_empty() {
            insertions.push((*body, format!("import qualified PegoutSwitches{separator}")));
        }
        insertions.extend(switches.iter().cloned().sorted_by_key(|(offset, _)| *offset));
        let mut code = self.code.clone();
        if declarations.is_some() {
            let blank =
                |it: char| if it.is_whitespace() { it.into() } else { " ".repeat(it.len_utf8()) };
            code.replace_range(exports.clone(), &code[exports.clone()].chars().map(blank).join(""));
        }
        let (mut copy, mut reached, mut line) = (self.line_pragma(base, 1), 0, 1);
        for (offset, text) in insertions {
            line += code[reached..offset].matches('\n').count();
            let column = lex::column_after(code[..offset].rsplit('\n').next().unwrap_or(""), 0);
            let (before, pragma) = (&code[reached..offset], self.line_pragma(base, line));
            copy += &format!("{before}{text}\n{pragma}{}", " ".repeat(column));
            reached = offset;
        }
        let end = closing_brace.unwrap_or(code.len()).max(reached);
        copy += &code[reached..end];
        let margin = " ".repeat(self.outline.indent);
        for declaration in declarations.iter().flatten().chain(&self.settled_main()) {
            let declaration = declaration.replace('\n', &format!("\n{margin}  "));
            copy += &format!("\n{{-# LINE 1 \"function\" #-}}\n{margin}{separator}{declaration}\n");
        }
        copy + &code[end..]
    }

    /// Only GHC's own check of a program's `main` would settle the type of `main = return ()`.
    fn settled_main(&self) -> Option<String> {
        let is_open = self.outline.module() == "Main"
            && self.outline.defines("main")
            && !self.outline.has_signature("main");
        is_open.then(|| "pegout'main = Prelude.print () Prelude.>> Main.main".into())
    }

    fn line_pragma(&self, base: &Path, line: usize) -> String {
        let is_safe = |letter: char| {
            letter.is_alphanumeric() || matches!(letter, ' '..='~') && !matches!(letter, '"' | '\\')
        };
        let path = self.path.strip_prefix(base).unwrap_or(&self.path);
        let path = path.to_string_lossy().replace(|letter| !is_safe(letter), "_");
        format!("{{-# LINE {line} \"{path}\" #-}}\n")
    }
}

/// What a module's copy has beside its own code.
#[derive(Default)]
pub struct Additions {
    pub flags: &'static str,
    pub declarations: Option<Vec<String>>,
    pub switches: Vec<Insertion>,
}

/// The sources for GHC, marked so that its messages name the user's own files.
pub fn copies(modules: &[Module], additions: impl Fn(usize) -> Additions) -> Vec<String> {
    let base = files::base(&modules[0].path);
    modules.iter().enumerate().map(|(index, it)| it.copy(base, &additions(index))).collect()
}

/// Some names, and all those that their definitions use in turn.
pub fn dependencies<'a>(modules: &[&'a Module], mut wanted: Vec<&'a str>) -> HashSet<&'a str> {
    let mut seen: HashSet<_> = wanted.iter().copied().collect();
    while let Some(name) = wanted.pop() {
        let tokens = modules.iter().flat_map(|module| module.clauses(name)).flat_map(lex::tokens);
        let names = tokens.filter_map(|token| token.text.rsplit('.').next());
        wanted.extend(names.filter(|name| seen.insert(name)));
    }
    seen
}

fn is_source(path: &Path) -> bool {
    matches!(files::extension(path).as_str(), "hs" | "lhs")
}
