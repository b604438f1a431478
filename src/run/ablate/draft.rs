//! The configs that `pegout ablate` writes: for its trials, and for the study itself.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use toml::Value as Toml;

use super::Language;
use crate::base::escape::with_slashes;
use crate::config;
use crate::engine::Settings;
use crate::programs::{ListedTactic, TacticList, first_word, key};
use crate::run::config::DEFAULT_GAMES;

/// Judging a game takes far longer than playing it.
const MOST_JUDGED: u64 = 200;

/// A player in the user's file.
#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub language: Language,
    /// The name of the file, without its folder.
    pub file: PathBuf,
    /// With tactics, it is what combines them.
    pub function: String,
    /// Each is a TOML value.
    pub tactics: Vec<Toml>,
    pub features: Vec<&'static str>,
}

#[derive(Clone, Default)]
pub struct Draft {
    /// The game, if the user has named one.
    pub game: Option<&'static str>,
    pub games: Option<u64>,
    pub seeds: Vec<u64>,
    pub rules: Arc<Settings>,
    /// The players to define: the one under study, and any opponent from the same file.
    pub entries: Vec<Entry>,
    pub player: String,
    pub against: Vec<String>,
    /// Whether it has tactics or branches to take out.
    pub has_parts: bool,
    /// The lines that would sweep its numbers; empty if it passes none to a helper.
    pub sweeps: String,
}

impl Entry {
    /// The same player as a list. `describe` gives the comment on a line.
    pub fn as_list(
        &self,
        list: TacticList,
        describe: impl Fn((usize, usize)) -> Option<String>,
    ) -> Self {
        let is_shared = |code: &str| {
            list.tactics.iter().filter(|it| first_word(&it.code) == first_word(code)).count() > 1
        };
        let tactic = |ListedTactic { code, line }: &ListedTactic| {
            let words = code[code.find(first_word(code)).unwrap_or(0)..]
                .split(|it: char| !it.is_alphanumeric() && !"_'.".contains(it))
                .filter(|it| !it.is_empty());
            let name = is_shared(code).then(|| words.take(4).join("-")).filter(|name| name != code);
            let keys = [
                ("use", Some(code.clone())),
                ("name", name),
                ("description", line.and_then(&describe)),
            ];
            let table: toml::Table = keys
                .into_iter()
                .filter_map(|(key, text)| Some((key.into(), text?.into())))
                .collect();
            if table.len() == 1 { code.as_str().into() } else { table.into() }
        };
        Self {
            tactics: list.tactics.iter().map(tactic).collect(),
            function: list.combine,
            ..self.clone()
        }
    }

    /// The same list with its last tactic in `combine`, so that every variant has it.
    pub fn with_fallback_kept(&self) -> Option<Self> {
        let (last, others) = self.tactics.split_last().filter(|(_, others)| !others.is_empty())?;
        let code = last.get("use").unwrap_or(last).as_str()?;
        let combine = if self.function.starts_with('\\') {
            format!("({})", self.function)
        } else {
            self.function.clone()
        };
        let function = format!("\\tactics -> {combine} (tactics ++ [{code}])");
        Some(Self { function, tactics: others.into(), ..self.clone() })
    }

    /// Its table, in a config from which `way` leads to the file's folder.
    pub fn to_toml(&self, way: &Path) -> String {
        let mut lines = vec![format!("[players.{}]", key(&self.name))];
        let mut add = |key: &str, value: Toml| lines.push(format!("{key} = {value}"));
        let language = if self.language == Language::Haskell { "haskell" } else { "python" };
        add(language, with_slashes(&way.join(&self.file)).into());
        if self.language == Language::Python && way != Path::new("") {
            // It may open files that lie beside it.
            add("dir", with_slashes(way).into());
        }
        if !self.function.is_empty() {
            add(
                if self.tactics.is_empty() { "function" } else { "combine" },
                self.function.as_str().into(),
            );
        }
        if !self.features.is_empty() {
            add("features", self.features.clone().into());
        }
        if !self.tactics.is_empty() {
            lines.push(format!(
                "tactics = [\n{}]",
                self.tactics.iter().map(|it| format!("  {it},\n")).join("")
            ));
        }
        lines.join("\n") + "\n"
    }
}

impl Draft {
    /// Its games, rules and players, with `more` lines in the table of each player.
    pub fn definitions(&self, way: &Path, more: &str) -> String {
        let rules = self
            .rules
            .iter()
            .map(|(name, value)| format!("{name} = {}\n", value.to_toml()))
            .join("");
        let players =
            self.entries.iter().map(|entry| format!("\n{}{more}", entry.to_toml(way))).join("");
        let games = self.games.unwrap_or(DEFAULT_GAMES);
        let seeds = match self.seeds[..] {
            [] => "seed = 1".into(),
            // TOML's numbers are signed, so a larger seed can be written only as text.
            [only] if i64::try_from(only).is_ok() => format!("seed = {only}"),
            _ => format!("seeds = \"{}\"", config::write_seeds(&self.seeds)),
        };
        let game =
            self.game.map(|name| format!("game = {}\n", Toml::from(name))).unwrap_or_default();
        format!("{game}games = {games}\n{seeds}\n\n[rules]\n{rules}{players}")
    }

    /// The whole study. `command` plays it.
    pub fn to_toml(&self, way: &Path, command: &str) -> String {
        let (player, against) =
            (Toml::from(self.player.as_str()), Toml::from(self.against.clone()));
        let who = format!("player = {player}\nagainst = {against}\n");
        let (title, studies) = if self.has_parts {
            let methods = r#"methods = ["leave-one-out"]   # try "shapley" and "interaction" too"#;
            (
                format!("What is each part of {} worth?", self.player),
                format!("[[ablation]]\n{who}{methods}\n"),
            )
        } else {
            let judged = self.games.unwrap_or(DEFAULT_GAMES).min(MOST_JUDGED);
            let usual = ["random", "greedy", "skilled"].map(String::from);
            let panel =
                Toml::from(self.against.iter().chain(&usual).unique().cloned().collect_vec());
            let studies = format!(
                "[tournament]\nplayers = [{player}]\nagainst = {panel}\n\n[[review]]\n{who}games = {judged}\n"
            );
            (format!("How well does {} play?", self.player), studies)
        };
        let sweeps = match self
            .sweeps
            .lines()
            .map(|line| format!("# {line}").trim_end().to_owned())
            .join("\n")
        {
            none if none.is_empty() => none,
            lines => format!(
                "\n# To sweep the numbers that it passes to its helper, put these lines in place of `function`:\n{lines}\n"
            ),
        };
        format!(
            "# `pegout ablate` wrote this config. Edit it as you like, and then play it with:\n#   {command}\n\n\
             title = {}\n# author = \"Your name\"\n# conclusion = \"conclusion.md\"\n{}\n{studies}{sweeps}",
            Toml::from(title),
            self.definitions(way, ""),
        )
    }
}
