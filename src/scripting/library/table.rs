//! `table`, charged by the element, with a stable sort.
//!
//! Each function reads the length once. If a guard and the stock function each read it, `__len`
//! could return different values to them.

use super::buffer::StringBuffer;
use super::{add_guard, charge_for_arguments, range_length};
use crate::scripting::{Lua, LuaType, NativeError, NativeResult};

pub fn install(lua: &Lua) {
    lua.register_native("concat", concat);
    lua.register_native("insert", insert);
    lua.register_native("remove", remove);
    lua.register_native("sort", sort);
    add_guard(lua, "create", |lua| {
        lua.charge(
            range_length(1, lua.check_integer(1)?) / 16
                + range_length(1, lua.optional_integer(2, 0)?) / 8,
        )
    });
    add_guard(lua, "move", |lua| {
        lua.charge(range_length(lua.check_integer(2)?, lua.check_integer(3)?))
    });
    add_guard(lua, "pack", charge_for_arguments);
    add_guard(lua, "unpack", |lua| {
        let (first, last) = get_range(lua, 2)?;
        lua.set_top(2);
        lua.push(last);
        lua.charge(range_length(first, last))
    });
}

fn get_length(lua: &Lua) -> Result<i64, NativeError> {
    lua.check_type(1, LuaType::Table)?;
    lua.length(1)
}

/// The optional first and last positions that begin at the argument `index`.
fn get_range(lua: &Lua, index: i32) -> Result<(i64, i64), NativeError> {
    lua.check_type(1, LuaType::Table)?;
    let last = if lua.type_of(index + 1) == LuaType::Nil {
        get_length(lua)?
    } else {
        lua.check_integer(index + 1)?
    };
    Ok((lua.optional_integer(index, 1)?, last))
}

fn push_item(lua: &Lua, position: i64) -> Result<LuaType, NativeError> {
    lua.push(position);
    lua.get(1)
}

fn move_item(lua: &Lua, from: i64, to: i64) -> Result<(), NativeError> {
    push_item(lua, from)?;
    lua.set_item(1, to)
}

fn create_bounds_error() -> NativeError {
    NativeError::Argument(2, "position out of bounds".into())
}

fn insert(lua: &Lua) -> NativeResult {
    let end = get_length(lua)?.wrapping_add(1);
    let position = match lua.top() {
        2 => end,
        3 => Some(lua.check_integer(2)?)
            .filter(|position| (1..=end).contains(position))
            .ok_or_else(create_bounds_error)?,
        _ => return Err(NativeError::Runtime("wrong number of arguments to 'insert'".into())),
    };
    lua.charge(end.abs_diff(position))?;
    (position..end).rev().try_for_each(|from| move_item(lua, from, from + 1))?;
    lua.set_item(1, position).map(|()| 0)
}

fn remove(lua: &Lua) -> NativeResult {
    let last = get_length(lua)?;
    let position = lua.optional_integer(2, last)?;
    if position != last && !(1..=last.saturating_add(1)).contains(&position) {
        return Err(create_bounds_error());
    }
    lua.charge(range_length(position, last))?;
    push_item(lua, position)?;
    (position..last).try_for_each(|to| move_item(lua, to + 1, to))?;
    lua.push_nil();
    lua.set_item(1, position.max(last)).map(|()| 1)
}

fn concat(lua: &Lua) -> NativeResult {
    let (first, last) = get_range(lua, 3)?;
    let separator = if lua.type_of(2) == LuaType::Nil { &[] } else { lua.check_bytes(2)? };
    let mut buffer = StringBuffer::new(lua);
    for position in first..=last {
        lua.charge(1)?;
        let value_type = push_item(lua, position)?;
        lua.scope(|lua| {
            let item = lua.check_bytes(-1).map_err(|_| {
                let value_type = value_type.name();
                NativeError::Runtime(format!(
                    "invalid value ({value_type}) at index {position} in table for 'concat'"
                ))
            })?;
            buffer.append(if position == first { &[] } else { separator })?;
            buffer.append(item)
        })?;
        lua.pop(1);
    }
    buffer.push();
    Ok(1)
}

fn sort(lua: &Lua) -> NativeResult {
    const COMPARATOR: i32 = 2;
    let length = get_length(lua)?;
    let has_comparator = lua.type_of(COMPARATOR) != LuaType::Nil;
    if has_comparator {
        lua.check_type(COMPARATOR, LuaType::Function)?;
    }
    lua.set_top(COMPARATOR);
    lua.charge(range_length(1, length))?;
    lua.reserve(range_length(1, length) as usize)?;
    let items: Result<Vec<i32>, NativeError> =
        (1..=length).map(|position| push_item(lua, position).map(|_| lua.top())).collect();
    let sorted = merge_sort(items?, |a, b| {
        lua.charge(2)?;
        if !has_comparator {
            return lua.is_less(a, b);
        }
        [COMPARATOR, a, b].into_iter().for_each(|index| lua.push_copy(index));
        lua.call(2, 1)?;
        let is_less = lua.is_truthy(-1);
        lua.pop(1);
        Ok(is_less)
    })?;
    for (position, item) in (1..).zip(sorted) {
        lua.push_copy(item);
        lua.set_item(1, position)?;
    }
    Ok(0)
}

/// A brain observes each comparison, and its comparator may be inconsistent. The standard library's
/// sort may change its comparisons between releases, and may panic on such a comparator.
fn merge_sort(
    mut items: Vec<i32>,
    mut is_less: impl FnMut(i32, i32) -> Result<bool, NativeError>,
) -> Result<Vec<i32>, NativeError> {
    let mut merged = Vec::with_capacity(items.len());
    let mut width = 1;
    while width < items.len() {
        for pair in items.chunks(2 * width) {
            let (mut left, mut right) = pair.split_at(width.min(pair.len()));
            while let (&[a, ..], &[b, ..]) = (left, right) {
                let source = if is_less(b, a)? { &mut right } else { &mut left };
                merged.extend(source.split_off_first());
            }
            merged.extend(left.iter().chain(right));
        }
        std::mem::swap(&mut items, &mut merged);
        merged.clear();
        width *= 2;
    }
    Ok(items)
}
