//! The progress bar. It shows only when standard error is a terminal.

use std::fmt::Write;

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

/// A bar over this many games, which clears itself when dropped.
pub fn bar(what: &'static str, games: u64) -> ProgressBar {
    let speed = |state: &ProgressState, out: &mut dyn Write| {
        let _ = write!(out, "{}", HumanCount(state.per_sec() as u64));
    };
    let style = ProgressStyle::with_template(
        "{msg} {wide_bar:.cyan/dim} {human_pos}/{human_len} games, {speed} a second, {eta} left",
    );
    let style =
        style.expect("the template is valid").with_key("speed", speed).progress_chars("━╸─");
    ProgressBar::new(games)
        .with_style(style)
        .with_message(what)
        .with_finish(ProgressFinish::AndClear)
}
