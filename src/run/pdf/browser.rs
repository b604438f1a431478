//! Finding Chrome, Chromium or Edge, and having it print a page.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use crate::base::error::{Error, Result};
use crate::engine::interrupted;
use crate::programs::{Group, executable};
use crate::store::Folder;

const BROWSER_VARIABLE: &str = "PEGOUT_BROWSER";
const LIMIT_VARIABLE: &str = "PEGOUT_BROWSER_SECONDS";
const USUAL_LIMIT: Duration = Duration::from_secs(120);
/// How long a browser may take to exit after printing, or to print after its launcher has exited.
const GRACE: Duration = Duration::from_secs(5);
/// Chrome makes a socket in the temporary folder, and the path of a socket is at most about 100 bytes.
const LONGEST_TMPDIR: usize = 40;
/// Each is the name of a program too.
const FLATPAKS: [&str; 3] = ["com.google.Chrome", "org.chromium.Chromium", "com.microsoft.Edge"];
const ON_PATH: [&str; 8] = [
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "microsoft-edge-stable",
    "chrome",
    "msedge",
];
const FLAGS: [&str; 13] = [
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--disable-extensions",
    // Otherwise the system may ask for the password of its key ring.
    "--password-store=basic",
    "--use-mock-keychain",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-pdf-header-footer",
    "--generate-pdf-document-outline",
];

pub struct Browser {
    program: PathBuf,
    limit: Duration,
    /// Where to put a page for it, the likeliest first. None stands for the result folder.
    places: Vec<Option<PathBuf>>,
}

impl Browser {
    /// The error tells the user how to get a browser.
    pub fn find() -> Result<Self, String> {
        let setting = |name| env::var_os(name).filter(|value| !value.is_empty());
        let find = |program: &Path| executable(Path::new(""), program.to_str()?);
        let program = match setting(BROWSER_VARIABLE) {
            Some(named) => find(named.as_ref()).ok_or_else(|| {
                let named = named.display();
                format!("{BROWSER_VARIABLE} is {named}, which is not a program that can be run")
            })?,
            None => {
                let mut candidates =
                    ON_PATH.into_iter().chain(FLATPAKS).map(PathBuf::from).chain(installed());
                candidates.find_map(|path| find(&path)).ok_or(format!(
                    "a PDF needs Chrome, Chromium or Edge, and none was found: install one, or put \
                     its path in {BROWSER_VARIABLE}"
                ))?
            }
        };
        let limit = setting(LIMIT_VARIABLE).map_or(Some(USUAL_LIMIT), |seconds| {
            Duration::try_from_secs_f64(seconds.to_str()?.trim().parse().ok()?).ok()
        });
        let limit = limit.ok_or(format!("{LIMIT_VARIABLE} must be a number of seconds"))?;
        Ok(Self { places: places(&program), program, limit })
    }

    /// Prints from the first place that the browser can use.
    pub fn print(&mut self, html: &str, folder: &Folder) -> Result<Vec<u8>> {
        let mut first_failure = None;
        for place in self.places.clone() {
            let elsewhere =
                |it: &PathBuf| tempfile::Builder::new().prefix("pegout-").tempdir_in(it);
            let scratch = match place.as_ref().map(elsewhere) {
                None => folder.scratch()?,
                Some(Ok(scratch)) => scratch,
                Some(Err(_)) => continue,
            };
            match self.print_in(html, scratch.path())? {
                Ok(pdf) => {
                    self.places = vec![place];
                    return Ok(pdf);
                }
                Err(failure) => _ = first_failure.get_or_insert(failure),
            }
        }
        Err(first_failure.unwrap_or_else(|| Error::Failed("there is nowhere to print from".into())))
    }

