//! Records the call stack of a failing call, before Lua unwinds it.
//!
//! An error in a coroutine, or in Lua code that a native function called, is caught there and
//! raised again. Each of those boundaries has a message handler, and the records of one error are
//! joined.

use std::ffi::{CStr, c_int};
use std::mem;

use mlua_sys::{self as ffi, lua_State};

use super::{Lua, LuaType};
use crate::common::StackFrame;

/// The name of the chunk that holds the runtime's own Lua code. No fault points into it.
pub const PRELUDE_CHUNK: &str = "library";
/// Of a deep stack, only this many levels at each end are recorded.
const LEVELS_AT_EACH_END: c_int = 10;
const MAX_FRAMES: usize = 40;
/// Errors are identified by the end of their message, since Lua prepends positions.
const ERROR_SUFFIX_BYTES: usize = 200;
const MAX_NAME_BYTES: usize = 64;

/// A line of a brain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLocation {
    pub chunk: String,
    pub line: u32,
}

impl SourceLocation {
    /// `source` is a chunk name with Lua's prefix. `None` for a C function and for the prelude.
    pub(super) fn new(source: &str, line: c_int) -> Option<Self> {
        let chunk = source.strip_prefix('=')?;
        (line > 0 && chunk != PRELUDE_CHUNK)
            .then(|| Self { chunk: chunk.into(), line: line as u32 })
    }
}

/// The stack of the most recent error that passed a message handler.
#[derive(Default)]
pub struct Traceback {
    /// The innermost first. Each `file` is a chunk name.
    pub frames: Vec<StackFrame>,
    /// The addresses of the Lua threads that `frames` covers.
    threads: Vec<usize>,
    error_suffix: Vec<u8>,
    /// The call has exceeded a limit, so every later error follows from this one.
    is_fatal: bool,
}

impl Lua {
    /// Records the innermost line of a brain, unless the call already has a fault location.
    #[cold]
    pub(super) fn record_fault_location(&self) {
        let mut location = self.context().fault_location.borrow_mut();
        if location.is_none() {
            let mut records = (0..).map_while(|level| self.read_level(level, c"Sl"));
            // SAFETY: the records were filled in with "S", and their functions are on the stack.
            *location = records.find_map(|record| unsafe { read_location(&record) });
        }
    }

    /// Records the stack for a limit that the call has exceeded.
    pub(super) fn record_fatal_traceback(&self) {
        let mut traceback = self.context().traceback.borrow_mut();
        if !traceback.is_fatal {
            *traceback = Traceback { is_fatal: true, ..Traceback::default() };
        }
        if !traceback.threads.contains(&self.state.addr()) {
            self.append_frames(&mut traceback, self.read_stack().0);
        }
    }

    /// Records the stack for the error at index 1 of a message handler, and returns its depth.
    fn record_error_traceback(&self) -> c_int {
        if self.context().traceback.borrow().is_fatal {
            self.record_fatal_traceback();
            return 0;
        }
        let error = match self.type_of(1) {
            LuaType::String => self.as_bytes(1).unwrap_or_default(),
            // What Lua replaces nil with, once the handler has returned.
            LuaType::Nil => b"<no error object>",
            _ => &self.address(1).to_le_bytes(),
        };
        let (frames, depth) = self.read_stack();
        let mut traceback = self.context().traceback.borrow_mut();
        let is_rethrown = !traceback.frames.is_empty()
            && error.ends_with(&traceback.error_suffix)
            && frames.first() != traceback.frames.first()
            && self.read_level(1, c"l").is_some_and(|level| level.currentline < 0);
        if !is_rethrown {
            let error_suffix = error[error.len().saturating_sub(ERROR_SUFFIX_BYTES)..].to_vec();
            *traceback = Traceback { error_suffix, ..Traceback::default() };
        }
        if !traceback.threads.contains(&self.state.addr()) {
            self.append_frames(&mut traceback, frames);
        }
        depth
    }

    fn append_frames(&self, traceback: &mut Traceback, frames: Vec<StackFrame>) {
        traceback.threads.push(self.state.addr());
        traceback.frames.extend(frames);
        traceback.frames.truncate(MAX_FRAMES);
    }

    fn has_level(&self, level: c_int) -> bool {
        // SAFETY: the record is only written.
        unsafe { ffi::lua_getstack(self.state, level, &mut mem::zeroed()) != 0 }
    }

