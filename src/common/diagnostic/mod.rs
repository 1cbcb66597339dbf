//! Errors and warnings about a user's file, with a position and a hint.

mod schema;

use std::fmt::{self, Display};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::{Deserialize, Serialize};

use self::schema::DiagnosticV1;
use super::text;

/// Whether a diagnostic stops the file from being used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// An error or a warning about one file. `Display` renders the source line with a caret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "DiagnosticV1", from = "DiagnosticV1")]
pub struct Diagnostic(Box<DiagnosticData>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiagnosticData {
    pub severity: Severity,
    pub file: String,
    /// One-based.
    pub line: Option<u32>,
    pub message: String,
    pub hint: Option<String>,
    /// Context, such as the unit and the tick.
    pub note: Option<String>,
    excerpt: Option<Excerpt>,
    /// For a fault of a running brain, the innermost call first.
    pub traceback: Vec<StackFrame>,
}

/// One call of a traceback.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StackFrame {
    pub file: String,
    pub line: Option<u32>,
    /// Such as `in function 'first'`. It may be empty.
    pub context: String,
}

impl Display for StackFrame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let separator = if self.context.is_empty() { "" } else { ": " };
        write!(f, "{}{line}{separator}{}", self.file, self.context)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    text: String,
    /// A byte range in `text`.
    caret: Range<usize>,
}

impl std::ops::Deref for Diagnostic {
    type Target = DiagnosticData;

    fn deref(&self) -> &DiagnosticData {
        &self.0
    }
}

impl Diagnostic {
    pub fn new(file: impl Display, message: impl Display) -> Self {
        Self(Box::new(DiagnosticData {
            severity: Severity::Error,
            file: file.to_string(),
            line: None,
            message: message.to_string(),
            hint: None,
            note: None,
            excerpt: None,
            traceback: Vec::new(),
        }))
    }

    pub fn new_too_large(file: impl Display, limit: usize) -> Self {
        let size = match limit {
            0..0x10_0000 => format!("{} KiB", limit >> 10),
            _ => format!("{} MiB", limit >> 20),
        };
        Self::new(file, format!("is larger than the limit of {size}"))
    }

    pub fn into_warning(mut self) -> Self {
        self.0.severity = Severity::Warning;
        self
    }

    pub fn with_hint(mut self, hint: impl Into<Option<String>>) -> Self {
        self.0.hint = hint.into();
        self
    }

    /// The same diagnostic, after an edit has moved its source line to `line`.
    pub fn with_moved_line(mut self, line: u32) -> Self {
        self.0.line = Some(line);
        self
    }

    pub fn with_note(mut self, note: String) -> Self {
        self.0.note = Some(note);
        self
    }

    pub fn with_traceback(mut self, traceback: Vec<StackFrame>) -> Self {
        self.0.traceback = traceback;
        self
    }

    /// A line for each frame of the traceback.
    pub fn format_traceback(&self) -> Vec<String> {
        self.traceback.iter().map(StackFrame::to_string).collect()
    }

    /// Sets the position to the byte range `span` of `source`, clipped to its first line.
    pub fn with_span(self, source: &str, span: Range<usize>) -> Self {
        let start = source.floor_char_boundary(span.start);
        let before = &source[..start];
        let column = start - before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = before.bytes().filter(|&byte| byte == b'\n').count() as u32 + 1;
        self.with_line(source, line, |_| Some(column..column + span.len()))
    }

    /// Sets the position to `line` of `source`. The caret covers the byte range that `find_span`
    /// returns for that line's text, or else the whole line.
    pub fn with_line(
        mut self,
        source: &str,
        line: u32,
        find_span: impl FnOnce(&str) -> Option<Range<usize>>,
    ) -> Self {
        const CONTEXT_BYTES: usize = 200;
        self.0.line = Some(line);
        self.0.excerpt = source.lines().nth(line.saturating_sub(1) as usize).map(|text| {
            let trimmed_span = text.len() - text.trim_start().len()..text.trim_end().len();
            let caret = find_span(text).unwrap_or(trimmed_span);
            let start = text.floor_char_boundary(caret.start);
            let end = text.ceil_char_boundary(caret.end.clamp(start, start + CONTEXT_BYTES));
            let excerpt_start = text.floor_char_boundary(start.saturating_sub(CONTEXT_BYTES));
            let excerpt_end = text.floor_char_boundary(end + CONTEXT_BYTES);
            Excerpt {
                text: text[excerpt_start..excerpt_end].to_owned(),
                caret: start - excerpt_start..end - excerpt_start,
            }
        });
        self
    }

    /// Returns a copy with shortened paths. It has the source line only if `includes_source`.
    pub fn redact_for_sharing(&self, includes_source: bool) -> Self {
        let mut shared = self.clone();
        shared.0.file = text::keep_last_segments(&self.file, 2);
        shared.0.excerpt.take_if(|_| !includes_source);
        for frame in &mut shared.0.traceback {
            frame.file = text::keep_last_segments(&frame.file, 2);
            if !includes_source {
                frame.context.clear();
            }
        }
        shared
    }

    /// The source line at the position. A long line is truncated around the caret.
    pub fn source_line(&self) -> Option<&str> {
        self.excerpt.as_ref().map(|excerpt| excerpt.text.as_str())
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// `file:line: message`, for lists.
    pub fn format_headline(&self) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        text::escape_controls(&format!("{}{line}: {}", self.file, self.message)).into_owned()
    }

    /// The headline, followed by the hint.
    pub fn format_summary(&self) -> String {
        let hint = self.hint.as_ref().map(|hint| format!(" ({})", text::escape_controls(hint)));
        self.format_headline() + &hint.unwrap_or_default()
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let file = text::escape_controls(&self.file);
        let mut group = match (self.line, &self.excerpt) {
            (None, _) => Group::with_title(level.primary_title(self.format_headline())),
            (Some(line), None) => level
                .primary_title(text::escape_controls(&self.message))
                .element(Origin::path(file).line(line as usize)),
            (Some(line), Some(Excerpt { text, caret })) => {
                level.primary_title(text::escape_controls(&self.message)).element(
                    Snippet::source(text)
                        .path(file)
                        .line_start(line as usize)
                        // A diagnostic that was read from a file may have any span.
                        .annotations(
                            text.get(caret.clone())
                                .map(|_| AnnotationKind::Primary.span(caret.clone())),
                        ),
                )
            }
        };
        for (level, annotation) in [(Level::NOTE, &self.note), (Level::HELP, &self.hint)] {
            if let Some(annotation) = annotation {
                group = group.element(level.message(text::escape_controls(annotation)));
            }
        }
        if !self.traceback.is_empty() {
            let frames = self.format_traceback().join("\n");
            group = group.element(Level::NOTE.with_name("traceback").message(frames));
        }
        f.write_str(&text::escape_controls(&Renderer::plain().render(&[group])))
    }
}

impl std::error::Error for Diagnostic {}

/// A list of diagnostics, so that one run reports all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    /// Returns `Ok(value)` if the list is empty, and otherwise `Err(self)`.
    pub fn into_result<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }

    /// Returns the value of `result`, or appends its diagnostics and returns `None`.
    pub fn collect_errors<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result.map_err(|diagnostics| self.extend(diagnostics.into())).ok()
    }
}

/// Skips duplicates: both sides may play one team, and several brains may require one module.
impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        for diagnostic in diagnostics {
            if !self.0.contains(&diagnostic) {
                self.0.push(diagnostic);
            }
        }
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rendered: Vec<String> = self.0.iter().map(Diagnostic::to_string).collect();
        f.write_str(&rendered.join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}
