//! The `pegout` program.

fn main() -> std::process::ExitCode {
    pegout::Pegout::new().main()
}
