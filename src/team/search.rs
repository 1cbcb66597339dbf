//! Finds the one team in a submission, at any depth.

use super::directory::suggest_rename;
use super::names::{self, to_module_name};
use super::tree::{Entry, Node};
use super::walk::{Listing, Walker};
use super::{TeamDirectory, lms};
use crate::common::{Diagnostic, Diagnostics};

/// A tree that exceeds the limits has a diagnostic for each of its directories.
const MAX_MESSAGE_REPEATS: usize = 3;

pub struct SearchResult {
    pub directory: Result<TeamDirectory, Diagnostics>,
    /// Warnings about the parts of the submission that do not play, each after its relative path.
    pub unused_parts: Vec<(String, Diagnostic)>,
    /// Whether any directory has a role file.
    pub has_role_file: bool,
    /// Whether a misnamed file or an unreadable archive may have been meant as a team.
    pub has_possible_team: bool,
}

impl From<Diagnostic> for SearchResult {
    /// The result for a submission that cannot be read.
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            directory: Err(diagnostic.into()),
            unused_parts: Vec::new(),
            has_role_file: false,
            has_possible_team: true,
        }
    }
}

/// A directory with a role file.
struct Candidate {
    relative_path: String,
    directory: Entry,
    is_complete: bool,
}

impl Candidate {
    /// Whether it plays only in the absence of any other, as `.history` or a `tests` directory
    /// with just a `player.lua` does.
    fn is_secondary(&self) -> bool {
        self.relative_path
            .split('/')
            .any(|name| names::is_hidden(name) || !self.is_complete && names::is_auxiliary(name))
    }
}

#[derive(Default)]
struct SearchState {
    candidates: Vec<Candidate>,
    /// Each after its relative path.
    unreadable: Vec<(String, Diagnostic)>,
    /// Directories without a role file that have a misnamed one, each after its relative path.
    misnamed: Vec<(String, Diagnostic)>,
    hint: Option<String>,
    is_empty: bool,
    /// Whether the submission itself, or an archive in it, could not be opened.
    has_unreadable_root: bool,
}

/// How many of `roles` have a file among `entries`.
pub fn count_role_files(entries: &[Entry], roles: &[&str]) -> usize {
    let files = entries.iter().filter(|entry| !entry.is_directory());
    let module_names: Vec<_> = files.filter_map(|file| to_module_name(&file.name)).collect();
    roles.iter().filter(|role| module_names.iter().any(|name| name == *role)).count()
}

/// Searches `submission`, a directory or an archive, and the archives in it. A complete team that
/// encloses all the others is the submission's team. Otherwise several teams are an error.
pub fn find_team(submission: &Entry, roles: &[&str]) -> SearchResult {
    // The target of a link to a directory is inside the submission, and is visited anyway.
    let should_visit =
        |entry: &Entry| entry.is_archive() || entry.is_directory() && !entry.is_linked_directory();
    let mut state = SearchState::default();
    for listing in Walker::new(submission.clone().into_submission_root(), should_visit) {
        state.add_listing(listing, roles);
    }
    state.candidates.sort_by(|left, right| left.relative_path.cmp(&right.relative_path));
    state.collapse_repeated_diagnostics();
    let (directory, unused_parts) = match state.select_team(submission, roles) {
        Ok(team) => (
            TeamDirectory::from_entry(&team.directory, &submission.name).map_err(Diagnostics::from),
            state.list_unused_parts(team),
        ),
        Err(diagnostics) => (Err(diagnostics), Vec::new()),
    };
    SearchResult {
        directory,
        unused_parts,
        has_role_file: !state.candidates.is_empty(),
        has_possible_team: state.hint.is_some() || state.has_unreadable_root,
    }
}

impl SearchState {
    fn add_listing(&mut self, listing: Listing, roles: &[&str]) {
        let Listing { relative_path, directory, entries } = listing;
        let entries = match entries {
            Ok(entries) => entries,
            Err(diagnostic) => {
                self.has_unreadable_root |= relative_path.is_empty() || directory.is_archive();
                return self.unreadable.push((relative_path, diagnostic));
            }
        };
        self.is_empty = relative_path.is_empty() && entries.is_empty();
        // The walker reports an invalid archive, and an invalid module fails when it is required.
        for entry in entries.iter().filter(|it| !it.is_archive()) {
            if let (Node::Invalid(reason), None) = (&entry.node, to_module_name(&entry.name)) {
                let entry_path = format!("{relative_path}{}", entry.name);
                self.unreadable.push((entry_path, entry.to_diagnostic(reason)));
            }
        }
        match count_role_files(&entries, roles) {
            0 => {
                self.hint = self.hint.take().or_else(|| suggest_fix(&entries, roles));
                let is_excluded = |name| names::is_hidden(name) || names::is_auxiliary(name);
                if let Some(hint) = find_misnamed_role_file(&entries, roles)
                    && !relative_path.split('/').any(is_excluded)
                {
                    let error = build_missing_roles_error(&directory.path, roles).with_hint(hint);
                    self.misnamed.push((relative_path, error));
                }
            }
            role_count => {
                let is_complete = role_count == roles.len();
                self.candidates.push(Candidate { relative_path, directory, is_complete });
            }
        }
    }

