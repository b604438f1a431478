//! A document as a list of blocks, from which its Markdown and its HTML are both written.
//!
//! Blocks hold plain text, and each writer escapes all of it.

mod html;
mod markdown;
mod notes;
mod table;
mod text;

pub use table::Table;
pub use text::Text;
pub(super) use text::say;

use super::plot::Drawing;
use crate::plan::Notes;
use crate::store::Output;

pub struct Document {
    title: String,
    /// The lines under the title.
    byline: Vec<String>,
    blocks: Vec<Block>,
    pictures: Vec<Output>,
    /// The level of the latest heading.
    level: usize,
    figures: usize,
    tables: usize,
}

enum Block {
    Heading(usize, String),
    Paragraph(Text),
    List(Vec<Text>),
    /// What a reader must not miss: a headline, and its details.
    Warning(String, Vec<Text>),
    Table {
        caption: String,
        table: Table,
    },
    /// Markdown links to `path`, and HTML holds `svg`. A diagram has no caption.
    Picture {
        path: String,
        svg: String,
        about: String,
        caption: Option<String>,
    },
    Verbatim(String),
    /// Markdown that [`notes::disarm`] has passed.
    Notes(String),
}

impl Document {
    pub fn new(title: String, byline: Vec<String>) -> Self {
        let (blocks, pictures) = (Vec::new(), Vec::new());
        Self { title, byline, blocks, pictures, level: 1, figures: 0, tables: 0 }
    }

    /// The title is level 1.
    pub fn heading(&mut self, level: usize, text: impl Into<String>) {
        self.level = level;
        self.blocks.push(Block::Heading(level, text.into()));
    }

    /// An empty one is left out, as is an empty list, table or verbatim text.
    pub fn paragraph(&mut self, text: impl Into<Text>) {
        let text = text.into();
        self.blocks.extend((!text.is_empty()).then_some(Block::Paragraph(text)));
    }

    pub fn list(&mut self, items: Vec<Text>) {
        self.blocks.extend((!items.is_empty()).then_some(Block::List(items)));
    }

    pub fn warning(&mut self, headline: String, details: Vec<Text>) {
        self.blocks.push(Block::Warning(headline, details));
    }

    pub fn table(&mut self, caption: &str, table: Table) {
        if !table.is_empty() {
            self.tables += 1;
            let caption = format!("Table {}. {caption}{}", self.tables, table.omission());
            self.blocks.push(Block::Table { caption, table: table.without_empty_columns() });
        }
    }

    pub fn verbatim(&mut self, text: impl Into<String>) {
        let text = text.into();
        self.blocks.extend((!text.is_empty()).then_some(Block::Verbatim(text)));
    }

    pub fn notes(&mut self, notes: &Notes) {
        self.blocks.push(Block::Notes(notes::disarm(&notes.text, self.level + 1)));
    }

    /// A plot of one page or more, each saved in `plots/` as SVG and PNG.
    pub fn plot(&mut self, stem: &str, caption: &str, pages: impl IntoIterator<Item = Drawing>) {
        for (stem, drawing) in paged(stem, pages) {
            self.figures += 1;
            let (path, svg) = (format!("plots/{stem}.png"), drawing.svg());
            self.pictures.push(Output::new(format!("plots/{stem}.svg"), svg.clone()));
            self.pictures.push(Output::new(&path, drawing.png()));
            let about = format!("Figure {}", self.figures);
            let caption = Some(format!("{about}. {caption}"));
            self.blocks.push(Block::Picture { path, svg, about, caption });
        }
    }

    /// A diagram of one page or more, each saved in `diagrams/` as SVG.
    pub fn diagram(&mut self, stem: &str, about: &str, pages: impl IntoIterator<Item = Drawing>) {
        for (stem, drawing) in paged(stem, pages) {
            let (path, svg) = (format!("diagrams/{stem}.svg"), drawing.svg());
            self.pictures.push(Output::new(&path, svg.clone()));
            self.blocks.push(Block::Picture { path, svg, about: about.into(), caption: None });
        }
    }

    /// `name.md`, `name.html` and the pictures.
    pub fn into_outputs(self, name: &str) -> Vec<Output> {
        let mut outputs = vec![
            Output::new(format!("{name}.md"), markdown::write(&self)),
            Output::new(format!("{name}.html"), html::write(&self)),
        ];
        outputs.extend(self.pictures);
        outputs
    }
}

fn paged(
    stem: &str,
    pages: impl IntoIterator<Item = Drawing>,
) -> impl Iterator<Item = (String, Drawing)> {
    let name =
        move |page: usize| if page == 1 { stem.into() } else { format!("{stem}-page-{page}") };
    (1..).map(name).zip(pages)
}
