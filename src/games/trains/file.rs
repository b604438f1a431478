//! The text of a train file: one pair `(hands, trains)`, each a list of lists of tiles.

use std::collections::HashMap;
use std::ops::Range;
use std::str::FromStr;

use super::{MAX_PIP, Player, Table, Tile, Train};
use crate::base::tile;

const MAX_PLAYERS: usize = 1_000;
const MAX_TILES: usize = 10_000;

/// An error or a warning about a place in a train file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
#[non_exhaustive]
pub struct Remark {
    /// The line, from 1.
    pub line: usize,
    /// The column, in characters from 1.
    pub column: usize,
    /// The bytes of the text that it is about.
    pub span: Range<usize>,
    /// What is wrong there.
    pub message: String,
}

impl Table {
    /// Reads the text of a train file, with a warning for each tile that appears more than once.
    ///
    /// ```
    /// use pegout::games::trains::Table;
    ///
    /// let error = Table::parse("([[(1,2)]],\n [[(3,4), (5,6)]])").unwrap_err();
    /// assert_eq!((error.line, error.column), (2, 11));
    /// ```
    ///
    /// # Errors
    /// Bad syntax, a pip over [`MAX_PIP`], a train whose tiles don't join, unequal numbers of hands
    /// and trains, or more than 1,000 players or 10,000 tiles.
    pub fn parse(text: &str) -> Result<(Self, Vec<Remark>), Remark> {
        let mut reader = Reader { text, at: 0, tiles_read: 0 };
        let (hands, trains) = reader.pair()?;
        reader.check_counts(&hands, &trains)?;
        let players = hands.iter().zip(&trains).zip(1..).map(|((hand, train), number)| {
            Ok(Player::new(hand.tiles.clone(), reader.train(train, number)?))
        });
        let table = Self::new(players.collect::<Result<_, _>>()?);
        Ok((table, reader.repeats(hands.iter().chain(&trains))))
    }
}

/// As [`Table::parse`], without the warnings.
impl FromStr for Table {
    type Err = Remark;

    fn from_str(text: &str) -> Result<Self, Remark> {
        Ok(Self::parse(text)?.0)
    }
}

/// A hand or a train as it is written.
struct Row {
    opening: Range<usize>,
    tiles: Vec<Tile>,
    spans: Vec<Range<usize>>,
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    tiles_read: usize,
}

impl<'a> Reader<'a> {
    fn pair(&mut self) -> Result<(Vec<Row>, Vec<Row>), Remark> {
        self.expect('(', "`(` to open the pair (hands, trains)")?;
        let hands = self.rows("hand")?;
        self.expect(',', "`,` between the hands and the trains")?;
        let trains = self.rows("train")?;
        self.eat(',');
        self.expect(')', "`)` to close the pair (hands, trains)")?;
        if self.rest().is_empty() {
            Ok((hands, trains))
        } else {
            Err(self.expected("nothing more"))
        }
    }

    fn rows(&mut self, kind: &str) -> Result<Vec<Row>, Remark> {
        self.expect('[', &format!("`[` to open the list of {kind}s"))?;
        let mut rows = Vec::new();
        while !self.eat(']') {
            let row = self.row(kind)?;
            if rows.len() == MAX_PLAYERS {
                let message = format!("the file is over the limit of {MAX_PLAYERS} {kind}s");
                return Err(self.remark(row.opening, message));
            }
            rows.push(row);
            if !self.eat(',') && !self.rest().starts_with(']') {
                return Err(self.expected(&format!("`,` or `]` after {kind} {}", rows.len())));
            }
        }
        Ok(rows)
    }

    fn row(&mut self, kind: &str) -> Result<Row, Remark> {
        self.expect('[', &format!("`[` to open a {kind}"))?;
        let mut row = Row { opening: self.at - 1..self.at, tiles: Vec::new(), spans: Vec::new() };
        while !self.eat(']') {
            let (tile, span) = self.tile(kind)?;
            row.tiles.push(tile);
            row.spans.push(span);
            self.eat(',');
        }
        Ok(row)
    }

    fn tile(&mut self, kind: &str) -> Result<(Tile, Range<usize>), Remark> {
        let mut rest = self.rest();
        let Ok((left, right)) = tile::tile(&mut rest) else {
            return Err(self.expected(&format!("a tile such as (5,4), or `]` to close the {kind}")));
        };
        let span = self.at..self.text.len() - rest.len();
        self.at = span.end;
        self.tiles_read += 1;
        let message = match Tile::from_numbers(left, right) {
            Some(tile) if self.tiles_read <= MAX_TILES => return Ok((tile, span)),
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

    fn check_counts(&self, hands: &[Row], trains: &[Row]) -> Result<(), Remark> {
        let (spare, kind, partner) = match (hands.get(trains.len()), trains.get(hands.len())) {
            (Some(hand), _) => (hand, "hand", "train"),
            (_, Some(train)) => (train, "train", "hand"),
            _ => return Ok(()),
        };
        let (hands, trains) = (hands.len(), trains.len());
        let message = format!(
            "{kind} {} has no {partner}: the numbers of hands ({hands}) and trains ({trains}) must be equal",
            hands.min(trains) + 1
        );
        Err(self.remark(spare.opening.clone(), message))
    }

    fn train(&self, row: &Row, number: usize) -> Result<Train, Remark> {
        Train::new(row.tiles.clone()).map_err(|index| {
            let (before, tile) = (row.tiles[index - 1], row.tiles[index]);
            let message = format!("in train {number}, {tile} doesn't join the {before} before it");
            self.remark(row.spans[index].clone(), message)
        })
    }

    /// One warning for each repeated tile, at its second appearance.
    fn repeats<'r>(&self, rows: impl Iterator<Item = &'r Row>) -> Vec<Remark> {
        let mut appearances: HashMap<Tile, Vec<usize>> = HashMap::new();
        let mut warnings = Vec::new();
        for (tile, span) in rows.flat_map(|row| row.tiles.iter().zip(&row.spans)) {
            let starts = appearances.entry(tile.high_first()).or_default();
            if let [first] = starts[..] {
                let (line, column) = self.place(first);
                let message =
                    format!("{tile} appears twice; it is also at line {line}, column {column}");
                warnings.push(self.remark(span.clone(), message));
            }
            starts.push(span.start);
        }
        warnings
    }

    fn remark(&self, span: Range<usize>, message: String) -> Remark {
        let (line, column) = self.place(span.start);
        Remark { line, column, span, message }
    }

    fn place(&self, offset: usize) -> (usize, usize) {
        let before = self.text[..offset].trim_start_matches('\u{feff}');
        let (earlier, this_line) = before.split_at(before.rfind('\n').map_or(0, |end| end + 1));
        (earlier.lines().count() + 1, this_line.chars().count() + 1)
    }
}
