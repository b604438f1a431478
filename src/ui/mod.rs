//! What a person sees: the commands, and view-models with their two views. Each parses, calls
//! `run` or a game, and shows the answer.

mod cli;
mod models;
mod terminal;
mod web;
