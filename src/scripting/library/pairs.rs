//! `pairs` and `next`, in the order of [`Key`].

use crate::scripting::ffi::{FieldCursor, RegistrySlot, upvalue_index};
use crate::scripting::key::{self, Key};
use crate::scripting::{Lua, LuaType, NativeError, NativeResult};

pub fn install(lua: &Lua) {
    lua.register_native("next", next);
    lua.set_field_with("pairs", || lua.push_pairs_function(pairs));
    lua.push_table(0, 0);
    lua.push_table(0, 1);
    lua.set_field("__mode", "k");
    lua.set_metatable(-2);
    lua.set_registry_value(RegistrySlot::Traversals);
}

/// Pushes a list of the keys of the table at index 1.
fn push_key_list(lua: &Lua) -> Result<(), NativeError> {
    lua.push_nil();
    let list = lua.top();
    let keys = key::push_sorted_keys(lua, 1)?;
    lua.push_list(&keys, |&key| lua.push_copy(key));
    lua.replace(list);
    lua.set_top(list);
    Ok(())
}

/// Pushes the first key of `list` after `position` that `table` still has, and its value. Returns
/// that key's position.
fn push_next_entry(
    lua: &Lua,
    table: i32,
    list: i32,
    mut position: i64,
) -> Result<Option<i64>, NativeError> {
    loop {
        position += 1;
        if lua.raw_get_item(list, position) == LuaType::Nil {
            return Ok(None);
        }
        lua.push_copy(-1);
        if lua.raw_get(table) != LuaType::Nil {
            return Ok(Some(position));
        }
        lua.pop(2);
        lua.charge(1)?;
    }
}

fn pairs(lua: &Lua) -> NativeResult {
    lua.check_type(1, LuaType::Table)?;
    // A traversal begins, so `next` must not use the keys of one that was abandoned.
    lua.push_registry_value(RegistrySlot::Traversals);
    lua.push_copy(1);
    lua.push_nil();
    lua.raw_set(-3);
    lua.push_copy(1);
    push_key_list(lua)?;
    lua.push(0);
    lua.push_native(iterate_pairs, 3);
    lua.push_copy(1);
    lua.push_nil();
    lua.push_nil();
    Ok(4)
}

/// The iterator of `pairs`. It behaves as [`next`] does, and is faster for a loop over its own
/// table. Its upvalues are that table, the list of its keys, and the position of the key it last
/// returned.
fn iterate_pairs(lua: &Lua) -> NativeResult {
    const KEY: i32 = 2;
    let [table, list, last_position] = [1, 2, 3].map(upvalue_index);
    let position = lua.as_integer(last_position).unwrap_or(0);
    lua.set_top(KEY);
    lua.raw_get_item(list, position);
    if position < 0 || !lua.raw_equal(1, table) || !lua.raw_equal(KEY, -1) {
        return next(lua);
    }
    let next_position = push_next_entry(lua, table, list, position)?;
    // After the end no key matches, since the table may gain keys before another loop.
    lua.push(next_position.unwrap_or(-1));
    lua.replace(last_position);
    Ok(if next_position.is_some() { 2 } else { 1 })
}

/// A traversal sorts the keys once, and caches the list until it ends or another begins.
fn next(lua: &Lua) -> NativeResult {
    const KEY: i32 = 2;
    const TRAVERSALS: i32 = 3;
    const LIST: i32 = 4;
    lua.check_type(1, LuaType::Table)?;
    lua.set_top(KEY);
    lua.push_registry_value(RegistrySlot::Traversals);
    let cache_key_list = |list: i32| {
        lua.push_copy(1);
        lua.push_copy(list);
        lua.raw_set(TRAVERSALS);
    };
    if lua.type_of(KEY) == LuaType::Nil {
        cache_key_list(KEY);
        return push_first_entry(lua);
    }
    lua.push_copy(1);
    if lua.raw_get(TRAVERSALS) == LuaType::Nil {
        lua.pop(1);
        push_key_list(lua)?;
        cache_key_list(LIST);
    }
    lua.charge(4)?;
    let (mut low, mut high) = (0, lua.raw_length(LIST));
    while low < high {
        let middle = (low + high + 1) / 2;
        lua.raw_get_item(LIST, middle);
        if Key::compare(lua, -1, KEY)?.is_le() {
            low = middle
        } else {
            high = middle - 1
        }
        lua.pop(1);
    }
    if push_next_entry(lua, 1, LIST, low)?.is_some() {
        return Ok(2);
    }
    cache_key_list(lua.top());
    Ok(1)
}

/// Pushes the minimum key and its value, without sorting: `next(t)` is the usual test for an empty
/// table.
fn push_first_entry(lua: &Lua) -> NativeResult {
    const MIN_KEY: i32 = 2;
    lua.materialize(1)?;
    lua.push(1);
    if lua.raw_get_item(1, 1) != LuaType::Nil {
        return Ok(2);
    }
    let mut key_count = 0;
    let mut cursor = FieldCursor::default();
    while lua.push_next_field(1, &mut cursor) {
        lua.pop(1);
        if key_count == 0 || Key::compare(lua, -1, MIN_KEY)?.is_lt() {
            lua.push_copy(-1);
            lua.replace(MIN_KEY);
        }
        lua.pop(1);
        key_count += 1;
        lua.charge((key_count % 4 == 0).into())?;
    }
    lua.push_copy(MIN_KEY);
    lua.push_copy(MIN_KEY);
    lua.raw_get(1);
    Ok(if key_count == 0 { 1 } else { 2 })
}
