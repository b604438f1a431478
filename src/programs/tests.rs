//! What can be known of programs without running them.

use std::fs;

use tempfile::TempDir;

use super::*;

const TYPES: &str = "module DomsMatch where\ndata Board = InitState | State\nexample :: DomsPlayer";
const ONE: &str = "module One where\nimport DomsMatch\nsmart :: DomsPlayer\nsmart = undefined";

/// Its name has characters that mean something in a pattern.
fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::with_prefix("class [a] ").unwrap();
    files.iter().for_each(|(path, text)| write(&folder, path, text));
    folder
}

fn write(folder: &TempDir, path: &str, text: &str) {
    let path = folder.path().join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn options(folder: &TempDir) -> Options {
    Options { folder: folder.path().into(), timeout_ms: 1000, in_flight: 1, ..Options::default() }
}

fn command(words: &[&str]) -> Source {
    Source::Command(words.iter().map(|&word| word.into()).collect())
}

/// The files whose editing changes the fingerprint, which must not depend on the folder.
fn counted<'a>(files: &[(&'a str, &str)], source: &Source, listed: &[&str]) -> Vec<&'a str> {
    let fingerprint = |edit: Option<&(&str, &str)>| {
        let folder = folder(files);
        edit.inspect(|(path, text)| write(&folder, path, &format!("{text}\n\n")));
        let options =
            Options { files: listed.iter().map(PathBuf::from).collect(), ..options(&folder) };
        Program::new(source.clone(), options).unwrap().fingerprint()
    };
    let before = fingerprint(None);
    files.iter().filter(|file| fingerprint(Some(file)) != before).map(|(path, _)| *path).collect()
}

#[test]
fn a_script_is_defined_by_the_code_that_it_uses_and_the_files_that_are_listed() {
    let script = "import helper, brain\n# Run by league.toml; see results\nload('weights.json')\n\
                  open('seen.txt', 'a')\nLOG = 'debug.log'";
    let files = [
        ("bot.py", script),
        ("helper.py", "import deeper, bot"),
        ("deeper.py", ""),
        ("brain/__init__.py", ""),
        ("brain/lobe.py", ""),
        ("tables/end.dat", ""),
        ("weights.json", ""),
        ("book.bin", ""),
        ("help.py", ""),
        ("other_bot.py", "import helper"),
        ("league.toml", ""),
        ("seen.txt", ""),
        ("debug.log", ""),
        ("trace.log", ""),
        ("bot.json", ""),
        ("results/manifest.json", ""),
        ("results/weights.json", ""),
    ];
    let used: Vec<_> = files[..6].iter().map(|(path, _)| *path).collect();
    for start in [["-u", "bot.py"], ["-m", "bot"]] {
        let source = command(&["python3", start[0], start[1], "--book=book.bin", "trace.log"]);
        assert_eq!(counted(&files, &source, &["tables"]), used);
    }
}

#[test]
fn a_haskell_player_is_defined_by_the_modules_that_it_imports() {
    let files = [
        ("a/Mine.hs", "import qualified Aid.Count as C\n-- import Old\nimport DomsMatch"),
        ("a/Aid/Count.hs", "module Aid.Count where\nimport Pips"),
        ("a/Pips.lhs", "import Old\n\n> module Pips where"),
        ("common/DomsMatch (1).hs", TYPES),
        ("a/Old.hs", "module Old where"),
    ];
    let include = vec!["common".into()];
    let source = Source::Haskell { file: "a/Mine.hs".into(), function: "smart".into(), include };
    let used: Vec<_> = files[..4].iter().map(|(path, _)| *path).collect();
    assert_eq!(counted(&files, &source, &[]), used);
}

#[test]
fn arguments_and_limits_count_but_absolute_paths_do_not() {
    let [here, there] = [(); 2].map(|()| folder(&[("bot.py", "")]));
    let print =
        |words: &[&str], options| Program::new(command(words), options).unwrap().fingerprint();
    let absolute = |folder: &TempDir| {
        print(&["python3", &folder.path().join("bot.py").to_string_lossy()], options(folder))
    };
    assert_eq!(absolute(&here), absolute(&there));
    let prints = [
        print(&["bot", "/usr/bin"], options(&here)),
        print(&["bot", "/bin"], options(&here)),
        print(&["bot", "ab", "c"], options(&here)),
        print(&["bot", "a", "bc"], options(&here)),
        print(&["bot", "a", "bc"], Options { timeout_ms: 5, ..options(&here) }),
        print(&["bot", "a", "bc"], Options { memory_mb: Some(5), ..options(&here) }),
    ];
    assert_eq!(std::collections::HashSet::from(prints).len(), prints.len());
}

