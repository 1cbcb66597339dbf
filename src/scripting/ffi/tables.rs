//! Table access without metamethods.

use std::ffi::{CStr, c_int, c_uint};

use mlua_sys as ffi;

use super::layout::{self, Node, TString, TValue, Table, Value, is_nil};
use super::{Lua, LuaType};

/// Far below the size at which Lua raises "table overflow".
const MAX_TABLE_CAPACITY: usize = 1 << 26;
/// A traversal visits empty slots too, and costs one instruction for this many slots.
const SLOTS_PER_INSTRUCTION: usize = 256;

/// The position of a traversal. Unlike `lua_next`, which raises an error for a key that is not in
/// the table, it is valid for any table.
#[derive(Default)]
pub struct FieldCursor {
    /// The next slot to visit, counting the array part first and then the nodes.
    slot_index: usize,
    /// The instruction cost of the previous key, which the next step is charged.
    key_cost: u64,
}

impl Lua {
    /// The table at `index`. Panics for any other value.
    #[inline(always)]
    fn table_pointer(&self, index: i32) -> *mut Table {
        #[cold]
        fn fail(index: i32) -> ! {
            panic!("table expected at index {index}")
        }
        let value = self.read(index);
        if value.tt_ != layout::TABLE {
            fail(index);
        }
        // SAFETY: the tag is checked.
        unsafe { value.value_.table }
    }

    /// Pushes an empty table with the given capacities for its array part and its hash part.
    #[inline]
    pub(crate) fn push_table(&self, item_count: usize, field_count: usize) {
        assert!((item_count | field_count) < MAX_TABLE_CAPACITY, "table capacity overflow");
        self.ensure_capacity(1);
        // SAFETY: the stack has room, and the sizes are within Lua's limits.
        unsafe { ffi::lua_createtable(self.state, item_count as c_int, field_count as c_int) }
    }

    /// Replaces the key on top with its value in the table at index `table`.
    #[inline]
    pub(crate) fn raw_get(&self, table: i32) -> LuaType {
        self.table_pointer(table);
        self.assert_can_pop(1);
        // SAFETY: the table and the key are checked.
        LuaType::from_tag(unsafe { ffi::lua_rawget(self.state, table) } as u8)
    }

    /// Pushes the value of `key` in the table at index `table`.
    #[inline]
    pub(crate) fn raw_get_item(&self, table: i32, key: i64) -> LuaType {
        self.table_pointer(table);
        self.ensure_capacity(1);
        // SAFETY: the table is checked, and the stack has room.
        LuaType::from_tag(unsafe { ffi::lua_rawgeti(self.state, table, key) } as u8)
    }

    /// Pops a value, and the key under it, into the table at index `table`. Panics if the key is
    /// nil or NaN.
    pub(crate) fn raw_set(&self, table: i32) {
        self.table_pointer(table);
        self.assert_can_pop(2);
        let key = self.read(-2);
        // SAFETY: the tag is checked.
        let is_nan = key.tt_ == layout::FLOAT && unsafe { key.value_.float }.is_nan();
        assert!(!is_nil(key.tt_) && !is_nan, "a table key cannot be nil or NaN");
        // SAFETY: the table, the key and the value are checked, so the call does not raise.
        unsafe { ffi::lua_rawset(self.state, table) }
    }

    /// Pops a value into `key` of the table at index `table`.
    #[inline]
    pub(crate) fn raw_set_item(&self, table: i32, key: i64) {
        self.table_pointer(table);
        self.assert_can_pop(1);
        // SAFETY: the table and the value are checked.
        unsafe { ffi::lua_rawseti(self.state, table, key) }
    }

    /// As `raw_set(-3)`, with a fast path for a new key that is a short string.
    #[inline]
    pub(in crate::scripting) fn pop_field(&self) {
        self.assert_can_pop(2);
        // SAFETY: the stack has the three values and keeps them alive, and their tags are checked.
        unsafe {
            let [table, key, value] = &*self.top_values();
            if table.tt_ == layout::TABLE
                && key.tt_ == layout::SHORT_STRING
                && !is_nil(value.tt_)
                && let Some(node) = insert_key(&mut *table.value_.table, key.value_.string)
            {
                (node.value_, node.tt_) = (value.value_, value.tt_);
                self.move_top(-2);
            } else {
                self.raw_set(-3);
            }
        }
    }

    /// The length of the table or string at `index`, or 0 for any other value.
    #[inline]
    pub(crate) fn raw_length(&self, index: i32) -> i64 {
        match self.type_of(index) {
            // SAFETY: the index holds a value.
            LuaType::String | LuaType::Table => unsafe {
                ffi::lua_rawlen(self.state, index) as i64
            },
            _ => 0,
        }
    }

    /// Pushes the next key and value of the table at index `table`, or returns false at its end.
    /// The order is that of `lua_next`, which brains must not observe.
    #[inline]
    pub(crate) fn push_next_field(&self, table: i32, cursor: &mut FieldCursor) -> bool {
        // SAFETY: the stack keeps the table alive, and nothing below changes it.
        let table = unsafe { &*self.table_pointer(table) };
        let slot_count = table.asize as usize + (1 << table.lsizenode);
        let cost = match cursor.slot_index {
            0 => (slot_count / SLOTS_PER_INSTRUCTION) as u64,
            _ => cursor.key_cost,
        };
        if cost != 0 {
            self.charge_deferred(cost);
        }
        while cursor.slot_index < slot_count {
            // SAFETY: the index is below the slot count.
            let field = unsafe { read_slot(table, cursor.slot_index) };
            cursor.slot_index += 1;
            if let Some([key, value]) = field {
                // SAFETY: the table keeps the key and the value of a non-empty slot alive.
                unsafe {
                    self.push_raw(key);
                    self.push_raw(value);
                }
                let key_bytes =
                    if key.tt_ == layout::LONG_STRING { self.raw_length(-2) } else { 0 };
                cursor.key_cost = key_bytes as u64 / layout::BYTES_PER_SCAN;
                return true;
            }
        }
        false
    }

