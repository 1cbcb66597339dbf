//! Collects the diagnostics of one file.

use std::fmt::Display;

use super::Source;
use crate::adventure::world::Span;
use crate::common::{Diagnostic, Severity, text};

/// Locating a diagnostic takes a pass over the file, so those beyond this number are only counted.
const MAX_DIAGNOSTIC_COUNT: usize = 200;
/// How many names are compared with an unknown one, for a hint.
const MAX_SUGGESTION_CANDIDATES: usize = 2000;
const MAX_MESSAGE_BYTES: usize = 600;

pub struct DiagnosticCollector<'s> {
    pub source: &'s Source,
    diagnostics: Vec<Diagnostic>,
    omitted_count: usize,
    error_count: usize,
}

impl<'s> DiagnosticCollector<'s> {
    pub fn new(source: &'s Source) -> Self {
        let mut diagnostics =
            Self { source, diagnostics: Vec::new(), omitted_count: 0, error_count: 0 };
        let build_hint = || Some("save the file as UTF-8".into());
        if source.text.bytes().take(2).any(|byte| byte == 0) {
            // ASCII text in UTF-16 without a byte order mark is well-formed UTF-8.
            let message = "the file is not UTF-8 text: it has NUL bytes";
            diagnostics.report_diagnostic(Severity::Error, &(0..1), message, build_hint);
        } else if let Some((encoding, offset)) = source.encoding_error {
            let message = format_args!("the file is not valid {encoding}: invalid byte sequence");
            diagnostics.report_diagnostic(
                Severity::Error,
                &(offset..offset + 1),
                message,
                build_hint,
            );
        }
        diagnostics
    }

    pub fn is_full(&self) -> bool {
        self.diagnostics.len() >= MAX_DIAGNOSTIC_COUNT
    }

    pub fn has_errors(&self) -> bool {
        self.error_count > 0
    }

    pub fn report_error(&mut self, span: &Span, message: impl Display) {
        self.report_diagnostic(Severity::Error, span, message, || None);
    }

    pub fn report_warning(&mut self, span: &Span, message: impl Display) {
        self.report_diagnostic(Severity::Warning, span, message, || None);
    }

    /// Reports that `name` is not among the `known` names of a `noun`.
    pub fn report_unknown<'k>(
        &mut self,
        severity: Severity,
        (noun, name, span): (&str, &str, &Span),
        known: impl IntoIterator<Item = &'k str>,
    ) {
        // Edit distance is meaningless for numeric ids.
        let build_hint = || {
            let suggestion =
                text::find_nearest_word(name, known.into_iter().take(MAX_SUGGESTION_CANDIDATES))
                    .filter(|_| name.parse::<i64>().is_err());
            suggestion.map(|suggestion| format!("did you mean `{suggestion}`?"))
        };
        self.report_diagnostic(
            severity,
            span,
            format_args!("there is no {noun} `{name}`"),
            build_hint,
        );
    }

    pub fn report_diagnostic(
        &mut self,
        severity: Severity,
        span: &Span,
        message: impl Display,
        hint: impl FnOnce() -> Option<String>,
    ) {
        self.error_count += usize::from(severity == Severity::Error);
        if self.is_full() {
            self.omitted_count += 1;
            return;
        }
        let message = text::truncate(message.to_string(), MAX_MESSAGE_BYTES);
        let diagnostic =
            Diagnostic::new(&self.source.name, message).with_span(&self.source.text, span.clone());
        let diagnostic = diagnostic.with_hint(hint());
        self.diagnostics.push(if severity == Severity::Error {
            diagnostic
        } else {
            diagnostic.into_warning()
        });
    }

    /// A warning about the file as a whole.
    pub fn warn_about_file(&mut self, message: impl Display, note: Option<String>) {
        let diagnostic = Diagnostic::new(&self.source.name, message).into_warning();
        self.diagnostics.push(note.into_iter().fold(diagnostic, Diagnostic::with_note));
    }

    /// In file order, after any encoding error, which may be the cause of the others.
    pub fn into_diagnostics(mut self) -> Vec<Diagnostic> {
        let first_sorted = usize::from(self.source.encoding_error.is_some());
        self.diagnostics[first_sorted..]
            .sort_by_key(|diagnostic| diagnostic.line.unwrap_or(u32::MAX));
        if self.omitted_count > 0 {
            let message =
                format!("has {} not shown", text::pluralize(self.omitted_count, "more diagnostic"));
            let summary = Diagnostic::new(&self.source.name, message);
            let listed_error_count =
                self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
            self.diagnostics.push(if self.error_count > listed_error_count {
                summary
            } else {
                summary.into_warning()
            });
        }
        self.diagnostics
    }

    /// Returns the byte offset of `line`, counted from 1, and the text from that offset on.
    pub fn find_line(&self, line: usize) -> (usize, &'s str) {
        let before = self.source.text.split_inclusive('\n').take(line.saturating_sub(1));
        let start = before.map(str::len).sum();
        (start, &self.source.text[start..])
    }
}
