//! A table for LaTeX to `\input`, with no package but `booktabs`.

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthStr;

use super::table::{Column, Table};
use crate::report::words::one_line;

/// A `tabular` can't break across pages, so a table with more lines is several.
const LINES_A_PAGE: usize = 40;
/// Each size of type, and how many letters of it fill a line of the `article` class.
const SIZES: [(&str, usize); 4] =
    [("normalsize", 68), ("small", 74), ("footnotesize", 80), ("scriptsize", 90)];
/// Between columns, in letters.
const GAP: usize = 2;
const NARROWEST_TEXT: usize = 9;
/// The letters beyond ASCII that pdfLaTeX sets in its first font encoding, and those that need its second.
const IN_OT1: &str = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿĀāĂăĆćČčĎďĒēĖėĚěĞğĪīİıŁłŃńŇňŌōŐőŒœŘřŚśŞşŠšŤťŪūŮůŰűŸŹźŻżŽž–—‘’“”…×·°±£§";
const IN_T1: &str = "ÐÞðþĄąĐđĘęĮįŊŋŲų«»„";

pub fn write(caption: &str, table: &Table) -> String {
    let (size, widths) = fit(table);
    let column = |(column, width): (&Column, &Width)| match width {
        Width { share: Some(share), .. } => format!("p{{{share:.3}\\linewidth}}"),
        _ if column.holds_figures => "r".into(),
        _ => "l".into(),
    };
    let columns: String = table.columns.iter().zip(&widths).map(column).collect();
    let row = |cells: Vec<&str>, is_head: bool| {
        let cells = cells.into_iter().zip(&table.columns).zip(&widths);
        let set = cells.map(|((cell, column), width)| match column.holds_figures {
            true if is_head => stacked(cell),
            true => escape(cell).replace("-{}", "$-$"),
            // Without the space, TeX would never break the first word.
            false if width.share.is_some() => {
                format!("\\raggedright\\hspace{{0pt}}{}", breakable(cell))
            }
            false => escape(cell),
        });
        format!("{} \\tabularnewline\n", set.collect::<Vec<_>>().join(" & "))
    };
    let head = row(table.columns.iter().map(|column| column.head).collect(), true);
    let tabular = |rows: &[Vec<String>]| {
        let body = rows.iter().map(|cells| row(cells.iter().map(String::as_str).collect(), false));
        format!(
            "\\noindent\\begin{{tabular}}{{@{{}}{columns}@{{}}}}\n\\toprule\n{head}\\midrule\n{}\\bottomrule\n\\end{{tabular}}%\n",
            body.collect::<String>(),
        )
    };
    let parts: Vec<_> = pages(table, &widths).into_iter().map(tabular).collect();
    // A comment ends at `^^M` too.
    let comment = one_line(caption).replace("^^", "^ ^ ");
    format!(
        "% {comment}\n% It needs \\usepackage{{booktabs}}.\n{{\\{size}\\setlength{{\\tabcolsep}}{{4pt}}%\n{}{}}}\n",
        stand_ins(table),
        parts.join("\\par\\medskip\n"),
    )
}

struct Width {
    letters: usize,
    /// Of the line, for a column whose text has to wrap.
    share: Option<f64>,
}

/// The largest type in which the table fits a line, or else a small one with the longest text wrapped.
fn fit(Table { columns, rows, .. }: &Table) -> (&'static str, Vec<Width>) {
    let natural = |(place, column): (usize, &Column)| {
        let head = match column.holds_figures {
            true => column.head.split(' ').map(str::len).max().unwrap_or(0),
            false => column.head.len(),
        };
        rows.iter().map(|row| row[place].width()).fold(head, usize::max)
    };
    let natural: Vec<_> = columns.iter().enumerate().map(natural).collect();
    let capped = |cap: usize| {
        let each = natural.iter().zip(columns);
        each.map(move |(&width, column)| if column.holds_figures { width } else { width.min(cap) })
    };
    let total = |cap: usize| capped(cap).map(|width| width + GAP).sum::<usize>();
    let fits = |cap: usize| SIZES.into_iter().find(|size| total(cap) <= size.1);
    let (size, line) =
        fits(usize::MAX).filter(|it| *it != SIZES[3]).or(fits(20)).unwrap_or(SIZES[3]);
    let cap = (NARROWEST_TEXT..=line).rfind(|&cap| total(cap) <= line).unwrap_or(NARROWEST_TEXT);
    let width = |(letters, &natural): (usize, _)| Width {
        letters,
        share: (letters < natural).then(|| letters as f64 / line as f64),
    };
    (size, capped(cap).zip(&natural).map(width).collect())
}

fn pages<'a>(table: &'a Table, widths: &[Width]) -> Vec<&'a [Vec<String>]> {
    let mut lines = 0;
    let pages = table.rows.split_inclusive(|row| {
        let each =
            row.iter().zip(widths).map(|(cell, it)| cell.width().div_ceil(it.letters.max(1)));
        lines += each.fold(1, usize::max);
        let is_full = lines >= LINES_A_PAGE;
        lines *= usize::from(!is_full);
        is_full
    });
    pages.collect()
}

/// A head over figures has a line for each word, which keeps its column narrow.
fn stacked(head: &str) -> String {
    match head.split_once(' ') {
        Some((first, rest)) => format!("\\shortstack[r]{{{}\\\\{}}}", escape(first), escape(rest)),
        None => escape(head),
    }
}

/// pdfLaTeX stops at a letter that it doesn't know, so each gets its number as a stand-in. That is
/// passed over by XeLaTeX and LuaLaTeX, and where the preamble has set the letter up.
fn stand_ins(table: &Table) -> String {
    let letters = table.rows.iter().flatten().flat_map(|cell| cell.chars());
    let is_rare = |it: &char| !it.is_ascii() && !IN_OT1.contains(*it) && !IN_T1.contains(*it);
    let stand_in = |letter: char| {
        let name = format!("\\csname u8:\\detokenize{{{letter}}}\\endcsname");
        let number = u32::from(letter);
        format!("\\expandafter\\providecommand{name}{{[U+{number:04X}]}}%\n")
    };
    letters.filter(is_rare).collect::<BTreeSet<_>>().into_iter().map(stand_in).collect()
}

fn breakable(text: &str) -> String {
    escape(text).replace("-{}", "-\\hspace{0pt}").replace(",{}", ",\\hspace{0pt}")
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        match letter {
            '&' | '%' | '$' | '#' | '{' | '}' => escaped.extend(['\\', letter]),
            // Only the typewriter font has these as letters, which can be found and copied.
            '_' | '^' | '~' | '"' => {
                escaped += &format!("\\texttt{{\\symbol{{{}}}}}", letter as u8)
            }
            '`' => escaped += "\\textasciigrave{}",
            '\\' => escaped += "\\textbackslash{}",
            '<' => escaped += "\\textless{}",
            '>' => escaped += "\\textgreater{}",
            '|' => escaped += "\\textbar{}",
            // At the start of a row these would belong to the command before.
            '[' | '*' => escaped.extend(['{', letter, '}']),
            // These would join up with what follows.
            '-' | ',' | '\'' => escaped.extend([letter, '{', '}']),
            _ if IN_T1.contains(letter) => {
                escaped += &format!("{{\\fontencoding{{T1}}\\selectfont {letter}}}")
            }
            _ => escaped.push(letter),
        }
    }
    escaped
}