    /// Pushes the metatable of the value at `index`, if it has one.
    #[inline]
    pub(crate) fn push_metatable(&self, index: i32) -> bool {
        self.ensure_capacity(1);
        // SAFETY: the index holds a value, and the stack has room.
        self.type_of(index) != LuaType::Nil
            && unsafe { ffi::lua_getmetatable(self.state, index) } != 0
    }

    /// Pops a table or nil, and makes it the metatable of the table at index `table`.
    pub(crate) fn set_metatable(&self, table: i32) {
        self.table_pointer(table);
        self.assert_can_pop(1);
        assert!(
            matches!(self.type_of(-1), LuaType::Table | LuaType::Nil),
            "a metatable is a table or nil"
        );
        // SAFETY: both values are checked.
        unsafe { ffi::lua_setmetatable(self.state, table) };
    }

    /// Pushes the field `name` of the metatable of the value at `index`, if it has that field.
    pub(crate) fn push_metafield(&self, index: i32, name: &CStr) -> bool {
        self.ensure_capacity(2);
        // SAFETY: the index holds a value, the stack has room, and the access is raw.
        self.type_of(index) != LuaType::Nil
            && unsafe { ffi::luaL_getmetafield(self.state, index, name.as_ptr()) } != ffi::LUA_TNIL
    }
}

/// The key and the value of a slot, unless it is empty.
///
/// # Safety
/// `table` is live, and `index` is less than its array size plus its node count.
#[inline]
unsafe fn read_slot(table: &Table, index: usize) -> Option<[TValue; 2]> {
    // SAFETY: by the contract above. The array addresses are `getArrTag` and `getArrVal` of
    // `ltable.h`.
    unsafe {
        if let Some(node_index) = index.checked_sub(table.asize as usize) {
            let node = &*table.node.add(node_index);
            (!is_nil(node.tt_)).then(|| {
                [TValue::new(node.key_tt, node.key_val), TValue::new(node.tt_, node.value_)]
            })
        } else {
            let tag = *table.array.cast::<u8>().add(size_of::<c_uint>() + index);
            let key = TValue::new(layout::INTEGER, Value { integer: index as i64 + 1 });
            (!is_nil(tag)).then(|| [key, TValue::new(tag, *table.array.sub(1 + index))])
        }
    }
}

/// Returns the node for a new key, as `insertkey` in `ltable.c` does. Returns `None` for the cases
/// that are left to Lua: the key exists, the table is full or needs a write barrier, or the
/// colliding key is not a live short string.
///
/// # Safety
/// `table` and `key` are live Lua objects.
#[inline]
unsafe fn insert_key(table: &mut Table, key: *const TString) -> Option<&mut Node> {
    if table.marked & layout::BLACK != 0 || table.flags & layout::DUMMY_NODE != 0 {
        return None;
    }
    // SAFETY: by the contract above.
    let nodes = unsafe { std::slice::from_raw_parts_mut(table.node, 1 << table.lsizenode) };
    let mask = nodes.len() - 1;
    // SAFETY: the argument is `key`, or the key of a non-empty node.
    let main_position = |key: *const TString| unsafe { (*key).hash } as usize & mask;
    let string_key = |node: &Node| match node.key_tt {
        // SAFETY: the tag is checked.
        layout::SHORT_STRING => Some(unsafe { node.key_val.string }),
        _ => None,
    };
    let offset = |from: usize, to: usize| to.wrapping_sub(from) as c_int;
    let successor = |index: usize, node: &Node| index.wrapping_add_signed(node.next as isize);

    let mut index = main_position(key);
    if nodes[index].key_tt != layout::NIL {
        let colliding_node = nodes[index];
        // The key of an empty node may have been freed.
        let mut chain_index =
            main_position(string_key(&colliding_node).filter(|_| !is_nil(colliding_node.tt_))?);
        let free_index = nodes.iter().rposition(|node| node.key_tt == layout::NIL)?;
        let next = match colliding_node.next {
            0 => 0,
            _ => offset(free_index, successor(index, &colliding_node)),
        };
        if chain_index == index {
            // The colliding node is in its main position: add the key to its chain.
            while string_key(&nodes[chain_index]) != Some(key) && nodes[chain_index].next != 0 {
                chain_index = successor(chain_index, &nodes[chain_index]);
            }
            if string_key(&nodes[chain_index]) == Some(key) {
                return None;
            }
            (nodes[free_index].next, nodes[index].next) = (next, offset(index, free_index));
            index = free_index;
        } else {
            // The colliding node is not in its main position: move it to the free slot.
            while successor(chain_index, &nodes[chain_index]) != index {
                chain_index = successor(chain_index, &nodes[chain_index]);
            }
            nodes[chain_index].next = offset(chain_index, free_index);
            (nodes[free_index], nodes[index].next) = (Node { next, ..colliding_node }, 0);
        }
    }
    // The other flags cache which metamethods the table lacks.
    table.flags = 0;
    (nodes[index].key_val, nodes[index].key_tt) = (Value { string: key }, layout::SHORT_STRING);
    Some(&mut nodes[index])
}
