//! The My files screen: renaming, replacing, exporting and deleting what the user has stored.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use egui::{Align, Button, CentralPanel, Key, Layout, ScrollArea, TextEdit, Ui};

use super::context::AppContext;
use super::navigation::Screen;
use super::notification::Notification;
use super::platform::{self, ExportFile, FilesReceived, OpenFileDialog};
use super::prompt::Prompt;
use super::schedule::{RootUi, UiPass, UiSystems};
use super::storage::items::{self, ItemContents};
use super::storage::{
    ItemKind, MAX_FILE_BYTES, Origin, SettingsChange, Storage, backup, is_rename_blocked,
    to_file_name,
};
use super::{theme, widgets};
use crate::adventure::{Adventure, Source};
use crate::common::{Diagnostic, Diagnostics, text};
use crate::engine::Game;
use crate::games::{GameKind, with_game};
use crate::tournament::BatchResults;

#[derive(Resource, Default)]
struct FileList {
    /// The storage's revision when `items` was listed.
    revision: Option<u64>,
    items: Vec<(ItemKind, Vec<PathBuf>)>,
    /// The item that the open file dialog replaces.
    replaced_item: Option<(ItemKind, PathBuf)>,
    /// The item whose name is being edited, and that name without its extension.
    renamed_item: Option<(PathBuf, String)>,
}

pub fn plugin(app: &mut App) {
    let is_shown = || in_state(Screen::MyFiles);
    app.init_resource::<FileList>()
        .add_observer(receive_files.run_if(is_shown()))
        .add_systems(OnEnter(Screen::MyFiles), |mut list: ResMut<FileList>| *list = default())
        .add_systems(
            UiPass,
            (show_list, show_rename_dialog).chain().run_if(is_shown()).in_set(UiSystems::Screen),
        );
}

fn format_heading(kind: ItemKind) -> String {
    let with_title = |noun: &str, game| format!("{} {noun}", with_game!(game, G => G::TITLE));
    match kind {
        ItemKind::Team(game) => with_title("teams", game),
        ItemKind::Board(game) => with_title("boards", game),
        ItemKind::Results(game) => with_title("tournament results", game),
        ItemKind::Adventure => "Adventures".into(),
        ItemKind::Lesson => "Your work on the lessons".into(),
        ItemKind::Saves => "Saved games, by adventure".into(),
        ItemKind::Recovered => "Recovered files".into(),
    }
}

fn show_list(mut root: ResMut<RootUi>, mut list: ResMut<FileList>, mut context: AppContext) {
    const MAX_WIDTH: f32 = 860.0;
    let revision = context.storage.revision();
    if list.revision.replace(revision) != Some(revision) {
        let items = ItemKind::list_all().map(|kind| (kind, context.storage.list_items(kind)));
        list.items = items.filter(|(_, paths)| !paths.is_empty()).collect();
    }
    CentralPanel::default().frame(theme::panel_frame().inner_margin(14)).show(&mut root, |ui| {
        let ui = &mut widgets::create_centred_column(ui, MAX_WIDTH);
        ui.horizontal(|ui| list.show_toolbar(ui, &mut context));
        ui.separator();
        if list.items.is_empty() {
            ui.label("The teams, boards, adventures and results that you make or upload are listed here.");
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let items = std::mem::take(&mut list.items);
            for (kind, paths) in &items {
                widgets::show_caption(ui, &format_heading(*kind));
                widgets::show_rows(ui, paths, |ui, path| list.show_item(ui, &mut context, *kind, path));
            }
            list.items = items;
        });
    });
}

impl FileList {
    fn show_toolbar(&mut self, ui: &mut Ui, context: &mut AppContext) {
        let export_button = ui.add(widgets::create_primary_button("Export everything…"));
        if export_button
            .on_hover_text("One zip file, with your unsaved edits and your progress")
            .clicked()
            && let Some(bytes) = context.ok_or_report(backup::create_backup(&context.storage))
        {
            context.trigger(ExportFile { name: backup::FILE_NAME.into(), bytes });
        }
        let tooltip =
            "An export of everything, a team's archive, a scenario, an adventure or a results file";
        if ui.button("Import…").on_hover_text(tooltip).clicked() {
            self.replaced_item = None;
            context.trigger(OpenFileDialog::Files(&[
                "zip", "gz", "tgz", "tar", "ron", "json", "jsonl",
            ]));
        }
        let location = match platform::IS_BROWSER {
            true => "Stored in this browser".into(),
            false => format!("Stored in {}", context.storage.root().display()),
        };
        ui.add(egui::Label::new(egui::RichText::new(location).weak()).truncate());
    }

