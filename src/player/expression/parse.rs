//! From text to a checked tree.

use winnow::ascii::{digit0, digit1};
use winnow::combinator::{Infix, Prefix, alt, expression, opt};
use winnow::error::{EmptyError, ParserError};
use winnow::prelude::*;
use winnow::stream::Stateful;
use winnow::token::one_of;

use super::Role;
use super::names::{self, Scope};
use super::tree::{Binary, Kind, Node, Term, Unary};
use crate::base::diagnostic::Mistake;

const MAX_BYTES: usize = 10_000;
const MAX_NESTING: usize = 64;

// How tightly each operator binds.
const OR: i64 = 2;
const AND: i64 = 4;
const NOT: i64 = 6;
const COMPARE: i64 = 8;
const SUM: i64 = 10;
const PRODUCT: i64 = 12;
const SIGN: i64 = 14;
const POWER: i64 = 16;

#[derive(Debug)]
struct State<'a> {
    text: &'a str,
    scope: &'a Scope<'a>,
    /// Where each bracket, prefix and power starts that still waits for its operand.
    open: Vec<usize>,
}

type Input<'a> = Stateful<&'a str, State<'a>>;
type Parsed<T> = Result<T, Failure>;

enum Failure {
    /// Something else may match here.
    NoMatch,
    Mistake(Mistake),
}

impl From<Mistake> for Failure {
    fn from(mistake: Mistake) -> Self {
        Self::Mistake(mistake)
    }
}

impl ParserError<Input<'_>> for Failure {
    type Inner = Self;

    fn from_input(_: &Input<'_>) -> Self {
        Self::NoMatch
    }

    fn is_backtrack(&self) -> bool {
        matches!(self, Self::NoMatch)
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

pub fn parse(text: &str, scope: &Scope) -> Result<Node, Mistake> {
    if text.len() > MAX_BYTES {
        let message = format!("an expression may have {MAX_BYTES} bytes at most");
        return Err(Mistake::new(0..0, message));
    }
    let mut input = Input { input: text, state: State { text, scope, open: Vec::new() } };
    let term = term(&mut input).map_err(|failure| match failure {
        Failure::Mistake(mistake) => mistake,
        Failure::NoMatch => expected(&mut input, "a number, a name or `(`"),
    })?;
    if !token(&mut input).is_empty() {
        return Err(expected(&mut input, "an operator"));
    }
    if scope.role != Role::Score {
        term.check_condition()?;
    }
    Ok(term.node)
}

fn term(input: &mut Input<'_>) -> Parsed<Term> {
    expression(operand).prefix(prefix).infix(infix).parse_next(input)
}

fn operand(input: &mut Input<'_>) -> Parsed<Term> {
    let (word, start) = (token(input), offset(input));
    if word == "(" {
        open(input, word)?;
        let inner = term(input)?;
        close(input, "an operator or `)`")?;
        return Ok(inner.enclosed(start..offset(input)));
    }
    if let Some(digits) = number(word) {
        skip(input, digits);
        let span = start..offset(input);
        return match digits.parse() {
            Ok(value) if f64::is_finite(value) => {
                Ok(Term::leaf(Node::Number(value), Kind::Number, span))
            }
            _ => Err(Mistake::new(span, "this number is too large").into()),
        };
    }
    let is_keyword = ["and", "or", "not"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword));
    if is_keyword || !word.starts_with(is_in_name) {
        return Err(Failure::NoMatch);
    }
    skip(input, word);
    if token(input) != "(" {
        return Ok(input.state.scope.value(input.state.text, start..start + word.len())?);
    }
    let arguments = arguments(input)?;
    Ok(names::call(word, arguments, start..offset(input))?)
}

fn arguments(input: &mut Input<'_>) -> Parsed<Vec<Term>> {
    open(input, "(")?;
    let mut arguments = Vec::new();
    while token(input) != ")" {
        arguments.push(term(input)?);
        if token(input) != "," {
            break;
        }
        skip(input, ",");
    }
    close(input, "an operator, `,` or `)`")?;
    Ok(arguments)
}

