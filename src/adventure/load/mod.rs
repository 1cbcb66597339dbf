//! Builds a [`World`] from source files. Recoverable errors are reported, and loading continues.

mod actions;
mod clusters;
mod diagnostics;
mod dot;
mod entities;
mod json;
mod node;
pub(super) mod raw;
mod stag;

use std::sync::Arc;

pub(super) use self::diagnostics::DiagnosticCollector;
pub(super) use self::json::IdTable;
use super::World;
use crate::common::{Diagnostic, Diagnostics, text};

/// The maximum size of one file of an adventure, in bytes.
pub const MAX_FILE_BYTES: usize = 8 << 20;

/// A source file: its name for diagnostics, and its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// The expected encoding and the offset in `text` of the first sequence that is invalid in it.
    encoding_error: Option<(&'static str, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    Json,
    Xml,
    Dot,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text.replace("\r\n", "\n"), encoding_error: None }
    }

    /// Decodes a file: UTF-8, or UTF-16 with a byte order mark. Each malformed sequence becomes
    /// U+FFFD, and loading the source reports the first as an error.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Self {
        let encoding_error = text::find_encoding_error(bytes)
            .map(|(encoding, prefix)| (encoding, text::normalize_line_endings(&prefix).len()));
        let text = text::normalize_line_endings(&text::decode(bytes));
        Self { name: name.into(), text, encoding_error }
    }

    /// Detects the syntax from the file extension, or else from the first character.
    fn detect_syntax(&self) -> Syntax {
        let extension = self.name.rsplit('.').next().unwrap_or_default().to_lowercase();
        match (extension.as_str(), self.text.trim_start().chars().next()) {
            ("json", _) => Syntax::Json,
            ("xml", _) => Syntax::Xml,
            ("dot" | "gv", _) => Syntax::Dot,
            (_, Some('{')) => Syntax::Json,
            (_, Some('<')) => Syntax::Xml,
            _ => Syntax::Dot,
        }
    }

    pub(super) fn check_size(&self) -> Result<(), Diagnostic> {
        if self.text.len() > MAX_FILE_BYTES {
            return Err(Diagnostic::new_too_large(&self.name, MAX_FILE_BYTES));
        }
        Ok(())
    }
}

/// A playable adventure, with the warnings and recoverable errors from loading it.
#[derive(Debug)]
pub struct Adventure {
    pub world: Arc<World>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Adventure {
    /// Loads a JSON file, or STAG's entities and actions in either order.
    pub fn load(sources: &[Source]) -> Result<Self, Diagnostics> {
        let mut loaded = LoadResult::new(sources)?;
        match loaded.world.take() {
            Some(world) => {
                Ok(Self { world: Arc::new(world), diagnostics: loaded.into_diagnostics() })
            }
            None => Err(Diagnostics(loaded.into_diagnostics())),
        }
    }
}

/// The result of parsing the files, with collectors that still accept diagnostics.
pub(super) struct LoadResult<'s> {
    pub world: Option<World>,
    /// The diagnostics of the file that defines the rooms.
    pub rooms: DiagnosticCollector<'s>,
    pub actions: Option<DiagnosticCollector<'s>>,
}

impl<'s> LoadResult<'s> {
    pub fn new(sources: &'s [Source]) -> Result<Self, Diagnostic> {
        sources.iter().try_for_each(Source::check_size)?;
        let is_dot = |source: &Source| source.detect_syntax() == Syntax::Dot;
        let (rooms, actions) = match sources {
            [only] if only.detect_syntax() != Syntax::Xml => (only, None),
            [one, other] if is_dot(one) && !is_dot(other) => (one, Some(other)),
            [one, other] if is_dot(other) && !is_dot(one) => (other, Some(one)),
            _ => {
                let names: Vec<&str> = sources.iter().map(|it| it.name.as_str()).collect();
                let message = "an adventure is one JSON file, or a DOT file of entities \
                            with an XML or JSON file of actions";
                return Err(Diagnostic::new(names.join(", "), message));
            }
        };
        let is_stag = is_dot(rooms);
        let (mut rooms, mut actions) =
            (DiagnosticCollector::new(rooms), actions.map(DiagnosticCollector::new));
        let world = if is_stag {
            stag::load_world(&mut rooms, actions.as_mut())
        } else {
            json::load_world(&mut rooms)
        };
        Ok(Self { world, rooms, actions })
    }

    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        std::iter::once(self.rooms)
            .chain(self.actions)
            .flat_map(DiagnosticCollector::into_diagnostics)
            .collect()
    }
}

/// Normalizes line endings and escapes control characters.
fn sanitize_text(raw: &str) -> String {
    text::escape_controls(&raw.replace("\r\n", "\n")).into_owned()
}

/// As [`sanitize_text`], on one line with single spaces.
fn sanitize_name(raw: &str) -> String {
    sanitize_text(&raw.split_whitespace().collect::<Vec<_>>().join(" "))
}
