//! What the documents say of who sits where, for any number of teams.

use crate::engine::Seating;
use crate::report::document::{Text, say};
use crate::report::words::fixed;

/// As ` against greedy`, with its space. It is empty for nobody, who is the opponent of a single team.
pub fn against(opponent: &str) -> Text {
    if opponent.is_empty() { Text::default() } else { say!(" against {}", Text::name(opponent)) }
}

/// The same words as a label in a plot.
pub fn label(against: Text) -> String {
    against.to_string().trim_start().into()
}

/// The same words after a comma, if there are any.
pub fn aside(against: Text) -> Text {
    if against.is_empty() { against } else { say!(",{}", against) }
}

/// As `25%` or `33.3%`.
pub fn share_in_words(share: f64) -> String {
    fixed(100.0 * share, 1).trim_end_matches(".0").to_owned() + "%"
}

/// How to read the main figures. With two teams that goes without saying.
pub fn meaning_of_figures(seating: Seating) -> Option<String> {
    match seating.teams {
        1 => Some("There is no opponent, so players are judged by their mean score.".into()),
        2 => None,
        _ => Some(format!(
            "A player has one of the {} and its opponent has the others, so an even share of the wins is {}, or more where draws are common.",
            places(seating),
            share_in_words(seating.even_share()),
        )),
    }
}

/// As `4 seats` or `3 teams`.
fn places(Seating { seats, teams, .. }: Seating) -> String {
    format!("{teams} {}", if seats == teams { "seats" } else { "teams" })
}

/// For the method: how a referee's seats are filled, and who has won.
pub fn rotation(seating @ Seating { seats, teams, .. }: Seating, is_paired: bool) -> String {
    let (place, score) = match seats == teams {
        true => ("seat", ""),
        false => ("team", " A team's score is the mean of its seats'."),
    };
    let filled = match (seats, teams) {
        (1, _) => "The player plays alone.".into(),
        (_, 1) => format!("The {seats} seats are one team, and the player takes them all.{score}"),
        _ => format!(
            "The player takes one of the {}, and its opponent takes {}. {}{score} The highest score \
             wins, and a shared first place is a draw, which counts as half a win.",
            places(seating),
            if seating.is_duel() { "the other" } else { "all the others" },
            match is_paired {
                true => format!("Each deal is played with the player once in each {place}."),
                false => format!("The player takes each {place} in turn."),
            },
        ),
    };
    let draws = match teams {
        ..=2 => "",
        _ => " Where draws are common, equal players therefore all win more than an even share.",
    };
    let deals = match is_paired {
        true => {
            "A deal is the seed that the game is given. Every player meets the same deals, which \
                 takes much of the luck out of the difference between two of them."
        }
        false => "Every game has a seed of its own.",
    };
    format!("{filled}{draws} {deals}")
}
