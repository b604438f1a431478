//! A player's own conditions as a flow diagram: each is tried in turn, until one holds.

use plotters::prelude::{DrawResult, DrawingBackend};

use super::boxes::{MOST_LINES, PADDING, SMALL, arrow, card, frame, is_narrow, terminal};
use super::drawing::Paint;
use super::font::Font;
use super::sheet::{MARGIN, Sheet};
use super::{PAGE_WIDTH, colour};
use crate::report::words::percent;

/// This many conditions of one chain fit a printed page.
const LINKS_A_PAGE: usize = 8;
/// Short chains share a picture of up to this many conditions and headings, which leaves small gaps in print.
const ROWS_TOGETHER: usize = 6;
/// The left and right edges of each column.
const CONDITION: (f64, f64) = (MARGIN, 310.0);
const OUTCOME: (f64, f64) = (380.0, PAGE_WIDTH - MARGIN);
const SPINE: f64 = (CONDITION.0 + CONDITION.1) / 2.0;
const TIP: f64 = 14.0;
const GAP: f64 = 22.0;

#[derive(Clone)]
pub struct Chains {
    pub links: Vec<Link>,
}

/// One condition. The first of a chain has its heading, and the last what is done if none holds.
#[derive(Clone)]
pub struct Link {
    pub heading: Option<String>,
    pub place: String,
    pub condition: String,
    pub outcome: Outcome,
    /// Shares of the turns that offered a choice.
    pub reached: Option<f64>,
    pub taken: Option<f64>,
    pub otherwise: Option<String>,
}

/// Any of these but the code may be empty.
#[derive(Clone)]
pub struct Outcome {
    pub code: String,
    pub description: String,
    pub note: String,
}

impl Chains {
    /// A chain is split only if it would not fit a page by itself.
    fn by_page(&self) -> Vec<Vec<&Link>> {
        let mut pages: Vec<Vec<&Link>> = Vec::new();
        let rows = |link: &Link| 1 + usize::from(link.heading.is_some());
        let chains = self.links.chunk_by(|_, next| next.heading.is_none());
        for part in chains.flat_map(|chain| chain.chunks(LINKS_A_PAGE)) {
            match pages.last_mut().filter(|page| {
                page.iter().copied().chain(part).map(rows).sum::<usize>() <= ROWS_TOGETHER
            }) {
                Some(page) => page.extend(part),
                None => pages.push(part.iter().collect()),
            }
        }
        pages
    }
}

impl Paint for Chains {
    fn page_count(&self) -> usize {
        self.by_page().len()
    }

    fn paint<B: DrawingBackend>(&self, sheet: &mut Sheet<B>, page: usize) -> DrawResult<(), B> {
        let whole = (MARGIN, sheet.width - MARGIN);
        for (index, link) in self.by_page()[page].iter().enumerate() {
            if let Some(heading) = link.heading.as_deref().or((index == 0).then_some("Continued")) {
                sheet.height += if index == 0 { 0.0 } else { GAP };
                terminal(
                    sheet,
                    whole,
                    &Font::BOLD.shorten(heading, whole.1 - whole.0 - 2.0 * PADDING),
                );
            }
            if is_narrow(sheet) {
                link.draw_as_card(sheet)
            } else {
                link.draw(sheet)
            }
            link.otherwise.iter().for_each(|code| finish(sheet, code));
        }
        sheet.height += MARGIN;
        Ok(())
    }
}

impl Link {
    fn draw_as_card(&self, sheet: &mut Sheet<impl DrawingBackend>) {
        let reached = self.reached.map(|share| format!("reached in {}", percent(share)));
        let way_in = self
            .heading
            .is_none()
            .then(|| "no".to_owned())
            .into_iter()
            .chain(reached)
            .collect::<Vec<_>>();
        let Outcome { code, description, note } = &self.outcome;
        let taken = self.taken.map(|share| format!(" ({})", percent(share))).unwrap_or_default();
        let outcome = format!("yes{taken}: {code}");
        let paragraphs = [
            (&*self.place, Font::BOLD),
            (&self.condition, SMALL),
            (&outcome, Font::BOLD),
            (description, SMALL),
            (note, Font::NOTE),
        ];
        card(sheet, Some(&way_in.join(", ")), colour::ORANGE, &paragraphs);
    }

