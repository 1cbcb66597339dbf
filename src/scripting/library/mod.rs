//! Lua's library, made metered and deterministic.
//!
//! A stock function is unchanged if it takes constant time. It is wrapped in a guard if its cost
//! can be computed from its arguments. The others are reimplemented here.

mod base;
mod buffer;
mod matching;
mod math;
mod pairs;
mod pattern;
mod require;
mod string;
mod table;
mod utf8;

use std::marker::PhantomData;

pub use base::push_tostring;

use super::ffi::{FieldCursor, Guard, PRELUDE_CHUNK, RegistrySlot, State};
use super::{Api, Globals, Lua, LuaType, NativeError};

/// Builds the globals that each agent gets a copy of.
pub fn install<A: Api>(state: &mut State) {
    const GLOBALS: i32 = 1;
    let lua = state.lua();
    for slot in [RegistrySlot::Agents, RegistrySlot::Programs] {
        lua.push_table(0, 0);
        lua.set_registry_value(slot);
    }
    // Enough for the deepest message inside the deepest observation, so that the stack need not
    // grow.
    lua.try_reserve(100);

    state.push_stock_globals();
    base::install(lua);
    pairs::install(lua);
    state.forbid_weak_tables();
    let lua = state.lua();
    let libraries: [(_, fn(&Lua)); _] = [
        ("math", math::install),
        ("string", string::install),
        ("string", matching::install),
        ("table", table::install),
        ("utf8", utf8::install),
    ];
    for (name, install) in libraries {
        lua.push_field(GLOBALS, name);
        install(lua);
        lua.pop(1);
    }
    lua.push("");
    lua.push_metatable(-1);
    lua.set_field("__metatable", false);
    lua.set_top(GLOBALS);

    state.compile(PRELUDE_CHUNK, include_str!("prelude.lua")).expect("the prelude compiles");
    lua.push_copy(GLOBALS);
    lua.push_native(base::charge_for_coroutine, 0);
    lua.push_traceback_handler();
    lua.call(3, 1).expect("the prelude runs");
    lua.set_registry_value(RegistrySlot::Serials);
    lua.with_api(|api: &mut A| api.install(&Globals(lua, PhantomData)));
    lua.set_registry_value(RegistrySlot::GlobalsTemplate);
}

/// Pushes a set of globals that shares no table with any other.
pub fn push_globals(lua: &Lua) {
    lua.push_registry_value(RegistrySlot::GlobalsTemplate);
    replace_with_copy(lua, 64);
    lua.set_field_with("_G", || lua.push_copy(-2));
}

/// Replaces the table on top with a deep copy, whose hash part has the capacity `field_count`.
fn replace_with_copy(lua: &Lua, field_count: usize) {
    let original = lua.top();
    lua.push_table(lua.raw_length(original) as usize, field_count);
    let mut cursor = FieldCursor::default();
    while lua.push_next_field(original, &mut cursor) {
        if lua.type_of(-1) == LuaType::Table {
            replace_with_copy(lua, 16);
        }
        lua.raw_set(original + 1);
    }
    lua.replace(original);
}

/// Wraps the stock function `name` of the table on top in `guard`.
fn add_guard(lua: &Lua, name: &str, guard: impl Guard) {
    let library = lua.top();
    lua.set_field_with(name, || {
        lua.push_field(library, name);
        lua.wrap_in_guard(guard);
    });
}

fn remove_field(lua: &Lua, name: &str) {
    lua.set_field_with(name, || lua.push_nil());
}

/// The guard of a function whose work is linear in its argument count.
fn charge_for_arguments(lua: &Lua) -> Result<(), NativeError> {
    lua.charge(lua.top() as u64 / 8)
}

/// The instruction cost of reading or writing `bytes` of text.
fn compute_text_cost(bytes: usize) -> u64 {
    bytes as u64 / 64
}

/// The number of integers in `first..=last`.
fn range_length(first: i64, last: i64) -> u64 {
    if last < first { 0 } else { last.abs_diff(first).saturating_add(1) }
}
