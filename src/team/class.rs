//! Decides whether an input is one team or a class, and accounts for each of its entries.

use std::collections::BTreeMap;

use super::archive::{self, Budget};
use super::search::{self, SearchResult};
use super::submission::PendingSubmission;
use super::tree::memory::{Member, Tree};
use super::tree::{Entry, File, Node};
use super::{SkippedEntry, Submission, TeamDirectory, lms, names};
use crate::common::Diagnostic;

/// Far above a tournament's team limit. It bounds the work for a directory that is not a class.
const MAX_SUBMISSION_COUNT: usize = 2_000;

/// Every entry of a directory or an archive, except system metadata. An input that is one team is
/// a class with one submission.
#[derive(Clone, Debug, Default)]
pub struct Class {
    /// In the order of their file names.
    pub submissions: Vec<Submission>,
    pub skipped_entries: Vec<SkippedEntry>,
    /// Whether the input itself is the only submission.
    pub is_single_submission: bool,
    /// The team that the loose files of a class make, if they make one. It does not play.
    pub loose_team: Option<TeamDirectory>,
}

/// The detected structure of a directory.
enum Layout {
    Class(Box<Class>),
    /// One submission, with any entries to mention beside it.
    Single(Vec<SkippedEntry>),
}

impl Class {
    /// Reads an upload: each file's relative path and contents, archives included. A lone
    /// top-level directory or archive is the input. Several entries are a directory called `name`.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only the page has uploads"))]
    pub fn from_files(
        name: &str,
        files: impl IntoIterator<Item = (String, Vec<u8>)>,
        roles: &[&str],
    ) -> Self {
        let mut tree = Tree::default();
        for (path, bytes) in files {
            tree.insert(&path, Member::File(File::Memory(bytes.into())));
        }
        let node = tree.into_root();
        let root = Entry { name: name.into(), path: name.into(), archive_depth: 0, node };
        match root.list_as_class().as_deref() {
            Ok([only]) if only.is_directory() || only.is_archive() => {
                Self::from_entry(Entry { path: only.name.clone(), ..only.clone() }, roles)
            }
            _ => Self::from_entry(root, roles),
        }
    }

    pub(super) fn from_entry(root: Entry, roles: &[&str]) -> Self {
        let root = PendingSubmission::from(root.into_submission_root());
        let layout = match root.student {
            Some(_) => Ok(Layout::Single(Vec::new())),
            None => detect_layout(&root.entry, roles),
        };
        let (result, skipped_entries) = match layout {
            Ok(Layout::Class(class)) => return *class,
            Ok(Layout::Single(skipped_entries)) => (root.find_team(roles), skipped_entries),
            Err(diagnostic) => (SearchResult::from(diagnostic), Vec::new()),
        };
        let mut class = Self::from_results(vec![(root, result)], skipped_entries);
        class.submissions[0].is_always_scheduled = true;
        Self { is_single_submission: true, ..class }
    }

    fn from_results(
        results: Vec<(PendingSubmission, SearchResult)>,
        skipped_entries: Vec<SkippedEntry>,
    ) -> Self {
        let mut name_counts = BTreeMap::<_, usize>::new();
        for (pending, result) in &results {
            *name_counts.entry(pending.choose_name(result.directory.is_ok())).or_default() += 1;
        }
        let mut class = Self { skipped_entries, ..Self::default() };
        for (pending, result) in results {
            let name = pending.choose_name(result.directory.is_ok());
            let name = if name_counts[&name] > 1 { pending.choose_distinct_name() } else { name };
            let (submission, unused_parts) = pending.into_submission(name, result);
            class.submissions.push(submission);
            class.skipped_entries.extend(unused_parts);
        }
        class
    }
}

impl From<TeamDirectory> for Class {
    fn from(directory: TeamDirectory) -> Self {
        let submission = Submission {
            name: directory.name().to_owned(),
            path: directory.path().to_owned(),
            directory: Ok(directory),
            is_always_scheduled: true,
        };
        Self { submissions: vec![submission], is_single_submission: true, ..Self::default() }
    }
}

