//! Utilities for all other modules: diagnostics, text decoding, file I/O and shell quoting.

mod diagnostic;
#[cfg(not(target_family = "wasm"))]
pub mod files;
pub mod shell;
pub mod text;

pub use diagnostic::{Diagnostic, Diagnostics, Severity, StackFrame};
