//! The shape of the documents, the user's own words in them, and what their sentences name.

use crate::scratch::{CONFIG, Scratch, assert_says, files};

const PAPER: &str = r#"
notes = "words/before.md"
conclusion = "words/after.md"
design_notes = "words/design.md"
games = 200
seeds = [1, 2]

[tournament]
players = ["greedy", "random"]

[[ablation]]
name = "one"
player = "win,highest"
methods = ["leave-one-out", "shapley"]

[[ablation]]
name = "two"
player = "win,expected-gain"
"#;

const PICTURE: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>";

fn paper(more: &str) -> Scratch {
    let scratch = Scratch::nested(&format!("{PAPER}{more}"));
    scratch.write(
        "words/before.md",
        "First[^1] $x^2$ for $5. ![Mine](my%20board.svg)\n\n[^1]: Early.",
    );
    scratch.write("words/after.md", "Last[^1]\n\n[^1]: Late.");
    scratch.write("words/design.md", "By design.");
    scratch.write("words/my board.svg", PICTURE);
    scratch
}

fn headings(markdown: &str, marks: &str) -> Vec<String> {
    markdown.lines().filter_map(|line| Some(line.strip_prefix(marks)?.into())).collect()
}

fn report_of(config: &str) -> (Scratch, String) {
    let scratch = Scratch::with(config);
    scratch.ok("run c.toml --out out");
    let report = scratch.read("out/report.md").replace('`', "");
    (scratch, report)
}

#[test]
fn the_report_is_shaped_as_a_paper() {
    let scratch = paper("");
    scratch.run_config().ends_with(0);
    let report = scratch.read("../out/report.md");
    let sections = "Summary, Contents, Introduction, Players, Round robin, Study 1: one, \
        Study 2: two, Conclusion, Appendix";
    assert_eq!(headings(&report, "## ").join(", "), sections);
    let appendix = "More on the round robin, More on study 1: one, The tactics at work, \
        How much is luck?, Method, Reproducing this report";
    assert_eq!(headings(&report, "### ").join(", "), appendix);
    assert_says(&report, &["## Summary\n\n- In `win,highest`, `win` adds"]);
    for study in report.split("\n## ").filter(|section| section.starts_with("Study")) {
        assert_eq!([study.matches("![").count(), study.matches("\nTable ").count()], [1, 1]);
    }
    assert_says(&report, &["(design.md)", "(ablation.csv)", "- [Study 2: two](#study-2-two)"]);
    assert!(!report.contains("sweep.csv"));

    let design = scratch.read("../out/design.md");
    assert_says(&design, &["By design.", "(report.md)", "no diagram of `random`"]);
    assert!(!headings(&design, "## ").contains(&"random".into()));
    for page in ["report", "design"].map(|name| scratch.read(&format!("../out/{name}.html"))) {
        let anchors = page.split("<a href=\"#").skip(1).map(|it| it.split('"').next().unwrap());
        anchors.for_each(|anchor| assert_says(&page, &[&format!("id=\"{anchor}\"")]));
    }
}

#[test]
fn sections_can_be_left_out_but_their_files_and_the_warnings_stay() {
    let scratch = paper(
        "[players]\ngone = { command = ['./gone'], on_broken = 'exclude' }\n\
         [[compare]]\na = 'gone'\nb = 'greedy'\n\
         [report]\npaper = 'Letter'\nomit = ['appendix', 'Round Robin', 'summary']",
    );
    scratch.run_config().ends_with(0);
    let report = scratch.read("../out/report.md");
    let sections = headings(&report, "## ");
    assert_eq!(sections[..4], ["Contents", "Warnings", "Introduction", "Players"]);
    assert_eq!([&sections[4], sections.last().unwrap()], ["Study 1: one", "Conclusion"]);
    assert!(report.contains("![Figure 1](plots/study-1") && !report.contains("appendix"));
    assert!(scratch.path("../out/tables/standings.tex").is_file());
    assert_says(&scratch.read("../out/report.html"), &["size: letter"]);

    let mistaken = paper("[report]\nomit = ['apendix']");
    assert_says(&mistaken.refused(&format!("check {CONFIG}")), &["apendix", "appendix"]);
}

