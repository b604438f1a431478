//! Experiments from the outside: through the program, and through the public library.

mod commands;
mod core;
mod durability;
#[cfg(unix)]
mod faults;
mod manual;
mod mistakes;
mod releases;
mod studies;
mod support;
