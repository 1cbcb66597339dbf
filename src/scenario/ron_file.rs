//! Parses RON so that every diagnostic has its position, and formats RON for people to edit.

use std::fmt::Display;

use ron::error::Error;
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::Deserialize;

use super::RuleError;
use crate::common::{Diagnostic, Diagnostics, text};

/// The size limit of a scenario file.
pub const MAX_FILE_BYTES: usize = 16 << 20;
const MAX_DIAGNOSTICS: usize = 50;
const MAX_MESSAGE_BYTES: usize = 1024;

/// A value that is parsed later. It is a slice of the file's text, which gives its position.
pub type Raw<'t> = &'t RawValue;

pub struct RonFile<'t> {
    file: &'t str,
    text: &'t str,
    diagnostics: Diagnostics,
}

impl<'t> RonFile<'t> {
    pub fn new(file: &'t str, text: &'t str) -> Self {
        Self { file, text, diagnostics: Diagnostics::default() }
    }

    pub fn parse_file<T: Deserialize<'t>>(&mut self) -> Option<T> {
        if self.text.len() > MAX_FILE_BYTES {
            self.diagnostics.0.push(Diagnostic::new_too_large(self.file, MAX_FILE_BYTES));
            return None;
        }
        self.parse(self.text)
    }

    pub fn parse_value<T: Deserialize<'t>>(&mut self, raw: Raw<'t>) -> Option<T> {
        self.parse(raw.get_ron())
    }

    fn parse<T: Deserialize<'t>>(&mut self, source: &'t str) -> Option<T> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let error = match options.from_str(source) {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        let get_offset = |position: ron::error::Position| {
            let line_start: usize =
                source.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
            source[line_start..]
                .char_indices()
                .nth(position.col - 1)
                .map_or(source.len(), |(index, _)| line_start + index)
        };
        let (start, end) = (get_offset(error.span.start), get_offset(error.span.end));
        let hint = match &error.code {
            Error::NoSuchStructField { expected, found, .. }
            | Error::NoSuchEnumVariant { expected, found, .. } => {
                text::suggest_correction(found, expected.iter().copied())
            }
            _ => None,
        };
        self.report_with_hint(source[start.min(end)..end].trim_start(), error.code, hint);
        None
    }

    /// Adds a diagnostic at `location`, which is a slice of the file's text.
    pub fn report(&mut self, location: &str, message: impl Display) {
        self.report_with_hint(location, message, None);
    }

    pub fn report_with_hint(
        &mut self,
        location: &str,
        message: impl Display,
        hint: Option<String>,
    ) {
        if self.accepts_diagnostics() {
            let start = location.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
            let diagnostic =
                Diagnostic::new(self.file, text::truncate(message.to_string(), MAX_MESSAGE_BYTES));
            let span = start.min(self.text.len())..start.saturating_add(location.len());
            self.diagnostics.0.push(diagnostic.with_hint(hint).with_span(self.text, span));
        }
    }

    /// Calls `set` with each of `settings`, which are a key, its location and its value.
    pub fn apply_settings(
        &mut self,
        settings: &[(&str, &str, Raw<'t>)],
        mut set: impl FnMut(&str, i64) -> Result<(), RuleError>,
    ) {
        let mut seen_keys = std::collections::BTreeSet::new();
        for &(key, location, value) in settings {
            if !seen_keys.insert(key) {
                self.report(location, format!("{key} is set twice"));
            } else if let Some(Err(error)) = self.parse_value(value).map(|value| set(key, value)) {
                self.report(location, error);
            }
        }
    }

    /// Whether another diagnostic would be kept.
    pub fn accepts_diagnostics(&self) -> bool {
        self.diagnostics.0.len() < MAX_DIAGNOSTICS
    }

    pub fn is_valid(&self) -> bool {
        self.diagnostics.0.is_empty()
    }

    /// `value`, if there is one and nothing was reported.
    pub fn finish<T>(self, value: Option<T>) -> Result<T, Diagnostics> {
        value.filter(|_| self.is_valid()).ok_or(self.diagnostics)
    }
}

/// The text of `raw`, without surrounding whitespace and comments.
pub fn get_source_text(raw: Raw<'_>) -> &str {
    raw.trim().get_ron()
}

/// A struct whose field names are checked by the caller: `(key: value, ...)`.
#[derive(Default)]
pub struct Fields<'t>(pub Vec<(&'t str, Raw<'t>)>);

impl<'de: 't, 't> Deserialize<'de> for Fields<'t> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> serde::de::Visitor<'de> for Visitor {
            type Value = Fields<'de>;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("(key: value, ...)")
            }

            fn visit_map<A: serde::de::MapAccess<'de>>(
                self,
                mut map: A,
            ) -> Result<Fields<'de>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .collect::<Result<_, _>>()
                    .map(Fields)
            }
        }
        deserializer.deserialize_struct("", &[], Visitor)
    }
}

/// A whole scenario file: its name and description, unless they are empty, and then `lines`.
pub fn format_file([name, description]: [&str; 2], lines: Vec<String>) -> String {
    let metadata = [("name", name), ("about", description)].into_iter();
    let metadata = metadata.filter(|(_, value)| !value.is_empty());
    let metadata = metadata.map(|(key, value)| format!("{key}: {},", quote_string(value)));
    format!("(\n    {}\n)\n", metadata.chain(lines).collect::<Vec<_>>().join("\n    "))
}

pub fn quote_string(text: &str) -> String {
    ron::to_string(text).expect("a string is serializable")
}

/// One line for each item between `open` and `close`, or no lines if there are no items.
pub fn format_block(open: &str, items: impl Iterator<Item = String>, close: &str) -> Vec<String> {
    let items: Vec<_> = items.map(|item| format!("    {item},")).collect();
    if items.is_empty() { items } else { [vec![open.into()], items, vec![close.into()]].concat() }
}
