//! A safe interface to Lua's C API. All the crate's `unsafe` code is here, and no function that this
//! module exports can cause undefined behavior: a call that breaks a precondition panics.
//!
//! Lua raises an error with `longjmp`, which must not skip a Rust frame that has destructors to run:
//! - While Rust code runs, no allocation fails, and arguments are checked, so no API call raises.
//! - Rust runs Lua code only in protected mode, and Lua code cannot register a finalizer.
//! - A native function returns its error, and a trampoline raises it after the function's frame is
//!   gone. The trampoline also catches a panic, which resumes when the protected call returns.
//! - A coroutine cannot close itself from inside a native function's callback (`lua_settings.h`).
#![allow(unsafe_code)]

mod blocks;
mod calls;
mod heap;
mod layout;
#[cfg(target_family = "wasm")]
mod libc_allocator;
mod metamethods;
mod metering;
mod mlua_bridge;
mod natives;
mod numbers;
mod registry;
mod segments;
mod stack;
mod state;
mod strings;
mod tables;
#[cfg(test)]
mod tests;
mod traceback;

pub use natives::{Guard, Native, NativeError, NativeResult};
pub use registry::RegistrySlot;
pub use stack::{Lua, LuaType, upvalue_index};
pub use state::State;
pub use tables::FieldCursor;
pub use traceback::{PRELUDE_CHUNK, SourceLocation, Traceback};
