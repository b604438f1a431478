//! What a study can vary in a player that is built from parts: a list of tactics, or some numbers.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;

use super::conditions::Code;
use super::lex::{on_one_line, tokens};
use super::syntax::{Meaning, Syntax};
use crate::programs::{ListedTactic, Numbers, TacticList};

/// Each is compiled to see whether it plays as the player does, so only the likeliest are given.
const MOST_LISTS: usize = 3;

/// The player's own equations. An expression in a config stands for itself.
fn equations<'a>(code: &'a Code<'_>) -> Vec<Syntax<'a>> {
    let Some(player) = code.player(0) else { return Vec::new() };
    match player.meaning() {
        Some(Meaning::Defined(equations)) => equations,
        _ => Vec::from_iter(player.top_declaration()),
    }
}

/// The ways in which the player may be a function of a list of tactics, the likeliest first.
pub fn lists(code: &Code<'_>) -> Vec<TacticList> {
    let own = equations(code);
    let handed = code.decision(0).equations;
    let all = own.iter().chain(&handed).unique_by(|it| it.id());
    let calls = all.filter_map(|it| as_call(*it)).flatten();
    let calls = calls.map(|(combine, list)| TacticList { combine, tactics: tactics(list) });
    let mut found = calls.take(MOST_LISTS - 1).collect_vec();
    // Where equations have lists of their own, no one of those is the player's.
    let index = if own.iter().flat_map(|it| uses(*it)).unique_by(|it| it.1.text()).count() > 1 {
        0
    } else {
        found.len()
    };
    found.splice(index..index, as_copy(&own));
    let codes = |list: &TacticList| list.tactics.iter().map(|it| it.code.clone()).collect_vec();
    found.into_iter().unique_by(|list| (list.combine.clone(), codes(list))).collect()
}

/// An equation's function and arguments, if it is just one call.
fn only_call(equation: Syntax<'_>) -> Option<(Syntax<'_>, Vec<Syntax<'_>>)> {
    let only = equation.fields("match").into_iter().exactly_one().ok()?;
    let body = only.field("expression").filter(|_| only.field("guards").is_none())?.bare();
    let last = body
        .field("right_operand")
        .filter(|_| body.field("operator").is_some_and(|it| it.text() == "$"));
    let (function, mut arguments) = last.and(body.field("left_operand")).unwrap_or(body).applied();
    arguments.extend(last);
    Some((function, arguments))
}

/// From `smart hand board = firstOf [a, b] hand board`, the function `firstOf` with each list.
fn as_call(equation: Syntax<'_>) -> Option<Vec<(String, Syntax<'_>)>> {
    let (function, arguments) = only_call(equation)?;
    let index = arguments.len().checked_sub(1 + equation.parameters().len())?;
    let combine = [&[function], &arguments[..index]].concat();
    let text = combine.iter().map(|it| on_one_line(it.text())).join(" ");
    // In `tactics 3`, the list is likely to be the one that stands after a 3.
    let given = arguments[index].applied().1.iter().map(|it| it.text()).collect_vec();
    let is_named = |list: &Syntax<'_>| {
        let line = list.code()[..list.node.start_byte()].rsplit('\n').next().unwrap_or_default();
        tokens(line).iter().any(|token| given.contains(&token.text))
    };
    let lists = lists_in(arguments[index]).into_iter();
    let lists = lists.sorted_by_key(|it| Reverse((is_named(it), it.fields("element").len())));
    let lists = lists.map(|list| (text.clone(), list));
    combine.iter().all(|it| is_closed(*it)).then(|| lists.collect())
}

fn tactics(list: Syntax<'_>) -> Vec<ListedTactic> {
    let all = list.fields("element");
    let tactic = |element: &Syntax<'_>| {
        let is_alone = all.iter().filter(|it| it.line() == element.line()).count() == 1;
        let line = Some((element.file, element.line())).filter(|_| is_alone);
        ListedTactic { code: on_one_line(element.text()), line }
    };
    all.iter().map(tactic).collect()
}

/// Each place in an equation that is a list of tactics or names one, with that list.
fn uses(equation: Syntax<'_>) -> impl Iterator<Item = (Syntax<'_>, Syntax<'_>)> {
    let is_global = |it: &Syntax<'_>| it.kind() == "variable" && is_closed(*it);
    let uses = equation.descendants().filter(move |it| it.kind() == "list" || is_global(it));
    uses.filter_map(|it| Some((it, lists_in(it).into_iter().exactly_one().ok()?)))
}

