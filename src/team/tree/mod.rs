//! A read-only file tree, on disk or in memory.
//!
//! Each directory has a boundary: the root of the submission that it belongs to. Listing resolves
//! symbolic links, and gives [`Node::Invalid`] for one that leaves the boundary and for anything
//! that is not a regular file or a directory. No caller can therefore open such an entry.

#[cfg(not(target_family = "wasm"))]
pub mod disk;
pub mod memory;

use std::io::{self, BufRead, Cursor, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use super::archive::ZipMember;
use super::error::{ArchiveError, EntryError, EntryLimitError};
use super::names;
use crate::common::Diagnostic;

/// The limit for a directory that the user named. Subdirectories have a lower one.
pub const MAX_ROOT_ENTRIES: usize = 200_000;

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    /// The display path, such as `class/ann.zip/src/peon.lua`.
    pub path: String,
    /// How many archives enclose it. The root directory of an archive is inside that archive.
    pub archive_depth: u32,
    pub node: Node,
}

#[derive(Clone, Debug)]
pub enum Node {
    Directory(Directory),
    File(File),
    /// An entry that must not be opened.
    Invalid(EntryError),
}

#[derive(Clone, Debug)]
pub enum Directory {
    #[cfg(not(target_family = "wasm"))]
    Disk(disk::Directory),
    Memory(memory::Directory),
    /// One student's files from a flat download, under the names that the student gave them.
    Group(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub enum File {
    #[cfg(not(target_family = "wasm"))]
    Disk(std::path::PathBuf),
    Memory(Arc<Vec<u8>>),
    Zip(Arc<ZipMember>),
    /// An archive member whose contents were not kept, with the reason.
    Unavailable(Arc<ArchiveError>),
}

pub trait SeekableReader: BufRead + Seek {}

impl<R: BufRead + Seek> SeekableReader for R {}

impl Entry {
    pub fn is_directory(&self) -> bool {
        matches!(self.node, Node::Directory(_))
    }

    pub fn is_archive(&self) -> bool {
        !self.is_directory() && names::is_archive_name(&self.name)
    }

    /// Whether it is a directory that was reached through a symbolic link.
    pub fn is_linked_directory(&self) -> bool {
        match &self.node {
            #[cfg(not(target_family = "wasm"))]
            Node::Directory(Directory::Disk(directory)) => directory.is_linked,
            Node::Directory(Directory::Memory(directory)) => directory.is_linked,
            _ => false,
        }
    }

    /// Its location, if it is a directory on disk.
    pub fn disk_path(&self) -> Option<&Path> {
        match &self.node {
            #[cfg(not(target_family = "wasm"))]
            Node::Directory(Directory::Disk(directory)) => Some(&directory.path),
            _ => None,
        }
    }

    /// Makes a directory its own boundary.
    pub fn into_submission_root(mut self) -> Self {
        match &mut self.node {
            #[cfg(not(target_family = "wasm"))]
            Node::Directory(Directory::Disk(directory)) => directory.reset_boundary(),
            Node::Directory(Directory::Memory(directory)) => directory.reset_boundary(),
            _ => {}
        }
        self
    }

    pub fn to_diagnostic(&self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::new(&self.path, message)
    }

    /// The entries of a directory, sorted by name and without system metadata. More than
    /// `max_entries` are an error.
    pub fn list(&self, max_entries: usize) -> Result<Vec<Self>, Diagnostic> {
        match &self.node {
            #[cfg(not(target_family = "wasm"))]
            Node::Directory(Directory::Disk(directory)) => {
                self.build_child_entries(directory.list(max_entries, disk::Links::Confined))
            }
            Node::Directory(Directory::Memory(directory)) => {
                self.build_child_entries(directory.list(max_entries))
            }
            Node::Directory(Directory::Group(entries)) => Ok(entries.clone()),
            Node::File(_) => Err(self.to_diagnostic("is not a directory")),
            Node::Invalid(reason) => Err(self.to_diagnostic(reason)),
        }
    }

    /// As [`Self::list`], for a class directory. On disk, its links to directories and archives
    /// are the teacher's own, and are followed wherever they lead.
    pub fn list_as_class(&self) -> Result<Vec<Self>, Diagnostic> {
        match &self.node {
            #[cfg(not(target_family = "wasm"))]
            Node::Directory(Directory::Disk(directory)) => self
                .build_child_entries(directory.list(MAX_ROOT_ENTRIES, disk::Links::ToSubmissions)),
            _ => self.list(MAX_ROOT_ENTRIES),
        }
    }

    fn build_child_entries(
        &self,
        children: io::Result<Vec<(String, Node)>>,
    ) -> Result<Vec<Self>, Diagnostic> {
        let mut children =
            children.map_err(|error| self.to_diagnostic(format!("cannot be listed: {error}")))?;
        children.retain(|(name, _)| !names::is_system_metadata(name));
        children.sort_by(|(left, _), (right, _)| left.cmp(right));
        let entries = children.into_iter().map(|(name, node)| Self {
            path: names::join_path(&self.path, &name),
            name,
            archive_depth: self.archive_depth,
            node,
        });
        Ok(entries.collect())
    }

    /// The contents of a regular file of at most `max_bytes`.
    pub fn read(&self, max_bytes: usize) -> Result<Vec<u8>, Diagnostic> {
        match &self.node {
            Node::File(file) => file.read(&self.path, max_bytes),
            Node::Directory(_) => Err(self.to_diagnostic("is a directory, not a file")),
            Node::Invalid(reason) => Err(self.to_diagnostic(reason)),
        }
    }
}

impl File {
    /// The size in bytes, if it is known without a system call.
    pub fn known_size(&self) -> Option<u64> {
        match self {
            Self::Memory(bytes) => Some(bytes.len() as u64),
            Self::Zip(member) => Some(member.size()),
            _ => None,
        }
    }

    /// The contents, or an error that names the file as `path`.
    pub fn read(&self, path: &str, max_bytes: usize) -> Result<Vec<u8>, Diagnostic> {
        self.read_bounded(max_bytes).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => Diagnostic::new_too_large(path, max_bytes),
            _ => Diagnostic::new(path, format!("cannot be read: {error}")),
        })
    }

    fn read_bounded(&self, max_bytes: usize) -> io::Result<Vec<u8>> {
        if self.known_size().is_some_and(|size| size > max_bytes as u64) {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        if let Self::Zip(member) = self {
            return member.read().map_err(io::Error::other);
        }
        let mut bytes = Vec::new();
        self.open()?.take(max_bytes as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > max_bytes { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
    }

    /// Opens it for random access, which a compressed zip member does not allow.
    pub fn open(&self) -> io::Result<Box<dyn SeekableReader + '_>> {
        match self {
            #[cfg(not(target_family = "wasm"))]
            Self::Disk(path) => Ok(Box::new(io::BufReader::new(std::fs::File::open(path)?))),
            Self::Memory(bytes) => Ok(Box::new(Cursor::new(bytes.as_slice()))),
            Self::Zip(_) => Err(io::ErrorKind::NotSeekable.into()),
            Self::Unavailable(reason) => Err(io::Error::other(reason.clone())),
        }
    }
}

fn build_entry_limit_error(limit: usize) -> io::Error {
    io::Error::other(EntryLimitError { limit })
}
