//! The base functions: `print`, `tostring`, `setmetatable`.

use super::{add_guard, charge_for_arguments, compute_text_cost, remove_field};
use crate::common::text;
use crate::scripting::copy::{self, MAX_LINE_BYTES};
use crate::scripting::ffi::RegistrySlot;
use crate::scripting::{Lua, LuaType, NativeError, NativeResult, key};

pub fn install(lua: &Lua) {
    for name in ["_G", "collectgarbage", "warn"] {
        remove_field(lua, name);
    }
    lua.register_native("print", print);
    lua.register_native("require", super::require::require);
    lua.register_native("tostring", |lua| match lua.top() {
        0 => Err(NativeError::Argument(1, "value expected".into())),
        _ => push_tostring(lua, 1).map(|()| 1),
    });
    add_guard(lua, "select", charge_for_arguments);
    add_guard(lua, "setmetatable", |lua| lua.materialize(1).and_then(|()| reject_finalizer(lua)));
    for name in ["getmetatable", "rawget", "rawset"] {
        add_guard(lua, name, |lua| lua.materialize(1));
    }
    for (name, slot) in [("rawget", RegistrySlot::RawGet), ("rawset", RegistrySlot::RawSet)] {
        lua.push_field(lua.top(), name);
        lua.set_registry_value(slot);
    }
    // Without a base, `lua_metering.h` charges for the string.
    add_guard(lua, "tonumber", |lua| match lua.type_of(1) {
        LuaType::String if lua.type_of(2) != LuaType::Nil => {
            lua.charge(compute_text_cost(lua.raw_length(1) as usize))
        }
        _ => Ok(()),
    });
}

/// Each coroutine has its own instruction counter, so a short one would otherwise be free.
pub fn charge_for_coroutine(lua: &Lua) -> NativeResult {
    if lua.type_of(1) != LuaType::Function {
        return Err(NativeError::Runtime("the body of a coroutine must be a function".into()));
    }
    lua.charge(100).map(|()| 0)
}

fn reject_finalizer(lua: &Lua) -> Result<(), NativeError> {
    if lua.type_of(2) == LuaType::Table {
        if lua.push_field(2, "__gc") != LuaType::Nil {
            return Err(NativeError::Runtime("__gc is not available".into()));
        }
        lua.pop(1);
    }
    Ok(())
}

/// Pushes `tostring` of the value at the positive `index`, with a serial number instead of an
/// address.
pub fn push_tostring(lua: &Lua, index: i32) -> Result<(), NativeError> {
    match lua.type_of(index) {
        LuaType::Nil => lua.push("nil"),
        LuaType::Boolean => lua.push(if lua.is_truthy(index) { "true" } else { "false" }),
        LuaType::Action => lua.push((lua.context().format_action)(lua.as_action(index)).as_str()),
        LuaType::Number | LuaType::String => {
            lua.push_copy(index);
            lua.convert_to_string(-1)?;
        }
        LuaType::Table if lua.push_metafield(index, c"__tostring") => {
            lua.push_copy(index);
            lua.call(1, 1)?;
            if !matches!(lua.type_of(-1), LuaType::String | LuaType::Number) {
                return Err(NativeError::Runtime("'__tostring' must return a string".into()));
            }
            lua.convert_to_string(-1)?;
        }
        value_type => {
            let has_name = lua.push_metafield(index, c"__name");
            let text = lua.scope(|lua| {
                let name = match has_name && lua.type_of(-1) == LuaType::String {
                    true => lua.check_bytes(-1)?,
                    false => value_type.name().as_bytes(),
                };
                lua.charge(compute_text_cost(name.len()))?;
                let suffix = format!(": #{}", key::get_serial(lua, index));
                Ok::<_, NativeError>([name, suffix.as_bytes()].concat())
            })?;
            lua.pop(has_name.into());
            lua.push_bytes(&text);
        }
    }
    Ok(())
}

fn print(lua: &Lua) -> NativeResult {
    const COST: u64 = 50;
    lua.charge(COST)?;
    let mut line = String::new();
    for index in 1..=lua.top() {
        if line.len() > MAX_LINE_BYTES {
            break;
        }
        line += if index == 1 { "" } else { "\t" };
        line += &copy::copy_for_print(lua, index)?.to_string();
    }
    let mut line = text::truncate(line, MAX_LINE_BYTES);
    // A tick's output is buffered, so the budget must bound its size.
    lua.charge(line.len() as u64)?;
    line.shrink_to_fit();
    lua.context().printed.borrow_mut().push(line);
    Ok(0)
}
