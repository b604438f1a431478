//! pegout with one more tactic, written in Rust. It gets every command, study and report:
//!
//! ```text
//! cargo run --release --example own_tactic -- match win,highest,shed-heavy win,highest
//! ```

use std::process::ExitCode;

use pegout::games::fives_and_threes::{self, Play, View};
use pegout::{Entry, Moves, Param, Pegout};

/// A plain function is a tactic. Keeping no move means that it doesn't apply.
fn shed_heavy(_: &View, candidates: Moves) -> Moves {
    candidates.maximising(|choice| {
        let tile = Play::from(choice).tile;
        f64::from(tile.high() + tile.low())
    })
}

/// A tactic with a parameter, which configs can set and `[[sweep]]` can vary.
fn timid() -> Entry<fives_and_threes::FivesAndThrees> {
    let params = [Param::int("most", 4, 0..=8, "the largest reply to allow")];
    Entry::with_params("timid", "moves that allow no big reply", &params, |_, settings| {
        let most: u8 = settings.int("most");
        Ok(move |view: &View, candidates: Moves| {
            candidates.such_that(|choice| view.worst_reply(choice) <= most)
        })
    })
}

fn main() -> ExitCode {
    let catalogue = fives_and_threes::catalogue()
        .tactic(Entry::new("shed-heavy", "the tiles with the most pips", shed_heavy))
        .tactic(timid())
        .player(
            "mine",
            "takes the points, then plays safe",
            "win,highest,timid(most=3),shed-heavy",
        );
    Pegout::new().game(catalogue).main()
}
