//! A generated class of Haskell submissions.

use super::scratch::Scratch;

/// Each broken submission: its name, how its player is written, and words from the reason given.
pub const BROKEN: [(&str, &str, &str); 10] = [
    ("bad-syntax", "player = (mkPlayer [win]", "parse error"),
    ("bad-type", "player = mkPlayer [\"win\"]", "Couldn't match"),
    ("bad-name", "player = mkPlayer [wim]", "not in scope"),
    ("bad-package", "import Data.Nowhere\nplayer = mkPlayer []", "needs the module Data.Nowhere"),
    ("bad-file", "{\\rtf1 player}", "word-processor"),
    ("bad-signature", "player = [mkPlayer []]", "`:: DomsPlayer`"),
    ("bad-crash", "player = error \"to do\"", "to do"),
    ("bad-move", "player _ _ _ _ = ((7, 7), L)", "not a legal move"),
    ("bad-loop", "player h _ _ _ = until ((< 0) . fst . fst) id (head h, L)", "no answer within"),
    (
        "bad-memory",
        "player h _ _ _ = let n = [length h ..] in ((last n, length n), L)",
        "more than 100 MB",
    ),
];

/// A class of `size`, the broken ones among them, and a config for its league.
pub fn class(size: usize, games: u32) -> Scratch {
    let scratch = Scratch::nested(&format!(
        "games = {games}\nseed = 1\n[[roster]]\nhaskell = 'submissions/*/*.hs'\ninclude = ['common']\nmemory_mb = 100"
    ));
    scratch.copy("examples/bots/haskell", "common");
    for number in 0..size - BROKEN.len() {
        submit(&scratch, &format!("entry {number:03}"), &sound(number));
    }
    for (name, player, _) in BROKEN {
        match name {
            "bad-file" => scratch.write("submissions/bad-file/Entry.hs", player),
            "bad-signature" => {
                scratch.write("submissions/bad-signature/Entry.hs", format!("{HEADER}{player}"))
            }
            _ => submit(&scratch, name, player),
        }
    }
    scratch
}

const HEADER: &str = "module Entry where\nimport DomsMatch\nimport MyPlayers\n";

pub fn submit(scratch: &Scratch, name: &str, player: &str) {
    let text = format!("{HEADER}{player}\nplayer :: DomsPlayer\n");
    scratch.write(&format!("submissions/{name}/Entry.hs"), text);
}

/// A player that works, and differs with `number`.
pub fn sound(number: usize) -> String {
    let lists = ["", "highest, ", "win, highest, ", "win, avoidBust, highest, "];
    let (list, modulus) = (lists[number % lists.len()], 2 + number / lists.len());
    format!(
        "player = mkPlayer [{list}whim]\n  where whim _ = filter (\\(((a, b), _), _) -> (7 * a + b) `mod` {modulus} < 2)"
    )
}
