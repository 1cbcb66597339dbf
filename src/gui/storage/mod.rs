//! The owner of the user's data: its layout, and every change to it.
//!
//! Several windows or tabs share that data. Each writes only what it has changed, and reloads what
//! another has changed.

pub mod backup;
mod drafts;
mod editor_draft;
pub mod items;
mod schema;
mod settings;
mod sources;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use self::drafts::Draft;
pub use self::editor_draft::{DraftEvent, DraftFormat, EditorDraft};
pub use self::items::ItemKind;
pub use self::settings::{MatchSettings, Settings, SettingsChange};
pub use self::sources::{BrainRef, Origin, join_team_names};
use super::context::AppContext;
use super::platform;
use super::schedule::FrameSystems;
use crate::common::Diagnostic;

/// The size limit of any one stored file.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// A watched file has been written or removed, possibly by this window.
#[derive(Event)]
pub struct FileChanged(pub PathBuf);

/// Any file may have changed.
#[derive(Event)]
pub struct ReloadStorage;

#[derive(Resource)]
pub struct Storage {
    root: PathBuf,
    /// The unsaved edits, by the path of the edited file.
    drafts: BTreeMap<PathBuf, Draft>,
    /// The keys of `drafts` whose last write failed.
    unwritten_drafts: BTreeSet<PathBuf>,
    /// The hash of what this window last wrote to each file.
    written_hashes: BTreeMap<PathBuf, u64>,
    revision: u64,
    needs_reload: bool,
}

pub fn plugin(app: &mut App) {
    app.add_observer(|event: On<FileChanged>, mut storage: ResMut<Storage>| {
        storage.needs_reload |= !storage.is_own_write(&event.0);
    })
    .add_observer(|_: On<ReloadStorage>, mut storage: ResMut<Storage>| storage.needs_reload = true)
    .add_plugins(settings::plugin)
    .add_systems(Startup, reload_storage)
    .add_systems(
        Update,
        (reload_storage, settings::merge_passed_lessons)
            .chain()
            .run_if(|storage: Res<Storage>| storage.needs_reload)
            .after(FrameSystems::Events)
            .before(FrameSystems::Logic),
    );
}

fn reload_storage(mut context: AppContext) {
    let storage = &mut *context.storage;
    (storage.needs_reload, storage.revision) = (false, storage.revision + 1);
    let result = storage.load_drafts();
    context.ok_or_report(result);
}

impl Storage {
    pub fn new(root: PathBuf) -> Self {
        let (drafts, unwritten_drafts, written_hashes) = default();
        Self { root, drafts, unwritten_drafts, written_hashes, revision: 0, needs_reload: false }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Increases whenever a stored file, a draft or a watched file may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn is_own_write(&mut self, path: &Path) -> bool {
        let is_unchanged = self.written_hashes.get(path).is_some_and(|hash| {
            platform::read_file(path, MAX_FILE_BYTES).is_ok_and(|bytes| xxh3_64(&bytes) == *hash)
        });
        if !is_unchanged {
            self.written_hashes.remove(path);
        }
        is_unchanged
    }

    pub fn write(&mut self, path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
        self.revision += 1;
        self.written_hashes.insert(path.to_owned(), xxh3_64(bytes.as_ref()));
        platform::write_file(path, bytes.as_ref())
    }

    /// Deletes a file or directory, and the drafts of its files.
    pub fn remove(&mut self, path: &Path) -> Result<(), Diagnostic> {
        self.revision += 1;
        platform::remove(path)?;
        self.discard_drafts(path)
    }

    /// Moves a file or directory, and the drafts of its files. It never replaces another.
    pub fn rename(&mut self, from: &Path, to: &Path) -> Result<(), Diagnostic> {
        if is_rename_blocked(from, to) {
            return Err(Diagnostic::new(platform::get_file_name(to), "already exists"));
        }
        self.revision += 1;
        platform::rename(from, to)?;
        self.move_drafts(from, to)
    }

    /// Moves a file that cannot be parsed to where nothing overwrites it, and adds that to `error`.
    fn move_to_recovered(&mut self, path: &Path, error: Diagnostic) -> Diagnostic {
        let directory = self.get_directory(ItemKind::Recovered);
        let destination = find_unused_path(&directory.join(platform::get_file_name(path)));
        match self.rename(path, &destination) {
            Ok(()) => error.with_note(format!("it has been moved to {}", destination.display())),
            Err(_) => error,
        }
    }
}

fn is_same_ignoring_case(left: &Path, right: &Path) -> bool {
    left.to_string_lossy().to_lowercase() == right.to_string_lossy().to_lowercase()
}

/// Whether `to` is another file than `from`. Where letter case is ignored, it may be the same one.
pub fn is_rename_blocked(from: &Path, to: &Path) -> bool {
    let is_listed =
        || platform::list_directory(to.parent().unwrap_or(to)).iter().any(|it| it == to);
    from != to && platform::exists(to) && (!is_same_ignoring_case(from, to) || is_listed())
}

/// `name` as a file name that every file system accepts.
pub fn to_file_name(name: &str) -> String {
    const MAX_STEM_BYTES: usize = 120;
    const MAX_EXTENSION_BYTES: usize = 12;
    let is_forbidden = |c: char| c.is_control() || c.is_whitespace() || r#"<>:"/\|?*"#.contains(c);
    let name = name.trim().replace(is_forbidden, "-");
    let name = name.trim_matches('.');
    let dot_index = name.rfind('.').filter(|index| name.len() - index <= MAX_EXTENSION_BYTES);
    let (stem, extension) = name.split_at(dot_index.unwrap_or(name.len()));
    let stem = &stem[..stem.floor_char_boundary(MAX_STEM_BYTES)];
    match stem.to_lowercase().as_bytes() {
        b"" => "unnamed".into(),
        // Windows reserves these for devices.
        b"con"
        | b"prn"
        | b"aux"
        | b"nul"
        | [b'c', b'o', b'm', b'0'..=b'9']
        | [b'l', b'p', b't', b'0'..=b'9'] => {
            format!("{stem}_{extension}")
        }
        _ => format!("{stem}{extension}"),
    }
}

/// `path` if it does not exist, or else the first free path with a number after its stem.
pub fn find_unused_path(path: &Path) -> PathBuf {
    iterate_numbered_paths(path).find(|path| !platform::exists(path)).expect("it is unbounded")
}

/// `path`, and then `path` with `-2`, `-3` and so on after its stem.
fn iterate_numbered_paths(path: &Path) -> impl Iterator<Item = PathBuf> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let numbered_paths = (2..).map(move |number| {
        let numbered_path = path.with_file_name(format!("{stem}-{number}"));
        numbered_path.with_added_extension(path.extension().unwrap_or_default())
    });
    std::iter::once(path.to_owned()).chain(numbered_paths)
}

#[cfg(test)]
mod tests {
    use super::to_file_name;

    #[test]
    fn file_names_are_portable_and_keep_their_extension() {
        let names = ["Zoë's team", "../a:b", "", "NUL.ron", "v1.2"];
        assert_eq!(names.map(to_file_name), ["Zoë's-team", "-a-b", "unnamed", "NUL_.ron", "v1.2"]);
        assert_eq!(
            to_file_name(&format!("{}.ron", "汉".repeat(99))),
            format!("{}.ron", "汉".repeat(40))
        );
    }
}
