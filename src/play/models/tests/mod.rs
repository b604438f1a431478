//! The view-models, with no screen.

mod files;
mod fives;
mod tic_tac_toe;

use super::{Refusal, ViewModel};

/// Advances a view-model until it waits for the person.
fn settle(model: &mut impl ViewModel) {
    while model.is_busy() {
        std::thread::yield_now();
        model.advance();
    }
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
