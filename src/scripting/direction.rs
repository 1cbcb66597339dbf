//! Directions as the arguments of Lua functions.

use super::{Lua, LuaType, NativeError, ValueError};
use crate::common::text;
use crate::engine::Direction;

impl Direction {
    /// The argument at `index` of a brain's call.
    #[inline]
    pub(crate) fn from_argument(lua: &Lua, index: i32) -> Result<Self, NativeError> {
        if lua.type_of(index) != LuaType::String {
            return Err(lua.create_type_error(index, "direction"));
        }
        let name = lua.check_bytes(index)?;
        Self::from_name(name)
            .ok_or_else(|| Self::describe_invalid_name(name).into_argument_error(index))
    }

    /// The error for a name that is not a direction.
    #[cold]
    pub(crate) fn describe_invalid_name(name: &[u8]) -> ValueError {
        const FULL_NAMES: [&str; 8] =
            ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];
        const SCREEN_NAMES: [&str; 8] =
            ["up", "upright", "right", "downright", "down", "downleft", "left", "upleft"];
        let name = ValueError::truncate_for_message(name);
        let letters = name.replace(|c: char| !c.is_alphabetic(), "");
        let names = [Self::NAMES, FULL_NAMES, SCREEN_NAMES].concat();
        let nearest = text::find_nearest_word(&letters, names.iter().copied());
        let hint = match names.iter().position(|candidate| Some(*candidate) == nearest) {
            Some(index) => format!("did you mean {:?}?", Self::NAMES[index % 8]),
            None => format!("the directions are {}", Self::NAMES.join(" ")),
        };
        ValueError { message: format!("{name:?} is no direction"), hint: Some(hint) }
    }
}
