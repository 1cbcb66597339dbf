//! Checked access to the stack of a Lua call frame.

use std::cell::Cell;
use std::ptr;

use mlua_sys as ffi;

use super::heap;
use super::layout::{self, StackValue, TValue, Value};
use super::state::Shared;
use crate::scripting::context::Context;

/// The value of [`Lua::pinned_count`] while a call or a nested scope has the stack.
const SUSPENDED: i32 = i32::MAX;

/// The pseudo-index of the running native function's upvalue `number`, counted from 1.
pub const fn upvalue_index(number: i32) -> i32 {
    ffi::lua_upvalueindex(number)
}

/// The number of slots strictly between `function` and `top`.
#[inline(always)]
fn count_values(function: *mut StackValue, top: *mut StackValue) -> i32 {
    (top.addr().wrapping_sub(function.addr()) / size_of::<StackValue>()).wrapping_sub(1) as i32
}

/// The type of a Lua value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LuaType {
    Nil,
    Boolean,
    /// A light userdata, which only a game's action functions create.
    Action,
    Number,
    String,
    Table,
    Function,
    Coroutine,
}

impl LuaType {
    #[inline]
    pub(super) fn from_tag(tag: u8) -> Self {
        match i32::from(tag & layout::TYPE_MASK) {
            ffi::LUA_TBOOLEAN => Self::Boolean,
            ffi::LUA_TLIGHTUSERDATA => Self::Action,
            ffi::LUA_TNUMBER => Self::Number,
            ffi::LUA_TSTRING => Self::String,
            ffi::LUA_TTABLE => Self::Table,
            ffi::LUA_TFUNCTION => Self::Function,
            ffi::LUA_TTHREAD => Self::Coroutine,
            _ => Self::Nil,
        }
    }

    pub fn name(self) -> &'static str {
        ["nil", "boolean", "action", "number", "string", "table", "function", "thread"]
            [self as usize]
    }
}

/// A handle to the stack of one call frame. Indices are Lua's: 1 is the bottom, -1 is the top, and
/// a positive index above the top reads as nil. The stack grows on demand.
///
/// A method panics if it is given an invalid index or a value of the wrong type, or if it would
/// remove a string that [`Self::as_bytes`] has borrowed.
pub struct Lua {
    pub(super) state: *mut ffi::lua_State,
    /// How many slots at the bottom cannot be popped, because their strings may be borrowed.
    pinned_count: Cell<i32>,
}

impl Lua {
    /// # Safety
    /// `state` is a thread of a [`State`](super::State) that outlives the handle. If the handle
    /// accesses the stack, the current frame is the host's or a native function's, and has no other
    /// handle that is not suspended.
    #[inline]
    pub(super) unsafe fn from_raw(state: *mut ffi::lua_State) -> Self {
        Self { state, pinned_count: Cell::new(0) }
    }

    #[inline]
    pub(super) fn shared(&self) -> &Shared {
        // SAFETY: `State::new` stored the pointer, and Lua copies it to each new thread.
        unsafe { &**ffi::lua_getextraspace(self.state).cast::<*const Shared>() }
    }

    #[inline]
    pub(in crate::scripting) fn context(&self) -> &Context {
        &self.shared().context
    }

    /// The slot of the running function, the first free slot, and the end of the frame.
    #[inline(always)]
    fn frame_pointers(&self) -> [*mut StackValue; 3] {
        // SAFETY: the thread is live, and always has a current frame.
        unsafe {
            let thread = &*self.state.cast::<layout::lua_State>();
            let frame = &*thread.ci;
            [frame.func, thread.top, frame.top]
        }
    }

    /// # Safety
    /// The new top is within the frame, and the slots below it are initialized.
    #[inline(always)]
    pub(super) unsafe fn move_top(&self, offset: isize) {
        // SAFETY: the thread is live.
        let top = unsafe { &mut (*self.state.cast::<layout::lua_State>()).top };
        *top = top.wrapping_offset(offset);
    }

