//! From the text of train files to a table.

use std::collections::HashMap;
use std::ops::Range;
use std::str::FromStr;

use super::reader::{Reader, Row};
use super::{Player, Table, Tile, Train};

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
    /// It is one pair `(hands, trains)`, or else a line for each hand and then one for each train.
    ///
    /// ```
    /// use pegout::games::trains::Table;
    ///
    /// let error = Table::parse("([[(1,2)]],\n [[(3,4), (5,6)]])").unwrap_err();
    /// assert_eq!((error.line, error.column), (2, 11));
    /// ```
    ///
    /// # Errors
    /// Bad syntax, a pip over [`MAX_PIP`](super::MAX_PIP), a train whose tiles don't join, unequal numbers of hands
    /// and trains, or more than 1,000 players or 10,000 tiles.
    pub fn parse(text: &str) -> Result<(Self, Vec<Remark>), Remark> {
        let mut reader = Reader::new(text);
        let (hands, trains) = reader.hands_and_trains()?;
        assemble(&reader, &hands, &trains)
    }

    /// Reads two files that have been joined, the trains' starting at `boundary`. A remark's span is
    /// in the whole text, and its line and column are in its own file.
    pub(crate) fn parse_joined(text: &str, boundary: usize) -> Result<(Self, Vec<Remark>), Remark> {
        let mut reader = Reader::new(&text[..boundary]);
        let hands = reader.whole_file("hand")?;
        reader.continue_into(text);
        let trains = reader.whole_file("train")?;
        assemble(&reader, &hands, &trains)
    }
}

/// As [`Table::parse`], without the warnings.
impl FromStr for Table {
    type Err = Remark;

    fn from_str(text: &str) -> Result<Self, Remark> {
        Ok(Self::parse(text)?.0)
    }
}

fn assemble(
    reader: &Reader<'_>,
    hands: &[Row],
    trains: &[Row],
) -> Result<(Table, Vec<Remark>), Remark> {
    check_blank_lines(reader, hands, trains)?;
    check_counts(reader, hands, trains)?;
    let players = hands.iter().zip(trains).zip(1..).map(|((hand, row), number)| {
        Ok(Player::new(hand.tiles.clone(), train(reader, row, number)?))
    });
    let table = Table::new(players.collect::<Result<_, _>>()?);
    Ok((table, repeats(reader, hands.iter().chain(trains))))
}

/// A blank line may be spacing or an empty row. That matters only if hands and trains differ in them.
fn check_blank_lines(reader: &Reader<'_>, hands: &[Row], trains: &[Row]) -> Result<(), Remark> {
    let mut later = hands.iter().zip(trains).skip(1);
    match later.find(|(hand, train)| hand.follows_blank != train.follows_blank) {
        Some((hand, train)) => Err(reader.remark(
            if hand.follows_blank { &hand.opening } else { &train.opening }.clone(),
            "a blank line stands before this one; remove it, or write [] if it has no tiles".into(),
        )),
        None => Ok(()),
    }
}

fn check_counts(reader: &Reader<'_>, hands: &[Row], trains: &[Row]) -> Result<(), Remark> {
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
    Err(reader.remark(spare.opening.clone(), message))
}

fn train(reader: &Reader<'_>, row: &Row, number: usize) -> Result<Train, Remark> {
    Train::new(row.tiles.clone()).map_err(|index| {
        let (before, tile) = (row.tiles[index - 1], row.tiles[index]);
        let message = format!("in train {number}, {tile} doesn't join the {before} before it");
        reader.remark(row.spans[index].clone(), message)
    })
}

/// One warning for each repeated tile, at its second appearance.
fn repeats<'r>(reader: &Reader<'_>, rows: impl Iterator<Item = &'r Row>) -> Vec<Remark> {
    let mut appearances: HashMap<Tile, Vec<usize>> = HashMap::new();
    let mut warnings = Vec::new();
    for (tile, span) in rows.flat_map(|row| row.tiles.iter().zip(&row.spans)) {
        let starts = appearances.entry(tile.high_first()).or_default();
        if let [first] = starts[..] {
            let message =
                format!("{tile} appears twice; it is also at {}", reader.describe_offset(first));
            warnings.push(reader.remark(span.clone(), message));
        }
        starts.push(span.start);
    }
    warnings
}
