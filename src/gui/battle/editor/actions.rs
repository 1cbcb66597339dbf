//! The editor's buttons: playing with the edits, saving them and reverting them.

use std::path::{Path, PathBuf};

use egui::{Button, Key, KeyboardShortcut, Label, Modifiers, RichText, Ui};

use super::document::Document;
use super::export::export_team;
use crate::common::text;
use crate::gui::battle::brain_sources::BrainSaved;
use crate::gui::battle::{BattleView, BrainSources, MatchRequest};
use crate::gui::context::AppContext;
use crate::gui::prompt::Prompt;
use crate::gui::{input, platform, widgets};
use crate::render::Presentation;
use crate::replay::Recording;

const SAVE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::S);
const RESUME: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Enter);
const RESTART: KeyboardShortcut =
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Enter);

pub fn show_actions<G: Presentation>(
    ui: &mut Ui,
    context: &mut AppContext,
    (battle, recording): (&BattleView<G>, &Recording<G>),
    sources: &BrainSources,
    document: &Document,
    is_read_only: bool,
) {
    let draft_path =
        document.path.as_ref().filter(|path| context.storage.get_draft(path).is_some());
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        // The shortcut for Resume also matches the one for Restart, which must therefore be first.
        let restart = widgets::create_primary_button("Restart");
        if show_action(
            ui,
            true,
            restart,
            RESTART,
            "Play the same seed from the start, with these brains",
        ) {
            context.trigger(MatchRequest::Restart);
        }
        let resume = widgets::create_primary_button(&format!(
            "Resume from {} {}",
            G::TICK_NOUN,
            battle.tick()
        ));
        let can_resume = recording.describe_watch_only_reason().is_none();
        if show_action(
            ui,
            can_resume,
            resume,
            RESUME,
            "Keep the past, and continue with these brains",
        ) {
            context.trigger(MatchRequest::Resume);
        }
        if show_action(ui, draft_path.is_some(), Button::new("Save"), SAVE, "Write the file")
            && let Some(path) = draft_path
        {
            request_save(context, path);
        }
        let revert = ui.add_enabled(draft_path.is_some(), Button::new("Revert"));
        if revert.on_hover_text("Go back to the saved file").clicked()
            && let Some(path) = draft_path
        {
            let message =
                format!("Your unsaved edits to {} will be lost.", platform::get_file_name(path));
            let prompt = Prompt::new("Revert it?", message);
            context.trigger(
                prompt.with_choice("Discard my edits", create_discard_callback(path.clone())),
            );
        }
        let label = if platform::IS_BROWSER { "Download" } else { "Export…" };
        if ui.button(label).on_hover_text("The team, as a zip file").clicked() {
            let result = export_team::<G>(context, sources, document.file.side);
            context.ok_or_report(result);
        }
    });
    let status = match (&document.path, draft_path) {
        _ if is_read_only => "; a lesson's opponent cannot be edited",
        (None, _) => "; typing makes your own copy",
        (_, Some(_)) => "; not saved",
        _ => "",
    };
    if let Ok(source) = &document.saved_source {
        let label =
            RichText::new(text::keep_last_segments(&source.file, 2) + status).small().weak();
        ui.add(Label::new(label).truncate()).on_hover_text(&source.file);
    }
}

/// Returns whether `button` was clicked or `shortcut` was pressed.
fn show_action(
    ui: &mut Ui,
    is_enabled: bool,
    button: Button,
    shortcut: KeyboardShortcut,
    tooltip: &str,
) -> bool {
    let is_pressed =
        !input::is_dialog_open(ui.ctx()) && ui.input_mut(|input| input.consume_shortcut(&shortcut));
    let tooltip = format!("{tooltip} ({})", ui.ctx().format_shortcut(&shortcut));
    ui.add_enabled(is_enabled, button).on_hover_text(tooltip).clicked() || is_enabled && is_pressed
}

fn request_save(context: &mut AppContext, path: &Path) {
    let saved_path = path.to_owned();
    let save = move |context: &mut AppContext| {
        let result = context.storage.save_draft(&saved_path);
        context.ok_or_report(result);
        context.trigger(BrainSaved);
    };
    let Some(conflict) = context.storage.describe_save_conflict(path) else { return save(context) };
    let prompt = Prompt::new("Save over it?", format!("{}: {conflict}", path.display()))
        .with_choice("Overwrite it", save)
        .with_choice("Discard my edits", create_discard_callback(path.to_owned()));
    context.trigger(prompt);
}

fn create_discard_callback(path: PathBuf) -> impl FnOnce(&mut AppContext) {
    move |context| {
        let result = context.storage.discard_drafts(&path);
        context.ok_or_report(result);
    }
}
