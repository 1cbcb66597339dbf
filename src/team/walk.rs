//! Visits the directories below a root, within a fixed amount of work.

use std::collections::BTreeMap;

use super::archive::{self, Budget};
use super::error::EntryError;
use super::tree::memory::MAX_PATH_DEPTH;
use super::tree::{Entry, MAX_ROOT_ENTRIES};
use crate::common::Diagnostic;

const MAX_SUBDIRECTORY_ENTRIES: usize = 5_000;
/// The limit on the entries of all subdirectories together.
const MAX_VISITED_ENTRIES: usize = 50_000;

pub struct Listing {
    /// From the root, with a trailing `/`. Empty for the root.
    pub relative_path: String,
    /// An archive is given as its root directory, if it opens.
    pub directory: Entry,
    pub entries: Result<Vec<Entry>, Diagnostic>,
}

/// Yields the root first. Then it prefers the directories with the least fan-out above them, so
/// that a wide tree such as `target` reaches the limits only after `lib/ai` has been listed.
pub struct Walker {
    /// By the product of the fan-outs along the path, and then by relative path.
    pending: BTreeMap<(u64, String), Entry>,
    should_visit: fn(&Entry) -> bool,
    visited_count: usize,
    archive_budget: Budget,
}

impl Walker {
    /// `should_visit` selects the directories and archives to descend into.
    pub fn new(root: Entry, should_visit: fn(&Entry) -> bool) -> Self {
        let pending = BTreeMap::from([((1, String::new()), root)]);
        Self { pending, should_visit, visited_count: 0, archive_budget: Budget::default() }
    }

    fn list(&mut self, directory: &mut Entry, depth: usize) -> Result<Vec<Entry>, Diagnostic> {
        if depth > MAX_PATH_DEPTH {
            return Err(directory.to_diagnostic(EntryError::PathTooDeep { limit: MAX_PATH_DEPTH }));
        }
        if self.visited_count >= MAX_VISITED_ENTRIES {
            let message = format!("was not listed: the limit is {MAX_VISITED_ENTRIES} entries");
            return Err(directory.to_diagnostic(message));
        }
        *directory = archive::open_if_archive(directory, &mut self.archive_budget)?;
        if depth == 0 {
            return directory.list(MAX_ROOT_ENTRIES);
        }
        let entries = directory.list(MAX_SUBDIRECTORY_ENTRIES);
        // A failed listing may have read up to the limit, but built no entries.
        self.visited_count += entries.as_ref().map_or(MAX_SUBDIRECTORY_ENTRIES / 10, Vec::len) + 1;
        entries
    }
}

impl Iterator for Walker {
    type Item = Listing;

    fn next(&mut self) -> Option<Listing> {
        let ((fan_out, relative_path), mut directory) = self.pending.pop_first()?;
        let entries = self.list(&mut directory, relative_path.matches('/').count());
        let children: Vec<_> =
            entries.iter().flatten().filter(|entry| (self.should_visit)(entry)).collect();
        let fan_out = fan_out.saturating_mul(children.len() as u64);
        for child in children {
            let child_path = format!("{relative_path}{}/", child.name);
            self.pending.insert((fan_out, child_path), child.clone());
        }
        Some(Listing { relative_path, directory, entries })
    }
}
