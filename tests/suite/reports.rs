//! The result folder: its tables, plots and documents.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::scratch::{CONFIG, Scratch, files};

const ODD_NAMES: [&str; 5] = ["=1+1", "<b>x</b>", "a|b", "../x", "Zoë 玩家"];

const EVERYTHING: &str = r#"
title = "<b>x</b> a|b"
author = "=1+1"
notes = "notes.md"
games = 300
seeds = [1, 2]

[players]
"=1+1" = { tactics = ["win", "block-win", "highest"], description = "<b>x</b> *Zoë 玩家*" }
"<b>x</b>".tactics = ["majority", "highest"]
"a|b".tactics = ["win", "highest", "highest"]
"../x".tactics = ["keep-options"]
"Zoë 玩家".tactics = ["avoid-bust", "highest"]

[tournament]
players = ["=1+1", "<b>x</b>", "a|b", "../x", "Zoë 玩家"]

[[ablation]]
name = "../<b>x</b>"
player = "a|b"
against = ["Zoë 玩家"]
methods = ["leave-one-out", "shapley", "order"]

[[sweep]]
name = "=1+1"
player = "<b>x</b>"
vary = "majority.at_least"
values = [6, 2]
against = ["a|b"]

[[compare]]
a = "=1+1"
b = "../x"
margin = 0.05

[[optimise]]
pool = ["win", "highest"]
against = ["Zoë 玩家"]
budget = 4000
"#;

const NOTES: &str = "# Mine\n\n*So* <script>go()</script> [here](javascript:go())\n\n```\nopen";

/// What a run left: its files but for the store and the manifest, and what it printed.
struct Results {
    files: BTreeMap<String, Vec<u8>>,
    summary: String,
}

static EVERY_STUDY: LazyLock<Results> = LazyLock::new(|| Results::of(EVERYTHING));

impl Results {
    fn of(config: &str) -> Self {
        Self::ending_with(0, config)
    }

    fn ending_with(status: i32, config: &str) -> Self {
        let scratch = Scratch::nested(config);
        scratch.write("notes.md", NOTES);
        let summary = scratch.run_config().ends_with(status).stdout;
        Self { files: Self::read(&scratch.path("../out")), summary }
    }

    fn read(out: &Path) -> BTreeMap<String, Vec<u8>> {
        let folders = ["", "plots/", "diagrams/", "tables/", "faults/"];
        let mut all = BTreeMap::new();
        for folder in folders.into_iter().filter(|folder| out.join(folder).is_dir()) {
            for file in files(&out.join(folder), "") {
                let name = format!("{folder}{}", file.file_name().unwrap().display());
                all.insert(name, fs::read(file).unwrap());
            }
        }
        all.remove("manifest.json");
        all
    }

    fn text(&self, name: &str) -> &str {
        str::from_utf8(&self.files[name]).unwrap()
    }

    fn named(&self, ending: &str) -> impl Iterator<Item = &String> {
        self.files.keys().filter(move |name| name.ends_with(ending))
    }

    fn column(&self, name: &str, column: &str) -> Vec<String> {
        let mut table = csv::Reader::from_reader(&self.files[name][..]);
        table
            .deserialize()
            .map(|row: Result<crate::scratch::Row, _>| row.unwrap()[column].clone())
            .collect()
    }

    fn events(&self, name: &str) -> impl Iterator<Item = Event<'_>> + use<'_> {
        Parser::new_ext(self.text(name), Options::ENABLE_TABLES)
    }

    /// A document in Markdown as its reader sees it.
    fn prose(&self, name: &str) -> String {
        let words = self.events(name).map(|event| match event {
            Event::Text(text) | Event::Code(text) => text.into_string(),
            _ => "\n".into(),
        });
        words.collect()
    }

    #[track_caller]
    fn assert_reports(&self, phrases: &[&str]) {
        let report = self.prose("report.md");
        for phrase in phrases {
            assert!(report.contains(phrase), "`{phrase}` is not in:\n{report}");
        }
        for name in self.files.keys().filter(|name| !name.ends_with(".png")) {
            let mut words = self.text(name).split(|letter: char| !letter.is_alphabetic());
            assert!(!words.any(|word| ["NaN", "inf"].contains(&word)), "{name}");
            assert!(!self.text(name).contains("-0.000000"), "{name}");
        }
    }
}

