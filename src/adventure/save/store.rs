//! The storage behind `save` and `restore`.

use std::path::PathBuf;

use thiserror::Error;

use crate::adventure::Source;
use crate::common::Diagnostic;

/// The messages are shown to the player.
#[derive(Debug, Error)]
pub enum SaveStoreError {
    #[error("There is no save called {name}.")]
    NotFound { name: String },
    #[error("{}", .0.format_headline())]
    Unreadable(Diagnostic),
    #[error("Not saved: {}", .0.format_headline())]
    Unwritable(Diagnostic),
    #[error("Not saved: {} exists, and is not a save.", .path.display())]
    WouldOverwrite { path: PathBuf },
    #[error("Not saved: the game has too many turns to be restored.")]
    TooLarge,
}

/// Storage for saves. `name` is the argument of `save` or `restore`.
pub trait SaveStore: Send + Sync {
    /// Stores `text`, and returns the name under which it is stored.
    fn store(&mut self, name: Option<&str>, text: &str) -> Result<String, SaveStoreError>;
    fn load(&mut self, name: Option<&str>) -> Result<Source, SaveStoreError>;
}

/// An in-memory store.
#[derive(Default)]
#[cfg(feature = "internals")]
pub struct MemorySaveStore(std::collections::BTreeMap<String, String>);

#[cfg(feature = "internals")]
impl SaveStore for MemorySaveStore {
    fn store(&mut self, name: Option<&str>, text: &str) -> Result<String, SaveStoreError> {
        let name = name.unwrap_or("quicksave");
        self.0.insert(name.into(), text.into());
        Ok(name.into())
    }

    fn load(&mut self, name: Option<&str>) -> Result<Source, SaveStoreError> {
        let name = name.unwrap_or("quicksave");
        let text =
            self.0.get(name).ok_or_else(|| SaveStoreError::NotFound { name: name.into() })?;
        Ok(Source::new(name, text))
    }
}
