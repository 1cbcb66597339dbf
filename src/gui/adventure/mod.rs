//! The Adventures screen: play a text adventure, or edit one.

mod editor;
mod forms;
mod map;
mod play;

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use egui::{Panel, Ui};

use super::context::AppContext;
use super::navigation::Screen;
use super::notification::Notification;
use super::platform::{self, FilesReceived, OpenFileDialog};
use super::schedule::{RootUi, UiPass, UiSystems};
use super::storage::ItemKind;
use super::theme;
use crate::adventure::{MAX_FILE_BYTES, Source, bundled};
use crate::common::Diagnostic;

const EXTENSIONS: &[&str] = &["json", "dot", "gv", "xml"];

/// It is not a sub-state, so that it persists while another screen is open.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display)]
enum Mode {
    #[default]
    Play,
    Edit,
}

/// Opens an adventure in the given mode.
#[derive(Event)]
struct OpenAdventure {
    mode: Mode,
    sources: Vec<Source>,
    /// Its file, if it is one.
    path: Option<PathBuf>,
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct ModeSystems;

pub fn plugin(app: &mut App) {
    let is_shown = || in_state(Screen::Adventures);
    app.init_state::<Mode>()
        .configure_sets(UiPass, ModeSystems.run_if(is_shown()).in_set(UiSystems::Screen))
        .add_plugins((play::plugin, editor::plugin))
        .add_observer(receive_files.run_if(is_shown()))
        .add_observer(|event: On<OpenAdventure>, mut context: AppContext| {
            context.commands.set_state(event.mode);
        });
}

fn receive_files(event: On<FilesReceived>, mode: Res<State<Mode>>, mut context: AppContext) {
    open_files(&mut context, **mode, &event.paths);
}

fn open_files(context: &mut AppContext, mode: Mode, paths: &[PathBuf]) {
    context.trigger(Notification::Dismiss);
    if let Some(sources) = context.ok_or_report(read_sources(paths)) {
        context.trigger(OpenAdventure { mode, sources, path: paths.first().cloned() });
    }
}

/// On the desktop, one file of a STAG pair brings the other from the same directory.
fn read_sources(paths: &[PathBuf]) -> Result<Vec<Source>, Diagnostic> {
    #[cfg(not(target_family = "wasm"))]
    if let [path] = paths {
        return crate::adventure::locate::read_sources(path, None);
    }
    let expand_directory = |path: &PathBuf| match platform::is_directory(path) {
        true => platform::list_directory(path),
        false => vec![path.clone()],
    };
    let paths: Vec<_> = paths.iter().flat_map(expand_directory).collect();
    let is_source = |path: &&PathBuf| {
        paths.len() == 1
            || EXTENSIONS.iter().any(|extension| platform::has_extension(path, extension))
    };
    let read_source = |path: &Path| {
        Ok(Source::from_bytes(
            &platform::format_path(path),
            &platform::read_file(path, MAX_FILE_BYTES)?,
        ))
    };
    paths.iter().filter(is_source).map(|path| read_source(path)).collect()
}

/// Shows the buttons that both modes have, and then `add_buttons`.
fn show_toolbar(
    root: &mut RootUi,
    context: &mut AppContext,
    mode: Mode,
    add_buttons: impl FnOnce(&mut Ui, &mut AppContext),
) {
    Panel::top("adventure tools").frame(theme::panel_frame().fill(theme::SURFACE)).show(
        root,
        |ui| {
            ui.horizontal(|ui| {
                for option in [Mode::Play, Mode::Edit] {
                    if ui.selectable_label(option == mode, option.to_string()).clicked() {
                        context.commands.set_state(option);
                        context.egui.request_repaint();
                    }
                }
                ui.separator();
                ui.menu_button("Open…", |ui| {
                    egui::ScrollArea::vertical().show(ui, |ui| show_open_menu(ui, context, mode))
                });
                add_buttons(ui, context);
            });
        },
    );
}

fn show_open_menu(ui: &mut Ui, context: &mut AppContext, mode: Mode) {
    if ui.button("A JSON file, or STAG's two files…").clicked() {
        context.trigger(OpenFileDialog::Files(EXTENSIONS));
    }
    ui.separator();
    for adventure in bundled::ADVENTURES {
        if ui.button(adventure.name).on_hover_text(adventure.summary).clicked() {
            context.trigger(Notification::Dismiss);
            context.trigger(OpenAdventure { mode, sources: adventure.sources(), path: None });
        }
    }
    for path in context.storage.list_items(ItemKind::Adventure) {
        if ui.button(platform::get_file_name(&path)).clicked() {
            open_files(context, mode, &[path]);
        }
    }
}
