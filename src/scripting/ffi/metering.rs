//! Enforces a call's instruction budget and memory limit.

use std::ffi::c_int;
use std::ptr;

use mlua_sys::{self as ffi, lua_State};

use super::{Lua, NativeError, heap};

/// The number of instructions between two runs of the count hook.
pub const HOOK_INTERVAL: c_int = 100;

impl Lua {
    /// Counts work against the call's budget. A native function calls this before it does the work.
    #[inline]
    pub(crate) fn charge(&self, instructions: u64) -> Result<(), NativeError> {
        let shared = self.shared();
        if shared.context.meter.spend(instructions) && !shared.heap.is_exhausted() {
            return Ok(());
        }
        self.record_fault_location();
        self.record_fatal_traceback();
        Err(NativeError::LimitExceeded)
    }

    /// As [`Self::charge`], where no error can be raised: the next instruction raises it.
    pub(super) fn charge_deferred(&self, instructions: u64) {
        if !self.context().meter.spend(instructions) {
            self.set_hook_interval(1);
        }
    }

    #[inline]
    pub(super) fn set_hook_interval(&self, instructions: c_int) {
        // SAFETY: a hook may be set at any time.
        unsafe { ffi::lua_sethook(self.state, Some(count_hook), ffi::LUA_MASKCOUNT, instructions) };
    }

    pub(in crate::scripting) fn collect_garbage(&self) {
        // SAFETY: the only finalizers are those of Lua's string buffers, which do not raise.
        unsafe { ffi::lua_gc(self.state, ffi::LUA_GCCOLLECT) };
    }

    /// Whether the state's live data, with `extra_bytes` more, exceeds its limit.
    #[inline]
    pub(in crate::scripting) fn exceeds_memory_limit(&self, extra_bytes: usize) -> bool {
        let heap = &self.shared().heap;
        heap.needs_collection(extra_bytes) && {
            self.collect_garbage();
            heap.blocks.segments.release_empty_segments();
            heap.exceeds_limit(extra_bytes)
        }
    }

    /// Fails the call if the state exceeds its memory limit, or would with `extra_bytes` more. The
    /// allocator does not enforce the limit while Rust code runs.
    pub(in crate::scripting) fn check_memory(&self, extra_bytes: usize) -> Result<(), NativeError> {
        if self.exceeds_memory_limit(extra_bytes) {
            self.shared().heap.mark_exhausted();
        }
        self.charge(0)
    }

    /// `None` for a state that the sandbox did not create, since a program may link other users of
    /// this build of Lua.
    ///
    /// # Safety
    /// `state` is a live Lua thread, and the handle does not access its stack.
    pub(super) unsafe fn from_sandbox_thread(state: *mut lua_State) -> Option<Self> {
        // SAFETY: by the contract above. Only a `State` has this allocator.
        unsafe {
            let allocator = ffi::lua_getallocf(state, ptr::null_mut());
            ptr::fn_addr_eq(allocator, heap::allocate as ffi::lua_Alloc)
                .then(|| Self::from_raw(state))
        }
    }
}

/// Called by `lua_metering.h`.
///
/// # Safety
/// `state` is a live Lua thread.
#[unsafe(no_mangle)]
unsafe extern "C" fn wozcraft_charge(state: *mut lua_State, instructions: usize) {
    // SAFETY: by the contract above.
    if let Some(lua) = unsafe { Lua::from_sandbox_thread(state) } {
        lua.charge_deferred(instructions as u64);
    }
}

unsafe extern "C-unwind" fn count_hook(state: *mut lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: Lua is the caller, and reserves stack slots for a hook. The handle does not access
    // the stack, and nothing is left to drop at the jump.
    unsafe {
        let (lua, interval) = (Lua::from_raw(state), ffi::lua_gethookcount(state));
        let is_stopped = lua.catch_panic(|| lua.charge(interval as u64)).is_err();
        let next_interval = if is_stopped { 1 } else { HOOK_INTERVAL };
        if next_interval != interval {
            lua.set_hook_interval(next_interval);
        }
        if is_stopped {
            ffi::lua_pushboolean(state, 0);
            ffi::lua_error(state);
        }
    }
}
