//! The Lua runtime: the sandbox, metering and faults. It depends on no game and opens no file.

mod api;
mod arguments;
mod context;
pub mod controller;
mod copy;
mod deferred;
mod direction;
mod fault;
mod ffi;
mod hints;
mod host;
mod key;
mod library;
mod lint;
mod message;
mod meter;
mod source;
mod syntax_hints;
mod tokens;
mod value;

pub(crate) use api::interned_strings;
pub use api::{Api, Globals, InternedString, ValueError};
pub use context::Mark;
pub use fault::{Fault, FaultKind};
pub use ffi::{Lua, LuaType, NativeError, NativeResult};
pub use host::{Host, ProgramId};
pub use message::{Message, MessageError};
pub use meter::{Limit, Limits};
pub use source::{Brain, MAX_FILE_BYTES, Source, resolve_module};
pub use value::LuaValue;
