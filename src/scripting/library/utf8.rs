//! Guards for `utf8`.

use super::add_guard;
use super::string::{charge_for_each_byte, get_slice_length, to_absolute_position};
use crate::scripting::ffi::upvalue_index;
use crate::scripting::{Lua, NativeError, NativeResult};

const BYTES_PER_INSTRUCTION: u64 = 16;

pub fn install(lua: &Lua) {
    add_guard(lua, "char", |lua| lua.charge(lua.top() as u64));
    add_guard(lua, "codepoint", charge_for_each_byte);
    add_guard(lua, "len", |lua| lua.charge(get_slice_length(lua, -1)? / BYTES_PER_INSTRUCTION));
    add_guard(lua, "offset", charge_for_offset);
    let library = lua.top();
    lua.set_field_with("codes", || {
        lua.push_field(library, "codes");
        lua.push_native(create_code_iterator, 1);
    });
}

/// The number of bytes that are read to skip `character_count` characters. Invalid text can have
/// any number of continuation bytes in one character.
fn count_bytes<'a>(bytes: impl Iterator<Item = &'a u8>, mut character_count: u64) -> u64 {
    let is_within_count = |byte: &&u8| {
        character_count -= u64::from(**byte & 0xc0 != 0x80);
        character_count > 0
    };
    bytes.take_while(is_within_count).count() as u64
}

fn charge_for_offset(lua: &Lua) -> Result<(), NativeError> {
    let (text, offset) = (lua.check_bytes(1)?, lua.check_integer(2)?);
    let default_start = if offset < 0 { text.len() as i64 + 1 } else { 1 };
    let start = to_absolute_position(lua.optional_integer(3, default_start)?, text.len());
    let (before, after) = text.split_at(start.clamp(1, text.len() as i64 + 1) as usize - 1);
    let byte_count = count_bytes(before.iter().rev(), offset.min(-1).unsigned_abs())
        + count_bytes(after.iter(), offset.max(1).unsigned_abs() + 1);
    lua.charge(byte_count / BYTES_PER_INSTRUCTION)
}

/// `utf8.codes`: the results of the stock function, which is the upvalue, with a guarded iterator.
fn create_code_iterator(lua: &Lua) -> NativeResult {
    lua.check_bytes(1)?;
    lua.set_top(2);
    [upvalue_index(1), 1, 2].into_iter().for_each(|index| lua.push_copy(index));
    lua.call(2, 3)?;
    lua.push_copy(3);
    lua.wrap_in_guard(|lua| {
        let position = lua.as_integer(2).and_then(|position| usize::try_from(position).ok());
        let rest = lua.check_bytes(1)?.get(position.unwrap_or(0)..).unwrap_or_default();
        lua.charge(count_bytes(rest.iter(), 1) / BYTES_PER_INSTRUCTION)
    });
    lua.replace(3);
    Ok(3)
}
