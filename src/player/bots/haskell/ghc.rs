//! Compiling with the user's GHC, into a cache that threads and processes share.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{env, thread};

use crate::engine::interrupted;
use crate::player::bots::command;
use crate::player::bots::files::Digest;
use crate::player::bots::group::Group;

const TIME_LIMIT: Duration = Duration::from_secs(180);
const TICK: Duration = Duration::from_millis(10);
const MAX_LOG_BYTES: u64 = 1 << 16;
const LINES_SHOWN: usize = 30;
/// `-i` empties the search path: every module of the user's is given as a copy.
const FLAGS: [&str; 10] =
    ["--make", "-v0", "-w", "-O", "-i", "-main-is", "PegoutMain", "+RTS", "-M4g", "-RTS"];

/// Modules that players often import: the start of the name, the package, and Debian's name for it.
const PACKAGES: [(&str, &str, &str); 7] = [
    ("System.Random.Shuffle", "random-shuffle", "random-shuffle"),
    ("System.Random", "random", "random"),
    ("Control.Monad.Random", "MonadRandom", "monadrandom"),
    ("Data.List.Split", "split", "split"),
    ("Data.Vector", "vector", "vector"),
    ("Test.QuickCheck", "QuickCheck", "quickcheck2"),
    ("Test.HUnit", "HUnit", "hunit"),
];

struct Ghc {
    program: PathBuf,
    version: String,
}

/// The program made from `sources`, which is compiled unless the cache has it.
pub fn build(folder: &Path, file: &Path, sources: &[String]) -> Result<PathBuf, String> {
    let ghc = Ghc::find()?;
    let mut digest = Digest::default();
    let setting = [&ghc.version, env::consts::OS, env::consts::ARCH].into_iter().chain(FLAGS);
    setting.chain(sources.iter().map(String::as_str)).for_each(|text| digest.text(text));
    let entry = cache()?.join("haskell").join(&blake3::Hash::from(digest.finish()).to_hex()[..32]);
    let (player, errors) = (entry.join("player"), entry.join("errors.txt"));
    if player.exists() {
        return Ok(player);
    }
    let unusable = |cause: io::Error| match cause.kind() {
        io::ErrorKind::Interrupted => "interrupted".into(),
        io::ErrorKind::TimedOut => {
            format!("{} took over {} seconds to compile", file.display(), TIME_LIMIT.as_secs())
        }
        _ => format!(
            "cannot compile in {}: {cause}; PEGOUT_CACHE can name another folder",
            entry.display()
        ),
    };
    let _lock = lock(&entry).map_err(unusable)?;
    if player.exists() {
        return Ok(player);
    }
    if let Ok(log) = fs::read_to_string(&errors) {
        return Err(explain(file, &log));
    }
    let work = entry.join("work");
    let compiled = ghc.compile(folder, &work, sources, &player);
    // What is left over only takes up room.
    let _ = fs::remove_dir_all(&work);
    let Err(log) = compiled.map_err(unusable)? else { return Ok(player) };
    if is_in_the_code(&log) {
        // Failing to remember only means compiling again.
        let _ = fs::write(&errors, &log);
    }
    Err(explain(file, &log))
}

