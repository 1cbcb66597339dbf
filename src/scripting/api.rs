//! The interface between a game and its brains.

use std::marker::PhantomData;

use super::ffi::Native;
use super::{Lua, LuaType, Mark, NativeError, NativeResult};
use crate::common::text;

/// A game's Lua API. One value serves all the brains of one side.
pub trait Api: Send + Sized + 'static {
    /// The input of one call.
    type Observation;
    /// The output of one call.
    type Command;
    /// Every key and constant string of an observation, as [`interned_strings!`] lists them.
    const INTERNED_STRINGS: &'static [&'static str];
    /// The global functions that create an action, which has no effect unless it is returned.
    const ACTIONS: &'static [&'static str];

    fn install(&self, globals: &Globals<Self>);
    /// Begins a call by pushing its `info`.
    fn push_info(&mut self, observation: &Self::Observation, lua: &Lua);
    /// Sets the fields that [`Self::push_info`] deferred, in the table on top.
    fn build_deferred_fields(_serialized: &[u8], _lua: &Lua) {}
    /// Reads the brain's return value, which is on top of the stack.
    fn read_result(&mut self, lua: &Lua) -> Result<(), ValueError>;
    /// Ends a call. After a fault, [`Self::read_result`] has not succeeded, and [`Self::push_info`]
    /// may not have run.
    fn take_command(&mut self) -> Self::Command;
    /// A function that formats an action's code as a Lua expression.
    fn create_action_formatter(&self) -> Box<dyn Fn(u32) -> String + Send>;
    /// The hint for an observation field that is nil.
    fn find_nil_hint(field: &str) -> Option<&'static str>;
    /// The hint for a `name` that other games use, with this game's equivalent.
    fn find_synonym_hint(_name: &str) -> Option<&'static str> {
        None
    }
}

/// An invalid argument or return value.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct ValueError {
    pub message: String,
    pub hint: Option<String>,
}

impl ValueError {
    /// Precedes the hint in the text of a Lua error. A brain that catches the error sees both.
    pub(super) const HINT_SEPARATOR: &str = "; hint: ";

    pub fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { message: message.into(), hint: Some(hint.into()) }
    }

    /// The start of a brain's string, to quote in a message.
    pub fn truncate_for_message(name: &[u8]) -> String {
        const MAX_BYTES: usize = 40;
        String::from_utf8_lossy(&name[..name.len().min(MAX_BYTES)]).into_owned()
    }

    /// The hint for a brain that returned the name of an action.
    pub fn suggest_call<A: Api>(name: &[u8]) -> Option<String> {
        let letters = Self::truncate_for_message(name).replace(|c: char| !c.is_alphabetic(), "");
        A::ACTIONS.contains(&&*letters).then(|| format!("call it: `return {letters}(...)`"))
    }

    pub fn into_argument_error(self, index: i32) -> NativeError {
        NativeError::Argument(index, self.into_lua_message())
    }

    fn into_lua_message(self) -> String {
        self.message + &self.hint.map_or_default(|hint| Self::HINT_SEPARATOR.to_owned() + &hint)
    }
}

impl From<ValueError> for NativeError {
    fn from(error: ValueError) -> Self {
        Self::Runtime(error.into_lua_message())
    }
}

/// The index of a string that each new Lua state interns, so that pushing it needs no hashing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InternedString(pub(crate) u16);

/// Defines an [`InternedString`] for each name, and `ALL`, the list of their texts.
macro_rules! interned_strings {
    ($($name:ident)*) => {
        #[allow(non_camel_case_types)]
        enum Position { $($name),* }
        $(
            #[allow(non_upper_case_globals)]
            pub const $name: $crate::scripting::InternedString = $crate::scripting::InternedString(Position::$name as u16);
        )*
        pub const ALL: &[&str] = &[$(stringify!($name)),*];
    };
}
pub(crate) use interned_strings;