#[cfg(unix)]
#[test]
fn a_command_that_cannot_run_says_why() {
    let folder = folder(&[("bot.py", "")]);
    let cases: [(&[&str], &str); 5] = [
        (&[], "needs a program"),
        (&["no-such-program"], "no such program on the PATH"),
        (&["bin/bot"], "no such file"),
        (&["./bot.py"], "not executable"),
        (&["python3 bot.py"], r#"write ["python3", "bot.py"]"#),
    ];
    for (words, why) in cases {
        let refusal = Program::new(command(words), options(&folder))
            .and_then(|bot| bot.prepare().map_err(|it| it.to_string()));
        assert!(refusal.as_ref().unwrap_err().contains(why), "{refusal:?}");
    }
}

#[test]
fn a_command_is_shown_on_one_line_as_a_shell_would_need_it() {
    let source = command(&["python3", "café's bot.py", "", "a\nb", "$HOME"]);
    let shown = Program::new(source, options(&folder(&[]))).unwrap().describe();
    assert_eq!(shown, r#"python3 "café's bot.py" '' 'a\nb' '$HOME'"#);
}

fn entrants(files: &[(&str, &str)], roster: Roster) -> Vec<String> {
    let start = |(source, options)| Program::new(source, options);
    let show = |(name, source)| match Result::and_then(source, start) {
        Ok(program) => format!("{name}: {}", Program::describe(&program)),
        Err(reason) => format!("{name} is out: {reason}"),
    };
    let folder = folder(files);
    let all = submissions(&roster, &options(&folder)).unwrap();
    all.iter().flat_map(|it| it.entrants(&options(&folder))).map(show).collect()
}

fn haskell(glob: &str, function: Option<&str>, include: &[&str]) -> Roster {
    let include = include.iter().map(PathBuf::from).collect();
    let language = Language::Haskell { function: function.map(Into::into) };
    Roster { glob: glob.into(), download: None, include, is_trusted: true, language }
}

#[test]
fn a_roster_enters_each_submission_s_own_players() {
    let files = [
        ("common/DomsMatch.hs", TYPES),
        ("Group A/One.hs", ONE),
        ("Group A/DomsMatch.hs", TYPES),
        ("Group A/._One.hs", ONE),
        ("group_a/One.hs", ONE),
        ("g2/Two.hs", "import DomsMatch\nbold, shy :: DomsPlayer"),
        ("g3/DomsMatch.hs", TYPES),
        ("g3/Try.hs", "import DomsMatch\nmain = print 1"),
        ("g4/Mine.hs", "import DomsMatch\nsmart :: Int"),
        ("g5/work.rtf", ""),
        ("g6/DomsMatch.hs", TYPES),
        ("g6/Mine.hs", "{\\rtf1 smart :: DomsPlayer}"),
        ("__MACOSX/One.hs", ONE),
        ("results/class/standings.csv", ""),
    ];
    assert_eq!(
        entrants(&files, haskell("*/*.hs", None, &["common"])),
        [
            "Group A: smart in One.hs",
            "g2-bold: bold in Two.hs",
            "g2-shy: shy in Two.hs",
            "g3: example in DomsMatch.hs",
            "g4 is out: nothing in Mine.hs has a player's type, `:: DomsPlayer`",
            "g5 is out: no file of its own matches `*.hs`; it has work.rtf",
            "g6 is out: cannot read Mine.hs: it holds no Haskell; if it is a word-processor \
             document, save it as plain text",
            "group_a-2: smart in One.hs",
        ]
    );
}

#[test]
fn a_roster_s_function_is_sought_in_each_submission() {
    let files = [
        ("s/g1/Aid.hs", "module Aid where\nmake = id"),
        ("s/g1/Work.hs", "import Aid\nsmart = undefined"),
        ("s/g2/DomsMatch.hs", TYPES),
        ("s/g2/Work.hs", "import DomsMatch\nclever = undefined"),
    ];
    for function in ["smart", "make smart"] {
        assert_eq!(
            entrants(&files, haskell("s/*/*.hs", Some(function), &[])),
            ["g1", "g2"].map(|name| format!("{name}: {function} in Work.hs"))
        );
    }
}

#[test]
fn submissions_are_named_after_what_the_pattern_varies() {
    let files = [("s/g1.hs", ONE), ("s/g2.hs", ONE), ("s/DomsMatch.hs", TYPES)];
    let flat = entrants(&files, haskell("./s/*.hs", None, &[]));
    assert_eq!(flat, ["g1: smart in g1.hs", "g2: smart in g2.hs"]);

    let python = |glob: &str| Roster {
        language: Language::Command(vec!["python3".into(), "{}".into()]),
        ..haskell(glob, None, &[])
    };
    let files = [("s/a/g1/src/bot.py", ""), ("s/b/g2/src/bot.py", ""), ("-x.py", "")];
    assert_eq!(
        entrants(&files, python("s/*/*/src/bot.py")),
        ["a-g1: python3 src/bot.py", "b-g2: python3 src/bot.py"]
    );
    assert_eq!(entrants(&files, python("*.py")), ["-x: python3 ./-x.py"]);
    let refusal = |glob| submissions(&python(glob), &options(&folder(&files))).err().unwrap();
    assert!(refusal("s/*/*.rb").contains("no file matches"));
    assert!(refusal("s/***/[").contains("not a pattern"));
}

#[test]
fn players_are_found_by_their_signatures_however_the_file_is_laid_out() {
    let cases = [
        "a, b :: DomsPlayer\nmake :: Int -> DomsPlayer\nall :: [DomsPlayer]",
        "module M (a) where\n\ta :: DomsPlayer\n\tb\n\t  :: D.DomsPlayer\n\tb = c where\n\t\tc :: DomsPlayer",
        "module M where { a :: DomsPlayer; f :: Int; f = let { c :: DomsPlayer } in c; b :: (DomsPlayer) }",
        "{- {- -}\nc :: DomsPlayer -}\nq, x :: Int\nq = ['\"', '\\''] \"{-\\\"\"\na :: DomsPlayer --x\nx --> y = 1\nb::DomsPlayer; b = a",
        "a :: Hand -> DomBoard -> Player -> (Int, Int) -> (Dom, End)\nb :: Mine\ntype Mine = DomsPlayer",
        "#!/usr/bin/env runghc\n{-# LANGUAGE CPP #-}\n  a :: DomsPlayer\n#define X\n  b :: DomsPlayer",
    ];
    for text in cases {
        let found = entrants(&[("x.hs", text)], haskell("x.hs", None, &[]));
        assert_eq!(found, ["x-a: a in x.hs", "x-b: b in x.hs"], "{text}");
    }
}

#[test]
fn a_file_that_is_cut_short_anywhere_can_still_be_outlined() {
    let text = "{-# X #-} module É.M (é, T(..)) where {\n import A; data T = B | C;\n é :: DomsPlayer; s = \"é\\\n \\\" '\\'' 'é' }";
    let folder = folder(&[]);
    for (end, _) in text.char_indices() {
        write(&folder, "x.hs", &text[..end]);
        let module = haskell::Module::read(folder.path(), "x.hs".as_ref()).unwrap();
        let declarations = Some(vec!["added = 1".into()]);
        let additions = haskell::Additions { declarations, ..Default::default() };
        assert!(module.copy("".as_ref(), &additions).contains("added = 1"));
    }
}

#[test]
fn haskell_that_differs_only_in_comments_is_the_same_where_that_is_sound() {
    let print = |text: &str| {
        let folder = folder(&[("A.hs", text)]);
        let source =
            Source::Haskell { file: "A.hs".into(), function: "f".into(), include: Vec::new() };
        Program::new(source, Options { ignores_comments: true, ..options(&folder) })
            .unwrap()
            .fingerprint()
    };
    let plain = "f = g \"--\" where\n  g = id\n  h = 1";
    let annotated = "-- new\n\nf = g \"--\" where -- why\n  {- a\n b -}\n  g = id\n  h = 1\n-- end";
    assert_eq!(print(annotated), print(plain));
    for (one, other) in [
        (plain, "f = g \"-- \" where\n  g = id\n  h = 1"),
        (plain, "f = g \"--\" where\n  g = id\nh = 1"),
        (plain, "{-# LANGUAGE Strict #-}\nf = g \"--\" where\n  g = id\n  h = 1"),
        ("f = a --> b", "f = a --> c"),
        ("f = a --→ b", "f = a --→ c"),
        ("{-# LANGUAGE CPP #-}\nf = X\n#define X 1", "{-# LANGUAGE CPP #-}\nf = X\n#define X 2"),
    ] {
        assert_ne!(print(one), print(other), "{other}");
    }
}
