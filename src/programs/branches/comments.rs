//! A user's comments, as descriptions of what they stand by.

use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::Deserialize;

use crate::base::escape::shortened;

const LONGEST_DESCRIPTION: usize = 300;
/// A line that starts so lists what a function takes or gives, after saying what it does.
const INTERFACE_WORDS: [&str; 8] =
    ["input", "output", "args", "argument", "param", "return", "@", ":param"];

#[derive(Clone, Debug, Deserialize)]
pub struct Comment {
    pub line: usize,
    pub last_line: usize,
    pub column: usize,
    /// Whether no code comes before it on its line.
    pub is_alone: bool,
    /// Its words, without the marks that start and end it.
    pub text: String,
}

/// Joins each comment with those that go on beneath it. Code that is commented out describes nothing.
fn blocks(comments: &[Comment]) -> impl Iterator<Item = Comment> {
    let is_code = |text: &str| {
        let text = text.trim();
        text.starts_with('|') && text.contains(" = ")
            || ["if ", "elif "].iter().any(|word| text.starts_with(word)) && text.ends_with(':')
    };
    let joined = comments.iter().cloned().coalesce(|mut block, next| {
        if !next.is_alone || next.line != block.last_line + 1 || next.column != block.column {
            return Err((block, next));
        }
        block.text = format!("{}\n{}", block.text, next.text);
        Ok(Comment { last_line: next.last_line, ..block })
    });
    joined.filter(move |it| it.text.contains(char::is_alphabetic) && !it.text.lines().any(is_code))
}

/// The first comment that starts on one of these lines.
pub fn within(comments: &[Comment], lines: RangeInclusive<usize>) -> Option<String> {
    blocks(comments).find(|block| lines.contains(&block.line)).map(|block| block.text)
}

/// The comment that ends above a line, with at most `gap` lines between them.
pub fn above(comments: &[Comment], line: usize, gap: usize) -> Option<String> {
    let last = blocks(comments).take_while(|block| block.last_line < line).last()?;
    (last.is_alone && line - last.last_line <= gap + 1).then_some(last.text)
}

pub fn in_full(comment: &str) -> String {
    shortened(&lines(comment).flat_map(str::split_whitespace).join(" "), LONGEST_DESCRIPTION)
}

/// What a comment says that a function does, without the function's name before it.
pub fn first_sentence(comment: &str, name: &str) -> String {
    let is_of_interface = |line: &&str| {
        INTERFACE_WORDS.iter().any(|word| line.to_lowercase().starts_with(word))
            && line.contains(':')
    };
    let text = lines(comment).skip_while(|line| line.is_empty() || is_of_interface(line));
    let text = text.take_while(|line| !line.is_empty() && !is_of_interface(line)).join(" ");
    let named = text.strip_prefix(name).filter(|rest| rest.trim_start().starts_with([':', '-']));
    let text = named.map_or(&text[..], |rest| rest.trim_start_matches([':', '-', ' ']));
    let is_end = |&(index, _): &(usize, &str)| text[index + 2..].starts_with(char::is_uppercase);
    in_full(text.match_indices(". ").find(is_end).map_or(text, |(index, _)| &text[..=index]))
}

/// The lines, without the dashes, bars and stars with which people frame them.
fn lines(comment: &str) -> impl Iterator<Item = &str> {
    let is_frame = |letter: char| letter.is_whitespace() || "-|^*#=".contains(letter);
    comment.lines().map(move |line| line.trim_matches(is_frame))
}
