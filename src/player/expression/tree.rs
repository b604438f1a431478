//! The shape of an expression, and the rules for joining its parts.

use std::ops::Range;

use crate::base::diagnostic::Mistake;

/// The longest chain of operations. It bounds the recursion that compiles and evaluates a tree.
const MAX_HEIGHT: usize = 500;

/// A condition is 1 when it holds and 0 when it doesn't.
#[derive(Debug)]
pub enum Node {
    Number(f64),
    Feature(&'static str),
    Param(String),
    Unary(Unary, Box<Node>),
    Binary(Binary, Box<[Node; 2]>),
    If(Box<[Node; 3]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Abs,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    /// A flag or a parameter, or the result of `and`, `or` or `not`.
    Condition,
    /// A comparison outside brackets, which another may not follow.
    Comparison,
}

/// A part of an expression, with what the checks need to know of it.
#[derive(Debug)]
pub struct Term {
    pub node: Node,
    pub kind: Kind,
    pub span: Range<usize>,
    height: usize,
}

impl Term {
    pub fn leaf(node: Node, kind: Kind, span: Range<usize>) -> Self {
        Self { node, kind, span, height: 0 }
    }

    /// The same term, written with the brackets or the name that `span` takes in.
    pub fn enclosed(self, span: Range<usize>) -> Self {
        let kind = if self.kind == Kind::Number { Kind::Number } else { Kind::Condition };
        Self { kind, span, ..self }
    }

    pub fn unary(operation: Unary, start: usize, operand: Self) -> Result<Self, Mistake> {
        let kind = match operation {
            Unary::Not => operand.check_condition().map(|()| Kind::Condition)?,
            Unary::Negate | Unary::Abs => Kind::Number,
        };
        let node = Node::Unary(operation, Box::new(operand.node));
        Self::above(operand.height, node, kind, start..operand.span.end)
    }

    pub fn binary(operation: Binary, left: Self, right: Self) -> Result<Self, Mistake> {
        use Binary::*;
        let span = left.span.start..right.span.end;
        let kind = match operation {
            Add | Subtract | Multiply | Divide | Remainder | Power | Min | Max => Kind::Number,
            And | Or => {
                left.check_condition().and(right.check_condition()).map(|()| Kind::Condition)?
            }
            _ if left.kind == Kind::Comparison => {
                return Err(Mistake::new(span, "comparisons can't be chained")
                    .help("write `a < b and b < c`"));
            }
            Less | AtMost | Greater | AtLeast | Equal | Unequal => Kind::Comparison,
        };
        let node = Node::Binary(operation, Box::new([left.node, right.node]));
        Self::above(left.height.max(right.height), node, kind, span)
    }

    pub fn choice([condition, then, otherwise]: [Self; 3]) -> Result<Self, Mistake> {
        condition.check_condition()?;
        let is_number = then.kind == Kind::Number || otherwise.kind == Kind::Number;
        let kind = if is_number { Kind::Number } else { Kind::Condition };
        let height = condition.height.max(then.height).max(otherwise.height);
        let node = Node::If(Box::new([condition.node, then.node, otherwise.node]));
        Self::above(height, node, kind, condition.span.start..otherwise.span.end)
    }

    pub fn check_condition(&self) -> Result<(), Mistake> {
        if self.kind != Kind::Number {
            return Ok(());
        }
        Err(Mistake::new(self.span.clone(), "this is a number, but a condition is needed here")
            .help("compare it with something, as in `… > 0`"))
    }

    fn above(height: usize, node: Node, kind: Kind, span: Range<usize>) -> Result<Self, Mistake> {
        if height >= MAX_HEIGHT {
            return Err(Mistake::new(span, format!("more than {MAX_HEIGHT} operations in a row")));
        }
        Ok(Self { node, kind, span, height: height + 1 })
    }
}
