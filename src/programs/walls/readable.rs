//! What interpreters and compilers need to read.

use std::env;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::base::text;
use crate::programs::{executable, files};

/// The parts of a folder in which programs are installed. The rest of it may be the teacher's own.
const OF_PREFIX: [&str; 17] = [
    "bin",
    "sbin",
    "lib",
    "lib32",
    "lib64",
    "libexec",
    "include",
    "conf",
    "release",
    "pyvenv.cfg",
    // Version managers have these.
    "shims",
    "versions",
    "version",
    "installs",
    "plugins",
    "pyenv.d",
    "rbenv.d",
];
const OF_SYSTEM: [&str; 24] = [
    "/usr/share",
    "/usr/local/share",
    "/var/lib/ghc",
    "/nix/store",
    "/etc/alternatives",
    "/etc/ld.so.*",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/etc/crypto-policies",
    "/etc/java*",
    "/etc/python*",
    "/etc/perl",
    "/etc/mono",
    "/etc/R",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/proc/cgroups",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
];
/// Where a user's own packages of Python and Haskell are.
const OF_HOME: [&str; 8] = [
    ".local/lib",
    ".ghc",
    ".ghcup",
    ".cabal/store",
    ".cabal/lib",
    ".local/state/cabal",
    ".local/share/ghc",
    ".tool-versions",
];
/// These variables name more of what they need.
pub const PATH_VARIABLES: [&str; 5] =
    ["PYTHONPATH", "NODE_PATH", "LD_LIBRARY_PATH", "GHC_ENVIRONMENT", "GHC_PACKAGE_PATH"];

pub fn by_all() -> Vec<PathBuf> {
    let prefixes = ["/", "/usr", "/usr/local"].into_iter().flat_map(|it| parts_of(it.as_ref()));
    let system = OF_SYSTEM.into_iter().flat_map(glob::glob).flatten().flatten();
    let home = dirs::home_dir().into_iter().flat_map(|home| OF_HOME.map(|it| home.join(it)));
    let named = PATH_VARIABLES
        .into_iter()
        .filter_map(env::var_os)
        .flat_map(|it| env::split_paths(&it).collect_vec());
    prefixes.chain(system).chain(home).chain(named.filter(|it| it.is_absolute())).collect()
}

/// The program and what is installed with it. So too for the interpreter that a script names, if that
/// is on the `PATH`.
pub fn by(program: &Path) -> Vec<PathBuf> {
    let is_script = files::start(program).starts_with(b"#!");
    let script = is_script.then(|| files::script_text(program)).flatten().unwrap_or_default();
    let words = script.lines().take(1).flat_map(str::split_whitespace);
    let named = words.filter_map(|word| executable("".as_ref(), word.rsplit('/').next()?));
    let programs = [program.to_owned()].into_iter().chain(named);
    let programs =
        programs.flat_map(|it| [it.canonicalize().unwrap_or_default(), it]).collect_vec();
    let prefixes = programs.iter().filter_map(|program| prefix(program.parent()?)).collect_vec();
    // A Python environment says which Python it was made from.
    let base = |prefix: &&Path| {
        let settings = text::read(&prefix.join("pyvenv.cfg"), 1).ok()?;
        let bin = settings.lines().find_map(|line| line.strip_prefix("home = "))?;
        Some(parts_of(Path::new(bin).parent()?))
    };
    let parts = prefixes
        .iter()
        .flat_map(|it| parts_of(it))
        .chain(prefixes.iter().filter_map(base).flatten());
    parts.chain(programs.iter().cloned()).collect()
}

/// The folder above `bin`. The home is never taken for one.
fn prefix(folder: &Path) -> Option<&Path> {
    let is_home = |outer: &&Path| dirs::home_dir().is_some_and(|home| home == **outer);
    folder
        .parent()
        .filter(|outer| (folder.ends_with("bin") || folder.ends_with("shims")) && !is_home(outer))
}

fn parts_of(prefix: &Path) -> [PathBuf; OF_PREFIX.len()] {
    OF_PREFIX.map(|part| prefix.join(part))
}

/// The real paths, with all that lies beside the way to anything private in place of what holds it.
pub fn around(
    paths: Vec<PathBuf>,
    is_on_the_way: &impl Fn(&Path) -> bool,
    is_private: &impl Fn(&Path) -> bool,
) -> Vec<PathBuf> {
    let real = paths.into_iter().flat_map(|path| path.canonicalize()).unique();
    let allowed = |path: PathBuf| match (is_private(&path), is_on_the_way(&path)) {
        (true, _) => Vec::new(),
        (_, true) => {
            let inside = files::entries(&path).into_iter().filter(|it| !it.is_symlink());
            around(inside.collect(), is_on_the_way, is_private)
        }
        _ => vec![path],
    };
    real.flat_map(allowed).collect()
}
