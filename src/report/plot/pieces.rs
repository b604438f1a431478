//! A position as its pieces: tiles on a table, or marks on a grid.

use itertools::Itertools;
use plotters::prelude::{DrawResult, DrawingBackend, RGBColor};

use super::drawing::{Drawing, Paint};
use super::font::Font;
use super::sheet::{MARGIN, Point, Sheet};
use super::{Plot, colour};
use crate::engine::{Face, Piece, Sketch};

/// The side of half a tile, and of a square.
const SIDE: f64 = 26.0;
const LABEL_WIDTH: f64 = 52.0;
const PADDING: f64 = 12.0;
const TABLE: RGBColor = RGBColor(226, 238, 230);
/// Each number up to 9 has a bit for each spot that it shows on a grid of three by three.
const SPOTS: [u16; 10] = [0, 0o020, 0o104, 0o124, 0o505, 0o525, 0o707, 0o727, 0o757, 0o777];

pub struct Position<'a> {
    pub title: String,
    pub sketch: &'a Sketch,
    /// The colour and the description of each of the two marked moves.
    pub moves: [(RGBColor, String); 2],
}

/// A copy of a position that borrows nothing, so that a drawing can keep it.
#[derive(Clone)]
struct Table {
    title: String,
    sketch: Sketch,
    moves: [(RGBColor, String); 2],
}

impl Plot for Position<'_> {
    fn draw(&self, page: usize, width: f64) -> Drawing {
        let (title, sketch, moves) = (self.title.clone(), self.sketch.clone(), self.moves.clone());
        Table { title, sketch, moves }.draw(page, width)
    }
}

impl Paint for Table {
    fn paint<B: DrawingBackend>(&self, sheet: &mut Sheet<B>, _: usize) -> DrawResult<(), B> {
        let Sketch { rows, note } = &self.sketch;
        sheet.title(&self.title, note);
        sheet.legend(&self.moves)?;
        let is_grid = self.faces().all(|face| matches!(face, Face::Square(_)));
        let (width, gap, indent, row_gap) =
            if is_grid { (SIDE, 4.0, 0.0, 0.0) } else { (2.0 * SIDE, 6.0, LABEL_WIDTH, PADDING) };
        let left = MARGIN + PADDING + indent;
        let columns = ((sheet.width - MARGIN - PADDING - left + gap) / (width + gap)) as usize;
        let height = |count: usize| count.div_ceil(columns).max(1) as f64 * (SIDE + gap) + row_gap;
        let total: f64 = rows.iter().map(|(_, pieces)| height(pieces.len())).sum();
        let bottom = sheet.height + total - gap - row_gap + 2.0 * PADDING;
        sheet.block((MARGIN, sheet.height), (sheet.width - MARGIN, bottom), TABLE);
        let mut y = sheet.height + PADDING;
        for (label, pieces) in rows {
            sheet.text((MARGIN + PADDING, y + SIDE / 2.0), label, Font::BODY);
            for (index, piece) in pieces.iter().enumerate() {
                let (row, column) = ((index / columns) as f64, (index % columns) as f64);
                let corner = (left + column * (width + gap), y + row * (SIDE + gap));
                self.piece(sheet, piece, corner, width);
            }
            y += height(pieces.len());
        }
        sheet.height = bottom + MARGIN;
        Ok(())
    }
}

impl Table {
    fn faces(&self) -> impl Iterator<Item = &Face> {
        self.sketch.rows.iter().flat_map(|(_, pieces)| pieces).map(|Piece(face, _)| face)
    }

    fn piece(&self, sheet: &Sheet<impl DrawingBackend>, piece: &Piece, (x, y): Point, width: f64) {
        let (Piece(face, marks), right, bottom) = (piece, x + width, y + SIDE);
        let moves = self.moves.iter().zip(marks).filter(|(_, is_marked)| **is_marked);
        let colours = moves.map(|((colour, _), _)| *colour).collect_vec();
        if let (Some(&first), Some(&last)) = (colours.first(), colours.last()) {
            // A tile that both moves play, at different ends, gets half of each colour.
            sheet.block((x - 2.5, y - 2.5), (x.midpoint(right), bottom + 2.5), first);
            sheet.block((x.midpoint(right), y - 2.5), (right + 2.5, bottom + 2.5), last);
        } else {
            sheet.block((x, y), (right, bottom), colour::MUTED);
        }
        sheet.block((x + 1.0, y + 1.0), (right - 1.0, bottom - 1.0), colour::WHITE);
        let (centre, y) = (x + SIDE / 2.0, y.midpoint(bottom));
        let write = |x, text: String| sheet.text((x, y + 1.0), &text, Font::BOLD.centred());
        let pips = match *face {
            Face::Square(mark) => return write(centre, mark.into_iter().collect()),
            Face::Tile(pips) => pips,
        };
        sheet.line(&[(x + SIDE, y - 10.0), (x + SIDE, y + 10.0)], colour::MUTED);
        let has_spots = !self.faces().any(|it| matches!(it, Face::Tile([a, b]) if *a.max(b) > 9));
        for (x, pip) in [centre, centre + SIDE].into_iter().zip(pips) {
            if has_spots { spots(sheet, (x, y), pip) } else { write(x, pip.to_string()) }
        }
    }
}

fn spots(sheet: &Sheet<impl DrawingBackend>, (x, y): Point, pip: u8) {
    for bit in (0..9).filter(|bit| SPOTS[usize::from(pip)] >> bit & 1 == 1) {
        let [dx, dy] = [bit % 3, bit / 3].map(|step| f64::from(step - 1) * SIDE / 4.0);
        sheet.dot((x + dx, y + dy), 2.5, colour::INK);
    }
}
