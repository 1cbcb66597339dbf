//! The JSON form of a diagnostic, which version 1 of both replay files and results files embeds.
//! A change to a key or a variant changes both formats.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Diagnostic, DiagnosticData, Excerpt, Severity, StackFrame};

#[derive(Serialize, Deserialize)]
pub(super) struct DiagnosticV1 {
    severity: SeverityV1,
    file: String,
    line: Option<u32>,
    message: String,
    hint: Option<String>,
    note: Option<String>,
    excerpt: Option<ExcerptV1>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    traceback: Vec<StackFrameV1>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SeverityV1 {
    Error,
    Warning,
}

#[derive(Serialize, Deserialize)]
struct ExcerptV1 {
    text: String,
    caret: Range<usize>,
}

#[derive(Serialize, Deserialize)]
struct StackFrameV1 {
    file: String,
    line: Option<u32>,
    context: String,
}

impl From<Diagnostic> for DiagnosticV1 {
    fn from(diagnostic: Diagnostic) -> Self {
        let DiagnosticData { severity, file, line, message, hint, note, excerpt, traceback } =
            *diagnostic.0;
        let severity = match severity {
            Severity::Error => SeverityV1::Error,
            Severity::Warning => SeverityV1::Warning,
        };
        let excerpt = excerpt.map(|Excerpt { text, caret }| ExcerptV1 { text, caret });
        let traceback = (traceback.into_iter())
            .map(|StackFrame { file, line, context }| StackFrameV1 { file, line, context })
            .collect();
        Self { severity, file, line, message, hint, note, excerpt, traceback }
    }
}

impl From<DiagnosticV1> for Diagnostic {
    fn from(stored: DiagnosticV1) -> Self {
        let DiagnosticV1 { severity, file, line, message, hint, note, excerpt, traceback } = stored;
        let severity = match severity {
            SeverityV1::Error => Severity::Error,
            SeverityV1::Warning => Severity::Warning,
        };
        let excerpt = excerpt.map(|ExcerptV1 { text, caret }| Excerpt { text, caret });
        let traceback = (traceback.into_iter())
            .map(|StackFrameV1 { file, line, context }| StackFrame { file, line, context })
            .collect();
        Self(
            DiagnosticData { severity, file, line, message, hint, note, excerpt, traceback }.into(),
        )
    }
}
