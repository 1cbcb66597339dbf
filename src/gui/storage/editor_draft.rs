//! The document of the board editor or the adventure editor: its file, its undo history, and the
//! confirmation prompts that keep it from being lost.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use egui::util::undoer::Undoer;
use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};

use super::items::{self, ItemContents, OnStored};
use super::{ItemKind, MAX_FILE_BYTES, Storage};
use crate::common::Diagnostic;
use crate::gui::context::AppContext;
use crate::gui::prompt::Prompt;
use crate::gui::{input, platform};

const UNDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Z);
const REDO: KeyboardShortcut =
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);

pub trait DraftFormat: Clone + PartialEq + Send + Sync + 'static {
    /// The draft's file in the data directory.
    const FILE_NAME: &str;
    /// Where saved copies go.
    const ITEM_KIND: ItemKind;

    fn create_default() -> Self;
    /// Accepts a document that cannot be played yet.
    fn parse(path: &Path, text: &str) -> Result<Self, Diagnostic>;
    fn serialize(&self) -> String;
    /// The file name for a saved copy.
    fn suggest_file_name(&self) -> String;
}

#[derive(Event, Clone)]
pub enum DraftEvent<T: DraftFormat> {
    /// With the user's own file that it came from, if any.
    Replaced(T, Option<PathBuf>),
    Saved(PathBuf),
}

pub struct EditorDraft<T> {
    pub document: T,
    /// The document when its file was last read or written.
    stored: T,
    /// That file's text, which is older than `stored` if the write failed.
    stored_text: String,
    /// The document as it was opened or last saved. Replacing that loses nothing.
    baseline: Option<T>,
    /// The user's own file that the document was opened from or saved to.
    saved_path: Option<PathBuf>,
    undoer: Undoer<T>,
    /// The storage's revision when the draft's file was last read.
    revision: Option<u64>,
    generation: u64,
}

impl<T: DraftFormat> Default for EditorDraft<T> {
    fn default() -> Self {
        let document = T::create_default();
        let (stored, baseline) = (document.clone(), Some(document.clone()));
        let (stored_text, saved_path, undoer, revision, generation) = default();
        Self { document, stored, stored_text, baseline, saved_path, undoer, revision, generation }
    }
}

