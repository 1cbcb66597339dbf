//! Mirrors of Lua 5.5's internal structures, under their names in `lstate.h` and `lobject.h`, as
//! far as they are used. They make stack checks and observations cheap: through the C API, building
//! observations takes a fifth of a match.
//!
//! `lua_layout.h` lists the sizes, offsets and constants, which are checked at compile time against
//! both Lua's headers and this file.

use std::ffi::{c_int, c_uint, c_void};
use std::mem::offset_of;

use mlua_sys as ffi;

// Type tags.
pub const NIL: u8 = 0;
pub const FALSE: u8 = 1;
pub const TRUE: u8 = 17;
pub const LIGHT_USERDATA: u8 = 2;
pub const INTEGER: u8 = 3;
pub const FLOAT: u8 = 19;
pub const SHORT_STRING: u8 = 68;
pub const LONG_STRING: u8 = 84;
pub const TABLE: u8 = 69;
pub const LUA_CLOSURE: u8 = 70;
pub const LIGHT_FUNCTION: u8 = 22;
pub const C_CLOSURE: u8 = 102;
pub const THREAD: u8 = 72;
/// The bits of a tag that hold the basic type.
pub const TYPE_MASK: u8 = 15;

/// In [`Table::marked`]: the collector has traversed the table, so a store needs a write barrier.
pub const BLACK: u8 = 32;
/// In [`Table::flags`]: the table has no hash part, and points to a shared read-only node.
pub const DUMMY_NODE: u8 = 64;
pub const MAX_RESULTS: i32 = 250;
pub const UPVALUES_OFFSET: usize = size_of::<CClosure>();
/// Hashing a long string costs one instruction for this many bytes, as in `lua_metering.h`.
pub const BYTES_PER_SCAN: u64 = 64;

#[repr(C)]
pub struct lua_State {
    _next: *mut c_void,
    _tags_and_status: [u8; 4],
    /// The first free slot of the stack.
    pub top: *mut StackValue,
    _global_state: *mut c_void,
    /// The current call frame.
    pub ci: *const CallInfo,
}

#[repr(C)]
pub struct CallInfo {
    /// The slot of the running function, just below index 1.
    pub func: *mut StackValue,
    /// The end of the slots that the frame may use.
    pub top: *mut StackValue,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub union Value {
    pub pointer: *mut c_void,
    pub table: *mut Table,
    pub string: *const TString,
    pub closure: *const CClosure,
    pub function: ffi::lua_CFunction,
    pub integer: ffi::lua_Integer,
    pub float: ffi::lua_Number,
}

/// A value with its type tag.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TValue {
    pub value_: Value,
    pub tt_: u8,
}

impl TValue {
    #[inline]
    pub const fn new(tag: u8, value: Value) -> Self {
        Self { value_: value, tt_: tag }
    }

    /// A nil or a boolean.
    #[inline]
    pub const fn from_tag(tag: u8) -> Self {
        Self::new(tag, Value { integer: 0 })
    }
}

/// Lua's own has another field, in the padding, for to-be-closed variables.
pub type StackValue = TValue;

#[repr(C)]
pub struct TString {
    _next: *mut c_void,
    _tags_and_length: [u8; 4],
    pub hash: c_uint,
}

/// An array of `nupvalues` values follows it.
#[repr(C)]
pub struct CClosure {
    _next: *mut c_void,
    _tags: [u8; 2],
    pub nupvalues: u8,
    _gray_list: *mut c_void,
    _function: *mut c_void,
}

#[repr(C)]
pub struct Table {
    _next: *mut c_void,
    _tag: u8,
    pub marked: u8,
    pub flags: u8,
    /// The base-2 logarithm of the node count.
    pub lsizenode: u8,
    /// The slot count of the array part.
    pub asize: c_uint,
    /// The values lie below this address in reverse order; above it are a length hint and the tags.
    pub array: *mut Value,
    pub node: *mut Node,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Node {
    pub value_: Value,
    pub tt_: u8,
    pub key_tt: u8,
    /// The offset of the next node in the collision chain, or 0 at its end.
    pub next: c_int,
    pub key_val: Value,
}

/// Whether `tag` is a variant of nil, such as that of an empty table slot.
#[inline]
pub const fn is_nil(tag: u8) -> bool {
    tag & TYPE_MASK == NIL
}

const _: () = {
    const POINTER: usize = size_of::<*const c_void>();
    const INTEGER_ALIGN: usize = align_of::<ffi::lua_Integer>();
    type NodeKey = Node;

    const fn field_size<T, F>(_accessor: fn(&T) -> &F) -> usize {
        size_of::<F>()
    }
    macro_rules! ASSERT_SIZE {
        ($type:ty, $size:expr) => {
            assert!(size_of::<$type>() == $size)
        };
    }
    use ASSERT_SIZE as ASSERT_PREFIX_SIZE;
    macro_rules! ASSERT_FIELD {
        ($type:ty, $field:ident, $offset:expr, $size:expr) => {
            assert!(offset_of!($type, $field) == $offset);
            assert!(field_size(|value: &$type| &value.$field) == $size);
        };
    }
    macro_rules! ASSERT_CONSTANT {
        ($name:ident, $value:expr, $($c_expression:tt)+) => {
            assert!($name == $value)
        };
    }
    include!(concat!(env!("OUT_DIR"), "/layout_assertions.rs"))
};
