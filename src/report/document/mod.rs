//! A document as a list of blocks, from which its Markdown and its HTML are both written.
//!
//! Blocks hold plain text, and each writer escapes all of it.

mod html;
mod markdown;
mod notes;
mod outline;
pub mod print;
mod table;
mod tex;
mod text;

pub use outline::APPENDIX;
pub use table::{Table, TableBuilder};
pub(crate) use text::say;
pub use text::{Link, Text};

use self::notes::Prose;
use super::Paper;
use super::plot::{Drawing, PAGE_WIDTH, PHONE_WIDTH, Plot};
use crate::base::notes::Notes;
use crate::store::Output;

pub struct Document {
    title: String,
    /// The lines under the title.
    byline: Vec<String>,
    paper: Paper,
    blocks: Vec<Block>,
    /// Its pictures and tables, each as a file of its own, if it is to have those.
    files: Vec<Output>,
    has_files: bool,
    /// The level of the latest heading.
    level: usize,
    numbers: Numbers,
}

/// How many figures, tables and footnotes there have been so far.
#[derive(Clone, Copy, Default)]
struct Numbers {
    figures: usize,
    tables: usize,
    footnotes: usize,
}

enum Block {
    Heading(usize, String),
    Contents,
    Paragraph(Text),
    /// A paragraph of links, which is of no use on paper.
    Links(Text),
    List(Vec<Text>),
    /// What a reader must not miss: a headline, and its details.
    Warning(String, Vec<Text>),
    Table {
        caption: String,
        table: Table,
    },
    Picture(Picture),
    Verbatim(String),
    Notes(Prose),
}

/// Markdown links to `path`, and HTML holds the drawings.
struct Picture {
    path: String,
    wide: Drawing,
    /// A drawing for a phone, unless it would be no narrower.
    narrow: Option<Drawing>,
    about: String,
    /// On paper, a picture with a caption may move to the next page while the text goes on.
    caption: Option<String>,
}

impl Document {
    pub fn new(title: String, byline: Vec<String>, paper: Paper) -> Self {
        let (blocks, files, numbers) = Default::default();
        Self { title, byline, paper, blocks, files, has_files: true, level: 1, numbers }
    }

    /// For a page that stands alone. Its plots are then not drawn as PNG, which is the slow part.
    pub fn without_files(self) -> Self {
        Self { has_files: false, ..self }
    }

    /// A heading and what is under it, a level below the latest heading. It is left out if it is
    /// empty or not to be shown, though its pictures and tables are still saved as files.
    pub fn section(
        &mut self,
        heading: impl Into<String>,
        is_shown: bool,
        write: impl FnOnce(&mut Self),
    ) {
        let (start, numbers) = (self.blocks.len(), self.numbers);
        self.level += 1;
        self.blocks.push(Block::Heading(self.level, heading.into()));
        write(self);
        self.level -= 1;
        if !is_shown || self.blocks[start + 1..].iter().all(|it| matches!(it, Block::Links(_))) {
            self.blocks.truncate(start);
            self.numbers = numbers;
        }
    }

    /// Saves pictures and tables that the document doesn't show.
    pub fn only_files(&mut self, write: impl FnOnce(&mut Self)) {
        self.section("", false, write);
    }

    pub fn contents(&mut self) {
        self.blocks.push(Block::Contents);
    }

    /// An empty paragraph is left out, as is an empty list, table or verbatim text.
    pub fn paragraph(&mut self, text: impl Into<Text>) {
        let text = text.into();
        self.blocks.extend((!text.is_empty()).then_some(Block::Paragraph(text)));
    }

    /// A paragraph that is there to lead elsewhere. It is left out if that section is.
    pub fn links(&mut self, text: Text) {
        self.blocks.push(Block::Links(text));
    }

    pub fn list(&mut self, items: Vec<Text>) {
        self.blocks.extend((!items.is_empty()).then_some(Block::List(items)));
    }

    pub fn warning(&mut self, headline: String, details: Vec<Text>) {
        self.blocks.push(Block::Warning(headline, details));
    }