#[test]
fn tables_start_with_the_promised_columns_and_the_manual_defines_them_all() {
    for (name, columns) in [
        ("pairings", "player,opponent,games,wins,losses,draws,faults,win_rate,ci_low,ci_high"),
        ("standings", "rank,player,games,wins,losses,draws,faults,win_rate,elo,elo_low,elo_high"),
        ("seeds", "player,opponent,seed,games,wins,losses,draws,win_rate"),
        (
            "ablation",
            "study,player,opponent,method,tactic,games,rate_with,rate_without,effect,se,ci_low,ci_high,p_value,p_adjusted",
        ),
        (
            "ablation_seeds",
            "study,player,opponent,method,tactic,seed,games,rate_with,rate_without,effect",
        ),
        ("tactics", "player,tactic,consulted,narrowed,decided"),
        ("faults", "player,kind,count"),
        ("excluded", "player,reason"),
    ] {
        assert!(EVERY_STUDY.text(&format!("{name}.csv")).starts_with(columns), "{name}");
    }
    let manual = include_str!("../../docs/results.md");
    for name in EVERY_STUDY.named(".csv") {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
        for column in EVERY_STUDY.text(name).lines().next().unwrap().split(',') {
            assert!(manual.contains(&format!("`{column}`")), "{column} of {name}");
        }
    }
}

#[test]
fn odd_names_stay_text_everywhere() {
    let results = &*EVERY_STUDY;
    let players = results.column("standings.csv", "player");
    for name in ODD_NAMES {
        let in_xml = name.replace('<', "&lt;").replace('>', "&gt;");
        assert!(players.contains(&name.replace('=', "'=")), "{name}");
        assert!(results.summary.contains(name), "{name}");
        for page in ["report.html", "design.html", "plots/matrix.svg", "plots/standings.svg"] {
            assert!(results.text(page).contains(&in_xml), "{name} in {page}");
        }
        for page in ["report.md", "design.md"] {
            assert!(results.prose(page).lines().any(|line| line == name), "{name} in {page}");
        }
    }
    assert_eq!(results.column("sweep.csv", "study"), ["'=1+1", "'=1+1"]);
    assert!(results.column("sweep.csv", "effect")[1].starts_with("-0."));
    for name in results.files.keys() {
        assert!(name.chars().all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c)), "{name}");
    }
    for name in results.named(".html").chain(results.named(".svg")).chain(results.named(".md")) {
        assert!(!results.text(name).contains("<b>"), "{name}");
    }
    results.assert_reports(&["<b>x</b> *Zoë 玩家*", "Study 1: ../<b>x</b>"]);
}

#[test]
fn notes_are_rendered_but_can_run_nothing() {
    let html = EVERY_STUDY.text("report.html");
    assert!(html.contains(">Mine</h3>") && html.contains("<em>So</em> &lt;script&gt;go()"));
    for fetches in ["<script", "<link", "<img", "href=\"javascript", "url("] {
        assert!(!html.contains(fetches), "{fetches}");
    }
    let is_live = |event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => dest_url.contains(':'),
        _ => matches!(event, Event::Html(_) | Event::InlineHtml(_)),
    };
    assert!(!EVERY_STUDY.events("report.md").any(is_live));
    assert!(!EVERY_STUDY.prose("report.md").contains("## Method"), "the fence was left open");
}

#[test]
fn every_picture_is_in_both_forms_of_its_document() {
    let results = &*EVERY_STUDY;
    for (document, count) in [("report", 16), ("design", 5)] {
        let paths = results.events(&format!("{document}.md")).filter_map(|event| match event {
            Event::Start(Tag::Image { dest_url, .. }) => Some(dest_url.into_string()),
            _ => None,
        });
        let paths: Vec<_> = paths.collect();
        assert_eq!(paths.len(), count, "{paths:?}");
        for path in paths {
            assert!(results.files.contains_key(&path), "{path}");
            let svg = results.text(&path.replace(".png", ".svg"));
            assert!(results.text(&format!("{document}.html")).contains(svg), "{path}");
        }
    }
    let file = std::io::Cursor::new(&results.files["plots/matrix.png"]);
    let mut picture = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; picture.output_buffer_size().unwrap()];
    picture.next_frame(&mut pixels).unwrap();
    let coloured = pixels.chunks(3).filter(|rgb| rgb[0].abs_diff(rgb[2]) > 20).count();
    assert!(coloured > pixels.len() / 3 / 10, "the cells fill a good part of the matrix");
}

