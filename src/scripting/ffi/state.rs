//! Creates, owns and closes a Lua state.

use std::any::Any;
use std::cell::{Cell, OnceCell};
use std::ffi::{CStr, c_int};
use std::ptr::NonNull;

use mlua_sys as ffi;

use super::Lua;
use super::heap::{self, Heap};
use super::layout::TString;
use crate::scripting::context::Context;

/// The Rust data that all threads of a Lua state share.
pub(super) struct Shared {
    pub heap: Heap,
    pub main_thread_address: Cell<usize>,
    /// Indexed by [`InternedString`](crate::scripting::InternedString).
    pub interned_strings: OnceCell<Box<[*const TString]>>,
    /// A native function's panic, until the enclosing protected call returns.
    pub panic_payload: Cell<Option<Box<dyn Any + Send>>>,
    pub context: Context,
}

pub struct State {
    lua: Lua,
    shared: NonNull<Shared>,
}

// SAFETY: nothing else points into the Lua state or into `Shared`. mlua's reference-counted data is
// reachable only from the state, because `mlua_bridge` lets no mlua handle escape.
unsafe impl Send for State where Context: Send {}

impl State {
    /// A state with Lua's libraries that do no I/O, in which Lua code may allocate `memory_limit`
    /// bytes. Each of `interned_strings` has at most 40 bytes.
    pub fn new(context: Context, memory_limit: usize, interned_strings: &[&str]) -> Self {
        // With a random seed, `#` on a table with holes would differ from run to run.
        const STRING_HASH_SEED: u32 = 0;
        let shared = NonNull::from(Box::leak(Box::new(Shared {
            heap: Heap::new(memory_limit),
            main_thread_address: Cell::new(0),
            interned_strings: OnceCell::new(),
            panic_payload: Cell::new(None),
            context,
        })));
        // SAFETY: `shared` outlives the Lua state, and allocation fails only while Lua code runs.
        let mut state = unsafe {
            let heap = (&raw mut (*shared.as_ptr()).heap).cast();
            let main_thread = ffi::lua_newstate(heap::allocate, heap, STRING_HASH_SEED);
            ffi::lua_getextraspace(main_thread).cast::<NonNull<Shared>>().write(shared);
            Self { lua: Lua::from_raw(main_thread), shared }
        };
        let (lua, shared) = (&state.lua, state.lua.shared());
        shared.main_thread_address.set(lua.state.addr());
        shared.interned_strings.get_or_init(|| lua.initialize_registry(interned_strings));
        state.open_libraries().expect("the standard libraries open");
        // A finalizer would run Lua code inside any function that allocates.
        state.disable_metafield(c"__gc");
        state.tune_collector();
        state
    }

    /// The host's stack frame, on the main thread.
    #[inline]
    pub fn lua(&self) -> &Lua {
        &self.lua
    }

    /// Unpins the host's stack, and leaves `count` values on it.
    #[inline]
    pub fn reset_stack(&mut self, count: i32) {
        self.lua.unpin_all();
        self.lua.set_top(count);
    }

    /// By default a minor collection runs whenever the heap has grown by a fifth, which for a small
    /// heap is after every few calls. This lets it grow by about the size of a CPU cache.
    #[inline]
    pub fn tune_collector(&self) {
        const NURSERY_BYTES: usize = 256 << 10;
        let percent = (100 * NURSERY_BYTES / self.used_bytes()).clamp(20, 400) as c_int;
        // SAFETY: setting a parameter has no other effect.
        unsafe { ffi::lua_gc(self.lua.state, ffi::LUA_GCPARAM, ffi::LUA_GCPMINORMUL, percent) };
    }

    /// Prevents any further table from becoming weak, even through a metatable that is already in
    /// use. A weak table would reveal when the collector runs.
    pub fn forbid_weak_tables(&mut self) {
        self.disable_metafield(c"__mode");
    }

    /// Lua looks up a metafield by the address of one interned string, which a program obtains by
    /// spelling its bytes. Changing a byte makes that string unreachable: the old spelling no
    /// longer matches, and the new one hashes to another bucket. Existing metatables keep the
    /// field.
    fn disable_metafield(&mut self, name: &CStr) {
        self.lua.ensure_capacity(1);
        // SAFETY: the stack has room, `name` is not empty, and no string is borrowed.
        unsafe { ffi::lua_pushstring(self.lua.state, name.as_ptr()).cast_mut().write(1) };
        self.lua.pop(1);
    }

    /// The bytes that Lua has allocated and not freed, garbage included.
    #[inline]
    pub fn used_bytes(&self) -> usize {
        self.lua.shared().heap.used_bytes.get()
    }

    /// Whether Lua code has run out of memory since the previous call of this method.
    #[inline]
    pub fn take_allocation_failure(&self) -> bool {
        self.lua.shared().heap.failed_size.take() != 0
    }

    /// Sets the serial number of the next object, and returns the previous setting.
    #[inline]
    pub fn replace_next_serial(&self, serial: u64) -> u64 {
        self.lua.shared().heap.next_serial.replace(serial)
    }
}

impl Drop for State {
    fn drop(&mut self) {
        // SAFETY: no call is active, so closing runs only the finalizers of string buffers and of
        // mlua, which frees its data and does not close an adopted state. The allocator is not used
        // afterwards.
        unsafe {
            ffi::lua_close(self.lua.state);
            drop(Box::from_raw(self.shared.as_ptr()));
        }
    }
}
