//! Confining a submission, and the compiler that is given its code.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod readable;

#[cfg(target_os = "linux")]
pub use linux::Walls;

fn refusal(why: &str) -> String {
    format!(
        "pegout can't confine submissions here, since {why}. Either run the roster on a machine or in a \
         container with Linux 6.12 or later, or add `trusted = true` to it, which gives them your own rights"
    )
}

/// Other systems have none.
#[cfg(not(target_os = "linux"))]
#[derive(Debug)]
pub enum Walls {}

#[cfg(not(target_os = "linux"))]
impl Walls {
    pub fn new(_: &[std::path::PathBuf], _: &[std::path::PathBuf]) -> Result<Self, String> {
        Err(refusal("this is not Linux"))
    }

    pub fn confine(
        &self,
        _: &mut std::process::Command,
        _: &std::path::Path,
        _: &std::path::Path,
        _: &[&std::path::Path],
    ) -> std::io::Result<()> {
        match *self {}
    }
}
