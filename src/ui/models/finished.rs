//! The games that have been played to their end, which outlast "Play again".

use super::{Refusal, refuse};

pub struct Finished<T> {
    /// How it ended, in a sentence.
    pub summary: String,
    /// A line of a record file.
    pub record: String,
    /// What else its view-model needs of it.
    pub details: T,
}

/// Oldest first. They are numbered from 1.
pub struct FinishedGames<T>(Vec<Finished<T>>);

impl<T> Default for FinishedGames<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> FinishedGames<T> {
    /// Gives the game's number.
    pub fn keep(&mut self, game: Finished<T>) -> usize {
        self.0.push(game);
        self.0.len()
    }

    pub fn summaries(&self) -> Vec<String> {
        self.0.iter().map(|game| game.summary.clone()).collect()
    }

    pub fn get(&self, number: usize) -> Result<&Finished<T>, Refusal> {
        let found = number.checked_sub(1).and_then(|index| self.0.get(index));
        found.ok_or_else(|| Refusal(format!("There is no finished game {number}.")))
    }

    /// The text of a record file that holds one game, or else all of them.
    pub fn file(&self, number: Option<usize>) -> Result<String, Refusal> {
        let line = |game: &Finished<T>| format!("{}\n", game.record);
        match number {
            Some(number) => self.get(number).map(line),
            None if self.0.is_empty() => refuse("Finish a game first."),
            None => Ok(self.0.iter().map(line).collect()),
        }
    }
}
