//! The runtime's slots in Lua's registry. Its other entries are private: Lua, mlua and the interned
//! strings rely on them.

use mlua_sys as ffi;

use super::Lua;
use super::layout::{self, TString};

#[derive(Clone, Copy)]
pub enum RegistrySlot {
    /// Each agent's record, by agent id.
    Agents = ffi::LUA_RIDX_LAST as isize + 1,
    /// For each program, its compiled chunks by name.
    Programs,
    /// The globals that each agent gets a copy of.
    GlobalsTemplate,
    /// For each table that `next` is traversing, its sorted keys.
    Traversals,
    /// Serial numbers for light C functions, which have no header.
    Serials,
    /// The library's `rawget`, where no brain can replace it.
    RawGet,
    /// The library's `rawset`, likewise.
    RawSet,
}

const LAST_SLOT: i64 = RegistrySlot::RawSet as i64;

impl Lua {
    #[inline]
    pub(in crate::scripting) fn push_registry_value(&self, slot: RegistrySlot) {
        self.ensure_capacity(1);
        // SAFETY: the stack has room, and the registry is a table.
        unsafe { ffi::lua_rawgeti(self.state, ffi::LUA_REGISTRYINDEX, slot as i64) };
    }

    /// Pops a value into `slot`.
    pub(in crate::scripting) fn set_registry_value(&self, slot: RegistrySlot) {
        self.pop_into_registry(slot as i64);
    }

    fn pop_into_registry(&self, key: i64) {
        self.assert_can_pop(1);
        // SAFETY: the stack has a value, and the registry is a table.
        unsafe { ffi::lua_rawseti(self.state, ffi::LUA_REGISTRYINDEX, key) };
    }

    /// Fills a new state's slots, so that they lie in the registry's array part and `luaL_ref`
    /// skips them. Stores `strings` after them, and returns their addresses.
    pub(super) fn initialize_registry(&self, strings: &[&str]) -> Box<[*const TString]> {
        for key in ffi::LUA_RIDX_LAST + 1..=LAST_SLOT {
            self.push_boolean(false);
            self.pop_into_registry(key);
        }
        let intern = |(key, string): (i64, &&str)| {
            self.push_bytes(string.as_bytes());
            let value = self.read(-1);
            assert!(value.tt_ == layout::SHORT_STRING, "{string:?} is too long to intern");
            self.pop_into_registry(key);
            // SAFETY: the tag is checked.
            unsafe { value.value_.string }
        };
        (LAST_SLOT + 1..).zip(strings).map(intern).collect()
    }
}
