//! Zip files of one item, or of all the user's data, and restoring the latter.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use zip::ZipArchive;
use zip::result::ZipResult;

use super::drafts::{self, Draft};
use super::items::ItemContents;
use super::{DraftFormat, ItemKind, SettingsChange, Storage, settings};
use crate::common::{Diagnostic, text};
use crate::games::GameKind;
use crate::gui::context::AppContext;
use crate::gui::platform;

pub const FILE_NAME: &str = "wozcraft-backup.zip";
/// This entry marks a zip file as a backup, and holds the version of its format.
const VERSION_ENTRY: &str = "wozcraft-backup-version";
const VERSION: &[u8] = b"1\n";
const MAX_BYTES: usize = 256 << 20;
const MAX_FILE_COUNT: usize = 50_000;

/// A zip file of `contents`, in a directory called `name` unless that is empty.
pub fn write_zip(name: &str, contents: &ItemContents) -> Result<Vec<u8>, Diagnostic> {
    let write = || -> ZipResult<_> {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in contents.list_files(Path::new(name)) {
            archive.start_file_from_path(path, zip::write::SimpleFileOptions::default())?;
            archive.write_all(bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    };
    write().map_err(|error| Diagnostic::new("the zip file", error))
}

/// The data directory as a zip file. The paths in its drafts are relative to that directory, where
/// they are inside it.
pub fn create_backup(storage: &Storage) -> Result<Vec<u8>, Diagnostic> {
    let mut contents = ItemContents::default();
    for path in platform::list_directory(storage.root()) {
        let name = PathBuf::from(platform::get_file_name(&path));
        if !platform::is_temporary(&path) && name != *drafts::DIRECTORY {
            let item = ItemContents::read(&path)?;
            contents.0.extend(item.list_files(&name).map(|(path, bytes)| (path, bytes.to_vec())));
        }
    }
    for (index, draft) in storage.drafts.values().enumerate() {
        let path = draft.path.strip_prefix(storage.root()).unwrap_or(&draft.path);
        let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").into();
        let json = Draft { path, ..draft.clone() }.to_json()?;
        contents.0.insert(Path::new(drafts::DIRECTORY).join(format!("{index}.json")), json.into());
    }
    contents.0.insert(VERSION_ENTRY.into(), VERSION.into());
    write_zip("", &contents)
}

/// The files of the backup at `path`. `None` if it is some other file.
pub fn read_backup(path: &Path) -> Result<Option<ItemContents>, Diagnostic> {
    let name = platform::format_path(path);
    let Ok(mut archive) = ZipArchive::new(Cursor::new(platform::read_file(path, MAX_BYTES)?))
    else {
        return Ok(None);
    };
    if archive.index_for_name(VERSION_ENTRY).is_none() {
        return Ok(None);
    }
    if archive.len() > MAX_FILE_COUNT {
        return Err(Diagnostic::new(name, format!("exceeds the limit of {MAX_FILE_COUNT} files")));
    }
    let (mut contents, mut byte_count) = (ItemContents::default(), 0);
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| Diagnostic::new(&name, error))?;
        let path = entry.enclosed_name().ok_or_else(|| {
            Diagnostic::new(&name, format!("entry {index} has a path outside the backup"))
        })?;
        if entry.is_file() {
            let mut bytes = Vec::new();
            byte_count += (entry.take((MAX_BYTES - byte_count + 1) as u64).read_to_end(&mut bytes))
                .map_err(|error| Diagnostic::new(&name, format!("{}: {error}", path.display())))?;
            if byte_count > MAX_BYTES {
                return Err(Diagnostic::new_too_large(name, MAX_BYTES));
            }
            contents.0.insert(path, bytes);
        }
    }
    if contents.0.remove(Path::new(VERSION_ENTRY)).as_deref() != Some(VERSION) {
        return Err(Diagnostic::new(name, "was written by a newer WozCraft"));
    }
    Ok(Some(contents))
}

/// An item of a backup.
#[derive(Default)]
struct BackupItem {
    contents: ItemContents,
    drafts: Vec<Draft>,
}

