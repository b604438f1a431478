//! The Markdown that notes are written in.

use std::ops::Range;
use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use pulldown_cmark::{Event, Options, Parser};

/// The converter recurses, so a formula's length bounds its use of the stack.
const LONGEST_FORMULA: usize = 2000;

/// What GitHub reads, less its mathematics.
pub const PLAIN: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_FOOTNOTES);
pub const WITH_MATHS: Options = PLAIN.union(Options::ENABLE_MATH);

/// Each part of a text, with its place.
pub fn events(markdown: &str) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    Parser::new_ext(markdown, WITH_MATHS).into_offset_iter()
}

/// Whether what looks like a formula at this place is two prices, as in `$5-$10`.
pub fn is_prices(markdown: &str, place: &Range<usize>) -> bool {
    markdown[place.end..].starts_with(|letter: char| letter.is_ascii_digit())
}

/// A formula as MathML, or what is wrong with it.
pub fn formula(tex: &str, is_displayed: bool) -> Result<String, String> {
    static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(|| {
        LatexToMathML::new(MathCoreConfig::default()).expect("it has no macros to go wrong")
    });
    if tex.len() > LONGEST_FORMULA {
        return Err(format!("it has over {LONGEST_FORMULA} letters"));
    }
    let display = if is_displayed { MathDisplay::Block } else { MathDisplay::Inline };
    let converted = CONVERTER.convert_with_local_state(tex, display);
    converted.map(|it| it.mathml).map_err(|cause| cause.error_message())
}
