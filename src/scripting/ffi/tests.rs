//! Misuses the interface from safe code, and compares the direct table access with Lua's own.
#![forbid(unsafe_code)]

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::scripting::context::Context;
use crate::scripting::{Api, Globals, Limits, ValueError};

type Operation = fn(&Lua);

struct EmptyApi;

impl Api for EmptyApi {
    type Observation = ();
    type Command = ();
    const INTERNED_STRINGS: &'static [&'static str] = &["key"];
    const ACTIONS: &'static [&'static str] = &[];

    fn install(&self, _: &Globals<Self>) {}
    fn push_info(&mut self, (): &(), _: &Lua) {}
    fn read_result(&mut self, _: &Lua) -> Result<(), ValueError> {
        Ok(())
    }
    fn take_command(&mut self) {}
    fn create_action_formatter(&self) -> Box<dyn Fn(u32) -> String + Send> {
        Box::new(|code| code.to_string())
    }
    fn find_nil_hint(_: &str) -> Option<&'static str> {
        None
    }
}

fn create_state() -> State {
    State::new(Context::new(EmptyApi, Limits::default()), 64 << 20, EmptyApi::INTERNED_STRINGS)
}

/// Calls `source` with the stock globals, and with the value on top, or nil, as its argument.
/// Pushes its result.
fn run_source(state: &State, source: &str) -> Result<(), NativeError> {
    let (lua, argument) = (state.lua(), state.lua().top().max(1));
    lua.set_top(argument);
    state.compile("test", source).unwrap();
    state.push_stock_globals();
    lua.run_chunk(argument + 1, argument + 2, || {
        lua.push_copy(argument);
        lua.call(1, 1)
    })
}

fn copy_string(lua: &Lua, index: i32) -> String {
    lua.with_bytes(index, |bytes| String::from_utf8_lossy(bytes.unwrap()).into_owned())
}

/// Asserts that `misuse` panics with a message that contains `expected`, and that the state still
/// works.
#[track_caller]
fn assert_state_panics<T>(expected: &str, misuse: impl FnOnce(&State) -> T) {
    let mut state = create_state();
    let payload = catch_unwind(AssertUnwindSafe(|| drop(misuse(&state)))).expect_err("no panic");
    let message = payload.downcast_ref::<String>().map(String::as_str);
    let message = message.or(payload.downcast_ref::<&str>().copied()).unwrap();
    assert!(message.contains(expected), "{expected:?} is not in {message:?}");
    state.reset_stack(0);
    state.take_allocation_failure();
    state.lua().collect_garbage();
    state.lua().push(20);
    run_source(&state, "return ... + 1").unwrap();
    assert_eq!(state.lua().as_integer(-1), Some(21));
}

/// As [`assert_state_panics`], with a table, a string and an integer on the stack.
#[track_caller]
fn assert_panics<T>(expected: &str, misuse: impl FnOnce(&Lua) -> T) {
    assert_state_panics(expected, |state| {
        let lua = state.lua();
        lua.push_table(0, 4);
        lua.push("text");
        lua.push(3);
        misuse(lua)
    });
}

/// As [`assert_state_panics`], for a native function that has a string as its upvalue, and is
/// called under `pcall` in a coroutine.
#[track_caller]
fn assert_native_panics(expected: &str, misuse: impl Native) {
    assert_state_panics(expected, |state| {
        state.lua().push("upvalue");
        state.lua().push_native(misuse, 1);
        run_source(state, "return coroutine.wrap(pcall)(...)")
    });
}

