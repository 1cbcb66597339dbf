//! A failed call, and its conversion to a diagnostic.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::copy::MAX_LINE_BYTES;
use super::ffi::{PRELUDE_CHUNK, SourceLocation};
use super::tokens::{Token, tokenize};
use super::{Api, Brain, Source, ValueError, hints};
use crate::common::{Diagnostic, StackFrame, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    Error,
    /// The brain returned a value that is not an action.
    NoAction,
    Budget,
    Memory,
    Time,
}

/// A call that failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    /// The chunk name: the role's name or a module's, and `.lua`.
    pub chunk: String,
    pub line: Option<u32>,
    pub message: String,
    /// The hint that came with the error. Without one, the diagnostic derives a hint from
    /// `message`.
    pub hint: Option<String>,
    /// The innermost call first. Each `file` is a chunk name. It is empty for a syntax error.
    pub traceback: Vec<StackFrame>,
}

impl Fault {
    pub(super) fn new(
        kind: FaultKind,
        main_chunk: &str,
        location: Option<SourceLocation>,
        message: String,
    ) -> Self {
        let (chunk, line) = location.map_or((main_chunk.to_owned(), None), |location| {
            (location.chunk, Some(location.line))
        });
        Self {
            kind,
            chunk,
            line,
            message: text::truncate(message, MAX_LINE_BYTES),
            hint: None,
            traceback: Vec::new(),
        }
    }

    /// If no call was on the stack, the fault's own position is the only frame.
    pub(super) fn with_traceback(self, mut traceback: Vec<StackFrame>) -> Box<Self> {
        if traceback.is_empty() {
            let (file, line) = (self.chunk.clone(), self.line);
            traceback.push(StackFrame { file, line, context: String::new() });
        }
        Box::new(Self { traceback, ..self })
    }

    /// The innermost source location at the start of `text` overrides `location`, where it was
    /// caught.
    pub(super) fn from_lua_error(
        main_chunk: &str,
        brain: &Brain,
        mut location: Option<SourceLocation>,
        text: &str,
    ) -> Self {
        let mut message = text;
        while let Some((chunk, rest)) = message.split_once(':')
            && let Some((line, rest)) = rest.split_once(": ")
            && let Ok(line) = line.parse()
        {
            if chunk == main_chunk || find_module(brain, chunk).is_some() {
                location = Some(SourceLocation { chunk: chunk.to_owned(), line });
            } else if chunk != PRELUDE_CHUNK {
                break;
            }
            message = rest;
        }
        let fault = Self::new(FaultKind::Error, main_chunk, location, message.to_owned());
        let (message, hint) = match fault.message.split_once(ValueError::HINT_SEPARATOR) {
            // Lua puts the reason for a bad argument, and so its hint, in parentheses.
            Some((message, hint)) if message.starts_with("bad argument") => {
                (format!("{message})"), hint.strip_suffix(')').unwrap_or(hint))
            }
            Some((message, hint)) => (message.to_owned(), hint),
            None => return fault,
        };
        Self { message, hint: Some(hint.to_owned()), ..fault }
    }

    /// The fault with its source line and a hint. `globals` are the names that every brain has.
    pub(super) fn to_diagnostic<A: Api>(&self, brain: &Brain, globals: &[String]) -> Diagnostic {
        let find_source = |chunk: &str| find_module(brain, chunk).unwrap_or(&brain.main);
        let source = find_source(&self.chunk);
        let traceback = self.traceback.iter().map(|frame| StackFrame {
            file: find_source(&frame.file).file.clone(),
            ..frame.clone()
        });
        let hint = self.hint.clone().or_else(|| hints::find_hint::<A>(self, source, globals));
        let diagnostic = Diagnostic::new(&source.file, &self.message)
            .with_hint(hint)
            .with_traceback(traceback.collect());
        match self.line {
            Some(line) => {
                // Lua puts the end of a file on the line after its last.
                let line = line.min(source.text.trim_end().lines().count() as u32).max(1);
                diagnostic
                    .with_line(&source.text, line, |text| find_quoted_token(&self.message, text))
            }
            None => diagnostic,
        }
    }
}

fn find_module<'b>(brain: &'b Brain, chunk: &str) -> Option<&'b Source> {
    brain.modules.get(chunk.strip_suffix(".lua")?)
}

/// The token of `line` that `message` quotes last.
fn find_quoted_token(message: &str, line: &str) -> Option<Range<usize>> {
    let tokens = tokenize(line);
    let quoted = message.split(['\'', '"']).skip(1).step_by(2).collect::<Vec<_>>();
    quoted.into_iter().rev().find_map(|name| {
        let is_named = |(token, span): &&(Token, Range<usize>)| {
            *token == Token::Text(name) || line[span.clone()] == *name
        };
        // Prefer a use of the name to its declaration.
        let is_defined = |span: &Range<usize>| line[..span.start].trim_end().ends_with("local");
        tokens.iter().filter(is_named).map(|(_, span)| span.clone()).min_by_key(is_defined)
    })
}

/// The line of the string literal `text`, if it occurs exactly once in `source`.
pub(super) fn find_string_line(source: &Source, text: &[u8]) -> Option<u32> {
    let text = str::from_utf8(text).ok()?;
    let tokens = tokenize(&source.text);
    let mut occurrences = tokens.iter().filter(|(token, _)| *token == Token::Text(text));
    let (_, span) = occurrences.next().filter(|_| occurrences.next().is_none())?;
    Some(source.text[..span.start].matches('\n').count() as u32 + 1)
}
