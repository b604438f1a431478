//! Named values with defaults and ranges: a game's rules and a tactic's parameters.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::names;

/// A rule of a game or a parameter of a tactic. Configs are checked against it.
#[derive(Clone, Debug)]
pub struct Param {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) range: Range,
    is_added_later: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Range {
    Flag {
        default: bool,
    },
    Int {
        default: i64,
        allowed: RangeInclusive<i64>,
    },
    Number {
        default: f64,
        allowed: RangeInclusive<f64>,
    },
    File,
    /// For a rule of a referee's game.
    Any,
}

impl Param {
    /// True or false.
    pub const fn flag(name: &'static str, default: bool, about: &'static str) -> Self {
        Self::new(name, about, Range::Flag { default })
    }

    /// A whole number.
    pub const fn int(
        name: &'static str,
        default: i64,
        allowed: RangeInclusive<i64>,
        about: &'static str,
    ) -> Self {
        Self::new(name, about, Range::Int { default, allowed })
    }

    /// Any number.
    pub const fn number(
        name: &'static str,
        default: f64,
        allowed: RangeInclusive<f64>,
        about: &'static str,
    ) -> Self {
        Self::new(name, about, Range::Number { default, allowed })
    }

    /// For tactics: an optional file, named relative to the config and read before play.
    pub const fn file(name: &'static str, about: &'static str) -> Self {
        Self::new(name, about, Range::File)
    }

    /// Marks one that joins a game or a tactic that is already in use.
    ///
    /// Its default must play just as before. It then changes nothing until it is set: stored games
    /// are still found, and `paired = false` gives the same deals.
    #[must_use]
    pub const fn added_later(mut self) -> Self {
        self.is_added_later = true;
        self
    }

    const fn new(name: &'static str, about: &'static str, range: Range) -> Self {
        Self { name, about, range, is_added_later: false }
    }
}

impl Range {
    pub fn default_value(&self) -> Value {
        match *self {
            Self::Flag { default } => Value::Flag(default),
            Self::Int { default, .. } => Value::Int(default),
            Self::Number { default, .. } => Value::Number(default),
            Self::File | Self::Any => Value::Text(String::new()),
        }
    }

    /// The value in this range's own type, if it is allowed.
    pub fn admit(&self, value: &Value) -> Option<Value> {
        let admitted = match (self, value) {
            (Self::Number { .. }, Value::Int(int)) => {
                return self.admit(&Value::Number(*int as f64));
            }
            // 1e6 is a fair way to write a million, and NumPy gives 3 as 3.0.
            (Self::Int { .. }, Value::Number(number))
                if number.abs() < 9e15 && number.fract() == 0.0 =>
            {
                return self.admit(&Value::Int(*number as i64));
            }
            (Self::Flag { .. }, Value::Flag(_))
            | (Self::File, Value::Text(_) | Value::File { .. }) => true,
            (Self::Int { allowed, .. }, Value::Int(int)) => allowed.contains(int),
            (Self::Number { allowed, .. }, Value::Number(number)) => allowed.contains(number),
            (Self::Any, value) => value.number().is_none_or(f64::is_finite),
            _ => false,
        };
        admitted.then(|| value.clone())
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag { .. } => f.write_str("true or false"),
            Self::Int { allowed, .. } if *allowed.end() == i64::MAX => {
                write!(f, "a whole number, {} or more", allowed.start())
            }
            Self::Int { allowed, .. } => {
                write!(f, "a whole number from {} to {}", allowed.start(), allowed.end())
            }
            Self::Number { allowed, .. } if *allowed.end() == f64::MAX => f.write_str("a number"),
            Self::Number { allowed, .. } => {
                write!(f, "a number from {} to {}", allowed.start(), allowed.end())
            }
            Self::File => f.write_str("the name of a file"),
            Self::Any => f.write_str("a finite number, true or false, or text"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Value {
    Flag(bool),
    Int(i64),
    Number(f64),
    Text(String),
    /// A list or a table, which only a rule of a referee's game can be.
    Nested(serde_json::Value),
    #[serde(skip)]
    File {
        name: String,
        bytes: Arc<[u8]>,
    },
}

impl Value {
    /// With 1 for true and 0 for false; none for text.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Flag(flag) => Some(flag.into()),
            Self::Int(int) => Some(int as f64),
            Self::Number(number) => Some(number),
            Self::Text(_) | Self::Nested(_) | Self::File { .. } => None,
        }
    }

    pub fn to_toml(&self) -> toml::Value {
        toml::Value::try_from(self).unwrap_or_else(|_| self.to_string().into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Int(int) => int.fmt(f),
            Self::Number(number) if *number != 0.0 && !(1e-7..1e16).contains(&number.abs()) => {
                write!(f, "{number:e}")
            }
            Self::Number(number) => number.fmt(f),
            Self::Text(text) | Self::File { name: text, .. } => text.fmt(f),
            Self::Nested(json) => json.fmt(f),
        }
    }
}

/// A value for every [`Param`] of a game or a tactic.
///
/// The getters panic on a name that was not declared with that type: that is a mistake in the
/// code, which no config can cause.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings(Vec<Setting>);

/// A name, its value and, if it was added later, the default at which it stays out of keys.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Setting(
    String,
    Value,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<Value>,
);