#[test]
fn an_invalid_index_panics() {
    for index in [0, -4, i32::MIN, upvalue_index(0), upvalue_index(1)] {
        assert_panics("invalid stack index", |lua| lua.type_of(index));
        assert_panics("invalid stack index", |lua| lua.push_copy(index));
        assert_panics("invalid stack index", |lua| lua.as_integer(index));
        assert_panics("invalid stack index", |lua| lua.as_bytes(index).is_some());
        assert_panics("invalid stack index", |lua| lua.raw_equal(1, index));
        assert_panics("invalid stack index", |lua| lua.raw_length(index));
        assert_panics("invalid stack index", |lua| lua.push_metatable(index));
        assert_panics("invalid stack index", |lua| lua.serial(index));
    }
    for index in [0, 4, -4, i32::MAX, upvalue_index(0)] {
        assert_panics("invalid stack index", |lua| lua.replace(index));
        assert_panics("invalid stack index", |lua| lua.insert(index));
        assert_panics("invalid stack index", |lua| lua.remove(index));
    }
    assert_native_panics("invalid stack index", |lua| Ok(lua.is_truthy(upvalue_index(2)).into()));
}

#[test]
fn an_index_above_the_top_reads_as_nil() {
    let state = create_state();
    let lua = state.lua();
    for index in [1, 5000, i32::MAX] {
        assert_eq!((lua.type_of(index), lua.raw_length(index)), (LuaType::Nil, 0));
        assert_eq!((lua.as_integer(index), lua.as_number(index)), (None, None));
        assert_eq!((lua.as_bytes(index), lua.serial(index)), (None, None));
        assert!(!lua.push_metatable(index) && !lua.push_metafield(index, c"__index"));
    }
}

#[test]
fn stack_underflow_panics() {
    assert_panics("cannot pop", |lua| lua.pop(4));
    assert_panics("cannot pop", |lua| lua.pop(-1));
    assert_panics("cannot pop", |lua| lua.set_top(-1));
    assert_panics("cannot pop", |lua| lua.set_top(i32::MIN));
    assert_panics("cannot pop", |lua| lua.push_native(|_| Ok(0), 4));
    assert_state_panics("cannot pop", |state| state.lua().pop_field());
    assert_state_panics("stack underflow", |state| state.lua().set_field("key", 1));
    assert_state_panics("cannot pop", |state| state.lua().set_registry_value(RegistrySlot::Agents));
}

#[test]
fn every_push_grows_the_stack() {
    let pushes: [Operation; _] = [
        |lua| lua.push_interned(0),
        |lua| lua.push_nil(),
        |lua| lua.push_copy(1),
        |lua| lua.push_bytes(b"text"),
        |lua| lua.push_table(0, 0),
        |lua| _ = lua.raw_get_item(1, 1),
        |lua| lua.push_registry_value(RegistrySlot::Agents),
        |lua| lua.push_native(|_| Ok(0), 0),
    ];
    for push in pushes {
        let state = create_state();
        state.lua().push_table(0, 0);
        (0..5000).for_each(|_| push(state.lua()));
        state.lua().collect_garbage();
        assert_eq!(state.lua().top(), 5001);
    }
}

#[test]
fn stack_overflow_panics() {
    assert_panics("stack overflow", |lua| (0..2_000_000).for_each(|_| lua.push_interned(0)));
}

#[test]
fn an_unknown_or_long_interned_string_panics() {
    assert_panics("out of bounds", |lua| lua.push_interned(1));
    assert_panics("too long to intern", |_| {
        State::new(Context::new(EmptyApi, Limits::default()), 1 << 20, &[&"x".repeat(41)])
    });
}

#[test]
fn a_borrowed_string_cannot_leave_its_slot() {
    let misuses: [(&str, Operation); _] = [
        ("pinned", |lua| lua.pop(2)),
        ("pinned", |lua| lua.set_top(0)),
        ("pinned", |lua| lua.remove(2)),
        ("pinned", |lua| lua.remove(1)),
        ("pinned", |lua| lua.insert(1)),
        ("pinned", |lua| lua.pop_field()),
        ("pinned", |lua| lua.raw_set(1)),
        ("pinned", |lua| lua.scope(|lua| lua.pop(2))),
        ("pinned", |lua| _ = lua.call(1, 0)),
        ("may be borrowed", |lua| lua.replace(2)),
    ];
    for (expected, misuse) in misuses {
        assert_panics(expected, |lua| {
            let bytes = lua.as_bytes(2).unwrap();
            misuse(lua);
            bytes.to_vec()
        });
    }
    assert_native_panics("may be borrowed", |lua| {
        lua.push_nil();
        lua.replace(upvalue_index(1));
        Ok(0)
    });
}