    /// The table is also saved in `tables/`, for LaTeX.
    pub fn table(&mut self, stem: &str, caption: &str, table: Table) {
        if !table.is_empty() {
            let caption = format!("{caption}{}", table.omission());
            let table = table.without_empty_columns();
            let tex = tex::write(&caption, &table);
            self.files.push(Output::new(format!("tables/{stem}.tex"), tex));
            self.numbers.tables += 1;
            let caption = format!("Table {}. {caption}", self.numbers.tables);
            self.blocks.push(Block::Table { caption, table });
        }
    }

    pub fn verbatim(&mut self, text: impl Into<String>) {
        let text = text.into();
        self.blocks.extend((!text.is_empty()).then_some(Block::Verbatim(text)));
    }

    pub fn notes(&mut self, notes: Option<&Notes>) {
        let Some(notes) = notes else { return };
        let under = match self.blocks.last() {
            Some(Block::Heading(_, heading)) => heading,
            _ => "",
        };
        let prose = Prose::new(notes, under, self.level + 1, &mut self.numbers.footnotes);
        self.files.extend(prose.files());
        self.blocks.extend((!prose.is_empty()).then_some(Block::Notes(prose)));
    }

    /// A numbered figure of one page or more, each saved in `plots/` as SVG and PNG.
    pub fn plot(&mut self, stem: &str, caption: &str, plot: &dyn Plot) {
        for (stem, wide, narrow) in paged(stem, plot) {
            self.numbers.figures += 1;
            let path = format!("plots/{stem}.png");
            if self.has_files {
                self.files.push(Output::new(format!("plots/{stem}.svg"), wide.svg()));
                self.files.push(Output::new(&path, wide.png()));
            }
            let about = format!("Figure {}", self.numbers.figures);
            let caption = Some(format!("{about}. {caption}"));
            self.blocks.push(Block::Picture(Picture { path, wide, narrow, about, caption }));
        }
    }

    /// A diagram of one page or more, each saved in `diagrams/` as SVG.
    pub fn diagram(&mut self, stem: &str, about: &str, caption: Option<&str>, plot: &dyn Plot) {
        for (stem, wide, narrow) in paged(stem, plot) {
            let path = format!("diagrams/{stem}.svg");
            self.files.push(Output::new(&path, wide.svg()));
            let (about, caption) = (about.into(), caption.map(Into::into));
            self.blocks.push(Block::Picture(Picture { path, wide, narrow, about, caption }));
        }
    }

    /// The files of the pictures that come before any appendix.
    pub fn main_pictures(&self) -> Vec<&str> {
        let is_main =
            |block: &&Block| !matches!(block, Block::Heading(2, words) if words == APPENDIX);
        let paths = self.blocks.iter().take_while(is_main).filter_map(|block| match block {
            Block::Picture(picture) => Some(picture.path.as_str()),
            _ => None,
        });
        paths.collect()
    }

    /// `name.md`, `name.html`, and the pictures and tables.
    pub fn into_outputs(mut self, name: &str) -> Vec<Output> {
        outline::drop_dead_links(&mut self.blocks);
        let mut outputs = vec![
            Output::new(format!("{name}.md"), markdown::write(&self)),
            Output::new(format!("{name}.html"), html::write(&self)),
        ];
        outputs.extend(self.files.into_iter().filter(|_| self.has_files));
        outputs
    }

    pub fn into_html(mut self) -> String {
        outline::drop_dead_links(&mut self.blocks);
        html::write(&self)
    }
}

/// Each page's name, and its drawings for paper and for a phone.
fn paged(stem: &str, plot: &dyn Plot) -> Vec<(String, Drawing, Option<Drawing>)> {
    let page = |page: usize| {
        let name = if page == 0 { stem.into() } else { format!("{stem}-page-{}", page + 1) };
        let (wide, narrow) = (plot.draw(page, PAGE_WIDTH), plot.draw(page, PHONE_WIDTH));
        let narrow = Some(narrow).filter(|narrow| narrow.width() < wide.width());
        (name, wide, narrow)
    };
    (0..plot.pages()).map(page).collect()
}
