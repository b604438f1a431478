//! Landlock keeps a process from files and signals. A seccomp filter does what Landlock can't.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, io};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

use super::readable::{self, PATH_VARIABLES};

/// This is the first version that can stop signals.
const VERSION: ABI = ABI::V6;
const LARGEST_FILE: u64 = 1 << 30;
/// Any other variable may hold a password. Each of these is the start of a name.
const KEPT_VARIABLES: [&str; 15] = [
    "PATH",
    "HOME",
    "LANG",
    "LC_",
    "TZ",
    "PYTHON",
    "PYENV_",
    "ASDF_",
    "VIRTUAL_ENV",
    "CONDA_PREFIX",
    "JAVA_HOME",
    "GHC",
    "NIX_",
    "XDG_DATA_HOME",
    "XDG_STATE_HOME",
];
/// These reach the network or a server's socket, leave the process group, or read the user's keys.
const REFUSED: [i64; 7] = [
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    libc::SYS_setsid,
    libc::SYS_setpgid,
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
];
/// These act on another process of the user's, unless their first argument is 0.
const OWN_ONLY: [i64; 3] =
    [libc::SYS_prlimit64, libc::SYS_sched_setscheduler, libc::SYS_sched_setattr];
/// These change any file's rights, owner or dates, which Landlock allows. Linkers and libraries use
/// them on their own files, so they seem to work. `libc` has no names yet for the last three.
const IGNORED: &[i64] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_setpriority,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
    452,
    463,
    466,
];
/// Where a kernel has the x32 interface, a call with this bit is the same call.
const X32: i64 = 0x4000_0000;

/// What is the same for all the confined processes of a class.
#[derive(Debug)]
pub struct Walls {
    /// What they may read, by the program that is run.
    readable: Mutex<HashMap<PathBuf, Arc<[PathBuf]>>>,
    for_all: Vec<PathBuf>,
    private: HashSet<PathBuf>,
    on_the_way: HashSet<PathBuf>,
    filters: Arc<[BpfProgram; 2]>,
}

impl Walls {
    /// The processes may read the `named` files too. They can read no folder that holds one of the
    /// `private` real paths, even if it is the system's.
    pub fn new(named: &[PathBuf], private: &[PathBuf]) -> Result<Self, String> {
        ruleset().map_err(|_| super::refusal("its kernel has no Landlock, or too old a one"))?;
        let filters = filters().map_err(|cause| {
            super::refusal(&format!("there is no filter for this processor ({cause})"))
        })?;
        Ok(Self {
            readable: Mutex::default(),
            for_all: [readable::by_all(), named.into()].concat(),
            private: private.iter().cloned().collect(),
            on_the_way: private
                .iter()
                .flat_map(|it| it.ancestors().skip(1))
                .map(Into::into)
                .collect(),
            filters: Arc::new(filters),
        })
    }

    /// Has a command start confined. It may write in one folder, and read `more` beside what `program` needs.
    pub fn confine(
        &self,
        command: &mut Command,
        program: &Path,
        writable: &Path,
        more: &[&Path],
    ) -> io::Result<()> {
        let needed = self.readable_by(program);
        let read = needed.iter().map(|it| &**it).chain(more.iter().copied());
        let rules = || {
            let devices = AccessFs::MakeBlock | AccessFs::MakeChar;
            let write = path_beneath_rules(
                [writable, "/dev/null".as_ref()],
                AccessFs::from_all(VERSION) & !devices,
            );
            ruleset()?
                .add_rules(path_beneath_rules(read, AccessFs::from_read(VERSION)))?
                .add_rules(write)
        };
        let (mut rules, filters) = (Some(rules().map_err(as_io)?), self.filters.clone());
        let is_kept = |name: &str| {
            KEPT_VARIABLES.iter().chain(&PATH_VARIABLES).any(|start| name.starts_with(start))
        };
        command
            .env_clear()
            .envs(env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_kept)));
        command.envs(["TMPDIR", "XDG_CACHE_HOME"].map(|name| (name, writable)));
        let enter = move || {
            let refused = || io::Error::from(io::ErrorKind::PermissionDenied);
            let most = Some(LARGEST_FILE);
            // It fails only if the user's own limit is lower.
            let _ = setrlimit(Resource::Fsize, Rlimit { current: most, maximum: most });
            // In a container, pegout is often run by root.
            let none = CapabilitySet::empty();
            set_capabilities(
                None,
                CapabilitySets { effective: none, permitted: none, inheritable: none },
            )?;
            rules.take().ok_or_else(refused)?.restrict_self().map_err(|_| refused())?;
            filters
                .iter()
                .try_for_each(|filter| seccompiler::apply_filter(filter).map_err(|_| refused()))
        };
        // SAFETY: only the child may be confined, so this has to run between fork and exec. It makes
        // system calls on what was built beforehand, and neither allocates nor takes a lock.
        unsafe { command.pre_exec(enter) };
        Ok(())
    }

    fn readable_by(&self, program: &Path) -> Arc<[PathBuf]> {
        let mut known = self.readable.lock().unwrap_or_else(PoisonError::into_inner);
        let find = || {
            let paths = [self.for_all.clone(), readable::by(program)].concat();
            readable::around(paths, &|it| self.on_the_way.contains(it), &|it| {
                self.private.contains(it)
            })
            .into()
        };
        known.entry(program.into()).or_insert_with(find).clone()
    }
}

fn ruleset() -> Result<RulesetCreated, RulesetError> {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let handled = strict
        .handle_access(AccessFs::from_all(VERSION))?
        .handle_access(AccessNet::from_all(VERSION))?;
    handled.scope(Scope::from_all(VERSION))?.create()
}

/// Keeps the system's own error, which shows whether the machine has run out of something.
fn as_io(error: RulesetError) -> io::Error {
    let mut causes =
        std::iter::successors(Some(&error as &dyn std::error::Error), |it| it.source());
    let code = causes.find_map(|cause| cause.downcast_ref::<io::Error>()?.raw_os_error());
    code.map_or_else(|| io::Error::other(error.to_string()), io::Error::from_raw_os_error)
}

fn filters() -> Result<[BpfProgram; 2], BackendError> {
    let of_another = SeccompRule::new(vec![SeccompCondition::new(
        0,
        SeccompCmpArgLen::Dword,
        SeccompCmpOp::Ne,
        0,
    )?])?;
    let filter = |always: &[i64], sometimes: &[i64], errno: i32| {
        let calls = always.iter().map(|&call| (call, Vec::new()));
        let calls = calls.chain(sometimes.iter().map(|&call| (call, vec![of_another.clone()])));
        let calls: BTreeMap<_, _> =
            calls.flat_map(|(call, rules)| [(call | X32, rules.clone()), (call, rules)]).collect();
        let action = SeccompAction::Errno(errno as u32);
        BpfProgram::try_from(SeccompFilter::new(
            calls,
            SeccompAction::Allow,
            action,
            env::consts::ARCH.try_into()?,
        )?)
    };
    Ok([filter(&REFUSED, &OWN_ONLY, libc::EACCES)?, filter(IGNORED, &[], 0)?])
}
