//! `string.find`, `match`, `gmatch` and `gsub`, charged by the step.

use std::ops::Range;

use super::buffer::StringBuffer;
use super::compute_text_cost;
use super::pattern::{Capture, Matcher, PatternError};
use super::string::to_absolute_position;
use crate::scripting::ffi::upvalue_index;
use crate::scripting::{Lua, LuaType, NativeError, NativeResult};

const STEPS_PER_INSTRUCTION: u64 = 2;

pub fn install(lua: &Lua) {
    lua.register_native("find", find);
    lua.register_native("match", match_first);
    lua.register_native("gmatch", gmatch);
    lua.register_native("gsub", gsub);
}

struct Search<'a> {
    lua: &'a Lua,
    subject: &'a [u8],
    is_anchored: bool,
    matcher: Matcher<'a>,
}

impl<'a> Search<'a> {
    fn new(lua: &'a Lua, subject: &'a [u8], pattern: &'a [u8], may_anchor: bool) -> Self {
        let is_anchored = may_anchor && pattern.starts_with(b"^");
        let matcher = Matcher::new(subject, &pattern[is_anchored.into()..]);
        Self { lua, subject, is_anchored, matcher }
    }

    fn from_arguments(lua: &'a Lua) -> Result<Self, NativeError> {
        Ok(Self::new(lua, lua.check_bytes(1)?, lua.check_bytes(2)?, true))
    }

    /// The first match at or after offset `from` that does not end at `last_end`.
    fn find_next(
        &mut self,
        from: usize,
        last_end: Option<usize>,
    ) -> Result<Option<Range<usize>>, NativeError> {
        let max_steps = self.lua.context().meter.remaining_instructions() * STEPS_PER_INSTRUCTION;
        self.matcher.remaining_steps = max_steps;
        let starts =
            (from..=self.subject.len()).take(if self.is_anchored { 1 } else { usize::MAX });
        let match_range = starts.into_iter().find_map(|start| match self.matcher.match_at(start) {
            Ok(end) => end.filter(|&end| Some(end) != last_end).map(|end| Ok(start..end)),
            Err(error) => Some(Err(error)),
        });
        let steps = match match_range {
            Some(Err(PatternError::OutOfSteps)) => max_steps,
            _ => max_steps - self.matcher.remaining_steps,
        };
        self.lua.charge(steps / STEPS_PER_INSTRUCTION + 1)?;
        match_range.transpose().map_err(|error| match error {
            PatternError::OutOfSteps => NativeError::LimitExceeded,
            _ => NativeError::Runtime(error.to_string()),
        })
    }

    /// Pushes a capture. A pattern without any has the whole match as its first.
    fn push_capture(&self, index: usize, match_range: &Range<usize>) -> Result<(), NativeError> {
        let text = match self.matcher.captures.get(index) {
            Some(Capture::Text(text)) => text,
            None if index == 0 => match_range,
            Some(&Capture::Position(offset)) => {
                self.lua.push(offset as i64 + 1);
                return Ok(());
            }
            Some(Capture::Open(_)) => {
                return Err(NativeError::Runtime("unfinished capture".into()));
            }
            None => {
                let message = format!("invalid capture index %{} in replacement string", index + 1);
                return Err(NativeError::Runtime(message));
            }
        };
        self.lua.charge(compute_text_cost(text.len()))?;
        self.lua.push_bytes(&self.subject[text.clone()]);
        Ok(())
    }

    fn push_captures(&self, match_range: &Range<usize>, min_count: usize) -> NativeResult {
        let count = self.matcher.captures.len().max(min_count);
        self.lua.reserve(count)?;
        (0..count).try_for_each(|index| self.push_capture(index, match_range))?;
        Ok(count as i32)
    }
}

/// The start offset that the third argument gives. It may be past the end of the subject.
fn get_start_offset(lua: &Lua) -> Result<usize, NativeError> {
    let length = lua.check_bytes(1)?.len();
    Ok((to_absolute_position(lua.optional_integer(3, 1)?, length).clamp(1, length as i64 + 2) - 1)
        as usize)
}

fn return_nil(lua: &Lua) -> NativeResult {
    lua.push_nil();
    Ok(1)
}

fn find(lua: &Lua) -> NativeResult {
    let (mut search, pattern, from) =
        (Search::from_arguments(lua)?, lua.check_bytes(2)?, get_start_offset(lua)?);
    let Some(rest) = search.subject.get(from..) else { return return_nil(lua) };
    lua.charge(compute_text_cost(pattern.len()))?;
    let match_range =
        if lua.is_truthy(4) || !pattern.iter().any(|byte| b"^$*+?.([%-".contains(byte)) {
            let offset = memchr::memmem::find(rest, pattern);
            lua.charge(compute_text_cost(offset.unwrap_or(rest.len())))?;
            offset.map(|offset| from + offset..from + offset + pattern.len())
        } else {
            search.find_next(from, None)?
        };
    let Some(match_range) = match_range else { return return_nil(lua) };
    lua.push(match_range.start as i64 + 1);
    lua.push(match_range.end as i64);
    Ok(2 + search.push_captures(&match_range, 0)?)
}

