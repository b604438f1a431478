//! The user's own words for a document, with their pictures.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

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
    pub base64: String,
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
