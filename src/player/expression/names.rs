//! What the names in an expression stand for.

use std::ops::Range;

use super::Role;
use super::tree::{Binary, Kind, Node, Term, Unary};
use crate::base::diagnostic::Mistake;
use crate::base::names;
use crate::engine::FeatureInfo;

/// Each function, and how it is called.
const FUNCTIONS: [(&str, &str); 4] = [
    ("min", "min(a, b, …)"),
    ("max", "max(a, b, …)"),
    ("abs", "abs(a)"),
    ("if", "if(condition, a, b)"),
];

/// The names that one expression may use.
#[derive(Debug)]
pub struct Scope<'a> {
    pub role: Role,
    pub features: &'a [FeatureInfo],
    pub params: &'a [&'a str],
}

impl Scope<'_> {
    /// The value called `name`, which stands at `span` in `text`.
    pub fn value(&self, text: &str, span: Range<usize>) -> Result<Term, Mistake> {
        let name = &text[span.clone()];
        let feature = self.features.iter().find(|feature| names::same(feature.name, name));
        let param = self.params.iter().find(|param| names::same(param, name));
        let (node, kind) = match (feature, param) {
            (Some(feature), Some(_)) if !feature.is_added_later => {
                return Err(Mistake::new(span, format!("`{name}` is a feature and a parameter"))
                    .help("give the parameter another name"));
            }
            // Its value comes later, and may be a flag.
            (_, Some(&param)) => (Node::Param(param.into()), Kind::Condition),
            (Some(feature), _) if feature.of_move && self.role == Role::When => {
                let message = format!("`when` is about the position, but `{name}` is about a move");
                return Err(Mistake::new(span, message).help("test a move with `keep`"));
            }
            (Some(feature), _) => {
                let kind = if feature.is_flag { Kind::Condition } else { Kind::Number };
                (Node::Feature(feature.name), kind)
            }
            _ if names::same(name, "true") => (Node::Number(1.0), Kind::Condition),
            _ if names::same(name, "false") => (Node::Number(0.0), Kind::Condition),
            _ => return Err(self.unknown(text, span)),
        };
        Ok(Term::leaf(node, kind, span))
    }

    fn unknown(&self, text: &str, span: Range<usize>) -> Mistake {
        let name = &text[span.clone()];
        if let Some((_, usage)) = function(name) {
            return Mistake::new(span, format!("`{name}` is a function"))
                .help(format!("write `{usage}`"));
        }
        let known = self.features.iter().map(|feature| feature.name);
        let known = known.chain(self.params.iter().copied());
        let is_in_name = |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
        let hyphenated = text[span.start..].split(|letter| !is_in_name(letter)).next();
        let meant = known.clone().find(|known| names::same(known, hyphenated.unwrap_or(name)));
        let help = match meant {
            Some(meant) => format!("`-` subtracts; write `{}`", meant.replace('-', "_")),
            None => names::hint(name, known),
        };
        Mistake::new(span, format!("there is no feature or parameter `{name}`")).help(help)
    }
}

fn function(name: &str) -> Option<(&'static str, &'static str)> {
    FUNCTIONS.into_iter().find(|(known, _)| names::same(known, name))
}

/// A call of the function `name`, with which `span` starts.
pub fn call(name: &str, arguments: Vec<Term>, span: Range<usize>) -> Result<Term, Mistake> {
    let Some((name, usage)) = function(name) else {
        let span = span.start..span.start + name.len();
        return Err(Mistake::new(span, format!("there is no function `{name}`"))
            .help(names::hint(name, FUNCTIONS.map(|(name, _)| name))));
    };
    let count = arguments.len();
    let miscounted = || {
        let values = if count == 1 { "value" } else { "values" };
        Mistake::new(span.clone(), format!("`{name}` can't take {count} {values}"))
            .help(format!("write `{usage}`"))
    };
    let term = match name {
        "if" => Term::choice(arguments.try_into().map_err(|_| miscounted())?)?,
        "abs" => {
            let [operand] = arguments.try_into().map_err(|_| miscounted())?;
            Term::unary(Unary::Abs, span.start, operand)?
        }
        _ => {
            let operation = if name == "min" { Binary::Min } else { Binary::Max };
            let mut rest = arguments.into_iter();
            let first = rest.next().filter(|_| count > 1).ok_or_else(miscounted)?;
            rest.try_fold(first, |left, right| Term::binary(operation, left, right))?
        }
    };
    Ok(term.enclosed(span))
}