    fn show_item(&mut self, ui: &mut Ui, context: &mut AppContext, kind: ItemKind, path: &Path) {
        let name = platform::get_file_name(path);
        let dialog = match kind {
            ItemKind::Team(_) => Some(OpenFileDialog::Directories),
            ItemKind::Board(_) => Some(OpenFileDialog::Files(&["ron"])),
            ItemKind::Adventure => Some(OpenFileDialog::Files(&["json"])),
            _ => None,
        };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(14.0);
            if ui.button("Delete…").clicked() {
                confirm_deletion(context, path.to_owned());
            }
            if ui.button("Export").clicked()
                && let Some(file) = context.ok_or_report(export_item(&context.storage, path))
            {
                context.trigger(file);
            }
            if let Some(dialog) = dialog
                && ui.button("Replace…").clicked()
            {
                self.replaced_item = Some((kind, path.to_owned()));
                context.trigger(dialog);
            }
            // The program finds lessons and saves by their names.
            if !matches!(kind, ItemKind::Lesson | ItemKind::Saves) && ui.button("Rename…").clicked()
            {
                let stem = name.strip_suffix(&get_suffix(path)).unwrap_or(&name);
                self.renamed_item = Some((path.to_owned(), stem.into()));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(text::escape_controls(&name));
                if context.storage.list_drafts(path).next().is_some() {
                    ui.weak("with unsaved edits");
                }
            });
        });
    }
}

/// The extension of a file, with its dot. A directory has none.
fn get_suffix(path: &Path) -> String {
    let extension = path.extension().filter(|_| !platform::is_directory(path));
    extension.map(|extension| format!(".{}", extension.display())).unwrap_or_default()
}

/// A directory becomes a zip file, with the unsaved edits to its files.
fn export_item(storage: &Storage, path: &Path) -> Result<ExportFile, Diagnostic> {
    let name = platform::get_file_name(path);
    if !platform::is_directory(path) {
        return Ok(ExportFile { name, bytes: platform::read_file(path, MAX_FILE_BYTES)? });
    }
    let mut contents = ItemContents::read(path)?;
    contents.0.extend(storage.list_drafts(path).filter_map(|draft| {
        Some((draft.path.strip_prefix(path).ok()?.to_owned(), draft.text.as_bytes().to_vec()))
    }));
    Ok(ExportFile { bytes: backup::write_zip(&name, &contents)?, name: format!("{name}.zip") })
}

fn confirm_deletion(context: &mut AppContext, path: PathBuf) {
    let message = format!("{} will be deleted permanently.", platform::get_file_name(&path));
    context.trigger(Prompt::new("Delete it?", message).with_choice("Delete", |context| {
        let result = context.storage.remove(&path);
        if context.ok_or_report(result).is_some() {
            context.trigger(SettingsChange::Moved { from: path, to: None });
        }
    }));
}

fn show_rename_dialog(mut list: ResMut<FileList>, mut context: AppContext) {
    let Some((path, stem)) = &mut list.renamed_item else { return };
    let egui = egui::Context::clone(&context.egui);
    let is_closed = widgets::show_dialog(&egui, "New name", |ui| {
        let field = ui.add(TextEdit::singleline(stem).id_salt(&path).desired_width(f32::INFINITY));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        field.request_focus();
        let suffix = get_suffix(path);
        let new_path = path.with_file_name(to_file_name(stem.trim_end_matches(&suffix)) + &suffix);
        let is_taken = is_rename_blocked(path, &new_path);
        if is_taken {
            ui.colored_label(theme::ERROR, "That name is already in use.");
        }
        let is_valid = !is_taken && !stem.trim().is_empty();
        let [rename, cancel] = ui
            .horizontal(|ui| [ui.add_enabled(is_valid, Button::new("Rename")), ui.button("Cancel")])
            .inner;
        let is_confirmed = rename.clicked() || is_valid && is_entered;
        if is_confirmed
            && new_path != *path
            && let result = context.storage.rename(path, &new_path)
            && context.ok_or_report(result).is_some()
        {
            context.trigger(SettingsChange::Moved { from: path.clone(), to: Some(new_path) });
        }
        is_confirmed || cancel.clicked()
    });
    if is_closed {
        list.renamed_item = None;
    }
}

