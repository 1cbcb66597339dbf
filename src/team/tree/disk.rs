//! Directories on disk.

use std::fs::{self, DirEntry, FileType};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{File, Node, build_entry_limit_error};
use crate::team::error::EntryError;
use crate::team::names;

#[derive(Clone, Debug)]
pub struct Directory {
    /// Canonical, as is `boundary`.
    pub(super) path: PathBuf,
    boundary: Arc<Path>,
    pub(super) is_linked: bool,
}

/// Which symbolic links a listing follows.
#[derive(Clone, Copy, PartialEq)]
pub enum Links {
    /// Those whose target is inside the boundary.
    Confined,
    /// Also any link to a directory or an archive.
    ToSubmissions,
}

/// Opens the node at `path`, following symbolic links. A directory is its own boundary.
pub fn open_node(path: &Path) -> Node {
    match resolve_path(path) {
        Ok((target, file_type)) => {
            let boundary = target.as_path().into();
            build_node(Directory { path: target, boundary, is_linked: false }, file_type)
        }
        Err(reason) => Node::Invalid(reason),
    }
}

/// The canonical form of `path` and its type, or the reason why it has none.
fn resolve_path(path: &Path) -> Result<(PathBuf, FileType), EntryError> {
    let resolved = fs::metadata(path).and_then(|it| Ok((path.canonicalize()?, it.file_type())));
    resolved.map_err(|error| match path.is_symlink() {
        true => EntryError::UnresolvedLink(error.into()),
        false => EntryError::Unreadable(error.into()),
    })
}

fn build_node(location: Directory, file_type: FileType) -> Node {
    if file_type.is_dir() {
        Node::Directory(super::Directory::Disk(location))
    } else if file_type.is_file() {
        Node::File(File::Disk(location.path))
    } else {
        Node::Invalid(EntryError::NotRegularFile)
    }
}

impl Directory {
    pub(super) fn reset_boundary(&mut self) {
        self.boundary = self.path.as_path().into();
        self.is_linked = false;
    }

    pub(super) fn list(&self, max_entries: usize, links: Links) -> io::Result<Vec<(String, Node)>> {
        let entries =
            self.path.read_dir()?.take(max_entries + 1).collect::<io::Result<Vec<_>>>()?;
        if entries.len() > max_entries {
            return Err(build_entry_limit_error(max_entries));
        }
        let children = entries.iter().map(|entry| {
            let name = names::decode_name(entry.file_name().as_encoded_bytes());
            let node = self.open_child(entry, &name, links).unwrap_or_else(Node::Invalid);
            (name, node)
        });
        Ok(children.collect())
    }

    fn open_child(&self, entry: &DirEntry, name: &str, links: Links) -> Result<Node, EntryError> {
        let file_type = entry.file_type().map_err(|error| EntryError::Unreadable(error.into()))?;
        let boundary = self.boundary.clone();
        if !file_type.is_symlink() {
            let child = Self { path: entry.path(), boundary, is_linked: self.is_linked };
            return Ok(build_node(child, file_type));
        }
        let (target, file_type) = resolve_path(&entry.path())?;
        let is_submission = file_type.is_dir() || names::is_archive_name(name);
        let is_trusted = links == Links::ToSubmissions && is_submission;
        if !is_trusted && !target.starts_with(&boundary) {
            Err(EntryError::LinkOutsideSubmission)
        } else if self.path.starts_with(&target) {
            Err(EntryError::LinkLoop)
        } else if file_type.is_dir() && self.is_linked {
            Err(EntryError::NestedLink)
        } else {
            Ok(build_node(Self { path: target, boundary, is_linked: true }, file_type))
        }
    }
}