/// A Rust value that converts to one Lua value.
pub(crate) trait Push {
    fn push(self, lua: &Lua);
}

macro_rules! implement_push {
    ($($type:ty => |$lua:ident, $value:ident| $body:expr;)*) => {
        $(impl Push for $type {
            #[inline]
            fn push(self, $lua: &Lua) {
                let $value = self;
                $body;
            }
        })*
    };
}

implement_push! {
    bool => |lua, value| lua.push_boolean(value);
    u16 => |lua, value| lua.push_integer(value.into());
    u32 => |lua, value| lua.push_integer(value.into());
    i32 => |lua, value| lua.push_integer(value.into());
    i64 => |lua, value| lua.push_integer(value);
    &str => |lua, value| lua.push_bytes(value.as_bytes());
    InternedString => |lua, string| lua.push_interned(string.0);
}

impl Lua {
    #[inline]
    pub(crate) fn push(&self, value: impl Push) {
        value.push(self);
    }

    /// Sets a field of the table on top.
    #[inline]
    pub(crate) fn set_field(&self, key: impl Push, value: impl Push) {
        self.set_field_with(key, || value.push(self));
    }

    /// Sets a field of the table on top to the value that `push` pushes.
    #[inline]
    pub(crate) fn set_field_with(&self, key: impl Push, push: impl FnOnce()) {
        key.push(self);
        push();
        self.pop_field();
    }

    /// Pushes a list of the values that `push` pushes for each item.
    #[inline]
    pub(crate) fn push_list<T>(&self, items: &[T], mut push: impl FnMut(&T)) {
        self.push_table(items.len(), 0);
        for (key, item) in (1..).zip(items) {
            push(item);
            self.raw_set_item(-2, key);
        }
    }

    /// Pushes a field of the table at the positive index `table`.
    #[inline]
    pub(crate) fn push_field(&self, table: i32, key: impl Push) -> LuaType {
        key.push(self);
        self.raw_get(table)
    }
}

/// The table on top of the stack, while a game adds its names to it.
pub struct Globals<'a, A>(pub(super) &'a Lua, pub(super) PhantomData<A>);

impl<A: Api> Globals<'_, A> {
    pub(crate) fn lua(&self) -> &Lua {
        self.0
    }

    /// Adds a function, which captures nothing and runs no Lua code.
    pub(crate) fn register_function<F>(&self, name: &str, function: F)
    where
        F: Fn(&mut A, &Lua) -> NativeResult + Copy + Send + 'static,
    {
        self.0.register_native(name, move |lua| lua.with_api(|api| function(api, lua)));
    }

    /// Adds `mark`. `read_position` reads its first arguments, and the one at `TEXT_INDEX` is the
    /// optional text, whose `__tostring` may call any other function.
    pub(crate) fn register_mark<F, const TEXT_INDEX: i32>(&self, read_position: F)
    where
        F: Fn(&mut A, &Lua) -> Result<[i32; 2], NativeError> + Copy + Send + 'static,
    {
        const COST: u64 = 100;
        const MAX_TEXT_BYTES: usize = 64;
        self.0.register_native("mark", move |lua| {
            let position = lua.with_api(|api| read_position(api, lua))?;
            lua.charge(COST)?;
            let text = match lua.type_of(TEXT_INDEX) {
                LuaType::Nil => String::new(),
                _ => text::truncate(
                    super::copy::copy_for_print(lua, TEXT_INDEX)?.to_string(),
                    MAX_TEXT_BYTES,
                ),
            };
            lua.context().marks.borrow_mut().push(Mark { position, text });
            Ok(0)
        });
    }
}

impl Lua {
    /// Sets a field of the table on top to a native function.
    pub(super) fn register_native(&self, name: &str, native: impl Native) {
        self.set_field_with(name, || {
            // With an upvalue it is a heap object, and so has a serial number.
            self.push_nil();
            self.push_native(native, 1);
        });
    }
}
