//! How much memory a bot has used.
//!
//! A limit on address space would refuse GHC, Java and Node, which reserve far more than they
//! touch, and would end each language in a different way. So resident memory is watched instead.

use std::fs;
use std::path::Path;

/// A roster's limit unless it sets one. Real entries take under 100 MB, and a Java machine a few hundred.
pub const ENTRANT_MEMORY_MB: Option<u64> =
    if cfg!(target_os = "linux") { Some(2000) } else { None };
/// The most processes that are counted for one bot.
const MAX_PROCESSES: usize = 1024;

pub fn check_support() -> Result<(), String> {
    if Path::new("/proc/self/status").exists() {
        return Ok(());
    }
    Err("`memory_mb` needs Linux, where memory can be watched; leave it out".into())
}

/// Whether a process and its descendants are over a limit together, or any has been by itself.
pub fn is_over(leader: u32, limit_mb: u64) -> bool {
    let family = family(leader);
    let peaks: Vec<_> =
        family.iter().filter_map(|&it| kilobytes(it, "status", &["VmHWM:", "VmRSS:"])).collect();
    // Proportional sizes count a shared page once, but are slow to read, so they come last.
    let shares = || {
        family.iter().filter_map(|&it| {
            kilobytes(it, "smaps_rollup", &["Pss:"])
                .or_else(|| kilobytes(it, "status", &["VmRSS:"]))
        })
    };
    let limit = limit_mb << 10;
    peaks.iter().sum::<u64>() > limit
        && (peaks.iter().any(|&peak| peak > limit) || shares().sum::<u64>() > limit)
}

/// A process and its descendants.
pub fn family(leader: u32) -> Vec<u32> {
    let mut waiting = vec![leader];
    let family = std::iter::from_fn(|| {
        let process = waiting.pop()?;
        waiting.extend(children(process));
        Some(process)
    });
    family.take(MAX_PROCESSES).collect()
}

/// The first figure with one of these labels in a file about a process.
fn kilobytes(process: u32, file: &str, labels: &[&str]) -> Option<u64> {
    let text = fs::read(format!("/proc/{process}/{file}")).ok()?;
    let text = String::from_utf8_lossy(&text);
    let line =
        text.lines().find_map(|line| labels.iter().find_map(|label| line.strip_prefix(label)))?;
    line.split_whitespace().next()?.parse().ok()
}

fn children(process: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    lists.collect::<String>().split_whitespace().filter_map(|child| child.parse().ok()).collect()
}
