//! File dialogs, drops, the clipboard and system fonts on the desktop.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowCreated;
use bevy::winit::WINIT_WINDOWS;
use rfd::AsyncFileDialog;

use super::{
    CopyText, EventChannel, EventSender, ExportFile, FilesReceived, OpenFileDialog, PlatformEvent,
};
use crate::common::{Diagnostic, files};
use crate::engine::pool;
use crate::gui::context::AppContext;
use crate::gui::schedule::FrameSystems;

pub const IS_BROWSER: bool = false;
/// The verb on a button that triggers [`ExportFile`].
pub const EXPORT_VERB: &str = "Save";

const SCREEN_TEXT_VARIABLE: &str = "WOZCRAFT_SCREEN_TEXT";

/// The parts that need a window.
pub fn window_plugin(app: &mut App) {
    app.add_observer(open_file_dialog)
        .add_observer(export_file)
        .add_observer(copy_text)
        .add_systems(Update, (set_icon, receive_dropped_files).before(FrameSystems::Events));
}

fn set_icon(mut events: MessageReader<WindowCreated>, _main_thread: NonSendMarker) -> Result {
    for event in events.read() {
        let image =
            image::load_from_memory(include_bytes!("../../../assets/icon.png"))?.into_rgba8();
        let icon = winit::window::Icon::from_rgba(image.to_vec(), image.width(), image.height())?;
        WINIT_WINDOWS.with_borrow(|windows| {
            windows.get_window(event.window).map(|window| window.set_window_icon(Some(icon)))
        });
    }
    Ok(())
}

fn receive_dropped_files(mut events: MessageReader<FileDragAndDrop>, channel: Res<EventChannel>) {
    let paths = events.read().filter_map(|event| match event {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    let paths: Vec<_> = paths.collect();
    if !paths.is_empty() {
        channel.sender.send(PlatformEvent::Files(FilesReceived { paths, is_drop: true }));
    }
}

fn open_file_dialog(event: On<OpenFileDialog>, channel: Res<EventChannel>) {
    let to_event = |files: Vec<rfd::FileHandle>| {
        let paths = files.into_iter().map(PathBuf::from).collect();
        PlatformEvent::Files(FilesReceived { paths, is_drop: false })
    };
    match *event {
        OpenFileDialog::Directories => {
            run_dialog(channel.sender(), AsyncFileDialog::new().pick_folders(), to_event);
        }
        OpenFileDialog::Files(extensions) => {
            // On Linux the filter is case-sensitive.
            let both_cases: Vec<_> = (extensions.iter())
                .flat_map(|extension| [extension.to_string(), extension.to_uppercase()])
                .collect();
            let dialog = AsyncFileDialog::new().add_filter(extensions.join(", "), &both_cases);
            run_dialog(channel.sender(), dialog.pick_files(), to_event);
        }
    }
}

/// The dialog asks before it replaces a file.
fn export_file(mut event: On<ExportFile>, channel: Res<EventChannel>) {
    let dialog = AsyncFileDialog::new().set_file_name(&event.name).save_file();
    let bytes = std::mem::take(&mut event.bytes);
    run_dialog(channel.sender(), dialog, |file| match files::write(file.path(), bytes) {
        Ok(()) => PlatformEvent::Info(format!("Saved {}", file.path().display())),
        Err(diagnostic) => PlatformEvent::Error(diagnostic),
    });
}

fn run_dialog<T: Send>(
    sender: EventSender,
    dialog: impl Future<Output = Option<T>> + Send + 'static,
    to_event: impl FnOnce(T) -> PlatformEvent + Send + 'static,
) {
    /// rfd reports a dialog that fails to open as cancelled. No user cancels one this quickly.
    const MIN_DIALOG_TIME: Duration = Duration::from_millis(300);
    let start = Instant::now();
    let task = pool::spawn(async move {
        match dialog.await {
            Some(selection) => sender.send(to_event(selection)),
            None if start.elapsed() < MIN_DIALOG_TIME => {
                let hint = "install xdg-desktop-portal or zenity, or drop files on this window";
                let diagnostic = Diagnostic::new("the file dialog", "did not open");
                sender.send(PlatformEvent::Error(diagnostic.with_hint(hint.to_owned())));
            }
            None => {}
        }
    });
    task.detach();
}

fn copy_text(event: On<CopyText>, mut context: AppContext) {
    context.egui.copy_text(event.0.clone());
    context.notify("Copied to the clipboard.");
}

/// Sends the first installed font of those that come with Linux, Windows and macOS.
pub fn load_cjk_font(sender: EventSender) {
    const FAMILIES: [&str; 9] = [
        "Noto Sans CJK SC",
        "Noto Sans SC",
        "Source Han Sans SC",
        "Microsoft YaHei",
        "Yu Gothic",
        "Hiragino Sans GB",
        "Arial Unicode MS",
        "WenQuanYi Micro Hei",
        "Droid Sans Fallback",
    ];
    std::thread::spawn(move || {
        let mut database = fontdb::Database::new();
        database.load_system_fonts();
        let query = fontdb::Query { families: &FAMILIES.map(fontdb::Family::Name), ..default() };
        let font = database.query(&query).and_then(|id| {
            database.with_face_data(id, |bytes, index| egui::FontData {
                index,
                ..egui::FontData::from_owned(bytes.to_vec())
            })
        });
        sender.send(font.map_or_else(
            || {
                PlatformEvent::Info(
                    "To show Chinese and Japanese text, install Noto Sans CJK.".into(),
                )
            },
            PlatformEvent::Font,
        ));
    });
}

/// The address of the running page.
pub fn get_page_address() -> Option<String> {
    None
}

pub fn set_timeout(delay: Duration, callback: impl FnOnce() + Send + 'static) {
    std::thread::spawn(move || {
        std::thread::sleep(delay);
        callback();
    });
}

pub fn is_screen_text_requested() -> bool {
    std::env::var_os(SCREEN_TEXT_VARIABLE).is_some()
}

pub fn publish_screen_text(json: &str) {
    let path = PathBuf::from(std::env::var_os(SCREEN_TEXT_VARIABLE).unwrap_or_default());
    let temporary_path = path.with_added_extension("new");
    _ = fs::write(&temporary_path, json).and_then(|()| fs::rename(temporary_path, path));
}
