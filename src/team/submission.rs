//! The classification of each entry of a class: a submission, or a skipped entry.

use super::lms::{self, Student};
use super::search::{self, SearchResult};
use super::tree::{Directory, Entry, Node};
use super::{TeamDirectory, names};
use crate::common::{Diagnostic, Diagnostics};

/// One student's directory, archive, or files in a flat download.
#[derive(Clone, Debug)]
pub struct Submission {
    pub name: String,
    /// Its path in messages and on a command line, such as `class.zip/ann`.
    pub path: String,
    /// Its one team, or why it has none.
    pub directory: Result<TeamDirectory, Diagnostics>,
    /// Whether a schedule gives it a team index even if its team does not load. Existing results
    /// files have an index for every `.zip` file and every subdirectory with a UTF-8 name, and for
    /// nothing else.
    pub is_always_scheduled: bool,
}

/// Something in a class that is not a submission, such as a loose file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SkippedEntry {
    pub name: String,

    pub diagnostics: Diagnostics,
}

impl SkippedEntry {
    pub(super) fn new(name: impl Into<String>, diagnostic: Diagnostic) -> Self {
        Self { name: name.into(), diagnostics: diagnostic.into_warning().into() }
    }
}

/// An entry that may be a submission, and has not been searched yet.
pub(super) struct PendingSubmission {
    pub entry: Entry,
    /// If the entry comes from a Moodle or Canvas download.
    pub student: Option<Student>,
    superseded_files: Vec<Diagnostic>,
}

impl From<Entry> for PendingSubmission {
    fn from(entry: Entry) -> Self {
        let student = lms::parse_directory_name(&entry.name);
        Self { entry, student, superseded_files: Vec::new() }
    }
}

impl From<lms::Group> for PendingSubmission {
    fn from(group: lms::Group) -> Self {
        let lms::Group { student, directory, superseded_files } = group;
        Self { entry: directory, student: Some(student), superseded_files }
    }
}

impl PendingSubmission {
    pub fn find_team(&self, roles: &[&str]) -> SearchResult {
        search::find_team(&self.entry, roles)
    }

    /// The student's name, or the entry's. An archive that contains a team loses its suffix.
    pub fn choose_name(&self, has_team: bool) -> String {
        let stem = names::strip_supported_suffix(&self.entry.name)
            .filter(|stem| !stem.is_empty() && self.entry.is_archive() && has_team);
        let student_name = self.student.as_ref().map(|student| student.name.as_str());
        student_name.or(stem).unwrap_or(&self.entry.name).to_owned()
    }

    /// Its name if another submission has the one that [`Self::choose_name`] gives.
    pub fn choose_distinct_name(&self) -> String {
        match &self.student {
            Some(Student { name, id }) if !id.is_empty() => format!("{name} ({id})"),
            _ => self.entry.name.clone(),
        }
    }

    /// The submission, and its parts that do not play.
    pub fn into_submission(
        self,
        name: String,
        result: SearchResult,
    ) -> (Submission, Vec<SkippedEntry>) {
        let is_zip = |entry: &Entry| names::strip_suffix(&entry.name, ".zip").is_some();
        let is_always_scheduled = match &self.entry.node {
            Node::Directory(Directory::Group(files)) => files.iter().any(is_zip),
            Node::Directory(_) => {
                let disk_name = self.entry.disk_path().and_then(|path| path.file_name());
                disk_name.is_none_or(|name| name.to_str().is_some())
            }
            _ => is_zip(&self.entry),
        };
        let superseded_files = self.superseded_files.into_iter().map(|diagnostic| {
            (diagnostic.file.rsplit('/').next().unwrap_or_default().to_owned(), diagnostic)
        });
        let skipped_entries = superseded_files
            .chain(result.unused_parts)
            .map(|(part, diagnostic)| SkippedEntry::new(names::join_path(&name, &part), diagnostic))
            .collect();
        let directory = result.directory.map(|directory| directory.with_name(&name));
        let path = self.entry.path;
        (Submission { name, path, directory, is_always_scheduled }, skipped_entries)
    }
}