    fn draw(&self, sheet: &mut Sheet<impl DrawingBackend>) {
        let answer = if self.heading.is_some() { "" } else { "no" };
        descend(sheet, answer, self.reached.map(|share| format!("reached in {}", percent(share))));
        let room = CONDITION.1 - CONDITION.0 - 2.0 * (TIP + PADDING);
        let place = Font::BOLD.wrap(&self.place, room, 2);
        let condition = SMALL.wrap(&self.condition, room, MOST_LINES);
        let room = OUTCOME.1 - OUTCOME.0 - 2.0 * PADDING;
        let Outcome { code, description, note } = &self.outcome;
        let parts = [(code, Font::BOLD, 3), (description, SMALL, 4), (note, Font::NOTE, 1)];
        let parts = parts.iter().filter(|(text, ..)| !text.is_empty());
        let parts: Vec<_> =
            parts.map(|&(text, font, most)| (font.wrap(text, room, most), font)).collect();
        let condition_height = Font::BOLD.height(&place) + SMALL.height(&condition);
        let outcome_height: f64 = parts.iter().map(|(lines, font)| font.height(lines)).sum();
        let (top, height) = (sheet.height, condition_height.max(outcome_height) + 2.0 * PADDING);
        let (y, bottom) = (top + height / 2.0, top + height);

        frame(sheet, CONDITION, (top, bottom), TIP, colour::ORANGE);
        let below = sheet.lines((SPINE, y - condition_height / 2.0), &place, Font::BOLD.centred());
        sheet.lines((SPINE, below), &condition, SMALL.centred());
        arrow(sheet, (CONDITION.1, y), (OUTCOME.0, y));
        let middle = CONDITION.1.midpoint(OUTCOME.0);
        sheet.text((middle, y - 9.0), "yes", Font::NOTE.centred());
        self.taken.inspect(|&share| {
            sheet.text((middle, y + 11.0), &percent(share), Font::NOTE.centred())
        });
        frame(sheet, OUTCOME, (top, bottom), 0.0, colour::BLUE);
        parts.iter().fold(y - outcome_height / 2.0, |top, (lines, font)| {
            sheet.lines((OUTCOME.0 + PADDING, top), lines, *font)
        });
        sheet.height = bottom;
    }
}

/// Adds the arrow down to what comes next.
fn descend(sheet: &mut Sheet<impl DrawingBackend>, answer: &str, share: Option<String>) {
    let top = sheet.height;
    arrow(sheet, (SPINE, top), (SPINE, top + GAP));
    sheet.text((SPINE - 8.0, top + 10.0), answer, Font::NOTE.right());
    sheet.text((SPINE + 8.0, top + 10.0), &share.unwrap_or_default(), Font::NOTE);
    sheet.height += GAP;
}

fn finish(sheet: &mut Sheet<impl DrawingBackend>, code: &str) {
    descend(sheet, "no", None);
    let whole = (MARGIN, sheet.width - MARGIN);
    let (words, font) =
        if code.is_empty() { ("on to any code that follows", SMALL) } else { (code, Font::BOLD) };
    let lines = font.wrap(words, whole.1 - whole.0 - 2.0 * PADDING, 3);
    let (top, height) = (sheet.height, font.height(&lines) + 2.0 * PADDING);
    frame(sheet, whole, (top, top + height), 0.0, colour::GREY);
    sheet.lines((whole.0 + PADDING, top + PADDING), &lines, font);
    sheet.height += height;
}
