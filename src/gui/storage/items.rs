//! The kinds of things that a user stores, and storing one without overwriting another unasked.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use super::{
    MAX_FILE_BYTES, Origin, Storage, find_unused_path, is_same_ignoring_case,
    iterate_numbered_paths, to_file_name,
};
use crate::common::{Diagnostic, Diagnostics};
use crate::engine::Game;
use crate::games::{GameKind, with_game};
use crate::gui::context::AppContext;
use crate::gui::platform;
use crate::gui::prompt::Prompt;
use crate::render::Presentation;
use crate::team::TeamDirectory;

/// An item is a file or a directory that is listed, renamed, exported and deleted as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Team(GameKind),
    Board(GameKind),
    /// A tournament's results file.
    Results(GameKind),
    Adventure,
    Lesson,
    /// The saved games of one adventure.
    Saves,
    /// A file that would otherwise have been overwritten.
    Recovered,
}

impl ItemKind {
    pub fn list_all() -> impl Iterator<Item = Self> {
        let by_game = [Self::Team, Self::Board, Self::Results].into_iter();
        let by_game = by_game.flat_map(|kind| GameKind::ALL.iter().copied().map(kind));
        by_game.chain([Self::Adventure, Self::Lesson, Self::Saves, Self::Recovered])
    }

    /// Relative to the data directory.
    pub(super) fn get_directory(self) -> PathBuf {
        let join_game = |name: &str, game| Path::new(name).join(with_game!(game, G => G::NAME));
        match self {
            Self::Team(game) => join_game("teams", game),
            Self::Board(game) => join_game("boards", game),
            Self::Results(game) => join_game("results", game),
            Self::Adventure => "adventures".into(),
            Self::Lesson => "lessons".into(),
            Self::Saves => "saves".into(),
            Self::Recovered => "recovered".into(),
        }
    }
}

/// An item's files by relative path. An item that is one file has the empty path.
#[derive(Clone, Default, PartialEq)]
pub struct ItemContents(pub BTreeMap<PathBuf, Vec<u8>>);

impl ItemContents {
    pub fn from_file(bytes: impl Into<Vec<u8>>) -> Self {
        Self([(PathBuf::new(), bytes.into())].into())
    }

    pub fn from_team(directory: &TeamDirectory) -> Result<Self, Diagnostic> {
        let files = directory.read_files().map(|(relative_path, source)| {
            // The module names in a replay or link can be any text.
            if !Path::new(relative_path).components().all(|it| matches!(it, Component::Normal(_))) {
                return Err(Diagnostic::new(
                    relative_path,
                    "not a path inside the team's directory",
                ));
            }
            Ok((relative_path.into(), source?.text.as_bytes().to_vec()))
        });
        files.collect::<Result<_, _>>().map(Self)
    }

    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let files = platform::list_files(path).into_iter().map(|file| {
            let bytes = platform::read_file(&file, MAX_FILE_BYTES)?;
            Ok((file.strip_prefix(path).unwrap_or(&file).to_owned(), bytes))
        });
        files.collect::<Result<_, _>>().map(Self)
    }

    /// Each file's path if the item is at `item_path`, and its bytes.
    pub fn list_files(&self, item_path: &Path) -> impl Iterator<Item = (PathBuf, &[u8])> {
        let join = |path: &Path| item_path.components().chain(path.components()).collect();
        self.0.iter().map(move |(path, bytes)| (join(path), &bytes[..]))
    }
}

impl Storage {
    pub fn get_directory(&self, kind: ItemKind) -> PathBuf {
        self.root.join(kind.get_directory())
    }

    pub fn list_items(&self, kind: ItemKind) -> Vec<PathBuf> {
        let mut paths = platform::list_directory(&self.get_directory(kind));
        paths.retain(|path| !platform::get_file_name(path).starts_with('.'));
        paths
    }

    /// Where an item called `name` belongs. Names that differ only in letter case are one item, as
    /// on Windows and macOS.
    pub fn get_item_path(&self, kind: ItemKind, name: &str) -> PathBuf {
        let path = self.get_directory(kind).join(to_file_name(name));
        let mut existing_paths = self.list_items(kind).into_iter();
        existing_paths.find(|existing| is_same_ignoring_case(existing, &path)).unwrap_or(path)
    }

    /// Atomically makes `contents` the item at `path`, and discards that item's drafts.
    pub fn write_item(&mut self, path: &Path, contents: &ItemContents) -> Result<(), Diagnostic> {
        match contents.0.get(Path::new("")) {
            Some(bytes) => self.write(path, bytes)?,
            None if ItemContents::read(path).as_ref() == Ok(contents) => {}
            None => self.replace_directory(path, contents)?,
        }
        self.discard_drafts(path)
    }

