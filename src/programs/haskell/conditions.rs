//! The guards, `if`s and comments of a Haskell player, and the switches that go around them.

use std::collections::HashSet;
use std::iter::successors;

use itertools::Itertools;

use super::adapter::Generation;
use super::decision::Decision;
use super::module::{Insertion, Module, dependencies};
use super::parse::Parsed;
use super::syntax::{Meaning, Syntax};
use super::{holes, lex};
use crate::programs::branches::{Chain, CodeFile, Comment, Found, Function, Reading};

/// The last number of a condition's span, after its first and last offsets.
const GUARD: usize = 0;
const IF: usize = 1;

/// A player's modules, parsed.
pub struct Code<'a> {
    modules: &'a [Module],
    /// Each module, and then a declaration for each expression that may be asked about.
    files: Vec<Parsed>,
}

impl<'a> Code<'a> {
    pub fn new(modules: &'a [Module], players: &[&str]) -> Self {
        let declarations = players.iter().map(|player| {
            let mut player = player.replace('\n', "\n  ");
            for (span, _) in holes(&player.clone()).into_iter().rev() {
                player.replace_range(span, "0");
            }
            format!("pegout'player = ({player}\n  )\n")
        });
        let texts = modules.iter().map(|module| module.code.clone()).chain(declarations);
        Self { modules, files: texts.map(|text| Parsed::of(&text)).collect() }
    }

    fn roots(&self) -> impl Iterator<Item = Syntax<'_>> {
        (0..self.modules.len()).map(|file| Syntax::root(&self.files, file))
    }

    /// One of the expressions that it was made with.
    pub fn player(&self, index: usize) -> Option<Syntax<'_>> {
        let declarations = Syntax::root(&self.files, self.modules.len() + index).top_level();
        Some(declarations.first()?.field("match")?.field("expression")?.bare())
    }

    pub fn arity(&self) -> usize {
        if Generation::of(self.modules) == Some(Generation::Line) { 2 } else { 4 }
    }

    pub fn decision(&self, index: usize) -> Decision<'_> {
        let is_end_first = self.modules.iter().any(Module::gives_end_first);
        let follow = |player| Decision::of(player, self.arity(), is_end_first);
        self.player(index).map(follow).unwrap_or_default()
    }

    /// Every condition that could be false. One in a declaration that didn't parse is left alone.
    fn conditions(&self) -> Vec<Syntax<'_>> {
        let declarations =
            self.roots().flat_map(Syntax::top_level).filter(|it| !it.node.has_error());
        let conditions =
            declarations.flat_map(Syntax::descendants).filter_map(|it| match it.kind() {
                "conditional" => it.field("if"),
                "match" => it.field("guards"),
                _ => None,
            });
        conditions.filter(|it| !always_holds(*it)).collect()
    }

    /// For each of some players, the indices of the conditions that choose between its moves.
    pub fn deciding(&self, players: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
        let all = self.conditions();
        let index = |condition: &Syntax<'_>| all.iter().position(|it| it.id() == condition.id());
        players.map(|it| self.decision(it).conditions.iter().filter_map(index).collect()).collect()
    }

    /// All that is known of the first player.
    pub fn reading(&self) -> Reading {
        let decision = self.decision(0);
        let [in_values, in_constants] = self.used_by_constants(&decision);
        let found = |condition: Syntax<'_>| {
            let is_deciding = decision.conditions.iter().any(|it| it.id() == condition.id());
            let users = if is_deciding { &in_values } else { &in_constants };
            let owner = condition.top_declaration().and_then(Syntax::defined_name);
            let is_cached = decision.cached.contains(&condition.id())
                || owner.is_none_or(|name| users.contains(name));
            describe(condition, is_cached)
        };
        let file = |(module, root): (&Module, Syntax<'_>)| CodeFile {
            name: module.path.file_name().unwrap_or_default().to_string_lossy().into(),
            comments: root.descendants().filter_map(comment).collect(),
        };
        Reading {
            files: self.modules.iter().zip(self.roots()).map(file).collect(),
            functions: self.roots().flat_map(functions).collect(),
            conditions: self.conditions().into_iter().map(found).collect(),
            deciding: self.deciding(0..1).remove(0),
        }
    }

    /// The names that the player's constants use: those constants that the decision doesn't pass
    /// through, and then all of them.
    fn used_by_constants(&self, decision: &Decision<'_>) -> [HashSet<&str>; 2] {
        let modules = self.modules.iter().collect_vec();
        let player = self.player(0).map_or("", Syntax::text);
        let mentioned = lex::tokens(player).into_iter().map(|token| token.text).collect_vec();
        let used = dependencies(&modules, mentioned.clone());
        let constants = self.roots().flat_map(Syntax::top_level).filter(|it| it.kind() == "bind");
        let constants =
            constants.filter(|it| it.defined_name().is_some_and(|name| used.contains(name)));
        let is_followed =
            |it: &Syntax<'_>| decision.equations.iter().any(|own| own.id() == it.id());
        let (followed, values): (Vec<_>, Vec<_>) = constants.partition(is_followed);
        // An application in the config is a constant too.
        let applied = if mentioned.len() > 1 { mentioned } else { Vec::new() };
        let names = |all: &[Syntax<'_>]| {
            all.iter().filter_map(|it| used.get(it.defined_name()?).copied()).collect_vec()
        };
        let all = [names(&values), names(&followed), applied].concat();
        [dependencies(&modules, names(&values)), dependencies(&modules, all)]
    }
}

