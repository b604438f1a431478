//! A scratch folder in which to run the program, and its CSV files read back.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

pub const PEGOUT: &str = env!("CARGO_BIN_EXE_pegout");
/// The config of a [`Scratch::nested`], as its commands name it.
pub const CONFIG: &str = "'my work/config.toml'";

/// With Python's own folder first. Tests start hundreds of bots, and the shim of a version manager
/// takes longer than Python does.
static PATH: LazyLock<OsString> = LazyLock::new(|| {
    let asked = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let python = asked.map(|said| PathBuf::from(String::from_utf8(said.stdout).unwrap().trim()));
    let folder = python.ok().and_then(|python| Some(python.parent()?.to_owned()));
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::join_paths(folder.into_iter().chain(std::env::split_paths(&path))).unwrap()
});

/// Whether this system can confine a roster.
pub static CAN_CONFINE: LazyLock<bool> = LazyLock::new(|| {
    let scratch = Scratch::new();
    std::fs::write(scratch.path("c.toml"), "[[roster]]\neach = '*.toml'\ncommand = ['{}']")
        .unwrap();
    !scratch.run("check --files c.toml").stderr.contains("can't confine")
});

pub type Row = BTreeMap<String, String>;

pub struct Scratch {
    /// Where commands run.
    top: tempfile::TempDir,
    /// Where the names of files start.
    home: PathBuf,
}

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Self {
        let top = tempfile::tempdir().unwrap();
        Self { home: top.path().into(), top }
    }

    /// A folder that holds this config as `c.toml`.
    pub fn with(config: &str) -> Self {
        let scratch = Self::new();
        scratch.write("c.toml", config);
        scratch
    }

    /// A folder whose config and other files are one level down, behind a space, so that a path
    /// which starts from the wrong folder shows.
    pub fn nested(config: &str) -> Self {
        let mut scratch = Self::new();
        scratch.home.push("my work");
        scratch.write("config.toml", config);
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.join(name)
    }

    /// Where rosters can't be confined, they are trusted, so that all else about them is still tested.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let text = str::from_utf8(bytes.as_ref()).unwrap_or_default();
        let trusted = (text.contains("[[roster]]\n") && !text.contains("trusted") && !*CAN_CONFINE)
            .then(|| text.replace("[[roster]]\n", "[[roster]]\ntrusted = true\n"));
        let bytes = trusted.as_ref().map_or(bytes.as_ref(), String::as_bytes);
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn read_bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Copies in a folder of the project.
    pub fn copy(&self, from: &str, to: &str) {
        for entry in
            Path::new(env!("CARGO_MANIFEST_DIR")).join(from).read_dir().unwrap().map(Result::unwrap)
        {
            let name = entry.file_name().into_string().unwrap();
            match entry.path().is_dir() {
                true => self.copy(&format!("{from}/{name}"), &format!("{to}/{name}")),
                false => self.write(&format!("{to}/{name}"), std::fs::read(entry.path()).unwrap()),
            }
        }
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.top)
            .env("PATH", &*PATH)
            .env("PEGOUT_CACHE", "the cache")
            .env_remove("PEGOUT_PORTABLE")
            .env_remove("PEGOUT_APART");
        command
    }

    /// The arguments are split as a shell would.
    pub fn command(&self, args: &str) -> Command {
        let mut command = self.program(PEGOUT);
        command.args(shlex::split(args).unwrap());
        command
    }

    pub fn run(&self, args: &str) -> Ran {
        finish(&mut self.command(args))
    }

    #[track_caller]
    pub fn ok(&self, args: &str) -> Ran {
        self.run(args).ends_with(0)
    }

    /// Runs the config of a nested folder, with its results in `../out`.
    pub fn run_config(&self) -> Ran {
        self.run(&format!("run {CONFIG} --out out --threads 2"))
    }

    /// The same with each pairing played by itself, and the results in `../apart`.
    pub fn run_config_apart(&self) -> Ran {
        finish(self.command(&format!("run {CONFIG} --out apart")).env("PEGOUT_APART", "1"))
    }

    /// A table that [`Self::run_config`] wrote.
    pub fn table(&self, name: &str) -> Vec<Row> {
        self.rows(&format!("../out/{name}"))
    }

    /// A match under the config of a nested folder: its summary, and the record of its games
    /// without the names.
    pub fn play(&self, a: &str, b: &str, games: u32) -> (serde_json::Value, String) {
        let flags = format!("--config {CONFIG} --games {games} --seed 1 --threads 2");
        let summary = self.json(&format!("match '{a}' '{b}' {flags} --json --record games.jsonl"));
        let nameless = |line: &str| {
            let mut record: serde_json::Value = serde_json::from_str(line).unwrap();
            record.as_object_mut().unwrap().shift_remove("players").unwrap();
            format!("{record}\n")
        };
        (summary, self.read("../games.jsonl").lines().map(nameless).collect())
    }

    /// Checks that two players make the same moves against `greedy`.
    #[track_caller]
    pub fn assert_alike(&self, a: &str, b: &str, games: u32) {
        let [(summary, first), (_, second)] =
            [a, b].map(|player| self.play(player, "greedy", games));
        assert_eq!(summary["faults"], serde_json::json!([0, 0]), "{a}");
        assert_eq!(first.lines().count(), games as usize);
        assert!(first == second, "{a} and {b} played different games");
    }

    /// The figures of one study in a table that [`Self::run_config`] wrote, without its names.
    pub fn figures(&self, table: &str, study: &str) -> Vec<Row> {
        let mut rows = self.table(table);
        rows.retain(|row| row["study"] == study);
        assert!(!rows.is_empty(), "{table} has no {study}");
        let is_name = |column: &str| ["study", "player", "tactic", "vary"].contains(&column);
        rows.iter_mut().for_each(|row| row.retain(|column, _| !is_name(column)));
        rows
    }

    /// The Haskell programs in the cache of a nested folder, each with its date.
    pub fn compiled(&self) -> Vec<(std::time::SystemTime, PathBuf)> {
        let entries = self.path("../the cache/haskell").read_dir().unwrap();
        let programs = entries.map(|entry| entry.unwrap().path().join("player"));
        programs.filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path))).collect()
    }

    /// What a command that must be refused as bad input says.
    #[track_caller]
    pub fn refused(&self, args: &str) -> String {
        let ran = self.run(args);
        assert_eq!((ran.status, ran.stdout.as_str()), (2, ""), "pegout {args}: {}", ran.stderr);
        ran.stderr
    }

    pub fn json(&self, args: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(args).stdout).unwrap()
    }

    pub fn rows(&self, name: &str) -> Vec<Row> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// Every CSV file of a result folder.
    pub fn tables(&self, folder: &str) -> BTreeMap<String, String> {
        let names = self
            .path(folder)
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let tables: BTreeMap<_, _> = names
            .filter(|name| name.ends_with(".csv"))
            .map(|name| (name.clone(), self.read(&format!("{folder}/{name}"))))
            .collect();
        assert!(tables.contains_key("pairings.csv"));
        tables
    }

    /// How many games the latest run into a folder had to play.
    pub fn played(&self, folder: &str) -> u64 {
        let manifest: serde_json::Value =
            serde_json::from_str(&self.read(&format!("{folder}/manifest.json"))).unwrap();
        manifest["timings"]["games_played"].as_u64().unwrap()
    }
}

impl Ran {
    #[track_caller]
    pub fn ends_with(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}", self.stderr);
        self
    }

    /// Checks that standard error has each of the parts.
    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Self {
        assert_says(&self.stderr, parts);
        self
    }
}

/// The files in a folder whose names end so, in order.
pub fn files(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        paths.filter(|path| path.is_file() && path.to_string_lossy().ends_with(ending)).collect();
    files.sort();
    files
}

pub fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap_or(-1),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// The one row that has these cells.
#[track_caller]
pub fn find<'a>(rows: &'a [Row], cells: &[(&str, &str)]) -> &'a Row {
    let found: Vec<_> =
        rows.iter().filter(|row| cells.iter().all(|&(column, cell)| row[column] == cell)).collect();
    assert_eq!(found.len(), 1, "{cells:?} in {rows:?}");
    found[0]
}

#[track_caller]
pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is missing from:\n{text}");
    }
}
