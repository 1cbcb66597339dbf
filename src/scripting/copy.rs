//! Copies values out of Lua, for messages, `print` and the inspector.

use std::fmt;

use super::library::push_tostring;
use super::{Lua, LuaType, LuaValue, NativeError, key};

/// The size limit of a message. A number, a boolean or a table counts 8 bytes, and a string
/// its length.
pub const MAX_MESSAGE_BYTES: usize = 4096;
/// A log line or an error message is truncated to this size.
pub const MAX_LINE_BYTES: usize = 1024;
/// The maximum nesting of tables in a copy.
pub const MAX_DEPTH: usize = 16;
/// The size that a value other than a string counts as.
pub const VALUE_BYTES: usize = 8;

/// Copies the argument at `index`, or fails if it is not a valid message.
pub fn copy_message(lua: &Lua, index: i32) -> Result<LuaValue, NativeError> {
    Copier::new(lua, CopyMode::Message { argument: index }, MAX_MESSAGE_BYTES).copy(index)
}

/// Copies enough of any value to fill a log line. It calls `__tostring`.
pub fn copy_for_print(lua: &Lua, index: i32) -> Result<LuaValue, NativeError> {
    Copier::new(lua, CopyMode::Print, MAX_LINE_BYTES * VALUE_BYTES).copy(lua.absolute_index(index))
}

/// Copies up to `max_bytes` of any value, without running Lua code.
pub fn copy_for_inspection(lua: &Lua, index: i32, max_bytes: usize) -> LuaValue {
    Copier::new(lua, CopyMode::Inspect, max_bytes)
        .copy(lua.absolute_index(index))
        .unwrap_or_else(|_| create_ellipsis())
}

fn create_ellipsis() -> LuaValue {
    LuaValue::Other("…".into())
}

#[derive(Clone, Copy, PartialEq)]
enum CopyMode {
    Message { argument: i32 },
    Print,
    Inspect,
}

struct Copier<'a> {
    lua: &'a Lua,
    mode: CopyMode,
    remaining_bytes: isize,
    /// The stack indices of the enclosing tables.
    ancestors: [i32; MAX_DEPTH],
    depth: usize,
}

impl<'a> Copier<'a> {
    fn new(lua: &'a Lua, mode: CopyMode, remaining_bytes: usize) -> Self {
        Self {
            lua,
            mode,
            remaining_bytes: remaining_bytes as isize,
            ancestors: [0; MAX_DEPTH],
            depth: 0,
        }
    }

    /// Returns an error when copying a message. Any other copy continues.
    fn reject_in_message(&self, reason: fmt::Arguments) -> Result<(), NativeError> {
        match self.mode {
            CopyMode::Message { argument } => {
                Err(NativeError::Argument(argument, format!("a message {reason}")))
            }
            _ => Ok(()),
        }
    }

    fn consume_bytes(&mut self, bytes: usize) -> Result<(), NativeError> {
        self.remaining_bytes -= bytes as isize;
        if self.remaining_bytes < 0 {
            self.reject_in_message(format_args!("may hold at most {MAX_MESSAGE_BYTES} bytes"))?;
        }
        self.lua.charge(2 + bytes as u64 / 64)
    }

    fn copy(&mut self, index: i32) -> Result<LuaValue, NativeError> {
        let lua = self.lua;
        let value_type = lua.type_of(index);
        if value_type == LuaType::String {
            let max_length = self.remaining_bytes.max(0) as usize + 1;
            let prefix: Box<[u8]> = lua.with_bytes(index, |text| {
                text.map_or_default(|text| text[..text.len().min(max_length)].into())
            });
            self.consume_bytes(prefix.len().max(1))?;
            return Ok(LuaValue::String(prefix));
        }
        self.consume_bytes(VALUE_BYTES)?;
        let is_message = matches!(self.mode, CopyMode::Message { .. });
        match value_type {
            LuaType::Boolean => Ok(LuaValue::Boolean(lua.is_truthy(index))),
            LuaType::Number if lua.is_integer(index) => {
                lua.check_integer(index).map(LuaValue::Integer)
            }
            LuaType::Number if is_message => lua.check_number(index).map(LuaValue::Float),
            LuaType::Table if !self.has_tostring(index) => self.copy_table(index),
            _ => {
                self.reject_in_message(format_args!(
                    "holds plain data, and no {}",
                    value_type.name()
                ))?;
                push_tostring(lua, index)?;
                let text = self.copy(lua.top())?.to_string();
                lua.pop(1);
                Ok(LuaValue::Other(text))
            }
        }
    }

    fn has_tostring(&self, index: i32) -> bool {
        let has_tostring =
            self.mode == CopyMode::Print && self.lua.push_metafield(index, c"__tostring");
        self.lua.pop(has_tostring.into());
        has_tostring
    }

    fn copy_table(&mut self, table: i32) -> Result<LuaValue, NativeError> {
        let lua = self.lua;
        if self.ancestors[..self.depth].iter().any(|&ancestor| lua.raw_equal(ancestor, table)) {
            return self
                .reject_in_message(format_args!("cannot contain itself"))
                .map(|()| create_ellipsis());
        }
        if self.depth == MAX_DEPTH {
            return self
                .reject_in_message(format_args!("may be at most {MAX_DEPTH} tables deep"))
                .map(|()| create_ellipsis());
        }
        self.ancestors[self.depth] = table;
        self.depth += 1;
        let top = lua.top();
        let keys = key::push_sorted_keys(lua, table)?;
        let mut fields = Vec::with_capacity(keys.len().min(64));
        for key in keys {
            if self.remaining_bytes < 0 {
                break;
            }
            if lua.type_of(key) == LuaType::Table {
                self.reject_in_message(format_args!("cannot have a table as a key"))?;
            }
            lua.push_copy(key);
            lua.raw_get(table);
            fields.push((self.copy(key)?, self.copy(lua.top())?));
            lua.pop(1);
        }
        lua.set_top(top);
        self.depth -= 1;
        Ok(LuaValue::Table(fields))
    }
}
