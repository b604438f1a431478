//! A player's branches: how often each is reached and taken, and which it can't do without.

use itertools::Itertools;

use super::seats::{against, aside};
use super::share_changed;
use crate::base::escape::shortened;
use crate::base::limits;
use crate::player::Player;
use crate::programs::{Branch, Condition};
use crate::report::Profile;
use crate::report::document::{Document, Table, Text, say};
use crate::report::plot::chains::{Chains, Link, Outcome};
use crate::report::words::{counted, percent, share};
use crate::store::tally::Changes;

const LONGEST_RESULT: usize = 40;
pub const MEANING: &str = "A branch is a guard or an if that chooses between moves. It is named by its \
    line in the file. To leave one out is to make its condition false.";

/// The shares of the sampled turns on which a branch was reached and taken, where they are known.
pub fn shares(player: &Player, counts: &Changes, index: usize) -> Option<[f64; 2]> {
    let [reached, taken] =
        counts.branches.get(index).filter(|_| !player.branches()[index].is_cached())?;
    Some([share(*reached, counts.turns)?, share(*taken, counts.turns)?])
}

/// None if no branch is named.
pub fn needed_sentence(player: &str, names: &[String]) -> Option<Text> {
    let (verb, them) = if names.len() == 1 { ("is", "it") } else { ("are", "them") };
    let (all, player) =
        (Text::listed(limits::TACTICS, names.iter().map(Text::name)), Text::name(player));
    let template =
        "{} {} needed: {} crashes or plays an illegal move without {}, so every variant keeps {}.";
    (!names.is_empty()).then(|| say!(template, all, verb, player, them, them))
}

/// Which of a player's branches are needed, and which are never taken.
pub fn branch_sentences(player: &Player, counts: &Changes) -> Vec<Text> {
    let branches = player.branches();
    let needed = branches.iter().filter(|it| it.is_needed).map(|it| it.name.clone()).collect_vec();
    let idle = |is_reached: bool, words: &str| {
        let is_idle = |&index: &usize| {
            shares(player, counts, index)
                .is_some_and(|[reached, taken]| taken == 0.0 && (reached > 0.0) == is_reached)
        };
        let names = (0..branches.len()).filter(is_idle).map(|it| &branches[it].name).collect_vec();
        let (verb, turns) =
            (if names.len() == 1 { "was" } else { "were" }, counted(counts.turns, "sampled turn"));
        (!names.is_empty())
            .then(|| say!("In {}, {} {} {}.", turns, Text::names(&names), verb, words))
    };
    let never =
        [idle(true, "reached but never taken"), idle(false, "never reached, and so never taken")];
    never.into_iter().chain([needed_sentence(&player.name, &needed)]).flatten().collect()
}

pub fn table(document: &mut Document, stem: &str, profile: &Profile) {
    let Profile { player, branch_counts, sampled_against, .. } = profile;
    let share = |index, which: usize| Some(percent(shares(player, branch_counts, index)?[which]));
    let table = Table::of(player.branches().iter().enumerate(), limits::TACTICS)
        .column("Branch", |(_, branch)| name(branch))
        .column("Condition → result", |(_, branch)| as_written(branch))
        .column("Description", |(_, branch)| &branch.description)
        .optional(">Reached", |(index, _)| share(index, 0))
        .optional(">Taken", |(index, _)| share(index, 1));
    let sample = match branch_counts.turns {
        0 => String::new(),
        turns => {
            format!(
                " A branch is reached if its condition is tried, and taken if it holds. The shares are of {} with a choice{}.",
                counted(turns, "sampled turn"),
                aside(against(sampled_against))
            )
        }
    };
    let caption = format!("The branches of {}, which is {}.{sample}", player.name, program(player));
    document.table(stem, &caption, table.build());
}

fn program(player: &Player) -> &str {
    player.asked()[0].keeps.trim_start_matches("the choice of the program ")
}

fn as_written(branch: &Branch) -> String {
    let each = branch
        .conditions
        .iter()
        .map(|it| format!("{} → {}", it.text, shortened(&it.outcome, LONGEST_RESULT)));
    each.unique().join("; ")
}

fn name(branch: &Branch) -> String {
    if branch.is_needed { format!("{} (needed)", branch.name) } else { branch.name.clone() }
}

/// Each chain of conditions, in the order in which the player comes to them.
pub fn diagram(Profile { player, branch_counts, changes, .. }: &Profile) -> Chains {
    let each = player.branches().iter().enumerate();
    let all = each
        .flat_map(|(index, branch)| branch.conditions.iter().map(move |it| (index, branch, it)));
    let place = |it: &Condition| (it.chain.depth, it.file.clone(), it.chain.start);
    let all = all.sorted_by_key(|(.., it)| (place(it), it.number)).collect_vec();
    let mut links = Vec::new();
    for chain in all.chunk_by(|a, b| place(a.2) == place(b.2)) {
        let Condition { chain: whole, .. } = chain[0].2;
        for (position, &(index, branch, condition)) in chain.iter().enumerate() {
            let step = player.tactics().iter().position(|step| step.label == branch.name);
            let changed =
                step.and_then(|it| changes.get(it)).map(share_changed).filter(|it| !it.is_empty());
            let [reached, taken] =
                shares(player, branch_counts, index).map_or([None; 2], |it| it.map(Some));
            let note = match changed {
                _ if branch.is_needed => "needed: it fails without this".into(),
                Some(share) => format!("changes the move in {share} of turns"),
                None => String::new(),
            };
            links.push(Link {
                heading: (position == 0).then(|| whole.heading.clone()),
                place: condition.place(),
                condition: condition.text.clone(),
                outcome: Outcome {
                    code: condition.outcome.clone(),
                    description: branch.description.clone(),
                    note,
                },
                reached,
                taken,
                otherwise: (position + 1 == chain.len()).then(|| whole.otherwise.clone()),
            });
        }
    }
    Chains { links }
}