impl Settings {
    /// Each parameter at its default.
    pub fn defaults(params: &[Param]) -> Self {
        let setting = |param: &Param| {
            let default = param.range.default_value();
            Setting(param.name.into(), default.clone(), param.is_added_later.then_some(default))
        };
        Self(params.iter().map(setting).collect())
    }

    /// The values that a record or a request gives, with defaults for the rest.
    pub(crate) fn from_json(
        params: &[Param],
        given: &serde_json::Map<String, serde_json::Value>,
    ) -> Result<Self, String> {
        let mut settings = Self::defaults(params);
        for (name, json) in given {
            // A bot reads this on every turn, and nearly always with the exact names.
            let exact = params.iter().find(|param| param.name == name);
            let param = exact.or_else(|| params.iter().find(|param| names::same(param.name, name)));
            let param = param.ok_or_else(|| {
                let hint = names::hint(name, params.iter().map(|param| param.name));
                format!("there is no rule `{name}`; {hint}")
            })?;
            // Many programs write 3 as `3.0`.
            let whole = || {
                json.as_f64().filter(|it| it.fract() == 0.0 && it.abs() < 9e15).map(|it| it as i64)
            };
            let value = json
                .as_bool()
                .map(Value::Flag)
                .or_else(|| json.as_i64().or_else(whole).map(Value::Int));
            let value = value
                .or_else(|| json.as_f64().map(Value::Number))
                .and_then(|value| param.range.admit(&value));
            settings
                .set(param.name, value.ok_or_else(|| format!("`{name}` must be {}", param.range))?);
        }
        Ok(settings)
    }

    pub(crate) fn to_json(&self) -> serde_json::Map<String, serde_json::Value> {
        let json = |value: &Value| {
            serde_json::to_value(value).unwrap_or_else(|_| value.to_string().into())
        };
        self.iter().map(|(name, value)| (name.into(), json(value))).collect()
    }

    /// The value of a [`Param::flag`].
    pub fn flag(&self, name: &str) -> bool {
        match self.get(name) {
            Some(Value::Flag(flag)) => *flag,
            _ => panic!("no flag is called {name}"),
        }
    }

    /// The value of a [`Param::int`], in any type that its range fits.
    pub fn int<T: TryFrom<i64>>(&self, name: &str) -> T {
        match self.get(name) {
            Some(Value::Int(int)) => T::try_from(*int).ok(),
            _ => None,
        }
        .unwrap_or_else(|| panic!("no whole number that fits is called {name}"))
    }

    /// The value of a [`Param::number`].
    pub fn number(&self, name: &str) -> f64 {
        match self.get(name) {
            Some(Value::Number(number)) => *number,
            _ => panic!("no number is called {name}"),
        }
    }

    /// The contents of a [`Param::file`], if one was named.
    pub fn file(&self, name: &str) -> Option<&[u8]> {
        match self.get(name) {
            Some(Value::File { bytes, .. }) => Some(bytes),
            Some(Value::Text(_)) => None,
            _ => panic!("no file is called {name}"),
        }
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    pub(crate) fn set(&mut self, name: &str, value: Value) {
        match self.0.iter_mut().find(|Setting(key, ..)| key == name) {
            Some(Setting(_, old, _)) => *old = value,
            None => self.0.push(Setting(name.into(), value, None)),
        }
    }

    /// The values in the order declared.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|Setting(name, value, _)| (name.as_str(), value))
    }

    /// The values by which games are known: all but those added later and left at their defaults.
    pub(crate) fn key(&self) -> Vec<(&str, &Value)> {
        let counts = |Setting(_, value, default): &&Setting| default.as_ref() != Some(value);
        self.0.iter().filter(counts).map(|Setting(name, value, _)| (name.as_str(), value)).collect()
    }
}