    /// The number of values on the stack.
    #[inline(always)]
    pub(crate) fn top(&self) -> i32 {
        let [function, top, _] = self.frame_pointers();
        count_values(function, top)
    }

    /// A copy of the value at `index`, which is valid until the stack changes.
    #[inline(always)]
    pub(super) fn read(&self, index: i32) -> TValue {
        let [function, top, _] = self.frame_pointers();
        let count = count_values(function, top);
        // SAFETY: each slot that is read lies between `function` and `top`.
        unsafe {
            match index {
                1.. if index <= count => *function.wrapping_add(index as usize),
                1.. => TValue::from_tag(layout::NIL),
                ..=-1 if index >= -count => *top.wrapping_offset(index as isize),
                _ => self.read_upvalue(index),
            }
        }
    }

    /// A pointer to the top `N` values. Panics if there are fewer.
    #[inline(always)]
    pub(super) fn top_values<const N: usize>(&self) -> *const [TValue; N] {
        let [function, top, _] = self.frame_pointers();
        assert!(top.wrapping_sub(N) > function, "stack underflow");
        top.wrapping_sub(N).cast()
    }

    #[inline(never)]
    fn read_upvalue(&self, index: i32) -> TValue {
        let number = ffi::LUA_REGISTRYINDEX.wrapping_sub(index);
        // SAFETY: the function's slot is initialized, and its tag and upvalue count are checked.
        unsafe {
            let function = *self.frame_pointers()[0];
            assert!(
                function.tt_ == layout::C_CLOSURE
                    && (1..=(*function.value_.closure).nupvalues.into()).contains(&number),
                "invalid stack index {index}"
            );
            let upvalues = function.value_.closure.byte_add(layout::UPVALUES_OFFSET);
            *upvalues.cast::<TValue>().add(number as usize - 1)
        }
    }

    /// Converts a negative index to a positive one. An upvalue's pseudo-index is unchanged.
    #[inline]
    pub(crate) fn absolute_index(&self, index: i32) -> i32 {
        if (-self.top()..0).contains(&index) { self.top() + 1 + index } else { index }
    }

    /// Panics unless the top `count` values exist and may be popped.
    #[inline(always)]
    pub(super) fn assert_can_pop(&self, count: i32) {
        #[cold]
        fn fail(lua: &Lua, count: i32) -> ! {
            lua.assert_not_suspended();
            let (top, pinned_count) = (lua.top(), lua.pinned_count.get());
            panic!("cannot pop {count} of {top} values, of which {pinned_count} are pinned");
        }
        if count < 0 || count > self.top() - self.pinned_count.get() {
            fail(self, count);
        }
    }

    #[inline]
    pub(super) fn assert_not_suspended(&self) {
        assert!(self.pinned_count.get() != SUSPENDED, "the stack is in use by a call or a scope");
    }

    /// Forbids popping the slots up to the positive `index`, for the lifetime of this handle.
    #[inline]
    pub(super) fn pin(&self, index: i32) {
        self.assert_not_suspended();
        self.pinned_count.update(|count| count.max(index));
    }

    /// The exclusive reference shows that no string is borrowed.
    #[inline]
    pub(super) fn unpin_all(&mut self) {
        *self.pinned_count.get_mut() = 0;
    }

    /// Runs `body`, during which this handle can neither pop a value nor borrow a string.
    #[inline]
    pub(super) fn suspend<T>(&self, body: impl FnOnce() -> T) -> T {
        let pinned_count = self.pinned_count.replace(SUSPENDED);
        let result = body();
        self.pinned_count.set(pinned_count);
        result
    }

    /// Runs `body` with a temporary handle to the same frame. The strings that it borrows cannot
    /// escape, so their slots can be popped afterwards.
    #[inline]
    pub(crate) fn scope<T>(&self, body: impl FnOnce(&Lua) -> T) -> T {
        let nested = Self { state: self.state, pinned_count: self.pinned_count.clone() };
        self.suspend(|| body(&nested))
    }

