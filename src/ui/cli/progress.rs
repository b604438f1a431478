//! Showing how the work is going: notes on standard error, and a bar if that is a terminal.

use std::fmt::Write;
use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::output;
use crate::base::counting::count;
use crate::runner::{Event, Observer, Stage};

pub fn observer() -> Observer {
    Observer::new(show_events())
}

/// Any bar that is left clears itself when this is dropped.
pub fn show_events() -> impl Fn(Event) + Send + Sync + 'static {
    let shown = Mutex::new(None);
    move |event| {
        let mut shown = shown.lock().unwrap_or_else(PoisonError::into_inner);
        let bar = shown.take().filter(|_| matches!(event, Event::Progress { .. }));
        match event {
            Event::Progress { done, total, .. } if done == total => {}
            Event::Progress { stage, done, total } => {
                let bar = shown.insert(bar.unwrap_or_else(|| new_bar(stage)));
                if bar.length() != Some(total) {
                    bar.set_length(total);
                }
                bar.set_position(done);
            }
            Event::Warning(warning) => output::warn(warning),
            Event::Note(note) => output::note(note),
            Event::Resuming { stored, wanted } => output::note(format_args!(
                "resuming: {} of {} games are already stored",
                count(stored),
                count(wanted)
            )),
            Event::Played { games, time } => {
                output::note(format_args!(
                    "played {} games in {:.1} s",
                    count(games),
                    time.as_secs_f64()
                ));
            }
            Event::Stopped => output::note(
                "the finished games are stored; the same command, without --fresh, goes on from there",
            ),
        }
    }
}

fn new_bar(stage: Stage) -> ProgressBar {
    let what = match stage {
        Stage::Playing => "playing",
        Stage::Sampling => "sampling",
        Stage::Recording => "recording",
        Stage::Judging => "judging",
    };
    let speed = |state: &ProgressState, out: &mut dyn Write| {
        let _ = out.write_str(&count(state.per_sec() as u64));
    };
    let style = ProgressStyle::with_template(
        "{msg} {wide_bar:.cyan/dim} {human_pos}/{human_len} games, {speed} a second, {eta} left",
    );
    let style =
        style.expect("the template is valid").with_key("speed", speed).progress_chars("━╸─");
    ProgressBar::no_length()
        .with_style(style)
        .with_message(what)
        .with_finish(ProgressFinish::AndClear)
}
