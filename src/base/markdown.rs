//! The Markdown that notes are written in.

use std::ops::Range;
use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use pulldown_cmark::{Event, Options, Parser};

const LONGEST_FORMULA: usize = 2000;
/// The converter recurses, at worst for every letter, which an ordinary stack has no room for.
const STACK_BYTES: usize = LONGEST_FORMULA * (32 << 10);

/// What GitHub reads, less its mathematics.
pub const PLAIN: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_FOOTNOTES);
pub const WITH_MATHS: Options = PLAIN.union(Options::ENABLE_MATH);

/// Each part of a text, with its span.
pub fn events(markdown: &str) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    Parser::new_ext(markdown, WITH_MATHS).into_offset_iter()
}

/// Whether what looks like a formula in this span is not one, as in `$5-$10` or Haskell's `f <$> a <$> b`.
pub fn is_not_maths(markdown: &str, span: &Range<usize>) -> bool {
    let (before, after) = (&markdown[..span.start], &markdown[span.end..]);
    let is_digit = |letter: char| letter.is_ascii_digit();
    after.starts_with(is_digit)
        || before.ends_with(is_digit)
        || markdown[span.clone()].ends_with("<$")
}

/// With each formula as its author meant it. Markdown would end one at a line that starts with `+` or
/// `-`, and take a no-break space beside a dollar sign for part of one.
pub fn mended(markdown: &str) -> String {
    let mut text = markdown.replace("\u{a0}$", " $").replace("$\u{a0}", "$ ");
    let is_dollar = |(event, span): (Event<'_>, Range<usize>)| {
        (event == Event::Text("$".into()) && text[span.start..].starts_with("$$"))
            .then_some(span.start)
    };
    let unpaired: Vec<_> = events(&text).filter_map(is_dollar).collect();
    for &[start, end] in unpaired.as_chunks().0 {
        if !text[start..end].contains("\n\n") {
            text.replace_range(start..end, &text[start..end].replace('\n', " "));
        }
    }
    text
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
    let convert = |tex: &str| {
        let converted = CONVERTER.convert_with_local_state(tex, display);
        converted.map(|it| it.mathml).map_err(|cause| cause.error_message())
    };
    let checked = || {
        // A `<` that has come through as markup is one more than the same formula has with `>`.
        let (mathml, tame) = (convert(tex)?, convert(&tex.replace('<', ">")).ok());
        let has_more = tame.is_some_and(|it| it.matches('<').count() < mathml.matches('<').count());
        if has_more || !is_only_mathml(&mathml) {
            Err("it holds a `<` that can't be set".into())
        } else {
            Ok(mathml)
        }
    };
    let thread = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(STACK_BYTES).build();
    thread.map_err(|cause| format!("cannot start a thread: {cause}"))?.install(checked)
}

/// Whether every tag is one of MathML's, with attributes that only set the look of a formula.
fn is_only_mathml(markup: &str) -> bool {
    const ELEMENTS: &str = "math mi mn mo mtext mspace mrow mfrac msqrt mroot mstyle mpadded mphantom \
        msub msup msubsup munder mover munderover mmultiscripts mprescripts none mtable mtr mtd \
        menclose merror semantics annotation span";
    let is_known = |tag: &str| {
        let (name, attributes) = tag.split_once(' ').unwrap_or((tag, ""));
        let mut names = attributes.split('"').step_by(2).map(|it| it.trim_matches([' ', '=', '/']));
        ELEMENTS.split(' ').any(|known| known == name.trim_matches('/'))
            && names.all(|it| {
                it.chars().all(char::is_alphabetic) && !it.starts_with("on") && it != "href"
            })
    };
    let tags = markup.split('<').skip(1).map(|rest| rest.split_once('>').map(|(tag, _)| tag));
    tags.into_iter().all(|tag| tag.is_some_and(is_known)) && markup.matches("</math").count() == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    fn formulas(typed: &str) -> Vec<String> {
        let text = mended(typed);
        let formula = |(event, span)| match event {
            Event::InlineMath(_) if is_not_maths(&text, &span) => None,
            Event::InlineMath(tex) | Event::DisplayMath(tex) => Some(tex.to_string()),
            _ => None,
        };
        events(&text).filter_map(formula).collect()
    }

    #[test]
    fn no_text_of_a_formula_becomes_a_tag() {
        for tex in [
            r"\operatorname{<b>}",
            r"\operatorname{<mi>}",
            r"\operatorname{</math><img src=x>}",
            r"\text{<b>}",
        ] {
            assert!(
                formula(tex, false).is_err_and(|it| !it.is_empty())
                    || formula(tex, false).is_ok_and(|it| it.contains("&lt;")),
                "{tex}"
            );
        }
        for tex in
            [r"a < b", r"\not< \frac{1}{2}", r"\begin{cases} 1 & x<0 \\ \color{red}{2} \end{cases}"]
        {
            assert!(formula(tex, true).is_ok(), "{tex}");
        }
    }

    #[test]
    fn only_what_is_meant_as_mathematics_is_set() {
        assert_eq!(formulas("f <$> a <$> b\n\n$5-$6, or 5$/6$\n\n```\n$$\n+ a\n$$\n```"), [""; 0]);
        assert_eq!(formulas("$5.\u{a0}Rate\u{a0}$x^2$"), ["x^2"]);
        assert_eq!(formulas("$$\na = b\n+ c\n- d\n$$\n\n$$e$$"), [" a = b + c - d ", "e"]);
    }
}
