//! A player's `branches`: which conditions in its code are its tactics, and what they are called.

use super::document::{Item, Node};
use crate::base::limits;
use crate::programs::Wanted;

pub fn read(list: &Node<'_>) -> Vec<Wanted> {
    list.elements(limits::TACTICS).iter().filter_map(read_entry).collect()
}

fn read_entry(entry: &Node<'_>) -> Option<Wanted> {
    if !matches!(entry.item, Item::Table(_)) {
        return Some(Wanted { lines: vec![read_line(entry)?], ..Wanted::default() });
    }
    let fields = entry.fields(&["lines", "line", "file", "name", "description"])?;
    let (_, lines) = fields.one_of(&["lines", "line"])?;
    let lines = match lines.item {
        Item::List(_) => lines.some_elements(limits::TACTICS),
        _ => std::slice::from_ref(lines),
    };
    let lines =
        lines.iter().map(read_line).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())?;
    let name = fields.text("name").trim().to_owned();
    if name.contains(char::is_control) {
        entry.mistake("a branch's name must be on one line");
    }
    Some(Wanted { file: fields.text("file"), lines, name, description: fields.text("description") })
}

fn read_line(node: &Node<'_>) -> Option<usize> {
    node.int(1..=u32::MAX.into()).map(|line| line as usize)
}