#[test]
fn notes_keep_their_pictures_mathematics_and_footnotes() {
    let scratch = paper("");
    scratch.run_config().ends_with(0);
    let html = scratch.read("../out/report.html");
    assert_says(
        &html,
        &["<msup><mi>x</mi><mn>2</mn></msup>", " for $5.", "src=\"data:image/svg+xml;base64,"],
    );
    assert_says(&html, &["<sup>1</sup>\n<p>Early.", "<sup>2</sup>\n<p>Late."]);
    let [picture] = &files(&scratch.path("../out/pictures"), ".svg")[..] else { panic!() };
    assert_eq!(std::fs::read_to_string(picture).unwrap(), PICTURE);
    let link = format!("![Mine](<pictures/{}>)", picture.file_name().unwrap().display());
    assert_says(&scratch.read("../out/report.md"), &[&link]);

    std::fs::remove_file(scratch.path("words/my board.svg")).unwrap();
    scratch.ok("report out").says(&["before.md, line 1", "my board.svg", "only a link"]);
    assert!(!scratch.path("../out/pictures").exists());
}

#[test]
fn a_sweep_names_its_best_value_and_joins_only_numbers() {
    let (scratch, report) = report_of(
        "games = 2000\n[[sweep]]\nplayer = 'greedy'\nagainst = ['random']\nvary = 'rules.target'\nvalues = [5, 61]\n\
         [[sweep]]\nname = 'rule'\nplayer = 'skilled'\nvary = 'rules.chip_out_point'\nvalues = [false, true]",
    );
    assert_says(&report, &["for greedy against random is 61, significantly ahead of the other."]);
    assert_says(&report, &["though not significantly ahead of "]);
    assert_says(&scratch.read("out/plots/study-2-rule.svg"), &["Bars start from an even score"]);
}

#[test]
fn variants_are_named_and_their_long_labels_told_apart() {
    let ends = "a-long-name-".repeat(7);
    let name = |middle: &str| format!("{ends}{middle}{ends}");
    let lists = ["win,highest", "win,expected-gain", "force-knock,highest", "majority", "stitch"];
    let players = (0..).zip(lists).map(|(n, list): (u8, _)| {
        format!("{}.tactics = {:?}\n", name(&n.to_string()), list.split(',').collect::<Vec<_>>())
    });
    let names: Vec<_> = (0..5).map(|n| name(&n.to_string())).collect();
    let (scratch, report) = report_of(&format!(
        "games = 2000\n[players]\n{}[[ablation]]\nname = 'v'\nbaseline = 'greedy'\nvariants = {names:?}",
        players.collect::<String>(),
    ));
    let report = report.replace(&ends, "");
    assert_says(&report, &["Of 5 variants, 1 does best against greedy: it is ", "| 0 | +"]);
    assert_says(&report, &["0 (+", "2 (-", "3 (-"]);
    let plot = scratch.read("out/plots/study-1-v-variant.svg");
    (0..5).for_each(|n| assert_says(&plot, &[&format!("-{n}a-")]));
}

#[cfg(unix)]
#[test]
fn a_variants_example_names_who_makes_each_move() {
    let bot = |list: &str| format!("command = [{:?}, 'bot', '{list}']", crate::scratch::PEGOUT);
    let (_, report) = report_of(&format!(
        "games = 200\n[players.full]\n{}\n[players.lacking]\n{}\n\
         [[ablation]]\nbaseline = 'full'\nvariants = ['lacking']",
        bot("win,highest"),
        bot("highest"),
    ));
    let example = report.lines().find(|line| line.starts_with("![lacking: ")).expect(&report);
    let (lacking, full) = example.split_once("; full: ").unwrap();
    assert!(lacking.contains("bust") && !full.contains("bust"), "{example}");
}

#[test]
fn the_summary_speaks_of_both_opponents_and_calls_no_draw_a_win() {
    let (_, report) = report_of(
        "game = 'tic-tac-toe'\ngames = 200\n\
         [[ablation]]\nplayer = 'win,block,centre'\nagainst = ['random', 'perfect']\n\
         [[sweep]]\nplayer = 'search'\nagainst = ['perfect']\nvary = 'search.depth'\nvalues = [1, 9]",
    );
    let summary = report.split("## Contents").next().unwrap();
    assert_says(summary, &[") against random", ") against perfect", "Its win rate is 50.0"]);
}
