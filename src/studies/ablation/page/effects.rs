//! Effects in plain sentences.

use itertools::Itertools;

use super::advice;
use crate::report::document::{Text, say};
use crate::report::pages::seats::aside;
use crate::report::pages::{MOST_OPPONENTS, share_changed};
use crate::report::words::{count, counted, percent, roughly};
use crate::stats::best_and_rivals;
use crate::studies::ablation::Ablation;
use crate::studies::ablation::found::{Effect, Effects, Test, Untested, Verdict};
use crate::studies::ablation::method::Method;

pub const WHOLE_PROGRAM: &str = "a whole program, not a tactic";
const MOST_SENTENCES: usize = 12;
/// A longer list of effects ends in "and 3 more", which are then the smallest.
const MOST_NAMED: usize = 10;
/// The significant effects that get a sentence each.
const IN_FULL: usize = 3;
/// This many of the other effects are told how many games they need.
const WITH_ADVICE: usize = 2;

/// What one method found.
pub struct OfMethod<'a> {
    pub method: Method,
    /// The effects keep the list's order where that means something. Otherwise each opponent's go
    /// from best to worst.
    pub effects: Vec<&'a Effect>,
    pub untested: Vec<&'a Untested>,
}

/// The methods that had anything to test.
pub fn by_method(Effects { plan, effects, untested, .. }: &Effects) -> Vec<OfMethod<'_>> {
    let of = |&method: &Method| {
        let mut effects: Vec<_> = effects.iter().filter(|effect| effect.method == method).collect();
        if matches!(method, Method::AddOne | Method::Variant | Method::Order) {
            // The best move is the one that the order as it stands loses most by.
            let sign =
                if method == Method::Order { -plan.metric.sign() } else { plan.metric.sign() };
            let value = |effect: &Effect| sign * effect.difference.estimate.value + 0.0;
            let runs = effects.chunk_by_mut(|a, b| a.venue == b.venue);
            runs.for_each(|run| run.sort_by(|a, b| value(b).total_cmp(&value(a))));
        }
        let untested: Vec<_> = untested.iter().filter(|it| it.method == method).collect();
        let is_empty = effects.is_empty() && untested.is_empty();
        (!is_empty).then_some(OfMethod { method, effects, untested })
    };
    plan.methods.iter().filter_map(of).collect()
}

pub fn largest_first<'a>(effects: &[&'a Effect]) -> Vec<&'a Effect> {
    let size = |effect: &Effect| effect.difference.estimate.value.abs();
    let mut effects = effects.to_vec();
    effects.sort_by(|a, b| size(b).total_cmp(&size(a)));
    effects
}

/// Puts the significant tests first, and otherwise the largest.
pub fn by_size<'a, T>(tests: impl IntoIterator<Item = &'a Test<T>>) -> Vec<&'a Test<T>> {
    let mut tests: Vec<_> = tests.into_iter().collect();
    let size = |test: &Test<T>| test.value().abs();
    tests.sort_by(|a, b| {
        b.is_significant().cmp(&a.is_significant()).then(size(b).total_cmp(&size(a)))
    });
    tests
}

pub fn unmeasured(failing: usize, kind: &str) -> Option<Text> {
    (failing > 0).then(|| {
        format!("Because of forfeits, {} can't be measured.", counted(failing as u64, kind)).into()
    })
}

/// Says that none of `all` tests, each of which is called a `noun`, is significant.
pub fn none_significant(all: usize, noun: &str) -> Text {
    match all {
        1 => format!("The one {noun} is not significant.").into(),
        _ => format!("Of {}, none is significant.", counted(all as u64, noun)).into(),
    }
}

pub fn is_clear(effect: &Effect) -> bool {
    Verdict::CLEAR.contains(&effect.verdict)
}

/// The first method's effects, and each other method's in a sentence or two.
pub fn answers(found: &Effects) -> (Text, Vec<Text>) {
    let methods = by_method(found);
    let Some((first, others)) = methods.split_first() else {
        let question = match found.plan.methods.contains(&Method::Interaction) {
            true => question(&found.plan, Method::Interaction),
            false => nothing_to_test(&found.plan),
        };
        return (question, Vec::new());
    };
    let mut answers = meaning(first);
    for other in others {
        match other.method {
            Method::Order => answers.extend(advice::of_order(&other.effects)),
            method => {
                answers.extend((!other.effects.is_empty()).then(|| tally(method, &other.effects)))
            }
        }
        answers.extend(failures(other));
    }
    (question(&found.plan, first.method), answers)
}