    /// `scratch` is an empty folder, for the page and a profile. The inner error is that nothing was printed.
    fn print_in(&self, html: &str, scratch: &Path) -> Result<Result<Vec<u8>>> {
        let failed = |what: String| Error::Failed(format!("{} {what}", self.program.display()));
        let [pdf, log] = ["page.pdf", "log"].map(|name| scratch.join(name));
        let mut browser = self
            .start(html, &pdf, &log)
            .map_err(|cause| failed(format!("could not be started: {cause}")))?;
        let (start, mut grace_start) = (Instant::now(), None);
        loop {
            let status = browser.status();
            let printed =
                fs::read(&pdf).ok().filter(|pdf| pdf.trim_ascii_end().ends_with(b"%%EOF"));
            let has_waited = (status.is_some() || printed.is_some())
                && grace_start.get_or_insert_with(Instant::now).elapsed() > GRACE;
            match (printed, status) {
                _ if interrupted() => return Err(Error::Interrupted),
                (Some(pdf), status) if status.is_some() || has_waited => return Ok(Ok(pdf)),
                (None, Some(status)) if !status.success() || has_waited => {
                    let said = fs::read_to_string(&log).unwrap_or_default();
                    // After the cause, a crash reporter may have more to say.
                    let cause = said
                        .lines()
                        .find(|it| it.contains(":FATAL:"))
                        .or(said.trim_end().lines().last());
                    let said = cause.map(|it| format!("; it said: {it}")).unwrap_or_default();
                    return Ok(Err(failed(format!("printed nothing ({status}){said}"))));
                }
                (None, None) if start.elapsed() > self.limit => {
                    let seconds = self.limit.as_secs_f64();
                    return Err(failed(format!(
                        "was stopped after {seconds} s; {LIMIT_VARIABLE} can allow it longer"
                    )));
                }
                _ => thread::sleep(Duration::from_millis(50)),
            }
        }
    }

    fn start(&self, html: &str, pdf: &Path, log: &Path) -> io::Result<Group> {
        let pdf = std::path::absolute(pdf)?;
        let (page, profile) = (pdf.with_extension("html"), pdf.with_file_name("profile"));
        fs::write(&page, html)?;
        let mut command = Command::new(&self.program);
        command.args(FLAGS).args(is_root().then_some("--no-sandbox"));
        for (flag, path) in [("--user-data-dir=", &profile), ("--print-to-pdf=", &pdf)] {
            command.arg([flag.as_ref(), path.as_os_str()].into_iter().collect::<OsString>());
        }
        command.arg(file_url(&page));
        if cfg!(unix) && env::temp_dir().as_os_str().len() > LONGEST_TMPDIR {
            command.env("TMPDIR", "/tmp");
        }
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(log)?);
        Group::spawn(command)
    }
}

/// A snap reads only those folders of the home that aren't hidden, and a Flatpak perhaps only its
/// own. Neither shares our `/tmp`. A snap may stand behind any script, so the home is always tried.
fn places(program: &Path) -> Vec<Option<PathBuf>> {
    let home = dirs::home_dir().filter(|_| cfg!(target_os = "linux"));
    let flatpak = FLATPAKS.into_iter().find(|name| program.ends_with(name));
    let own =
        home.iter().zip(flatpak).map(|(home, name)| home.join(".var/app").join(name).join("cache"));
    let own = own.filter(|folder| fs::create_dir_all(folder).is_ok()).map(Some);
    let usual =
        if program.starts_with("/snap") { [home.clone(), None] } else { [None, home.clone()] };
    own.chain(usual).dedup().collect()
}

/// Where installers put a browser that they leave off the `PATH`.
fn installed() -> Vec<PathBuf> {
    if cfg!(windows) {
        let roots = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"].map(env::var_os);
        let programs = [
            r"Google\Chrome\Application\chrome.exe",
            r"Chromium\Application\chrome.exe",
            r"Microsoft\Edge\Application\msedge.exe",
        ];
        let under_each =
            |program| roots.iter().flatten().map(move |root| Path::new(root).join(program));
        return programs.into_iter().flat_map(under_each).collect();
    }
    if cfg!(target_os = "linux") {
        let roots = [Some("/var/lib".into()), dirs::data_dir()].into_iter().flatten();
        return roots
            .flat_map(|root| FLATPAKS.map(|name| root.join("flatpak/exports/bin").join(name)))
            .collect();
    }
    let roots = [Some("/".into()), dirs::home_dir()];
    let under_each = |name| {
        let program = format!("Applications/{name}.app/Contents/MacOS/{name}");
        roots.iter().flatten().map(move |root| root.join(&program))
    };
    ["Google Chrome", "Chromium", "Microsoft Edge"].into_iter().flat_map(under_each).collect()
}

/// Chrome won't start its sandbox for root, who is the usual user in a container.
fn is_root() -> bool {
    #[cfg(unix)]
    return rustix::process::geteuid().is_root();
    #[cfg(not(unix))]
    false
}

fn file_url(file: &Path) -> String {
    // Browsers take a backslash for a slash, so it is safe only where it is one.
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(std::path::MAIN_SEPARATOR as u8);
    let path = percent_encode(file.as_os_str().as_encoded_bytes(), ESCAPED).to_string();
    format!("file:///{}", path.trim_start_matches('/'))
}
