//! A player as a flow diagram: situation, tactic, next.

use super::Plot;
use super::boxes::{MOST_LINES, PADDING, SMALL, arrow, frame, tall, terminal};
use super::drawing::{Drawing, MARGIN, PAGE_WIDTH, colour};
use super::font::Font;
use crate::report::words::percent;

/// As many as fit a printed page.
const STAGES_A_PAGE: usize = 8;
/// The left and right of each column.
const SITUATION: (f64, f64) = (MARGIN, 216.0);
const TACTIC: (f64, f64) = (256.0, 544.0);
const OUTCOME: (f64, f64) = (610.0, PAGE_WIDTH - MARGIN);
const SPINE: f64 = (SITUATION.0 + SITUATION.1) / 2.0;

pub struct Flow {
    pub stages: Vec<Stage>,
    /// The share of turns that no stage decided. Shares are undefined where there were no turns.
    pub left_to_luck: Option<f64>,
}

pub struct Stage {
    /// Empty if the tactic always applies.
    pub situation: String,
    pub tactic: String,
    pub keeps: String,
    pub reached: Option<f64>,
    pub decided: Option<f64>,
}

impl Plot for Flow {
    fn pages(&self) -> usize {
        self.stages.len().div_ceil(STAGES_A_PAGE)
    }

    fn draw(&self, page: usize, _: f64) -> Drawing {
        let each = self.stages.len().div_ceil(self.pages());
        let mut drawing = Drawing::new(PAGE_WIDTH);
        terminal(
            &mut drawing,
            SITUATION,
            if page == 0 { "A turn with a choice" } else { "Continued" },
        );
        for stage in self.stages.iter().skip(page * each).take(each) {
            stage.draw(&mut drawing);
        }
        if page + 1 == self.pages() {
            self.finish(&mut drawing);
        } else {
            descend(&mut drawing, None);
            terminal(&mut drawing, SITUATION, "Continues below");
        }
        drawing.height += MARGIN;
        drawing
    }
}

impl Flow {
    fn finish(&self, drawing: &mut Drawing) {
        descend(drawing, None);
        let (top, y) = (drawing.height, drawing.height + 21.0);
        frame(drawing, (SITUATION.0, TACTIC.1), top, 42.0, 0.0, colour::GREY);
        let words = "Luck picks one of the moves that are left";
        drawing.text(((SITUATION.0 + TACTIC.1) / 2.0, y), words, Font::BOLD.centred());
        outcome(drawing, y, self.left_to_luck);
        drawing.height += 42.0;
    }
}

impl Stage {
    fn draw(&self, drawing: &mut Drawing) {
        descend(drawing, self.reached);
        let always = self.situation.is_empty();
        let question = if always { "always".into() } else { format!("{}?", self.situation) };
        let question = SMALL.wrap(&question, SITUATION.1 - SITUATION.0 - 36.0, MOST_LINES);
        let room = TACTIC.1 - TACTIC.0 - 2.0 * PADDING;
        let name = Font::BOLD.wrap(&self.tactic, room, 3);
        let keeps = SMALL.wrap(&format!("keeps {}", self.keeps), room, MOST_LINES);
        let question_height = tall(&question, SMALL) + 2.0 * PADDING;
        let tactic_height = tall(&name, Font::BOLD) + tall(&keeps, SMALL) + 2.0 * PADDING;
        let (top, height) = (drawing.height, question_height.max(tactic_height));
        let (y, bottom) = (top + height / 2.0, top + height);

        frame(
            drawing,
            SITUATION,
            top,
            height,
            14.0,
            if always { colour::GREY } else { colour::ORANGE },
        );
        drawing.lines((SPINE, y - question_height / 2.0 + PADDING), &question, SMALL.centred());
        arrow(drawing, (SITUATION.1, y), (TACTIC.0, y));
        frame(drawing, TACTIC, top, height, 0.0, colour::BLUE);
        let x = TACTIC.0 + PADDING;
        let below_name = drawing.lines((x, y - tactic_height / 2.0 + PADDING), &name, Font::BOLD);
        drawing.lines((x, below_name), &keeps, SMALL);
        drawing.text((TACTIC.1 + 6.0, y - 9.0), "one left", Font::NOTE);
        outcome(drawing, y, self.decided);

        let (middle, join) = ((TACTIC.0 + TACTIC.1) / 2.0, bottom + 18.0);
        drawing.line([(middle, bottom), (middle, join), (SPINE, join)], 1.0, colour::MUTED);
        drawing.text((middle + 6.0, bottom + 11.0), "several left", Font::NOTE);
        if !always {
            drawing.text((SITUATION.1 + 6.0, y - 9.0), "yes", Font::NOTE);
            drawing.line([(SPINE, bottom), (SPINE, join)], 1.0, colour::MUTED);
            drawing.text((SPINE + 6.0, bottom + 9.0), "no", Font::NOTE);
        }
        drawing.height = join;
    }
}

/// The arrow down to what comes next, with the share of turns that take it.
fn descend(drawing: &mut Drawing, share: Option<f64>) {
    let top = drawing.height;
    arrow(drawing, (SPINE, top), (SPINE, top + 20.0));
    if let Some(share) = share {
        drawing.text((SPINE - 8.0, top + 9.0), &percent(share), Font::NOTE.right());
    }
    drawing.height += 20.0;
}

/// The way out to a move, as a box that fills with the share of turns that end there.
fn outcome(drawing: &mut Drawing, y: f64, share: Option<f64>) {
    arrow(drawing, (TACTIC.1, y), (OUTCOME.0, y));
    frame(drawing, OUTCOME, y - 20.0, 40.0, 0.0, colour::GREEN);
    let (left, right) = (OUTCOME.0 + PADDING, OUTCOME.1 - PADDING);
    let Some(share) = share else { return drawing.text((left, y), "Play it", Font::BOLD) };
    drawing.text((left, y - 6.0), "Play it", Font::BOLD);
    drawing.text((right, y - 6.0), &percent(share), SMALL.right());
    drawing.block((left, y + 6.0), (right, y + 13.0), colour::WHITE);
    drawing.block((left, y + 6.0), (left + share * (right - left), y + 13.0), colour::GREEN);
}
