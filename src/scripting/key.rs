//! The fixed order of a table's keys.

use std::cmp::Ordering;

use super::ffi::{FieldCursor, RegistrySlot};
use super::{Lua, LuaType, NativeError};

/// A table key's sort key. The order is: positive integers, other numbers, strings, booleans,
/// actions, and then tables, functions and coroutines in order of creation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key<'a> {
    PositiveInteger(i64),
    /// The bits of the nearest float, arranged to sort as it does; then the exact integer, if it is
    /// one.
    Number(i64, i64),
    String(&'a [u8]),
    Boolean(bool),
    Action(u32),
    Object(u64),
}

impl<'a> Key<'a> {
    /// The key at `index`. A string pins its slot.
    pub fn from_stack(lua: &'a Lua, index: i32) -> Self {
        match lua.type_of(index) {
            LuaType::String => Self::String(lua.as_bytes(index).unwrap_or_default()),
            LuaType::Number => match lua.as_integer(index) {
                Some(integer @ 1..) => Self::PositiveInteger(integer),
                exact => {
                    let bits = (lua.as_number(index).unwrap_or(0.0) + 0.0).to_bits() as i64;
                    Self::Number(if bits < 0 { bits ^ i64::MAX } else { bits }, exact.unwrap_or(0))
                }
            },
            LuaType::Nil | LuaType::Boolean => Self::Boolean(lua.is_truthy(index)),
            LuaType::Action => Self::Action(lua.as_action(index)),
            LuaType::Table | LuaType::Function | LuaType::Coroutine => {
                Self::Object(get_serial(lua, index))
            }
        }
    }

    pub fn compare(lua: &Lua, left: i32, right: i32) -> Result<Ordering, NativeError> {
        lua.scope(|lua| {
            let [left, right] = [left, right].map(|index| Key::from_stack(lua, index));
            lua.charge(left.comparison_cost().min(right.comparison_cost()))?;
            Ok(left.cmp(&right))
        })
    }

    fn comparison_cost(&self) -> u64 {
        if let Self::String(text) = self { text.len() as u64 / 256 } else { 0 }
    }
}

/// The serial number of the object at `index`, which brains see instead of its address.
pub fn get_serial(lua: &Lua, index: i32) -> u64 {
    lua.serial(index).unwrap_or_else(|| {
        let index = lua.absolute_index(index);
        lua.push_registry_value(RegistrySlot::Serials);
        lua.push_copy(index);
        lua.raw_get(-2);
        let serial = lua.as_integer(-1).unwrap_or(0);
        lua.pop(2);
        serial as u64
    })
}

/// Pushes every key of the table at the positive index `table`, and returns their stack indices in
/// key order.
pub fn push_sorted_keys(lua: &Lua, table: i32) -> Result<Vec<i32>, NativeError> {
    const RESERVE_BATCH_SIZE: usize = 32;
    lua.reserve(RESERVE_BATCH_SIZE)?;
    lua.materialize(table)?;
    lua.scope(|lua| {
        let (mut keys, mut cursor) = (Vec::with_capacity(8), FieldCursor::default());
        while lua.push_next_field(table, &mut cursor) {
            lua.pop(1);
            lua.charge(1)?;
            keys.push((Key::from_stack(lua, -1), lua.top()));
            if keys.len() % RESERVE_BATCH_SIZE == 0 {
                lua.reserve(RESERVE_BATCH_SIZE)?;
            }
        }
        let pass_cost: u64 = keys.iter().map(|(key, _)| key.comparison_cost()).sum();
        lua.charge(pass_cost * u64::from(keys.len().bit_width()))?;
        keys.sort_unstable();
        Ok(keys.into_iter().map(|(_, index)| index).collect())
    })
}
