//! The open games: one view-model for each tab.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::ui::models::{Refusal, ViewModel};

pub const MAX_TABS: usize = 64;
/// After this long with no word from its page, a game is paused, and may be closed to make room.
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

    fn set_paused(&mut self, is_paused: bool);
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

    fn set_paused(&mut self, is_paused: bool) {
        if is_paused { self.pause() } else { self.resume() }
    }
}

struct OpenTab {
    tab: Arc<Mutex<dyn Tab>>,
    last_request: Instant,
    /// Its page has gone, though it may come back.
    has_left: bool,
    is_paused: bool,
}

pub struct Tabs {
    open: Mutex<HashMap<String, OpenTab>>,
    patience: Duration,
}

impl Default for Tabs {
    fn default() -> Self {
        Self { open: Mutex::default(), patience: PATIENCE }
    }
}

impl Tabs {
    /// The new tab's id, unless the limit on tabs is reached.
    pub fn add(&self, model: impl ViewModel) -> Option<String> {
        let mut open = lock(&self.open);
        if open.len() >= MAX_TABS {
            let (id, stalest) =
                open.iter().min_by_key(|(_, tab)| (!tab.has_left, tab.last_request))?;
            let id = self.is_abandoned(stalest).then(|| id.clone())?;
            open.remove(&id);
        }
        let id = format!("{:016x}", RandomState::new().hash_one(open.len()));
        let (tab, last_request) = (Arc::new(Mutex::new(model)), Instant::now());
        open.insert(id.clone(), OpenTab { tab, last_request, has_left: false, is_paused: false });
        Some(id)
    }

    /// Returns `None` if there is no such tab. Other tabs don't wait for the answer.
    pub fn answer(&self, id: &str, call: Call<'_>) -> Option<serde_json::Result<Value>> {
        let (tab, was_paused) = lock(&self.open).get_mut(id).map(|open| {
            (open.last_request, open.has_left) = (Instant::now(), false);
            (open.tab.clone(), mem::take(&mut open.is_paused))
        })?;
        let mut tab = lock(&tab);
        if was_paused {
            tab.set_paused(false);
        }
        Some(tab.answer(call))
    }

    pub fn leave(&self, id: &str) {
        lock(&self.open).entry(id.into()).and_modify(|open| open.has_left = true);
    }

    pub fn close(&self, id: &str) {
        lock(&self.open).remove(id);
    }

    /// Pauses abandoned games, whose searches might never end. A page that crashed can't say that it has left.
    pub fn pause_abandoned(&self) {
        let mut tabs = lock(&self.open);
        for open in tabs.values_mut().filter(|it| !it.is_paused && self.is_abandoned(it)) {
            if let Ok(mut tab) = open.tab.try_lock() {
                tab.set_paused(true);
                open.is_paused = true;
            }
        }
    }

    fn is_abandoned(&self, open: &OpenTab) -> bool {
        open.has_left || open.last_request.elapsed() >= self.patience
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
    fn a_tab_that_has_left_makes_room_before_one_that_is_only_idle() {
        let tabs = impatient();
        let ids: Vec<_> = (0..MAX_TABS).map(|_| tabs.add(Trains::default()).unwrap()).collect();
        tabs.leave(&ids[9]);
        tabs.add(Trains::default()).unwrap();
        assert!(tabs.answer(&ids[9], Call::Advance).is_none());
    }

    #[test]
    fn a_game_that_is_left_stops_searching_and_goes_on_when_its_page_is_back() {
        let tabs = Tabs::default();
        let options = Options { first: Side::Computer, ..Options::default() };
        let id = tabs.add(TicTacToe::new(options, Searches::at_most(0)).unwrap()).unwrap();
        let tab = lock(&tabs.open)[&id].tab.clone();
        tabs.leave(&id);
        tabs.pause_abandoned();
        assert_eq!(lock(&tab).answer(Call::Advance).unwrap()["busy"], false);
        assert_eq!(tabs.answer(&id, Call::Advance).unwrap().unwrap()["busy"], true);
    }
}
