//! Owned copies of Lua values.

use std::fmt::{self, Display};

use super::Lua;

/// An owned copy of a Lua value. `Display` writes it in Lua syntax, but a top-level string has no
/// quotes.
#[derive(Clone, Debug)]
pub enum LuaValue {
    Boolean(bool),
    Integer(i64),
    Float(f64),
    String(Box<[u8]>),
    /// Keys and values, in the order of `pairs`.
    Table(Vec<(LuaValue, LuaValue)>),
    /// The text of any other value. A message never contains one.
    Other(String),
}

impl LuaValue {
    /// The field `name` of a table.
    pub fn get(&self, name: &str) -> Option<&Self> {
        let Self::Table(fields) = self else { return None };
        let is_named = |key: &Self| matches!(key, Self::String(text) if **text == *name.as_bytes());
        fields.iter().find(|(key, _)| is_named(key)).map(|(_, value)| value)
    }

    pub fn as_integer(&self) -> Option<i64> {
        match *self {
            Self::Integer(integer) => Some(integer),
            Self::Float(float) if float.fract() == 0.0 => Some(float as i64),
            _ => None,
        }
    }

    /// The approximate memory use.
    pub fn estimated_bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::String(text) => text.len(),
                Self::Table(fields) => fields
                    .iter()
                    .map(|(key, value)| key.estimated_bytes() + value.estimated_bytes())
                    .sum(),
                _ => 0,
            }
    }

    /// Pushes a new copy.
    pub(crate) fn push(&self, lua: &Lua) {
        match self {
            Self::Boolean(value) => lua.push_boolean(*value),
            Self::Integer(value) => lua.push_integer(*value),
            Self::Float(value) => lua.push_number(*value),
            Self::String(text) => lua.push_bytes(text),
            Self::Other(text) => lua.push(text.as_str()),
            Self::Table(fields) => {
                let item_count = count_list_items(fields);
                lua.push_table(item_count, fields.len() - item_count);
                for (key, value) in fields {
                    key.push(lua);
                    value.push(lua);
                    lua.pop_field();
                }
            }
        }
    }

    /// Formats the value as a Lua expression.
    pub fn as_literal(&self) -> impl Display {
        fmt::from_fn(move |f| match self {
            Self::String(text) => write!(f, "{:?}", String::from_utf8_lossy(text)),
            other => other.fmt(f),
        })
    }

    /// Formats the value as a key in a table constructor.
    pub fn as_key(&self) -> impl Display {
        let is_identifier = |text: &[u8]| {
            text.first().is_some_and(|first| !first.is_ascii_digit())
                && text.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        fmt::from_fn(move |f| match self {
            Self::String(text) if is_identifier(text) => self.fmt(f),
            _ => write!(f, "[{}]", self.as_literal()),
        })
    }
}

/// Numbers are equal as they are in Lua, so `4 == 4.0`. NaN equals NaN, so that every message
/// equals its own copy.
impl PartialEq for LuaValue {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Boolean(left), Self::Boolean(right)) => left == right,
            (Self::Integer(left), Self::Integer(right)) => left == right,
            (Self::Float(left), Self::Float(right)) => {
                left == right || left.is_nan() && right.is_nan()
            }
            (&Self::Integer(integer), &Self::Float(float))
            | (&Self::Float(float), &Self::Integer(integer)) => {
                float.fract() == 0.0 && float as i128 == i128::from(integer)
            }
            (Self::String(left), Self::String(right)) => left == right,
            (Self::Table(left), Self::Table(right)) => left == right,
            (Self::Other(left), Self::Other(right)) => left == right,
            _ => false,
        }
    }
}

/// The number of leading fields whose keys are 1, 2, 3 and so on.
fn count_list_items(fields: &[(LuaValue, LuaValue)]) -> usize {
    fields.iter().zip(1..).take_while(|((key, _), index)| *key == LuaValue::Integer(*index)).count()
}

impl Display for LuaValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Boolean(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Float(value) => write!(f, "{value:?}"),
            Self::String(text) => String::from_utf8_lossy(text).fmt(f),
            Self::Other(text) => text.fmt(f),
            Self::Table(fields) => {
                let item_count = count_list_items(fields);
                f.write_str("{")?;
                for (position, (key, value)) in fields.iter().enumerate() {
                    f.write_str(if position == 0 { "" } else { ", " })?;
                    if position >= item_count {
                        write!(f, "{} = ", key.as_key())?;
                    }
                    value.as_literal().fmt(f)?;
                }
                f.write_str("}")
            }
        }
    }
}
