//! Whether a type is a player's, once its synonyms are seen through.

use std::collections::HashMap;

use super::adapter::Generation;
use super::lex;
use super::module::Module;
use super::outline::{Outline, Words};

/// For a file whose DomsMatch is missing, which GHC will then complain of by name.
const USUAL: &str = "type Domino = (Int, Int); type Dom = Domino; type Hand = [Domino]
type Scores = (Int, Int); type DomsPlayer = Hand -> Board -> Player -> Scores -> (Domino, End)";
const BOARDS: [&str; 3] = ["Board", "DomBoard", "DominoBoard"];
/// These bound the work on a type that no person wrote, or on synonyms in a circle.
const MOST_WORDS: usize = 400;
const MOST_STEPS: usize = 40;
const MOST_DEPTH: usize = 14;

#[derive(Clone, Debug)]
enum Type {
    Variable,
    /// A name, and the last type that it is applied to. A variable's name is empty here.
    Named(String, Option<Box<Type>>),
    List(Box<Type>),
    Tuple(Vec<Type>),
    Function(Box<Type>, Box<Type>),
}

/// How a function differs from a player.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Shape {
    /// How many arguments it takes before a player's, as a player, and after.
    pub arguments: [usize; 3],
    /// Whether it gives a list of moves or a `Maybe` move, as a tactic does.
    pub may_abstain: bool,
}

impl Shape {
    pub fn takes_arguments(self) -> bool {
        self.arguments[0] + self.arguments[2] > 0
    }

    /// The function as a player, with a `_` for each argument that it lacks.
    pub fn call(self, name: &str) -> String {
        let [before, own, after] = self.arguments;
        let start = format!("{name}{}", " _".repeat(before));
        let own = ["a", "b", "c", "d"][..own].join(" ");
        if after == 0 { start } else { format!("\\{own} -> {start} {own}{}", " _".repeat(after)) }
    }
}

/// The types that one module sees.
pub struct Scope {
    synonyms: HashMap<String, Type>,
    has_line: bool,
}

impl Scope {
    /// `modules` are the module and all that it imports.
    pub fn of(modules: &[Module]) -> Self {
        let usual = Outline::of(USUAL);
        let has_data = |name: &String| {
            modules.iter().flat_map(|it| &it.outline.data_types).any(|(data, _)| data == name)
        };
        // Later ones replace earlier ones, so the module's own come last.
        let own = modules.iter().rev().flat_map(|module| &module.outline.synonyms);
        let all = usual.synonyms.iter().filter(|(name, _)| !has_data(name)).chain(own);
        Self {
            synonyms: all.filter_map(|(name, words)| Some((name.clone(), parse(words)?))).collect(),
            has_line: Generation::of(modules) == Some(Generation::Line),
        }
    }

    /// None if nothing of this type could play.
    pub fn shape(&self, words: &Words) -> Option<Shape> {
        let whole = parse(words)?;
        let (mut arguments, mut result) = (Vec::new(), &whole);
        while let Type::Function(argument, rest) = self.meaning(result)
            && arguments.len() < MOST_STEPS
        {
            arguments.push(&**argument);
            result = rest;
        }
        let own = if self.has_line { 2 } else { 4 };
        let before = arguments.windows(own).rposition(|window| match *window {
            [hand, board, seat, scores] => {
                let fits = self.is_tiles(hand) && self.is_one_of(&BOARDS, board);
                fits && self.is_one_of(&["Player"], seat) && self.is_pair(scores)
            }
            _ => window.iter().all(|it| self.is_tiles(it)),
        })?;
        let may_abstain = match self.meaning(result) {
            Type::List(inner) => self.is_move(inner),
            Type::Named(name, Some(inner)) => name == "Maybe" && self.is_move(inner),
            _ => false,
        };
        let shape = Shape { arguments: [before, own, arguments.len() - before - own], may_abstain };
        (may_abstain || self.is_move(result) || self.is_move_in_io(result)).then_some(shape)
    }

    /// Whether a function's first argument is a list, and of the type of this value.
    pub fn takes_list(&self, function: &Words, value: &Words) -> bool {
        let Some((function, value)) = parse(function).zip(parse(value)) else { return false };
        let Type::Function(first, _) = self.meaning(&function) else { return false };
        matches!(self.meaning(first), Type::List(_)) && self.is_same(first, &value, MOST_DEPTH)
    }

