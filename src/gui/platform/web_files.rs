//! The page's database and its uploads, as a tree of files. `web/page/storage.js` is the other half.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::*;

use super::{EventChannel, PlatformEvent, get_file_name, web};
use crate::common::{Diagnostic, text};
use crate::team::{Class, TeamDirectory};

/// Uploads are below this directory, and are never written to the database.
const UPLOAD_DIRECTORY: &str = "uploads";

#[wasm_bindgen(js_namespace = wozcraftPage)]
extern "C" {
    #[wasm_bindgen(js_name = listStoredPaths)]
    fn list_stored_paths() -> Vec<String>;
    #[wasm_bindgen(js_name = readStoredFile)]
    fn read_stored_file(path: &str) -> Option<Vec<u8>>;
    /// The page reports a failure later, and keeps the file in memory.
    #[wasm_bindgen(js_name = writeStoredFile)]
    fn write_stored_file(path: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = removeStoredFile)]
    fn remove_stored_file(path: &str);
}

thread_local! {
    static UPLOADS: RefCell<BTreeMap<PathBuf, Vec<u8>>> = RefCell::default();
    /// The path of every stored or uploaded file.
    static INDEX: RefCell<BTreeSet<PathBuf>> =
        RefCell::new(list_stored_paths().into_iter().map(PathBuf::from).collect());
}

pub(super) fn file_system_plugin(app: &mut bevy::app::App) {
    web::connect_page(app.world().resource::<EventChannel>().sender());
}

/// The page calls this when another tab has written or removed a file.
#[wasm_bindgen(js_name = receiveChange)]
pub fn receive_change(path: String, exists: bool) {
    let path = PathBuf::from(path);
    INDEX.with_borrow_mut(
        |index| if exists { index.insert(path.clone()) } else { index.remove(&path) },
    );
    web::send_event(PlatformEvent::FileChanged(path));
}

/// Keeps `files` in memory, and returns the path of each top-level file or directory, as a
/// desktop's dialog does. An upload replaces an earlier one with the same top-level names.
pub(super) fn add_upload(files: Vec<(PathBuf, Vec<u8>)>) -> Vec<PathBuf> {
    let names: BTreeSet<_> = files.iter().filter_map(|(path, _)| path.iter().next()).collect();
    let key = names.iter().map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("/");
    let hash = xxhash_rust::xxh3::xxh3_64(key.as_bytes());
    let directory = Path::new(UPLOAD_DIRECTORY).join(format!("{hash:016x}"));
    let roots = names.into_iter().map(|name| directory.join(name)).collect();
    _ = remove(&directory);
    for (path, bytes) in files {
        let path = directory.join(path);
        INDEX.with_borrow_mut(|index| index.insert(path.clone()));
        UPLOADS.with_borrow_mut(|uploads| uploads.insert(path, bytes));
    }
    roots
}

pub fn get_data_directory() -> PathBuf {
    PathBuf::new()
}

pub fn exists(path: &Path) -> bool {
    INDEX.with_borrow(|index| {
        index.range(path.to_owned()..).next().is_some_and(|file| file.starts_with(path))
    })
}

pub fn is_directory(path: &Path) -> bool {
    exists(path) && !INDEX.with_borrow(|index| index.contains(path))
}

/// Whether `path` exists only until the page closes.
pub fn is_temporary(path: &Path) -> bool {
    path.starts_with(UPLOAD_DIRECTORY)
}

/// The entries of `directory`, sorted.
pub fn list_directory(directory: &Path) -> Vec<PathBuf> {
    let to_entry =
        |file: PathBuf| Some(directory.join(file.strip_prefix(directory).ok()?.iter().next()?));
    let mut entries: Vec<_> = list_files(directory).into_iter().filter_map(to_entry).collect();
    entries.dedup();
    entries
}

/// `path` if it is a file, or else every file below it, sorted.
pub fn list_files(path: &Path) -> Vec<PathBuf> {
    INDEX.with_borrow(|index| {
        index.range(path.to_owned()..).take_while(|file| file.starts_with(path)).cloned().collect()
    })
}

pub fn open_team_directory(path: &Path) -> Result<TeamDirectory, Diagnostic> {
    let files = list_files(path).into_iter().map(|file| {
        let relative_path = file.strip_prefix(path).unwrap_or(&file).to_string_lossy().into_owned();
        Ok((relative_path, read_text(&file, usize::MAX)?.into()))
    });
    let files = files.collect::<Result<Vec<_>, Diagnostic>>()?;
    Ok(TeamDirectory::from_memory(&path.to_string_lossy(), files))
}

/// The submissions in the directory or archive at `path`.
pub fn open_class(path: &Path, roles: &[&str]) -> Result<Class, Diagnostic> {
    let parent = path.parent().unwrap_or(path);
    let files = list_files(path).into_iter().map(|file| {
        let relative_path = file.strip_prefix(parent).unwrap_or(&file).to_string_lossy();
        Ok((relative_path.into_owned(), read_file(&file, usize::MAX)?))
    });
    let files = files.collect::<Result<Vec<_>, Diagnostic>>()?;
    Ok(Class::from_files(&get_file_name(path), files, roles))
}

pub fn read_file(path: &Path, max_bytes: usize) -> Result<Vec<u8>, Diagnostic> {
    let name = super::format_path(path);
    let bytes = (UPLOADS.with_borrow(|uploads| uploads.get(path).cloned()))
        .or_else(|| read_stored_file(&path.to_string_lossy()))
        .ok_or_else(|| Diagnostic::new(&name, "is not in this browser's storage"))?;
    if bytes.len() > max_bytes {
        Err(Diagnostic::new_too_large(name, max_bytes))
    } else {
        Ok(bytes)
    }
}

pub fn read_text(path: &Path, max_bytes: usize) -> Result<String, Diagnostic> {
    read_file(path, max_bytes).map(|bytes| text::normalize_line_endings(&text::decode(&bytes)))
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    INDEX.with_borrow_mut(|index| index.insert(path.to_owned()));
    write_stored_file(&path.to_string_lossy(), bytes);
    Ok(())
}

/// Removes a file, or a directory with its contents.
pub fn remove(path: &Path) -> Result<(), Diagnostic> {
    for file in list_files(path) {
        INDEX.with_borrow_mut(|index| index.remove(&file));
        if UPLOADS.with_borrow_mut(|uploads| uploads.remove(&file)).is_none() {
            remove_stored_file(&file.to_string_lossy());
        }
    }
    Ok(())
}

/// The page commits all the changes of one frame in one transaction, so this is atomic.
pub fn rename(from: &Path, to: &Path) -> Result<(), Diagnostic> {
    for file in list_files(from) {
        let destination = super::rebase_path(&file, from, to).unwrap_or_else(|| to.to_owned());
        write_file(&destination, &read_file(&file, usize::MAX)?)?;
    }
    remove(from)
}
