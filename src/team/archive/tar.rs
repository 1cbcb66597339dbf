//! Tar archives. They allow no random access, so one pass keeps the Lua files and nested archives.

use std::cell::Cell;
use std::io::{self, Read};

use tar::{Archive, Entry, EntryType};

use super::Budget;
use crate::scripting::MAX_FILE_BYTES;
use crate::team::error::{ArchiveError, EntryError};
use crate::team::names;
use crate::team::tree::File;
use crate::team::tree::memory::{Member, Tree};

/// The limit on one entry's headers. The `tar` crate holds extended headers in memory.
const MAX_HEADER_BYTES: u64 = 1 << 20;

/// Like [`io::Take`], with a limit that can change while [`Archive`] owns the reader.
struct LimitedReader<'l, R> {
    reader: R,
    remaining_bytes: &'l Cell<u64>,
}

impl<R: Read> Read for LimitedReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let remaining_bytes = self.remaining_bytes.get();
        if remaining_bytes == 0 {
            return Err(io::Error::other(ArchiveError::HeadersTooLarge {
                limit_bytes: MAX_HEADER_BYTES,
            }));
        }
        let byte_count = self.reader.by_ref().take(remaining_bytes).read(buffer)?;
        self.remaining_bytes.set(remaining_bytes - byte_count as u64);
        Ok(byte_count)
    }
}

pub fn read_tree(reader: impl Read, budget: &mut Budget) -> Result<Tree, ArchiveError> {
    let remaining_bytes = Cell::new(MAX_HEADER_BYTES);
    let mut archive = Archive::new(LimitedReader { reader, remaining_bytes: &remaining_bytes });
    let mut tree = Tree::default();
    for entry in archive.entries()? {
        let mut entry = entry.map_err(ArchiveError::from_corruption)?;
        let header_bytes = MAX_HEADER_BYTES - remaining_bytes.get();
        budget.reserve_unpacked(entry.size().saturating_add(header_bytes))?;
        remaining_bytes.set(u64::MAX);
        let path = names::decode_name(&entry.path_bytes());
        let member = read_member(&mut entry, &path, &tree, budget)?;
        io::copy(&mut entry, &mut io::sink()).map_err(ArchiveError::from_corruption)?;
        remaining_bytes.set(MAX_HEADER_BYTES);
        // `git archive` writes a global header, which is not a file.
        let is_global_header = entry.header().entry_type() == EntryType::XGlobalHeader;
        budget.insert_member(&mut tree, if is_global_header { "" } else { &path }, member)?;
    }
    // A gzip stream's checksum follows the padding at the end of the archive.
    let mut padding = archive.into_inner().reader.take(MAX_HEADER_BYTES);
    io::copy(&mut padding, &mut io::sink()).map_err(ArchiveError::from_corruption)?;
    Ok(tree)
}

fn read_member(
    entry: &mut Entry<impl Read>,
    path: &str,
    tree: &Tree,
    budget: &mut Budget,
) -> Result<Member, ArchiveError> {
    let target = names::decode_name(&entry.link_name_bytes().unwrap_or_default());
    Ok(match entry.header().entry_type() {
        EntryType::Directory => Member::new_directory(),
        EntryType::Symlink => Member::Link(target),
        EntryType::Link => match tree.find_file(&target) {
            Some(file) => Member::File(file.clone()),
            None => Member::Invalid(EntryError::HardLinkOutsideArchive),
        },
        EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
            Member::File(read_file(entry, path, budget)?)
        }
        _ => Member::Invalid(EntryError::NotRegularFile),
    })
}

fn read_file(
    entry: &mut Entry<impl Read>,
    path: &str,
    budget: &mut Budget,
) -> Result<File, ArchiveError> {
    let size = entry.size();
    let is_lua = names::strip_suffix(path, ".lua").is_some();
    // Canvas renames a resubmitted `team.tar.gz` to `team.tar-1.gz`, which is also an archive name.
    if !is_lua && !names::is_archive_name(path) {
        return Ok(File::Unavailable(ArchiveError::NotLuaFile.into()));
    }
    if is_lua && size > MAX_FILE_BYTES as u64 {
        let error = ArchiveError::MemberTooLarge { limit_bytes: MAX_FILE_BYTES };
        return Ok(File::Unavailable(error.into()));
    }
    if let Err(error) = budget.reserve_buffered(size) {
        return Ok(File::Unavailable(error.into()));
    }
    let mut bytes = Vec::new();
    entry.read_to_end(&mut bytes).map_err(ArchiveError::from_corruption)?;
    if bytes.len() as u64 != size {
        return Err(ArchiveError::from_corruption(io::Error::from(io::ErrorKind::UnexpectedEof)));
    }
    Ok(File::Memory(bytes.into()))
}