/// The best variant, the leading effects in full, the other clear ones by name, and then the rest.
pub fn meaning(found @ OfMethod { method, effects, .. }: &OfMethod<'_>) -> Vec<Text> {
    if *method == Method::Order {
        return [advice::of_order(effects), failures(found)].concat();
    }
    let mut all = Vec::new();
    if *method == Method::Variant {
        let venues = effects.chunk_by(|a, b| a.venue == b.venue).take(MOST_OPPONENTS);
        all.extend(venues.filter(|it| it.len() > 1).map(|it| best_variant(it).0));
    }
    let in_order =
        if *method == Method::Variant { effects.clone() } else { largest_first(effects) };
    let (clear, unclear): (Vec<_>, Vec<_>) = in_order.into_iter().partition(|it| is_clear(it));
    // An effect against luck is the largest, and says the least.
    let clear = clear.into_iter().sorted_by_key(|it| it.left_to_luck.is_some()).collect_vec();
    let by_luck = clear.iter().filter(|it| it.left_to_luck.is_some()).count();
    let (clear, by_luck) = clear.split_at(clear.len() - by_luck);
    // Naming a single one saves nothing.
    let in_full = match method {
        Method::Variant if effects.len() > IN_FULL + 1 => 0,
        _ if clear.len() > IN_FULL + 1 => IN_FULL,
        _ => clear.len(),
    };
    all.extend(sentences(&clear[..in_full]));
    let others = by_name(&clear[in_full..]);
    let opening = if in_full > 0 { "Of the other significant effects, " } else { "" };
    all.extend((!others.is_empty()).then(|| say!("{}{}.", opening, others)));
    all.extend(sentences(by_luck));
    all.extend(sentences(&unclear));
    all.extend(failures(found));
    all
}

/// Names the best of some variants that met one opponent, or those that tie, and gives them too.
pub fn best_variant<'a>(variants: &[&'a Effect]) -> (Text, Vec<&'a Effect>) {
    let Effect { player, venue, .. } = variants[0];
    let (baseline, opponent, metric) = (Text::name(player), venue.words(), &venue.metric);
    let all = counted(variants.len() as u64, "variant");
    let groups: Vec<_> = variants.iter().map(|it| metric.merit(&it.groups)).collect();
    let (best, rivals) = best_and_rivals(&groups).unwrap_or_default();
    if metric.better().is_none() || groups.iter().any(|it| it.has_repeats()) {
        return (say!("{} were set beside {}{}.", all, baseline, aside(opponent)), Vec::new());
    }
    if variants.iter().all(|it| it.verdict != Verdict::Helps) {
        return (say!("Of {}, none is shown to beat {}{}.", all, baseline, opponent), Vec::new());
    }
    if !rivals.is_empty() {
        let level = [best].into_iter().chain(rivals).map(|index| variants[index]).collect_vec();
        let names = Text::listed(MOST_NAMED, level.iter().map(|it| with_size(it)));
        let template = "Of {} beside {}, {} tie for the best{}, as far as these games can tell.";
        return (say!(template, all, baseline, names, opponent), level);
    }
    let (best, estimate) = (variants[best], variants[best].difference.estimate);
    let side = if estimate.value > 0.0 { "above" } else { "below" };
    let template = "Of {}, {} does best{}: it is {} {} the baseline, {}.";
    (
        say!(
            template,
            all,
            Text::name(&best.tactic),
            opponent,
            metric.size(estimate),
            side,
            baseline
        ),
        vec![best],
    )
}

/// As `win (+3.4)`.
fn with_size(effect: &Effect) -> Text {
    let [size, _] = effect.venue.metric.effect(effect.difference.estimate);
    say!("{} ({})", Text::name(&effect.tactic), size)
}

