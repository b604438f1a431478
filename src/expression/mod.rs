//! Tactics and conditions written in a config.
