//! Protected calls from Rust to Lua.

use mlua_sys as ffi;

use super::metering::HOOK_INTERVAL;
use super::{Lua, LuaType, NativeError, layout};

impl Lua {
    /// Calls the function under the top `argument_count` values from the host, counting its
    /// instructions. Leaves one result, or the error and returns false. `handler` is the index of
    /// the message handler.
    #[inline]
    pub(in crate::scripting) fn call_metered(&self, argument_count: i32, handler: i32) -> bool {
        self.set_hook_interval(HOOK_INTERVAL);
        self.call_protected(argument_count, 1, handler)
    }

    /// Calls the function under the top `argument_count` values, and leaves `result_count` results.
    pub(in crate::scripting) fn call(
        &self,
        argument_count: i32,
        result_count: i32,
    ) -> Result<(), NativeError> {
        debug_assert!(
            self.context().api.try_borrow_mut().is_ok(),
            "Lua code can call any native function, so it must not run while the game API is borrowed",
        );
        let handler = self.top() - argument_count;
        self.push_traceback_handler();
        self.insert(handler);
        let has_returned = self.call_protected(argument_count, result_count, handler);
        self.remove(handler);
        if has_returned { Ok(()) } else { Err(NativeError::Rethrow) }
    }

    #[inline]
    fn call_protected(&self, argument_count: i32, result_count: i32, handler: i32) -> bool {
        assert!((0..self.top()).contains(&argument_count), "invalid argument count");
        assert!((0..=layout::MAX_RESULTS).contains(&result_count), "invalid result count");
        self.assert_can_pop(argument_count + 1);
        assert!(
            (1..self.top() - argument_count).contains(&handler)
                && self.type_of(handler) == LuaType::Function,
            "message handler expected at index {handler}, under the called function"
        );
        self.ensure_capacity((result_count - argument_count).max(0) as u16);
        let is_limit_enforced = &self.shared().heap.is_limit_enforced;
        is_limit_enforced.set(true);
        // SAFETY: the arguments are checked, and errors do not propagate past this call.
        let status = self.suspend(|| unsafe {
            ffi::lua_pcall(self.state, argument_count, result_count, handler)
        });
        is_limit_enforced.set(false);
        self.resume_panic();
        status == ffi::LUA_OK
    }

    /// Pushes the compiled chunk at index `chunk` for `call` to call, with the table at index
    /// `globals` as its `_ENV`. Both indices are positive.
    pub(in crate::scripting) fn run_chunk<T>(
        &self,
        chunk: i32,
        globals: i32,
        call: impl FnOnce() -> T,
    ) -> T {
        self.push_copy(globals);
        self.set_environment(chunk);
        self.push_copy(chunk);
        let result = call();
        // The chunk is shared, and must not keep a removed agent's globals alive.
        self.push_nil();
        self.set_environment(chunk);
        result
    }

    /// Pops a value into the first upvalue of the Lua function at index `chunk`.
    fn set_environment(&self, chunk: i32) {
        assert!(self.read(chunk).tt_ == layout::LUA_CLOSURE, "chunk expected at index {chunk}");
        self.assert_can_pop(1);
        // SAFETY: a Lua function's upvalue may hold any value.
        let upvalue_name = unsafe { ffi::lua_setupvalue(self.state, chunk, 1) };
        assert!(!upvalue_name.is_null(), "the function at index {chunk} has no upvalue");
    }
}