/// Names some clear effects with their sizes, as `a (+3.4) helps, while b (-0.2) hurts`. With several
/// opponents each is named.
pub fn by_name(effects: &[&Effect]) -> Text {
    let has_venues = effects.iter().any(|it| it.venue != effects[0].venue);
    let name = |effect: &&Effect| match has_venues {
        true => say!("{}{}", with_size(effect), effect.venue.words()),
        false => with_size(effect),
    };
    let clauses = Verdict::CLEAR.into_iter().filter_map(|verdict| {
        let mut some = largest_first(effects);
        some.retain(|it| it.verdict == verdict);
        let is_variant = some.first()?.method == Method::Variant;
        let (verb, object) = match verdict {
            Verdict::Helps => (if is_variant { "gain" } else { "help" }, ""),
            Verdict::Hurts => (if is_variant { "lose" } else { "hurt" }, ""),
            Verdict::Raises => ("raise", " it"),
            _ => ("lower", " it"),
        };
        let ending = if some.len() == 1 { "s" } else { "" };
        Some(say!(
            "{} {}{}{}",
            Text::listed(MOST_NAMED, some.iter().map(name)),
            verb,
            ending,
            object
        ))
    });
    clauses.reduce(|helping, hurting| say!("{}, while {}", helping, hurting)).unwrap_or_default()
}

/// A sentence for each opponent against which a list failed.
pub fn failures(OfMethod { method, untested, .. }: &OfMethod<'_>) -> Vec<Text> {
    let sentence = |run: &[&Untested]| {
        let tactics = Text::names(run.iter().map(|it| &it.tactic));
        let template = "{} can't be measured by {}, because of forfeits. For one, {}.";
        say!(template, tactics, method.name(), run[0].failure.words())
    };
    let runs = untested.chunk_by(|a, b| a.venue == b.venue);
    runs.take(MOST_SENTENCES).map(sentence).collect()
}

/// A sentence for each of the first few, but one for all that come to nothing in the same way.
fn sentences(effects: &[&Effect]) -> Vec<Text> {
    let is_idle =
        |effect: &Effect| [Verdict::NeverChangedAMove, Verdict::Repeated].contains(&effect.verdict);
    let is_slight = |effect: &Effect| {
        !is_clear(effect) && effect.verdict != Verdict::WholeProgram && effect.is_negligible()
    };
    let mut groups: Vec<Vec<&Effect>> = Vec::new();
    for &effect in effects {
        let is_alike = |other: &Effect| {
            let are_slight = is_slight(effect) && is_slight(other);
            other.venue == effect.venue
                && if is_idle(other) || is_idle(effect) {
                    other.verdict == effect.verdict
                } else {
                    are_slight
                }
        };
        match groups.iter_mut().take(MOST_SENTENCES).find(|group| is_alike(group[0])) {
            Some(group) => group.push(effect),
            None => groups.push(vec![effect]),
        }
    }
    let together = |(index, group): (usize, &Vec<&Effect>)| {
        let names = Text::names(group.iter().map(|effect| &effect.tactic));
        let opponent = group[0].venue.words();
        match group[..] {
            [only] => sentence(only, index < WITH_ADVICE).capitalised(),
            _ if group[0].verdict == Verdict::Repeated => {
                say!("{} can't be judged{}, since games were only repeats.", names, opponent)
            }
            _ if is_idle(group[0]) => say!(
                "{} never changed a move{} in the games sampled, and made no difference to the results.",
                names,
                opponent,
            ),
            _ => say!(
                "{} have no significant effect{}: each is within 0.1 points of nothing, which is too small to matter.",
                names,
                opponent,
            ),
        }
    };
    let mut sentences: Vec<_> =
        groups.iter().enumerate().take(MOST_SENTENCES).map(together).collect();
    let rest = groups.len() - sentences.len();
    sentences.extend((rest > 0).then(|| {
        say!("{} has {} too.", Text::file("ablation.csv"), counted(rest as u64, "other effect"))
    }));
    sentences
}

pub fn nothing_to_test(plan: &Ablation) -> Text {
    say!("{} has too few tactics for this study to test.", Text::name(&plan.player.name))
}

