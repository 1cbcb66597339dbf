//! Saved games as files.

use std::path::{Path, PathBuf};

use crate::adventure::{SaveStore, SaveStoreError, Source, is_save};
use crate::common::files;

/// About a million turns.
const MAX_SAVE_BYTES: usize = 16 << 20;

pub struct FileSaveStore {
    default_path: PathBuf,
}

impl FileSaveStore {
    /// By default, a save goes to the current directory under the adventure's name.
    pub fn new(adventure: &Path) -> Self {
        let path = std::path::absolute(adventure).unwrap_or_else(|_| adventure.to_owned());
        // Many STAG games have an `entities.dot`, and differ only in its directory.
        let mut titles = path.ancestors().filter_map(Path::file_stem);
        let title = titles.find(|title| !title.eq_ignore_ascii_case("entities"));
        Self { default_path: Path::new(title.unwrap_or_default()).with_added_extension("save") }
    }

    fn resolve_path<'a>(&'a self, name: Option<&'a str>) -> &'a Path {
        name.map_or(&self.default_path, |name| Path::new(name.trim_matches('"')))
    }
}

impl SaveStore for FileSaveStore {
    fn store(&mut self, name: Option<&str>, text: &str) -> Result<String, SaveStoreError> {
        let path = self.resolve_path(name);
        let contains_save =
            || files::read_text(path, MAX_SAVE_BYTES).is_ok_and(|old| is_save(&old));
        let is_empty = || path.metadata().is_ok_and(|metadata| metadata.len() == 0);
        // A dangling symbolic link counts as an existing file.
        if path.symlink_metadata().is_ok() && !(path.is_file() && (is_empty() || contains_save())) {
            return Err(SaveStoreError::WouldOverwrite { path: path.to_owned() });
        }
        if text.len() > MAX_SAVE_BYTES {
            return Err(SaveStoreError::TooLarge);
        }
        files::write(path, text).map_err(SaveStoreError::Unwritable)?;
        Ok(path.display().to_string())
    }

    fn load(&mut self, name: Option<&str>) -> Result<Source, SaveStoreError> {
        let path = self.resolve_path(name);
        let text = files::read_text(path, MAX_SAVE_BYTES).map_err(SaveStoreError::Unreadable)?;
        Ok(Source::new(&path.display().to_string(), &text))
    }
}
