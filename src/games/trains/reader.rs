//! The syntax of train files.

use std::ops::Range;

use super::{MAX_PIP, Remark, Tile};
use crate::base::tile;

const MAX_PLAYERS: usize = 1_000;
const MAX_TILES: usize = 10_000;

/// A hand or a train as it is written.
pub struct Row {
    pub opening: Range<usize>,
    pub tiles: Vec<Tile>,
    pub spans: Vec<Range<usize>>,
    /// Whether the row is a line without brackets, after a blank one.
    pub follows_blank: bool,
}

impl Row {
    fn new(opening: Range<usize>) -> Self {
        Self { opening, tiles: Vec::new(), spans: Vec::new(), follows_blank: false }
    }
}

pub struct Reader<'a> {
    text: &'a str,
    at: usize,
    tiles_read: usize,
    /// Where a second file starts in the text, if one does.
    boundary: Option<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, tiles_read: 0, boundary: None }
    }

    /// Takes a longer text, whose remainder is a second file.
    pub fn continue_into(&mut self, text: &'a str) {
        (self.boundary, self.text) = (Some(self.text.len()), text);
    }

    /// A file that holds both.
    pub fn hands_and_trains(&mut self) -> Result<(Vec<Row>, Vec<Row>), Remark> {
        let has_lines = self.is_at_tile() || self.rest().starts_with('[') && !self.is_at_rows();
        if !has_lines {
            return self.pair();
        }
        let mut hands = self.lines("line")?;
        let trains = hands.split_off(hands.len().div_ceil(2));
        Ok((hands, trains))
    }

    /// A file of hands alone, or of trains.
    pub fn whole_file(&mut self, kind: &str) -> Result<Vec<Row>, Remark> {
        let rows = if self.is_at_rows() { self.rows(kind)? } else { self.lines(kind)? };
        self.end().map(|()| rows)
    }

    fn is_at_tile(&mut self) -> bool {
        tile::tile_in_a_line(&mut self.rest()).is_ok()
    }

    /// Whether a list of lists of tiles comes next.
    fn is_at_rows(&mut self) -> bool {
        let inner = self.rest().strip_prefix('[').map(str::trim_start);
        inner.is_some_and(|mut inner| inner.starts_with('[') && tile::tile(&mut inner).is_err())
    }

    fn end(&mut self) -> Result<(), Remark> {
        self.eat('.');
        if self.rest().is_empty() { Ok(()) } else { Err(self.expected("nothing more")) }
    }

    /// Rows up to the end of the file, each a list in brackets or a line of tiles.
    fn lines(&mut self, kind: &str) -> Result<Vec<Row>, Remark> {
        let mut rows = Vec::new();
        while !self.rest().is_empty() {
            let is_list = self.rest().starts_with('[') && !self.is_at_tile();
            let row = if is_list { self.row(kind)? } else { self.line()? };
            self.add(row, &mut rows, kind)?;
            _ = self.eat('.') || self.eat(',');
        }
        Ok(rows)
    }

    fn line(&mut self) -> Result<Row, Remark> {
        let before = &self.text[self.text[..self.at].trim_end().len()..self.at];
        let follows_blank = before.matches('\n').count() > 1;
        let mut row = Row { follows_blank, ..Row::new(self.at..self.at) };
        let is_between = |letter: char| letter.is_whitespace() || ";,.".contains(letter);
        let end = self.at + self.rest().lines().next().unwrap_or_default().len();
        while self.at < end {
            let mut rest = &self.text[self.at..end];
            let Ok(pips) = tile::tile_in_a_line(&mut rest) else {
                return Err(self.expected("a tile such as 5,4"));
            };
            self.add_tile(pips, end - rest.len(), &mut row)?;
            self.at = end - rest.trim_start_matches(is_between).len();
        }
        Ok(row)
    }

    fn add(&self, row: Row, rows: &mut Vec<Row>, kind: &str) -> Result<(), Remark> {
        // The lines of one file are hands and trains together.
        let most = if kind == "line" { 2 * MAX_PLAYERS } else { MAX_PLAYERS };
        if rows.len() == most {
            let message = format!("the file is over the limit of {most} {kind}s");
            return Err(self.remark(row.opening, message));
        }
        rows.push(row);
        Ok(())
    }

    fn pair(&mut self) -> Result<(Vec<Row>, Vec<Row>), Remark> {
        self.expect('(', "`(` to open the pair (hands, trains)")?;
        let hands = self.rows("hand")?;
        self.expect(',', "`,` between the hands and the trains")?;
        let trains = self.rows("train")?;
        self.eat(',');
        self.expect(')', "`)` to close the pair (hands, trains)")?;
        self.end().map(|()| (hands, trains))
    }

    fn rows(&mut self, kind: &str) -> Result<Vec<Row>, Remark> {
        self.expect('[', &format!("`[` to open the list of {kind}s"))?;
        let mut rows = Vec::new();
        while !self.eat(']') {
            let row = self.row(kind)?;
            self.add(row, &mut rows, kind)?;
            if !self.eat(',') && !self.rest().starts_with(']') {
                return Err(self.expected(&format!("`,` or `]` after {kind} {}", rows.len())));
            }
        }
        Ok(rows)
    }

    fn row(&mut self, kind: &str) -> Result<Row, Remark> {
        self.expect('[', &format!("`[` to open a {kind}"))?;
        let mut row = Row::new(self.at - 1..self.at);
        while !self.eat(']') {
            let mut rest = self.rest();
            let Ok(pips) = tile::tile(&mut rest) else {
                return Err(
                    self.expected(&format!("a tile such as (5,4), or `]` to close the {kind}"))
                );
            };
            self.add_tile(pips, self.text.len() - rest.len(), &mut row)?;
            self.eat(',');
        }
        Ok(row)
    }

    /// Takes the tile that is written from here to `end`.
    fn add_tile(
        &mut self,
        (left, right): (u32, u32),
        end: usize,
        row: &mut Row,
    ) -> Result<(), Remark> {
        let span = self.at..end;
        self.at = end;
        self.tiles_read += 1;
        let message = match Tile::from_numbers(left, right) {
            Some(tile) if self.tiles_read <= MAX_TILES => {
                row.tiles.push(tile);
                row.spans.push(span);
                return Ok(());
            }
            Some(_) => format!("the file is over the limit of {MAX_TILES} tiles"),
            None => {
                format!("a pip of {} is too high; sets go up to double-{MAX_PIP}", left.max(right))
            }
        };
        Err(self.remark(span, message))
    }

    /// The text from the next token on.
    fn rest(&mut self) -> &'a str {
        let is_blank = |letter: char| letter.is_whitespace() || letter == '\u{feff}';
        let rest = self.text[self.at..].trim_start_matches(is_blank);
        self.at = self.text.len() - rest.len();
        rest
    }

    fn eat(&mut self, token: char) -> bool {
        let found = self.rest().starts_with(token);
        self.at += if found { token.len_utf8() } else { 0 };
        found
    }

    fn expect(&mut self, token: char, wanted: &str) -> Result<(), Remark> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(wanted)) }
    }

    fn expected(&mut self, wanted: &str) -> Remark {
        const SHOWN: usize = 12;
        let rest = self.rest();
        if rest.is_empty() {
            let end = self.text.trim_end().len();
            return self.remark(end..end, format!("expected {wanted}, but the file ends"));
        }
        let word = rest.split_inclusive([')', ']']).next().and_then(|word| word.lines().next());
        let found: String = word.unwrap_or(rest).trim_end().chars().take(SHOWN).collect();
        let message = format!("expected {wanted}, but found `{}`", found.escape_debug());
        self.remark(self.at..self.at + found.len(), message)
    }

    pub fn remark(&self, span: Range<usize>, message: String) -> Remark {
        let (line, column) = self.line_and_column(span.start);
        Remark { line, column, span, message }
    }

    /// An offset in the text, as its line, column and file.
    pub fn describe_offset(&self, offset: usize) -> String {
        let (line, column) = self.line_and_column(offset);
        let file = match self.boundary {
            Some(boundary) if offset < boundary => " of the hands",
            Some(_) => " of the trains",
            None => "",
        };
        format!("line {line}, column {column}{file}")
    }

    fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let start = self.boundary.filter(|&boundary| boundary <= offset).unwrap_or(0);
        let before = self.text[start..offset].trim_start_matches('\u{feff}');
        let (earlier, this_line) = before.split_at(before.rfind('\n').map_or(0, |end| end + 1));
        (earlier.lines().count() + 1, this_line.chars().count() + 1)
    }
}
