use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use pulldown_cmark::Parser;

use super::*;
use crate::base::notes::{Format, Notes};

fn prose(text: &str, footnotes: &mut usize) -> Prose {
    let picture = Picture { file: "a b.png".into(), format: Format::Png, base64: "AAAA".into() };
    let pictures = [("a%20b.png".into(), picture)].into();
    let notes = Notes { file: String::new(), text: text.into(), pictures, warnings: Vec::new() };
    Prose::new(&notes, "Introduction", 3, footnotes)
}

fn shown(text: &str) -> String {
    let mut page = String::new();
    prose(text, &mut 0).add_html(&mut page);
    page
}

fn written(text: &str) -> String {
    prose(text, &mut 0).markdown()
}

#[test]
fn ordinary_markdown_is_kept_under_the_documents_own_headings() {
    let notes = "Aims\n====\n\n## *Why*\n\nSee [this](https://example.org) and `<b>`.\n";
    let expected = "### Aims\n\n#### *Why*\n\nSee [this](https://example.org) and `<b>`.\n";
    assert_eq!(written(notes), expected);
    assert_eq!(written("# introduction\nSo.\n## Aims\n"), "So.\n### Aims\n");
}

#[test]
fn raw_html_stays_text() {
    assert_eq!(shown("a <b>x</b>"), "<p>a &lt;b&gt;x&lt;/b&gt;</p>\n");
    assert_eq!(
        shown("<script>\ngo()\n</script>"),
        "<p>&lt;script&gt;\ngo()\n&lt;/script&gt;</p>\n"
    );
    assert!(!shown(r"$\text{<b>x</b>}$").contains("<b>"));
}

#[test]
fn no_script_is_linked_and_nothing_is_fetched() {
    for notes in [
        "[x](javascript:go())",
        "[x](JaVa&#83;cript:go())",
        "<javascript:go()>",
        "[x][y]\n\n[y]: data:text/html,go",
        "<div>\n[x](vbscript:go)\n</div>",
        "![x](javascript:go())",
    ] {
        assert!(!shown(notes).contains("<a ") && !shown(notes).contains("<img"), "{notes}");
    }
    assert_eq!(shown("![x](plot.png)"), "<p><a href=\"plot.png\">x</a></p>\n");
}

#[test]
fn a_picture_is_carried_however_it_is_called() {
    for notes in ["![*x*](a%20b.png)", "![x][p]\n\n[p]: a%20b.png", "![x][]\n\n[x]: a%20b.png"] {
        assert!(
            shown(notes).starts_with("<p><img src=\"data:image/png;base64,AAAA\" alt=\"x\" /></p>")
        );
        let path = prose(notes, &mut 0).files().next().unwrap().path;
        assert!(written(notes).trim_end().ends_with(&format!("](<{path}>)")), "{notes}");
    }
}

#[test]
fn no_label_is_left_for_other_notes_to_collide_with() {
    let links = written("[a], [b][a] and [![](a%20b.png)][a]\n\n[a]: <x y> 'T'");
    assert!(links.starts_with("[a](<x y> \"T\"), [b](<x y> \"T\") and [![](<pictures/a-b-"));
    assert!(links.trim_end().ends_with(".png>)](<x y> \"T\")"), "{links}");

    let mut count = 0;
    let [_, second] =
        [(); 2].map(|()| prose("[^B]: Two.\n\nx[^1] y[^b]\n\n[^1]: One.", &mut count));
    assert_eq!(second.markdown(), "[^note-4]: Two.\n\nx[^note-3] y[^note-4]\n\n[^note-3]: One.");
    assert!(second.html().starts_with("<p>x<sup><a href=\"#note-3\">3</a></sup>"));
    assert!(second.html().contains("id=\"note-3\""));
}

#[test]
fn formulas_are_set_and_prices_are_not() {
    assert!(shown("$x_1^2$").contains("<msubsup>") && shown("$$x$$").contains("display=\"block\""));
    for text in ["It costs $5.", "From $5 to $10.", "$5-$10, or $1/$2", "US$ and $"] {
        assert_eq!(shown(text), format!("<p>{text}</p>\n"));
    }
    assert_eq!(shown(r"$\nonsense{$"), "<p>$\\nonsense{$</p>\n");
    assert_eq!(shown(r"$\nonsense$"), "<p><code>$\\nonsense$</code></p>\n");
    assert_eq!(written("$a<b>c < d$"), r"$a\lt b>c < d$");
}

#[test]
fn the_deepest_formula_fits_the_stack() {
    for (open, close) in [("{", "}"), ("\\sqrt", ""), ("x^{", "}")] {
        let times = 1990 / (open.len() + close.len());
        assert!(shown(&format!("${} x{}$", open.repeat(times), close.repeat(times))).contains('x'));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 3000, ..Default::default() })]

    #[test]
    fn no_notes_are_live_or_reach_into_what_follows(
        notes in r"(<b>|<!--|<pre|\[x\]|\[\^x\]|\[\]|\(js:y\)|: js:y|```|===|玩|[-!#>$\\ \n\t]){0,12}"
    ) {
        let whole = format!("{}\n\n## Next", written(&notes).trim_end());
        let read = |dialect| {
            let mut html = String::new();
            pulldown_cmark::html::push_html(&mut html, Parser::new_ext(&whole, dialect));
            html
        };
        for html in [read(PLAIN), read(WITH_MATHS), shown(&notes) + "<h2>Next</h2>\n"] {
            prop_assert!(html.ends_with("<h2>Next</h2>\n"), "{html}");
            for live in ["<b>", "<!--", "href=\"js", "<img"] {
                prop_assert!(!html.contains(live), "{html}");
            }
        }
    }
}

#[test]
fn an_open_fence_is_closed() {
    assert_eq!(written("~~~~\ncode"), "~~~~\ncode\n~~~~\n");
}
