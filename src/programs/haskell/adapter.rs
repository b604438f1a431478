//! The program around a user's players, fitted to their types.

use itertools::Itertools;

use super::TYPES;
use super::module::Module;

const MAIN: &str = include_str!("adapter/Main.hs");
const WIRE: &str = include_str!("adapter/Wire.hs");
const SWITCHES: &str = include_str!("adapter/Switches.hs");
const ASK_WITH_HISTORY: &str = include_str!("adapter/History.hs");
const ASK_WITH_LINE: &str = include_str!("adapter/Line.hs");

/// The types for which a player is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generation {
    /// The board is a list of tiles, and the player sees no scores.
    Line,
    InitBoard,
    InitState,
}

impl Generation {
    pub(super) fn of(modules: &[Module]) -> Option<Self> {
        let mut with_history = [Self::InitBoard, Self::InitState].into_iter();
        let found =
            with_history.find(|it| declaring_module(modules, it.constructors()[0]).is_some());
        found.or_else(|| ends(modules).map(|_| Self::Line))
    }

    /// The constructors of an empty board and of any other.
    fn constructors(self) -> [&'static str; 2] {
        match self {
            Self::Line => ["[]", ""],
            Self::InitBoard => ["InitBoard", "Board"],
            Self::InitState => ["InitState", "State"],
        }
    }
}

/// The adapter's modules, for this many players at the end of the first module, and this many conditions.
pub fn sources(
    modules: &[Module],
    players: usize,
    conditions: usize,
) -> Result<Vec<String>, String> {
    let generation = Generation::of(modules).ok_or_else(|| lacks_types(modules))?;
    let (own, [empty, laid]) = (modules[0].outline.module(), generation.constructors());
    let board_module = declaring_module(modules, empty).unwrap_or(own);
    let [left, right] = ends(modules).unwrap_or(["L", "R"]);
    let end_type = data_types(modules).find(|(_, all)| all.iter().any(|it| it == left));
    let asker = |index| format!("asker reply (Own.pegout'{index} pick whole fraction text)");
    let blanks = [
        ("OWN_MODULE", own),
        ("BOARD_MODULE", board_module),
        ("PLAYER_MODULE", declaring_module(modules, "P1").unwrap_or(board_module)),
        ("END_MODULE", declaring_module(modules, left).unwrap_or(board_module)),
        ("END_TYPE", end_type.map_or("End", |(name, _)| name)),
        ("LEFT_END", left),
        ("RIGHT_END", right),
        ("EMPTY_BOARD", empty),
        ("LAID_BOARD", laid),
        ("ALL_PLAYERS", &(0..players).map(asker).join(", ")),
    ];
    let asking = if generation == Generation::Line { ASK_WITH_LINE } else { ASK_WITH_HISTORY };
    let template = format!("{MAIN}\n{asking}");
    let main = blanks.iter().fold(template, |text, (blank, word)| text.replace(blank, word));
    Ok(vec![main, WIRE.into(), SWITCHES.replace("CONDITION_COUNT", &conditions.to_string())])
}

fn data_types(modules: &[Module]) -> impl Iterator<Item = &(String, Vec<String>)> {
    modules.iter().flat_map(|module| &module.outline.data_types)
}

/// The module that declares a constructor.
fn declaring_module<'a>(modules: &'a [Module], constructor: &str) -> Option<&'a str> {
    let declares = |module: &&Module| {
        module.outline.data_types.iter().flat_map(|(_, all)| all).any(|name| name == constructor)
    };
    modules.iter().find(declares).map(|module| module.outline.module())
}

/// The constructors for the two ends: `L` and `R`, or those of `End` that start so.
fn ends(modules: &[Module]) -> Option<[&str; 2]> {
    let starting = |letter: &'static str| {
        let of_end = data_types(modules).filter(|(name, _)| name == "End").flat_map(|(_, all)| all);
        let named = of_end.map(String::as_str).find(|name| name.starts_with(letter));
        named.or_else(|| declaring_module(modules, letter).map(|_| letter))
    };
    Some([starting("L")?, starting("R")?])
}

fn lacks_types(modules: &[Module]) -> String {
    let file = modules[0].path.display();
    if modules.iter().any(|module| module.outline.module() == TYPES) {
        return format!(
            "the DomsMatch of {file} has no board type with `InitBoard` or `InitState`"
        );
    }
    // A library's module has a dot in its name, or is the Prelude.
    let is_missing = |name: &&String| {
        !name.contains('.')
            && !["Prelude", TYPES].contains(&&name[..])
            && modules.iter().all(|it| it.outline.module() != *name)
    };
    if let Some(missing) = modules.iter().flat_map(|it| &it.outline.imports).find(is_missing) {
        return format!(
            "{file} needs the module {missing}, whose file is not beside it or in a folder that `include` names"
        );
    }
    format!(
        "cannot find the module DomsMatch for {file}; it must import it, \
         and DomsMatch.hs must be beside it or in a folder that `include` names"
    )
}