    /// `fields` are the options of `lua_getinfo`, other than those that use the stack.
    fn read_level(&self, level: c_int, fields: &CStr) -> Option<ffi::lua_Debug> {
        // SAFETY: `lua_getinfo` gets a record that `lua_getstack` has filled in.
        unsafe {
            let mut record = mem::zeroed();
            (ffi::lua_getstack(self.state, level, &mut record) != 0).then(|| {
                ffi::lua_getinfo(self.state, fields.as_ptr(), &mut record);
                record
            })
        }
    }

    /// The frames of this thread that are in a brain's files, and the number of levels.
    fn read_stack(&self) -> (Vec<StackFrame>, c_int) {
        // Finding a level takes time in proportion to it, hence the binary search.
        let (mut depth, mut step) = (0, 1 << 20);
        while step > 0 {
            depth += if self.has_level(depth + step - 1) { step } else { 0 };
            step /= 2;
        }
        // SAFETY: the record is filled in with "S" and "n", and its function is on the stack.
        let read_frame = |level| unsafe { describe_frame(&self.read_level(level, c"Slnt")?) };
        let mut frames: Vec<_> = (0..LEVELS_AT_EACH_END).filter_map(read_frame).collect();
        let omitted_count = (depth - 2 * LEVELS_AT_EACH_END).max(0);
        if let Some(last) = frames.last_mut().filter(|_| omitted_count > 0) {
            last.context += &format!(", after {omitted_count} more calls");
        }
        frames.extend((LEVELS_AT_EACH_END + omitted_count..depth).filter_map(read_frame));
        (frames, depth)
    }

    /// Pushes the message handler for errors that leave a coroutine or a native function's
    /// callback.
    pub(in crate::scripting) fn push_traceback_handler(&self) {
        let handle_error = |lua: &Lua| {
            // A brain can catch these errors in a loop, so walking a deep stack is charged.
            let depth = lua.record_error_traceback();
            lua.charge_deferred(if depth > 2 * LEVELS_AT_EACH_END { depth as u64 } else { 0 });
            Ok(1)
        };
        self.push_native(handle_error, 0);
    }

    /// Pushes the message handler that [`Self::call_metered`] needs.
    pub(in crate::scripting) fn push_fault_handler(&self) {
        let handle_error = |lua: &Lua| {
            lua.record_fault_location();
            lua.record_error_traceback();
            Ok(1)
        };
        self.push_native(handle_error, 0);
    }
}

/// Lua calls no message handler for a memory error, so `lua_settings.h` calls this before one.
///
/// # Safety
/// `state` is a live Lua thread.
#[unsafe(no_mangle)]
unsafe extern "C" fn wozcraft_record_memory_error(state: *mut lua_State) {
    // SAFETY: by the contract above.
    if let Some(lua) = unsafe { Lua::from_sandbox_thread(state) }
        && lua.shared().heap.is_exhausted()
    {
        lua.record_fatal_traceback();
    }
}

/// # Safety
/// `record` was filled in with "S", and its function is still on the stack.
unsafe fn read_location(record: &ffi::lua_Debug) -> Option<SourceLocation> {
    // SAFETY: by the contract above.
    let source = unsafe { CStr::from_ptr(record.source) };
    SourceLocation::new(&source.to_string_lossy(), record.currentline)
}

/// `None` for a C function and for the prelude.
///
/// # Safety
/// As for [`read_location`], and `record` was also filled in with "n".
unsafe fn describe_frame(record: &ffi::lua_Debug) -> Option<StackFrame> {
    // SAFETY: by the contract above.
    let (location, name) = unsafe {
        let name = (!record.name.is_null()).then(|| CStr::from_ptr(record.name).to_bytes());
        (read_location(record)?, name)
    };
    let mut context = match name {
        _ if record.linedefined == 0 => "in the top level".to_owned(),
        Some(name) if name != b"?" && name.len() <= MAX_NAME_BYTES => {
            format!("in function '{}'", String::from_utf8_lossy(name))
        }
        _ => format!("in the function at line {}", record.linedefined),
    };
    if record.istailcall != 0 {
        context += ", reached by a tail call";
    }
    Some(StackFrame { file: location.chunk, line: Some(location.line), context })
}
