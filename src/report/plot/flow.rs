//! A player as a flow diagram: situation, tactic, next.

use plotters::prelude::{DrawResult, DrawingBackend};

use super::boxes::{MOST_LINES, PADDING, SMALL, arrow, card, frame, is_narrow, terminal};
use super::drawing::Paint;
use super::font::Font;
use super::sheet::{MARGIN, Sheet};
use super::{PAGE_WIDTH, colour};
use crate::report::words::percent;

/// This many stages fit a printed page.
const STAGES_A_PAGE: usize = 8;
/// The left and right edges of each column.
const SITUATION: (f64, f64) = (MARGIN, 216.0);
const TACTIC: (f64, f64) = (256.0, 544.0);
const OUTCOME: (f64, f64) = (610.0, PAGE_WIDTH - MARGIN);
const SPINE: f64 = (SITUATION.0 + SITUATION.1) / 2.0;

#[derive(Clone)]
pub struct Flow {
    pub stages: Vec<Stage>,
    /// The share of turns that no stage decided. Shares are undefined where there were no turns.
    pub left_to_luck: Option<f64>,
}

#[derive(Clone)]
pub struct Stage {
    /// The situation is empty if the tactic always applies.
    pub situation: String,
    pub tactic: String,
    pub keeps: String,
    pub reached: Option<f64>,
    pub decided: Option<f64>,
}

impl Paint for Flow {
    fn page_count(&self) -> usize {
        self.stages.len().div_ceil(STAGES_A_PAGE)
    }

    fn paint<B: DrawingBackend>(&self, sheet: &mut Sheet<B>, page: usize) -> DrawResult<(), B> {
        let per_page = self.stages.len().div_ceil(self.page_count());
        terminal(sheet, SITUATION, if page == 0 { "A turn with a choice" } else { "Continued" });
        for stage in self.stages.iter().skip(page * per_page).take(per_page) {
            if is_narrow(sheet) { stage.draw_as_card(sheet) } else { stage.draw(sheet) }
        }
        if page + 1 == self.page_count() {
            self.finish(sheet);
        } else {
            descend(sheet, None);
            terminal(sheet, SITUATION, "Continues below");
        }
        sheet.height += MARGIN;
        Ok(())
    }
}

impl Flow {
    fn finish(&self, sheet: &mut Sheet<impl DrawingBackend>) {
        let words = "Luck picks one of the moves that are left";
        if is_narrow(sheet) {
            let share =
                self.left_to_luck.map(|it| format!("It does so in {} of turns.", percent(it)));
            return card(
                sheet,
                Some(""),
                colour::GREY,
                &[(words, Font::BOLD), (&share.unwrap_or_default(), SMALL)],
            );
        }
        descend(sheet, None);
        let (top, y) = (sheet.height, sheet.height + 21.0);
        frame(sheet, (SITUATION.0, TACTIC.1), (top, top + 42.0), 0.0, colour::GREY);
        sheet.text(((SITUATION.0 + TACTIC.1) / 2.0, y), words, Font::BOLD.centred());
        outcome(sheet, y, self.left_to_luck);
        sheet.height += 42.0;
    }
}

impl Stage {
    fn draw_as_card(&self, sheet: &mut Sheet<impl DrawingBackend>) {
        let when = if self.situation.is_empty() {
            "Always".into()
        } else {
            format!("When {}", self.situation)
        };
        let reached =
            self.reached.map(|it| format!("reached in {}", percent(it))).unwrap_or_default();
        let decided =
            self.decided.map(|it| format!(", as in {} of turns", percent(it))).unwrap_or_default();
        let (keeps, outcome) = (
            format!("{when}, it keeps {}.", self.keeps),
            format!("If one is left{decided}, play it."),
        );
        card(
            sheet,
            Some(&reached),
            colour::BLUE,
            &[(&self.tactic, Font::BOLD), (&keeps, SMALL), (&outcome, Font::NOTE)],
        );
    }

    fn draw(&self, sheet: &mut Sheet<impl DrawingBackend>) {
        descend(sheet, self.reached);
        let is_always = self.situation.is_empty();
        let question = if is_always { "always".into() } else { format!("{}?", self.situation) };
        let question = SMALL.wrap(&question, SITUATION.1 - SITUATION.0 - 36.0, MOST_LINES);
        let room = TACTIC.1 - TACTIC.0 - 2.0 * PADDING;
        let name = Font::BOLD.wrap(&self.tactic, room, 3);
        let keeps = SMALL.wrap(&format!("keeps {}", self.keeps), room, MOST_LINES);
        let question_height = SMALL.height(&question) + 2.0 * PADDING;
        let tactic_height = Font::BOLD.height(&name) + SMALL.height(&keeps) + 2.0 * PADDING;
        let (top, height) = (sheet.height, question_height.max(tactic_height));
        let (y, bottom) = (top + height / 2.0, top + height);

        let outline = if is_always { colour::GREY } else { colour::ORANGE };
        frame(sheet, SITUATION, (top, bottom), 14.0, outline);
        sheet.lines((SPINE, y - question_height / 2.0 + PADDING), &question, SMALL.centred());
        arrow(sheet, (SITUATION.1, y), (TACTIC.0, y));
        frame(sheet, TACTIC, (top, bottom), 0.0, colour::BLUE);
        let x = TACTIC.0 + PADDING;
        let below_name = sheet.lines((x, y - tactic_height / 2.0 + PADDING), &name, Font::BOLD);
        sheet.lines((x, below_name), &keeps, SMALL);
        sheet.text((TACTIC.1 + 6.0, y - 9.0), "one left", Font::NOTE);
        outcome(sheet, y, self.decided);

        let (middle, join) = ((TACTIC.0 + TACTIC.1) / 2.0, bottom + 18.0);
        sheet.line(&[(middle, bottom), (middle, join), (SPINE, join)], colour::MUTED);
        sheet.text((middle + 6.0, bottom + 11.0), "several left", Font::NOTE);
        if !is_always {
            sheet.text((SITUATION.1 + 6.0, y - 9.0), "yes", Font::NOTE);
            sheet.line(&[(SPINE, bottom), (SPINE, join)], colour::MUTED);
            sheet.text((SPINE + 6.0, bottom + 9.0), "no", Font::NOTE);
        }
        sheet.height = join;
    }
}

/// Adds the arrow down to what comes next, with the share of turns that take it.
fn descend(sheet: &mut Sheet<impl DrawingBackend>, share: Option<f64>) {
    let top = sheet.height;
    arrow(sheet, (SPINE, top), (SPINE, top + 20.0));
    if let Some(share) = share {
        sheet.text((SPINE - 8.0, top + 9.0), &percent(share), Font::NOTE.right());
    }
    sheet.height += 20.0;
}

/// Draws the way out to a move, as a box that fills with the share of turns that end there.
fn outcome(sheet: &Sheet<impl DrawingBackend>, y: f64, share: Option<f64>) {
    arrow(sheet, (TACTIC.1, y), (OUTCOME.0, y));
    frame(sheet, OUTCOME, (y - 20.0, y + 20.0), 0.0, colour::GREEN);
    let (left, right) = (OUTCOME.0 + PADDING, OUTCOME.1 - PADDING);
    let Some(share) = share else { return sheet.text((left, y), "Play it", Font::BOLD) };
    sheet.text((left, y - 6.0), "Play it", Font::BOLD);
    sheet.text((right, y - 6.0), &percent(share), SMALL.right());
    sheet.block((left, y + 6.0), (right, y + 13.0), colour::WHITE);
    sheet.block((left, y + 6.0), (left + share * (right - left), y + 13.0), colour::GREEN);
}
