//! A string buffer for native functions, which is charged as it grows.

use super::compute_text_cost;
use crate::scripting::{Lua, NativeError};

pub struct StringBuffer<'a> {
    lua: &'a Lua,
    bytes: Vec<u8>,
}

impl<'a> StringBuffer<'a> {
    pub fn new(lua: &'a Lua) -> Self {
        Self { lua, bytes: Vec::new() }
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<(), NativeError> {
        let length = self.bytes.len();
        self.lua.charge(compute_text_cost(length + bytes.len()) - compute_text_cost(length))?;
        if length + bytes.len() > self.bytes.capacity() {
            // The buffer may double, and Lua then gets a copy of it.
            self.lua.check_memory(2 * (length + bytes.len()))?;
        }
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    pub fn push(self) {
        self.lua.push_bytes(&self.bytes);
    }
}