pub fn question(plan: &Ablation, method: Method) -> Text {
    let (player, noun) = (Text::name(&plan.player.name), plan.player.noun());
    match method {
        _ if plan.player.is_opaque() && !plan.is_of_variants() => {
            let rival = match method {
                Method::AddOne if !plan.base.is_empty() => base(plan),
                _ => "random play".into(),
            };
            say!("How does the whole program {} compare with {}?", player, rival)
        }
        Method::LeaveOneOut => {
            say!("What does each {} of {} add, given all the others?", noun, player)
        }
        Method::AddOne if plan.base.is_empty() => {
            say!(
                "What does each {} of {} add by itself to {}?",
                noun,
                player,
                without_tactics(plan)
            )
        }
        Method::AddOne => {
            say!(
                "What does each {} of {} add by itself, {} {}?",
                noun,
                player,
                if plan.player.has_branches() { "beside" } else { "put before" },
                base(plan)
            )
        }
        Method::BuildUp => say!("What does each {} of {} add to those before it?", noun, player),
        Method::Shapley => {
            say!("What is each {}'s fair share of the strength of {}?", noun, player)
        }
        Method::Order => say!("Does the order of the tactics of {} matter?", player),
        Method::Interaction => super::interactions::question(plan),
        Method::Changes => {
            let variants = Text::names(plan.changes.iter().map(|it| &it.variant));
            say!("Which of the edits from {} to {} made the difference?", player, variants)
        }
        Method::Variant => say!("How does each variant compare with {}?", player),
    }
}

/// What is left of the player when all its tactics are taken out.
pub fn without_tactics(plan: &Ablation) -> &'static str {
    match &plan.player {
        player if player.has_branches() => "its program with those branches off",
        _ if !plan.seating.shows_moves => "the player with no tactics",
        player if player.is_hosted() && !plan.seating.is_refereed => "its program with no tactics",
        _ => "random play",
    }
}

fn base(plan: &Ablation) -> Text {
    Text::name(plan.base.iter().map(|step| &step.label).join(","))
}

fn tally(method: Method, effects: &[&Effect]) -> Text {
    let of_tactics = effects.iter().filter(|it| it.verdict != Verdict::WholeProgram).count();
    if of_tactics == 0 {
        return say!("By {} too, only a whole program is tested.", method.name());
    }
    let noun = format!("{} effect", method.name());
    let mut all = counted(of_tactics as u64, &noun);
    if of_tactics < effects.len() {
        all += ", leaving aside whole programs";
    }
    let mut clear = largest_first(effects);
    clear.retain(|effect| is_clear(effect));
    match clear[..] {
        [] => none_significant(of_tactics, &noun),
        [only] if of_tactics == 1 => say!("By {}, {}.", method.name(), gain(only)),
        [only] => say!("Of {}, one is significant: {}.", all, gain(only)),
        _ => {
            say!("Of {}, {} are significant: {}.", all, count(clear.len() as u64), by_name(&clear))
        }
    }
}

pub fn sentence(effect: &Effect, gives_advice: bool) -> Text {
    let (subject, opponent, metric) =
        (Text::name(&effect.tactic), effect.venue.words(), &effect.venue.metric);
    match effect.verdict {
        Verdict::Helps | Verdict::Hurts if effect.is_negligible() => {
            let template = "{}, which is real but too small to matter{}.";
            say!(template, gain(effect), moves_changed(effect))
        }
        Verdict::Helps | Verdict::Hurts | Verdict::Raises | Verdict::Lowers => {
            say!("{}{}.", gain(effect), moves_changed(effect))
        }
        Verdict::Repeated => {
            say!("{} can't be judged{}, since games were only repeats.", subject, opponent)
        }
        Verdict::WholeProgram => say!(
            "{} is a whole program, which takes the place of all else, so this is not the worth of a \
             tactic: the {}{} is {} with it and {} without it.",
            subject,
            metric.noun(),
            opponent,
            metric.figure(effect.rate_with),
            metric.figure(effect.rate_without),
        ),
        Verdict::NeverChangedAMove => say!(
            "{} never changed a move{} in a sample of {}, and made no difference to the results.",
            subject,
            opponent,
            counted(effect.changes.turns, "turn"),
        ),
        Verdict::Unsettled { .. } if effect.difference.se.is_none() => {
            say!("{} can't be judged{} from so few games.", subject, opponent)
        }
        Verdict::Unsettled { .. } if !effect.venue.shows_moves() && effect.groups.is_all_zero() => {
            say!(
                "{} made no difference to the {}{}, in {}.",
                subject,
                metric.noun(),
                opponent,
                counted(effect.games, "game")
            )
        }
        Verdict::Unsettled { games_to_settle, games_to_decide } => {
            let estimate = effect.difference.estimate;
            let [_, range] = metric.effect(estimate);
            let correction = match estimate.low > 0.0 || estimate.high < 0.0 {
                true => ", once the number of tests is allowed for",
                false => "",
            };
            let outlook = match games_to_settle {
                _ if effect.is_negligible() => ", which is too small to matter".into(),
                _ if !gives_advice => String::new(),
                None => {
                    ". Much of that comes from sampling orders, so it needs more samples".into()
                }
                Some(likely) => outlook(effect, likely, games_to_decide),
            };
            let template = "{} has no significant effect{}{}: it could be anything from {} {}{}.";
            say!(template, subject, opponent, correction, range, metric.unit_of_a_figure(), outlook)
        }
    }
}