fn always_holds(condition: Syntax<'_>) -> bool {
    matches!(condition.text().trim_matches(['(', ')', ' ']), "otherwise" | "True")
}

fn describe(condition: Syntax<'_>, is_cached: bool) -> Found {
    let holder = condition.ancestors().next().unwrap_or(condition);
    let outcome = holder.field("then").or(holder.field("expression")).unwrap_or(condition);
    let is_own = |it: &Syntax<'_>| !matches!(it.meaning(), None | Some(Meaning::Parameter(..)));
    let (head, _) = outcome.bare().field("left_operand").unwrap_or(outcome).applied();
    let form = if condition.kind() == "guards" { GUARD } else { IF };
    let start = condition.node.start_byte();
    let end = start + without_last_comments(condition).len();
    Found {
        file: condition.file,
        span: vec![condition.offset_in_file(start), condition.offset_in_file(end), form],
        line: condition.line(),
        last_line: condition.last_line(),
        text: lex::on_one_line(condition.text()),
        names: condition.variables().filter(is_own).map(|it| it.text().into()).collect(),
        outcome: lex::on_one_line(outcome.text()),
        outcome_line: outcome.line(),
        callee: Some(head).filter(is_own).and_then(Syntax::name).map(Into::into),
        chain: chain(holder),
        is_cached,
    }
}

/// A node that ends with a block may take in the comments after it.
fn without_last_comments(code: Syntax<'_>) -> &str {
    &code.text()[..lex::tokens(code.text()).last().map_or(0, lex::Token::end)]
}

/// The chain of a guarded right-hand side, or of an `if`.
fn chain(holder: Syntax<'_>) -> Chain {
    let (start, otherwise) = if holder.kind() == "match" {
        let owner = holder.ancestors().next().unwrap_or(holder);
        let mut all = owner.fields("match").into_iter();
        let last = all.find(|it| it.field("guards").is_some_and(always_holds));
        (owner, last.and_then(|it| it.field("expression")))
    } else {
        let is_if = |it: &Syntax<'_>| it.kind() == "conditional";
        let outer = |inner: &_| {
            let outer = Syntax::ancestors(*inner).find(|it| it.kind() != "parens").filter(is_if)?;
            (outer.field("else")?.bare().id() == inner.id()).then_some(outer)
        };
        let last =
            successors(Some(holder), |it| Some(it.field("else")?.bare()).filter(is_if)).last();
        (
            successors(Some(holder), outer).last().unwrap_or(holder),
            last.and_then(|it| it.field("else")),
        )
    };
    let equation = holder.ancestors().find(|it| matches!(it.kind(), "function" | "bind"));
    let heading = equation.and_then(|it| {
        Some(&it.code()[it.node.start_byte()..it.field("match")?.node.start_byte()])
    });
    Chain {
        start: [start.line(), start.node.start_position().column],
        depth: 0,
        heading: lex::on_one_line(heading.unwrap_or_default()),
        otherwise: lex::on_one_line(otherwise.map_or("", Syntax::text)),
    }
}

fn comment(code: Syntax<'_>) -> Option<Comment> {
    let text = Some(code.text()).filter(|_| matches!(code.kind(), "comment" | "haddock"))?;
    let before = code.code()[..code.node.start_byte()].rsplit('\n').next()?;
    let block = text.strip_prefix("{-").and_then(|rest| rest.strip_suffix("-}"));
    let lines = || text.lines().map(|line| line.trim_start().trim_start_matches('-')).join("\n");
    Some(Comment {
        line: code.line(),
        last_line: code.last_line(),
        column: before.chars().count(),
        is_alone: before.trim().is_empty(),
        text: block.map_or_else(lines, Into::into),
    })
}

fn functions(root: Syntax<'_>) -> Vec<Function> {
    let all = root.top_level();
    let equations = all.iter().filter_map(|it| Some((it.defined_name()?, it.line())));
    let function = |(name, line): (&str, usize)| {
        let is_named = |it: &&Syntax<'_>| it.field("name").is_some_and(|own| own.text() == name);
        let signature = all.iter().filter(|it| it.kind() == "signature").find(is_named);
        let lines = signature.map(|it| it.line()).into_iter().chain([line]).collect();
        Function { name: name.into(), file: root.file, lines, docstring: String::new() }
    };
    equations.unique_by(|(name, _)| *name).map(function).collect()
}

/// What goes before and after a condition, so that it can be switched off and be seen to hold.
pub fn switch(number: usize, Found { span, .. }: &Found) -> [Insertion; 2] {
    let [before, after] = match span[2] {
        GUARD => [
            format!("PegoutSwitches.reached {number},"),
            format!(", PegoutSwitches.taken {number}"),
        ],
        _ => [format!("PegoutSwitches.holds {number} ("), ")".into()],
    };
    [(span[0], before), (span[1], after)]
}
