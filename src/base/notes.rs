//! The user's own words for a document, with their pictures.

use std::collections::BTreeMap;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Tag};
use serde::{Deserialize, Serialize};
use toml::Value as Toml;

use super::{markdown, text};

/// The user's own words, in Markdown.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Notes {
    /// As the config names it.
    pub file: String,
    pub text: String,
    /// By their addresses in the text.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub pictures: BTreeMap<String, Picture>,
    /// What won't be shown as its author meant.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Picture {
    /// From the config's folder.
    pub file: String,
    pub format: Format,
    /// Plans are copied often, and pictures may be large.
    pub base64: Arc<str>,
}

/// The kinds of picture that every browser shows.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Png,
    Jpg,
    Gif,
    Webp,
    Svg,
}

impl Format {
    pub const ALL: [Self; 5] = [Self::Png, Self::Jpg, Self::Gif, Self::Webp, Self::Svg];

    pub fn extension(self) -> &'static str {
        ["png", "jpg", "gif", "webp", "svg"][self as usize]
    }

    pub fn media_type(self) -> &'static str {
        ["image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml"][self as usize]
    }
}

/// A picture's or a link's address starts from the folder of the notes.
pub fn beside(notes: &str, address: &str) -> PathBuf {
    let way = percent_decode_str(address).decode_utf8_lossy().replace('\\', "/");
    Path::new(notes).parent().unwrap_or(Path::new("")).join(way)
}

/// The real paths of the notes and pictures that a config names. None if the text is some other TOML.
pub fn files_named_in(config: &str, folder: &Path) -> Option<Vec<PathBuf>> {
    let config: toml::Table = config.parse().ok()?;
    let tables = config.values().filter_map(Toml::as_array).flatten().filter_map(Toml::as_table);
    let players =
        config.get("players").and_then(Toml::as_table).into_iter().flat_map(|it| it.values());
    let names_one = |table: &toml::Table| {
        ["command", "haskell", "python", "tactics", "against", "player", "players"]
            .iter()
            .any(|key| table.contains_key(*key))
    };
    let studies =
        ["tournament", "roster", "ablation", "sweep", "compare", "optimise", "review", "tune"];
    let studies = studies
        .iter()
        .filter_map(|key| config.get(*key))
        .flat_map(|it| it.as_array().map_or(std::slice::from_ref(it), |all| all));
    players.chain(studies).filter_map(Toml::as_table).find(|table| names_one(table))?;
    let keys = ["notes", "conclusion", "design_notes"];
    let notes = tables
        .chain([&config])
        .flat_map(|table| keys.iter().filter_map(|key| table.get(*key)?.as_str()));
    let mut files = Vec::new();
    for file in notes {
        let text = text::read(&folder.join(file), 4).unwrap_or_default();
        files.extend(markdown::events(&text).filter_map(|(event, _)| match event {
            Event::Start(Tag::Image { dest_url, .. }) => Some(beside(file, &dest_url)),
            _ => None,
        }));
        files.push(file.into());
    }
    Some(files.iter().filter_map(|file| folder.join(file).canonicalize().ok()).collect())
}