#[test]
fn the_sentences_give_the_figures_of_the_tables() {
    let results = &*EVERY_STUDY;
    let [effect, low, high] = ["effect", "ci_low", "ci_high"]
        .map(|column| 100.0 * results.column("ablation.csv", column)[0].parse::<f64>().unwrap());
    assert_eq!(
        results.column("ablation.csv", "verdict")[..3],
        ["helps", "never-changed-a-move", "never-changed-a-move"]
    );
    results.assert_reports(&[
        &format!("win adds {effect:.1} points ({low:.1} to {high:.1}) against Zoë 玩家; it changed the move in"),
        "=1+1 came first of the 5 players",
        "highest and highest#2 never changed a move",
        "Holm's correction for 10 tests",
        "Zero is the mean of these 5 players",
        "Yes: =1+1 is stronger than ../x",
        "That estimate runs high",
        "Chance alone predicts",
        "; without it: ",
        "run 'my work/config.toml'",
    ]);
    assert!(results.summary.contains(&format!("{effect:+.1}")));
}

#[test]
fn each_column_of_figures_has_one_number_of_decimals() {
    let report = EVERY_STUDY.text("report.md");
    let decimals = |cell: &str| {
        let after_points = cell.split('.').skip(1);
        after_points.map(|it| it.bytes().take_while(u8::is_ascii_digit).count()).collect::<Vec<_>>()
    };
    let mut columns_seen = 0;
    for table in report.split("\n\n").filter(|part| part.starts_with("| ")) {
        let rows: Vec<Vec<_>> = table.lines().map(|row| row.split(" | ").collect()).collect();
        for column in (0..rows[1].len()).filter(|&column| rows[1][column].contains("---:")) {
            let all: Vec<_> = rows[2..].iter().flat_map(|row| decimals(row[column])).collect();
            assert!(all.iter().all(|&it| it == all[0]), "column {column} of\n{table}");
            columns_seen += usize::from(all.len() > 1);
        }
    }
    assert!(columns_seen > 20);
}

#[test]
fn every_table_is_saved_for_latex() {
    let results = &*EVERY_STUDY;
    let tables =
        ["report.html", "design.html"].map(|it| results.text(it).matches("<table>").count());
    assert_eq!(results.named(".tex").count(), tables[0] + tables[1]);
    assert!(results.text("tables/standings.tex").contains(r"\textless{}b\textgreater{}x"));
}

#[test]
fn the_same_bytes_come_from_one_thread_and_from_a_redrawing() {
    let scratch = Scratch::nested(EVERYTHING);
    scratch.write("notes.md", NOTES);
    scratch.ok(&format!("run {CONFIG} --out out --threads 1"));
    fs::remove_dir_all(scratch.path("../out/plots")).unwrap();
    scratch.ok("report out");
    assert!(Results::read(&scratch.path("../out")) == EVERY_STUDY.files);
}

#[test]
fn one_player_gets_every_table_with_just_its_header() {
    let results = Results::ending_with(1, "[tournament]\nplayers = ['greedy']");
    results.assert_reports(&["greedy had nobody to meet"]);
    assert!(results.named(".csv").eq(EVERY_STUDY.named(".csv")));
    assert_eq!(results.text("pairings.csv").lines().count(), 1);
    assert_eq!(results.column("standings.csv", "win_rate"), [""]);
}

#[test]
fn two_games_prove_nothing() {
    let config = "games = 2\n[tournament]\nplayers = ['skilled', 'random']\n\
                  [[ablation]]\nplayer = 'greedy'\nagainst = ['skilled']\n\
                  [[compare]]\na = 'skilled'\nb = 'random'";
    let results = Results::of(config);
    results.assert_reports(&["(0.0 to 100.0)", "from so few games", "Undecided"]);
    assert_eq!(results.column("standings.csv", "elo_low"), ["", ""]);
}

#[test]
fn identical_players_that_always_draw_are_level() {
    let config = "game = 'tic-tac-toe'\ngames = 20\nseeds = [1, 2]\n\
                  [players]\na.tactics = [{ player = 'perfect' }]\nb.tactics = [{ player = 'perfect' }]";
    Results::of(config).assert_reports(&[
        "Every game of the round robin was drawn, so a and b finished level",
        "a and b play alike",
        "gave exactly the same win rates",
    ]);
}

