//! A document's headings, for its table of contents and its links.

use super::{Block, Link, Text};

/// The section whose own parts are in the table of contents too.
pub const APPENDIX: &str = "Appendix";

pub struct Entry<'a> {
    /// The heading's index among the blocks.
    pub index: usize,
    pub is_part: bool,
    pub heading: &'a str,
}

/// The sections that come after the table of contents.
pub fn contents(blocks: &[Block]) -> Vec<Entry<'_>> {
    let (mut entries, mut is_detailed) = (Vec::new(), false);
    let after = blocks.iter().enumerate().skip_while(|(_, it)| !matches!(it, Block::Contents));
    for (index, block) in after {
        let Block::Heading(level, heading) = block else { continue };
        if *level == 2 {
            is_detailed = heading == APPENDIX;
        }
        if *level == 2 || *level == 3 && is_detailed {
            entries.push(Entry { index, is_part: *level == 3, heading });
        }
    }
    entries
}

/// The index of the first heading in these words.
pub fn find(blocks: &[Block], words: &str) -> Option<usize> {
    blocks.iter().position(|block| matches!(block, Block::Heading(_, heading) if heading == words))
}

/// Takes out each paragraph of links that leads to a section which was left out.
pub fn drop_dead_links(blocks: &mut Vec<Block>) {
    let is_dead = |Text(spans): &Text| {
        let mut links = spans.iter().filter_map(|span| span.link.as_ref());
        links.any(|link| matches!(link, Link::Section(words) if find(blocks, words).is_none()))
    };
    let dead: Vec<_> =
        blocks.iter().map(|block| matches!(block, Block::Links(text) if is_dead(text))).collect();
    let mut dead = dead.into_iter();
    blocks.retain(|_| dead.next() == Some(false));
}
