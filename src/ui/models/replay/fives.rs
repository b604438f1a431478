//! Playing back a record of fives and threes.

use super::playback::{Moment, Names, OpenTable, Playback, SEATS, forfeit};
use crate::base::counting::counted;
use crate::engine::Seat;
use crate::games::fives_and_threes::record::Record;
use crate::games::fives_and_threes::{FivesAndThrees, Table};
use crate::ui::models::fives::scene::{Scene, pips};
use crate::ui::models::fives::story::Story;

/// `assumed` is for a record that carries no rules, unless only the default ones fit it.
pub fn play_back(line: &str, assumed: FivesAndThrees) -> serde_json::Result<Playback> {
    let (record, names) = (Record::parse(line)?, Names::in_line(line));
    let fits = |rules: &FivesAndThrees| record.replay(*rules, |_| {}).is_ok();
    let guess = || [assumed, FivesAndThrees::default()].into_iter().find(fits);
    let rules = record.rules.or_else(guess).unwrap_or(assumed);

    let players = names.told_apart(SEATS);
    let (story, mut moments) = (Story { names: [&players[0], &players[1]] }, Vec::new());
    let checked = record.replay(rules, |frame| {
        let mut add = |table: &Table, events| {
            let hands = [Seat::P1, Seat::P2].map(|seat| table.hand(seat).map(pips).collect());
            let table = OpenTable::FivesAndThrees { scene: Scene::of(table, frame.round), hands };
            moments.push(Moment { table, round: Some(frame.round), events });
        };
        if frame.before.view().history().is_empty() {
            add(frame.before, vec![story.of_deal(frame.before, frame.round)]);
        }
        add(frame.after, story.of_drop(frame.before, frame.choice, frame.after, frame.progress));
    });
    if let (Ok(()), Some(seat), Some(last)) = (&checked, record.forfeit, moments.last_mut()) {
        last.events.push(forfeit(&players, seat));
    }
    let about = format!("{} {}", names.introduction(SEATS), in_words(rules)).trim_start().into();
    Ok(Playback { moments, difference: checked.err(), players, about, unreadable: None })
}

fn in_words(rules: FivesAndThrees) -> String {
    let point = if rules.chip_out_point() { ", with a point for the last tile" } else { "" };
    let end = if rules.chip_out_ends_round() { ". An empty hand ends the round" } else { "" };
    format!("{} each, to {}{point}{end}.", counted(rules.hand_size(), "tile"), rules.target())
}