    fn is_same(&self, one: &Type, other: &Type, depth: usize) -> bool {
        let is_same = |one, other| depth > 0 && self.is_same(one, other, depth - 1);
        match (self.meaning(one), self.meaning(other)) {
            (Type::Variable, _) | (_, Type::Variable) => true,
            (Type::Named(a, b), Type::Named(c, d)) => {
                a == c && b.iter().zip(d).all(|(b, d)| is_same(b, d))
            }
            (Type::List(a), Type::List(b)) => is_same(a, b),
            (Type::Tuple(a), Type::Tuple(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
            }
            (Type::Function(a, b), Type::Function(c, d)) => is_same(a, c) && is_same(b, d),
            _ => false,
        }
    }

    fn meaning<'a>(&'a self, written: &'a Type) -> &'a Type {
        let next = |it: &&'a Type| match it {
            Type::Named(name, None) => self.synonyms.get(name),
            _ => None,
        };
        std::iter::successors(Some(written), next).take(MOST_STEPS).last().unwrap_or(written)
    }

    fn is_one_of(&self, names: &[&str], it: &Type) -> bool {
        match self.meaning(it) {
            Type::Named(name, None) => names.contains(&name.as_str()),
            other => matches!(other, Type::Variable),
        }
    }

    fn is_pair(&self, it: &Type) -> bool {
        match self.meaning(it) {
            Type::Tuple(parts) => {
                parts.len() == 2 && parts.iter().all(|it| self.is_one_of(&["Int", "Integer"], it))
            }
            other => matches!(other, Type::Variable),
        }
    }

    fn is_tiles(&self, it: &Type) -> bool {
        match self.meaning(it) {
            Type::List(tile) => self.is_pair(tile),
            Type::Named(name, Some(tile)) => name.is_empty() && self.is_pair(tile),
            other => matches!(other, Type::Variable),
        }
    }

    fn is_move(&self, it: &Type) -> bool {
        let Type::Tuple(parts) = self.meaning(it) else { return false };
        let [first, second] = &parts[..] else { return false };
        let is_end = |it| matches!(self.meaning(it), Type::Named(name, None) if name == "End");
        self.is_pair(first) && is_end(second) || is_end(first) && self.is_pair(second)
    }

    fn is_move_in_io(&self, it: &Type) -> bool {
        let Type::Named(monad, Some(result)) = self.meaning(it) else { return false };
        (monad == "IO" || monad.is_empty()) && self.is_move(result)
    }
}

/// A type without its `forall` and its constraints.
pub fn plain(words: &[String]) -> &[String] {
    let is_quantified = words.first().is_some_and(|word| word == "forall" || word == "∀");
    let dot = words.iter().position(|word| word == ".").filter(|_| is_quantified);
    let arrow = words.iter().rposition(|word| word == "=>" || word == "⇒");
    &words[arrow.or(dot).map_or(0, |index| index + 1)..]
}

fn parse(words: &[String]) -> Option<Type> {
    let mut rest = Some(plain(words)).filter(|words| words.len() <= MOST_WORDS)?;
    function(&mut rest).filter(|_| rest.is_empty())
}

fn function(rest: &mut &[String]) -> Option<Type> {
    let mut applied = atom(rest)?;
    while let Some(argument) = atom(rest) {
        let name = if let Type::Named(name, _) = applied { name } else { String::new() };
        applied = Type::Named(name, Some(argument.into()));
    }
    if eat(rest, "->") || eat(rest, "→") {
        return Some(Type::Function(applied.into(), function(rest)?.into()));
    }
    Some(applied)
}

fn atom(rest: &mut &[String]) -> Option<Type> {
    if eat(rest, "[") {
        return function(rest).filter(|_| eat(rest, "]")).map(|inner| Type::List(inner.into()));
    }
    if eat(rest, "(") {
        let mut parts = Vec::new();
        while !eat(rest, ")") {
            parts.push(function(rest)?);
            eat(rest, ",");
        }
        return if parts.len() == 1 { parts.pop() } else { Some(Type::Tuple(parts)) };
    }
    let word = rest.first().filter(|word| word.starts_with(char::is_alphabetic))?;
    *rest = &rest[1..];
    let name = word.rsplit('.').next()?;
    Some(if lex::is_variable(word) { Type::Variable } else { Type::Named(name.into(), None) })
}

fn eat(rest: &mut &[String], word: &str) -> bool {
    let is_next = rest.first().is_some_and(|first| first == word);
    *rest = &rest[usize::from(is_next)..];
    is_next
}
