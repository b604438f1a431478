//! The one place that turns a user's file into text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::{Error, Result};

/// A file's bytes, or a refusal if it is over `limit_mb` megabytes.
pub fn read_bytes(path: &Path, limit_mb: u64) -> Result<Vec<u8>> {
    let limit = limit_mb << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::bad_path("read", path, cause))?;
    if bytes.len() as u64 > limit {
        return Err(Error::bad_path(
            "read",
            path,
            format!("it is over the limit of {limit_mb} MB"),
        ));
    }
    Ok(bytes)
}

/// A file's text, with `\n` for every line end, from UTF-8 or UTF-16.
pub fn read(path: &Path, limit_mb: u64) -> Result<String> {
    decode(&read_bytes(path, limit_mb)?).map_err(|cause| Error::bad_path("read", path, cause))
}

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, and unifies the line ends.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let text = match bytes {
        [0xD0, 0xCF, 0x11, 0xE0, ..]
        | [b'P', b'K', 3, 4, ..]
        | [b'{', b'\\', b'r', b't', b'f', ..] => {
            return Err(
                "it is a word-processor document or an archive; save it as plain text".into()
            );
        }
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => utf8(bytes)?,
    };
    if text.contains('\0') {
        return Err("it is not plain text; save it as UTF-8".into());
    }
    // Old Windows tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn utf8(bytes: &[u8]) -> Result<String, String> {
    str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
        format!(
            "line {line} is not UTF-8, and other encodings can't be told apart; save it as UTF-8"
        )
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.ok()
        .filter(|_| odd.is_empty())
        .ok_or_else(|| "it starts as UTF-16 but doesn't go on so; save it as UTF-8".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_encodings_give_the_same_text() {
        let wide = |text: &str, unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(unit).collect()
        };
        for saved in ["\u{feff}Zoë\r\n玩家\r\n", "Zoë\r玩家\n"] {
            for bytes in
                [saved.into(), wide(saved, u16::to_le_bytes), wide(saved, u16::to_be_bytes)]
            {
                assert_eq!(decode(&bytes).unwrap(), "Zoë\n玩家\n");
            }
        }
    }

    #[test]
    fn what_is_not_text_names_the_cause() {
        assert!(decode(b"a\nZo\xeb").unwrap_err().contains("line 2 is not UTF-8"));
        assert!(decode(b"PK\x03\x04").unwrap_err().contains("plain text"));
        assert!(decode(b"\xff\xfea\0b").unwrap_err().contains("UTF-16"));
    }
}
