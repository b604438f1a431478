//! How much memory a bot has used.
//!
//! A limit on address space would refuse GHC, Java and Node, which reserve far more than they
//! touch, and would end each language in a different way. So resident memory is watched instead.

use std::fs;
use std::path::Path;

/// The most processes that are counted for one bot.
const MAX_PROCESSES: usize = 1024;

pub fn check_support() -> Result<(), String> {
    if Path::new("/proc/self/status").exists() {
        return Ok(());
    }
    Err("`memory_mb` needs Linux, where memory can be watched; leave it out".into())
}

/// The peak resident memory of a process and of each of its descendants, added up.
pub fn peak_mb(leader: u32) -> f64 {
    let mut waiting = vec![leader];
    let family = std::iter::from_fn(|| {
        let process = waiting.pop()?;
        waiting.extend(children(process));
        Some(process)
    });
    family.take(MAX_PROCESSES).filter_map(peak_kb).sum::<u64>() as f64 / 1024.0
}

fn peak_kb(process: u32) -> Option<u64> {
    let status = fs::read(format!("/proc/{process}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:").or(line.strip_prefix("VmRSS:")))?;
    line.split_whitespace().next()?.parse().ok()
}

fn children(process: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    lists.collect::<String>().split_whitespace().filter_map(|child| child.parse().ok()).collect()
}
