//! The open games: one view-model for each tab.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::ui::models::{Refusal, ViewModel};

pub const MAX_TABS: usize = 64;
/// After this long with no word from its page, a game loses its search, and may lose its place.
const PATIENCE: Duration = Duration::from_secs(5 * 60);

/// What a page asks of its view-model.
pub enum Call<'a> {
    Advance,
    Command(&'a [u8]),
    Open(&'a [u8]),
}

/// A [`ViewModel`] in JSON.
pub trait Tab: Send {
    /// Fails only if a command is not one of this view-model's.
    fn answer(&mut self, call: Call<'_>) -> serde_json::Result<Value>;
}

impl<M: ViewModel> Tab for M {
    fn answer(&mut self, call: Call<'_>) -> serde_json::Result<Value> {
        let refusal: Option<Refusal> = match call {
            Call::Command(json) => self.execute(serde_json::from_slice(json)?).err(),
            Call::Open(bytes) => self.open(bytes).err(),
            Call::Advance => {
                self.advance();
                None
            }
        };
        Ok(json!({ "properties": self.properties(), "busy": self.is_busy(), "refusal": refusal }))
    }
}

struct Open {
    tab: Arc<Mutex<dyn Tab>>,
    heard_from: Instant,
    is_busy: bool,
}

pub struct Tabs {
    open: Mutex<HashMap<String, Open>>,
    patience: Duration,
}

impl Default for Tabs {
    fn default() -> Self {
        Self { open: Mutex::default(), patience: PATIENCE }
    }
}

impl Tabs {
    /// The new tab's id, unless every place is in use.
    pub fn add(&self, model: impl ViewModel) -> Option<String> {
        let mut open = lock(&self.open);
        if open.len() >= MAX_TABS {
            let (id, stalest) = open.iter().min_by_key(|(_, tab)| tab.heard_from)?;
            let id = self.is_abandoned(stalest).then(|| id.clone())?;
            open.remove(&id);
        }
        let id = format!("{:016x}", RandomState::new().hash_one(open.len()));
        let (heard_from, is_busy) = (Instant::now(), model.is_busy());
        open.insert(id.clone(), Open { tab: Arc::new(Mutex::new(model)), heard_from, is_busy });
        Some(id)
    }

    /// None if there is no such tab. Other tabs don't wait for it.
    pub fn answer(&self, id: &str, call: Call<'_>) -> Option<serde_json::Result<Value>> {
        let tab = lock(&self.open).get(id)?.tab.clone();
        let answer = lock(&tab).answer(call);
        if let (Some(open), Ok(answer)) = (lock(&self.open).get_mut(id), &answer) {
            (open.heard_from, open.is_busy) = (Instant::now(), answer["busy"] == true);
        }
        Some(answer)
    }

    pub fn close(&self, id: &str) {
        lock(&self.open).remove(id);
    }

    /// A page that crashed can't say goodbye, and its search might never end.
    pub fn close_abandoned_searches(&self) {
        lock(&self.open).retain(|_, open| !(open.is_busy && self.is_abandoned(open)));
    }

    fn is_abandoned(&self, open: &Open) -> bool {
        open.heard_from.elapsed() >= self.patience
    }
}

fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::models::tic_tac_toe::{Options, TicTacToe};
    use crate::ui::models::trains::Trains;
    use crate::ui::models::{Searches, Side};

    fn impatient() -> Tabs {
        Tabs { patience: Duration::ZERO, ..Tabs::default() }
    }

    #[test]
    fn when_every_place_is_taken_the_longest_abandoned_tab_makes_room() {
        let tabs = impatient();
        let ids: Vec<_> = (0..MAX_TABS).map(|_| tabs.add(Trains::default()).unwrap()).collect();
        let is_open = |id: &&String| tabs.answer(id, Call::Advance).is_some();
        assert!(is_open(&&ids[0]));
        tabs.add(Trains::default()).unwrap();
        assert!(is_open(&&ids[0]));
        assert_eq!(ids.iter().filter(is_open).count(), MAX_TABS - 1);
    }

    #[test]
    fn only_an_abandoned_tab_that_is_searching_is_closed() {
        let tabs = impatient();
        let options = Options { first: Side::Computer, ..Options::default() };
        let searching = tabs.add(TicTacToe::new(options, Searches::at_most(0)).unwrap()).unwrap();
        let idle = tabs.add(Trains::default()).unwrap();
        tabs.close_abandoned_searches();
        assert!(tabs.answer(&searching, Call::Advance).is_none());
        assert!(tabs.answer(&idle, Call::Advance).is_some());
    }
}