    fn replace_directory(
        &mut self,
        path: &Path,
        contents: &ItemContents,
    ) -> Result<(), Diagnostic> {
        let [new_path, old_path] = ["new", "old"].map(|suffix| {
            path.with_file_name(format!(".{}.{suffix}", platform::get_file_name(path)))
        });
        let remove_if_present =
            |path| if platform::exists(path) { platform::remove(path) } else { Ok(()) };
        self.revision += 1;
        remove_if_present(&new_path)?;
        contents
            .list_files(&new_path)
            .try_for_each(|(file, bytes)| platform::write_file(&file, bytes))?;
        if platform::exists(path) {
            remove_if_present(&old_path)?;
            platform::rename(path, &old_path)?;
        }
        platform::rename(&new_path, path)?;
        remove_if_present(&old_path)
    }

    /// Stores `contents` at `path` or under a numbered name, and returns where. It reuses an item
    /// with the same contents and no drafts, and replaces none.
    pub fn add_item(
        &mut self,
        path: &Path,
        contents: &ItemContents,
    ) -> Result<PathBuf, Diagnostic> {
        let mut paths = iterate_numbered_paths(path);
        let path = paths.find(|path| self.is_free_for(path, contents)).expect("it is unbounded");
        self.write_item(&path, contents).map(|()| path)
    }

    /// Whether writing `contents` to `path` would lose nothing.
    fn is_free_for(&self, path: &Path, contents: &ItemContents) -> bool {
        self.list_drafts(path).next().is_none()
            && (!platform::exists(path) || ItemContents::read(path).as_ref() == Ok(contents))
    }
}

/// What runs once an item is stored, with its path.
pub trait OnStored: FnOnce(&mut AppContext, PathBuf) + Clone + Send + Sync + 'static {}
impl<F: FnOnce(&mut AppContext, PathBuf) + Clone + Send + Sync + 'static> OnStored for F {}

/// Stores `contents` at `path`. If another item is there, it asks whether to replace that or to
/// keep both.
pub fn store_item(
    context: &mut AppContext,
    path: PathBuf,
    contents: ItemContents,
    on_stored: impl OnStored,
) {
    let is_free = context.storage.is_free_for(&path, &contents);
    let store_at = |path: PathBuf| {
        let (contents, on_stored) = (contents.clone(), on_stored.clone());
        move |context: &mut AppContext| {
            let result = context.storage.write_item(&path, &contents);
            if context.ok_or_report(result).is_some() {
                on_stored(context, path);
            }
        }
    };
    if is_free {
        return store_at(path)(context);
    }
    let name = platform::get_file_name(&path);
    let prompt = Prompt::new("Replace it?", format!("You already have a different {name}."))
        .with_choice("Keep both", store_at(find_unused_path(&path)))
        .with_choice("Replace", store_at(path));
    context.trigger(prompt);
}

/// The directory itself if it has the role files, or else the only team in it.
pub fn open_single_team<G: Presentation>(path: &Path) -> Result<TeamDirectory, Diagnostics> {
    let mut class = platform::open_class(path, G::ROLES)?;
    match (class.loose_team, class.submissions.len()) {
        (Some(directory), _) => Ok(directory),
        (None, 1) => class.submissions.remove(0).directory,
        (None, count) => {
            let hint = "choose one of them, or enter them all on the Tournament screen".to_owned();
            let message = format!("holds {count} submissions");
            Err(Diagnostic::new(platform::format_path(path), message).with_hint(hint).into())
        }
    }
}

/// Copies `directory` to the user's teams.
pub fn store_team<G: Presentation>(
    context: &mut AppContext,
    directory: &TeamDirectory,
    on_stored: impl OnStored,
) {
    if let Some(contents) = context.ok_or_report(ItemContents::from_team(directory)) {
        let kind = ItemKind::Team(GameKind::from_type::<G>());
        let path = context.storage.get_item_path(kind, directory.name());
        store_item(context, path, contents, on_stored);
    }
}

/// Copies the scenario file at `path` to the user's boards, if it is valid.
pub fn store_scenario<G: Presentation>(
    context: &mut AppContext,
    path: &Path,
    on_stored: impl OnStored,
) {
    if context.ok_or_report(Origin::Path(path.to_owned()).read_scenario::<G>()).is_some()
        && let Some(contents) = context.ok_or_report(ItemContents::read(path))
    {
        let kind = ItemKind::Board(GameKind::from_type::<G>());
        let path = context.storage.get_item_path(kind, &platform::get_file_name(path));
        store_item(context, path, contents, on_stored);
    }
}

/// Calls `on_stored` with a persistent path of the scenario file at `path`: an upload is stored first.
pub fn persist_scenario<G: Presentation>(
    context: &mut AppContext,
    path: PathBuf,
    on_stored: impl OnStored,
) {
    if platform::is_temporary(&path) {
        store_scenario::<G>(context, &path, on_stored);
    } else {
        on_stored(context, path);
    }
}
