//! Fields of an observation that are built only if a brain accesses them.
//!
//! Until then the table has a metatable, which holds the fields serialized in a string. Every
//! function that could tell such a table from an ordinary one first calls [`Lua::materialize`].

use super::ffi::RegistrySlot;
use super::{Lua, NativeError};

/// The keys of the metatable. No brain can access the marker's value, so none can forge such a
/// table.
const MARKER: i64 = 1;
const SERIALIZED_FIELDS: i64 = 2;

impl Lua {
    /// Gives the table on top the fields that
    /// [`Api::build_deferred_fields`](super::Api::build_deferred_fields) builds from `serialized`.
    pub(crate) fn defer_fields(&self, serialized: &[u8]) {
        self.push_table(2, 2);
        self.push_registry_value(RegistrySlot::Agents);
        self.raw_set_item(-2, MARKER);
        self.push_bytes(serialized);
        self.raw_set_item(-2, SERIALIZED_FIELDS);
        // Both functions materialize the table first.
        for (metamethod, slot) in
            [("__index", RegistrySlot::RawGet), ("__newindex", RegistrySlot::RawSet)]
        {
            self.set_field_with(metamethod, || self.push_registry_value(slot));
        }
        self.set_metatable(-2);
    }

    /// Builds the deferred fields of the value at the positive `index`, if it has any.
    #[inline]
    pub(super) fn materialize(&self, index: i32) -> Result<(), NativeError> {
        let top = self.top();
        if index > top || !self.push_metatable(index) {
            return Ok(());
        }
        self.raw_get_item(top + 1, MARKER);
        self.push_registry_value(RegistrySlot::Agents);
        if self.raw_equal(-1, -2) {
            self.push_nil();
            self.set_metatable(index);
            self.raw_get_item(top + 1, SERIALIZED_FIELDS);
            self.push_copy(index);
            self.scope(|lua| {
                (lua.context().build_deferred_fields)(lua.as_bytes(-2).unwrap_or_default(), lua);
            });
        }
        self.set_top(top);
        // Retained observations grow a lot when they are materialized.
        self.check_memory(0)
    }
}
