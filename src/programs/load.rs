//! Telling a slow bot from one that a busy machine has held up. Only Linux can.

use std::fs;
use std::time::Duration;

use super::memory::family;

/// Linux counts processor time in these for every program, whatever its own clock.
const CLOCK_TICK: Duration = Duration::from_millis(10);
/// A bot that is paused, or waits for a disk, is given this many times its limit.
const PATIENCE: u32 = 10;

/// What a bot and its children have had of the machine.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    processor: Duration,
    /// Whether a thread is running or waiting its turn to, and whether one is paused or waits for a disk.
    is_ready: bool,
    is_blocked: bool,
}

impl Usage {
    pub fn of(leader: u32) -> Self {
        let mut usage = Self::default();
        for process in family(leader) {
            // Its own time, and that of the children which have ended.
            let ticks = stat(&format!("/proc/{process}")).into_iter().skip(11).take(4);
            usage.processor +=
                CLOCK_TICK * ticks.filter_map(|it| it.parse::<u32>().ok()).sum::<u32>();
            for thread in
                fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten()
            {
                let state = stat(&thread.path().to_string_lossy()).into_iter().next();
                usage.is_ready |= state.as_deref() == Some("R");
                usage.is_blocked |= matches!(state.as_deref(), Some("D" | "T"));
            }
        }
        usage
    }

    /// Whether a bot that has passed its limit by the clock is still owed time, since it wants the
    /// processor and has had less than that limit of it.
    pub fn is_held_up(self, start: Self, waited: Duration, limit: Duration) -> bool {
        self.processor.saturating_sub(start.processor) < limit
            && (self.is_ready || self.is_blocked && waited < PATIENCE * limit)
    }
}

/// The fields of a `stat` file that follow the program's name.
fn stat(folder: &str) -> Vec<String> {
    let text = String::from_utf8_lossy(&fs::read(format!("{folder}/stat")).unwrap_or_default())
        .into_owned();
    text.rsplit(')').next().unwrap_or_default().split_whitespace().map(Into::into).collect()
}
