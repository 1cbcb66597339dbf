//! The values that agents send to each other.

use std::cmp::Ordering;
use std::ops::Deref;
use std::sync::Arc;

use super::copy::{self, MAX_DEPTH, MAX_MESSAGE_BYTES, VALUE_BYTES};
use super::{Lua, LuaValue, NativeError};

/// An order or a report: a value that a Lua brain could have sent. Cloning it copies no data.
#[derive(Clone, Debug, PartialEq)]
pub struct Message(Arc<LuaValue>);

/// Why a value is not a valid [`Message`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MessageError {
    #[error("a message may hold at most {MAX_MESSAGE_BYTES} bytes")]
    TooLarge,
    #[error("a message may be at most {MAX_DEPTH} tables deep")]
    TooDeep,
    #[error("a message may hold only booleans, numbers, strings and tables")]
    UnsupportedValue,
    #[error("a key in a message may not be a table or NaN")]
    InvalidKey,
    #[error("a table in a message has the same key twice")]
    DuplicateKey,
}

impl Message {
    /// The maximum nesting of tables.
    pub const MAX_DEPTH: usize = MAX_DEPTH;

    /// Checks `value` against the limits of a message, and sorts its keys as `pairs` does.
    pub fn new(mut value: LuaValue) -> Result<Self, MessageError> {
        normalize(&mut value, 0, &mut { MAX_MESSAGE_BYTES })?;
        Ok(Self(Arc::new(value)))
    }

    /// Converts objects and arrays to tables. A `null` in either is left out, as `nil` is in Lua.
    pub fn from_json(json: &serde_json::Value) -> Result<Self, MessageError> {
        Self::new(convert_json(json, 0)?)
    }

    /// Copies the argument at `index`.
    pub(crate) fn from_argument(lua: &Lua, index: i32) -> Result<Self, NativeError> {
        copy::copy_message(lua, index).map(|value| Self(Arc::new(value)))
    }
}

impl Deref for Message {
    type Target = LuaValue;

    fn deref(&self) -> &LuaValue {
        &self.0
    }
}

fn convert_json(json: &serde_json::Value, depth: usize) -> Result<LuaValue, MessageError> {
    use serde_json::Value;

    let to_text = |text: &str| LuaValue::String(text.as_bytes().into());
    let fields: Vec<_> = match json {
        Value::Null => return Err(MessageError::UnsupportedValue),
        Value::Bool(value) => return Ok(LuaValue::Boolean(*value)),
        Value::Number(number) => {
            let value = number.as_i64().map(LuaValue::Integer);
            return value
                .or(number.as_f64().map(LuaValue::Float))
                .ok_or(MessageError::UnsupportedValue);
        }
        Value::String(text) => return Ok(to_text(text)),
        _ if depth == MAX_DEPTH => return Err(MessageError::TooDeep),
        Value::Array(items) => (1..).map(LuaValue::Integer).zip(items).collect(),
        Value::Object(object) => object.iter().map(|(key, value)| (to_text(key), value)).collect(),
    };
    let fields = fields.into_iter().filter(|(_, value)| !value.is_null());
    let fields = fields.map(|(key, value)| Ok((key, convert_json(value, depth + 1)?)));
    fields.collect::<Result<_, _>>().map(LuaValue::Table)
}

fn normalize(
    value: &mut LuaValue,
    depth: usize,
    remaining_bytes: &mut usize,
) -> Result<(), MessageError> {
    let bytes = match value {
        LuaValue::String(text) => text.len().max(1),
        LuaValue::Other(_) => return Err(MessageError::UnsupportedValue),
        _ => VALUE_BYTES,
    };
    *remaining_bytes = remaining_bytes.checked_sub(bytes).ok_or(MessageError::TooLarge)?;
    let LuaValue::Table(fields) = value else { return Ok(()) };
    if depth == MAX_DEPTH {
        return Err(MessageError::TooDeep);
    }
    for (key, value) in &mut *fields {
        match *key {
            LuaValue::Table(_) => return Err(MessageError::InvalidKey),
            LuaValue::Float(float) if float.is_nan() => return Err(MessageError::InvalidKey),
            // Lua stores a float key that equals an integer as that integer.
            LuaValue::Float(float) if *key == LuaValue::Integer(float as i64) => {
                *key = LuaValue::Integer(float as i64);
            }
            _ => {}
        }
        normalize(key, depth + 1, remaining_bytes)?;
        normalize(value, depth + 1, remaining_bytes)?;
    }
    fields.sort_by(|(left, _), (right, _)| compare_keys(left, right));
    match fields.array_windows().any(|[(left, _), (right, _)]| left == right) {
        true => Err(MessageError::DuplicateKey),
        false => Ok(()),
    }
}

/// The order of `pairs`: positive integers, other numbers, strings, and then booleans.
fn compare_keys(left: &LuaValue, right: &LuaValue) -> Ordering {
    fn get_sort_key(key: &LuaValue) -> (u8, f64, i64, &[u8]) {
        match *key {
            LuaValue::Integer(index @ 1..) => (0, 0.0, index, &[]),
            LuaValue::Integer(integer) => (1, integer as f64, integer, &[]),
            LuaValue::Float(float) => (1, float, 0, &[]),
            LuaValue::String(ref text) => (2, 0.0, 0, text),
            _ => (3, 0.0, matches!(key, LuaValue::Boolean(true)).into(), &[]),
        }
    }
    get_sort_key(left).partial_cmp(&get_sort_key(right)).expect("no key is NaN")
}
