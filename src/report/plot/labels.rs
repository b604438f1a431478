//! Fitting labels so that no two that differ come to look alike.

use itertools::Itertools;

use super::font::Font;
use crate::base::groups::grouped;

/// This many letters are kept on each side of the part in which labels differ.
const CONTEXT: usize = 6;

/// Wraps each label into lines. Those that come out alike show where they differ, or get numbers.
pub fn fitted<'a>(
    labels: impl IntoIterator<Item = &'a String>,
    font: Font,
    room: f64,
    most_lines: usize,
) -> Vec<Vec<String>> {
    let labels = labels.into_iter().collect_vec();
    let fit = |text: &str| font.wrap(text, room, most_lines);
    let mut lines: Vec<_> = labels.iter().map(|label| fit(label)).collect();
    for alike in look_alike(&labels, &lines) {
        let texts: Vec<_> = alike.iter().map(|&index| labels[index].chars().collect()).collect();
        for (index, text) in alike.into_iter().zip(where_they_differ(&texts)) {
            lines[index] = fit(&text);
        }
    }
    for index in look_alike(&labels, &lines).into_iter().flatten() {
        let first = labels.iter().take_while(|label| **label != labels[index]).count();
        lines[index] = fit(&format!("{}. {}", first + 1, labels[index]));
    }
    lines
}

/// Fits each label on one line.
pub fn shortened(labels: &[String], font: Font, room: f64) -> Vec<String> {
    fitted(labels, font, room, 1).iter().map(|lines| lines.concat()).collect()
}

/// Groups the indices of labels that differ but have the same lines.
fn look_alike(labels: &[&String], lines: &[Vec<String>]) -> Vec<Vec<usize>> {
    let mut groups = grouped(0..labels.len(), |&index| &lines[index]);
    groups.retain(|group| !group.iter().map(|&index| labels[index]).all_equal());
    groups
}

/// Cuts off the start and the end that all the texts share.
fn where_they_differ(texts: &[Vec<char>]) -> impl Iterator<Item = String> {
    let shortest = texts.iter().map(Vec::len).min().unwrap_or(0);
    let shared = |most: usize, letter: fn(&[char], usize) -> char| {
        let is_shared = |&at: &usize| texts.iter().map(|text| letter(text, at)).all_equal();
        (0..most).take_while(is_shared).count()
    };
    let head = shared(shortest, |text, at| text[at]);
    let tail = shared(shortest - head, |text, at| text[text.len() - 1 - at]);
    let [head, tail] = [head, tail].map(|end| end.saturating_sub(CONTEXT));
    texts.iter().map(move |text| {
        let [before, after] = [head, tail].map(|end| if end > 0 { "…" } else { "" });
        format!("{before}{}{after}", String::from_iter(&text[head..text.len() - tail]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_that_differ_only_in_the_middle_show_the_middle() {
        let label = |middle| format!("{0}{middle}{0}", "win,block-win,".repeat(3));
        let labels = [label(3), label(4), label(3), "short".into()];
        let shown = shortened(&labels, Font::BODY, 140.0);
        assert_eq!(shown, ["…k-win,3win,bl…", "…k-win,4win,bl…", "…k-win,3win,bl…", "short"]);
    }

    #[test]
    fn those_that_still_look_alike_are_numbered() {
        let filler = "x".repeat(40);
        let label =
            |[a, b, c]: [u8; 3]| [a, b, c].map(|it| format!("{filler}{it}")).concat() + &filler;
        let shown = shortened(&[[0, 0, 0], [0, 1, 0], [1, 0, 1]].map(label), Font::BODY, 140.0);
        assert!(shown[0].starts_with("1. ") && shown[1].starts_with("2. "), "{shown:?}");
    }
}