#[test]
fn a_cycle_is_pointed_out() {
    let config = "
        game = 'tic-tac-toe'
        games = 400
        [tactics]
        rock.maximise = '-5 * row - 4 * column - 4 * my_lines'
        scissors.maximise = '4 * row - 4 * column - 5 * opponent_lines'
        paper.maximise = '4 * row + column - my_lines - 2 * opponent_lines'
        [players]
        a.tactics = ['rock']
        b.tactics = ['scissors']
        c.tactics = ['paper']";
    Results::of(config).assert_reports(&["a beats b, which beats c, which beats a", "in 1 cycle,"]);
}

#[test]
fn a_panel_and_a_study_alone_are_reported_as_what_they_are() {
    let panel = "games = 200\n[tournament]\nplayers = ['skilled', 'greedy']\nagainst = ['random']";
    let panel = Results::of(panel);
    panel.assert_reports(&["a fixed panel, random", "The two did not meet"]);
    assert!(!panel.prose("report.md").to_lowercase().contains("round robin"));

    let study = Results::of(
        "games = 200\n[[ablation]]\nplayer = 'win,reach-59,highest'\nagainst = ['skilled']",
    );
    study.assert_reports(&["would either show an effect, or show", "As it stands"]);
    assert!(!study.prose("report.md").contains("Round robin"));
    assert_eq!(study.text("standings.csv").lines().count(), 1);
}

#[test]
fn a_large_field_gets_pages_and_an_overview() {
    let players = (0..40).map(|n| format!("{n:0>40}.tactics = ['highest']\n"));
    let results = Results::of(&format!("games = 2\n[players]\n{}", players.collect::<String>()));
    let pages =
        ["standings", "standings-page-2"].map(|page| results.text(&format!("plots/{page}.svg")));
    assert!((0..40).all(|n| pages.concat().contains(&format!("{n:0>40}"))));
    assert!(results.files.contains_key("plots/matrix-overview.png"));
    results.assert_reports(&["and 35 more finished exactly level", "the first 45 rows of 780"]);
}

#[cfg(unix)]
#[test]
fn faults_are_flagged_first_and_saved_with_their_requests() {
    let config = r#"
        games = 20
        [players]
        "../x".command = ["python3", "-uc", """
import json, sys
for line in sys.stdin:
    turn = json.loads(line)
    print('<b>' if turn['seed'] % 80 == 0 else json.dumps(turn['legal'][0]))"""]
        gone = { command = ["false"], on_broken = "exclude" }
        fine.tactics = ["highest"]
    "#;
    let results = Results::of(config);
    let forfeited =
        format!("../x forfeited {} of its 20 games", results.column("faults.csv", "count")[0]);
    results.assert_reports(&[&forfeited, "The results leave out 1 player"]);
    let report = results.prose("report.md");
    assert!(
        report.find(&forfeited) < report.find("Contents") && results.summary.contains(&forfeited)
    );
    assert_eq!(results.column("excluded.csv", "player"), ["gone"]);
    let request: serde_json::Value =
        serde_json::from_str(results.text("faults/1-x-1.jsonl")).unwrap();
    assert_eq!(request["seed"].as_u64().unwrap() % 80, 0);
}

#[cfg(unix)]
#[test]
fn with_no_players_left_the_report_says_why() {
    let player = |name| format!("{name} = {{ command = ['./{name}'], on_broken = 'exclude' }}\n");
    let config = format!("games = 20\n[players]\n{}{}", player("a"), player("b"));
    Results::ending_with(1, &config)
        .assert_reports(&["leave out 2 players", "There are no results"]);
}

#[test]
fn the_hints_are_each_tested_alone_and_together() {
    let scratch = Scratch::nested("");
    let hints = concat!(env!("CARGO_MANIFEST_DIR"), "/configs/hints.toml");
    scratch.ok(&format!("run {hints:?} --games 20 --seed 1 --out out"));
    let effects = scratch.table("ablation.csv");
    let rows = |study: &str| effects.iter().filter(|row| row["study"] == study).count();
    assert_eq!([rows("alone"), rows("together")], [11, 12]);
    assert!(scratch.path("../out/plots/study-1-alone-variant.png").is_file());
}
