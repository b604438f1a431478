//! A scratch folder in which to run the program, and its CSV files read back.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

pub type Row = BTreeMap<String, String>;

pub struct Scratch(tempfile::TempDir);

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder that holds this config as `c.toml`.
    pub fn with(config: &str) -> Self {
        let scratch = Self::new();
        scratch.write("c.toml", config);
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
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
        command.current_dir(self.0.path()).env("PEGOUT_CACHE", self.path("cache"));
        command
    }

    /// The arguments are split at spaces.
    pub fn command(&self, args: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_pegout"));
        command.args(args.split_whitespace());
        command
    }

    pub fn run(&self, args: &str) -> Ran {
        finish(&mut self.command(args))
    }

    #[track_caller]
    pub fn ok(&self, args: &str) -> Ran {
        let ran = self.run(args);
        assert_eq!(ran.status, 0, "pegout {args}: {}", ran.stderr);
        ran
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
