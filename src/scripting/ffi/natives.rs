//! Rust functions that Lua calls.

use std::ffi::c_int;
use std::mem;
use std::panic::{self, AssertUnwindSafe};

use mlua_sys::{self as ffi, lua_State};

use super::{Lua, layout, upvalue_index};

/// The error of a native function. Its text is what the brain sees, after Lua's own prefix.
#[derive(Debug, thiserror::Error)]
pub enum NativeError {
    #[error("{0}")]
    Runtime(String),
    /// The position of the invalid argument, and the reason.
    #[error("{1}")]
    Argument(i32, String),
    #[error("the error value is on top of the stack")]
    Rethrow,
    #[error("the call has passed a limit")]
    LimitExceeded,
}

/// The number of results that a native function has pushed.
pub type NativeResult = Result<i32, NativeError>;

/// A function that Lua can call. It must capture nothing, which is checked at compile time.
pub trait Native: Fn(&Lua) -> NativeResult + Copy + Send + 'static {}
impl<F: Fn(&Lua) -> NativeResult + Copy + Send + 'static> Native for F {}

/// Validates the arguments of a stock function, and charges for its work. It must capture nothing.
pub trait Guard: Fn(&Lua) -> Result<(), NativeError> + Copy + Send + 'static {}
impl<F: Fn(&Lua) -> Result<(), NativeError> + Copy + Send + 'static> Guard for F {}

impl Lua {
    /// Pops `upvalue_count` values, and pushes `function` with them as its upvalues.
    pub(in crate::scripting) fn push_native<F: Native>(&self, _function: F, upvalue_count: u8) {
        // SAFETY: a value of `F` exists.
        unsafe { self.push_closure(call_native::<F>, upvalue_count) }
    }

    /// Replaces the light C function on top with a function that calls `guard` and then it.
    pub(in crate::scripting) fn wrap_in_guard<F: Guard>(&self, _guard: F) {
        self.light_function(-1);
        // SAFETY: a value of `F` exists.
        unsafe { self.push_closure(call_guarded::<F>, 1) }
    }

    /// Pushes `pairs`, which calls its argument's `__pairs` metamethod, or else `fallback`. The
    /// metamethod runs under no Rust frame with destructors, so it may yield.
    pub(in crate::scripting) fn push_pairs_function<F: Native>(&self, _fallback: F) {
        // With an upvalue it is a heap object, and so has a serial number.
        self.push_nil();
        // SAFETY: a value of `F` exists.
        unsafe { self.push_closure(dispatch_pairs::<F>, 1) }
    }

    /// # Safety
    /// Lua code may call `function` with any arguments, and the stack's top values as upvalues.
    pub(super) unsafe fn push_closure(&self, function: ffi::lua_CFunction, upvalue_count: u8) {
        self.assert_can_pop(upvalue_count.into());
        self.ensure_capacity((upvalue_count == 0).into());
        // SAFETY: the upvalues exist, and the stack has room.
        unsafe { ffi::lua_pushcclosure(self.state, function, upvalue_count.into()) }
    }

    /// The C function at `index`. Panics for a closure, which needs its own upvalues in order to
    /// run.
    #[inline]
    fn light_function(&self, index: i32) -> ffi::lua_CFunction {
        let value = self.read(index);
        assert!(value.tt_ == layout::LIGHT_FUNCTION, "light C function expected at index {index}");
        // SAFETY: the tag is checked.
        unsafe { value.value_.function }
    }

    /// Runs `body`. A panic must not unwind through Lua, so it is stored, and stops the current
    /// call as an exceeded limit does. [`Self::resume_panic`] continues it.
    #[inline]
    pub(super) fn catch_panic<T>(
        &self,
        body: impl FnOnce() -> Result<T, NativeError>,
    ) -> Result<T, NativeError> {
        panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| {
            self.shared().panic_payload.set(Some(payload));
            self.shared().heap.mark_exhausted();
            Err(NativeError::LimitExceeded)
        })
    }

    #[inline]
    pub(super) fn resume_panic(&self) {
        if let Some(payload) = self.shared().panic_payload.take() {
            panic::resume_unwind(payload);
        }
    }
}