fn receive_files(event: On<FilesReceived>, mut list: ResMut<FileList>, mut context: AppContext) {
    context.trigger(Notification::Dismiss);
    let mut diagnostics = Diagnostics::default();
    match (list.replaced_item.take().filter(|_| !event.is_drop), &event.paths[..]) {
        (Some((kind, item_path)), [path]) => {
            if let Some((_, contents)) = diagnostics.collect_errors(read_item(kind, path)) {
                confirm_replacement(&mut context, item_path, contents);
            }
        }
        (_, paths) => paths
            .iter()
            .for_each(|path| _ = diagnostics.collect_errors(import_path(&mut context, path))),
    }
    context.ok_or_report(diagnostics.into_result(()));
}

fn confirm_replacement(context: &mut AppContext, path: PathBuf, contents: ItemContents) {
    let name = platform::get_file_name(&path);
    let prompt =
        Prompt::new("Replace it?", format!("The current contents of {name} will be lost."));
    context.trigger(prompt.with_choice("Replace", move |context| {
        let result = context.storage.write_item(&path, &contents);
        if context.ok_or_report(result).is_some() {
            context.notify(format!("Replaced {name}"));
        }
    }));
}

fn import_path(context: &mut AppContext, path: &Path) -> Result<(), Diagnostics> {
    if platform::has_extension(path, "zip")
        && let Some(backup) = backup::read_backup(path)?
    {
        let summary = backup::restore_backup(context, backup)?;
        context.notify(summary);
        return Ok(());
    }
    let get_kind = |game| match path {
        _ if platform::has_extension(path, "ron") => ItemKind::Board(game),
        _ if platform::has_extension(path, "json") => ItemKind::Adventure,
        _ if platform::has_extension(path, "jsonl") => ItemKind::Results(game),
        _ => ItemKind::Team(game),
    };
    // A WozCraft team also has Kanonball's one role, so the games are tried in their order.
    let read_as = |game| read_item(get_kind(game), path).map(|item| (get_kind(game), item));
    let valid_item = GameKind::ALL.iter().find_map(|&game| read_as(game).ok());
    let (kind, (name, contents)) = valid_item.map_or_else(|| read_as(context.settings.game), Ok)?;
    let destination = context.storage.get_item_path(kind, &name);
    items::store_item(context, destination, contents, |context: &mut AppContext, path: PathBuf| {
        context.notify(format!("Imported {}", platform::get_file_name(&path)));
    });
    Ok(())
}

/// The name and contents of the item at `path`, if it is a valid one of `kind`.
fn read_item(kind: ItemKind, path: &Path) -> Result<(String, ItemContents), Diagnostics> {
    if let ItemKind::Team(game) = kind {
        let directory = with_game!(game, G => items::open_single_team::<G>(path))?;
        with_game!(game, G => _ = directory.load_team::<G>()?);
        return Ok((directory.name().into(), ItemContents::from_team(&directory)?));
    }
    let bytes = platform::read_file(path, MAX_FILE_BYTES)?;
    match kind {
        ItemKind::Board(game) => {
            with_game!(game, G => _ = Origin::Path(path.into()).read_scenario::<G>()?)
        }
        ItemKind::Results(game) => {
            let (name, game_name) = (platform::format_path(path), with_game!(game, G => G::NAME));
            let results = BatchResults::parse(&name, &text::decode(&bytes))?;
            if results.is_none_or(|results| results.schedule().game != game_name) {
                return Err(Diagnostic::new(
                    name,
                    format!("has no results of the game {game_name}"),
                )
                .into());
            }
        }
        _ => _ = Adventure::load(&[Source::from_bytes(&platform::format_path(path), &bytes)])?,
    }
    Ok((platform::get_file_name(path), ItemContents::from_file(bytes)))
}
