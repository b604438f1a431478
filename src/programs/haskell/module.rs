//! A user's Haskell files: finding them, and the copies that GHC is given.

use std::path::{Path, PathBuf};

use super::lex;
use super::outline::Outline;
use crate::base::text;
use crate::programs::files;

const MAX_FILE_MB: u64 = 16;
/// The modules of `base` whose names have no dot, so that they look like a user's.
const IN_BASE: [&str; 3] = ["Prelude", "Numeric", "Foreign"];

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
        let Outline { name, start: (start, _), imports, signatures, clauses, .. } = &self.outline;
        let declares_nothing = imports.is_empty() && signatures.is_empty() && clauses.is_empty();
        *start < self.code.len() && name.is_none() && declares_nothing
    }

    /// The equations that define a variable.
    pub fn clauses(&self, variable: &str) -> impl Iterator<Item = &str> {
        let its = self.outline.clauses.iter().filter(move |(name, _)| name == variable);
        its.map(|(_, span)| &self.code[span.clone()])
    }

    /// A copy that exports all it defines, with more flags for GHC and more declarations at its end.
    ///
    /// The declarations see just what the user's own code sees. Every token keeps its line and column.
    pub fn copy_with(&self, flags: &str, declarations: &[String]) -> String {
        let Outline { name, start: (start, column), exports, indent, closing_brace, .. } =
            &self.outline;
        let end = closing_brace.unwrap_or(self.code.len());
        let mut copy = self.line_pragma(1) + &self.code[..*start];
        // The additions have no signatures, which the file's own options might make an error.
        copy += &format!("\n{{-# OPTIONS_GHC -w {flags} #-}}\n");
        copy += if name.is_some() { "" } else { "module Main where\n" };
        copy += &self.line_pragma(self.code[..*start].matches('\n').count() + 1);
        copy += &" ".repeat(*column);
        copy.extend(self.code[*start..end].char_indices().map(|(index, letter)| {
            if exports.contains(&(start + index)) && !letter.is_whitespace() { ' ' } else { letter }
        }));
        let margin = " ".repeat(*indent);
        let separator = if closing_brace.is_some() { ";" } else { "" };
        // Only GHC's own check of a program's `main` would settle the type of `main = return ()`.
        let has_open_main = self.outline.module() == "Main"
            && self.outline.defines("main")
            && !self.outline.has_signature("main");
        let settled =
            has_open_main.then(|| "pegout'main = Prelude.print () Prelude.>> Main.main".to_owned());
        for declaration in declarations.iter().chain(&settled) {
            let declaration = declaration.replace('\n', &format!("\n{margin}  "));
            copy += &format!("\n{{-# LINE 1 \"function\" #-}}\n{margin}{separator}{declaration}\n");
        }
        copy + &self.code[end..]
    }

    fn line_pragma(&self, line: usize) -> String {
        let is_safe = |letter: char| {
            letter.is_alphanumeric() || matches!(letter, ' '..='~') && !matches!(letter, '"' | '\\')
        };
        let path = self.path.to_string_lossy().replace(|letter| !is_safe(letter), "_");
        format!("{{-# LINE {line} \"{path}\" #-}}\n")
    }
}

/// The sources for GHC, marked so that its messages name the user's own files. The flags and
/// declarations are added to the first module.
pub fn copies(modules: &[Module], flags: &str, declarations: &[String]) -> Vec<String> {
    let others = modules[1..].iter().map(|module| module.line_pragma(1) + &module.code);
    [modules[0].copy_with(flags, declarations)].into_iter().chain(others).collect()
}

fn is_source(path: &Path) -> bool {
    matches!(files::extension(path).as_str(), "hs" | "lhs")
}