    /// Of many unreadable paths with one message, keeps the first and adds their count.
    fn collapse_repeated_diagnostics(&mut self) {
        self.unreadable.sort_by(|(_, left), (_, right)| left.message.cmp(&right.message));
        let groups =
            self.unreadable.chunk_by(|(_, left), (_, right)| left.message == right.message);
        let collapsed = groups.flat_map(|group| match group {
            [(path, first), others @ ..] if group.len() > MAX_MESSAGE_REPEATS => {
                let message = format!("{} (and {} more paths)", first.message, others.len());
                vec![(
                    path.clone(),
                    Diagnostic::new(&first.file, message).with_hint(first.hint.clone()),
                )]
            }
            _ => group.to_vec(),
        });
        self.unreadable = collapsed.collect();
    }

    fn select_team(&self, submission: &Entry, roles: &[&str]) -> Result<&Candidate, Diagnostics> {
        let has_primary = self.candidates.iter().any(|candidate| !candidate.is_secondary());
        let teams: Vec<_> =
            self.candidates.iter().filter(|it| !has_primary || !it.is_secondary()).collect();
        let encloses = |outer: &Candidate, inner: &Candidate| {
            outer.is_complete && inner.relative_path.starts_with(&outer.relative_path)
        };
        match &teams[..] {
            [] => Err(self.build_no_team_errors(submission, roles)),
            [first, others @ ..] if others.iter().all(|other| encloses(first, other)) => {
                self.reject_competing_entries(submission, first).map(|()| *first)
            }
            _ => {
                let paths = Vec::from_iter(teams.iter().map(|team| &*team.directory.path));
                let message = format!("contains {} teams: {}", paths.len(), paths.join(", "));
                let hint = "remove all but one, or specify the path of the one that should play"
                    .to_owned();
                Err(submission.to_diagnostic(message).with_hint(hint).into())
            }
        }
    }

    /// Fails if something beside `team` may be the student's real work: a directory of misnamed
    /// brains or, beside a handout, anything that cannot be read.
    fn reject_competing_entries(
        &self,
        submission: &Entry,
        team: &Candidate,
    ) -> Result<(), Diagnostics> {
        let is_handout = team.relative_path.split('/').any(names::is_handout_or_backup);
        let unreadable = self.unreadable.iter().filter(|_| is_handout);
        let competing_entries = self.misnamed.iter().chain(unreadable);
        let competing_entries =
            competing_entries.filter(|(path, _)| !path.starts_with(&team.relative_path));
        let mut diagnostics =
            Vec::from_iter(competing_entries.map(|(_, diagnostic)| diagnostic.clone()));
        if let Some(competing_entry) = diagnostics.first() {
            let message =
                format!("may contain 2 teams: {}, {}", team.directory.path, competing_entry.file);
            let hint =
                "remove or repair one, or specify the path of the one that should play".to_owned();
            diagnostics.insert(0, submission.to_diagnostic(message).with_hint(hint));
        }
        Diagnostics(diagnostics).into_result(())
    }

    fn build_no_team_errors(&self, submission: &Entry, roles: &[&str]) -> Diagnostics {
        let mut diagnostics = Vec::from_iter(self.unreadable.iter().map(|(_, it)| it.clone()));
        if diagnostics.is_empty() || self.hint.is_some() {
            let hint = self.hint.clone().or_else(|| self.is_empty.then(|| "it is empty".into()));
            diagnostics
                .insert(0, build_missing_roles_error(&submission.path, roles).with_hint(hint));
        }
        Diagnostics(diagnostics)
    }

    fn list_unused_parts(&self, team: &Candidate) -> Vec<(String, Diagnostic)> {
        // Inside the team, a directory with only some of the role files holds modules.
        let other_teams = self.candidates.iter().filter(|other| {
            other.relative_path != team.relative_path
                && (other.is_complete || !other.relative_path.starts_with(&team.relative_path))
        });
        let message = format!("is another team, and does not play: {} plays", team.directory.path);
        other_teams
            .map(|other| (other.relative_path.clone(), other.directory.to_diagnostic(&message)))
            .chain(self.unreadable.iter().cloned())
            .map(|(path, diagnostic)| {
                (path.trim_end_matches('/').to_owned(), diagnostic.into_warning())
            })
            .collect()
    }
}

/// A hint, if `entries` has a file such as `my_player.lua` or `player.lua.txt`.
fn find_misnamed_role_file(entries: &[Entry], roles: &[&str]) -> Option<String> {
    entries.iter().filter(|entry| !entry.is_directory()).find_map(|entry| {
        let name = entry.name.to_lowercase();
        let role = roles.iter().find(|role| name.contains(**role) && name.contains(".lua"))?;
        Some(format!("rename {} to {role}.lua", entry.name))
    })
}

/// A hint for a directory with `entries` and no role file.
fn suggest_fix(entries: &[Entry], roles: &[&str]) -> Option<String> {
    let is_downloaded_lua =
        |it: &Entry| to_module_name(&it.name).is_some() && lms::is_download_entry(it);
    if entries.iter().any(is_downloaded_lua) {
        return Some("it contains a Moodle or Canvas download: specify that as the class".into());
    }
    // `player.lua.txt` may be a misnamed brain, and `player.png` is not.
    let may_be_lua = |name: &&str| {
        let name = name.to_lowercase();
        name.contains("lua") || name.ends_with(".txt") || roles.contains(&name.as_str())
    };
    let names = Vec::from_iter(entries.iter().map(|entry| entry.name.as_str()).filter(may_be_lua));
    roles.iter().find_map(|role| suggest_rename(role, &names))
}

pub fn build_missing_roles_error(path: &str, roles: &[&str]) -> Diagnostic {
    let file_names = Vec::from_iter(roles.iter().map(|role| format!("{role}.lua")));
    Diagnostic::new(path, format!("not a team directory: missing {}", file_names.join(", ")))
}