fn match_first(lua: &Lua) -> NativeResult {
    let mut search = Search::from_arguments(lua)?;
    match search.find_next(get_start_offset(lua)?, None)? {
        Some(match_range) => search.push_captures(&match_range, 1),
        None => return_nil(lua),
    }
}

fn gmatch(lua: &Lua) -> NativeResult {
    lua.convert_to_string(2)?;
    let from = lua.scope(get_start_offset)?;
    lua.set_top(2);
    lua.push(from as i64);
    lua.push(false);
    lua.push_native(iterate_matches, 4);
    Ok(1)
}

/// Its upvalues are the subject, the pattern, the next offset, and whether a match ended there.
fn iterate_matches(lua: &Lua) -> NativeResult {
    let mut search = Search::new(
        lua,
        lua.check_bytes(upvalue_index(1))?,
        lua.check_bytes(upvalue_index(2))?,
        false,
    );
    let from = lua.check_integer(upvalue_index(3))? as usize;
    let Some(match_range) =
        search.find_next(from, lua.is_truthy(upvalue_index(4)).then_some(from))?
    else {
        return Ok(0);
    };
    lua.push(match_range.end as i64);
    lua.replace(upvalue_index(3));
    lua.push(true);
    lua.replace(upvalue_index(4));
    search.push_captures(&match_range, 1)
}

const REPLACEMENT: i32 = 3;

fn gsub(lua: &Lua) -> NativeResult {
    let mut search = Search::from_arguments(lua)?;
    let replacement_type = lua.type_of(REPLACEMENT);
    if !matches!(
        replacement_type,
        LuaType::Number | LuaType::String | LuaType::Table | LuaType::Function
    ) {
        return Err(lua.create_type_error(REPLACEMENT, "string/function/table"));
    }
    let max_count =
        lua.optional_integer(4, i64::MAX)?.min(if search.is_anchored { 1 } else { i64::MAX });
    let (mut buffer, mut last_end, mut count) = (StringBuffer::new(lua), None, 0);
    while count < max_count
        && let Some(match_range) = search.find_next(last_end.unwrap_or(0), last_end)?
    {
        buffer.append(&search.subject[last_end.unwrap_or(0)..match_range.start])?;
        match replacement_type {
            LuaType::Table | LuaType::Function => {
                append_lookup_result(&search, &match_range, &mut buffer)?
            }
            _ => append_template(&search, &match_range, &mut buffer)?,
        }
        (last_end, count) = (Some(match_range.end), count + 1);
    }
    buffer.append(&search.subject[last_end.unwrap_or(0)..])?;
    buffer.push();
    lua.push(count);
    Ok(2)
}

fn append_template(
    search: &Search,
    match_range: &Range<usize>,
    buffer: &mut StringBuffer,
) -> Result<(), NativeError> {
    let lua = search.lua;
    let mut template = lua.check_bytes(REPLACEMENT)?;
    while let Some(escape) = memchr::memchr(b'%', template) {
        lua.charge(1)?;
        buffer.append(&template[..escape])?;
        match template.get(escape + 1) {
            Some(b'%') => buffer.append(b"%")?,
            Some(b'0') => buffer.append(&search.subject[match_range.clone()])?,
            Some(digit @ b'1'..=b'9') => {
                search.push_capture((digit - b'1').into(), match_range)?;
                lua.scope(|lua| buffer.append(lua.check_bytes(-1)?))?;
                lua.pop(1);
            }
            _ => {
                return Err(NativeError::Runtime(
                    "invalid use of '%' in replacement string".into(),
                ));
            }
        }
        template = &template[escape + 2..];
    }
    buffer.append(template)
}

fn append_lookup_result(
    search: &Search,
    match_range: &Range<usize>,
    buffer: &mut StringBuffer,
) -> Result<(), NativeError> {
    let lua = search.lua;
    if lua.type_of(REPLACEMENT) == LuaType::Table {
        search.push_capture(0, match_range)?;
        lua.get(REPLACEMENT)?;
    } else {
        lua.push_copy(REPLACEMENT);
        lua.call(search.push_captures(match_range, 1)?, 1)?;
    }
    if lua.is_truthy(-1) {
        let create_error = |_| {
            NativeError::Runtime(format!(
                "invalid replacement value (a {})",
                lua.type_of(-1).name()
            ))
        };
        lua.scope(|lua| buffer.append(lua.check_bytes(-1).map_err(create_error)?))?;
    } else {
        buffer.append(&search.subject[match_range.clone()])?;
    }
    lua.pop(1);
    Ok(())
}
