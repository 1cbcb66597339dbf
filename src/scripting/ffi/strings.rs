//! Pushing strings, and borrowing their bytes.

use std::slice;

use mlua_sys as ffi;

use super::layout::{self, TValue, Value};
use super::{Lua, LuaType};

impl Lua {
    #[inline]
    pub(crate) fn push_bytes(&self, bytes: &[u8]) {
        self.ensure_capacity(1);
        // SAFETY: the stack has room, and the allocation does not fail.
        unsafe { ffi::lua_pushlstring(self.state, bytes.as_ptr().cast(), bytes.len()) };
    }

    /// Pushes the string at `position` in the list that [`State::new`](super::State::new) interned.
    #[inline]
    pub(in crate::scripting) fn push_interned(&self, position: u16) {
        let strings = self.shared().interned_strings.get().map_or(&[][..], |strings| strings);
        let string = strings[usize::from(position)];
        // SAFETY: it is a short string, which a private slot of the registry keeps alive.
        unsafe { self.push_raw(TValue::new(layout::SHORT_STRING, Value { string })) }
    }

    /// The bytes of the string at `index`. A number on the stack is converted in place.
    ///
    /// This pins the slot and those below it for the lifetime of the handle, so that the string
    /// stays reachable. To pop it later, borrow it in a [scope](Self::scope) or by
    /// [`Self::with_bytes`].
    #[inline]
    pub(crate) fn as_bytes(&self, index: i32) -> Option<&[u8]> {
        let index = self.absolute_index(index);
        match self.type_of(index) {
            LuaType::String => {}
            // Converting an upvalue in place would skip the collector's write barrier.
            LuaType::Number if index > 0 => {}
            _ => return None,
        }
        self.pin(index);
        let mut length = 0;
        // SAFETY: the slot is pinned, or is an upvalue of the running function, where `replace`
        // does not overwrite a string. Lua neither moves nor changes a string.
        unsafe {
            let start = ffi::lua_tolstring(self.state, index, &mut length);
            Some(slice::from_raw_parts(start.cast(), length))
        }
    }

    /// Calls `body` with [`Self::as_bytes`] of `index`, and leaves the slot unpinned.
    #[inline]
    pub(crate) fn with_bytes<T>(&self, index: i32, body: impl FnOnce(Option<&[u8]>) -> T) -> T {
        self.scope(|lua| body(lua.as_bytes(index)))
    }
}
