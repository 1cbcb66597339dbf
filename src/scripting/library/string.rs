//! Guards for `string`.

use super::{
    add_guard, charge_for_arguments, compute_text_cost, push_tostring, range_length, remove_field,
};
use crate::scripting::{Lua, LuaType, NativeError};

pub fn install(lua: &Lua) {
    remove_field(lua, "dump");
    for name in ["lower", "reverse", "upper"] {
        add_guard(lua, name, |lua| lua.charge(compute_text_cost(lua.check_bytes(1)?.len())));
    }
    add_guard(lua, "len", |lua| lua.check_bytes(1).map(drop));
    for name in ["pack", "packsize", "unpack"] {
        add_guard(lua, name, normalize_pack_format);
    }
    add_guard(lua, "byte", charge_for_each_byte);
    add_guard(lua, "char", charge_for_arguments);
    add_guard(lua, "format", validate_format);
    add_guard(lua, "rep", |lua| {
        let separator_length =
            if lua.type_of(3) == LuaType::Nil { 0 } else { lua.check_bytes(3)?.len() };
        let bytes_per_repeat = (lua.check_bytes(1)?.len() + separator_length).max(1) as u64;
        lua.charge(range_length(1, lua.check_integer(2)?).saturating_mul(bytes_per_repeat) / 256)
    });
    add_guard(lua, "sub", |lua| lua.charge(get_slice_length(lua, -1)? / 256));
}

/// Converts a negative position in a string of `length` bytes to a positive one.
pub fn to_absolute_position(position: i64, length: usize) -> i64 {
    if position < 0 { position + length as i64 + 1 } else { position }
}

/// The length of the slice of the first argument between the positions in the next two.
pub fn get_slice_length(lua: &Lua, default_last: i64) -> Result<u64, NativeError> {
    let length = lua.check_bytes(1)?.len();
    let first = to_absolute_position(lua.optional_integer(2, 1)?, length).max(1);
    Ok(range_length(
        first,
        to_absolute_position(lua.optional_integer(3, default_last)?, length).min(length as i64),
    ))
}

pub fn charge_for_each_byte(lua: &Lua) -> Result<(), NativeError> {
    lua.charge(get_slice_length(lua, lua.optional_integer(2, 1)?)?)
}

fn validate_format(lua: &Lua) -> Result<(), NativeError> {
    const ITEM_COST: u64 = 10;
    let format = lua.check_bytes(1)?;
    lua.charge(format.len() as u64 / 8)?;
    let (mut bytes, mut argument) = (format.iter(), 1);
    while bytes.any(|&byte| byte == b'%') {
        match bytes.find(|byte| !b"-+ #.0123456789".contains(byte)) {
            Some(b'%') => continue,
            Some(b'p') => return Err(NativeError::Runtime("%p is not available".into())),
            _ if argument == lua.top() => break,
            Some(b's') => {
                push_tostring(lua, argument + 1)?;
                lua.replace(argument + 1);
            }
            Some(b'q') if lua.type_of(argument + 1) == LuaType::String => {
                lua.charge(lua.raw_length(argument + 1) as u64 / 2)?;
            }
            conversion => {
                lua.clear_nan_sign(argument + 1);
                if matches!(conversion, Some(b'e' | b'E' | b'f' | b'F' | b'g' | b'G')) {
                    // Exact conversion takes time for each bit of the exponent.
                    let (_, exponent) = libm::frexp(lua.as_number(argument + 1).unwrap_or(0.0));
                    lua.charge(u64::from(exponent.unsigned_abs() / 64) * ITEM_COST)?;
                }
            }
        }
        argument += 1;
        let length =
            if lua.type_of(argument) == LuaType::String { lua.raw_length(argument) } else { 0 };
        lua.charge(ITEM_COST + compute_text_cost(length as usize))?;
    }
    Ok(())
}

/// Rewrites the format so that the options with a platform-dependent size take 8 bytes.
fn normalize_pack_format(lua: &Lua) -> Result<(), NativeError> {
    let format = lua.scope(|lua| {
        let format = lua.check_bytes(1)?;
        lua.charge(format.len() as u64).map(|()| format.to_vec())
    })?;
    let mut portable_format = Vec::with_capacity(format.len());
    let mut byte_count = 0_u64;
    for option in format.chunk_by(|_, next| next.is_ascii_digit()) {
        portable_format.extend_from_slice(match option {
            b"l" => b"i8",
            b"L" | b"T" => b"I8",
            b"s" => b"s8",
            b"!" => b"!8",
            _ => option,
        });
        let size = str::from_utf8(&option[1..]).ok().filter(|digits| !digits.is_empty());
        byte_count =
            byte_count.saturating_add(size.map_or(0, |size| size.parse().unwrap_or(u64::MAX)));
    }
    for index in 2..=lua.top() {
        lua.clear_nan_sign(index);
        if lua.type_of(index) == LuaType::String {
            byte_count = byte_count.saturating_add(lua.raw_length(index) as u64);
        }
    }
    lua.push_bytes(&portable_format);
    lua.replace(1);
    lua.charge(byte_count / 64)
}
