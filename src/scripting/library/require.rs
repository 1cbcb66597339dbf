//! `require`, which runs each module once for each agent.

use crate::scripting::context::record;
use crate::scripting::ffi::RegistrySlot;
use crate::scripting::{Lua, LuaType, NativeError, NativeResult, ValueError, resolve_module};

/// The modules that stock Lua has already loaded.
const STANDARD_LIBRARIES: [&str; 6] = ["_G", "coroutine", "math", "string", "table", "utf8"];

const REQUESTED_NAME: i32 = 1;
const RECORD: i32 = 3;
const MODULES: i32 = 4;
const CHUNKS: i32 = 5;
const GLOBALS: i32 = 6;

pub fn require(lua: &Lua) -> NativeResult {
    let requested = lua.check_bytes(REQUESTED_NAME)?;
    lua.charge(10 + requested.len() as u64)?;
    let requested = String::from_utf8_lossy(requested);
    lua.set_top(REQUESTED_NAME);
    lua.push_registry_value(RegistrySlot::Agents);
    lua.raw_get_item(-1, lua.context().agent_id.get().into());
    for key in [record::MODULES, record::CHUNKS, record::GLOBALS] {
        lua.raw_get_item(RECORD, key);
    }
    let has_chunk = |name: &str| {
        let kind = lua.push_field(CHUNKS, name);
        lua.pop(1);
        kind != LuaType::Nil
    };
    match resolve_module(&requested, has_chunk) {
        Some(name) => push_module(lua, &name).map(|()| 1),
        None if STANDARD_LIBRARIES.contains(&&*requested) => {
            lua.push_field(GLOBALS, &*requested);
            Ok(1)
        }
        None => Err(create_missing_module_error(&requested)),
    }
}

fn push_module(lua: &Lua, name: &str) -> Result<(), NativeError> {
    let store_value = |index: i32| {
        lua.push(name);
        lua.push_copy(index);
        lua.raw_set(MODULES);
    };
    // While a module runs, its value is the record, which no brain can return.
    if lua.push_field(MODULES, name) != LuaType::Nil {
        if lua.raw_equal(-1, RECORD) {
            return Err(NativeError::Runtime(format!(
                "module '{name}' requires itself, through a cycle"
            )));
        }
        return Ok(());
    }
    let nil_index = lua.top();
    let context = lua.context();
    context.loaded_modules.borrow_mut().insert((context.program_index.get(), name.to_owned()));
    // A module that cannot be read or compiled has its error message instead of a function.
    if lua.push_field(CHUNKS, name) == LuaType::String {
        return Err(NativeError::Rethrow);
    }
    store_value(RECORD);
    let result = lua.run_chunk(lua.top(), GLOBALS, || {
        lua.push_copy(REQUESTED_NAME);
        lua.push(format!("{name}.lua").as_str());
        lua.call(2, 1)
    });
    if lua.type_of(-1) == LuaType::Nil && result.is_ok() {
        lua.push(true);
    }
    store_value(if result.is_ok() { lua.top() } else { nil_index });
    result
}

fn create_missing_module_error(name: &str) -> NativeError {
    let hint = match name.strip_suffix(".lua") {
        Some(stem) => format!("leave the ending out: require({stem:?})"),
        None => "a module is a .lua file in the team's directory, or below it: \
                 require(\"lib.util\") loads lib/util.lua or lib/util/init.lua"
            .into(),
    };
    ValueError::new(format!("module '{name}' not found"), hint).into()
}
