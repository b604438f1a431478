//! The view-models, with no screen.

mod files;
mod fives;
mod tic_tac_toe;

use std::time::{Duration, Instant};

use super::{Refusal, ViewModel};

/// Looks until something is found. It fails where another wait would hang.
#[track_caller]
pub(super) fn wait_for<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "it never came about");
        std::thread::yield_now();
    }
}

/// Advances a view-model until it waits for the person.
fn settle(model: &mut impl ViewModel) {
    wait_for(|| {
        model.advance();
        (!model.is_busy()).then_some(())
    });
}

fn obey<M: ViewModel>(model: &mut M, command: M::Command) {
    model.execute(command).unwrap();
    settle(model);
}

fn shown(model: &impl ViewModel) -> serde_json::Value {
    serde_json::to_value(model.properties()).unwrap()
}

/// The reason for refusing a command, having checked that nothing changed.
fn refusal<M: ViewModel>(model: &mut M, command: M::Command) -> String {
    let before = shown(model);
    let Refusal(why) = model.execute(command).unwrap_err();
    assert_eq!(shown(model), before);
    why
}
