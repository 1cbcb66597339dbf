//! Edits to brains that are not saved yet. Each has a file of its own in `drafts/`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::schema::DraftV1;
use super::{MAX_FILE_BYTES, Storage};
use crate::common::{Diagnostic, Diagnostics, text};
use crate::gui::platform;

pub(super) const DIRECTORY: &str = "drafts";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// The file that is being edited.
    pub path: PathBuf,
    /// The file's text when the editing began.
    pub base: Arc<str>,
    pub text: Arc<str>,
}

impl Draft {
    pub(super) fn parse(path: &Path, json: &[u8]) -> Result<Self, Diagnostic> {
        serde_json::from_str::<DraftV1>(&text::decode(json))
            .map(Self::from)
            .map_err(|error| Diagnostic::new(path.display(), format!("invalid draft: {error}")))
    }

    pub(super) fn to_json(&self) -> Result<String, Diagnostic> {
        serde_json::to_string(&DraftV1::from(self.clone()))
            .map_err(|error| Diagnostic::new(self.path.display(), error))
    }
}

impl Storage {
    fn get_draft_path(&self, edited_path: &Path) -> PathBuf {
        // On Windows, equal paths may have different separators.
        let edited_path: PathBuf = edited_path.components().collect();
        let hash = xxhash_rust::xxh3::xxh3_64(edited_path.as_os_str().as_encoded_bytes());
        self.root.join(DIRECTORY).join(format!("{hash:016x}.json"))
    }

    /// Reads every draft again. A draft that could not be written stays as it is in memory.
    pub(super) fn load_drafts(&mut self) -> Result<(), Diagnostics> {
        let mut diagnostics = Diagnostics::default();
        self.drafts.retain(|path, _| self.unwritten_drafts.contains(path));
        let paths = platform::list_directory(&self.root.join(DIRECTORY));
        for path in paths.iter().filter(|path| platform::has_extension(path, "json")) {
            // Another window may have removed it since it was listed.
            let result = self.load_draft(path).or_else(|error| match platform::exists(path) {
                true => Err(self.move_to_recovered(path, error)),
                false => Ok(()),
            });
            diagnostics.collect_errors(result);
        }
        diagnostics.into_result(())
    }

    fn load_draft(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let draft = Draft::parse(path, &platform::read_file(path, MAX_FILE_BYTES)?)?;
        // A file synchronizer may have made a copy under another name.
        let expected_path = self.get_draft_path(&draft.path);
        if path != expected_path {
            self.rename(path, &expected_path)?;
        }
        self.drafts.entry(draft.path.clone()).or_insert(draft);
        Ok(())
    }

    pub fn get_draft(&self, path: &Path) -> Option<&Draft> {
        self.drafts.get(path)
    }

    /// The draft of the file `path`, or those of the files below that directory.
    pub fn list_drafts(&self, path: &Path) -> impl Iterator<Item = &Draft> {
        self.drafts.values().filter(move |draft| draft.path.starts_with(path))
    }

    /// Records that the file at `path`, whose saved text is `saved_text`, now reads `text`.
    pub fn update_draft(
        &mut self,
        path: &Path,
        saved_text: &Arc<str>,
        text: &str,
    ) -> Result<(), Diagnostic> {
        let base = self.get_draft(path).map_or(saved_text, |draft| &draft.base).clone();
        if *base == *text && base == *saved_text {
            return self.discard_drafts(path);
        }
        self.write_draft(Draft { path: path.to_owned(), base, text: text.into() })
    }

    pub(super) fn write_draft(&mut self, draft: Draft) -> Result<(), Diagnostic> {
        let path = draft.path.clone();
        let result = draft.to_json().and_then(|json| self.write(&self.get_draft_path(&path), json));
        match result {
            Ok(()) => self.unwritten_drafts.remove(&path),
            Err(_) => self.unwritten_drafts.insert(path.clone()),
        };
        self.revision += 1;
        self.drafts.insert(path, draft);
        result
    }

    /// Discards what [`Self::list_drafts`] lists.
    pub fn discard_drafts(&mut self, path: &Path) -> Result<(), Diagnostic> {
        self.revision += 1;
        let paths: Vec<_> = self.list_drafts(path).map(|draft| draft.path.clone()).collect();
        for path in paths {
            self.drafts.remove(&path);
            self.unwritten_drafts.remove(&path);
            if platform::exists(&self.get_draft_path(&path)) {
                platform::remove(&self.get_draft_path(&path))?;
            }
        }
        Ok(())
    }

    pub(super) fn move_drafts(&mut self, from: &Path, to: &Path) -> Result<(), Diagnostic> {
        let moved = self.drafts.values().filter_map(|draft| {
            Some(Draft { path: platform::rebase_path(&draft.path, from, to)?, ..draft.clone() })
        });
        for draft in moved.collect::<Vec<_>>() {
            self.write_draft(draft)?;
        }
        self.discard_drafts(from)
    }

    /// What saving the draft of `path` would destroy, if anything.
    pub fn describe_save_conflict(&self, path: &Path) -> Option<&'static str> {
        let draft = self.get_draft(path).filter(|_| platform::exists(path))?;
        let saved_text = platform::read_text(path, MAX_FILE_BYTES);
        if !saved_text.is_ok_and(|saved| saved == *draft.base) {
            return Some("Another program has changed this file since you began to edit it.");
        }
        (draft.base.contains(char::REPLACEMENT_CHARACTER))
            .then_some("This file has bytes that are not UTF-8, and saving replaces them.")
    }

    pub fn save_draft(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let Some(text) = self.get_draft(path).map(|draft| draft.text.clone()) else {
            return Ok(());
        };
        self.write(path, text.as_bytes())?;
        self.discard_drafts(path)
    }
}
