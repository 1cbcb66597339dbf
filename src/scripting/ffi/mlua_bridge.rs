//! The operations that run once for a state, a file or a fault. mlua does them, on the state that
//! it has adopted.
//!
//! No mlua handle leaves this file: one could outlive the state, or stay behind when the state
//! moves to another thread. No mlua callback is given to a brain either, since its errors are
//! mlua's own userdata.

use mlua::state::{GcGenParams, GcMode};
use mlua::{FromLua, Function, IntoLua, Nil, StdLib, Table, Value};
use mlua_sys as ffi;

use super::{SourceLocation, State};

/// The registry key through which a value moves between the stack and mlua.
const TRANSFER_KEY: &std::ffi::CStr = c"wozcraft.transfer";
/// The registry key of the stock `load` function.
const LOAD_KEY: &str = "wozcraft.load";
/// The registry key of the modules that `luaL_requiref` has opened.
const LOADED_KEY: &str = "_LOADED";

/// A chunk did not compile. The message is on top of the stack.
#[derive(Debug, thiserror::Error)]
#[error("the chunk does not compile")]
pub struct SyntaxError;

impl State {
    /// The first call adopts the state. mlua keeps its data in the registry, where `lua_close`
    /// frees it.
    fn mlua(&self) -> &mlua::Lua {
        self.lua().assert_not_suspended();
        self.lua().ensure_capacity(1);
        // SAFETY: the state outlives the reference, and no call is active on it.
        unsafe { mlua::Lua::get_or_init_from_ptr(self.lua().state) }
    }

    fn push_mlua_value(&self, value: impl IntoLua) -> mlua::Result<()> {
        let (mlua, key) = (self.mlua(), TRANSFER_KEY.to_string_lossy());
        mlua.set_named_registry_value(&key, value)?;
        // SAFETY: `mlua` made room on the stack, and the registry has no metatable.
        unsafe {
            ffi::lua_getfield(self.lua().state, ffi::LUA_REGISTRYINDEX, TRANSFER_KEY.as_ptr())
        };
        mlua.unset_named_registry_value(&key)
    }

    fn to_mlua_value<T: FromLua>(&self, index: i32) -> mlua::Result<T> {
        let (mlua, key) = (self.mlua(), TRANSFER_KEY.to_string_lossy());
        // `lua_setfield` pushes the key above the value.
        self.lua().ensure_capacity(2);
        self.lua().push_copy(index);
        // SAFETY: the stack has the value, and the registry has no metatable.
        unsafe {
            ffi::lua_setfield(self.lua().state, ffi::LUA_REGISTRYINDEX, TRANSFER_KEY.as_ptr())
        };
        let value = mlua.named_registry_value(&key);
        mlua.unset_named_registry_value(&key).and(value)
    }

    /// Adopts a new state, and opens the libraries that do no I/O.
    pub(super) fn open_libraries(&self) -> mlua::Result<()> {
        // Brains see the serial numbers of the library's functions, so mlua's objects must use
        // none.
        let next_serial = self.replace_next_serial(0);
        let mlua = self.mlua();
        mlua.set_named_registry_value(LOADED_KEY, mlua.create_table()?)?;
        self.replace_next_serial(next_serial);

        mlua.gc_set_mode(GcMode::Generational(GcGenParams::default()));
        // SAFETY: it is Lua's own function. mlua opens the base library only in a state that it
        // creates.
        let globals: Table = unsafe { mlua.create_c_function(ffi::luaopen_base) }?.call(())?;
        // The order decides the layout of the globals, and so the serial numbers of each agent's
        // copies.
        for library in
            [StdLib::COROUTINE, StdLib::MATH, StdLib::STRING, StdLib::TABLE, StdLib::UTF8]
        {
            mlua.load_std_libs(library)?;
        }
        // Lua would search this table for a function's name in an error message, in hash order.
        mlua.unset_named_registry_value(LOADED_KEY)?;

        // These accept bytecode, which Lua does not validate.
        mlua.set_named_registry_value(LOAD_KEY, globals.raw_get::<Function>("load")?)?;
        for name in ["dofile", "load", "loadfile"] {
            globals.raw_set(name, Nil)?;
        }
        // The first long string buffer creates a metatable, which must not take a serial number
        // from whichever brain needs it first.
        globals.raw_get::<Table>("string")?.raw_get::<Function>("rep")?.call(("x".repeat(64), 64))
    }

    /// Pushes the table of globals that [`Self::new`] filled.
    pub fn push_stock_globals(&self) {
        self.push_mlua_value(self.mlua().globals()).expect("the registry is writable");
    }

    /// Compiles `source` and pushes it as a function whose `_ENV` is nil, or else pushes the
    /// message.
    pub fn compile(&self, chunk_name: &str, source: &str) -> Result<(), SyntaxError> {
        let compile = || -> mlua::Result<bool> {
            // Unlike `mlua::Lua::load`, the stock function preserves a message that is not UTF-8.
            let load: Function = self.mlua().named_registry_value(LOAD_KEY)?;
            let (chunk, message): (Value, Value) =
                load.call((source, format!("={chunk_name}"), "t", Nil))?;
            let is_compiled = chunk.is_function();
            self.push_mlua_value(if is_compiled { chunk } else { message })?;
            Ok(is_compiled)
        };
        compile().expect("`load` returns its errors").ok_or(SyntaxError)
    }

    /// The first line of the function at `index`, if it is a brain's.
    pub fn find_definition(&self, index: i32) -> Option<SourceLocation> {
        let info = self.to_mlua_value::<Function>(index).ok()?.info();
        SourceLocation::new(&info.source?, info.line_defined?.try_into().ok()?)
    }

    /// The paths of the fields of the acyclic table at `index`, such as `math` and `math.abs`.
    pub fn list_field_paths(&self, index: i32) -> Vec<String> {
        fn collect_paths(table: &Table, prefix: &str, paths: &mut Vec<String>) -> mlua::Result<()> {
            table.for_each(|key: Value, value: Value| {
                let Value::String(name) = key else { return Ok(()) };
                let path = format!("{prefix}{}", name.display());
                if let Value::Table(nested) = value {
                    collect_paths(&nested, &format!("{path}."), paths)?;
                }
                paths.push(path);
                Ok(())
            })
        }
        let mut paths = Vec::new();
        self.to_mlua_value(index)
            .and_then(|table| collect_paths(&table, "", &mut paths))
            .expect("the index holds a table");
        paths
    }
}