/// The only value of a function type that captures nothing.
///
/// # Safety
/// A value of `F` has existed.
unsafe fn create_zero_sized<F: Copy + Send + 'static>() -> F {
    const { assert!(size_of::<F>() == 0, "a native function cannot capture anything") };
    // SAFETY: the type has no bytes, so this is a copy of that value.
    unsafe { mem::zeroed() }
}

/// Runs `body` with the memory limit lifted, and raises its error when nothing is left to drop.
///
/// # Safety
/// The caller is a C function that Lua called with `state`, and has nothing to drop.
#[inline]
unsafe fn run_native<T>(
    state: *mut lua_State,
    body: impl FnOnce(&Lua) -> Result<T, NativeError>,
) -> T {
    // SAFETY: by the contract above. The frame is new, so this is its only handle.
    unsafe {
        let lua = Lua::from_raw(state);
        let is_limit_enforced = &lua.shared().heap.is_limit_enforced;
        is_limit_enforced.set(false);
        match lua.catch_panic(|| body(&lua)) {
            Ok(value) => {
                is_limit_enforced.set(true);
                value
            }
            Err(error) => raise_error(state, error),
        }
    }
}

/// # Safety
/// As for [`run_native`], and the handle that the native function had is no longer used.
#[cold]
unsafe fn raise_error(state: *mut lua_State, error: NativeError) -> ! {
    // SAFETY: by the contract above. Clearing the stack makes room for the message, and `error` is
    // dropped before the jump.
    unsafe {
        let (lua, mut argument) = (Lua::from_raw(state), None);
        match &error {
            NativeError::Rethrow => lua.set_top(lua.top().max(1)),
            NativeError::Runtime(message) => {
                lua.set_top(0);
                ffi::luaL_where(state, 1);
                lua.push_bytes(message.as_bytes());
                ffi::lua_concat(state, 2);
            }
            NativeError::Argument(position, message) => {
                lua.set_top(0);
                lua.push_bytes(message.as_bytes());
                argument = Some(*position);
            }
            NativeError::LimitExceeded => {
                lua.set_top(0);
                // Every instruction now raises, so `pcall` cannot continue the call.
                lua.set_hook_interval(1);
                lua.push_bytes(error.to_string().as_bytes());
            }
        }
        drop(error);
        lua.shared().heap.is_limit_enforced.set(true);
        if let Some(position) = argument {
            ffi::luaL_argerror(state, position, ffi::lua_tostring(state, -1));
        }
        ffi::lua_error(state)
    }
}

/// # Safety
/// Lua is the caller, and a value of `F` has existed. So too for the two functions below.
unsafe extern "C-unwind" fn call_native<F: Native>(state: *mut lua_State) -> c_int {
    // SAFETY: by the contract above.
    unsafe {
        run_native(state, |lua| {
            let result_count = create_zero_sized::<F>()(lua)?;
            assert!((0..=lua.top()).contains(&result_count), "invalid result count {result_count}");
            Ok(result_count)
        })
    }
}

unsafe extern "C-unwind" fn call_guarded<F: Guard>(state: *mut lua_State) -> c_int {
    /// With the 5 extra slots at the end of every stack, more than the 20 that a C function is
    /// promised.
    const FREE_SLOTS: u16 = 16;
    // SAFETY: by the contract above. The stock function runs in this frame, and has no upvalues.
    unsafe {
        let stock_function = run_native(state, |lua| {
            create_zero_sized::<F>()(lua)?;
            lua.ensure_capacity(FREE_SLOTS);
            Ok(lua.light_function(upvalue_index(1)))
        });
        stock_function(state)
    }
}

unsafe extern "C-unwind" fn dispatch_pairs<F: Native>(state: *mut lua_State) -> c_int {
    const RESULT_COUNT: c_int = 4;
    unsafe extern "C-unwind" fn resume(_: *mut lua_State, _: c_int, _: ffi::lua_KContext) -> c_int {
        RESULT_COUNT
    }
    // SAFETY: by the contract above, and this frame has nothing to drop.
    unsafe {
        if ffi::luaL_getmetafield(state, 1, c"__pairs".as_ptr()) == ffi::LUA_TNIL {
            return call_native::<F>(state);
        }
        ffi::lua_pushvalue(state, 1);
        ffi::lua_callk(state, 1, RESULT_COUNT, 0, Some(resume));
        RESULT_COUNT
    }
}
