//! Zip archives. Only the central directory is read up front, so unrelated members cost nothing.

use std::io::{self, Read};
use std::sync::Arc;

use zip::ZipReadOptions;
use zip::read::{Config, OwnedZipFileEntry};
use zip::unstable::read::ZipIterable;

use super::{Budget, MAX_ENTRY_COUNT, MAX_PATH_BYTES};
use crate::team::error::{ArchiveError, EntryError, EntryLimitError};
use crate::team::names;
use crate::team::tree::File;
use crate::team::tree::memory::{Member, Tree};

/// A file in a zip archive, decompressed on demand.
#[derive(Debug)]
pub struct ZipMember {
    archive: Arc<File>,
    entry: OwnedZipFileEntry,
}

impl ZipMember {
    /// The declared size, which [`Self::read`] never exceeds.
    pub fn size(&self) -> u64 {
        self.entry.size()
    }

    pub fn has_same_contents(&self, other: &Self) -> bool {
        (self.size(), self.entry.crc32()) == (other.size(), other.entry.crc32())
    }

    pub fn read(&self) -> Result<Vec<u8>, ArchiveError> {
        if self.entry.encrypted() {
            return Err(ArchiveError::Encrypted);
        }
        let mut archive = self.archive.open()?;
        let reader = self
            .entry
            .as_ref()
            .with_reader(&mut archive, ZipReadOptions::new())
            .map_err(io::Error::from)?;
        let mut bytes = Vec::new();
        // Asking for one byte more reaches the end of the stream, where the checksum is verified.
        reader.take(self.size().saturating_add(1)).read_to_end(&mut bytes)?;
        if bytes.len() as u64 != self.size() {
            return Err(ArchiveError::SizeMismatch);
        }
        Ok(bytes)
    }

    fn read_link(&self) -> Member {
        if self.size() > MAX_PATH_BYTES as u64 {
            return Member::Invalid(EntryError::LinkTargetTooLong);
        }
        match self.read() {
            Ok(target) => Member::Link(names::decode_name(&target)),
            Err(error) => Member::Invalid(EntryError::Unreadable(io::Error::other(error).into())),
        }
    }
}

pub fn read_tree(
    file: &File,
    archive_bytes: u64,
    budget: &mut Budget,
) -> Result<Tree, ArchiveError> {
    let mut index = ZipIterable::try_new(file.open()?, Config::default())
        .map_err(ArchiveError::from_corruption)?;
    if index.len() > MAX_ENTRY_COUNT {
        return Err(EntryLimitError { limit: MAX_ENTRY_COUNT }.into());
    }
    let archive = Arc::new(file.clone());
    let mut tree = Tree::default();
    let mut compressed_bytes = 0_u64;
    for entry in index.files().map_err(ArchiveError::from_corruption)? {
        let entry = OwnedZipFileEntry::from(entry.map_err(ArchiveError::from_corruption)?);
        // Entries that share their compressed data multiply the work without bound.
        compressed_bytes = compressed_bytes.saturating_add(entry.compressed_size());
        if compressed_bytes > archive_bytes {
            return Err(ArchiveError::OverlappingEntries);
        }
        let path = names::decode_name(entry.name().map_err(io::Error::from)?.as_bytes());
        let file = ZipMember { archive: archive.clone(), entry };
        let member = if path.ends_with(['/', '\\']) {
            Member::new_directory()
        } else if file.entry.is_symlink() {
            file.read_link()
        } else {
            Member::File(File::Zip(file.into()))
        };
        budget.insert_member(&mut tree, &path, member)?;
    }
    Ok(tree)
}
