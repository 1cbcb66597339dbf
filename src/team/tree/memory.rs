//! Directories in memory, built from the paths of an archive or an upload.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use super::{File, Node, build_entry_limit_error};
use crate::team::error::EntryError;

/// The limit on the components of a member's path.
pub const MAX_PATH_DEPTH: usize = 32;
const MAX_LINK_HOPS: u32 = 8;
const ROOT: usize = 0;

#[derive(Clone, Debug)]
pub enum Member {
    /// The index of each child, by name.
    Directory(BTreeMap<String, usize>),
    File(File),
    /// A symbolic link, with its target.
    Link(String),
    Invalid(EntryError),
}

impl Member {
    pub fn new_directory() -> Self {
        Self::Directory(BTreeMap::new())
    }

    fn is_duplicate_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Directory(_), Self::Directory(_)) => true,
            (Self::Link(left), Self::Link(right)) => left == right,
            (Self::Invalid(left), Self::Invalid(right)) => left.to_string() == right.to_string(),
            (Self::File(left), Self::File(right)) => match (left, right) {
                (File::Memory(left), File::Memory(right)) => left == right,
                (File::Zip(left), File::Zip(right)) => left.has_same_contents(right),
                (File::Unavailable(_), File::Unavailable(_)) => true,
                _ => false,
            },
            _ => false,
        }
    }
}

#[derive(Debug)]
pub struct Tree {
    /// Each member, after the index of its parent.
    members: Vec<(usize, Member)>,
}

impl Default for Tree {
    fn default() -> Self {
        Self { members: vec![(ROOT, Member::new_directory())] }
    }
}

/// The names in `path`. As `unzip` does, this drops a leading `/` and every `.` and `..`, so no
/// path leads outside the tree.
fn split_path(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '\\']).filter(|name| !["", ".", ".."].contains(name))
}

impl Tree {
    /// The number of members, implied directories included.
    pub fn member_count(&self) -> usize {
        self.members.len() - 1
    }

    /// Adds `member` and its parent directories. If `path` already has other contents, it becomes
    /// invalid: neither version is chosen.
    pub fn insert(&mut self, path: &str, mut member: Member) {
        let mut names: Vec<_> = split_path(path).take(MAX_PATH_DEPTH + 1).collect();
        if names.len() > MAX_PATH_DEPTH {
            member = Member::Invalid(EntryError::PathTooDeep { limit: MAX_PATH_DEPTH });
        }
        let Some(file_name) = names.pop() else { return };
        let parent = names
            .into_iter()
            .fold(ROOT, |parent, name| self.insert_child(parent, name, Member::new_directory()));
        self.insert_child(parent, file_name, member);
    }

    /// Returns the child's index, or `parent` if that is not a directory.
    fn insert_child(&mut self, parent: usize, name: &str, member: Member) -> usize {
        let new_index = self.members.len();
        let Member::Directory(children) = &mut self.members[parent].1 else { return parent };
        let index = *children.entry(name.to_owned()).or_insert(new_index);
        if index == new_index {
            self.members.push((parent, member));
        } else if !self.members[index].1.is_duplicate_of(&member) {
            self.members[index].1 = Member::Invalid(EntryError::ConflictingDuplicate);
        }
        index
    }

    /// The regular file at `path`, for a hard link to share.
    pub fn find_file(&self, path: &str) -> Option<&File> {
        let index = split_path(path).try_fold(ROOT, |index, name| self.find_child(index, name))?;
        if let Member::File(file) = &self.members[index].1 { Some(file) } else { None }
    }

    fn find_child(&self, parent: usize, name: &str) -> Option<usize> {
        let Member::Directory(children) = &self.members[parent].1 else { return None };
        children.get(name).copied()
    }

    /// Whether `index` is `ancestor` or lies below it.
    fn is_inside(&self, index: usize, ancestor: usize) -> bool {
        let get_parent = |&index: &usize| (index != ROOT).then(|| self.members[index].0);
        std::iter::successors(Some(index), get_parent).any(|index| index == ancestor)
    }

    /// The member that `index` finally refers to: itself, unless it is a symbolic link.
    fn follow_links(&self, index: usize, hop_count: &mut u32) -> Result<usize, EntryError> {
        let (parent, Member::Link(target)) = &self.members[index] else { return Ok(index) };
        *hop_count += 1;
        if *hop_count > MAX_LINK_HOPS {
            return Err(EntryError::LinkLoop);
        }
        if target.starts_with('/') {
            return Err(EntryError::LinkOutsideSubmission);
        }
        target.split('/').try_fold(*parent, |index, name| match name {
            "" | "." => Ok(index),
            ".." if index == ROOT => Err(EntryError::LinkOutsideSubmission),
            ".." => Ok(self.members[index].0),
            _ => self.follow_links(
                self.find_child(index, name).ok_or(EntryError::BrokenLink)?,
                hop_count,
            ),
        })
    }

    pub fn into_root(self) -> Node {
        let root = Directory { tree: self.into(), index: ROOT, boundary: ROOT, is_linked: false };
        Node::Directory(super::Directory::Memory(root))
    }
}

#[derive(Clone, Debug)]
pub struct Directory {
    tree: Arc<Tree>,
    index: usize,
    boundary: usize,
    pub(super) is_linked: bool,
}

impl Directory {
    pub(super) fn reset_boundary(&mut self) {
        self.boundary = self.index;
        self.is_linked = false;
    }

    pub(super) fn list(&self, max_entries: usize) -> io::Result<Vec<(String, Node)>> {
        let Member::Directory(children) = &self.tree.members[self.index].1 else {
            return Err(io::ErrorKind::NotADirectory.into());
        };
        if children.len() > max_entries {
            return Err(build_entry_limit_error(max_entries));
        }
        let children = children.iter().map(|(name, &index)| {
            let node = self.open_child(index).unwrap_or_else(Node::Invalid);
            (name.clone(), node)
        });
        Ok(children.collect())
    }

    fn open_child(&self, child: usize) -> Result<Node, EntryError> {
        let index = self.tree.follow_links(child, &mut 0)?;
        let is_link = index != child;
        match &self.tree.members[index].1 {
            _ if !self.tree.is_inside(index, self.boundary) => {
                Err(EntryError::LinkOutsideSubmission)
            }
            Member::Directory(_) if self.tree.is_inside(self.index, index) => {
                Err(EntryError::LinkLoop)
            }
            Member::Directory(_) if is_link && self.is_linked => Err(EntryError::NestedLink),
            Member::Directory(_) => {
                let child = Self { index, is_linked: is_link || self.is_linked, ..self.clone() };
                Ok(Node::Directory(super::Directory::Memory(child)))
            }
            Member::File(file) => Ok(Node::File(file.clone())),
            Member::Invalid(error) => Err(error.clone()),
            Member::Link(_) => unreachable!("follow_links never returns a link"),
        }
    }
}
