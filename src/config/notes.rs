//! Reading notes, with the pictures that they show.

use std::collections::BTreeMap;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};

use pulldown_cmark::{Event, Tag};

use super::FILE_LIMIT_MB;
use super::document::Node;
use crate::base::error::{Error, Result};
use crate::base::notes::{Format, Notes, Picture, beside};
use crate::base::{markdown, text};

const PICTURE_LIMIT_MB: u64 = 16;

pub fn read(node: &Node<'_>, folder: &Path) -> Option<Notes> {
    let help = format!("`{}` names a Markdown file, relative to the config", node.key);
    let notes = read_notes(folder, node.text()?);
    notes.inspect_err(|cause| node.mistake_with_help(cause.to_string(), help)).ok()
}

/// A picture or a formula that can't be shown is no reason to refuse a run, and gives a warning.
pub(crate) fn read_notes(folder: &Path, file: &str) -> Result<Notes> {
    let text = markdown::mended(&text::read(&folder.join(file), FILE_LIMIT_MB)?);
    let (mut pictures, mut warnings) = (BTreeMap::new(), Vec::new());
    for (event, span) in markdown::events(&text) {
        let trouble = match &event {
            Event::Start(Tag::Image { dest_url: address, .. })
                if !address.starts_with("data:") && !pictures.contains_key(&**address) =>
            {
                let picture = picture(folder, file, address);
                let kept = picture.map(|picture| pictures.insert(address.to_string(), picture));
                kept.err().map(|cause| format!("{cause}; the picture is only a link"))
            }
            Event::Start(Tag::Link { dest_url: address, .. })
                if folder.join(beside(file, address)).is_file() =>
            {
                Some(format!(
                    "{address} is not copied, so the link works only if the result folder has it"
                ))
            }
            Event::InlineMath(_) if markdown::is_not_maths(&text, &span) => None,
            Event::InlineMath(tex) | Event::DisplayMath(tex) => {
                let cause = markdown::formula(tex, matches!(event, Event::DisplayMath(_))).err();
                cause.map(|cause| format!("a formula is shown as typed: {cause}"))
            }
            _ => None,
        };
        warnings.extend(trouble.map(|trouble| {
            format!("{file}, line {}: {trouble}", 1 + text[..span.start].matches('\n').count())
        }));
    }
    Ok(Notes { file: file.into(), text, pictures, warnings })
}

fn picture(folder: &Path, notes: &str, address: &str) -> Result<Picture> {
    if address.contains("://") {
        return Err(Error::Input(format!("{address} is not fetched; save it beside the notes")));
    }
    let file = beside(notes, address);
    let bytes = text::read_bytes(&folder.join(&file), PICTURE_LIMIT_MB)?;
    // An SVG is text, and has no signature to be known by.
    let is_svg = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
    let found = if is_svg { Some("svg") } else { infer::get(&bytes).map(|it| it.extension()) };
    let format = Format::ALL.into_iter().find(|it| Some(it.extension()) == found);
    let unknown = || Error::bad_path("show", &file, "it is not PNG, JPEG, GIF, WebP or SVG");
    Ok(Picture {
        format: format.ok_or_else(unknown)?,
        file: file.display().to_string(),
        base64: BASE64_STANDARD.encode(bytes).into(),
    })
}