impl Ghc {
    fn find() -> Result<&'static Self, String> {
        static GHC: OnceLock<Result<Ghc, String>> = OnceLock::new();
        let ghc = GHC.get_or_init(|| {
            let program = command::on_path("ghc").ok_or(
                "Haskell players need `ghc`, which is not on the PATH; install it with GHCup, \
                 or on Debian and Ubuntu with `apt install ghc libghc-random-dev`",
            )?;
            let broken =
                |cause: &str| format!("cannot run {}: {}", program.display(), cause.trim());
            let output = Command::new(&program).arg("--numeric-version").output();
            let output = output.map_err(|cause| broken(&cause.to_string()))?;
            if !output.status.success() {
                return Err(broken(&String::from_utf8_lossy(&output.stderr)));
            }
            Ok(Self { version: String::from_utf8_lossy(&output.stdout).into(), program })
        });
        ghc.as_ref().map_err(String::clone)
    }

    /// Makes `player`, using the folder `work`. The inner error is what GHC said.
    fn compile(
        &self,
        folder: &Path,
        work: &Path,
        sources: &[String],
        player: &Path,
    ) -> io::Result<Result<(), String>> {
        // A run that was killed may have left half a build.
        let _ = fs::remove_dir_all(work);
        fs::create_dir(work)?;
        let (log, program) = (work.join("log"), work.join("player"));
        let mut command = Command::new(&self.program);
        command
            .args(FLAGS)
            .arg("-outputdir")
            .arg(work)
            .arg("-tmpdir")
            .arg(work)
            .arg("-o")
            .arg(&program);
        if cfg!(target_os = "linux") {
            // Stripping shrinks the cache, and the locale lets GHC open and print any name.
            command.arg("-optl-s").env("LC_ALL", "C.UTF-8");
        }
        for (place, source) in sources.iter().enumerate() {
            let path = work.join(format!("Source{place}.hs"));
            fs::write(&path, source)?;
            command.arg(path);
        }
        let output = File::create(&log)?;
        // From the config's folder, GHC finds the user's lines to quote in its messages.
        command.current_dir(folder).stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output);
        let mut group = Group::spawn(command)?;
        let status = wait_for(Some(TIME_LIMIT), || Ok(group.status()))?;
        if status.success() {
            return fs::rename(program, player).map(Ok);
        }
        let mut said = Vec::new();
        File::open(log)?.take(MAX_LOG_BYTES).read_to_end(&mut said)?;
        let said = String::from_utf8_lossy(&said);
        Ok(Err(if said.trim().is_empty() {
            format!("ghc ended with {status}")
        } else {
            said.into()
        }))
    }
}

fn cache() -> Result<PathBuf, String> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let in_home = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    let users = || variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(in_home)));
    let cache = variable("PEGOUT_CACHE").or_else(|| Some(users()?.join("pegout")));
    crate::player::bots::absolute(
        &cache.ok_or("set PEGOUT_CACHE to a folder for compiled players")?,
    )
}

/// Holds an entry of the cache until the file is dropped.
fn lock(entry: &Path) -> io::Result<File> {
    fs::create_dir_all(entry)?;
    let file = File::create(entry.join("lock"))?;
    // Whoever holds it is under the time limit.
    wait_for(None, || match file.try_lock() {
        Ok(()) => Ok(Some(())),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) => Err(cause),
    })?;
    Ok(file)
}

fn wait_for<T>(
    limit: Option<Duration>,
    mut look: impl FnMut() -> io::Result<Option<T>>,
) -> io::Result<T> {
    let clock = Instant::now();
    while !interrupted() {
        if let Some(found) = look()? {
            return Ok(found);
        }
        if limit.is_some_and(|limit| clock.elapsed() > limit) {
            return Err(io::ErrorKind::TimedOut.into());
        }
        thread::sleep(TICK);
    }
    Err(io::ErrorKind::Interrupted.into())
}

/// Whether only an edit can cure the errors, and not, say, a package or more disk space.
fn is_in_the_code(log: &str) -> bool {
    let is_located = |line: &str| {
        line.split_once(": error").is_some_and(|(place, _)| {
            place.ends_with(|last: char| last.is_ascii_digit() || last == ')')
        })
    };
    log.lines().any(is_located) && missing_module(log).is_none()
}

fn missing_module(log: &str) -> Option<&str> {
    let signs = ["Could not find module ", "Could not load module "];
    let (_, rest) = signs.into_iter().find_map(|sign| log.split_once(sign))?;
    Some(rest.split_whitespace().next()?.trim_matches(|letter: char| !letter.is_alphanumeric()))
}

fn explain(file: &Path, log: &str) -> String {
    let advice = match missing_module(log) {
        Some(module) => match PACKAGES.iter().find(|(start, ..)| module.starts_with(start)) {
            Some((_, package, debian)) => format!(
                ": it needs the package `{package}`; install that with `cabal install --lib {package}`, \
                 or on Debian and Ubuntu with `apt install libghc-{debian}-dev`"
            ),
            None => format!(
                ": it needs the module {module}; put its file beside the player or in a folder \
                 that `include` names, or install its package with `cabal install --lib`"
            ),
        },
        None if log.contains("Couldn't match") && log.contains("pegout'") => {
            ": a player's type must be `Hand -> Board -> Player -> Scores -> (Domino, End)`".into()
        }
        None => String::new(),
    };
    let log = log.replace(|letter: char| letter.is_control() && !"\n\t".contains(letter), "");
    let mut lines: Vec<_> = log.trim().lines().take(LINES_SHOWN + 1).collect();
    if let Some(last) = lines.get_mut(LINES_SHOWN) {
        *last = "…";
    }
    format!("{} doesn't compile{advice}\n{}", file.display(), lines.join("\n"))
}
