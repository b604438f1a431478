//! The one place that turns a user's file into text.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{Error, Result};

const NOT_TEXT: &str = "it is not plain text; save it as UTF-8";

/// A file's bytes, or a refusal if it is over `limit_mb` megabytes.
pub fn read_bytes(path: &Path, limit_mb: u64) -> Result<Vec<u8>> {
    bytes_from(open(path)?, path, limit_mb)
}

fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(|cause| Error::bad_path("read", path, cause))
}

fn bytes_from(source: impl Read, path: &Path, limit_mb: u64) -> Result<Vec<u8>> {
    let limit = limit_mb << 20;
    let mut bytes = Vec::new();
    source
        .take(limit + 1)
        .read_to_end(&mut bytes)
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
    read_from(open(path)?, path, limit_mb)
}

/// The same from any source, which errors call `name`.
pub fn read_from(source: impl Read, name: &Path, limit_mb: u64) -> Result<String> {
    decode(&bytes_from(source, name, limit_mb)?)
        .map_err(|cause| Error::bad_path("read", name, cause))
}

/// As [`read`], a line at a time, for a file of any size. The limit is on each line.
pub fn lines(path: &Path, limit_mb: u64) -> Result<impl Iterator<Item = Result<String>>> {
    let refuse = move |cause: String| Error::bad_path("read", path, cause);
    let mut file = BufReader::new(open(path)?);
    let unmarked =
        unmarked(file.fill_buf().map_err(|cause| refuse(cause.to_string()))?).map_err(refuse)?;
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder
        .encoding(Some(unmarked).filter(|&it| it != UTF_8))
        .bom_override(true)
        .utf8_passthru(true);
    let (mut text, limit) = (BufReader::new(decoder.build(file)), limit_mb << 20);
    let pieces = (1_u64..).map_while(move |number| {
        let mut piece = String::new();
        Some(match text.by_ref().take(limit).read_line(&mut piece) {
            Ok(0) => return None,
            Ok(length) if length as u64 == limit => {
                Err(format!("line {number} is over the limit of {limit_mb} MB"))
            }
            Ok(_) if piece.contains('\0') => Err(NOT_TEXT.into()),
            Ok(_) => Ok(unified(&piece)),
            Err(cause) if cause.kind() == ErrorKind::InvalidData => Err(not_utf_8(number)),
            Err(cause) => Err(cause.to_string()),
        })
    });
    // A piece is several lines where they end with a carriage return alone.
    Ok(pieces.flat_map(move |piece| match piece {
        Ok(piece) => piece.lines().map(|line| Ok(line.into())).collect(),
        Err(cause) => vec![Err(refuse(cause))],
    }))
}

/// The encoding of a file that starts so, unless it has a byte-order mark.
fn unmarked(bytes: &[u8]) -> Result<&'static Encoding, String> {
    const DOCUMENTS: [&[u8]; 3] = [b"\xD0\xCF\x11\xE0", b"PK\x03\x04", br"{\rtf"];
    if DOCUMENTS.iter().any(|signature| bytes.starts_with(signature)) {
        return Err("it is a word-processor document or an archive; save it as plain text".into());
    }
    // The manual promises UTF-16 without its mark, which the library doesn't look for.
    Ok(match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => UTF_8,
    })
}

fn not_utf_8(line: u64) -> String {
    format!("line {line} is not UTF-8, and other encodings can't be told apart; save it as UTF-8")
}

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, and unifies the line ends.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let (text, encoding, is_malformed) = unmarked(bytes)?.decode(bytes);
    if is_malformed && encoding != UTF_8 {
        return Err("it starts as UTF-16 but doesn't go on so; save it as UTF-8".into());
    }
    if is_malformed {
        let line = bytes[..Encoding::utf8_valid_up_to(bytes)].split(|&byte| byte == b'\n').count();
        return Err(not_utf_8(line as u64));
    }
    if text.contains('\0') {
        return Err(NOT_TEXT.into());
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
