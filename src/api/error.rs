//! The library's error type.

use std::fmt;

use crate::common::{Diagnostic, Diagnostics};
use crate::engine::NoPendingRequest;

/// Everything that is wrong with an input. It displays each file, line and cause, as the command
/// line does.
#[derive(thiserror::Error)]
#[error("{0}")]
pub struct Error(Diagnostics);

impl Error {
    pub(super) fn new(diagnostics: impl Into<Diagnostics>) -> Self {
        Self(diagnostics.into())
    }
}

/// The same as `Display`, because a `main` that returns an error prints it with `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl From<NoPendingRequest> for Error {
    fn from(error: NoPendingRequest) -> Self {
        Self::new(Diagnostic::new("the command", error))
    }
}
