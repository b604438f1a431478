//! The Haskell that a config writes for a player, with its tactics and parameters left open so
//! that one compilation serves every variant.

use std::ops::Range;

use itertools::Itertools;

use super::lex;
use crate::engine::Value;
use crate::programs::Variant;

/// Gives a value the type that its context needs, which may be `Int` or may take fractions.
const WHOLE: &str = "name' = Prelude.either Prelude.fromInteger (\\text' -> case Prelude.reads text' of \
    { [(value', [])] -> value'; _ -> Prelude.errorWithoutStackTrace (name' Prelude.++ \" must be a whole number\") })";

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// The player or, with tactics, what combines them.
    pub function: String,
    /// The tactics are sorted, so that a config that only reorders them needs no new program.
    tactics: Option<Vec<String>>,
    params: Vec<(String, ParamType)>,
}

/// What a parameter's default shows of its type.
#[derive(Clone, Copy, Debug, PartialEq)]
enum ParamType {
    Whole,
    Fraction,
    Flag,
    Text,
}

impl Call {
    pub fn new(function: &str, whole: &Variant) -> Self {
        let tactics = whole.tactics.as_ref().map(|all| all.iter().cloned().sorted().collect());
        let type_of = |value: &Value| match value {
            Value::Int(_) => ParamType::Whole,
            Value::Number(_) => ParamType::Fraction,
            Value::Flag(_) => ParamType::Flag,
            Value::Text(_) | Value::Nested(_) | Value::File { .. } => ParamType::Text,
        };
        let params = whole.params.iter().map(|(name, value)| (name.into(), type_of(value)));
        Self { function: function.trim().into(), tactics, params: params.collect() }
    }

    /// Declarations for the end of the user's module. The adapter gives `pegout'N` a function that
    /// picks from the tactics, and three that look up a parameter by its number.
    pub fn declare(&self, index: usize) -> [String; 2] {
        let key = if self.tactics.is_some() { "combine" } else { "function" };
        let mut body = self.quote(key, &self.function, index);
        if let Some(tactics) = &self.tactics {
            let quoted = tactics.iter().map(|code| self.quote("tactics", code, index)).join(", ");
            body += &format!(" (pick' [{quoted}])");
        }
        [
            format!("pegout'{index} pick' whole' fraction' text' = {body}"),
            format!("pegout'whole{index} {WHOLE}"),
        ]
    }

    /// The indices of a variant's tactics, and then its values as Haskell writes them, each as one word.
    pub fn argument(&self, variant: &Variant) -> String {
        let all = self.tactics.as_deref().unwrap_or_default();
        let index = |code| all.iter().position(|known| known == code);
        let indices = variant.tactics.iter().flatten().filter_map(index).join(",");
        let literal = |(_, value): (_, &Value)| match value {
            Value::Flag(flag) => if *flag { "True" } else { "False" }.into(),
            Value::Text(text) => {
                let codes = text.chars().map(|letter| format!("\\{}", u32::from(letter)));
                format!("\"{}\"", codes.collect::<String>())
            }
            number => number.to_string(),
        };
        [format!("[{indices}]")].into_iter().chain(variant.params.iter().map(literal)).join(" ")
    }

    /// An expression in brackets with its holes filled, which GHC's messages place in `key`.
    fn quote(&self, key: &str, code: &str, call: usize) -> String {
        let mut filled = code.to_owned();
        for (span, name) in holes(code).into_iter().rev() {
            let Some(index) = self.params.iter().position(|(known, _)| known == name) else {
                continue;
            };
            let value = match self.params[index].1 {
                ParamType::Whole => format!("pegout'whole{call} \"{name}\" (whole' {index})"),
                ParamType::Fraction => format!("Prelude.fromRational (fraction' {index})"),
                ParamType::Flag => format!("Prelude.read (text' {index}) :: Prelude.Bool"),
                ParamType::Text => format!("Prelude.read (text' {index}) :: Prelude.String"),
            };
            filled.replace_range(span, &format!("({value})"));
        }
        format!("({{-# LINE 1 \"{key}\" #-}}\n{filled}\n)")
    }
}

/// Each `{name}` in an expression. Strings, comments and records have none.
pub fn holes(code: &str) -> Vec<(Range<usize>, &str)> {
    let tokens = lex::tokens(code);
    let holes = tokens.array_windows().filter_map(|[open, name, close]| {
        let is_word = name.text.starts_with(char::is_alphabetic);
        ((open.text, close.text) == ("{", "}") && is_word)
            .then(|| (open.offset..close.end(), name.text))
    });
    holes.collect()
}

/// The first name in a tactic, by which it is reported.
pub fn first_word(code: &str) -> &str {
    let mut words = lex::tokens(code).into_iter().map(|token| token.text);
    words.find(|word| word.starts_with(char::is_alphabetic)).unwrap_or(code.trim())
}