/// Any other use of lists needs a copy of the player's equations, with a hole for each list. Where
/// there are several, each tactic is paired with the numbers of those that it is in.
fn as_copy(equations: &[Syntax<'_>]) -> Option<TacticList> {
    let (first, last) = (equations.first()?, equations.last()?);
    // A use inside another is part of that.
    let uses = equations
        .iter()
        .flat_map(|it| uses(*it))
        .dedup_by(|outer, next| outer.0.node.byte_range().contains(&next.0.node.start_byte()));
    let uses = uses.collect_vec();
    let lists = uses.iter().map(|(_, list)| *list).unique_by(|list| list.text()).collect_vec();
    let start = first.node.start_byte() - first.node.start_position().column;
    let mut copy = first.code()[start..last.node.end_byte()].trim_end().to_owned();
    for (used, list) in uses.iter().rev() {
        let number = 1 + lists.iter().position(|it| it.text() == list.text())?;
        let some = format!("[tactic | (lists, tactic) <- chosen', {number} `elem` lists]");
        let span = used.node.start_byte() - start..used.node.end_byte() - start;
        copy.replace_range(span, if lists.len() == 1 { "chosen'" } else { &some });
    }
    // Eight spaces keep every tab's width.
    let indented = copy.lines().map(|line| format!("        {line}")).join("\n");
    let combine = format!("\\chosen' -> let\n{indented}\n  in {}", first.defined_name()?);
    let tactics = if let [only] = lists[..] { tactics(only) } else { merged(&lists) };
    (!tactics.is_empty()).then_some(TacticList { combine, tactics })
}

/// The tactics of several lists in one order, each as `([1, 2], tactic)`.
fn merged(lists: &[Syntax<'_>]) -> Vec<ListedTactic> {
    let mut all: Vec<(ListedTactic, Vec<usize>)> = Vec::new();
    for (number, list) in (1..).zip(lists) {
        let mut next = 0;
        for tactic in tactics(*list) {
            match all[next..].iter().position(|(known, _)| known.code == tactic.code) {
                Some(further) => next += further,
                None => all.insert(next, (tactic, Vec::new())),
            }
            all[next].1.push(number);
            next += 1;
        }
    }
    let paired = |(tactic, numbers): (ListedTactic, _)| ListedTactic {
        code: format!("({numbers:?}, {})", tactic.code),
        ..tactic
    };
    all.into_iter().map(paired).collect()
}

/// The lists of tactics that an expression is, or that the function which it calls may give.
fn lists_in(expression: Syntax<'_>) -> Vec<Syntax<'_>> {
    let (head, _) = expression.applied();
    let bodies = match head.meaning() {
        Some(Meaning::Defined(equations)) => {
            let all = equations.into_iter().flat_map(|it| it.fields("match"));
            all.filter_map(|it| Some(it.field("expression")?.bare())).collect()
        }
        _ => vec![head],
    };
    let is_tactic =
        |it: &Syntax<'_>| is_closed(*it) && it.variables().any(|it| it.meaning().is_some());
    let is_list = |it: &Syntax<'_>| {
        let elements = it.fields("element");
        it.kind() == "list" && elements.len() > 1 && elements.iter().all(is_tactic)
    };
    bodies.into_iter().filter(is_list).collect()
}

/// Whether some code would mean the same at the end of its file.
fn is_closed(code: Syntax<'_>) -> bool {
    let is_inside = |it: Syntax<'_>| {
        it.file == code.file && code.node.byte_range().contains(&it.node.start_byte())
    };
    let is_global = |it: Syntax<'_>| it.top_declaration().is_some_and(|top| top.id() == it.id());
    code.variables().all(|variable| match variable.meaning() {
        None => true,
        Some(Meaning::Defined(equations)) => is_global(equations[0]) || is_inside(equations[0]),
        Some(Meaning::Parameter(owner, _)) => is_inside(owner),
        Some(Meaning::Matched { source, .. }) => is_global(source) || is_inside(source),
    })
}

/// The numbers that a player passes to the one function that it calls, as parameters.
pub fn numbers(code: &Code<'_>) -> Option<Numbers> {
    let equation = equations(code).into_iter().exactly_one().ok()?;
    let (function, arguments) =
        only_call(equation).filter(|_| equation.field("binds").is_none())?;
    let Some(Meaning::Defined(helper)) = function.meaning() else { return None };
    let (mut words, mut params, mut names) =
        (vec![function.text().to_owned()], Vec::new(), HashSet::new());
    for (index, argument) in arguments.iter().enumerate() {
        let pattern = helper[0].parameters().get(index).map(|it| it.text());
        let stem = pattern.filter(|it| {
            it.chars().all(char::is_alphanumeric) && it.starts_with(char::is_lowercase)
        });
        let (mut word, mut reached) = (String::new(), argument.node.start_byte());
        for number in
            argument.descendants().filter(|it| matches!(it.kind(), "negation" | "literal"))
        {
            let value = number.text().replace(' ', "");
            if number.node.start_byte() >= reached && value.parse::<f64>().is_ok() {
                let stem = stem.unwrap_or("number");
                let mut numbered =
                    [stem.to_owned()].into_iter().chain((2..).map(|n| format!("{stem}{n}")));
                let name = numbered.find(|name| names.insert(name.clone()))?;
                word +=
                    &format!("{}{{{name}}}", &argument.code()[reached..number.node.start_byte()]);
                reached = number.node.end_byte();
                params.push((name, value));
            }
        }
        words.push(on_one_line(&(word + &argument.code()[reached..argument.node.end_byte()])));
    }
    let patterns = equation.parameters().iter().map(|it| it.text().to_owned()).collect_vec();
    let function = match words.strip_suffix(&patterns[..]) {
        Some(call) => call.join(" "),
        None => format!("\\{} -> {}", patterns.join(" "), words.join(" ")),
    };
    (!params.is_empty()).then_some(Numbers { function, params })
}
