//! Experiments from the outside: through the program, and through the public library.

mod commands;
mod core;
mod durability;
mod mistakes;
mod studies;
mod support;
