//! A player's files as syntax trees, and what each name in them stands for.

use std::iter::successors;

use itertools::Itertools;
use tree_sitter::Node;

use super::parse::Parsed;

/// A node of one file among a player's.
#[derive(Clone, Copy)]
pub struct Syntax<'a> {
    files: &'a [Parsed],
    pub file: usize,
    pub node: Node<'a>,
}

/// What a name stands for.
pub enum Meaning<'a> {
    /// The equations of a function, or the one of a value.
    Defined(Vec<Syntax<'a>>),
    /// All or part of an argument: the equation or lambda, and the index of the pattern.
    Parameter(Syntax<'a>, usize),
    /// A part of what some code gives, which is taken apart by this pattern.
    Matched { pattern: Syntax<'a>, source: Syntax<'a> },
}

impl<'a> Syntax<'a> {
    pub fn root(files: &'a [Parsed], file: usize) -> Self {
        Self { files, file, node: files[file].tree.root_node() }
    }

    fn at(self, node: Node<'a>) -> Self {
        Self { node, ..self }
    }

    /// No two nodes of a player's files have the same.
    pub fn id(self) -> (usize, usize) {
        (self.file, self.node.id())
    }

    pub fn kind(self) -> &'a str {
        self.node.kind()
    }

    pub fn text(self) -> &'a str {
        &self.code()[self.node.byte_range()]
    }

    /// The whole of its file.
    pub fn code(self) -> &'a str {
        &self.files[self.file].code
    }

    /// Where an offset in its code is in the user's own file.
    pub fn offset_in_file(self, offset: usize) -> usize {
        self.files[self.file].offset_in_file(offset)
    }

    pub fn line(self) -> usize {
        self.node.start_position().row + 1
    }

    pub fn last_line(self) -> usize {
        self.line() + self.text().trim_end().matches('\n').count()
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.fields(name).into_iter().next()
    }

    pub fn fields(self, name: &str) -> Vec<Self> {
        let mut cursor = self.node.walk();
        let all = self.node.children_by_field_name(name, &mut cursor);
        all.filter(Node::is_named).map(|node| self.at(node)).collect()
    }

    /// Its parts, without punctuation and comments.
    pub fn children(self) -> Vec<Self> {
        let mut cursor = self.node.walk();
        let all = self.node.named_children(&mut cursor);
        all.filter(|node| !node.is_extra()).map(|node| self.at(node)).collect()
    }

    /// The node itself and all below it, comments too, in the order of the text.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let mut waiting = vec![self.node];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(node.named_children(&mut node.walk()).collect_vec().into_iter().rev());
            Some(self.at(node))
        })
    }

    /// The nodes that hold it, the nearest first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        let inwards = |outer: &Node<'a>| outer.child_with_descendant(self.node);
        let path = successors(Some(self.files[self.file].tree.root_node()), inwards);
        let path = path.take_while(|node| *node != self.node).collect_vec();
        path.into_iter().rev().map(move |node| self.at(node))
    }

    /// The declaration at the top level that it is in.
    pub fn top_declaration(self) -> Option<Self> {
        let outwards = [self].into_iter().chain(self.ancestors());
        outwards.tuple_windows().find(|(_, outer)| outer.kind() == "declarations").map(|it| it.0)
    }

    /// The same expression without brackets or a type.
    pub fn bare(self) -> Self {
        let is_wrapper = |it: &Self| matches!(it.kind(), "parens" | "signature");
        let inner = |it: &Self| it.field("expression").filter(|_| is_wrapper(it));
        successors(Some(self), inner).last().unwrap_or(self)
    }

    /// An application's function and arguments. Any other expression has no arguments.
    pub fn applied(self) -> (Self, Vec<Self>) {
        let (mut function, mut arguments) = (self.bare(), Vec::new());
        while let Some((inner, argument)) =
            function.field("function").zip(function.field("argument"))
        {
            arguments.insert(0, argument);
            function = inner.bare();
        }
        (function, arguments)
    }

    /// A variable's or an operator's name, without its module, brackets or backquotes.
    pub fn name(self) -> Option<&'a str> {
        match self.kind() {
            "variable" | "operator" | "constructor" | "constructor_operator" => Some(self.text()),
            "qualified" => self.field("id")?.name(),
            "prefix_id" | "infix_id" => self.children().first()?.name(),
            _ => None,
        }
    }

    /// The name that an equation defines.
    pub fn defined_name(self) -> Option<&'a str> {
        let is_equation = matches!(self.kind(), "function" | "bind");
        let operator = || self.infix_head()?.field("operator");
        is_equation.then(|| self.field("name").or_else(operator)?.name())?
    }

    /// The patterns of an equation or a lambda.
    pub fn parameters(self) -> Vec<Self> {
        let operands = |head: Self| ["left_operand", "right_operand"].map(|side| head.field(side));
        let operands = self.infix_head().into_iter().flat_map(operands).flatten();
        operands.chain(self.field("patterns").into_iter().flat_map(Self::children)).collect()
    }

    fn infix_head(self) -> Option<Self> {
        let first = (self.kind() == "function").then(|| self.children().into_iter().next())?;
        first.filter(|head| head.kind() == "infix")
    }

    pub fn variables(self) -> impl Iterator<Item = Self> {
        self.descendants().filter(|it| it.kind() == "variable")
    }

    /// The declarations at the top level of its file.
    pub fn top_level(self) -> Vec<Self> {
        Self::root(self.files, self.file).field("declarations").map_or(Vec::new(), Self::children)
    }

    /// What a variable or an operator means where it stands; nothing if it is from a library.
    pub fn meaning(self) -> Option<Meaning<'a>> {
        let (name, is_qualified) = (self.name()?, self.kind() == "qualified");
        let local = self.ancestors().filter(|_| !is_qualified).find_map(|it| it.binding_of(name));
        let others = (0..self.files.len()).filter(|&file| file != self.file);
        let mut files = others.collect_vec();
        files.insert(if is_qualified { files.len() } else { 0 }, self.file);
        let top_level = |file| declared(&Self::root(self.files, file).top_level(), name);
        local.or_else(|| files.into_iter().find_map(top_level))
    }

    /// What a name means in this node, if the node binds it.
    fn binding_of(self, name: &str) -> Option<Meaning<'a>> {
        if let Some(found) = self.field("binds").and_then(|it| declared(&it.children(), name)) {
            return Some(found);
        }
        let statements = match self.kind() {
            "function" | "lambda" => {
                let index = self.parameters().iter().position(|it| it.binds(name))?;
                return Some(Meaning::Parameter(self, index));
            }
            "alternative" => {
                let (pattern, case) = (self.field("pattern")?, self.ancestors().nth(1)?);
                return pattern.binds(name).then(|| match case.kind() {
                    "case" => Meaning::Matched { pattern, source: case.children()[0] },
                    _ => Meaning::Parameter(case, 0),
                });
            }
            "match" => self.field("guards")?.children(),
            "do" => self.fields("statement"),
            "list_comprehension" => self.field("qualifiers")?.children(),
            _ => return None,
        };
        statements.into_iter().rev().find_map(|statement| match statement.field("pattern") {
            Some(pattern) => {
                let source = statement.field("expression").filter(|_| pattern.binds(name))?;
                Some(Meaning::Matched { pattern, source })
            }
            None => declared(&statement.field("binds")?.children(), name),
        })
    }

    pub fn binds(self, name: &str) -> bool {
        self.variables().any(|variable| variable.text() == name)
    }
}

fn declared<'a>(declarations: &[Syntax<'a>], name: &str) -> Option<Meaning<'a>> {
    let equations = declarations.iter().filter(|it| it.defined_name() == Some(name));
    let matched = |&source: &Syntax<'a>| {
        let pattern =
            source.field("pattern").filter(|it| source.kind() == "bind" && it.binds(name));
        Some(Meaning::Matched { pattern: pattern?, source })
    };
    match equations.copied().collect_vec() {
        none if none.is_empty() => declarations.iter().find_map(matched),
        equations => Some(Meaning::Defined(equations)),
    }
}
