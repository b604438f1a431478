//! Following a player from its name to the code that gives its move.
//!
//! Only code whose result may become the move is visited, so a condition that works out a score is
//! never met.

use std::collections::{HashMap, HashSet, VecDeque};

use itertools::Itertools;

use super::syntax::{Meaning, Syntax};

/// These bound the work on code that no person wrote.
const MOST_VISITS: usize = 50_000;
const MOST_ARGUMENTS: usize = 24;

/// Library functions that give back one of their arguments, or what is inside it.
const GIVING_ANY: [&str; 12] = [
    "Just",
    "Right",
    "return",
    "pure",
    "fromJust",
    "fromMaybe",
    "id",
    "fst",
    "snd",
    "<|>",
    "mplus",
    "unsafePerformIO",
];
const GIVING_SECOND: [&str; 4] = ["trace", "traceShow", "seq", "assert"];
/// Those that pick from a list, or give some of it, with the index of that list among their arguments.
const PICKING: [(usize, &[&str]); 2] = [
    (
        0,
        &[
            "head",
            "last",
            "listToMaybe",
            "msum",
            "asum",
            "catMaybes",
            "concat",
            "reverse",
            "!!",
            "++",
        ],
    ),
    (
        1,
        &[
            "maximumBy",
            "minimumBy",
            "filter",
            "find",
            "sortBy",
            "sortOn",
            "take",
            "dropWhile",
            "++",
        ],
    ),
];

type NodeId = (usize, usize);
type VisitId = (NodeId, Vec<Option<NodeId>>, Gives, Option<usize>);

/// What the code that is visited gives.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Gives {
    Move,
    /// The tile of a move. A function that loops to find one only works out a value.
    Tile,
    /// The moves or tactics to pick from. A function that lists them only works out a value.
    List,
}

/// Some code, applied to arguments. Those that pegout gives the player are unknown.
#[derive(Clone)]
struct Visit<'a> {
    code: Syntax<'a>,
    arguments: Vec<Option<Visit<'a>>>,
    gives: Gives,
    /// Inside a constant, how many of the arguments come from outside it. Until one of those is
    /// taken, GHC keeps the result from one turn to the next.
    in_constant: Option<usize>,
}

/// All that a player's decision passes through.
#[derive(Default)]
pub struct Decision<'a> {
    /// The guards and conditions of `if`, the nearest to the player first.
    pub conditions: Vec<Syntax<'a>>,
    /// Those conditions and equations that may be worked out only once.
    pub cached: HashSet<NodeId>,
    pub equations: Vec<Syntax<'a>>,
    is_end_first: bool,
    waiting: VecDeque<Visit<'a>>,
    seen: HashSet<VisitId>,
    /// For each parameter, what it is given and how it is used. Each use visits each argument.
    passed: HashMap<(NodeId, usize), Vec<Visit<'a>>>,
    used: HashMap<(NodeId, usize), Vec<Visit<'a>>>,
}

impl<'a> Visit<'a> {
    fn of(&self, code: Syntax<'a>) -> Self {
        Self { code, ..self.clone() }
    }

    fn argument(&self, code: Syntax<'a>) -> Option<Self> {
        Some(Self { arguments: Vec::new(), ..self.of(code) })
    }

    /// Some code with more arguments ahead of this one's.
    fn applying(&self, code: Syntax<'a>, first: impl IntoIterator<Item = Option<Self>>) -> Self {
        Self {
            arguments: first.into_iter().chain(self.arguments.clone()).collect(),
            ..self.of(code)
        }
    }

    /// An argument, as it is used by some code that has it as a parameter.
    fn used_as(&self, usage: &Self) -> Self {
        let arguments = [&self.arguments[..], &usage.arguments].concat();
        let in_constant = self.in_constant.map(|_| usage.arguments.len());
        Self { code: self.code, arguments, gives: usage.gives, in_constant }
    }
}

impl<'a> Decision<'a> {
    /// Follows the expression that is a player of `arity` arguments.
    pub fn of(player: Syntax<'a>, arity: usize, is_end_first: bool) -> Self {
        let mut decision = Self { is_end_first, ..Self::default() };
        let (arguments, in_constant) = (vec![None; arity], Some(arity));
        decision.add(Visit { code: player, arguments, gives: Gives::Move, in_constant });
        while let Some(visit) = decision.waiting.pop_front() {
            decision.follow(&visit);
        }
        decision.conditions = decision.conditions.into_iter().unique_by(|it| it.id()).collect();
        decision
    }

