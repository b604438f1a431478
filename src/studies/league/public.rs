//! A league to publish. It is made from figures and aliases alone, so no student's text can reach it.

use std::collections::HashMap;

use itertools::Itertools;

use super::play::{League, Standing};
use super::{page, tables};
use crate::base::counting::counted;
use crate::report::Findings;
use crate::report::document::{Document, Text, say};
use crate::store::Output;

pub fn outputs(findings: &Findings) -> Vec<Output> {
    let Findings { documents, setup, .. } = findings;
    let Some((_, league)) = findings.each::<League>().next() else { return Vec::new() };
    let names = documents.students.iter().map(|it| it.name.to_lowercase()).collect_vec();
    let names_nobody =
        |text: &&String| !names.iter().any(|name| text.to_lowercase().contains(name));
    let owners: HashMap<_, _> = documents
        .students
        .iter()
        .flat_map(|it| it.players.iter().map(move |name| (name, it)))
        .collect();
    let (mut seen, mut aliases, mut standings) = (HashMap::new(), HashMap::new(), Vec::new());
    for standing in &league.standings {
        let alias = match owners.get(&standing.player) {
            Some(student) => student.alias.clone().unwrap_or_default(),
            None => Some(&standing.player)
                .filter(names_nobody)
                .map_or("reference".into(), String::clone),
        };
        let count = *seen.entry(alias.clone()).and_modify(|count| *count += 1).or_insert(1);
        let player = if count == 1 { alias } else { format!("{alias} ({count})") };
        aliases.insert(&standing.player, player.clone());
        // An original comes before its copies.
        let plays_like = standing.plays_like.as_ref().and_then(|name| aliases.get(name).cloned());
        standings.push(Standing { player, plays_like, ..*standing });
    }
    // Equal ranks were in the order of the real names, which also chose the original among copies.
    standings.sort_by(|a, b| (a.rank, &a.player).cmp(&(b.rank, &b.player)));
    let mut firsts = HashMap::new();
    for Standing { player, plays_like, .. } in &mut standings {
        let first =
            firsts.entry(plays_like.take().unwrap_or(player.clone())).or_insert(player.clone());
        *plays_like = (first != player).then(|| first.clone());
    }

    let title = Some(&documents.title).filter(|it| !it.trim().is_empty()).filter(names_nobody);
    let title = title.map_or("The class league".into(), String::clone);
    let byline = format!("{} of {}", counted(names.len() as u64, "submission"), setup.game);
    let mut document = Document::new(title, vec![byline], documents.layout.paper).without_files();
    let opponents =
        if league.plan.against.is_some() { "each of a fixed panel" } else { "every other" };
    document.paragraph(format!(
        "Each player met {opponents} in {}. Students have aliases, and a number in brackets marks another \
         player of the same student's. Ratings are on the Elo scale, where a lead of 100 means a win rate of 64%.",
        counted(setup.games_a_pairing(), "game")
    ));
    document.table("standings", "The standings.", page::standings_table(&standings));
    let absent = documents
        .students
        .iter()
        .filter_map(|it| it.alias.as_ref())
        .filter(|it| !seen.contains_key(*it));
    let absent = absent.sorted().map(Text::name).collect_vec();
    if !absent.is_empty() {
        document
            .paragraph(say!("These could not take part: {}.", Text::listed(usize::MAX, absent)));
    }
    let mut outputs = document.into_outputs("public/league");
    outputs.push(Output::new(
        "public/standings.csv",
        tables::of_standings(setup.seating, standings.iter()),
    ));
    outputs
}
