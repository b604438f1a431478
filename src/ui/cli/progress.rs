//! Showing how the work is going: notes on standard error, and a bar if that is a terminal.

use std::fmt::Write;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::output;
use crate::base::counting::count;
use crate::runner::{Event, Observer, Stage};

/// Lines of progress are for a program that shows it in its own way, and come no oftener than this.
const BETWEEN_LINES: Duration = Duration::from_millis(200);

pub fn observer() -> Observer {
    Observer::new(show_events())
}

/// Any bar that is left clears itself when this is dropped.
pub fn show_events() -> impl Fn(Event) + Send + Sync + 'static {
    let shown = Mutex::new(None);
    let in_lines = std::env::var_os("PEGOUT_PROGRESS").is_some_and(|how| how == "lines");
    let last_line = Mutex::new(Instant::now());
    move |event| {
        let mut shown = shown.lock().unwrap_or_else(PoisonError::into_inner);
        let bar = shown.take().filter(|_| matches!(event, Event::Progress { .. }));
        match event {
            Event::Progress { stage, done, total } if in_lines => {
                let mut last = last_line.lock().unwrap_or_else(PoisonError::into_inner);
                if last.elapsed() >= BETWEEN_LINES {
                    *last = Instant::now();
                    output::note(format_args!("progress: {} {done} {total}", name(stage)));
                }
            }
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
            Event::Resuming { stored, wanted } => {
                let (stored, wanted) = (count(stored), count(wanted));
                output::note(format_args!(
                    "resuming: {stored} of {wanted} games are already stored"
                ));
            }
            Event::Played { games, time } => {
                let (games, seconds) = (count(games), time.as_secs_f64());
                output::note(format_args!("played {games} games in {seconds:.1} s"));
            }
            Event::Stopped => output::note(
                "the finished games are stored; the same command, without --fresh, goes on from there",
            ),
        }
    }
}

fn name(stage: Stage) -> &'static str {
    match stage {
        Stage::Playing => "playing",
        Stage::Sampling => "sampling",
        Stage::Recording => "recording",
        Stage::Judging => "judging",
    }
}

fn new_bar(stage: Stage) -> ProgressBar {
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
        .with_message(name(stage))
        .with_finish(ProgressFinish::AndClear)
}
