//! A program as a diagram: each of its own tactics, and the code that makes a move from them.
//!
//! No arrow runs from one tactic to the next, since they may as well be votes as filters.

use super::Plot;
use super::boxes::{MOST_LINES, PADDING, SMALL, arrow, frame, tall, terminal};
use super::drawing::{Drawing, MARGIN, PAGE_WIDTH, colour};
use super::font::Font;
use crate::report::words::percent;

/// As many as fit a printed page.
const PARTS_A_PAGE: usize = 10;
/// The left and right of each column.
const TURN: (f64, f64) = (MARGIN, 216.0);
const TACTIC: (f64, f64) = (84.0, PAGE_WIDTH - MARGIN - 36.0);
const CHANGES: (f64, f64) = (TACTIC.1 - 250.0, TACTIC.1 - PADDING);
/// The lines that bring the turn to each tactic, and take each one's say to the program.
const IN: f64 = MARGIN + 32.0;
const OUT: f64 = PAGE_WIDTH - MARGIN - 12.0;
const GAP: f64 = 12.0;

pub struct Inside {
    pub parts: Vec<Part>,
    pub program: String,
    /// Empty if it has none.
    pub parameters: String,
}

pub struct Part {
    pub name: String,
    pub details: Vec<String>,
    /// The share of turns on which the move is another without it, if any were sampled.
    pub changed: Option<f64>,
    /// Whether the program keeps failing without it.
    pub is_needed: bool,
}

impl Plot for Inside {
    fn pages(&self) -> usize {
        self.parts.len().div_ceil(PARTS_A_PAGE).max(1)
    }

    fn draw(&self, page: usize, _: f64) -> Drawing {
        let each = self.parts.len().div_ceil(self.pages());
        let mut drawing = Drawing::new(PAGE_WIDTH);
        terminal(&mut drawing, TURN, if page == 0 { "A turn with a choice" } else { "Continued" });
        let (top, mut first) = (drawing.height, None);
        for (part, number) in self.parts.iter().zip(1..).skip(page * each).take(each) {
            first.get_or_insert(part.draw(&mut drawing, number));
        }
        let bottom = drawing.height + 2.0 * GAP;
        arrow(&mut drawing, (IN, top), (IN, bottom));
        first.inspect(|&y| arrow(&mut drawing, (OUT, y), (OUT, bottom)));
        drawing.height = bottom;
        if page + 1 == self.pages() {
            self.finish(&mut drawing);
        } else {
            terminal(&mut drawing, (MARGIN, PAGE_WIDTH - MARGIN), "Continues below");
        }
        drawing.height += MARGIN;
        drawing
    }
}

impl Inside {
    fn finish(&self, drawing: &mut Drawing) {
        let (sides, top) = ((MARGIN, PAGE_WIDTH - MARGIN), drawing.height);
        let room = sides.1 - sides.0 - 2.0 * PADDING;
        let program = Font::BOLD.wrap(&self.program, room, MOST_LINES);
        let values =
            if self.parameters.is_empty() { "" } else { &format!(", with {}", self.parameters) };
        let note = format!("Its own code says how the tactics combine{values}.");
        let note = SMALL.wrap(&note, room, MOST_LINES);
        let height = tall(&program, Font::BOLD) + tall(&note, SMALL) + 2.0 * PADDING;
        frame(drawing, sides, top, height, 0.0, colour::GREEN);
        let below =
            drawing.lines((PAGE_WIDTH / 2.0, top + PADDING), &program, Font::BOLD.centred());
        drawing.lines((PAGE_WIDTH / 2.0, below), &note, SMALL.centred());
        drawing.height += height;
    }
}

impl Part {
    /// Gives the level of its arrows.
    fn draw(&self, drawing: &mut Drawing, number: usize) -> f64 {
        let room = CHANGES.0 - TACTIC.0 - 3.0 * PADDING;
        let name = Font::BOLD.wrap(&format!("{number}. {}", self.name), room, 3);
        let details: Vec<_> = self.details.iter().flat_map(|it| SMALL.wrap(it, room, 3)).collect();
        let text_height = tall(&name, Font::BOLD) + tall(&details, SMALL);
        let (top, height) = (drawing.height + GAP, text_height.max(26.0) + 2.0 * PADDING);
        let (x, y) = (TACTIC.0 + PADDING, top + height / 2.0);

        arrow(drawing, (IN, y), (TACTIC.0, y));
        frame(drawing, TACTIC, top, height, 0.0, colour::PURPLE);
        drawing.line([(TACTIC.1, y), (OUT, y)], 1.0, colour::MUTED);
        let below_name = drawing.lines((x, y - text_height / 2.0), &name, Font::BOLD);
        drawing.lines((x, below_name), &details, SMALL);
        match self.changed {
            _ if self.is_needed => {
                drawing.text((CHANGES.0, y), "the program fails without it", SMALL)
            }
            Some(share) => {
                let words = format!("changes the move in {} of turns", percent(share));
                drawing.text((CHANGES.0, y - 6.0), &words, SMALL);
                let filled = CHANGES.0 + share * (CHANGES.1 - CHANGES.0);
                drawing.block((CHANGES.0, y + 5.0), (CHANGES.1, y + 12.0), colour::WHITE);
                drawing.block((CHANGES.0, y + 5.0), (filled, y + 12.0), colour::PURPLE);
            }
            None => {}
        }
        drawing.height = top + height;
        y
    }
}
