//! The one place that turns a user's file into text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::error::{Error, Result};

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
    const DOCUMENTS: [&[u8]; 3] = [b"\xD0\xCF\x11\xE0", b"PK\x03\x04", br"{\rtf"];
    if DOCUMENTS.iter().any(|signature| bytes.starts_with(signature)) {
        return Err("it is a word-processor document or an archive; save it as plain text".into());
    }
    // The manual promises UTF-16 without its mark, which the library doesn't look for.
    let unmarked = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, encoding, is_malformed) = unmarked.decode(bytes);
    if is_malformed && encoding != UTF_8 {
        return Err("it starts as UTF-16 but doesn't go on so; save it as UTF-8".into());
    }
    if is_malformed {
        let line = bytes[..Encoding::utf8_valid_up_to(bytes)].split(|&byte| byte == b'\n').count();
        return Err(format!(
            "line {line} is not UTF-8, and other encodings can't be told apart; save it as UTF-8"
        ));
    }
    if text.contains('\0') {
        return Err("it is not plain text; save it as UTF-8".into());
    }
    Ok(unified(&text))
}

/// With `\n` for every line end, no byte-order mark, and no Ctrl-Z from an old Windows tool.
pub fn unified(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    text.replace("\r\n", "\n").replace('\r', "\n")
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
