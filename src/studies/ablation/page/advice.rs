//! What to do about the findings: which tactic to move, and which list to use.

use super::effects::{is_clear, largest_first, without_tactics};
use crate::player::Player;
use crate::report::document::{Text, say};
use crate::report::pages::MOST_OPPONENTS;
use crate::report::words::{count, counted};
use crate::studies::ablation::Ablation;
use crate::studies::ablation::best::{BestLists, Chosen};
use crate::studies::ablation::found::{Effect, Effects, Verdict};

/// The best move of one tactic against one opponent, or that none helps.
pub fn best_move(moves: &[&Effect]) -> Text {
    let Effect { player, venue, .. } = moves[0];
    let (player, metric, opponent) = (Text::name(player), &venue.metric, venue.words());
    let all = counted(moves.len() as u64, "move");
    // An effect is that of the order as it stands, so a move gains what that order loses.
    let best =
        largest_first(moves).into_iter().find(|it| is_clear(it) && it.verdict != Verdict::Helps);
    match best.and_then(|it| Some((it.moved.as_ref()?, it.difference.estimate.times(-1.0)))) {
        Some(([words, list], gain)) => say!(
            "The {} move in {} is to put {}, which {}{}. The list is then {}.",
            if metric.better().is_some() { "best" } else { "most telling" },
            player,
            Text::name(words),
            metric.does(["loses", "gains"], gain),
            opponent,
            Text::name(list),
        ),
        None if moves.iter().any(|it| it.verdict == Verdict::Repeated) => {
            say!("The order of {} can't be judged{}, since games were repeats.", player, opponent)
        }
        None => {
            let does = if metric.better().is_some() { "helps" } else { "makes a difference" };
            let template = "No move of one tactic in {} {} significantly{}, of {} tried.";
            say!(template, player, does, opponent, all)
        }
    }
}

/// For each of the first few opponents, the best move and what the rest do.
pub fn of_order(effects: &[&Effect]) -> Vec<Text> {
    let of_venue = |moves: &[&Effect]| {
        let those = |verdicts: &[Verdict], words: [&str; 2]| {
            let some = moves.iter().filter(|it| verdicts.contains(&it.verdict)).count();
            (some > 0).then(|| say!("{} {}", count(some as u64), words[usize::from(some > 1)]))
        };
        let kinds = [
            those(&[Verdict::Hurts], ["would gain"; 2]),
            those(&[Verdict::Helps], ["would lose"; 2]),
            those(
                &[Verdict::Raises, Verdict::Lowers],
                ["has a significant effect", "have a significant effect"],
            ),
            those(&[Verdict::NeverChangedAMove], ["would change nothing"; 2]),
        ];
        let kinds = Text::listed(usize::MAX, kinds.into_iter().flatten());
        let tally = (moves.len() > 1 && !kinds.is_empty())
            .then(|| say!("Of the {} moves, {}.", count(moves.len() as u64), kinds));
        Text::joined([best_move(moves)].into_iter().chain(tally))
    };
    effects.chunk_by(|a, b| a.venue == b.venue).take(MOST_OPPONENTS).map(of_venue).collect()
}

/// The best list and the shortest that is no worse, for each of the first few opponents.
pub fn best_lists(Effects { plan, best, .. }: &Effects) -> Vec<Text> {
    best.iter()
        .take(MOST_OPPONENTS)
        .flat_map(|it| [best_list(plan, it), shortest_list(plan, it)])
        .filter(|it| !it.is_empty())
        .collect()
}

fn best_list(plan: &Ablation, BestLists { venue, among, best, whole, .. }: &BestLists) -> Text {
    let (metric, is_whole) = (&venue.metric, best.list.steps.len() == plan.player.steps.len());
    let name = if is_whole {
        say!("{} as it stands", Text::name(&plan.player.name))
    } else {
        name_of(plan, &best.list)
    };
    let again = match &best.again {
        Some(again) => {
            let gain = whole.as_ref().filter(|_| !is_whole).map(|whole| {
                say!(": {} on {} as it stands", metric.change(metric.gain(again, whole)), Text::name(&plan.player.name))
            });
            let level = metric.level(metric.mean_in(again));
            say!("Measured again on fresh deals, its {} is {}{}.", metric.noun(), level, gain.unwrap_or_default())
        }
        None => "The best of many owes something to luck; run the config again to measure it on fresh deals.".into(),
    };
    let all = counted(*among as u64, noun(plan));
    say!("Of {}, the best{} is {}. {}", all, venue.words(), name, again)
}

fn shortest_list(plan: &Ablation, BestLists { venue, best, shortest, .. }: &BestLists) -> Text {
    let (Chosen { list, again, .. }, metric) = (shortest, &venue.metric);
    if list.id() == best.list.id() {
        let sentence = say!("Every shorter {} did significantly worse.", noun(plan));
        return if list.steps.is_empty() { Text::default() } else { sentence };
    }
    let again = again.as_ref().zip(best.again.as_ref()).map(|(own, best)| {
        let (level, gap) = (metric.level(metric.mean_in(own)), metric.gain(own, best));
        let doubt =
            if gap.times(metric.sign()).high < 0.0 { ", so it is worse after all" } else { "" };
        format!(
            " On the fresh deals its {} is {level}: {} on the best{doubt}.",
            metric.noun(),
            metric.change(gap)
        )
    });
    say!(
        "The shortest that was not significantly worse is {}.{}",
        name_of(plan, list),
        again.unwrap_or_default()
    )
}

fn noun(plan: &Ablation) -> &'static str {
    if plan.player.has_branches() { "selection" } else { "list" }
}

fn name_of(plan: &Ablation, list: &Player) -> Text {
    if list.steps.is_empty() { without_tactics(plan).into() } else { Text::name(list.list()) }
}
