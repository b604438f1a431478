//! A position as its pieces: tiles on a table, or marks on a grid.

use plotters::style::RGBColor;

use super::Plot;
use super::drawing::{Drawing, MARGIN, Point, colour};
use super::font::Font;
use crate::engine::{Face, Piece, Sketch};

/// The side of half a tile, and of a square.
const SIDE: f64 = 26.0;
const LABEL_WIDTH: f64 = 52.0;
const PADDING: f64 = 12.0;
const TABLE: RGBColor = RGBColor(226, 238, 230);
/// For each number up to 9, a bit for each of nine places that has a spot.
const SPOTS: [u16; 10] = [0, 0o020, 0o104, 0o124, 0o505, 0o525, 0o707, 0o727, 0o757, 0o777];

pub struct Position<'a> {
    pub title: String,
    pub sketch: &'a Sketch,
    /// The colour and the words for each of the two that are marked.
    pub moves: [(RGBColor, String); 2],
}

impl Plot for Position<'_> {
    fn draw(&self, _: usize, whole: f64) -> Drawing {
        let Sketch { rows, note } = self.sketch;
        let mut drawing = Drawing::titled(whole, &self.title, note);
        drawing.legend(&self.moves);
        let colours = self.moves.each_ref().map(|(colour, _)| *colour);
        let (top, under) = (drawing.height, drawing.shapes.len());
        let pieces = || rows.iter().flat_map(|(_, pieces)| pieces);
        let is_grid = pieces().all(|piece| matches!(piece.0, Face::Square(_)));
        let has_spots =
            pieces().all(|it| !matches!(it.0, Face::Tile(pips) if pips.iter().any(|&pip| pip > 9)));
        let (width, gap, indent) =
            if is_grid { (SIDE, 4.0, 0.0) } else { (2.0 * SIDE, 6.0, LABEL_WIDTH) };
        let left = MARGIN + PADDING + indent;
        let across = ((whole - MARGIN - PADDING - left + gap) / (width + gap)) as usize;
        let mut y = top + PADDING;
        for (label, pieces) in rows {
            drawing.text((MARGIN + PADDING, y + SIDE / 2.0), label, Font::BODY);
            for (place, piece) in pieces.iter().enumerate() {
                let (row, column) = ((place / across) as f64, (place % across) as f64);
                let corner = (left + column * (width + gap), y + row * (SIDE + gap));
                draw_piece(&mut drawing, piece, colours, corner, width, has_spots);
            }
            y += pieces.len().div_ceil(across).max(1) as f64 * (SIDE + gap)
                + if is_grid { 0.0 } else { PADDING };
        }
        let bottom = y + if is_grid { PADDING - gap } else { -gap };
        drawing.block((MARGIN, top), (whole - MARGIN, bottom), TABLE);
        drawing.shapes[under..].rotate_right(1);
        drawing.height = bottom + MARGIN;
        drawing
    }
}

fn draw_piece(
    drawing: &mut Drawing,
    Piece(face, marks): &Piece,
    colours: [RGBColor; 2],
    (x, y): Point,
    width: f64,
    has_spots: bool,
) {
    let mut layer = |reach: f64, (from, to): (f64, f64), colour| {
        let span = width + 2.0 * reach;
        drawing.block(
            (x - reach + from * span, y - reach),
            (x - reach + to * span, y + SIDE + reach),
            colour,
        );
    };
    // A tile that both moves play, at different ends, gets half of each colour.
    let colours: Vec<_> =
        colours.into_iter().zip(marks).filter(|it| *it.1).map(|it| it.0).collect();
    match colours[..] {
        [] => layer(0.0, (0.0, 1.0), colour::MUTED),
        [first, ..] => {
            layer(2.5, (0.0, 0.5), first);
            layer(2.5, (0.5, 1.0), colours[colours.len() - 1]);
        }
    }
    layer(-1.0, (0.0, 1.0), colour::WHITE);
    let middle = |half: f64| (x + (half + 0.5) * SIDE, y + SIDE / 2.0);
    let write = |drawing: &mut Drawing, (x, y): Point, text: String| {
        drawing.text((x, y + 1.0), &text, Font::BOLD.centred())
    };
    match *face {
        Face::Square(mark) => write(drawing, middle(0.0), mark.into_iter().collect()),
        Face::Tile(pips) => {
            drawing.line([(x + SIDE, y + 3.0), (x + SIDE, y + SIDE - 3.0)], 1.0, colour::MUTED);
            for (half, pip) in [0.0, 1.0].into_iter().zip(pips) {
                match has_spots {
                    true => draw_spots(drawing, middle(half), pip),
                    false => write(drawing, middle(half), pip.to_string()),
                }
            }
        }
    }
}

fn draw_spots(drawing: &mut Drawing, (x, y): Point, pip: u8) {
    for place in (0..9).filter(|place| SPOTS[usize::from(pip)] >> place & 1 == 1) {
        let [across, down] = [place % 3, place / 3].map(|step| f64::from(step - 1) * SIDE / 4.0);
        drawing.dot((x + across, y + down), 2.5, colour::INK);
    }
}
