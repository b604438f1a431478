//! A table for LaTeX to `\input`, with no package but `booktabs`.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::table::{Column, Table};
use crate::report::words::one_line;

/// A `tabular` can't break across pages, so a table with more lines is several.
const LINES_A_PAGE: usize = 40;
/// Each size of type, and how many of its digits fill a line of the `article` class.
const SIZES: [(&str, usize); 4] =
    [("normalsize", 68), ("small", 73), ("footnotesize", 79), ("scriptsize", 84)];
/// The gap between columns, in digits.
const GAP: usize = 2;
const NARROWEST_TEXT: usize = 11;
/// The letters beyond ASCII that pdfLaTeX sets in its first font encoding, and those that need its second.
const IN_OT1: &str = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿĀāĂăĆćČčĎďĒēĖėĚěĞğĪīİıŁłŃńŇňŌōŐőŒœŘřŚśŞşŠšŤťŪūŮůŰűŸŹźŻżŽž–—‘’“”…×·°±£§";
const IN_T1: &str = "ÐÞðþĄąĐđĘęĮįŊŋŲų«»„";

pub fn write(caption: &str, table: &Table) -> String {
    // A comment ends at `^^M` too.
    let comment = one_line(caption).replace("^^", "^ ^ ");
    let parts: Vec<_> = side_by_side(table).iter().flat_map(tabulars).collect();
    format!(
        "% {comment}\n% It needs \\usepackage{{booktabs}}.\n{{\\setlength{{\\tabcolsep}}{{4pt}}%\n{}{}}}\n",
        stand_ins(table),
        parts.join("\\par\\medskip\n"),
    )
}

/// A table that no type would fit in a line is cut in two. Each has the columns that name the rows.
fn side_by_side(table: &Table) -> Vec<Table> {
    let all = table.columns.len();
    let names = table.columns.iter().position(|column| !column.holds_figures).map_or(0, |first| {
        first + table.columns[first..].iter().take_while(|column| !column.holds_figures).count()
    });
    let is_too_wide = fit(table).1.iter().map(|it| it.letters + GAP).sum::<usize>() > SIZES[3].1;
    let middle = if is_too_wide && all > names + 1 { (names + all).div_ceil(2) } else { all };
    let parts = [names..middle, middle..all].into_iter().take(1 + usize::from(middle < all));
    parts.map(|part| table.with_columns(|index| index < names || part.contains(&index))).collect()
}

fn tabulars(table: &Table) -> Vec<String> {
    let (size, widths) = fit(table);
    let column = |(column, width): (&Column, &Width)| match width {
        Width { share: Some(share), .. } => format!("p{{{share:.3}\\linewidth}}"),
        _ if column.holds_figures => "r".into(),
        _ => "l".into(),
    };
    let columns: String = table.columns.iter().zip(&widths).map(column).collect();
    let row = |cells: Vec<&str>, is_head: bool| {
        let cells = cells.into_iter().zip(&table.columns).zip(&widths);
        let mut set = cells.map(|((cell, column), width)| match column.holds_figures {
            true if is_head => stacked(cell),
            true => escape(cell).replace("-{}", "$-$"),
            // Without the space, TeX would never break the first word.
            false if width.share.is_some() => {
                format!("\\raggedright\\hspace{{0pt}}{}", breakable(cell))
            }
            false => escape(cell),
        });
        format!("{} \\tabularnewline\n", set.join(" & "))
    };
    let head = row(table.columns.iter().map(|column| column.head).collect(), true);
    let tabular = |rows: &[Vec<String>]| {
        let body = rows.iter().map(|cells| row(cells.iter().map(String::as_str).collect(), false));
        format!(
            "\\{size}\\noindent\\begin{{tabular}}{{@{{}}{columns}@{{}}}}\n\\toprule\n{head}\\midrule\n{}\\bottomrule\n\\end{{tabular}}%\n",
            body.collect::<String>(),
        )
    };
    pages(table, &widths).into_iter().map(tabular).collect()
}

/// The rough width of some text, in digits.
fn width(text: &str) -> usize {
    let tenths = text.chars().map(|letter| match letter {
        '.' | ',' | ' ' | 'i' | 'l' | '(' | ')' => 7,
        '+' | '-' | '%' | '<' | '>' | '×' | '&' | '=' | 'm' | 'w' | 'A'..='Z' => 16,
        _ if is_rare(letter) => 90,
        _ => 10,
    });
    tenths.sum::<usize>().div_ceil(10)
}

fn is_rare(letter: char) -> bool {
    !letter.is_ascii() && !IN_OT1.contains(letter) && !IN_T1.contains(letter)
}

struct Width {
    letters: usize,
    /// The share of the line, for a column whose text has to wrap.
    share: Option<f64>,
}

/// The largest type in which the table fits a line, or else a small one with the longest text wrapped.
fn fit(Table { columns, rows, .. }: &Table) -> (&'static str, Vec<Width>) {
    let natural = |(index, column): (usize, &Column)| {
        let head = match column.holds_figures {
            true => column.head.splitn(2, ' ').map(width).max().unwrap_or(0),
            false => width(column.head),
        };
        rows.iter().map(|row| width(&row[index])).fold(head, usize::max)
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
    let fitted = |(letters, &natural): (usize, _)| Width {
        letters,
        share: (letters < natural).then(|| letters as f64 / line as f64),
    };
    (size, capped(cap).zip(&natural).map(fitted).collect())
}

fn pages<'a>(table: &'a Table, widths: &[Width]) -> Vec<&'a [Vec<String>]> {
    let mut lines = 0;
    let pages = table.rows.split_inclusive(|row| {
        let each = row.iter().zip(widths).map(|(cell, it)| width(cell).div_ceil(it.letters.max(1)));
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
    let stand_in = |letter: char| {
        let name = format!("\\csname u8:\\detokenize{{{letter}}}\\endcsname");
        let number = u32::from(letter);
        format!("\\expandafter\\providecommand{name}{{[U+{number:04X}]}}%\n")
    };
    letters.filter(|&it| is_rare(it)).collect::<BTreeSet<_>>().into_iter().map(stand_in).collect()
}

fn breakable(text: &str) -> String {
    let pieces = text.split_inclusive(|letter| matches!(letter, '-' | ',') || is_rare(letter));
    pieces.map(escape).join("\\hspace{0pt}")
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
