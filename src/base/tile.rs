//! The ways in which people write a domino.

use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, separated_pair};
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

/// Reads one tile from the front of the input: `5-4`, `(5,4)`, `[5|4]` or `[5,4]`.
///
/// The pips come in the order written, and the caller checks them against its set.
pub fn tile(input: &mut &str) -> winnow::Result<(u32, u32)> {
    alt((
        delimited('(', pips(&[',', '|', '-']), (gap, ')')),
        delimited('[', pips(&[',', '|', '-']), (gap, ']')),
        separated_pair(pip, one_of(['-', '–', '|', ':']), pip),
    ))
    .parse_next(input)
}

/// As [`tile`], where no brackets hold a row together and so `5,4` is a tile too.
pub fn tile_in_a_line(input: &mut &str) -> winnow::Result<(u32, u32)> {
    alt((tile, pips(&[',']))).parse_next(input)
}

/// Reads a text that is one tile and nothing else.
pub fn parse(text: &str) -> Result<(u32, u32), String> {
    tile.parse(text.trim())
        .map_err(|_| format!("`{text}` is not a tile; write one as 5-4, (5,4) or [5|4]"))
}

/// Reads tiles that are separated by white space, commas or nothing, in brackets or not.
pub fn parse_list(text: &str) -> Result<Vec<(u32, u32)>, String> {
    let is_between = |letter: char| letter.is_whitespace() || ",;".contains(letter);
    let text = text.trim();
    let bracketed = text.strip_prefix('[').and_then(|inner| inner.strip_suffix(']'));
    let starts_with_tile = tile.parse_peek(text).is_ok();
    let mut rest = bracketed.filter(|_| !starts_with_tile).unwrap_or(text);
    let mut tiles = Vec::new();
    loop {
        rest = rest.trim_start_matches(is_between);
        if rest.is_empty() {
            return Ok(tiles);
        }
        let word = rest.split(char::is_whitespace).next().unwrap_or(rest);
        tiles.push(tile(&mut rest).or_else(|_| parse(word))?);
    }
}

fn pips<'a>(
    between: &'static [char],
) -> impl Parser<&'a str, (u32, u32), winnow::error::ContextError> {
    separated_pair(delimited(gap, pip, gap), (one_of(between), gap), pip)
}

fn pip(input: &mut &str) -> winnow::Result<u32> {
    digit1.parse_to().parse_next(input)
}

fn gap(input: &mut &str) -> winnow::Result<()> {
    take_while(0.., char::is_whitespace).void().parse_next(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_notation_gives_the_same_tile() {
        for text in ["5-4", "(5,4)", "[5|4]", " ( 5 , 4 ) ", "[5, 4]", "5|4", "5–4"] {
            assert_eq!(parse(text), Ok((5, 4)), "{text}");
        }
    }

    #[test]
    fn lists_come_in_every_notation() {
        for text in ["5-4 4-0", "5-4,4-0", "[5|4][4|0]", "[(5,4), (4,0)]", "[[5,4],[4,0]]"] {
            assert_eq!(parse_list(text), Ok(vec![(5, 4), (4, 0)]), "{text}");
        }
        assert_eq!(parse_list("[]"), Ok(vec![]));
        assert!(parse_list("5-4 54").unwrap_err().starts_with("`54` is not a tile"));
    }
}
