//! Opens the team or class at a path. The path starts on disk, and may continue into an archive or
//! to one student's files in a flat download.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use super::archive::{self, Budget};
use super::search::{count_role_files, find_team};
use super::submission::PendingSubmission;
use super::tree::{Entry, MAX_ROOT_ENTRIES, Node, disk};
use super::{Class, TeamDirectory, lms, names};
use crate::common::{Diagnostic, Diagnostics, text};
use crate::scripting::{MAX_FILE_BYTES, Source};

/// How many directories above a Lua file are searched for its team.
const MAX_ANCESTOR_COUNT: usize = 8;

impl Class {
    /// Reads the class or the one team at `path`. `None` if `path` does not exist.
    pub fn open(path: &Path, roles: &[&str]) -> Result<Option<Self>, Diagnostic> {
        Ok(resolve_submission(path)?.map(|root| Self::from_entry(root, roles)))
    }
}

impl TeamDirectory {
    /// Lists the directory at `path` as it is, whether or not it has a role file.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let build_missing_error = || Diagnostic::new(path.display(), "does not exist");
        let root = resolve_submission(path)?.ok_or_else(build_missing_error)?;
        Self::from_entry(&root, &root.name)
    }
}

/// The team at `path`: the directory itself if it has a role file, and otherwise the one team
/// inside it. `None` if `path` does not exist.
pub fn open_team(path: &Path, roles: &[&str]) -> Result<Option<TeamDirectory>, Diagnostics> {
    let Some(entry) = resolve_submission(path)? else { return Ok(None) };
    let root = archive::open_if_archive(&entry, &mut Budget::default())?;
    let submission = PendingSubmission::from(entry);
    let directory = match count_role_files(&root.list(MAX_ROOT_ENTRIES)?, roles) {
        0 => find_team(&root, roles).directory?,
        _ => TeamDirectory::from_entry(&root, &root.name)?,
    };
    Ok(Some(directory.with_name(&submission.choose_name(true))))
}

/// Reads the Lua file at `path`. `None` if there is none, or if it is a directory.
pub fn read_lua_file(path: &Path) -> Result<Option<Source>, Diagnostic> {
    let Some(file) = resolve_path(path)?.filter(|it| !it.is_directory()) else { return Ok(None) };
    Ok(Some(Source::new(&file.path, &text::decode(&file.read(MAX_FILE_BYTES)?))))
}

/// The nearest directory above `file` that has a role file.
pub fn open_enclosing_team(file: &Path, roles: &[&str]) -> Option<TeamDirectory> {
    let get_parent = |path: &PathBuf| match path.components().next_back()? {
        Component::Normal(_) if path.components().count() == 1 => Some(".".into()),
        Component::Normal(_) => path.parent().map(Path::to_owned),
        Component::CurDir => Some("..".into()),
        Component::ParentDir => Some(path.join("..")),
        Component::RootDir | Component::Prefix(_) => None,
    };
    let ancestors = std::iter::successors(Some(file.to_owned()), get_parent);
    ancestors.skip(1).take(MAX_ANCESTOR_COUNT).find_map(|path| {
        let entry = resolve_submission(&path).ok()??;
        let root = archive::open_if_archive(&entry, &mut Budget::default()).ok()?;
        let role_count = count_role_files(&root.list(MAX_ROOT_ENTRIES).ok()?, roles);
        (role_count > 0).then(|| TeamDirectory::from_entry(&root, &root.name).ok())?
    })
}

/// The directory or archive at `path`.
fn resolve_submission(path: &Path) -> Result<Option<Entry>, Diagnostic> {
    let Some(entry) = resolve_path(path)? else { return Ok(None) };
    match &entry.node {
        Node::Invalid(reason) => Err(entry.to_diagnostic(reason)),
        Node::File(_) if !entry.is_archive() => {
            let hint = "specify the directory or archive that contains the team's files".to_owned();
            Err(entry
                .to_diagnostic("is a file, not a team directory or an archive")
                .with_hint(hint))
        }
        _ => Ok(Some(entry.into_submission_root())),
    }
}

fn resolve_path(path: &Path) -> Result<Option<Entry>, Diagnostic> {
    // Display paths have `/` on every platform, as `names::join_path` does.
    let decode_path = |path: &Path| {
        names::decode_name(path.as_os_str().as_encoded_bytes()).replace(MAIN_SEPARATOR, "/")
    };
    if path.as_os_str().is_empty() {
        return Ok(None);
    }
    let path: PathBuf = path.components().collect();
    let is_on_disk = |prefix: &&Path| match prefix.symlink_metadata() {
        Ok(_) => true,
        Err(error) => error.kind() == std::io::ErrorKind::PermissionDenied,
    };
    let prefix = path.ancestors().find(is_on_disk).unwrap_or(Path::new(""));
    let disk_path = if prefix.as_os_str().is_empty() { Path::new(".") } else { prefix };
    // `.` and `..` have a name only once they are resolved.
    let canonical_path = disk_path.canonicalize().unwrap_or_default();
    let name = disk_path.file_name().or(canonical_path.file_name()).unwrap_or_default();
    let mut entry = Entry {
        name: decode_path(name.as_ref()),
        path: decode_path(disk_path),
        archive_depth: 0,
        node: disk::open_node(disk_path),
    };
    for name in path.components().skip(prefix.components().count()) {
        match find_child(&entry, &decode_path(name.as_ref()))? {
            Some(child) => entry = child,
            None => return Ok(None),
        }
    }
    Ok(Some(entry))
}

/// The entry or the group of files called `name` in `parent`.
fn find_child(parent: &Entry, name: &str) -> Result<Option<Entry>, Diagnostic> {
    let parent = archive::open_if_archive(parent, &mut Budget::default())?;
    let Ok(entries) = parent.list_as_class() else { return Ok(None) };
    let (groups, _) = lms::group_files(&parent, &entries);
    let groups = groups.into_iter().map(|group| group.directory);
    Ok(entries.into_iter().chain(groups).find(|entry| entry.name == name))
}
