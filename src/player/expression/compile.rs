//! From a tree to closures, with all that is constant worked out beforehand.

use std::sync::Arc;

use super::tree::{Binary, Node, Unary};
use crate::engine::{Feature, FeatureFn, Game, Settings, Value};

/// Numbers this close compare as equal, as they tie in `maximise`.
const TIE: f64 = 1e-9;

enum Code<G: Game> {
    Constant(f64),
    Computed(FeatureFn<G>),
}

use Code::{Computed, Constant};

pub fn compile<G: Game>(tree: &Node, features: &[Feature<G>], params: &Settings) -> FeatureFn<G> {
    code(tree, features, params).into_closure()
}

fn code<G: Game>(node: &Node, features: &[Feature<G>], params: &Settings) -> Code<G> {
    let part = |node| code(node, features, params);
    match node {
        Node::Number(number) => Constant(*number),
        Node::Feature(name) => {
            let feature = features.iter().find(|feature| feature.info.name == *name);
            Computed(feature.expect("the parser found the feature").measure.clone())
        }
        Node::Param(name) => {
            Constant(params.get(name).and_then(Value::number).expect("the parser found the number"))
        }
        Node::Unary(Unary::Negate, operand) => part(operand).map(|a| -a),
        Node::Unary(Unary::Abs, operand) => part(operand).map(f64::abs),
        Node::Unary(Unary::Not, operand) => part(operand).map(|a| (a == 0.0).into()),
        Node::Binary(operation, sides) => binary(*operation, part(&sides[0]), part(&sides[1])),
        Node::If(parts) => part(&parts[0]).choose(part(&parts[1]), part(&parts[2])),
    }
}

fn binary<G: Game>(operation: Binary, left: Code<G>, right: Code<G>) -> Code<G> {
    // The first test is for infinities, whose difference is not a number.
    let equal = |a: f64, b: f64| a == b || (a - b).abs() <= TIE;
    let truth = |code: Code<G>| code.map(|a| (a != 0.0).into());
    match operation {
        Binary::Add => left.zip(right, |a, b| a + b),
        Binary::Subtract => left.zip(right, |a, b| a - b),
        Binary::Multiply => left.zip(right, |a, b| a * b),
        Binary::Divide => left.zip(right, |a, b| a / b),
        Binary::Remainder => left.zip(right, f64::rem_euclid),
        // Unlike the system's, this gives the same bits on every machine.
        Binary::Power => left.zip(right, libm::pow),
        Binary::Min => left.zip(right, f64::min),
        Binary::Max => left.zip(right, f64::max),
        Binary::Less => left.zip(right, |a, b| (a < b - TIE).into()),
        Binary::AtMost => left.zip(right, |a, b| (a <= b + TIE).into()),
        Binary::Greater => left.zip(right, |a, b| (a > b + TIE).into()),
        Binary::AtLeast => left.zip(right, |a, b| (a >= b - TIE).into()),
        Binary::Equal => left.zip(right, move |a, b| equal(a, b).into()),
        Binary::Unequal => left.zip(right, move |a, b| (!equal(a, b)).into()),
        Binary::And => left.choose(truth(right), Constant(0.0)),
        Binary::Or => left.choose(Constant(1.0), truth(right)),
    }
}

impl<G: Game> Code<G> {
    fn into_closure(self) -> FeatureFn<G> {
        match self {
            Constant(value) => Arc::new(move |_, _| value),
            Computed(closure) => closure,
        }
    }

    fn map(self, apply: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        match self {
            Constant(a) => Constant(apply(a)),
            Computed(a) => Computed(Arc::new(move |view, choice| apply(a(view, choice)))),
        }
    }

    fn zip(self, other: Self, apply: impl Fn(f64, f64) -> f64 + Send + Sync + 'static) -> Self {
        match (self, other) {
            (left, Constant(b)) => left.map(move |a| apply(a, b)),
            (Constant(a), right) => right.map(move |b| apply(a, b)),
            (Computed(a), Computed(b)) => {
                Computed(Arc::new(move |view, choice| apply(a(view, choice), b(view, choice))))
            }
        }
    }

    /// Only the side that is chosen gets measured.
    fn choose(self, then: Self, otherwise: Self) -> Self {
        let condition = match self {
            Constant(0.0) => return otherwise,
            Constant(_) => return then,
            Computed(condition) => condition,
        };
        let (then, otherwise) = (then.into_closure(), otherwise.into_closure());
        Computed(Arc::new(move |view, choice| {
            if condition(view, choice) == 0.0 {
                otherwise(view, choice)
            } else {
                then(view, choice)
            }
        }))
    }
}