/// Adds the files of a backup to the user's data, and overwrites nothing: an item that differs from
/// the one of its name gets another name. Returns a summary.
pub fn restore_backup(
    context: &mut AppContext,
    backup: ItemContents,
) -> Result<String, Diagnostic> {
    let mut items = BTreeMap::<PathBuf, BackupItem>::new();
    let mut drafts = Vec::new();
    for (path, bytes) in backup.0 {
        if path == *settings::FILE_NAME
            && let Ok(settings) = settings::parse_settings(&path, &text::decode(&bytes))
        {
            for name in settings.passed_lessons {
                context.trigger(SettingsChange::LessonPassed(name));
            }
        } else if path.starts_with(drafts::DIRECTORY)
            && let Ok(draft) = Draft::parse(&path, &bytes)
        {
            drafts.push(draft);
        } else if path == *settings::FILE_NAME || path.starts_with(drafts::DIRECTORY) {
            add_recovered_file(&mut items, &path, bytes);
        } else {
            let item_path = get_item_path(&path);
            let relative_path = path.strip_prefix(&item_path).unwrap_or(&path).to_owned();
            items.entry(item_path).or_default().contents.0.insert(relative_path, bytes);
        }
    }
    for draft in drafts {
        match items.get_mut(&get_item_path(&draft.path)).filter(|item| item.has_file(&draft.path)) {
            Some(item) => item.drafts.push(draft),
            // It belongs to a file elsewhere on the other computer.
            None => add_recovered_file(&mut items, &draft.path, draft.text.as_bytes().into()),
        }
    }
    let (item_count, mut renamed_paths) = (items.len(), Vec::new());
    for (path, item) in items {
        let destination = item.restore(&mut context.storage, &path)?;
        let destination = destination.strip_prefix(context.storage.root()).unwrap_or(&destination);
        renamed_paths.extend((destination != path).then(|| destination.display().to_string()));
    }
    let summary = format!("Imported {}.", text::pluralize(item_count, "item"));
    Ok(match renamed_paths.is_empty() {
        true => summary,
        false => format!(
            "{summary} These differ from yours, and have new names: {}",
            renamed_paths.join(", ")
        ),
    })
}

/// Adds the file at `path`, which cannot be restored there, to the recovered files.
fn add_recovered_file(items: &mut BTreeMap<PathBuf, BackupItem>, path: &Path, bytes: Vec<u8>) {
    let name = super::to_file_name(&text::keep_last_segments(&path.to_string_lossy(), 2));
    let path = ItemKind::Recovered.get_directory().join(name);
    let path = super::iterate_numbered_paths(&path).find(|path| !items.contains_key(path));
    let item = BackupItem { contents: ItemContents::from_file(bytes), drafts: Vec::new() };
    items.insert(path.expect("it is unbounded"), item);
}

/// The item that holds the file at the relative `path`. Each saved game is restored by itself.
fn get_item_path(path: &Path) -> PathBuf {
    let directories = ItemKind::list_all().filter(|kind| *kind != ItemKind::Saves);
    let mut directories = directories.map(ItemKind::get_directory);
    match directories.find(|directory| path.starts_with(directory)) {
        Some(directory) => path.components().take(directory.components().count() + 1).collect(),
        None => path.to_owned(),
    }
}

impl BackupItem {
    fn has_file(&self, path: &Path) -> bool {
        path.strip_prefix(get_item_path(path)).is_ok_and(|it| self.contents.0.contains_key(it))
    }

    /// Returns where the item at the relative `path` is now.
    fn restore(&self, storage: &mut Storage, path: &Path) -> Result<PathBuf, Diagnostic> {
        let rebase_drafts = |destination: &Path| -> Vec<_> {
            let rebase = |draft: &Draft| {
                let path = platform::rebase_path(&draft.path, path, destination)?;
                Some(Draft { path, ..draft.clone() })
            };
            self.drafts.iter().filter_map(rebase).collect()
        };
        let is_free = |destination: &PathBuf| {
            let drafts = rebase_drafts(destination);
            !platform::exists(destination)
                || ItemContents::read(destination).as_ref() == Ok(&self.contents)
                    && storage.list_drafts(destination).all(|draft| drafts.contains(draft))
        };
        let alternative = storage.root().join(get_alternative_path(path));
        let destination = std::iter::once(storage.root().join(path))
            .chain(super::iterate_numbered_paths(&alternative))
            .find(is_free)
            .expect("it is unbounded");
        storage.write_item(&destination, &self.contents)?;
        rebase_drafts(&destination).into_iter().try_for_each(|draft| storage.write_draft(draft))?;
        Ok(destination)
    }
}

/// Where an item goes if `path` is taken. A lesson's work and an editor's draft have fixed paths.
fn get_alternative_path(path: &Path) -> PathBuf {
    use crate::adventure::draft::Draft as AdventureDraft;
    use crate::games::war::Scenario;

    let name = platform::get_file_name(path);
    if path.starts_with(ItemKind::Lesson.get_directory()) {
        ItemKind::Team(GameKind::War).get_directory().join(format!("lesson-{name}"))
    } else if path == Scenario::FILE_NAME {
        Scenario::ITEM_KIND.get_directory().join(name)
    } else if path == AdventureDraft::FILE_NAME {
        AdventureDraft::ITEM_KIND.get_directory().join(name)
    } else {
        path.to_owned()
    }
}