#[test]
fn a_scope_suspends_the_outer_handle_and_unpins_at_its_end() {
    assert_panics("in use", |lua| lua.with_bytes(2, |_| lua.pop(2)));
    assert_panics("in use", |lua| lua.scope(|_| lua.as_bytes(2)).is_some());
    assert_state_panics("in use", |state| state.lua().scope(|_| state.compile("test", "")));
    let state = create_state();
    state.lua().push(12);
    assert_eq!(copy_string(state.lua(), 1), "12");
    state.lua().pop(1);
}

#[test]
fn a_native_function_cannot_use_its_callers_handle() {
    thread_local!(static STATE: State = create_state());
    let misuse = |_: &Lua| {
        STATE.with(|state| state.lua().pop(1));
        Ok(0)
    };
    let payload = catch_unwind(|| {
        STATE.with(|state| {
            state.lua().push_native(misuse, 0);
            state.lua().push(1);
            state.lua().call(1, 0).is_ok()
        })
    });
    assert!(payload.unwrap_err().downcast_ref::<&str>().unwrap().contains("in use"));
}

#[test]
fn a_table_operation_on_another_type_panics() {
    for index in [2, 3, 4] {
        assert_panics("table expected", |lua| lua.raw_get(index));
        assert_panics("table expected", |lua| lua.raw_get_item(index, 1));
        assert_panics("table expected", |lua| lua.raw_set(index));
        assert_panics("table expected", |lua| lua.raw_set_item(index, 1));
        assert_panics("table expected", |lua| lua.set_metatable(index));
        assert_panics("table expected", |lua| lua.push_next_field(index, &mut Default::default()));
    }
    assert_panics("table expected", |lua| lua.set_field("key", 1));
    assert_panics("a metatable is a table", |lua| lua.set_metatable(1));
    assert_panics("action expected", |lua| lua.as_action(1));
    assert_panics("capacity overflow", |lua| lua.push_table(usize::MAX, 0));
    assert_panics("capacity overflow", |lua| lua.push_table(0, 1 << 31));
}

#[test]
fn a_nil_or_nan_key_panics() {
    for push_key in [Lua::push_nil, |lua: &Lua| lua.push_number(f64::NAN)] {
        for set in [Lua::pop_field, |lua: &Lua| lua.raw_set(1)] {
            assert_panics("nil or NaN", |lua| {
                lua.set_top(1);
                push_key(lua);
                lua.push(1);
                set(lua);
            });
        }
    }
}

#[test]
fn a_guard_wraps_only_a_light_c_function() {
    for source in ["return 1", "return function() end", "return coroutine.wrap(print)"] {
        assert_state_panics("light C function expected", |state| {
            run_source(state, source).unwrap();
            state.lua().wrap_in_guard(|_| Ok(()));
        });
    }
    assert_state_panics("light C function expected", |state| {
        run_source(state, "return type").unwrap();
        state.lua().wrap_in_guard(|lua| {
            lua.replace(upvalue_index(1));
            Ok(())
        });
        run_source(state, "return (...)(1)")
    });
}

#[test]
fn an_invalid_call_panics() {
    assert_panics("invalid stack index", |lua| lua.call(3, 0));
    assert_panics("invalid argument count", |lua| lua.call(-1, 0));
    assert_panics("invalid result count", |lua| lua.call(0, -1));
    assert_panics("invalid result count", |lua| lua.call(0, 251));
    assert_panics("invalid argument count", |lua| lua.call_metered(3, 1));
    assert_panics("message handler expected", |lua| lua.call_metered(0, 1));
    assert_panics("message handler expected", |lua| lua.call_metered(0, 9));
    for (source, expected) in [
        ("return coroutine.wrap(print)", "chunk expected"),
        ("return function() end", "no upvalue"),
    ] {
        assert_state_panics(expected, |state| {
            run_source(state, source).unwrap();
            state.lua().run_chunk(state.lua().top(), 1, || {});
        });
    }
}

