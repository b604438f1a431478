//! Compiling with the user's GHC, into a cache that threads and processes share.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{env, thread};

use super::ghc_errors::{explain, hidden_packages, is_in_the_code, machine_failure};
use crate::base::disk;
use crate::base::escape::printable;
use crate::engine::interrupted;
use crate::programs::files::{self, Digest};
use crate::programs::machine::OomKills;
use crate::programs::{Group, Options, StartError, executable};

const TIME_LIMIT: Duration = Duration::from_secs(180);
const TICK: Duration = Duration::from_millis(10);
/// More than the work on one player takes.
const ROOM_BYTES: usize = 32 << 20;
const MAX_LOG_BYTES: u64 = 1 << 16;
/// `-i` empties the search path: every module of the user's is given as a copy.
const FLAGS: [&str; 9] =
    ["--make", "-v0", "-w", "-i", "-main-is", "PegoutMain", "+RTS", "-M4g", "-RTS"];
const MISSING: &str = "Haskell players need `ghc`, which is not on the PATH; install it with GHCup, \
                       or on Debian and Ubuntu with `apt install ghc libghc-random-dev`";

struct Ghc {
    program: PathBuf,
    version: String,
}

/// What GHC is to make of some sources.
struct Job {
    flags: &'static [&'static str],
    /// The file in the scratch folder that is kept. GHC may write only under `work`.
    product: &'static str,
}

const PROGRAM: Job =
    Job { flags: &["-O"], product: if cfg!(windows) { "work/player.exe" } else { "work/player" } };
const TYPE_CHECK: Job = Job { flags: &["-fno-code", "-dsuppress-module-prefixes"], product: LOG };
const LOG: &str = "log";

/// The program made from `sources`. Messages blame `file`.
pub fn build(options: &Options, file: &Path, sources: &[String]) -> Result<PathBuf, StartError> {
    cached(&PROGRAM, options, file, sources)
}

/// What GHC prints as it checks `sources`.
pub fn check_types(
    options: &Options,
    file: &Path,
    sources: &[String],
) -> Result<String, StartError> {
    let log = cached(&TYPE_CHECK, options, file, sources)?;
    let said = fs::read_to_string(&log);
    Ok(said.map_err(|cause| format!("cannot read {}: {cause}", log.display()))?)
}

/// A job's product, which is made unless the cache has it.
fn cached(
    job: &Job,
    options: &Options,
    file: &Path,
    sources: &[String],
) -> Result<PathBuf, StartError> {
    let ghc = Ghc::find()?;
    let mut digest = Digest::default();
    let setting = [&ghc.version, env::consts::OS, env::consts::ARCH].into_iter().chain(FLAGS);
    let texts = setting.chain(job.flags.iter().copied()).chain(sources.iter().map(String::as_str));
    texts.for_each(|text| digest.text(text));
    // Template Haskell may have put in a program what only an unconfined compiler could read.
    options.walls().iter().for_each(|_| digest.text("confined"));
    let entry =
        cache()?.join("haskell").join(&blake3::Hash::from(digest.finish().0).to_hex()[..32]);
    let (product, errors) =
        (entry.join(files::name(job.product.as_ref())), entry.join("errors.txt"));
    if product.exists() {
        return Ok(product);
    }
    let unusable = |cause: io::Error| {
        let reason = match cause.kind() {
            io::ErrorKind::Interrupted => "interrupted".into(),
            io::ErrorKind::TimedOut => {
                format!("{} took over {} seconds to compile", file.display(), TIME_LIMIT.as_secs())
            }
            _ => format!(
                "cannot compile in {}: {cause}; PEGOUT_CACHE can name another folder",
                entry.display()
            ),
        };
        StartError::of(&cause, reason)
    };
    let _lock = lock(&entry).map_err(unusable)?;
    if product.exists() {
        return Ok(product);
    }
    if let Some(log) = fs::read_to_string(&errors).ok().filter(|log| is_in_the_code(log)) {
        return Err(explain(file, &log).into());
    }
    // The work gets its own folder, since without locks another run may be compiling the same sources.
    let scratch = tempfile::tempdir_in(&entry).map_err(unusable)?;
    let compiled = ghc.make(job, (options, file), scratch.path(), sources, &product);
    let Err(log) = compiled.map_err(unusable)? else { return Ok(product) };
    // A submission can have GHC say anything, so for one of those the disk is tried too.
    let is_full = || fs::write(scratch.path().join("room"), vec![1; ROOM_BYTES]).is_err();
    if let Some(cause) = machine_failure(&log).filter(|_| options.home.is_none() || is_full()) {
        let (file, cause) = (file.display(), printable(cause.trim()));
        return Err(StartError::Machine(format!(
            "this machine failed to compile {file}, which is no fault of its code: {cause}"
        )));
    }
    if is_in_the_code(&log) {
        // Failing to remember only means compiling again.
        let _ = disk::replace(&errors, log.as_bytes());
    }
    Err(explain(file, &log).into())
}

