//! The `[report]` table.

use crate::config::Node;
use crate::report::{Layout, Paper, Section};

const PAPERS: [(&str, Paper); 2] = [("a4", Paper::A4), ("letter", Paper::Letter)];
const SECTIONS: [(&str, Section); 14] = [
    ("summary", Section::Summary),
    ("contents", Section::Contents),
    ("introduction", Section::Introduction),
    ("players", Section::Players),
    ("round-robin", Section::RoundRobin),
    ("studies", Section::Studies),
    ("conclusion", Section::Conclusion),
    ("appendix", Section::Appendix),
    ("details", Section::Details),
    ("examples", Section::Examples),
    ("luck", Section::Luck),
    ("faults", Section::Faults),
    ("method", Section::Method),
    ("reproducing", Section::Reproducing),
];

pub fn read(table: Option<&Node<'_>>, has_roster: bool) -> Layout {
    let Some(fields) =
        table.and_then(|table| table.fields(&["paper", "omit", "anonymous", "feedback"]))
    else {
        return Layout::default();
    };
    let omitted = fields.get("omit").map_or(&[][..], |list| list.elements(2 * SECTIONS.len()));
    if !has_roster {
        fields.forbid(&["anonymous", "feedback"], "it is for a config with a [[roster]]");
    }
    let flag = |key| fields.get(key).and_then(Node::flag).unwrap_or(false);
    Layout {
        anonymous: flag("anonymous"),
        feedback: flag("feedback"),
        paper: fields.get("paper").and_then(|it| it.choice("paper", &PAPERS)).unwrap_or_default(),
        omit: omitted.iter().filter_map(|it| it.choice("section", &SECTIONS)).collect(),
    }
}
