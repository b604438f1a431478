//! Experiments from the outside: through the program, and through the public library.

mod commands;
mod core;
mod durability;
mod manual;
mod mistakes;
mod releases;
mod studies;
mod support;
