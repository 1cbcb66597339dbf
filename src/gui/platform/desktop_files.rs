//! The file system, and a watcher of the directories in use.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::{EventChannel, PlatformEvent, WatchDirectory, get_file_name, has_extension};
pub use crate::common::files::{read as read_file, read_text};
use crate::common::{Diagnostic, files};
use crate::gui::storage::Storage;
use crate::team::{Class, TeamDirectory};

pub fn get_data_directory() -> PathBuf {
    dirs::data_dir().unwrap_or_default().join("wozcraft")
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_directory(path: &Path) -> bool {
    path.is_dir()
}

/// Whether `path` exists only until the program closes.
pub fn is_temporary(_: &Path) -> bool {
    false
}

/// The entries of `directory`, sorted.
pub fn list_directory(directory: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(directory).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).collect::<BTreeSet<_>>().into_iter().collect()
}

/// `path` if it is a file, or else every file below it, sorted.
pub fn list_files(path: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter().flatten();
    entries.map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect()
}

pub fn open_team_directory(path: &Path) -> Result<TeamDirectory, Diagnostic> {
    TeamDirectory::open(path)
}

/// The submissions in the directory or archive at `path`.
pub fn open_class(path: &Path, roles: &[&str]) -> Result<Class, Diagnostic> {
    Class::open(path, roles)?.ok_or_else(|| Diagnostic::new(path.display(), "does not exist"))
}

fn create_directory(directory: &Path) -> Result<(), Diagnostic> {
    fs::create_dir_all(directory)
        .map_err(|error| files::build_io_error(directory, "cannot be created", &error))
}

/// Writes atomically, and creates the missing directories.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    create_directory(path.parent().unwrap_or(path))?;
    files::write(path, bytes)
}

/// Removes a file, or a directory with its contents.
pub fn remove(path: &Path) -> Result<(), Diagnostic> {
    if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }
        .map_err(|error| files::build_io_error(path, "cannot be deleted", &error))
}

pub fn rename(from: &Path, to: &Path) -> Result<(), Diagnostic> {
    create_directory(to.parent().unwrap_or(to))?;
    fs::rename(from, to).map_err(|error| files::build_io_error(from, "cannot be renamed", &error))
}

#[derive(Resource)]
struct FileWatcher {
    watcher: notify::Result<RecommendedWatcher>,
    directories: BTreeSet<PathBuf>,
}

impl FileWatcher {
    fn watch(&mut self, directory: &Path, mode: RecursiveMode) -> Result<(), Diagnostic> {
        let to_diagnostic = |error: &notify::Error| {
            Diagnostic::new(directory.display(), format!("cannot be watched for changes: {error}"))
        };
        let watcher = self.watcher.as_mut().map_err(|error| to_diagnostic(error))?;
        watcher.watch(directory, mode).map_err(|error| to_diagnostic(&error))
    }
}

pub(super) fn file_system_plugin(app: &mut App) {
    let sender = app.world().resource::<EventChannel>().sender();
    let root = app.world().resource::<Storage>().root().to_owned();
    let (event_sender, watched_root) = (sender.clone(), root.clone());
    let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let is_relevant = |path: &PathBuf| {
            // An atomic write goes through a hidden file.
            path.starts_with(&watched_root) && !get_file_name(path).starts_with('.')
                || has_extension(path, "lua")
                || has_extension(path, "ron")
        };
        let event = event.into_iter().filter(|event| !event.kind.is_access());
        for path in event.flat_map(|event| event.paths).filter(is_relevant) {
            event_sender.send(PlatformEvent::FileChanged(path));
        }
    });
    let mut watcher = FileWatcher { watcher, directories: BTreeSet::new() };
    let result =
        create_directory(&root).and_then(|()| watcher.watch(&root, RecursiveMode::Recursive));
    if let Err(diagnostic) = result {
        sender.send(PlatformEvent::Error(diagnostic));
    }
    app.insert_resource(watcher).add_observer(watch_directory);
}

fn watch_directory(
    event: On<WatchDirectory>,
    mut watcher: ResMut<FileWatcher>,
    (storage, channel): (Res<Storage>, Res<EventChannel>),
) {
    let directory = &event.0;
    if !directory.starts_with(storage.root())
        && directory.is_dir()
        && watcher.directories.insert(directory.clone())
        && let Err(diagnostic) = watcher.watch(directory, RecursiveMode::NonRecursive)
    {
        channel.sender.send(PlatformEvent::Error(diagnostic));
    }
}
