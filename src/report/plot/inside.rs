//! A program as a diagram: each of its own tactics, and the code that makes a move from them.
//!
//! No arrow runs from one tactic to the next, since they may as well be votes as filters.

use plotters::prelude::{DrawResult, DrawingBackend};

use super::boxes::{MOST_LINES, PADDING, SMALL, arrow, card, frame, is_narrow, terminal};
use super::drawing::Paint;
use super::font::Font;
use super::sheet::{MARGIN, Sheet};
use super::{PAGE_WIDTH, colour};
use crate::report::words::percent;

/// This many tactics fit a printed page.
const PARTS_A_PAGE: usize = 10;
/// The left and right edges of each column.
const TURN: (f64, f64) = (MARGIN, 216.0);
const TACTIC: (f64, f64) = (84.0, PAGE_WIDTH - MARGIN - 36.0);
const CHANGES: (f64, f64) = (TACTIC.1 - 250.0, TACTIC.1 - PADDING);
/// One line brings the turn to each tactic, and the other takes their results to the program.
const IN: f64 = MARGIN + 32.0;
const OUT: f64 = PAGE_WIDTH - MARGIN - 12.0;
const GAP: f64 = 12.0;

#[derive(Clone)]
pub struct Inside {
    pub parts: Vec<Part>,
    /// What gives the move, and a sentence on how.
    pub ending: String,
    pub how: String,
}

#[derive(Clone)]
pub struct Part {
    pub name: String,
    pub details: Vec<String>,
    /// The share of turns on which the part changes the move, if any turns were sampled.
    pub changed: Option<f64>,
    /// Whether the program keeps failing without the part.
    pub is_needed: bool,
}

impl Paint for Inside {
    fn page_count(&self) -> usize {
        self.parts.len().div_ceil(PARTS_A_PAGE).max(1)
    }

    fn paint<B: DrawingBackend>(&self, sheet: &mut Sheet<B>, page: usize) -> DrawResult<(), B> {
        let per_page = self.parts.len().div_ceil(self.page_count());
        terminal(sheet, TURN, if page == 0 { "A turn with a choice" } else { "Continued" });
        let (top, mut first_y) = (sheet.height, None);
        for (part, number) in self.parts.iter().zip(1..).skip(page * per_page).take(per_page) {
            match is_narrow(sheet) {
                true => part.draw_as_card(sheet, number),
                false => _ = first_y.get_or_insert(part.draw(sheet, number)),
            }
        }
        let bottom = sheet.height + 2.0 * GAP;
        arrow(sheet, (IN, if is_narrow(sheet) { sheet.height } else { top }), (IN, bottom));
        first_y.inspect(|&y| arrow(sheet, (OUT, y), (OUT, bottom)));
        sheet.height = bottom;
        if page + 1 == self.page_count() {
            self.finish(sheet);
        } else {
            terminal(sheet, (MARGIN, sheet.width - MARGIN), "Continues below");
        }
        sheet.height += MARGIN;
        Ok(())
    }
}

impl Inside {
    fn finish(&self, sheet: &mut Sheet<impl DrawingBackend>) {
        let (sides, top) = ((MARGIN, sheet.width - MARGIN), sheet.height);
        let room = sides.1 - sides.0 - 2.0 * PADDING;
        let program = Font::BOLD.wrap(&self.ending, room, MOST_LINES);
        let note = SMALL.wrap(&self.how, room, MOST_LINES);
        let height = Font::BOLD.height(&program) + SMALL.height(&note) + 2.0 * PADDING;
        frame(sheet, sides, (top, top + height), 0.0, colour::GREEN);
        let below = sheet.lines((sheet.width / 2.0, top + PADDING), &program, Font::BOLD.centred());
        sheet.lines((sheet.width / 2.0, below), &note, SMALL.centred());
        sheet.height += height;
    }
}

impl Part {
    fn draw_as_card(&self, sheet: &mut Sheet<impl DrawingBackend>, number: usize) {
        let (name, effect) = (format!("{number}. {}", self.name), self.effect());
        let details = self.details.iter().map(|it| (it.as_str(), SMALL));
        let paragraphs =
            [(&*name, Font::BOLD)].into_iter().chain(details).chain([(&*effect, Font::NOTE)]);
        card(sheet, None, colour::PURPLE, &paragraphs.collect::<Vec<_>>());
    }

    fn effect(&self) -> String {
        match self.changed {
            _ if self.is_needed => "the program fails without it".into(),
            Some(share) => format!("changes the move in {} of turns", percent(share)),
            None => String::new(),
        }
    }

    /// Returns the y coordinate of the part's arrows.
    fn draw(&self, sheet: &mut Sheet<impl DrawingBackend>, number: usize) -> f64 {
        let room = CHANGES.0 - TACTIC.0 - 3.0 * PADDING;
        let name = Font::BOLD.wrap(&format!("{number}. {}", self.name), room, 3);
        let details: Vec<_> = self.details.iter().flat_map(|it| SMALL.wrap(it, room, 3)).collect();
        let text_height = Font::BOLD.height(&name) + SMALL.height(&details);
        let (top, height) = (sheet.height + GAP, text_height.max(26.0) + 2.0 * PADDING);
        let (x, y) = (TACTIC.0 + PADDING, top + height / 2.0);

        arrow(sheet, (IN, y), (TACTIC.0, y));
        frame(sheet, TACTIC, (top, top + height), 0.0, colour::PURPLE);
        sheet.line(&[(TACTIC.1, y), (OUT, y)], colour::MUTED);
        let below_name = sheet.lines((x, y - text_height / 2.0), &name, Font::BOLD);
        sheet.lines((x, below_name), &details, SMALL);
        match self.changed.filter(|_| !self.is_needed) {
            Some(share) => {
                sheet.text((CHANGES.0, y - 6.0), &self.effect(), SMALL);
                let filled = CHANGES.0 + share * (CHANGES.1 - CHANGES.0);
                sheet.block((CHANGES.0, y + 5.0), (CHANGES.1, y + 12.0), colour::WHITE);
                sheet.block((CHANGES.0, y + 5.0), (filled, y + 12.0), colour::PURPLE);
            }
            None if self.is_needed => sheet.text((CHANGES.0, y), &self.effect(), SMALL),
            None => {}
        }
        sheet.height = top + height;
        y
    }
}