    /// Makes room for `count` more values. Returns false if the stack would exceed Lua's limit.
    pub(crate) fn try_reserve(&self, count: i32) -> bool {
        // SAFETY: the count is not negative, and the call does not raise.
        unsafe { ffi::lua_checkstack(self.state, count.max(0)) != 0 }
    }

    /// As [`Self::try_reserve`], but panics on overflow.
    #[inline(always)]
    pub(super) fn ensure_capacity(&self, count: u16) {
        let [_, top, end] = self.frame_pointers();
        if top.wrapping_add(count.into()) > end {
            self.grow(count);
        }
    }

    /// Returns the first free slot, which may have moved.
    #[cold]
    fn grow(&self, count: u16) -> *mut StackValue {
        assert!(self.try_reserve(count.into()), "Lua stack overflow");
        self.frame_pointers()[1]
    }

    /// # Safety
    /// `value` matches its tag, and any object that it points to is live in this state.
    #[inline(always)]
    pub(super) unsafe fn push_raw(&self, value: TValue) {
        let [_, mut top, end] = self.frame_pointers();
        if top >= end {
            top = self.grow(1);
        }
        // SAFETY: the slot is within the frame, and growing the stack collects no garbage.
        unsafe {
            *top = value;
            self.move_top(1);
        }
    }

    #[inline]
    pub(crate) fn push_nil(&self) {
        // SAFETY: the tag has no payload.
        unsafe { self.push_raw(TValue::from_tag(layout::NIL)) }
    }

    #[inline]
    pub(crate) fn push_boolean(&self, value: bool) {
        // SAFETY: the tags have no payload.
        unsafe { self.push_raw(TValue::from_tag(if value { layout::TRUE } else { layout::FALSE })) }
    }

    #[inline]
    pub(crate) fn push_integer(&self, integer: i64) {
        // SAFETY: the value matches the tag.
        unsafe { self.push_raw(TValue::new(layout::INTEGER, Value { integer })) }
    }

    #[inline]
    pub(crate) fn push_number(&self, float: f64) {
        // SAFETY: the value matches the tag.
        unsafe { self.push_raw(TValue::new(layout::FLOAT, Value { float })) }
    }

    #[inline]
    pub(crate) fn push_action(&self, code: u32) {
        let pointer = ptr::without_provenance_mut(code as usize);
        // SAFETY: Lua never dereferences a light userdata.
        unsafe { self.push_raw(TValue::new(layout::LIGHT_USERDATA, Value { pointer })) }
    }

    #[inline]
    pub(crate) fn push_copy(&self, index: i32) {
        // SAFETY: the value is reachable from this frame.
        unsafe { self.push_raw(self.read(index)) }
    }

    #[inline]
    pub(crate) fn pop(&self, count: i32) {
        self.assert_can_pop(count);
        // SAFETY: the frame has `count` values, and no to-be-closed variable.
        unsafe { self.move_top(-count as isize) }
    }

    /// Pops values, or pushes nils, until the stack has `count` values.
    #[inline]
    pub(crate) fn set_top(&self, count: i32) {
        (self.top()..count).for_each(|_| self.push_nil());
        self.pop(self.top().saturating_sub(count));
    }

    /// Pops a value into `index`. A string in a pinned slot or in an upvalue cannot be replaced.
    #[inline]
    pub(crate) fn replace(&self, index: i32) {
        self.assert_can_pop(1);
        let index = self.absolute_index(index);
        assert!(index <= self.top(), "invalid stack index {index}");
        assert!(
            index > self.pinned_count.get() || self.type_of(index) != LuaType::String,
            "cannot replace the string at index {index}, which may be borrowed"
        );
        // SAFETY: the index is within the frame, or `type_of` has accepted it as an upvalue's.
        unsafe { ffi::lua_replace(self.state, index) }
    }

    /// Panics unless `index` is a stack slot, and it and the slots above it may be changed.
    #[inline]
    fn assert_can_shift(&self, index: i32) {
        let index = self.absolute_index(index);
        assert!((1..=self.top()).contains(&index), "invalid stack index {index}");
        self.assert_can_pop(self.top() - index + 1);
    }

