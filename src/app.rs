//! The program as a value.

/// The whole program.
#[derive(Default)]
pub struct Pegout {}

impl Pegout {
    /// The program with its own games.
    pub fn new() -> Self {
        Self {}
    }

    /// Runs the command line.
    pub fn main(&self) -> std::process::ExitCode {
        crate::cli::main(self)
    }
}
