//! Systems without `poll` and process groups. `check_support` refuses, so the rest is never called.

use std::io::{self, PipeReader, PipeWriter};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

pub fn check_support() -> Result<(), String> {
    Err("outside programs are supported only on Unix; on Windows, run pegout under WSL".into())
}

pub fn shortage(_: &io::Error) -> Option<&'static str> {
    None
}

pub fn is_unknown_format(_: &io::Error) -> bool {
    false
}

pub fn was_killed_outright(_: ExitStatus) -> bool {
    false
}

pub fn allow_many_files() {}

pub fn is_executable(_: &Path) -> bool {
    false
}

pub fn lead_group(_: &mut Command) {}

pub fn kill_group(_: u32) {}

pub enum Lifeline {}

impl Lifeline {
    pub fn to_group(_: u32) -> io::Result<Option<Self>> {
        Ok(None)
    }
}

pub fn never_block(_: &PipeWriter) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn unread(_: &PipeReader) -> usize {
    0
}

pub fn wait(_: [Option<&PipeReader>; 2], _: Option<&PipeWriter>, _: Duration) -> [bool; 2] {
    [false; 2]
}