#[test]
fn a_native_function_cannot_return_more_values_than_it_has() {
    assert_native_panics("invalid result count", |_| Ok(1));
    assert_native_panics("invalid result count", |_| Ok(-1));
    let state = create_state();
    state.lua().push_native(|_| Err(NativeError::Rethrow), 0);
    assert!(matches!(state.lua().call(0, 0), Err(NativeError::Rethrow)));
}

#[test]
fn lua_code_cannot_catch_a_panic() {
    assert_state_panics("from Rust", |state| {
        state.lua().push_native(|_| panic!("from Rust"), 0);
        run_source(state, "while true do pcall(...) end")
    });
}

#[test]
fn a_coroutine_cannot_close_itself_across_a_native_function() {
    let state = create_state();
    state.lua().push_native(|lua| lua.call(0, 0).map(|()| 0), 0);
    assert!(run_source(&state, "coroutine.wrap(...)(coroutine.close)").is_err());
    assert!(copy_string(state.lua(), -1).contains("cannot close the running coroutine"));
}

#[test]
fn lua_code_can_neither_register_a_finalizer_nor_load_bytecode() {
    let state = create_state();
    let source = r"local count = 0
        local function finalize() count = count + 1 end
        setmetatable({}, {__gc = finalize, ['\1_gc'] = finalize})
        collectgarbage()
        return count == 0 and not (load or loadfile or dofile)";
    run_source(&state, source).unwrap();
    assert!(state.lua().is_truthy(-1));
    assert!(state.compile("test", "\x1bLua").is_err());
    assert!(copy_string(state.lua(), -1).contains("attempt to load a binary chunk"));
}

#[test]
fn a_traversal_survives_a_rehash() {
    let state = create_state();
    let (lua, mut cursor) = (state.lua(), FieldCursor::default());
    lua.push_table(0, 0);
    lua.set_field("first", 0);
    assert!(lua.push_next_field(1, &mut cursor));
    lua.set_top(1);
    lua.set_field_with("first", || lua.push_nil());
    (1..=100).for_each(|key| lua.set_field(key, key));
    while lua.push_next_field(1, &mut cursor) {
        assert!(lua.raw_equal(-1, -2));
    }
    assert!(lua.top() > 100);
}

#[test]
fn direct_table_access_agrees_with_lua() {
    let (mut state, mut rng) = (create_state(), Xoshiro256PlusPlus::seed_from_u64(1));
    for _ in 0..2000 {
        let (lua, mut expected) = (state.lua(), BTreeMap::new());
        lua.push_table(rng.random_range(0..4), rng.random_range(0..20));
        // Keys from 30 up stand for the integers from 1 up.
        let push_key = |key: i64| match key {
            0..30 => lua.push_bytes(format!("key {key}").as_bytes()),
            _ => lua.push_integer(key - 29),
        };
        for value in 0..rng.random_range(0..30) {
            let (key, value) = (rng.random_range(0..35), rng.random_bool(0.9).then_some(value));
            push_key(key);
            value.map_or_else(|| lua.push_nil(), |value| lua.push_integer(value));
            lua.pop_field();
            expected.insert(key, value);
            if rng.random_bool(0.01) {
                lua.collect_garbage();
            }
        }
        for key in 0..35 {
            push_key(key);
            lua.raw_get(1);
            assert_eq!(lua.as_integer(-1), expected.get(&key).copied().flatten());
            lua.pop(1);
        }
        let (mut cursor, mut fields) = (FieldCursor::default(), Vec::new());
        while lua.push_next_field(1, &mut cursor) {
            fields.push(format!("{}={};", copy_string(lua, -2), copy_string(lua, -1)));
            lua.pop(2);
        }
        assert_eq!((fields.len(), lua.top()), (expected.values().flatten().count(), 1));
        let source = "local text = ''
            for key, value in next, (...) do text = text .. key .. '=' .. value .. ';' end
            return text";
        run_source(&state, source).unwrap();
        assert_eq!(copy_string(lua, -1), fields.concat());
        state.reset_stack(0);
    }
}
