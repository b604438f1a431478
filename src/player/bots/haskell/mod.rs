//! Haskell players of type `DomsPlayer`, made into programs without a change to their files.

mod ghc;
mod lex;
mod module;
mod outline;
mod submission;

use std::path::{Path, PathBuf};

pub(super) use module::Module;
pub(super) use submission::{TYPES, is_shared, players_in};

use super::Launch;
use super::files::Digest;

/// The game whose protocol the adapter speaks.
pub const GAME: &str = "fives-and-threes";
const ADAPTER: &str = include_str!("PegoutMain.hs");
/// The constructors of an empty board and of any other, in each generation that differs.
const BOARDS: [(&str, &str); 2] = [("InitBoard", "Board"), ("InitState", "State")];

#[derive(Debug)]
pub struct Player {
    /// The player's own file comes first.
    modules: Vec<Module>,
    function: String,
}

impl Player {
    pub fn read(
        folder: &Path,
        file: &Path,
        function: &str,
        include: &[PathBuf],
    ) -> Result<Self, String> {
        check_include(folder, include)?;
        let own = Module::read(folder, file)?;
        if function.trim().is_empty() {
            let hint = match own.outline.players.as_slice() {
                [] => String::new(),
                players => format!("; the file has {}", players.join(", ")),
            };
            return Err(format!("`function` must name a player in {}{hint}", file.display()));
        }
        Ok(Self { modules: own.with_imports(folder, include)?, function: function.trim().into() })
    }

    pub fn describe(&self) -> String {
        let function: Vec<_> = self.function.split_whitespace().collect();
        format!("{} in {}", function.join(" "), self.modules[0].path.display())
    }

    pub fn add_to(&self, digest: &mut Digest) {
        digest.path(&self.modules[0].path);
        digest.text(&self.function);
        self.modules.iter().for_each(|module| digest.text(&module.code));
    }

    /// One program holds every player in the file, and its argument says which is to play.
    pub fn compile(&self, folder: &Path) -> Result<Launch, String> {
        let own = &self.modules[0];
        let mut players = own.outline.players.clone();
        let place = players.iter().position(|name| *name == self.function).unwrap_or_else(|| {
            players.push(self.function.clone());
            players.len() - 1
        });
        // With its arguments named, a player that has no signature keeps its general type.
        let declare =
            |(place, player)| format!("pegout'{place} h' b' p' s' = (\n{player}\n) h' b' p' s'");
        let declarations: Vec<_> = players.iter().enumerate().map(declare).collect();
        let mut sources = vec![self.adapter(players.len())?, own.copy_with(&declarations)];
        sources.extend(self.modules[1..].iter().map(Module::copy));
        let executable = ghc::build(folder, &own.path, &sources)?;
        Ok(Launch { executable, arguments: vec![place.to_string()] })
    }

    fn adapter(&self, players: usize) -> Result<String, String> {
        let home = |constructor: &str| {
            let mut outlines = self.modules.iter().map(|module| &module.outline);
            let home = outlines
                .find(|outline| outline.constructors.iter().any(|name| name == constructor));
            home.map(outline::Outline::module)
        };
        let own = &self.modules[0];
        let board = BOARDS.into_iter().find_map(|(empty, laid)| Some((home(empty)?, empty, laid)));
        let (board_home, empty, laid) = board.ok_or_else(|| self.lacks_types())?;
        let players: Vec<_> = (0..players).map(|place| format!("Own.pegout'{place}")).collect();
        let blanks = [
            ("OWN_MODULE", own.outline.module()),
            ("BOARD_MODULE", board_home),
            ("PLAYER_MODULE", home("P1").unwrap_or(board_home)),
            ("END_MODULE", home("L").unwrap_or(board_home)),
            ("EMPTY_BOARD", empty),
            ("LAID_BOARD", laid),
            ("ALL_PLAYERS", &players.join(", ")),
        ];
        Ok(blanks
            .iter()
            .fold(ADAPTER.into(), |text: String, (blank, word)| text.replace(blank, word)))
    }

    fn lacks_types(&self) -> String {
        let file = self.modules[0].path.display();
        let mut outlines = self.modules.iter().map(|module| &module.outline);
        if outlines.any(|outline| outline.module() == TYPES) {
            return format!(
                "the DomsMatch of {file} has no board type with `InitBoard` or `InitState`"
            );
        }
        format!(
            "cannot find the module DomsMatch for {file}; it must import it, \
             and DomsMatch.hs must be beside it or in a folder that `include` names"
        )
    }
}

pub fn check_include(folder: &Path, include: &[PathBuf]) -> Result<(), String> {
    match include.iter().find(|place| !folder.join(place).is_dir()) {
        Some(place) => Err(format!("`include` lists {}, which is not a folder", place.display())),
        None => Ok(()),
    }
}
