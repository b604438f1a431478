//! The one place that turns a user's file into text.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use super::error::{Error, Result};

/// Decodes UTF-8, or UTF-16 where a byte-order mark says so.
struct Decoder {
    inner: encoding_rs::Decoder,
    had_errors: bool,
}

impl Decoder {
    fn new() -> Self {
        Self { inner: encoding_rs::UTF_8.new_decoder(), had_errors: false }
    }

    /// Malformed bytes become U+FFFD.
    fn decode(&mut self, bytes: &[u8], is_last: bool) -> String {
        let room = self.inner.max_utf8_buffer_length(bytes.len()).expect("inputs are limited");
        let mut text = String::with_capacity(room);
        self.had_errors |= self.inner.decode_to_string(bytes, &mut text, is_last).2;
        text
    }

    /// Refuses decoded text that was malformed, and unifies the line ends of any other.
    fn checked(&self, text: &str, first_line: usize) -> Result<String, String> {
        let unified = without_nulls(text)?;
        let Some((before, _)) = text.split_once('\u{fffd}').filter(|_| self.had_errors) else {
            return Ok(unified);
        };
        let (line, name) =
            (first_line + before.matches('\n').count(), self.inner.encoding().name());
        Err(format!(
            "line {line} is not {name}, and other encodings can't be told apart; save it as UTF-8"
        ))
    }
}

fn without_nulls(text: &str) -> Result<String, String> {
    const WHY: &str = "it holds null bytes, as a word-processor document does, or UTF-16 with no \
                       byte-order mark; save it as plain text in UTF-8";
    if text.contains('\0') { Err(WHY.into()) } else { Ok(unified(text)) }
}

/// The text of a whole file, with `\n` for every line end.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let mut decoder = Decoder::new();
    let text = decoder.decode(bytes, true);
    decoder.checked(&text, 1)
}

/// As [`decode`], but malformed bytes become U+FFFD and are not refused.
pub fn decode_lossy(bytes: &[u8]) -> Result<String, String> {
    without_nulls(&Decoder::new().decode(bytes, true))
}

/// A file's bytes, or a refusal if it is over `limit_mb` megabytes.
pub fn read_bytes(path: &Path, limit_mb: u64) -> Result<Vec<u8>> {
    bytes_from(open(path)?, path, limit_mb)
}

fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(|cause| Error::bad_path("read", path, cause))
}

fn bytes_from(source: impl Read, path: &Path, limit_mb: u64) -> Result<Vec<u8>> {
    let (mut bytes, limit) = (Vec::new(), limit_mb << 20);
    let read = source.take(limit + 1).read_to_end(&mut bytes);
    if read.map_err(|cause| Error::bad_path("read", path, cause))? as u64 > limit {
        let why = format!("it is over the limit of {limit_mb} MB");
        return Err(Error::bad_path("read", path, why));
    }
    Ok(bytes)
}

/// A file's text, with `\n` for every line end, from UTF-8 or UTF-16.
pub fn read(path: &Path, limit_mb: u64) -> Result<String> {
    read_from(open(path)?, path, limit_mb)
}

/// As [`read`], from any source, which errors call `name`.
pub fn read_from(source: impl Read, name: &Path, limit_mb: u64) -> Result<String> {
    decode(&bytes_from(source, name, limit_mb)?)
        .map_err(|cause| Error::bad_path("read", name, cause))
}

/// As [`read`], a line at a time, for a file of any size. The limit is on each line.
pub fn lines(path: &Path, limit_mb: u64) -> Result<impl Iterator<Item = Result<String>>> {
    let (mut file, mut decoder) = (BufReader::new(open(path)?), Decoder::new());
    let (mut pending, mut is_finished) = (String::new(), false);
    let mut next_line = move |number| {
        let mut end = pending.find('\n');
        while end.is_none() && !is_finished {
            if pending.len() as u64 >= limit_mb << 20 {
                return Err(format!("line {number} is over the limit of {limit_mb} MB"));
            }
            let bytes = file.fill_buf().map_err(|cause| cause.to_string())?;
            is_finished = bytes.is_empty();
            let (text, length) = (decoder.decode(bytes, is_finished), bytes.len());
            file.consume(length);
            end = text.find('\n').map(|end| pending.len() + end);
            pending += &text;
        }
        let line = pending.drain(..end.map_or(pending.len(), |end| end + 1));
        decoder.checked(line.as_str(), number)
    };
    let pieces = (1..).map(move |number| match next_line(number) {
        // A piece is several lines where they end with a carriage return alone.
        Ok(piece) => piece.lines().map(|line| Ok(line.into())).collect(),
        Err(cause) => vec![Err(Error::bad_path("read", path, cause))],
    });
    Ok(pieces.take_while(|lines| !lines.is_empty()).flatten())
}

/// With `\n` for every line end, no byte-order mark, and no Ctrl-Z from an old Windows tool.
pub fn unified(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    text.replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wide(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(unit).collect()
    }

    /// Reads bytes both whole and by lines, which must agree.
    fn read_both_ways(bytes: &[u8]) -> Result<String, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let by_lines: Result<String> =
            lines(file.path(), 1).unwrap().map(|line| Ok(line? + "\n")).collect();
        let whole = read(file.path(), 1).map_err(|error| error.to_string());
        assert_eq!(by_lines.map_err(|error| error.to_string()), whole);
        whole
    }

    #[test]
    fn windows_encodings_give_the_same_text() {
        let saved = format!("\u{feff}{}", "Zoë\r\n\n玩家\r\u{fffd}\n".repeat(5000));
        for bytes in
            [saved.clone().into(), wide(&saved, u16::to_le_bytes), wide(&saved, u16::to_be_bytes)]
        {
            assert_eq!(read_both_ways(&bytes).unwrap(), "Zoë\n\n玩家\n\u{fffd}\n".repeat(5000));
        }
    }

    #[test]
    fn what_is_not_text_names_the_cause() {
        let cause = |bytes: &[u8]| read_both_ways(bytes).unwrap_err();
        assert!(cause(b"a\nZo\xeb").contains("line 2 is not UTF-8"));
        assert!(cause(b"PK\x03\x04\x14\0").contains("plain text"));
        assert!(cause(b"\xff\xfea\0b").contains("UTF-16"));
        assert!(cause(&wide("Zoë", u16::to_le_bytes)).contains("no byte-order mark"));
    }
}