    fn add(&mut self, visit: Visit<'a>) {
        let arguments = visit.arguments.iter().map(|it| Some(it.as_ref()?.code.id())).collect();
        if self.seen.len() < MOST_VISITS
            && visit.arguments.len() <= MOST_ARGUMENTS
            && self.seen.insert((visit.code.id(), arguments, visit.gives, visit.in_constant))
        {
            self.waiting.push_back(visit);
        }
    }

    fn add_parts(&mut self, visit: &Visit<'a>, parts: impl IntoIterator<Item = Syntax<'a>>) {
        parts.into_iter().for_each(|part| self.add(visit.of(part)));
    }

    fn follow(&mut self, visit: &Visit<'a>) {
        let code = visit.code;
        match code.kind() {
            "function" | "bind" | "lambda" => self.enter(visit, code.parameters().len()),
            "lambda_case" => self.enter(visit, 1),
            "conditional" => {
                self.note(visit, code.field("if"));
                self.add_parts(visit, ["then", "else"].into_iter().flat_map(|it| code.field(it)));
            }
            "match" => {
                self.note(visit, code.field("guards"));
                self.add_parts(visit, code.field("expression"));
            }
            "apply" => {
                let (function, arguments) = code.applied();
                self.add(
                    visit.applying(function, arguments.into_iter().map(|it| visit.argument(it))),
                );
            }
            "infix" => self.follow_operator(visit),
            "tuple" => self.follow_tuple(visit),
            "list" => {
                let elements = Visit { gives: Gives::Move, ..visit.clone() };
                self.add_parts(&elements, code.fields("element"));
            }
            "list_comprehension" => {
                let first =
                    code.field("qualifiers").and_then(|it| it.children().into_iter().next());
                let source = first.and_then(|it| it.field("expression"));
                self.add_parts(&Visit { gives: Gives::List, ..visit.clone() }, source);
            }
            "do" => self.add_parts(visit, code.fields("statement").pop()),
            "exp" => self.add_parts(visit, code.children()),
            _ if code.name().is_some() => self.follow_name(visit),
            _ => self.follow_body(visit),
        }
    }

    fn follow_body(&mut self, visit: &Visit<'a>) {
        let code = visit.code;
        let alternatives = code.field("alternatives").map_or(Vec::new(), Syntax::children);
        self.add_parts(
            visit,
            [code.fields("match"), code.fields("expression"), alternatives].concat(),
        );
    }

    fn note(&mut self, visit: &Visit<'a>, condition: Option<Syntax<'a>>) {
        self.cached.extend(visit.in_constant.and(condition).map(Syntax::id));
        self.conditions.extend(condition);
    }

    /// Gives an equation or a lambda its arguments.
    fn enter(&mut self, visit: &Visit<'a>, count: usize) {
        let mut arguments = visit.arguments.clone();
        for (index, argument) in arguments.drain(..count.min(arguments.len())).enumerate() {
            let (parameter, Some(argument)) = ((visit.code.id(), index), argument) else {
                continue;
            };
            let usages = self.used.get(&parameter).cloned().unwrap_or_default();
            usages.iter().for_each(|usage| self.add(argument.used_as(usage)));
            self.passed.entry(parameter).or_default().push(argument);
        }
        let in_constant = visit.in_constant.filter(|&outside| arguments.len() >= outside);
        self.cached.extend(in_constant.map(|_| visit.code.id()));
        self.equations.push(visit.code);
        self.follow_body(&Visit { arguments, in_constant, ..*visit });
    }

    fn follow_operator(&mut self, visit: &Visit<'a>) {
        let parts = ["left_operand", "operator", "right_operand"].map(|it| visit.code.field(it));
        let [Some(left), Some(operator), Some(right)] = parts else { return };
        match operator.text() {
            "$" | "$!" => self.add(visit.applying(left, [visit.argument(right)])),
            "." => {
                let (first, rest) = visit.arguments.split_at(visit.arguments.len().min(1));
                let inner = Visit { arguments: first.into(), ..visit.of(right) };
                self.add(Visit { arguments: [&[Some(inner)], rest].concat(), ..visit.of(left) });
            }
            _ => self.add(visit.applying(operator, [left, right].map(|it| visit.argument(it)))),
        }
    }

