//! What differs between Unix and Windows. Each has the same names.

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

pub use system::*;

/// What a bot has written on one of its outputs.
#[derive(Default)]
pub struct Stream {
    pub bytes: Vec<u8>,
    pub is_closed: bool,
}

const READ_BYTES: usize = 1 << 16;
