//! `--help`: the commands by task, each with an example.

use std::fmt::Write;

use clap::Command;

/// Each heading, with an example of each of its commands. An example starts with the command's name.
const GROUPS: &[(&str, &[&str])] = &[
    (
        "Start here",
        &["ablate Mine.hs --pdf", "run study.toml --games 50000 --pdf", "check study.toml"],
    ),
    (
        "Write a config",
        &[
            "init study.toml",
            "tactics --game trains",
            "players --config study.toml",
            "features --game tic-tac-toe",
            "rules --game trains",
        ],
    ),
    (
        "Look at a player",
        &[
            "match win,highest greedy --games 1000",
            "review mine --config study.toml",
            "advise champion --hand \"6-6 5-4 5-0 4-1 3-1 2-2 2-0 1-0\" --board \"6-3 3-3 3-5\"",
            "replay games.jsonl --check",
        ],
    ),
    (
        "Work with results",
        &[
            "report results/study --pdf",
            "diff results/before results/after",
            "merge shards/1 shards/2 --out results/study",
        ],
    ),
    (
        "Play and solve",
        &[
            "serve --against champion",
            "play fives-and-threes --against win,highest",
            "solve --board XO.......",
            "trains many-players-many-moves players.txt",
        ],
    ),
    (
        "Other tools",
        &[
            "bot win,block-win,highest",
            "learn --rules target=121 --games 200000 --out long.weights",
            "calibrate --runs 10000",
            "completions bash",
        ],
    ),
];

fn name_in(example: &str) -> &str {
    example.split_once(' ').map_or(example, |(name, _)| name)
}

fn examples() -> impl Iterator<Item = &'static str> {
    GROUPS.iter().flat_map(|(_, examples)| examples.iter().copied())
}

/// Gives the program its grouped list of commands, and each command its example.
pub fn arrange(program: Command) -> Command {
    // Clap can group flags under headings, but not commands.
    let (heading, literal) =
        (*program.get_styles().get_header(), *program.get_styles().get_literal());
    let width = examples().map(|example| name_in(example).len()).max().unwrap_or(0);
    let mut list = String::new();
    for (title, examples) in GROUPS {
        let _ = writeln!(list, "{heading}{title}:{heading:#}");
        for name in examples.iter().map(|example| name_in(example)) {
            let about = program.find_subcommand(name).and_then(Command::get_about);
            let about = about.map(ToString::to_string).unwrap_or_default();
            let _ = writeln!(list, "  {literal}{name:width$}{literal:#}  {about}");
        }
        list.push('\n');
    }
    let program = program.help_template(format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{list}\
         {heading}Options:{heading:#}\n{{options}}\n\n\
         `pegout COMMAND --help` gives a command's flags, and an example.\n"
    ));
    examples().fold(program, |program, example| {
        let text = format!("{heading}Example:{heading:#}\n  pegout {example}");
        program.mut_subcommand(name_in(example), |command| command.after_help(text))
    })
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::super::command_line;
    use super::*;

    #[test]
    fn every_command_has_one_example_and_it_parses() {
        let program = command_line();
        let names = program.get_subcommands().map(Command::get_name).sorted();
        assert_eq!(examples().map(name_in).sorted().collect_vec(), names.collect_vec());
        for example in examples() {
            let words = shlex::split(&format!("pegout {example}")).unwrap();
            command_line()
                .try_get_matches_from(words)
                .unwrap_or_else(|why| panic!("{example}: {why}"));
        }
    }
}