fn detect_layout(root: &Entry, roles: &[&str]) -> Result<Layout, Diagnostic> {
    let root = archive::open_if_archive(root, &mut Budget::default())?;
    let entries = root.list_as_class()?;
    let role_count = search::count_role_files(&entries, roles);
    let (submissions, mut skipped_entries) = partition_entries(&root, &entries);
    let is_download = submissions.iter().any(|submission| submission.student.is_some());
    let is_archived = root.archive_depth > 0;
    match &submissions[..] {
        [] if role_count == 0 => return Ok(Layout::Single(skipped_entries)),
        // Archives often wrap their contents in a directory, and a download may be its only entry.
        [only]
            if role_count == 0
                && !is_download
                && (is_archived || contains_download(&only.entry)) =>
        {
            let mut layout = detect_layout(&only.entry, roles)?;
            if let Layout::Class(class) = &mut layout {
                class.skipped_entries.append(&mut skipped_entries);
            }
            return Ok(layout);
        }
        _ if submissions.len() <= MAX_SUBMISSION_COUNT => {}
        _ if role_count > 0 => return Ok(Layout::Single(Vec::new())),
        _ => {
            let message = format!("exceeds the limit of {MAX_SUBMISSION_COUNT} submissions");
            return Err(root.to_diagnostic(message));
        }
    }
    let search = |submission: PendingSubmission| {
        let result = submission.find_team(roles);
        (submission, result)
    };
    let results: Vec<_> = submissions.into_iter().map(search).collect();
    if role_count > 0 && !is_class_with_loose_files(&results, role_count, roles) {
        return Ok(Layout::Single(Vec::new()));
    }
    if role_count == 0 && is_archived && !is_download && has_one_possible_team(&results) {
        // It is one student's archive, with directories such as `docs` beside the team.
        let other_results = results.into_iter().filter(|(_, result)| !result.has_role_file);
        let skipped_entries = other_results.map(|(PendingSubmission { entry, .. }, _)| {
            SkippedEntry::new(&entry.path, search::build_missing_roles_error(&entry.path, roles))
        });
        return Ok(Layout::Single(skipped_entries.collect()));
    }
    let mut class = Class::from_results(results, skipped_entries);
    if role_count == roles.len() {
        class.loose_team = Some(TeamDirectory::from_entry(&root, &root.name)?);
    }
    Ok(Layout::Class(class.into()))
}

/// Splits the `entries` of `root` into possible submissions, sorted by name, and the rest.
fn partition_entries(
    root: &Entry,
    entries: &[Entry],
) -> (Vec<PendingSubmission>, Vec<SkippedEntry>) {
    let (groups, entries) = lms::group_files(root, entries);
    let mut submissions = Vec::from_iter(groups.into_iter().map(PendingSubmission::from));
    let mut skipped_entries = Vec::new();
    for entry in entries {
        let reason = match entry.node {
            _ if names::is_hidden(&entry.name) => "is hidden: its name starts with a dot",
            Node::File(_) if !entry.is_archive() => {
                "is a loose file: a submission is a directory or an archive"
            }
            _ => {
                submissions.push(entry.into());
                continue;
            }
        };
        skipped_entries.push(SkippedEntry::new(&entry.name, entry.to_diagnostic(reason)));
    }
    submissions.sort_by(|left, right| left.entry.name.cmp(&right.entry.name));
    (submissions, skipped_entries)
}

/// Whether `entry` is a Moodle or Canvas download with several students' files.
fn contains_download(entry: &Entry) -> bool {
    let Ok(root) = archive::open_if_archive(entry, &mut Budget::default()) else { return false };
    let (submissions, _) = partition_entries(&root, &root.list_as_class().unwrap_or_default());
    submissions.iter().filter(|submission| submission.student.is_some()).count() > 1
}

/// Whether a directory with `role_count` role files of its own is a class with loose files, and
/// not a team that keeps other versions of itself.
fn is_class_with_loose_files(
    results: &[(PendingSubmission, SearchResult)],
    role_count: usize,
    roles: &[&str],
) -> bool {
    let (mut team_count, mut possible_team_count) = (0, 0);
    for (submission, result) in results {
        if submission.student.is_some() && result.has_role_file {
            return true;
        }
        if !names::is_auxiliary(&submission.entry.name) {
            team_count += usize::from(result.has_role_file);
            possible_team_count += usize::from(result.has_role_file || result.has_possible_team);
        }
    }
    let is_stray_file = 2 * role_count < roles.len();
    team_count > 0 && (is_stray_file || possible_team_count > 1)
}

fn has_one_possible_team(results: &[(PendingSubmission, SearchResult)]) -> bool {
    let possible_teams = results.iter().filter(|(_, it)| it.has_role_file || it.has_possible_team);
    let has_project_name =
        |submission: &PendingSubmission| names::is_project_directory(&submission.entry.name);
    let [(team, result)] = Vec::from_iter(possible_teams)[..] else { return false };
    let mut other_results = results.iter().filter(|(_, result)| !result.has_role_file);
    // Otherwise the entries are more likely students, of whom only one submitted a team.
    result.has_role_file
        && (has_project_name(team) || other_results.all(|(it, _)| has_project_name(it)))
}
