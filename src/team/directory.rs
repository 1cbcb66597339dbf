//! One team's Lua files, on disk or in memory, and loading brains from them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::names::{self, join_path, to_module_name};
use super::tree::{Entry, Node};
use super::walk::Walker;
use crate::common::{Diagnostic, text};
use crate::scripting::{Brain, MAX_FILE_BYTES, Source, resolve_module};

/// The size limit of a brain with its modules.
const MAX_BRAIN_BYTES: usize = 4 * MAX_FILE_BYTES;
/// The limit on the Lua that is kept from an archive, and that is read for one brain.
const MAX_TEAM_BYTES: usize = 16 * MAX_FILE_BYTES;
/// Subdirectories are listed until the team has this many Lua files.
const MAX_FILE_COUNT: usize = 2_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamDirectory {
    name: String,
    path: String,
    disk_path: Option<PathBuf>,
    files: Vec<LuaFile>,
    /// The other names at the top level, for hints.
    other_names: Vec<String>,
    /// Each subdirectory that was not listed, as a lower-case relative path, with the reason.
    unlisted_directories: Vec<(String, Diagnostic)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct LuaFile {
    module_name: String,
    relative_path: String,
    /// The display path.
    path: String,
    contents: Contents,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Contents {
    /// A regular file, which is read when a brain needs it.
    #[cfg(not(target_family = "wasm"))]
    Disk(PathBuf),
    Text(Arc<str>),
    Unreadable(Diagnostic),
}

impl TeamDirectory {
    /// A team of `files`, each a relative path and its text. The end of `path` is its name.
    pub fn from_memory(path: &str, files: impl IntoIterator<Item = (String, Arc<str>)>) -> Self {
        let mut directory = Self::new_empty(path.rsplit('/').next().unwrap_or(path), path);
        for (relative_path, text) in files {
            directory.push_text(&relative_path, text);
        }
        directory
    }

    fn new_empty(name: &str, path: &str) -> Self {
        Self {
            name: name.to_owned(),
            path: path.to_owned(),
            disk_path: None,
            files: Vec::new(),
            other_names: Vec::new(),
            unlisted_directories: Vec::new(),
        }
    }

    /// Lists the Lua files in and below `root`. Those in an archive are read now, so that the
    /// archive can be released.
    pub(super) fn from_entry(root: &Entry, name: &str) -> Result<Self, Diagnostic> {
        let mut directory = Self::new_empty(name, &root.path);
        directory.disk_path = root.disk_path().map(Path::to_owned);
        let mut lua_entries = directory.list_lua_entries(root)?;
        // With the smallest first, large files that nothing requires cannot displace a brain.
        let get_size = |entry: &Entry| match &entry.node {
            Node::File(file) => file.known_size().filter(|&size| size <= MAX_FILE_BYTES as u64),
            _ => None,
        };
        lua_entries.sort_by_key(|(_, entry)| get_size(entry));
        let mut total_bytes = 0;
        for (relative_path, entry) in lua_entries {
            total_bytes += get_size(&entry).unwrap_or(0);
            let contents = match &entry.node {
                #[cfg(not(target_family = "wasm"))]
                Node::File(super::tree::File::Disk(path)) => Contents::Disk(path.clone()),
                _ if total_bytes > MAX_TEAM_BYTES as u64 => {
                    let note = "all of the team's Lua files count together".to_owned();
                    let diagnostic = Diagnostic::new_too_large(&root.path, MAX_TEAM_BYTES);
                    Contents::Unreadable(diagnostic.with_note(note))
                }
                _ => match entry.read(MAX_FILE_BYTES) {
                    Ok(bytes) => Contents::Text(text::decode(&bytes).into()),
                    Err(diagnostic) => Contents::Unreadable(diagnostic),
                },
            };
            directory.push_file(&relative_path, entry.path, contents);
        }
        directory.files.sort_by(|left, right| left.relative_path.cmp(&right.relative_path));
        Ok(directory)
    }

    /// Each Lua file with its relative path. Records the other names and the unlisted directories.
    fn list_lua_entries(&mut self, root: &Entry) -> Result<Vec<(String, Entry)>, Diagnostic> {
        let may_contain_modules = |entry: &Entry| {
            entry.is_directory() && !names::is_hidden(&entry.name) && entry.name != "node_modules"
        };
        let mut lua_entries = Vec::new();
        for listing in Walker::new(root.clone(), may_contain_modules) {
            let is_root = listing.relative_path.is_empty();
            let entries = listing.entries.and_then(|entries| match lua_entries.len() {
                ..MAX_FILE_COUNT => Ok(entries),
                _ => Err(listing.directory.to_diagnostic(format!(
                    "was not listed: the team has reached the limit of {MAX_FILE_COUNT} Lua files"
                ))),
            });
            let entries = match entries {
                Ok(entries) => entries,
                Err(diagnostic) if is_root => return Err(diagnostic),
                Err(diagnostic) => {
                    self.unlisted_directories
                        .push((listing.relative_path.to_lowercase(), diagnostic));
                    continue;
                }
            };
            for entry in entries {
                let relative_path = format!("{}{}", listing.relative_path, entry.name);
                if !entry.is_directory() && to_module_name(&relative_path).is_some() {
                    lua_entries.push((relative_path, entry));
                    continue;
                }
                if let Node::Invalid(reason) = &entry.node {
                    let prefix = format!("{}/", relative_path.to_lowercase());
                    self.unlisted_directories.push((prefix, entry.to_diagnostic(reason)));
                }
                self.other_names.extend(is_root.then_some(entry.name));
            }
        }
        Ok(lua_entries)
    }

    fn push_file(&mut self, relative_path: &str, path: String, contents: Contents) {
        let relative_path = relative_path.to_owned();
        match to_module_name(&relative_path) {
            Some(module_name) => {
                self.files.push(LuaFile { module_name, relative_path, path, contents });
            }
            None => self.other_names.push(relative_path),
        }
    }

    fn push_text(&mut self, relative_path: &str, text: Arc<str>) {
        self.push_file(relative_path, join_path(&self.path, relative_path), Contents::Text(text));
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn with_name(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// The display path, such as `class/ann.zip/src`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Its canonical path, if it is a plain directory on disk, which can be watched and edited.
    pub fn disk_path(&self) -> Option<&Path> {
        self.disk_path.as_deref()
    }

    /// Adds or replaces the file at `relative_path`, in memory only.
    pub fn set_file(&mut self, relative_path: &str, text: Arc<str>) {
        let relative_path = relative_path.replace('\\', "/");
        let relative_path = relative_path.trim_start_matches("./");
        let module_name = to_module_name(relative_path);
        match self.files.iter_mut().find(|file| Some(&file.module_name) == module_name.as_ref()) {
            Some(file) => file.contents = Contents::Text(text),
            None => self.push_text(relative_path, text),
        }
    }

    /// Each Lua file's relative path, in lower case and without `.lua`: `peon`, `lib/util`.
    pub fn list_module_names(&self) -> Vec<String> {
        self.files.iter().map(|file| file.module_name.clone()).collect()
    }

    /// Reads every Lua file. Each comes with its relative path, such as `lib/Util.lua`.
    pub fn read_files(&self) -> impl Iterator<Item = (&str, Result<Source, Diagnostic>)> {
        self.files.iter().map(|file| (file.relative_path.as_str(), file.read()))
    }

    pub fn has_module(&self, module_name: &str) -> bool {
        self.files.iter().any(|file| file.module_name == module_name)
    }

    /// The module `module_name` as a brain's main file, with the modules that it can require.
    pub fn load_brain(&self, module_name: &str) -> Result<Brain, Diagnostic> {
        let main = self.read_source(module_name)?;
        let (mut kept_bytes, mut read_bytes) = (main.text.len(), 0);
        let build_size_error = || {
            let note = format!("{module_name}.lua and the modules that it requires count together");
            Diagnostic::new_too_large(&self.path, MAX_BRAIN_BYTES).with_note(note)
        };
        let brain =
            Brain::with_required_modules(main, &self.list_module_names(), |required_name| {
                if read_bytes > MAX_TEAM_BYTES {
                    return Err(build_size_error());
                }
                let source = self.read_source(required_name)?;
                read_bytes += source.text.len();
                if kept_bytes + source.text.len() > MAX_BRAIN_BYTES {
                    return Err(build_size_error());
                }
                kept_bytes += source.text.len();
                Ok(source)
            })?;
        let unlisted = brain.sources().find_map(|source| self.find_unlisted_requirement(source));
        unlisted.map_or(Ok(brain), Err)
    }

    /// The reason why a directory was not listed, if `source` requires a module in it. Without
    /// this, the brain would only be told that the module does not exist.
    fn find_unlisted_requirement(&self, source: &Source) -> Option<Diagnostic> {
        let find_unlisted_directory = |module_name: &str| {
            self.unlisted_directories.iter().find(|(prefix, _)| module_name.starts_with(prefix))
        };
        let is_missing =
            |name: &&str| resolve_module(name, |candidate| self.has_module(candidate)).is_none();
        source.find_requirements().names.into_iter().filter(is_missing).find_map(|required_name| {
            let module_name = resolve_module(required_name, |candidate| {
                find_unlisted_directory(candidate).is_some()
            })?;
            let (_, diagnostic) = find_unlisted_directory(&module_name)?;
            Some(
                diagnostic.clone().with_note(format!("{} requires {required_name:?}", source.file)),
            )
        })
    }

    /// Reads the file of `module_name`, as [`Self::list_module_names`] spells it.
    pub fn read_source(&self, module_name: &str) -> Result<Source, Diagnostic> {
        let mut files = self.files.iter().filter(|file| file.module_name == module_name);
        match (files.next(), files.next()) {
            (Some(file), None) => file.read(),
            (Some(file), Some(other)) => Err(Diagnostic::new(
                &file.path,
                format!("differs from {} only in letter case: keep one", other.relative_path),
            )),
            (None, _) => {
                let lua_names = self.files.iter().map(|file| &file.relative_path);
                let names = lua_names.chain(&self.other_names).filter(|name| !name.contains('/'));
                let hint = suggest_rename(module_name, &Vec::from_iter(names.map(String::as_str)));
                let path = join_path(&self.path, &format!("{module_name}.lua"));
                Err(Diagnostic::new(path, "is missing").with_hint(hint))
            }
        }
    }
}

impl LuaFile {
    fn read(&self) -> Result<Source, Diagnostic> {
        match &self.contents {
            #[cfg(not(target_family = "wasm"))]
            Contents::Disk(path) => {
                let bytes = super::tree::File::Disk(path.clone()).read(&self.path, MAX_FILE_BYTES);
                Ok(Source::new(&self.path, &text::decode(&bytes?)))
            }
            Contents::Text(text) if text.len() > MAX_FILE_BYTES => {
                Err(Diagnostic::new_too_large(&self.path, MAX_FILE_BYTES))
            }
            Contents::Text(text) => Ok(Source::new(&self.path, text)),
            Contents::Unreadable(diagnostic) => Err(diagnostic.clone()),
        }
    }
}

/// A hint, if one of `file_names` is nearly the file name of `module_name`.
pub(super) fn suggest_rename(module_name: &str, file_names: &[&str]) -> Option<String> {
    let expected = format!("{module_name}.lua");
    let mut candidates = file_names.iter().copied();
    let similar = candidates.find(|name| name.to_lowercase().starts_with(module_name));
    let similar =
        similar.or_else(|| text::find_nearest_word(&expected, file_names.iter().copied()))?;
    Some(match similar.eq_ignore_ascii_case(&expected) {
        true => format!("{similar} is a directory, and must be a file"),
        false => format!("the directory has {similar}: rename that to {expected}"),
    })
}