    /// A move may be handed on in two halves, or its tile alone may be.
    fn follow_tuple(&mut self, visit: &Visit<'a>) {
        let ([first, second], Gives::Move) = (&visit.code.fields("element")[..], visit.gives)
        else {
            return;
        };
        let (tile, end) = if self.is_end_first { (second, first) } else { (first, second) };
        match tile.meaning() {
            Some(Meaning::Matched { pattern, source }) if pattern.binds(end.text()) => {
                self.add(visit.of(source));
            }
            Some(Meaning::Matched { pattern, .. }) if pattern.variables().count() > 1 => {}
            _ => self.add(Visit { gives: Gives::Tile, ..visit.of(*tile) }),
        }
    }

    fn follow_name(&mut self, visit: &Visit<'a>) {
        match visit.code.meaning() {
            Some(Meaning::Defined(equations)) => {
                let is_value = equations[0].kind() == "bind";
                let is_followed = match visit.gives {
                    Gives::Move => true,
                    Gives::Tile => !is_recursive(&equations),
                    Gives::List => {
                        is_value && visit.arguments.is_empty() || equations.iter().any(gives_names)
                    }
                };
                let visit =
                    if is_value { self.of_value(visit, equations[0]) } else { visit.clone() };
                self.add_parts(&visit, equations.into_iter().filter(|_| is_followed));
            }
            Some(Meaning::Matched { source, .. }) => self.add(self.of_value(visit, source)),
            Some(Meaning::Parameter(owner, index)) => {
                let is_whole = owner.parameters().get(index).is_none_or(|it| !is_list_pattern(*it));
                let usage = Visit {
                    gives: if is_whole { visit.gives } else { Gives::List },
                    ..visit.clone()
                };
                let passed = self.passed.get(&(owner.id(), index)).cloned().unwrap_or_default();
                passed.iter().for_each(|argument| self.add(argument.used_as(&usage)));
                self.used.entry((owner.id(), index)).or_default().push(usage);
            }
            None => self.follow_library(visit),
        }
    }

    /// A value is a constant if it stands at the top level, or in an equation that is part of one.
    fn of_value(&self, visit: &Visit<'a>, value: Syntax<'a>) -> Visit<'a> {
        let owner = value.ancestors().find(|it| matches!(it.kind(), "function" | "lambda"));
        let is_constant = owner.is_none_or(|owner| self.cached.contains(&owner.id()));
        let in_constant = visit.in_constant.or(is_constant.then_some(visit.arguments.len()));
        Visit { code: value, in_constant, ..visit.clone() }
    }

    fn follow_library(&mut self, visit: &Visit<'a>) {
        let name = visit.code.name().unwrap_or_default();
        for (index, argument) in visit.arguments.iter().enumerate() {
            let is_picked =
                PICKING.iter().any(|(list, names)| *list == index && names.contains(&name));
            let is_given = GIVING_ANY.contains(&name)
                || GIVING_SECOND.contains(&name) && index == 1
                || name == "maybe" && index != 1;
            let gives = if is_picked { Gives::List } else { visit.gives };
            let argument = argument.clone().filter(|_| is_picked || is_given);
            argument.into_iter().for_each(|argument| self.add(Visit { gives, ..argument }));
        }
    }
}

fn is_recursive(equations: &[Syntax<'_>]) -> bool {
    let name = equations[0].defined_name().unwrap_or_default();
    equations.iter().flat_map(|it| it.fields("match")).any(|body| body.binds(name))
}

fn is_list_pattern(pattern: Syntax<'_>) -> bool {
    pattern.descendants().any(|part| part.kind() == "list" || part.text() == ":")
}

/// Whether an equation gives a list of the user's own functions, as one that chooses tactics does.
fn gives_names(equation: &Syntax<'_>) -> bool {
    let bodies = equation.fields("match").into_iter().filter_map(|it| it.field("expression"));
    let mut elements = bodies.filter(|it| it.kind() == "list").flat_map(|it| it.fields("element"));
    elements.any(
        |it| matches!(it.meaning(), Some(Meaning::Defined(all)) if all[0].kind() == "function"),
    )
}
