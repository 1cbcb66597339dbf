//! Opens an archive as a directory in memory, within limits that stop decompression bombs.

mod tar;
mod zip;

use std::io::{Read, Seek, SeekFrom};

pub use self::zip::ZipMember;
use super::error::{ArchiveError, EntryLimitError};
use super::names;
use super::tree::memory::{Member, Tree};
use super::tree::{Entry, File, Node};
use crate::common::Diagnostic;

const MAX_ARCHIVE_BYTES: u64 = 4 << 30;
const MAX_NESTING_DEPTH: u32 = 4;
const MAX_ARCHIVE_COUNT: u32 = 64;
const MAX_ENTRY_COUNT: usize = 200_000;
const MAX_UNPACKED_BYTES: u64 = 2 << 30;
const MAX_BUFFERED_BYTES: u64 = 256 << 20;
/// The limit on a member's path, and on the target of a symbolic link.
const MAX_PATH_BYTES: usize = 4096;
const REPACK_HINT: &str = "unpack it, or repack it as .zip or .tar.gz";

/// What the archives of one submission have used together. A class archive has a budget of its
/// own, so that one student's archive cannot exhaust another's.
#[derive(Default)]
pub struct Budget {
    archive_count: u32,
    entry_count: usize,
    /// Bytes of tar data, which must be decompressed even to be skipped.
    unpacked_bytes: u64,
    /// Bytes held in memory: nested archives, paths, and Lua files from tar archives.
    buffered_bytes: u64,
}

impl Budget {
    fn reserve_unpacked(&mut self, byte_count: u64) -> Result<(), ArchiveError> {
        reserve_bytes(&mut self.unpacked_bytes, byte_count, MAX_UNPACKED_BYTES, "unpacked data")
    }

    fn reserve_buffered(&mut self, byte_count: u64) -> Result<(), ArchiveError> {
        reserve_bytes(&mut self.buffered_bytes, byte_count, MAX_BUFFERED_BYTES, "data in memory")
    }

    /// Adds `member` to `tree`, and charges it and the directories that its path implies.
    fn insert_member(
        &mut self,
        tree: &mut Tree,
        path: &str,
        member: Member,
    ) -> Result<(), ArchiveError> {
        if path.len() > MAX_PATH_BYTES {
            return Err(ArchiveError::PathTooLong { limit_bytes: MAX_PATH_BYTES });
        }
        let target_bytes = if let Member::Link(target) = &member { target.len() } else { 0 };
        self.reserve_buffered((path.len() + target_bytes) as u64)?;
        let previous_count = tree.member_count();
        tree.insert(path, member);
        self.entry_count += (tree.member_count() - previous_count).max(1);
        match self.entry_count {
            ..=MAX_ENTRY_COUNT => Ok(()),
            _ => Err(EntryLimitError { limit: MAX_ENTRY_COUNT }.into()),
        }
    }
}

fn reserve_bytes(
    used_bytes: &mut u64,
    byte_count: u64,
    limit_bytes: u64,
    resource: &'static str,
) -> Result<(), ArchiveError> {
    if byte_count > limit_bytes - *used_bytes {
        return Err(ArchiveError::BudgetExceeded { limit_bytes, resource });
    }
    *used_bytes += byte_count;
    Ok(())
}

/// The root directory of `entry` if it is an archive, and otherwise `entry` itself.
pub fn open_if_archive(entry: &Entry, budget: &mut Budget) -> Result<Entry, Diagnostic> {
    let file = match &entry.node {
        Node::File(file) if entry.is_archive() => file,
        _ => return Ok(entry.clone()),
    };
    if let Some(suffix) = names::find_unsupported_suffix(&entry.name) {
        let diagnostic = entry.to_diagnostic(format!("unsupported archive format {suffix}"));
        return Err(diagnostic.with_hint(REPACK_HINT.to_owned()));
    }
    let archive_depth = entry.archive_depth + 1;
    let tree = read_tree(file, archive_depth, budget).map_err(|error| {
        let hint = error.is_unsupported().then(|| REPACK_HINT.to_owned());
        entry.to_diagnostic(format!("cannot be read as an archive: {error}")).with_hint(hint)
    })?;
    Ok(Entry { archive_depth, node: tree.into_root(), ..entry.clone() })
}

/// Detects the format from the contents, since browsers decompress and students rename.
fn read_tree(file: &File, archive_depth: u32, budget: &mut Budget) -> Result<Tree, ArchiveError> {
    budget.archive_count += 1;
    if archive_depth > MAX_NESTING_DEPTH {
        return Err(ArchiveError::NestedTooDeeply { limit: MAX_NESTING_DEPTH });
    }
    if budget.archive_count > MAX_ARCHIVE_COUNT {
        return Err(ArchiveError::TooManyArchives { limit: MAX_ARCHIVE_COUNT });
    }
    let file = match file {
        File::Zip(member) => {
            budget.reserve_buffered(member.size())?;
            &File::Memory(member.read()?.into())
        }
        _ => file,
    };
    let mut reader = file.open()?;
    let archive_bytes = reader.seek(SeekFrom::End(0))?;
    reserve_bytes(&mut 0, archive_bytes, MAX_ARCHIVE_BYTES, "archive size")?;
    let mut header = Vec::new();
    reader.rewind()?;
    reader.by_ref().take(512).read_to_end(&mut header)?;
    reader.rewind()?;
    let reject_format = |format| Err(ArchiveError::UnsupportedFormat { format });
    match &header[..] {
        [] => Err(ArchiveError::Empty),
        _ if header.get(257..262) == Some(b"ustar") => tar::read_tree(reader, budget),
        [0x1f, 0x8b, ..] => tar::read_tree(flate2::bufread::GzDecoder::new(reader), budget),
        [b'R', b'a', b'r', b'!', ..] => reject_format("RAR"),
        [b'7', b'z', 0xbc, 0xaf, ..] => reject_format("7z"),
        [0xfd, b'7', b'z', b'X', ..] => reject_format("xz"),
        [b'B', b'Z', b'h', ..] => reject_format("bzip2"),
        [b'P', b'K', ..] => zip::read_tree(file, archive_bytes, budget),
        _ => Err(ArchiveError::UnknownFormat),
    }
}
