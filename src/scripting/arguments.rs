//! The arguments of a native function, checked as Lua's own library checks them.

use super::{Lua, LuaType, NativeError};

impl Lua {
    pub(crate) fn create_type_error(&self, index: i32, expected: &str) -> NativeError {
        let actual = if index > self.top() { "no value" } else { self.type_of(index).name() };
        NativeError::Argument(index, format!("{expected} expected, got {actual}"))
    }

    #[inline]
    pub(crate) fn check_type(&self, index: i32, expected: LuaType) -> Result<(), NativeError> {
        if self.type_of(index) == expected {
            Ok(())
        } else {
            Err(self.create_type_error(index, expected.name()))
        }
    }

    #[inline]
    pub(crate) fn check_integer(&self, index: i32) -> Result<i64, NativeError> {
        self.as_integer(index).ok_or_else(|| match self.as_number(index) {
            Some(_) => NativeError::Argument(index, "number has no integer representation".into()),
            None => self.create_type_error(index, "number"),
        })
    }

    #[inline]
    pub(crate) fn optional_integer(&self, index: i32, default: i64) -> Result<i64, NativeError> {
        if self.type_of(index) == LuaType::Nil { Ok(default) } else { self.check_integer(index) }
    }

    #[inline]
    pub(crate) fn check_number(&self, index: i32) -> Result<f64, NativeError> {
        self.as_number(index).ok_or_else(|| self.create_type_error(index, "number"))
    }

    /// A string, or a number converted to one. Its slot is pinned, as by [`Self::as_bytes`].
    #[inline]
    pub(crate) fn check_bytes(&self, index: i32) -> Result<&[u8], NativeError> {
        self.clear_nan_sign(index);
        self.as_bytes(index).ok_or_else(|| self.create_type_error(index, "string"))
    }

    /// As [`Self::check_bytes`], but leaves the slot unpinned.
    #[inline]
    pub(crate) fn convert_to_string(&self, index: i32) -> Result<(), NativeError> {
        self.scope(|lua| lua.check_bytes(index).map(drop))
    }

    /// The sign of NaN differs between processors, so it is cleared before it can become visible.
    pub(super) fn clear_nan_sign(&self, index: i32) {
        if self.type_of(index) == LuaType::Number && self.as_number(index).is_some_and(f64::is_nan)
        {
            let index = self.absolute_index(index);
            self.push_number(f64::from_bits(0x7ff8 << 48));
            self.replace(index);
        }
    }

    /// Makes room on the stack for `slots` values, plus room for temporaries.
    pub(crate) fn reserve(&self, slots: usize) -> Result<(), NativeError> {
        const TEMPORARY_SLOTS: i32 = 16;
        match i32::try_from(slots) {
            Ok(slots) if self.try_reserve(slots.saturating_add(TEMPORARY_SLOTS)) => Ok(()),
            _ => Err(NativeError::Runtime("stack overflow".into())),
        }
    }
}