/// What more games are sure to do, and what fewer may do. The effect itself may be nothing at all.
fn outlook(effect: &Effect, games_to_settle: u64, games_to_decide: Option<u64>) -> String {
    let amount = |games: u64| match effect.by_seed.len() as u64 {
        1 => format!("{} games", roughly(games)),
        seeds => format!("{} games ({} for each seed)", roughly(games), roughly(games / seeds)),
    };
    let Some(games) = games_to_decide else {
        return match effect.venue.metric.is_rate() {
            true => ". It needs more games and more samples".into(),
            false if games_to_settle <= effect.games => String::new(),
            false if effect.difference.estimate.value == 0.0 => String::new(),
            false => format!(
                ". If it is as large as it seems, {} would probably show it",
                amount(games_to_settle)
            ),
        };
    };
    let likely = match games_to_settle > effect.games && 2 * games_to_settle < games {
        true => format!(
            "If it is as large as it seems, {} would probably show it. ",
            amount(games_to_settle)
        ),
        false => String::new(),
    };
    format!(
        ". {likely}About {} would either show an effect, or show that it is too small to matter",
        amount(games)
    )
}

/// As `win adds 3.4 points (3.3 to 3.5) against greedy`.
pub fn gain(effect: &Effect) -> Text {
    say!("{} {}", Text::name(&effect.tactic), worth(effect))
}

/// As [`gain`], without its subject.
pub fn worth(effect: &Effect) -> Text {
    let verbs =
        if effect.method == Method::Variant { ["loses", "gains"] } else { ["costs", "adds"] };
    let does = effect.venue.metric.does(verbs, effect.difference.estimate);
    say!("{}{}{}", does, effect.venue.words(), beside_luck(effect.left_to_luck))
}

/// Goes after the figure of a tactic whose turns are left to luck without it.
pub fn beside_luck(share: Option<f64>) -> String {
    share.map(|it| format!(", though that is beside random play, since luck makes {} of the choices without it", percent(it))).unwrap_or_default()
}

/// A clause to end a sentence with, unless the game's moves aren't seen.
fn moves_changed(effect: &Effect) -> String {
    if !effect.venue.shows_moves() {
        return String::new();
    }
    let who = match effect.method {
        Method::Variant => "it chose differently",
        Method::Shapley => "in the whole list it changed the move",
        Method::Changes => "with the other edits made, it changed the move",
        _ => "it changed the move",
    };
    match effect.changes.changed {
        _ if effect.changes.is_failing => "; its moves could not be compared, for faults".into(),
        _ if effect.changes.turns == 0 => "; its moves could not be compared".into(),
        0 => format!("; {who} in none of the {} sampled", counted(effect.changes.turns, "turn")),
        _ => format!("; {who} in {} of turns", share_changed(&effect.changes)),
    }
}

pub fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Helps | Verdict::Hurts | Verdict::Raises | Verdict::Lowers => verdict.name(),
        Verdict::Repeated => "repeated games",
        Verdict::WholeProgram => WHOLE_PROGRAM,
        Verdict::NeverChangedAMove => "never changed a move",
        Verdict::Unsettled { .. } => "not significant",
    }
}

/// As [`verdict`], but it says where an effect is too small to matter, or is only beside luck.
pub fn verdict_with_size(effect: &Effect) -> &'static str {
    qualified(effect.verdict, effect.is_negligible(), effect.left_to_luck)
}

pub fn qualified(plain: Verdict, is_negligible: bool, left_to_luck: Option<f64>) -> &'static str {
    match plain {
        Verdict::Helps if left_to_luck.is_some() => "beats random play",
        _ if !is_negligible => verdict(plain),
        Verdict::Helps => "helps, too little to matter",
        Verdict::Hurts => "hurts, too little to matter",
        Verdict::Unsettled { .. } => "too small to matter",
        other => verdict(other),
    }
}
