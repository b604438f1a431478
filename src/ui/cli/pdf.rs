//! `--pdf`.

use std::path::Path;

use super::output;
use crate::base::error::{Error, Result};
use crate::base::escape::{command_line, with_slashes};
use crate::run::pdf;

#[derive(clap::Args)]
pub struct Flag {
    /// Also write report.pdf and design.pdf, with Chrome, Chromium or Edge
    #[arg(long)]
    pdf: bool,
}

impl Flag {
    /// Does some work that writes a folder's documents, and then prints them if that was asked for.
    pub fn after(&self, folder: &Path, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let files = pdf::FILES.map(|name| folder.join(name));
        let again =
            command_line(&["pegout", "report", &with_slashes(folder), "--pdf"].map(String::from));
        if !self.pdf {
            let before: Vec<_> = files.iter().filter(|file| file.exists()).collect();
            work()?;
            if before.iter().any(|file| !file.exists()) {
                output::note(format_args!(
                    "A PDF that was out of date is removed. To print it again: {again}"
                ));
            }
            return Ok(());
        }
        pdf::check(folder)?.into_iter().for_each(output::warn);
        work()?;
        pdf::write(folder).map_err(|error| match error {
            Error::Failed(cause) => Error::Failed(format!(
                "{cause}\nAll else is written. To try again, with no more play: {again}\n\
                 Or open report.html in any browser, and print it from there."
            )),
            other => other,
        })?;
        output::note(format_args!("Printed {} and {}", files[0].display(), files[1].display()));
        Ok(())
    }
}
