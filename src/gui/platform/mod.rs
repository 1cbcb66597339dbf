//! Files, dialogs and timers, on the desktop and in a browser. In a browser a path names an entry of
//! the page's database, so the screens need not know where they run.

use std::path::{Path, PathBuf};

use async_channel::{Receiver, Sender};
use bevy::prelude::*;

use super::context::{AppContext, UiContext};
use super::schedule::FrameSystems;
use super::storage::FileChanged;
use super::{Launch, fonts};
use crate::common::Diagnostic;
use crate::replay;

cfg_select! {
    target_family = "wasm" => {
        mod web;
        mod web_files;
        pub use web::*;
        pub use web_files::*;
    }
    _ => {
        mod desktop;
        mod desktop_files;
        pub use desktop::*;
        pub use desktop_files::*;
    }
}

/// Its result arrives as [`FilesReceived`].
#[derive(Event, Clone, Copy, Debug)]
pub enum OpenFileDialog {
    Directories,
    /// Files with one of these extensions.
    Files(&'static [&'static str]),
}

/// The files or directories that the user chose or dropped.
#[derive(Event, Clone)]
pub struct FilesReceived {
    pub paths: Vec<PathBuf>,
    pub is_drop: bool,
}

/// Saves a file where the user chooses, or downloads it.
#[derive(Event, Clone)]
pub struct ExportFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Copies the text to the clipboard, and reports whether that worked.
#[derive(Event, Clone)]
pub struct CopyText(pub String);

/// From now on, a change to a brain or scenario in this directory triggers [`FileChanged`].
#[derive(Event)]
pub struct WatchDirectory(pub PathBuf);

/// What another thread, or the page, sends to the app.
pub enum PlatformEvent {
    Files(FilesReceived),
    /// The page's address has a new fragment.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    Link(String),
    FileChanged(PathBuf),
    Font(egui::FontData),
    Info(String),
    Error(Diagnostic),
}

#[derive(Clone)]
pub struct EventSender {
    sender: Sender<PlatformEvent>,
    egui: egui::Context,
}

impl EventSender {
    /// Wakes the window.
    fn send(&self, event: PlatformEvent) {
        _ = self.sender.try_send(event);
        self.egui.request_repaint();
    }
}

#[derive(Resource)]
pub struct EventChannel {
    sender: EventSender,
    receiver: Receiver<PlatformEvent>,
}

impl EventChannel {
    pub fn sender(&self) -> EventSender {
        self.sender.clone()
    }
}

impl FromWorld for EventChannel {
    fn from_world(world: &mut World) -> Self {
        let (sender, receiver) = async_channel::unbounded();
        let egui = egui::Context::clone(world.resource::<UiContext>());
        Self { sender: EventSender { sender, egui }, receiver }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<EventChannel>()
        .add_plugins(file_system_plugin)
        .add_systems(Update, dispatch_events.in_set(FrameSystems::Events));
}

fn dispatch_events(channel: Res<EventChannel>, mut context: AppContext) {
    while let Ok(event) = channel.receiver.try_recv() {
        match event {
            // A replay opens from any screen.
            PlatformEvent::Files(FilesReceived { ref paths, .. })
                if let [path] = &paths[..]
                    && has_extension(path, replay::EXTENSION) =>
            {
                Launch::open_replay(&mut context, path);
            }
            PlatformEvent::Files(files) => context.trigger(files),
            PlatformEvent::Link(link) => Launch::open_link(&mut context, &link),
            // This does not draw another frame, since this window's own write may have caused it.
            PlatformEvent::FileChanged(path) => context.commands.trigger(FileChanged(path)),
            PlatformEvent::Font(data) => fonts::add_fallback_font(&context.egui, data),
            PlatformEvent::Info(message) => context.notify(message),
            PlatformEvent::Error(diagnostic) => _ = context.ok_or_report(Err::<(), _>(diagnostic)),
        }
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

pub fn get_file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// `path` for a message. The directory that holds an upload means nothing to the user.
pub fn format_path(path: &Path) -> String {
    if is_temporary(path) { get_file_name(path) } else { path.display().to_string() }
}

/// Where `path` is after `from` has moved to `to`. `None` if it is not `from` or below it.
pub fn rebase_path(path: &Path, from: &Path, to: &Path) -> Option<PathBuf> {
    Some(to.components().chain(path.strip_prefix(from).ok()?.components()).collect())
}