impl Ghc {
    fn find() -> Result<&'static Self, StartError> {
        static GHC: OnceLock<Result<Ghc, StartError>> = OnceLock::new();
        let ghc = GHC.get_or_init(|| {
            let program = executable(Path::new(""), "ghc").ok_or(MISSING.to_owned())?;
            let broken =
                |cause: &str| format!("cannot run {}: {}", program.display(), cause.trim());
            let output = Command::new(&program).arg("--numeric-version").output();
            let output =
                output.map_err(|cause| StartError::of(&cause, broken(&cause.to_string())))?;
            if !output.status.success() {
                return Err(broken(&String::from_utf8_lossy(&output.stderr)).into());
            }
            Ok(Self { version: String::from_utf8_lossy(&output.stdout).into(), program })
        });
        ghc.as_ref().map_err(StartError::clone)
    }

    /// Does a job in the folder `scratch`, for a player's file. The inner error is what GHC said.
    fn make(
        &self,
        job: &Job,
        player: (&Options, &Path),
        scratch: &Path,
        sources: &[String],
        product: &Path,
    ) -> io::Result<Result<(), String>> {
        let mut flags: Vec<_> = job.flags.iter().map(|&flag| flag.to_owned()).collect();
        while let Err(log) = self.run(&flags, player, scratch, sources)? {
            let mut exposing = hidden_packages(&log).map(|name| format!("-package={name}"));
            let Some(flag) = exposing.find(|flag| !flags.contains(flag)) else {
                return Ok(Err(log.clone()));
            };
            flags.push(flag);
        }
        let made = scratch.join(job.product);
        // The user's code may have run, and left a link to another's file.
        if made.is_symlink() || !made.is_file() {
            return Ok(Err("ghc made no program".into()));
        }
        // A confined linker can't change a file's rights.
        #[cfg(unix)]
        fs::set_permissions(&made, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        disk::rename(&made, product).map(Ok)
    }

    fn run(
        &self,
        flags: &[String],
        (options, file): (&Options, &Path),
        scratch: &Path,
        sources: &[String],
    ) -> io::Result<Result<(), String>> {
        let (folder, work) = (options.folder.join(files::base(file)), &scratch.join("work"));
        // An earlier try may have left half a build.
        let _ = fs::remove_dir_all(work);
        fs::create_dir(work)?;
        let (log, program) = (scratch.join(LOG), scratch.join(PROGRAM.product));
        let mut command = Command::new(&self.program);
        if let Some(walls) = options.walls() {
            walls.confine(&mut command, &self.program, work, &[&options.folder])?;
        }
        command.args(FLAGS).args(flags);
        for (flag, path) in [("-outputdir", work), ("-tmpdir", work), ("-o", &program)] {
            command.arg(flag).arg(path);
        }
        // Without this, GHC's messages are in the system's own encoding.
        command.env("GHC_CHARENC", "UTF-8");
        if cfg!(target_os = "linux") {
            // Stripping shrinks the cache, and the locale lets GHC open and print any name.
            command.arg("-optl-s").env("LC_ALL", "C.UTF-8");
        }
        for (index, source) in sources.iter().enumerate() {
            let path = work.join(format!("Source{index}.hs"));
            fs::write(&path, source)?;
            command.arg(path);
        }
        let output = File::create(&log)?;
        // From this folder, GHC finds the user's lines to quote in its messages.
        command.current_dir(folder).stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output);
        let kills_before = OomKills::so_far();
        let mut group = Group::spawn(command)?;
        let status = wait_for(Some(TIME_LIMIT), || Ok(group.status()))?;
        if status.success() {
            return Ok(Ok(()));
        }
        if kills_before.may_include(status) {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        let mut said = Vec::new();
        File::open(log)?.take(MAX_LOG_BYTES).read_to_end(&mut said)?;
        let said = String::from_utf8_lossy(&said);
        if said.trim().is_empty() {
            return Ok(Err(format!("ghc ended with {status}")));
        }
        Ok(Err(said.into()))
    }
}

pub fn cache() -> Result<PathBuf, String> {
    let named = |variable| env::var_os(variable).filter(|it| !it.is_empty()).map(PathBuf::from);
    // The manual promises these variables, which the library ignores on Windows and macOS.
    let variable = if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" };
    let usual = || Some(named(variable).or_else(dirs::cache_dir)?.join("pegout"));
    let cache = named("PEGOUT_CACHE").or_else(usual);
    crate::programs::absolute(&cache.ok_or("set PEGOUT_CACHE to a folder for compiled players")?)
}

/// Holds an entry of the cache until the file is dropped.
fn lock(entry: &Path) -> io::Result<File> {
    fs::create_dir_all(entry)?;
    let file = File::create(entry.join("lock"))?;
    // The wait needs no limit, since the holder of the lock is under one.
    wait_for(None, || match file.try_lock() {
        // Some file systems have no locks. Each run then compiles for itself.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(())),
        Err(TryLockError::WouldBlock) => Ok(None),
    })?;
    Ok(file)
}

fn wait_for<T>(
    limit: Option<Duration>,
    mut poll: impl FnMut() -> io::Result<Option<T>>,
) -> io::Result<T> {
    let clock = Instant::now();
    while !interrupted() {
        if let Some(found) = poll()? {
            return Ok(found);
        }
        if limit.is_some_and(|limit| clock.elapsed() > limit) {
            return Err(io::ErrorKind::TimedOut.into());
        }
        thread::sleep(TICK);
    }
    Err(io::ErrorKind::Interrupted.into())
}
