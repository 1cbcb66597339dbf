//! Operations that may call metamethods, and so run in protected mode. Indices are positive.

use std::ffi::c_int;

use mlua_sys::{self as ffi, lua_State};

use super::{Lua, LuaType, NativeError};

impl Lua {
    /// Calls `function` with copies of the values at `indices`, and pushes one result.
    ///
    /// # Safety
    /// `function` accepts that many arguments, of any type.
    unsafe fn call_c_function(
        &self,
        function: ffi::lua_CFunction,
        indices: &[i32],
    ) -> Result<(), NativeError> {
        // SAFETY: by the contract above. Lua code cannot get a reference to the function.
        unsafe { self.push_closure(function, 0) };
        indices.iter().for_each(|&index| self.push_copy(index));
        self.call(indices.len() as i32, 1)
    }

    fn has_metatable(&self, index: i32) -> bool {
        let has_metatable = self.push_metatable(index);
        self.pop(has_metatable.into());
        has_metatable
    }

    /// Replaces the key on top with `table[key]`.
    pub(in crate::scripting) fn get(&self, table: i32) -> Result<LuaType, NativeError> {
        unsafe extern "C-unwind" fn get(state: *mut lua_State) -> c_int {
            // SAFETY: it is called in protected mode with two arguments.
            unsafe { ffi::lua_gettable(state, 1) };
            1
        }
        if !self.has_metatable(table) {
            return Ok(self.raw_get(table));
        }
        // SAFETY: `get` takes two arguments.
        unsafe { self.call_c_function(get, &[table, self.top()]) }?;
        self.replace(-2);
        Ok(self.type_of(-1))
    }

    /// Pops a value into `table[key]`.
    pub(in crate::scripting) fn set_item(&self, table: i32, key: i64) -> Result<(), NativeError> {
        unsafe extern "C-unwind" fn set(state: *mut lua_State) -> c_int {
            // SAFETY: it is called in protected mode with three arguments.
            unsafe { ffi::lua_settable(state, 1) };
            0
        }
        if !self.has_metatable(table) {
            self.raw_set_item(table, key);
            return Ok(());
        }
        self.push_integer(key);
        // SAFETY: `set` takes three arguments.
        unsafe { self.call_c_function(set, &[table, self.top(), self.top() - 1]) }?;
        self.pop(3);
        Ok(())
    }

    /// `#table`.
    pub(in crate::scripting) fn length(&self, table: i32) -> Result<i64, NativeError> {
        unsafe extern "C-unwind" fn length(state: *mut lua_State) -> c_int {
            // SAFETY: it is called in protected mode with one argument.
            unsafe { ffi::lua_pushinteger(state, ffi::luaL_len(state, 1)) };
            1
        }
        if !self.has_metatable(table) {
            return Ok(self.raw_length(table));
        }
        // SAFETY: `length` takes one argument.
        unsafe { self.call_c_function(length, &[table]) }?;
        let length = self.as_integer(-1).unwrap_or(0);
        self.pop(1);
        Ok(length)
    }

    /// `left < right`.
    pub(in crate::scripting) fn is_less(&self, left: i32, right: i32) -> Result<bool, NativeError> {
        unsafe extern "C-unwind" fn compare(state: *mut lua_State) -> c_int {
            // SAFETY: it is called in protected mode with two arguments.
            unsafe { ffi::lua_pushboolean(state, ffi::lua_compare(state, 1, 2, ffi::LUA_OPLT)) };
            1
        }
        if self.type_of(left) == LuaType::Number && self.type_of(right) == LuaType::Number {
            // SAFETY: comparing numbers does not raise.
            return Ok(unsafe { ffi::lua_compare(self.state, left, right, ffi::LUA_OPLT) } != 0);
        }
        // SAFETY: `compare` takes two arguments.
        unsafe { self.call_c_function(compare, &[left, right]) }?;
        let is_less = self.is_truthy(-1);
        self.pop(1);
        Ok(is_less)
    }
}