fn prefix<'a>(input: &mut Input<'a>) -> Parsed<Prefix<Input<'a>, Term, Failure>> {
    fn apply(input: &mut Input<'_>, operation: Unary, operand: Term) -> Parsed<Term> {
        let start = input.state.open.pop().unwrap_or_default();
        Ok(Term::unary(operation, start, operand)?)
    }
    let word = token(input);
    let prefix = match word.to_ascii_lowercase().as_str() {
        "-" | "−" => Prefix(SIGN, |input, operand| apply(input, Unary::Negate, operand)),
        "+" => Prefix(SIGN, |input: &mut Input<'_>, operand| {
            input.state.open.pop();
            Ok(operand)
        }),
        // Each binds as in the languages that spell it so.
        "not" => Prefix(NOT, |input, operand| apply(input, Unary::Not, operand)),
        "!" => Prefix(SIGN, |input, operand| apply(input, Unary::Not, operand)),
        // An error that isn't final would be put down to the operator before.
        _ => return Err(expected(input, "a number, a name or `(`").into()),
    };
    open(input, word)?;
    Ok(prefix)
}

fn infix<'a>(input: &mut Input<'a>) -> Parsed<Infix<Input<'a>, Term, Failure>> {
    macro_rules! left {
        ($power:ident, $operation:ident) => {
            Infix::Left($power, |_, left, right| Ok(Term::binary(Binary::$operation, left, right)?))
        };
    }
    let word = token(input);
    let infix = match word.to_ascii_lowercase().as_str() {
        "or" | "||" => left!(OR, Or),
        "and" | "&&" => left!(AND, And),
        "<" => left!(COMPARE, Less),
        "<=" | "≤" => left!(COMPARE, AtMost),
        ">" => left!(COMPARE, Greater),
        ">=" | "≥" => left!(COMPARE, AtLeast),
        "==" => left!(COMPARE, Equal),
        "!=" | "≠" => left!(COMPARE, Unequal),
        "+" => left!(SUM, Add),
        "-" | "−" => left!(SUM, Subtract),
        "*" | "×" => left!(PRODUCT, Multiply),
        "/" => left!(PRODUCT, Divide),
        "%" => left!(PRODUCT, Remainder),
        // Nothing binds tighter, so the parser never hands this token back.
        "^" | "**" => {
            open(input, word)?;
            return Ok(Infix::Right(POWER, |input, left, right| {
                input.state.open.pop();
                Ok(Term::binary(Binary::Power, left, right)?)
            }));
        }
        _ => return Err(Failure::NoMatch),
    };
    skip(input, word);
    Ok(infix)
}

fn open(input: &mut Input<'_>, word: &str) -> Parsed<()> {
    let start = offset(input);
    if input.state.open.len() == MAX_NESTING {
        let message = format!("this is nested more than {MAX_NESTING} deep");
        return Err(Mistake::new(start..start + word.len(), message).into());
    }
    input.state.open.push(start);
    skip(input, word);
    Ok(())
}

fn close(input: &mut Input<'_>, wanted: &str) -> Parsed<()> {
    let start = input.state.open.pop().unwrap_or_default();
    match token(input) {
        ")" => skip(input, ")"),
        "" => return Err(Mistake::new(start..start + 1, "this `(` is never closed").into()),
        _ => return Err(expected(input, wanted).into()),
    }
    Ok(())
}

fn expected(input: &mut Input<'_>, wanted: &str) -> Mistake {
    let (found, start) = (token(input), offset(input));
    let message = match found {
        "" => format!("expected {wanted}, but the expression ends"),
        _ => format!("expected {wanted}, not `{}`", found.escape_debug()),
    };
    let help = match found {
        "=" => Some("compare with `==`"),
        "&" => Some("write `and` or `&&`"),
        "|" => Some("write `or` or `||`"),
        "?" => Some("write `if(condition, a, b)`"),
        "," => Some("a decimal takes a point, as in `0.8`"),
        _ => None,
    };
    Mistake { help: help.map(Into::into), ..Mistake::new(start..start + found.len(), message) }
}

/// Passes over white space, and shows the token that comes next: none at the end.
fn token<'a>(input: &mut Input<'a>) -> &'a str {
    const PAIRS: [&str; 7] = ["<=", ">=", "==", "!=", "&&", "||", "**"];
    input.input = input.input.trim_start();
    let rest = input.input;
    let name = rest.split(|letter| !is_in_name(letter)).next().filter(|name| !name.is_empty());
    let pair = PAIRS.into_iter().find(|pair| rest.starts_with(pair));
    number(rest).or(name).or(pair).unwrap_or(&rest[..rest.ceil_char_boundary(1)])
}

/// The unsigned number with which a text starts.
fn number(mut text: &str) -> Option<&str> {
    let digits = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    let number: Result<_, EmptyError> = (digits, opt(exponent)).take().parse_next(&mut text);
    number.ok()
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn skip(input: &mut Input<'_>, token: &str) {
    input.input = &input.input[token.len()..];
}

fn offset(input: &Input<'_>) -> usize {
    input.state.text.len() - input.input.len()
}
