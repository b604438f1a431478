//! What a search finds.

/// The best move in a position, and what it took to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Best<M, S> {
    /// The best move for whoever has the turn. None if the game is over or the depth limit is 0.
    pub choice: Option<M>,
    /// The worth of the position to the player whose side the search took.
    pub score: S,
    /// The positions visited, the root and the leaves included.
    pub nodes: u64,
}

impl<M, S: Copy + PartialOrd> Best<M, S> {
    /// A position scored as it stands.
    #[inline]
    pub(crate) fn leaf(score: S) -> Self {
        Self { choice: None, score, nodes: 1 }
    }

    /// The best so far, once one more move and the search below it are taken into account.
    #[inline]
    pub(super) fn after(so_far: Option<Self>, choice: M, below: &Self, maximising: bool) -> Self {
        let nodes = below.nodes + so_far.as_ref().map_or(1, |best| best.nodes);
        let beats = |score: S| if maximising { below.score > score } else { below.score < score };
        match so_far {
            Some(best) if !beats(best.score) => Self { nodes, ..best },
            _ => Self { choice: Some(choice), score: below.score, nodes },
        }
    }
}