    /// Moves the top value to `index`, and shifts the values above it up.
    #[inline]
    pub(crate) fn insert(&self, index: i32) {
        self.assert_can_shift(index);
        // SAFETY: the index is within the frame.
        unsafe { ffi::lua_insert(self.state, index) }
    }

    /// Removes the value at `index`, and shifts the values above it down.
    #[inline]
    pub(crate) fn remove(&self, index: i32) {
        self.assert_can_shift(index);
        // SAFETY: the index is within the frame.
        unsafe { ffi::lua_remove(self.state, index) }
    }

    #[inline]
    pub(crate) fn type_of(&self, index: i32) -> LuaType {
        LuaType::from_tag(self.read(index).tt_)
    }

    #[inline]
    pub(crate) fn is_truthy(&self, index: i32) -> bool {
        let tag = self.read(index).tt_;
        !layout::is_nil(tag) && tag != layout::FALSE
    }

    #[inline]
    pub(crate) fn is_integer(&self, index: i32) -> bool {
        self.read(index).tt_ == layout::INTEGER
    }

    /// Whether the values at two indices are equal without metamethods.
    #[inline]
    pub(crate) fn raw_equal(&self, left: i32, right: i32) -> bool {
        match (self.type_of(left), self.type_of(right)) {
            (LuaType::Nil, other) | (other, LuaType::Nil) => other == LuaType::Nil,
            // SAFETY: both indices hold values, and the call does not raise.
            _ => unsafe { ffi::lua_rawequal(self.state, left, right) != 0 },
        }
    }

    /// The integer that the number or numeric string at `index` equals.
    #[inline]
    pub(crate) fn as_integer(&self, index: i32) -> Option<i64> {
        let (value, mut is_converted) = (self.read(index), 0);
        // SAFETY: the tag is checked. Unless it is nil's, the index holds a value.
        unsafe {
            match value.tt_ {
                layout::INTEGER => Some(value.value_.integer),
                layout::NIL => None,
                _ => {
                    let integer = ffi::lua_tointegerx(self.state, index, &mut is_converted);
                    (is_converted != 0).then_some(integer)
                }
            }
        }
    }

    /// The number or numeric string at `index`, as a float.
    #[inline]
    pub(crate) fn as_number(&self, index: i32) -> Option<f64> {
        let (value, mut is_converted) = (self.read(index), 0);
        // SAFETY: as in `as_integer`.
        unsafe {
            match value.tt_ {
                layout::INTEGER => Some(value.value_.integer as f64),
                layout::NIL => None,
                _ => {
                    let number = ffi::lua_tonumberx(self.state, index, &mut is_converted);
                    (is_converted != 0).then_some(number)
                }
            }
        }
    }

    /// The code of the action at `index`.
    #[inline]
    pub(crate) fn as_action(&self, index: i32) -> u32 {
        let value = self.read(index);
        assert!(value.tt_ == layout::LIGHT_USERDATA, "action expected at index {index}");
        // SAFETY: the tag is checked.
        unsafe { value.value_.pointer.addr() as u32 }
    }

    /// The address of the object at `index`, or 0 for a value that has none.
    pub(super) fn address(&self, index: i32) -> usize {
        match self.type_of(index) {
            LuaType::Nil => 0,
            // SAFETY: the index holds a value.
            _ => unsafe { ffi::lua_topointer(self.state, index).addr() },
        }
    }

    /// The serial number of the table, closure or coroutine at `index`. Light C functions and the
    /// main thread have none, because they are not allocated with a header.
    pub(in crate::scripting) fn serial(&self, index: i32) -> Option<u64> {
        let value = self.read(index);
        let has_header = match value.tt_ {
            layout::TABLE | layout::LUA_CLOSURE | layout::C_CLOSURE => true,
            layout::THREAD => self.address(index) != self.shared().main_thread_address.get(),
            _ => false,
        };
        // SAFETY: the value points to a live object that has a header.
        has_header.then(|| unsafe { heap::read_serial(value.value_.pointer) })
    }
}