impl<T: DraftFormat> EditorDraft<T> {
    /// Increases whenever the document is replaced, and not edited.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    fn set_document(&mut self, document: T) {
        (self.document, self.generation) = (document, self.generation + 1);
    }

    /// Reads the draft's file, if it is new to this window. Call this before the editor is shown.
    pub fn load(&mut self, context: &mut AppContext) {
        let revision = context.storage.revision();
        let previous_revision = self.revision.replace(revision);
        let path = context.storage.root().join(T::FILE_NAME);
        if previous_revision != Some(revision)
            && platform::exists(&path)
            && let Some(text) = context.ok_or_report(platform::read_text(&path, MAX_FILE_BYTES))
            && std::mem::replace(&mut self.stored_text, text.clone()) != text
            && let result =
                T::parse(&path, &text).map_err(|it| context.storage.move_to_recovered(&path, it))
            && let Some(document) = context.ok_or_report(result)
            && document != self.stored
        {
            (self.stored, self.saved_path) = (document.clone(), None);
            self.set_document(document);
        }
        if previous_revision.is_none() {
            self.undoer.add_undo(&self.document);
        }
    }

    /// Records the edits of this pass. A whole drag, or a run of typing, is one step to undo.
    pub fn store(&mut self, context: &mut AppContext) {
        if context.egui.input(|input| input.pointer.any_down()) {
            return;
        }
        self.undoer.feed_state(context.egui.input(|input| input.time), &self.document);
        if !context.egui.egui_wants_keyboard_input() {
            self.undoer.add_undo(&self.document);
        }
        if self.stored != self.document {
            self.stored = self.document.clone();
            let (path, text) =
                (context.storage.root().join(T::FILE_NAME), self.document.serialize());
            let result = context.storage.write(&path, &text);
            self.revision = Some(context.storage.revision());
            if context.ok_or_report(result).is_some() {
                self.stored_text = text;
            }
            context.egui.request_repaint();
        }
    }

    pub fn show_undo_buttons(&mut self, ui: &mut Ui) {
        // A text field has an undo history of its own.
        let has_keyboard =
            !ui.ctx().egui_wants_keyboard_input() && !input::is_dialog_open(ui.ctx());
        // The shortcut for undo also matches the one for redo.
        let [is_redo_typed, is_undo_typed] = [REDO, UNDO].map(|shortcut| {
            has_keyboard && ui.input_mut(|input| input.consume_shortcut(&shortcut))
        });
        let undo = ui.add_enabled(self.undoer.has_undo(&self.document), Button::new("Undo"));
        let redo = ui.add_enabled(self.undoer.has_redo(&self.document), Button::new("Redo"));
        let document = if undo.clicked() || is_undo_typed {
            self.undoer.undo(&self.document).cloned()
        } else if redo.clicked() || is_redo_typed {
            self.undoer.redo(&self.document).cloned()
        } else {
            None
        };
        if let Some(document) = document {
            self.set_document(document);
        }
    }

    pub fn handle_event(&mut self, event: &DraftEvent<T>) {
        match event.clone() {
            DraftEvent::Replaced(document, path) => {
                self.set_document(document);
                (self.saved_path, self.undoer) = (path, default());
                self.undoer.add_undo(&self.document);
            }
            DraftEvent::Saved(path) => self.saved_path = Some(path),
        }
        self.baseline = Some(self.document.clone());
    }

    fn has_unsaved_work(&self, storage: &Storage) -> bool {
        let contents = ItemContents::from_file(self.document.serialize());
        let is_copy = |path: &PathBuf| ItemContents::read(path).as_ref() == Ok(&contents);
        self.baseline.as_ref() != Some(&self.document)
            && !storage.list_items(T::ITEM_KIND).iter().any(is_copy)
    }

    /// Replaces the document with one from `path`, after asking if that would lose work.
    pub fn request_replacement(&self, context: &mut AppContext, document: T, path: Option<&Path>) {
        let directory = context.storage.get_directory(T::ITEM_KIND);
        let path = path.filter(|path| path.starts_with(&directory)).map(Path::to_owned);
        let event = DraftEvent::Replaced(document, path);
        if !self.has_unsaved_work(&context.storage) {
            return context.trigger(event);
        }
        let copy_path =
            context.storage.get_item_path(T::ITEM_KIND, &self.document.suggest_file_name());
        let (contents, event_after_copy) =
            (ItemContents::from_file(self.document.serialize()), event.clone());
        let prompt = Prompt::new("Replace the draft?", "The draft in the editor is not saved.")
            .with_choice("Keep a copy", move |context| {
                let result = context.storage.add_item(&copy_path, &contents);
                if let Some(path) = context.ok_or_report(result) {
                    context.notify(format!("Saved {}", path.display()));
                    context.trigger(event_after_copy);
                }
            })
            .with_choice("Discard it", |context| context.trigger(event));
        context.trigger(prompt);
    }

    /// Saves the document among the user's files. It asks before it replaces any
    /// file but the one that the editor last read or wrote, unchanged.
    pub fn save(&self, context: &mut AppContext, on_saved: impl OnStored) {
        let file_name = &*self.document.suggest_file_name();
        let path = context.storage.get_item_path(T::ITEM_KIND, file_name);
        let contents = ItemContents::from_file(self.document.serialize());
        let on_stored = move |context: &mut AppContext, path: PathBuf| {
            context.notify(format!("Saved {}", path.display()));
            context.trigger(DraftEvent::<T>::Saved(path.clone()));
            on_saved(context, path);
        };
        // After "Keep both", the document's own file has a numbered name.
        let is_own_file = |saved_path: &PathBuf| {
            self.baseline.as_ref().is_some_and(|baseline| {
                (*saved_path == path || baseline.suggest_file_name() == file_name)
                    && ItemContents::read(saved_path)
                        == Ok(ItemContents::from_file(baseline.serialize()))
            })
        };
        match self.saved_path.clone().filter(is_own_file) {
            Some(path) => {
                let result = context.storage.write_item(&path, &contents);
                if context.ok_or_report(result).is_some() {
                    on_stored(context, path);
                }
            }
            None => items::store_item(context, path, contents, on_stored),
        }
    }
}
