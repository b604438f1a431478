//! Values that several commands take.

use crate::plan::limits;

pub fn games(text: &str) -> Result<u64, String> {
    let games = text.replace('_', "").parse().ok().filter(|games| limits::GAMES.contains(games));
    games.ok_or_else(|| format!("give a whole number of games from 1 to {}", limits::GAMES.end()))
}

pub fn threads(text: &str) -> Result<usize, String> {
    let threads = text.parse().ok().filter(|threads| limits::THREADS.contains(threads));
    threads.ok_or_else(|| {
        format!("give a whole number of threads from 1 to {}", limits::THREADS.end())
    })
}
